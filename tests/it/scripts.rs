//! The arguments that `clojure.main` takes, and the four built-in functions by their bare names.

use crate::support::{Folder, falken};

#[test]
fn preparations_run_in_order_and_then_the_script_with_its_arguments() {
    let folder =
        Folder::with(&[("a.clj", "(def x 1)"), ("b.clj", "(prn x y *command-line-args*)")]);
    let run =
        folder.run(&["--init", "a.clj", "-e", "(def y (inc x)) nil [x]", "b.clj", "one", "-e"]);
    assert_eq!(run.ok(), "#'user/y\n[1]\n1 2 (\"one\" \"-e\")\n");
}

#[test]
fn a_main_function_is_found_on_the_classpath() {
    let folder = Folder::with(&[(
        "src/my_app/core.clj",
        "(ns my-app.core) (defn -main [& args] (prn args))",
    )]);
    assert_eq!(folder.run(&["-cp", "src", "-m", "my-app.core", "x"]).ok(), "(\"x\")\n");
}

#[test]
fn a_dash_reads_the_script_from_standard_input() {
    assert_eq!(
        Folder::with(&[]).run_with_input(&["-", "x"], "(prn *command-line-args*) 5").ok(),
        "(\"x\")\n"
    );
}

#[cfg(unix)]
#[test]
fn standard_input_that_cannot_be_read_is_an_error() {
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_falken"));
    let output = command.arg("-").stdin(std::fs::File::open(".").unwrap()).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
}

#[test]
fn an_uncaught_error_has_its_place_and_exits_1() {
    let run = Folder::with(&[("a.clj", "(println 1)\n  (/ 1 0)")]).run(&["a.clj"]);
    assert_eq!(run.out, "1\n");
    assert!(run.failed().contains("a.clj:2:3"));
}

#[test]
fn exit_sets_the_code_and_skips_finally() {
    let run = falken(&["-e", "(try (System/exit 3) (finally (println 1)))"]);
    assert_eq!((run.code, run.out.as_str()), (Some(3), ""));
}

#[test]
fn a_second_file_gets_a_note_that_it_was_not_loaded() {
    let run = Folder::with(&[("a.clj", ""), ("b.clj", "(println 1)")]).run(&["a.clj", "b.clj"]);
    assert!(run.err.contains("b.clj was not loaded"), "{}", run.err);
    assert_eq!(run.ok(), "");
}

#[test]
fn a_students_definition_replaces_a_builtin_without_a_word() {
    let run = falken(&[
        "-e",
        "(sol-count 8) (defn sol-count [n] :mine)",
        "-e",
        "[(sol-count 8) (queens/sol-count 8)]",
    ]);
    assert_eq!(run.out, "92\n#'user/sol-count\n[:mine 92]\n");
    assert!(!run.err.contains("already refers"), "{}", run.err);
}

#[test]
fn a_file_that_defines_one_of_the_four_and_leans_on_another_is_warned() {
    let leaning =
        Folder::with(&[("a.clj", "(defn sol-density [n] (/ (sol-count n) 1))")]).run(&["a.clj"]);
    assert!(
        leaning.err.contains("`sol-count` is falken's built-in")
            && leaning.err.contains("a.clj:1:27"),
        "{}",
        leaning.err
    );
    let exploring = Folder::with(&[("a.clj", "(prn (sol-count 4))")]).run(&["a.clj"]);
    assert_eq!((exploring.out.as_str(), exploring.err.as_str()), ("2\n", ""));
}

#[test]
fn a_test_of_a_builtin_is_warned_unless_that_was_asked_for() {
    let folder =
        Folder::with(&[("t.clj", "(use 'clojure.test) (deftest a (is (= 2 (sol-count 4))))")]);
    assert!(folder.run(&["t.clj"]).err.contains("built-in `sol-count`, not yours"));
    assert_eq!(folder.run(&["--builtins", "t.clj"]).err, "");
}

#[test]
fn a_file_name_without_quotes_gets_a_hint() {
    assert!(falken(&["-e", "(slurp data.txt)"]).failed().contains("in double quotes"));
}
