//! Runs tests as `clojure.test` does, each within limits, in the interpreter of the code under test.
//!
//! A test that runs out of time or memory may leave things half done, so the tests after it get a
//! fresh interpreter. If what earlier tests left behind may be the cause, it gets one too.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::failure::Wording;
use super::load::{Loader, Test};
use super::reports::Reports;
use super::slips::watch_for_slips;
use super::stopwatch::Stopwatch;
use super::{Case, Resource, callback, field};
use crate::eval::{Interpreter, Namespace};
use crate::library::state;
use crate::value::error::Stop;
use crate::value::{Exception, Result, Value};

/// Test files with the code that they test, and whoever wants to know how they do.
pub(crate) trait Suite {
    fn interpreter(&self) -> Result<Rc<Interpreter>>;

    fn wording(&self) -> Wording;

    /// Loads everything, and gives the tests to run. It is called for each fresh interpreter.
    fn load(&self, lisp: &Interpreter, loader: Loader<'_>, watch: &Stopwatch) -> Result<Vec<Test>>;

    /// Whether a namespace's `test-ns-hook` is to run in place of its tests.
    fn heeds_hooks(&self) -> bool;

    /// Whether the tests that a hook leaves out are run after it.
    fn runs_every_test(&self) -> bool {
        false
    }

    /// Shows a piece of a report as soon as it is made.
    fn say(&self, _text: &str) {}

    fn begin(&self, _test: &Test) {}

    /// A case with no namespace holds what went wrong outside any test.
    fn record(&self, case: Case);

    /// Takes the last interpreter.
    fn finish(&self, lisp: Rc<Interpreter>);
}

/// Runs the suite's tests. It fails only if the whole run is to stop, which is reported by then.
pub(crate) fn run(suite: &Rc<dyn Suite>, on_stuck: fn()) -> Result<()> {
    let (done, wording) = (Rc::default(), suite.wording());
    loop {
        let lisp = suite.interpreter()?;
        lisp.budget.max_depth.set(wording.depth);
        let needs_another = lisp.run(|| {
            let watch = Rc::new(Stopwatch::new(&lisp.budget.signal, wording.time, on_stuck)?);
            let reports = Reports::start(&lisp, suite, &watch)?;
            watch_for_slips(&lisp)?;
            let tests = suite.load(&lisp, Loader::new(&lisp)?, &watch)?;
            let (suite, done) = (Rc::clone(suite), Rc::clone(&done));
            let (is_fresh, is_spoilt) = (Cell::new(true), Cell::new(false));
            Rc::new(Round { suite, reports, watch, done, is_fresh, is_spoilt }).run(&lisp, tests)
        });
        match needs_another.map_err(|thrown| thrown.catch()) {
            Ok(true) => state::drop_tasks(&lisp),
            outcome => {
                suite.finish(lisp);
                return outcome.map(drop).map_err(Exception::rethrow);
            }
        }
    }
}

/// The tests that run in one interpreter.
struct Round {
    suite: Rc<dyn Suite>,
    reports: Rc<Reports>,
    watch: Rc<Stopwatch>,
    /// The full names of the tests that have their verdicts, and of the namespaces that have begun.
    done: Rc<RefCell<FxHashSet<String>>>,
    /// Whether no test has run here yet.
    is_fresh: Cell<bool>,
    is_spoilt: Cell<bool>,
}

impl Round {
    /// Says whether any tests are left for another interpreter.
    fn run(self: Rc<Self>, lisp: &Interpreter, tests: Vec<Test>) -> Result<bool> {
        let ran = by_namespace(&tests).into_iter().try_for_each(|group| {
            let (home, place) = (Rc::clone(&group[0].home), group[0].runs_in.clone());
            let place = Vec::from_iter(place.map(|place| (Rc::clone(&lisp.ns_var), place)));
            lisp.with_bindings(place, || self.run_namespace(lisp, &home, group))
        });
        self.watch.pause();
        ran.map(|()| tests.iter().any(|test| !self.is_done(test)))
    }

    fn is_done(&self, test: &Test) -> bool {
        self.done.borrow().contains(&test.full_name())
    }

    fn run_namespace(
        self: &Rc<Self>,
        lisp: &Interpreter,
        home: &Namespace,
        mut tests: Vec<Test>,
    ) -> Result<()> {
        if self.is_spoilt.get() {
            return Ok(());
        }
        if self.done.borrow_mut().insert(home.name.clone()) {
            self.suite.say(&format!("\nTesting {}\n", home.name));
            if let Some(hook) = home.own_var("test-ns-hook").filter(|_| self.suite.heeds_hooks()) {
                self.outside_tests(lisp, || hook.get()?.call(&mut []))?;
                if !self.suite.runs_every_test() {
                    self.done.borrow_mut().extend(tests.iter().map(Test::full_name));
                }
            }
        }
        tests.retain(|test| !self.is_done(test));
        if tests.is_empty() || self.is_spoilt.get() {
            return Ok(());
        }
        let names: Vec<_> = tests.iter().map(Test::full_name).collect();
        let (once, each) = (fixtures(lisp, home, "once")?, fixtures(lisp, home, "each")?);
        let (round, has_begun) = (Rc::downgrade(self), Rc::new(Cell::new(false)));
        let begun = Rc::clone(&has_begun);
        let body = callback(move |_| {
            begun.set(true);
            let Some(round) = round.upgrade() else { return Ok(Value::Nil) };
            let mut tests = tests.iter().take_while(|_| !round.is_spoilt.get());
            tests.try_for_each(|test| round.run_test(test, &each)).map(Value::from)
        });
        self.outside_tests(lisp, || once.invoke([body]))?;
        if !has_begun.get() {
            self.done.borrow_mut().extend(names);
        }
        Ok(())
    }

    /// Runs a hook or a `:once` fixture.
    fn outside_tests(
        &self,
        lisp: &Interpreter,
        work: impl FnOnce() -> Result<Value>,
    ) -> Result<()> {
        self.watch.restart();
        let ran = self.reports.counting(lisp, || self.guarded(lisp, work));
        let ran = ran.map_err(|thrown| thrown.catch());
        self.watch.pause();
        self.reports.take_cases()?.into_iter().for_each(|case| self.record(case));
        ran.map_err(Exception::rethrow)
    }

    fn run_test(&self, test: &Test, each: &Value) -> Result<()> {
        let lisp = Interpreter::current();
        self.reports.take_cases()?.into_iter().for_each(|case| self.record(case));
        let (was_fresh, had_company) = (self.is_fresh.replace(false), state::has_tasks());
        let var = Value::from(Rc::clone(&test.var));
        let body = callback(move |_| {
            Interpreter::current().call("clojure.test", "test-var", &mut [var.clone()])
        });
        self.suite.begin(test);
        self.reports.open(&test.var);
        self.watch.restart();
        let ran = self.guarded(&lisp, || each.invoke([body])).map_err(|thrown| thrown.catch());
        self.watch.restart();
        let case = self.reports.close_test()?;
        let may_be_innocent = match case.exhausted {
            Some(Resource::Memory) => !was_fresh,
            Some(Resource::Time) => !was_fresh && had_company,
            None => false,
        };
        if may_be_innocent && ran.is_ok() {
            self.is_spoilt.set(true);
        } else {
            self.record(case);
        }
        ran.map_err(Exception::rethrow)
    }

    fn record(&self, mut case: Case) {
        case.shortfall = crate::platform::take_shortfall();
        self.suite.say(&self.reports.take_unsaid());
        self.is_spoilt.set(self.is_spoilt.get() || case.exhausted.is_some());
        self.done.borrow_mut().insert(case.full_name());
        self.suite.record(case);
    }

    /// Any error of `work` is the current case's. One that ends the whole run is passed on as well.
    fn guarded(&self, lisp: &Interpreter, work: impl FnOnce() -> Result<Value>) -> Result<()> {
        let bindings = lisp.bindings.borrow().clone();
        let error = work().err().map(|thrown| thrown.catch());
        lisp.bindings.replace(bindings);
        let Some(error) = error else { return Ok(()) };
        // Without this, the limit would stop the wording too.
        self.watch.pause();
        lisp.budget.recover();
        self.reports.add_uncaught(lisp, &error)?;
        match error.stop() {
            None | Some(Stop::Exit(_) | Stop::TestTimeLimit) => Ok(()),
            Some(_) => Err(error.rethrow()),
        }
    }
}

/// A namespace's tests run together, since its `:once` fixtures go around them all.
fn by_namespace(tests: &[Test]) -> Vec<Vec<Test>> {
    let mut groups: Vec<Vec<Test>> = Vec::new();
    for test in tests {
        match groups.iter_mut().find(|group| Rc::ptr_eq(&group[0].home, &test.home)) {
            Some(group) => group.push(test.clone()),
            None => groups.push(vec![test.clone()]),
        }
    }
    groups
}

/// All the namespace's fixtures of one kind, as one.
pub(crate) fn fixtures(lisp: &Interpreter, home: &Namespace, kind: &str) -> Result<Value> {
    let meta = home.meta.borrow().clone();
    match field(&meta, &format!("clojure.test/{kind}-fixtures"))? {
        Value::Nil => Ok(callback(|body| body.first().unwrap_or(&Value::Nil).invoke([]))),
        fixtures => lisp.call("clojure.test", "join-fixtures", &mut [fixtures]),
    }
}
