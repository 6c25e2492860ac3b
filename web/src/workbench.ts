/** One activity on the page: its text, its code, and the panels that show what the code does. */

import markdown from "markdown-it";
import { isSource } from "./course.ts";
import { announce, button, byId, fill, html } from "./dom.ts";
import { Engine } from "./engine/engine.ts";
import { Jobs } from "./jobs.ts";
import { CodePane } from "./views/code-pane.ts";
import { Console } from "./views/console.ts";
import { type Context, failureView } from "./views/context.ts";
import { openFiles } from "./views/files.ts";
import { GraphView } from "./views/graph.ts";
import { handIn } from "./views/hand-in.ts";
import { MOD } from "./views/help.ts";
import { Search } from "./views/search.ts";
import { share } from "./views/share.ts";
import { Steps } from "./views/steps.ts";
import { Tabs } from "./views/tabs.ts";
import { Tests } from "./views/tests.ts";
import type { Workspace } from "./workspace.ts";

function taskView(text: string): HTMLElement {
  const element = html("article", { class: "pane", id: "task", "aria-label": "Task", tabindex: 0 });
  // By default it writes any HTML in the text as text, and drops links to scripts.
  element.innerHTML = markdown().render(text);
  for (const link of element.querySelectorAll("a")) link.target = "_blank";
  for (const code of element.querySelectorAll("pre")) code.tabIndex = 0;
  return element;
}

export class Workbench {
  readonly code: CodePane;
  readonly #context: Context;
  readonly #console: Console;
  readonly #tests: Tests;
  readonly #steps: Steps;
  readonly #graph: GraphView;
  readonly #panels = new Tabs("Results", (name) => this.#showPanel(name));
  /** On a narrow screen, only one pane is shown. */
  readonly #panes = new Tabs("Panes", (name) => byId("main").setAttribute("data-pane", name));
  readonly #sheets: Map<string, HTMLElement>;
  readonly #stop = button("Stop", () => this.#context.jobs.stop(), {
    class: "danger",
    title: `${MOD}+.`,
    hidden: true,
  });
  readonly #doing = html("span", { class: "doing" });

  /** All that it has started ends with the `signal`. */
  constructor(workspace: Workspace, signal: AbortSignal) {
    const { activity } = workspace;
    const context = this.#makeContext(workspace);
    this.#context = context;
    this.#console = new Console(context);
    this.#tests = new Tests(context, (progress) => this.#console.show(progress));
    this.#steps = new Steps(context);
    this.#graph = new GraphView(context);
    this.code = new CodePane(workspace, context.helper, this.#toolbar(), () => this.#redraw());
    this.#sheets = new Map([
      ["Console", this.#console.element],
      ["Tests", this.#tests.element],
      ["Steps", this.#steps.element],
      ["Graph", this.#graph.element],
    ]);
    if (activity.hasBoards) this.#sheets.set("Search", new Search(context).element);
    for (const [name, sheet] of this.#sheets)
      Object.assign(sheet, { role: "tabpanel", ariaLabel: name });

    const strip = html("div", { class: "strip" }, this.#panels.element);
    const results = html("section", { class: "pane", id: "results", "aria-label": "Results" });
    fill(results, strip, ...this.#sheets.values());
    fill(byId("main"), taskView(activity.text), this.code.element, results);
    fill(byId("panes"), this.#panes.element);
    fill(
      byId("actions"),
      this.#doing,
      this.#stop,
      button("Share", () => share(workspace, context.source())),
      activity.kind === "assignment" &&
        button("Hand in", () => handIn(context, (file) => this.#console.run(file))),
    );
    this.#panes.offer(["Task", "Code", "Results"]);
    this.#panels.offer([...this.#sheets.keys()]);
    this.code.tabs.offer(workspace.listed());
    this.#listen(workspace, signal);
  }

  /** Resolves once the REPL can evaluate. */
  async warmUp(): Promise<void> {
    await this.#console.engine.ask("run", { load: [] });
  }

  #makeContext(workspace: Workspace): Context {
    const isText = (path: string): boolean =>
      workspace.listed().includes(path) && typeof workspace.read(path) === "string";
    return {
      workspace,
      helper: new Engine({ all: () => workspace.all(), accept: (): void => {} }),
      jobs: new Jobs(workspace, (doing) => {
        const hadFocus = document.activeElement === this.#stop;
        this.#doing.textContent = doing ? `${doing}…` : "";
        this.#stop.hidden = !doing;
        if (hadFocus && !doing) this.code.editor.view.focus();
      }),
      source: (): string => {
        const { chosen } = this.code.tabs;
        return isSource(chosen) ? chosen : (workspace.activity.code[0] ?? chosen);
      },
      light: (place, kind): void => {
        if (place && isText(place.file)) {
          this.code.tabs.choose(place.file);
          this.code.editor.light(place, kind);
        } else {
          this.code.editor.unlight();
        }
      },
      goTo: (place): void => {
        if (!isText(place.file)) return;
        this.#panes.choose("Code");
        this.code.tabs.choose(place.file);
        this.code.editor.goTo(place);
      },
      step: (expression): void => {
        this.#reveal("Steps");
        void this.#steps.run(expression);
      },
    };
  }

  #toolbar(): HTMLElement {
    return html(
      "div",
      { class: "row toolbar" },
      button("Run", () => this.#run(), { class: "primary", title: `${MOD}+Shift+Enter` }),
      button("Evaluate form", () => this.#evaluate(), {
        title: `The form at the cursor: ${MOD}+Enter`,
      }),
      button("Test", () => this.#test(), { title: "Alt+Enter" }),
      button("Format", () => this.#format(), { title: "Alt+Shift+F" }),
    );
  }

  #listen(workspace: Workspace, signal: AbortSignal): void {
    let redrawing: ReturnType<typeof setTimeout> | undefined;
    workspace.onChange(() => {
      clearTimeout(redrawing);
      redrawing = setTimeout(() => this.#redraw(), 600);
    });
    const onKey = (event: KeyboardEvent): void => {
      const action = document.querySelector("dialog") ? undefined : this.#actionFor(event);
      if (!action) return;
      event.preventDefault();
      event.stopPropagation();
      action();
    };
    const onDrag = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      event.stopPropagation();
      if (event.type !== "drop") return;
      void openFiles(workspace, [...event.dataTransfer.files], (path) =>
        this.code.tabs.choose(path),
      );
    };
    addEventListener("keydown", onKey, { signal, capture: true });
    addEventListener("dragover", onDrag, { signal, capture: true });
    addEventListener("drop", onDrag, { signal, capture: true });
    signal.addEventListener("abort", () => {
      clearTimeout(redrawing);
      this.#context.jobs.stop();
      this.#context.helper.end();
      this.#console.engine.end();
      this.code.editor.view.destroy();
    });
  }

  #actionFor(event: KeyboardEvent): (() => unknown) | undefined {
    const { key, code, shiftKey, altKey } = event;
    const hasMod = (event.ctrlKey || event.metaKey) && !altKey;
    if (key === "Enter" && hasMod && shiftKey) return () => this.#run();
    if (key === "Enter" && hasMod && this.code.editor.view.hasFocus) return () => this.#evaluate();
    if (key === "Enter" && altKey) return () => this.#test();
    if (code === "KeyF" && altKey && shiftKey) return () => this.#format();
    if (key === "." && hasMod) return () => this.#context.jobs.stop();
    // Out of habit. The browser would offer to save the page.
    if (key === "s" && hasMod) return () => announce("Your work is saved as you type.");
    return undefined;
  }

  #run(): Promise<void> {
    this.#reveal("Console");
    return this.#console.run(this.#context.source());
  }

  #evaluate(): Promise<void> {
    const file = this.#context.source();
    this.code.tabs.choose(file);
    this.#reveal("Console");
    return this.#console.evaluateAt(file, this.code.editor.view.state.selection.main.head);
  }

  #test(): Promise<void> {
    this.#reveal("Tests");
    return this.#tests.run();
  }

  async #format(): Promise<void> {
    const { workspace, helper } = this.#context;
    const file = this.code.tabs.chosen;
    if (!isSource(file) || workspace.isFixed(file)) return;
    const before = workspace.read(file);
    try {
      const text = await helper.ask("format", { file });
      if (this.code.editor.path !== file || workspace.read(file) !== before) return;
      this.code.editor.relayOut(text);
      announce("Formatted.");
    } catch (cause) {
      this.#reveal("Console");
      this.#console.transcript.add(failureView(cause));
    }
  }

  #reveal(panel: string): void {
    this.#panes.choose("Results");
    this.#panels.choose(panel);
  }

  #showPanel(chosen: string): void {
    for (const [name, sheet] of this.#sheets) sheet.hidden = name !== chosen;
    this.#redraw();
  }

  #redraw(): void {
    if (this.#panels.chosen === "Graph") void this.#graph.draw();
  }
}
