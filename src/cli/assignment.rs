//! Finds the assignment that a command is about: a handout's, or else the built-in N-queens.

use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

use crate::queens::ASSIGNMENT;
use crate::queens::placement::Placement;
use crate::queens::square::{Line, Square};
use crate::queens::text::{self, Style};
use crate::tools::files::files_in;
use crate::tools::grade::{self, Assignment};
use crate::tools::handout::copy_of;
use crate::tools::spec::{Outline, Spec};
use crate::tools::why::finding::Finding;

const QUEENS: [(&str, &str); 5] = [
    ("project1.edn", include_str!("../../lisp/project1.edn")),
    ("project1.clj", include_str!("../../lisp/project1.clj")),
    ("public_test.clj", include_str!("../../lisp/public_test.clj")),
    ("release_test.clj", include_str!("../../lisp/release_test.clj")),
    ("plot.clj.in", include_str!("../../lisp/plot.clj.in")),
];

/// What holds outside any handout.
pub(super) fn usual_outline() -> Outline {
    Outline {
        solutions: vec!["project1.clj".into(), "*_project1.clj".into()],
        required: ASSIGNMENT.map(String::from).into(),
        scripts: vec!["plot.clj".into()],
    }
}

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

pub(super) fn is_queens(spec: &Spec) -> bool {
    ASSIGNMENT.iter().all(|name| spec.required.iter().any(|it| it.name == *name))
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
pub(super) fn worker(command: &str) -> Command {
    let mut process = Command::new(std::env::current_exe().unwrap_or_else(|_| "falken".into()));
    process.args([command, "--worker"]);
    process
}

/// The board of a wrong answer, with the attack that was missed or made up.
fn board(finding: &Finding) -> Option<String> {
    let ranks_in = |text: &str| {
        let inside = text.strip_prefix(['[', '('])?.strip_suffix([']', ')'])?;
        inside
            .split_whitespace()
            .map(|it| it.parse::<usize>().ok().filter(|it| (1..=26).contains(it)))
            .collect::<Option<Vec<_>>>()
    };
    let (ranks, is_safe) =
        match (finding.function.as_deref()?, &finding.arguments[..], &finding.item) {
            ("qextends?", [board, rank], _) => (
                [ranks_in(board)?, ranks_in(&format!("[{rank}]"))?].concat(),
                finding.expected.as_deref()? == "true",
            ),
            ("qextend", _, Some((board, is_missing))) => (ranks_in(board)?, *is_missing),
            _ => return None,
        };
    let queens: Vec<_> =
        ranks.iter().enumerate().map(|(index, &rank)| Square { file: index + 1, rank }).collect();
    let (&newest, earlier) = queens.split_last()?;
    let sentence = match earlier.iter().find(|it| it.attacks(newest)) {
        None if is_safe => format!("No queen attacks the one on {newest}."),
        Some(other) if !is_safe => {
            let line = match other.rank.cmp(&newest.rank) {
                std::cmp::Ordering::Equal => Line::Rank,
                std::cmp::Ordering::Less => Line::RisingDiagonal,
                std::cmp::Ordering::Greater => Line::FallingDiagonal,
            };
            format!("The queens on {other} and {newest} attack each other along a {}.", line.name())
        }
        _ => return None,
    };
    let size = ranks.iter().copied().chain([ranks.len()]).max()?;
    let picture = text::show(&Placement::new(size, queens).ok()?, Style::Fancy)?;
    Some(picture.lines().map(|line| format!("  {line}\n")).collect::<String>() + "\n" + &sentence)
}
