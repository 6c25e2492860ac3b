//! Type hints. They make nothing faster here, but they convert and fail as they do on the JVM.

use super::misuse;
use crate::eval::Interpreter;
use crate::library::java::left_out::is_always_imported;
use crate::value::error::{BadForm, Unresolved};
use crate::value::{Fault, JavaClass, Result, Symbol, Value};

/// The JVM has an interface for each signature with primitives up to this length.
const MAX_PRIMITIVE_PARAMETERS: usize = 4;
const ARRAYS: &[&str] =
    &["booleans", "bytes", "chars", "doubles", "floats", "ints", "longs", "objects", "shorts"];

natives! { "falken.internal";
    /// Refuses a hint on a var that names nothing here, unless it may name a class on the JVM.
    "check-hint" fn(hint: Symbol) -> () {
        if !hint.to_string().contains(['.', '/']) && !is_always_imported(hint.name()) {
            let message = format!("Unable to resolve symbol: {hint} in this context");
            return Err(BadForm::UnknownHint(hint).throw(JavaClass::RuntimeException, message));
        }
    }
}

fn hint_on(form: &Value) -> Value {
    form.notes().map(|notes| notes.flag("tag")).unwrap_or_default()
}

/// The name without its hint.
pub(super) fn removed(name: &Value) -> Result<Value> {
    name.clone().with_meta(Value::Nil)
}

/// The function that converts an argument or a result with the hint `^long` or `^double`.
pub(super) fn conversion(hinted: &Value) -> Option<&'static str> {
    match hint_on(hinted) {
        hint if hint.is_symbol("long") => Some("clojure.core/long"),
        hint if hint.is_symbol("double") => Some("clojure.core/double"),
        _ => None,
    }
}

/// Checks the hints on a vector of parameters, and on the `names` that stand for them.
pub(super) fn check_parameters(vector: &Value, names: &[Value]) -> Result<()> {
    let hinted = || names.iter().chain([vector]).filter(|form| !hint_on(form).is_nil());
    hinted().try_for_each(check_class)?;
    let rest = names.iter().skip_while(|name| !name.is_symbol("&")).nth(1);
    let has_primitives = hinted().any(|form| conversion(form).is_some());
    let problem = match rest {
        Some(rest) if !hint_on(rest).is_nil() => BadForm::HintOnRest,
        Some(_) if has_primitives => BadForm::PrimitivesWithRest,
        None if has_primitives && names.len() > MAX_PRIMITIVE_PARAMETERS => {
            BadForm::TooManyPrimitives
        }
        _ => return Ok(()),
    };
    Err(misuse(vector, problem))
}

/// A full name passes, since it may be of a class that only the JVM has.
fn check_class(hinted: &Value) -> Result<()> {
    let Value::Symbol(symbol) = hint_on(hinted) else { return Ok(()) };
    let (lisp, name) = (Interpreter::current(), symbol.name());
    if symbol.namespace().is_some() || name.contains('.') || conversion(hinted).is_some() {
        return Ok(());
    }
    if JavaClass::named(name).is_some_and(JavaClass::is_primitive) {
        return Err(misuse(hinted, BadForm::OtherPrimitive(symbol)));
    }
    let is_known = ARRAYS.contains(&name)
        || is_always_imported(name)
        || lisp.find_class(&*lisp.current_namespace()?, name).is_some();
    if is_known {
        return Ok(());
    }
    let fault = Fault::Unresolved { symbol, why: Unresolved::Class, locals: Vec::new() };
    Err(fault.throw().at(&hinted.span().cloned()))
}
