//! The errors for forms that do not compile.

use crate::source::Span;
use crate::value::error::BadForm;
use crate::value::{Exception, Fault, JavaClass, Thrown};

/// As on the JVM, whatever goes wrong while compiling becomes the cause of a `CompilerException`.
pub(in crate::eval) fn compile_error(thrown: Thrown, span: &Option<Span>) -> Thrown {
    let cause = thrown.at(span).catch();
    match cause.fault {
        Fault::Stop(_) | Fault::Compile(_) => cause.rethrow(),
        _ => Exception::from(Fault::Compile(cause.span())).caused_by(cause).throw(),
    }
}

/// The error for a miswritten form, with the JVM's message.
pub(super) fn misused(mistake: BadForm, message: impl Into<String>) -> Thrown {
    mistake.throw(JavaClass::RuntimeException, message)
}

/// The error for the special form `name`, with `given` forms after it that do not fit.
pub(super) fn wrong_shape(name: &str, given: usize) -> Thrown {
    let least = if matches!(name, "if" | "set!") { 2 } else { 1 };
    let message = format!("Too {} arguments to {name}", if given < least { "few" } else { "many" });
    misused(BadForm::Shape(name.into(), given), message)
}
