//! What the tracer and the stepper share: their output, and their macros in the REPL.

use crate::eval::{Interpreter, Meaning, Stream};
use crate::library::io_failure;
use crate::value::{Map, Native, Result, Value};

/// Writes `text` on lines of its own. It bypasses `*out*`, so `with-out-str` gives what it would unwatched.
pub(crate) fn show(lisp: &Interpreter, text: &str) -> Result<()> {
    end_line(lisp)?;
    lisp.host.write(Stream::Out, &format!("{text}\n")).map_err(io_failure)
}

/// Ends a line that the program has left unfinished.
pub(crate) fn end_line(lisp: &Interpreter) -> Result<()> {
    if !lisp.host.is_mid_line() {
        return Ok(());
    }
    lisp.host.write(Stream::Out, "\n").map_err(io_failure)
}

/// Makes `expander` a macro, and refers it in `user` unless the learner has taken the name.
pub(super) fn offer_macro(lisp: &Interpreter, expander: &'static Native) -> Result<()> {
    let Some(home) = lisp.install(expander.namespace)? else { return Ok(()) };
    let var = lisp.intern(&home, expander.name);
    let arglist = |names: Vec<String>| Value::vector(names.iter().map(|name| Value::symbol(name)));
    var.set_root(Value::Native(expander));
    var.set_meta(Map::with_keywords([
        ("macro", Value::True),
        ("doc", expander.doc.into()),
        ("arglists", Value::list(expander.arglists().into_iter().map(arglist))),
    ]));
    let user = lisp.namespace("user");
    if user.get(expander.name).is_none() {
        user.map(expander.name, Meaning::Offered(var));
    }
    Ok(())
}
