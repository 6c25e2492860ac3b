//! Greatest common divisors: Stein's algorithm for words, and Lehmer's for big integers.

use num_bigint::{BigInt, BigUint};
use num_traits::ToPrimitive;

use super::big;
use crate::value::{Result, meter};

#[inline]
pub(super) fn word_gcd(a: u64, b: u64) -> u64 {
    let (small, large) = (a.min(b), a.max(b));
    if small <= 1 {
        return if small == 0 { large } else { 1 };
    }
    // One division first, since subtraction is slow to close a wide gap.
    let (mut a, mut b) = (small, large % small);
    if b == 0 {
        return a;
    }
    let twos = (a | b).trailing_zeros();
    a >>= a.trailing_zeros();
    while b != 0 {
        b >>= b.trailing_zeros();
        (a, b) = (a.min(b), a.abs_diff(b));
    }
    a << twos
}

pub(crate) fn gcd(a: &BigInt, b: &BigInt) -> Result<BigInt> {
    let (a, b) = (a.magnitude(), b.magnitude());
    let (large, small) = if a >= b { (a, b) } else { (b, a) };
    if let Some(word) = small.to_u64() {
        return Ok(gcd_with_word(large, word));
    }
    let (mut large, mut small) = (large.to_u64_digits(), small.to_u64_digits());
    while small.len() > 1 {
        meter::check()?;
        match Steps::from_leading_bits(&large, &small) {
            Some(steps) => steps.apply(&mut large, &mut small),
            None => {
                let rest = big::div_rem_unsigned(&from_words(&large), &from_words(&small))?.1;
                large = std::mem::replace(&mut small, rest.to_u64_digits());
            }
        }
    }
    Ok(gcd_with_word(&from_words(&large), small.first().copied().unwrap_or(0)))
}

fn gcd_with_word(large: &BigUint, word: u64) -> BigInt {
    match word {
        0 => large.clone().into(),
        1 => word.into(),
        _ => word_gcd(large.to_u64().or_else(|| (large % word).to_u64()).unwrap_or(0), word).into(),
    }
}

fn from_words(words: &[u64]) -> BigUint {
    BigUint::new(words.iter().flat_map(|&word| [word as u32, (word >> 32) as u32]).collect())
}

/// Several steps of Euclid's algorithm in one: each row gives a new number from the old two.
struct Steps([[i64; 2]; 2]);

impl Steps {
    /// The steps that the leading 62 bits decide, if there are any. `large` has two words or more.
    fn from_leading_bits(large: &[u64], small: &[u64]) -> Option<Steps> {
        let top = large.len() - 1;
        let leading = |words: &[u64]| {
            let word = |index| u128::from(words.get(index).copied().unwrap_or(0));
            ((word(top) << 64 | word(top - 1)) << large[top].leading_zeros() >> 66) as i64
        };
        let (mut x, mut y) = (leading(large), leading(small));
        let [[mut a, mut b], [mut c, mut d]] = [[1, 0], [0, 1]];
        while y + c > 0 && y + d > 0 {
            // The true quotient lies between these two.
            let quotient = (x + a) / (y + c);
            if quotient != (x + b) / (y + d) {
                break;
            }
            (a, b, c, d) = (c, d, a - quotient * c, b - quotient * d);
            (x, y) = (y, x - quotient * y);
        }
        (b != 0).then_some(Steps([[a, b], [c, d]]))
    }

    fn apply(&self, large: &mut Vec<u64>, small: &mut Vec<u64>) {
        let [[a, b], [c, d]] = self.0.map(|row| row.map(i128::from));
        small.resize(large.len(), 0);
        let (mut first, mut second) = (0, 0);
        for (x, y) in large.iter_mut().zip(small.iter_mut()) {
            first = (first >> 64) + a * i128::from(*x) + b * i128::from(*y);
            second = (second >> 64) + c * i128::from(*x) + d * i128::from(*y);
            (*x, *y) = (first as u64, second as u64);
        }
        for words in [large, small] {
            words.truncate(words.iter().rposition(|&word| word != 0).map_or(0, |top| top + 1));
        }
    }
}
