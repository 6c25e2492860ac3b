/** The editor. It shows one of a workspace's files, and saves each change at once. */

import {
  acceptCompletion,
  closeBrackets,
  closeBracketsKeymap,
  closeCompletion,
  moveCompletionSelection,
  startCompletion,
} from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching } from "@codemirror/language";
import { lintKeymap } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import {
  Annotation,
  type ChangeSpec,
  EditorState,
  type Extension,
  StateEffect,
  StateField,
} from "@codemirror/state";
import {
  Decoration,
  type DecorationSet,
  EditorView,
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import { isSource } from "../course.ts";
import type { Engine } from "../engine/engine.ts";
import type { Place } from "../engine/protocol.ts";
import type { Workspace } from "../workspace.ts";
import { assistance } from "./assistance.ts";
import { clojure } from "./language.ts";

export type Light = "error" | "step" | "evaluated";

const setLight = StateEffect.define<DecorationSet>();
const fromWorkspace = Annotation.define<true>();

/** The one stretch that is lit, until the text changes. */
const light = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (lit, { effects, docChanged }) =>
    effects.find((it) => it.is(setLight))?.value ?? (docChanged ? Decoration.none : lit),
  provide: (field) => EditorView.decorations.from(field),
});

/** Tab is taken only by a list of completions, so that it can always leave the editor. */
const KEYS = keymap.of([
  { key: "Ctrl-Space", run: startCompletion },
  { key: "Tab", run: acceptCompletion },
  { key: "Escape", run: closeCompletion },
  { key: "ArrowDown", run: moveCompletionSelection(true) },
  { key: "ArrowUp", run: moveCompletionSelection(false) },
  ...closeBracketsKeymap,
  ...defaultKeymap.filter((it) => it.key !== "Mod-Enter"),
  ...historyKeymap,
  ...searchKeymap,
  ...lintKeymap,
]);

/** Leaves alone what is the same at both ends, and the cursor with it. */
function difference(before: string, after: string): ChangeSpec {
  let [from, end] = [0, 0];
  const most = Math.min(before.length, after.length);
  while (from < most && before[from] === after[from]) from++;
  while (end < most - from && before.at(-1 - end) === after.at(-1 - end)) end++;
  return { from, to: before.length - end, insert: after.slice(from, after.length - end) };
}

export class Editor {
  readonly view: EditorView;
  path = "";
  readonly #workspace: Workspace;
  readonly #helper: Engine;
  /** Those of the files that are not shown, with their histories. */
  readonly #states = new Map<string, EditorState>();
  #isTouched = false;

  constructor(workspace: Workspace, helper: Engine) {
    this.#workspace = workspace;
    this.#helper = helper;
    this.view = new EditorView();
    workspace.onChange((path) => path === this.path && this.#catchUp());
  }

  open(path: string): void {
    if (path === this.path) return;
    this.unlight();
    this.#states.set(this.path, this.view.state);
    this.path = path;
    this.view.setState(
      this.#states.get(path) ??
        EditorState.create({ doc: this.#stored(), extensions: this.#extensions(path) }),
    );
    this.#catchUp();
  }

  light({ from, to }: Place, kind: Light): void {
    const { length } = this.view.state.doc;
    const [start, end] = [Math.min(from, length), Math.min(to, length)];
    const marks = start < end ? [Decoration.mark({ class: `lit-${kind}` }).range(start, end)] : [];
    const scroll = kind === "evaluated" ? [] : [EditorView.scrollIntoView(start, { yMargin: 80 })];
    this.view.dispatch({ effects: [setLight.of(Decoration.set(marks)), ...scroll] });
  }

  unlight(): void {
    this.view.dispatch({ effects: setLight.of(Decoration.none) });
  }

  goTo({ line, from }: { line: number; from?: number }): void {
    const { doc } = this.view.state;
    const anchor = from ?? doc.line(Math.max(1, Math.min(line, doc.lines))).from;
    this.view.dispatch({
      selection: { anchor: Math.min(anchor, doc.length) },
      scrollIntoView: true,
    });
    this.view.focus();
  }

  /** For a text that differs only in its spaces. The cursor stays by the same character. */
  relayOut(text: string): void {
    const { state } = this.view;
    let marks = state.sliceDoc(0, state.selection.main.head).replace(/\s/g, "").length;
    const doc = state.toText(text).toString();
    let anchor = 0;
    for (; marks > 0 && anchor < doc.length; anchor++)
      marks -= Number(/\S/.test(doc.charAt(anchor)));
    this.view.dispatch({ changes: difference(state.doc.toString(), doc), selection: { anchor } });
  }

  /** As the reader sees it. */
  #stored(): string {
    const contents = this.#workspace.read(this.path);
    return typeof contents === "string"
      ? contents.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n")
      : "";
  }

  #catchUp(): void {
    const [shown, stored] = [this.view.state.doc.toString(), this.#stored()];
    if (shown === stored) return;
    this.view.dispatch({ changes: difference(shown, stored), annotations: fromWorkspace.of(true) });
  }

  #extensions(path: string): Extension {
    const mayLook = (): boolean => this.#isTouched || !this.#workspace.isShared;
    const save = EditorView.updateListener.of(({ transactions, state }) => {
      if (!transactions.some((it) => it.docChanged && !it.annotation(fromWorkspace))) return;
      this.#isTouched = true;
      this.#workspace.write(path, state.doc.toString());
    });
    return [
      isSource(path) ? [clojure, assistance(this.#helper, path, mayLook)] : [],
      lineNumbers(),
      highlightActiveLineGutter(),
      highlightSpecialChars(),
      history(),
      bracketMatching(),
      closeBrackets(),
      KEYS,
      light,
      save,
      EditorState.readOnly.of(this.#workspace.isFixed(path)),
      EditorView.contentAttributes.of({ "aria-label": `The text of ${path}`, tabindex: "0" }),
    ];
  }
}
