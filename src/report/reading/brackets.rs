//! Words an unbalanced bracket, and finds where the slip most likely is.
//!
//! The reader notices such a slip late, often at the end of the file, so its own position is a
//! poor guide.

use std::ops::Range;
use std::rc::Rc;

use super::indentation::{LeftOpen, block_around, closed_early, left_open, title};
use super::quotes::{runaway_before, runaway_string, unclosed_string};
use super::repairs;
use crate::reader::syntax::{self, Kind, MAX_DEPTH};
use crate::reader::token::{Token, Tokens};
use crate::report::Diagnostic;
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
pub(crate) fn slip_behind(span: &Span) -> Option<Diagnostic> {
    let (file, start) = (span.file(), span.range().start);
    let block = block_around(file.text(), start);
    match syntax::Parser::new(file.text(), 0).find_map(Result::err) {
        Some(SyntaxError { kind: SyntaxErrorKind::ExtraBracket, range, .. })
            if block.contains(&range.start) =>
        {
            misplaced(file, block.start..range.end, &range)
        }
        Some(SyntaxError { kind: SyntaxErrorKind::UnclosedString, .. }) => {
            runaway_string(file, 0..start)
        }
        _ => runaway_before(span),
    }
}

/// Points out a closing bracket too many in the block around `span`, where its cause does not show.
pub(crate) fn left_over(span: &Span) -> Option<String> {
    let (file, text) = (span.file(), span.file().text());
    let SyntaxError { kind, range, .. } = syntax::Parser::new(text, 0).find_map(Result::err)?;
    let is_near = block_around(text, span.range().start).contains(&range.start);
    (kind == SyntaxErrorKind::ExtraBracket && is_near).then(|| {
        let bracket = Span::new(file, range);
        format!(
            "There is also one closing `{}` too many, which shows at {bracket}. Mend that first: \
             it may be the cause.",
            bracket.text()
        )
    })
}

fn is_scheme_boolean(text: &str, prefix: &Range<usize>) -> bool {
    let next = Tokens::new(text, prefix.end).next().filter(|(_, range)| range.start == prefix.end);
    &text[prefix.clone()] == "#"
        && next.is_some_and(|(_, range)| matches!(&text[range], "t" | "true" | "f" | "false"))
}

/// For `#t` or `#f`, given its `#`.
pub(crate) fn scheme_boolean(file: &Rc<SourceFile>, hash: &Range<usize>) -> Option<Diagnostic> {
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
        "`" if text[..prefix.end].ends_with("```") => {
            "three backquotes mark code in Markdown. Remove those lines."
        }
        "^" => "`^` attaches metadata. For a power, use (Math/pow base exponent).",
        "'" => "a single quote goes before a form, as in '(1 2). Text takes double quotes.",
        "\\" => "a character is a backslash and a letter, as in \\a. To divide, use `/`.",
        _ => "remove it, or write the form that it applies to straight after it.",
    }
}

fn missing_closer(file: &Rc<SourceFile>, slip: &LeftOpen) -> Option<Diagnostic> {
    let (text, opener) = (file.text(), slip.openers.last()?);
    let (closers, place) = (slip.closers(), Span::new(file, slip.at..slip.at));
    let last_character = text[..slip.at].char_indices().next_back()?.0;
    let sentence = format!("{} has no closing `{}`", title(file, &opener.range), opener.closer);
    let hint =
        match Tokens::new(text, slip.at).any(|(token, _)| token != Token::Leaf(Kind::Comment)) {
            true => format!("going by the indentation, `{closers}` is missing at {place}."),
            false => format!("add the missing `{closers}`, most likely at {place}."),
        };
    let in_comment = (text[slip.at..].lines().next())
        .filter(|rest| rest.contains(opener.closer) && rest.trim_start().starts_with(';'))
        .map(|_| "All that follows `;` on a line is a comment, brackets too.".to_owned());
    let mut diagnostic =
        Diagnostic::new(sentence).mark(Span::new(file, opener.range.clone()), "opened here");
    if last_character >= opener.range.end {
        let label = format!("`{closers}` is probably missing after this");
        diagnostic = diagnostic.mark(Span::new(file, last_character..slip.at), label);
    }
    let doubled = repairs::doubled_opener(file, block_around(text, opener.range.start));
    Some(diagnostic.hint(hint).maybe_hint(in_comment).maybe_hint(doubled))
}

fn unclosed(file: &Rc<SourceFile>, error: &SyntaxError) -> Diagnostic {
    let text = file.text();
    let by_indentation = left_open(text, block_around(text, error.form_start))
        .filter(|_| syntax::parse(&text[block_around(text, error.form_start)]).is_err())
        .or_else(|| left_open(text, error.form_start..text.len()));
    by_indentation.and_then(|slip| missing_closer(file, &slip)).unwrap_or_else(|| {
        Diagnostic::new(format!("{} is never closed", title(file, &error.range)))
            .mark(Span::new(file, error.range.clone()), "opened here")
    })
}

fn extra(file: &Rc<SourceFile>, bracket: &Range<usize>) -> Diagnostic {
    let block = block_around(file.text(), bracket.start).start..bracket.end;
    misplaced(file, block, bracket).unwrap_or_else(|| {
        one_too_many(file, bracket)
            .mark(Span::new(file, bracket.clone()), "nothing is open here")
            .hint("remove this extra bracket, or add the opening one that is missing before it.")
    })
}

fn one_too_many(file: &SourceFile, bracket: &Range<usize>) -> Diagnostic {
    Diagnostic::new(format!("there is one closing `{}` too many", &file.text()[bracket.clone()]))
}

/// The earlier slip in `block` that leaves `bracket` with nothing to close, if one shows.
fn misplaced(
    file: &Rc<SourceFile>,
    block: Range<usize>,
    bracket: &Range<usize>,
) -> Option<Diagnostic> {
    let whole = block.start..block_around(file.text(), bracket.start).end;
    let here = Span::new(file, bracket.clone());
    let mut diagnostic = repairs::missing_parenthesis(file, whole).or_else(|| {
        let (opener, closer) = closed_early(file.text(), block)?;
        let (form, line) = (title(file, &opener.range), file.line_at(closer.start));
        let hint = format!(
            "the indentation says that the form goes on below line {line}, so that line most likely \
             has an extra closing bracket, or lacks an opening one."
        );
        let label = format!("this already closes {form}");
        Some(one_too_many(file, bracket).mark(Span::new(file, closer), label).hint(hint))
    })?;
    diagnostic.notes.push(format!("the bracket that is left over is at {here}"));
    Some(diagnostic.mark(here, "so this has nothing to close"))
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
    if !mends(wanted) {
        let slip = match found {
            "]" => repairs::missing_square_bracket(file, block.clone(), open),
            _ => misplaced(file, open.start..error.range.end, &error.range).filter(|_| mends("")),
        };
        if let Some(slip) = slip.or_else(|| repairs::missing_parenthesis(file, block.clone())) {
            return slip;
        }
    }
    let hint = if mends(wanted) {
        format!("write `{wanted}` here instead of `{found}`.")
    } else if mends("") {
        format!("this `{found}` is one too many: remove it.")
    } else {
        let slip = left_open(text, block.clone()).filter(|slip| {
            text.get(slip.at..error.range.start).is_some_and(|between| between.contains('\n'))
        });
        if let Some(diagnostic) = slip.and_then(|slip| missing_closer(file, &slip)) {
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
    .maybe_hint(repairs::doubled_opener(file, block))
}
