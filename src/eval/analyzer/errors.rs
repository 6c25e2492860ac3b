//! The errors for forms that do not compile.

use crate::source::Span;
use crate::value::{Exception, Fault, JavaClass, Thrown};

/// As on the JVM, whatever goes wrong while compiling becomes the cause of a `CompilerException`.
pub(in crate::eval) fn compile_error(thrown: Thrown, span: &Option<Span>) -> Thrown {
    let cause = thrown.at(span).catch();
    match cause.fault {
        Fault::Stop(_) | Fault::Compile(_) => cause.rethrow(),
        _ => Exception::from(Fault::Compile(cause.span())).caused_by(cause).throw(),
    }
}

/// The error for a form of the wrong shape: the JVM's message, and the same in plain words.
pub(super) fn malformed(
    class: JavaClass,
    message: impl Into<String>,
    explanation: impl Into<String>,
) -> Thrown {
    Exception::new(class, message).explained(explanation).throw()
}

/// Like [`malformed`], with a suggested fix.
pub(super) fn misused(
    message: impl Into<String>,
    explanation: impl Into<String>,
    hint: impl Into<String>,
) -> Thrown {
    Exception::new(JavaClass::RuntimeException, message)
        .explained(explanation)
        .with_hint(hint)
        .throw()
}

/// The error for the special form `name`, with `given` forms after it that do not fit.
pub(super) fn wrong_shape(name: &str, given: usize) -> Thrown {
    let (wanted, least, hint) = match name {
        "if" if given > 3 => (
            "a test and one or two branches",
            2,
            "put the steps of one branch inside (do …), or use `cond` for more tests.",
        ),
        "if" => ("a test and one or two branches", 2, "write (if test then else)."),
        "def" => (
            "a name and a value",
            1,
            "write (def name value), or (defn name [x] …) for a function.",
        ),
        "quote" | "var" | "throw" => ("one form", 1, "check where its brackets close."),
        "set!" => ("a var and a value", 2, "write (set! *name* value)."),
        "new" | "." => {
            ("a class or an object first", 1, "write (Exception. \"message\") or (.method object).")
        }
        _ => ("its bindings first", 1, "write the bindings in square brackets."),
    };
    let message = format!("Too {} arguments to {name}", if given < least { "few" } else { "many" });
    misused(
        message,
        format!(
            "`{name}` takes {wanted}, but has {given} form{}",
            if given == 1 { "" } else { "s" }
        ),
        hint,
    )
}
