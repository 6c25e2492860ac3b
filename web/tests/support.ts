import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join, resolve } from "node:path";
import { test as base, expect } from "@playwright/test";

export { expect };
export const root = resolve(import.meta.dirname, "../..");
export const shared = resolve(root, "../shared");
export const binary = process.env.FALKEN ?? join(root, "target/release/falken");

export const read = (path) => readFileSync(resolve(root, path), "utf8");
export const falken = (...args) => execFileSync(binary, args, { cwd: root, encoding: "utf8" });

const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/** A plain web server, with the site below its top as GitHub Pages has it. */
export async function host(folder, change = (_name, bytes) => bytes) {
  const server = createServer((request, response) => {
    const name = /^\/course\/([^?/]*)/.exec(request.url)?.[1] || "index.html";
    if (!existsSync(join(folder, name))) return response.writeHead(404).end();
    response.writeHead(200, { "content-type": TYPES[extname(name)] ?? "text/plain" });
    response.end(change(name, readFileSync(join(folder, name))));
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  const close = () => server.close().closeAllConnections();
  return { url: `http://127.0.0.1:${server.address().port}/course/`, close };
}

/** Serves the scripts as a browser without JavaScript Promise Integration would run them. */
export const withoutIntegration = (name, bytes) =>
  /^(page|worker)\.js$/.test(name)
    ? `delete WebAssembly.Suspending; delete WebAssembly.promising; ${bytes}`
    : bytes;

export class Student {
  constructor(page, url) {
    this.page = page;
    this.url = url;
    this.editor = page.locator(".cm-content");
    this.output = page.getByRole("log");
    this.repl = page.locator("#entry");
  }

  async open(hash = "", url = this.url) {
    await this.page.goto("about:blank");
    await this.page.goto(url + hash);
    await this.ready();
  }

  ready() {
    return this.page.locator("body[data-ready]").waitFor();
  }

  press(name) {
    return this.page.getByRole("button", { name, exact: true }).click();
  }

  tab(name) {
    return this.page.getByRole("tab", { name, exact: true }).click();
  }

  async write(text) {
    await this.editor.click();
    await this.page.keyboard.press("Control+a");
    await this.editor.evaluate((editor, text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", text);
      editor.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    }, text);
  }

  async run(text) {
    await this.write(text);
    await this.press("Run");
  }

  async enter(text) {
    await this.repl.fill(text);
    await this.repl.press("Enter");
  }

  idle() {
    return expect(this.page.getByRole("button", { name: "Stop" })).toBeHidden();
  }

  async download(name, path) {
    const download = this.page.waitForEvent("download");
    await this.press(name);
    await (await download).saveAs(path);
  }

  async upload(name, buffer) {
    await this.press("Files ▾");
    const chooser = this.page.waitForEvent("filechooser");
    await this.press("Open from disk…");
    await (await chooser).setFiles({ name, mimeType: "text/plain", buffer });
  }

  /** Runs a script in a worker of its own, and gives all that it prints. */
  runScript(text, files = {}) {
    return this.page.evaluate(
      async ([text, files]) => {
        window.module ??= await WebAssembly.compileStreaming(fetch("falken.wasm"));
        const worker = new Worker("worker.js");
        const request = { kind: "run", load: ["script.clj"] };
        const start = performance.now();
        worker.postMessage({ kind: "start", module: window.module });
        const envelope = { request, files: { ...files, "script.clj": text } };
        worker.postMessage({ kind: "serve", envelope });
        let printed = "";
        const last = await new Promise((end) => {
          worker.onmessage = ({ data }) => {
            if (data.kind === "output" && !data.isError) printed += data.text;
            if (data.kind === "input") worker.postMessage({ kind: "line", text: null });
            if (["answer", "refusal", "crash"].includes(data.kind)) end(data);
          };
        });
        worker.terminate();
        const error = last.answer
          ? (last.answer.problem?.text ?? "")
          : `${last.kind}: ${last.text}`;
        return { printed, error, milliseconds: performance.now() - start };
      },
      [text, files],
    );
  }
}

/** Each test has an empty profile, and fails if the page throws or asks another site for anything. */
export const test = base.extend({
  student: async ({ page, context }, use) => {
    const site = await host(join(root, "web/dist"));
    const faults = [];
    page.on("pageerror", (error) => faults.push(String(error)));
    context.on("request", (request) => {
      if (/^https?:\/\/(?!127\.0\.0\.1|localhost)/.test(request.url())) faults.push(request.url());
    });
    await use(new Student(page, site.url));
    site.close();
    expect(faults).toEqual([]);
  },
});
