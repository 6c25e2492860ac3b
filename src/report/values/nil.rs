//! Says where an unwanted nil came from, as far as the replay shows it.

use super::origin::{self, Trail};
use crate::reader::syntax::Kind;
use crate::report::context::code::{Form, spaced};
use crate::report::context::replay::Seen;
use crate::report::context::vocabulary::{is_among, is_effect, is_operator, takes_function};
use crate::report::layout::phrase::{capitalised, described, is_reference, listed, shown};
use crate::report::names::spelling::did_you_mean;
use crate::report::{Diagnostic, Scene};
use crate::value::Value;

const USUAL_SOURCES: &str = "nil comes from a missing key or index, from first of an empty \
    collection, from an if with no else branch, and from println.";

/// `suspects` are the parts of the scene's form that may have given the nil.
pub(crate) fn explain(
    scene: &Scene<'_>,
    diagnostic: Diagnostic,
    suspects: &[Form<'_>],
) -> Diagnostic {
    let Some(form) = scene.form else { return diagnostic };
    if is_among(form.head(), "update update-in swap!") && scene.innermost.is_some() {
        let hint = "a key that is not there yet has the value nil. Give it a start with fnil, \
                    as in (fnil inc 0).";
        if form.head() != "swap!" || form.text().contains("update") {
            return diagnostic.hint(hint);
        }
    }
    if suspects.iter().any(|argument| argument.text() == "nil") {
        return diagnostic;
    }
    let maker = Trail::of(scene).and_then(|trail| trail.maker());
    let Some((maker, reason)) = maker.and_then(|it| Some((it, why_nil(scene, it)?))) else {
        return diagnostic.hint(unsure(form, suspects));
    };
    match form.holds(maker.form) {
        true => diagnostic.hint(reason),
        false => diagnostic
            .mark(maker.form.span(), "the nil comes from here")
            .hint(format!("{}, {reason}", scene.on_line(maker.form))),
    }
}

/// The same in words alone, for an error that does not carry its value.
pub(crate) fn hint(scene: &Scene<'_>, form: Form<'_>, suspects: &[Form<'_>]) -> Option<String> {
    let traced = || {
        let given =
            scene.replay()?.site()?.operands().into_iter().find(|it| it.gave(&Value::Nil))?;
        let maker = origin::back_from(given).pop()?;
        Some(format!("{}, {}", scene.on_line(maker.form), why_nil(scene, maker)?))
    };
    traced().or_else(|| Some(unsure(form, suspects)))
}

fn unsure(form: Form<'_>, suspects: &[Form<'_>]) -> String {
    let may_be_nil = |it: &&Form<'_>| !(it.is_constant() || is_operator(it.head()));
    let mut names: Vec<_> =
        suspects.iter().filter(may_be_nil).map(|it| format!("`{it}`")).take(3).collect();
    names.dedup();
    match names.is_empty() || takes_function(form.head()) {
        true => USUAL_SOURCES.into(),
        false => format!("see where {} gets its value. {USUAL_SOURCES}", listed(&names, "or")),
    }
}

fn why_nil(scene: &Scene<'_>, maker: Seen<'_>) -> Option<String> {
    let (form, head) = (maker.form, maker.form.head());
    if form.kind() == Kind::Symbol && form.thread().is_none() {
        return from_binding(maker);
    }
    let test = || {
        form.item(1).map(|it| if it.kind() == Kind::Vector { it.item(1).unwrap_or(it) } else { it })
    };
    let reason = match head {
        _ if is_effect(head) => {
            let fix = instead_of_effect(scene, form).unwrap_or_default();
            return Some(format!("{head} always gives nil: it is only run for its effect.{fix}"));
        }
        "if" | "if-let" | "if-not" | "cond" | "case" if has_nil_branch(form) => {
            return Some(format!("a branch of this {head} is nil."));
        }
        "if" | "if-let" | "when" | "when-let" => {
            let is_mapped = maker.callers().take(3).any(|it| takes_function(it.form.head()))
                && form.ancestors().iter().take(2).any(|it| is_among(it.head(), "map mapv for"));
            let fix = if is_mapped { " To leave items out, use filter or keep." } else { "" };
            return Some(format!(
                "the test {} failed, and this {head} has no else branch, so it gives nil.{fix}",
                test()?
            ));
        }
        "if-not" | "when-not" => format!("{} held, and there is no else branch", test()?),
        "cond" => "none of its tests passed, and it has no :else".into(),
        "some" => "no item passed the test".into(),
        "parse-long" | "parse-double" => match maker.operands().first().and_then(|it| it.value()) {
            Some(text) => format!("{} is not just a number of that kind", shown(text)),
            None => "the text is not just a number of that kind".into(),
        },
        "re-find" | "re-matches" => "the pattern did not match".into(),
        "seq" | "next" | "not-empty" | "butlast" => "no items were left".into(),
        _ if let Some(hint) = not_found(scene, maker) => return Some(hint),
        _ if form.arguments().iter().any(|it| it.text() == "nil") => return None,
        _ => return Some(format!("{form} gave nil.")),
    };
    Some(format!("{form} gave nil, since {reason}."))
}

fn has_nil_branch(choice: Form<'_>) -> bool {
    choice.arguments().iter().skip(1).any(|branch| branch.text() == "nil")
}

fn instead_of_effect(scene: &Scene<'_>, form: Form<'_>) -> Option<String> {
    let (head, arguments) = (form.item(0)?, form.arguments());
    match (head.text(), &arguments[..]) {
        ("doseq", _) if scene.is_mended(&[(head, "for")]) => {
            Some(" To collect the values, write for in place of doseq.".into())
        }
        ("run!", _) if scene.is_mended(&[(head, "map")]) => {
            Some(" To collect the values, write map in place of run!.".into())
        }
        ("println" | "print" | "prn", [.., last]) if scene.is_mended(&[(form, last.text())]) => {
            Some(format!(
                " A function gives the value of its last form, so end with {last} itself."
            ))
        }
        _ => None,
    }
}

/// A name that got nil from a pattern, from a collection, or from a nil that is written out.
fn from_binding(read: Seen<'_>) -> Option<String> {
    let name = read.form;
    if name.text() == "*command-line-args*" {
        return Some(format!("{name} is nil, since the program was given no arguments."));
    }
    if let Some((function, index)) = name.as_parameter() {
        let called = function.item(1)?.text();
        let call = read.callers().find(|it| it.form.head() == called)?.form;
        let is_written = call.item(index + 1)?.text() == "nil";
        return is_written
            .then(|| format!("`{name}` is given nil by {call}, on line {}.", call.line()));
    }
    let local = name.binding()?;
    let holder = local.parent().filter(|it| matches!(it.kind(), Kind::Vector | Kind::Map))?;
    let outer = holder.parent()?;
    Some(match outer.kind() {
        _ if local.is_rest() => format!("`{name}` is nil when there are no more arguments."),
        _ if local.sibling(1).is_some_and(|it| it.text() == "nil") => {
            format!("`{name}` starts as nil.")
        }
        Kind::Map => {
            format!("a name in {outer} is nil when the value is not a map, or lacks that key.")
        }
        Kind::Vector => format!("a name in {holder} is nil when the value has too few items."),
        _ if is_among(outer.head(), "for doseq") => {
            format!("`{name}` is an item of {}, and that item is nil.", local.sibling(1)?)
        }
        _ => return None,
    })
}

/// Why looking into a collection gave nil.
fn not_found(scene: &Scene<'_>, lookup: Seen<'_>) -> Option<String> {
    let (form, operands) = (lookup.form, lookup.operands());
    let (first, arguments) = (form.item(0).unwrap_or(form), form.arguments());
    let holder = *operands.first()?;
    let is_called = holder.form.is(first);
    if !origin::is_lookup(form) && !is_called {
        return None;
    }
    let (items, name) = (holder.value()?, holder.form);
    let key = match first.kind() {
        Kind::Keyword => Some(first),
        _ if is_called || is_among(form.head(), "get") => arguments.last().copied(),
        _ => None,
    };
    let key_value = key.and_then(|key| lookup.part(key)?.value());
    let key_text = key_value.map(shown).or(key.map(|key| key.text().to_owned()));
    let reason = match (items, key_text) {
        _ if is_reference(items) => {
            let read = format!("@{}", name.text());
            let fix =
                scene.is_mended(&[(name, &read)]).then(|| format!(" Read it first: @{name}."));
            format!(
                "`{name}` is {}, and not the value in it.{}",
                described(items),
                fix.unwrap_or_default()
            )
        }
        _ if is_called && !matches!(items, Value::Map(_) | Value::Set(_)) => return None,
        (Value::Map(map), Some(key)) => {
            let keys: Vec<_> = map.iter().take(1000).map(|(key, _)| shown(key)).collect();
            match keys.contains(&key) {
                true => format!("the value of {key} is nil in {}.", shown(items)),
                false => format!(
                    "{} has no key {key}.{}",
                    described(items),
                    missing_key(name, &key, keys).unwrap_or_default()
                ),
            }
        }
        _ if origin::is_empty(holder) => format!("`{name}` is empty. Test with empty? first."),
        (_, Some(_)) if first.kind() == Kind::Keyword => {
            format!("`{name}` is {}, and not a map.", described(items))
        }
        (_, Some(_)) if items.is_seq() => {
            let fix = if scene.is_mended(&[(first, "nth")]) { " Use nth." } else { "" };
            format!("get cannot look into a list or a sequence.{fix}")
        }
        (Value::Vector(_) | Value::Str(_), Some(key)) => match key_value {
            Some(index) if !index.is_integer() => {
                format!("the index is {}, and not a whole number.", described(index))
            }
            _ => format!("{} has nothing at index {key}. Indexes start at 0.", described(items)),
        },
        _ if form.head() == "get-in" => {
            let path = arguments.last()?;
            let path = lookup.part(*path).and_then(Seen::value).map_or(spaced(&[*path]), shown);
            format!("{} has nothing at {path}.", described(items))
        }
        _ => format!("it found nothing in {}.", described(items)),
    };
    Some(format!("{form} gave nil, since {reason}"))
}

/// What follows the news that the map called `name` lacks `key`.
fn missing_key(name: Form<'_>, key: &str, keys: Vec<String>) -> Option<String> {
    let bare = |text: &str| text.trim_matches([':', '"']).to_lowercase();
    let pattern = name.binding().and_then(Form::parent).filter(|it| it.kind() == Kind::Map);
    let defaults =
        pattern.and_then(|it| it.items().into_iter().find(|it| it.text() == ":or")?.sibling(1));
    if defaults.is_some_and(|it| it.items().iter().step_by(2).any(|name| name.text() == bare(key)))
    {
        let local = bare(key);
        return Some(format!(
            " A default from :or goes only to a name in :keys, and not into the map named by :as. \
             List `{local}` in :keys, and use that name."
        ));
    }
    match keys.iter().find(|other| bare(other) == bare(key)) {
        Some(other) => Some(format!(" It has {other}, which is another key.")),
        None => did_you_mean(key, keys).map(|guess| format!(" {}", capitalised(&guess))),
    }
}
