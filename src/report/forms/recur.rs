//! Recognises a `recur` that is out of place, or has the wrong number of values.

use crate::index::shapes::{is_binder, is_definer};
use crate::reader::syntax::Kind;
use crate::report::Diagnostic;
use crate::report::context::code::{Form, call};
use crate::report::context::vocabulary::is_among;
use crate::report::layout::phrase::counted;

pub(crate) fn check(recur: Form<'_>) -> Option<Diagnostic> {
    let ancestors = recur.ancestors();
    let is_target = |outer: &Form<'_>| {
        is_among(outer.head(), "loop defn defn-") || outer.is_function_literal() || outer.is_arity()
    };
    if recur.kind() == Kind::Lambda {
        return None;
    }
    let Some(depth) = ancestors.iter().position(is_target) else {
        let hint = "recur goes back to the start of the (loop […] …) or function around it. \
                    Check that no `)` closes that early.";
        let is_defined = is_definer(recur.top_level().head());
        return (!is_defined)
            .then(|| recur.fault("this `recur` has no loop or function around it", hint));
    };
    let (outers, target) = (&ancestors[..=depth], ancestors[depth]);
    let inners = std::iter::once(&recur).chain(outers);
    let sentence = "`recur` must be the last thing that its loop or function does (tail position)";
    match outers.iter().zip(inners).find_map(|(&outer, &inner)| waits_for(outer, inner, target)) {
        Some(hint) => Some(recur.fault(sentence, hint)),
        None => miscounted(recur, target),
    }
}

/// Why `outer` still has work to do once `inner` has a value, if it has.
fn waits_for(outer: Form<'_>, inner: Form<'_>, target: Form<'_>) -> Option<String> {
    let is_first = outer.item(1).is_some_and(|first| first.is(inner));
    let waiting = match outer.head() {
        "if" | "if-not" | "when" | "when-not" | "case" if is_first => outer.head(),
        "if" | "if-not" | "if-let" | "if-some" | "cond" | "case" | "condp" => return None,
        "and" | "or" => inner.sibling(1).map(|_| outer.head())?,
        "try" => {
            let hint = "`recur` cannot jump out of a `try`. Move the `try` inside, around the part \
                        that may fail.";
            return Some(hint.into());
        }
        head if is_among(head, "do let when when-not when-let loop fn defn defn-")
            || outer.is_arity() =>
        {
            let next = inner.sibling(1)?;
            return Some(format!(
                "{next} on line {} would still run after it. Make the two the branches of one `if`, \
                 or move it before.",
                next.line()
            ));
        }
        "" => outer
            .parent()
            .map(Form::head)
            .filter(|head| is_binder(head) && outer.sibling(-2).is_none())
            .unwrap_or(""),
        head => head,
    };
    let waiting = if waiting.is_empty() { outer.to_string() } else { format!("`{waiting}`") };
    let by_name = match (target.head(), target.item(1)) {
        ("defn" | "defn-", Some(name)) => format!("Call `{name}` by its name instead, or carry"),
        _ => "Carry".into(),
    };
    Some(format!(
        "{waiting} is still waiting for its result. {by_name} the result so far in an extra \
         parameter."
    ))
}

fn miscounted(recur: Form<'_>, target: Form<'_>) -> Option<Diagnostic> {
    let (values, vector) =
        (recur.arguments(), target.vector().filter(|_| target.kind() == Kind::List)?);
    let (step, noun) = if target.head() == "loop" { (2, "`loop`") } else { (1, "function") };
    let names: Vec<_> =
        vector.items().into_iter().step_by(step).filter(|name| name.text() != "&").collect();
    let given = counted(values.len(), "value");
    let sentence = format!("`recur` is given {given}, but its {noun} needs {}", names.len());
    let hint = match values[..] {
        _ if values.len() == names.len() => return None,
        [only] if only.kind() == Kind::Vector && only.items().len() == names.len() => {
            format!("the values need no brackets: {}.", call("recur", &only.items()))
        }
        _ => format!(
            "give a new value for each name, also those that stay the same: {}.",
            call("recur", &names)
        ),
    };
    Some(recur.fault(sentence, hint).mark(vector.span(), "the names that it gives new values"))
}
