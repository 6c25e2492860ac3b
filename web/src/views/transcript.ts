/** What has been printed, newest last. The oldest goes when there is too much. */

import { type Child, html } from "../dom.ts";

const MAX_ENTRIES = 300;
const MAX_TEXT = 40_000;
const MAX_LINES = 1000;
const CUT = "… earlier output is not kept\n";

function tail(text: string): string {
  const lines = text.slice(-MAX_TEXT).split("\n");
  const kept = lines.slice(-MAX_LINES).join("\n");
  return kept.length < text.length ? CUT + kept : text;
}

export class Transcript {
  readonly element = html("div", {
    class: "transcript",
    role: "log",
    "aria-label": "Output",
    tabindex: 0,
  });
  /** The newest entry, if it is output that more may be added to. */
  #open: { element: HTMLElement; kind: string; text: string } | undefined;
  #isDue = false;

  clear(): void {
    this.#open = undefined;
    this.element.replaceChildren();
  }

  add(...children: Child[]): void {
    this.#show();
    this.#open = undefined;
    this.element.append(html("div", { class: "entry" }, ...children));
    while (this.element.childElementCount > MAX_ENTRIES) this.element.firstElementChild?.remove();
    this.#showSoon();
  }

  print(text: string, isError: boolean): void {
    const kind = isError ? "output error" : "output";
    if (this.#open?.kind !== kind) {
      const element = html("pre", { class: kind });
      this.add(element);
      this.#open = { element, kind, text: "" };
    }
    this.#open.text = tail(this.#open.text + text);
    this.#showSoon();
  }

  #show(): void {
    if (this.#open && this.#open.element.textContent !== this.#open.text) {
      this.#open.element.textContent = this.#open.text;
    }
  }

  /** Once for each frame, however fast a program prints. */
  #showSoon(): void {
    if (this.#isDue) return;
    this.#isDue = true;
    requestAnimationFrame(() => {
      this.#isDue = false;
      this.#show();
      this.element.scrollTop = this.element.scrollHeight;
    });
  }
}
