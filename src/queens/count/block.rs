//! Matches a block of words from one half against a list from the other.
//!
//! A block has as many words as a vector has bits. For each group of six signature
//! bits, a table gives the block's words that suit each value of the group. A word
//! of the other half, a query, then meets the whole block in one look-up a table.
//! The splits in `join` leave many diagonals that cannot clash, and those get no table.

use super::simd::Simd;
use super::word::{TIE, Word};

const GROUP: u32 = 6;
const MAX_TABLES: usize = TIE.div_ceil(GROUP) as usize;

/// The number of the bit that tells a block's words from its padding.
const PRESENT: u32 = TIE + 1;

#[repr(align(64))]
pub(super) struct Matcher<S: Simd> {
    tables: [[S::Vector; 1 << GROUP]; MAX_TABLES],
    /// `[bit]`: the block's words that have that bit.
    planes: [S::Vector; 64],
    simd: S,
    signature_bits: u32,
    /// The bits of a query that the tables are for.
    live: Word,
}

impl<S: Simd> Matcher<S> {
    /// The most words in a block.
    pub(super) const BLOCK: usize = 64 * S::LANES;

    pub(super) fn new(simd: S, signature_bits: u32) -> Self {
        let zero = simd.splat(0);
        Self {
            tables: [[zero; 1 << GROUP]; MAX_TABLES],
            planes: [zero; 64],
            simd,
            signature_bits,
            live: 0,
        }
    }

    /// The score of the pairs that share no diagonal: 1 for a pair with a tie in
    /// it, and 2 for any other. The ties among `queries` must come last, and none has a
    /// bit of `absent`.
    pub(super) fn score(&mut self, block: &[Word], queries: &[Word], absent: Word) -> u64 {
        let simd = self.simd;
        simd.run(
            #[inline(always)]
            || {
                self.live = Word::MAX >> (Word::BITS - self.signature_bits);
                if simd.packs_bits() {
                    let taken = block.iter().fold(0, |taken, word| taken | word);
                    self.live =
                        taken.reverse_bits() >> (Word::BITS - self.signature_bits) & !absent;
                }
                self.transpose(block);
                self.tabulate();
            },
        );
        let (plain, ties) = queries.split_at(queries.partition_point(|word| word >> TIE & 1 == 0));
        let (plain, ties) = (self.answer(plain), self.answer(ties));
        2 * plain.all - plain.ties + ties.all
    }

    #[inline(always)]
    fn transpose(&mut self, block: &[Word]) {
        let simd = self.simd;
        let present = simd.splat(1 << PRESENT);
        let mut rows = block.chunks_exact(S::LANES);
        let mut last = [0; 8];
        for (padded, word) in last.iter_mut().zip(rows.remainder()) {
            *padded = word | 1 << PRESENT;
        }
        let mut padding = simd.load(&last);
        for plane in &mut self.planes {
            *plane = match rows.next() {
                Some(row) => simd.or(simd.load(row), present),
                None => std::mem::replace(&mut padding, simd.splat(0)),
            };
        }
        // Whole bytes change places first, and then the bits in the bytes that matter.
        for first in 0..8 {
            transpose_eight::<S, 8>(simd, &mut self.planes[first..]);
        }
        for byte in 0..8 {
            if 8 * byte < self.signature_bits || byte == TIE / 8 {
                transpose_eight::<S, 1>(simd, &mut self.planes[8 * byte as usize..]);
            }
        }
    }

    #[inline(always)]
    fn tabulate(&mut self) {
        let simd = self.simd;
        let present = self.planes[PRESENT as usize];
        let (mut live, tables) = (self.live, self.tables_used());
        for table in &mut self.tables[..tables] {
            let mut vacant = [present; GROUP as usize];
            for vacant in vacant.iter_mut().take(live.count_ones() as usize) {
                let facing = self.signature_bits - 1 - live.trailing_zeros();
                *vacant = simd.xor(present, self.planes[facing as usize % 64]);
                live &= live - 1;
            }
            let low = subsets(simd, present, [vacant[0], vacant[1], vacant[2]]);
            let high = subsets(simd, present, [vacant[3], vacant[4], vacant[5]]);
            for (entries, high) in table.chunks_exact_mut(8).zip(high) {
                for (entry, low) in entries.iter_mut().zip(low) {
                    *entry = simd.and(low, high);
                }
            }
        }
    }

    fn answer(&self, queries: &[Word]) -> Matches {
        if queries.is_empty() {
            return Matches::default();
        }
        // A constant number of tables unrolls the look-ups.
        macro_rules! with_tables {
            ($($count:literal)*) => {
                match self.tables_used() {
                    $($count => self.simd.run(#[inline(always)] || self.answer_from::<$count>(queries)),)*
                    _ => self.simd.run(#[inline(always)] || self.answer_from::<MAX_TABLES>(queries)),
                }
            };
        }
        with_tables!(3 4 5 6 7 8)
    }

    #[inline(always)]
    fn tables_used(&self) -> usize {
        self.live.count_ones().div_ceil(GROUP).max(3) as usize
    }

    /// Keeps a three-bit counter for each word of the block, one vector for each bit.
    /// Matches are so rare that a counter seldom overflows.
    #[inline(always)]
    fn answer_from<const TABLES: usize>(&self, queries: &[Word]) -> Matches {
        let simd = self.simd;
        let mut matches = Matches::default();
        let [mut ones, mut twos, mut fours] = [simd.splat(0); 3];
        let (batches, rest) = queries.as_chunks::<8>();
        for batch in batches {
            let a = self.add_four::<TABLES>(&mut ones, &mut twos, &batch[..4]);
            let b = self.add_four::<TABLES>(&mut ones, &mut twos, &batch[4..]);
            let eights = add_bits(simd, &mut fours, a, b);
            if !simd.is_zero(eights) {
                self.record(&mut matches, eights, 8);
            }
        }
        for &query in rest {
            let mut carry = self.suiting::<TABLES>(query);
            for counter in [&mut ones, &mut twos, &mut fours] {
                carry = add_bits(simd, counter, carry, simd.splat(0));
            }
            if !simd.is_zero(carry) {
                self.record(&mut matches, carry, 8);
            }
        }
        self.record(&mut matches, ones, 1);
        self.record(&mut matches, twos, 2);
        self.record(&mut matches, fours, 4);
        matches
    }

    /// Counts the matches of four queries, and returns the carries out of `twos`.
    #[inline(always)]
    fn add_four<const TABLES: usize>(
        &self,
        ones: &mut S::Vector,
        twos: &mut S::Vector,
        queries: &[Word],
    ) -> S::Vector {
        let simd = self.simd;
        let a = add_bits(
            simd,
            ones,
            self.suiting::<TABLES>(queries[0]),
            self.suiting::<TABLES>(queries[1]),
        );
        let b = add_bits(
            simd,
            ones,
            self.suiting::<TABLES>(queries[2]),
            self.suiting::<TABLES>(queries[3]),
        );
        add_bits(simd, twos, a, b)
    }

    /// The block's words that share no diagonal with `query`.
    #[inline(always)]
    fn suiting<const TABLES: usize>(&self, query: Word) -> S::Vector {
        let query = self.simd.pack_bits(query, self.live);
        let mut found = self.tables[0][query as usize % (1 << GROUP)];
        for table in 1..TABLES {
            let group = (query >> (GROUP as usize * table)) as usize % (1 << GROUP);
            found = self.simd.and(found, self.tables[table][group]);
        }
        found
    }

    /// Records `times` matches for each of `words`.
    #[inline(always)]
    fn record(&self, matches: &mut Matches, words: S::Vector, times: u64) {
        let ties = self.simd.lanes(&self.planes[TIE as usize]);
        for (lane, ties) in self.simd.lanes(&words).iter().zip(ties) {
            matches.all += times * u64::from(lane.count_ones());
            matches.ties += times * u64::from((lane & ties).count_ones());
        }
    }
}

#[derive(Default)]
struct Matches {
    all: u64,
    /// Those in which the block's word is a tie.
    ties: u64,
}

/// Adds `a` and `b` to the one-bit counters in `sum`, and returns the carries.
#[inline(always)]
fn add_bits<S: Simd>(simd: S, sum: &mut S::Vector, a: S::Vector, b: S::Vector) -> S::Vector {
    let partial = simd.xor(*sum, a);
    let carry = simd.or(simd.and(*sum, a), simd.and(partial, b));
    *sum = simd.xor(partial, b);
    carry
}

/// The intersection of each subset of three sets, which are all within `all`.
#[inline(always)]
fn subsets<S: Simd>(simd: S, all: S::Vector, [a, b, c]: [S::Vector; 3]) -> [S::Vector; 8] {
    let ab = simd.and(a, b);
    [all, a, b, ab, c, simd.and(a, c), simd.and(b, c), simd.and(ab, c)]
}

/// Transposes 8 by 8 matrices, whose cells have `CELL` bits and whose rows are `CELL` apart.
#[inline(always)]
fn transpose_eight<S: Simd, const CELL: usize>(simd: S, planes: &mut [S::Vector]) {
    let mut rows = [planes[7 * CELL]; 8];
    for row in 0..8 {
        rows[row] = planes[row * CELL];
    }
    swap_corners(simd, &mut rows, 4, CELL);
    swap_corners(simd, &mut rows, 2, CELL);
    swap_corners(simd, &mut rows, 1, CELL);
    for row in 0..8 {
        planes[row * CELL] = rows[row];
    }
}

/// In each square of `2 * size` cells a side, swaps the two corners off the diagonal.
#[inline(always)]
fn swap_corners<S: Simd>(simd: S, rows: &mut [S::Vector; 8], size: usize, cell: usize) {
    let bits = (size * cell) as u32;
    let low_halves = simd.splat(u64::MAX / ((1 << bits) + 1));
    for pair in 0..4 {
        let upper = pair / size * 2 * size + pair % size;
        let (a, b) = (rows[upper], rows[upper + size]);
        let change = simd.and(simd.xor(simd.shift_right(a, bits), b), low_halves);
        rows[upper] = simd.xor(a, simd.shift_left(change, bits));
        rows[upper + size] = simd.xor(b, change);
    }
}
