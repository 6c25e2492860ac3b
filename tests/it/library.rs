//! The built-in vars: which exist, and that each is documented truly.

use std::collections::BTreeSet;

use crate::support::{falken, project};

/// The public vars of JVM Clojure 1.12 in the namespaces that falken has.
const JVM_VARS: &str = include_str!("../data/jvm_vars.txt");

#[test]
fn the_list_of_missing_vars_is_true() {
    let code = "(run! println (remove (comp requiring-resolve symbol) (line-seq *in*)))";
    let missing = crate::support::Folder::with(&[]).run_with_input(&["-e", code], JVM_VARS).ok();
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
