//! The ways in which text can fail to have the shape of Clojure code.

use std::ops::Range;

/// Text whose brackets, quotes or prefixes do not add up.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct SyntaxError {
    pub(crate) kind: SyntaxErrorKind,
    /// The bytes at fault: a bracket, a prefix, or a string's opening quote.
    pub(crate) range: Range<usize>,
    /// Where the top-level form that holds the fault starts.
    pub(crate) form_start: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum SyntaxErrorKind {
    /// The text ends inside this opening bracket.
    UnclosedBracket,
    UnclosedString,
    UnclosedRegex,
    /// The text ends after a `\` or a `#`.
    UnfinishedCharacter,
    /// The text ends after a prefix, such as `'`, that needs a form.
    UnfinishedPrefix,
    /// A closing bracket, with nothing open.
    ExtraBracket,
    /// A closing bracket of another shape than the open one.
    WrongBracket {
        open: Range<usize>,
    },
    /// A closing bracket, where a prefix needs a form.
    BracketAfterPrefix {
        prefix: Range<usize>,
    },
    /// `#<`, which starts the printed form of something that cannot be read back.
    Unreadable,
    TooDeep,
}

impl SyntaxError {
    /// True when more text could put the error right, so that a REPL should wait for it.
    pub(crate) fn is_incomplete(&self) -> bool {
        use SyntaxErrorKind::*;
        matches!(
            self.kind,
            UnclosedBracket
                | UnclosedString
                | UnclosedRegex
                | UnfinishedCharacter
                | UnfinishedPrefix
        )
    }
}
