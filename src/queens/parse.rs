//! Reads n queens on an n by n board, as people write them down.
//!
//! There are three notations: ranks (`[2 4 1 3]`), names (`a2 b4 c1 d3`) and
//! pairs (`(1,2) (2,4) (3,1) (4,3)`). Quotes, letter case and the kind of
//! bracket or separator make no difference.

use std::fmt;

use super::board;
use super::placement::{Misplaced, Placement};
use super::square::Square;

const OPENERS: [char; 3] = ['(', '[', '{'];
const CLOSERS: [char; 3] = [')', ']', '}'];

pub(crate) fn parse(text: &str) -> Result<Placement, ParseError> {
    let items = words(text);
    let queens: Vec<Square> = if items.is_empty() {
        return Err(ParseError::Empty);
    } else if items[0].starts_with(char::is_alphabetic) {
        items.into_iter().map(named_square).collect::<Result<_, _>>()?
    } else if let Some(pairs) = pairs(text) {
        pairs.into_iter().map(paired_square).collect::<Result<_, _>>()?
    } else {
        let ranks: Vec<_> = items.into_iter().map(number).collect::<Result<_, _>>()?;
        board::squares(&ranks).collect()
    };
    Placement::new(queens.len(), queens).map_err(ParseError::Misplaced)
}

fn words(text: &str) -> Vec<&str> {
    let separates = |c: char| c.is_whitespace() || "()[]{},;\"'“”‘’，、\u{feff}".contains(c);
    text.split(separates).filter(|word| !word.is_empty()).collect()
}

/// The text of each pair, if the numbers come in groups: in brackets of their
/// own, or as in `1,2 2,4` and `1 2; 2 4`.
fn pairs(text: &str) -> Option<Vec<&str>> {
    let groups = |separators: &[char]| -> Vec<&str> {
        text.split(separators).filter(|group| !words(group).is_empty()).collect()
    };
    let bracketed = groups(&[OPENERS, CLOSERS].concat());
    if bracketed.len() > 1 {
        return Some(bracketed);
    }
    [groups(&[';', '\n']), groups(&[' ', '\t'])]
        .into_iter()
        .find(|groups| groups.len() > 2 && groups.iter().all(|group| words(group).len() == 2))
}

fn named_square(word: &str) -> Result<Square, ParseError> {
    Square::from_name(word).ok_or_else(|| ParseError::NotASquare(word.into()))
}

fn paired_square(group: &str) -> Result<Square, ParseError> {
    match words(group)[..] {
        [file, rank] => Ok(Square { file: number(file)?, rank: number(rank)? }),
        _ => Err(ParseError::NotAPair(group.trim().into())),
    }
}

fn number(word: &str) -> Result<usize, ParseError> {
    word.parse().map_err(|_| {
        let digits = word.strip_prefix('-').unwrap_or(word);
        if !digits.is_empty() && digits.bytes().all(|digit| digit.is_ascii_digit()) {
            ParseError::OffEveryBoard(word.into())
        } else {
            ParseError::NotANumber(word.into())
        }
    })
}

#[derive(Debug)]
pub(crate) enum ParseError {
    Empty,
    NotASquare(String),
    NotAPair(String),
    NotANumber(String),
    OffEveryBoard(String),
    Misplaced(Misplaced),
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            ParseError::Empty => write!(f, "the board has no queens"),
            ParseError::NotASquare(word) => write!(f, "`{word}` is not a square such as b4"),
            ParseError::NotAPair(group) => write!(f, "`({group})` is not a pair such as (2,4)"),
            ParseError::NotANumber(word) => write!(f, "`{word}` is not a whole number"),
            ParseError::OffEveryBoard(word) => write!(f, "a queen at {word} is off the board"),
            ParseError::Misplaced(cause) => cause.fmt(f),
        }
    }
}
