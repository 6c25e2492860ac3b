//! An assignment from the instructor's folder to a student's: `new --spec`, `--audit`, `--hand-in`.

use std::fs;

use crate::support::{Folder, project, run_in};

pub const REFERENCE: &str = r#"(ns hw.stats
  ;; zugzwang
  (:require [clojure.string :as str]))

(defn- zugzwang "Adds." [xs] (reduce + xs))

(defn mean
  "The mean of `xs`."
  [xs]
  (/ (zugzwang xs) (count xs)))

(defn above
  "Those of `xs` that are above their mean, or above `limit`."
  ([xs] (above xs (mean xs)))
  ([xs limit] (filter #(> % limit) xs)))

(defn words
  "The words of `text`."
  [text]
  (str/split text #" "))
"#;
const PUBLIC: &str = "(ns hw.public-test (:require [clojure.test :refer :all] [hw.stats :as s]))
(deftest mean-of-two (is (= 3/2 (s/mean [1 2]))))
(deftest above-the-mean (is (= [5 9] (s/above [1 5 2 9]))))
(deftest splits (is (= [\"a\" \"b\"] (s/words (slurp \"data/words.txt\")))))
;; zugzwang
(def zugzwang-data [7])
(deftest kept-back (is (= 7 (s/mean zugzwang-data))))";
const HIDDEN: &str = "(ns hw.hidden-test (:require [clojure.test :refer :all] [hw.stats :as s]))
(deftest zugzwang-test (is (= [987654] (s/above [1 987654] 3))))
(deftest free (is (fn? s/mean)))";
const SPEC: &str = r#"{:version 1 :title "Homework <1>" :reference "solution.clj" :provided ["data"]
 :tests {:files ["public_test.clj" "hidden_test.clj"] :public ["public_test.clj"] :points 60
         :weights {zugzwang-test 1} :visibilities {zugzwang-test :hidden kept-back :after-due-date}}
 :required {mean [1] above [1 2] words [1]}
 :late {:penalty 5 :due "2026-10-01T12:00:00Z"}
 :handout {:text "Do some statistics." :answers true}
 :limits {:seconds 100}}"#;

/// An instructor's folder, in `hw`.
pub fn course() -> Folder {
    Folder::with(&[
        ("hw/spec.edn", SPEC),
        ("hw/solution.clj", REFERENCE),
        ("hw/public_test.clj", PUBLIC),
        ("hw/hidden_test.clj", HIDDEN),
        ("hw/data/words.txt", "a b"),
    ])
}

#[test]
fn a_handout_leaves_out_the_data_of_hidden_tests() {
    let folder = course();
    folder.write("hw/data/answers.csv", "987654");
    folder.write("hw/hidden_test.clj", format!("{HIDDEN}\n(def held \"data/answers.csv\")"));
    folder.write("hw/spec.edn", SPEC.replace(":provided [", ":provided [\"data/answers.csv\" "));
    let written = folder.run(&["new", "out", "--spec", "hw/spec.edn"]).ok();
    assert!(written.contains("words.txt") && !written.contains("answers.csv"), "{written}");
}

#[test]
fn a_handout_holds_nothing_hidden_and_every_command_works_in_it() {
    let folder = course();
    let written = folder.run(&["new", "out", "--spec", "hw/spec.edn"]).ok();
    let files: Vec<_> = written.lines().filter_map(|line| line.strip_prefix("Wrote ")).collect();
    assert_eq!(files.len(), 7, "{written}");
    for file in files {
        let text = fs::read_to_string(folder.path().join(file)).unwrap();
        assert!(
            !["zugzwang", "987654", "kept-back", "reduce"].iter().any(|it| text.contains(it)),
            "{text}"
        );
    }
    let out = folder.path().join("out");
    let run = |args: &[&str]| run_in(&out, args, "");
    let first = run(&["test"]);
    assert!(
        first.out.contains("mean is not written yet") && first.out.lines().count() < 15,
        "{first:?}"
    );
    assert_eq!(
        (run(&["check"]).ok(), run(&["fmt", "--check"]).ok()),
        (String::new(), String::new())
    );
    assert!(run(&["graph"]).ok().contains("The mean of `xs`."));
    assert!(run(&["check", "--hand-in"]).out.ends_with("Not ready.\n"));

    folder.write("out/src/hw/stats.clj", REFERENCE.replace("(count xs)", "(inc (count xs))"));
    let wrong = run(&["test"]).out;
    assert!(wrong.contains("`mean` is wrong") && wrong.contains("should give  3/2"), "{wrong}");
    folder.write("out/src/hw/stats.clj", REFERENCE);
    assert!(run(&["check", "--hand-in"]).ok().contains("Ready to hand in"));
    assert_eq!(run_in(&out, &[], "(mean [2 4])").ok(), "3\n");
    assert!(folder.run(&["grade", "--spec", "hw/spec.edn", "out"]).ok().contains("60 / 60"));
    assert!(
        folder.run(&["new", "out", "--spec", "hw/spec.edn"]).failed().contains("already there")
    );
}

#[test]
fn a_hand_in_says_when_no_test_was_run() {
    let folder = course();
    folder.write("hw/spec.edn", SPEC.replace(":public [\"public_test.clj\"]", ":public []"));
    folder.run(&["new", "out", "--spec", "hw/spec.edn"]).ok();
    let said = run_in(&folder.path().join("out"), &["check", "--hand-in"], "");
    assert!(said.out.contains("none of your answers was checked"), "{said:?}");
}

#[test]
fn the_queens_handout_is_ready_once_it_has_its_code_and_its_picture() {
    let folder = Folder::with(&[]);
    folder.run(&["new", ".", "--name", "x"]).ok();
    assert!(folder.run(&["test"]).out.lines().count() < 15);
    folder.write("x_project1.clj", fs::read(project("lisp/project1.clj")).unwrap());
    assert!(folder.run(&["check", "--hand-in"]).out.contains("FAILED  file *_project1.png"));
    folder.write("x_project1.png", fs::read(project("docs/images/counts.png")).unwrap());
    folder.run(&["check", "--hand-in"]).ok();
    // As an earlier release made it.
    fs::remove_file(folder.path().join("assignment.edn")).unwrap();
    folder.run(&["check", "--hand-in"]).ok();
}

#[test]
fn the_streams_lesson_is_an_assignment() {
    let (folder, spec) = (Folder::with(&[]), project("lisp/streams/spec.edn"));
    folder.run(&["new", ".", "--spec", spec.to_str().unwrap()]).ok();
    assert!(folder.run(&["test"]).out.contains("cons-stream is not written yet"));
    folder.write("streams.clj", fs::read(project("lisp/streams/streams.clj")).unwrap());
    folder.run(&["test", "--test-timeout", "100"]).ok();
}

#[test]
fn an_audit_lists_free_points_and_changes_that_no_test_catches() {
    let report = course().run(&["grade", "--spec", "hw/spec.edn", "--audit"]).ok();
    assert!(report.starts_with("The reference gets 60 of 60 points."), "{report}");
    assert!(
        report.contains("The starter passes 1 test, which") && report.contains("\n  free\n"),
        "{report}"
    );
    assert!(
        report.contains("solution.clj:15:25: `>` to `>=`") && !report.contains("`filter` to"),
        "{report}"
    );
}

#[test]
fn an_audit_fails_on_a_wrong_reference_or_a_verdict_that_is_luck() {
    for (more, cause) in [
        ("(deftest a (is (= 1 (s/mean [2]))))", Some("the reference gets")),
        (
            "(def n (atom 0)) (deftest a (is (= 1 (swap! n inc)))) (deftest b (is (= 2 (swap! n inc))))",
            Some("another order"),
        ),
        ("(def drawn (rand-int 9)) (deftest a (is (= drawn FIRST)))", Some("another seed")),
        ("(deftest a (let [n (rand-int 9)] (is (= n (s/mean [n n])))))", None),
    ] {
        let folder = course();
        let outcomes = (0..if more.contains("FIRST") { 9 } else { 1 }).map(|first| {
            folder.write(
                "hw/hidden_test.clj",
                format!("{HIDDEN}{}", more.replace("FIRST", &first.to_string())),
            );
            folder.run(&["grade", "--spec", "hw/spec.edn", "--audit"])
        });
        let is_expected = |run: crate::support::Run| {
            run.code == Some(cause.is_some().into())
                && run.out.contains(cause.unwrap_or("No verdict"))
        };
        assert!(outcomes.into_iter().any(is_expected), "{more}");
    }
}

#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
#[test]
fn the_autograder_keeps_the_assignments_folders() {
    let folder = course();
    folder.write("hw/submissions/ann/notes.txt", "");
    folder.write("hw/submissions/ann/a.clj", "");
    // A debug build is slow to compress.
    folder.write("small", &fs::read(env!("CARGO_BIN_EXE_falken")).unwrap()[..64]);
    let listed = folder
        .run(&["grade", "--spec", "hw/spec.edn", "--autograder", "a.zip", "--binary", "small"])
        .ok();
    assert!(listed.contains("data/words.txt") && !listed.contains("submissions"), "{listed}");
    let mut zip =
        zip::ZipArchive::new(fs::File::open(folder.path().join("a.zip")).unwrap()).unwrap();
    zip.extract(folder.path().join("source")).unwrap();
    fs::remove_file(folder.path().join("source/falken")).unwrap();
    std::os::unix::fs::symlink(env!("CARGO_BIN_EXE_falken"), folder.path().join("source/falken"))
        .unwrap();
    folder.write("submission/stats.clj", REFERENCE);
    folder.write("results/stdout", "");
    for script in ["source/setup.sh", "source/run_autograder"] {
        let mut command = std::process::Command::new(folder.path().join(script));
        assert!(command.env("AUTOGRADER", folder.path()).output().unwrap().status.success());
    }
    assert!(
        fs::read_to_string(folder.path().join("results/results.json"))
            .unwrap()
            .contains("\"score\": 60")
    );
}
