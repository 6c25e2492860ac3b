//! The kernel for every processor. `wide` maps it to SSE2, NEON or plain integers.

use wide::u64x2;

use super::Simd;

#[derive(Clone, Copy)]
pub(in super::super) struct Portable;

type Vector = [u64x2; 2];

// SAFETY: `u64x2` is two plain `u64`s, and `separate` counts one word at most.
unsafe impl Simd for Portable {
    type Vector = Vector;
    type Step = u64;

    #[inline(never)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }

    #[inline(always)]
    fn splat(self, lane: u64) -> Vector {
        [u64x2::splat(lane); 2]
    }

    #[inline(always)]
    fn and(self, a: Vector, b: Vector) -> Vector {
        [a[0] & b[0], a[1] & b[1]]
    }

    #[inline(always)]
    fn or(self, a: Vector, b: Vector) -> Vector {
        [a[0] | b[0], a[1] | b[1]]
    }

    #[inline(always)]
    fn xor(self, a: Vector, b: Vector) -> Vector {
        [a[0] ^ b[0], a[1] ^ b[1]]
    }

    #[inline(always)]
    fn add(self, a: Vector, b: Vector) -> Vector {
        [a[0] + b[0], a[1] + b[1]]
    }

    #[inline(always)]
    fn shift_left(self, a: Vector, bits: u32) -> Vector {
        [a[0] << bits, a[1] << bits]
    }

    #[inline(always)]
    fn shift_right(self, a: Vector, bits: u32) -> Vector {
        [a[0] >> bits, a[1] >> bits]
    }

    #[inline(always)]
    fn is_zero(self, a: Vector) -> bool {
        (a[0] | a[1]).to_array() == [0; 2]
    }

    #[inline(always)]
    fn separate(self, word: u64, bit: u32) -> (u64, u64, usize) {
        (word, word, usize::from(word & 1 << bit == 0))
    }
}
