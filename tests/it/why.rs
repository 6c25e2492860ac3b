//! `falken why`.

use expect_test::expect;
use serde_json::Value;

use crate::assignments::{REFERENCE, course};
use crate::support::Folder;

const QUEENS: &str = include_str!("../../lisp/project1.clj");

fn changed(changes: &[(&str, &str)]) -> Folder {
    let code = changes.iter().fold(QUEENS.to_owned(), |code, (old, new)| {
        assert!(code.contains(old), "{old}");
        code.replace(old, new)
    });
    Folder::with(&[("x_project1.clj", &code)])
}

fn finding(folder: &Folder, args: &[&str]) -> Value {
    serde_json::from_str(&folder.run(&[&["why", "--format", "json"], args].concat()).out).unwrap()
}

#[test]
fn the_lowest_wrong_function_is_named_with_its_board_and_its_helpers() {
    let run = changed(&[("(abs (- rank other-rank))", "(- rank other-rank)")])
        .run(&["why", "x_project1.clj"]);
    assert_eq!(run.code, Some(1));
    expect![[r#"
        `qextends?` is wrong.

          (qextends? [1] 2)
          should give  false
          yours gives  true

            ┌─────┐
          2 │ · ♛ │
          1 │ ♛ · │
            └─────┘
              a b

        The queens on a1 and b2 attack each other along a rising diagonal.

        The mistake is in its own code, or in a function of yours that it calls:

          (attacks? 1 1 2) => false

        `qextend`, `sol-count` and `sol-density` are wrong only because of it.

        To walk through it:

          falken step x_project1.clj -e "(qextends? [1] 2)"
    "#]]
    .assert_eq(&run.out);
}

#[test]
fn the_difference_is_put_in_plain_words() {
    for (old, new, function, words) in [
        ("(mapcat", "(map", "qextend", "one level too deep"),
        ("(range 1 (inc n))", "(range 1 n)", "qextend", "empty"),
        ("(conj (vec partial-sol) rank)", "(cons rank partial-sol)", "qextend", "reversed"),
        ("(not-any? true? (map", "(remove true? (map", "qextends?", "a sequence where a boolean"),
        ("(count (all-solutions n))", "(inc (count (all-solutions n)))", "sol-count", "off by one"),
        ("(reduce *' (repeat n n))", "(Math/pow n n)", "sol-density", "a double"),
        ("(count (all-solutions n))", "(count (iterate inc n))", "sol-count", "does not finish"),
        ("(count (all-solutions n))", "(nth [] n)", "sol-count", "x_project1.clj:"),
        ("(defn sol-density", "(defn density", "sol-density", "does not define"),
    ] {
        let found = finding(&changed(&[(old, new)]), &[]);
        assert!(
            found["function"] == function && found["explanation"].as_str().unwrap().contains(words),
            "{new}: {found:#}"
        );
    }
}

#[test]
fn functions_that_fail_only_together_blame_the_one_that_makes_the_value() {
    let found = finding(
        &changed(&[("(vec partial-sol)", "partial-sol"), ("n %) [[]])", "n %) [()])")]),
        &[],
    );
    assert!(
        found["function"] == "sol-count"
            && found["explanation"].as_str().unwrap().contains("needs a vector"),
        "{found:#}"
    );
}

#[test]
fn a_right_program_is_never_blamed() {
    for changes in [
        &[][..],
        &[(
            "(mapcat #(extensions n %) partial-sol-list)",
            "(set (mapcat #(extensions n %) (reverse partial-sol-list)))",
        )],
        &[("(let [gaps", "(assert (every? pos? partial-sol)) (let [gaps")],
    ] {
        let found = finding(&changed(changes), &[]);
        assert!(found["function"].is_null(), "{found:#}");
    }
}

#[test]
fn another_assignments_reference_is_used_and_never_shown() {
    let folder = course();
    folder.write(
        "mine.clj",
        REFERENCE.replace("zugzwang", "total").replace("(reduce +", "(reduce *")
            + "(println (/ 1 0))",
    );
    let found = finding(&folder, &["mine.clj", "--spec", "hw/spec.edn"]);
    let explanation = found["explanation"].as_str().unwrap();
    assert!(
        found["function"] == "mean"
            && explanation.contains("(total [")
            && explanation.contains("`above` is wrong only"),
        "{found:#}"
    );
    assert!(!explanation.contains("zugzwang"));
}

#[test]
fn with_no_reference_a_failing_tests_call_is_shrunk() {
    let tests = "(use 'clojure.test) (deftest t (is (= 6 (total [1 2 nil 3]))) (is (= [2 4] (twice [1 2]))))";
    let code = |first: &str| {
        format!("{first} (defn add [a b] (+ a b)) (defn total [xs] (reduce add 0 xs))")
    };
    let folder = Folder::with(&[("a_test.clj", tests), ("a.clj", &code("(declare twice)"))]);
    let found = finding(&folder, &["a.clj"]);
    assert!(found["call"] == "(total [2 nil])" || found["call"] == "(total [nil])", "{found:#}");
    folder.write("a.clj", code("(defn twice [xs] (into () (map + xs xs)))"));
    assert!(finding(&folder, &["a.clj"])["explanation"].as_str().unwrap().contains("reversed"));
}

#[test]
fn the_repl_asks_about_the_functions_as_they_are_now() {
    let out = changed(&[])
        .run_with_input(&["repl", "x_project1.clj"], "(defn placement-count [n] (* n n))\n(why)")
        .ok();
    assert!(out.contains("`sol-density` is wrong") && out.contains("(step (sol-density"), "{out}");
}

#[test]
fn recorded_answers_blame_no_caller_for_what_it_calls() {
    let (folder, spec) = (Folder::with(&[]), crate::support::project("lisp/streams/spec.edn"));
    folder.run(&["new", ".", "--spec", spec.to_str().unwrap()]).ok();
    let right = include_str!("../../lisp/streams/streams.clj");
    folder.write("streams.clj", right.replace("(cons-stream item nil)", "(list item item)"));
    let finding = folder.run(&["why"]).out;
    assert!(finding.starts_with("`singleton` is wrong."), "{finding}");
}
