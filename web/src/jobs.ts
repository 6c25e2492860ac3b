/** What is running. There is one job at a time, so that one button can stop it. */

import { type Disk, Engine } from "./engine/engine.ts";

export class Jobs {
  readonly #disk: Disk;
  readonly #onChange: (doing: string | undefined) => void;
  #current: { stop(): void; ended: Promise<unknown> } | undefined;
  #begun = 0;

  constructor(disk: Disk, onChange: (doing: string | undefined) => void) {
    this.#disk = disk;
    this.#onChange = onChange;
  }

  stop(): void {
    this.#current?.stop();
  }

  /** Stops any job that is under way first. */
  async run(doing: string, stop: () => void, work: () => Promise<void>): Promise<void> {
    const number = ++this.#begun;
    this.stop();
    await this.#current?.ended;
    if (number !== this.#begun) return;
    this.#onChange(doing);
    const done = work().finally(() => {
      this.#current = undefined;
      this.#onChange(undefined);
    });
    this.#current = { stop, ended: done.catch(() => {}) };
    await done;
  }

  /** With a worker of its own, which leaves the REPL alone, and whose files are thrown away. */
  apart(doing: string, work: (engine: Engine) => Promise<void>): Promise<void> {
    const engine = new Engine({ all: () => this.#disk.all(), accept: (): void => {} });
    const end = (): void => engine.end();
    return this.run(doing, end, () => work(engine).finally(end));
  }
}
