//! `trace` and `untrace`, for the REPL.

use std::rc::Rc;

use super::targets::{check_traceable, own_functions, var_named};
use super::tracer::Tracer;
use crate::eval::{Interpreter, Var};
use crate::tools::errors::refusal;
use crate::tools::watching::offer_macro;
use crate::value::{Native, Result, Symbol, Value, print};

static TRACE: Native = Native {
    namespace: "falken.repl",
    name: "trace",
    doc: "Shows every call to these functions from now on, with its arguments and
  its result. With no names, it traces all your functions. Gives the names of
  all that are traced.

  (trace total area)",
    parameters: "[& names]",
    apply: None,
    run: |_, args| Ok(expansion(&START, args)),
};

static UNTRACE: Native = Native {
    namespace: "falken.repl",
    name: "untrace",
    doc: "Stops tracing these functions or, with no names, all of them. Gives the
  names of those that are still traced.

  (untrace area)",
    parameters: "[& names]",
    apply: None,
    run: |_, args| Ok(expansion(&STOP, args)),
};

static START: Native = Native {
    apply: None,
    run: |_, names| {
        let lisp = Interpreter::current();
        let vars = if names.is_empty() { own_functions(&lisp) } else { vars(&lisp, names)? };
        vars.iter().try_for_each(|var| check_traceable(var))?;
        change(&lisp, &vars, Tracer::trace)
    },
    ..TRACE
};

static STOP: Native = Native {
    apply: None,
    run: |_, names| {
        let lisp = Interpreter::current();
        let vars = if names.is_empty() { Tracer::of(&lisp).vars() } else { vars(&lisp, names)? };
        change(&lisp, &vars, Tracer::untrace)
    },
    ..UNTRACE
};

pub(crate) fn offer(lisp: &Interpreter) -> Result<()> {
    offer_macro(lisp, &TRACE).and_then(|()| offer_macro(lisp, &UNTRACE))
}

/// A call to `action` with the names unevaluated. `args` start with the form and the environment.
fn expansion(action: &'static Native, args: &[Value]) -> Value {
    let names = args.iter().skip(2).cloned().map(Value::quoted);
    Value::list(Vec::from_iter(std::iter::once(Value::Native(action)).chain(names)))
}

fn change(
    lisp: &Interpreter,
    vars: &[Rc<Var>],
    action: fn(&Tracer, &Rc<Var>) -> Result<()>,
) -> Result<Value> {
    let tracer = Tracer::of(lisp);
    vars.iter().try_for_each(|var| action(&tracer, var))?;
    Ok(Value::vector(tracer.vars().iter().map(|var| Symbol::new(None, var.name.name()).into())))
}

/// Each name may be written `f`, `'f` or `#'f`.
fn vars(lisp: &Interpreter, names: &[Value]) -> Result<Vec<Rc<Var>>> {
    let var = |form: &Value| {
        let parts = if form.is_seq() { form.to_vec()? } else { Vec::new() };
        match (form, parts.as_slice()) {
            (Value::Symbol(name), _) => var_named(lisp, name),
            (_, [head, Value::Symbol(name)])
                if head.is_symbol("quote") || head.is_symbol("var") =>
            {
                var_named(lisp, name)
            }
            _ => Err(refusal(
                format!("{} is not the name of a function", print::brief(form)),
                "name the functions, as in (trace area), and then call one: (area 2 3).",
            )),
        }
    };
    names.iter().map(var).collect()
}
