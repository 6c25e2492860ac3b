//! One suite under `falken test`: its files are loaded, and its tests run and reported.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::beside::look_beside;
use super::failure::Wording;
use super::load::{Loader, Test};
use super::run::Runner;
use super::slips::watch_for_slips;
use super::{Case, Counts};
use crate::eval::{Interpreter, Stream};
use crate::queens::ASSIGNMENT;
use crate::report::{self, Diagnostic};
use crate::tools::errors::root_cause;
use crate::value::error::Stop;
use crate::value::{Exception, Fault, Result};

pub(crate) struct Options<'a> {
    /// The tests to run, by name. With none, all are run.
    pub(crate) only: &'a [String],
    pub(crate) colour: bool,
    /// Whether to report on standard output as the tests run.
    pub(crate) is_talkative: bool,
}

/// What the suites so far have come to.
#[derive(Default)]
pub(crate) struct Results {
    pub(crate) loaded: Vec<String>,
    /// The name of every test that was defined, run or not.
    pub(crate) defined: Vec<String>,
    /// A file that does not load is a case too.
    pub(crate) cases: Vec<Case>,
}

/// Fails only if the whole run is to stop, which has been reported by then.
pub(crate) fn run_suite(
    lisp: &Interpreter,
    files: &[PathBuf],
    options: &Options<'_>,
    results: &mut Results,
) -> Result<()> {
    let wording = Wording { colour: options.colour, subject: None, amend: Some(add_ways_out) };
    let (host, is_talkative) = (Rc::clone(&lisp.host), options.is_talkative);
    let say = move |text: &str| {
        if is_talkative {
            let _ = host.write(Stream::Out, text).and_then(|()| host.flush(Stream::Out));
        }
    };
    let runner = Runner::start(lisp, wording.clone(), say.clone())?;
    watch_for_slips(lisp)?;

    let loader = Loader::new(lisp)?;
    for file in files {
        let loaded =
            look_beside(lisp, file).and_then(|()| lisp.read_source(file)).and_then(|source| {
                loader.load(
                    &source,
                    |form, span| lisp.eval_at(form, Some(span)),
                    |error| Err(error.rethrow()),
                )
            });
        if let Err(thrown) = loaded {
            let error = thrown.catch();
            results.cases.push(report_unloaded(lisp, &wording, file, &error));
            return match error.stop() {
                None | Some(Stop::Exit(_)) => Ok(()),
                Some(_) => Err(error.rethrow()),
            };
        }
        say(&format!("Loaded {}\n", file.display()));
        results.loaded.push(file.display().to_string());
    }
    let mut tests = loader.finish()?;
    results.defined.extend(tests.iter().map(|test| test.name().to_owned()));
    tests.retain(|test| {
        options.only.is_empty() || options.only.iter().any(|name| is_called(test, name))
    });

    report_broken(lisp, &wording, &runner, &tests);
    tests.retain(|test| test.error.is_none());
    let ran = by_namespace(tests).iter().try_for_each(|(namespace, tests)| {
        say(&format!("\nTesting {namespace}\n"));
        match lisp.namespace(namespace).own_var("test-ns-hook").filter(|_| options.only.is_empty())
        {
            Some(hook) => runner.counting(lisp, || hook.get()?.call(&mut [])).map(drop),
            None => runner.run(lisp, tests),
        }
    });
    let stopped = ran.map_err(|thrown| thrown.catch());
    results.cases.extend(runner.take_cases()?);
    stopped.map_err(Exception::rethrow)
}

fn is_called(test: &Test, name: &str) -> bool {
    test.name() == name || test.var.name.to_string() == name
}

/// A namespace's tests run together, since its `:once` fixtures go around them all.
fn by_namespace(tests: Vec<Test>) -> Vec<(String, Vec<Test>)> {
    let mut groups: Vec<(String, Vec<Test>)> = Vec::new();
    for test in tests {
        match groups.iter_mut().find(|(namespace, _)| namespace == test.var.namespace()) {
            Some((_, group)) => group.push(test),
            None => groups.push((test.var.namespace().to_owned(), vec![test])),
        }
    }
    groups
}

fn report_unloaded(lisp: &Interpreter, wording: &Wording, file: &Path, error: &Exception) -> Case {
    lisp.budget.recover();
    let file = file.display().to_string();
    let output =
        format!("{}{file} did not load, so its tests were not run.\n", wording.error(lisp, error));
    let _ = lisp.host.write(Stream::Err, &output);
    let counts = Counts { errors: 1, ..Counts::default() };
    Case { name: format!("loading {file}"), file, counts, output, ..Case::default() }
}

/// Reports the tests that do not compile. Most often they all lack the same few names.
fn report_broken(lisp: &Interpreter, wording: &Wording, runner: &Runner, tests: &[Test]) {
    let mut told = Vec::new();
    for (test, error) in tests.iter().filter_map(|test| Some((test, test.error.as_ref()?))) {
        let heading = format!("\nERROR in ({}), which does not compile\n", test.name());
        let message = wording.error(lisp, error);
        let sentence = message.split_inclusive('\n').next().unwrap_or_default().to_owned();
        let shown = if told.contains(&sentence) { &sentence } else { &message };
        let _ = lisp.host.write(Stream::Err, &format!("{heading}{shown}"));
        runner.add_broken(test, heading + &message);
        told.push(sentence);
    }
}

/// Explains why one of the assignment's names, which works in the REPL, is undefined here.
fn add_ways_out(_: &Interpreter, error: &Exception, diagnostic: &mut Diagnostic) {
    let cause = root_cause(error);
    if let Fault::Unresolved { symbol, .. } = &cause.fault
        && symbol.namespace().is_none()
        && ASSIGNMENT.contains(&symbol.name())
    {
        diagnostic.hints.retain(|hint| *hint != report::write_your_own(symbol.name()));
        diagnostic.hints.push(format!(
            "tests never use the built-in `{symbol}` unasked. Either define your own, and name its \
             file before the tests,\n  falken test lastname_project1.clj public_test.clj\n\
             or pass --builtins to test the built-in one."
        ));
    }
    if let Some(Stop::Exit(_)) = cause.stop() {
        let hint = "code that is tested must not exit. Remove the call, or move it into a function \
                    that only a script calls.";
        diagnostic.hints.push(hint.into());
    }
}
