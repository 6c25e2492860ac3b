/** Each test's verdict, and the function that is to blame for a wrong answer. */

import { announce, block, button, counted, fill, html, prose } from "../dom.ts";
import type { Blame, Progress, Verdict } from "../engine/protocol.ts";
import { board } from "./board.ts";
import { type Context, failureView, link } from "./context.ts";

const WORDS: Record<Verdict["status"], [sign: string, words: string]> = {
  passed: ["✓", "passed"],
  failed: ["✕", "failed"],
  unwritten: ["○", "not written yet"],
  unknown: ["?", "the browser could not tell"],
};

const WENT_DEEP =
  "Calls were nested over 2,000 deep. That works here, but on the JVM it may overflow the stack.";

function summary(verdicts: Verdict[]): string {
  const count = (status: Verdict["status"]): number =>
    verdicts.filter((it) => it.isTest && it.status === status).length;
  const tests = verdicts.filter((it) => it.isTest).length;
  if (tests === 0) {
    return verdicts.length > 0
      ? "No test could run."
      : "There are no tests here. Their files have names that end in _test.clj.";
  }
  return [
    `${count("passed")} of ${counted(tests, "test")} passed.`,
    count("unknown") > 0 && `The browser could not tell for ${count("unknown")}.`,
    tests < verdicts.length && "Something failed outside the tests.",
  ]
    .filter(Boolean)
    .join(" ");
}

export class Tests {
  readonly element = html("div", { class: "sheet" });
  readonly #context: Context;
  readonly #onOutput: (progress: Progress) => void;
  readonly #stale = html("p", { class: "note" }, "Your code has changed since these tests ran.");

  constructor(context: Context, onOutput: (progress: Progress) => void) {
    this.#context = context;
    this.#onOutput = onOutput;
    const invitation =
      "The tests say whether your code is right and, if not, which function is wrong.";
    const start = button("Run the tests", () => this.run());
    fill(this.element, html("div", { class: "empty" }, html("p", {}, invitation), start));
    context.workspace.onChange(() => {
      this.#stale.hidden = false;
    });
  }

  run(): Promise<void> {
    const title = html("h2", { class: "summary" }, "Testing…");
    const [why, list] = [html("div"), html("ul", { class: "verdicts" })];
    return this.#context.jobs.apart("Testing", async (engine) => {
      this.#stale.hidden = true;
      fill(this.element, title, this.#stale, why, list);
      try {
        const { verdicts, wentDeep } = await engine.ask("test", {}, (progress) => {
          if (progress.kind === "verdict") list.append(this.#row(progress.verdict, false));
          else if (progress.kind === "input") engine.sendLine(null);
          else if (progress.kind !== "output" || !progress.isError) this.#onOutput(progress);
        });
        const first = verdicts.find((it) => it.status === "failed" || it.status === "unknown");
        fill(list, ...verdicts.map((it) => this.#row(it, it === first)));
        const isClean = verdicts.length > 0 && verdicts.every((it) => it.status === "passed");
        title.classList.toggle("passed", isClean);
        title.textContent = summary(verdicts);
        announce(title.textContent);
        if (wentDeep && isClean) fill(why, html("p", { class: "note" }, WENT_DEEP));
        if (!verdicts.some((it) => it.isTest && it.status === "failed")) return;
        fill(why, html("p", { class: "note" }, "Looking for the function that is wrong…"));
        fill(why, this.#blame(await engine.ask("why", {})));
      } catch (cause) {
        if (title.textContent === "Testing…") title.textContent = "The tests did not finish.";
        fill(why, failureView(cause));
      }
    });
  }

  #row(verdict: Verdict, isOpen: boolean): HTMLElement {
    const { name, status, doubt, output, unwritten } = verdict;
    const [sign, words] = WORDS[status];
    const head = [
      html("span", { class: "sign", "aria-hidden": "true" }, sign),
      html("span", { class: "name" }, name || "outside the tests"),
      html("span", { class: "status" }, words),
    ];
    const details = html(
      "details",
      { open: isOpen },
      html("summary", {}, ...head),
      doubt && html("p", {}, `It may pass or fail under the falken command: ${doubt}.`),
      status === "passed" && html("p", {}, `It makes ${counted(verdict.assertions, "assertion")}.`),
      status === "unwritten"
        ? html("p", {}, ...prose(`It needs \`${unwritten.join("`, `")}\`.`))
        : output && block(output),
      verdict.line > 0 && link(this.#context, verdict),
    );
    return html("li", { class: status }, details);
  }

  #blame(blame: Blame): HTMLElement | false {
    const { isRight, headline, evidence, remarks, call, board: wrong } = blame;
    // The failed tests below say more than a finding that has found nothing.
    if (isRight || !(call || blame.function)) return false;
    announce(headline);
    const size = wrong?.ranks.length ?? 0;
    return html(
      "section",
      { class: "why", "aria-label": "Why" },
      html("h3", {}, ...prose(headline)),
      evidence && block(/^ ?\S/m.test(evidence) ? evidence : evidence.replace(/^ {2}/gm, "")),
      wrong &&
        html("div", { class: "row" }, board(wrong.ranks, { size }), html("p", {}, wrong.sentence)),
      ...remarks.map((remark) => html("p", {}, ...prose(remark))),
      call && button("Step through this call", () => this.#context.step(call)),
    );
  }
}
