/** Colours and indents Clojure as it is typed. What the code means is for falken to say. */

import {
  foldInside,
  foldNodeProp,
  HighlightStyle,
  type IndentContext,
  indentNodeProp,
  LanguageSupport,
  LRLanguage,
  syntaxHighlighting,
  syntaxTree,
  type TreeIndentContext,
} from "@codemirror/language";
import { type Extension, RangeSetBuilder } from "@codemirror/state";
import { Decoration, EditorView, ViewPlugin, type ViewUpdate } from "@codemirror/view";
import type { SyntaxNode } from "@lezer/common";
import { styleTags, tags } from "@lezer/highlight";
import { parser } from "@nextjournal/lezer-clojure";
import type { Vocabulary } from "../engine/protocol.ts";

/** From falken itself, when the page is built. */
declare const VOCABULARY: Vocabulary;

const SYNTAX = new Set([...VOCABULARY.syntax, "are", "deftest", "is", "testing"]);
const WITH_BODY = new Set([...VOCABULARY.withBody, "are", "testing", "use-fixtures"]);

function textOf(context: IndentContext, node: SyntaxNode): string {
  return context.state.sliceDoc(node.from, node.to);
}

/** As `falken fmt` would have it, in the usual cases. */
function indentList(context: TreeIndentContext): number {
  const inside = context.column(context.node.from + 1);
  const head = context.node.firstChild?.nextSibling;
  if (!head || !/^(Operator|DefLike|NS|Keyword)$/.test(head.name) || head.to > context.pos) {
    return inside;
  }
  const name = textOf(context, head).replace(/.+\/(?=.)/, "");
  if (WITH_BODY.has(name) || /^(def(?!ault|er|late)|with-)/.test(name)) return inside + 1;
  const first = head.nextSibling;
  const isBeside =
    first &&
    !/^(\)|LineComment)$/.test(first.name) &&
    first.from < Math.min(context.pos, context.state.doc.lineAt(head.from).to);
  return isBeside ? context.column(first.from) : inside;
}

const indentData = (context: TreeIndentContext): number => context.column(context.node.from + 1);

const language = LRLanguage.define({
  name: "clojure",
  parser: parser.configure({
    props: [
      styleTags({
        "NS DefLike": tags.keyword,
        "VarName/Symbol": tags.definition(tags.variableName),
        "String! Character RegExp!": tags.string,
        "DocString!": tags.docString,
        "Number Boolean Nil": tags.number,
        Keyword: tags.atom,
        "LineComment Discard!": tags.comment,
        "( ) [ ] { }": tags.bracket,
      }),
      indentNodeProp.add({ List: indentList, "Vector Map": indentData, String: () => null }),
      foldNodeProp.add({ "List Vector Map": foldInside }),
    ],
  }),
  languageData: {
    commentTokens: { line: ";;" },
    closeBrackets: { brackets: ["(", "[", "{", '"'] },
    wordChars: "-?!*+<>=/.&%",
  },
});

const colours = HighlightStyle.define([
  { tag: tags.keyword, class: "syntax" },
  { tag: tags.definition(tags.variableName), class: "defined" },
  { tag: tags.string, class: "string" },
  { tag: tags.number, class: "number" },
  { tag: tags.atom, class: "keyword" },
  { tag: tags.comment, class: "comment" },
  { tag: tags.bracket, class: "bracket" },
]);

/** The grammar does not know which names are macros. */
function macrosIn(view: EditorView): ReturnType<typeof Decoration.set> {
  const [found, mark] = [new RangeSetBuilder<Decoration>(), Decoration.mark({ class: "syntax" })];
  syntaxTree(view.state).iterate({
    ...view.viewport,
    enter: ({ name, from, to }): boolean => {
      if (name === "Operator" && SYNTAX.has(view.state.sliceDoc(from, to)))
        found.add(from, to, mark);
      return name !== "Discard";
    },
  });
  return found.finish();
}

const macros = ViewPlugin.define(
  (view) => ({
    marks: macrosIn(view),
    update(update: ViewUpdate): void {
      this.marks = macrosIn(update.view);
    },
  }),
  { decorations: (plugin) => plugin.marks },
);

export const clojure: Extension = [
  new LanguageSupport(language),
  syntaxHighlighting(colours),
  macros,
  EditorView.contentAttributes.of({ autocapitalize: "off" }),
];
