//! Runs tests through `clojure.test`, and keeps what it would have printed and counted.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::time::Instant;

use super::failure::{self, Wording};
use super::load::Test;
use super::{Case, field, install, slips, substitute};
use crate::eval::{Interpreter, Var};
use crate::value::error::Stop;
use crate::value::{JavaClass, Native, Result, Value};

/// A test that fails in a loop has only its first few failures worded.
const MAX_REPORTS: usize = 20;

static DO_REPORT: Native = substitute("clojure.test", "do-report", "[m ]", |native, args| {
    let [event] = args else { return Err(native.wrong_arity(args.len())) };
    let lisp = Interpreter::current();
    lisp.state::<Runner>().report(&lisp, event.take()).map(Value::from)
});

type Listener = Rc<dyn Fn(&str)>;

#[derive(Default)]
pub(crate) struct Runner {
    wording: RefCell<Wording>,
    /// Told of each report as it is made.
    listener: RefCell<Option<Listener>>,
    original_do_report: RefCell<Value>,
    /// The value of `*report-counters*`, in which a program's own reporters count.
    counters: RefCell<Value>,
    /// How many of their passes, failures and errors have gone into cases.
    taken: Cell<[usize; 3]>,
    /// How many tests are running, one inside the other.
    depth: Cell<usize>,
    started: Cell<Option<Instant>>,
    /// What is reported outside any test, by a fixture, say, makes a case too.
    current: RefCell<Option<Case>>,
    finished: RefCell<Vec<Case>>,
}

impl Runner {
    /// Takes over the reports of `lisp`'s assertions.
    pub(crate) fn start(
        lisp: &Interpreter,
        wording: Wording,
        listener: impl Fn(&str) + 'static,
    ) -> Result<Rc<Runner>> {
        let runner = lisp.state::<Runner>();
        runner.wording.replace(wording);
        runner.listener.replace(Some(Rc::new(listener)));
        runner.original_do_report.replace(install(lisp, &DO_REPORT)?);
        Ok(runner)
    }

    /// Runs tests of one namespace, inside its fixtures. An exit fails only the test that made it.
    pub(crate) fn run(&self, lisp: &Interpreter, mut tests: &[Test]) -> Result<()> {
        while !tests.is_empty() {
            self.close()?;
            let before = self.finished.borrow().len();
            let vars = Value::vector(tests.iter().map(|test| Rc::clone(&test.var).into()));
            let has_exited =
                self.counting(lisp, || lisp.call("clojure.test", "test-vars", &mut [vars]))?;
            let finished = self.finished.borrow();
            let has_run =
                |test: &Test| finished[before..].iter().any(|case| case.name == test.name());
            match tests.iter().rposition(has_run) {
                Some(last) if has_exited => tests = &tests[last + 1..],
                _ => break,
            }
        }
        Ok(())
    }

    /// Runs `work`, which runs tests, and says whether it ended in an exit. Any error is a case's;
    /// one that stops the program is passed on as well.
    pub(crate) fn counting(
        &self,
        lisp: &Interpreter,
        work: impl FnOnce() -> Result<Value>,
    ) -> Result<bool> {
        let counters = lisp.call("clojure.core", "ref", &mut [Value::Map(Default::default())])?;
        self.counters.replace(counters.clone());
        self.taken.take();
        let bindings = vec![(lisp.var("clojure.test", "*report-counters*")?, counters)];
        let error = lisp.with_bindings(bindings, work).map_err(|thrown| thrown.catch()).err();
        let stop = error.as_ref().and_then(|error| error.stop());
        if let Some(error) = &error {
            // Without this, the signal would stop the wording too.
            lisp.budget.recover();
            let name = self.with_case(|case| case.name.clone());
            let message = self.wording.borrow().error(lisp, error);
            self.add(
                |case| case.counts.errors += 1,
                || Ok(format!("\nERROR in ({name})\n{message}")),
            )?;
        }
        self.depth.set(0);
        self.close()?;
        self.counters.take();
        match (error, stop) {
            (_, Some(Stop::Exit(_))) => Ok(true),
            (Some(error), Some(_)) => Err(error.rethrow()),
            _ => Ok(false),
        }
    }

    /// Counts a test that does not compile, with this report.
    pub(crate) fn add_broken(&self, test: &Test, output: String) {
        let mut case = Case { output, ..case_for(&test.var) };
        (case.counts.tests, case.counts.errors) = (1, 1);
        self.finished.borrow_mut().push(case);
    }

    /// The cases since this was last called.
    pub(crate) fn take_cases(&self) -> Result<Vec<Case>> {
        self.close()?;
        Ok(self.finished.take())
    }

    fn report(&self, lisp: &Interpreter, event: Value) -> Result<()> {
        let report = lisp.var("clojure.test", "report")?.if_loaded();
        let counters = lisp.var("clojure.test", "*report-counters*")?.get()?;
        let pass_on = |event| {
            let original = self.original_do_report.borrow().clone();
            original.invoke([event]).map(drop)
        };
        // A test may run tests of its own, to count or collect their reports.
        if report.as_ref().is_some_and(|report| !report.is_instance(JavaClass::MultiFn))
            || !counters.is_identical(&self.counters.borrow())
        {
            return pass_on(event);
        }
        let Value::Keyword(kind) = field(&event, "type")? else { return pass_on(event) };
        let word = || failure::describe(lisp, &self.wording.borrow().clone(), &event);
        match kind.name() {
            "pass" => self.with_case(|case| case.counts.passes += 1),
            "fail" => self.add(|case| case.counts.failures += 1, word)?,
            "error" => self.add(|case| case.counts.errors += 1, word)?,
            "begin-test-var" => self.begin(field(&event, "var")?.downcast())?,
            "end-test-var" => {
                self.depth.set(self.depth.get().saturating_sub(1));
                if self.depth.get() == 0 {
                    self.close()?;
                }
            }
            _ => return pass_on(event),
        }
        slips::forget(self.wording.borrow().subject(lisp));
        // The program may have added methods for these.
        if report.is_some() && kind.name().ends_with("-test-var") { pass_on(event) } else { Ok(()) }
    }

    fn begin(&self, var: Option<&Var>) -> Result<()> {
        if self.depth.replace(self.depth.get() + 1) == 0 {
            self.close()?;
            self.current.replace(var.map(case_for));
            self.started.set(Some(Instant::now()));
        }
        self.with_case(|case| case.counts.tests += 1);
        Ok(())
    }

    fn add(&self, count: fn(&mut Case), word: impl FnOnce() -> Result<String>) -> Result<()> {
        let problems = self.with_case(|case| {
            count(case);
            case.counts.failures + case.counts.errors
        });
        let text = match problems.checked_sub(MAX_REPORTS + 1) {
            None => word()?,
            Some(0) => "\nThe further failures of this test are only counted.\n".to_owned(),
            Some(_) => return Ok(()),
        };
        self.with_case(|case| case.output += &text);
        self.listener.borrow().as_ref().inspect(|listener| listener(&text));
        Ok(())
    }

    fn with_case<T>(&self, work: impl FnOnce(&mut Case) -> T) -> T {
        let outside = || Case { name: "outside any test".into(), ..Case::default() };
        work(self.current.borrow_mut().get_or_insert_with(outside))
    }

    /// Ends the current case.
    fn close(&self) -> Result<()> {
        let [passes, failures, errors] = self.counted_elsewhere()?;
        if passes + failures + errors > 0 {
            self.with_case(|Case { counts, .. }| {
                counts.passes += passes;
                counts.failures += failures;
                counts.errors += errors;
            });
        }
        let time = self.started.take().map(|start| start.elapsed()).unwrap_or_default();
        let case =
            self.current.take().filter(|case| case.counts.tests > 0 || !case.counts.is_clean());
        self.finished.borrow_mut().extend(case.map(|case| Case { time, ..case }));
        Ok(())
    }

    /// Takes out of the counters what went to `report` directly.
    fn counted_elsewhere(&self) -> Result<[usize; 3]> {
        let (lisp, counters) = (Interpreter::current(), self.counters.borrow().clone());
        let mut counts = [0; 3];
        if counters.is_nil() {
            return Ok(counts);
        }
        let totals = lisp.call("clojure.core", "deref", &mut [counters])?;
        let mut before = self.taken.get();
        for (index, key) in ["pass", "fail", "error"].into_iter().enumerate() {
            let total = field(&totals, key)?.as_long().map_or(0, |n| n.clamp(0, 1 << 30) as usize);
            counts[index] = total.saturating_sub(std::mem::replace(&mut before[index], total));
        }
        self.taken.set(before);
        Ok(counts)
    }
}

fn case_for(var: &Var) -> Case {
    let span = var.defined_at.borrow();
    Case {
        namespace: var.namespace().to_owned(),
        name: var.name.name().to_owned(),
        file: span.as_ref().map(|span| span.file().name().to_owned()).unwrap_or_default(),
        line: span.as_ref().map_or(0, |span| span.line()),
        ..Case::default()
    }
}
