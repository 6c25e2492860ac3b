//! Shows an evaluation by the substitution model, one reduction at a time.
//!
//! The stepper rewrites forms, and a value in a form is written `(quote value)`. Locals stay in a
//! [`Scope`] and are substituted only in what is shown, so no name can be captured.
//!
//! Invariant: the stepper decides only what comes next. Calls, patterns and every form that it has
//! no rule for go to the evaluator, so the result is the evaluator's.

mod audience;
mod binding;
mod branching;
mod definition;
mod functions;
mod labels;
mod layout;
mod machine;
mod picture;
mod scope;
mod threading;

use std::cell::Cell;

use audience::{Audience, Keyboard, Transcript};
use machine::Stepper;
use scope::Scope;

use super::watching::offer_macro;
use crate::eval::Interpreter;
use crate::value::{Native, Result, Value};

/// How many steps are printed when nobody presses keys.
pub(crate) const DEFAULT_LIMIT: usize = 1000;

static STEP: Native = Native {
    namespace: "falken.repl",
    name: "step",
    doc: "Shows how `expr` is evaluated, one reduction at a time, and gives its value.
  It goes into your own functions, and takes a built-in one as one step.

  (step (area 2 3))",
    parameters: "[expr]",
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
    run: |native, args| {
        let (form, locals) = args.split_first().ok_or_else(|| native.wrong_arity(0))?;
        step_with(&Interpreter::current(), form, locals, DEFAULT_LIMIT)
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
    step_with(lisp, form, &[], limit)
}

fn step_with(lisp: &Interpreter, form: &Value, locals: &[Value], limit: usize) -> Result<Value> {
    let mut scope = Scope::new(lisp.current_namespace()?);
    for local in locals.chunks_exact(2) {
        scope = scope.bind(lisp, &local[0], local[1].clone())?;
    }
    let audience: Box<dyn Audience> = if lisp.state::<HasKeyboard>().0.get() {
        Box::new(Keyboard::default())
    } else {
        Box::new(Transcript::up_to(limit))
    };
    Stepper::new(lisp, audience).run(form, scope)
}
