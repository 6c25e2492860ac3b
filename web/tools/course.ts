/** falken's own course: the two assignments and the lessons in `lisp/`. */

import { readdirSync, readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { type Activity, type Course, isSource } from "../src/course.ts";

const SPECS = ["project1.edn", "streams/spec.edn"];

/** By their paths in the folder. */
export function filesIn(folder: string): Record<string, string> {
  const entries = readdirSync(folder, { recursive: true, withFileTypes: true });
  const paths = entries.filter((it) => it.isFile()).map((it) => join(it.parentPath, it.name));
  const entry = (path: string): [string, string] => [
    path.slice(folder.length + 1).replaceAll("\\", "/"),
    readFileSync(path, "utf8"),
  ];
  return Object.fromEntries(paths.sort().map(entry));
}

/** From a row of the table in the README, and the comment at the top of the lesson's file. */
function lesson(row: string[], all: Record<string, string>): Activity {
  const [, number, path = "", teaches, finds] = row;
  const name = basename(path, ".clj").replaceAll("_", " ");
  const title = `Lesson ${number}: ${name === "project1" ? "N-queens" : name}`;
  const header = /^(;;;;.*\n)+/.exec(all[path] ?? "")?.[0].replace(/^;;;; ?/gm, "");
  const own = Object.entries(all).filter(([it]) => dirname(it) === dirname(path) && isSource(it));
  return {
    id: path,
    kind: "lesson",
    title,
    text: `# ${title}\n\n${header}\n## It teaches\n\n${teaches}.\n\n## It finds\n\n${finds}.`,
    files: Object.fromEntries(own.map(([it, text]) => [basename(it), text])),
    code: [basename(path)],
    unlisted: [],
    provided: [],
    handIn: [],
    hasBoards: name === "project1",
  };
}

export async function ownCourse(
  lisp: Record<string, string>,
  handOut: (spec: string) => Promise<Activity>,
): Promise<Course> {
  const activities: Activity[] = [];
  for (const spec of SPECS) activities.push(await handOut(spec));
  const rows = (lisp["README.md"] ?? "").matchAll(
    /^\| (\d+) \| \[.*?\]\((.*?)\) \| (.*) \| (.*) \|/gm,
  );
  return {
    title: "falken",
    activities: [...activities, ...[...rows].map((it) => lesson(it, lisp))],
  };
}
