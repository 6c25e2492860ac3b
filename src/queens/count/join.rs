//! Scores the pairs from two lists of halves that share no diagonal.
//!
//! Matching every block against every query would be quadratic. So the words of
//! one list that have a frequent diagonal leave it, and meet only those words of
//! the other that lack it; and so on, within both parts.

use std::sync::atomic::{AtomicBool, Ordering};

use super::block::Matcher;
use super::simd::{Simd, copy_without, move_with};
use super::word::Word;

/// Fewer queries do not repay a split.
const MIN_QUERIES: usize = 200;

/// Up to so many blocks, it is always they that are split, and not the queries.
const FEW_BLOCKS: usize = 3;

/// Words read to estimate how frequent each bit is.
const SAMPLE: usize = 64;

/// For each bit, how many words of a sample have it.
type Frequencies = [u8; 64];

pub(super) struct Joiner<'a, S: Simd> {
    matcher: Box<Matcher<S>>,
    simd: S,
    signature_bits: u32,
    stop: &'a AtomicBool,
}

impl<'a, S: Simd> Joiner<'a, S> {
    const BLOCK: usize = Matcher::<S>::BLOCK;

    pub(super) fn new(simd: S, signature_bits: u32, stop: &'a AtomicBool) -> Self {
        Self { matcher: Box::new(Matcher::new(simd, signature_bits)), simd, signature_bits, stop }
    }

    /// The score (see [`Matcher::score`]) of two lists, which it spoils, or `None`
    /// if told to stop. The length of `spare` affects only the speed. No query has a bit of `absent`.
    pub(super) fn join(
        &mut self,
        mut blocks: &mut [Word],
        mut queries: &mut [Word],
        spare: &mut [Word],
        mut absent: Word,
    ) -> Option<u64> {
        let mut score = 0;
        let mut of_queries = None;
        while blocks.len() > Self::BLOCK
            && queries.len() >= MIN_QUERIES
            && spare.len() >= blocks.len() + queries.len()
        {
            let frequencies = of_queries.get_or_insert_with(|| self.sample(queries));
            let Some((bit, facing)) = self.best_diagonal(&self.sample(blocks), frequencies) else {
                break;
            };
            if blocks.len() > FEW_BLOCKS * Self::BLOCK && queries.len() > blocks.len() {
                let moved = move_with(self.simd, queries, facing, spare);
                let kept = queries.len() - moved;
                queries = &mut queries[..kept];
                of_queries = None;
                let (with, spare) = spare.split_at_mut(moved);
                let len = copy_without(self.simd, blocks, bit, spare);
                let (without, spare) = spare.split_at_mut(len);
                score += self.join(without, with, spare, absent)?;
                absent |= 1 << facing;
            } else {
                let moved = move_with(self.simd, blocks, bit, spare);
                let (rest, leaving) = (blocks.len() - moved, Self::leaving(moved, blocks.len()));
                blocks = &mut blocks[..rest + moved - leaving];
                blocks[rest..].copy_from_slice(&spare[leaving..moved]);
                if leaving == 0 {
                    break;
                }
                let (with, spare) = spare.split_at_mut(leaving);
                let len = copy_without(self.simd, queries, facing, spare);
                let (without, spare) = spare.split_at_mut(len);
                score += self.join(with, without, spare, absent | 1 << facing)?;
            }
        }
        for block in blocks.chunks(Self::BLOCK).take_while(|_| !queries.is_empty()) {
            if self.stop.load(Ordering::Relaxed) {
                return None;
            }
            score += self.matcher.score(block, queries, absent);
        }
        Some(score)
    }

    /// How many of the `with` words that have a bit should leave a list of `len`.
    /// Those past a whole number of blocks stay, if the last block has room for them.
    fn leaving(with: usize, len: usize) -> usize {
        let (rest, over) = (len - with, with % Self::BLOCK);
        if rest + over <= rest.next_multiple_of(Self::BLOCK) { with - over } else { with }
    }

    /// The diagonal that rules out the most pairs, as a bit of each list.
    fn best_diagonal(
        &self,
        of_blocks: &Frequencies,
        of_queries: &Frequencies,
    ) -> Option<(u32, u32)> {
        let bits = self.signature_bits as usize;
        let pairs = of_blocks[..bits].iter().zip(of_queries[..bits].iter().rev());
        let ranked =
            (0..).zip(pairs).map(|(bit, (&a, &b))| (u32::from(a) * u32::from(b)) << 8 | bit);
        let bit = ranked.max().filter(|best| best >> 8 != 0)? & 0xff;
        Some((bit, self.signature_bits - 1 - bit))
    }

    fn sample(&self, words: &[Word]) -> Frequencies {
        let simd = self.simd;
        simd.run(
            #[inline(always)]
            || {
                let mut sample = [0; SAMPLE];
                for (index, word) in sample.iter_mut().enumerate() {
                    *word = words[index * words.len() / SAMPLE];
                }
                // Each byte counts one of its bits at a time.
                let low_bits = simd.splat(0x0101_0101_0101_0101);
                let mut frequencies = [0; 64];
                for bit in 0..8 {
                    let mut sums = simd.splat(0);
                    for row in sample.chunks_exact(S::LANES) {
                        sums = simd
                            .add(sums, simd.and(simd.shift_right(simd.load(row), bit), low_bits));
                    }
                    let sums: u64 = simd.lanes(&sums).iter().sum();
                    for (byte, sum) in sums.to_le_bytes().into_iter().enumerate() {
                        frequencies[8 * byte + bit as usize] = sum;
                    }
                }
                frequencies
            },
        )
    }
}
