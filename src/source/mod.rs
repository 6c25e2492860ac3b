//! Source files, and spans of text within them.
//!
//! A span keeps its file alive, so an error can quote its source long after the file was loaded.

mod decode;
mod syntax_error;

use std::fmt;
use std::ops::Range;
use std::rc::Rc;

pub(crate) use decode::{Flaw, decode};
pub(crate) use syntax_error::{SyntaxError, SyntaxErrorKind};

/// The bytes in a block of text.
const BLOCK: usize = 1024;

/// The text of one file, REPL entry or string of code. In code, every line ends in `\n` alone.
pub(crate) struct SourceFile {
    name: String,
    text: String,
    /// The number of the text's first line. An editor sends a form from the middle of a file.
    first_line: usize,
    line_starts: Vec<usize>,
    /// How many characters come before each block, so that a column is quick on a huge line too.
    block_starts: Vec<usize>,
    /// Whether it is the instructor's, in an interpreter that grades.
    is_trusted: bool,
}

impl SourceFile {
    pub(crate) fn new(name: &str, text: &str) -> Rc<Self> {
        Self::starting_at(name, text, 1)
    }

    pub(crate) fn starting_at(name: &str, text: &str, first_line: usize) -> Rc<Self> {
        Self::of(name, text.replace("\r\n", "\n").replace('\r', "\n"), first_line)
    }

    /// Data that a program reads, whose strings keep their line ends as they are.
    pub(crate) fn verbatim(name: &str, text: &str) -> Rc<Self> {
        Self::of(name, text.to_owned(), 1)
    }

    fn of(name: &str, text: String, first_line: usize) -> Rc<Self> {
        let later_lines = memchr::memchr_iter(b'\n', text.as_bytes()).map(|newline| newline + 1);
        let line_starts = std::iter::once(0).chain(later_lines).collect();
        let mut block_starts = vec![0];
        for (index, block) in text.as_bytes().chunks_exact(BLOCK).enumerate() {
            block_starts.push(block_starts[index] + count_characters(block));
        }
        Rc::new(Self {
            name: name.to_owned(),
            text,
            first_line,
            line_starts,
            block_starts,
            is_trusted: false,
        })
    }

    /// A file of the instructor's, whose names a submission cannot redefine.
    pub(crate) fn trusted(name: &str, text: &str) -> Rc<Self> {
        let mut file = Self::new(name, text);
        if let Some(file) = Rc::get_mut(&mut file) {
            file.is_trusted = true;
        }
        file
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
        let line_start = self.line_starts[self.line_index(offset)];
        1 + self.characters_before(offset) - self.characters_before(line_start)
    }

    fn characters_before(&self, offset: usize) -> usize {
        let block = offset / BLOCK;
        self.block_starts[block] + count_characters(&self.text.as_bytes()[block * BLOCK..offset])
    }

    fn line_index(&self, offset: usize) -> usize {
        self.line_starts.partition_point(|&start| start <= offset) - 1
    }
}

/// How many characters start in these bytes of UTF-8.
fn count_characters(bytes: &[u8]) -> usize {
    bytes.iter().filter(|byte| !(0x80..0xC0).contains(*byte)).count()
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

    pub(crate) fn holds(&self, inner: &Span) -> bool {
        let (around, within) = (self.range(), inner.range());
        Rc::ptr_eq(self.file(), inner.file())
            && around.start <= within.start
            && within.end <= around.end
    }

    pub(crate) fn is_trusted(&self) -> bool {
        self.file().is_trusted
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

/// The text, cut to a length that reads well in a sentence.
pub(crate) fn cut(text: &str) -> String {
    const MAX_CHARACTERS: usize = 60;
    cut_to(text, MAX_CHARACTERS)
}

pub(crate) fn cut_to(text: &str, characters: usize) -> String {
    match text.char_indices().nth(characters) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}
