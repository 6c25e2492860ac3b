//! Which lists indent their parts as a body, by two spaces, and which align them as arguments.

use crate::reader::syntax::{Kind, Node};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Style {
    /// Under the first argument, or else under the function.
    Call,
    /// Every part is body.
    Definition,
    /// The body starts after this many arguments, provided that it starts a line.
    Block(usize),
    /// Under the first item.
    Data,
}

/// The style of a list or a `#(…)`, within its ancestors, innermost last.
pub(super) fn style_of(list: &Node, ancestors: &[&Node], text: &str) -> Style {
    let is_method = match ancestors {
        [.., outer] if matches!(outer.kind, Kind::Conditional | Kind::ConditionalSplice) => {
            return Style::Data;
        }
        [.., outer, functions] if functions.kind == Kind::Vector => {
            head(outer, text) == "letfn"
                && outer.forms().nth(1).is_some_and(|first| first.range == functions.range)
        }
        [.., outer] => matches!(
            head(outer, text),
            "defprotocol"
                | "defrecord"
                | "deftype"
                | "extend-protocol"
                | "extend-type"
                | "proxy"
                | "reify"
        ),
        [] => false,
    };
    if is_method { Style::Definition } else { style_after(head(list, text)) }
}

/// Whether a list that starts with this name has a body.
pub(crate) fn has_body(head: &str) -> bool {
    style_after(head) != Style::Call
}

#[rustfmt::skip]
fn style_after(head: &str) -> Style {
    match head {
        "alt!" | "alt!!" | "comment" | "cond" | "delay" | "do" | "finally" | "future" | "go"
        | "thread" | "try" | "with-out-str" => Style::Block(0),
        "binding" | "case" | "cond->" | "cond->>" | "defprotocol" | "defstruct" | "doseq"
        | "dotimes" | "doto" | "extend" | "extend-protocol" | "extend-type" | "for" | "go-loop"
        | "if" | "if-let" | "if-not" | "if-some" | "let" | "let*" | "letfn" | "locking" | "loop" | "match"
        | "ns" | "struct-map" | "testing" | "when" | "when-first" | "when-let" | "when-not"
        | "when-some" | "while" | "with-local-vars" | "with-open" | "with-precision"
        | "with-redefs" => Style::Block(1),
        "are" | "as->" | "catch" | "condp" | "defrecord" | "deftype" | "proxy" => Style::Block(2),
        "bound-fn" | "fdef" | "fn" | "reify" | "use-fixtures" => Style::Definition,
        _ if ["default", "defer", "deflate"].iter().any(|word| head.starts_with(word)) => Style::Call,
        _ if head.starts_with("def") || head.starts_with("with-") => Style::Definition,
        _ => Style::Call,
    }
}

/// The name that starts a list, without its namespace.
fn head<'text>(list: &Node, text: &'text str) -> &'text str {
    list.head(text).and_then(|name| name.rsplit('/').next()).unwrap_or_default()
}
