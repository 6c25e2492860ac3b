//! `falken check`.

use expect_test::{Expect, expect};

use crate::support::{Folder, Run, project, run_in};

/// One line for each finding.
fn summary(run: &Run) -> String {
    let report: serde_json::Value = serde_json::from_str(&run.out).expect(&run.err);
    let findings = report["findings"].as_array().unwrap();
    let has_errors = findings.iter().any(|finding| finding["severity"] == "error");
    assert_eq!(run.code, Some(has_errors.into()), "{}", run.err);
    let line = |finding: &serde_json::Value| {
        let [severity, rule, message] =
            ["severity", "rule", "message"].map(|key| finding[key].as_str().unwrap());
        format!("{}:{} {severity} {rule}: {message}\n", finding["line"], finding["column"])
    };
    findings.iter().map(line).collect()
}

/// Checks the first of the files.
fn findings(files: &[(&str, &str)]) -> String {
    summary(&Folder::with(files).run(&["check", "--format", "json", files[0].0]))
}

#[track_caller]
fn check(code: &str, expected: Expect) {
    expected.assert_eq(&findings(&[("board.clj", code)]));
}

#[test]
fn the_lessons_and_the_starter_are_clean() {
    assert_eq!(run_in(&project(""), &["check", "lisp"], "").ok(), "");
    let folder = Folder::with(&[]);
    folder.run(&["new", "work", "--name", "knuth"]).ok();
    assert_eq!(folder.run(&["check"]).ok(), "");
}

#[test]
fn a_finding_shows_the_code_and_a_fix() {
    let code = "(defn area [side]\n  (* side sdie))\n(area 1 2)";
    let run = Folder::with(&[("a.clj", code)]).run(&["check", "a.clj"]);
    expect![[r#"
        warning: `area` has no docstring [missing-docstring]
         --> a.clj:1:7
          |
        1 | (defn area [side]
          |       ^^^^
        hint: say what it does, between the name and the parameters:
              (defn area "What it gives." […] …).

        error: `sdie` is not defined [unknown-name]
         --> a.clj:2:11
          |
        2 |   (* side sdie))
          |           ^^^^
        hint: did you mean `side`?

        error: `area` takes 1 argument, but was given 2 [wrong-arity]
         --> a.clj:3:1
          |
        1 | (defn area [side]
          |            ------ defined here
        2 |   (* side sdie))
        3 | (area 1 2)
          | ^^^^^^^^^^
        hint: call it as (area side).

        2 errors, 1 warning.
    "#]]
    .assert_eq(&run.out);
    assert_eq!(run.code, Some(1));
}

#[test]
fn every_unknown_name_is_found() {
    check(
        "(defn f \"F.\" [x] {(g x) y z 1})\n(str/join [])\n(lett [a 1] a)\n(defn h (x) x)\n(h 1)",
        expect![[r#"
            1:20 error unknown-name: `g` is not defined
            1:25 error unknown-name: `y` is not defined
            1:27 error unknown-name: `z` is not defined
            2:2 error unknown-name: there is no namespace or alias `str` here, for `str/join`
            3:2 error unknown-name: `lett` is not defined
            4:9 error invalid-form: `defn h` needs a vector of parameters, in square brackets
        "#]],
    );
}

#[test]
fn wrong_arities_are_found_for_own_and_built_in_functions() {
    check(
        "(declare g)\n(defn f \"F.\" [x] (g x))\n(defn g \"G.\" ([] 0) ([a b & _] [a b]))\n\
         (-> 1 (inc 2))\n(frequencies)\n(g 1 2 3 4)\n(try (f) (catch Exception _ 0))",
        expect![[r#"
            2:18 error wrong-arity: `g` takes 0, 2 or more arguments, but was given 1
            4:7 error wrong-arity: `inc` takes 1 argument, but was given 2
            5:1 error wrong-arity: `frequencies` takes 1 argument, but was given none
            7:6 warning wrong-arity: `f` takes 1 argument, but was given none
        "#]],
    );
}

#[test]
fn a_wrong_call_that_is_never_reached_is_only_a_warning() {
    let functions = "(defn f \"F.\" [x] x)\n(defn g \"G.\" [] (f))\n(defn h \"H.\" [] (g))\n";
    for (top_level, severity) in
        [("(f 1)", "warning"), ("(h)", "error"), ("(f 1) (def x (h))", "error"), ("", "warning")]
    {
        let found = findings(&[("a.clj", &format!("{functions}{top_level}"))]);
        assert!(found.starts_with(&format!("2:17 {severity} wrong-arity")), "{top_level}: {found}");
    }
}

#[test]
fn a_function_that_may_be_replaced_has_no_fixed_arity() {
    check(
        "(defn f \"F.\" [x] x)\n(with-redefs [f (fn [] 1)] (f))\n\
         (defn g \"G.\" [x] x)\n(def g (constantly 1))\n(g)",
        expect![""],
    );
}

#[test]
fn unused_bindings_are_found_in_every_binding_form() {
    check(
        "(defn f \"F.\" [a [b c] {:keys [d]} _e]\n  (let [g 1, h 2, h (inc h)]\n    \
         (for [i [c]] (letfn [(j [] h)] (loop [k 0] #(inc %2))))))",
        expect![[r#"
            1:15 warning unused-binding: `a` is never used
            1:18 warning unused-binding: `b` is never used
            1:31 warning unused-binding: `d` is never used
            2:9 warning unused-binding: `g` is never used
            3:11 warning unused-binding: `i` is never used
            3:27 warning unused-binding: `j` is never used
            3:43 warning unused-binding: `k` is never used
        "#]],
    );
}

#[test]
fn lapses_of_style_are_warnings() {
    check(
        "(defn solCount [list]\n  \"Counts.\"\n  (def total_count (count list)))\n\
         (defn max [] \"a value\")\n(defprotocol Shape (area [this]))\n\
         (defrecord Square [name] Shape (area [this] 1))",
        expect![[r#"
            1:7 warning kebab-case: `solCount` is not in kebab-case
            1:17 warning shadowed-name: `list` hides the `list` of clojure.core
            2:3 warning misplaced-docstring: this string comes after the parameters, so it is not the docstring of `solCount`
            3:3 warning inner-def: `def` inside a function sets the global `total_count` at every call
            3:8 warning kebab-case: `total_count` is not in kebab-case
            4:7 warning missing-docstring: `max` has no docstring
            4:7 warning shadowed-name: `max` hides the `max` of clojure.core
        "#]],
    );
}

#[test]
fn long_and_deep_functions_should_be_split() {
    let long = format!("(defn a \"A.\" []{})", "\n(println)".repeat(20));
    let deep = format!("(defn b \"B.\" [] {}1{})", "(inc ".repeat(9), ")".repeat(9));
    let commented = format!("(defn c \"C.{}\" []{}1)", "\n".repeat(30), "; why\n".repeat(30));
    check(
        &[long, deep, commented].join("\n"),
        expect![[r#"
        1:7 warning long-function: `a` is too long: it has 21 lines of code, and 20 are plenty
        22:7 warning deep-function: `b` is too deep: it nests 10 levels of parentheses, and 9 are plenty
    "#]],
    );
}

#[test]
fn a_file_to_hand_in_may_not_use_what_only_falken_has() {
    let code = "(plot/save \"a.png\" [[1 (sol-count 1)]])";
    expect![[r#"
        1:2 error falken-only: `plot/save` is built into falken only, so on the JVM this file fails
        1:25 error falken-only: `sol-count` is built into falken only, so on the JVM this file fails
    "#]]
    .assert_eq(&findings(&[("knuth_project1.clj", code)]));
    assert_eq!(findings(&[("plot.clj", code)]), "");
    Folder::with(&[("a.clj", code)]).run(&["check", "--hand-in", "a.clj"]).failed();
}

#[test]
fn a_file_to_hand_in_may_not_require_what_only_falken_has() {
    let code = "(ns a (:require [queens :as q] clojure.set))\n(require 'plot)";
    expect![[r#"
        1:18 error falken-only: `queens` is built into falken only, so on the JVM this file fails
        2:11 error falken-only: `plot` is built into falken only, so on the JVM this file fails
    "#]]
    .assert_eq(&findings(&[("knuth_project1.clj", code)]));
    assert_eq!(findings(&[("plot.clj", code)]), "");
}

#[test]
fn no_effect_is_run() {
    let code =
        "(println \"ran\") (spit \"a.txt\" 1) (def forever (loop [] (recur))) (System/exit 3)
                (defmacro m \"M.\" [] (println \"ran\") (spit \"b.txt\" (slurp \"a.clj\"))) (m)";
    let folder = Folder::with(&[("a.clj", code)]);
    expect![[r#"
        2:67 warning invalid-form: a.clj cannot be read: this program is not allowed to read files while it is only checked
    "#]].assert_eq(&summary(&folder.run(&["check", "--format", "json"])));
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn a_macro_gets_the_helpers_and_values_that_it_needs() {
    check(
        "(def prefix \"get-\")\n(def names (map #(str prefix %) '[a b]))\n\
         (defn getter \"G.\" [text] `(defn ~(symbol text) [] 1))\n\
         (defmacro getters \"Gs.\" [] `(do ~@(map getter names)))\n(getters)\n(get-a)\n(get-c)",
        expect![[r#"
            7:2 error unknown-name: `get-c` is not defined
        "#]],
    );
}

#[test]
fn an_endless_macro_ends_the_check() {
    check(
        "(defmacro m \"M.\" [] (loop [] (recur)))\n(m)",
        expect![[r#"
        2:1 error unfinished: the check stops here, since the analysis takes too long
    "#]],
    );
}

#[test]
fn a_name_that_skipped_code_may_define_is_only_a_warning() {
    check(
        "(eval '(def made 1))\nmade",
        expect![[r#"
        2:1 warning unknown-name: `made` is not defined
    "#]],
    );
}

#[test]
fn namespaces_in_one_file_can_require_each_other() {
    check("(ns a)\n(def x 1)\n(ns b (:require [a :as other]))\n[other/x ::other/k]", expect![""]);
}

#[test]
fn loaded_files_are_followed_and_not_run() {
    let main = "(require '[my.lib :as lib])\n(with-out-str (load-file \"helper.clj\"))\n\
                (lib/f (g))\n(load-file \"missing.clj\")";
    expect![[r#"
        3:1 error wrong-arity: `f` takes no arguments, but was given 1
        4:1 error invalid-form: there is no file called missing.clj
    "#]]
    .assert_eq(&findings(&[
        ("src/main.clj", main),
        ("src/my/lib.clj", "(ns my.lib) (defn f [] (System/exit 1)) (f)"),
        ("src/helper.clj", "(load-file \"helper.clj\") (defn g []) (loop [] (recur))"),
    ]));
}

#[test]
fn a_test_file_sees_the_solution_beside_it() {
    let files = [("a_test.clj", "(helper 1)"), ("knuth_project1.clj", "(defn helper [x] 1)")];
    assert_eq!(findings(&files), "");
}

#[test]
fn files_that_hold_no_code_get_a_clear_message() {
    check(
        "(defn f [x]\n  (inc x)",
        expect![[r#"
        1:1 error syntax: `(defn f` has no closing `)`
    "#]],
    );
    check(
        "\u{FEFF}(inc 1)\r\n",
        expect![[r#"
        1:1 warning encoding: board.clj starts with a byte order mark (BOM), so Clojure on the JVM cannot load it
    "#]],
    );
    let run = Folder::with(&[]).run(&["check", "a.clj"]);
    assert_eq!(run.failed(), "error: there is no file called a.clj\n");
}

/// The rules that `body` draws in a function, but for those of style.
fn rules_drawn(body: &str) -> Vec<String> {
    let found = findings(&[("a.clj", &format!("(defn f? [xs n list] {body})"))]);
    let rules = found.lines().filter_map(|line| line.split(' ').nth(2)?.strip_suffix(':'));
    let style = ["missing-docstring", "unused-binding", "shadowed-name"];
    rules.filter(|rule| !style.contains(rule)).map(String::from).collect()
}

#[test]
fn silent_mistakes_are_found() {
    for (rule, body) in [
        ("constant-test", "(if (filter even? xs) 1 2)"),
        ("constant-test", "(let [left (mod n 2)] (when left 1))"),
        ("constant-test", "(= n (or 1 2))"),
        ("constant-test", "(for [x xs] (pos? x))"),
        ("never-equal", "(= (count xs) \"3\")"),
        ("never-equal", "(= (Math/sqrt n) 3)"),
        ("contains-index", "(contains? [:a :b] xs)"),
        ("idle-condition", "{:pre (pos? n)} n"),
        ("idle-condition", "{:pre [pos? n]} n"),
        ("unreachable-branch", "(cond :else 1 n 2)"),
        ("unreachable-branch", "(cond (zero? (mod n 3)) 1 (zero? (mod n 15)) 2)"),
        ("unreachable-branch", "(cond (> n 50) 1 (> n 90) 2)"),
        ("dropped-value", "(map println xs) n"),
        ("dropped-value", "(doseq [x xs] (when x (conj xs x)))"),
        ("dropped-value", "(loop [i n] (if (zero? i) xs) (recur (dec i)))"),
        ("infix", "(n - 1)"),
        ("constant-test", "(or (= n 1) 2)"),
        ("constant-test", "(nil? (rest xs))"),
        ("constant-test", "(seq (filter #(mod % 2) xs))"),
        ("contains-index", "(contains? '(1 2) n)"),
        ("never-equal", "(= (first (str n)) \"1\")"),
        ("unreachable-branch", "(case n 1 2 :else 3)"),
        ("dropped-value", "(when n :yes :no)"),
        ("dropped-value", "(clojure.string/trim xs) xs"),
        ("redefined", "1)\n(defn f? [] 2"),
        ("hidden-function", "(list (first list))"),
        ("function-in-thread", "(-> n (fn [x] x))"),
        ("quoted-case-test", "(case n 'a 1 2)"),
    ] {
        assert_eq!(rules_drawn(body), [rule], "{body}");
    }
}

#[test]
fn code_that_only_looks_like_a_silent_mistake_draws_nothing() {
    for body in [
        "(if (seq (filter even? xs)) 1 2)",
        "(let [filter (constantly nil)] (if (filter even? xs) 1 2))",
        "(-> n (= 1))",
        "(->> xs (map inc) (contains? #{1}))",
        "(contains? (vec xs) n)",
        "{:pre [(pos? n)]} n",
        "(cond (zero? (mod n 15)) 1 (zero? (mod n 3)) 2 (> n 90) 3 (> n 50) 4)",
        "(cond (> (rand) 0.5) 1 (> (rand) 0.5) 2)",
        "(dorun (map println xs)) (time (do (sort xs) nil))",
        "(list + xs)",
        "(xs - 1 2)",
        "(contains? [:a :b] n)",
        "'(if (count xs) (n - 1))",
        "(= (count xs) (/ n 2))",
    ] {
        assert_eq!(rules_drawn(body), [""; 0], "{body}");
    }
    let own = "(defmacro infix \"In between.\" [[a f b]] (list f a b))\n(prn (infix (1 + 2)))";
    assert_eq!(findings(&[("a.clj", own)]), "");
    let record = "(defrecord Point [x])\n(defn vec->Point \"A point.\" [[x]] (->Point x))";
    assert_eq!(findings(&[("a.clj", record)]), "");
}

#[test]
fn a_function_in_a_thread_excuses_only_the_name_that_is_threaded() {
    check(
        "(defn f \"Adds.\" [n spare] (-> n (fn [x] x)))",
        expect![[r#"
            1:20 warning unused-binding: `spare` is never used
            1:33 warning function-in-thread: -> puts its value inside this function, and does not call it
        "#]],
    );
}

#[test]
fn an_unknown_name_that_starts_with_def_is_no_definition() {
    check(
        "(default-size size 3)\n(defun area (side) side)\n(defcounted cube [x] x)",
        expect![[r#"
            1:2 error unknown-name: `default-size` is not defined
            1:15 error unknown-name: `size` is not defined
            2:2 error unknown-name: `defun` is not defined
            3:2 error unknown-name: `defcounted` is not defined
        "#]],
    );
}
