//! A file's code as it was written, to be walked in any direction.
//!
//! Most beginners' slips are plain to see in the source and gone after macro expansion, so hints
//! and lints parse the file again and look at that.

use std::cell::OnceCell;
use std::ops::Range;
use std::rc::Rc;

use super::{Index, Names};
use crate::reader::syntax::{Kind, Node, Parser};
use crate::reader::token::Tokens;
use crate::source::{SourceFile, Span, cut};

/// A source file, parsed as far as it can be.
pub(crate) struct Code {
    file: Rc<SourceFile>,
    /// In source order. The first holds the top-level forms, so that they too have siblings.
    entries: Vec<Entry>,
    index: Rc<Index>,
    names: OnceCell<Names>,
}

struct Entry {
    kind: Kind,
    range: Range<usize>,
    /// Where it starts, with its metadata. That counts as within it, but is none of its items.
    start: usize,
    parent: usize,
    /// Its place among its parent's items.
    position: usize,
    items: Vec<usize>,
}

/// One form of a [`Code`].
#[derive(Clone, Copy)]
pub(crate) struct Form<'code> {
    code: &'code Code,
    index: usize,
}

impl Code {
    /// For text that has not been analysed, and perhaps cannot be read.
    pub(crate) fn of(file: &Rc<SourceFile>) -> Self {
        Self::indexed(file, Rc::default())
    }

    pub(crate) fn indexed(file: &Rc<SourceFile>, index: Rc<Index>) -> Self {
        let (kind, range) = (Kind::Discard, 0..file.text().len());
        let root = Entry { kind, range, start: 0, parent: 0, position: 0, items: Vec::new() };
        let mut code =
            Self { file: Rc::clone(file), entries: vec![root], index, names: OnceCell::new() };
        let nodes = Parser::new(file.text(), 0).map_while(Result::ok);
        nodes.filter(Node::is_form).for_each(|node| code.add(&node));
        code
    }

    fn add(&mut self, top: &Node) {
        let mut waiting = vec![(top, 0, true)];
        while let Some((mut node, parent, is_item)) = waiting.pop() {
            let (index, start, mut metadata) = (self.entries.len(), node.range.start, Vec::new());
            while let (Kind::Meta, Some(target)) = (node.kind, node.forms().next_back()) {
                metadata.extend(node.forms().next().map(|it| (it, index, false)));
                node = target;
            }
            let position = self.entries[parent].items.len();
            self.entries[parent].items.extend(is_item.then_some(index));
            let (kind, range) = (node.kind, node.range.clone());
            self.entries.push(Entry { kind, range, start, parent, position, items: Vec::new() });
            waiting.extend(node.forms().rev().map(|item| (item, index, true)));
            waiting.extend(metadata.into_iter().rev());
        }
    }

    pub(crate) fn is_of(&self, file: &Rc<SourceFile>) -> bool {
        Rc::ptr_eq(file, &self.file)
    }

    /// A form whose items are the top-level forms.
    pub(crate) fn whole(&self) -> Form<'_> {
        Form { code: self, index: 0 }
    }

    /// The innermost form that holds the span.
    pub(crate) fn form_at(&self, span: &Span) -> Option<Form<'_>> {
        self.whole().around(span.range()).filter(|_| self.is_of(span.file()))
    }
}

impl<'code> Form<'code> {
    fn entry(self) -> &'code Entry {
        &self.code.entries[self.index]
    }

    fn at(self, index: usize) -> Form<'code> {
        Form { index, ..self }
    }

    pub(super) fn names(self) -> &'code Names {
        self.code.names.get_or_init(|| self.code.index.names_in(&self.code.file))
    }

    /// The innermost form of this file that holds `range`.
    pub(super) fn around(self, range: Range<usize>) -> Option<Form<'code>> {
        let last = self.code.entries.partition_point(|entry| entry.start <= range.start) - 1;
        let mut outwards = std::iter::successors(Some(self.at(last)), |it| it.parent());
        outwards.find(|it| it.index > 0 && range.end <= it.range().end)
    }

    pub(crate) fn kind(self) -> Kind {
        self.entry().kind
    }

    pub(crate) fn range(self) -> Range<usize> {
        self.entry().range.clone()
    }

    pub(crate) fn span(self) -> Span {
        Span::new(&self.code.file, self.range())
    }

    pub(crate) fn line(self) -> usize {
        self.code.file.line_at(self.range().start)
    }

    pub(crate) fn text(self) -> &'code str {
        &self.code.file.text()[self.range()]
    }

    pub(crate) fn is(self, other: Form<'_>) -> bool {
        std::ptr::eq(self.entry(), other.entry())
    }

    pub(crate) fn holds(self, other: Form<'_>) -> bool {
        self.code.is_of(&other.code.file)
            && self.range().start <= other.range().start
            && other.range().end <= self.range().end
    }

    /// Whether its value is plain from its text: a number, a string, a keyword.
    pub(crate) fn is_constant(self) -> bool {
        let literal =
            matches!(self.kind(), Kind::Number | Kind::String | Kind::Keyword | Kind::Character);
        literal || matches!(self.text(), "nil" | "true" | "false")
    }

    /// The forms directly inside, without their metadata.
    pub(crate) fn parts(self) -> impl DoubleEndedIterator<Item = Self> + ExactSizeIterator + Clone {
        self.entry().items.iter().map(move |&index| self.at(index))
    }

    /// The same, to match a pattern against.
    pub(crate) fn items(self) -> Vec<Form<'code>> {
        self.parts().collect()
    }

    pub(crate) fn item(self, position: usize) -> Option<Form<'code>> {
        self.entry().items.get(position).map(|&index| self.at(index))
    }

    pub(crate) fn is_call(self) -> bool {
        self.kind().is_call()
    }

    /// The name that a call starts with, as it is written, or else "".
    pub(crate) fn head(self) -> &'code str {
        let first = self.item(0).filter(|it| self.is_call() && it.kind() == Kind::Symbol);
        first.map_or("", Form::text)
    }

    /// All the items but the first.
    pub(crate) fn arguments(self) -> Vec<Form<'code>> {
        self.parts().skip(1).collect()
    }

    pub(crate) fn parent(self) -> Option<Form<'code>> {
        Some(self.at(self.entry().parent)).filter(|parent| parent.index > 0)
    }

    /// The forms around this one, innermost first.
    pub(crate) fn ancestors(self) -> Vec<Form<'code>> {
        std::iter::successors(self.parent(), |it| it.parent()).collect()
    }

    pub(crate) fn top_level(self) -> Form<'code> {
        self.ancestors().last().copied().unwrap_or(self)
    }

    /// The whole file, as a form whose items are the top-level forms.
    pub(crate) fn file(self) -> Form<'code> {
        self.at(0)
    }

    /// Its place among its parent's items.
    pub(crate) fn position(self) -> usize {
        self.entry().position
    }

    pub(crate) fn is_last(self) -> bool {
        self.parent().is_some_and(|parent| parent.parts().len() == self.position() + 1)
    }

    /// The sibling that is `steps` after this form, or before it if negative. Metadata has none.
    pub(crate) fn sibling(self, steps: isize) -> Option<Form<'code>> {
        let parent = self.at(self.entry().parent);
        parent.item(self.position()).filter(|it| it.is(self))?;
        parent.item(self.position().checked_add_signed(steps)?)
    }

    /// This form and all the forms within it, in source order.
    pub(crate) fn walk(self) -> impl Iterator<Item = Form<'code>> {
        let later = (self.index..self.code.entries.len()).map(move |index| self.at(index));
        later.take_while(move |it| it.entry().start < self.range().end)
    }

    /// The first vector directly inside: a function's parameters, or the bindings of a `let`.
    pub(crate) fn vector(self) -> Option<Form<'code>> {
        self.parts().find(|item| item.kind() == Kind::Vector)
    }

    /// Whether this is one arity of a function, such as `([x] …)`.
    pub(crate) fn is_arity(self) -> bool {
        self.kind() == Kind::List && self.item(0).is_some_and(|first| first.kind() == Kind::Vector)
    }

    /// Whether `next` follows with no space between.
    pub(crate) fn touches(self, next: Form<'_>) -> bool {
        self.range().end == next.range().start
    }
}

/// On one line, and cut short.
impl std::fmt::Display for Form<'_> {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        const MOST_LINES: usize = 20;
        let lines = self.text().lines().map(str::trim);
        let text = cut(&lines.take(MOST_LINES).collect::<Vec<_>>().join(" "));
        match self.kind().closer().filter(|_| text.ends_with('…') || self.text().contains(';')) {
            Some(closer) if self.head().is_empty() => {
                let opener = Tokens::new(self.text(), 0).next().map_or(0, |(_, range)| range.end);
                write!(out, "{}…{closer}", &self.text()[..opener])
            }
            Some(_) => write!(out, "({} …)", cut(self.head())),
            None => out.write_str(&text),
        }
    }
}
