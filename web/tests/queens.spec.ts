import AxeBuilder from "@axe-core/playwright";
import { expect, falken, read, test } from "./support.ts";

const RIGHT = read("lisp/project1.clj");
const WRONG = RIGHT.replace("(or (zero? rise) (= rise gap))", "(zero? rise)");

test.beforeEach(({ student }) => student.open());

test("from the starter to a hand-in with full marks", async ({ student, page }, info) => {
  await student.press("Test");
  await expect(page.locator(".summary")).toHaveText("0 of 5 tests passed.");
  await expect(page.locator(".status").first()).toHaveText("not written yet");

  await student.write(WRONG);
  await student.press("Test");
  const why = page.getByRole("region", { name: "Why" });
  await expect(why.getByRole("heading")).toContainText("qextends?");
  await expect(why).toContainText("attack each other along a");
  await student.press("Step through this call");
  await expect(page.locator(".stage")).toContainText("the body of qextends?");

  await student.write(RIGHT);
  await student.press("Test");
  await expect(page.locator(".summary")).toHaveText("5 of 5 tests passed.");
  await student.press("Hand in");
  await expect(page.getByRole("heading", { name: "Ready", exact: true })).toBeVisible();
  await page.getByLabel("Last name").fill("smith");
  await student.download("Download all as a zip", info.outputPath("smith.zip"));
  const marks = falken(
    "grade",
    "--spec",
    "lisp/project1.edn",
    "--format",
    "gradescope",
    info.outputPath("smith.zip"),
  );
  expect(JSON.parse(marks).score).toBe(100);
});

test("a broken rule is told before the hand-in", async ({ student, page }) => {
  await student.write(`${RIGHT}\n(defn my-test "Tries it." [] 1)\n(my-test)`);
  await student.press("Hand in");
  await expect(page.getByRole("dialog")).toContainText("Not ready yet");
  await expect(page.getByRole("dialog")).toContainText("my-test");
});

test("steps go both ways, with the form lit and its locals", async ({ student, page }) => {
  await student.write(RIGHT);
  await student.tab("Steps");
  await page.getByLabel("A call to step through").fill("(qextend 4 [[1]])");
  await student.press("Step through");
  await expect(page.locator(".stage")).toContainText("the body of qextend");
  await page.getByRole("button", { name: /^\(qextends\? \[1\] 3\) => true/ }).click();
  await expect(page.locator(".locals")).toHaveText("partial-sol[1]rank3");
  const here = await page.locator(".stage").textContent();
  await student.press("Next");
  await expect(page.locator(".stage")).not.toHaveText(here);
  await expect(page.locator(".lit-step").first()).toBeVisible();
  await page.keyboard.press("ArrowLeft");
  await expect(page.locator(".stage")).toHaveText(here);

  const inner = page.getByRole("button", { name: /^\(attacks\? 1 1 3\)/ });
  const toggle = page.getByLabel("The calls that (qextends? [1] 3) makes");
  await toggle.click();
  await expect(inner).toBeVisible();
  await toggle.click();
  await expect(inner).toBeHidden();
  await page.getByRole("slider").press("End");
  await expect(page.locator(".stage")).toContainText("([1 3] [1 4])");
});

test("an endless call gives its first steps", async ({ student, page }) => {
  await student.tab("Steps");
  await page.getByLabel("A call to step through").fill("(loop [n 0] (recur (inc n)))");
  await student.press("Step through");
  await page.getByRole("slider").press("End");
  await expect(page.locator(".stage")).toContainText("No more steps are kept");
});

test("boards, plots, the graph and the search are drawn", async ({ student, page }) => {
  await student.write(RIGHT);
  await student.enter("(qextend 4 [[1]])");
  await expect(page.getByRole("img", { name: "with queens on a1, b3" })).toBeVisible();
  await student.tab("plot.clj");
  await student.press("Run");
  await expect(student.output.getByRole("img")).toHaveJSProperty("naturalWidth", 960);
  await student.tab("LASTNAME_project1.clj");
  await student.tab("Graph");
  await expect(page.locator(".graph .node").filter({ hasText: "attacks?" })).toBeVisible();
  await student.tab("Search");
  await student.press("Watch");
  await expect(page.getByText("Your search ends with 2 boards")).toBeVisible();
  for (let placement = 0; placement < 5; placement++) await student.press("Next");
  await expect(page.getByText("b2 is refused: the queen on a1 attacks it.")).toBeVisible();
  await student.press("Play");
  await expect(page.getByText("b4 is safe.")).toBeVisible();
});

test("every lesson passes its tests", async ({ student, page }) => {
  const titles = await page.locator("optgroup[label=Lessons] option").allTextContents();
  expect(titles).toHaveLength(6);
  for (const label of titles) {
    await page.getByRole("combobox").first().selectOption({ label });
    await expect(page.getByRole("heading", { level: 1 })).toHaveText(label);
    await student.press("Test");
    await expect(page.locator(".summary.passed")).toBeVisible({ timeout: 90_000 });
  }
});

test("the keyboard alone gets through the editor to a verdict", async ({ student, page }) => {
  const tabTo = async (target) => {
    for (let presses = 0; presses < 30; presses++) {
      if (await target.evaluate((it) => it === document.activeElement)) return;
      await page.keyboard.press("Tab");
    }
    throw new Error("Tab does not get there");
  };
  await tabTo(student.editor);
  await tabTo(page.getByRole("tab", { name: "Console" }));
  await page.keyboard.press("ArrowRight");
  await tabTo(page.getByRole("button", { name: "Run the tests" }));
  await page.keyboard.press("Enter");
  await expect(page.locator("#announcer")).toHaveText("0 of 5 tests passed.");
});

for (const colorScheme of ["light", "dark"]) {
  for (const width of [1366, 360]) {
    test(`axe finds nothing in ${colorScheme} at ${width} pixels`, async ({ student, page }) => {
      const check = async () => {
        await student.idle();
        const tags = ["wcag2a", "wcag2aa", "wcag21aa", "wcag22aa"];
        const { violations } = await new AxeBuilder({ page }).withTags(tags).analyze();
        expect
          .soft(violations.flatMap((it) => it.nodes.map((node) => `${it.id}: ${node.html}`)))
          .toEqual([]);
        expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
      };
      await student.write(WRONG);
      await page.emulateMedia({ colorScheme });
      await page.setViewportSize({ width, height: 740 });
      await check();
      await page.keyboard.press("Alt+Enter");
      await page.getByRole("region", { name: "Why" }).waitFor();
      await check();
      await student.press("Step through this call");
      await page.locator(".stage").waitFor();
      await check();
      await student.tab("Graph");
      await page.locator(".graph").waitFor();
      await check();
    });
  }
}

test("the search is never falken's own", async ({ student, page }) => {
  await student.write(RIGHT.replaceAll("qextend ", "q-extend ").replace("qextend\n", "q-extend\n"));
  await student.tab("Search");
  await student.press("Watch");
  await expect(page.locator(".problem")).toContainText("your code does not define qextend");
});

test("a hand-in can be had past an endless loop, without stray files", async ({
  student,
  page,
}) => {
  await student.write(`${RIGHT}\n(loop [] (recur))`);
  await student.upload("old attempt.clj", Buffer.from("(def old 1)"));
  await student.press("Hand in");
  await page.getByRole("dialog").getByRole("button", { name: "Stop" }).click();
  await expect(page.getByRole("button", { name: "Download all as a zip" })).toBeEnabled();
  await expect(page.locator(".downloads li")).toHaveText(["LASTNAME_project1.clj"]);
});

test("Back returns to the first activity", async ({ page }) => {
  await page.getByRole("combobox").first().selectOption("scratch");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Scratch pad");
  await page.goBack();
  await expect(page.getByRole("heading", { level: 1 })).toContainText("Project 1");
});
