//! Words a value that a function cannot work with.

use super::calling::{infix, is_operator, name_before_paren, swapped, takes_function};
use super::code::Form;
use super::phrase::{counted, described, is_collection, is_function, listed, shown};
use super::{Diagnostic, Scene, macros};
use crate::reader::syntax::Kind;
use crate::value::Value;

const COUNT_FIRST: [&str; 9] = [
    "take",
    "drop",
    "take-last",
    "drop-last",
    "take-nth",
    "repeat",
    "partition",
    "partition-all",
    "split-at",
];
const COLLECTION_FIRST: [&str; 12] = [
    "conj",
    "nth",
    "get",
    "assoc",
    "dissoc",
    "disj",
    "contains?",
    "update",
    "into",
    "subs",
    "subvec",
    "assoc-in",
];

/// Hints look at no more of a call's arguments than this.
const MAX_SUSPECTS: usize = 12;

/// `expected` reads like "a number".
pub(super) fn wrong_type(scene: &Scene<'_>, value: &Value, expected: &str) -> Diagnostic {
    let what = described(value);
    let orders = |name: &str| name.starts_with("sort") || name == "compare";
    if let Some(function) =
        scene.function().filter(|name| orders(name) && !matches!(expected, "a collection"))
    {
        let sentence = format!("`{function}` cannot put {what} in order with the other values");
        return scene.diagnostic(sentence).hint("the values must all be numbers, or all strings, keywords or vectors. To sort by a part of each, use sort-by.");
    }
    let sentence = match scene.function() {
        Some(function) => format!("`{function}` needs {expected}, but was given {what}"),
        None => format!("{expected} is needed here, not {what}"),
    };
    let hint = scene.form.and_then(|form| {
        let function = scene.function().unwrap_or(form.head());
        let specific = || match expected {
            _ if value.is_nil() => Some(source_of_nil(form)),
            "a number" | "an integer" => not_a_number(form, function, value),
            _ => unsuitable(form, function, value, expected),
        };
        miswritten(form, value).or_else(|| out_of_order(form, value)).or_else(specific)
    });
    scene.diagnostic(sentence).maybe_hint(hint)
}

pub(super) fn not_seqable(scene: &Scene<'_>, value: &Value) -> Diagnostic {
    if let Some(binder) = scene.form.filter(|form| matches!(form.head(), "for" | "doseq")) {
        let sentence = format!(
            "`{}` needs a collection to go through, but was given {}",
            binder.head(),
            described(value)
        );
        let hint = value
            .as_long()
            .filter(|n| *n > 1)
            .map(|n| format!("for the numbers from 0 to one below {n}, write (range {n})."));
        let advice = "[x items] goes through a collection. To name one value, add :let [x value].";
        return scene.diagnostic(sentence).maybe_hint(hint).hint(advice);
    }
    wrong_type(scene, value, "a collection")
}

pub(super) fn unsupported(scene: &Scene<'_>, operation: &str, value: &Value) -> Diagnostic {
    let what = described(value);
    let is_written = |form: Form<'_>| {
        form.head() == operation || scene.called.is_some() && takes_function(form.head())
    };
    if operation == "nth" && scene.form.is_some_and(|form| !is_written(form)) {
        let hint = match value {
            Value::Map(_) => "a map is taken apart by key, as in {:keys [file rank]}.",
            Value::Set(_) => "a set has no order. Use (seq …) or (vec …) on it first.",
            _ => {
                "a pattern such as [a b] needs a vector or a sequence. Check for one pair of square brackets too many, and the order of the arguments."
            }
        };
        return scene.diagnostic(format!("{what} cannot be taken apart by position")).hint(hint);
    }
    let hint = scene.form.and_then(|form| {
        let specific = || match (operation, value) {
            ("nth", Value::Map(_)) => Some("a map has keys, not positions. Use (get map key).".into()),
            ("nth", Value::Set(_)) => Some("a set has no positions. Use first, or turn it into a vector with vec.".into()),
            ("contains?", _) if value.is_seq() => Some(format!(
                "contains? looks for a key in a map or a set. To look for an item, write (some #{{{}}} {}).",
                form.item(2).map_or("x".into(), |item| item.to_string()),
                form.item(1).map_or("items".into(), |item| item.to_string())
            )),
            ("count", _) if value.is_number() => Some("count takes a collection or a string. For the digits of a number, use (count (str n)).".into()),
            _ => unsuitable(form, operation, value, "a collection"),
        };
        miswritten(form, value).or_else(|| out_of_order(form, value)).or_else(specific)
    });
    scene.diagnostic(format!("`{operation}` does not work on {what}")).maybe_hint(hint)
}

/// Slips of notation, which leave something unexpected among the arguments.
fn miswritten(form: Form<'_>, value: &Value) -> Option<String> {
    let in_arguments = || {
        form.arguments()
            .into_iter()
            .take(MAX_SUSPECTS)
            .find_map(name_before_paren)
            .filter(|_| is_function(value))
    };
    let is_subscript = |pair: &&[Form<'_>]| {
        pair[0].kind() == Kind::Symbol
            && pair[1].kind() == Kind::Vector
            && pair[0].range().end == pair[1].range().start
    };
    let subscript = || {
        let arguments = form.arguments();
        let pair = arguments.windows(2).find(is_subscript)?;
        Some(format!("to take an item by its index, write (nth {} {}).", pair[0], pair[1].item(0)?))
    };
    let in_macro = || macros::computes_with_code(form, value);
    infix(form)
        .filter(|_| is_function(value))
        .or_else(in_arguments)
        .or_else(subscript)
        .or_else(in_macro)
}

/// Whether `value` is what would be at fault if the arguments were the other way round.
pub(super) fn out_of_order(form: Form<'_>, value: &Value) -> Option<String> {
    let head = form.head();
    let arguments = form.arguments();
    let is_threaded = form.thread().is_some();
    let first = arguments.first().filter(|_| !is_threaded);
    let starts_with = |kinds: &[Kind]| {
        first.is_some_and(|first| {
            kinds.contains(&first.kind())
                || (kinds.contains(&Kind::Lambda)
                    && (first.head() == "fn" || is_operator(first.text())))
        })
    };
    let is_item = !is_collection(value) && !value.is_nil();
    let pair = arguments.len() == 2 || is_threaded;
    let rule = match head {
        _ if takes_function(head)
            && (is_function(value) || matches!(value, Value::Keyword(_)))
            && !starts_with(&[Kind::Lambda, Kind::Keyword]) =>
        {
            "the function comes first and the collection last"
        }
        _ if COUNT_FIRST.contains(&head)
            && pair
            && !value.is_nil()
            && !starts_with(&[Kind::Number]) =>
        {
            "the number comes first"
        }
        "cons" if is_item && !starts_with(&[Kind::Number, Kind::Keyword, Kind::String]) => {
            let hint = swapped(form, "the item comes first")?;
            return Some(format!("{hint} To add an item at the end of a vector, use conj."));
        }
        _ if COLLECTION_FIRST.contains(&head)
            && pair
            && !starts_with(&[Kind::Vector, Kind::Map, Kind::Set, Kind::Quote]) =>
        {
            let is_index = head == "nth"
                && is_collection(value)
                && (value.is_sequential() || starts_with(&[Kind::Number]));
            let ends_plain =
                arguments.last().is_some_and(|last| last.is_constant()) && !is_threaded;
            if ends_plain || !(is_index || (is_item && value.as_str().is_none())) {
                return None;
            }
            "the collection comes first"
        }
        _ => return None,
    };
    swapped(form, rule)
}

/// Names the arguments that may be nil, and the usual ways to get one.
fn source_of_nil(form: Form<'_>) -> String {
    if matches!(form.head(), "update" | "update-in") {
        return "a key that is not there yet has the value nil. Give it a start with fnil, as in (fnil inc 0).".into();
    }
    let never_nil = |source: Form<'_>| {
        source.is_constant()
            || is_operator(source.head())
            || matches!(source.head(), "count" | "inc" | "dec" | "abs")
    };
    let traced = form.arguments().into_iter().take(MAX_SUSPECTS).map(|argument| {
        (argument, argument.binding().and_then(|(_, value)| value).unwrap_or(argument))
    });
    let suspects: Vec<_> = traced.filter(|(_, source)| !never_nil(*source)).collect();
    let explained = suspects.iter().find_map(|&(argument, source)| {
        let reason = gives_nil(source)?;
        let subject = if argument.is(source) {
            source.to_string()
        } else {
            format!("`{argument}` is {source}, which")
        };
        Some(format!("{subject} gives nil {reason}."))
    });
    let usual = "nil comes from a missing key or index, from first of an empty collection, from an if with no else branch, and from println.";
    let mut names: Vec<_> =
        suspects.iter().take(3).map(|(argument, _)| format!("`{argument}`")).collect();
    names.dedup();
    explained.unwrap_or_else(|| match names.is_empty() || takes_function(form.head()) {
        true => usual.into(),
        false => format!("see where {} gets its value. {usual}", listed(&names, "or")),
    })
}

fn gives_nil(source: Form<'_>) -> Option<String> {
    let always = |head: &str| matches!(head, "println" | "print" | "prn" | "doseq" | "dotimes");
    let no_else = |form: Form<'_>| {
        form.head() == "when" || (form.head() == "if" && form.arguments().len() == 2)
    };
    Some(match source.head() {
        "get" | "get-in" => "when the key or index is not there. Indexes start at 0. A default can follow as one more argument".into(),
        "first" | "second" | "last" | "peek" => "when the collection has no such item. Test with empty? first".into(),
        "some" => "when no item passes the test".into(),
        "parse-long" | "parse-double" => "when the text is not just a number".into(),
        head if always(head) => "always: it is only run for its effect".into(),
        _ if no_else(source) => "when its test fails, since it has no else branch".into(),
        _ if source.is_call() && source.item(0)?.kind() == Kind::Keyword => "when the map lacks that key. Check its spelling".into(),
        head => {
            let last = *source.definition_of(head).filter(|definition| definition.head() == "defn")?.items().last()?;
            match last.head() {
                head if always(head) => format!("because `{}` ends with {head}. A function gives the value of its last form", source.head()),
                "cond" if !last.text().contains(":else") => format!("when no test of the cond on line {} passes", last.line()),
                _ if no_else(last) => format!("when the test on line {} fails, since there is no else branch", last.line()),
                _ => return None,
            }
        }
    })
}

fn not_a_number(form: Form<'_>, function: &str, value: &Value) -> Option<String> {
    let is_comparison = matches!(function, "<" | ">" | "<=" | ">=");
    Some(match value {
        Value::Str(_) if function == "+" && value.as_str()?.trim().parse::<f64>().is_err() => "to join text, use str.".into(),
        Value::Str(_) if value.as_str()?.trim().parse::<f64>().is_ok() => "turn the text into a number first, with parse-long or parse-double.".into(),
        Value::Str(_) | Value::Keyword(_) | Value::Char(_) if function == "==" => "== is for numbers. Compare other values with =.".into(),
        Value::Str(_) if function == "char" => "a character is written \\a, and (first text) gives a string's first.".into(),
Value::Str(_) if is_comparison => "to put strings in order, use compare.".into(),
        Value::Char(_) => "(int c) gives a character's code, and (Character/digit c 10) the digit that it shows.".into(),
        Value::Symbol(_) => "a quote keeps the names inside a list from being looked up. Use a vector, as in [a b].".into(),
        Value::True | Value::False if is_comparison => "to test that a number lies between two others, write (< low x high).".into(),
        Value::True | Value::False => "true and false are not numbers. Use (if test 1 0), or count with (count (filter …)).".into(),
        _ if function == "==" => "== is for numbers. Compare other values with =.".into(),
        _ if function == "dotimes" => "dotimes counts up to a number. To go through a collection, use doseq.".into(),
_ if function == "zero?" && is_collection(value) => "to test for no items, use empty?.".into(),
        _ if is_collection(value) => match form.arguments()[..] {
            [only] if matches!(form.head(), "+" | "*" | "max" | "min") => format!("to use the items as the arguments, write (apply {} {only}).", form.head()),
            _ if takes_function(form.head()) => "one of the items is itself a collection. Check how deeply the data is nested.".into(),
            _ => "use count for the number of items, first or nth for one of them, or map to work on each.".into(),
        },
        _ => return needs_unwrapping(form, value),
    })
}

/// A function that was not called, or an atom that was not read.
fn needs_unwrapping(form: Form<'_>, value: &Value) -> Option<String> {
    if value.class_name().ends_with("$Unbound") {
        return Some("that name is declared, but has not been given a value yet.".into());
    }
    if matches!(value.class_name().as_str(), "clojure.lang.Atom" | "clojure.lang.Ref") {
        let is_atom = |argument: &Form<'_>| {
            let given = argument.binding().map_or_else(
                || argument.definition_of(argument.text())?.item(2),
                |(_, value)| value,
            );
            given.is_some_and(|given| matches!(given.head(), "atom" | "ref"))
        };
        let name = form
            .arguments()
            .into_iter()
            .take(MAX_SUSPECTS)
            .find(is_atom)
            .map_or("the-atom".into(), |name| name.to_string());
        return Some(format!(
            "read the value that it holds with @{name}, or change it with swap!."
        ));
    }
    is_function(value).then(|| "a function gives a value only when it is called, in parentheses with its arguments. Is a `(` or an argument missing?".into())
}

fn unsuitable(form: Form<'_>, function: &str, value: &Value, expected: &str) -> Option<String> {
    Some(match function {
        "swap!" | "reset!" | "deref" => format!("{function} works on an atom, made with (atom value). Pass swap! and reset! the atom itself, with no @."),
        "assoc" | "update" | "assoc-in" | "update-in" | "subvec" | "peek" | "pop" | "rseq" if value.is_seq() => {
            "map, filter, rest and range give sequences, not vectors. Turn it into one with vec, or use mapv or filterv.".into()
        }
        "assoc" | "conj" if value.as_str().is_some() => "a string is not changed in place. Build a new one with str and subs.".into(),
        "dissoc" if value.is_sequential() => "dissoc is for maps. To leave items out, use remove or subvec.".into(),
        "dissoc" | "disj" if is_collection(value) => "dissoc is for maps, and disj for sets. For other collections, use remove.".into(),
        "get-in" | "assoc-in" | "update-in" | "select-keys" if !is_collection(value) && expected == "a collection" => format!("{function} takes its keys in a vector: [{}].", shown(value)),
"keys" | "vals" => format!("{function} is for maps. The items of a vector or a set need no such step."),
"reverse" if value.is_number() => "for the digits of a number, start from (str n).".into(),
_ if expected == "a regular expression" && value.as_str().is_some() => format!("a regular expression has a # before its quotes: #{}.", shown(value)),
"throw" => "wrap it in an exception: (throw (ex-info \"what went wrong\" {})).".into(),
        "apply" if !is_function(value) => "the last argument of apply is a collection of arguments. Without one, call the function directly.".into(),
        "into" | "conj" | "merge" if form.item(1).is_some_and(|target| target.kind() == Kind::Map) => "a map takes pairs, such as [:a 1]. To pair keys with values, use zipmap.".into(),
"empty?" if value.is_number() => "to test a number, use zero?.".into(),
"concat" | "into" | "mapcat" if !is_function(value) => {
            format!("{function} joins collections. Put one item in a vector, as in [{}], or add it with conj.", shown(value))
        }
        "cons" => "the second argument of cons is a collection. For a pair, write a vector: [a b].".into(),
        "reduce" if form.arguments().len() == 3 && value.is_number() => "the order is (reduce f start items).".into(),
        _ if expected == "a string" && is_collection(value) => "to turn the items into text, use (apply str items).".into(),
        _ if expected == "a string" => "turn it into text first, with str.".into(),
        _ if expected == "a collection" && value.is_number() => {
            let is_parameter = |argument: &Form<'_>| argument.binding().is_some_and(|(_, given)| given.is_none());
let passed = form.arguments().last().copied().filter(is_parameter).map(|name| format!("see what `{name}` is given: it may be one item in place of the collection, or arguments in the wrong order."));
let range = format!("use (range {}) for the numbers from 0 up to it, or put it in a vector.", shown(value));
passed.filter(|_| !takes_function(function)).unwrap_or(range)
        }
        _ => return needs_unwrapping(form, value),
    })
}

pub(super) fn index(scene: &Scene<'_>, collection: &Value, index: i64, count: usize) -> Diagnostic {
    let noun = if collection.as_str().is_some() { "character" } else { "item" };
    let whole = if collection.is_nil() { "a sequence".into() } else { shown(collection) };
    let size = if count == 0 { "is empty".into() } else { format!("has {}", counted(count, noun)) };
    let function = scene.function().filter(|_| {
        scene.innermost.is_some() || scene.form.is_some_and(|form| form.head() == "nth")
    });
    let sentence = match function {
        Some(function) => {
            format!("`{function}` cannot take index {index} of {whole}, which {size}")
        }
        None => format!("there is no index {index} in {whole}, which {size}"),
    };
    let name = scene
        .form
        .and_then(|form| form.item(usize::from(function.is_some())))
        .filter(|name| name.kind() == Kind::Symbol);
    let name = name.filter(|_| scene.called == scene.innermost).map_or("items", Form::text);
    let diagnostic = scene.diagnostic(sentence);
    match count.checked_sub(1) {
        _ if function == Some("assoc") => diagnostic
            .hint("assoc replaces an item, or adds one just past the end. Indexes start at 0."),
        None => {
            diagnostic.hint("test with empty? first, or give nth a default as its third argument.")
        }
        Some(_) if index < 0 => diagnostic
            .hint("indexes start at 0, and do not count from the end.")
            .hint(format!("(last {name}) gives the last {noun}.")),
        Some(last) => {
            let diagnostic =
                diagnostic.hint(format!("indexes start at 0, so the last one is {last}."));
            diagnostic.maybe_hint(
                (index == count as i64).then(|| format!("(last {name}) gives the last {noun}.")),
            )
        }
    }
}

pub(super) fn overflow(scene: &Scene<'_>, operator: &str, operands: &[Value]) -> Diagnostic {
    let operands: Vec<_> = operands.iter().take(4).map(shown).collect();
    let sentence = format!(
        "({operator} {}) overflows: the result does not fit in a 64-bit integer",
        operands.join(" ")
    );
    let hint = match operator {
        "+" | "-" | "*" | "inc" | "dec" => format!(
            "use {operator}' in place of {operator}, or start from a big integer such as 1N. Big integers have no limit."
        ),
        _ => "use a big integer, such as 1N or (bigint n), which has no limit.".into(),
    };
    scene.diagnostic(sentence).hint(hint)
}
