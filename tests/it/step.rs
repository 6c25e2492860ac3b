//! `falken step`, and `step` in the REPL.

use expect_test::{Expect, expect};
use fastrand::Rng;

use crate::support::{Folder, falken, project};

const PROGRAM: &str = "
(def size 8)
(defn square [x] (* x x))
(defn factorial [n] (if (zero? n) 1 (* n (factorial (dec n)))))
(defn sign [n] (cond (neg? n) :minus (zero? n) :zero :else :plus))
(defn adder [n] (fn [x] (+ x n)))
(defn total ([xs] (total xs 0)) ([[x & more] sum] (if x (recur more (+ sum x)) sum)))
(defn pick [x & {:keys [y] :or {y x}}] (- x y))
(defn checked [x] {:pre [(some? x)]} x)
(defn halved [^double x] (/ x 2))
(let [x 5] (defn hidden [y] (+ x y)))
(defmacro unless [test x y] `(if ~test ~y ~x))
(defn loud [x] (println :hi) (* x 2))
(def log (atom []))
(defn note [x] (swap! log conj x) x)
";

#[track_caller]
fn check(expression: &str, expected: Expect) {
    let run = Folder::with(&[("my.clj", PROGRAM)]).run(&["step", "my.clj", "-e", expression]);
    expected.assert_eq(&(run.out + &run.err));
}

#[test]
fn a_call_is_replaced_by_the_body() {
    check(
        "(inc (square size))",
        expect![[r#"
            (inc (square size))
                         ^^^^ the value of `size`
            (inc (square 8))
                 ^^^^^^^^^^ the body of `square`, with x = 8
            (inc (* 8 8))
                 ^^^^^^^ built in
            (inc 64)
            ^^^^^^^^ built in
            65
        "#]],
    );
}

#[test]
fn conditionals_are_shown_as_written() {
    check(
        "(sign 0)",
        expect![[r#"
            (sign 0)
            ^^^^^^^^ the body of `sign`, with n = 0
            (cond (neg? 0) :minus (zero? 0) :zero :else :plus)
                  ^^^^^^^^ built in
            (cond false :minus (zero? 0) :zero :else :plus)
                               ^^^^^^^^^ built in
            (cond false :minus true :zero :else :plus)
            ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ gives :zero
            :zero
        "#]],
    );
    check(
        "(when (and 1 (or nil 2)) :yes)",
        expect![[r#"
            (when (and 1 (or nil 2)) :yes)
                  ^^^^^^^^^^^^^^^^^^ no value so far is false, so the last one decides
            (when (or nil 2) :yes)
                  ^^^^^^^^^^ gives 2
            (when 2 :yes)
            ^^^^^^^^^^^^^ gives :yes
            :yes
        "#]],
    );
}

#[test]
fn let_substitutes_only_where_the_name_is_free() {
    check(
        "(let [x 1 f (fn [x] x) x (f x)] [x 'x])",
        expect![[r#"
            (let [x 1 f (fn [x] x) x ((fn [x] x) 1)] [x 'x])
                                     ^^^^^^^^^^^^^^ the body of the function, with x = 1
            (let [x 1 f (fn [x] x) x 1] [x 'x])
            ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ the body, with x = 1
            [1 x]
        "#]],
    );
    check(
        "(let [f inc] ((fn [inc] (f inc)) 1))",
        expect![[r#"
            (let [f inc] ((fn [inc] (f inc)) 1))
            ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ the body, with f = inc
            ((fn [inc] (inc inc)) 1)
            ^^^^^^^^^^^^^^^^^^^^^^^^ the body of the function, with inc = 1
            (inc 1)
            ^^^^^^^ built in
            2
        "#]],
    );
}

#[test]
fn a_closure_carries_its_values() {
    check(
        "((adder 1) 2)",
        expect![[r#"
            ((adder 1) 2)
             ^^^^^^^^^ the body of `adder`, with n = 1
            ((fn [x] (+ x 1)) 2)
            ^^^^^^^^^^^^^^^^^^^^ the body of the function, with x = 2
            (+ 2 1)
            ^^^^^^^ built in
            3
        "#]],
    );
}

#[test]
fn a_loop_comes_back_with_new_values() {
    check(
        "(loop [i 1] (if (pos? i) (recur (dec i)) :done))",
        expect![[r#"
            (loop [i 1] (if (pos? i) (recur (dec i)) :done))
            ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ the body, with i = 1
            (if (pos? 1) (recur (dec 1)) :done)
                ^^^^^^^^ built in
            (if true (recur (dec 1)) :done)
            ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ the test is true, so the first branch
            (recur (dec 1))
                   ^^^^^^^ built in
            (recur 0)
            ^^^^^^^^^ goes round again
            (if (pos? 0) (recur (dec 0)) :done)
                ^^^^^^^^ built in
            (if false (recur (dec 0)) :done)
            ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ gives :done
            :done
        "#]],
    );
}

#[test]
fn threading_moves_the_value_and_forces_nothing() {
    check(
        "(->> (iterate inc 1) (map #(* 2 %)) first)",
        expect![[r#"
            (->> (iterate inc 1) (map #(* 2 %)) first)
            ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ `->>` makes a call of this
            (first (map #(* 2 %) (iterate inc 1)))
                                 ^^^^^^^^^^^^^^^ built in
            (first (map #(* 2 %) #lazy(iterate inc 1)))
                   ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ built in
            (first #lazy(map #(* 2 %) #lazy(iterate inc 1)))
            ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ built in
            | ; the function of line 1 is called, with % = 1
            | (* 2 1)
            | ^^^^^^^ built in
            | => 2
            2
        "#]],
    );
}

#[test]
fn macros_and_closures_are_entered() {
    check(
        "(let [n 2] (hidden (unless false n (for [i [n]] i))))",
        expect![[r#"
            (let [n 2] (hidden (unless false n (for [i [n]] i))))
            ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ the body, with n = 2
            (hidden (unless false 2 (for [i [2]] i)))
                    ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ gives 2
            (hidden 2)
            ^^^^^^^^^^ the body of `hidden`, with y = 2
            (+ 5 2)
            ^^^^^^^ built in
            7
        "#]],
    );
}

#[test]
fn an_error_ends_the_steps_and_points_at_the_source() {
    check(
        "(square nil)",
        expect![[r#"
            (square nil)
            ^^^^^^^^^^^^ the body of `square`, with x = nil
            (* nil nil)
            ^^^^^^^^^^^ built in
            error: `*` needs a number, but was given nil
             --> my.clj:3:18
              |
            3 | (defn square [x] (* x x))
              |                  ^^^^^^^
              in square, called at -e:1:1
            hint: see where `x` gets its value. nil comes from a missing key or index, from first of an
                  empty collection, from an if with no else branch, and from println.
        "#]],
    );
}

#[test]
fn past_the_limit_the_evaluator_finishes() {
    let expression = "(+ (total (range 100000)) (loop [i 0] (if (< i 100000) (recur (inc i)) i)))";
    let out = Folder::with(&[("my.clj", PROGRAM)])
        .run(&["step", "my.clj", "-e", expression, "--limit", "7"])
        .ok();
    assert!(out.ends_with("... after 7 steps, the rest is taken as one\n5000050000\n"), "{out}");
}

#[test]
fn endless_recursion_ends_in_its_usual_error() {
    let folder = Folder::with(&[("my.clj", PROGRAM)]);
    let message =
        folder.run(&["step", "my.clj", "-e", "(factorial -1)", "--limit", "200"]).failed();
    assert!(message.contains("`factorial`"), "{message}");
}

#[test]
fn a_body_is_not_read_with_names_that_came_later() {
    let program = "(ns my.game) (defn two [] (inc 1)) (defn inc [x] :mine) (defn key-of [] ::key)";
    let run =
        Folder::with(&[("my.clj", program)]).run(&["step", "my.clj", "-e", "[(two) (key-of)]"]);
    assert!(run.ok().ends_with("\n[2 :my.game/key]\n"));
}

#[test]
fn the_reference_solution_can_be_stepped() {
    let solution = project("lisp/project1.clj");
    let out = falken(&["step", solution.to_str().unwrap(), "-e", "(sol-density 4)"]).ok();
    assert!(
        out.contains("the body of `sol-count`, with n = 4") && out.ends_with("\n1/128\n"),
        "{out}"
    );
}

#[test]
fn the_repl_steps_among_locals_and_into_traced_functions() {
    let input = "(defn twice [x] (* 2 x))\n(trace twice)\n(let [n 4] (step (twice n)))\n";
    let run = Folder::with(&[]).run_with_input(&[], input);
    expect![[r#"
        #'user/twice
        [twice]
        (twice 4)
        ^^^^^^^^^ the body of `twice`, with x = 4
        (* 2 4)
        ^^^^^^^ built in
        8
    "#]]
    .assert_eq(&(run.out + &run.err));
}

#[cfg(unix)]
#[test]
fn keys_go_forward_and_back_on_a_terminal() {
    let folder = Folder::with(&[("my.clj", PROGRAM)]);
    let args = ["step", "my.clj", "-e", "(inc (square 3))"];
    let mut terminal = crate::terminal::Terminal::start(&folder, &args, false);
    assert!(terminal.until("-- Step 1.").contains("(inc (square 3))"));
    for (key, title, shown) in [
        ("\x1b[C", "-- Step 2.", "(inc (* 3 3))"),
        ("\x1b[D", "-- Step 1.", "the body of `square`"),
        (" ", "-- Step 2.", "(inc (* 3 3))"),
        (" ", "-- Step 3.", "(inc 9)"),
        (" ", "-- Step 4, the value.", "\n10\n"),
    ] {
        terminal.press(key);
        let screen = terminal.until(title);
        assert!(screen.contains(shown), "{screen}");
    }
    terminal.press("q");
    terminal.until("10\r\n");
    assert!(terminal.finish().success());
}

#[test]
fn each_turn_and_each_callback_is_shown_when_it_happens() {
    check(
        "(count (for [x [1 2] :when (odd? x)] (square x)))",
        expect![[r#"
            (count (for [x [1 2] :when (odd? x)] (square x)))
                   ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
                   ; `for` is lazy: it runs when its result is needed
            (count #lazy(for [x [1 2] :when (odd? x)] (square x)))
            ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ built in
            | ; in a clause of the `for` of line 1, with x = 1
            | (odd? 1)
            | ^^^^^^^^ built in
            | => true
            | ; in the `for` of line 1, with x = 1
            | (square 1)
            | ^^^^^^^^^^ the body of `square`, with x = 1
            | (* 1 1)
            | ^^^^^^^ built in
            | => 1
            | ; in a clause of the `for` of line 1, with x = 2
            | (odd? 2)
            | ^^^^^^^^ built in
            | => false
            1
        "#]],
    );
    check(
        "(map square [3])",
        expect![[r#"
        (map square [3])
        ^^^^^^^^^^^^^^^^ built in
        | ; printing the result needs its items
        | ; `square` is called, with x = 3
        | (* 3 3)
        | ^^^^^^^ built in
        | => 9
        (9)
    "#]],
    );
    check(
        "(reduce #(+ %1 %2) 1 [2])",
        expect![[r#"
        (reduce #(+ % %2) 1 [2])
        ^^^^^^^^^^^^^^^^^^^^^^^^ built in
        | ; the function of line 1 is called, with % = 1, %2 = 2
        | (+ 1 2)
        | ^^^^^^^ built in
        | => 3
        3
    "#]],
    );
    check(
        "(doseq [x [1 2]] (println x))",
        expect![[r#"
        ; in the `doseq`, with x = 1
        (doseq [x [1 2]] (println 1))
                         ^^^^^^^^^^^ built in
        1
        ; in the `doseq`, with x = 2
        (doseq [x [1 2]] (println 2))
                         ^^^^^^^^^^^ built in
        2
        (doseq [x [1 2]] nil)
        ^^^^^^^^^^^^^^^^^^^^^ gives nil
        nil
    "#]],
    );
    check(
        "(/ 1.0 0)",
        expect![[r#"
        (/ 1.0 0)
        ^^^^^^^^^ built in
        ##Inf
    "#]],
    );
}

#[test]
fn what_does_not_give_the_value_is_drawn_apart() {
    check(
        "(+ 1 (loud 3))",
        expect![[r#"
        | ; `loud` does this on the way
        | (println :hi)
        | ^^^^^^^^^^^^^ built in
        :hi
        | => nil
        (+ 1 (loud 3))
             ^^^^^^^^ the body of `loud`, with x = 3
        (+ 1 (* 3 2))
             ^^^^^^^ built in
        (+ 1 6)
        ^^^^^^^ built in
        7
    "#]],
    );
    check(
        "(try (/ 1 0) (catch Exception e :inf))",
        expect![[r#"
        (try (/ 1 0) (catch Exception e :inf))
             ^^^^^^^ built in
        (try (/ 1 0) (catch Exception e :inf))
             ^^^^^^^ throws ArithmeticException
        (try (/ 1 0) (catch Exception e :inf))
        ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ gives :inf
        :inf
    "#]],
    );
    check(
        "(cond-> 3 true inc)",
        expect![[r#"
        | ; a step of the `cond->`
        | (inc 3)
        | ^^^^^^^ built in
        | => 4
        (cond-> 3 true inc)
        ^^^^^^^^^^^^^^^^^^^ gives 4
        4
    "#]],
    );
    check(
        "(let [[a] (list 1)] (inc a))",
        expect![[r#"
        (let [[a] (list 1)] (inc a))
                  ^^^^^^^^ built in
        (let [[a] '(1)] (inc a))
        ^^^^^^^^^^^^^^^^^^^^^^^^ the body, with a = 1
        (inc 1)
        ^^^^^^^ built in
        2
    "#]],
    );
}

#[cfg(unix)]
#[test]
fn a_key_skips_the_marked_form() {
    let folder = Folder::with(&[("my.clj", PROGRAM)]);
    let args = ["step", "my.clj", "-e", "(inc (factorial 5))"];
    let mut terminal = crate::terminal::Terminal::start(&folder, &args, false);
    terminal.until("-- Step 1.");
    terminal.press("s");
    assert!(terminal.until("-- Step 2.").contains("(inc 120)"));
    terminal.press("q");
    terminal.until("121\r\n");
    assert!(terminal.finish().success());
}

#[test]
fn the_lisp_tests_give_the_same_when_they_are_watched() {
    let run_tests = "(clojure.test/run-all-tests #\".*-test\")";
    let files = std::fs::read_dir(project("tests/lisp")).unwrap().map(|it| it.unwrap().path());
    for file in files.filter(|it| it.to_string_lossy().ends_with("_test.clj")) {
        let file = file.to_str().unwrap();
        let plain = falken(&["-i", file, "-e", run_tests]).ok();
        let watched = falken(&["step", file, "-e", run_tests, "--limit", "200"]).ok();
        let summary = plain.lines().last().unwrap();
        assert!(summary.contains(":pass") && !summary.contains(":pass 0"), "{file}: {summary}");
        assert_eq!(watched.lines().last().unwrap(), summary, "{file}");
    }
}

/// In a template, `E` stands for an expression, and `X` and `Y` each for one of a few names.
#[rustfmt::skip]
const TEMPLATES: &[&str] = &[
    "(+ E E)", "(- E E)", "(quot E E)", "(inc E)", "(note E)", "(note E)", "(square E)", "(checked E)",
    "(halved E)", "(hidden E)", "((adder E) E)", "(total [E E])", "(pick E)", "(pick E :y E)",
    "(if (< E E) E E)", "(if-not E E E)", "(or (when (pos? E) E E) E)", "(or (when-not E E) E)",
    "(cond (pos? E) E (neg? E) E :else E)", "(and E E E)", "(or nil E E)", "(do E E)",
    "(let [X E] E)", "(let [X E Y E] E E)", "(let [[X & [Y]] [E E]] E)", "(let [{X :k :or {X E}} {}] E)",
    "(if-let [X (first (filter pos? [E]))] E E)", "(when-some [X E] E)", "((fn [X] E) E)",
    "((fn [X & Y] (count Y)) E E E)", "((let [X E] (fn [Y] E)) E)", "(let [inc dec] (inc E))",
    "(let [when +] (when E E))", "((fn self [n] (if (pos? n) (self (dec n)) E)) 2)",
    "(letfn [(f [X] (g E)) (g [Y] E)] (f E))", "(loop [n 2 X E] (if (pos? n) (recur (dec n) E) X))",
    "(loop [n 2 X E] (case n 0 X (1 2) (recur (dec n) E)))", "(loop [n 1] (unless (pos? n) E (recur 0)))",
    "(-> E (- E) note)", "(->> E (- E) (max E))", "(->> E (let [X E]))", "(-> E (or E) inc)",
    "(some-> E (+ E) inc)", "(cond-> E (pos? E) (- E) false inc)", "(as-> E X E E)",
    "(first (for [X [E] :let [Y E]] E))", "(reduce (fn [X Y] E) [E E])", "(count (map note [E E]))",
    "(do (map note [E]) E)", "(:k {:k E :j E})", "(count '(X Y))", "(Math/abs E)", "(condp = E 0 E E)",
    "(try E (catch Exception _ E))", "(count (str [E 'X]))",
];

fn expression(random: &mut Rng, depth: u32) -> String {
    if depth == 0 {
        return random.choice(["x", "y", "size", "x", "y", "0", "1", "2", "-3"]).unwrap().into();
    }
    let names = ["x", "y", "size"];
    let first = random.usize(0..3);
    let template = *random.choice(TEMPLATES).unwrap();
    let template = template.replace('X', names[first]).replace('Y', names[(first + 1) % 3]);
    let fill = |word: &str| match word.split_once('E') {
        Some((before, after)) if !word.contains("Exception") => {
            let shallower = random.u32(0..depth);
            format!("{before}{}{after}", expression(random, shallower))
        }
        _ => word.into(),
    };
    template.split(' ').map(fill).collect::<Vec<_>>().join(" ")
}

/// Effects and their order count too, and so does stopping at any step.
#[test]
fn the_last_line_is_what_the_evaluator_gives() {
    let mut random = Rng::with_seed(6);
    let forms: Vec<String> =
        (0..400).map(|_| format!("(let [x 1 y 2] {})", expression(&mut random, 4))).collect();
    let folder = Folder::with(&[("my.clj", PROGRAM)]);
    let results = |out: String| -> Vec<String> {
        out.lines().filter(|line| line.starts_with("[:result")).map(String::from).collect()
    };
    let in_repl = |wrapper: &str| {
        let line = |form| {
            format!(
                "(reset! log [])\n[:result (try ({wrapper} {form}) (catch Exception e :error)) @log]\n"
            )
        };
        let input: String = forms.iter().map(line).collect();
        results(folder.run_with_input(&["repl", "my.clj"], &input).ok())
    };
    let (evaluated, stepped) = (in_repl("do"), in_repl("step"));
    assert_eq!((evaluated.len(), stepped.len()), (forms.len(), forms.len()));
    for ((form, evaluated), stepped) in forms.iter().zip(&evaluated).zip(&stepped) {
        assert_eq!(evaluated, stepped, "{form}");
    }

    let sound = forms.iter().zip(&evaluated).filter(|(_, result)| !result.contains(":error"));
    let (sound, expected): (Vec<_>, Vec<_>) = sound.take(40).unzip();
    let text: String = sound
        .iter()
        .map(|form| format!("(reset! log []) (vec (list :result {form} @log))"))
        .collect();
    for limit in ["0", "3", "8", "20"] {
        let out = folder.run(&["step", "my.clj", "-e", &text, "--limit", limit]).ok();
        assert_eq!(Vec::from_iter(&results(out)), expected, "with a limit of {limit}");
    }
}
