//! Compares how code is indented with how its brackets nest.
//!
//! People indent code as they mean it to nest, so the first line whose indentation disagrees with
//! its brackets comes just after the slip.

use std::ops::Range;

use crate::index::shapes::is_definer;
use crate::reader::syntax::{self, Kind};
use crate::reader::token::{Token, Tokens};
use crate::report::layout::phrase::cut;
use crate::source::{SourceFile, Span};

/// An opening bracket, and how far it is indented.
#[derive(Clone)]
pub(crate) struct Opener {
    pub(crate) range: Range<usize>,
    pub(crate) closer: char,
    column: usize,
    starts_line: bool,
}

/// The brackets at the start of a line of code.
struct LineStart<'a> {
    column: usize,
    open: &'a [Opener],
    /// The forms that were closed on the line above, in that order, each with its closing bracket.
    just_closed: &'a [(Opener, Range<usize>)],
    /// Where the code of the line above ends.
    previous_end: usize,
}

/// Shows `visit` each line that starts a form within `range`, and then the end of the code, as if
/// it were a line with no indentation.
fn find_line<T>(
    text: &str,
    range: Range<usize>,
    mut visit: impl FnMut(LineStart<'_>) -> Option<T>,
) -> Option<T> {
    let (mut open, mut just_closed) = (Vec::<Opener>::new(), Vec::new());
    let (mut previous_end, mut column, mut counted) =
        (range.start, 0, line_start(text, range.start));
    for (token, at) in Tokens::new(&text[..range.end], range.start) {
        if token == Token::Leaf(Kind::Comment) {
            continue;
        }
        column =
            text[counted..at.start].chars().fold(column, |column, character| match character {
                '\n' => 0,
                '\t' => column / 8 * 8 + 8,
                _ => column + 1,
            });
        counted = at.start;
        let starts_line = text[previous_end..at.start].contains('\n');
        if let Token::Close(_) = token {
            just_closed.extend(open.pop().map(|opener| (opener, at.clone())));
        } else {
            let line = LineStart { column, open: &open, just_closed: &just_closed, previous_end };
            if starts_line && let Some(found) = visit(line) {
                return Some(found);
            }
            if starts_line {
                just_closed.clear();
            }
        }
        if let Token::Open(kind) = token
            && let Some(closer) = kind.closer()
        {
            let starts_line = starts_line || open.is_empty();
            open.push(Opener { range: at.clone(), closer, column, starts_line });
        }
        previous_end = at.end;
    }
    visit(LineStart { column: 0, open: &open, just_closed: &[], previous_end })
}

/// Brackets that are still open at a line which is indented as if they were closed.
pub(crate) struct LeftOpen {
    /// Outermost first.
    pub(crate) openers: Vec<Opener>,
    /// Where the code before that line ends.
    pub(crate) at: usize,
}

impl LeftOpen {
    /// The brackets that would close them, or the first few of a great many.
    pub(crate) fn closers(&self) -> String {
        const MOST: usize = 40;
        self.openers.iter().rev().take(MOST).map(|opener| opener.closer).collect()
    }
}

/// Of the places where indentation says that a bracket is missing, the one that explains the most.
pub(crate) fn left_open(text: &str, range: Range<usize>) -> Option<LeftOpen> {
    const CANDIDATES: usize = 12;
    let mut candidates = Vec::new();
    find_line(text, range.clone(), |line| {
        let outdented = line.open.iter().rev().take_while(|opener| opener.column >= line.column);
        let openers = line.open[line.open.len() - outdented.count()..].to_vec();
        candidates
            .extend((!openers.is_empty()).then_some(LeftOpen { openers, at: line.previous_end }));
        (candidates.len() == CANDIDATES).then_some(())
    });
    candidates.into_iter().min_by_key(|candidate| {
        let (before, after) = (&text[range.start..candidate.at], &text[candidate.at..range.end]);
        let mended = format!("{before}{}{after}", candidate.closers());
        (syntax::parse(&mended).is_err(), misindented_lines(&mended))
    })
}

/// How many lines are indented at odds with their brackets.
pub(crate) fn misindented_lines(text: &str) -> usize {
    let mut count = 0;
    find_line(text, 0..text.len(), |line| {
        let outside = line.open.last().is_some_and(|opener| opener.column >= line.column);
        count += usize::from(outside || continues_closed_form(&line).is_some());
        None::<()>
    });
    count
}

/// The form, closed on the line above, that this line is indented under.
fn continues_closed_form<'a>(line: &LineStart<'a>) -> Option<&'a (Opener, Range<usize>)> {
    let parent = line.open.last().map(|parent| parent.range.start);
    let is_sibling = |opener: &Opener| Some(opener.range.start) > parent;
    let mut closed = line.just_closed.iter().rev();
    closed
        .find(|(opener, _)| opener.starts_line && is_sibling(opener) && opener.column < line.column)
}

/// The form that ends too soon, by its indentation, and the bracket that ends it.
pub(crate) fn closed_early(text: &str, block: Range<usize>) -> Option<(Opener, Range<usize>)> {
    find_line(text, block, |line| {
        // The result of a `cond` clause is often indented under its test.
        let in_pairs = line.open.last().is_some_and(|parent| {
            parent.closer != ')' || text[parent.range.end..].starts_with("cond")
        });
        continues_closed_form(&line).filter(|_| !in_pairs).cloned()
    })
}

/// Brackets can balance and still nest wrongly, as when a `)` is added at the very end to make up
/// for one that is missing. Says where the indentation of a top-level form shows that.
pub(crate) fn misindented(form: &Span) -> Option<String> {
    let (file, text) = (form.file(), form.file().text());
    find_line(text, form.range(), |line| {
        let opener = line.open.last().filter(|opener| opener.column >= line.column)?;
        // `(map (fn [x]` may well go on further left, but the test of an `if` does not.
        let is_test =
            ["(if ", "(when "].iter().any(|head| text[..opener.range.start].ends_with(head));
        if !opener.starts_line && !is_test && opener.column != line.column {
            return None;
        }
        // Code with no indentation at all says nothing.
        text[form.range()].contains("\n ").then(|| {
            format!(
                "Going by the indentation, {} should end on line {}, but its `{}` comes later.",
                title(file, &opener.range),
                file.line_at(line.previous_end),
                opener.closer
            )
        })
    })
}

/// Says so if `form` is closed above lines that are indented as its own.
pub(crate) fn cut_short(form: &Span, top_level: &Span) -> Option<String> {
    let file = form.file();
    let (opener, closer) = closed_early(file.text(), top_level.range())?;
    (opener.range.start == form.range().start).then(|| {
        format!(
            "Going by the indentation, {} should go on below line {}, but a `{}` there closes it.",
            title(file, &opener.range),
            file.line_at(closer.start),
            opener.closer
        )
    })
}

fn line_start(text: &str, offset: usize) -> usize {
    text[..offset].rfind('\n').map_or(0, |newline| newline + 1)
}

/// What looks like one top-level form: from a `(` at the left margin to the next.
pub(crate) fn block_around(text: &str, offset: usize) -> Range<usize> {
    let at_margin = |start: &usize| *start == 0 || text[..*start].ends_with('\n');
    let starts = Tokens::new(text, 0).filter(|(token, _)| *token == Token::Open(Kind::List));
    let mut block = 0..text.len();
    for start in starts.map(|(_, range)| range.start).filter(at_margin) {
        if start > offset {
            return block.start..start;
        }
        block.start = start;
    }
    block
}

/// Names a form by how it starts: `(defn area`, `(let`, or the bracket alone.
pub(crate) fn title(file: &SourceFile, opener: &Range<usize>) -> String {
    let text = file.text();
    let bracket = &text[opener.clone()];
    let mut names = Tokens::new(text, opener.end)
        .map_while(|(token, range)| (token == Token::Leaf(Kind::Symbol)).then(|| &text[range]))
        .map(cut);
    match (names.next().filter(|_| bracket.ends_with('(')), names.next()) {
        (Some(head), Some(name)) if is_definer(&head) => format!("`{bracket}{head} {name}`"),
        (Some(head), _) => format!("`{bracket}{head}`"),
        _ => format!("the `{bracket}` on line {}", file.line_at(opener.start)),
    }
}
