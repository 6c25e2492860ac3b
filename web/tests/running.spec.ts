import { join } from "node:path";
import { expect, host, root, test, withoutIntegration } from "./support.ts";

test.beforeEach(({ student }) => student.open("#scratch"));

test("a file runs, and the REPL goes on from it", async ({ student }) => {
  await student.run('(ns shop.core)\n(defn double-it [x] (* 2 x))\n(println "héllo 😀")');
  await expect(student.output).toContainText("héllo 😀");
  await student.enter("(double-it 21/2)");
  await expect(student.output.locator(".value")).toHaveText("21N");
  await expect(student.output).toContainText("shop.core=> (double-it");
  await student.enter("(range)");
  await expect(student.output.locator(".value").last()).toContainText("...)");
});

test("only the form at the cursor is evaluated", async ({ student, page }) => {
  await student.write('"😀😀😀😀😀😀"\n(+ 1 2)\n(* 10 10)');
  await page.keyboard.press("ArrowUp");
  await page.keyboard.press("Control+Enter");
  await expect(student.output.locator(".value")).toHaveText(["3"]);
});

test("an error points into the editor", async ({ student, page }) => {
  await student.run("; é😀\n(defn third [v]\n  (nth v 3))\n(third [2 4 1])");
  await expect(student.output).toContainText("`nth` cannot take index 3 of [2 4 1]");
  await expect(page.locator(".lit-error")).toHaveText("(nth v 3)");
  await student.press("scratch.clj, line 3");
  await expect(student.editor).toBeFocused();
});

test("output stays text", async ({ student, page }) => {
  await student.run('(println "<img src=x onerror=alert(1)><b>bold</b>")');
  await expect(student.output).toContainText("<b>bold</b>");
  await expect(page.locator(".transcript :is(img, b)")).toHaveCount(0);
});

for (const endless of [
  "(loop [] (recur))",
  "(loop [n 0] (println n) (recur (inc n)))",
  "(count (range))",
  "(Thread/sleep 1000000)",
  "@(future (loop [] (recur)))",
  "(read-line)",
]) {
  test(`Stop ends ${endless} and keeps the definitions`, async ({ student, page }) => {
    await student.enter("(def kept 7)");
    await expect(student.output).toContainText("#'user/kept");
    await student.enter(endless);
    await page.waitForTimeout(400);
    await student.press("Stop");
    await student.idle();
    await student.enter("(* kept 6)");
    await expect(student.output.locator(".value").last()).toHaveText("42");
  });
}

test("a program reads what is typed", async ({ student, page }) => {
  await student.run('(print "Name? ") (flush) (println "Hello," (read-line)) (prn (read-line))');
  await expect(page.getByText("input>")).toBeVisible();
  await student.enter("Ada (");
  await expect(student.output).toContainText("Hello, Ada (");
  await student.press("End input");
  await expect(student.output).toContainText("nil");
});

const ENDLESS = {
  call: "(defn f [n] (inc (f (str n)))) (f 0)",
  numbers: "(defn f [n] (+ 1 (f (inc n)))) (f 0)",
  "nested numbers": `(defn f [n] ${"(* 3 ".repeat(40)}(f (inc n))${")".repeat(40)}) (f 0)`,
  "lazy sequences": "(first (reduce concat (repeat 1000000 [1])))",
  "map and reduce": "(defn f [x] (reduce + (map f [x]))) (f 1)",
  sorting: "(defn f [x] (sort-by f [x x])) (f 1)",
  printing: "(pr-str (nth (iterate vector 1) 1000000))",
  equality: "(= (nth (iterate list 1) 1000000) (nth (iterate list 1) 1000000))",
  hashing: "(hash (nth (iterate vector 1) 1000000))",
  hashCode: "(.hashCode (nth (iterate vector 1) 1000000))",
  composition: "((reduce comp (repeat 1000000 inc)) 1)",
  macro: "(defmacro m [] `(inc (m))) (m)",
  eval: "(eval (nth (iterate #(list 'inc %) 1) 1000000))",
  pattern: "(eval (list 'let [(nth (iterate vector 'x) 100000) nil] 1))",
  multimethod: "(defmulti f identity) (defmethod f :a [x] (str (f x))) (f :a)",
  protocol: "(defprotocol P (f [x])) (defrecord R [] P (f [x] (str (f x)))) (f (R.))",
};

for (const kind of ["with", "without"]) {
  test(`deep recursion is falken's own error ${kind} promise integration`, async ({ student }) => {
    const site = await host(
      join(root, "web/dist"),
      kind === "with" ? undefined : withoutIntegration,
    );
    await student.open("", site.url);
    for (const [name, code] of Object.entries(ENDLESS)) {
      const caught = `(try (load-string ${JSON.stringify(code)}) (catch Throwable e
                        (print (class (last (take-while some? (iterate ex-cause e)))))))`;
      const { printed, error } = await student.runScript(caught);
      expect.soft(error + printed, name).toBe("java.lang.StackOverflowError");
    }
    const { error } = await student.runScript(ENDLESS.call);
    expect(error).toMatch(/^error: .*\n.*script.clj:1/);
    site.close();
  });
}

test("recursion goes deeper than on the JVM, in a future too", async ({ student }) => {
  const sum = "(defn sum [v] (if (seq v) (+ (first v) (sum (rest v))) 0))";
  const script = `${sum} (print (sum (range 50000)) @(future (sum (range 10000))))`;
  expect(await student.runScript(script)).toMatchObject({ printed: "1249975000 49995000" });
});

test("counts past 32 bits are not cut short", async ({ student }) => {
  const script = `(prn (take Long/MAX_VALUE [1]) (drop 4294967296 [1]) (first (repeat 4294967296 1))
                       (nth [1] 0) (set (for [v [[1] "a" '(1)]] (try (nth v 4294967296) (catch Exception _ :no))))
                       (try (byte-array Integer/MAX_VALUE) (catch OutOfMemoryError _ :full))
                       (.lastIndexOf "aa" "a") (take 2 (range 5 600851475143)))`;
  expect((await student.runScript(script)).printed).toBe("(1) () 1 1 #{:no} :full 1 (5 6)\n");
});

test("endless allocation is falken's own error", async ({ student }) => {
  const { error } = await student.runScript("(loop [v []] (recur (conj v (str (range 50)))))");
  expect(error).toMatch(/^error: .*memory/);
});

test("an older browser says what it cannot do, and can still stop", async ({ student, page }) => {
  const site = await host(join(root, "web/dist"), withoutIntegration);
  await student.open("#scratch", site.url);
  await student.run("@(future 1)");
  await expect(student.output).toContainText("this browser cannot run futures");
  await student.run("(loop [] (recur))");
  await student.press("Stop");
  await expect(student.output).toContainText("Your files are as they were");
  await expect(student.editor).toHaveText("(loop [] (recur))");
  const tests = "(use 'clojure.test) (deftest waits (is @(future 1))) (deftest adds (is (+ 1)))";
  await student.write("");
  await student.upload("own_test.clj", Buffer.from(tests));
  await expect(student.editor).toContainText("deftest");
  await student.press("Test");
  await expect(page.locator(".verdicts .status")).toHaveText([
    "the browser could not tell",
    "passed",
  ]);
  site.close();
});

test("a program's files are kept, and it cannot write over code", async ({ student, page }) => {
  await student.run('(spit "notes.txt" "one") (spit "scratch.clj" "")');
  await expect(student.output).toContainText("What was done to scratch.clj is not kept");
  await page.reload();
  await expect(student.editor).toContainText("notes.txt");
  await student.run('(println (slurp "notes.txt") (queens/sol-count 12))');
  await expect(student.output).toContainText("one 14200");
});

test("thousands of files do not hold the page up", async ({ student }) => {
  await student.run('(dotimes [i 3000] (spit (str "f" i ".txt") i))');
  await expect(student.output).toContainText("more files is not kept");
});
