import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { binary, expect, falken, host, read, root, test } from "./support.ts";

const scoreOf = (spec, path) =>
  JSON.parse(falken("grade", "--spec", spec, "--format", "gradescope", path)).score;

test("the whole site is under 2.5 MB, compressed", () => {
  const dist = join(root, "web/dist");
  const sizeOf = (name) => gzipSync(readFileSync(join(dist, name)), { level: 9 }).length;
  expect(readdirSync(dist).reduce((sum, name) => sum + sizeOf(name), 0)).toBeLessThan(2_500_000);
});

test("a second assignment's site leads to full marks, and hides nothing", async ({
  student,
  page,
}, info) => {
  const [spec, folder] = ["lisp/streams/spec.edn", info.outputPath("site")];
  falken("site", "--spec", spec, folder);
  const everything = readdirSync(folder)
    .map((name) => readFileSync(join(folder, name), "latin1"))
    .join();
  expect(everything).toContain("a-stream-has-a-head-and-a-tail");
  for (const secret of ["a-tail-waits-until-it-is-needed", "(lazy-seq ~tail)", "(zero? rise)"]) {
    expect(everything.includes(secret), secret).toBe(false);
  }

  const server = spawn(binary, ["site", "--serve", "--port", "0", folder]);
  try {
    const [line] = await once(server.stdout, "data");
    await student.open("", /http\S+/.exec(line)[0]);
    await expect(page.getByRole("heading", { level: 1 })).toHaveText(
      "Project 2: queens as a stream",
    );
    const right = read("lisp/streams/streams.clj");
    await student.write(right.replace("(cons-stream item nil)", "(list item item)"));
    await student.press("Test");
    await expect(page.getByRole("region", { name: "Why" }).getByRole("heading")).toContainText(
      "singleton",
    );
    await student.write(right);
    await student.press("Hand in");
    await expect(page.getByRole("heading", { name: "Ready", exact: true })).toBeVisible();
    await page.getByLabel("Last name").fill("lee");
    await student.download("Download all as a zip", info.outputPath("lee.zip"));
    expect(scoreOf(spec, info.outputPath("lee.zip"))).toBe(100);
  } finally {
    server.kill();
  }
});

test("a project with data and a library works, and its text stays text", async ({
  student,
  page,
}, info) => {
  const files = {
    "spec.edn": `{:version 1 :title "Words <b>" :reference "solution" :provided ["words.txt"]
                  :libraries {org.example/shout "1.0"} :required {words.core/loud [0]}
                  :tests {:files ["words_test.clj"] :public ["words_test.clj"] :points 10}
                  :handout {:text "<script>alert(1)</script> ![x](https://example.invalid/x.png)"}}`,
    "words.txt": "hey",
    "solution/src/words/core.clj":
      '(ns words.core (:require [shout :as s]))\n(defn loud "Loud." [] (s/shout (slurp "words.txt")))',
    "words_test.clj":
      '(ns words-test (:require [clojure.test :refer :all] [words.core :as w]))\n(deftest loud (is (= "hey!" (w/loud))))',
  };
  const library = "maven-repository/org/example/shout/1.0/shout-1.0";
  const { zipSync, strToU8 } = await import("fflate");
  files[`${library}.pom`] = "<project></project>";
  files[`${library}.jar`] = zipSync({
    "shout.clj": strToU8('(ns shout) (defn shout [s] (str s "!"))'),
  });
  for (const [path, contents] of Object.entries(files)) {
    mkdirSync(dirname(info.outputPath(path)), { recursive: true });
    writeFileSync(info.outputPath(path), contents);
  }
  falken("site", "--spec", info.outputPath("spec.edn"), info.outputPath("site"));
  const site = await host(info.outputPath("site"));
  await student.open("", site.url);
  await expect(page.getByRole("article")).toContainText("<script>alert(1)</script>");
  await student.upload("core.clj", Buffer.from(files["solution/src/words/core.clj"]));
  await expect(student.editor).toContainText("slurp");
  await student.enter("(loud)");
  await expect(student.output.locator(".value")).toHaveText('"hey!"');
  await student.press("Test");
  await expect(page.locator(".summary")).toHaveText("1 of 1 test passed.");
  await student.press("Hand in");
  await page.getByLabel("Last name").fill("kim");
  await student.download("Download all as a zip", info.outputPath("kim.zip"));
  expect(scoreOf(info.outputPath("spec.edn"), info.outputPath("kim.zip"))).toBe(10);
  site.close();
});

test("a corrected handout reaches a student, and leaves their work alone", async ({
  student,
}, info) => {
  const folder = info.outputPath("site");
  cpSync(join(root, "web/dist"), folder, { recursive: true });
  expect(existsSync(join(folder, "course.json"))).toBe(true);
  const site = await host(folder);
  await student.open("", site.url);
  await student.page.evaluate(() => navigator.serviceWorker.ready);
  await student.write("(def mine 1)");
  const course = read(join(folder, "course.json"));
  writeFileSync(
    join(folder, "course.json"),
    course.replace("every-earlier-queen-counts", "corrected"),
  );
  await student.open("", site.url);
  await expect(student.editor).toHaveText("(def mine 1)");
  await student.tab("public_test.clj");
  await expect(student.editor).toContainText("corrected");
  site.close();
});
