//! `falken check --hand-in` for a whole folder: says whether the work is ready, as the grader sees it.

use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use super::assignment::{self, Chosen, queens_solution_at};
use super::failure::{self, Failure};
use crate::tools::grade::readiness;
use crate::tools::handout;
use crate::tools::spec::Spec;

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
        readiness::of(&assignment, folder, &|| assignment::worker("grade"))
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
