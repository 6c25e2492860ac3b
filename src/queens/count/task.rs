//! Counts one task: the solutions whose top half uses a given set of columns.
//!
//! Of the eight images of a solution, only about one is looked for.
//!
//! - Mirroring the board or turning it over changes the top half's columns. Only
//!   the least of the sets so related is a task.
//! - Reflecting it in a diagonal swaps rows and columns. On an odd board with an
//!   empty centre, that swaps the queens of the middle row and the middle column,
//!   so the column's queen is taken to be in the bottom half, and the farther out.
//! - Otherwise the board has four arms. The left arm tells, for each column from
//!   the centre leftwards, whether its queen is in the top half; the top arm tells,
//!   for each row from the centre upwards, whether its queen is in the left half;
//!   and so on. The task fixes the left and right arms, and the reflection swaps
//!   them with the top and bottom ones. So a solution scores 2 if the least key is
//!   on the left or right only, 1 if there is a tie, and else is not looked for.

use std::sync::atomic::{AtomicBool, Ordering};

use super::half::{Half, Rule, key};
use super::join::Joiner;
use super::list::{HEADROOM, Lister, MIN_ROWS};
use super::orders::factorial;
use super::simd::Simd;
use super::word::{self, Word};

/// The smallest board whose halves can be listed.
pub(super) const MIN_SIZE: u32 = 2 * MIN_ROWS;

/// A longer list is cut into sub-tasks. This bounds a thread's memory.
pub(super) const MAX_WORDS: usize = 4_000_000;

/// A half with more rows left is not worth trying to list.
const MAX_LISTED_ROWS: u32 = 12;

/// A set of columns for the top half, without the middle column of an odd board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Task {
    pub(super) n: u32,
    pub(super) top: u32,
}

impl Task {
    /// The task for these `n / 2` columns, unless another set stands for them.
    pub(super) fn new(n: u32, top: u32) -> Option<Self> {
        let task = Self { n, top };
        (top <= task.mirror(top) && (n % 2 == 1 || task.is_least_of_four())).then_some(task)
    }

    /// The pairs of halves to join, each with the solutions that a point stands for.
    pub(super) fn parts(self) -> impl Iterator<Item = (Half, Half, u64)> {
        self.with_empty_centre().into_iter().chain(self.with_arms())
    }

    fn with_empty_centre(self) -> Option<(Half, Half, u64)> {
        let Self { n, top } = self;
        let bottom = Half::new(n, self.bottom(), Rule::MiddleColumnFarther);
        let weight = if self.mirror(top) == top { 2 } else { 4 };
        (n % 2 == 1).then_some((Half::new(n, top, Rule::Any), bottom, weight))
    }

    fn with_arms(self) -> Option<(Half, Half, u64)> {
        let Self { n, top } = self;
        if !self.is_least_of_four() {
            return None;
        }
        let rule = |first_row| Rule::KeyAtLeast { floor: self.floor(), first_row };
        let mut upper = Half::new(n, top, rule(0));
        let mut lower = Half::new(n, self.bottom(), rule(n % 2));
        if n % 2 == 1 {
            (lower, upper) = lower.place(n / 2, upper)?;
        }
        let symmetric = self.mirror(top) == top || self.mirror(top) == self.rest();
        Some((upper, lower, if symmetric { 2 } else { 4 }))
    }

    /// The lesser key of the left and right arms.
    pub(super) fn floor(self) -> u32 {
        let right_arm = |columns: u32| key(columns >> self.n.div_ceil(2), self.n / 2);
        right_arm(self.top).min(right_arm(self.mirror(self.top)))
    }

    pub(super) fn is_least_of_four(self) -> bool {
        let rest = self.rest();
        self.top <= self.mirror(self.top).min(rest).min(self.mirror(rest))
    }

    /// The bottom half's columns.
    pub(super) fn bottom(self) -> u32 {
        ((1 << self.n) - 1) ^ self.top
    }

    /// The same, without the middle column of an odd board.
    fn rest(self) -> u32 {
        self.bottom() ^ (self.n % 2) << (self.n / 2)
    }

    fn mirror(self, columns: u32) -> u32 {
        columns.reverse_bits() >> (32 - self.n)
    }
}

/// One thread's means of counting tasks.
pub(super) struct Counter<'a, S: Simd> {
    simd: S,
    lister: Box<Lister>,
    joiner: Joiner<'a, S>,
    /// The two lists, and then the joiner's spare room.
    words: Vec<Word>,
    /// The most room that one list may take.
    list_room: usize,
    stop: &'a AtomicBool,
}

impl<'a, S: Simd> Counter<'a, S> {
    pub(super) fn new(simd: S, n: u32, max_words: usize, stop: &'a AtomicBool) -> Self {
        let orders = |rows: u32| factorial(rows.min(MAX_LISTED_ROWS) as usize);
        let longest = max_words.clamp(orders(MIN_ROWS), orders(n.div_ceil(2)));
        Self {
            simd,
            lister: Box::new(Lister::new()),
            joiner: Joiner::new(simd, word::signature_bits(n), stop),
            words: vec![0; 4 * longest + 2 * HEADROOM],
            list_room: longest + HEADROOM,
            stop,
        }
    }

    /// The solutions that `task` stands for, or `None` if told to stop.
    pub(super) fn count(&mut self, task: Task) -> Option<u128> {
        task.parts()
            .map(|(a, b, weight)| Some(u128::from(weight) * u128::from(self.score(a, b)?)))
            .sum()
    }

    /// The score of the solutions that complete both halves.
    pub(super) fn score(&mut self, a: Half, b: Half) -> Option<u64> {
        if self.stop.load(Ordering::Relaxed) {
            return None;
        }
        let (a, b) = if a.rows_to_fill() < b.rows_to_fill() { (b, a) } else { (a, b) };
        let Some(a_len) = self.list(&a, 0) else { return self.cut(a, b) };
        let Some(b_len) = self.list(&b, a_len) else { return self.cut(b, a) };
        let (a, rest) = self.words.split_at_mut(a_len);
        let (b, spare) = rest.split_at_mut(b_len);
        let (shorter, longer) = if a_len < b_len { (a, b) } else { (b, a) };
        self.joiner.join(shorter, longer, spare, 0)
    }

    fn list(&mut self, half: &Half, start: usize) -> Option<usize> {
        if half.rows_to_fill() > MAX_LISTED_ROWS {
            return None;
        }
        self.lister.list(self.simd, half, &mut self.words[start..][..self.list_room])
    }

    /// Makes a sub-task of each queen on the next row of a half that is too long to list.
    fn cut(&mut self, long: Half, other: Half) -> Option<u64> {
        long.placements(other).map(|(a, b)| self.score(a, b)).sum()
    }
}
