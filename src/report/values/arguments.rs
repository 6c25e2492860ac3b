//! Words a value that a function cannot work with.

use super::origin::Trail;
use super::{expected, nil, order};
use crate::reader::syntax::Kind;
use crate::report::calling::notation;
use crate::report::context::code::{Form, call, spaced, written};
use crate::report::context::vocabulary::{is_among, is_operator, takes_function};
use crate::report::forms::macros;
use crate::report::layout::phrase::{described, is_collection, is_function, is_reference, shown};
use crate::report::{Diagnostic, Scene, repairs};
use crate::value::Expected;
use crate::value::Value;

/// Hints look at no more of a call's arguments than this.
const MAX_SUSPECTS: usize = 12;

pub(crate) fn wrong_type(scene: &Scene<'_>, value: &Value, expected: Expected) -> Diagnostic {
    let (what, needed) = (described(value), expected::phrase(expected));
    let orders = |name: &str| name.starts_with("sort") || name == "compare";
    let sentence = match scene.function() {
        Some(function) if orders(function) && expected != Expected::Collection => {
            let sentence = format!("`{function}` cannot put {what} in order with the other values");
            return scene.diagnostic(sentence).hint(
                "the values must all be numbers, or all strings, keywords or vectors. \
                 To sort by a part of each, use sort-by.",
            );
        }
        Some(function) if expected == Expected::MapEntry && is_among(function, "keys vals") => {
            format!("`{function}` needs a map, but was given a collection that holds {what}")
        }
        // The value is the first item of what was taken for a collection of pairs.
        Some(function)
            if expected == Expected::MapEntry && is_among(function, "into conj merge") =>
        {
            format!(
                "`{function}` needs each pair for a map as a vector, but met a list or a sequence that holds {what}"
            )
        }
        Some(function) => format!("`{function}` needs {needed}, but was given {what}"),
        None => format!("{needed} is needed here, not {what}"),
    };
    with_hints(scene, sentence, value, |form| {
        let function = scene.function().unwrap_or(form.head());
        match expected {
            Expected::Number | Expected::Integer => not_a_number(scene, form, function, value),
            _ => unsuitable(scene, form, function, value, expected),
        }
    })
}

pub(crate) fn not_seqable(scene: &Scene<'_>, value: &Value) -> Diagnostic {
    let what = described(value);
    match scene.form {
        Some(form) if is_among(form.head(), "for doseq") => {
            let sentence =
                format!("`{}` needs a collection to go through, but was given {what}", form.head());
            with_hints(scene, sentence, value, |form| going_through(form, value))
        }
        Some(form) if form.head() == "lazy-seq" => scene
            .diagnostic(format!("the body of `lazy-seq` must give a sequence or nil, not {what}"))
            .hint("put the item in front of the rest: (lazy-seq (cons item more))."),
        Some(form) if let Some(slip) = macros::spliced_item(form, value) => slip,
        _ => wrong_type(scene, value, Expected::Collection),
    }
}

fn going_through(form: Form<'_>, value: &Value) -> Option<String> {
    let computed = suspects(form)
        .into_iter()
        .find(|items| is_operator(items.head()) || is_among(items.head(), "inc dec abs"));
    match (computed, value.as_long()) {
        (Some(computed), _) => Some(format!(
            "each name here goes through a collection. To name one value, write :let [{} \
             {computed}].",
            computed.sibling(-1)?
        )),
        (None, Some(n)) => {
            Some(format!("for the numbers from 0 to one below {n}, write (range {n})."))
        }
        (None, None) => needs_unwrapping(form, value),
    }
}

pub(crate) fn unsupported(scene: &Scene<'_>, operation: &str, value: &Value) -> Diagnostic {
    let what = described(value);
    let is_written = |form: Form<'_>| {
        form.head() == operation || scene.called.is_some() && takes_function(form.head())
    };
    if operation == "nth" && scene.form.is_some_and(|form| !is_written(form)) {
        let hint = match value {
            Value::Map(_) => "a map is taken apart by key, as in {:keys [file rank]}.",
            Value::Set(_) => "a set has no order. Use (seq …) or (vec …) on it first.",
            _ => {
                "a pattern such as [a b] needs a vector or a sequence. Check for one pair of \
                 square brackets too many, and the order of the arguments."
            }
        };
        return scene.diagnostic(format!("{what} cannot be taken apart by position")).hint(hint);
    }
    with_hints(scene, format!("`{operation}` does not work on {what}"), value, |form| {
        let hint = match (operation, value, &form.arguments()[..]) {
            ("nth", Value::Map(_), _) => "a map has keys, not positions. Use (get map key).",
            ("nth", Value::Set(_), _) => {
                "a set has no positions. Use first, or turn it into a vector with vec."
            }
            ("contains?", _, [items, item]) if value.is_seq() => &format!(
                "contains? looks for a key in a map or a set. To look for an item, write \
                 (some #{{{item}}} {items})."
            ),
            ("count", ..) if value.is_number() => {
                "count takes a collection or a string. For the digits of a number, use \
                 (count (str n))."
            }
            _ => return unsuitable(scene, form, operation, value, Expected::Collection),
        };
        Some(hint.into())
    })
}

/// Tries the causes that any argument may have before the `particular` one.
fn with_hints<'a>(
    scene: &Scene<'a>,
    sentence: String,
    value: &Value,
    particular: impl FnOnce(Form<'a>) -> Option<String>,
) -> Diagnostic {
    let diagnostic = scene.diagnostic(sentence);
    let Some(form) = scene.form else { return diagnostic };
    if let Some(hint) = miswritten(form, value) {
        return diagnostic.hint(hint);
    }
    if value.is_nil() {
        return nil::explain(scene, diagnostic, &suspects(form));
    }
    let diagnostic = with_maker(scene, diagnostic, form);
    let hint = repairs::find(scene)
        .or_else(|| order::swapped_by_caller(scene, &suspects(form), value))
        .or_else(|| order::out_of_order(scene, form, value))
        .or_else(|| particular(form));
    diagnostic.maybe_hint(hint)
}

/// Marks the call that made the value, if that lies outside `form`.
fn with_maker(scene: &Scene<'_>, diagnostic: Diagnostic, form: Form<'_>) -> Diagnostic {
    let maker = Trail::of(scene).and_then(|trail| trail.maker()).map(|it| it.form);
    match maker.filter(|it| it.kind() == Kind::List && !form.holds(*it) && !it.holds(form)) {
        Some(maker) => diagnostic.mark(maker.span(), "that value is made here"),
        None => diagnostic,
    }
}

/// Whether wrapping some argument of `form` in a call of `function` has not been seen to be in vain.
fn may_wrap(scene: &Scene<'_>, function: &str) -> bool {
    let Some(trail) = Trail::of(scene) else { return true };
    let Some(argument) = trail.steps.first().map(|it| it.form) else { return true };
    argument.thread().is_some() || !scene.refutes(argument, &written(function, &[argument]))
}

/// The parts of `form` that may have given the value at fault.
fn suspects(form: Form<'_>) -> Vec<Form<'_>> {
    let mut parts = match form.vector().filter(|_| is_among(form.head(), "for doseq")) {
        Some(bindings) => {
            let items = bindings.items();
            let pairs = items.chunks_exact(2).filter(|pair| pair[0].kind() != Kind::Keyword);
            pairs.map(|pair| pair[1]).collect()
        }
        None => form.arguments(),
    };
    parts.truncate(MAX_SUSPECTS);
    parts
}

/// Slips of notation, which leave something unexpected among the arguments.
fn miswritten(form: Form<'_>, value: &Value) -> Option<String> {
    let arguments = form.arguments();
    let uncalled = || {
        let operation = notation::infix_among(&arguments).filter(|_| !takes_function(form.head()));
        notation::infix(form)
            .or_else(|| Some(notation::name_before_paren_among(&arguments)?.1))
            .or(operation.map(|fixed| format!("an operator comes first, and only once: {fixed}.")))
    };
    is_function(value)
        .then(uncalled)
        .flatten()
        .or_else(|| notation::subscript_among(&arguments))
        .or_else(|| macros::computes_with_code(form, value))
        .or_else(|| has_no_value(form, value))
}

/// A var in place of its value.
fn has_no_value(form: Form<'_>, value: &Value) -> Option<String> {
    let hint = match value.class_name().as_str() {
        "clojure.lang.Var" => {
            "def gives a var, not the value. Inside a function, name values with let."
        }
        "clojure.lang.Var$Unbound" if form.top_level().head() == "def" => {
            "a def cannot use its own value at once. For a sequence made from itself, wrap that \
             part in (lazy-seq …)."
        }
        "clojure.lang.Var$Unbound" => "that name is declared, but has not been given a value yet.",
        _ => return None,
    };
    Some(hint.into())
}

fn not_a_number(
    scene: &Scene<'_>,
    form: Form<'_>,
    function: &str,
    value: &Value,
) -> Option<String> {
    let is_comparison = is_among(function, "< > <= >=");
    let hint = match value {
        Value::Str(text)
            if text.as_str().trim() != text.as_str()
                && text.as_str().trim().parse::<f64>().is_ok() =>
        {
            "take the spaces off with clojure.string/trim, and then use parse-long or parse-double."
        }
        Value::Str(text) if text.as_str().parse::<f64>().is_ok() => {
            "turn the text into a number first, with parse-long or parse-double."
        }
        _ if function == "==" => "== is for numbers. Compare other values with =.",
        Value::Str(_)
            if function == "+"
                && form.items().iter().any(|it| it.text() == "+" && !scene.refutes(*it, "str")) =>
        {
            "to join text, use str."
        }
        Value::Str(_) if function == "char" => {
            "a character is written \\a, and (first text) gives a string's first."
        }
        Value::Str(_) if is_comparison => "to put strings in order, use compare.",
        Value::Char(_) => {
            "(int c) gives a character's code, and (Character/digit c 10) the digit that it shows."
        }
        Value::Symbol(_) => {
            "a quote keeps the names inside a list from being looked up. Use a vector, as in [a b]."
        }
        Value::True | Value::False if is_comparison => {
            "to test that a number lies between two others, write (< low x high)."
        }
        Value::True | Value::False => {
            "true and false are not numbers. Use (if test 1 0), or count with (count (filter …))."
        }
        _ if function == "dotimes" => {
            "dotimes counts up to a number. To go through a collection, use doseq."
        }
        _ if is_collection(value) => return Some(collection_for_number(scene, form, function)),
        _ => return needs_unwrapping(form, value),
    };
    Some(hint.into())
}

fn collection_for_number(scene: &Scene<'_>, form: Form<'_>, function: &str) -> String {
    let head = form.head();
    let hint = match form.arguments()[..] {
        _ if function == "zero?" => "to test for no items, use empty?.",
        [only]
            if head == "range"
                && only.kind() == Kind::Vector
                && !scene.refutes(form, &written(head, &only.items())) =>
        {
            &format!("the arguments need no brackets: {}.", call(head, &only.items()))
        }
        [only] if head == "range" && may_wrap(scene, "count") => {
            &format!("for its indexes, write (range (count {only})).")
        }
        [only]
            if is_among(head, "+ * max min")
                && !scene.refutes(form, &written("apply", &form.items())) =>
        {
            &format!("to use the items as the arguments, write (apply {head} {only}).")
        }
        [.., last]
            if takes_function(head)
                && last.source().kind() == Kind::Map
                && !scene.refutes(last, &written("vals", &[last])) =>
        {
            &format!("each item of a map is a [key value] pair. For the values, use (vals {last}).")
        }
        _ if takes_function(head) => {
            "one of the items is itself a collection. Check how deeply the data is nested."
        }
        _ => {
            "use count for the number of items, first or nth for one of them, or map to work on \
             each."
        }
    };
    hint.into()
}

/// A function that was not called, or an atom that was not read.
fn needs_unwrapping(form: Form<'_>, value: &Value) -> Option<String> {
    let suspects = suspects(form);
    if is_reference(value) {
        let atom = suspects.iter().find(|it| is_among(it.source().head(), "atom ref"));
        let name = atom.map_or("the-atom".into(), Form::to_string);
        return Some(format!(
            "read the value that it holds with @{name}, or change it with swap!."
        ));
    }
    let lacks_collection = |source: &Form<'_>| {
        is_among(source.head(), "map mapcat filter remove keep take drop take-while drop-while")
            && source.arguments().len() == 1
    };
    is_function(value).then(|| match suspects.iter().map(|it| it.source()).find(lacks_collection) {
        Some(source) => format!("{source} lacks an argument: `{}` needs two.", source.head()),
        None => "a function gives a value only when it is called, in parentheses with its \
                 arguments. Is a `(` or an argument missing?"
            .into(),
    })
}

fn unsuitable(
    scene: &Scene<'_>,
    form: Form<'_>,
    function: &str,
    value: &Value,
    expected: Expected,
) -> Option<String> {
    let (arguments, is_text) = (form.arguments(), value.as_str().is_some());
    let wants_collection = expected == Expected::Collection;
    let hint = match function {
        "swap!" | "reset!" | "deref" => &format!(
            "{function} works on an atom, made with (atom value). Pass swap! and reset! the atom \
             itself, with no @."
        ),
        "peek" | "pop" if value.is_seq() => {
            "a sequence is not a stack. For its front, use first and rest. For its end, use last and butlast."
        }
        "assoc" | "update" | "assoc-in" | "update-in" | "subvec" | "rseq"
            if value.is_seq() && may_wrap(scene, "vec") =>
        {
            "a list is not a vector, and nor is what map, filter, rest or range gives. Turn it into \
             one with vec, or use mapv or filterv."
        }
        "assoc" | "conj" if is_text => {
            "a string is not changed in place. Build a new one with str and subs."
        }
        "dissoc" | "disj" if is_collection(value) => {
            "dissoc is for maps, and disj for sets. For other collections, use remove."
        }
        "get-in" | "assoc-in" | "update-in" | "select-keys" if wants_collection => {
            &format!("{function} takes its keys in one vector, as in [{} …].", shown(value))
        }
        "keys" | "vals" if matches!(value, Value::Map(_)) => &format!(
            "each item is a map of its own. For the {function} of each, use (map {function} …)."
        ),
        "keys" | "vals" => "the items of a vector or a set need no such step.",
        "reverse" if value.is_number() => "for the digits of a number, start from (str n).",
        "empty?" if value.is_number() => "to test a number, use zero?.",
        "throw" => "wrap it in an exception: (throw (ex-info \"what went wrong\" {})).",
        _ if let Some(hint) = needs_unwrapping(form, value) => return Some(hint),
        "apply" => {
            "the last argument of apply is a collection of arguments. Without one, call the \
             function directly."
        }
        "into" | "conj" | "merge" if form.item(1).is_some_and(|it| it.kind() == Kind::Map) => {
            "a map takes pairs, such as [:a 1]. To pair keys with values, use zipmap."
        }
        "concat" | "into" | "mapcat" if may_wrap(scene, "vector") => &format!(
            "{function} joins collections. Put one item in a vector, as in [{}], or add it with \
             conj.",
            shown(value)
        ),
        "cons" => "the second argument of cons is a collection. For a pair, write a vector: [a b].",
        "reduce" if arguments.len() == 3 && value.is_number() => {
            "the order is (reduce f start items)."
        }
        _ if expected == Expected::Regex && is_text => {
            &format!("a regular expression has a # before its quotes: #{}.", shown(value))
        }
        _ if expected == Expected::String
            && is_collection(value)
            && may_wrap(scene, "apply str") =>
        {
            "to turn the items into text, use (apply str items)."
        }
        _ if expected == Expected::String && !is_collection(value) && may_wrap(scene, "str") => {
            "turn it into text first, with str."
        }
        _ if wants_collection && value.is_number() => {
            return number_for_collection(scene, &arguments, function, value);
        }
        _ => return None,
    };
    Some(hint.into())
}

fn number_for_collection(
    scene: &Scene<'_>,
    arguments: &[Form<'_>],
    function: &str,
    value: &Value,
) -> Option<String> {
    Some(match arguments {
        [_, items @ ..] if items.len() > 1 && items.iter().all(|item| item.is_constant()) => {
            format!("put the items in one vector: [{}].", spaced(items))
        }
        [.., last] if last.as_parameter().is_some() && !takes_function(function) => format!(
            "see what `{last}` is given: it may be one item in place of the whole collection."
        ),
        _ if may_wrap(scene, "range") => format!(
            "a number has no items. (range {0}) gives the numbers from 0 up to it, (str {0}) its \
             digits as characters, and [{0}] just itself.",
            shown(value)
        ),
        _ => return None,
    })
}
