/** Makes `dist/` of the module that is named on the command line. `web/build` runs this. */

import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { build } from "esbuild";
import { instantiate } from "../src/engine/instance.ts";
import type { Report, Requests } from "../src/engine/protocol.ts";
import { filesIn, ownCourse } from "./course.ts";
import { trimmed } from "./trim.ts";

const ENTRIES = [
  { in: "src/main.ts", out: "page" },
  { in: "src/styles/page.css", out: "page" },
  { in: "src/engine/worker.ts", out: "worker" },
  { in: "src/offline.ts", out: "offline" },
];

const wasm = trimmed(readFileSync(process.argv[2] ?? ""));
const lisp = filesIn("../lisp");
let last: Report | undefined;
const serve = await instantiate(await WebAssembly.compile(wasm), {
  report: (report): void => {
    last = report;
  },
  flush: (): void => {},
  isStopWanted: () => false,
  readLine: async () => null,
});

async function ask<Kind extends keyof Requests>(
  kind: Kind,
  details: Requests[Kind][0],
): Promise<Requests[Kind][1]> {
  await serve({ request: { kind, ...details }, files: lisp });
  if (last?.kind !== "answer") throw new Error(JSON.stringify(last));
  return last.answer as Requests[Kind][1];
}

function licences(inputs: string[]): string {
  const packages = inputs.flatMap((it) => /^node_modules\/(@[^/]+\/)?[^/]+/.exec(it)?.[0] ?? []);
  const notice = (folder: string): string => {
    const name = readdirSync(folder).find((it) => /^licen[cs]e/i.test(it));
    return `${folder.slice("node_modules/".length)}\n\n${readFileSync(`${folder}/${name}`, "utf8")}`;
  };
  const own = `falken\n\n${readFileSync("../LICENSE", "utf8")}`;
  return [own, ...[...new Set(packages)].sort().map(notice)].join(`\n${"-".repeat(72)}\n`);
}

const vocabulary = JSON.stringify(await ask("vocabulary", {}));
const course = await ownCourse(lisp, (spec) => ask("activity", { spec }));
const sources = JSON.stringify([filesIn("src"), readFileSync("package-lock.json", "utf8")]);
const version = createHash("sha256").update(wasm).update(sources).digest("hex").slice(0, 12);
const versioned = ["falken.wasm", "icon.svg", "page.css", "page.js", "worker.js"];
const { outputFiles, metafile } = await build({
  entryPoints: ENTRIES,
  outdir: "dist",
  bundle: true,
  minify: true,
  metafile: true,
  write: false,
  target: "es2023",
  loader: { ".clj": "text" },
  define: {
    VERSION: JSON.stringify(version),
    VERSIONED: JSON.stringify(versioned.map((name) => `${name}?${version}`)),
    VOCABULARY: vocabulary,
  },
});

const files: [string, string | Uint8Array][] = [
  ...outputFiles.map(({ path, contents }): [string, Uint8Array] => [path, contents]),
  ["dist/falken.wasm", wasm],
  ["dist/course.json", JSON.stringify(course)],
  ["dist/icon.svg", readFileSync("src/icon.svg")],
  ["dist/licences.txt", licences(Object.keys(metafile.inputs))],
  ["dist/index.html", readFileSync("src/index.html", "utf8").replaceAll("VERSION", version)],
];
for (const [path, contents] of files) {
  // A file that is only touched would have cargo compile falken again.
  const isSame = existsSync(path) && readFileSync(path).equals(Buffer.from(contents));
  if (!isSame) writeFileSync(path, contents);
}
console.log("Made web/dist.");
