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
pub(crate) mod entry;
pub(crate) mod exam;
pub(crate) mod marks;
mod names;
mod powers;
pub(crate) mod readiness;
mod roster;
pub(crate) mod rules;
mod sandbox;
pub(crate) mod submission;
pub(crate) mod supervisor;
pub(crate) mod worker;

use std::sync::atomic::{AtomicUsize, Ordering};

pub(crate) use assignment::Assignment;

use super::spec::{Outline, Spec};

/// Reads the tests, and checks them against the spec. An error is a whole message.
pub(crate) fn prepare(spec: Spec, usual: Outline) -> Result<Assignment, String> {
    let assignment = prepare_unchecked(spec, usual)?;
    assignment.spec.check_names(&assignment.roster)?;
    Ok(assignment)
}

/// The same, for a spec that may name tests which its files do not have.
pub(crate) fn prepare_unchecked(spec: Spec, usual: Outline) -> Result<Assignment, String> {
    roster::with_roster(
        Assignment::read(spec, usual).map_err(|reason| format!("error: {reason}\n"))?,
    )
}

/// What `work_on` gives for each item, in their order, with up to `jobs` at work at once.
pub(crate) fn in_parallel<T: Sync, R: Send>(
    items: &[T],
    jobs: usize,
    work_on: impl Fn(usize, &T) -> R + Sync,
) -> Vec<R> {
    let next = AtomicUsize::new(0);
    let work = || {
        let turns = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        let taken = turns.map_while(|index| Some((index, items.get(index)?)));
        taken.map(|(index, item)| (index, work_on(index, item))).collect::<Vec<_>>()
    };
    let mut results: Vec<_> = std::thread::scope(|scope| {
        let others: Vec<_> = (1..jobs.min(items.len()))
            .map_while(|_| std::thread::Builder::new().spawn_scoped(scope, work).ok())
            .collect();
        let own = work();
        let joined = others
            .into_iter()
            .map(|thread| thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        joined.flatten().chain(own).collect()
    });
    results.sort_by_key(|(index, _)| *index);
    results.into_iter().map(|(_, result)| result).collect()
}
