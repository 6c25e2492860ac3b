//! The reader's errors, and the class and message that each has on the JVM.

use crate::source::{Span, SyntaxError, SyntaxErrorKind};
use crate::value::JavaClass;

pub(crate) struct ReadError {
    pub(crate) problem: Misread,
    pub(crate) span: Span,
}

pub(crate) enum Misread {
    Syntax(SyntaxError),
    /// A character that a word processor put in place of a plain one.
    Lookalike(char),
    Number,
    /// A symbol or keyword.
    Name,
    /// The `alias` of `::alias/name`.
    Alias,
    /// A character literal, with the JVM's complaint.
    Character(JavaClass, String),
    /// An escape in a string, with the JVM's complaint.
    Escape(JavaClass, String),
    OddMap,
    NestedLambda,
    /// A name in `#()` that starts with `%` but is no argument.
    Placeholder,
    /// What follows `^` is no metadata.
    Metadata,
    /// The form after the metadata cannot carry any.
    MetadataTarget,
    SpliceOutsideList,
    /// A rarer fault, whose JVM message is plain enough.
    Other(String),
}

impl ReadError {
    pub(super) fn class(&self) -> JavaClass {
        use Misread::*;
        match &self.problem {
            Syntax(SyntaxError { kind: SyntaxErrorKind::TooDeep, .. }) => {
                JavaClass::StackOverflowError
            }
            Number if self.divides_by_zero() => JavaClass::ArithmeticException,
            Number => JavaClass::NumberFormatException,
            Character(class, _) | Escape(class, _) => *class,
            Metadata | MetadataTarget => JavaClass::IllegalArgumentException,
            NestedLambda | Placeholder | SpliceOutsideList => JavaClass::IllegalStateException,
            Syntax(_) | Lookalike(_) | Name | Alias | OddMap | Other(_) => {
                JavaClass::RuntimeException
            }
        }
    }

    pub(super) fn message(&self) -> String {
        use Misread::*;
        use SyntaxErrorKind::*;
        let text = self.span.text();
        match &self.problem {
            Syntax(error) => match error.kind {
                UnclosedBracket | UnfinishedPrefix => "EOF while reading".into(),
                UnclosedString => "EOF while reading string".into(),
                UnclosedRegex => "EOF while reading regex".into(),
                UnfinishedCharacter => "EOF while reading character".into(),
                Unreadable => "Unreadable form".into(),
                TooDeep => "Forms are nested too deeply".into(),
                ExtraBracket | WrongBracket { .. } | BracketAfterPrefix { .. } => {
                    format!("Unmatched delimiter: {text}")
                }
            },
            Lookalike(character) => format!("Unsupported character: {character}"),
            Number if self.divides_by_zero() => "Divide by zero".into(),
            Number => format!("Invalid number: {text}"),
            Name | Alias => format!("Invalid token: {text}"),
            OddMap if text.starts_with('#') => {
                "Namespaced map literal must contain an even number of forms".into()
            }
            OddMap => "Map literal must contain an even number of forms".into(),
            NestedLambda => "Nested #()s are not allowed".into(),
            Placeholder => "arg literal must be %, %& or %integer".into(),
            Metadata => "Metadata must be Symbol,Keyword,String,Vector or Map".into(),
            MetadataTarget => "Metadata can only be applied to IMetas".into(),
            SpliceOutsideList => "splice not in list".into(),
            Character(_, message) | Escape(_, message) | Other(message) => message.clone(),
        }
    }

    /// Whether the token is a ratio such as `1/0`.
    pub(crate) fn divides_by_zero(&self) -> bool {
        self.span.text().split_once('/').is_some_and(|(top, bottom)| {
            let top = top.trim_start_matches(['+', '-']);
            top.bytes().all(|digit| digit.is_ascii_digit()) && bottom.parse() == Ok(0_u8)
        })
    }
}
