//! Follows a value back through the replay, to the form that made it.

use crate::reader::syntax::Kind;
use crate::report::Scene;
use crate::report::context::code::Form;
use crate::report::context::replay::Seen;
use crate::report::context::vocabulary::{is_among, is_effect};
use crate::report::layout::phrase::shown;
use crate::value::{Fault, Value};

const MAX_STEPS: usize = 100;

/// The value at fault, and the forms that it came by: from the failing call back to its maker.
pub(crate) struct Trail<'a> {
    pub(crate) value: &'a Value,
    pub(crate) steps: Vec<Seen<'a>>,
}

impl<'a> Trail<'a> {
    pub(crate) fn of(scene: &'a Scene<'_>) -> Option<Trail<'a>> {
        let site = scene.replay()?.site()?;
        let value = match &site.replay().error.fault {
            Fault::WrongType { value, .. }
            | Fault::Unsupported { value, .. }
            | Fault::NotSeqable(value)
            | Fault::NotCallable(value) => value,
            _ => return None,
        };
        let operands = site.operands();
        let direct = operands.iter().copied().find(|it| it.gave(value));
        let first = direct.or_else(|| operands.iter().rev().find_map(|&it| item_of(it, value)));
        Some(Trail { value, steps: first.map_or(Vec::new(), back_from) })
    }

    pub(crate) fn maker(&self) -> Option<Seen<'a>> {
        self.steps.last().copied()
    }
}

/// `start`, and each evaluation that handed its value on, back to the one that made it.
pub(crate) fn back_from(start: Seen<'_>) -> Vec<Seen<'_>> {
    std::iter::successors(Some(start), |&it| source_of(it)).take(MAX_STEPS).collect()
}

fn source_of(seen: Seen<'_>) -> Option<Seen<'_>> {
    let (form, value) = (seen.form, seen.value()?);
    if form.kind() == Kind::Symbol && form.thread().is_none() {
        return bound_to(seen, value);
    }
    let last = seen.last_part()?;
    let is_operand = seen.operands().iter().any(|it| it.form.is(last.form));
    let head = if form.is_call() { form.head() } else { form.text() };
    let passes_on = match head {
        _ if is_effect(head) => false,
        "cond" | "condp" | "case" | "if" | "if-not" | "when" | "when-not" | "if-let"
        | "when-let" => !is_test(form, last.form),
        _ if is_among(head, "do let loop letfn and or try binding time -> ->> as-> identity") => {
            true
        }
        // The last thing that a call of the learner's function waits for is that function's result.
        _ if !is_operand => {
            seen.replay().definition_of(head).is_some() || is_among(head, "reduce apply")
        }
        _ => false,
    };
    if passes_on && last.gave(value) {
        return Some(last);
    }
    let items = seen.operands().into_iter().next().filter(|_| is_lookup(form))?;
    match items.gave(&Value::Nil) {
        true => Some(items).filter(|_| value.is_nil()),
        false => item_of(items, value).filter(|_| !is_empty(items)),
    }
}

/// Whether the form takes something out of its first argument.
pub(crate) fn is_lookup(form: Form<'_>) -> bool {
    let first = if form.is_call() { form.item(0) } else { Some(form) };
    first.is_some_and(|first| {
        first.kind() == Kind::Keyword
            || is_among(first.text(), "get get-in first second last peek nth")
    })
}

pub(crate) fn is_empty(items: Seen<'_>) -> bool {
    let printed = items.value().map(shown);
    printed.is_some_and(|it| is_among(&it, "() [] {} #{} \"\""))
}

fn is_test(choice: Form<'_>, part: Form<'_>) -> bool {
    let index = choice.arguments().iter().position(|argument| argument.holds(part));
    index.is_some_and(|index| index == 0 || choice.head() == "cond" && index % 2 == 0)
}

/// Where the name that was read got its value.
fn bound_to<'a>(seen: Seen<'a>, value: &Value) -> Option<Seen<'a>> {
    let at = |form: Form<'_>| seen.earlier(value, |it| it.form.span() == form.span());
    let Some(local) = seen.form.binding() else {
        let definition = seen.replay().definition_of(seen.form.text());
        return at(*definition.filter(|it| it.head() == "def")?.arguments().last()?);
    };
    let is_argument = |it: Seen<'_>, head: &str, index: usize| {
        it.form.parent().is_some_and(|call| {
            let is_in_place = call.item(index + 1).is_some_and(|item| item.is(it.form));
            call.head().rsplit('/').next() == Some(head) && (is_in_place || call.thread().is_some())
        })
    };
    if let Some((function, index)) = seen.form.as_parameter() {
        let name = function.item(1).filter(|it| it.kind() == Kind::Symbol).map_or("", Form::text);
        let result = result_of(function)?;
        let reducing = seen.callers().take(MAX_STEPS).any(|it| it.form.head() == "reduce");
        return seen.earlier(value, |it| {
            !name.is_empty() && is_argument(it, name, index)
                || function.holds(it.form) && is_argument(it, "recur", index)
                || reducing && index == 0 && it.form.is(result)
        });
    }
    let (bindings, given) = (local.parent()?, local.sibling(1)?);
    let binder = bindings.parent()?;
    match binder.head() {
        "loop" => {
            let index = bindings.items().iter().position(|it| it.is(local))? / 2;
            seen.earlier(value, |it| {
                it.form.is(given) || binder.holds(it.form) && is_argument(it, "recur", index)
            })
        }
        "for" | "doseq" => None,
        _ => at(given),
    }
}

/// The evaluation that put `value` into the collection, if `for`, `map` or a vector made that.
fn item_of<'a>(collection: Seen<'a>, value: &Value) -> Option<Seen<'a>> {
    let maker = *back_from(collection).last()?;
    let result = match maker.form.head() {
        _ if maker.form.kind() == Kind::Vector => {
            return maker.operands().into_iter().find(|it| it.gave(value));
        }
        "for" => result_of(maker.form)?,
        "map" | "mapv" | "map-indexed" => {
            let function = maker.form.item(1)?;
            let named = || maker.replay().definition_of(function.text());
            result_of(Some(function).filter(|it| it.is_function_literal()).or_else(named)?)?
        }
        _ => return None,
    };
    collection.ever(value, |it| it.form.span() == result.span())
}

/// The form whose value a function gives.
fn result_of(function: Form<'_>) -> Option<Form<'_>> {
    if function.kind() == Kind::Lambda { Some(function) } else { function.items().last().copied() }
}
