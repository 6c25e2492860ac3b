//! The functions of `java.lang.Math` that Rust's standard library lacks or defines otherwise.
//! `clojure.math` and the `Math` class share them.

use crate::value::{Result, number};

/// Unlike C's, it gives NaN for 1 to a power that is not finite.
pub(crate) fn pow(base: f64, exponent: f64) -> f64 {
    if base.abs() == 1.0 && !exponent.is_finite() { f64::NAN } else { base.powf(exponent) }
}

/// Java's is one step off for a point just left of the y axis.
pub(crate) fn atan2(y: f64, x: f64) -> f64 {
    let upper_word = |z: f64| (z.abs().to_bits() >> 32) as i64;
    match x < 0.0 && y.is_finite() && (upper_word(y) - upper_word(x)) >> 20 > 60 {
        true => std::f64::consts::FRAC_PI_2.next_up().copysign(y),
        false => libm::atan2(y, x),
    }
}

/// The nearest long; a half goes up.
pub(crate) fn round(x: f64) -> i64 {
    let below = x.floor();
    (if x - below >= 0.5 { below + 1.0 } else { below }) as i64
}

pub(crate) fn signum(x: f64) -> f64 {
    if x == 0.0 { x } else { x.signum() }
}

pub(crate) fn ulp(x: f64) -> f64 {
    match x.abs() {
        f64::INFINITY => f64::INFINITY,
        f64::MAX => f64::MAX - f64::MAX.next_down(),
        size => size.next_up() - size,
    }
}

pub(crate) fn exponent(x: f64) -> i32 {
    (x.to_bits() >> 52 & 0x7ff) as i32 - 1023
}

pub(crate) fn floor_div(x: i64, y: i64) -> Result<i64> {
    let rest = floor_mod(x, y)?;
    Ok(x.wrapping_div(y) - i64::from(rest != x.wrapping_rem(y)))
}

pub(crate) fn floor_mod(x: i64, y: i64) -> Result<i64> {
    if y == 0 {
        return Err(number::long_division_by_zero());
    }
    let rest = x.wrapping_rem(y);
    Ok(if rest != 0 && (rest < 0) != (y < 0) { rest + y } else { rest })
}

/// The result of a checked `operator`, or its overflow error.
pub(crate) fn exact(result: Option<i64>, operator: &'static str, operands: &[i64]) -> Result<i64> {
    result.ok_or_else(|| number::overflow(operator, operands))
}
