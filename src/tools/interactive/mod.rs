//! What the terminal's REPL and an editor's have in common: the names that they start with, the
//! vars that recall results, and printing that ends.

pub(crate) mod layout;
pub(crate) mod names;
pub(crate) mod nesting;

use std::cell::Cell;
use std::rc::Rc;

use super::step;
use super::trace::{self, Tracer};
use crate::eval::{Interpreter, Meaning};
use crate::value::print::{Printer, Settings, Sink};
use crate::value::{Exception, Fault, Result, Value, error::Stop};

/// The names that `user` has in a REPL with no `require`.
const OFFERED: &[(&str, &[&str])] = &[
    ("clojure.repl", &["apropos", "dir", "doc", "find-doc", "pst", "source"]),
    ("clojure.pprint", &["pp", "pprint"]),
    ("falken.repl", &["help"]),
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

/// The start of what `pr` prints.
pub(crate) struct Preview {
    pub(crate) text: String,
    /// Whether that is all of it, or else the error that came next.
    pub(crate) is_whole: std::result::Result<bool, Rc<Exception>>,
}

impl Preview {
    /// Prints `value` until there are more than `limit` bytes. It may be endless.
    pub(crate) fn of(value: Value, limit: usize) -> Result<Preview> {
        let sink = Limited { text: Cell::default(), limit };
        let mut printer = Printer::new(Settings::current()?, Some(&sink));
        let printed = printer.print(value).and_then(|()| printer.finish());
        let text = sink.text.take();
        let is_whole = match printed.map_err(|thrown| thrown.catch()) {
            Err(exception) if text.len() <= limit => Err(exception),
            printed => Ok(printed.is_ok()),
        };
        Ok(Preview { text, is_whole })
    }
}

struct Limited {
    text: Cell<String>,
    limit: usize,
}

impl Sink for Limited {
    fn write(&self, more: &str) -> Result<()> {
        let text = self.text.take() + &more[..more.ceil_char_boundary(self.limit + 1)];
        let is_full = text.len() > self.limit;
        self.text.set(text);
        if is_full { Err(Fault::Stop(Stop::OutputLimit).throw()) } else { Ok(()) }
    }

    fn writer(&self) -> Result<Value> {
        Ok(Value::Nil)
    }
}
