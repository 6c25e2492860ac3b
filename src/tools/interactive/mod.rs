//! What the terminal's REPL and an editor's have in common: the names that they start with, the
//! time limit on each form, and the vars that recall results.

pub(crate) mod layout;
pub(crate) mod names;
pub(crate) mod nesting;

use std::rc::Rc;
use std::time::Duration;

use super::step;
use super::trace::{self, Tracer};
use crate::eval::{Interpreter, Meaning};
use crate::value::{Exception, Fault, Result, Value, error::Stop};

/// The names that `user` has in a REPL with no `require`.
const OFFERED: &[(&str, &[&str])] = &[
    ("clojure.repl", &["apropos", "dir", "doc", "find-doc", "pst", "source"]),
    ("clojure.pprint", &["pp", "pprint"]),
    ("falken.repl", &["help", "reload"]),
];

/// Makes the interpreter a REPL's. A name that the learner has defined stays theirs.
pub(crate) fn prepare(lisp: &Interpreter) -> Result<()> {
    let user = lisp.namespace("user");
    for (namespace, names) in OFFERED {
        for name in names.iter().filter(|name| user.get(name).is_none()) {
            user.map(name, Meaning::Offered(lisp.var(namespace, name)?));
        }
    }
    trace::offer(lisp)?;
    step::offer(lisp)?;
    lisp.var("clojure.core", "*repl*")?.set_root(Value::True);
    Ok(())
}

/// Does `work` within `timeout`, and catches its error.
pub(crate) fn attempt<T>(
    lisp: &Interpreter,
    timeout: Option<Duration>,
    work: impl FnOnce() -> Result<T>,
) -> std::result::Result<T, Rc<Exception>> {
    let deadline = timeout.map(|limit| lisp.stop_after(limit)).transpose();
    let done = deadline.and_then(|_deadline| work()).map_err(|thrown| thrown.catch())?;
    // Time or memory may have run out just as the work ended.
    if lisp.budget.signal.raised() != Some(Stop::Interrupt) {
        lisp.budget.recover();
    }
    Ok(done)
}

/// Makes `value` be `*1`, and then shows it. A value that fills the memory as it is shown is not kept.
pub(crate) fn remember_and_show(
    lisp: &Interpreter,
    value: Value,
    show: impl FnOnce(Value) -> Result<()>,
) -> Result<()> {
    let mut newer = value.clone();
    for name in ["*1", "*2", "*3"] {
        let var = lisp.var("clojure.core", name)?;
        let older = var.get()?;
        var.set(std::mem::replace(&mut newer, older))?;
    }
    drop(newer);
    let Err(exception) = show(value).map_err(|thrown| thrown.catch()) else {
        return Tracer::of(lisp).finish(lisp);
    };
    if matches!(exception.fault, Fault::OutOfMemory) {
        lisp.var("clojure.core", "*1")?.set(Value::Nil)?;
    }
    Err(exception.rethrow())
}

/// Makes the exception be `*e`, and the interpreter fit for the next form.
pub(crate) fn recover(lisp: &Interpreter, exception: &Rc<Exception>) {
    lisp.budget.recover();
    let kept = lisp.var("clojure.core", "*e").and_then(|var| var.set(Rc::clone(exception).into()));
    drop(kept.and_then(|()| Tracer::of(lisp).finish(lisp)).map_err(|thrown| thrown.catch()));
}
