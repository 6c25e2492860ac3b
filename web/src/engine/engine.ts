/** The page's end of a worker. It starts one when it is needed, and keeps its files up to date. */

import type { Contents } from "../course.ts";
import type { Changes, Order, Progress, Report, Requests } from "./protocol.ts";
import { canWait } from "./stacks.ts";

declare const VERSION: string;

/** A worker that has not heeded a stop by then is ended. */
const PATIENCE_MS = 1000;

/** A request that got no answer. The message is whole, and ready to show. */
export class Refusal extends Error {}

/** The worker is gone, with all that was defined in it. */
export class Loss extends Refusal {}

export interface Disk {
  all(): Map<string, Contents>;
  /** Takes what a program has written. */
  accept(written: Changes): void;
}

let compiled: Promise<WebAssembly.Module> | undefined;

export function compile(): Promise<WebAssembly.Module> {
  const address = `falken.wasm?${VERSION}`;
  // Streaming needs a server that knows the type of the file.
  compiled ??= WebAssembly.compileStreaming(fetch(address)).catch(async () =>
    WebAssembly.compile(await (await fetch(address)).arrayBuffer()),
  );
  return compiled;
}

export class Engine {
  readonly #disk: Disk;
  #worker: Worker | undefined;
  #sent = new Map<string, Contents>();
  #queue: Promise<unknown> = Promise.resolve();
  #listener: ((report: Report) => void) | undefined;
  /** How often it has been ended. What was asked before that is not done. */
  #endings = 0;

  constructor(disk: Disk) {
    this.#disk = disk;
  }

  ask<Kind extends keyof Requests>(
    kind: Kind,
    details: Requests[Kind][0],
    onProgress: (progress: Progress) => void = (): void => {},
  ): Promise<Requests[Kind][1]> {
    const endings = this.#endings;
    const answer = this.#queue.then(async () => {
      const module = await compile();
      if (endings !== this.#endings) throw new Loss("Stopped.");
      this.#worker ??= this.#start(module);
      const request = { kind, ...details };
      this.#order({ kind: "serve", envelope: { request, files: this.#changes() } });
      return (await this.#answer(onProgress)) as Requests[Kind][1];
    });
    this.#queue = answer.catch(() => {});
    return answer;
  }

  /** Answers a program that reads its input. `null` is the end of that. */
  sendLine(text: string | null): void {
    this.#order({ kind: "line", text });
  }

  /** Stops the program, and keeps its definitions if it can. */
  stop(): void {
    const stopped = this.#listener;
    if (!stopped) {
      this.#endings++;
      return;
    }
    this.#order({ kind: "stop" });
    setTimeout(() => this.#listener === stopped && this.end(), canWait ? PATIENCE_MS : 0);
  }

  end(text = "Stopped."): void {
    this.#endings++;
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#sent = new Map();
    this.#listener?.({ kind: "crash", text });
  }

  #order(order: Order): void {
    this.#worker?.postMessage(order);
  }

  #start(module: WebAssembly.Module): Worker {
    const worker = new Worker(`worker.js?${VERSION}`);
    worker.onmessage = ({ data }: MessageEvent<Report>): void => {
      if (worker !== this.#worker) return;
      if (data.kind === "crash") this.end(data.text);
      else this.#listener?.(data);
    };
    worker.onerror = (): void => this.end("error: falken could not start. Reload the page.\n");
    worker.postMessage({ kind: "start", module } satisfies Order);
    return worker;
  }

  #changes(): Changes {
    const [before, now] = [this.#sent, this.#disk.all()];
    this.#sent = now;
    const paths = [...before.keys(), ...now.keys()].filter((it) => before.get(it) !== now.get(it));
    return Object.fromEntries(paths.map((path) => [path, now.get(path) ?? null]));
  }

  #answer(onProgress: (progress: Progress) => void): Promise<unknown> {
    return new Promise((resolve, reject) => {
      this.#listener = (report): void => {
        if (report.kind === "answer") {
          // Whatever the disk does not take is put right by the next request.
          for (const [path, contents] of Object.entries(report.written)) {
            if (contents === null) this.#sent.delete(path);
            else this.#sent.set(path, contents);
          }
          this.#disk.accept(report.written);
          resolve(report.answer);
        } else if (report.kind === "refusal" || report.kind === "crash") {
          reject(new (report.kind === "crash" ? Loss : Refusal)(report.text));
        } else {
          onProgress(report);
          return;
        }
        this.#listener = undefined;
      };
    });
  }
}
