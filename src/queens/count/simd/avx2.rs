//! The kernel for x86-64 processors with AVX2.

use std::arch::x86_64::*;

use super::Simd;

/// Proof that the processor has AVX2, BMI1, BMI2 and POPCNT.
#[derive(Clone, Copy)]
pub(in super::super) struct Avx2 {
    has_quick_pext: bool,
}

impl Avx2 {
    pub(in super::super) fn detect() -> Option<Self> {
        let present = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt");
        // AMD's (only they have SSE4a) took hundreds of cycles over it, until Zen 3 brought VAES too.
        let has_quick_pext = !is_x86_feature_detected!("sse4a") || is_x86_feature_detected!("vaes");
        present.then_some(Self { has_quick_pext })
    }
}

/// For each set among four words, two shuffles of half-words: one moves the other
/// words to the front, and one moves the set.
static PACKINGS: [[__m256i; 2]; 16] = {
    let mut shuffles = [[[0u32; 8]; 2]; 16];
    let mut set = 0;
    while set < 16 {
        let (mut word, mut ends) = (0, [0; 2]);
        while word < 4 {
            let side = set >> word & 1;
            shuffles[set][side][ends[side]] = 2 * word;
            shuffles[set][side][ends[side] + 1] = 2 * word + 1;
            ends[side] += 2;
            word += 1;
        }
        set += 1;
    }
    // SAFETY: both types are 1024 plain bytes.
    unsafe { std::mem::transmute(shuffles) }
};

type Vector = [__m256i; 2];

// SAFETY: the registers are rows of `u64`s, and `separate` counts four bits. Each
// block below needs only the instructions that `self` is the proof of.
unsafe impl Simd for Avx2 {
    type Vector = Vector;
    type Step = __m256i;

    #[inline(always)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        fn enabled<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: `self` proves that the processor has these instructions.
        unsafe { enabled(work) }
    }

    #[inline(always)]
    fn splat(self, lane: u64) -> Vector {
        // SAFETY: `self` proves that the processor has these instructions.
        unsafe { [_mm256_set1_epi64x(lane as i64); 2] }
    }

    #[inline(always)]
    fn and(self, a: Vector, b: Vector) -> Vector {
        // SAFETY: `self` proves that the processor has these instructions.
        unsafe { [_mm256_and_si256(a[0], b[0]), _mm256_and_si256(a[1], b[1])] }
    }

    #[inline(always)]
    fn or(self, a: Vector, b: Vector) -> Vector {
        // SAFETY: `self` proves that the processor has these instructions.
        unsafe { [_mm256_or_si256(a[0], b[0]), _mm256_or_si256(a[1], b[1])] }
    }

    #[inline(always)]
    fn xor(self, a: Vector, b: Vector) -> Vector {
        // SAFETY: `self` proves that the processor has these instructions.
        unsafe { [_mm256_xor_si256(a[0], b[0]), _mm256_xor_si256(a[1], b[1])] }
    }

    #[inline(always)]
    fn add(self, a: Vector, b: Vector) -> Vector {
        // SAFETY: `self` proves that the processor has these instructions.
        unsafe { [_mm256_add_epi64(a[0], b[0]), _mm256_add_epi64(a[1], b[1])] }
    }

    #[inline(always)]
    fn shift_left(self, a: Vector, bits: u32) -> Vector {
        // SAFETY: `self` proves that the processor has these instructions.
        unsafe {
            let bits = _mm_cvtsi32_si128(bits as i32);
            [_mm256_sll_epi64(a[0], bits), _mm256_sll_epi64(a[1], bits)]
        }
    }

    #[inline(always)]
    fn shift_right(self, a: Vector, bits: u32) -> Vector {
        // SAFETY: `self` proves that the processor has these instructions.
        unsafe {
            let bits = _mm_cvtsi32_si128(bits as i32);
            [_mm256_srl_epi64(a[0], bits), _mm256_srl_epi64(a[1], bits)]
        }
    }

    #[inline(always)]
    fn is_zero(self, a: Vector) -> bool {
        // SAFETY: `self` proves that the processor has these instructions.
        unsafe {
            let any = _mm256_or_si256(a[0], a[1]);
            _mm256_testz_si256(any, any) != 0
        }
    }

    fn packs_bits(self) -> bool {
        self.has_quick_pext
    }

    #[inline(always)]
    fn pack_bits(self, word: u64, mask: u64) -> u64 {
        // SAFETY: `self` proves that the processor has these instructions.
        if self.has_quick_pext { unsafe { _pext_u64(word, mask) } } else { word }
    }

    #[inline(always)]
    fn separate(self, words: __m256i, bit: u32) -> (__m256i, __m256i, usize) {
        // SAFETY: `self` proves that the processor has these instructions.
        unsafe {
            let signs = _mm256_sllv_epi64(words, _mm256_set1_epi64x(63 - i64::from(bit)));
            let with = _mm256_movemask_pd(_mm256_castsi256_pd(signs)) as usize & 15;
            (
                _mm256_permutevar8x32_epi32(words, PACKINGS[with][0]),
                _mm256_permutevar8x32_epi32(words, PACKINGS[with][1]),
                4 - with.count_ones() as usize,
            )
        }
    }
}
