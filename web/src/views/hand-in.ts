/** Says whether the work is ready, as the grader sees it, and downloads it. */

import { zipSync } from "fflate";
import { baseName, bytesOf, fits, isSource, PLACEHOLDER } from "../course.ts";
import { AS_TYPED, block, button, dialog, download, fill, form, html, prose } from "../dom.ts";
import { recall, remember, type Workspace } from "../workspace.ts";
import { type Context, failureView } from "./context.ts";

/** The code, the files that are asked for, and those of the student's own that these name. */
function handedIn(workspace: Workspace): string[] {
  const { code, handIn } = workspace.activity;
  const paths = workspace.listed();
  const asked = handIn.flatMap((pattern) => paths.filter((it) => fits(pattern, it)).slice(0, 1));
  const found = new Set([...code, ...asked]);
  for (const path of found) {
    const text = isSource(path) ? String(workspace.read(path)) : "";
    for (const other of paths.filter((it) => !workspace.isHandedOut(it))) {
      const name = baseName(other).replace(/\.cljc?$/i, "");
      if (text.includes(name) || text.includes(name.replaceAll("_", "-"))) found.add(other);
    }
  }
  return [...found];
}

/** The handout's script that writes a file which is asked for, such as a plot. */
function scriptOf(workspace: Workspace): string | undefined {
  const { code, handIn, files } = workspace.activity;
  const names = handIn.map((pattern) => pattern.replaceAll("*", PLACEHOLDER));
  return Object.entries(files).find(
    ([path, text]) =>
      isSource(path) &&
      !code.includes(path) &&
      names.some((it) => String(text).includes(`"${it}"`)),
  )?.[0];
}

export async function handIn(
  context: Context,
  run: (file: string) => Promise<void>,
): Promise<void> {
  const { workspace } = context;
  const name = html("input", {
    required: true,
    maxlength: 50,
    pattern: "[\\p{L}\\p{N}][\\p{L}\\p{N}_\\-]*",
    title: "Letters, digits, - and _, as in obrien or van_dyke",
    value: recall("name"),
    ...AS_TYPED,
  });
  const named = (path: string): string => path.replaceAll(PLACEHOLDER, name.value);
  const withName = (act: () => void): void => {
    if (!name.reportValidity()) return;
    remember("name", name.value);
    act();
  };
  const saveOne = (path: string): void =>
    download(baseName(named(path)), workspace.read(path) ?? "");
  const saveAll = (): void => {
    const entries = handedIn(workspace).map((it) => [named(it), bytesOf(workspace.read(it) ?? "")]);
    download(`${name.value}.zip`, zipSync(Object.fromEntries(entries)) as Uint8Array<ArrayBuffer>);
  };
  const [verdict, list] = [html("div", { role: "status" }), html("ul", { class: "downloads" })];
  const listFiles = (): void => {
    const item = (path: string): HTMLElement =>
      html(
        "li",
        {},
        button(name.value ? named(path) : path, () => withName(() => saveOne(path)), {
          class: "link",
        }),
      );
    fill(list, ...handedIn(workspace).map(item));
  };
  name.addEventListener("input", listFiles);
  const all = html("button", { class: "primary" }, "Download all as a zip");
  const line = form(() => withName(saveAll), html("label", {}, "Last name ", name), all);
  const singly = html("p", { class: "faint" }, "Or download the files one by one:");
  const element = dialog("Hand in", verdict, line, singly, list);
  const stop = (): void => context.jobs.stop();
  element.addEventListener("close", stop);
  listFiles();

  const script = scriptOf(workspace);
  if (script) {
    // An older picture would show what older code did.
    const note = html("p", { class: "note" }, ...prose(`Running \`${script}\`…`));
    fill(verdict, html("div", { class: "row" }, note, button("Stop", stop, { class: "danger" })));
    all.disabled = true;
    await run(script);
    all.disabled = false;
    listFiles();
  }
  if (!element.open) return;
  fill(verdict, html("p", { class: "note" }, "Checking your work as the grader will…"));
  await context.jobs.apart("Checking", async (engine) => {
    try {
      const { text, isReady, doubt } = await engine.ask("handIn", {});
      const title = doubt
        ? `The browser could not tell: ${doubt}.`
        : isReady
          ? "Ready"
          : "Not ready yet";
      fill(
        verdict,
        html("h3", { class: isReady ? "summary passed" : "summary" }, title),
        block(text),
      );
    } catch (cause) {
      fill(verdict, failureView(cause));
    }
  });
  element.removeEventListener("close", stop);
}
