//! Checks arguments. An error names the function, the argument and what it should be.

use std::fmt::Display;
use std::ops::RangeInclusive;

use crate::queens::MAX_SIZE;
use crate::queens::placement::{Misplaced, Placement};
use crate::queens::square::Square;
use crate::value::error::BadData;
use crate::value::{Cursor, Exception, JavaClass, Result, Thrown, Value, meter, print};

const BOARD: &str = "a vector of ranks, such as [2 4 1]";
const SQUARE: &str = r#"a square, such as [2 5] or "b5", counted from 1"#;
const QUEENS: &str = r#"a board such as [2 4], or squares such as [[1 2] [2 4]] or ["a2" "b4"]"#;

/// A value that a function was given, or a part of one.
#[derive(Clone, Copy)]
pub(super) struct Argument<'a> {
    function: &'static str,
    name: &'a str,
    /// Empty for the whole argument, or else words such as "each item of ".
    within: &'static str,
    pub(super) value: &'a Value,
}

pub(super) fn argument<'a>(
    function: &'static str,
    name: &'a str,
    value: &'a Value,
) -> Argument<'a> {
    Argument { function, name, within: "", value }
}

impl<'a> Argument<'a> {
    /// The size of a board, up to `limit`.
    pub(super) fn size(self, limit: usize) -> Result<usize> {
        self.whole_number(0..=limit)
            .ok_or_else(|| self.not_whole(format!("from 0 to {limit}"), false))
    }

    pub(super) fn rank(self) -> Result<usize> {
        self.whole_number(1..=usize::MAX).ok_or_else(|| match self.value {
            Value::Big(_) => self.not_whole(format!("from 1 to {}", i64::MAX), true),
            _ => self.not_whole("from 1 up", true),
        })
    }

    fn rank_on_board(self) -> Result<usize> {
        Argument { within: "each rank in ", ..self }.rank()
    }

    fn whole_number(self, range: RangeInclusive<usize>) -> Option<usize> {
        usize::try_from(self.value.as_long()?).ok().filter(|number| range.contains(number))
    }

    pub(super) fn board(self) -> Result<Vec<usize>> {
        if self.value.as_long().is_some() && !self.within.is_empty() {
            return Err(self.unlike(BOARD, Some(BadData::BoardForBoards)));
        }
        self.items(BOARD, MAX_SIZE, |item| item.rank_on_board())
    }

    pub(super) fn square(self) -> Result<Square> {
        let square = match self.value {
            Value::Str(name) => Square::from_name(name.as_str().trim()),
            Value::Keyword(name) => Square::from_name(name.name()),
            _ => self.pair()?.and_then(|[file, rank]| {
                let number = |value| self.part(value).whole_number(1..=usize::MAX);
                Some(Square { file: number(&file)?, rank: number(&rank)? })
            }),
        };
        square.filter(|square| square.rank > 0).ok_or_else(|| self.must_be(SQUARE))
    }

    /// The two items, if this is a sequence of just two.
    pub(super) fn pair(self) -> Result<Option<[Value; 2]>> {
        if !self.value.is_sequential() {
            return Ok(None);
        }
        let items: Vec<Value> =
            Cursor::new(self.value.clone()).items().take(3).collect::<Result<_>>()?;
        Ok(items.try_into().ok())
    }

    /// Queens in any notation: a board, in which nil is an empty file, or a collection of squares.
    pub(super) fn queens(self) -> Result<Vec<Square>> {
        let is_rank = |item: &Value| item.is_nil() || item.is_number();
        if !(self.value.is_sequential() && is_rank(&self.value.first()?)) {
            return self.squares(QUEENS);
        }
        let ranks = self.items(QUEENS, MAX_SIZE, |item| {
            item.given().map(Argument::rank_on_board).transpose()
        })?;
        Ok((1..).zip(ranks).filter_map(|(file, rank)| Some(Square { file, rank: rank? })).collect())
    }

    /// A sequence or set of squares, or a map from files to ranks.
    pub(super) fn squares(self, expected: &str) -> Result<Vec<Square>> {
        match self.value {
            Value::Set(_) | Value::Map(_) => self.each(MAX_SIZE, |item| item.square()),
            _ => self.items(expected, MAX_SIZE, |item| item.square()),
        }
    }

    /// The queens on a board of `size`, or else on the smallest that holds them.
    pub(super) fn placement(self, size: Option<usize>) -> Result<Placement> {
        let queens = self.queens()?;
        let placement = match size {
            Some(size) => Placement::new(size, queens),
            None => Placement::fitted(queens),
        };
        placement.map_err(|cause| self.misplaced(cause))
    }

    pub(super) fn misplaced(self, cause: Misplaced) -> Thrown {
        self.refuse(cause).throw()
    }

    /// Converts each item of a sequential collection.
    pub(super) fn items<T>(
        self,
        expected: &str,
        limit: usize,
        convert: impl FnMut(Argument) -> Result<T>,
    ) -> Result<Vec<T>> {
        if self.value.is_sequential() {
            self.each(limit, convert)
        } else {
            Err(self.must_be(expected))
        }
    }

    pub(super) fn each<T>(
        self,
        limit: usize,
        mut convert: impl FnMut(Argument) -> Result<T>,
    ) -> Result<Vec<T>> {
        let mut converted = Vec::new();
        for item in Cursor::new(self.value.clone()).items() {
            if converted.len() == limit {
                return Err(self.refuse(format!("it has more than {limit} items")).throw());
            }
            converted.push(convert(self.part(&item?))?);
        }
        Ok(converted)
    }

    fn part<'b>(self, value: &'b Value) -> Argument<'b>
    where
        'a: 'b,
    {
        Argument { value, within: "each item of ", ..self }
    }

    /// `None` for nil.
    pub(super) fn given(self) -> Option<Self> {
        (!self.value.is_nil()).then_some(self)
    }

    /// The values, in a map of options, of the `known` keys, each written as `:size`.
    pub(super) fn options<const N: usize>(
        self,
        known: [&'static str; N],
    ) -> Result<[Option<Argument<'a>>; N]> {
        let expected = || self.must_be(format!("a map with no keys but {}", known.join(", ")));
        let mut found = [None; N];
        match self.value {
            Value::Nil => {}
            Value::Map(options) => {
                for (key, value) in options.iter() {
                    let key = print::brief(key);
                    let index =
                        known.iter().position(|known| *known == key).ok_or_else(expected)?;
                    found[index] = argument(self.function, known[index], value).given();
                }
            }
            _ => return Err(expected()),
        }
        Ok(found)
    }

    /// What this keyword stands for. Each name is written as `:plain`.
    pub(super) fn choice<T: Copy>(self, choices: [(&str, T); 2]) -> Result<T> {
        let given = print::brief(self.value);
        let chosen = choices.iter().find(|(name, _)| *name == given);
        chosen
            .map(|(_, meaning)| *meaning)
            .ok_or_else(|| self.must_be(choices.map(|(name, _)| name).join(" or ")))
    }

    pub(super) fn must_be(self, expected: impl Display) -> Thrown {
        self.unlike(expected, None)
    }

    fn not_whole(self, range: impl Display, is_rank: bool) -> Thrown {
        let mistake = BadData::QueensNumber { value: self.value.into(), is_rank };
        self.unlike(format!("a whole number {range}"), Some(mistake))
    }

    pub(super) fn unlike(self, expected: impl Display, mistake: Option<BadData>) -> Thrown {
        let Argument { function, name, within, value } = self;
        let given = print::brief(value);
        let message =
            format!("`{function}` needs {within}`{name}` to be {expected}, but got {given}");
        let exception = Exception::new(JavaClass::IllegalArgumentException, message);
        mistake.into_iter().fold(exception, Exception::because).throw()
    }

    /// The error for an argument that is of the right kind, and still will not do.
    pub(super) fn refuse(self, cause: impl Display) -> Exception {
        let message = format!("`{}` cannot use `{}`: {cause}", self.function, self.name);
        Exception::new(JavaClass::IllegalArgumentException, message)
    }
}

/// Makes sure of the memory for a vector of `length` numbers.
pub(super) fn reserve_board(length: usize) -> Result<()> {
    meter::reserve(length.saturating_mul(size_of::<Value>()))
}
