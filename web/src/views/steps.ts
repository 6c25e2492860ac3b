/** Walks through an evaluation, with its form lit in the editor and its locals beside it. */

import { AS_TYPED, block, button, type Child, columnsOf, fill, form, html, prose } from "../dom.ts";
import type { Recording, Step } from "../engine/protocol.ts";
import { CallTree } from "./calls.ts";
import { type Context, failureView, problemView } from "./context.ts";
import { Player } from "./player.ts";

const CUT_SHORT = "No more steps are kept than these. A smaller call has fewer.";

function stepView({ heading, expression, mark, depth }: Step): Child[] {
  const { from, to } = mark ?? { from: 0, to: 0 };
  const lit = mark && html("mark", {}, expression.slice(from, to));
  const text = html("pre", { tabindex: 0 }, expression.slice(0, from), lit, expression.slice(to));
  return [
    ...heading.map((line) => html("p", { class: "faint" }, ...prose(line))),
    html("div", { class: depth > 0 ? "expression aside" : "expression" }, text),
    html("p", { class: "remark" }, ...prose(mark?.note ?? "this goes back to whatever needed it")),
  ];
}

function localsView(locals: Step["locals"]): HTMLElement {
  const entry = ([name, value]: [string, string]): Child[] => [
    html("dt", {}, name),
    html("dd", {}, value),
  ];
  return locals.length > 0
    ? html("dl", { class: "locals" }, ...locals.flatMap(entry))
    : html("p", { class: "faint" }, "None here.");
}

/** The first step after all that the marked form leads to. */
function stepOver({ steps, calls }: Recording, position: number): number {
  let next = Math.max(position + 1, calls.find((it) => it.from === position)?.to ?? 0);
  while ((steps[next]?.depth ?? 0) > (steps[position]?.depth ?? 0)) next++;
  return next;
}

export class Steps {
  readonly element: HTMLElement;
  readonly #context: Context;
  readonly #input: HTMLInputElement;
  readonly #body = html("div");
  readonly #stale = html(
    "p",
    { class: "note", hidden: true },
    "Your code has changed. Step again.",
  );

  constructor(context: Context) {
    this.#context = context;
    const placeholder = context.workspace.activity.hasBoards
      ? "(qextend 4 [[1]])"
      : "(* 2 (inc 3))";
    const label = "A call to step through";
    this.#input = html("input", { class: "code", "aria-label": label, placeholder, ...AS_TYPED });
    const start = (): unknown => this.run(this.#input.value.trim() || placeholder);
    const line = form(start, this.#input, html("button", {}, "Step through"));
    const invitation = "Type a call, and watch it turn into its value, one step at a time.";
    fill(this.#body, html("p", { class: "empty" }, invitation));
    this.element = html("div", { class: "sheet" }, line, this.#stale, this.#body);
    context.workspace.onChange(() => {
      this.#stale.hidden = !this.#body.querySelector(".player");
    });
  }

  run(text: string): Promise<void> {
    this.#input.value = text;
    const { code } = this.#context.workspace.activity;
    const open = this.#context.source();
    const load = code.includes(open) ? [...code.filter((it) => it !== open), open] : code;
    return this.#context.jobs.apart("Stepping", async (engine) => {
      let printed = "";
      this.#stale.hidden = true;
      try {
        const details = { load, text, width: columnsOf(this.element) };
        const recording = await engine.ask("step", details, (progress) => {
          if (progress.kind === "input") engine.sendLine(null);
          if (progress.kind === "output") printed = (printed + progress.text).slice(-4000);
        });
        this.#show(recording, printed);
      } catch (cause) {
        fill(this.#body, failureView(cause));
      }
    });
  }

  #show(recording: Recording, printed: string): void {
    const { steps, calls, value, problem } = recording;
    const [stage, locals] = [html("div", { class: "stage", "aria-live": "polite" }), html("div")];
    const ending = (): Child[] => [
      problem && problemView(this.#context, problem),
      recording.isCutShort && html("p", { class: "note" }, CUT_SHORT),
      value !== undefined &&
        html("div", { class: "expression" }, html("pre", { tabindex: 0 }, value)),
      value !== undefined && html("p", { class: "remark" }, "the value"),
      printed && html("div", {}, html("h3", {}, "Printed"), block(printed)),
    ];
    const tree = new CallTree(calls, (call) => player.goTo(call.from));
    const show = (position: number): void => {
      const step = steps[position];
      fill(stage, ...(step ? stepView(step) : ending()));
      fill(locals, localsView(step?.locals ?? []));
      tree.follow(position);
      if (!this.#stale.hidden) return;
      this.#context.light((step ?? problem)?.place ?? null, step ? "step" : "error");
    };
    const over = button("Skip", () => player.goTo(stepOver(recording, player.position)), {
      title: "Go past all the steps of the marked form",
    });
    const player = new Player("Step", steps.length + 1, show, over);
    const callsView = calls.length > 0 && html("div", {}, html("h3", {}, "Calls"), tree.element);
    fill(this.#body, player.element, stage, html("h3", {}, "Locals"), locals, callsView);
    player.goTo(0);
    player.focus();
  }
}
