//! Words an unbalanced bracket or quote, and finds where the slip most likely is.
//!
//! The reader notices such a slip late, often at the end of the file, so its own position is a
//! poor guide.

use std::ops::Range;
use std::rc::Rc;

use super::Diagnostic;
use super::indentation::{LeftOpen, block_around, closed_early, left_open};
use crate::reader::syntax::{self, Kind, MAX_DEPTH};
use crate::reader::token::{Token, Tokens};
use crate::source::{SourceFile, Span, SyntaxError, SyntaxErrorKind};

pub(crate) fn explain(file: &Rc<SourceFile>, error: &SyntaxError) -> Diagnostic {
    let text = file.text();
    let span = |range: &Range<usize>| Span::new(file, range.clone());
    let here = span(&error.range);
    let written = &text[error.range.clone()];
    if let Some(runaway) = runaway_string(file, error.form_start..error.range.start) {
        return runaway;
    }
    let prefix = match &error.kind {
        SyntaxErrorKind::BracketAfterPrefix { prefix } => prefix,
        _ => &error.range,
    };
    if let Some(boolean) = scheme_boolean(file, prefix) {
        return boolean;
    }
    match &error.kind {
        SyntaxErrorKind::UnclosedBracket => unclosed(file, error),
        SyntaxErrorKind::ExtraBracket => extra(file, &error.range),
        SyntaxErrorKind::WrongBracket { open } => mismatched(file, error, open),
        SyntaxErrorKind::UnclosedString => unclosed_string(here),
        SyntaxErrorKind::UnclosedRegex => Diagnostic::new("this regular expression never ends")
            .mark(here, "")
            .hint("end it with a double quote, as in #\"[a-z]+\"."),
        SyntaxErrorKind::UnfinishedCharacter | SyntaxErrorKind::UnfinishedPrefix => {
            Diagnostic::new(format!("the code ends after `{written}`, which needs more after it"))
                .mark(here, "")
                .hint(prefix_hint(text, &error.range))
        }
        SyntaxErrorKind::BracketAfterPrefix { prefix } => {
            let prefix_text = &text[prefix.clone()];
            Diagnostic::new(format!(
                "`{prefix_text}` needs a form after it, before the `{written}`"
            ))
            .mark(span(prefix), "")
            .hint(prefix_hint(text, prefix))
        }
        SyntaxErrorKind::Unreadable => Diagnostic::new("`#<` starts something that cannot be read")
            .mark(here, "")
            .hint("some values print this way, but such text cannot be turned back into a value."),
        SyntaxErrorKind::TooDeep => {
            Diagnostic::new(format!("forms are nested more than {MAX_DEPTH} deep here"))
                .mark(here, "")
        }
    }
}

/// Forms run as they are read, so one bracket too many can first show as some other error, in
/// the half of a function that it cut off. Finds such a slip in the block of code around `span`.
pub(super) fn slip_behind(span: &Span) -> Option<Diagnostic> {
    let (file, start) = (span.file(), span.range().start);
    let error = syntax::Parser::new(file.text(), 0).find_map(Result::err)?;
    let block = block_around(file.text(), start);
    match error.kind {
        SyntaxErrorKind::ExtraBracket if block.contains(&error.range.start) => {
            closed_early(file.text(), block).map(|_| extra(file, &error.range))
        }
        SyntaxErrorKind::UnclosedString => runaway_string(file, 0..start),
        _ => None,
    }
}

fn is_scheme_boolean(text: &str, prefix: &Range<usize>) -> bool {
    let next = Tokens::new(text, prefix.end).next().filter(|(_, range)| range.start == prefix.end);
    &text[prefix.clone()] == "#"
        && next.is_some_and(|(_, range)| matches!(&text[range], "t" | "true" | "f" | "false"))
}

/// For `#t` or `#f`, given its `#`.
pub(super) fn scheme_boolean(file: &Rc<SourceFile>, hash: &Range<usize>) -> Option<Diagnostic> {
    let (_, word) = Tokens::new(file.text(), hash.end)
        .next()
        .filter(|_| is_scheme_boolean(file.text(), hash))?;
    let written = Span::new(file, hash.start..word.end);
    let diagnostic = Diagnostic::new(format!("`{}` means nothing in Clojure", written.text()));
    Some(diagnostic.mark(written, "").hint("Clojure writes true and false, not #t and #f."))
}

fn prefix_hint(text: &str, prefix: &Range<usize>) -> &'static str {
    match &text[prefix.clone()] {
        "#" if text[prefix.end..].starts_with(' ') => "a comment starts with `;`, not `#`.",
        "^" => "`^` attaches metadata. For a power, use (Math/pow base exponent).",
        "'" => "a single quote goes before a form, as in '(1 2). Text takes double quotes.",
        "\\" => "a character is a backslash and a letter, as in \\a. To divide, use `/`.",
        _ => "remove it, or write the form that it applies to straight after it.",
    }
}

fn unclosed_string(quote: Span) -> Diagnostic {
    Diagnostic::new("this string has no closing double quote")
        .mark(quote, "the string starts here")
        .hint("add a \" where the text ends. A double quote inside a string is written \\\".")
}

/// The first string in `range` that has swallowed code, up to the opening quote of the next.
fn runaway_string(file: &Rc<SourceFile>, range: Range<usize>) -> Option<Diagnostic> {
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
    let quote = |start: usize| Span::new(file, start..start + 1);
    Some(unclosed_string(quote(string.start)).mark(quote(string.end - 1), "so it runs on to here"))
}

impl LeftOpen {
    pub(super) fn closers(&self) -> String {
        self.openers.iter().rev().take(MAX_SHOWN).map(|opener| opener.closer).collect()
    }

    fn explain(&self, file: &Rc<SourceFile>) -> Option<Diagnostic> {
        let (text, opener) = (file.text(), self.openers.last()?);
        let (closers, place) = (self.closers(), Span::new(file, self.at..self.at));
        let last_character = text[..self.at].char_indices().next_back()?.0;
        let sentence = format!("{} has no closing `{}`", title(file, &opener.range), opener.closer);
        let hint = match Tokens::new(text, self.at)
            .find(|(token, _)| *token != Token::Leaf(Kind::Comment))
        {
            Some(_) => format!("going by the indentation, `{closers}` is missing at {place}."),
            None => format!("add the missing `{closers}`, most likely at {place}."),
        };
        let comment = text[self.at..].lines().next().filter(|rest| rest.contains(opener.closer));
        let in_comment = comment
            .filter(|rest| rest.trim_start().starts_with(';'))
            .map(|_| "All that follows `;` on a line is a comment, brackets too.".to_owned());
        let label = format!("`{closers}` is probably missing after this");
        let mut diagnostic =
            Diagnostic::new(sentence).mark(Span::new(file, opener.range.clone()), "opened here");
        if last_character >= opener.range.end {
            diagnostic = diagnostic.mark(Span::new(file, last_character..self.at), label);
        }
        Some(diagnostic.hint(hint).maybe_hint(in_comment))
    }
}

const MAX_SHOWN: usize = 40;

fn unclosed(file: &Rc<SourceFile>, error: &SyntaxError) -> Diagnostic {
    let text = file.text();
    let by_indentation = left_open(text, block_around(text, error.form_start))
        .filter(|_| syntax::parse(&text[block_around(text, error.form_start)]).is_err())
        .or_else(|| left_open(text, error.form_start..text.len()));
    by_indentation.and_then(|slip| slip.explain(file)).unwrap_or_else(|| {
        Diagnostic::new(format!("{} is never closed", title(file, &error.range)))
            .mark(Span::new(file, error.range.clone()), "opened here")
    })
}

fn extra(file: &Rc<SourceFile>, bracket: &Range<usize>) -> Diagnostic {
    let text = file.text();
    let written = &text[bracket.clone()];
    let diagnostic = Diagnostic::new(format!("there is one closing `{written}` too many"));
    let here = Span::new(file, bracket.clone());
    let block = block_around(text, bracket.start).start..bracket.end;
    let Some((opener, closer)) = closed_early(text, block) else {
        return diagnostic
            .mark(here, "nothing is open here")
            .hint("remove this extra bracket, or add the opening one that is missing before it.");
    };
    let (form, line) = (title(file, &opener.range), file.line_at(closer.start));
    let noticed = format!("the bracket that is left over is at {here}");
    Diagnostic { notes: vec![noticed], ..diagnostic }.mark(Span::new(file, closer), format!("this already closes {form}"))
        .mark(here, "so this has nothing to close")
        .hint(format!(
            "the indentation says that the form goes on below line {line}, so that line most likely \
             has an extra closing bracket, or lacks an opening one."
        ))
}

/// A closing bracket of the wrong shape is mistyped, extra, or follows one that is missing.
/// Tries each repair.
fn mismatched(file: &Rc<SourceFile>, error: &SyntaxError, open: &Range<usize>) -> Diagnostic {
    let text = file.text();
    let found = &text[error.range.clone()];
    let wanted = match text[open.clone()].chars().last() {
        Some('(') => ")",
        Some('[') => "]",
        _ => "}",
    };
    let block = error.form_start..block_around(text, error.range.start).end;
    let mends = |repair: &str| {
        let (before, after) = (block.start..error.range.start, error.range.end..block.end);
        syntax::parse(&format!("{}{repair}{}", &text[before], &text[after])).is_ok()
    };
    let hint = if mends(wanted) {
        format!("write `{wanted}` here instead of `{found}`.")
    } else if mends("") {
        format!("this `{found}` is one too many: remove it.")
    } else {
        let slip = left_open(text, block.clone()).filter(|slip| {
            text.get(slip.at..error.range.start).is_some_and(|between| between.contains('\n'))
        });
        if let Some(diagnostic) = slip.and_then(|slip| slip.explain(file)) {
            return diagnostic;
        }
        format!("a closing `{wanted}` is missing before this `{found}`.")
    };
    Diagnostic::new(format!(
        "{} needs a closing `{wanted}`, but here is a `{found}`",
        title(file, open)
    ))
    .mark(Span::new(file, error.range.clone()), format!("expected `{wanted}`"))
    .mark(Span::new(file, open.clone()), "opened here")
    .hint(hint)
}

/// Names a form by how it starts: `(defn area`, `(let`, or the bracket alone.
pub(super) fn title(file: &SourceFile, opener: &Range<usize>) -> String {
    let text = file.text();
    let bracket = &text[opener.clone()];
    let mut names = Tokens::new(text, opener.end)
        .map_while(|(token, range)| (token == Token::Leaf(Kind::Symbol)).then(|| &text[range]))
        .map(super::phrase::cut);
    match (names.next().filter(|_| bracket.ends_with('(')), names.next()) {
        (Some(head), Some(name)) if head.starts_with("def") => format!("`{bracket}{head} {name}`"),
        (Some(head), _) => format!("`{bracket}{head}`"),
        _ => format!("the `{bracket}` on line {}", file.line_at(opener.start)),
    }
}
