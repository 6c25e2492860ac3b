//! Looks for an opening bracket that is missing or doubled, by trying the code with it mended.

use std::ops::Range;
use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::indentation::misindented_lines;
use crate::index::shapes::{is_binder, is_definer, is_function_maker};
use crate::reader::syntax::{self, Kind};
use crate::reader::token::{Token, Tokens};
use crate::report::Diagnostic;
use crate::report::context::vocabulary::{is_among, is_usually_called, takes_function};
use crate::report::layout::phrase::cut;
use crate::source::{SourceFile, Span};

/// Each try reads the whole block again.
const MAX_TRIES: usize = 12;

/// The `block` of `text` with `new` in place of `old`, if its brackets then balance.
fn mended(text: &str, block: &Range<usize>, old: Range<usize>, new: &str) -> Option<String> {
    let code =
        format!("{}{new}{}", text.get(block.start..old.start)?, text.get(old.end..block.end)?);
    syntax::parse(&code).is_ok().then_some(code)
}

fn tokens_in(text: &str, block: &Range<usize>) -> Vec<(Token, Range<usize>)> {
    let tokens = Tokens::new(&text[..block.end], block.start);
    tokens.filter(|(token, _)| *token != Token::Leaf(Kind::Comment)).collect()
}

/// A function's name in the middle of a list, where a `(` before it would mend the block.
pub(crate) fn missing_parenthesis(
    file: &Rc<SourceFile>,
    block: Range<usize>,
) -> Option<Diagnostic> {
    let text = file.text();
    let word = |(_, range): &(Token, Range<usize>)| &text[range.clone()];
    let (all, tokens) = (tokens_in(text, &(0..text.len())), tokens_in(text, &block));
    let defines_function = |head| is_definer(head) && is_function_maker(head);
    let definitions = all.windows(2).filter(|pair| defines_function(word(&pair[0])));
    let own: FxHashSet<_> = definitions.map(|pair| word(&pair[1])).collect();
    let is_uncalled = |near: &&[(Token, Range<usize>)]| {
        let (before, name) = (word(&near[0]), word(&near[1]));
        (is_usually_called(name) || own.contains(name))
            && !before.ends_with('(')
            && (!takes_function(before) || name == "fn")
            && !is_function_maker(before)
            && !matches!(near[2].0, Token::Close(_))
    };
    let names = tokens.windows(3).filter(is_uncalled).map(|near| near[1].1.clone()).take(MAX_TRIES);
    let tries = names.filter_map(|name| {
        Some((misindented_lines(&mended(text, &block, name.start..name.start, "(")?), name))
    });
    let (faults, name) = tries.min_by_key(|(faults, _)| *faults)?;
    // Code that was indented well before the slip is so again once that is mended.
    (faults == 0 || faults < misindented_lines(&text[block])).then(|| {
        let name = Span::new(file, name);
        let shown = cut(name.text());
        Diagnostic::new(format!(
            "`{shown}` has no opening `(`, which leaves one closing `)` too many"
        ))
        .mark(name, "`(` is probably missing before this")
        .hint(format!("a call starts with a parenthesis: ({shown} …)."))
    })
}

/// The form that starts at `opener` lacks the `[` of its parameters or bindings.
pub(crate) fn missing_square_bracket(
    file: &Rc<SourceFile>,
    block: Range<usize>,
    opener: &Range<usize>,
) -> Option<Diagnostic> {
    let text = file.text();
    let mut tokens = Tokens::new(text, opener.end)
        .filter(|(token, _)| !matches!(token, Token::Leaf(Kind::Comment | Kind::String)));
    let head = &text[tokens.next()?.1];
    let (_, first) = tokens.nth(usize::from(is_definer(head)))?;
    let has_vector = is_binder(head) || is_function_maker(head);
    // After a whole vector, a `]` is just one too many.
    let is_whole = &text[first.clone()] == "[" && !is_binder(head);
    mended(text, &block, first.start..first.start, "[").filter(|_| has_vector && !is_whole)?;
    if &text[first.clone()] == "[" && !starts_with_pattern(text, first.end) {
        return None;
    }
    let what = if is_binder(head) { "bindings" } else { "parameters" };
    let sentence = format!("the {what} of `{head}` have a closing `]`, but no opening `[`");
    let hint = format!("add it: the {what} go in square brackets.");
    Some(
        Diagnostic::new(sentence)
            .mark(Span::new(file, first), "`[` is missing before this")
            .hint(hint),
    )
}

/// Whether the vector whose items start at `offset` holds only names, as `[file rank]` does.
fn starts_with_pattern(text: &str, offset: usize) -> bool {
    let mut items = Tokens::new(text, offset).map(|(token, _)| token);
    items.find(|token| *token != Token::Leaf(Kind::Symbol)) == Some(Token::Close(']'))
        && items.next() != Some(Token::Close(']'))
}

/// A hint about a `((` whose first bracket is all that keeps `block` from balancing.
pub(crate) fn doubled_opener(file: &Rc<SourceFile>, block: Range<usize>) -> Option<String> {
    let (text, open) = (file.text(), Token::Open(Kind::List));
    let tokens = tokens_in(text, &block);
    let mut doubled = tokens.windows(3).filter(|near| {
        let makes_function = is_among(&text[near[2].1.clone()], "fn comp partial juxt complement");
        near[0].0 == open
            && near[1].0 == open
            && near[2].0 == Token::Leaf(Kind::Symbol)
            && !makes_function
    });
    let first = doubled.next().filter(|_| doubled.next().is_none())?[0].1.clone();
    mended(text, &block, first.clone(), "")?;
    Some(format!("Or the `((` at {} has one `(` too many.", Span::new(file, first)))
}
