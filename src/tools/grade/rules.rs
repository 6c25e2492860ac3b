//! The spec's rules on what a submission must define, and what it may not write.

use std::rc::Rc;

use super::pattern::fits;
use super::spec::{Forbidden, Required};
use crate::eval::{Interpreter, Meaning};
use crate::reader::syntax::{Kind, Node, Parser};
use crate::report::counted;
use crate::source::{SourceFile, Span};
use crate::value::{JavaClass, Value};

/// A `(def… name` or an `(ns name` in a file.
pub(super) struct Written {
    pub(super) definer: String,
    pub(super) name: String,
    pub(super) span: Span,
}

pub(super) fn definitions(file: &Rc<SourceFile>) -> Vec<Written> {
    let mut found = Vec::new();
    for top in Parser::new(file.text(), 0).map_while(Result::ok) {
        for node in code_in(&top, file.text(), false) {
            let definer = head(node, file.text()).unwrap_or_default();
            let is_definer = definer == "ns"
                || (definer.starts_with("def") && !matches!(definer, "defmethod" | "default"));
            let mut name = node.forms().nth(1).filter(|_| is_definer);
            while let Some(meta) = name.filter(|name| name.kind == Kind::Meta) {
                name = meta.forms().next_back();
            }
            found.extend(name.filter(|name| name.kind == Kind::Symbol).map(|name| Written {
                definer: definer.to_owned(),
                name: name.text(file.text()).to_owned(),
                span: Span::new(file, name.range.clone()),
            }));
        }
    }
    found
}

/// The nodes of a form in source order, without comments and quoted data.
fn code_in<'a>(form: &'a Node, text: &str, with_templates: bool) -> Vec<&'a Node> {
    let (mut waiting, mut nodes) = (vec![form], Vec::new());
    while let Some(node) = waiting.pop() {
        let is_quoted =
            node.kind == Kind::Quote || (node.kind == Kind::SyntaxQuote && !with_templates);
        if node.is_form() && !is_quoted && head(node, text) != Some("comment") {
            nodes.push(node);
            waiting.extend(node.forms().rev());
        }
    }
    nodes
}

/// The name at the head of a call, without its namespace.
fn head<'a>(node: &Node, text: &'a str) -> Option<&'a str> {
    node.head(text).map(unqualified)
}

fn unqualified(symbol: &str) -> &str {
    symbol.split_once('/').map(|(_, name)| name).filter(|name| !name.is_empty()).unwrap_or(symbol)
}

/// A line for each thing in the file that is forbidden.
pub(super) fn breaches(forbidden: &Forbidden, file: &Rc<SourceFile>) -> Vec<String> {
    let (text, mut lines) = (file.text(), Vec::new());
    for top in Parser::new(text, 0).map_while(Result::ok) {
        let nodes = code_in(&top, text, true);
        for form in &forbidden.forms {
            let is_it = |node: &Node| {
                node.kind == Kind::Symbol
                    && (node.text(text) == form || unqualified(node.text(text)) == form)
            };
            // A name in brackets may be a local, such as `ns` for some numbers.
            let may_be_local =
                nodes.iter().any(|node| node.kind == Kind::Vector && node.forms().any(is_it));
            let is_use =
                |node: &&&Node| head(node, text) == Some(form) || (is_it(node) && !may_be_local);
            lines.extend(nodes.iter().find(is_use).map(|node| {
                format!(
                    "{}: `{form}` may not be used in this assignment.",
                    Span::new(file, node.range.clone())
                )
            }));
        }
    }
    for Written { name, span, .. } in
        definitions(file).iter().filter(|written| written.definer != "ns")
    {
        lines.extend(forbidden.names.iter().find(|pattern| fits(pattern, name)).map(|pattern| {
            format!("{span}: rename `{name}`: no name of yours may be of the form {pattern}.")
        }));
    }
    lines
}

/// A line for each required name that is missing, or that takes the wrong number of arguments.
pub(super) fn shortfalls(lisp: &Interpreter, required: &[Required]) -> Vec<String> {
    let user = lisp.namespace("user");
    let shortfall = |Required { name, arities }: &Required| {
        let value = match user.get(name) {
            Some(Meaning::Var(var)) if var.builtin.get().is_none() => {
                var.if_loaded().map(|value| (value, if var.is_macro.get() { 2 } else { 0 }))
            }
            _ => None,
        };
        let Some((value, hidden)) = value else {
            let own = user.own_vars();
            let near = own
                .iter()
                .map(|var| var.name.name())
                .filter(|own| own != name && own.eq_ignore_ascii_case(name));
            let note =
                near.min().map(|near| format!(" There is a `{near}`, but letter case matters."));
            return Some(format!(
                "`{name}` is not defined in the namespace `user`.{}",
                note.unwrap_or_default()
            ));
        };
        let arity = arities.iter().find(|&&arity| !takes(&value, arity + hidden))?;
        Some(format!("`{name}` must be a function of {}.", counted(*arity, "argument")))
    };
    required.iter().filter_map(shortfall).collect()
}

fn takes(function: &Value, count: usize) -> bool {
    let Value::Closure(closure) = function else { return function.is_instance(JavaClass::IFn) };
    closure.accepts(count)
}
