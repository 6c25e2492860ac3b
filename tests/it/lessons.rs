//! What is in `lisp/`, and the starter that `falken new` writes.

use std::fs;

use crate::support::{Folder, falken, project, run_in};

const LESSONS: [&str; 5] = ["streams", "merged_streams", "sum_product", "backtracking", "safety"];
const ALL_PASSED: &str = "\n0 failures, 0 errors.\n";

fn in_lisp(args: &[&str]) -> String {
    run_in(&project("lisp"), args, "").ok()
}

/// The `.out` files hold what JVM Clojure 1.12 printed.
#[test]
fn each_lesson_prints_what_the_jvm_does() {
    for lesson in LESSONS {
        let expected =
            fs::read_to_string(project(&format!("tests/it/lessons/{lesson}.out"))).unwrap();
        assert_eq!(in_lisp(&[&format!("{lesson}/{lesson}.clj")]), expected.replace("\r\n", "\n"));
    }
}

#[test]
fn each_lesson_passes_its_tests() {
    for lesson in LESSONS {
        let tests = format!("{lesson}_test.clj");
        let report = run_in(&project("lisp").join(lesson), &[&tests], "").ok();
        assert!(report.ends_with(ALL_PASSED), "{report}");
    }
}

#[test]
fn the_reference_passes_the_assignments_tests() {
    let report = in_lisp(&["-i", "project1.clj", "-i", "public_test.clj", "release_test.clj"]);
    assert_eq!(report.matches(ALL_PASSED).count(), 2, "{report}");
}

#[test]
fn the_builtins_pass_the_assignments_tests() {
    let report = in_lisp(&["-i", "public_test.clj", "release_test.clj"]);
    assert_eq!(report.matches(ALL_PASSED).count(), 2, "{report}");
}

#[test]
fn the_builtins_agree_with_the_reference_on_any_boards() {
    let mut random = fastrand::Rng::with_seed(8);
    let mut calls: Vec<String> =
        (0..=7).flat_map(|n| [format!("sol-count {n}"), format!("sol-density {n}")]).collect();
    for _ in 0..200 {
        let (n, length) = (random.usize(0..10), random.usize(0..5));
        let mut board =
            || format!("{:?}", Vec::from_iter((0..length).map(|_| random.usize(1..10))));
        calls.push(format!("qextends? {} {}", board(), n + 1));
        calls.push(format!("qextend {n} [{} {}]", board(), board()));
    }
    let reference = fs::read_to_string(project("lisp/project1.clj")).unwrap();
    let results = |namespace: &str| {
        let script: String =
            calls.iter().map(|call| format!("(prn ({namespace}/{call}))\n")).collect();
        Folder::with(&[("calls.clj", &format!("{reference}{script}"))]).run(&["calls.clj"]).ok()
    };
    let native = results("queens");
    assert_eq!(native.lines().count(), calls.len());
    assert_eq!(native, results("user"));
}

#[test]
fn the_starter_fails_until_it_is_solved_and_then_plots() {
    let folder = Folder::with(&[]);
    folder.run(&["new", ".", "--name", "Müller"]).ok();
    let unsolved = folder.run(&["public_test.clj"]).out;
    assert!(unsolved.contains("qextends? is not written yet"), "{unsolved}");
    assert!(!unsolved.contains(ALL_PASSED), "{unsolved}");

    folder.write("Müller_project1.clj", fs::read(project("lisp/project1.clj")).unwrap());
    assert!(folder.run(&["public_test.clj"]).ok().contains(ALL_PASSED));

    // The built-in counter stands in for the student's, which takes a while at n = 10.
    folder.write("Müller_project1.clj", "(def sol-count queens/sol-count)");
    folder.run(&["plot.clj"]).ok();
    folder.run(&["plot", "-o", "built-in.png"]).ok();
    let picture = |name: &str| fs::read(folder.path().join(name)).unwrap();
    assert!(picture("Müller_project1.png") == picture("built-in.png"));
}

#[test]
fn the_starter_overwrites_nothing() {
    let folder = Folder::with(&[("work/plot.clj", "mine")]);
    let error = folder.run(&["new", "work", "--name", "smith"]).failed();
    assert!(error.contains("plot.clj is already there"), "{error}");
    assert_eq!(fs::read_to_string(folder.path().join("work/plot.clj")).unwrap(), "mine");
    assert_eq!(fs::read_dir(folder.path().join("work")).unwrap().count(), 1);
}

#[test]
fn a_last_name_is_neither_a_path_nor_code() {
    for name in ["../smith", "a\"b", "van dyke", ""] {
        let run = falken(&["new", "work", "--name", name]);
        assert!(run.code == Some(2) && run.err.contains("letters, digits"), "{run:?}");
    }
}
