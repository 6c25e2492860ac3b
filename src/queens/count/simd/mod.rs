//! The vector instructions that the counter needs, behind one interface.
//!
//! The search is written once, over [`Simd`]. A value of an implementing type
//! is the proof that the processor has those instructions. All of the
//! counter's `unsafe` is in this folder.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod portable;
mod sift;

pub(super) use portable::Portable;
pub(super) use sift::{copy_without, move_with};
#[cfg(target_arch = "x86_64")]
pub(super) use {avx2::Avx2, avx512::Avx512};

/// One set of vector instructions.
///
/// # Safety
/// `Vector` and `Step` must be rows of `u64`s in which any bits are valid, and
/// `separate` must return a count no larger than the words in a `Step`.
pub(super) unsafe trait Simd: Copy {
    /// Some 64-bit lanes. It has one bit for each word of a block.
    type Vector: Copy;
    /// The words that are sifted at once.
    type Step: Copy;

    const LANES: usize = size_of::<Self::Vector>() / size_of::<u64>();

    /// Runs `work` with the instructions switched on. Mark it, and all that it
    /// calls, `#[inline(always)]`, or it is compiled without them.
    fn run<R>(self, work: impl FnOnce() -> R) -> R;

    fn splat(self, lane: u64) -> Self::Vector;
    fn and(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn or(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn xor(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn add(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn shift_left(self, a: Self::Vector, bits: u32) -> Self::Vector;
    fn shift_right(self, a: Self::Vector, bits: u32) -> Self::Vector;
    fn is_zero(self, a: Self::Vector) -> bool;

    /// Moves to the front the words that lack bit number `bit`, and in a second
    /// copy those that have it. Also returns how many lack it.
    fn separate(self, words: Self::Step, bit: u32) -> (Self::Step, Self::Step, usize);

    /// Whether [`Simd::pack_bits`] is quick enough to use.
    fn packs_bits(self) -> bool {
        false
    }

    /// The bits of `word` that are in `mask`, moved together at the low end. Unless it
    /// [packs bits](Simd::packs_bits), `mask` must be a run of the lowest bits.
    #[inline(always)]
    fn pack_bits(self, word: u64, _mask: u64) -> u64 {
        word
    }

    /// The first `LANES` of `words`.
    #[inline(always)]
    fn load(self, words: &[u64]) -> Self::Vector {
        // SAFETY: the slice is as long as a vector, in which any bits are valid.
        unsafe { words[..Self::LANES].as_ptr().cast::<Self::Vector>().read_unaligned() }
    }

    #[inline(always)]
    fn lanes(self, vector: &Self::Vector) -> &[u64] {
        // SAFETY: a vector is a row of `LANES` values of `u64`.
        unsafe { std::slice::from_raw_parts(std::ptr::from_ref(vector).cast(), Self::LANES) }
    }
}
