//! Reads n queens on an n by n board, as people write them down.
//!
//! There are three notations: ranks (`[2 4 1 3]`, `2413`), names (`a2 b4 c1 d3`)
//! and pairs (`(1,2) (2,4) (3,1) (4,3)`). Quotes, letter case and the kind of
//! bracket or separator make no difference.

use std::fmt;

use super::board;
use super::placement::{Misplaced, Placement};
use super::square::Square;

const OPENERS: [char; 3] = ['(', '[', '{'];
const CLOSERS: [char; 3] = [')', ']', '}'];
const BETWEEN_PAIRS: [&[char]; 5] = [&['\n', '\r'], &[';'], &[','], &['|'], &[' ', '\t']];

pub(crate) fn parse(text: &str) -> Result<Placement, ParseError> {
    let items = words(text);
    let queens: Vec<Square> = if items.is_empty() {
        return Err(ParseError::Empty);
    } else if items[0].starts_with(char::is_alphabetic) {
        items.into_iter().map(named_square).collect::<Result<_, _>>()?
    } else if let Some(pairs) = pairs(text) {
        pairs.into_iter().map(paired_square).collect::<Result<_, _>>()?
    } else {
        board::squares(&ranks(&items)?).collect()
    };
    Placement::new(queens.len(), queens).map_err(ParseError::Misplaced)
}

fn ranks(words: &[&str]) -> Result<Vec<usize>, ParseError> {
    match words {
        // One number is no board, so each of its digits is a rank, as in `2413`.
        [digits] if digits.len() < 10 && digits.bytes().all(|digit| digit.is_ascii_digit()) => {
            Ok(digits.bytes().map(|digit| usize::from(digit - b'0')).collect())
        }
        [digits] if digits.bytes().all(|digit| digit.is_ascii_digit()) => {
            Err(ParseError::RunTogether)
        }
        _ => words.iter().copied().map(number).collect(),
    }
}

fn words(text: &str) -> Vec<&str> {
    let separates = |c: char| c.is_whitespace() || "()[]{}#:,;|/\"'“”‘’，、\u{feff}".contains(c);
    text.split(separates).filter(|word| !word.is_empty()).collect()
}

/// The text of each pair, if the numbers come in groups: in brackets of their
/// own, or as in `1,2 2,4` and `1 2; 2 4`. Where most groups are pairs, the
/// others are slips, and the numbers must not pass for ranks.
fn pairs(text: &str) -> Option<Vec<&str>> {
    let groups = |separators: &[char]| -> Vec<&str> {
        text.split(separators).filter(|group| !words(group).is_empty()).collect()
    };
    let bracketed = groups(&[OPENERS, CLOSERS].concat());
    if bracketed.len() > 1 {
        return Some(bracketed);
    }
    let pairs_among = |groups: &Vec<&str>| groups.iter().filter(|it| words(it).len() == 2).count();
    let best = BETWEEN_PAIRS.into_iter().map(groups).max_by_key(pairs_among)?;
    (pairs_among(&best) > 2 && 2 * pairs_among(&best) > best.len()).then_some(best)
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
    RunTogether,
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
            ParseError::RunTogether => {
                write!(f, "past 9 queens, the ranks need commas or spaces between them")
            }
            ParseError::NotASquare(word) => write!(f, "`{word}` is not a square such as b4"),
            ParseError::NotAPair(group) => write!(f, "`({group})` is not a pair such as (2,4)"),
            ParseError::NotANumber(word) => write!(f, "`{word}` is not a whole number"),
            ParseError::OffEveryBoard(word) => write!(f, "a queen at {word} is off the board"),
            ParseError::Misplaced(cause) => cause.fmt(f),
        }
    }
}
