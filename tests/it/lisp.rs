//! Runs the tests that are written in Lisp.

use crate::support::{project, run_in};

fn test(args: &[&str]) -> String {
    run_in(&project(""), &[&["test"], args].concat(), "").ok()
}

#[test]
fn each_file_of_language_tests_passes() {
    let files =
        std::fs::read_dir(project("tests/lisp")).unwrap().map(|entry| entry.unwrap().path());
    let files: Vec<_> =
        files.filter(|file| file.to_string_lossy().ends_with("_test.clj")).collect();
    assert!(!files.is_empty());
    let failures: Vec<String> = (files.iter())
        .map(|file| run_in(&project(""), &["test", file.to_str().unwrap()], ""))
        .filter(|run| run.code != Some(0))
        .map(|run| run.out + &run.err)
        .collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn the_reference_solution_and_the_lessons_pass() {
    let out = test(&["lisp"]);
    assert!(out.contains("project1.clj") && out.contains("streams_test.clj"), "{out}");
    assert!(out.ends_with("0 failures, 0 errors.\n"), "{out}");
}

#[test]
fn the_builtins_pass_the_tests_of_the_reference_solution() {
    let out = test(&["--builtins", "lisp/public_test.clj", "lisp/release_test.clj"]);
    assert!(out.ends_with("0 failures, 0 errors.\n"), "{out}");
}
