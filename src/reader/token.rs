//! Cuts text into tokens, with nom.
//!
//! A token is only delimited here. Whether `1a` is a number, or `"\q"` a string, is decided when
//! it becomes a value.

use std::ops::Range;

use nom::branch::alt;
use nom::bytes::complete::{is_not, tag, take_till, take_while};
use nom::character::complete::{anychar, char, one_of, satisfy};
use nom::combinator::{eof, opt, success, value};
use nom::multi::many0_count;
use nom::{IResult, Parser};

use crate::source::SyntaxErrorKind;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Token {
    /// All of a node: a symbol, a string, a comment.
    Leaf(Kind),
    /// The start of a node that has children: an opening bracket, or a prefix such as `'`.
    Open(Kind),
    /// `)`, `]` or `}`.
    Close(char),
    Broken(SyntaxErrorKind),
}

/// The kinds of node, each of which its first token tells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// `; text` or `#! text`, without the line's end.
    Comment,
    /// `#_form`
    Discard,
    /// A name, `nil`, `true` or `false`.
    Symbol,
    Keyword,
    Number,
    Character,
    String,
    /// `#"text"`
    Regex,
    List,
    Vector,
    Map,
    Set,
    /// `#(forms)`
    Lambda,
    /// `'form`
    Quote,
    /// `` `form ``
    SyntaxQuote,
    /// `~form`
    Unquote,
    /// `~@form`
    Splice,
    /// `@form`
    Deref,
    /// `#'form`
    Var,
    /// `#=form`
    Eval,
    /// `##symbol`
    Symbolic,
    /// `^metadata form`
    Meta,
    /// `#tag form`
    Tagged,
    /// `#:name map` or `#::alias map`. The name is part of the opener.
    NamespacedMap,
    /// `#?list`
    Conditional,
    /// `#?@list`
    ConditionalSplice,
}

impl Kind {
    /// The bracket that ends a node of this kind, if one does.
    pub(crate) fn closer(self) -> Option<char> {
        match self {
            Self::List | Self::Lambda => Some(')'),
            Self::Vector => Some(']'),
            Self::Map | Self::Set => Some('}'),
            _ => None,
        }
    }

    pub(crate) fn is_call(self) -> bool {
        matches!(self, Self::List | Self::Lambda)
    }

    /// How many forms follow a prefix. A bracket takes any number.
    pub(super) fn operands(self) -> Option<usize> {
        match self {
            Self::Meta | Self::Tagged => Some(2),
            _ => self.closer().is_none().then_some(1),
        }
    }
}

/// The tokens of a text, each with its bytes. It never fails, so it also serves for half-typed code.
pub(crate) struct Tokens<'text> {
    text: &'text str,
    pub(super) offset: usize,
    /// In EDN, `'` is a letter like any other, and `#!` starts no comment.
    pub(super) edn: bool,
}

impl<'text> Tokens<'text> {
    pub(crate) fn new(text: &'text str, offset: usize) -> Self {
        Self { text, offset, edn: false }
    }
}

impl Iterator for Tokens<'_> {
    type Item = (Token, Range<usize>);

    fn next(&mut self) -> Option<Self::Item> {
        let input = self.text.get(self.offset..)?.trim_start_matches(is_blank);
        self.offset = self.text.len() - input.len();
        let (rest, token) = token(input, self.edn).ok()?;
        let start = std::mem::replace(&mut self.offset, self.text.len() - rest.len());
        Some((token, start..self.offset))
    }
}

type Parsed<'text, T> = IResult<&'text str, T, ()>;

/// The first character decides what kind of token follows. Fails only at the end of the text.
fn token(input: &str, edn: bool) -> Parsed<'_, Token> {
    use Token::{Broken, Close, Leaf, Open};
    let (rest, first) = anychar(input)?;
    match first {
        '(' => Ok((rest, Open(Kind::List))),
        '[' => Ok((rest, Open(Kind::Vector))),
        '{' => Ok((rest, Open(Kind::Map))),
        ')' | ']' | '}' => Ok((rest, Close(first))),
        '\'' if !edn => Ok((rest, Open(Kind::Quote))),
        '`' => Ok((rest, Open(Kind::SyntaxQuote))),
        '@' => Ok((rest, Open(Kind::Deref))),
        '^' => Ok((rest, Open(Kind::Meta))),
        '~' => {
            alt((value(Open(Kind::Splice), char('@')), success(Open(Kind::Unquote)))).parse(rest)
        }
        '#' if edn && rest.starts_with('!') => Ok((rest, Open(Kind::Tagged))),
        '#' => dispatch(rest),
        ';' => comment(rest),
        '"' => quoted(rest, Kind::String, SyntaxErrorKind::UnclosedString),
        '\\' if rest.is_empty() => Ok((rest, Broken(SyntaxErrorKind::UnfinishedCharacter))),
        '\\' => value(Leaf(Kind::Character), (anychar, word)).parse(rest),
        ':' => value(Leaf(Kind::Keyword), word).parse(rest),
        _ => alt((
            value(Leaf(Kind::Number), |input| number(input, edn)),
            value(Leaf(Kind::Symbol), word),
        ))
        .parse(input),
    }
}

/// What follows a `#`.
fn dispatch(input: &str) -> Parsed<'_, Token> {
    use Token::{Broken, Open};
    alt((
        value(Open(Kind::Lambda), char('(')),
        value(Open(Kind::Set), char('{')),
        value(Open(Kind::Discard), char('_')),
        value(Open(Kind::Var), char('\'')),
        value(Open(Kind::Meta), char('^')),
        value(Open(Kind::Symbolic), char('#')),
        value(Open(Kind::Eval), char('=')),
        value(Open(Kind::ConditionalSplice), tag("?@")),
        value(Open(Kind::Conditional), char('?')),
        value(Open(Kind::NamespacedMap), (char(':'), word)),
        value(Broken(SyntaxErrorKind::Unreadable), char('<')),
        value(Broken(SyntaxErrorKind::UnfinishedCharacter), eof),
        |input| comment(char('!')(input)?.0),
        |input| quoted(char('"')(input)?.0, Kind::Regex, SyntaxErrorKind::UnclosedRegex),
        success(Open(Kind::Tagged)),
    ))
    .parse(input)
}

fn comment(input: &str) -> Parsed<'_, Token> {
    value(Token::Leaf(Kind::Comment), take_till(|it| it == '\n' || it == '\r')).parse(input)
}

/// What follows the opening `"` of a string or a regex.
fn quoted(input: &str, kind: Kind, unclosed: SyntaxErrorKind) -> Parsed<'_, Token> {
    let piece = alt((value((), is_not("\\\"")), value((), (char('\\'), anychar))));
    let closed: Parsed<_> = value(Token::Leaf(kind), (many0_count(piece), char('"'))).parse(input);
    closed.or(Ok(("", Token::Broken(unclosed))))
}

fn number(input: &str, edn: bool) -> Parsed<'_, ()> {
    let digit = satisfy(|character| character.is_ascii_digit());
    let rest = take_till(|it| ends_word(it) || it == '#' || (!edn && matches!(it, '\'' | '%')));
    value((), (opt(one_of("+-")), digit, rest)).parse(input)
}

fn word(input: &str) -> Parsed<'_, &str> {
    take_while(|character| !ends_word(character)).parse(input)
}

pub(super) fn ends_word(character: char) -> bool {
    let punctuation = matches!(
        character,
        '(' | ')' | '[' | ']' | '{' | '}' | '"' | ';' | '@' | '^' | '`' | '~' | '\\'
    );
    punctuation || is_blank(character)
}

/// A comma, or what Java counts as white space, which leaves out the no-break spaces.
fn is_blank(character: char) -> bool {
    match character {
        ',' | '\u{1C}'..='\u{1F}' => true,
        '\u{85}' | '\u{A0}' | '\u{2007}' | '\u{202F}' => false,
        _ => character.is_whitespace(),
    }
}
