/** Makes a link that holds the student's code. */

import { isSource } from "../course.ts";
import { button, dialog, html } from "../dom.ts";
import { linkTo } from "../sharing.ts";
import type { Workspace } from "../workspace.ts";

export function share(workspace: Workspace, shown: string): void {
  const isTheirs = (path: string): boolean =>
    isSource(path) && (workspace.isChanged(path) || workspace.activity.code.includes(path));
  const paths = [...new Set([shown, ...workspace.listed().filter(isTheirs)])];
  const files = paths.map((path): [string, string] => [path, String(workspace.read(path))]);
  const link = linkTo({ activity: workspace.activity.id, files });
  if (!link) {
    dialog("Share", html("p", {}, "This is too much code for a link. Download the file instead."));
    return;
  }
  const field = html("input", { readonly: true, value: link, class: "code", "aria-label": "Link" });
  const copy = button("Copy", async () => {
    field.select();
    await navigator.clipboard?.writeText(link);
    copy.textContent = "Copied";
  });
  const words = `The link holds ${paths.join(", ")}. Whoever has it can read the code, and no server sees it.`;
  dialog("Share", html("p", {}, words), html("div", { class: "row" }, field, copy));
  copy.focus();
}
