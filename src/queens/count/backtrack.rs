//! Counts row by row: small boards, where the join's set-up would cost more than it
//! saves, and the few solutions of any board that a turn leaves alone.

use std::ops::BitOr;

use super::bits::members;
use super::{CountError, Poll, go_on};

/// Queens placed between two polls.
const POLL_EVERY: u64 = 1 << 18;

/// What must leave a solution alone for it to be counted.
#[derive(Clone, Copy)]
pub(super) enum Symmetry {
    None,
    HalfTurn,
    QuarterTurn,
}

pub(super) fn count(n: u32, symmetry: Symmetry, poll: Poll) -> Result<u64, CountError> {
    if n == 0 {
        return Ok(1);
    }
    let mut search = Search { n, orbits: Vec::new(), open: vec![0; n as usize], placed: 0, poll };
    for row in 0..n {
        for column in 0..n {
            let orbit = orbit(n, symmetry, row, column);
            search.open[row as usize] |= u32::from(orbit.is_some()) << column;
            search.orbits.push(orbit.unwrap_or_default());
        }
    }
    // The mirror pairs each solution that starts on the left with one on the right.
    let mut total = 0;
    for column in members(search.open[0]).filter(|column| 2 * column < n) {
        let images = if 2 * column + 1 == n { 1 } else { 2 };
        total += images * search.complete(search.orbits[column as usize])?;
    }
    Ok(total)
}

/// The lines that some queens are on.
#[derive(Clone, Copy, Default, PartialEq)]
struct Lines {
    rows: u32,
    columns: u32,
    rising: u64,
    falling: u64,
}

impl Lines {
    fn through(n: u32, row: u32, column: u32) -> Self {
        let (rising, falling) = (1 << (row + column), 1 << (n - 1 - row + column));
        Self { rows: 1 << row, columns: 1 << column, rising, falling }
    }

    fn attacked_columns(self, n: u32, row: u32) -> u32 {
        self.columns | (self.rising >> row | self.falling >> (n - 1 - row)) as u32
    }
}

impl BitOr for Lines {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self {
            rows: self.rows | other.rows,
            columns: self.columns | other.columns,
            rising: self.rising | other.rising,
            falling: self.falling | other.falling,
        }
    }
}

/// The lines of a queen and her images, unless they attack each other.
fn orbit(n: u32, symmetry: Symmetry, row: u32, column: u32) -> Option<Lines> {
    let turn = |(row, column)| match symmetry {
        Symmetry::None => (row, column),
        Symmetry::HalfTurn => (n - 1 - row, n - 1 - column),
        Symmetry::QuarterTurn => (column, n - 1 - row),
    };
    let mut lines = Lines::through(n, row, column);
    let mut image = turn((row, column));
    while image != (row, column) {
        if (lines.rows >> image.0 | lines.attacked_columns(n, image.0) >> image.1) & 1 != 0 {
            return None;
        }
        lines = lines | Lines::through(n, image.0, image.1);
        image = turn(image);
    }
    Some(lines)
}

struct Search<'a> {
    n: u32,
    /// `[row * n + column]`
    orbits: Vec<Lines>,
    /// For each row, the columns that have an orbit.
    open: Vec<u32>,
    placed: u64,
    poll: Poll<'a>,
}

impl Search<'_> {
    /// The queens so far are symmetric, so if a new one is safe her images are too.
    fn complete(&mut self, taken: Lines) -> Result<u64, CountError> {
        let row = taken.rows.trailing_ones();
        let Some(open) = self.open.get(row as usize) else { return Ok(1) };
        let mut total = 0;
        for column in members(open & !taken.attacked_columns(self.n, row)) {
            self.placed += 1;
            if self.placed.is_multiple_of(POLL_EVERY) {
                go_on((self.poll)())?;
            }
            total += self.complete(taken | self.orbits[(row * self.n + column) as usize])?;
        }
        Ok(total)
    }
}
