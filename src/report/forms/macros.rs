//! Hints for the slips that people make with macros and their templates.

use crate::reader::syntax::Kind;
use crate::report::calling::notation;
use crate::report::context::code::Form;
use crate::report::context::vocabulary::takes_function;
use crate::report::layout::phrase::described;
use crate::report::{Diagnostic, Scene};
use crate::value::{Symbol, Value};

/// Where the macro that `call` uses has `name` in a syntax-quote, and that syntax-quote.
pub(crate) fn in_template<'code>(
    call: Form<'code>,
    name: &str,
) -> Option<(Form<'code>, Form<'code>)> {
    let is_quote = |outer: &Form<'_>| {
        matches!(outer.kind(), Kind::SyntaxQuote | Kind::Unquote | Kind::Splice | Kind::Quote)
    };
    let mut uses = call.macro_named(call.head())?.walk().filter(|part| part.text() == name);
    uses.find_map(|written| {
        let quote = written.ancestors().into_iter().find(is_quote)?;
        (quote.kind() == Kind::SyntaxQuote).then_some((written, quote))
    })
}

/// Syntax-quote has put a namespace on a name that its macro meant as a parameter or a new local.
pub(crate) fn template_slip(call: Form<'_>, symbol: &Symbol) -> Option<Diagnostic> {
    let name = symbol.name();
    let (written, template) = in_template(call, name)?;
    let is_bound_inside = template.walk().flat_map(Form::locals).any(|local| local.text() == name);
    let hint = match written.binding().filter(|local| !template.holds(*local)) {
        Some(local) if local.is_rest() => {
            format!("write ~@{name} to put in the forms that the macro was given.")
        }
        Some(_) => format!("write ~{name} to put in the form that the macro was given."),
        None if is_bound_inside => format!(
            "write {name}# for a local that the macro makes, wherever the template uses it."
        ),
        None => return None,
    };
    let sentence = format!("inside a syntax-quote, `{name}` stands for the global `{symbol}`");
    Some(used_at(written.fault(sentence, hint), call))
}

/// Adds the use of a macro to a message that marks its definition.
pub(crate) fn used_at(mut diagnostic: Diagnostic, call: Form<'_>) -> Diagnostic {
    diagnostic.notes.push(format!("in the macro {}, used at {}", call.head(), call.span()));
    diagnostic.mark(call.span(), "the macro is used here")
}

/// A macro's parameter under a plain quote, which keeps it from being filled in.
pub(crate) fn quoted_parameter(name: Form<'_>) -> Option<String> {
    let is_quoted = name.ancestors().iter().any(|outer| outer.kind() == Kind::Quote);
    (is_quoted && name.as_parameter()?.0.head() == "defmacro").then(|| {
        format!(
            "the quote keeps `{name}` as a bare name in the code that the macro makes. Start the \
             template with a backquote (`), and write ~{name}."
        )
    })
}

/// The expansion of `call`, if that uses a macro of this file, called `what` as a function.
pub(crate) fn calls_in_expansion(call: Form<'_>, what: &str) -> Option<Diagnostic> {
    let name = call.head();
    let mut unquotes = call.macro_named(name)?.walk().filter(|part| part.kind() == Kind::Unquote);
    let sentence =
        format!("the code that the macro `{name}` made calls {what}, which is not a function");
    Some(match unquotes.find(|unquote| unquotes_rest(*unquote)) {
        Some(rest) => call
            .fault(sentence, format!("write ~@{} to put the forms in one by one.", rest.item(0)?))
            .mark(rest.span(), "this puts in one list, which is a call"),
        None => call.fault(sentence, format!("(macroexpand-1 '{call}) shows that code.")),
    })
}

fn unquotes_rest(unquote: Form<'_>) -> bool {
    unquote.item(0).and_then(Form::binding).is_some_and(|local| local.is_rest())
}

/// `~@` of a `value` that is no collection, somewhere in `form`.
pub(crate) fn spliced_item(form: Form<'_>, value: &Value) -> Option<Diagnostic> {
    let is_template = |form: Form<'_>| form.kind() == Kind::SyntaxQuote;
    if !is_template(form) && !form.parent().is_some_and(is_template) {
        return None;
    }
    let splice = form.walk().find(|part| part.kind() == Kind::Splice && !unquotes_rest(*part))?;
    let sentence =
        format!("`~@` spreads the items of a collection, but was given {}", described(value));
    Some(splice.fault(sentence, format!("write ~{} to put in one form.", splice.item(0)?)))
}

/// For a macro that is used as a value.
pub(crate) fn macro_hint(name: &str, written: Option<Form<'_>>) -> String {
    let parent = written.and_then(Form::parent);
    let miswritten = written.and_then(notation::name_before_paren);
    let is_passed = parent.is_some_and(|parent| takes_function(parent.head()));
    miswritten.or_else(|| notation::infix(parent?)).unwrap_or_else(|| match name {
        "and" if is_passed => "to test that all items are true, use (every? identity items). \
                               Or wrap it in a function: #(and %1 %2)."
            .into(),
        "or" if is_passed => "to find a true item, use (some identity items). \
                              Or wrap it in a function: #(or %1 %2)."
            .into(),
        _ if is_passed => format!("wrap it in a function, as in #({name} …)."),
        _ => format!(
            "a macro comes straight after an opening parenthesis: ({name} …). Is the `(` missing?"
        ),
    })
}

pub(crate) fn is_unquote(form: Form<'_>) -> bool {
    matches!(form.kind(), Kind::Unquote | Kind::Splice)
}

pub(crate) fn stray_unquote(scene: &Scene<'_>) -> Diagnostic {
    scene.diagnostic("`~` unquotes, but it is not inside a syntax-quote").hint(
        "a template starts with a backquote (`), not a plain quote ('). Elsewhere, leave out \
         the ~.",
    )
}

/// A macro that passed the code it was given to a function that wants a value.
pub(crate) fn computes_with_code(form: Form<'_>, value: &Value) -> Option<String> {
    let is_code = value.is_seq() || value.as_symbol().is_some();
    (is_code && form.top_level().head() == "defmacro").then(|| {
        "a macro gets its arguments as code, not as values. Return a template, with ` before it \
         and ~ before each parameter, or use defn."
            .into()
    })
}
