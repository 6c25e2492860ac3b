//! One suite under `falken test`: its files are loaded, and its tests run and reported.

use std::cell::{Cell, RefCell};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::Duration;

use super::beside::look_beside;
use super::engine::Suite;
use super::failure::Wording;
use super::load::{Loader, Test, load_file};
use super::stopwatch::Stopwatch;
use super::suite::mentions_tests;
use super::{Case, Counts, unwritten_behind};
use crate::eval::{Host, Interpreter, Stream};
use crate::library::namespaces::require::is_loaded;
use crate::library::{self, Builtins};
use crate::platform::Timer;
use crate::platform::clock::Instant;
use crate::report::{self, Diagnostic};
use crate::source::SourceFile;
use crate::tools::errors::root_cause;
use crate::tools::files::is_test;
use crate::tools::project::declared_namespace;
use crate::value::error::Stop;
use crate::value::{Exception, Fault, Result};

/// The JVM's stack may not hold more calls or lazy sequences than this.
const JVM_DEPTH: usize = 2000;

pub(crate) struct Options {
    /// The tests to run, by name. With none, all are run.
    pub(crate) only: Vec<String>,
    pub(crate) colour: bool,
    /// Whether to report on standard output as the tests run.
    pub(crate) is_talkative: bool,
    pub(crate) builtins: Builtins,
    /// The limits of each test.
    pub(crate) time: Duration,
    pub(crate) depth: usize,
    /// When the whole run must be over.
    pub(crate) end: Option<Instant>,
    /// Is told of each test as it ends.
    pub(crate) on_case: fn(&Case),
}

/// What the suites so far have come to.
#[derive(Default)]
pub(crate) struct Results {
    pub(crate) loaded: Vec<String>,
    /// The name of every test that was defined, run or not.
    pub(crate) defined: Vec<String>,
    /// A file that does not load is a case too.
    pub(crate) cases: Vec<Case>,
    /// Whether any test nested deeper than the JVM may allow.
    pub(crate) went_deep: bool,
}

pub(crate) struct Session {
    pub(crate) files: Vec<PathBuf>,
    pub(crate) options: Rc<Options>,
    pub(crate) host: Rc<dyn Host>,
    pub(crate) new_interpreter: Box<dyn Fn() -> Result<Rc<Interpreter>>>,
    pub(crate) results: Rc<RefCell<Results>>,
    /// Whether the process ends after this suite, which frees everything faster.
    pub(crate) is_last: bool,
    pub(crate) progress: Progress,
}

#[derive(Default)]
pub(crate) struct Progress {
    /// Whether the files have been loaded before, and all has been said about that.
    is_reloading: Cell<bool>,
    deadline: Cell<Option<Timer>>,
}

impl Suite for Session {
    fn interpreter(&self) -> Result<Rc<Interpreter>> {
        let lisp = (self.new_interpreter)()?;
        lisp.budget.notable_depth.set(Some(JVM_DEPTH));
        let time_left = self.options.end.map(|end| end.saturating_duration_since(Instant::now()));
        self.progress.deadline.set(time_left.map(|limit| lisp.stop_after(limit)).transpose()?);
        Ok(lisp)
    }

    fn wording(&self) -> Wording {
        let Options { colour, time, depth, .. } = *self.options;
        Wording { colour, time, depth, amend: add_ways_out, on_pass: None }
    }

    fn load(&self, lisp: &Interpreter, loader: Loader<'_>, _: &Stopwatch) -> Result<Vec<Test>> {
        library::use_builtins(lisp, self.options.builtins)?;
        let mut quiet = Vec::new();
        if self.progress.is_reloading.get() {
            let nowhere = lisp.call("falken.internal", "string-writer", &mut [])?;
            quiet.push((lisp.var("clojure.core", "*out*")?, nowhere));
        }
        let has_code = lisp.with_bindings(quiet, || self.load_files(lisp))?;
        let homes: Vec<_> = lisp.namespaces.borrow().values().cloned().collect();
        let mut tests = loader.finish(if has_code { &homes } else { &[] })?;
        let names: Vec<_> = tests.iter().map(|test| test.name().to_owned()).collect();
        let only = &self.options.only;
        tests.retain(|test| only.is_empty() || only.iter().any(|name| is_called(test, name)));
        if !self.progress.is_reloading.replace(true) {
            self.results.borrow_mut().defined.extend(names);
            self.report_broken(lisp, &tests);
        }
        tests.retain(|test| test.error.is_none());
        Ok(tests)
    }

    fn heeds_hooks(&self) -> bool {
        self.options.only.is_empty()
    }

    fn say(&self, text: &str) {
        if self.options.is_talkative && !text.is_empty() {
            let _ = self.host.write(Stream::Out, text).and_then(|()| self.host.flush(Stream::Out));
        }
    }

    fn record(&self, case: Case) {
        let mut results = self.results.borrow_mut();
        results.went_deep |= Interpreter::current().budget.went_deep.get();
        if case.counts.tests > 0 || !case.counts.is_clean() {
            (self.options.on_case)(&case);
            results.cases.push(case);
        }
    }

    fn finish(&self, lisp: Rc<Interpreter>) {
        self.progress.deadline.take();
        if self.is_last {
            std::mem::forget(lisp);
        } else {
            library::state::drop_tasks(&lisp);
        }
    }
}

impl Session {
    /// Says whether the code under test has loaded. A test file that does not load fails alone.
    fn load_files(&self, lisp: &Interpreter) -> Result<bool> {
        for path in &self.files {
            let source = look_beside(lisp, path).and_then(|()| lisp.read_source(path));
            let source = source.map_err(|thrown| thrown.catch());
            let loaded = source.clone().and_then(|file| {
                // An earlier file may have required it.
                if was_loaded(lisp, &file) {
                    return Ok(());
                }
                let evaluate = |form: &_, span: &_| lisp.eval_at(form, Some(span));
                load_file(lisp, &file, evaluate, |error| Err(error.rethrow()))
                    .map_err(|it| it.catch())
            });
            match loaded {
                Ok(()) if self.progress.is_reloading.get() => {}
                Ok(()) => {
                    self.say(&format!("Loaded {}\n", path.display()));
                    self.results.borrow_mut().loaded.push(path.display().to_string());
                }
                Err(error) => {
                    self.report_unloaded(lisp, path, &error);
                    if !matches!(error.stop(), None | Some(Stop::Exit(_))) {
                        return Err(error.rethrow());
                    }
                    if !is_test(path) && !source.is_ok_and(|file| mentions_tests(file.text())) {
                        return Ok(false);
                    }
                }
            }
        }
        Ok(true)
    }

    fn report_unloaded(&self, lisp: &Interpreter, file: &Path, error: &Exception) {
        lisp.budget.recover();
        if self.progress.is_reloading.get() && error.stop().is_none() {
            return;
        }
        let (file, message) = (file.display().to_string(), self.wording().error(lisp, error));
        let verdict = format!("{file} did not load, so its tests were not run.\n");
        let cases = &mut self.results.borrow_mut().cases;
        // Many files may require one that is broken.
        let is_told =
            cases.iter().any(|case| case.output.lines().take(2).eq(message.lines().take(2)));
        let output = message + &verdict;
        let _ = lisp.host.write(Stream::Err, if is_told { &verdict } else { &output });
        let counts = Counts { errors: 1, ..Counts::default() };
        cases.push(Case {
            name: format!("loading {file}"),
            file,
            counts,
            output,
            ..Case::default()
        });
    }

    /// Reports the tests that do not compile. Most often they all lack the same few names.
    fn report_broken(&self, lisp: &Interpreter, tests: &[Test]) {
        let mut told = Vec::new();
        for (test, error) in tests.iter().filter_map(|test| Some((test, test.error.as_ref()?))) {
            let heading = format!("\nERROR in ({}), which does not compile\n", test.name());
            let message = self.wording().error(lisp, error);
            let sentence = message.split_inclusive('\n').next().unwrap_or_default().to_owned();
            let shown = if told.contains(&sentence) { &sentence } else { &message };
            let unwritten = Vec::from_iter(unwritten_behind(error));
            if unwritten.is_empty() {
                let _ = lisp.host.write(Stream::Err, &format!("{heading}{shown}"));
            }
            let counts = Counts { tests: 1, errors: 1, ..Counts::default() };
            self.record(Case {
                counts,
                output: heading + &message,
                unwritten,
                ..Case::of(&test.var)
            });
            told.push(sentence);
        }
    }
}

fn is_called(test: &Test, name: &str) -> bool {
    test.name() == name || test.full_name() == name
}

/// Whether the namespace that the file declares has a definition from this very text.
fn was_loaded(lisp: &Interpreter, file: &SourceFile) -> bool {
    let name = declared_namespace(file.text()).filter(|name| is_loaded(lisp, name));
    let home = name.and_then(|name| lisp.find_namespace(name));
    home.iter().flat_map(|home| home.own_vars()).any(|var| {
        var.defined_at.borrow().as_ref().is_some_and(|span| span.file().text() == file.text())
    })
}

/// Explains why one of the assignment's names, which works in the REPL, is undefined here.
fn add_ways_out(_: &Interpreter, error: &Exception, diagnostic: &mut Diagnostic) {
    let cause = root_cause(error);
    if let Fault::Unresolved { symbol, .. } = &cause.fault
        && symbol.namespace().is_none()
        && let Some(usual) = report::write_your_own(symbol.name())
    {
        diagnostic.hints.retain(|hint| *hint != usual);
        diagnostic.hints.push(format!(
            "tests never use the built-in `{symbol}` unasked. Either define your own, and name its \
             file before the tests,\n  falken test your_file.clj public_test.clj\n\
             or pass --builtins to test the built-in one."
        ));
    }
    if let Some(Stop::Exit(_)) = cause.stop() {
        let hint = "code that is tested must not exit. Remove the call, or move it into a function \
                    that only a script calls.";
        diagnostic.hints.push(hint.into());
    }
}
