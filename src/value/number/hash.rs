//! Clojure's `hash` and Java's `hashCode` of numbers. They decide the order of maps and sets.

use num_bigint::{BigInt, Sign};

use super::tower::Number;
use super::{BigNumber, Decimal, big};
use crate::value::Value;

/// What `hash` gives. Numbers that are `=` hash alike.
pub(crate) fn hash(number: &Value) -> i32 {
    if let Some(n) = number.as_long() {
        return crate::value::hash::long(n);
    }
    match Number::of(number) {
        Some(Number::Double(0.0)) => 0,
        Some(Number::Decimal(decimal)) => {
            big::or_when_stopped(decimal.stripped().map(|plain| of_decimal(&plain)), 0)
        }
        _ => hash_code(number),
    }
}

/// What `.hashCode` gives.
pub(crate) fn hash_code(number: &Value) -> i32 {
    let folded = |bits: u64| (bits ^ (bits >> 32)) as i32;
    match number {
        Value::Long(n) | Value::SmallBigInt(n) => folded(*n as u64),
        Value::Integer(n) | Value::Short(n) | Value::Byte(n) => *n as i32,
        Value::Double(x) if x.get().is_nan() => 0x7ff8_0000,
        Value::Double(x) => folded(x.get().to_bits()),
        Value::Float(x) if x.get().is_nan() => 0x7fc0_0000,
        Value::Float(x) => (x.get() as f32).to_bits() as i32,
        // A `BigInteger` of one 32-bit digit is its own hash code.
        Value::SmallRatio(ratio) => (ratio.numerator() ^ ratio.denominator()) as i32,
        Value::Big(big) => match &**big {
            BigNumber::Int(n) | BigNumber::JavaInt(n) => of_big(n),
            BigNumber::Ratio(ratio) => of_big(ratio.numer()) ^ of_big(ratio.denom()),
            BigNumber::Decimal(decimal) => of_decimal(decimal),
        },
        _ => 0,
    }
}

fn of_big(n: &BigInt) -> i32 {
    let code = n
        .iter_u32_digits()
        .rev()
        .fold(0i32, |code, digit| code.wrapping_mul(31).wrapping_add(digit as i32));
    if n.sign() == Sign::Minus { code.wrapping_neg() } else { code }
}

fn of_decimal(decimal: &Decimal) -> i32 {
    of_big(&decimal.unscaled).wrapping_mul(31).wrapping_add(decimal.scale)
}
