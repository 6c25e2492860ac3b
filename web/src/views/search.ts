/** Plays the student's own search, one placement at a time. */

import { button, counted, fill, form, html, prose } from "../dom.ts";
import { attackers, board, gallery, squareName } from "./board.ts";
import { type Context, failureView, problemView } from "./context.ts";
import { Player } from "./player.ts";
import watcher from "./search.clj";

const SIZES = [4, 5, 6, 7, 8];
const FRAME_MS = 450;

function caption(ranks: number[], isKept: boolean): string {
  const file = ranks.length - 1;
  const name = (file: number): string => squareName(file, ranks[file] ?? 0);
  const other = attackers(ranks, Math.max(file, 0))[0];
  if (other === undefined) {
    return isKept
      ? `${name(file)} is safe.`
      : `Your code refuses ${name(file)}, though no queen attacks it.`;
  }
  return isKept
    ? `Your code accepts ${name(file)}, though the queen on ${name(other)} attacks it.`
    : `${name(file)} is refused: the queen on ${name(other)} attacks it.`;
}

export class Search {
  readonly element: HTMLElement;
  readonly #context: Context;
  readonly #body = html("div");

  constructor(context: Context) {
    this.#context = context;
    const size = html("select", {}, ...SIZES.map((n) => html("option", {}, String(n))));
    const start = (): unknown => this.#run(Number(size.value));
    const line = form(start, html("label", {}, "Board size ", size), html("button", {}, "Watch"));
    const invitation =
      "See each square that your own `qextend` tries, and what your code says of it.";
    fill(this.#body, html("p", { class: "empty" }, ...prose(invitation)));
    this.element = html("div", { class: "sheet" }, line, this.#body);
  }

  #run(size: number): Promise<void> {
    const details = { load: this.#context.workspace.activity.code, text: `(${watcher} ${size})` };
    return this.#context.jobs.apart("Searching", async (engine) => {
      try {
        const { value = "", problem } = await engine.ask("query", details);
        if (problem) {
          // An error in the watcher's code is none that the student could look at.
          const text =
            problem.place?.file === "expression" ? `error: ${problem.message}` : problem.text;
          fill(this.#body, problemView(this.#context, { ...problem, text }));
          this.#context.light(problem.place, "error");
        } else {
          this.#show(size, ...(JSON.parse(value.replaceAll(" ", ",")) as [number[][], number[][]]));
        }
      } catch (cause) {
        fill(this.#body, failureView(cause));
      }
    });
  }

  #show(size: number, tries: number[][], solutions: number[][]): void {
    const [stage, words] = [html("div", { class: "search" }), html("p", { class: "remark" })];
    const show = (position: number): void => {
      const [isKept, ...ranks] = tries[position] ?? [];
      fill(stage, board(ranks, { size, verdict: isKept ? "safe" : "unsafe" }));
      fill(words, html("code", {}, `[${ranks.join(" ")}]`), ` ${caption(ranks, isKept === 1)}`);
    };
    let timer: ReturnType<typeof setInterval> | undefined;
    const setPlaying = (isPlaying: boolean): void => {
      clearInterval(timer);
      timer = isPlaying ? setInterval(advance, FRAME_MS) : undefined;
      play.textContent = isPlaying ? "Pause" : "Play";
      words.ariaLive = isPlaying ? "off" : "polite";
    };
    const advance = (): void => {
      player.goTo(player.position + 1);
      if (player.isAtEnd || !stage.offsetParent) setPlaying(false);
    };
    const play = button("Play", () => {
      if (player.isAtEnd) player.goTo(0);
      setPlaying(timer === undefined);
    });
    const player = new Player("Placement", tries.length, show, play);
    const found = html("h3", {}, `Your search ends with ${counted(solutions.length, "board")}`);
    const shown = tries.length > 0 ? [player.element, stage, words] : [];
    fill(this.#body, ...shown, found, gallery(solutions, size));
    setPlaying(false);
    if (tries.length === 0) return;
    player.goTo(0);
    player.focus();
  }
}
