//! Which of a file's definitions uses which, from the facts of a survey.

mod cycles;
pub(crate) mod formats;

use std::ops::Range;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::spec::Outline;
use super::survey::{Definition, Facts, Surroundings, Use, key, survey, syntax_at};
use crate::reader::syntax::{Kind, Parser};
use crate::source::{SourceFile, Span};
use crate::value::{Keyword, Thrown};

const TOP_LEVEL: &str = "top-level code";

/// The definitions in the order of the file, and then the top-level code if it uses any.
pub(crate) struct Graph {
    nodes: Vec<Node>,
    /// The worded errors of the file, which may have left parts of it out.
    pub(crate) errors: Vec<String>,
}

#[derive(Default)]
struct Node {
    name: String,
    /// What it is, unless it is a function.
    kind: Option<&'static str>,
    lines: usize,
    /// The first line of its docstring.
    summary: String,
    /// Indexes of nodes, in the order of their first use.
    uses: Vec<usize>,
    /// It is meant to be used from outside.
    is_entry: bool,
    /// Nothing uses it, but for what it uses itself.
    is_root: bool,
    /// It uses itself, perhaps through others.
    is_recursive: bool,
}

pub(crate) fn graph_of(
    file: &Rc<SourceFile>,
    surroundings: &Surroundings,
    colour: bool,
) -> Result<Graph, String> {
    survey(file, surroundings, |_, facts| {
        let (mut nodes, _) = nodes_of(file, facts, &surroundings.outline);
        mark_roots_and_recursion(&mut nodes);
        let failures = facts.failures.iter().filter(|failure| !failure.is_doubtful);
        let mut errors: Vec<_> = failures.map(|it| it.diagnostic.render_error(colour)).collect();
        errors.extend(facts.cut_short.iter().map(|(_, reason)| {
            format!("error: only a part of {} is drawn, since {reason}\n", file.name())
        }));
        Graph { nodes, errors }
    })
}

/// The functions that neither the file nor its assignment can ever call.
pub(super) fn dead_code(
    file: &Rc<SourceFile>,
    facts: &Facts,
    outline: &Outline,
) -> Vec<Range<usize>> {
    let (nodes, extents) = nodes_of(file, facts, outline);
    let is_live = |&index: &usize| nodes[index].is_entry || nodes[index].kind.is_some();
    let mut waiting: Vec<_> = (0..nodes.len()).filter(is_live).collect();
    let mut is_reached = vec![false; nodes.len()];
    while let Some(index) = waiting.pop() {
        if !std::mem::replace(&mut is_reached[index], true) {
            waiting.extend(&nodes[index].uses);
        }
    }
    extents.into_iter().filter(|(_, index)| !is_reached[*index]).map(|(range, _)| range).collect()
}

/// The stretches of the file that belong to a node, in order, each with the node's index.
type Extents = Vec<(Range<usize>, usize)>;

fn nodes_of(file: &Rc<SourceFile>, facts: &Facts, outline: &Outline) -> (Vec<Node>, Extents) {
    let is_here = |span: &Span| Rc::ptr_eq(span.file(), file);
    let (mut nodes, mut indexes, mut extents) = (Vec::new(), FxHashMap::default(), Vec::new());
    for definition in &facts.definitions {
        if definition.name().is_some_and(is_here) && !definition.is_in_function {
            let index = *indexes.entry(key(&definition.var)).or_insert(nodes.len());
            match nodes.get_mut(index) {
                Some(earlier) => *earlier = node_for(definition, outline),
                None => nodes.push(node_for(definition, outline)),
            }
            extents.push((definition.span.range(), index));
        }
    }
    // A method counts as part of its multimethod.
    for form in Parser::new(file.text(), 0).map_while(Result::ok) {
        let mut words = form.forms().map(|part| part.text(file.text()));
        if let (Some("defmethod"), Some(name)) = (words.next(), words.next()) {
            let index = nodes.iter().position(|node| node.name == name);
            extents.extend(index.map(|index| (form.range.clone(), index)));
        }
    }
    extents.sort_by_key(|(range, _)| range.start);

    let top = nodes.len();
    nodes.push(Node { name: TOP_LEVEL.into(), is_entry: true, ..Node::default() });
    for Use { var, span, is_written, own_macro, .. } in &facts.uses {
        let Some(&used) = indexes.get(&key(var)).filter(|_| is_here(span)) else { continue };
        let start = span.range().start;
        let before = &extents[..extents.partition_point(|(range, _)| range.start <= start)];
        let user = match own_macro.as_ref().and_then(|outer| indexes.get(&key(outer))) {
            Some(&template) if !is_written => template,
            _ => before.last().filter(|(range, _)| range.contains(&start)).map_or(top, |it| it.1),
        };
        // The expansions of `deftest`, `defmethod` and `defprotocol` name their own vars.
        let is_bookkeeping = nodes[used].kind.is_some_and(|kind| match kind {
            "test" | "protocol" => user != top,
            "multimethod" => file.text()[..start].trim_end().ends_with("defmethod"),
            _ => false,
        });
        if !is_bookkeeping && !nodes[user].uses.contains(&used) {
            nodes[user].uses.push(used);
        }
    }
    nodes.pop_if(|top| top.uses.is_empty());
    (nodes, extents)
}

fn node_for(definition: &Definition, outline: &Outline) -> Node {
    let (name, notes) = (definition.symbol.name(), definition.symbol.notes());
    let kind = match definition.definer() {
        _ if notes.flag("macro").is_truthy() => Some("macro"),
        _ if notes.flag("test").is_truthy() => Some("test"),
        "defmulti" => Some("multimethod"),
        "defprotocol" if notes.flag("protocol").is_nil() => Some("protocol"),
        "defn" | "defn-" | "defprotocol" => None,
        _ => definition.function.is_none().then_some("value"),
    };
    Node {
        name: name.to_owned(),
        kind,
        lines: definition.lines_of_code(),
        summary: docstring(definition).trim().lines().next().unwrap_or_default().trim().to_owned(),
        is_entry: matches!(kind, Some("test" | "protocol"))
            || name == "-main"
            || outline.requires(name),
        ..Node::default()
    }
}

/// A value that was never computed has no metadata yet, so its docstring is taken as written.
fn docstring(definition: &Definition) -> String {
    let meta = definition.var.meta().map_err(Thrown::catch).unwrap_or_default();
    let known = meta.get_keyword(&Keyword::parse("doc")).cloned();
    let known = known.unwrap_or_else(|| definition.symbol.notes().flag("doc"));
    let written = || {
        let form = syntax_at(&definition.span).filter(|form| form.forms().count() == 4)?;
        let doc = form.forms().nth(2).filter(|third| third.kind == Kind::String)?;
        let text = doc.text(definition.span.file().text());
        Some(text[1..text.len() - 1].replace("\\\"", "\""))
    };
    known.as_str().map(str::to_owned).or_else(written).unwrap_or_default()
}

fn mark_roots_and_recursion(nodes: &mut [Node]) {
    let components = cycles::components(&Vec::from_iter(nodes.iter().map(|node| &*node.uses)));
    let (mut is_used, mut is_cycle) = (vec![false; nodes.len()], vec![false; nodes.len()]);
    for (user, node) in nodes.iter().enumerate() {
        for &used in &node.uses {
            let is_inside = components[used] == components[user];
            (if is_inside { &mut is_cycle } else { &mut is_used })[components[used]] = true;
        }
    }
    for (node, component) in nodes.iter_mut().zip(components) {
        (node.is_root, node.is_recursive) = (!is_used[component], is_cycle[component]);
    }
}
