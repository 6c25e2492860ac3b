//! Recognises the common ways to miswrite `def`, `defn` and `fn`.

use crate::reader::syntax::Kind;
use crate::report::Diagnostic;
use crate::report::context::code::{Form, spaced};
use crate::report::context::vocabulary::is_usually_called;

pub(crate) fn def(form: Form<'_>) -> Option<Diagnostic> {
    let mut arguments = form.arguments();
    if matches!(arguments[..], [_, doc, _, ..] if doc.kind() == Kind::String) {
        arguments.remove(1);
    }
    Some(match arguments[..] {
        [name, ..] if name.kind() == Kind::List => signature_in_list(form, name)?,
        [name, ..] if name.kind() != Kind::Symbol => unnamed(form, name, "(def size 8)"),
        [name, equals, ref rest @ ..] if equals.text() == "=" && !rest.is_empty() => {
            equals.fault("`def` takes no `=`", format!("write (def {name} {}).", spaced(rest)))
        }
        [name, parameters, _, ..] if is_names(parameters) => form.fault(
            format!("`def` gives `{name}` one value, and takes no parameters"),
            format!(
                "a function is defined with defn: (defn {name} [{}] …).",
                spaced(&parameters.items())
            ),
        ),
        [name, _, extra, ..] => extra.fault(
            format!("`def` gives `{name}` one value, so this is one too many"),
            "put several values in a vector, or check the parentheses around the value.",
        ),
        _ => return None,
    })
}

/// Whether this looks like parameters, in brackets of either shape, and not like a call.
fn is_names(form: Form<'_>) -> bool {
    matches!(form.kind(), Kind::Vector | Kind::List)
        && form.items().iter().all(|item| item.kind() == Kind::Symbol)
        && !is_usually_called(form.head())
}

fn unnamed(form: Form<'_>, found: Form<'_>, example: &str) -> Diagnostic {
    let hint = match found.sibling(1) {
        Some(name) if found.kind() == Kind::String && name.kind() == Kind::Symbol => {
            format!("the description goes after the name: ({} {name} \"…\" …).", form.head())
        }
        _ => format!("a name is a plain word with no quotes or colon, as in {example}."),
    };
    found.fault(format!("`{}` needs a name first, but here is {found}", form.head()), hint)
}

/// Scheme's `(define (name x) …)`.
fn signature_in_list(form: Form<'_>, signature: Form<'_>) -> Option<Diagnostic> {
    Some(signature.fault(
        format!("`{}` needs a name first, not a list", form.head()),
        format!(
            "the name stands alone, and the parameters follow in a vector: (defn {} [{}] …).",
            signature.item(0)?,
            spaced(&signature.arguments())
        ),
    ))
}

pub(crate) fn defn(form: Form<'_>) -> Option<Diagnostic> {
    let (head, arguments) = (form.head(), form.arguments());
    match arguments[..] {
        [] => None,
        [name, ..] if name.kind() == Kind::List => signature_in_list(form, name),
        [name, ..] if name.kind() == Kind::Vector => Some(name.fault(
            format!("`{head}` needs a name before its parameters"),
            format!("write (defn name {name} …), or (fn {name} …) for a function without one."),
        )),
        [name, ..] if name.kind() != Kind::Symbol => {
            Some(unnamed(form, name, "(defn square [x] …)"))
        }
        [name, word, vector, _, ..]
            if word.kind() == Kind::Symbol && vector.kind() == Kind::Vector =>
        {
            Some(word.fault(
                format!("`{head}` takes one name, and then a vector of parameters"),
                format!("a name has no spaces. Join its words with a hyphen: {name}-{word}."),
            ))
        }
        [name, ref rest @ ..] => {
            let preamble =
                rest.iter().take_while(|it| matches!(it.kind(), Kind::String | Kind::Map));
            parameters(form, &format!("{head} {name}"), &rest[preamble.count()..])
        }
    }
}

pub(crate) fn function(form: Form<'_>) -> Option<Diagnostic> {
    let is_start = |item: &Form<'_>| item.kind() == Kind::Vector || item.is_arity();
    match &form.arguments()[..] {
        [name, rest @ ..] if name.kind() == Kind::Symbol && rest.first().is_some_and(is_start) => {
            parameters(form, "fn", rest)
        }
        all => parameters(form, "fn", all),
    }
}

/// `rest` should start with a parameter vector, or be arities that each do.
fn parameters(form: Form<'_>, opening: &str, rest: &[Form<'_>]) -> Option<Diagnostic> {
    let sentence = format!("`{opening}` needs a vector of parameters, in square brackets");
    Some(match *rest {
        [first, ..] if first.kind() == Kind::Vector => {
            let is_bad = |name: &Form<'_>| name.is_constant() || name.kind() == Kind::List;
            let bad = first.items().into_iter().find(is_bad)?;
            bad.fault(
                format!("{bad} cannot be the name of a parameter"),
                "a parameter is a plain name. Test its value in the body, with if or cond.",
            )
        }
        [first, ..] if first.is_arity() => {
            rest.iter().find(|arity| !arity.is_arity() && arity.kind() != Kind::Map)?.fault(
                format!("this part of `{opening}` is outside all of its arities"),
                "each arity is a list of its own that starts with its parameters, as in \
                 ([x] …) ([x y] …).",
            )
        }
        [only]
            if only.kind() == Kind::List
                && !only.items().is_empty()
                && only.items().iter().all(|it| it.is_arity()) =>
        {
            only.fault(
                format!("the arities of `{opening}` have one pair of parentheses too many"),
                "remove the pair around them all. Each arity has only its own: ([x] …) ([x y] …).",
            )
        }
        [first, _, ..] if is_names(first) => {
            first.fault(sentence, format!("write [{}] instead of {first}.", spaced(&first.items())))
        }
        [first, .., _] if first.kind() == Kind::Symbol => {
            let names = rest[..rest.len() - 1].iter().take_while(|it| it.kind() == Kind::Symbol);
            let names = spaced(&rest[..names.count()]);
            first.fault(sentence, format!("write ({opening} [{names}] …)."))
        }
        _ => {
            let is_value = form.head() == "defn";
            let or_def =
                if is_value { " To name a value that is not a function, use def." } else { "" };
            let hint = format!(
                "put the vector before the body, as in ({opening} [n] …), or [] for no \
                 parameters.{or_def}"
            );
            form.fault(sentence, hint)
        }
    })
}
