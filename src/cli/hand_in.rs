//! `falken check --hand-in` for a whole folder: says whether the work is ready, as the grader sees it.

use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use super::assignment::{self, Chosen, queens_solution_at};
use super::failure::{self, Failure};
use crate::report::counted;
use crate::tools::grade::entry::Entry;
use crate::tools::grade::marks::{Report, Status};
use crate::tools::grade::worker::Variation;
use crate::tools::grade::{Assignment, supervisor};
use crate::tools::handout;
use crate::tools::spec::Spec;

/// How many failures are shown in full.
const MAX_SHOWN: usize = 3;

/// There is no verdict if the folder is no assignment's.
pub(super) fn run(folder: &Path) -> Option<ExitCode> {
    let spec = Spec::path_around(folder);
    spec.clone().or_else(|| queens_solution_at(folder))?;
    let graded = || {
        let chosen =
            spec.as_deref().map_or_else(Chosen::queens, |it| Chosen::of(Spec::read(it)?))?;
        let (assignment, folder) = match spec {
            Some(_) => (chosen.assignment.clone(), chosen.assignment.spec.folder()),
            None => (handout::public_part(&chosen.assignment)?, folder),
        };
        let report =
            supervisor::grade(&assignment, &Entry::of(folder), Variation::default(), &|| {
                assignment::worker("grade")
            });
        let report = report
            .map_err(|cause| format!("error: cannot start a process to grade in: {cause}\n"))?;
        Ok::<_, String>(verdict(&assignment, &report))
    };
    Some(match graded() {
        Ok((text, is_ready)) => {
            let code =
                failure::finish(io::stdout().write_all(text.as_bytes()).map_err(Failure::Output));
            if is_ready { code } else { ExitCode::FAILURE }
        }
        Err(message) => failure::relay(&message),
    })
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
    text += &format!(
        "{notes}{}  {passed} of {}\n",
        mark(passed == tests.len()),
        counted(tests.len(), "public test")
    );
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
