//! Sifts a list of words by one bit, without a branch for each word.
//!
//! A whole step is always stored, and the end of the output moves on by the
//! number of words that belong there. So no output outruns its input.

use super::Simd;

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
            let steps = words.chunks_exact(step_len::<S>());
            let (tail, mut len) = (steps.remainder(), 0);
            for step in steps {
                // SAFETY: `len` is at most the offset of `step`, so a step fits there in `out`.
                unsafe {
                    let (without, _, count) = simd.separate(read::<S>(step, 0), bit);
                    write::<S>(out, len, without);
                    len += count;
                }
            }
            for &word in tail {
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
            let tail = words.len() - words.len() % step_len::<S>();
            let mut kept = 0;
            for at in (0..tail).step_by(step_len::<S>()) {
                // SAFETY: a step fits at `at` in both slices, and `kept` is at most `at`.
                unsafe {
                    let (without, with, count) = simd.separate(read::<S>(words, at), bit);
                    write::<S>(words, kept, without);
                    write::<S>(out, at - kept, with);
                    kept += count;
                }
            }
            for at in tail..words.len() {
                let word = words[at];
                (words[kept], out[at - kept]) = (word, word);
                kept += usize::from(word >> bit & 1 == 0);
            }
            words.len() - kept
        },
    )
}

const fn step_len<S: Simd>() -> usize {
    size_of::<S::Step>() / size_of::<u64>()
}

/// # Safety
/// A whole step must fit in `words` at `at`.
#[inline(always)]
unsafe fn read<S: Simd>(words: &[u64], at: usize) -> S::Step {
    debug_assert!(at + step_len::<S>() <= words.len());
    // SAFETY: the caller keeps it in bounds, and any bits are a valid step.
    unsafe { words.as_ptr().add(at).cast::<S::Step>().read_unaligned() }
}

/// # Safety
/// A whole step must fit in `words` at `at`.
#[inline(always)]
unsafe fn write<S: Simd>(words: &mut [u64], at: usize, step: S::Step) {
    debug_assert!(at + step_len::<S>() <= words.len());
    // SAFETY: the caller keeps it in bounds, and a step is a row of `u64`s.
    unsafe { words.as_mut_ptr().add(at).cast::<S::Step>().write_unaligned(step) }
}
