//! Settles the verdicts of a submission that has had a say in them.
//!
//! The tests have run twice: as on the JVM, and with Clojure answering in the submission's place.
//! Failing the first is failing. Passing only the first needs a person.

use std::collections::BTreeSet;

use super::marks::Verdict;
use crate::value::scrutiny::Doubt;

pub(super) fn settle(
    as_on_jvm: Verdict,
    strict: Option<&Verdict>,
    doubts: &BTreeSet<Doubt>,
) -> Verdict {
    let sentences = || doubts.iter().map(sentence).collect::<Vec<_>>().join(" ");
    // The submission may have seen the tests' forms or values, and put them in the first report.
    let has_seen_tests = doubts
        .iter()
        .any(|it| matches!(it, Doubt::Macro(_) | Doubt::Definition(_) | Doubt::Reach(_)));
    match (as_on_jvm, strict) {
        (Verdict::Passed, Some(Verdict::Passed)) => Verdict::Passed,
        (Verdict::Passed, strict) => Verdict::NeedsPerson {
            reason: format!(
                "It passes only where the submission answers in Clojure's place. {}",
                sentences()
            ),
            report: strict.map(|it| it.report().to_owned()).unwrap_or_default(),
        },
        (_, Some(Verdict::Passed)) if has_seen_tests => Verdict::Failed(format!(
            "This test fails on the JVM, and passes once your names are kept apart from its own. {}",
            doubts.iter().filter_map(advice).collect::<Vec<_>>().join(" ")
        )),
        (_, Some(strict)) if has_seen_tests => strict.clone(),
        (verdict, _) => verdict,
    }
}

/// For the instructor.
fn sentence(doubt: &Doubt) -> String {
    match doubt {
        Doubt::Name(name) | Doubt::Macro(name) => format!(
            "It has a `{name}` of its own: if the tests mean that one, list `{name}` under :required."
        ),
        Doubt::Definition(name) => format!("The tests define `{name}`, which replaces its own."),
        Doubt::Reach(name) => format!("A macro of its own reaches the tests' `{name}`."),
        Doubt::File(name) => format!("The instructor's {name} has been written over."),
        Doubt::Equality => "An object or a comparator of its own calls unlike values equal.".into(),
        Doubt::Reducing => {
            "It changes how values of a class that is not its own are reduced.".into()
        }
        Doubt::Printing | Doubt::PrintLimits => "It changes how values are printed.".into(),
    }
}

/// For the student.
fn advice(doubt: &Doubt) -> Option<String> {
    match doubt {
        Doubt::Name(name) | Doubt::Macro(name) => {
            Some(format!("It uses your `{name}` in place of Clojure's."))
        }
        Doubt::Definition(name) => {
            Some(format!("Its `{name}` replaces yours: give yours another name."))
        }
        _ => None,
    }
}
