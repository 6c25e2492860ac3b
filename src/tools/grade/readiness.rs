//! Tells a student whether their work is ready to hand in, as the grader sees it.

use std::path::Path;

use super::Assignment;
use super::entry::Entry;
use super::marks::{Report, Status};
use super::supervisor::{self, Workplace};
use super::worker::Variation;
use crate::report::counted;

/// How many failures are shown in full.
const MAX_SHOWN: usize = 3;

/// What to say, and whether the folder is ready. An error is a whole message.
pub(crate) fn of(
    assignment: &Assignment,
    folder: &Path,
    worker: &impl Fn() -> Workplace,
) -> Result<(String, bool), String> {
    let report = supervisor::grade(assignment, &Entry::of(folder), Variation::default(), worker)
        .map_err(|cause| format!("error: cannot start a process to grade in: {cause}\n"))?;
    Ok(verdict(assignment, &report))
}

fn verdict(assignment: &Assignment, report: &Report) -> (String, bool) {
    let notes: String =
        report.notes.iter().map(|note| format!("{}\n\n", note.trim_end())).collect();
    if let Some(error) = &report.error {
        return (format!("{notes}{error}\nNot ready: the code does not load.\n"), false);
    }
    let (tests, checks) = report.tests.split_at(assignment.roster.len());
    let failed = || report.tests.iter().filter(|item| item.status == Status::Failed);
    let shown = tests
        .iter()
        .filter(|it| it.status == Status::Failed)
        .take(MAX_SHOWN)
        .chain(checks.iter().filter(|it| it.status == Status::Failed));
    let mut text: String = shown
        .map(|item| format!("== {} ==\n\n{}\n\n", item.name, item.output.trim_end()))
        .collect();
    let mark = |is_ok| if is_ok { "ok    " } else { "FAILED" };
    let passed = tests.iter().filter(|it| it.status == Status::Passed).count();
    text += &notes;
    text += &match tests.len() {
        0 => "There are no public tests, so none of your answers was checked.\n".to_owned(),
        all => format!("{}  {passed} of {}\n", mark(passed == all), counted(all, "public test")),
    };
    text.extend(
        checks
            .iter()
            .map(|item| format!("{}  {}\n", mark(item.status == Status::Passed), item.name)),
    );
    let is_ready = failed().next().is_none();
    (
        text + if is_ready {
            "\nReady to hand in. The grader may have more tests than these.\n"
        } else {
            "\nNot ready.\n"
        },
        is_ready,
    )
}
