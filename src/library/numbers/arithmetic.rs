//! The arithmetic operators of `clojure.core`.

use crate::value::{Expected, Result, Value, number};

const ONE: Value = Value::Long(1);

/// Applies `operator` from left to right.
#[inline(always)]
pub(super) fn fold(
    operator: impl Fn(&Value, &Value) -> Result<Value>,
    x: &Value,
    y: &Value,
    more: &[Value],
) -> Result<Value> {
    more.iter().try_fold(operator(x, y)?, |total, next| operator(&total, next))
}

/// A lone operand comes back as it is. The JVM only casts it, which nil survives.
pub(super) fn lone(x: Value) -> Result<Value> {
    if x.is_number() || x.is_nil() { Ok(x) } else { Err(x.is_not(Expected::Number)) }
}

fn step(name: &'static str, x: &Value, by: i64) -> Result<Value> {
    match x {
        Value::Long(n) => {
            Ok(n.checked_add(by).ok_or_else(|| number::overflow(name, &[*n]))?.into())
        }
        _ => number::add(x, &by.into()),
    }
}

natives! { "clojure.core";
    /// Adds the numbers; with none, gives 0. A sum too large for a long is an error: `+'` gives a
    /// big integer instead.
    ///
    /// (+ 1 2 3) => 6
    /// (+ 1/2 0.25) => 0.75
    #[apply(in_batches)]
    "+" fn() -> i64 { 0 }
        fn(x: Value) -> Value { lone(x)? }
        fn(x: &Value, y: &Value) -> Value { number::add(x, y)? }
        fn(x: &Value, y: &Value; more) -> Value { fold(number::add, x, y, more)? }

    /// Takes each later number away from the first. Given one number, changes its sign. A result
    /// too large for a long is an error: `-'` gives a big integer instead.
    ///
    /// (- 10 3 2) => 5
    /// (- 4) => -4
    "-" fn(x: &Value) -> Value { number::negate(x)? }
        fn(x: &Value, y: &Value) -> Value { number::subtract(x, y)? }
        fn(x: &Value, y: &Value; more) -> Value { fold(number::subtract, x, y, more)? }

    /// Multiplies the numbers; with none, gives 1. A product too large for a long is an error:
    /// `*'` gives a big integer instead.
    ///
    /// (* 2 3 4) => 24
    #[apply(in_batches)]
    "*" fn() -> i64 { 1 }
        fn(x: Value) -> Value { lone(x)? }
        fn(x: &Value, y: &Value) -> Value { number::multiply(x, y)? }
        fn(x: &Value, y: &Value; more) -> Value { fold(number::multiply, x, y, more)? }

    /// Divides the first number by each later one. Given one number, divides 1 by it. Integers
    /// that do not divide evenly give an exact ratio; `quot` drops the fraction.
    ///
    /// (/ 12 3) => 4
    /// (/ 6 4) => 3/2
    /// (/ 6.0 4) => 1.5
    "/" fn(x: &Value) -> Value { number::divide(&ONE, x)? }
        fn(x: &Value, y: &Value) -> Value { number::divide(x, y)? }
        fn(x: &Value, y: &Value; more) -> Value { fold(number::divide, x, y, more)? }

    /// Like `+`, but a sum too large for a long becomes a big integer.
    ///
    /// (+' 9223372036854775807 1) => 9223372036854775808N
    #[apply(in_batches)]
    "+'" fn() -> i64 { 0 }
         fn(x: Value) -> Value { lone(x)? }
         fn(x: &Value, y: &Value; more) -> Value { fold(number::add_promoting, x, y, more)? }

    /// Like `-`, but a result too large for a long becomes a big integer.
    "-'" fn(x: &Value) -> Value { number::negate_promoting(x)? }
         fn(x: &Value, y: &Value; more) -> Value { fold(number::subtract_promoting, x, y, more)? }

    /// Like `*`, but a product too large for a long becomes a big integer.
    ///
    /// (*' 4294967296 4294967296) => 18446744073709551616N
    #[apply(in_batches)]
    "*'" fn() -> i64 { 1 }
         fn(x: Value) -> Value { lone(x)? }
         fn(x: &Value, y: &Value; more) -> Value { fold(number::multiply_promoting, x, y, more)? }

    /// One more than `x`.
    ///
    /// (inc 7) => 8
    "inc" fn(x: &Value) -> Value { step("inc", x, 1)? }

    /// One less than `x`.
    ///
    /// (dec 7) => 6
    "dec" fn(x: &Value) -> Value { step("dec", x, -1)? }

    /// Like `inc`, but past the largest long it gives a big integer.
    "inc'" fn(x: &Value) -> Value { number::add_promoting(x, &ONE)? }

    /// Like `dec`, but past the smallest long it gives a big integer.
    "dec'" fn(x: &Value) -> Value { number::add_promoting(x, &Value::Long(-1))? }

    /// Divides `num` by `div` and drops the fraction, so rounding towards zero.
    ///
    /// (quot 17 5) => 3
    /// (quot -17 5) => -3
    "quot" fn(num: &Value, div: &Value) -> Value { number::quotient(num, div)? }

    /// What `quot` leaves over. It has the sign of `num`.
    ///
    /// (rem 17 5) => 2
    /// (rem -17 5) => -2
    "rem" fn(num: &Value, div: &Value) -> Value { number::remainder(num, div)? }

    /// Wraps `num` round as on a clock of `div` hours. The result has the sign of `div`.
    ///
    /// (mod 17 5) => 2
    /// (mod -17 5) => 3
    "mod" fn(num: &Value, div: &Value) -> Value { number::modulo(num, div)? }

    /// The distance of `a` from zero. The smallest long has no opposite, and stays as it is.
    ///
    /// (abs -3) => 3
    "abs" fn(a: &Value) -> Value { number::abs(a)? }

    /// A random double, at least 0 and less than `n`, which is 1 by default.
    "rand" fn() -> f64 { fastrand::f64() }
           fn(n: f64) -> f64 { n * fastrand::f64() }

    /// A random integer, at least 0 and less than `n`.
    ///
    /// (< -1 (rand-int 6) 6) => true
    "rand-int" fn(n: f64) -> Value { super::coercion::int(&(n * fastrand::f64()).into())? }
}
