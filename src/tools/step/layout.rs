//! Breaks an expression into lines, and underlines the part that is about to change.

use std::ops::Range;
use std::rc::Rc;

use console::measure_text_width;

/// Arguments line up after a function's name only if that is no longer than this.
const MAX_HEAD: usize = 16;

#[derive(Clone)]
pub(super) struct Shape {
    /// All of a word, or what opens a group.
    start: String,
    items: Rc<[Shape]>,
    end: &'static str,
    style: Style,
    /// On one line.
    width: usize,
    is_marked: bool,
}

/// How a group is broken when it does not fit.
#[derive(Clone, Copy)]
pub(super) enum Style {
    /// The arguments line up.
    Call,
    /// One argument stays by the head, and the others are indented.
    Body,
    /// After this many items, two go on each line.
    Pairs(usize),
    Data,
}

impl Shape {
    pub(super) fn word(text: String) -> Shape {
        Shape::group(&text, Vec::new(), "", Style::Data)
    }

    pub(super) fn list(items: Vec<Shape>, style: Style) -> Shape {
        Shape::group("(", items, ")", style)
    }

    pub(super) fn group(start: &str, items: Vec<Shape>, end: &'static str, style: Style) -> Shape {
        let inside = items.iter().map(|item| item.width + 1).sum::<usize>().saturating_sub(1);
        let width = measure_text_width(start) + inside + end.len();
        Shape { start: start.into(), items: items.into(), end, style, width, is_marked: false }
    }

    pub(super) fn prefixed(self, prefix: &str) -> Shape {
        Shape { start: format!("{prefix}{}", self.start), width: self.width + prefix.len(), ..self }
    }

    pub(super) fn marked(self) -> Shape {
        Shape { is_marked: true, ..self }
    }

    pub(super) fn width(&self) -> usize {
        self.width
    }

    pub(super) fn as_word(&self) -> Option<&str> {
        self.end.is_empty().then_some(&self.start)
    }

    pub(super) fn flat(&self) -> String {
        let items: Vec<String> = self.items.iter().map(Shape::flat).collect();
        format!("{}{}{}", self.start, items.join(" "), self.end)
    }
}

/// The shape within `width` columns where it can be. Carets mark the first line of the marked part.
pub(super) fn lay_out(shape: &Shape, note: &str, width: usize) -> String {
    let mut page = Page { width, lines: Vec::new(), line: String::new(), column: 0, mark: None };
    page.write(shape);
    page.new_line(0);
    if let Some((line, columns)) = page.mark {
        let carets = " ".repeat(columns.start) + &"^".repeat(columns.len());
        let length = measure_text_width(note);
        let underline = if columns.end + length < width {
            format!("{carets} {note}")
        } else {
            format!(
                "{carets}\n{}; {note}",
                " ".repeat(columns.start.min(width.saturating_sub(length + 2)))
            )
        };
        page.lines.insert(line + 1, underline);
    }
    page.lines.join("\n")
}

struct Page {
    width: usize,
    lines: Vec<String>,
    line: String,
    column: usize,
    /// The line on which the marked part starts, and its columns there.
    mark: Option<(usize, Range<usize>)>,
}

impl Page {
    fn text(&mut self, text: &str) {
        self.line += text;
        self.column += measure_text_width(text);
    }

    fn new_line(&mut self, indent: usize) {
        // Past the middle of the page, indenting further would leave no room.
        self.column = indent.min(self.width * 3 / 5);
        self.lines.push(std::mem::replace(&mut self.line, " ".repeat(self.column)));
    }

    fn write(&mut self, shape: &Shape) {
        let (line, start) = (self.lines.len(), self.column);
        let fits = start + shape.width <= self.width;
        self.text(&shape.start);
        let (kept, indent) = match (shape.style, shape.items.first()) {
            (Style::Call, Some(head)) if head.width <= MAX_HEAD => {
                (2, self.column + head.width + 1)
            }
            (Style::Body, _) => (2, self.column + 1),
            (Style::Pairs(kept @ 1..), _) => (kept, self.column + 1),
            _ => (1, self.column),
        };
        let are_words = shape.items.iter().all(|item| item.as_word().is_some());
        for (index, item) in shape.items.iter().enumerate() {
            let has_room = self.column + item.width < self.width;
            let stays = match shape.style {
                _ if fits => true,
                Style::Pairs(before) if index >= before => (index - before) % 2 == 1,
                _ if index < kept => has_room || self.column < self.width * 3 / 5,
                _ => are_words && has_room,
            };
            match index {
                0 => {}
                _ if stays => self.text(" "),
                _ => self.new_line(indent),
            }
            self.write(item);
        }
        self.text(shape.end);
        if shape.is_marked {
            let end = self.lines.get(line).map_or(self.column, |text| measure_text_width(text));
            self.mark = Some((line, start..end));
        }
    }
}
