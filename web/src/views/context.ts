/** What the panels have in common. */

import { block, button, html } from "../dom.ts";
import type { Light } from "../editor/editor.ts";
import { type Engine, Loss } from "../engine/engine.ts";
import type { Place, Problem } from "../engine/protocol.ts";
import type { Jobs } from "../jobs.ts";
import type { Workspace } from "../workspace.ts";

export interface Context {
  workspace: Workspace;
  jobs: Jobs;
  /** For questions about code, which run no program. */
  helper: Engine;
  /** The file in the editor, or the student's first if that is no code. */
  source(): string;
  /** Lights a place in the editor, or else nothing. */
  light(place: Place | null, kind: Light): void;
  /** Takes the cursor there. */
  goTo(place: { file: string; line: number; from?: number }): void;
  step(expression: string): void;
}

export function link(context: Context, place: Parameters<Context["goTo"]>[0] | null): Node | false {
  if (!place || context.workspace.read(place.file) === undefined) return false;
  return button(`${place.file}, line ${place.line}`, () => context.goTo(place), { class: "link" });
}

export function problemView(context: Context, { text, place }: Problem): HTMLElement {
  return html("div", { class: "problem" }, block(text), link(context, place));
}

/** For a request that got no answer. */
export function failureView(cause: unknown): HTMLElement {
  const text = cause instanceof Error ? cause.message : String(cause);
  if (cause instanceof Loss && !text.startsWith("error")) return html("p", { class: "note" }, text);
  return html("div", { class: "problem" }, block(text));
}
