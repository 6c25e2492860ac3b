//! The kernel for x86-64 processors with AVX-512.

use std::arch::x86_64::*;

use super::{Avx2, Simd};

/// Proof that the processor has AVX-512F, and all that [`Avx2`] proves.
#[derive(Clone, Copy)]
pub(in super::super) struct Avx512(());

impl Avx512 {
    pub(in super::super) fn detect() -> Option<Self> {
        Avx2::detect()?;
        is_x86_feature_detected!("avx512f").then_some(Self(()))
    }
}

// SAFETY: the register is a row of `u64`s, and `separate` counts eight bits. Each
// block below needs only the instructions that `self` is the proof of.
unsafe impl Simd for Avx512 {
    type Vector = __m512i;
    type Step = __m512i;

    #[inline(always)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx512f,avx2,bmi1,bmi2,popcnt")]
        fn enabled<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: `self` proves that the processor has these instructions.
        unsafe { enabled(work) }
    }

    #[inline(always)]
    fn splat(self, lane: u64) -> __m512i {
        // SAFETY: `self` proves that the processor has these instructions.
        unsafe { _mm512_set1_epi64(lane as i64) }
    }

    #[inline(always)]
    fn and(self, a: __m512i, b: __m512i) -> __m512i {
        // SAFETY: `self` proves that the processor has these instructions.
        unsafe { _mm512_and_si512(a, b) }
    }

    #[inline(always)]
    fn or(self, a: __m512i, b: __m512i) -> __m512i {
        // SAFETY: `self` proves that the processor has these instructions.
        unsafe { _mm512_or_si512(a, b) }
    }

    #[inline(always)]
    fn xor(self, a: __m512i, b: __m512i) -> __m512i {
        // SAFETY: `self` proves that the processor has these instructions.
        unsafe { _mm512_xor_si512(a, b) }
    }

    #[inline(always)]
    fn add(self, a: __m512i, b: __m512i) -> __m512i {
        // SAFETY: `self` proves that the processor has these instructions.
        unsafe { _mm512_add_epi64(a, b) }
    }

    #[inline(always)]
    fn shift_left(self, a: __m512i, bits: u32) -> __m512i {
        // SAFETY: `self` proves that the processor has these instructions.
        unsafe { _mm512_sllv_epi64(a, self.splat(bits.into())) }
    }

    #[inline(always)]
    fn shift_right(self, a: __m512i, bits: u32) -> __m512i {
        // SAFETY: `self` proves that the processor has these instructions.
        unsafe { _mm512_srlv_epi64(a, self.splat(bits.into())) }
    }

    #[inline(always)]
    fn is_zero(self, a: __m512i) -> bool {
        // SAFETY: `self` proves that the processor has these instructions.
        unsafe { _mm512_test_epi64_mask(a, a) == 0 }
    }

    fn packs_bits(self) -> bool {
        true
    }

    #[inline(always)]
    fn pack_bits(self, word: u64, mask: u64) -> u64 {
        // SAFETY: `self` proves that the processor has these instructions.
        unsafe { _pext_u64(word, mask) }
    }

    #[inline(always)]
    fn separate(self, words: __m512i, bit: u32) -> (__m512i, __m512i, usize) {
        // Compressing in a register, since compressing to memory is very slow on Zen 4.
        // SAFETY: `self` proves that the processor has these instructions.
        unsafe {
            let without = _mm512_testn_epi64_mask(words, self.splat(1 << bit));
            (
                _mm512_maskz_compress_epi64(without, words),
                _mm512_maskz_compress_epi64(!without, words),
                without.count_ones() as usize,
            )
        }
    }
}
