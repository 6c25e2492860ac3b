/** What `course.json` holds. `src/tools/site.rs` writes an assignment. */

export type Contents = string | { base64: string };

export interface Activity {
  /** What a student's work is kept under. */
  id: string;
  kind: "assignment" | "lesson" | "scratch";
  title: string;
  /** Markdown. */
  text: string;
  files: Record<string, Contents>;
  /** The student's own files. */
  code: string[];
  /** Those that only falken reads. */
  unlisted: string[];
  /** Those of which the grader has its own. */
  provided: string[];
  /** The patterns of the names of what is handed in besides the code. */
  handIn: string[];
  hasBoards: boolean;
}

export interface Course {
  title: string;
  activities: Activity[];
}

/** Stands for the student's name in the names of files, until they are handed in. */
export const PLACEHOLDER = "LASTNAME";

export const SCRATCH: Activity = {
  id: "scratch",
  kind: "scratch",
  title: "Scratch pad",
  text: "# Scratch pad\n\nA place for code of your own. What you write is kept in this browser.",
  files: {
    "scratch.clj":
      '(defn square\n  "The product of `x` and itself."\n  [x]\n  (* x x))\n\n(println (map square (range 1 6)))\n',
  },
  code: ["scratch.clj"],
  unlisted: [],
  provided: [],
  handIn: [],
  hasBoards: false,
};

export function isSource(path: string): boolean {
  return /\.cljc?$/i.test(path);
}

export function baseName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** Whether a file's own name fits a pattern, in which `*` and the placeholder stand for anything. */
export function fits(pattern: string, path: string): boolean {
  const parts = baseName(pattern).replaceAll(PLACEHOLDER, "*").split("*");
  const escaped = parts.map((part) => part.replace(/[.+?^${}()|[\]\\]/g, "\\$&"));
  return new RegExp(`^${escaped.join(".*")}$`, "i").test(baseName(path));
}

export function bytesOf(contents: Contents): Uint8Array<ArrayBuffer> {
  return typeof contents === "string"
    ? new TextEncoder().encode(contents)
    : Uint8Array.from(atob(contents.base64), (character) => character.charCodeAt(0));
}

export function base64Of(bytes: Uint8Array): string {
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}
