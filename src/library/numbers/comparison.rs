//! Comparing numbers, and telling their kinds apart.

use std::cmp::Ordering::{self, Equal, Greater, Less};

use num_integer::Integer;

use super::arithmetic::fold;
use crate::value::error::BadData;
use crate::value::number::{self, BigNumber};
use crate::value::{JavaClass, Result, Value, print};

/// Whether `holds` is true of each number and the next. It looks no further than the first failure.
#[inline(always)]
fn chain(holds: impl Fn(Ordering) -> bool, first: &Value, more: &[Value]) -> Result<bool> {
    let mut previous = first;
    for next in more {
        if !number::order(previous, next)?.is_some_and(&holds) {
            return Ok(false);
        }
        previous = next;
    }
    Ok(true)
}

/// `x` if it lies on the `wanted` side of `y`, and otherwise `y`. A NaN wins.
fn extreme(wanted: Ordering, x: &Value, y: &Value) -> Result<Value> {
    let is_nan = |n: &Value| n.as_floating().is_some_and(f64::is_nan);
    let first_wins = is_nan(x) || !is_nan(y) && number::order(x, y)? == Some(wanted);
    Ok(if first_wins { x } else { y }.clone())
}

#[inline]
fn is_even(n: &Value) -> Result<bool> {
    match (n.as_long(), n.as_big()) {
        (Some(n), _) => Ok(n & 1 == 0),
        (_, Some(BigNumber::Int(n) | BigNumber::JavaInt(n))) => Ok(n.is_even()),
        _ => {
            let message = format!("Argument must be an integer: {}", print::to_str(n)?);
            Err(BadData::NoParity(n.into()).throw(JavaClass::IllegalArgumentException, message))
        }
    }
}

fn is(x: &Value, class: JavaClass) -> bool {
    number::class_of(x) == class
}

natives! { "clojure.core";
    /// True when each number is less than the next.
    ///
    /// (< 1 2 3) => true
    /// (< 1 1) => false
    #[apply(while_true)]
    "<" fn(x: &Value; more) -> bool { chain(Ordering::is_lt, x, more)? }

    /// True when no number is greater than the next.
    ///
    /// (<= 1 1 2) => true
    #[apply(while_true)]
    "<=" fn(x: &Value; more) -> bool { chain(Ordering::is_le, x, more)? }

    /// True when each number is greater than the next.
    ///
    /// (> 3 2 1) => true
    #[apply(while_true)]
    ">" fn(x: &Value; more) -> bool { chain(Ordering::is_gt, x, more)? }

    /// True when no number is less than the next.
    ///
    /// (>= 2 2 1) => true
    #[apply(while_true)]
    ">=" fn(x: &Value; more) -> bool { chain(Ordering::is_ge, x, more)? }

    /// True when the numbers are the same size, whatever their kinds. `=` is stricter: for it, an
    /// integer or a ratio never equals a double.
    ///
    /// (== 1/2 0.5) => true
    #[apply(while_true)]
    "==" fn(x: &Value; more) -> bool { chain(Ordering::is_eq, x, more)? }

    /// The largest of the numbers. For a collection, use `(apply max coll)`.
    ///
    /// (max 3 9 4) => 9
    #[apply(in_batches)]
    "max" fn(x: Value) -> Value { x }
          fn(x: &Value, y: &Value; more) -> Value {
              fold(|x, y| extreme(Greater, x, y), x, y, more)?
          }

    /// The smallest of the numbers. For a collection, use `(apply min coll)`.
    ///
    /// (min 3 9 4) => 3
    #[apply(in_batches)]
    "min" fn(x: Value) -> Value { x }
          fn(x: &Value, y: &Value; more) -> Value { fold(|x, y| extreme(Less, x, y), x, y, more)? }

    /// True when the number is zero, of any kind.
    ///
    /// (zero? 0.0) => true
    "zero?" fn(num: &Value) -> bool { number::sign(num)? == Some(Equal) }

    /// True when the number is above zero.
    ///
    /// (pos? 0) => false
    "pos?" fn(num: &Value) -> bool { number::sign(num)? == Some(Greater) }

    /// True when the number is below zero.
    ///
    /// (neg? -1/2) => true
    "neg?" fn(num: &Value) -> bool { number::sign(num)? == Some(Less) }

    /// True when 2 divides the integer `n`.
    ///
    /// (even? 8) => true
    "even?" fn(n: &Value) -> bool { is_even(n)? }

    /// True when 2 does not divide the integer `n`.
    ///
    /// (odd? 8) => false
    "odd?" fn(n: &Value) -> bool { !is_even(n)? }

    /// True when `x` is a number of any kind.
    ///
    /// (number? "1") => false
    "number?" fn(x: &Value) -> bool { x.is_number() }

    /// True when `n` is an integer, small or big.
    ///
    /// (integer? 2.0) => false
    "integer?" fn(n: &Value) -> bool { n.is_integer() }

    /// True when `x` is an integer, but not a big one such as `1N`.
    "int?" fn(x: &Value) -> bool { x.as_fixed_integer().is_some() }

    /// True when `x` passes `int?` and is above zero.
    "pos-int?" fn(x: &Value) -> bool { x.as_fixed_integer().is_some_and(|n| n > 0) }

    /// True when `x` passes `int?` and is below zero.
    "neg-int?" fn(x: &Value) -> bool { x.as_fixed_integer().is_some_and(|n| n < 0) }

    /// True when `x` passes `int?` and is zero or more.
    "nat-int?" fn(x: &Value) -> bool { x.as_fixed_integer().is_some_and(|n| n >= 0) }

    /// True when `n` is a double or a float.
    "float?" fn(n: &Value) -> bool { n.as_floating().is_some() }

    /// True when `x` is a double, such as `1.5`.
    "double?" fn(x: &Value) -> bool { is(x, JavaClass::Double) }

    /// True when `n` is a ratio, such as `1/2`.
    "ratio?" fn(n: &Value) -> bool { is(n, JavaClass::Ratio) }

    /// True when `n` is an exact decimal, such as `1.5M`.
    "decimal?" fn(n: &Value) -> bool { is(n, JavaClass::BigDecimal) }

    /// True when `n` is an exact number: an integer, a ratio or a decimal.
    "rational?" fn(n: &Value) -> bool { n.is_number() && n.as_floating().is_none() }

    /// True when the number is `##NaN`, the result of such things as `(Math/sqrt -1)`.
    "NaN?" fn(num: f64) -> bool { num.is_nan() }

    /// True when the number is `##Inf` or `##-Inf`.
    "infinite?" fn(num: f64) -> bool { num.is_infinite() }
}
