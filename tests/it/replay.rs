//! Hints that rest on running the program again: where a value was made, and changes that work.

use crate::support::Folder;

/// The message, with its lines joined.
fn message(code: &str) -> String {
    let error = Folder::with(&[("a.clj", code)]).run(&["a.clj"]).failed();
    error.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn a_change_is_offered_that_makes_the_program_run() {
    // What comes before, the mistake, and the change.
    let cases = [
        ("(defn now [] 5)", "(+ now 1)", "(+ (now) 1)"),
        ("(defn roll [] (rand-int 6))", "(repeatedly 5 (roll))", "(repeatedly 5 roll)"),
        ("", "(repeatedly 3 (rand-int 5))", "(repeatedly 3 #(rand-int 5))"),
        ("", "(map (+ 1) [1 2])", "(map #(+ 1 %) [1 2])"),
        ("(defn add [a b] (+ a b)) (def pair [1 2])", "(add pair)", "(apply add pair)"),
        ("(defn total [xs] (reduce + xs)) (def a 1)", "(total a 2)", "(total [a 2])"),
        ("(def n (atom 0))", "(+ n 1)", "(+ @n 1)"),
        ("(def xs [1 2])", "(into (filter even?) xs)", "(into [] (filter even?) xs)"),
        ("", "(:a 1 :b 2)", "{:a 1 :b 2}"),
        (
            "",
            "(reduce #(* %1 (count %2)) [\"a\" \"b\"])",
            "(reduce #(* %1 (count %2)) 1 [\"a\" \"b\"])",
        ),
        ("", "(take [1 2 3] 2)", "(take 2 [1 2 3])"),
    ];
    for (before, mistake, change) in cases {
        let text = message(&format!("{before}\n(println {mistake})"));
        assert!(text.split_once("hint:").is_some_and(|(_, hint)| hint.contains(change)), "{text}");
        Folder::with(&[("a.clj", &format!("{before}\n(println {change})"))]).run(&["a.clj"]).ok();
    }
}

#[test]
fn a_change_that_fails_too_is_not_offered() {
    let cases = [
        ("(defn taken? [rank ranks] (contains? ranks rank)) (taken? 3 '(1 3))", "swapped"),
        ("(prn (take [1] [2]))", "swapped"),
        ("(pop (cons 1 '(2 3)))", "with vec"),
        ("(reduce (fn [sum w] (+ sum (count w))) [\"a\" \"b\"])", "use str"),
        ("(defn mean [xs] (/ (reduce + xs) (count xs))) (mean 5)", "range"),
        ("(def n (atom 0)) (swap! n (+ @n 1))", "%"),
        ("(def x 2) (prn (map (* x x) [1 2]))", "#(* x x %)"),
        ("(into {} [1 2 3 4])", "(into [{}"),
    ];
    for (code, advice) in cases {
        let text = message(code);
        assert!(!text.contains(advice), "{text}");
    }
}

#[test]
fn a_nil_is_traced_to_where_it_was_made() {
    let cases = [
        (
            "(defn f [xs]\n(doseq [x xs] x))\n(inc (last (f [1])))",
            "on line 2, doseq always gives nil",
        ),
        (
            "(defn f [n]\n(if (pos? n) 1))\n(let [x (f 0)] (inc x))",
            "on line 2, the test (pos? n) failed",
        ),
        ("(defn f [n]\n(cond (> n 1) 4))\n(reduce + (map f [2 0]))", "on line 2, (cond"),
        ("(def p {\"age\" 9})\n(inc (:age p))", "It has \"age\""),
        ("(def game (atom {:score 9}))\n(inc (:score game))", "@game"),
        ("(defn f [{:as m :or {n 1}}] (inc (:n m)))\n(f {})", "A default from :or"),
        ("(defn f [x] (inc x))\n(def xs [])\n(f (first xs))", "`xs` is empty"),
    ];
    for (code, cause) in cases {
        let text = message(code);
        assert!(text.contains(cause), "{text}");
    }
}

#[test]
fn trying_a_change_repeats_no_effect() {
    let code = "(spit \"log\" \"x\" :append true) (println \"once\") (defn f [] 1) (inc f)";
    let folder = Folder::with(&[("a.clj", code)]);
    let run = folder.run(&["a.clj"]);
    assert!(run.err.contains("(inc (f))"), "{}", run.err);
    assert_eq!(run.out, "once\n");
    assert_eq!(std::fs::read_to_string(folder.path().join("log")).unwrap(), "x");
}

#[test]
fn a_change_that_never_ends_is_not_offered() {
    let text = message("(defn f [] (recur)) (inc f)");
    assert!(text.contains("`inc` needs a number") && !text.contains("(inc (f))"), "{text}");
}

#[test]
fn a_failing_test_is_traced_into_the_file_that_it_requires() {
    let tests = "(ns t (:require [clojure.test :refer :all] [hw])) (deftest a (is (= 1 (hw/g 0))))";
    let code = "(ns hw)\n(defn f [n] (when (pos? n) n))\n(defn g [n] (inc (f n)))";
    let run = Folder::with(&[("t.clj", tests), ("hw.clj", code)]).run(&["test", "t.clj"]);
    assert!(run.out.contains("on line 2, the test (pos? n) failed"), "{}", run.out);
}

#[test]
fn a_name_is_not_taken_for_what_it_only_looks_like() {
    let text = message("(defn default-size [a b] a)\n(inc size)\n(default-size size 3)");
    assert!(!text.contains("further down"), "{text}");
    let text = message("(def n (first []))\n(letfn [(f [n] (inc n))] (f (get {} :k)))");
    assert!(!text.contains("first []"), "{text}");
}

#[test]
fn a_programs_own_message_is_not_taken_for_falkens() {
    for own in ["Divide by zero", "No matching clause: 3", "Key must be integer"] {
        let text =
            message(&format!("(defmacro fail [m] `(throw (Exception. ~m)))\n(fail {own:?})"));
        assert!(text.starts_with(&format!("error: {own} -->")) && !text.contains("hint"), "{text}");
    }
}

#[test]
fn a_local_that_a_macro_binds_is_not_taken_for_a_global() {
    let start =
        "(defmacro with [[name value] body] `(let [~name ~value] ~body)) (def n (first []))";
    for form in ["(with [n (get {} :k)] (inc n))", "(as-> (get {} :k) n (inc n))"] {
        let text = message(&format!("{start}\n{form}"));
        assert!(!text.contains("first []"), "{text}");
    }
    let text = message(&format!("{start}\n(with [n (get {{}} :k)] (inc n))"));
    assert!(text.contains("(get {} :k) gave nil"), "{text}");
}
