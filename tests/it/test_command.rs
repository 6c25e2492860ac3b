//! `falken test`.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use expect_test::expect;

use crate::support::{Folder, Run, project};

fn with_tests(body: &str) -> String {
    format!("(use 'clojure.test)\n{body}\n")
}

fn run(body: &str, options: &[&str]) -> Run {
    Folder::with(&[("a_test.clj", &with_tests(body))]).run(&[&["test"], options].concat())
}

/// Standard output, from a run that must have failed.
#[track_caller]
fn failures(body: &str) -> String {
    let run = run(body, &[]);
    assert_eq!(run.code, Some(1), "{run:?}");
    run.out
}

#[test]
fn tests_run_once_in_source_order_inside_their_fixtures() {
    let body = "(use-fixtures :once (fn [run] (println 'once) (run)))
        (use-fixtures :each (fn [run] (print \"each \") (run)))
        (deftest z (println 'z) (is true)) (deftest a (println 'a) (is true))
        (deftest m (println 'm) (are [n] (pos? n) 1 2))
        (run-tests) (run-all-tests) (a)";
    expect![[r#"
        Loaded a_test.clj

        Testing user
        once
        each z
        each a
        each m

        Ran 3 tests containing 4 assertions.
        0 failures, 0 errors.
    "#]]
    .assert_eq(&run(body, &[]).ok());
}

#[test]
fn the_starter_fails_until_it_is_written() {
    let folder = Folder::with(&[]);
    folder.run(&["new", "work", "--name", "smith"]).ok();
    let unwritten = folder.run(&["test", "work"]);
    assert!(unwritten.out.contains("qextends? is not written yet"), "{unwritten:?}");
    assert_eq!(unwritten.code, Some(1));

    folder.write("work/smith_project1.clj", std::fs::read(project("lisp/project1.clj")).unwrap());
    for path in ["work", "work/public_test.clj"] {
        let run = folder.run(&["test", path]);
        assert_eq!(run.err, "");
        assert!(
            run.ok().ends_with("Ran 5 tests containing 11 assertions.\n0 failures, 0 errors.\n")
        );
    }
}

#[test]
fn a_builtin_never_passes_for_the_students_work() {
    let body = "(deftest eight (is (= 92 (sol-count 8)))) (deftest other (is true))";
    let refused = run(body, &[]);
    assert!(refused.out.ends_with("Ran 2 tests containing 2 assertions.\n0 failures, 1 errors.\n"));
    let error = refused.failed();
    assert!(error.contains("define your own") && error.contains("--builtins"), "{error}");
    assert!(run(body, &["--builtins"]).ok().contains("0 failures, 0 errors."));
}

#[test]
fn each_subfolder_has_a_fresh_interpreter_and_its_own_solution() {
    let test =
        |name| with_tests(&format!("(deftest t (is (= '{name} who)) (is (nil? (resolve 'left))))"));
    let folder = Folder::with(&[
        ("one/Ann_Project1.clj", "(def who 'ann)"),
        ("one/a_test.clj", &(test("ann") + "(deftest leave (is (intern 'user 'left 1)))")),
        ("two/project1.clj", "(def who 'bo)"),
        ("two/a_test.clj", &test("bo")),
        ("two/._a_test.clj", "\0\0"),
    ]);
    assert!(folder.run(&["test"]).ok().contains("Ran 3 tests containing 5 assertions."));
}

#[test]
fn only_picks_tests_and_refuses_an_unknown_name() {
    let body = "(deftest good (is true)) (deftest bad (is false))";
    assert!(run(body, &["--only", "good"]).ok().contains("Ran 1 tests"));
    assert!(run(body, &["--only", "god"]).failed().contains("the nearest name is `good`"));
}

#[test]
fn no_tests_are_no_success() {
    assert!(run("", &[]).failed().contains("no tests were run"));
    assert!(Folder::with(&[]).run(&["test"]).failed().contains("no test files"));
    assert!(Folder::with(&[]).run(&["test", "gone.clj"]).failed().contains("gone.clj"));
}

#[test]
fn an_exit_is_a_failure() {
    assert!(run("(deftest t (is true)) (System/exit 0)", &[]).failed().contains("did not load"));
    let out = failures("(deftest quits (System/exit 0)) (deftest later (is true))");
    assert!(
        out.ends_with("Ran 2 tests containing 2 assertions.\n0 failures, 1 errors.\n"),
        "{out}"
    );
}

#[test]
fn a_time_limit_ends_the_run() {
    let run = run("(deftest endless (loop [] (recur)))", &["--timeout", "0.5"]);
    assert!(format!("{}{}", run.out, run.err).contains("the time limit"), "{run:?}");
    assert_eq!(run.code, Some(1));
}

#[test]
fn two_tests_with_one_name_get_a_warning() {
    let run = run("(deftest t (is false))\n(deftest t (is true))", &[]);
    assert!(run.err.contains("two tests are called `t`, so the one at a_test.clj:2:1"), "{run:?}");
    assert!(run.ok().contains("Ran 1 tests"));
}

#[test]
fn a_failure_that_goes_straight_to_report_counts() {
    assert!(failures("(deftest t (report {:type :fail}))").contains("1 failures"));
}

#[test]
fn a_failure_says_where_large_values_differ() {
    let differ = |left: &str, right: &str| {
        let out = failures(&format!("(deftest t (is (= {left} {right})))"));
        out.lines().find_map(|line| line.strip_prefix("  differ: ")).unwrap().to_owned()
    };
    expect!["at index 500, the first has 500 and the second :x"]
        .assert_eq(&differ("(range 1000)", "(assoc (vec (range 1000)) 500 :x)"));
    expect![
        "at key :boards, then index 1, the second ends after 2 items, and the first goes on with 4"
    ]
    .assert_eq(&differ("{:boards [[2 4 1 3] [3 1 4 2]]}", "{:boards [[2 4 1 3] [3 1]]}"));
    expect!["only the first has 0; only the second has 40"]
        .assert_eq(&differ("(set (range 40))", "(set (range 1 41))"));
    expect!["the first ends after 2 items, and the second goes on with 2"]
        .assert_eq(&differ("[0 1]", "(range)"));
}

#[test]
fn a_value_that_is_endless_at_every_level_is_cut_short() {
    let out = failures("(deftest t (is (= 1 (nth (iterate repeat (range)) 8))))");
    assert!(out.contains("(((0 1 2 3") && out.len() < 2000, "{out}");
}

#[test]
fn a_failure_names_the_slips_that_raise_no_error() {
    assert!(failures("(deftest t (is (= [1/128] [(/ 2 256.0)])))").contains("Use `==`"));
    assert!(
        failures("(deftest t (is (= [[1 3 5]] [(conj '(1 3) 5)])))")
            .contains("`conj` adds to the front")
    );
    let used = "(defn used? [board rank] (contains? board rank))";
    assert!(
        failures(&format!("{used} (deftest t (is (used? [5 7] 7)))")).contains("asks for an index")
    );
    assert!(
        !failures(&format!("{used} (deftest t (is (not (used? [5] 5))) (is (= 1 2)))"))
            .contains("hint")
    );
}

#[test]
fn an_error_in_a_test_gets_the_full_message() {
    let out = failures(
        "(defn newest [board] (nth board (count board)))\n(deftest t (is (newest [2 4])))",
    );
    assert!(
        out.contains("ERROR in (t) (a_test.clj:3)") && out.contains("--> a_test.clj:2:22"),
        "{out}"
    );
    assert!(out.contains("hint: "), "{out}");
}

#[test]
fn deep_nesting_gets_one_warning() {
    let warnings = |depth: usize| {
        let body = format!(
            "(defn down [n] (if (zero? n) 0 (inc (down (dec n)))))
             (deftest a (is (down {depth}))) (deftest b (is (down {depth})))"
        );
        let run = run(&body, &[]);
        assert_eq!(run.code, Some(0));
        run.err.matches("over 2,000 deep").count()
    };
    assert_eq!((warnings(1500), warnings(3000)), (0, 1));
}

#[test]
fn reports_for_ci_hold_nothing_else_and_keep_text_as_text() {
    let body =
        "(println \"noise\") (deftest a<b (is (= \"<&\\u0001\" 1))) (deftest fine (is true))";
    let json: serde_json::Value =
        serde_json::from_str(&run(body, &["--format", "json"]).out).unwrap();
    assert_eq!(
        (&json["tests"][0]["status"], &json["tests"][1]["status"]),
        (&"failed".into(), &"passed".into())
    );
    let junit = run(body, &["--format", "junit"]);
    assert!(
        junit.out.starts_with("<?xml")
            && junit.out.contains("tests=\"2\" failures=\"1\" errors=\"0\"")
    );
    assert!(
        junit.out.contains("name=\"a&lt;b\"") && junit.out.contains("&lt;&amp;\u{FFFD}"),
        "{junit:?}"
    );
    assert!(junit.failed().contains("noise"));
}

#[test]
fn watch_runs_again_after_a_save_by_renaming() {
    let folder = Folder::with(&[("a_test.clj", &with_tests("(deftest t (loop [] (recur)))"))]);
    let mut command = Command::new(env!("CARGO_BIN_EXE_falken"));
    command.args(["test", "--watch", "--timeout", "120"]).current_dir(folder.path());
    let mut watcher = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let mut lines = BufReader::new(watcher.stdout.take().unwrap()).lines().map(Result::unwrap);
    lines.find(|line| line == "Testing user").unwrap();

    folder.write("draft", with_tests("(deftest t (is true))"));
    std::fs::rename(folder.path().join("draft"), folder.path().join("a_test.clj")).unwrap();
    let summary = lines.find(|line| line.contains("failures"));
    watcher.kill().and_then(|()| watcher.wait()).unwrap();
    assert_eq!(summary.unwrap(), "0 failures, 0 errors.");
}

#[test]
fn a_folders_solution_is_not_replaced_by_its_namesake_in_the_current_one() {
    let test =
        "(load-file \"x_project1.clj\") (use 'clojure.test) (deftest t (is (= :inner whose)))";
    let files = [
        ("x_project1.clj", "(def whose :outer)"),
        ("a/x_project1.clj", "(def whose :inner)"),
        ("a/a_test.clj", test),
    ];
    assert!(Folder::with(&files).run(&["test", "a"]).ok().contains("0 failures, 0 errors."));
}

#[test]
fn a_builtin_brought_in_by_require_gets_a_warning() {
    let run =
        run("(require '[queens :refer [sol-count]]) (deftest t (is (= 2 (sol-count 4))))", &[]);
    assert!(run.err.contains("built-in `sol-count`, not yours"), "{run:?}");
}

#[test]
fn tests_that_check_nothing_get_a_warning() {
    assert!(run("(deftest t (= 1 2))", &[]).err.contains("check nothing"));
}

#[test]
fn the_starters_plot_does_not_fall_back_on_the_builtin() {
    let folder = Folder::with(&[]);
    folder.run(&["new", ".", "--name", "x"]).ok();
    folder.write("x_project1.clj", "");
    assert!(folder.run(&["plot.clj"]).failed().contains("`sol-count` is not defined"));
}

#[test]
fn an_endless_loop_or_a_deep_recursion_fails_one_test() {
    let body = "(defn down [n] (if (zero? n) 0 (inc (down (dec n)))))
        (deftest endless (loop [] (recur))) (deftest deep (is (down 9000))) (deftest fine (is true))";
    let out = run(body, &["--test-timeout", "2"]).out;
    assert!(out.contains("--test-timeout") && out.contains("--max-depth"), "{out}");
    assert!(
        out.ends_with("Ran 3 tests containing 3 assertions.\n0 failures, 2 errors.\n"),
        "{out}"
    );
    assert_eq!(out.matches("Loaded").count(), 1);
    run(body, &["--only", "deep", "--max-depth", "10000"]).ok();
}

#[test]
fn a_test_file_that_does_not_load_fails_alone() {
    let (broken, sound) =
        (with_tests("(deftest a (is true)) (/ 1 0)"), with_tests("(deftest b (is true))"));
    let run = Folder::with(&[("a_test.clj", &broken), ("b_test.clj", &sound)]).run(&["test"]);
    assert!(run.out.contains("Ran 1 tests"), "{run:?}");
    assert!(run.failed().contains("a_test.clj did not load"));
}

#[test]
fn a_file_that_runs_its_own_tests_has_them_run_in_its_namespace() {
    let body = "(ns mine (:use clojure.test)) (defmacro m [] 1) (deftest t (is (= 1 (macroexpand '(m))))) (run-tests)";
    run(body, &[]).ok();
}
