//! Words an exception by its class and its message, which may be the program's own.

use crate::report::forms::macros;
use crate::report::layout::calls;
use crate::report::layout::phrase::{cut_to, shown};
use crate::report::mistakes::MAX_MESSAGE;
use crate::report::{Diagnostic, Scene, forms, reading};
use crate::value::error::{BadForm, BadText, Mistake};
use crate::value::{Exception, JavaClass};

pub(crate) fn explain(scene: &Scene<'_>, exception: &Exception) -> Diagnostic {
    let is_programs = scene.form.is_some_and(|form| form.head() == "throw")
        || exception.fault.class() == JavaClass::ExceptionInfo;
    let message = exception.fault.message().filter(|it| !it.is_empty() && !is_programs);
    let mut diagnostic =
        scene.diagnostic(message.map_or_else(|| summary(exception), |it| cut_to(&it, MAX_MESSAGE)));
    let data = exception.data();
    if data.known_count().is_some_and(|entries| entries > 0) {
        diagnostic.notes.push(format!("with the data {}", shown(&data)));
    }
    diagnostic
}

/// An error that the source explains better than the exception does.
pub(crate) fn miswritten(scene: &Scene<'_>, exception: &Exception) -> Option<Diagnostic> {
    let form = scene.form?;
    let slip = match exception.mistake.as_deref() {
        Some(Mistake::Form(BadForm::QualifiedLocal(name))) => macros::template_slip(form, name),
        Some(Mistake::Text(BadText::UnknownTag)) => reading::unknown_tag(form),
        _ => None,
    };
    // The error may mark just the part of a form that is out of place.
    let mut suspects = std::iter::once(form)
        .chain(form.ancestors().into_iter().take(2).filter(|outer| outer.head() != "recur"));
    slip.or_else(|| scene.is_compiling.then(|| suspects.find_map(forms::malformed))?)
}

fn summary(exception: &Exception) -> String {
    let class = exception.fault.class();
    let name = class.name().rsplit('.').next().unwrap_or_default();
    match exception.fault.message().filter(|message| !message.is_empty()) {
        Some(message) => format!("{} ({name})", cut_to(&message, MAX_MESSAGE)),
        None => format!("{name} was thrown, with no message"),
    }
}

pub(crate) fn cause(exception: &Exception) -> String {
    let place = calls::places(&exception.trace()).next().map(|span| format!(" at {span}"));
    format!("caused by: {}{}", summary(exception), place.unwrap_or_default())
}
