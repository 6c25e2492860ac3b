//! Shows an evaluation by the substitution model, one reduction at a time.
//!
//! Invariant: the stepper evaluates nothing. It only draws what the evaluator tells its watcher, so
//! the result and the effects are the evaluator's.

mod audience;
mod labels;
mod layout;
mod picture;
mod recompiled;
#[cfg_attr(feature = "cli", allow(dead_code, reason = "only the playground keeps a record"))]
pub(crate) mod record;
mod stepper;

use std::cell::Cell;
use std::rc::Rc;

use audience::{Audience, Keyboard, Transcript};
use stepper::Stepper;

use super::errors::refusal;
use super::preview::Preview;
use super::trace::own_functions;
use super::watching::offer_macro;
use crate::eval::Interpreter;
use crate::value::{Native, Result, Value};

/// How many steps are printed when nobody presses keys.
pub(crate) const DEFAULT_LIMIT: usize = 1000;

/// So much of a lazy result is realised while it is watched, in bytes of its text.
const REALISED: usize = 10_000;

static STEP: Native = Native {
    namespace: "falken.repl",
    name: "step",
    doc: "Shows how `expr` is evaluated, one reduction at a time, and gives its value.
  It goes into your own functions, also where `map` or `for` calls them.

  (step (area 2 3))",
    parameters: "[expr]",
    apply: None,
    run: |native, args| match &*args {
        [_, locals, form] => {
            let mut call = vec![Value::Native(&RUN), Value::quoted(form.clone())];
            for entry in locals.to_vec()? {
                call.extend([Value::quoted(entry.first()?), entry.first()?]);
            }
            Ok(Value::list(call))
        }
        _ => Err(native.wrong_arity(args.len())),
    },
};

/// Takes the form, and then the name and the value of each local around it.
static RUN: Native = Native {
    apply: None,
    run: |native, args| {
        let (form, locals) = args.split_first().ok_or_else(|| native.wrong_arity(0))?;
        let lisp = Interpreter::current();
        step_with(&lisp, form, locals, terminal(&lisp, DEFAULT_LIMIT))
    },
    ..STEP
};

#[derive(Default)]
struct HasKeyboard(Cell<bool>);

pub(crate) fn offer(lisp: &Interpreter) -> Result<()> {
    offer_macro(lisp, &STEP)
}

/// Says that a person sits at the process's terminal, and moves through the steps by key.
pub(crate) fn use_keyboard(lisp: &Interpreter) {
    lisp.state::<HasKeyboard>().0.set(true);
}

/// Shows the steps of `form`, and gives its value for the caller to print.
pub(crate) fn step(lisp: &Interpreter, form: &Value, limit: usize) -> Result<Value> {
    step_with(lisp, form, &[], terminal(lisp, limit))
}

/// The same, into a record that has its calls too. The code must have been compiled for watching.
#[cfg(target_family = "wasm")]
pub(crate) fn record(
    lisp: &Interpreter,
    form: &Value,
    record: &Rc<record::Record>,
) -> Result<Value> {
    let tracer = super::trace::Tracer::of(lisp);
    tracer.report_to(record.clone());
    own_functions(lisp).iter().try_for_each(|var| tracer.trace(var))?;
    step_with(lisp, form, &[], Box::new(Rc::clone(record)))
}

fn terminal(lisp: &Interpreter, limit: usize) -> Box<dyn Audience> {
    match lisp.state::<HasKeyboard>().0.get() {
        true => Box::new(Keyboard::default()),
        false => Box::new(Transcript::up_to(limit)),
    }
}

fn step_with(
    lisp: &Interpreter,
    form: &Value,
    locals: &[Value],
    audience: Box<dyn Audience>,
) -> Result<Value> {
    if lisp.watch.is_on() {
        return Err(refusal(
            "`step` is used inside another step".into(),
            "leave the inner one out.",
        ));
    }
    let (names, values): (Vec<_>, Vec<_>) =
        locals.chunks_exact(2).map(|it| (it[0].clone(), it[1].clone())).unzip();
    // One parameter, since a function cannot have more than 20.
    let parameters = Value::vector([Value::vector(names)]);
    let was_compiled_in = lisp.watch.is_compiled_in.replace(true);
    let _functions = (!was_compiled_in).then(|| recompiled::all_functions(lisp));
    let function =
        lisp.eval(&Value::list([Value::symbol("clojure.core/fn"), parameters, form.clone()]));
    lisp.watch.is_compiled_in.set(was_compiled_in);
    let function = function?;

    let stepper = Rc::new(Stepper::new(audience, &own_functions(lisp)));
    lisp.watch.set_watcher(Some(stepper.clone()));
    let result = function.call(&mut [Value::vector(values)]).map_err(|thrown| thrown.catch());
    let result = result.and_then(|value| {
        stepper.start_printing();
        let preview = Preview::of(value.clone(), REALISED).map_err(|thrown| thrown.catch())?;
        preview.is_whole.map(|_| value)
    });
    lisp.watch.set_watcher(None);
    if !result.as_ref().is_err_and(|error| error.stop().is_some()) {
        stepper.finish(lisp, result.as_ref().ok())?;
    }
    result.map_err(|error| error.rethrow())
}
