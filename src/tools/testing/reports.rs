//! Takes the place of `clojure.test`'s reporter, and keeps what that would have printed and counted.

use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};

use super::engine::Suite;
use super::failure::{self, Wording};
use super::stopwatch::Stopwatch;
use super::{Case, Resource, UNWRITTEN, callback, field, slips, unwritten_behind, vars_called};
use crate::eval::{Interpreter, Var};
use crate::platform::clock::Instant;
use crate::report::{gap, gap_behind};
use crate::tools::errors::root_cause;
use crate::value::error::Stop;
use crate::value::{Exception, Fault, JavaClass, Result, Value, meter};

/// A test that fails in a loop has only its first few failures worded.
const MAX_REPORTS: usize = 20;

pub(super) struct Reports {
    suite: Weak<dyn Suite>,
    wording: Wording,
    watch: Rc<Stopwatch>,
    /// The value of `*report-counters*`, in which a program's own reporters count.
    counters: RefCell<Value>,
    /// How many of their passes, failures and errors have gone into cases.
    taken: Cell<[usize; 3]>,
    /// How many tests are running, one inside the other.
    depth: Cell<usize>,
    /// Whether the engine has opened the case, so that it takes in the test's fixtures too.
    is_opened: Cell<bool>,
    started: Cell<Option<Instant>>,
    /// What is reported outside any test, by a fixture, say, makes a case too.
    current: RefCell<Option<Case>>,
    finished: RefCell<Vec<Case>>,
    /// The reports of a test that may get another try.
    unsaid: RefCell<String>,
    /// The last error that ended a test. One that ends the run passes by more than once.
    uncaught: RefCell<Weak<Exception>>,
}

/// One instance of `clojure.test`. A sealed interpreter has a second, for the submission.
struct Source {
    do_report: Value,
    report: Rc<Var>,
    counters: Rc<Var>,
    is_the_tests: bool,
}

impl Reports {
    /// Takes over the reports of `lisp`'s assertions.
    pub(super) fn start(
        lisp: &Interpreter,
        suite: &Rc<dyn Suite>,
        watch: &Rc<Stopwatch>,
    ) -> Result<Rc<Reports>> {
        let reports = Rc::new(Reports {
            suite: Rc::downgrade(suite),
            wording: suite.wording(),
            watch: Rc::clone(watch),
            counters: RefCell::default(),
            taken: Cell::default(),
            depth: Cell::default(),
            is_opened: Cell::default(),
            started: Cell::default(),
            current: RefCell::default(),
            finished: RefCell::default(),
            unsaid: RefCell::default(),
            uncaught: RefCell::default(),
        });
        let vars = |name| vars_called(lisp, "clojure.test", name);
        let sources =
            vars("do-report")?.into_iter().zip(vars("report")?).zip(vars("*report-counters*")?);
        for (index, ((var, report), counters)) in sources.enumerate() {
            let source =
                Source { do_report: var.root()?, report, counters, is_the_tests: index == 0 };
            let reports = Rc::clone(&reports);
            var.set_root(callback(move |args| match args {
                [event] => reports.take(&source, event.take()).map(Value::from),
                _ => source.do_report.call(args),
            }));
        }
        Ok(reports)
    }

    /// Runs `work`, which runs tests.
    pub(super) fn counting(
        &self,
        lisp: &Interpreter,
        work: impl FnOnce() -> Result<()>,
    ) -> Result<()> {
        let counters = lisp.call("clojure.core", "ref", &mut [Value::Map(Default::default())])?;
        self.counters.replace(counters.clone());
        self.taken.take();
        lisp.with_bindings(vec![(lisp.var("clojure.test", "*report-counters*")?, counters)], work)
    }

    /// Begins the case of the test in `var`.
    pub(super) fn open(&self, var: &Var) {
        self.is_opened.set(true);
        self.begin_case(var);
    }

    /// Ends the case that was opened.
    pub(super) fn close_test(&self) -> Result<Case> {
        self.is_opened.set(false);
        Ok(self.close()?.unwrap_or_default())
    }

    /// The cases that nobody opened, since this was last called.
    pub(super) fn take_cases(&self) -> Result<Vec<Case>> {
        self.finish_case()?;
        Ok(self.finished.take())
    }

    pub(super) fn take_unsaid(&self) -> String {
        self.unsaid.take()
    }

    /// Counts an error that no assertion or test has caught.
    pub(super) fn add_uncaught(&self, lisp: &Interpreter, error: &Rc<Exception>) -> Result<()> {
        if self.uncaught.replace(Rc::downgrade(error)).ptr_eq(&Rc::downgrade(error)) {
            return Ok(());
        }
        self.note_cause(error);
        let name = self.with_case(|case| case.name.clone());
        let word = || Ok(format!("\nERROR in ({name})\n{}", self.wording.error(lisp, error)));
        self.add(|case| case.counts.errors += 1, word)
    }

    fn take(&self, source: &Source, event: Value) -> Result<()> {
        let lisp = Interpreter::current();
        let (report, counters) = (source.report.if_loaded(), source.counters.binding());
        let pass_on = |event| source.do_report.invoke([event]).map(drop);
        // A test may run tests of its own, to count or collect their reports.
        if report.as_ref().is_some_and(|report| !report.is_instance(JavaClass::MultiFn))
            || counters.is_some_and(|it| !it.borrow().is_identical(&self.counters.borrow()))
            || self.counters.borrow().is_nil()
        {
            return pass_on(event);
        }
        let Value::Keyword(kind) = field(&event, "type")? else { return pass_on(event) };
        if self.is_from_an_earlier_test(&lisp)? {
            return Ok(());
        }
        let word = || failure::describe(&lisp, &self.wording, &event);
        match kind.name() {
            "pass" => {
                self.with_case(|case| case.counts.passes += 1);
                self.wording.on_pass.inspect(|on_pass| on_pass(&lisp));
            }
            "fail" => self.add(|case| case.counts.failures += 1, word)?,
            "error" => {
                let actual = field(&event, "actual")?;
                actual.downcast().inspect(|error| self.note_cause(error));
                match actual.downcast().and_then(unwritten_behind) {
                    Some(name) => self.with_case(|case| {
                        case.counts.errors += 1;
                        if !case.unwritten.contains(&name) {
                            case.output += &format!("\n`{name}`{UNWRITTEN}.\n");
                            case.unwritten.push(name);
                        }
                    }),
                    None => self.add(|case| case.counts.errors += 1, word)?,
                }
            }
            "begin-test-var" if source.is_the_tests => {
                self.begin(field(&event, "var")?.downcast())?
            }
            "end-test-var" if source.is_the_tests => {
                self.depth.set(self.depth.get().saturating_sub(1));
                if self.depth.get() == 0 && !self.is_opened.get() {
                    self.finish_case()?;
                }
            }
            _ => return pass_on(event),
        }
        slips::forget(&lisp);
        // The program may have added methods for these.
        if report.is_some() && kind.name().ends_with("-test-var") { pass_on(event) } else { Ok(()) }
    }

    /// Whether a future is reporting that has outlived the test that made it.
    fn is_from_an_earlier_test(&self, lisp: &Interpreter) -> Result<bool> {
        if meter::running_task() == meter::MAIN_TASK {
            return Ok(false);
        }
        let tests = lisp.var("clojure.test", "*testing-vars*")?.get()?.into_vec()?;
        let running = self.current.borrow().as_ref().map(Case::full_name);
        let maker = tests.last().and_then(Value::downcast::<Var>);
        Ok(maker.is_some_and(|maker| Some(maker.name.to_string()) != running))
    }

    fn note_cause(&self, error: &Exception) {
        let exhausted = match root_cause(error).fault {
            Fault::Stop(Stop::TestTimeLimit) => Some(Resource::Time),
            Fault::OutOfMemory => Some(Resource::Memory),
            _ => None,
        };
        self.with_case(|case| {
            case.exhausted = case.exhausted.or(exhausted);
            case.gap = case.gap.take().or_else(|| gap_behind(&Interpreter::current(), error));
        });
    }

    fn begin(&self, var: Option<&Var>) -> Result<()> {
        if let Some(var) = var.filter(|_| self.depth.get() == 0 && !self.is_opened.get()) {
            self.finish_case()?;
            self.begin_case(var);
            self.watch.restart();
        }
        self.depth.set(self.depth.get() + 1);
        self.with_case(|case| case.counts.tests += 1);
        Ok(())
    }

    fn begin_case(&self, var: &Var) {
        self.current.replace(Some(Case::of(var)));
        self.started.set(Some(Instant::now()));
        Interpreter::current().budget.scrutiny.lack.take();
    }

    fn add(&self, count: fn(&mut Case), word: impl FnOnce() -> Result<String>) -> Result<()> {
        let (problems, may_get_another_try) = self.with_case(|case| {
            count(case);
            (case.counts.failures + case.counts.errors, case.exhausted.is_some())
        });
        let text = match problems.checked_sub(MAX_REPORTS + 1) {
            None => word()?,
            Some(0) => "\nThe further failures of this test are only counted.\n".to_owned(),
            Some(_) => return Ok(()),
        };
        self.with_case(|case| case.output += &text);
        if may_get_another_try {
            self.unsaid.borrow_mut().push_str(&text);
        } else if let Some(suite) = self.suite.upgrade() {
            suite.say(&text);
        }
        Ok(())
    }

    fn with_case<T>(&self, work: impl FnOnce(&mut Case) -> T) -> T {
        let outside = || Case { name: "outside any test".into(), ..Case::default() };
        work(self.current.borrow_mut().get_or_insert_with(outside))
    }

    fn finish_case(&self) -> Result<()> {
        let case = self.close()?.filter(|case| case.counts.tests > 0 || !case.counts.is_clean());
        self.finished.borrow_mut().extend(case);
        Ok(())
    }

    /// Ends the current case.
    fn close(&self) -> Result<Option<Case>> {
        let lisp = Interpreter::current();
        let [passes, failures, errors] = self.counted_elsewhere()?;
        if passes + failures + errors > 0 {
            self.with_case(|Case { counts, .. }| {
                counts.passes += passes;
                counts.failures += failures;
                counts.errors += errors;
            });
        }
        self.depth.set(0);
        let time = self.started.take().map(|start| start.elapsed()).unwrap_or_default();
        let caught_gap = lisp.budget.scrutiny.lack.take().and_then(|lack| gap(&lisp, &lack));
        Ok(self.current.take().map(|case| Case { time, gap: case.gap.or(caught_gap), ..case }))
    }

    /// Takes out of the counters what went to `report` directly.
    fn counted_elsewhere(&self) -> Result<[usize; 3]> {
        let (counters, mut counts) = (self.counters.borrow().clone(), [0; 3]);
        let totals = counters.perform(crate::value::Operation::Deref, &mut []);
        // With no memory left, the test has failed already.
        let Some(Ok(totals)) = totals.map(|it| it.map_err(|thrown| thrown.catch())) else {
            return Ok(counts);
        };
        let mut before = self.taken.get();
        for (index, key) in ["pass", "fail", "error"].into_iter().enumerate() {
            let total = field(&totals, key)?.as_long().map_or(0, |n| n.clamp(0, 1 << 30) as usize);
            counts[index] = total.saturating_sub(std::mem::replace(&mut before[index], total));
        }
        self.taken.set(before);
        Ok(counts)
    }
}
