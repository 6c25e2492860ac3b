//! `falken trace`, and `trace` in the REPL.

use expect_test::{Expect, expect};

use crate::support::{Folder, Run, falken, project};

const PROGRAM: &str = "
(defn square [x] (* x x))
(defn sum-squares [n] (if (zero? n) 0 (+ (square n) (sum-squares (dec n)))))
(defn squares [xs] (map square xs))
(defn share [n] (/ (square 2) n))
(defn head [& items] (first items))
(defn noisy [x] (print \"x is\" x) x)
(def strategies {:grow square})
";

fn trace(expression: &str, options: &[&str]) -> Run {
    Folder::with(&[("my.clj", PROGRAM)])
        .run(&[&["trace", "my.clj", "-e", expression], options].concat())
}

#[track_caller]
fn check(expression: &str, options: &[&str], expected: Expect) {
    let run = trace(expression, options);
    expected.assert_eq(&(run.out + &run.err));
}

#[test]
fn calls_form_a_tree_with_arguments_and_results() {
    check("(sum-squares 2)", &[], expect![[""]]);
}

#[test]
fn only_and_depth_narrow_the_tree() {
    check("(sum-squares 2)", &["--only", "square, share"], expect![[""]]);
    check("(sum-squares 9)", &["--depth", "1"], expect![[""]]);
}

#[test]
fn a_long_tree_is_folded_and_open_calls_still_return() {
    check("(+ (sum-squares 500) (square 1))", &["--limit", "3"], expect![[""]]);
}

#[test]
fn nothing_lazy_is_forced() {
    check("(first (squares (iterate inc 5)))", &[], expect![[""]]);
    check("(apply head (iterate noisy 1))", &[], expect![[""]]);
}

#[test]
fn long_values_are_shortened() {
    check("(count (head (vec (range 1000))))", &[], expect![[""]]);
}

#[test]
fn an_exception_is_shown_and_then_reported_as_usual() {
    check("(share 0)", &[], expect![[""]]);
    let plain = Folder::with(&[("my.clj", PROGRAM)]).run(&["-i", "my.clj", "-e", "(share 0)"]);
    assert_eq!(trace("(share 0)", &[]).failed(), plain.failed());
}

#[test]
fn the_program_sees_no_difference() {
    check("[(fn? noisy) (with-out-str (noisy 1)) (noisy 2)]", &[], expect![[""]]);
}

#[test]
fn a_function_stored_in_data_is_traced() {
    check("((:grow strategies) 3)", &[], expect![[""]]);
}

#[test]
fn the_summary_shows_why_the_swapped_mappings_are_slow() {
    let lesson = project("lisp/streams/streams.clj");
    let tests = |search: &str| {
        let expression = format!("(count ({search} row-list 4))");
        let out = falken(&["trace", lesson.to_str().unwrap(), "-e", &expression, "--summary"]).ok();
        assert!(out.contains("calls     own ms   total ms\n") && out.ends_with("\n2\n"), "{out}");
        let row = out.lines().find_map(|line| line.strip_prefix("safe? ")).unwrap();
        row.split_whitespace().next().unwrap().parse::<u32>().unwrap()
    };
    assert_eq!((tests("queens"), tests("queens-swapped")), (60, 624));
}

#[test]
fn a_run_that_is_stopped_still_gets_its_summary() {
    let run = trace("(while true (square 1))", &["--summary", "--timeout", "2"]);
    assert!(run.code == Some(1) && run.out.contains("\nsquare "), "{run:?}");
}

#[test]
fn only_the_learners_functions_can_be_traced() {
    for (name, words) in [
        ("sqare", "no function called `sqare`"),
        ("map", "`map` is built in"),
        ("strategies", "`strategies` is {:grow square}"),
    ] {
        let message = trace("1", &["--only", name]).failed();
        assert!(message.contains(words), "{message}");
    }
}

#[test]
fn the_repl_traces_until_untrace_and_through_a_redefinition() {
    let input =
        "(trace square)\n(square 2)\n(defn square [x] 0)\n(square 3)\n(untrace)\n(square 4)\n";
    let run = Folder::with(&[("my.clj", PROGRAM)]).run_with_input(&["repl", "my.clj"], input);
    expect![[""]].assert_eq(&(run.out + &run.err));
}

#[test]
fn the_names_are_the_repls_alone_and_yield_to_the_learner() {
    for name in ["trace", "untrace", "step"] {
        assert_eq!(falken(&["-e", &format!("(nil? (resolve '{name}))")]).ok(), "true\n");
        let input = format!("(defn {name} [n] (if (pos? n) ({name} (dec n)) :mine))\n({name} 1)\n");
        let run = Folder::with(&[]).run_with_input(&[], &input);
        assert_eq!(run.out + &run.err, format!("#'user/{name}\n:mine\n"));
    }
}
