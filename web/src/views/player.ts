/** Buttons and a slider for moving through numbered frames, in both directions. */

import { button, html } from "../dom.ts";

export class Player {
  readonly element: HTMLElement;
  position = 0;
  readonly #count: number;
  readonly #show: (position: number) => void;
  readonly #slider: HTMLInputElement;
  readonly #counter = html("span", { class: "faint counter" });

  /** `noun` is what a frame is called. */
  constructor(noun: string, count: number, show: (position: number) => void, ...more: Node[]) {
    this.#count = count;
    this.#show = show;
    this.#slider = html("input", { type: "range", min: 1, max: count, "aria-label": noun });
    this.#slider.addEventListener("input", () => this.goTo(this.#slider.valueAsNumber - 1));
    this.element = html(
      "div",
      { class: "row player" },
      button("Back", () => this.goTo(this.position - 1)),
      button("Next", () => this.goTo(this.position + 1), { class: "primary" }),
      ...more,
      this.#slider,
      this.#counter,
    );
    this.element.addEventListener("keydown", (event) => {
      const { position } = this;
      const to = { ArrowLeft: position - 1, ArrowRight: position + 1, Home: 0, End: count }[
        event.key
      ];
      if (to === undefined) return;
      event.preventDefault();
      this.goTo(to);
    });
  }

  get isAtEnd(): boolean {
    return this.position === this.#count - 1;
  }

  focus(): void {
    this.element.querySelector<HTMLElement>(".primary")?.focus();
  }

  goTo(position: number): void {
    this.position = Math.max(0, Math.min(position, this.#count - 1));
    this.#slider.valueAsNumber = this.position + 1;
    this.#counter.textContent = `${this.position + 1} of ${this.#count}`;
    this.#show(this.position);
  }
}
