//! The lint for values that are made and then thrown away.

use super::finding::Finding;
use super::shape::{Shape, shape_of};
use crate::index::Form;
use crate::reader::syntax::Kind;
use crate::report::is_among;

/// These give a changed copy, and leave the collection as it was.
const COPYING: &str =
    "conj assoc assoc-in dissoc disj merge pop cons concat reverse sort rest select-keys";
/// These take a function or a sequence, whose effects may be what is wanted.
const COPYING_AND_CALLING: &str = "update update-in into sort-by";
const COMPUTING: &str = "+ - * / inc dec mod rem quot abs max min = == not= < > <= >= not str subs format get \
                         zero? pos? neg? even? odd? nil? empty? contains? list vector";
const EFFECTS: &str = "println print prn printf swap! reset! spit";

pub(super) fn dropped_value(form: Form<'_>) -> Option<Finding> {
    let (statement, holder) = discarder(form)?;
    // Timing a form, or seeing whether it throws, needs no value.
    let is_probed = |outer: Form<'_>| {
        is_among(outer.calls(), "time try")
            || outer.item(0).is_some_and(|it| it.text().starts_with("thrown"))
    };
    let has_effect =
        || form.walk().any(|it| it.core_name().is_some_and(|name| is_among(name, EFFECTS)));
    if form.kind() == Kind::List
        && shape_of(form) == Some(Shape::Lazy)
        && !is_among(form.calls(), "let do")
    {
        // A lesson shows a value by writing it at the top level, and the learner's function may print.
        let is_certain = !form.calls().is_empty() && (holder.is_some() || has_effect());
        let name = form.item(0)?;
        let message = format!("`{name}` is lazy, and its result is not used, so it is never run");
        let hint = match name.text() {
            "for" => "to do something for each item, write doseq in place of for.",
            "map" if form.parts().len() == 3 => {
                "to do something for each item, write run! in place of map."
            }
            _ => {
                "it gives a new sequence, and changes nothing. Use that, or go through it with doseq."
            }
        };
        return is_certain
            .then(|| Finding::warning("dropped-value", &form.span(), message, hint.into()));
    }
    let (holder, name) = (holder?, form.calls());
    let is_copy = is_among(name, COPYING) || is_among(name, COPYING_AND_CALLING) && !has_effect();
    let is_branch = !statement.is(form);
    let is_plain = match form.kind() {
        Kind::Symbol => form.binder().is_some() || is_branch && is_among(form.text(), "true false"),
        Kind::Number | Kind::Keyword | Kind::String | Kind::Vector => {
            (is_branch || holder.calls().starts_with("when")) && !has_effect()
        }
        Kind::List if !form.is_step() && form.item(0)?.builtin_of("clojure.string").is_some() => {
            !has_effect()
        }
        _ => is_among(name, COMPUTING) && !has_effect(),
    };
    if !(is_copy || is_plain) || form.ancestors().into_iter().any(is_probed) {
        return None;
    }
    let is_loop = is_among(holder.calls(), "doseq dotimes while");
    let hint = match () {
        () if is_copy && is_loop => format!("{name} gives a new collection, and leaves the old one as it was. To build one up, use reduce, or for."),
        () if is_copy => format!("{name} gives a new collection, and leaves the old one as it was. Name the new one with let, or pass it on."),
        () if is_loop => format!("{} gives nil, whatever its body gives. Use for to collect values, some to find one, or reduce.", holder.calls()),
        () if is_branch => "a function does not return early: the forms after this one run too. Make them the other branch of an if.".into(),
        () => "only the last form of a body gives its value.".into(),
    };
    Some(Finding::warning(
        "dropped-value",
        &form.span(),
        format!("the value of {form} is thrown away"),
        hint,
    ))
}

/// If nothing gets the value of `form`: the form in a body whose value it is, and the form whose
/// body that is, unless it is the file's.
fn discarder(form: Form<'_>) -> Option<(Form<'_>, Option<Form<'_>>)> {
    let mut statement = form;
    loop {
        let Some(parent) = statement.parent() else { return Some((statement, None)) };
        let (position, name) = (statement.position(), parent.calls());
        let is_arity = name.is_empty()
            && parent.is_arity()
            && parent.parent().is_some_and(|it| is_among(it.calls(), "defn defn- fn"));
        let body_start = match name {
            "if" | "if-not" | "if-let" if position > 1 => None,
            "cond" if position > 0 && position % 2 == 0 => None,
            "doseq" | "dotimes" | "while" if position > 1 => {
                return Some((statement, Some(parent)));
            }
            "do" => Some(1),
            "let" | "loop" | "when" | "when-not" | "when-let" => Some(2),
            _ if is_arity || is_among(name, "defn defn- fn") => {
                let parameters = parent.parts().take(5).find(|it| it.kind() == Kind::Vector)?;
                return (position > parameters.position() && !statement.is_last())
                    .then_some((statement, Some(parent)));
            }
            _ => return None,
        };
        match body_start {
            Some(start) if position < start => return None,
            Some(_) if !statement.is_last() => return Some((statement, Some(parent))),
            _ => statement = parent,
        }
    }
}
