/** Builds the page. Text always goes in as text. */

import { bytesOf, type Contents } from "./course.ts";

export type Child = Node | string | false | null | undefined;
type Attributes = Record<string, string | number | boolean | undefined>;

function furnish<E extends Element>(element: E, attributes: Attributes, children: Child[]): E {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === undefined || value === false) continue;
    element.setAttribute(name, value === true ? "" : String(value));
  }
  fill(element, ...children);
  return element;
}

export function fill(element: Element, ...children: Child[]): void {
  element.replaceChildren(...children.filter((it): it is Node | string => Boolean(it)));
}

export function html<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  return furnish(document.createElement(tag), attributes, children);
}

export function svg(tag: string, attributes: Attributes = {}, ...children: Child[]): SVGElement {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  return furnish(element, attributes, children);
}

export function button(
  label: Child,
  act: () => unknown,
  attributes: Attributes = {},
): HTMLButtonElement {
  const element = html("button", { type: "button", ...attributes }, label);
  element.addEventListener("click", act);
  return element;
}

export function form(act: () => unknown, ...children: Child[]): HTMLFormElement {
  const element = html("form", { class: "row" }, ...children);
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    act();
  });
  return element;
}

/** For what is typed as code, which a phone must not correct. */
export const AS_TYPED: Attributes = {
  autocomplete: "off",
  autocapitalize: "off",
  autocorrect: "off",
  spellcheck: "false",
};

/** Text of many lines. It may scroll, so a keyboard must be able to reach it. */
export function block(text: string, kind = ""): HTMLElement {
  return html("pre", { class: `block ${kind}`, tabindex: 0 }, text.trimEnd());
}

/** A sentence of falken's, whose backticks mark code. */
export function prose(text: string): Child[] {
  return text
    .split(/`([^`\n]+)`/)
    .map((part, index) => (index % 2 ? html("code", {}, part) : part));
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

export function byId(id: string): HTMLElement {
  const element = document.getElementById(id);
  if (!element) throw new Error(`the page has no #${id}`);
  return element;
}

/** Tells a screen reader. */
export function announce(text: string): void {
  byId("announcer").textContent = text;
}

/** How many characters of code fit across the element. */
export function columnsOf(element: HTMLElement): number {
  return Math.max(30, Math.floor(((element.clientWidth || innerWidth) - 60) / 8));
}

/** An SVG in an `img` can run no script. */
export function picture(path: string, contents: Contents): HTMLElement | undefined {
  const kind = /\.(png|svg|jpe?g|gif)$/i.exec(path)?.[1]?.toLowerCase();
  if (!kind) return undefined;
  const base64 = typeof contents === "string" ? undefined : contents.base64;
  const data = base64 ? `;base64,${base64}` : `,${encodeURIComponent(String(contents))}`;
  const src = `data:image/${kind === "svg" ? "svg+xml" : kind}${data}`;
  return html("img", { class: "picture", src, alt: `The picture ${path}` });
}

export function download(name: string, contents: Contents | Uint8Array<ArrayBuffer>): void {
  const bytes = contents instanceof Uint8Array ? contents : bytesOf(contents);
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function dialog(title: string, ...children: Child[]): HTMLDialogElement {
  const close = button("×", () => element.close(), { class: "quiet", "aria-label": "Close" });
  const top = html("div", { class: "top" }, html("h2", {}, title), close);
  const element = html("dialog", { "aria-label": title }, top, ...children);
  element.addEventListener("close", () => element.remove());
  document.body.append(element);
  element.showModal();
  return element;
}

/** Asks before something is lost. */
export function confirmed(title: string, question: string, verb: string): Promise<boolean> {
  const answers = html(
    "div",
    { class: "row end" },
    button("Cancel", () => element.close(), { autofocus: true }),
    button(verb, () => element.close("yes"), { class: "danger" }),
  );
  const element = dialog(title, html("p", {}, ...prose(question)), answers);
  return new Promise((resolve) => {
    element.addEventListener("close", () => resolve(element.returnValue === "yes"));
  });
}
