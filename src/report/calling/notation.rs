//! Recognises calls that are written as in mathematics or in other languages.

use crate::reader::syntax::Kind;
use crate::report::context::code::{Form, call};
use crate::report::context::vocabulary::{is_operator, takes_function};

/// `(a + b)`
pub(crate) fn infix(form: Form<'_>) -> Option<String> {
    let items = form.items();
    let [left, operator, right, ref more @ ..] = items[..] else { return None };
    if !form.is_call()
        || !is_operator(operator.text())
        || takes_function(left.text())
        || left.text().starts_with("if")
    {
        return None;
    }
    let operands = match more.iter().step_by(2).all(|next| next.text() == operator.text()) {
        true => items.iter().copied().step_by(2).collect(),
        false => vec![left, right],
    };
    if operator.text() == "+" && operands.iter().any(|operand| operand.kind() == Kind::String) {
        return Some(format!("to join text, put str first: {}.", call("str", &operands)));
    }
    let is_whole = operands.len() * 2 > items.len();
    let rest = if is_whole { "" } else { " Each further operation needs parentheses of its own." };
    Some(format!("the operator comes first in Clojure: {}.{rest}", call(operator, &operands)))
}

/// `(f n - 1)`. Gives the operation as it should be written.
pub(crate) fn infix_among(arguments: &[Form<'_>]) -> Option<String> {
    let operation = arguments.windows(3).find(|operation| is_operator(operation[1].text()))?;
    Some(call(operation[1], &[operation[0], operation[2]]))
}

/// `f(x)`, given the `f`.
pub(crate) fn name_before_paren(name: Form<'_>) -> Option<String> {
    let list = name.sibling(1).filter(|next| next.kind() == Kind::List && name.touches(*next))?;
    match name.text() {
        _ if name.kind() != Kind::Symbol => None,
        "!" => Some(format!("Clojure writes not, inside parentheses: (not {list}).")),
        _ => Some(format!(
            "the function's name goes inside the parentheses: {}.",
            call(name, &list.items())
        )),
    }
}

/// The first `f(x)` among `forms`, and the hint for it.
pub(crate) fn name_before_paren_among<'code>(
    forms: &[Form<'code>],
) -> Option<(Form<'code>, String)> {
    let is_call = |pair: &&[Form<'_>]| {
        pair[0].kind() == Kind::Symbol && pair[1].kind() == Kind::List && pair[0].touches(pair[1])
    };
    let name = forms.windows(2).find(is_call)?[0];
    Some((name, name_before_paren(name)?))
}

/// `items[0]`
pub(crate) fn subscript_among(forms: &[Form<'_>]) -> Option<String> {
    let pair = forms.windows(2).find(|pair| {
        pair[0].kind() == Kind::Symbol && pair[1].kind() == Kind::Vector && pair[0].touches(pair[1])
    })?;
    Some(format!("to take an item by its index, write (nth {} {}).", pair[0], pair[1].item(0)?))
}
