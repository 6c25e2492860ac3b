/** The tree of calls. A branch is built when it is first opened. */

import { button, counted, html } from "../dom.ts";
import type { Call } from "../engine/protocol.ts";

const MAX_CHILDREN = 200;
/** Deeper calls are not opened unasked. */
const MAX_FOLLOWED = 30;

interface Branch {
  label: HTMLElement;
  setOpen(isOpen: boolean): void;
}

export class CallTree {
  readonly element: HTMLElement;
  readonly #calls: Call[];
  readonly #children: Map<number | null, number[]>;
  readonly #branches = new Map<number, Branch>();
  readonly #onChoose: (call: Call) => void;
  #current: HTMLElement | undefined;

  constructor(calls: Call[], onChoose: (call: Call) => void) {
    this.#calls = calls;
    this.#onChoose = onChoose;
    this.#children = Map.groupBy(calls.keys(), (index) => calls[index]?.parent ?? null);
    this.element = html("div", { class: "calls" }, this.#list(null));
  }

  /** Marks the innermost call that is under way at this step, and opens those around it. */
  follow(step: number): void {
    const path: number[] = [];
    let index: number | null = this.#calls.findLastIndex((it) => it.from <= step && step < it.to);
    for (; index !== null && index >= 0; index = this.#calls[index]?.parent ?? null)
      path.push(index);
    this.#current?.removeAttribute("aria-current");
    this.#current = undefined;
    for (const [depth, call] of path.reverse().slice(0, MAX_FOLLOWED).entries()) {
      const branch = this.#branches.get(call);
      this.#current = branch?.label ?? this.#current;
      if (depth < path.length - 1) branch?.setOpen(true);
    }
    this.#current?.setAttribute("aria-current", "step");
  }

  #list(parent: number | null, from = 0): HTMLElement {
    const rest = (this.#children.get(parent) ?? []).slice(from);
    const list = html("ul", {}, ...rest.slice(0, MAX_CHILDREN).map((index) => this.#item(index)));
    if (rest.length > MAX_CHILDREN) {
      const showMore = (): void =>
        more.replaceWith(...this.#list(parent, from + MAX_CHILDREN).children);
      const label = counted(rest.length - MAX_CHILDREN, "more call");
      const more = html("li", {}, button(label, showMore, { class: "link" }));
      list.append(more);
    }
    return list;
  }

  #item(index: number): HTMLElement {
    const call = this.#calls[index] as Call;
    const label = button(call.text, () => this.#onChoose(call), { class: "call" });
    label.append(html("span", { class: "faint" }, ` ${call.outcome ?? "…"}`));
    let inside: HTMLElement | undefined;
    const setOpen = (isOpen: boolean): void => {
      inside ??= item.appendChild(this.#list(index));
      inside.hidden = !isOpen;
      toggle.ariaExpanded = String(isOpen);
    };
    const toggle = button("", () => setOpen(toggle.ariaExpanded !== "true"), {
      class: "toggle",
      "aria-expanded": "false",
      "aria-label": `The calls that ${call.text} makes`,
    });
    const item = html("li", {}, this.#children.has(index) && toggle, label);
    this.#branches.set(index, { label, setOpen });
    return item;
  }
}
