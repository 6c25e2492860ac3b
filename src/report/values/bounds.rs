//! Words a number that is out of range: an index past the end, or a result past 64 bits.

use crate::report::calling::notation;
use crate::report::context::code::Form;
use crate::report::layout::phrase::{counted, shown};
use crate::report::{Diagnostic, Scene};
use crate::value::Value;

/// A hint looks at no more of the ranges and comparisons around an index than this.
const MAX_LIMITS: usize = 20;

pub(crate) fn index(scene: &Scene<'_>, collection: &Value, index: i64, count: usize) -> Diagnostic {
    let noun = if collection.as_str().is_some() { "character" } else { "item" };
    let whole = if collection.is_nil() { "a sequence".into() } else { shown(collection) };
    let size = if count == 0 { "is empty".into() } else { format!("has {}", counted(count, noun)) };
    let is_nth = scene.form.is_some_and(|form| form.head() == "nth");
    let function = scene.function().filter(|_| scene.innermost.is_some() || is_nth);
    let diagnostic = scene.diagnostic(match function {
        Some(function) => {
            format!("`{function}` cannot take index {index} of {whole}, which {size}")
        }
        None => format!("there is no index {index} in {whole}, which {size}"),
    });
    let written = scene.form.and_then(|form| form.item(usize::from(function.is_some())));
    let written = written.filter(|_| scene.called == scene.innermost);
    let name = written.map_or("items".into(), |written| written.to_string());
    let use_last = format!("(last {name}) gives the last {noun}.");
    // In `f(board 2)`, the parentheses call `board`.
    let before = scene.form.filter(|_| function.is_none()).and_then(|form| form.sibling(-1));
    let uncalled = before.filter(|name| name.sibling(-1).is_some());
    match count.checked_sub(1) {
        _ if let Some(hint) = uncalled.and_then(notation::name_before_paren) => {
            diagnostic.hint(hint)
        }
        _ if function == Some("assoc") => diagnostic
            .hint("assoc replaces an item, or adds one just past the end. Indexes start at 0."),
        None if is_nth => {
            diagnostic.hint("test with empty? first, or give nth a default as its third argument.")
        }
        None => diagnostic.hint("test with empty? first."),
        Some(_) if index < 0 => {
            diagnostic.hint("indexes start at 0, and do not count from the end.").hint(use_last)
        }
        Some(last) => {
            let cause = || scene.form.and_then(one_step_too_far).unwrap_or(use_last);
            diagnostic
                .hint(format!("indexes start at 0, so the last one is {last}."))
                .maybe_hint((usize::try_from(index) == Ok(count)).then(cause))
        }
    }
}

/// A loop around `form` that counts up to the length, and not to one below it.
fn one_step_too_far(form: Form<'_>) -> Option<String> {
    let is_count = |part: Form<'_>| part.source().head() == "count";
    let limits = form.top_level().walk().filter(|part| matches!(part.head(), "range" | "<=" | ">"));
    limits.take(MAX_LIMITS).find_map(|part| {
        let (last, line) = (*part.arguments().last()?, part.line());
        let fix = match part.head() {
            "range" if last.head() == "inc" && is_count(last.item(1)?) => {
                format!("(range {}) gives every index", last.item(1)?)
            }
            "<=" if is_count(last) => "Use <".into(),
            ">" if is_count(last) => "Use >=".into(),
            _ => return None,
        };
        Some(format!("{part}, on line {line}, goes one step too far. {fix}."))
    })
}

pub(crate) fn overflow(scene: &Scene<'_>, operator: &str, operands: &[Value]) -> Diagnostic {
    let operands: Vec<_> = operands.iter().take(4).map(shown).collect();
    let sentence = format!(
        "({operator} {}) overflows: the result does not fit in a 64-bit integer",
        operands.join(" ")
    );
    let hint = match operator {
        "+" | "-" | "*" | "inc" | "dec" => format!(
            "use {operator}' in place of {operator}, or start from a big integer such as 1N. \
             Big integers have no limit."
        ),
        _ => "use a big integer, such as 1N or (bigint n), which has no limit.".into(),
    };
    scene.diagnostic(sentence).hint(hint)
}
