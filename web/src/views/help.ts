/** The list of keys. */

import { dialog, html } from "../dom.ts";

export const MOD: string = /Mac|iPhone|iPad/.test(navigator.platform) ? "⌘" : "Ctrl";

const KEYS: [keys: string, meaning: string][] = [
  [`${MOD} Shift Enter`, "Run the file"],
  [`${MOD} Enter`, "Evaluate the form at the cursor"],
  ["Alt Enter", "Run the tests"],
  [`${MOD} .`, "Stop"],
  ["Alt Shift F", "Format the file"],
  ["Ctrl Space", "Complete a name. Tab takes the choice"],
  ["F1", "Show the docs of the name at the cursor"],
  ["F8", "Go to the next finding"],
  [`${MOD} /`, "Comment lines out, or back in"],
  [`${MOD} F`, "Find and replace"],
  ["← →", "Go back and on, in Steps and Search"],
];

export function showHelp(): void {
  const entry = ([keys, meaning]: [string, string]): HTMLElement[] => [
    html("dt", {}, ...keys.split(" ").map((key) => html("kbd", {}, key))),
    html("dd", {}, meaning),
  ];
  dialog(
    "Keys",
    html("dl", { class: "keys" }, ...KEYS.flatMap(entry)),
    html(
      "p",
      { class: "faint" },
      "Your work is kept in this browser alone, and goes to no server.",
    ),
    html("a", { href: "licences.txt", target: "_blank" }, "Licences"),
  );
}
