//! The costly operations on big integers, bounded in size and open to interruption.
//!
//! num-bigint does the work, but cannot be stopped. So a large job is split in halves until each
//! piece takes a few milliseconds, and the meter is checked between the pieces.

use num_bigint::{BigInt, BigUint, Sign};
use num_integer::Integer;
use num_traits::{One, Zero};

use crate::value::error::BadData;
use crate::value::{JavaClass, Result, meter};

/// No product, power or shift may be longer: about ten million digits.
const MAX_BITS: u64 = 1 << 25;
/// The most that is left to num-bigint in one piece, as the product of two lengths in bits.
const PIECE: u64 = 1 << 36;
/// The most digits that are read or written in one piece.
const PIECE_DIGITS: usize = 1 << 14;

#[inline]
pub(crate) fn check_size(bits: u64) -> Result<()> {
    if bits <= MAX_BITS {
        return Ok(());
    }
    Err(BadData::TooManyDigits
        .throw(JavaClass::ArithmeticException, "BigInteger would overflow supported range"))
}

/// For callers that cannot fail. A stop stays raised, so the next check of the meter reports it.
pub(super) fn or_when_stopped<T>(result: Result<T>, stand_in: T) -> T {
    result.unwrap_or_else(|thrown| {
        thrown.catch();
        stand_in
    })
}

fn split(n: &BigUint, bits: u64) -> (BigUint, BigUint) {
    let high = n >> bits;
    let low = n - (&high << bits);
    (high, low)
}

#[inline]
pub(crate) fn multiply(a: &BigInt, b: &BigInt) -> Result<BigInt> {
    check_size(a.bits() + b.bits())?;
    Ok(BigInt::from_biguint(a.sign() * b.sign(), multiply_unsigned(a.magnitude(), b.magnitude())?))
}

#[inline]
fn multiply_unsigned(a: &BigUint, b: &BigUint) -> Result<BigUint> {
    meter::check()?;
    if a.bits().saturating_mul(b.bits()) <= PIECE { Ok(a * b) } else { multiply_in_pieces(a, b) }
}

/// Karatsuba's three half-size products.
fn multiply_in_pieces(a: &BigUint, b: &BigUint) -> Result<BigUint> {
    let half = a.bits().max(b.bits()) / 2;
    let ((a_high, a_low), (b_high, b_low)) = (split(a, half), split(b, half));
    let (high, low) = (multiply_unsigned(&a_high, &b_high)?, multiply_unsigned(&a_low, &b_low)?);
    let middle = multiply_unsigned(&(a_high + a_low), &(b_high + b_low))? - &high - &low;
    Ok((((high << half) + middle) << half) + low)
}

/// The quotient, rounded towards zero, and the remainder.
pub(crate) fn div_rem(a: &BigInt, b: &BigInt) -> Result<(BigInt, BigInt)> {
    let (quotient, rest) = div_rem_unsigned(a.magnitude(), b.magnitude())?;
    Ok((BigInt::from_biguint(a.sign() * b.sign(), quotient), BigInt::from_biguint(a.sign(), rest)))
}

pub(super) fn div_rem_unsigned(a: &BigUint, b: &BigUint) -> Result<(BigUint, BigUint)> {
    meter::check()?;
    if b.is_zero() {
        return Err(super::divide_by_zero());
    }
    let quotient_bits = a.bits().saturating_sub(b.bits());
    if quotient_bits.saturating_mul(b.bits()) <= PIECE / 2 {
        return Ok(a.div_rem(b));
    }
    if b.bits() > quotient_bits + 128 {
        // The leading bits decide a short quotient, to within one.
        let ignored = b.bits() - quotient_bits - 64;
        let mut quotient = div_rem_unsigned(&(a >> ignored), &(b >> ignored))?.0;
        let mut product = multiply_unsigned(&quotient, b)?;
        while product > *a {
            quotient -= 1u32;
            product -= b;
        }
        return Ok((quotient, a - product));
    }
    let half = quotient_bits / 2;
    let (high, low) = split(a, half);
    let (upper, rest) = div_rem_unsigned(&high, b)?;
    let (lower, rest) = div_rem_unsigned(&((rest << half) + low), b)?;
    Ok(((upper << half) + lower, rest))
}

pub(crate) fn pow(base: &BigInt, exponent: u64) -> Result<BigInt> {
    check_size(base.bits().saturating_sub(1).saturating_mul(exponent))?;
    let mut power = BigInt::one();
    for bit in (0..u64::BITS - exponent.leading_zeros()).rev() {
        power = multiply(&power, &power)?;
        if exponent >> bit & 1 == 1 {
            power = multiply(&power, base)?;
        }
    }
    Ok(power)
}

pub(crate) fn power_of_ten(exponent: u64) -> Result<BigInt> {
    if exponent <= 38 { Ok(10u128.pow(exponent as u32).into()) } else { pow(&10.into(), exponent) }
}

/// The digits of `n`, after a minus sign if it is negative. The radix is from 2 to 36.
pub(crate) fn to_text(n: &BigInt, radix: u32) -> Result<String> {
    if radix.is_power_of_two() || n.bits() <= 3 * PIECE_DIGITS as u64 {
        return Ok(n.to_str_radix(radix));
    }
    let mut powers = vec![BigUint::from(radix).pow(PIECE_DIGITS as u32)];
    while let Some(last) = powers.last().filter(|last| 2 * last.bits() - 2 < n.bits()) {
        powers.push(multiply_unsigned(last, last)?);
    }
    let mut padded = String::new();
    write_padded(n.magnitude(), radix, &powers, &mut padded)?;
    Ok([if n.sign() == Sign::Minus { "-" } else { "" }, padded.trim_start_matches('0')].concat())
}

/// Each of `powers` is the square of the one before, and `n` is less than the square of the last.
fn write_padded(n: &BigUint, radix: u32, powers: &[BigUint], out: &mut String) -> Result<()> {
    let Some((power, smaller)) = powers.split_last() else {
        let digits = n.to_str_radix(radix);
        out.extend(std::iter::repeat_n('0', PIECE_DIGITS.saturating_sub(digits.len())));
        out.push_str(&digits);
        return Ok(());
    };
    let (high, low) = div_rem_unsigned(n, power)?;
    write_padded(&high, radix, smaller, out)?;
    write_padded(&low, radix, smaller, out)
}

/// The number with these digits, most significant first. Each is less than the radix.
pub(super) fn from_digits(digits: &[u8], radix: u32) -> Result<BigInt> {
    if digits.len() <= PIECE_DIGITS {
        return Ok(BigInt::from_radix_be(Sign::Plus, digits, radix).unwrap_or_default());
    }
    check_size(digits.len() as u64 * u64::from(radix.ilog2()))?;
    let (high, low) = digits.split_at(digits.len() / 2);
    Ok(multiply(&from_digits(high, radix)?, &pow(&radix.into(), low.len() as u64)?)?
        + from_digits(low, radix)?)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::value::number::gcd;

    fn random(rng: &mut fastrand::Rng, words: usize) -> BigInt {
        // Runs of zeros and of ones bring out carries and wrong first guesses.
        let words = (0..words * 2)
            .map(|_| [0, u32::MAX, rng.u32(..), rng.u32(..)][rng.usize(..4)])
            .collect();
        BigInt::new(if rng.bool() { Sign::Plus } else { Sign::Minus }, words)
    }

    #[test]
    fn work_done_in_pieces_agrees_with_num_bigint() {
        let mut rng = fastrand::Rng::with_seed(1);
        for (long, short) in [(9000, 4500), (9000, 7000), (40_000, 500)] {
            let (a, b) = (random(&mut rng, long), random(&mut rng, short));
            assert!(multiply(&a, &b).unwrap() == &a * &b);
            assert!(div_rem(&a, &b).unwrap() == a.div_rem(&b));
        }
        for words in [800, 851, 1702, 3000] {
            let n = random(&mut rng, words);
            let text = to_text(&n, 10).unwrap();
            assert!(text == n.to_string());
            assert!(crate::value::number::parse::big_integer(&text, 10).unwrap() == n);
        }
    }

    #[test]
    fn lehmers_gcd_agrees_with_num_bigint() {
        let mut rng = fastrand::Rng::with_seed(2);
        for _ in 0..3000 {
            let [a, b, factor] =
                [8, 8, 3].map(|most| rng.usize(..=most)).map(|words| random(&mut rng, words));
            let (a, b) = (a * &factor, b * &factor);
            assert_eq!(gcd(&a, &b).unwrap(), a.gcd(&b), "{a} and {b}");
        }
    }
}
