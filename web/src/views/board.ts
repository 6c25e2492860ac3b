/** Draws boards. A board has one rank for each file so far, counted from 1. */

import { html, svg } from "../dom.ts";

const MAX_SIZE = 16;
const MAX_DRAWN = 24;
const CROWN = "M.2.7 .13.33 .34.5 .5.2 .66.5 .87.33 .8.7ZM.2.75H.8V.83H.2Z";

export interface Drawing {
  size?: number;
  /** What has been said of the last queen. */
  verdict?: "safe" | "unsafe";
}

export function squareName(file: number, rank: number): string {
  return `${String.fromCharCode(97 + file)}${rank}`;
}

/** The files of the earlier queens that attack the one on this file. */
export function attackers(ranks: number[], file: number): number[] {
  const isAttacker = (other: number): boolean =>
    [0, file - other].includes(Math.abs((ranks[other] ?? 0) - (ranks[file] ?? 0)));
  return [...Array(file).keys()].filter(isAttacker);
}

export function board(ranks: number[], { size: wanted = 0, verdict }: Drawing = {}): SVGElement {
  const size = Math.min(26, Math.max(wanted, ranks.length, ...ranks));
  const top = (file: number): number => size - (ranks[file] ?? 0);
  const square = (x: number, y: number, kind: string): SVGElement =>
    svg("rect", { x, y, width: 1, height: 1, class: kind });
  const squares = Array.from({ length: size * size }, (_, index) => {
    const [x, y] = [index % size, Math.floor(index / size)];
    return (x + size - y) % 2 === 1 && square(x, y, "dark");
  });
  const attacks = ranks.flatMap((_, file) =>
    attackers(ranks, file).map((other) =>
      svg("line", { x1: other + 0.5, y1: top(other) + 0.5, x2: file + 0.5, y2: top(file) + 0.5 }),
    ),
  );
  const names = ranks.map((rank, file) => squareName(file, rank)).join(", ");
  const label = `A board of ${size} by ${size}, ${names ? `with queens on ${names}` : "empty"}`;
  return svg(
    "svg",
    { class: "board", viewBox: `0 0 ${size} ${size}`, role: "img", "aria-label": label },
    ...squares,
    verdict && square(ranks.length - 1, top(ranks.length - 1), verdict),
    ...attacks,
    ...ranks.map((_, file) =>
      svg("path", { d: CROWN, transform: `translate(${file} ${top(file)})` }),
    ),
  );
}

export function gallery(boards: number[][], least = 0): HTMLElement {
  const size = Math.max(least, ...boards.flat(), ...boards.map((it) => it.length));
  const figure = (ranks: number[]): HTMLElement =>
    html("figure", {}, board(ranks, { size }), html("figcaption", {}, `[${ranks.join(" ")}]`));
  const more = boards.length - MAX_DRAWN;
  return html(
    "div",
    { class: "gallery" },
    ...boards.slice(0, MAX_DRAWN).map(figure),
    more > 0 && html("p", { class: "faint" }, `and ${more} more`),
  );
}

/** The boards in a printed value, if it is one or a collection of nothing else. */
export function boardsIn(text: string): number[][] {
  const one = /\[\d+(?:\s+\d+)*\]/g;
  const boards = (text.match(one) ?? []).map((it) => it.slice(1, -1).split(/\s+/).map(Number));
  const isBoard = (ranks: number[]): boolean =>
    ranks.length <= MAX_SIZE && ranks.every((rank) => rank >= 1 && rank <= MAX_SIZE);
  const hasNoMore = /^(|(\(|\[|#\{)[\s.]*[)\]}])$/.test(text.replace(one, ""));
  return hasNoMore && boards.every(isBoard) ? boards : [];
}
