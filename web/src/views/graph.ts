/** Draws which definition uses which. */

import dagre from "@dagrejs/dagre";
import { fill, html, svg } from "../dom.ts";
import type { Graph } from "../engine/protocol.ts";
import { type Context, failureView } from "./context.ts";

/** Laying out more would hold the page up, and nobody could read it. */
const MAX_NODES = 120;
const MAX_EDGES = 400;
const HEIGHT = 44;

type Point = { x: number; y: number };

/** A curve through the middles between the points. */
function curve(points: Point[]): string {
  const at = ({ x, y }: Point): string => `${x} ${y}`;
  const bends = points.slice(1, -1).map((point, index) => {
    const next = points[index + 2] ?? point;
    return `Q${at(point)} ${at({ x: (point.x + next.x) / 2, y: (point.y + next.y) / 2 })}`;
  });
  return `M${points.slice(0, 1).map(at)}${bends.join("")}L${points.slice(-1).map(at)}`;
}

function drawing({ nodes }: Graph): SVGElement {
  const layout = new dagre.graphlib.Graph();
  layout.setGraph({ nodesep: 16, ranksep: 38, marginx: 4, marginy: 4 });
  for (const [index, { name, measures, uses }] of nodes.entries()) {
    const width = Math.max(name.length * 8, measures.length * 6) + 24;
    layout.setNode(String(index), { width, height: HEIGHT });
    // A box says so if it is recursive.
    for (const used of uses) if (used !== index) layout.setEdge(String(index), String(used), {});
  }
  dagre.layout(layout);
  const edges = layout.edges().map((edge) => {
    const d = curve(layout.edge(edge).points);
    return svg("path", { class: "edge", d, "marker-end": "url(#arrow)" });
  });
  const boxes = nodes.map(({ name, measures, summary, isUnused }, index) => {
    const { x, y, width } = layout.node(String(index));
    return svg(
      "g",
      { class: isUnused ? "node unused" : "node", transform: `translate(${x} ${y})` },
      svg("title", {}, summary || name),
      svg("rect", { x: -width / 2, y: -HEIGHT / 2, width, height: HEIGHT, rx: 8 }),
      svg("text", { y: measures ? -3 : 4 }, name),
      svg("text", { y: 13, class: "measures" }, measures.slice(1, -1)),
    );
  });
  const head = { id: "arrow", viewBox: "0 0 8 8", refX: 7, refY: 4, orient: "auto" };
  const arrow = svg("marker", { ...head, markerWidth: 6, markerHeight: 6 });
  arrow.append(svg("path", { d: "M0 0 8 4 0 8Z" }));
  const { width, height } = layout.graph();
  const label = "The graph of uses. The list below it says the same.";
  const frame = { viewBox: `0 0 ${width} ${height}`, width, role: "img", "aria-label": label };
  const element = svg("svg", frame, arrow, ...edges, ...boxes);
  element.style.minWidth = `${Number(width) * 0.7}px`;
  return element;
}

function listing({ nodes }: Graph, isOpen: boolean): HTMLElement {
  const line = ({ name, uses }: Graph["nodes"][number]): HTMLElement => {
    const names = uses.map((used) => nodes[used]?.name).join(", ");
    return html(
      "li",
      {},
      html("code", {}, name),
      names ? ` uses ${names}` : " uses none of the others",
    );
  };
  const list = html("ul", {}, ...nodes.map(line));
  return html("details", { open: isOpen }, html("summary", {}, "As a list"), list);
}

export class GraphView {
  readonly element = html("div", { class: "sheet" });
  readonly #context: Context;

  constructor(context: Context) {
    this.#context = context;
  }

  async draw(): Promise<void> {
    const file = this.#context.source();
    try {
      const graph = await this.#context.helper.ask("graph", { file });
      const { length } = graph.nodes;
      const edges = graph.nodes.flatMap((it) => it.uses).length;
      const isDrawn = length > 0 && length <= MAX_NODES && edges <= MAX_EDGES;
      fill(
        this.element,
        html(
          "h2",
          { class: "summary" },
          length ? `Who uses whom in ${file}` : `${file} defines nothing.`,
        ),
        graph.errors.length > 0 &&
          html("p", { class: "note" }, "It has errors, so there may be gaps."),
        isDrawn && html("div", { class: "graph", tabindex: 0 }, drawing(graph)),
        length > 0 && listing(graph, !isDrawn),
      );
    } catch (cause) {
      fill(this.element, failureView(cause));
    }
  }
}
