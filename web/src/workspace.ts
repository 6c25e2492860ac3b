/** The files of one activity: the handout's, under whatever the student has changed or added. */

import { type Activity, type Contents, isSource } from "./course.ts";
import type { Disk } from "./engine/engine.ts";
import type { Changes } from "./engine/protocol.ts";

/** A program may add no more files than this, since each gets a tab. */
export const MAX_FILES = 100;

/** A browser may refuse even to look at its storage. */
function storage(name: "localStorage" | "sessionStorage"): Storage | undefined {
  try {
    return window[name];
  } catch {
    return undefined;
  }
}

/** Several sites may share one origin, and so one storage. */
function keyFor(name: string): string {
  return `falken:${new URL(".", location.href).pathname}:${name}`;
}

export function recall(setting: string): string | undefined {
  return storage("localStorage")?.getItem(keyFor(setting)) ?? undefined;
}

export function remember(setting: string, value: string): void {
  try {
    storage("localStorage")?.setItem(keyFor(setting), value);
  } catch {
    // A setting that is lost costs one click.
  }
}

export class Workspace implements Disk {
  readonly activity: Activity;
  readonly isShared: boolean;
  /** The files that the browser would not keep. */
  readonly unsaved = new Set<string>();
  readonly #handout: Map<string, Contents>;
  readonly #own = new Map<string, Contents>();
  readonly #storage: Storage | undefined;
  readonly #prefix: string;
  readonly #listeners: ((path: string) => void)[] = [];

  /** What is done to the code of a `link` is kept apart, and only while the tab is open. */
  constructor(activity: Activity, link?: string) {
    this.activity = activity;
    this.isShared = link !== undefined;
    this.#handout = new Map(Object.entries(activity.files));
    this.#storage = storage(this.isShared ? "sessionStorage" : "localStorage");
    this.#prefix = keyFor(`${JSON.stringify(link ?? activity.id)}:`);
    for (const key of Object.keys(this.#storage ?? {})) this.#load(key);
  }

  /** Takes in what other tabs save, so that neither writes over the other with an old text. */
  follow(signal: AbortSignal): void {
    addEventListener("storage", ({ key }) => key && this.#load(key), { signal });
  }

  onChange(listener: (path: string) => void): void {
    this.#listeners.push(listener);
  }

  all(): Map<string, Contents> {
    return new Map([...this.#handout, ...this.#own]);
  }

  /** The student's code first. */
  listed(): string[] {
    const { code, unlisted } = this.activity;
    const others = [...this.all().keys()].filter((it) => !unlisted.includes(it)).sort();
    return [...new Set([...code, ...others])];
  }

  read(path: string): Contents | undefined {
    return this.#own.get(path) ?? this.#handout.get(path);
  }

  isChanged(path: string): boolean {
    return this.#own.has(path);
  }

  isHandedOut(path: string): boolean {
    return this.#handout.has(path);
  }

  isFixed(path: string): boolean {
    return this.activity.provided.includes(path) || this.activity.unlisted.includes(path);
  }

  /** `null` deletes a file of the student's, and puts one of the handout's back as it was. */
  write(path: string, contents: Contents | null): void {
    const own = contents === this.#handout.get(path) ? null : contents;
    this.unsaved.add(path);
    try {
      if (own === null) this.#storage?.removeItem(this.#prefix + path);
      else this.#storage?.setItem(this.#prefix + path, JSON.stringify(own));
      if (this.#storage || own === null) this.unsaved.delete(path);
    } catch {
      // It stays among the unsaved, which the page warns of.
    }
    this.#set(path, own);
  }

  /** A program may not delete code or write over it: here there is no other copy. */
  accept(written: Changes): void {
    for (const [path, contents] of Object.entries(written)) {
      const isNew = this.read(path) === undefined;
      const isAllowed = isNew ? this.#own.size < MAX_FILES : !isSource(path) && !this.isFixed(path);
      if (isAllowed && !(isNew && contents === null)) this.write(path, contents);
    }
  }

  #load(key: string): void {
    if (!key.startsWith(this.#prefix)) return;
    this.#set(key.slice(this.#prefix.length), JSON.parse(this.#storage?.getItem(key) ?? "null"));
  }

  #set(path: string, contents: Contents | null): void {
    if (contents === null) this.#own.delete(path);
    else this.#own.set(path, contents);
    for (const listener of this.#listeners) listener(path);
  }
}
