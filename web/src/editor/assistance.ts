/** Findings, completion and docs. falken answers each, in a worker that runs no program. */

import {
  autocompletion,
  type CompletionContext,
  type CompletionResult,
} from "@codemirror/autocomplete";
import { syntaxTree } from "@codemirror/language";
import { type Diagnostic, linter, lintGutter } from "@codemirror/lint";
import type { EditorState, Extension } from "@codemirror/state";
import {
  activateHover,
  type EditorView,
  hoverTooltip,
  keymap,
  type Tooltip,
} from "@codemirror/view";
import { announce, html, prose } from "../dom.ts";
import type { Engine } from "../engine/engine.ts";
import type { Description, Finding } from "../engine/protocol.ts";

const NAME = /[^\s,()[\]{}"';@^`~\\]+/;

const ICONS: Record<string, string> = {
  function: "function",
  macro: "keyword",
  "special-form": "keyword",
  class: "class",
  namespace: "namespace",
};

function card({ name, kind, home, doc, arglists }: Description): HTMLElement {
  const call = (list: string): string =>
    list.startsWith("[") ? `(${`${name} ${list.slice(1, -1)}`.trim()})` : list;
  return html(
    "div",
    { class: "doc" },
    html("div", {}, html("strong", {}, name), html("span", { class: "faint" }, ` ${home ?? kind}`)),
    html("pre", {}, arglists.map(call).join("\n")),
    doc && html("p", {}, ...prose(doc.replace(/^ +/gm, "").replace(/(?<=.)\n(?=[^\n(])/g, " "))),
  );
}

function diagnostic(finding: Finding, file: string, length: number): Diagnostic {
  const { place, severity, message, hints } = finding;
  const isHere = place.file === file;
  const sentence = isHere ? message : `in ${place.file}, line ${place.line}: ${message}`;
  const [from, to] = isHere ? [place.from, place.to] : [0, 0];
  return {
    from: Math.min(from, length),
    to: Math.min(to, length),
    severity,
    message: [sentence, ...hints].join("\n"),
    renderMessage: (): Node =>
      html(
        "div",
        { class: "doc" },
        html("div", {}, ...prose(sentence)),
        ...hints.map((hint) => html("p", { class: "faint" }, ...prose(hint))),
      ),
  };
}

function isInText(state: EditorState, position: number): boolean {
  return /String|Comment|"/.test(syntaxTree(state).resolveInner(position, -1).name);
}

/** `isWanted` says whether the code may be looked at yet: looking expands its macros. */
export function assistance(helper: Engine, file: string, isWanted: () => boolean): Extension {
  const describe = (name: string): Promise<Description | null> =>
    helper.ask("describe", { file, name }).catch(() => null);

  async function findings({ state }: EditorView): Promise<Diagnostic[]> {
    const found = isWanted() ? await helper.ask("check", { file }).catch(() => []) : [];
    // Only the first line of a long form is underlined.
    return found
      .map((it) => diagnostic(it, file, state.doc.length))
      .map((it) => ({ ...it, to: Math.min(it.to, state.doc.lineAt(it.from).to) }));
  }

  async function complete(context: CompletionContext): Promise<CompletionResult | null> {
    const { from, text: prefix } = context.matchBefore(NAME) ?? { from: context.pos, text: "" };
    const isDue = context.explicit || prefix.length > 1;
    if (!isDue || /^[\d:#]/.test(prefix) || isInText(context.state, context.pos)) return null;
    const found = await helper.ask("complete", { file, prefix }).catch(() => null);
    const options = (found ?? []).map(({ text, kind, home }) => ({
      label: text,
      type: ICONS[kind] ?? "variable",
      boost: home?.startsWith("clojure.") === false ? 1 : 0,
      info: async (): Promise<Node | null> => {
        const description = await describe(text);
        return description && card(description);
      },
    }));
    return { from, options, validFor: (now) => now.startsWith(prefix) && !now.endsWith("/") };
  }

  async function docAt(view: EditorView, position: number, side: -1 | 1): Promise<Tooltip | null> {
    const { name, from, to } = syntaxTree(view.state).resolveInner(position, side);
    const isName = /^(Symbol|DefLike|NS)$/.test(name) && isWanted();
    const description = isName ? await describe(view.state.sliceDoc(from, to)) : null;
    if (!description) return null;
    announce(`${description.name} ${description.arglists.join(" ")} ${description.doc ?? ""}`);
    return { pos: from, end: to, above: true, create: () => ({ dom: card(description) }) };
  }

  /** CodeMirror drops a tooltip that it is waiting for at any redraw, so this one is fetched first. */
  let fetched: Tooltip | null = null;

  function docAtCursor(view: EditorView): boolean {
    const { doc, selection } = view.state;
    const { head } = selection.main;
    const side = NAME.test(doc.sliceString(head, head + 1)) ? 1 : -1;
    void docAt(view, head, side).then((tooltip) => {
      if (!tooltip || view.state.doc !== doc || !view.state.selection.eq(selection)) return;
      fetched = tooltip;
      activateHover(view, head, side, {
        until: (change) => change.docChanged || change.selection !== undefined,
      });
      fetched = null;
    });
    return true;
  }

  return [
    linter(findings, { delay: 400 }),
    lintGutter(),
    // Enter must stay a new line, since a whole name is often the start of another.
    autocompletion({ override: [complete], defaultKeymap: false }),
    hoverTooltip((...place) => fetched ?? docAt(...place), { hideOnChange: true }),
    keymap.of([{ key: "F1", run: docAtCursor }]),
  ];
}
