//! Sifts a list of words by one bit, without a branch for each word.
//!
//! A whole step is always stored, and the end of the output moves on by the
//! number of words that belong there. So no output outruns its input.

use super::Simd;

/// Steps that are read before any is stored. A processor may hold a load back until it knows where
/// each earlier store goes, which here takes most of a step's work.
const AHEAD: usize = 4;

/// Copies to `out` the words that lack bit number `bit`, in order, and returns
/// how many. `out` must be as long as `words`.
pub(in super::super) fn copy_without<S: Simd>(
    simd: S,
    words: &[u64],
    bit: u32,
    out: &mut [u64],
) -> usize {
    let out = &mut out[..words.len()];
    simd.run(
        #[inline(always)]
        move || {
            let (mut at, mut len) = (0, 0);
            macro_rules! sift {
                ($steps:expr) => {
                    while at + $steps * step_len::<S>() <= words.len() {
                        // SAFETY: the steps fit at `at` in both slices, and `len` is at most `at`.
                        unsafe {
                            for step in read::<[S::Step; $steps]>(words, at) {
                                prefetch(words, at);
                                let (without, _, count) = simd.separate(step, bit);
                                write::<S>(out, len, without);
                                (at, len) = (at + step_len::<S>(), len + count);
                            }
                        }
                    }
                };
            }
            sift!(AHEAD);
            sift!(1);
            for &word in &words[at..] {
                out[len] = word;
                len += usize::from(word >> bit & 1 == 0);
            }
            len
        },
    )
}

/// Moves to `out` the words that have bit number `bit`, and returns how many.
/// The others close ranks. Both keep their order. `out` must be as long as `words`.
pub(in super::super) fn move_with<S: Simd>(
    simd: S,
    words: &mut [u64],
    bit: u32,
    out: &mut [u64],
) -> usize {
    let out = &mut out[..words.len()];
    simd.run(
        #[inline(always)]
        move || {
            let (mut at, mut kept) = (0, 0);
            macro_rules! sift {
                ($steps:expr) => {
                    while at + $steps * step_len::<S>() <= words.len() {
                        // SAFETY: the steps fit at `at` in both slices, and `kept` is at most `at`.
                        unsafe {
                            for step in read::<[S::Step; $steps]>(words, at) {
                                prefetch(words, at);
                                prefetch(out, at - kept);
                                let (without, with, count) = simd.separate(step, bit);
                                write::<S>(words, kept, without);
                                write::<S>(out, at - kept, with);
                                (at, kept) = (at + step_len::<S>(), kept + count);
                            }
                        }
                    }
                };
            }
            sift!(AHEAD);
            sift!(1);
            for at in at..words.len() {
                let word = words[at];
                (words[kept], out[at - kept]) = (word, word);
                kept += usize::from(word >> bit & 1 == 0);
            }
            words.len() - kept
        },
    )
}

/// Long lists have left the near caches by the time that they are sifted again.
#[inline(always)]
fn prefetch(_words: &[u64], _at: usize) {
    // SAFETY: a prefetch reads nothing, so any address will do, and every x86-64 has it.
    #[cfg(target_arch = "x86_64")]
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        const DISTANCE: usize = 256;
        _mm_prefetch::<_MM_HINT_T0>(_words.as_ptr().wrapping_add(_at + DISTANCE).cast());
    }
}

const fn step_len<S: Simd>() -> usize {
    size_of::<S::Step>() / size_of::<u64>()
}

/// # Safety
/// `Steps` must be a row of steps, and fit in `words` at `at`.
#[inline(always)]
unsafe fn read<Steps>(words: &[u64], at: usize) -> Steps {
    debug_assert!(at + size_of::<Steps>() / size_of::<u64>() <= words.len());
    // SAFETY: the caller keeps it in bounds, and any bits are a valid step.
    unsafe { words.as_ptr().add(at).cast::<Steps>().read_unaligned() }
}

/// # Safety
/// A whole step must fit in `words` at `at`.
#[inline(always)]
unsafe fn write<S: Simd>(words: &mut [u64], at: usize, step: S::Step) {
    debug_assert!(at + step_len::<S>() <= words.len());
    // SAFETY: the caller keeps it in bounds, and a step is a row of `u64`s.
    unsafe { words.as_mut_ptr().add(at).cast::<S::Step>().write_unaligned(step) }
}
