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
    check(
        "(sum-squares 2)",
        &[],
        expect![[r#"
        (sum-squares 2)
        | (square 2)
        | => 4
        | (sum-squares 1)
        | | (square 1)
        | | => 1
        | | (sum-squares 0)
        | | => 0
        | => 1
        => 5
        5
    "#]],
    );
}

#[test]
fn only_and_depth_narrow_the_tree() {
    check(
        "(sum-squares 2)",
        &["--only", "square, share"],
        expect![[r#"
        (square 2)
        => 4
        (square 1)
        => 1
        5
    "#]],
    );
    check(
        "(sum-squares 9)",
        &["--depth", "1"],
        expect![[r#"
        (sum-squares 9)
        => 285  ; 18 calls inside not shown
        285
    "#]],
    );
}

#[test]
fn a_long_tree_is_folded_and_open_calls_still_return() {
    check(
        "(+ (sum-squares 500) (square 1))",
        &["--limit", "3"],
        expect![[r#"
        (sum-squares 500)
        | (square 500)
        | => 250000
        | (sum-squares 499)
        | | ... folded after 3 calls
        | => 41541750  ; 998 calls inside not shown
        => 41791750
        ... 1 more call not shown
        41791751
    "#]],
    );
}

#[test]
fn nothing_lazy_is_forced() {
    check(
        "(first (squares (iterate inc 5)))",
        &[],
        expect![[r#"
        (squares (...))
        => (...)  ; lazy
        (square 5)
        => 25
        25
    "#]],
    );
    check(
        "(apply head (iterate noisy 1))",
        &[],
        expect![[r#"
        (head 1 ...)
        => 1
        1
    "#]],
    );
}

#[test]
fn long_values_are_shortened() {
    check(
        "(count (head (vec (range 1000))))",
        &[],
        expect![[r#"
        (head [0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 ...])
        => [0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 ...]
        1000
    "#]],
    );
}

#[test]
fn an_exception_is_shown_and_then_reported_as_usual() {
    check(
        "(share 0)",
        &[],
        expect![[r#"
        (share 0)
        | (square 2)
        | => 4
        !! ArithmeticException: Divide by zero
        error: `/` cannot divide by zero
         --> my.clj:5:17
          |
        5 | (defn share [n] (/ (square 2) n))
          |                 ^^^^^^^^^^^^^^^^
          in share, called at -e:1:1
        hint: test the divisor with zero? first. The count of an empty collection is 0.
    "#]],
    );
    let plain = Folder::with(&[("my.clj", PROGRAM)]).run(&["-i", "my.clj", "-e", "(share 0)"]);
    assert_eq!(trace("(share 0)", &[]).failed(), plain.failed());
}

#[test]
fn the_program_sees_no_difference() {
    check(
        "[(fn? noisy) (with-out-str (noisy 1)) (noisy 2)]",
        &[],
        expect![[r#"
        (noisy 1)
        => 1
        (noisy 2)
        x is 2
        => 2
        [true "x is 1" 2]
    "#]],
    );
}

#[test]
fn a_function_stored_in_data_is_traced() {
    check(
        "((:grow strategies) 3)",
        &[],
        expect![[r#"
        (square 3)
        => 9
        9
    "#]],
    );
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
    expect![[r#"
        [square]
        (square 2)
        => 4
        4
        #'user/square
        (square 3)
        => 0
        0
        []
        0
    "#]]
    .assert_eq(&(run.out + &run.err));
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
