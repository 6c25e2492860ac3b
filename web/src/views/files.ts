/** The menu for files: new ones, those on the student's disk, and going back to the handout's. */

import { base64Of, baseName, type Contents, fits, isSource } from "../course.ts";
import { AS_TYPED, confirmed, dialog, download, form, html } from "../dom.ts";
import { Engine } from "../engine/engine.ts";
import { isPlainPath } from "../sharing.ts";
import type { Workspace } from "../workspace.ts";
import { failureView } from "./context.ts";

/** A browser keeps about 5 MB for a whole site. */
const MAX_BYTES = 2 << 20;

export function askForNewFile(workspace: Workspace, show: (path: string) => void): void {
  const name = html("input", { required: true, autofocus: true, class: "code", ...AS_TYPED });
  const complaint = html("p", { role: "alert" });
  const create = (): void => {
    const typed = name.value.trim();
    const path = baseName(typed).includes(".") ? typed : `${typed}.clj`;
    const isInWay = (other: string): boolean =>
      `${path}/`.startsWith(`${other}/`) || other.startsWith(`${path}/`);
    if (!isPlainPath(path)) {
      complaint.textContent = "Use letters, digits, - and _, as in helpers.clj.";
    } else if ([...workspace.all().keys()].some(isInWay)) {
      complaint.textContent = "That name is taken.";
    } else {
      element.close();
      workspace.write(path, "");
      show(path);
    }
  };
  const line = form(create, html("label", {}, "Name ", name), html("button", {}, "Create"));
  const element = dialog("New file", line, complaint);
}

/** falken reads code as the command would, whatever its encoding. Data stays as it is. */
async function contentsOf(file: File): Promise<Contents> {
  if (file.size > MAX_BYTES) throw new Error(`error: ${file.name} is over the limit of 2 MiB`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  if (!isSource(file.name)) {
    const text = new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes);
    return text.includes("\uFFFD") ? { base64: base64Of(bytes) } : text;
  }
  const all = (): Map<string, Contents> => new Map([[file.name, { base64: base64Of(bytes) }]]);
  const engine = new Engine({ all, accept: (): void => {} });
  return engine.ask("decode", { file: file.name }).finally(() => engine.end());
}

export async function openFiles(
  workspace: Workspace,
  files: File[],
  show: (path: string) => void,
): Promise<void> {
  for (const file of files) {
    try {
      // "smith_project1 (1).clj" takes the place of LASTNAME_project1.clj.
      const name = file.name.replace(/ ?\(\d+\)(?=\.\w+$)/, "");
      const path = workspace.listed().find((it) => fits(it, name)) ?? file.name;
      if (workspace.isFixed(path)) throw new Error(`error: ${path} is the handout's, and stays so`);
      const contents = await contentsOf(file);
      const question = `\`${file.name}\` will take the place of what you have in \`${path}\`.`;
      const losesWork = workspace.isChanged(path) && workspace.read(path) !== contents;
      if (losesWork && !(await confirmed("Replace your work?", question, "Replace"))) continue;
      workspace.write(path, contents);
      show(path);
    } catch (cause) {
      dialog("The file was not opened", failureView(cause));
    }
  }
}

export function askForFiles(workspace: Workspace, show: (path: string) => void): void {
  const input = html("input", { type: "file", multiple: true });
  input.addEventListener("change", () => openFiles(workspace, [...(input.files ?? [])], show));
  input.click();
}

export function downloadFile(workspace: Workspace, path: string): void {
  download(baseName(path), workspace.read(path) ?? "");
}

export async function discard(workspace: Workspace, path: string): Promise<void> {
  const isSure = workspace.isHandedOut(path)
    ? confirmed("Start again?", `\`${path}\` will be as it was handed out.`, "Start again")
    : confirmed("Delete the file?", `\`${path}\` will be gone.`, "Delete");
  if (await isSure) workspace.write(path, null);
}
