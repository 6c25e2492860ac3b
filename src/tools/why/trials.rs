//! Runs the assignment's tests on the bench, and keeps how each ends.

use std::cell::RefCell;
use std::rc::Rc;

use super::bench::{Bench, Event, Mishap, limited};
use crate::eval::Interpreter;
use crate::tools::errors::root_cause;
use crate::tools::grade::exam::Exam;
use crate::tools::testing::engine::fixtures;
use crate::tools::testing::load::{Loader, Test};
use crate::tools::testing::{callback, field};
use crate::value::{Exception, Fault, Result, Value};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Ending {
    Passed,
    Failed,
    RanOut,
}

/// An assertion that has failed.
pub(super) struct Failure {
    pub(super) report: Value,
    /// The calls that were recorded since the assertion before it.
    pub(super) events: std::ops::Range<usize>,
}

pub(super) struct Trial {
    pub(super) ending: Ending,
    pub(super) steps: u64,
    pub(super) events: Vec<Event>,
    pub(super) failures: Vec<Failure>,
}

/// The failures of the running test, and how many calls came before its last assertion.
#[derive(Default)]
struct Assertions(RefCell<(Vec<Failure>, usize)>);

/// Loads the tests, and takes over their reports. Those that are `secret` are left out.
pub(super) fn load(lisp: &Interpreter, secret: &[String]) -> Result<Vec<Test>> {
    let mut tests = Exam::of(lisp).tests(lisp, Loader::new(lisp)?)?;
    tests.retain(|test| !secret.contains(&test.full_name()));
    lisp.var("clojure.test", "do-report")?.set_root(callback(|args| {
        let (lisp, report) = (Interpreter::current(), args.first().cloned().unwrap_or_default());
        let Value::Keyword(kind) = field(&report, "type")? else { return Ok(Value::Nil) };
        let (assertions, so_far) =
            (lisp.state::<Assertions>(), lisp.state::<Bench>().events_so_far());
        let (failures, before) = &mut *assertions.0.borrow_mut();
        let events = std::mem::replace(before, so_far)..so_far;
        failures
            .extend(matches!(kind.name(), "fail" | "error").then_some(Failure { report, events }));
        Ok(Value::Nil)
    }));
    Ok(tests)
}

pub(super) fn run(lisp: &Interpreter, test: &Test, steps: Option<u64>) -> Result<Trial> {
    let (once, each) = (fixtures(lisp, &test.home, "once")?, fixtures(lisp, &test.home, "each")?);
    let var = Value::from(Rc::clone(&test.var));
    let body = callback(move |_| {
        Interpreter::current().call("clojure.test", "test-var", &mut [var.clone()])
    });
    let place = Vec::from_iter(test.runs_in.clone().map(|it| (Rc::clone(&lisp.ns_var), it)));
    let whole = || {
        lisp.with_bindings(place, || once.invoke([callback(move |_| each.invoke([body.clone()]))]))
    };
    fastrand::seed(0);
    lisp.state::<Assertions>().0.take();
    let (ran, events) = lisp.state::<Bench>().recording(|| limited(lisp, steps, whole));
    let ((result, steps), (failures, _)) = (ran?, lisp.state::<Assertions>().0.take());
    let is_real = |it: &Failure| {
        let actual = field(&it.report, "actual").map_err(|it| it.catch()).unwrap_or_default();
        !actual
            .downcast::<Exception>()
            .is_some_and(|it| matches!(root_cause(it).fault, Fault::OutOfMemory))
    };
    let ending = match result {
        _ if test.error.is_some() || failures.iter().any(is_real) => Ending::Failed,
        Err(Mishap::Threw(_)) => Ending::Failed,
        Ok(_) if failures.is_empty() => Ending::Passed,
        _ => Ending::RanOut,
    };
    Ok(Trial { ending, steps, events, failures })
}
