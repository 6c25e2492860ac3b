/** One instance of the module, with all that it imports. */

import type { Envelope, Report } from "./protocol.ts";
import { canWait, type Machine, mayWait, stackImports, waitedFor } from "./stacks.ts";

export interface Surroundings {
  report(report: Report): void;
  /** The program is pausing, so what it has printed is due. */
  flush(): void;
  isStopWanted(): boolean;
  readLine(): Promise<string | null>;
}

interface Exports {
  memory: WebAssembly.Memory;
  __stack_pointer: WebAssembly.Global;
  falken_buffer(length: number): number;
  falken_serve(): void;
  falken_call(work: number): void;
}

/** A timer would take at least 4 ms over no time at all. */
function pause(milliseconds: number): Promise<unknown> {
  return new Promise((resume) => {
    if (milliseconds > 0) {
      setTimeout(resume, milliseconds);
    } else {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = (): void => resume(port1.close());
      port2.postMessage(null);
    }
  });
}

/** Gives the function that serves one request. It must end before the next begins. */
export async function instantiate(
  module: WebAssembly.Module,
  around: Surroundings,
): Promise<(envelope: Envelope) => Promise<void>> {
  const [encoder, decoder] = [new TextEncoder(), new TextDecoder("utf-8", { ignoreBOM: true })];
  const bytesAt = (start: number, length: number): Uint8Array =>
    new Uint8Array(exports.memory.buffer, start >>> 0, length >>> 0);
  const textAt = (start: number, length: number): string => decoder.decode(bytesAt(start, length));

  function fillBuffer(text: string): void {
    const bytes = encoder.encode(text);
    bytesAt(exports.falken_buffer(bytes.length), bytes.length).set(bytes);
  }

  const imports: WebAssembly.Imports = {
    script: {
      ...stackImports(() => machine),
      can_wait: (): boolean => canWait,
      milliseconds: (): number => performance.now(),
      milliseconds_since_1970: (): number => Date.now(),
      minutes_east_of_greenwich: (): number => -new Date().getTimezoneOffset(),
      sleep: waitedFor(
        (milliseconds) => {
          around.flush();
          return pause(milliseconds);
        },
        (milliseconds) => {
          around.flush();
          for (const end = performance.now() + milliseconds; performance.now() < end; );
        },
      ),
    },
    page: {
      send: (start: number, length: number): void =>
        around.report(JSON.parse(textAt(start, length))),
      print: (isError: number, start: number, length: number): void =>
        around.report({ kind: "output", isError: isError !== 0, text: textAt(start, length) }),
      is_stop_wanted: around.isStopWanted,
      ask_for_line: waitedFor(async () => {
        const line = await around.readLine();
        if (line !== null) fillBuffer(`${line}\n`);
        return line !== null;
      }),
    },
  };
  // plotters links in wasm-bindgen for its own fonts, which falken does not use.
  for (const { module: owner, name } of WebAssembly.Module.imports(module)) {
    imports[owner] = { [name]: (): void => {}, ...imports[owner] };
  }

  const exports = (await WebAssembly.instantiate(module, imports)).exports as unknown as Exports;
  const machine: Machine = {
    call: mayWait(exports.falken_call),
    stackPointer: exports.__stack_pointer,
  };
  const serve = mayWait(exports.falken_serve);
  return async (envelope) => {
    const seed = Math.floor(Math.random() * 2 ** 32);
    // A lone surrogate is not valid in falken's JSON.
    const whole = (_: string, it: unknown): unknown =>
      typeof it === "string" ? it.toWellFormed() : it;
    fillBuffer(JSON.stringify({ ...envelope, seed }, whole));
    await serve();
  };
}
