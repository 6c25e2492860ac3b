//! Finds out what a file defines, binds and uses, without running it. `check` and `graph` both
//! start here.
//!
//! The evaluator's own analyzer rehearses each form, and [`observer`] notes what it sees. [`walk`]
//! then runs the form only if later ones cannot be analysed without it. That happens under limits,
//! and with a [`host`] that grants nothing but the source files that the program loads.

mod facts;
mod host;
mod observer;
mod walk;

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::Duration;

pub(crate) use facts::{Cause, Definition, Facts, Failure, Use, key, syntax_at};

use super::project::classpath_around;
use super::spec::Outline;
use super::testing::beside::look_beside;
use super::testing::suite::solution_for;
use crate::eval::{Host, Interpreter};
use crate::library::{self, Builtins};
use crate::source::SourceFile;
use crate::value::error::Stop;
use crate::value::{Result, Thrown, Value};
use host::SourcesOnly;
use walk::Survey;

/// Steps end a macro at the same place on any machine. The time limit is for one that only waits.
const STEP_LIMIT: u64 = 20_000_000;
const TIME_LIMIT: Duration = Duration::from_secs(20);
const MEMORY_LIMIT: usize = 256 << 20;

/// Where the files that a program loads are looked for.
#[derive(Clone, Default)]
pub(crate) struct Surroundings {
    /// Folders for `require`, besides the current one and the file's own.
    pub(crate) classpath: Vec<PathBuf>,
    pub(crate) outline: Outline,
    /// If given, files are read only through this host.
    pub(crate) within: Option<Rc<dyn Host>>,
}

/// Surveys `file`, and has `study` make something of the facts while their interpreter runs.
pub(crate) fn survey<T>(
    file: &Rc<SourceFile>,
    surroundings: &Surroundings,
    study: impl FnOnce(&Interpreter, &Facts) -> T,
) -> std::result::Result<T, String> {
    let host = Rc::new(SourcesOnly::new(surroundings.within.clone()));
    let surveyed = Interpreter::new(library::parts(), host.clone()).and_then(|lisp| {
        lisp.budget.steps_left.set(Some(STEP_LIMIT));
        lisp.budget.limit_memory(MEMORY_LIMIT);
        lisp.classpath.borrow_mut().extend(surroundings.classpath.iter().cloned());
        if surroundings.within.is_none() {
            lisp.classpath.borrow_mut().extend(classpath_around(Path::new(file.name())));
        }
        lisp.state::<Survey>().host.replace(Some(host));
        lisp.run(|| {
            gather(&lisp, file, &surroundings.outline)?;
            Ok(study(&lisp, &lisp.state::<Survey>().facts.take()))
        })
    });
    surveyed.map_err(|thrown| {
        let cause = thrown.catch().fault.message().unwrap_or_default();
        format!("cannot analyse {}: {cause}", file.name())
    })
}

fn gather(lisp: &Interpreter, file: &Rc<SourceFile>, outline: &Outline) -> Result<()> {
    let (path, survey) = (Path::new(file.name()), lisp.state::<Survey>());
    library::use_builtins(lisp, Builtins::Wanted)?;
    look_beside(lisp, path)?;
    lisp.loader.set(Some(|lisp, file| walk::file(lisp, file).map(|()| Value::Nil)));
    lisp.observers.borrow_mut().push(Rc::new(observer::see));

    let deadline = lisp.stop_after(TIME_LIMIT)?;
    // What is wrong with the solution is for its own check to say.
    if let Some(solution) = solution_for(path, outline) {
        let source = survey.with_files(true, || lisp.read_source(&solution));
        drop(source.and_then(|source| lisp.load(&source)).map_err(Thrown::catch));
        survey.forget_failures();
    }
    let loaded = lisp.load(file).map_err(Thrown::catch);
    drop(deadline);
    lisp.budget.steps_left.set(None);
    lisp.budget.signal.clear();
    lisp.observers.borrow_mut().clear();
    if let Err(stop) = loaded {
        let reason = match stop.stop() {
            Some(Stop::StepLimit | Stop::TimeLimit) => "the analysis takes too long".into(),
            _ => stop.fault.message().unwrap_or_default(),
        };
        survey.facts.borrow_mut().cut_short = Some((survey.place.take(), reason));
    }
    Ok(())
}
