//! Words an error that nobody caught: a sentence, the source, the calls, then a hint.
//!
//! Invariant: the program's code runs here only in `context/sandbox.rs`, within limits and in an
//! interpreter of its own, so a report always ends, and changes nothing.
//!
//! | Folder | Job |
//! |---|---|
//! | `layout` | Laying a message out |
//! | `context` | What can be known of the place and its names |
//! | `reading` | Text that cannot be read |
//! | `forms` | Miswritten forms |
//! | `names` | Names that mean nothing |
//! | `calling` | Calls that cannot be made |
//! | `values` | Values that a function cannot work with |
//! | `mistakes` | The mistakes that the library and the analyzer name |
//! | `repairs` | Changes to the code, which are tried before they are offered |
//! | `exceptions` | Limits, and all other exceptions |

mod calling;
mod context;
mod exceptions;
mod forms;
mod layout;
mod mistakes;
mod names;
mod reading;
mod repairs;
mod values;

use std::rc::Rc;

use annotate_snippets::Level;

use calling::arity;
use context::code::Code;
use context::scene::Scene;
#[cfg(feature = "tools")]
pub(crate) use context::vocabulary::is_among;
use exceptions::{limits, messages, recursion};
use forms::macros;
use layout::calls;
pub(crate) use layout::diagnostic::Diagnostic;
pub(crate) use layout::phrase::counted;
pub(crate) use mistakes::lacks::{gap, gap_behind};
use names::libraries;
pub(crate) use names::libraries::write_your_own;
pub(crate) use names::spelling::did_you_mean;
pub(crate) use reading::brackets;
use reading::indentation;
use values::{arguments, bounds};

use crate::eval::{Interpreter, Warning};
use crate::source::Span;
use crate::value::error::Passage;
use crate::value::{Exception, Fault};

/// Causes past this many are left out.
const MAX_CAUSES: usize = 5;
/// Memory that runs out with a longer trace than this has gone on a recursion.
const ENDLESS_TRACE: usize = 20_000;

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
    let Unwrapped { fault, trace, compiling } = Unwrapped::from(exception);
    let place = match &fault.fault {
        Fault::StackOverflow => calls::most_repeated(&trace),
        Fault::OutOfMemory if fault.trace().len() > ENDLESS_TRACE => calls::most_repeated(&trace),
        Fault::Unresolved { symbol, .. } => symbol.notes().span().cloned(),
        _ => None,
    };
    let own_place = calls::places(&fault.trace()).next().cloned();
    let span =
        place.or(own_place).or(compiling.clone()).or_else(|| calls::places(&trace).next().cloned());
    let code = span.as_ref().map(|span| Code::indexed(span.file(), interpreter.state()));
    let scene = Scene::new(interpreter, fault, span, code.as_ref(), &trace, compiling.is_some());

    if let Some(slip) = scene.span.as_ref().and_then(brackets::slip_behind) {
        return slip;
    }
    let mut diagnostic =
        scene.form.and_then(libraries::miswritten).unwrap_or_else(|| word(&scene, fault));
    let is_misshapen =
        scene.is_compiling || matches!(fault.fault, Fault::Arity { .. } | Fault::NotCallable(_));
    if let Some(form) = scene.form.filter(|_| is_misshapen) {
        let top_level = form.top_level().span();
        let misnested = indentation::misindented(&top_level);
        diagnostic
            .hints
            .extend(misnested.or_else(|| indentation::cut_short(&form.span(), &top_level)));
    }
    diagnostic.hints.extend(scene.form.and_then(|form| brackets::left_over(&form.span())));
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

/// An error without the exceptions that the compiler and the loader wrap it in, which add only places.
struct Unwrapped<'a> {
    fault: &'a Exception,
    /// With that of each wrapper.
    trace: Vec<Passage>,
    /// The innermost form that was being compiled, if any was.
    compiling: Option<Span>,
}

impl<'a> From<&'a Exception> for Unwrapped<'a> {
    fn from(mut fault: &'a Exception) -> Self {
        let mut wrappers = Vec::new();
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
        Self { fault, trace, compiling }
    }
}

fn is_wrapper(exception: &Exception) -> bool {
    let name = exception.fault.class().name();
    ["CompilerException", "ReaderException", "ExecutionException"]
        .iter()
        .any(|end| name.ends_with(end))
}

fn word(scene: &Scene<'_>, exception: &Exception) -> Diagnostic {
    let mut diagnostic = match &exception.fault {
        Fault::Read(error) => return reading::explain(error),
        Fault::Unresolved { .. } | Fault::Unbound(_)
            if scene.form.is_some_and(macros::is_unquote) =>
        {
            macros::stray_unquote(scene)
        }
        Fault::Java { .. } => match messages::miswritten(scene, exception) {
            Some(slip) => return slip,
            None => messages::explain(scene, exception),
        },
        Fault::Unresolved { symbol, why, locals } => names::explain(scene, symbol, *why, locals),
        Fault::WrongType { value, expected } => arguments::wrong_type(scene, value, *expected),
        Fault::NotSeqable(value) => arguments::not_seqable(scene, value),
        Fault::Unsupported { operation, value } => arguments::unsupported(scene, operation, value),
        Fault::Index { collection, index, count } => {
            bounds::index(scene, collection, *index, *count)
        }
        Fault::Overflow { operator, operands } => bounds::overflow(scene, operator, operands),
        Fault::NotCallable(value) => calling::not_callable(scene, value),
        Fault::Arity { callee, given } => arity::explain(scene, callee, *given),
        Fault::Unbound(name) => names::unbound(scene, name),
        Fault::StackOverflow => recursion::stack_overflow(scene),
        Fault::OutOfMemory if exception.trace().len() > ENDLESS_TRACE => {
            recursion::out_of_memory(scene)
        }
        Fault::OutOfMemory => limits::out_of_memory(scene),
        Fault::Stop(stop) => {
            limits::stopped(scene, *stop, exception.fault.message().unwrap_or_default())
        }
        Fault::Compile(_) => scene.diagnostic("this form cannot be compiled"),
    };
    if scene.is_compiling
        && let Some(slip) = scene.form.and_then(forms::malformed)
    {
        return slip;
    }
    exception.mistake.iter().for_each(|it| mistakes::reword(scene, it, &mut diagnostic));
    diagnostic
}
