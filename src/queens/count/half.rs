//! One half of a board, with some of its innermost rows filled.
//!
//! Each half numbers its rows from the cut outwards, so the same code serves
//! both. The middle row of an odd board is row 0 of the bottom half.

use std::cmp::Ordering;

use super::MAX_SIZE;
use super::bits::members;
use super::word::{self, Word};

const MAX_ROWS: usize = MAX_SIZE.div_ceil(2) as usize;

/// Which placements of a half stand for their images under the board's symmetries.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Rule {
    Any,
    /// The middle column's queen is farther from the centre than row 0's.
    MiddleColumnFarther,
    /// The arm that starts on `first_row` has a key of at least `floor`.
    KeyAtLeast {
        floor: u32,
        first_row: u32,
    },
}

/// The key of an arm of `length` lines, where bit `i` of `sides` tells the side of
/// the queen on line `i` from the centre. A key has a bit for each change of side,
/// innermost highest, so it does not depend on which side is which.
pub(super) fn key(sides: u32, length: u32) -> u32 {
    (sides ^ sides >> 1).reverse_bits() >> (33 - length)
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Half {
    pub(super) n: u32,
    /// The columns that still need a queen.
    pub(super) columns: u32,
    /// The first row that still needs a queen.
    pub(super) row: u32,
    /// For each row, the columns that the queens so far rule out.
    pub(super) closed: [u32; MAX_ROWS],
    /// The word of the queens so far.
    pub(super) word: Word,
    /// The rows so far whose queen is left of the centre.
    left_rows: u32,
    pub(super) rule: Rule,
}

impl Half {
    pub(super) fn new(n: u32, columns: u32, rule: Rule) -> Self {
        Self { n, columns, row: 0, closed: [0; MAX_ROWS], word: 0, left_rows: 0, rule }
    }

    pub(super) fn rows_to_fill(&self) -> u32 {
        self.columns.count_ones()
    }

    /// How many of the queens to come are left of the centre.
    pub(super) fn lefts_to_fill(&self) -> u32 {
        (self.columns % (1 << (self.n / 2))).count_ones()
    }

    /// How the key stands to the lowest allowed, if of the rows to fill just those in
    /// `lefts` get a queen left of the centre. With no such rule, any key is greater.
    pub(super) fn compare_key(&self, lefts: u32) -> Ordering {
        let Rule::KeyAtLeast { floor, first_row } = self.rule else { return Ordering::Greater };
        key((self.left_rows | lefts << self.row) >> first_row, self.n / 2).cmp(&floor)
    }

    /// Both halves, after each queen that may go on this one's next row.
    pub(super) fn placements(self, other: Self) -> impl Iterator<Item = (Self, Self)> {
        members(self.columns).filter_map(move |column| self.place(column, other))
    }

    /// Both halves after a queen goes on this one's next row, if she may.
    pub(super) fn place(mut self, column: u32, mut other: Self) -> Option<(Self, Self)> {
        let (row, middle) = (self.row, self.n / 2);
        if (self.columns & !self.closed[row as usize]) >> column & 1 == 0 {
            return None;
        }
        if self.rule == Rule::MiddleColumnFarther {
            if column == middle {
                return None;
            }
            for closed in &mut self.closed[..column.abs_diff(middle) as usize] {
                *closed |= 1 << middle;
            }
            self.rule = Rule::Any;
        }
        let diagonals = |distance: u32| 1 << column << distance | 1 << column >> distance;
        for (there, (near, far)) in (0..).zip(self.closed.iter_mut().zip(&mut other.closed)) {
            *near |= diagonals(row.abs_diff(there));
            *far |= diagonals(row + there + 1);
        }
        self.word |= word::queen(self.n, row, column);
        self.left_rows |= u32::from(column < middle) << row;
        self.columns ^= 1 << column;
        self.row += 1;
        // Changing side on every row from here, in one phase or the other, gives the highest key.
        let highest = self.compare_key(0x5555).max(self.compare_key(0xaaaa));
        highest.is_ge().then_some((self, other))
    }
}
