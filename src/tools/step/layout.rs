//! Breaks an expression into lines, and finds the part that is about to change.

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

/// The shape within `width` columns where it can be, and the bytes of its marked part.
pub(super) fn lay_out(shape: &Shape, width: usize) -> (String, Option<Range<usize>>) {
    let mut page = Page { width, text: String::new(), column: 0, mark: None };
    page.write(shape);
    (page.text, page.mark)
}

struct Page {
    width: usize,
    text: String,
    column: usize,
    mark: Option<Range<usize>>,
}

impl Page {
    fn text(&mut self, text: &str) {
        self.text += text;
        self.column += measure_text_width(text);
    }

    fn new_line(&mut self, indent: usize) {
        // Past the middle of the page, indenting further would leave no room.
        self.column = indent.min(self.width * 3 / 5);
        self.text += &format!("\n{:1$}", "", self.column);
    }

    fn write(&mut self, shape: &Shape) {
        let start = self.text.len();
        let fits = self.column + shape.width <= self.width;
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
            self.mark = Some(start..self.text.len());
        }
    }
}
