/** Runs files, and is the REPL that goes on from there. */

import { isSource } from "../course.ts";
import { AS_TYPED, block, button, columnsOf, counted, html, picture } from "../dom.ts";
import { Engine, Loss } from "../engine/engine.ts";
import type { Changes, Ending, Progress } from "../engine/protocol.ts";
import { MAX_FILES } from "../workspace.ts";
import { boardsIn, gallery } from "./board.ts";
import { type Context, failureView, link, problemView } from "./context.ts";
import { Transcript } from "./transcript.ts";

/** Whether Enter should only start a new line. */
function isUnfinished(text: string): boolean {
  const code = text.replace(/\\.|;.*|"(?:\\[\s\S]|[^"\\])*"/g, "");
  const count = (brackets: RegExp): number => code.match(brackets)?.length ?? 0;
  return code.includes('"') || count(/[([{]/g) > count(/[)\]}]/g);
}

export class Console {
  readonly element: HTMLElement;
  readonly engine: Engine;
  readonly transcript = new Transcript();
  readonly #context: Context;
  readonly #prompt = html("label", { for: "entry" }, "user=>");
  readonly #entry = html("textarea", { id: "entry", rows: 1, "aria-label": "REPL", ...AS_TYPED });
  readonly #endInput = button("End input", () => this.#sendLine(null), { hidden: true });
  readonly #history: string[] = [];
  #recalled = 0;
  #namespace = "user";
  /** How the REPL's definitions stand to the code in the editor. */
  #standing: "unloaded" | "current" | "outdated" = "unloaded";
  #isStopped = false;

  constructor(context: Context) {
    this.#context = context;
    const { workspace } = context;
    this.engine = new Engine({ all: () => workspace.all(), accept: (it) => this.#keep(it) });
    const line = html("div", { class: "prompt" }, this.#prompt, this.#entry, this.#endInput);
    this.element = html("div", { class: "console" }, this.transcript.element, line);
    this.#entry.addEventListener("keydown", (event) => this.#onKey(event));
    this.#note("Run your code, or type an expression below.");
    workspace.onChange((path) => {
      if (isSource(path) && this.#standing === "current") this.#standing = "outdated";
    });
  }

  run(file: string): Promise<void> {
    return this.#attempt(async () => {
      this.transcript.clear();
      await this.#load([file]);
    });
  }

  evaluateAt(file: string, offset: number): Promise<void> {
    return this.#attempt(async () => {
      if (this.#standing === "unloaded") await this.#load([file]);
      if (this.#isStopped) return;
      const details = { file, offset, width: columnsOf(this.element) };
      this.#end(await this.engine.ask("evaluateAt", details, (it) => this.show(it)));
      this.#standing = "current";
    });
  }

  show(progress: Progress): void {
    if (progress.kind === "output") {
      this.transcript.print(progress.text, progress.isError);
    } else if (progress.kind === "warning") {
      const place = link(this.#context, progress.place);
      this.transcript.add(html("div", { class: "problem warning" }, block(progress.text), place));
    } else if (progress.kind === "value") {
      const boards = this.#context.workspace.activity.hasBoards ? boardsIn(progress.text) : [];
      const text = html("pre", { class: "value" }, progress.text);
      this.transcript.add(text, boards.length > 0 && gallery(boards));
      this.#context.light(progress.place, "evaluated");
    } else if (progress.kind === "input") {
      this.#awaitInput(true);
      this.#entry.focus();
    }
  }

  #evaluate(text: string): Promise<void> {
    return this.#attempt(async () => {
      if (this.#standing === "unloaded") await this.#load(this.#context.workspace.activity.code);
      if (this.#isStopped) return;
      if (this.#standing === "outdated") {
        this.#note("Your code has changed. Run it to use the changes here.");
        this.#standing = "current";
      }
      this.#echo(`${this.#namespace}=> `, text);
      const details = { text, width: columnsOf(this.element) };
      this.#end(await this.engine.ask("evaluate", details, (it) => this.show(it)));
    });
  }

  async #load(load: string[]): Promise<void> {
    this.#standing = "current";
    const start = performance.now();
    const ending = await this.engine.ask("run", { load }, (it) => this.show(it));
    this.#end(ending);
    const seconds = ((performance.now() - start) / 1000).toFixed(2);
    if (!ending.problem) this.#note(`Ran ${load.join(" and ")} in ${seconds} s.`);
  }

  #end({ problem, exit, namespace }: Ending): void {
    this.#namespace = namespace;
    if (exit !== null) this.#note(`The program has exited with status ${exit}.`);
    if (!problem) return;
    this.transcript.add(problemView(this.#context, problem));
    this.#context.light(problem.place, "error");
  }

  #attempt(work: () => Promise<void>): Promise<void> {
    const stop = (): void => {
      this.#isStopped = true;
      this.engine.stop();
    };
    return this.#context.jobs.run("Running", stop, async () => {
      this.#isStopped = false;
      this.#context.light(null, "error");
      await work().catch((cause: unknown) => {
        this.transcript.add(failureView(cause));
        if (!(cause instanceof Loss)) return;
        this.#note("The REPL starts afresh. Your files are as they were.");
        [this.#standing, this.#namespace] = ["unloaded", "user"];
      });
      this.#awaitInput(false);
    });
  }

  #keep(written: Changes): void {
    const { workspace } = this.#context;
    workspace.accept(written);
    const entries = Object.entries(written);
    const refused = entries.filter(
      ([path, contents]) => (workspace.read(path) ?? null) !== contents,
    );
    for (const [path, contents] of entries.slice(0, MAX_FILES)) {
      const shown = contents !== null && picture(path, contents);
      if (shown) this.transcript.add(shown);
    }
    if (refused.length === 0) return;
    const others = refused.length > 1 ? ` and ${counted(refused.length - 1, "more file")}` : "";
    this.#note(
      `What was done to ${refused[0]?.[0]}${others} is not kept. Here a program cannot change ` +
        `code or the handout, or make more than ${MAX_FILES} files.`,
    );
  }

  #note(text: string): void {
    this.transcript.add(html("p", { class: "note" }, text));
  }

  #echo(prompt: string, text: string): void {
    this.transcript.add(
      html("pre", { class: "typed" }, html("span", { class: "faint" }, prompt), text),
    );
  }

  #awaitInput(isAwaited: boolean): void {
    this.#endInput.hidden = !isAwaited;
    this.#prompt.textContent = isAwaited ? "input>" : `${this.#namespace}=>`;
    this.#entry.ariaLabel = isAwaited ? "A line of input for the program" : "REPL";
  }

  #sendLine(text: string | null): void {
    if (text !== null) this.#echo("", text);
    this.#awaitInput(false);
    this.engine.sendLine(text);
  }

  #onKey(event: KeyboardEvent): void {
    const { value: text, selectionStart } = this.#entry;
    const isInput = !this.#endInput.hidden;
    if (event.key === "Enter" && !event.shiftKey && !event.isComposing) {
      if (!isInput && isUnfinished(text) && !event.ctrlKey && !event.metaKey) return;
      this.#entry.value = "";
      if (isInput) {
        this.#sendLine(text);
      } else if (text.trim()) {
        this.#recalled = this.#history.push(text);
        void this.#evaluate(text);
      }
    } else if (event.key === "ArrowUp" && !text.slice(0, selectionStart).includes("\n")) {
      this.#recall(-1);
    } else if (event.key === "ArrowDown" && !text.slice(selectionStart).includes("\n")) {
      this.#recall(1);
    } else {
      return;
    }
    event.preventDefault();
  }

  /** It leaves alone an entry that is being typed. */
  #recall(direction: number): void {
    if (this.#entry.value !== (this.#history[this.#recalled] ?? "")) return;
    this.#recalled = Math.max(0, Math.min(this.#history.length, this.#recalled + direction));
    this.#entry.value = this.#history[this.#recalled] ?? "";
  }
}
