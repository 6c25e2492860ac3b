//! Recognises arguments that are in the wrong order.

use crate::reader::syntax::Kind;
use crate::report::context::code::{Form, call, written};
use crate::report::context::scene::{Passed, Scene};
use crate::report::context::vocabulary::{is_among, is_operator, takes_function};
use crate::report::layout::phrase::{is_collection, is_function, shown};
use crate::value::Value;

const COUNT_FIRST: &str =
    "take drop take-last drop-last take-nth repeat partition partition-all split-at";
const COLLECTION_FIRST: &str =
    "conj nth get assoc dissoc disj contains? update into subs subvec assoc-in";

/// Whether `value` is what would be at fault if the arguments were the other way round.
pub(crate) fn out_of_order(scene: &Scene<'_>, form: Form<'_>, value: &Value) -> Option<String> {
    let (head, arguments) = (form.head(), form.arguments());
    let is_threaded = form.thread().is_some();
    let first = arguments.first().filter(|_| !is_threaded);
    let starts_with =
        |kinds: &[Kind]| first.is_some_and(|first| kinds.contains(&first.source().kind()));
    let is_item = !is_collection(value) && !value.is_nil();
    let is_pair = arguments.len() == 2 || is_threaded;
    if takes_function(head) {
        let starts_well = starts_with(&[Kind::Keyword])
            || first.is_some_and(|first| first.is_function_literal() || is_operator(first.text()));
        let is_callable = is_function(value) || matches!(value, Value::Keyword(_));
        let rule = "the function comes first and the collection last";
        return (is_callable && !starts_well).then(|| swapped(scene, form, rule))?;
    }
    if is_among(head, COUNT_FIRST) {
        let is_swapped = is_pair && !value.is_nil() && !starts_with(&[Kind::Number]);
        return is_swapped.then(|| swapped(scene, form, "the number comes first"))?;
    }
    if head == "cons" && is_item && !starts_with(&[Kind::Number, Kind::Keyword, Kind::String]) {
        let hint = swapped(scene, form, "the item comes first")?;
        return Some(format!("{hint} To add an item at the end of a vector, use conj."));
    }
    let is_index = head == "nth"
        && is_collection(value)
        && (value.is_sequential() || starts_with(&[Kind::Number]));
    let ends_plain = arguments.last().is_some_and(|last| last.is_constant()) && !is_threaded;
    let is_swapped = is_among(head, COLLECTION_FIRST)
        && is_pair
        && !ends_plain
        && !starts_with(&[Kind::Vector, Kind::Map, Kind::Set, Kind::Quote])
        && (is_index || (is_item && value.as_str().is_none()));
    is_swapped.then(|| {
        reducer_swapped(scene, form).or_else(|| swapped(scene, form, "the collection comes first"))
    })?
}

/// The same call with its first and last arguments exchanged, unless that fails too. Where it
/// cannot be tried, only the `rule` is given.
pub(crate) fn swapped(scene: &Scene<'_>, form: Form<'_>, rule: &str) -> Option<String> {
    if let Some(thread) = form.thread() {
        let (place, other) = if thread.ends_with("->") { ("first", "->>") } else { ("last", "->") };
        let hint = format!("{rule}, but {thread} puts its value {place}.");
        let head = form.parent()?.item(0)?;
        return Some(match scene.is_mended(&[(head, other)]) {
            true => format!("{hint} Use {other} in its place."),
            false => hint,
        });
    }
    let mut arguments = form.arguments();
    let last = arguments.len().checked_sub(1).filter(|last| *last > 0)?;
    arguments.swap(0, last);
    if scene.replay().is_none() {
        return Some(format!("in a call of `{}`, {rule}.", form.head()));
    }
    let code = written(form.head(), &arguments);
    let code = if form.kind() == Kind::Lambda { format!("#{code}") } else { code };
    scene.is_mended(&[(form, &code)]).then(|| {
        format!("the arguments look swapped: {rule}, as in {}.", call(form.head(), &arguments))
    })
}

/// `(reduce (fn [item result] (conj result item)) …)`
fn reducer_swapped(scene: &Scene<'_>, form: Form<'_>) -> Option<String> {
    let (function, index) = form.item(1)?.as_parameter()?;
    let [item, result] = function.vector()?.items()[..] else { return None };
    let (parameters, swapped) =
        (function.vector()?, format!("[{} {}]", result.text(), item.text()));
    (index == 1 && function.parent()?.head() == "reduce" && !scene.refutes(parameters, &swapped))
        .then(|| {
            format!(
                "the parameters look swapped: reduce passes the result so far first, and then the \
             item, so write [{result} {item}]."
            )
        })
}

/// One of the `suspects` is a parameter that seems to have been given its neighbour's argument.
pub(crate) fn swapped_by_caller<'a>(
    scene: &Scene<'a>,
    suspects: &[Form<'a>],
    value: &Value,
) -> Option<String> {
    let is_swapped = |(name, passed): &(Form<'_>, Passed<'_>)| {
        let Passed { call, argument, parameters } = *passed;
        let names_another = argument.text() != name.text()
            && parameters.items().iter().any(|other| other.text() == argument.text())
            && call.arguments().iter().any(|other| other.text() == name.text());
        let is_unlike = |other: &Form<'_>| other.source().kind() != argument.source().kind();
        let is_culprit = argument.source().text().trim_start_matches('\'') == shown(value);
        names_another || (is_culprit && call.arguments().iter().any(is_unlike))
    };
    let mut passed = suspects.iter().filter_map(|&name| Some((name, scene.passed_for(name)?)));
    let (name, Passed { call, argument, parameters }) = passed.find(is_swapped)?;
    let mends = |other: &Form<'_>| {
        !other.is(argument)
            && scene.is_mended(&[(argument, other.text()), (*other, argument.text())])
    };
    let other = call.arguments().into_iter().take(4).find(mends)?;
    Some(format!(
        "the arguments of {call}, on line {}, look swapped: its parameters are {parameters}, \
         so `{name}` gets {argument}. Exchange that with {other}.",
        call.line()
    ))
}
