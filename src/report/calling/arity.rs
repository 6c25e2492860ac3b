//! Words a call with the wrong number of arguments.

use super::notation;
use crate::reader::syntax::Kind;
use crate::report::context::code::{Form, call, spaced, written};
use crate::report::context::known::{self, Signature};
use crate::report::context::vocabulary::{
    is_among, is_operator, is_usually_called, takes_function,
};
use crate::report::layout::phrase::{capitalised, counted, listed};
use crate::report::{Diagnostic, Scene, calling, repairs};
use crate::value::Value;

/// No more ways to call a function than this are shown.
const MAX_USAGES: usize = 4;

pub(crate) fn explain(scene: &Scene<'_>, callee: &Value, given: usize) -> Diagnostic {
    let Some(signature) = known::signature(callee) else {
        return calling::data_called(scene, callee, given);
    };
    let form = scene.form.filter(|form| form.is_call());
    let (name, arities) = (signature.name.as_deref(), signature.arities());
    let caller = form
        .map(Form::head)
        .filter(|head| !head.is_empty() && name.is_none_or(|name| !head.ends_with(name)))
        .filter(|head| scene.called.is_some() || takes_function(head));
    let subject = name.map_or("this function".into(), |name| format!("`{name}`"));
    let count = if given == 0 { "none".into() } else { given.to_string() };
    let got = match caller {
        Some(caller) => format!("`{caller}` calls it with {count}"),
        None => format!("was given {count}"),
    };
    let mut diagnostic =
        scene.diagnostic(format!("{subject} takes {}, but {got}", accepted(&arities)));
    let definition = signature.span.as_ref().and_then(|span| scene.code?.form_at(span));
    if let Some(definition) = definition {
        diagnostic =
            diagnostic.mark(definition.vector().unwrap_or(definition).span(), "defined here");
    }
    if let Some(caller) = caller {
        return diagnostic.maybe_hint(callback_hint(caller, given, definition));
    }
    let parameters = definition.and_then(Form::vector);
    let cause = parameters
        .and_then(|parameters| parameter_hint(parameters, given))
        .or_else(|| argument_hint(scene, form?, &arities, given))
        .or_else(|| repairs::find(scene).map(|hint| capitalised(&hint)));
    diagnostic.maybe_hint(usage(&signature, parameters)).maybe_hint(cause)
}

/// "2 arguments", "1 or 3 arguments", "at least 1 argument".
fn accepted(arities: &[(usize, bool)]) -> String {
    let mut fixed: Vec<_> = arities.iter().map(|(count, _)| *count).collect();
    fixed.sort_unstable();
    fixed.dedup();
    let is_open = arities.iter().any(|(_, variadic)| *variadic);
    match fixed[..] {
        [] | [0] if !is_open => "no arguments".into(),
        [fewest, ..] if is_open && fixed.last() == Some(&(fewest + fixed.len() - 1)) => {
            format!("at least {}", counted(fewest, "argument"))
        }
        [only] => counted(only, "argument"),
        _ => {
            let counts: Vec<_> =
                fixed.iter().map(usize::to_string).chain(is_open.then(|| "more".into())).collect();
            format!("{} arguments", listed(&counts, "or"))
        }
    }
}

/// How to call the function. The `written` parameters show its patterns, which have no names.
fn usage(signature: &Signature, written: Option<Form<'_>>) -> Option<String> {
    let name = signature.name.as_ref()?;
    let readable = |parameter: &String| match parameter.contains("__") {
        true => " _".into(),
        false => format!(" {parameter}"),
    };
    let show =
        |names: &Vec<String>| format!("({name}{})", String::from_iter(names.iter().map(readable)));
    let calls = match written {
        Some(parameters) => vec![call(name, &parameters.items())],
        None => signature.arglists.iter().take(MAX_USAGES).map(show).collect(),
    };
    Some(format!("call it as {}.", listed(&calls, "or")))
}

fn callback_hint(caller: &str, given: usize, callee: Option<Form<'_>>) -> Option<String> {
    let is_shorthand = callee.is_some_and(|callee| callee.kind() == Kind::Lambda);
    let hint = match caller {
        "reduce" | "reductions" if given == 0 => &format!(
            "the collection is empty, so there is no first item to start from. Give a start: \
             ({caller} f start items)."
        ),
        "reduce" | "reductions" => {
            "reduce passes two arguments: the result so far, and the next item."
        }
        "map-indexed" | "keep-indexed" => {
            &format!("{caller} passes two arguments: the index, and the item.")
        }
        "sort" => {
            "sort takes a function that compares two items. To sort by a function of one, use \
             sort-by."
        }
        "apply" if given == 0 => "the collection given to apply is empty. Test for that first.",
        "apply" => "apply passes each item of its last argument as an argument of its own.",
        "repeatedly" => {
            "repeatedly passes no arguments. To use each result for the next, use iterate."
        }
        "swap!" | "update" | "update-in" => {
            &format!("{caller} passes the old value, and then any further arguments.")
        }
        _ if takes_function(caller) && given == 1 && is_shorthand => &format!(
            "{caller} passes one item at a time, so the #(…) must use %, and no %2. To ignore the \
             item, write (fn [_] …)."
        ),
        _ if takes_function(caller) && given == 1 => &format!(
            "{caller} passes one item at a time. Supply other arguments with #(f x %), or take a \
             pair apart with (fn [[a b]] …)."
        ),
        "map" | "mapv" | "mapcat" => &format!("{caller} passes one argument from each collection."),
        _ => return None,
    };
    Some(hint.into())
}

/// Slips in the definition, which give it other parameters than were meant.
fn parameter_hint(parameters: Form<'_>, given: usize) -> Option<String> {
    let names = parameters.items();
    let is_type = |name: &Form<'_>| is_among(name.text(), "int long double float boolean String");
    Some(match names[..] {
        [.., last] if let Some(rest) = last.text().strip_prefix('&') => {
            format!("To take any number of arguments, leave a space after the &: [… & {rest}].")
        }
        [only] if only.kind() == Kind::Vector && only.items().len() == given => {
            format!(
                "For {given} separate arguments, define it with {only}, in one pair of brackets."
            )
        }
        [_, _, ..] if names.iter().step_by(2).all(is_type) => {
            "Parameters have no types, so each word in the vector is one more.".into()
        }
        _ => return None,
    })
}

fn argument_hint(
    scene: &Scene<'_>,
    form: Form<'_>,
    arities: &[(usize, bool)],
    given: usize,
) -> Option<String> {
    let accepts = |count: usize| {
        arities.iter().any(|&(fixed, open)| fixed == count || (open && count > fixed))
    };
    let (head, arguments) = (form.head(), form.arguments());
    let parent = form.parent().map_or("", Form::head);
    let too_many = arities.iter().all(|(fixed, _)| given > *fixed);
    let items_after = |others: usize| {
        let items =
            arguments.get(others..).filter(|items| items.len() > 2 && accepts(others + 1))?;
        items.iter().all(|item| item.is_constant()).then_some(items)
    };
    Some(match arguments[..] {
        _ if form.thread().is_some() && given == arguments.len() + 1 => {
            format!("{parent} adds the threaded value as one more argument.")
        }
        [] if takes_function(parent) && !scene.refutes(form, form.item(0)?.text()) => {
            format!("To pass the function itself, write {} without parentheses.", form.item(0)?)
        }
        [only]
            if only.kind() == Kind::Vector
                && accepts(only.items().len())
                && !scene.refutes(form, &written(head, &only.items())) =>
        {
            format!("The arguments need no brackets: {}.", call(head, &only.items()))
        }
        [test, items]
            if is_among(head, "any? some?")
                && !scene.refutes(form, &written("some", &arguments)) =>
        {
            format!("To ask whether any item passes a test, write (some {test} {items}).")
        }
        [_, ..]
            if takes_function(parent)
                && accepts(given + 1)
                && form.sibling(-2).is_none()
                && !scene.refutes(form, &format!("#{} %)", form.text().strip_suffix(')')?)) =>
        {
            format!("To pass `{parent}` a function, write #({head} {} %).", spaced(&arguments))
        }
        _ if !too_many => return None,
        _ if let Some((_, hint)) = notation::name_before_paren_among(&arguments) => {
            format!("Note that {hint}")
        }
        [items, operator, operand] if head == "count" && is_operator(operator.text()) => format!(
            "An operator comes first, in parentheses of its own: ({operator} (count {items}) \
             {operand})."
        ),
        _ if let Some(fixed) = notation::infix_among(&arguments) => {
            format!("An operator comes first, in parentheses of its own: {fixed}.")
        }
        [first, _, ..]
            if is_usually_called(first.text())
                && first.binding().is_none()
                && !takes_function(head) =>
        {
            format!("The inner call needs parentheses of its own: ({head} ({first} …)).")
        }
        [.., last] if last.line() > form.line() => {
            format!("Is a `)` missing before line {}?", last.line())
        }
        _ if scene.replay().is_none()
            && let Some(items) = [0, 1].into_iter().find_map(items_after) =>
        {
            format!(
                "To pass the values as one collection, put them in a vector: [{}].",
                spaced(items)
            )
        }
        _ => return None,
    })
}
