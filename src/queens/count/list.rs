//! Lists the words of every way to complete a half.
//!
//! For each way to share the columns between two strips (see `strips`), each inner
//! order strikes out the outer orders that it attacks, all at once. What is left is
//! a few scattered bits. A loop over those would keep mispredicting its end, so
//! they are queued, and written out in bursts of a fixed length.

use super::bits::{combinations, member_array};
use super::half::{Half, Rule};
use super::orders::{Orders, STRIP, factorial};
use super::simd::Simd;
use super::strips::Strips;
use super::word::{TIE, Word};

/// The fewest rows that a half may have to fill.
pub(super) const MIN_ROWS: u32 = STRIP as u32 + 1;

/// Ways to share the columns that are queued together.
const BATCH: usize = 8;

/// Words written at once for an entry of the queue, whether it has so many or not.
const BURST: usize = 3;

/// Room for all that one batch can write.
pub(super) const HEADROOM: usize = BATCH * 120 * 120 + BURST;

/// A page is the words of 64 outer orders. An entry keeps its page's number in
/// the top bits of its word, where a list ignores it.
const PAGES: usize = 2 * BATCH;
const PAGE_SHIFT: u32 = Word::BITS - PAGES.ilog2();

const QUEUE: usize = PAGES * 128;

/// An inner order's word, and the outer orders on one page that go with it.
#[derive(Clone, Copy, Default)]
struct Entry {
    word: Word,
    outer_orders: u64,
}

#[repr(align(64))]
pub(super) struct Lister {
    strips: Strips,
    /// The batch's pages. A burst may read one word past the last.
    outer_words: [Word; 64 * PAGES + 1],
    queue: [Entry; QUEUE],
    ties: Vec<Word>,
}

impl Lister {
    pub(super) fn new() -> Self {
        Self {
            strips: Strips::new(),
            outer_words: [0; 64 * PAGES + 1],
            queue: [Entry::default(); QUEUE],
            ties: Vec::new(),
        }
    }

    /// Writes the half's words to `out`, the ties last, and returns how many.
    /// Gives up once less than [`HEADROOM`] of `out` is free.
    pub(super) fn list<S: Simd>(
        &mut self,
        simd: S,
        half: &Half,
        out: &mut [Word],
    ) -> Option<usize> {
        self.ties.clear();
        let len = self.append(simd, half, out, 0)?;
        out[len..][..self.ties.len()].copy_from_slice(&self.ties);
        Some(len + self.ties.len())
    }

    /// Writes from `out[len]` on, and returns the new length.
    fn append<S: Simd>(
        &mut self,
        simd: S,
        half: &Half,
        out: &mut [Word],
        len: usize,
    ) -> Option<usize> {
        match half.rows_to_fill() - STRIP as u32 {
            1 => simd.run(
                #[inline(always)]
                || self.append_strips::<1>(half, out, len),
            ),
            2 => simd.run(
                #[inline(always)]
                || self.append_strips::<2>(half, out, len),
            ),
            3 => simd.run(
                #[inline(always)]
                || self.append_strips::<3>(half, out, len),
            ),
            4 => simd.run(
                #[inline(always)]
                || self.append_strips::<4>(half, out, len),
            ),
            5 => simd.run(
                #[inline(always)]
                || self.append_strips::<5>(half, out, len),
            ),
            _ => half
                .placements(*half)
                .try_fold(len, |len, (next, _)| self.append(simd, &next, out, len)),
        }
    }

    #[inline(always)]
    fn append_strips<const INNER: usize>(
        &mut self,
        half: &Half,
        out: &mut [Word],
        mut len: usize,
    ) -> Option<usize> {
        self.strips.prepare(half);
        let mut shares = combinations(INNER as u32, half.rows_to_fill()).peekable();
        while shares.peek().is_some() {
            if out.len() - len < self.ties.len() + HEADROOM {
                return None;
            }
            let mut queued = 0;
            for (index, inner_places) in (0..BATCH).zip(&mut shares) {
                queued = self.enqueue::<INNER>(half, inner_places, 2 * index, queued);
            }
            while queued > 0 {
                (queued, len) = self.write_bursts(queued, out, len);
            }
        }
        Some(len)
    }

    /// Queues the completions whose inner strip is on `inner_places`, using `page`
    /// and the next. Returns the new length of the queue.
    #[inline(always)]
    fn enqueue<const INNER: usize>(
        &mut self,
        half: &Half,
        inner_places: u32,
        page: usize,
        mut queued: usize,
    ) -> usize {
        let strips = &self.strips;
        let (inner, outer) = (member_array::<INNER>(inner_places), member_array(!inner_places));
        let Some(pairing) = strips.pairing(inner, outer) else { return queued };
        let outer_words = &mut self.outer_words.as_chunks_mut::<128>().0[page / 2];
        strips.spell_outer::<INNER>(outer, outer_words);
        let mut queens = [[0; STRIP]; INNER];
        for (by_slot, by_place) in queens.iter_mut().zip(&strips.queens) {
            for slot in 0..INNER {
                by_slot[slot] = by_place[inner[slot]];
            }
        }
        for queen in &mut queens[0] {
            *queen |= half.word | (page as Word) << PAGE_SHIFT;
        }

        let has_keys = matches!(half.rule, Rule::KeyAtLeast { .. });
        let slots = &strips.tables.slots;
        let parts = pairing.inner_orders.to_array().into_iter().enumerate();
        for (high, mut orders) in parts.take(factorial(INNER).div_ceil(64)) {
            while orders != 0 {
                let order = 64 * high + orders.trailing_zeros() as usize;
                orders &= orders - 1;
                let (mut word, mut free) = (0, !Orders::ZERO);
                for row in 0..INNER {
                    word |= queens[row][slots[order][row] as usize];
                    free &= pairing.free[row][slots[order][row] as usize];
                }
                if has_keys {
                    let verdict = &strips.verdicts[usize::from(pairing.left_rows[order]) % 32];
                    let [low, high] = (free & verdict.tied).to_array();
                    if low | high != 0 {
                        add_ties(&mut self.ties, word, [low, high], outer_words);
                    }
                    free &= verdict.above;
                }
                for (next, outer_orders) in (0..2).zip(free.to_array()) {
                    self.queue[queued % QUEUE] =
                        Entry { word: word | next << PAGE_SHIFT, outer_orders };
                    queued += usize::from(outer_orders != 0);
                }
            }
        }
        queued
    }

    /// Writes a burst for each entry, and keeps those that have more. Returns the
    /// new lengths of the queue and of the list.
    #[inline(always)]
    fn write_bursts(&mut self, queued: usize, out: &mut [Word], mut len: usize) -> (usize, usize) {
        let (queue, mut kept) = (&mut self.queue[..queued], 0);
        for index in 0..queued {
            let Entry { word, mut outer_orders } = queue[index];
            let page = &self.outer_words[64 * (word >> PAGE_SHIFT) as usize..][..65];
            for written in &mut out[len..len + BURST] {
                len += usize::from(outer_orders != 0);
                *written = word | page[outer_orders.trailing_zeros() as usize];
                outer_orders &= outer_orders.wrapping_sub(1);
            }
            queue[kept] = Entry { word, outer_orders };
            kept += usize::from(outer_orders != 0);
        }
        (kept, len)
    }
}

#[cold]
fn add_ties(ties: &mut Vec<Word>, word: Word, [low, high]: [u64; 2], outer_words: &[Word; 128]) {
    let mut orders = u128::from(high) << 64 | u128::from(low);
    while orders != 0 {
        ties.push(word | outer_words[orders.trailing_zeros() as usize] | 1 << TIE);
        orders &= orders - 1;
    }
}
