/** The instructor's Markdown. HTML in it stays text, and a link must lead to a page. */

import { Marked } from "marked";
import { html } from "../dom.ts";

const asText = (): undefined => undefined;
const markdown = new Marked({ tokenizer: { html: asText, tag: asText } });

export function taskView(text: string): HTMLElement {
  const element = html("article", { class: "pane", id: "task", "aria-label": "Task", tabindex: 0 });
  const template = html("template");
  template.innerHTML = markdown.parse(text, { async: false });
  const { content } = template;
  for (const image of content.querySelectorAll("img")) {
    // The page asks no other site for anything.
    const href = image.getAttribute("src") ?? "";
    if (!href.startsWith("data:") && URL.parse(href, location.href)?.origin !== location.origin) {
      image.replaceWith(html("a", { href }, image.alt || href));
    }
  }
  for (const link of content.querySelectorAll("a")) {
    const address = URL.parse(link.getAttribute("href") ?? "", location.href);
    if (/^(https?|mailto):$/.test(address?.protocol ?? "")) link.target = "_blank";
    else link.removeAttribute("href");
  }
  for (const code of content.querySelectorAll("pre")) code.tabIndex = 0;
  element.append(content);
  return element;
}
