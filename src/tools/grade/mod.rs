//! Grades submissions by tests that they can neither read nor change.
//!
//! [`supervisor`] gives each submission a process, the [`worker`]. There the [`exam`] loads the
//! tests and the submission into one sealed interpreter, in a [`sandbox`], and the engine of
//! `falken test` runs them. [`names`] says what the tests' names mean, and [`powers`] has the
//! functions that work otherwise for them.
//!
//! Invariant: a submission can look up no var that the tests or the built-in code use.

mod assignment;
mod doubts;
mod exam;
pub(crate) mod feedback;
pub(crate) mod formats;
pub(crate) mod marks;
mod names;
mod pattern;
mod powers;
mod roster;
mod rules;
mod sandbox;
pub(crate) mod spec;
mod submission;
mod supervisor;
pub(crate) mod worker;

use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};

pub(crate) use assignment::Assignment;
use marks::Report;
use spec::Spec;
use worker::Variation;

/// Reads the tests, and checks them against the spec. An error is a whole message.
pub(crate) fn prepare(spec: Spec) -> Result<Assignment, String> {
    let assignment = Assignment::read(spec).map_err(|reason| format!("error: {reason}\n"))?;
    let assignment = roster::with_roster(assignment)?;
    assignment.spec.check_names(&assignment.roster)?;
    Ok(assignment)
}

/// The report of each submission, in their order. `worker` starts a process that calls
/// [`worker::serve`].
pub(crate) fn grade_all(
    assignment: &Assignment,
    submissions: &[PathBuf],
    jobs: usize,
    worker: impl Fn() -> std::process::Command + Sync,
    on_graded: impl Fn(usize, &Report) + Sync,
) -> std::io::Result<Vec<Report>> {
    let next = AtomicUsize::new(0);
    let work = || {
        let turns = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        let taken = turns.map_while(|index| Some((index, submissions.get(index)?)));
        let graded = taken.map(|(index, path)| {
            (index, supervisor::grade(assignment, path, Variation::default(), &worker))
        });
        graded
            .inspect(|(index, report)| report.iter().for_each(|it| on_graded(*index, it)))
            .collect::<Vec<_>>()
    };
    let mut reports: Vec<_> = std::thread::scope(|scope| {
        let others: Vec<_> = (1..jobs.min(submissions.len()))
            .map_while(|_| std::thread::Builder::new().spawn_scoped(scope, work).ok())
            .collect();
        let own = work();
        let joined = others
            .into_iter()
            .map(|thread| thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        joined.flatten().chain(own).collect()
    });
    reports.sort_by_key(|(index, _)| *index);
    reports.into_iter().map(|(_, report)| report).collect()
}
