//! Looks for where an unwanted nil came from.

use crate::reader::syntax::Kind;
use crate::report::context::code::Form;
use crate::report::context::scene::Scene;
use crate::report::context::vocabulary::{is_among, is_operator, takes_function};
use crate::report::layout::phrase::listed;

const USUAL_SOURCES: &str = "nil comes from a missing key or index, from first of an empty \
    collection, from an if with no else branch, and from println.";

/// Names those of the `arguments` of `form` that may be nil, and says why if the code shows it.
pub(crate) fn source_of_nil<'a>(
    scene: &Scene<'a>,
    form: Form<'a>,
    arguments: &[Form<'a>],
) -> Option<String> {
    if is_among(form.head(), "update update-in") {
        let hint = "a key that is not there yet has the value nil. Give it a start with fnil, \
                    as in (fnil inc 0).";
        return Some(hint.into());
    }
    if arguments.iter().any(|argument| argument.text() == "nil") {
        return None;
    }
    let mut suspects: Vec<_> =
        arguments.iter().copied().filter(|it| may_be_nil(it.source())).collect();
    // What the learner's own function returns is better evidence than a call of `first`.
    suspects.sort_by_key(|suspect| suspect.function_named(suspect.source().head()).is_none());
    let explained = suspects.iter().find_map(|&suspect| trace(scene, suspect));
    let mut names: Vec<_> = suspects.iter().take(3).map(|suspect| format!("`{suspect}`")).collect();
    names.dedup();
    Some(explained.unwrap_or_else(|| match names.is_empty() || takes_function(form.head()) {
        true => USUAL_SOURCES.into(),
        false => format!("see where {} gets its value. {USUAL_SOURCES}", listed(&names, "or")),
    }))
}

fn may_be_nil(source: Form<'_>) -> bool {
    let is_number = is_operator(source.head()) || is_among(source.head(), "count inc dec abs");
    source.text() == "nil" || !(source.is_constant() || is_number)
}

/// Follows a suspect through a `let`, a call or a pattern, to a form that can give nil.
fn trace<'a>(scene: &Scene<'a>, suspect: Form<'a>) -> Option<String> {
    let source = suspect.source();
    if let Some(reason) = gives_nil(source) {
        return Some(match suspect.is(source) {
            true => format!("{source} gives nil {reason}."),
            false => format!("`{suspect}` is {source}, which gives nil {reason}."),
        });
    }
    if let Some(passed) = scene.passed_for(suspect) {
        let (argument, line) = (passed.argument.source(), passed.call.line());
        let given = format!("`{suspect}` is given {argument} on line {line}");
        return match argument.text() {
            "nil" => Some(format!("{given}.")),
            _ => Some(format!("{given}, which gives nil {}.", gives_nil(argument)?)),
        };
    }
    if is_among(source.head(), "map mapv") {
        let function = source.item(1).filter(|function| function.is_function_literal())?;
        let reason = result_is_nil(function)?;
        return Some(format!(
            "{function} gives nil {reason}. To leave items out, use filter or keep."
        ));
    }
    result_so_far(suspect).or_else(|| from_pattern(suspect))
}

/// The first parameter of a function given to `reduce` is whatever that function gave last.
fn result_so_far(name: Form<'_>) -> Option<String> {
    let (function, index) = name.as_parameter()?;
    let reason = result_is_nil(function)?;
    (index == 0 && function.parent()?.head() == "reduce").then(|| {
        format!(
            "`{name}` is what this function gave for the item before, and that is nil {reason}."
        )
    })
}

fn from_pattern(name: Form<'_>) -> Option<String> {
    let holder = name.binding()?.name.parent()?;
    let outer = holder.parent()?;
    match outer.kind() {
        Kind::Map => Some(format!(
            "a name in {outer} is nil when the value is not a map, or lacks that key."
        )),
        Kind::Vector => {
            Some(format!("a name in {holder} is nil when the value has too few items."))
        }
        _ => None,
    }
}

/// When `source` gives nil, as the end of a sentence.
fn gives_nil(source: Form<'_>) -> Option<String> {
    let reason = match source.head() {
        "get" if source.item(1).is_some_and(|items| is_sequence(items.source())) => {
            "always, since get cannot look into a list or a sequence. Use nth"
        }
        "get" | "get-in" => {
            "when the key or index is not there. Indexes start at 0. A default can follow as one \
             more argument"
        }
        "first" | "second" | "last" | "peek" => {
            "when the collection has no such item. Test with empty? first"
        }
        "some" => "when no item passes the test",
        "parse-long" | "parse-double" => "when the text is not just a number",
        "read-line" => "at the end of the input",
        head if is_effect(head) => "always: it is only run for its effect",
        _ if lacks_else(source) => "when its test fails, since it has no else branch",
        _ if !source.is_call() => return None,
        _ if source.item(0)?.kind() == Kind::Keyword => {
            "when the map lacks that key. Check its spelling"
        }
        _ if source.item(0)?.source().kind() == Kind::Map => "when the map lacks that key",
        head => return result_is_nil(source.function_named(head)?),
    };
    Some(reason.into())
}

/// When a function of the learner's gives nil, as the end of a sentence.
fn result_is_nil(function: Form<'_>) -> Option<String> {
    let mut last =
        if function.kind() == Kind::Lambda { function } else { *function.items().last()? };
    while is_among(last.head(), "let do loop") {
        last = *last.arguments().last()?;
    }
    let (head, line) = (last.head(), last.line());
    let has_nil_branch = last.arguments().iter().skip(1).any(|branch| branch.text() == "nil");
    Some(match head {
        _ if is_effect(head) => {
            format!("because it ends with {head}. A function gives the value of its last form")
        }
        "if" | "cond" if has_nil_branch => format!("from a branch of the {head} on line {line}"),
        "cond" if !last.text().contains(":else") => {
            format!("when no test of the cond on line {line} passes")
        }
        _ if lacks_else(last) => {
            format!("when the test on line {line} fails, since there is no else branch")
        }
        _ => return None,
    })
}

fn is_sequence(source: Form<'_>) -> bool {
    is_among(source.head(), "list map filter remove rest range for concat cons take drop reverse")
        || source.text().starts_with("'(")
}

fn is_effect(head: &str) -> bool {
    is_among(head, "println print prn doseq dotimes")
}

fn lacks_else(form: Form<'_>) -> bool {
    form.head() == "when" || (form.head() == "if" && form.arguments().len() == 2)
}
