//! The built-in vars: which exist, and that each is documented truly.

use std::collections::BTreeSet;

use crate::support::{Folder, falken, project};

/// The public vars of JVM Clojure 1.12 in the namespaces that falken has.
const JVM_VARS: &str = include_str!("../data/jvm_vars.txt");

#[test]
fn the_list_of_missing_vars_is_true() {
    let code =
        "(run! println (remove (comp requiring-resolve symbol) (re-seq #\"\\S+\" (slurp *in*))))";
    let missing = Folder::with(&[]).run_with_input(&["-e", code], JVM_VARS).ok();
    let missing: BTreeSet<&str> =
        missing.lines().map(|var| var.trim_start_matches("clojure.core/")).collect();

    let (_, table) =
        include_str!("../../docs/differences.md").split_once("## Missing vars").unwrap();
    let cells = table.lines().filter_map(|row| row.split('|').nth(1));
    let listed: BTreeSet<&str> =
        cells.flat_map(|cell| cell.split('`').skip(1).step_by(2)).collect();
    assert_eq!(missing, listed);
}

#[test]
fn every_public_var_is_documented_and_every_example_holds() {
    let script = project("tests/data/docs_check.clj");
    let namespaces: BTreeSet<&str> =
        JVM_VARS.lines().filter_map(|var| Some(var.split_once('/')?.0)).collect();
    let args: Vec<&str> = [script.to_str().unwrap(), "queens", "plot", "clojure.stacktrace"]
        .into_iter()
        .chain(namespaces)
        .collect();
    let report = falken(&args).ok();
    let with_examples: usize = report.trim().parse().unwrap_or_else(|_| panic!("{report}"));
    assert!(with_examples >= 100, "only {with_examples} vars have an example");
}

#[test]
fn what_needs_a_jvm_says_so_and_names_something_else() {
    for (code, instead) in [
        ("(java.util.Calendar/getInstance)", "LocalDate"),
        ("(System/console)", "read-line"),
        ("(java.util.ArayList.)", "java.util.ArrayList"),
        ("(InheritableThreadLocal.)", "atom"),
        ("(proxy [Thread] [])", "reify"),
        ("(clojure.java.io/input-stream \"a\")", "slurp"),
    ] {
        let report = falken(&["-e", code]).failed();
        assert!(report.contains("falken has no JVM") && report.contains(instead), "{report}");
    }
}

#[test]
fn a_refusal_says_what_is_wrong_in_plain_words() {
    for (code, words) in [
        ("(Math/PI 2)", "`Math/PI` is a value, not a function"),
        ("(case 1 2 :a 2 :b)", "`case` has 2 as a test twice"),
        ("(require 'clojure.test) (clojure.test/are [a b] a 1)", "one value for each name"),
        ("(defprotocol P (f [this])) (fn [] (f 1 2))", "`f` takes [this], but is given 2"),
        ("(deftype T [^:volatile-mutable n]) (.-n (T. 1))", "only the methods of its type"),
        ("(defn f [x . more] x)", "[x & more]"),
    ] {
        let report = falken(&["-e", code]).failed();
        assert!(report.contains(words), "{report}");
    }
}

#[test]
fn a_closure_inside_code_gets_a_warning() {
    let run = falken(&["-e", "(eval (list (partial + 1) 2))"]);
    assert!(run.err.contains("which the JVM cannot compile"), "{}", run.err);
    assert_eq!(falken(&["-e", "(eval (list inc (.length \"a\")))"]).err, "");
}

#[test]
fn system_in_is_standard_input() {
    let code = "(prn (read-line) (line-seq (clojure.java.io/reader System/in)))";
    let out = Folder::with(&[]).run_with_input(&["-e", code], "a\nb\nc\n").ok();
    assert_eq!(out, "\"a\" (\"b\" \"c\")\n");
}

#[test]
fn the_classpath_declares_data_readers() {
    let folder = Folder::with(&[
        ("data_readers.clj", "{my/twice doubling/twice}"),
        ("doubling.clj", "(ns doubling) (defn twice [x] (* 2 x))"),
    ]);
    assert_eq!(folder.run(&["-e", "(require 'doubling) (prn #my/twice 4)"]).ok(), "8\n");
    folder.write("data_readers.clj", "{my/twice twice}");
    let report = folder.run(&["-e", "#my/twice 4"]).failed();
    assert!(report.contains("data_readers.clj is not a map from tags"), "{report}");
}
