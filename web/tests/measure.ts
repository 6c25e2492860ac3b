/** The figures in docs/playground.md. It compares no time with a limit. */

import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, falken, host, read, root, test, withoutIntegration } from "./support.ts";

const programs = process.env.PROGRAMS ?? join(root, "benches/programs");
const median = (times) => times.sort((a, b) => a - b)[times.length >> 1];

test("time until the REPL is ready", async ({ student, page }) => {
  const times = [];
  for (let load = 0; load < 8; load++) {
    await student.open();
    times.push(await page.evaluate(() => performance.getEntriesByName("ready")[0].startTime));
    await page.evaluate(() => navigator.serviceWorker.ready);
  }
  console.log(`first load ${times[0].toFixed()} ms, warm ${median(times.slice(1)).toFixed()} ms`);
});

test("depth", async ({ student }) => {
  const script = `(def depth (atom 0)) (defn down [] (swap! depth inc) (inc (down)))
                  (try (down) (catch StackOverflowError _ (print @depth)))`;
  const plain = await host(join(root, "web/dist"), withoutIntegration);
  for (const [kind, url] of Object.entries({ with: student.url, without: plain.url })) {
    await student.open("", url);
    console.log(`${kind} promise integration:`, await student.runScript(script));
  }
  plain.close();
});

test("programs beside the command", async ({ student }) => {
  await student.open();
  const ratios = [];
  for (const name of readdirSync(programs).filter((it) => it.endsWith(".clj"))) {
    const [own, browser] = [[], []];
    for (let round = 0; round < 3; round++) {
      const start = performance.now();
      const expected = falken(join(programs, name));
      own.push(performance.now() - start);
      const { printed, milliseconds } = await student.runScript(read(join(programs, name)));
      expect(printed).toBe(expected);
      browser.push(milliseconds);
    }
    const ratio = median(browser) / median(own);
    if (median(own) > 50) ratios.push(ratio);
    console.log(
      name,
      median(own).toFixed(),
      "ms,",
      median(browser).toFixed(),
      "ms:",
      ratio.toFixed(2),
    );
  }
  const mean = ratios.reduce((a, b) => a * b) ** (1 / ratios.length);
  console.log("geometric mean of those over 50 ms:", mean.toFixed(2));
});
