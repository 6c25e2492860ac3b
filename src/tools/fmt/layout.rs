//! Writes a syntax tree out again, with new blank text between its tokens.

use super::indent::{Style, style_of};
use crate::reader::syntax::{Kind, Node};

/// Indentation may add this many bytes to a file.
const MAX_GROWTH: usize = 16 << 20;

/// `None` if the text would grow too large.
pub(super) fn lay_out(source: &str, nodes: &[Node]) -> Option<String> {
    let mut page = Page { source, text: String::new(), column: 0, ancestors: Vec::new() };
    let mut end = 0;
    for (index, node) in nodes.iter().enumerate() {
        if index > 0 {
            page.separate(&source[end..node.range.start], Some(node), 0, " ")?;
        }
        page.node(node, 0)?;
        end = node.range.end;
    }
    if !nodes.is_empty() {
        page.write("\n");
    }
    Some(page.text)
}

struct Page<'a> {
    source: &'a str,
    text: String,
    column: usize,
    ancestors: Vec<&'a Node>,
}

impl<'a> Page<'a> {
    fn write(&mut self, piece: &str) {
        self.text.push_str(piece);
        self.column = match piece.rsplit_once('\n') {
            Some((_, last_line)) => last_line.chars().count(),
            None => self.column + piece.chars().count(),
        };
    }

    /// `margin` is the column that the node would have on a line of its own.
    fn node(&mut self, node: &'a Node, margin: usize) -> Option<()> {
        match node.kind.closer() {
            Some(closer) => self.brackets(node, closer)?,
            None if node.kind == Kind::Comment => self.write(node.text(self.source).trim_end()),
            None if node.children.is_empty() => self.write(node.text(self.source)),
            None => self.prefix(node, margin)?,
        }
        Some(())
    }

    /// A prefix stays as near to its form as it was, since `~ @x` is not `~@x`.
    fn prefix(&mut self, node: &'a Node, margin: usize) -> Option<()> {
        let opener = node.opener(self.source);
        self.write(opener);
        let indent = if node.kind == Kind::Meta { margin } else { self.column };
        let mut end = node.range.start + opener.len();
        self.ancestors.push(node);
        for child in &node.children {
            self.separate(&self.source[end..child.range.start], Some(child), indent, "")?;
            self.node(child, indent)?;
            end = child.range.end;
        }
        self.ancestors.pop();
        Some(())
    }

    fn brackets(&mut self, node: &'a Node, closer: char) -> Option<()> {
        let style = match node.kind {
            Kind::List | Kind::Lambda => style_of(node, &self.ancestors, self.source),
            _ => Style::Data,
        };
        let body_start = match style {
            Style::Definition => Some(0),
            Style::Block(arguments) => {
                self.starts_line(node, arguments + 1).then_some(arguments + 1)
            }
            Style::Call | Style::Data => None,
        };
        self.write(node.opener(self.source));
        let (inside, mut first_argument, mut forms) = (self.column, None, 0);
        let indent = |forms: usize, first_argument: Option<usize>| match body_start {
            Some(start) if forms >= start.max(1) => inside + 1,
            _ => first_argument.filter(|_| style != Style::Data && forms > 1).unwrap_or(inside),
        };
        self.ancestors.push(node);
        let mut end = None;
        for child in &node.children {
            let margin = indent(forms, first_argument);
            if let Some(end) = end {
                let gap = &self.source[end..child.range.start];
                self.separate(gap, Some(child), margin, " ")?;
            }
            // As in cljfmt, arguments line up under a first one that `#_` discards, too.
            if child.kind != Kind::Comment {
                first_argument = first_argument.or((forms == 1).then_some(self.column));
            }
            forms += usize::from(child.is_form());
            self.node(child, margin)?;
            end = Some(child.range.end);
        }
        self.ancestors.pop();
        if node.children.last().is_some_and(|last| last.kind == Kind::Comment) {
            self.separate("\n", None, indent(forms, first_argument), "")?;
        }
        self.write(closer.encode_utf8(&mut [0; 4]));
        Some(())
    }

    /// Whether the list's form at `index` is the first on its line, or is missing.
    fn starts_line(&self, list: &Node, index: usize) -> bool {
        list.children.iter().filter(|child| child.kind != Kind::Comment).nth(index).is_none_or(
            |form| {
                let before =
                    list.children.iter().rfind(|child| child.range.end <= form.range.start);
                before.is_some_and(|it| self.source[it.range.end..form.range.start].contains('\n'))
            },
        )
    }

    /// Writes the `gap` before `next` anew, or `least` if there was none. Commas stay, and so does
    /// one empty line.
    fn separate(
        &mut self,
        gap: &str,
        next: Option<&Node>,
        indent: usize,
        least: &str,
    ) -> Option<()> {
        let gap = gap.replace(|blank| blank != ',' && blank != '\n', " ");
        let (Some((line_end, _)), Some((_, line_start))) =
            (gap.split_once('\n'), gap.rsplit_once('\n'))
        else {
            self.write(if gap.is_empty() { least } else { &gap });
            return Some(());
        };
        self.write(line_end.trim_end());
        self.write(if gap.matches('\n').count() > 1 { "\n\n" } else { "\n" });
        // A comment with one semicolon may go on from one in the margin of the line above.
        let is_margin_note = next.is_some_and(|next| {
            next.kind == Kind::Comment && !next.text(self.source).starts_with(";;")
        });
        let kept = line_start.len() - line_start.trim_start().len();
        self.write(&" ".repeat(if is_margin_note { kept.max(indent) } else { indent }));
        self.write(line_start.trim_start());
        (self.text.len() <= self.source.len() + MAX_GROWTH).then_some(())
    }
}
