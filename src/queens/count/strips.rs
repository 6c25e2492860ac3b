//! The last rows of a half, as an inner strip and an outer one (see `orders`).
//!
//! The two share up to ten columns, which are known here by their places, 0 to 9.
//! Given which places each strip gets, this tells which orders go together, and
//! what their words are. `INNER` is always the inner strip's number of rows.

use std::cmp::Ordering;

use super::bits::{combinations, member_array, members};
use super::half::{Half, Rule};
use super::orders::{Gap, Orders, STRIP, TABLES, Tables};
use super::word::{self, Word};

const MAX_PLACES: usize = 2 * STRIP;

/// What the half's rule on keys says of the outer orders.
#[derive(Clone, Copy, Default)]
pub(super) struct Verdict {
    pub(super) above: Orders,
    pub(super) tied: Orders,
}

/// What holds for every way to share the columns. Arrays by place have room for 16.
pub(super) struct Strips {
    pub(super) tables: &'static Tables,
    half: Half,
    columns: [u32; 16],
    /// `[place][place]`
    gaps: [[&'static Gap; 16]; 16],
    /// `[inner or outer][place][slot]`: the orders that put that column's queen on a closed square.
    closed: [[[Orders; STRIP]; 16]; 2],
    /// `[row][place]`: the word of a queen on that square.
    pub(super) queens: [[Word; 16]; MAX_PLACES],
    /// `[set of three places][order]`: the words of the outer strip's first three rows.
    triples: [[Word; 6]; 1 << MAX_PLACES],
    /// `[inner rows whose queen is left of the centre]`
    pub(super) verdicts: [Verdict; 1 << STRIP],
    /// `[inner columns left of the centre]`: the inner orders whose key can be high enough.
    hopeful: [Orders; STRIP + 1],
}

/// Which orders go together, for one way to share the columns.
pub(super) struct Pairing<const INNER: usize> {
    pub(super) inner_orders: Orders,
    /// `[row][slot]`: the outer orders that an inner queen there leaves free.
    pub(super) free: [[Orders; STRIP]; INNER],
    /// `[inner order]`: the index of its verdict.
    pub(super) left_rows: &'static [u8; 128],
}

impl Strips {
    pub(super) fn new() -> Self {
        Self {
            tables: &TABLES,
            half: Half::new(0, 0, Rule::Any),
            columns: [0; 16],
            gaps: [[&TABLES.gaps[0]; 16]; 16],
            closed: Default::default(),
            queens: [[0; 16]; MAX_PLACES],
            triples: [[0; 6]; 1 << MAX_PLACES],
            verdicts: Default::default(),
            hopeful: Default::default(),
        }
    }

    /// Turns to a half that has six to ten rows to fill.
    pub(super) fn prepare(&mut self, half: &Half) {
        self.half = *half;
        let (rows, tables) = (half.rows_to_fill() as usize, self.tables);
        for (place, column) in members(half.columns).enumerate() {
            self.columns[place] = column;
            for (gap, other) in self.gaps[place].iter_mut().zip(members(half.columns)) {
                *gap = &tables.gaps[column.abs_diff(other) as usize];
            }
            for (row, queens) in (half.row..).zip(&mut self.queens[..rows]) {
                queens[place] = word::queen(half.n, row, column);
            }
            let (inner, outer) = half.closed[half.row as usize..][..rows].split_at(rows - STRIP);
            for (orders, closed) in self.closed.iter_mut().zip([inner, outer]) {
                let squares =
                    closed.iter().zip(&tables.on_square).filter(|(row, _)| *row >> column & 1 != 0);
                orders[place] = squares.fold(Default::default(), |orders, (_, on_square)| {
                    std::array::from_fn(|slot| orders[slot] | on_square[slot])
                });
            }
        }
        let outer_queens = &self.queens[rows - STRIP..][..3];
        for set in combinations(3, rows as u32) {
            let places = member_array::<3>(set);
            for (word, slots) in self.triples[set as usize].iter_mut().zip(&tables.slots) {
                let queen = |row: usize| outer_queens[row][places[slots[row] as usize]];
                *word = queen(0) | queen(1) | queen(2);
            }
        }
        self.judge_keys(rows - STRIP);
    }

    fn judge_keys(&mut self, inner_rows: usize) {
        (self.verdicts, self.hopeful) = Default::default();
        for lefts in combinations(self.half.lefts_to_fill(), self.half.rows_to_fill()) {
            let (inner, outer) = (lefts as usize % (1 << inner_rows), lefts as usize >> inner_rows);
            let orders = match self.half.compare_key(lefts) {
                Ordering::Less => continue,
                Ordering::Equal => &mut self.verdicts[inner].tied,
                Ordering::Greater => &mut self.verdicts[inner].above,
            };
            *orders |= self.tables.with_left_rows[outer];
            self.hopeful[inner.count_ones() as usize] |= self.tables.with_left_rows[inner];
        }
    }

    /// Writes the word of each order of the outer strip.
    #[inline(always)]
    pub(super) fn spell_outer<const INNER: usize>(
        &self,
        places: [usize; STRIP],
        words: &mut [Word; 128],
    ) {
        let all = places.iter().fold(0, |all, place| all | 1 << place);
        // Each run of six orders has the same slots on its last two rows.
        let (runs, _) = words.as_chunks_mut::<6>();
        for right in 0..STRIP {
            for left in 0..right {
                let (a, b) = (places[left], places[right]);
                let triple = self.triples[(all ^ 1 << a ^ 1 << b) % (1 << MAX_PLACES)];
                let a_then_b = self.queens[INNER + 3][a] | self.queens[INNER + 4][b];
                let b_then_a = self.queens[INNER + 3][b] | self.queens[INNER + 4][a];
                for index in 0..6 {
                    runs[4 * (4 - right) + 3 - left][index] = triple[index] | a_then_b;
                    runs[4 * (4 - left) + 4 - right][index] = triple[index] | b_then_a;
                }
            }
        }
    }

    /// `None` if no inner order will do, which is common and saves all the rest.
    #[inline(always)]
    pub(super) fn pairing<const INNER: usize>(
        &self,
        inner: [usize; INNER],
        outer: [usize; STRIP],
    ) -> Option<Pairing<INNER>> {
        let (tables, middle, lefts) = (self.tables, self.half.n / 2, self.count_lefts(inner));
        let mut inner_orders = self.safe_orders(&self.closed[0], inner) & self.hopeful[lefts];

        // Under this rule, a queen on row 0 bars the middle column as far out as she is from it.
        let bars_middle = self.half.rule == Rule::MiddleColumnFarther;
        let barred_rows = |slot: usize| self.columns[inner[slot]].abs_diff(middle) as usize + 1;
        let middle_is_inner =
            bars_middle && inner.iter().any(|&place| self.columns[place] == middle);
        if middle_is_inner {
            for slot in 0..INNER {
                let too_near = tables.within[barred_rows(slot).min(STRIP)][lefts];
                inner_orders &= !(tables.on_square[0][slot] & too_near);
            }
        }
        if inner_orders.to_array() == [0; 2] {
            return None;
        }

        let mut free = self.free_orders(inner, outer);
        if bars_middle && !middle_is_inner {
            let middle_slot = self.count_lefts(outer);
            for (slot, free) in free[0][..INNER].iter_mut().enumerate() {
                let rows = barred_rows(slot).saturating_sub(INNER).min(STRIP);
                *free &= !tables.within[rows][middle_slot];
            }
        }
        Some(Pairing { inner_orders, free, left_rows: &tables.left_rows[lefts] })
    }

    /// `[row][slot]`: the safe outer orders that an inner queen there does not attack.
    #[inline(always)]
    fn free_orders<const INNER: usize>(
        &self,
        inner: [usize; INNER],
        outer: [usize; STRIP],
    ) -> [[Orders; STRIP]; INNER] {
        let unsafe_orders = !self.safe_orders(&self.closed[1], outer);
        let mut free = [[Orders::ZERO; STRIP]; INNER];
        for slot in 0..INNER {
            let mut ruled_out = [unsafe_orders; INNER];
            for (target, place) in outer.into_iter().enumerate() {
                let attacked = &self.gaps[inner[slot]][place].from_before[target];
                for between in 0..INNER {
                    ruled_out[between] |= attacked[between];
                }
            }
            for row in 0..INNER {
                free[row][slot] = !ruled_out[INNER - 1 - row];
            }
        }
        free
    }

    #[inline(always)]
    fn count_lefts<const ROWS: usize>(&self, places: [usize; ROWS]) -> usize {
        places.iter().filter(|&&place| self.columns[place] < self.half.n / 2).count()
    }

    /// The orders of a strip in which no queen attacks another, or is on a closed square.
    #[inline(always)]
    fn safe_orders<const ROWS: usize>(
        &self,
        closed: &[[Orders; STRIP]; 16],
        places: [usize; ROWS],
    ) -> Orders {
        let mut bad = Orders::ZERO;
        for right in 0..ROWS {
            bad |= closed[places[right]][right];
            for left in 0..right {
                bad |= self.gaps[places[left]][places[right]].inside[left][right];
            }
        }
        self.tables.of_rows[ROWS] & !bad
    }
}
