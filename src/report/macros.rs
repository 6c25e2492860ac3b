//! Hints for the slips that people make with macros and their templates.

use super::code::Form;
use super::{Diagnostic, Scene, calling};
use crate::reader::syntax::Kind;
use crate::value::{Symbol, Value};

/// Syntax-quote has put a namespace on a name that its macro meant as a parameter or a new local.
pub(super) fn template_slip<'code>(call: Form<'code>, symbol: &Symbol) -> Option<Diagnostic> {
    let name = symbol.name();
    let definition =
        call.definition_of(call.head()).filter(|definition| definition.head() == "defmacro")?;
    let quoting = |part: &Form<'code>| {
        let quotes = [Kind::SyntaxQuote, Kind::Unquote, Kind::Splice, Kind::Quote];
        part.ancestors()
            .into_iter()
            .find(|outer| quotes.contains(&outer.kind()))
            .filter(|outer| outer.kind() == Kind::SyntaxQuote)
    };
    let written = definition
        .walk()
        .filter(|part| part.text() == name)
        .find(|part| quoting(part).is_some())?;
    let template = quoting(&written)?;
    let outside = written.binding().map(|(local, _)| local).filter(|local| !template.holds(*local));
    let is_bound_inside =
        template.walk().flat_map(Form::locals).any(|(local, _)| local.text() == name);
    let hint = match outside {
        Some(local) if local.sibling(-1).is_some_and(|before| before.text() == "&") => {
            format!("write ~@{name} to put in the forms that the macro was given.")
        }
        Some(_) => format!("write ~{name} to put in the form that the macro was given."),
        None if is_bound_inside => format!(
            "write {name}# for a local that the macro makes, wherever the template uses it."
        ),
        None => return None,
    };
    let sentence = format!("inside a syntax-quote, `{name}` stands for the global `{symbol}`");
    let notes = vec![format!("in the macro {}, used at {}", call.head(), call.span())];
    Some(
        Diagnostic { sentence, notes, ..Diagnostic::default() }
            .mark(written.span(), "")
            .mark(call.span(), "the macro is used here")
            .hint(hint),
    )
}

pub(super) fn macro_hint(name: &str, written: Option<Form<'_>>) -> String {
    let parent = written.and_then(Form::parent);
    if let Some(hint) =
        written.and_then(calling::name_before_paren).or_else(|| parent.and_then(calling::infix))
    {
        return hint;
    }
    let is_passed = parent.is_some_and(|parent| calling::takes_function(parent.head()));
    match name {
        "and" if is_passed => "to test that all items are true, use (every? identity items). Or wrap it in a function: #(and %1 %2).".into(),
        "or" if is_passed => "to find a true item, use (some identity items). Or wrap it in a function: #(or %1 %2).".into(),
        _ if is_passed => format!("wrap it in a function, as in #({name} …)."),
        _ => format!("a macro comes straight after an opening parenthesis: ({name} …). Is the `(` missing?"),
    }
}

pub(super) fn is_unquote(form: Form<'_>) -> bool {
    matches!(form.kind(), Kind::Unquote | Kind::Splice)
}

pub(super) fn stray_unquote(scene: &Scene<'_>) -> Diagnostic {
    scene.diagnostic("`~` unquotes, but it is not inside a syntax-quote").hint(
        "a template starts with a backquote (`), not a plain quote ('). Elsewhere, leave out the ~.",
    )
}

/// A macro that passed the code it was given to a function that wants a value.
pub(super) fn computes_with_code(form: Form<'_>, value: &Value) -> Option<String> {
    let is_code = value.is_seq() || value.as_symbol().is_some();
    (is_code && form.top_level().head() == "defmacro").then(|| {
        "a macro gets its arguments as code, not as values. Return a template, with ` before it \
         and ~ before each parameter, or use defn."
            .into()
    })
}
