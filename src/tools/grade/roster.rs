//! Lists the tests with no submission loaded, so that none can add a test or take one away.

use std::rc::Rc;
use std::time::Duration;

use super::assignment::Assignment;
use super::exam::Exam;
use super::names::Names;
use crate::eval::Interpreter;
use crate::library::namespaces::literals::Skimming;
use crate::report;
use crate::tools::spec::Listed;
use crate::tools::testing::load::{Loader, Test};
use crate::value::{Fault, Result};

/// A tight limit for the students should not keep the instructor's own files from loading.
const ROSTER_TIME: Duration = Duration::from_secs(60);

/// The assignment with its tests listed, and what they want of a submission. An error is a whole
/// message.
pub(super) fn with_roster(assignment: Assignment) -> std::result::Result<Assignment, String> {
    let no_memory = |_| format!("error: {}\n", Fault::OutOfMemory.class().name());
    let lisp = Exam::interpreter(&Rc::new(assignment.clone()), None).map_err(no_memory)?;
    let listed = lisp.run(|| {
        let deadline = lisp.stop_after(assignment.spec.limits.time.max(ROSTER_TIME))?;
        let roster = list(&lisp).map_err(|thrown| thrown.catch());
        drop(deadline);
        lisp.budget.recover();
        Ok(roster.map_err(|error| report::render(&lisp, &error, false)))
    });
    let roster = listed.map_err(no_memory)??;
    let exam = Exam::of(&lisp);
    crate::library::state::drop_tasks(&lisp);
    if roster.is_empty() && !assignment.test_files.is_empty() {
        let cause = exam.broken_helper.take();
        let cause = cause.and_then(|it| lisp.run(|| Ok(report::render(&lisp, &it, false))).ok());
        let hint = "error: the test files define no tests\nhint: tests are made with `deftest`.\n";
        return Err(cause.unwrap_or(hint.into()));
    }
    let (mut wanted, warnings) = (exam.wanted.take(), exam.sandbox.instructors_warnings.take());
    wanted.names = lisp.state::<Names>().unknown.take();
    Ok(Assignment { roster, wanted, warnings, ..assignment })
}

fn list(lisp: &Interpreter) -> Result<Vec<Listed>> {
    let (exam, names, loader) = (Exam::of(lisp), lisp.state::<Names>(), Loader::new(lisp)?);
    lisp.state::<Skimming>().0.set(true);
    exam.test_files.iter().try_for_each(|file| exam.load_tests(lisp, file))?;
    let mut tests = loader.finish(&names.homes())?;
    tests.retain(|test| !names.is_provided(&test.var));
    let listed = |test: &Test| {
        let is_shared = tests.iter().filter(|other| other.name() == test.name()).count() > 1;
        let span = test.var.defined_at.borrow().clone();
        let mut files = exam.test_files.iter();
        let file = span.and_then(|span| files.position(|file| Rc::ptr_eq(file, span.file())));
        let label = if is_shared { test.full_name() } else { test.name().to_owned() };
        Listed { full_name: test.full_name(), label, file: file.unwrap_or(0) }
    };
    Ok(tests.iter().map(listed).collect())
}
