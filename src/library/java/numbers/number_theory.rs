//! Roots, modular arithmetic and primes for `BigInteger`, in steps that can be interrupted.

use num_bigint::BigInt;
use num_traits::{One, Signed, ToPrimitive, Zero};

use super::arithmetic_error;
use crate::value::Result;
use crate::value::number::big;

/// No composite number below 2^81 passes Miller and Rabin's test for all of these.
const WITNESSES: [u32; 13] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41];
/// For larger numbers, each random witness leaves at most a quarter of the doubt.
const RANDOM_WITNESSES: usize = 12;
const PROVEN_BITS: u64 = 81;
/// The first prime that is not a witness. Below its square, dividing by the witnesses is enough.
const NEXT_PRIME: u32 = 43;
/// Up to these sizes, `num_bigint` is done before anyone would press Ctrl-C.
const QUICK_POWER_BITS: u64 = 2048;
const QUICK_ROOT_BITS: u64 = 4096;

/// The remainder from 0 up to the modulus.
pub(super) fn modulo(n: &BigInt, modulus: &BigInt) -> Result<BigInt> {
    if !modulus.is_positive() {
        return Err(arithmetic_error("BigInteger: modulus not positive"));
    }
    let rest = big::div_rem(n, modulus)?.1;
    Ok(if rest.is_negative() { rest + modulus } else { rest })
}

pub(super) fn modular_inverse(n: &BigInt, modulus: &BigInt) -> Result<BigInt> {
    // Each pair is a remainder of Euclid's algorithm, and the multiple of `n` that leaves it.
    let mut larger = (modulus.clone(), BigInt::ZERO);
    let mut smaller = (modulo(n, modulus)?, BigInt::one());
    while !smaller.0.is_zero() {
        let (quotient, rest) = big::div_rem(&larger.0, &smaller.0)?;
        let multiple = larger.1 - big::multiply(&quotient, &smaller.1)?;
        larger = std::mem::replace(&mut smaller, (rest, multiple));
    }
    match larger.0.is_one() {
        true => modulo(&larger.1, modulus),
        false => Err(arithmetic_error("BigInteger not invertible.")),
    }
}

pub(super) fn modular_power(base: &BigInt, exponent: &BigInt, modulus: &BigInt) -> Result<BigInt> {
    let reduce = if exponent.is_negative() { modular_inverse } else { modulo };
    let (base, exponent) = (reduce(base, modulus)?, exponent.abs());
    if modulus.bits().max(exponent.bits()) <= QUICK_POWER_BITS {
        return Ok(base.modpow(&exponent, modulus));
    }
    let mut power = modulo(&BigInt::one(), modulus)?;
    for bit in (0..exponent.bits()).rev() {
        power = modulo(&big::multiply(&power, &power)?, modulus)?;
        if exponent.bit(bit) {
            power = modulo(&big::multiply(&power, &base)?, modulus)?;
        }
    }
    Ok(power)
}

/// The whole part of the square root.
pub(super) fn square_root(n: &BigInt) -> Result<BigInt> {
    if n.is_negative() {
        return Err(arithmetic_error("Negative BigInteger"));
    }
    if n.bits() <= QUICK_ROOT_BITS {
        return Ok(n.sqrt());
    }
    // The root of the upper half is a guess from above, which Newton's steps bring down.
    let quarter = n.bits() / 4;
    let mut root: BigInt = (square_root(&(n >> (2 * quarter)))? + 1) << quarter;
    loop {
        let better = (big::div_rem(n, &root)?.0 + &root) >> 1;
        if better >= root {
            return Ok(root);
        }
        root = better;
    }
}

/// `n` is not negative.
pub(super) fn is_prime(n: &BigInt) -> Result<bool> {
    if let Some(factor) = WITNESSES.into_iter().find(|&prime| (n % prime).is_zero()) {
        return Ok(n.to_u32() == Some(factor));
    }
    if let Some(small) = n.to_u32().filter(|small| *small < NEXT_PRIME.pow(2)) {
        return Ok(small > 1);
    }
    let below: BigInt = n - 1;
    let twos = below.trailing_zeros().unwrap_or(0);
    let random = std::iter::repeat_with(|| fastrand::u32(NEXT_PRIME..));
    let random = random.take(if n.bits() > PROVEN_BITS { RANDOM_WITNESSES } else { 0 });
    'witnesses: for witness in WITNESSES.into_iter().chain(random) {
        let mut power = modular_power(&witness.into(), &(&below >> twos), n)?;
        if power.is_one() {
            continue;
        }
        for _ in 0..twos {
            if power == below {
                continue 'witnesses;
            }
            power = modulo(&big::multiply(&power, &power)?, n)?;
        }
        return Ok(false);
    }
    Ok(true)
}

pub(super) fn next_prime(n: &BigInt) -> Result<BigInt> {
    if n.is_negative() {
        return Err(arithmetic_error(format!("start < 0: {}", big::to_text(n, 10)?)));
    }
    let mut candidate = n + 1;
    while !is_prime(&candidate)? {
        candidate += 1;
    }
    Ok(candidate)
}
