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
use crate::value::{Exception, JavaClass, Result, Symbol, Thrown, Value, print};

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
fn misuse(culprit: &Value, explanation: impl Into<String>, hint: impl Into<String>) -> Thrown {
    Exception::new(JavaClass::IllegalArgumentException, explanation)
        .with_hint(hint)
        .throw()
        .at(&culprit.span().cloned())
}

/// The forms of a binding vector, in pairs.
fn binding_pairs(name: &str, bindings: &Value, example: &str) -> Result<Vec<(Value, Value)>> {
    let Value::Vector(items) = bindings else {
        let explanation = format!(
            "`{name}` needs its bindings in square brackets, but has {}",
            print::brief(bindings)
        );
        return Err(misuse(bindings, explanation, format!("write it like {example}.")));
    };
    if let Some(last) = items.last().filter(|_| items.len() % 2 == 1) {
        let explanation = format!(
            "`{name}` takes names and values in pairs, but {} is left with no value",
            print::brief(last)
        );
        return Err(misuse(
            bindings,
            explanation,
            format!("give each name one value, as in {example}."),
        ));
    }
    Ok(items.iter().step_by(2).cloned().zip(items.iter().skip(1).step_by(2).cloned()).collect())
}
