//! Finds the assignment that a command is about: a handout's, or else the built-in N-queens.

use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

use crate::queens::placement::Placement;
use crate::queens::text::{self, Style};
use crate::queens_course::wrong_board;
pub(super) use crate::queens_course::{is_queens, usual_outline};
use crate::tools::files::files_in;
use crate::tools::grade::supervisor::Workplace;
use crate::tools::grade::{self, Assignment};
use crate::tools::handout::copy_of;
use crate::tools::spec::Spec;
use crate::tools::why::finding::Finding;

const QUEENS: [(&str, &str); 5] = [
    ("project1.edn", include_str!("../../lisp/project1.edn")),
    ("project1.clj", include_str!("../../lisp/project1.clj")),
    ("public_test.clj", include_str!("../../lisp/public_test.clj")),
    ("release_test.clj", include_str!("../../lisp/release_test.clj")),
    ("plot.clj.in", include_str!("../../lisp/plot.clj.in")),
];

pub(super) struct Chosen {
    pub(super) assignment: Assignment,
    /// Draws what `why` has found.
    pub(super) picture: fn(&Finding) -> Option<String>,
    /// Holds the files of the built-in assignment.
    _folder: Option<TempDir>,
}

impl Chosen {
    /// An error is a whole message, here and below.
    pub(super) fn of(spec: Spec) -> Result<Chosen, String> {
        let picture = if is_queens(&spec) { board } else { |_: &Finding| None };
        Ok(Chosen { assignment: grade::prepare(spec, usual_outline())?, picture, _folder: None })
    }

    pub(super) fn queens() -> Result<Chosen, String> {
        let folder = copy_of(&QUEENS.map(|(name, text)| (PathBuf::from(name), text)));
        let folder =
            folder.map_err(|cause| format!("error: cannot make a temporary folder: {cause}\n"))?;
        let chosen = Chosen::of(Spec::read(&folder.path().join(QUEENS[0].0))?)?;
        Ok(Chosen { _folder: Some(folder), ..chosen })
    }

    /// The assignment that knows most about the right answers for the code at `path`, if any does.
    pub(super) fn for_answers(path: &Path) -> Result<Option<Chosen>, String> {
        match Spec::path_around(path).map(|it| Spec::read(&it)).transpose()? {
            Some(spec) if spec.reference.is_some() || !is_queens(&spec) => {
                Chosen::of(spec).map(Some)
            }
            None if queens_solution_at(path).is_none() => Ok(None),
            _ => Chosen::queens().map(Some),
        }
    }
}

/// The file itself, or the only one in the folder, if it is named like a solution for N-queens.
pub(super) fn queens_solution_at(path: &Path) -> Option<PathBuf> {
    let mut files = if path.is_dir() { files_in(path).ok()? } else { vec![path.to_owned()] };
    files.retain(|file| usual_outline().is_solution(file));
    files.pop().filter(|_| files.is_empty())
}

/// The student's own files, if the current folder is in a handout.
pub(super) fn own_files() -> Option<Vec<PathBuf>> {
    Some(Spec::read(&Spec::path_around(Path::new("."))?).ok()?.own_files())
}

/// Starts a process that does the work of this command.
pub(super) fn worker(command: &str) -> Workplace {
    let mut process = Command::new(std::env::current_exe().unwrap_or_else(|_| "falken".into()));
    process.args([command, "--worker"]);
    Workplace::Process(process)
}

/// The board of a wrong answer, drawn as text.
fn board(finding: &Finding) -> Option<String> {
    let (queens, sentence) = wrong_board(finding)?;
    let size = queens.iter().map(|it| it.rank).chain([queens.len()]).max()?;
    let picture = text::show(&Placement::new(size, queens).ok()?, Style::Fancy)?;
    Some(picture.lines().map(|line| format!("  {line}\n")).collect::<String>() + "\n" + &sentence)
}
