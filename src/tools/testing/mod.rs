//! Loads test files and runs their `clojure.test` tests, with results as data.
//!
//! `falken test` and the grader both go through [`engine`]. [`suite`] decides which files share an
//! interpreter, [`load`] loads them, [`reports`] keeps what their assertions say, [`failure`] words
//! what went wrong, and [`formats`] writes the results down.

pub(crate) mod beside;
mod difference;
pub(crate) mod engine;
pub(crate) mod failure;
pub(crate) mod formats;
pub(crate) mod load;
mod reports;
pub(crate) mod session;
pub(crate) mod slips;
pub(crate) mod stopwatch;
pub(crate) mod suite;

use std::rc::Rc;
use std::time::Duration;

use crate::eval::{Interpreter, Var};
use crate::value::{Class, Exception, JavaClass, Native, Object, Result, Value};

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
    pub(crate) exhausted: Option<Resource>,
    /// What falken lacks, if the test came upon such a thing.
    pub(crate) gap: Option<String>,
    /// What a browser could not do for it, so that its verdict proves nothing.
    pub(crate) shortfall: Option<&'static str>,
    /// The starter's functions that it called, and that still only say that they are not written.
    pub(crate) unwritten: Vec<String>,
}

/// What a test may run out of.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Resource {
    Time,
    Memory,
}

impl Case {
    /// The case of the test in `var`, before it has run.
    pub(crate) fn of(var: &Var) -> Case {
        let span = var.defined_at.borrow();
        Case {
            namespace: var.namespace().to_owned(),
            name: var.name.name().to_owned(),
            file: span.as_ref().map(|span| span.file().name().to_owned()).unwrap_or_default(),
            line: span.as_ref().map_or(0, |span| span.line()),
            ..Case::default()
        }
    }

    pub(crate) fn full_name(&self) -> String {
        format!("{}/{}", self.namespace, self.name)
    }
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
    Native { namespace, name, doc: "", parameters, apply: None, run }
}

/// Puts `native` in the var of its name.
pub(crate) fn install(lisp: &Interpreter, native: &'static Native) -> Result<()> {
    let vars = vars_called(lisp, native.namespace, native.name)?;
    vars.iter().for_each(|var| var.set_root(Value::Native(native)));
    Ok(())
}

/// The built-in var and, in a sealed interpreter, the one that programs find in its place.
fn vars_called(lisp: &Interpreter, namespace: &str, name: &str) -> Result<Vec<Rc<Var>>> {
    let var = lisp.var(namespace, name)?;
    let open = lisp.find_namespace(namespace).and_then(|home| home.own_var(name));
    let open = open.filter(|open| !Rc::ptr_eq(open, &var));
    Ok(std::iter::once(var).chain(open).collect())
}

/// How the message ends that a starter's function throws, after its name.
pub(crate) const UNWRITTEN: &str = " is not written yet";

/// The name of the starter's function that has thrown this, if one has.
pub(crate) fn unwritten_behind(error: &Exception) -> Option<String> {
    let message = super::errors::root_cause(error).fault.message()?;
    message.strip_suffix(UNWRITTEN).filter(|name| !name.contains(' ')).map(str::to_owned)
}

/// A Rust closure as a Lisp function.
pub(crate) fn callback(work: impl Fn(&mut [Value]) -> Result<Value> + 'static) -> Value {
    struct Callback<F>(F);
    impl<F: Fn(&mut [Value]) -> Result<Value> + 'static> Object for Callback<F> {
        fn class(&self) -> Class {
            JavaClass::AFunction.into()
        }

        fn call(&self, _: &Value, args: &mut [Value]) -> Result<Value> {
            (self.0)(args)
        }
    }
    Value::object(Callback(work))
}

/// The entry for the keyword `:key`, or nil.
pub(crate) fn field(map: &Value, key: &str) -> Result<Value> {
    Ok(map.get(&Value::keyword(key))?.unwrap_or_default())
}
