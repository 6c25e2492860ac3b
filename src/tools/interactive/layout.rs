//! Breaks a printed value into lines.
//!
//! It works on the text, so it suits every kind of value, and one that has been cut short. Unlike
//! `pprint`, it fills each line with small items: a hundred numbers take a few lines.

use super::nesting::Nesting;
use crate::reader::syntax::{self, Kind, Node};

/// `text` within `width` columns, as far as its atoms allow.
pub(crate) fn lay_out(text: &str, width: usize) -> String {
    match syntax::parse(text).as_deref() {
        // A `print-method` may write anything, and may have its own layout.
        Ok([node]) if node.range == (0..text.len()) && !text.contains('\n') => {
            let mut page = Page { source: text, width, text: String::new(), column: 0 };
            page.place(node, 0);
            page.text
        }
        _ => text.to_owned(),
    }
}

/// About `length` bytes of a printed value, then `...` and the brackets that are missing.
pub(crate) fn shorten(text: &str, length: usize) -> String {
    let start = &text[..text.floor_char_boundary(length)];
    let is_in_string = Nesting::of(start).string.is_some();
    let whole_items = start.rsplit_once(' ').filter(|_| !is_in_string);
    let start = whole_items.map_or(start.trim_end_matches('\\'), |(items, _)| items);
    let nesting = Nesting::of(start);
    let dots = if nesting.string.is_some() { "...\"" } else { " ..." };
    format!("{start}{dots}{}", nesting.closers())
}

struct Page<'a> {
    source: &'a str,
    width: usize,
    text: String,
    column: usize,
}

impl Page<'_> {
    /// Writes `node`, leaving room for the `closers` brackets that follow it.
    fn place(&mut self, node: &Node, closers: usize) {
        let (Some(first), Some(last), false) =
            (node.children.first(), node.children.last(), self.fits(self.size(node) + closers))
        else {
            return self.write(node.text(self.source));
        };
        if node.kind.closer().is_none() {
            self.write(&self.source[node.range.start..last.range.start]);
            return self.place(last, closers);
        }
        self.write(&self.source[node.range.start..first.range.start]);
        let (margin, is_map) = (self.column, node.kind == Kind::Map);
        let fills = !is_map && node.children.iter().all(|item| self.size(item) <= self.width / 3);
        for (index, item) in node.children.iter().enumerate() {
            let after = if std::ptr::eq(item, last) { closers + 1 } else { usize::from(is_map) };
            let has_room = self.fits(1 + self.size(item) + after);
            let is_near_margin = self.column < margin + self.width / 4;
            match (index, is_map, index % 2 == 1) {
                (0, ..) => {}
                (_, true, true) if has_room || is_near_margin => self.write(" "),
                (_, true, false) => {
                    self.write(",");
                    self.start_line(margin);
                }
                _ if fills && has_room => self.write(" "),
                _ => self.start_line(margin),
            }
            self.place(item, after);
        }
        self.write(&self.source[last.range.end..node.range.end]);
    }

    fn size(&self, node: &Node) -> usize {
        node.text(self.source).chars().take(self.width + 1).count()
    }

    fn fits(&self, size: usize) -> bool {
        self.column + size <= self.width
    }

    fn write(&mut self, text: &str) {
        self.text.push_str(text);
        self.column += text.chars().count();
    }

    /// Past the width, a margin shows nothing, and deep values would take quadratic room.
    fn start_line(&mut self, margin: usize) {
        self.text.push('\n');
        self.column = 0;
        self.write(&" ".repeat(margin.min(self.width)));
    }
}
