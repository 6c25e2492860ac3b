//! Follows the brackets of a text that is still being written.

use std::ops::Range;

use crate::reader::syntax::{Kind, Parser};
use crate::reader::token::{Token, Tokens};
use crate::source::SyntaxErrorKind;

/// A bracket that has not been closed.
pub(crate) struct Open {
    pub(crate) kind: Kind,
    pub(crate) range: Range<usize>,
    /// The first token of each of the first two things inside it.
    pub(crate) items: Vec<(Kind, Range<usize>)>,
}

#[derive(Default)]
pub(crate) struct Nesting {
    /// Outermost first.
    pub(crate) open: Vec<Open>,
    /// Where the string starts that the text ends in.
    pub(crate) string: Option<usize>,
    /// Whether a closing bracket did not fit, which no more text can put right.
    is_broken: bool,
    followed: usize,
}

impl Nesting {
    pub(crate) fn of(text: &str) -> Nesting {
        let mut nesting = Nesting::default();
        nesting.follow(text);
        nesting
    }

    /// Catches up with `text`, which has grown by whole lines since the last time.
    pub(crate) fn follow(&mut self, text: &str) {
        let start = std::mem::replace(&mut self.followed, text.len());
        if self.string.is_some() && !text[start..].contains('"') {
            return;
        }
        for (token, range) in Tokens::new(text, self.string.take().unwrap_or(start)) {
            if let (Token::Leaf(kind) | Token::Open(kind), Some(open)) =
                (&token, self.open.last_mut())
                && open.items.len() < 2
                && *kind != Kind::Comment
            {
                open.items.push((*kind, range.clone()));
            }
            match token {
                Token::Open(kind) if kind.closer().is_some() => {
                    self.open.push(Open { kind, range, items: Vec::new() });
                }
                Token::Close(bracket) => {
                    let closed = self.open.pop_if(|open| open.kind.closer() == Some(bracket));
                    self.is_broken |= closed.is_none();
                }
                Token::Broken(SyntaxErrorKind::UnclosedString | SyntaxErrorKind::UnclosedRegex) => {
                    self.string = Some(range.start);
                }
                _ => {}
            }
        }
    }

    /// Whether `text`, which has been followed to its end, stops in the middle of a form.
    pub(crate) fn wants_more(&self, text: &str) -> bool {
        let ends_in_prefix = || {
            Parser::new(text, 0).find_map(Result::err).is_some_and(|error| error.is_incomplete())
        };
        !self.is_broken && (!self.open.is_empty() || self.string.is_some() || ends_in_prefix())
    }

    /// The brackets that would close all that is open.
    pub(crate) fn closers(&self) -> String {
        self.open.iter().rev().filter_map(|open| open.kind.closer()).collect()
    }
}
