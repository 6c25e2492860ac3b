import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, read, shared, test } from "./support.ts";

const folder = join(shared, "cases");

for (const file of existsSync(folder) ? readdirSync(folder) : []) {
  test(`${file} prints what the JVM does`, async ({ student }) => {
    await student.open();
    const cases = read(join(folder, file))
      .split(/^;;; case /m)
      .slice(1);
    expect(cases.length).toBeGreaterThan(0);
    for (const text of cases) {
      const [, name, script, expected] = /^(.*)\n([\s\S]*?)^;;; expect\n?([\s\S]*)/m.exec(text);
      const { printed, error } = await student.runScript(script);
      expect.soft(error + printed.trimEnd(), name).toBe(expected.trimEnd());
    }
  });
}
