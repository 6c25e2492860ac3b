//! Loads test files and runs their `clojure.test` tests, with results as data.
//!
//! `falken test` and the grader both use it. [`suite`] decides which files share an interpreter,
//! [`load`] loads them, [`run`] runs the tests, [`failure`] words what went wrong, and [`formats`]
//! writes the results down.

pub(crate) mod beside;
mod difference;
pub(crate) mod failure;
pub(crate) mod formats;
pub(crate) mod load;
pub(crate) mod run;
pub(crate) mod session;
pub(crate) mod slips;
pub(crate) mod suite;

use std::time::Duration;

use crate::eval::Interpreter;
use crate::value::{Native, Result, Value};

/// What became of one test.
#[derive(Default)]
pub(crate) struct Case {
    pub(crate) namespace: String,
    pub(crate) name: String,
    pub(crate) file: String,
    pub(crate) line: usize,
    pub(crate) counts: Counts,
    /// The report of each failure and error.
    pub(crate) output: String,
    pub(crate) time: Duration,
}

/// The counts that `clojure.test` keeps. A test that calls others counts them too.
#[derive(Clone, Copy, Default)]
pub(crate) struct Counts {
    pub(crate) tests: usize,
    pub(crate) passes: usize,
    pub(crate) failures: usize,
    pub(crate) errors: usize,
}

impl Counts {
    pub(crate) fn assertions(&self) -> usize {
        self.passes + self.failures + self.errors
    }

    pub(crate) fn is_clean(&self) -> bool {
        self.failures + self.errors == 0
    }

    pub(crate) fn of<'a>(cases: impl IntoIterator<Item = &'a Case>) -> Counts {
        cases.into_iter().fold(Counts::default(), |sum, Case { counts, .. }| Counts {
            tests: sum.tests + counts.tests,
            passes: sum.passes + counts.passes,
            failures: sum.failures + counts.failures,
            errors: sum.errors + counts.errors,
        })
    }
}

/// A native that takes the place of a built-in function while a tool runs.
pub(crate) const fn substitute(
    namespace: &'static str,
    name: &'static str,
    parameters: &'static str,
    run: fn(&'static Native, &mut [Value]) -> Result<Value>,
) -> Native {
    Native { namespace, name, doc: "", parameters, run }
}

/// Puts `native` in the var of its name, and gives what was there.
pub(crate) fn install(lisp: &Interpreter, native: &'static Native) -> Result<Value> {
    let var = lisp.var(native.namespace, native.name)?;
    let original = var.root()?;
    var.set_root(Value::Native(native));
    Ok(original)
}

/// The entry for the keyword `:key`, or nil.
fn field(map: &Value, key: &str) -> Result<Value> {
    Ok(map.get(&Value::keyword(key))?.unwrap_or_default())
}
