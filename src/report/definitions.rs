//! Recognises the common ways to miswrite `def`, `defn` and `fn`.

use super::Diagnostic;
use super::code::{Form, spaced};
use super::shapes::fault;
use crate::reader::syntax::Kind;

pub(super) fn def(form: Form<'_>, arguments: &[Form<'_>]) -> Option<Diagnostic> {
    let undocumented: Vec<_> = match arguments {
        [name, doc, rest @ ..] if doc.kind() == Kind::String && !rest.is_empty() => {
            [&[*name], rest].concat()
        }
        _ => arguments.to_vec(),
    };
    match undocumented[..] {
        [name, ..] if name.kind() == Kind::List => signature_in_list(form, name),
        [name, ..] if name.kind() != Kind::Symbol => unnamed(form, name, "(def size 8)"),
        [name, equals, ref rest @ ..] if equals.text() == "=" && !rest.is_empty() => fault(
            equals,
            "`def` takes no `=`".into(),
            format!("write (def {name} {}).", spaced(rest)),
        ),
        [name, parameters, _, ..]
            if matches!(parameters.kind(), Kind::Vector | Kind::List) && is_names(parameters) =>
        {
            fault(
                form,
                format!("`def` gives `{name}` one value, and takes no parameters"),
                format!(
                    "a function is defined with defn: (defn {name} [{}] …).",
                    spaced(&parameters.items())
                ),
            )
        }
        [name, _, extra, ..] => fault(
            extra,
            format!("`def` gives `{name}` one value, so this is one too many"),
            "put several values in a vector, or check the parentheses around the value.".into(),
        ),
        _ => None,
    }
}

fn is_names(form: Form<'_>) -> bool {
    form.items().iter().all(|item| item.kind() == Kind::Symbol)
}

fn unnamed(form: Form<'_>, found: Form<'_>, example: &str) -> Option<Diagnostic> {
    let sentence = format!("`{}` needs a name first, but here is {found}", form.head());
    fault(
        found,
        sentence,
        format!("a name is a plain word with no quotes or colon, as in {example}."),
    )
}

/// Scheme's `(define (name x) …)`.
fn signature_in_list(form: Form<'_>, signature: Form<'_>) -> Option<Diagnostic> {
    fault(
        signature,
        format!("`{}` needs a name first, not a list", form.head()),
        format!(
            "the name stands alone, and the parameters follow in a vector: (defn {} [{}] …).",
            signature.item(0)?,
            spaced(&signature.arguments())
        ),
    )
}

pub(super) fn defn(form: Form<'_>, arguments: &[Form<'_>]) -> Option<Diagnostic> {
    let (&name, rest) = arguments.split_first()?;
    match name.kind() {
        Kind::Symbol => {}
        Kind::List => return signature_in_list(form, name),
        Kind::Vector => {
            let hint =
                format!("write (defn name {name} …), or (fn {name} …) for a function without one.");
            return fault(
                name,
                format!("`{}` needs a name before its parameters", form.head()),
                hint,
            );
        }
        _ => return unnamed(form, name, "(defn square [x] …)"),
    }
    let preamble =
        rest.iter().take_while(|item| matches!(item.kind(), Kind::String | Kind::Map)).count();
    parameters(form, &format!("{} {name}", form.head()), &rest[preamble..])
}

pub(super) fn function(form: Form<'_>, arguments: &[Form<'_>]) -> Option<Diagnostic> {
    let is_arity = |item: &Form<'_>| item.kind() == Kind::Vector || starts_with_vector(*item);
    match arguments {
        [name, rest @ ..] if name.kind() == Kind::Symbol && rest.first().is_some_and(is_arity) => {
            parameters(form, "fn", rest)
        }
        _ => parameters(form, "fn", arguments),
    }
}

pub(super) fn starts_with_vector(form: Form<'_>) -> bool {
    form.kind() == Kind::List && form.item(0).is_some_and(|first| first.kind() == Kind::Vector)
}

/// `rest` should start with a parameter vector, or be arities that each do.
fn parameters(form: Form<'_>, opening: &str, rest: &[Form<'_>]) -> Option<Diagnostic> {
    let sentence = format!("`{opening}` needs a vector of parameters, in square brackets");
    match *rest {
        [first, ..] if first.kind() == Kind::Vector => {
            first.items().into_iter().find_map(bad_parameter)
        }
        [first, ..] if starts_with_vector(first) => {
            let stray = *rest
                .iter()
                .find(|arity| !starts_with_vector(**arity) && arity.kind() != Kind::Map)?;
            let hint = "each arity is a list of its own that starts with its parameters, as in ([x] …) ([x y] …).";
            fault(
                stray,
                format!("this part of `{opening}` is outside all of its arities"),
                hint.into(),
            )
        }
        [first, _, ..] if first.kind() == Kind::List && is_names(first) => fault(
            first,
            sentence,
            format!("write [{}] instead of {first}.", spaced(&first.items())),
        ),
        [first, _, ..] if first.kind() == Kind::Symbol => {
            let names = rest[..rest.len() - 1]
                .iter()
                .take_while(|item| item.kind() == Kind::Symbol)
                .count();
            fault(first, sentence, format!("write ({opening} [{}] …).", spaced(&rest[..names])))
        }
        _ => {
            let mut hint = format!(
                "put the vector before the body, as in ({opening} [n] …), or [] for no parameters."
            );
            if form.head() == "defn" {
                hint += " To name a value that is not a function, use def.";
            }
            Some(Diagnostic::new(sentence).mark(form.span(), "").hint(hint))
        }
    }
}

fn bad_parameter(parameter: Form<'_>) -> Option<Diagnostic> {
    if !parameter.is_constant() && parameter.kind() != Kind::List {
        return None;
    }
    let hint = "a parameter is a plain name. Test its value in the body, with if or cond.";
    fault(parameter, format!("{parameter} cannot be the name of a parameter"), hint.into())
}
