//! Writes a graph as a tree of text, for Graphviz, or for Mermaid.

use std::collections::VecDeque;

use super::{Graph, Node};
use crate::report::counted;

/// A deeper branch goes on as a tree of its own.
const MAX_DEPTH: usize = 16;

/// Each definition is drawn in full once, and is only named after that.
pub(crate) fn text(graph: &Graph) -> String {
    let (nodes, mut text) = (&graph.nodes, String::new());
    let mut roots: Vec<_> = (0..nodes.len()).rev().filter(|&it| nodes[it].is_root).collect();
    roots.sort_by_key(|&root| nodes[root].is_unused());
    let (mut roots, mut is_drawn) = (VecDeque::from(roots), vec![false; nodes.len()]);
    while let Some(root) = roots.pop_front() {
        if is_drawn[root] {
            continue;
        }
        if !text.is_empty() {
            text.push('\n');
        }
        let mut waiting = vec![(root, 0, String::new(), String::new())];
        while let Some((index, depth, lead, margin)) = waiting.pop() {
            let node = &nodes[index];
            let about = if is_drawn[index] {
                "(see above)".into()
            } else if depth == MAX_DEPTH {
                roots.push_front(index);
                "(see below)".into()
            } else {
                is_drawn[index] = true;
                let others = node.uses.iter().rev().filter(|&&used| used != index);
                waiting.extend(others.enumerate().map(|(from_last, &used)| {
                    let (branch, trunk) = if from_last == 0 {
                        ("└── ", "    ")
                    } else {
                        ("├── ", "│   ")
                    };
                    (used, depth + 1, format!("{margin}{branch}"), format!("{margin}{trunk}"))
                }));
                format!("{}  {}", node.measures(), node.summary)
            };
            text += printable(&format!("{lead}{} {about}", node.name)).trim_end();
            text.push('\n');
        }
    }
    text
}

pub(crate) fn dot(graph: &Graph) -> String {
    let escape = |line: &str| line.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;");
    let mut text = "digraph uses {\n  node [shape=box];\n".to_owned();
    for (index, node) in graph.nodes.iter().enumerate() {
        let style = if node.is_unused() { ", style=dashed" } else { "" };
        text += &format!("  n{index} [label=\"{}\"{style}];\n", node.label(escape, "\\n"));
    }
    text.extend(edges(graph).map(|(user, used)| format!("  n{user} -> n{used};\n")));
    text + "}\n"
}

/// Mermaid reads a label as HTML and as Markdown, so the signs of both go in as entity codes.
pub(crate) fn mermaid(graph: &Graph) -> String {
    let escape = |line: &str| {
        let escaped = line.chars().map(|character| match character {
            '"' | '#' | '$' | '%' | '&' | '*' | ':' | '<' | '>' | '[' | '\\' | '_' | '`' | '~' => {
                format!("#{};", u32::from(character))
            }
            plain => plain.to_string(),
        });
        // Mermaid takes any line with `direction TB` in it for a command.
        escaped.collect::<String>().replace("direction", "directio#110;")
    };
    let mut text = "flowchart TD\n".to_owned();
    for (index, node) in graph.nodes.iter().enumerate() {
        text += &format!("  n{index}[\"{}\"]\n", node.label(escape, "<br>"));
        if node.is_unused() {
            text += &format!("  style n{index} stroke-dasharray: 4\n");
        }
    }
    text.extend(edges(graph).map(|(user, used)| format!("  n{user} --> n{used}\n")));
    text
}

fn edges(graph: &Graph) -> impl Iterator<Item = (usize, usize)> {
    let nodes = graph.nodes.iter().enumerate();
    nodes.flat_map(|(user, node)| node.uses.iter().map(move |&used| (user, used)))
}

fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}

impl Node {
    fn is_unused(&self) -> bool {
        self.is_root && !self.is_entry
    }

    /// Such as "(macro, 4 lines, recursive)". Top-level code has none.
    fn measures(&self) -> String {
        if self.lines == 0 {
            return String::new();
        }
        let size = counted(self.lines, "line");
        let (recursive, unused) =
            (self.is_recursive.then_some("recursive"), self.is_unused().then_some("unused"));
        let words: Vec<_> =
            [self.kind, Some(&size), recursive, unused].into_iter().flatten().collect();
        format!("({})", words.join(", "))
    }

    fn label(&self, escape: impl Fn(&str) -> String, line_break: &str) -> String {
        let lines = [&self.name, &self.measures(), &self.summary].map(|it| escape(&printable(it)));
        lines.into_iter().filter(|line| !line.is_empty()).collect::<Vec<_>>().join(line_break)
    }
}

/// For the playground, which draws it.
#[cfg(target_family = "wasm")]
pub(crate) fn json(graph: &Graph) -> serde_json::Value {
    let node = |it: &Node| {
        serde_json::json!({
            "name": it.name, "measures": it.measures(), "summary": it.summary,
            "uses": it.uses, "isUnused": it.is_unused(),
        })
    };
    serde_json::json!({"nodes": Vec::from_iter(graph.nodes.iter().map(node)), "errors": graph.errors})
}
