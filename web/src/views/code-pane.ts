/** The files of a workspace: their tabs, and the editor or a picture. */

import { button, fill, html, picture } from "../dom.ts";
import { Editor } from "../editor/editor.ts";
import type { Engine } from "../engine/engine.ts";
import type { Workspace } from "../workspace.ts";
import { askForFiles, askForNewFile, discard, downloadFile } from "./files.ts";
import { Tabs } from "./tabs.ts";

export class CodePane {
  readonly element: HTMLElement;
  readonly editor: Editor;
  readonly tabs: Tabs;
  readonly #workspace: Workspace;
  readonly #body = html("div", { class: "file", role: "tabpanel" });
  readonly #discard: HTMLButtonElement;

  constructor(workspace: Workspace, helper: Engine, toolbar: Node, onShow: () => void) {
    this.#workspace = workspace;
    this.editor = new Editor(workspace, helper);
    this.tabs = new Tabs("Files", () => {
      this.#show();
      onShow();
    });
    const show = (path: string): void => this.tabs.choose(path);
    this.#discard = button("", () => discard(workspace, this.tabs.chosen));
    const menu = html(
      "div",
      { id: "file-menu", class: "menu", popover: true },
      button("New file…", () => askForNewFile(workspace, show)),
      button("Open from disk…", () => askForFiles(workspace, show)),
      button("Download this file", () => downloadFile(workspace, this.tabs.chosen)),
      this.#discard,
    );
    menu.addEventListener("click", () => menu.hidePopover(), { capture: true });
    const opener = html("button", { class: "quiet", popovertarget: "file-menu" }, "Files ▾");
    opener.addEventListener("click", () => {
      const { bottom, right } = opener.getBoundingClientRect();
      Object.assign(menu.style, { top: `${bottom + 4}px`, right: `${innerWidth - right}px` });
    });
    const top = html("div", { class: "strip" }, this.tabs.element, opener, menu);
    this.element = html(
      "section",
      { class: "pane", id: "code", "aria-label": "Code" },
      top,
      this.#body,
      toolbar,
    );
    workspace.onChange((path) => {
      this.tabs.offer(workspace.listed());
      if (path === this.tabs.chosen) this.#show();
    });
  }

  #show(): void {
    const [path, workspace] = [this.tabs.chosen, this.#workspace];
    const contents = workspace.read(path) ?? "";
    const shown =
      picture(path, contents) ?? (typeof contents === "string" ? this.editor.view.dom : undefined);
    if (shown === this.editor.view.dom) this.editor.open(path);
    if (shown !== this.#body.firstChild) {
      fill(this.#body, shown ?? html("p", { class: "empty" }, "This file is not text."));
    }
    this.#body.ariaLabel = path;
    this.#discard.textContent = workspace.isHandedOut(path)
      ? "Start this file again…"
      : "Delete this file…";
    this.#discard.disabled = !workspace.isChanged(path);
  }
}
