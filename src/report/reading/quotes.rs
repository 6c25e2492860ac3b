//! Finds the string that lacks a double quote.
//!
//! Such a string runs on to the start of the next, so the reader blames a later one, or none.

use std::ops::Range;
use std::rc::Rc;

use crate::reader::syntax::Kind;
use crate::reader::token::{Token, Tokens};
use crate::report::Diagnostic;
use crate::source::{SourceFile, Span, SyntaxErrorKind};

/// For the `quote` that the reader takes for the start of a string with no end.
pub(crate) fn unclosed_string(quote: Span) -> Diagnostic {
    if ends_text(&quote) {
        return Diagnostic::new("this string has no opening double quote")
            .mark(quote, "the string seems to end here")
            .hint("add a \" where the text starts.");
    }
    Diagnostic::new("this string has no closing double quote")
        .mark(quote, "the string starts here")
        .hint("add a \" where the text ends. A double quote inside a string is written \\\".")
}

/// The first string in `range` that has swallowed code, up to the opening quote of the next.
pub(crate) fn runaway_string(file: &Rc<SourceFile>, range: Range<usize>) -> Option<Diagnostic> {
    let text = file.text();
    // With every quote paired, a string of many lines is most likely meant.
    let unpaired = Token::Broken(SyntaxErrorKind::UnclosedString);
    Tokens::new(text, range.start).last().filter(|(last, _)| *last == unpaired)?;
    let (_, string) = Tokens::new(text, range.start)
        .take_while(|(_, token)| token.start < range.end)
        .filter(|(token, _)| *token == Token::Leaf(Kind::String))
        .find(|(_, string)| {
            let inside = &text[string.start..string.end - 1];
            let runs_into_word = text[string.end..].starts_with(char::is_alphanumeric);
            let ends_like_code = inside.ends_with([' ', '(', '[']);
            inside.contains("\n(") || runs_into_word || (inside.contains('\n') && ends_like_code)
        })?;
    Some(runs_on(file, string))
}

/// Two strings that each lack their end pair up, and leave the second's text outside as code.
pub(crate) fn runaway_before(word: &Span) -> Option<Diagnostic> {
    let text = word.file().text();
    let (token, string) = Tokens::new(&text[..word.range().start], 0).last()?;
    let is_runaway = token == Token::Leaf(Kind::String)
        && string.end == word.range().start
        && text[string.clone()].contains(")\n");
    is_runaway.then(|| runs_on(word.file(), string))
}

fn runs_on(file: &Rc<SourceFile>, string: Range<usize>) -> Diagnostic {
    let quote = |start: usize| Span::new(file, start..start + 1);
    let diagnostic = unclosed_string(quote(string.start));
    match ends_text(&quote(string.start)) {
        true => diagnostic,
        false => diagnostic.mark(quote(string.end - 1), "so it runs on to here"),
    }
}

/// Whether a quote stands where a string's last would: after a word, and before a bracket.
fn ends_text(quote: &Span) -> bool {
    let (text, range) = (quote.file().text(), quote.range());
    text[..range.start].ends_with(|last: char| last.is_alphanumeric() || ".!?".contains(last))
        && text[range.end..].starts_with([')', ']', '\n'])
}
