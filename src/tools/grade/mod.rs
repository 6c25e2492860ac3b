//! Grades submissions by tests that they can neither read nor change.
//!
//! [`supervisor`] gives each submission a process, the [`worker`]. That holds two interpreters: the
//! submission's, in a [`sandbox`], and the tests'. [`mirror`] gives the tests the submission's
//! names, and [`border`] copies what passes between the two.
//!
//! Invariant: no code of a submission's ever runs in the interpreter that judges it.

mod border;
mod examiner;
mod foreign;
pub(crate) mod formats;
pub(crate) mod marks;
mod mirror;
mod rules;
mod sandbox;
pub(crate) mod spec;
mod submission;
mod supervisor;
pub(crate) mod worker;

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use serde::{Deserialize, Serialize};

use marks::Report;
use spec::Spec;

/// All that is the same for every submission.
#[derive(Serialize, Deserialize)]
pub(crate) struct Assignment {
    spec: Spec,
    test_files: Vec<TestFile>,
    /// The tests' names, in order.
    roster: Vec<String>,
    /// The real paths of the test files and the spec.
    withheld: Vec<PathBuf>,
}

#[derive(Serialize, Deserialize)]
struct TestFile {
    name: String,
    text: String,
}

impl Assignment {
    /// Reads the tests, and checks them against the spec. An error is a whole message.
    pub(crate) fn new(spec: Spec) -> Result<Assignment, String> {
        let mut test_files = Vec::new();
        for path in &spec.tests.files {
            let name = file_name(path);
            let bytes = std::fs::read(path).map_err(|cause| {
                format!("error: cannot read {}: {}\n", path.display(), cause.kind())
            })?;
            let (file, _) = crate::source::decode(&name, &bytes)
                .map_err(|reason| format!("error: {reason}\n"))?;
            test_files.push(TestFile { name, text: file.text().to_owned() });
        }
        let withheld = spec.tests.files.iter().chain(&spec.path);
        let withheld = withheld.filter_map(|path| path.canonicalize().ok()).collect();
        let mut assignment = Assignment { spec, test_files, roster: Vec::new(), withheld };
        assignment.roster = examiner::roster(&assignment)?;
        assignment.spec.check_names(&assignment.roster)?;
        Ok(assignment)
    }

    /// Whether this is the spec or a test file, as a careless `*.clj` gives.
    pub(crate) fn withholds(&self, path: &Path) -> bool {
        path.canonicalize().is_ok_and(|path| self.withheld.contains(&path))
    }

    /// How many submissions the processors and the memory allow at once.
    pub(crate) fn room_for_jobs(&self) -> usize {
        let processors = std::thread::available_parallelism().map_or(1, usize::from);
        // The tests and the submission each have the limit, and a stack.
        let each = self.spec.limits.memory.saturating_mul(2).saturating_add(128 << 20);
        crate::system::memory().map_or(processors, |bytes| processors.min(bytes / each).max(1))
    }

    /// The report of each submission, in their order. `worker` starts a process that calls
    /// [`worker::serve`].
    pub(crate) fn grade(
        &self,
        submissions: &[PathBuf],
        jobs: usize,
        worker: impl Fn() -> std::process::Command + Sync,
        on_graded: impl Fn() + Sync,
    ) -> std::io::Result<Vec<Report>> {
        let next = AtomicUsize::new(0);
        let work = || {
            let turns = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
            let taken = turns.map_while(|index| Some((index, submissions.get(index)?)));
            let graded = taken.map(|(index, path)| (index, supervisor::grade(self, path, &worker)));
            graded.inspect(|_| on_graded()).collect::<Vec<_>>()
        };
        let mut reports: Vec<_> = std::thread::scope(|scope| {
            let others: Vec<_> = (1..jobs.min(submissions.len()))
                .map_while(|_| std::thread::Builder::new().spawn_scoped(scope, work).ok())
                .collect();
            let own = work();
            let joined = others.into_iter().map(|thread| {
                thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            });
            joined.flatten().chain(own).collect()
        });
        reports.sort_by_key(|(index, _)| *index);
        reports.into_iter().map(|(_, report)| report).collect()
    }
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

/// Whether `name` fits `pattern`, in which `*` stands for any text.
fn fits(pattern: &str, name: &str) -> bool {
    let Some((start, pattern)) = pattern.split_once('*') else { return pattern == name };
    let (middle, end) = pattern.rsplit_once('*').unwrap_or(("", pattern));
    let rest = name.strip_prefix(start).and_then(|rest| rest.strip_suffix(end));
    rest.and_then(|rest| {
        middle.split('*').try_fold(rest, |rest, part| Some(rest.split_once(part)?.1))
    })
    .is_some()
}
