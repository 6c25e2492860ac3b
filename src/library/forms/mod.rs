//! Evaluation, and the macros that all the others are written with.

mod binding;
mod comprehension;
mod destructure;
mod evaluation;
mod functions;
mod generators;
mod hints;
mod namespace;

use crate::eval::Part;
use crate::value::error::{BadForm, Mistake};
use crate::value::{Exception, JavaClass, Result, Symbol, Thrown, Value};

pub(super) const PARTS: &[Part] = &[
    evaluation::NATIVES,
    binding::NATIVES.as_macros(),
    functions::NATIVES.as_macros(),
    namespace::NATIVES.as_macros(),
    destructure::NATIVES,
    destructure::runtime::NATIVES,
    comprehension::NATIVES.as_macros(),
    generators::NATIVES,
    hints::NATIVES,
];

/// The list of `head`, a symbol, and then `args`.
fn form(head: &str, args: impl IntoIterator<Item = Value>) -> Value {
    Value::list(Vec::from_iter(std::iter::once(Symbol::parse(head).into()).chain(args)))
}

/// The error for a macro call of the wrong shape, which points at `culprit` if that has a span.
pub(super) fn misuse(culprit: &Value, mistake: impl Into<Mistake>) -> Thrown {
    let message = "Call to a macro did not conform to spec.";
    let exception = Exception::new(JavaClass::IllegalArgumentException, message);
    exception.because(mistake).throw().at(&culprit.span().cloned())
}

/// The forms of a binding vector, in pairs.
pub(super) fn binding_pairs(name: &str, bindings: &Value) -> Result<Vec<(Value, Value)>> {
    let Value::Vector(items) = bindings else {
        return Err(misuse(bindings, BadForm::BindingsNotVector(name.into(), bindings.into())));
    };
    if let Some(last) = items.last().filter(|_| items.len() % 2 == 1) {
        return Err(misuse(bindings, BadForm::OddBindings(name.into(), last.into())));
    }
    Ok(items.iter().step_by(2).cloned().zip(items.iter().skip(1).step_by(2).cloned()).collect())
}
