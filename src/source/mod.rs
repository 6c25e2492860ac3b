//! Source files, and spans of text within them.
//!
//! A span keeps its file alive, so an error can quote its source long after the file was loaded.

mod decode;
mod syntax_error;

use std::fmt;
use std::ops::Range;
use std::rc::Rc;

pub(crate) use decode::decode;
pub(crate) use syntax_error::{SyntaxError, SyntaxErrorKind};

/// The text of one file, REPL entry or string of code. Every line ends in `\n` alone.
pub(crate) struct SourceFile {
    name: String,
    text: String,
    /// The number of the text's first line. An editor sends a form from the middle of a file.
    first_line: usize,
    line_starts: Vec<usize>,
    /// Then a column needs no counting, which matters where a whole program is on one line.
    is_ascii: bool,
}

impl SourceFile {
    pub(crate) fn new(name: &str, text: &str) -> Rc<Self> {
        Self::starting_at(name, text, 1)
    }

    pub(crate) fn starting_at(name: &str, text: &str, first_line: usize) -> Rc<Self> {
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let later_lines = memchr::memchr_iter(b'\n', text.as_bytes()).map(|newline| newline + 1);
        let line_starts = std::iter::once(0).chain(later_lines).collect();
        let is_ascii = text.is_ascii();
        Rc::new(Self { name: name.to_owned(), text, first_line, line_starts, is_ascii })
    }

    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn text(&self) -> &str {
        &self.text
    }

    /// The number of the line that holds the byte at `offset`.
    pub(crate) fn line_at(&self, offset: usize) -> usize {
        self.first_line.saturating_add(self.line_index(offset))
    }

    /// The column of the byte at `offset`, in characters from 1.
    pub(crate) fn column_at(&self, offset: usize) -> usize {
        let before = &self.text[self.line_starts[self.line_index(offset)]..offset];
        1 + if self.is_ascii { before.len() } else { before.chars().count() }
    }

    fn line_index(&self, offset: usize) -> usize {
        self.line_starts.partition_point(|&start| start <= offset) - 1
    }
}

/// A stretch of a source file. It is one word, and cheap to clone.
#[derive(Clone)]
pub(crate) struct Span(Rc<(Rc<SourceFile>, Range<usize>)>);

impl Span {
    pub(crate) fn new(file: &Rc<SourceFile>, range: Range<usize>) -> Self {
        Self(Rc::new((Rc::clone(file), range)))
    }

    pub(crate) fn file(&self) -> &Rc<SourceFile> {
        &self.0.0
    }

    /// Byte offsets into the file's text.
    pub(crate) fn range(&self) -> Range<usize> {
        self.0.1.clone()
    }

    pub(crate) fn text(&self) -> &str {
        &self.file().text[self.range()]
    }

    pub(crate) fn line(&self) -> usize {
        self.file().line_at(self.0.1.start)
    }

    pub(crate) fn column(&self) -> usize {
        self.file().column_at(self.0.1.start)
    }
}

impl PartialEq for Span {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(self.file(), other.file()) && self.0.1 == other.0.1
    }
}

impl fmt::Display for Span {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}:{}:{}", self.file().name, self.line(), self.column())
    }
}

impl fmt::Debug for Span {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}
