//! Lays a message out: the sentence, the source, the calls, then the hint.

use std::fmt::Write;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use crate::source::Span;

/// How many bytes of a line are kept on each side of the marks. Laying out more would only take time.
const REACH: usize = 300;
/// Hints are wrapped to this many columns.
const WIDTH: usize = 88;

/// A worded error or warning.
#[derive(Default)]
pub(crate) struct Diagnostic {
    pub(crate) sentence: String,
    /// The places to mark, each with a label that may be empty. The first is the fault itself.
    pub(crate) marks: Vec<(Span, String)>,
    /// Lines that follow the source, such as the calls that led there.
    pub(crate) notes: Vec<String>,
    /// Paragraphs on the likely cause and its fix. An indented line is code, and is not wrapped.
    pub(crate) hints: Vec<String>,
}

impl Diagnostic {
    pub(crate) fn new(sentence: impl Into<String>) -> Self {
        Self { sentence: sentence.into(), ..Self::default() }
    }

    pub(crate) fn mark(mut self, span: Span, label: impl Into<String>) -> Self {
        self.marks.push((span, label.into()));
        self
    }

    /// Moves the mark, if there is a better place for it.
    pub(crate) fn at(mut self, place: Option<Span>) -> Self {
        if let Some(place) = place {
            self.marks = vec![(place, String::new())];
        }
        self
    }

    pub(crate) fn hint(self, hint: impl Into<String>) -> Self {
        self.maybe_hint(Some(hint.into()))
    }

    pub(crate) fn maybe_hint(mut self, hint: Option<String>) -> Self {
        self.hints.extend(hint);
        self
    }

    /// The whole message, as an error, ending in a newline.
    pub(crate) fn render_error(&self, colour: bool) -> String {
        self.render(Level::ERROR, colour)
    }

    /// The whole message, as a warning, ending in a newline.
    pub(crate) fn render_warning(&self, colour: bool) -> String {
        self.render(Level::WARNING, colour)
    }

    pub(crate) fn render(&self, level: Level<'_>, colour: bool) -> String {
        let renderer = if colour { Renderer::styled() } else { Renderer::plain() };
        let title = Group::with_title(level.primary_title(&self.sentence));
        let (snippet, cut) = self.snippet().unzip();
        let mut text = renderer.render(&[title.elements(snippet)]) + "\n";
        if let Some(((span, _), cut @ 1..)) = self.marks.first().zip(cut) {
            let shown = format!("{}:{}:{}", span.file().name(), span.line(), span.column() - cut);
            text = text.replacen(&shown, &span.to_string(), 1);
        }
        for note in &self.notes {
            text += &format!("  {}\n", printable(note));
        }
        let mut lead = if colour { "\x1b[1;96mhint\x1b[0m: " } else { "hint: " };
        for line in self.hints.iter().flat_map(|hint| hint.lines()).flat_map(wrap) {
            let _ = writeln!(text, "{lead}{}", printable(&line));
            lead = "      ";
        }
        text
    }

    /// The lines from the first mark to the last, of those in the fault's own file, and how many
    /// columns are cut off the front of the first mark's.
    fn snippet(&self) -> Option<(Snippet<'_, annotate_snippets::Annotation<'_>>, usize)> {
        let file = self.marks.first()?.0.file();
        let text = file.text();
        let marks: Vec<_> = (self.marks.iter())
            .filter(|(span, _)| std::rc::Rc::ptr_eq(span.file(), file))
            .map(|(span, label)| (first_line_of(span), label.as_str()))
            .collect();
        let first = marks.iter().map(|(range, _)| range.start).min()?;
        let last = marks.iter().map(|(range, _)| range.end).max()?;
        let (near, far) = (
            text.floor_char_boundary(first.saturating_sub(REACH)),
            text.ceil_char_boundary(last + REACH),
        );
        let start = text[near..first].rfind('\n').map_or(near, |newline| near + newline + 1);
        let end = text[last..far].find('\n').map_or(far, |newline| last + newline);
        let is_on_first_line = file.line_at(start) == self.marks[0].0.line();
        let cut = if is_on_first_line { file.column_at(start) - 1 } else { 0 };
        let annotations = marks.into_iter().enumerate().map(|(index, (range, label))| {
            let kind = if index == 0 { AnnotationKind::Primary } else { AnnotationKind::Context };
            let label = (!label.is_empty()).then_some(label);
            kind.span(range.start - start..range.end - start).label(label)
        });
        let snippet = Snippet::source(&text[start..end]).path(file.name());
        Some((snippet.line_start(file.line_at(start)).annotations(annotations), cut))
    }
}

/// A form of many lines is marked on its first, which is enough to tell which one is meant.
fn first_line_of(span: &Span) -> Range<usize> {
    let start = span.range().start;
    let text = &span.text()[..span.text().floor_char_boundary(REACH)];
    start..start + text.lines().next().unwrap_or("").len()
}

fn wrap(line: &str) -> Vec<String> {
    if line.starts_with(' ') {
        return vec![line.to_owned()];
    }
    let mut lines: Vec<String> = Vec::new();
    let mut depth = 0_usize;
    // A piece of code in brackets stays on one line.
    let words = line.split(|character| {
        match character {
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' | '`' => depth = depth.saturating_sub(1),
            _ => {}
        }
        character == ' ' && depth == 0
    });
    for word in words {
        match lines.last_mut() {
            Some(last) if last.chars().count() + word.chars().count() < WIDTH => {
                *last += &format!(" {word}");
            }
            _ => lines.push(word.to_owned()),
        }
    }
    lines
}

/// Keeps a program's text from steering the terminal.
fn printable(text: &str) -> String {
    text.replace(char::is_control, "\u{FFFD}")
}
