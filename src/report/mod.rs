//! Words an error that nobody caught: a sentence, the source, the calls, then a hint.
//!
//! Invariant: nothing here runs the program's code or forces a lazy sequence, so a report always
//! ends, and changes nothing.

mod arguments;
pub(crate) mod brackets;
mod calling;
mod calls;
mod code;
mod definitions;
mod diagnostic;
mod foreign;
mod indentation;
mod known;
mod libraries;
mod limits;
mod macros;
mod messages;
pub(crate) mod names;
mod phrase;
mod reading;
mod scene;
mod shapes;

use std::rc::Rc;

use annotate_snippets::Level;

pub(crate) use diagnostic::Diagnostic;
#[cfg(feature = "cli")]
pub(crate) use phrase::counted;
use scene::Scene;

use crate::eval::{Interpreter, Warning};
use crate::value::{Exception, Fault};
use code::Code;

/// Causes past this many are left out.
const MAX_CAUSES: usize = 5;

/// The whole message for an error, ending in a newline.
pub(crate) fn render(interpreter: &Interpreter, exception: &Exception, colour: bool) -> String {
    explain(interpreter, exception).render(Level::ERROR, colour)
}

/// The whole message for a warning, ending in a newline.
pub(crate) fn render_warning(warning: &Warning, colour: bool) -> String {
    let mut diagnostic = Diagnostic::new(&warning.message).maybe_hint(warning.hint.clone());
    diagnostic.marks.extend(warning.span.clone().map(|span| (span, String::new())));
    diagnostic.render(Level::WARNING, colour)
}

/// The parts of an error's message, for those who lay it out themselves.
pub(crate) fn explain(interpreter: &Interpreter, exception: &Exception) -> Diagnostic {
    // The compiler and the loader wrap what went wrong. The wrappers add only a place.
    let mut wrappers = Vec::new();
    let mut fault = exception;
    while let (true, Some(cause)) = (is_wrapper(fault), &fault.cause) {
        wrappers.push(fault);
        fault = cause;
    }
    let compiling = wrappers.iter().rev().find_map(|wrapper| match &wrapper.fault {
        Fault::Compile(span) => span.clone(),
        _ => None,
    });
    let mut trace = fault.trace().clone();
    wrappers.iter().rev().for_each(|wrapper| trace.extend(wrapper.trace().iter().cloned()));

    let place = match &fault.fault {
        Fault::StackOverflow => calls::most_repeated(&trace),
        Fault::Unresolved { symbol, .. } => symbol.notes().span().cloned(),
        _ => None,
    };
    let own_place = calls::places(&fault.trace()).next().cloned();
    let span =
        place.or(own_place).or(compiling.clone()).or_else(|| calls::places(&trace).next().cloned());
    let code = span.as_ref().map(|span| Code::of(span.file()));
    let scene = Scene::new(interpreter, span, code.as_ref(), &trace, compiling.is_some());

    if let Some(slip) = scene.span.as_ref().and_then(brackets::slip_behind) {
        return slip;
    }
    let mut diagnostic = word(&scene, fault);
    if scene.is_compiling || matches!(fault.fault, Fault::Arity { .. } | Fault::NotCallable(_)) {
        diagnostic
            .hints
            .extend(scene.form.and_then(|form| indentation::misindented(&form.top_level().span())));
    }
    if let Fault::Read(error) = &fault.fault {
        let elsewhere =
            calls::places(&trace).find(|place| !Rc::ptr_eq(place.file(), error.span.file()));
        diagnostic
            .notes
            .extend(elsewhere.map(|place| format!("in the text that is read at {place}")));
    }
    diagnostic.notes.extend(calls::lines(&trace));
    let causes = std::iter::successors(fault.cause.as_deref(), |cause| cause.cause.as_deref());
    diagnostic.notes.extend(causes.take(MAX_CAUSES).map(messages::cause));
    diagnostic
}

fn is_wrapper(exception: &Exception) -> bool {
    let name = exception.fault.class().name();
    ["CompilerException", "ReaderException", "ExecutionException"]
        .iter()
        .any(|end| name.ends_with(end))
}

fn word(scene: &Scene<'_>, exception: &Exception) -> Diagnostic {
    let diagnostic = match &exception.fault {
        Fault::Read(error) => return reading::explain(error),
        Fault::Unresolved { .. } | Fault::Unbound(_)
            if scene.form.is_some_and(macros::is_unquote) =>
        {
            macros::stray_unquote(scene)
        }
        Fault::Java { class, message, data } => {
            return messages::explain(
                scene,
                exception,
                *class,
                message.as_deref().unwrap_or(""),
                data,
            );
        }
        Fault::Unresolved { symbol, why, locals } => names::explain(scene, symbol, *why, locals),
        Fault::WrongType { value, expected } => arguments::wrong_type(scene, value, expected),
        Fault::NotSeqable(value) => arguments::not_seqable(scene, value),
        Fault::Unsupported { operation, value } => arguments::unsupported(scene, operation, value),
        Fault::Index { collection, index, count } => {
            arguments::index(scene, collection, *index, *count)
        }
        Fault::Overflow { operator, operands } => arguments::overflow(scene, operator, operands),
        Fault::NotCallable(value) => calling::not_callable(scene, value),
        Fault::Arity { callee, given } => calling::arity(scene, callee, *given),
        Fault::Unbound(name) => names::unbound(scene, name),
        Fault::StackOverflow => limits::stack_overflow(scene),
        Fault::OutOfMemory => limits::out_of_memory(scene),
        Fault::Stop(stop) => {
            limits::stopped(scene, *stop, exception.fault.message().unwrap_or_default())
        }
        Fault::Compile(_) => scene.diagnostic("this form cannot be compiled"),
    };
    if scene.is_compiling
        && let Some(slip) = scene.form.and_then(shapes::malformed)
    {
        return slip;
    }
    messages::as_thrown(diagnostic, exception)
}
