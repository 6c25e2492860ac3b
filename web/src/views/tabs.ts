/** A row of tabs, which the arrow keys go through. */

import { button, fill, html } from "../dom.ts";

export class Tabs {
  readonly element: HTMLElement;
  chosen = "";
  readonly #onChoose: (name: string) => void;
  #tabs = new Map<string, HTMLElement>();

  constructor(label: string, onChoose: (name: string) => void) {
    this.element = html("div", { role: "tablist", class: "tabs", "aria-label": label });
    this.#onChoose = onChoose;
    this.element.addEventListener("keydown", (event) => {
      const names = [...this.#tabs.keys()];
      const here = names.indexOf(this.chosen);
      const to = { ArrowLeft: here - 1, ArrowRight: here + 1, Home: 0, End: -1 }[event.key];
      const name = to === undefined ? undefined : names.at(to % names.length);
      if (name === undefined) return;
      event.preventDefault();
      this.choose(name);
      this.#tabs.get(name)?.focus();
    });
  }

  offer(names: string[]): void {
    if (names.join("\n") === [...this.#tabs.keys()].join("\n")) return;
    const tab = (name: string): HTMLElement =>
      button(name, () => this.choose(name), { role: "tab" });
    this.#tabs = new Map(names.map((name) => [name, tab(name)]));
    fill(this.element, ...this.#tabs.values());
    if (this.#tabs.has(this.chosen)) this.#mark();
    else this.choose(names[0] ?? "");
  }

  choose(name: string): void {
    this.chosen = name;
    this.#mark();
    this.#onChoose(name);
  }

  #mark(): void {
    for (const [name, tab] of this.#tabs) {
      tab.setAttribute("aria-selected", String(name === this.chosen));
      tab.tabIndex = name === this.chosen ? 0 : -1;
    }
  }
}
