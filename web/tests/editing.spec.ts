import { readFileSync } from "node:fs";
import { expect, Student, test } from "./support.ts";

const lines = (student) => student.editor.locator(".cm-line");

test.beforeEach(({ student }) => student.open("#scratch"));

test("typing closes brackets and indents", async ({ student, page }) => {
  await student.write(" ");
  await page.keyboard.press("Backspace");
  await page.keyboard.type("(defn f [x]\n(let [a 1\nb 2]\n(+ a\nb");
  expect(await lines(student).allTextContents()).toEqual([
    "(defn f [x]",
    "  (let [a 1",
    "        b 2]",
    "    (+ a",
    "       b)))",
  ]);
});

test("findings are underlined, and a key formats", async ({ student, page }) => {
  await student.write('(defn f "Doc." [x]\n(incc x))');
  await expect(page.locator(".cm-lintRange-error")).toHaveText("incc");
  await page.keyboard.press("Alt+Shift+F");
  await expect.poll(() => lines(student).nth(1).textContent()).toBe("  (incc x))");
});

test("names complete and have docs, with no run", async ({ student, page }) => {
  await student.write('(defn area-of-ring "Between two circles." [r] r)\n');
  await page.keyboard.type("(area-o");
  await expect(page.getByRole("listbox")).toContainText("area-of-ring");
  await expect(page.locator(".cm-completionInfo")).toContainText("Between two circles.");
  await page.waitForTimeout(200);
  await page.keyboard.press("Tab");
  await expect(lines(student).last()).toHaveText("(area-of-ring)");
  await student.write("(frequencies [])");
  await lines(student).hover({ position: { x: 40, y: 10 } });
  await expect(page.locator(".cm-tooltip .doc")).toContainText("(frequencies coll)");
  await student.write("mapcat");
  await page.keyboard.press("F1");
  await expect(page.locator(".cm-tooltip .doc")).toContainText("mapcat");
});

test("work outlasts a reload, offline too", async ({ student, page, context }) => {
  await student.write("(println (* 6 7))");
  await page.evaluate(() => navigator.serviceWorker.ready);
  await context.setOffline(true);
  await student.open("#scratch");
  await student.press("Run");
  await expect(student.output).toContainText("42");
});

test("two tabs keep one text", async ({ student, context }) => {
  const other = new Student(await context.newPage(), student.url);
  await other.open("#scratch");
  await other.write("(def from-the-other 1)");
  await expect(student.editor).toHaveText("(def from-the-other 1)");
});

test("a full storage is said aloud, and loses nothing yet", async ({ student, page }) => {
  await page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await student.write("(def precious 1)");
  await expect(page.getByRole("alert")).toContainText("will not keep scratch.clj");
  await page.getByRole("combobox").first().selectOption({ index: 0 });
  await expect(student.editor).toContainText("qextends?");
  await page.getByRole("combobox").first().selectOption("scratch");
  await expect(student.editor).toHaveText("(def precious 1)");
});

test("a file from disk reads the same however it was saved", async ({ student, page }, info) => {
  const text = '(println "é")\n(println 2)\n';
  await student.write("(def mine 1)");
  await student.upload(
    "Scratch.clj",
    Buffer.from(`\uFEFF${text.replaceAll("\n", "\r\n")}`, "utf16le"),
  );
  await student.press("Cancel");
  await expect(student.editor).toHaveText("(def mine 1)");
  await student.upload(
    "Scratch.clj",
    Buffer.from(`\uFEFF${text.replaceAll("\n", "\r\n")}`, "utf16le"),
  );
  await student.press("Replace");
  await expect(student.editor).toContainText("é");
  await student.press("Files ▾");
  await student.download("Download this file", info.outputPath("saved.clj"));
  expect(readFileSync(info.outputPath("saved.clj"), "utf8")).toBe(text);
  await student.upload("huge.clj", Buffer.alloc(3 << 20, " "));
  await expect(page.getByRole("dialog")).toContainText("over the limit");
});

test("a link neither runs its code nor overwrites work", async ({ student, page }) => {
  await student.write('(println "from the link é")');
  await student.press("Share");
  const link = await page.getByLabel("Link").inputValue();
  await page.keyboard.press("Escape");
  await student.write("(def my-own 1)");
  await student.open("", link);
  await expect(student.editor).toContainText("from the link é");
  await expect(page.locator("#notice")).toContainText("It has not been run");
  await expect(student.output).not.toContainText("from the link");
  await student.write("(def edited 1)");
  await student.press("Keep a copy");
  await expect(student.editor).toHaveText("(def my-own 1)");
  await student.tab("shared1_scratch.clj");
  await expect(student.editor).toHaveText("(def edited 1)");
  await student.open("", link.slice(0, -12));
  await expect(page.locator("#notice")).toContainText("damaged");
});
