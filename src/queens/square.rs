//! A square, its algebraic name, and the four lines through it.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Square {
    pub(crate) file: usize,
    pub(crate) rank: usize,
}

impl Square {
    /// Reads a name such as `b5` or `AA12`.
    pub(crate) fn from_name(name: &str) -> Option<Square> {
        let (letters, digits) = name.split_at(name.find(|c: char| !c.is_ascii_alphabetic())?);
        if letters.is_empty() || !digits.bytes().all(|digit| digit.is_ascii_digit()) {
            return None;
        }
        let file = letters.bytes().try_fold(0_usize, |file, letter| {
            file.checked_mul(26)?.checked_add(usize::from(letter.to_ascii_lowercase() - b'a') + 1)
        })?;
        Some(Square { file, rank: digits.parse().ok()? })
    }

    /// True when queens on these two different squares share a line.
    pub(crate) fn attacks(self, other: Square) -> bool {
        let run = self.file.abs_diff(other.file);
        let rise = self.rank.abs_diff(other.rank);
        self != other && (run == 0 || rise == 0 || run == rise)
    }

    pub(crate) fn is_on_board(self, size: usize) -> bool {
        (1..=size).contains(&self.file) && (1..=size).contains(&self.rank)
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", file_name(self.file), self.rank)
    }
}

/// Files are named as a spreadsheet's columns are: `a` to `z`, then `aa`, `ab`.
pub(crate) fn file_name(mut file: usize) -> String {
    let mut name = String::new();
    while file > 0 {
        name.insert(0, char::from(b'a' + ((file - 1) % 26) as u8));
        file = (file - 1) / 26;
    }
    name
}

/// A direction in which a queen attacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Line {
    File,
    Rank,
    RisingDiagonal,
    FallingDiagonal,
}

impl Line {
    pub(crate) const ALL: [Line; 4] =
        [Line::File, Line::Rank, Line::RisingDiagonal, Line::FallingDiagonal];

    /// Numbers the parallel lines of a board, each below `2 * size`, and says
    /// which one `square` is on. The square must be on the board.
    pub(super) fn through(self, square: Square, size: usize) -> usize {
        match self {
            Line::File => square.file,
            Line::Rank => square.rank,
            Line::RisingDiagonal => size + square.rank - square.file,
            Line::FallingDiagonal => square.rank + square.file - 1,
        }
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Line::File => "file",
            Line::Rank => "rank",
            Line::RisingDiagonal => "rising diagonal",
            Line::FallingDiagonal => "falling diagonal",
        }
    }
}
