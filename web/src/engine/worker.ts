/** The worker's script: passes the page's orders to an instance, and its reports back. */

import { instantiate } from "./instance.ts";
import type { Envelope, Order, Report } from "./protocol.ts";

/** No more output than this goes to the page at once. The rest is older, and would scroll away. */
const MAX_BATCH = 200_000;
const MAX_PIECES = 200;

const TOO_DEEP = `error: this is nested deeper than the browser's stack allows (StackOverflowError)
hint: the falken command has room for more.\n`;

let serve: Promise<(envelope: Envelope) => Promise<void>> | undefined;
let isStopWanted = false;
let takeLine: ((line: string | null) => void) | undefined;
let unsent: Extract<Report, { kind: "output" }>[] = [];

function flush(): void {
  for (const piece of unsent.slice(-MAX_PIECES)) {
    postMessage({ ...piece, text: piece.text.slice(-MAX_BATCH) });
  }
  unsent = [];
}

function report(report: Report): void {
  const last = unsent.at(-1);
  if (report.kind !== "output") {
    flush();
    postMessage(report);
  } else if (last?.isError === report.isError) {
    last.text += report.text;
  } else {
    unsent.push(report);
  }
}

function readLine(): Promise<string | null> {
  report({ kind: "input" });
  return new Promise((take) => {
    takeLine = take;
    if (isStopWanted) take(null);
  });
}

function crash(cause: unknown): void {
  const isTooDeep = /call stack|too much recursion/i.test(String(cause));
  const other = `error: falken could not go on, most likely for lack of memory (${cause})\n`;
  report({ kind: "crash", text: isTooDeep ? TOO_DEEP : other });
}

addEventListener("message", ({ data: order }: MessageEvent<Order>): void => {
  switch (order.kind) {
    case "start":
      serve = instantiate(order.module, {
        report,
        flush,
        readLine,
        isStopWanted: () => isStopWanted,
      });
      break;
    case "serve":
      isStopWanted = false;
      serve?.then((serve) => serve(order.envelope)).catch(crash);
      break;
    case "line":
      takeLine?.(order.text);
      break;
    case "stop":
      isStopWanted = true;
      takeLine?.(null);
  }
});
