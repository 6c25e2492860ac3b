//! The arithmetic operators. Each tries machine words first, and then the general case.

use std::cmp::Ordering;

use num_bigint::BigInt;

use super::ratio::{self, Fraction};
use super::tower::{Number, Pair, SmallPair};
use super::{MathContext, big, convert, sign};
use crate::value::error::BadData;
use crate::value::{Fault, JavaClass, Result, Thrown, Value};

#[cold]
pub(crate) fn overflow(operator: &'static str, operands: &[i64]) -> Thrown {
    Fault::Overflow { operator, operands: operands.iter().map(|&n| n.into()).collect() }.throw()
}

#[cold]
pub(crate) fn divide_by_zero() -> Thrown {
    BadData::DivisionByZero.throw(JavaClass::ArithmeticException, "Divide by zero")
}

/// The same fault, in the words of the JVM's own instructions.
#[cold]
pub(crate) fn long_division_by_zero() -> Thrown {
    BadData::DivisionByZero.throw(JavaClass::ArithmeticException, "/ by zero")
}

fn big_int(n: i128) -> Value {
    i64::try_from(n).map_or_else(|_| BigInt::from(n).into(), Value::SmallBigInt)
}

pub(crate) fn add(x: &Value, y: &Value) -> Result<Value> {
    Ok(match SmallPair::of(x, y) {
        Some(SmallPair::Longs(x, y)) => {
            x.checked_add(y).ok_or_else(|| overflow("+", &[x, y]))?.into()
        }
        Some(SmallPair::SmallBigs(x, y)) => big_int(i128::from(x) + i128::from(y)),
        Some(SmallPair::Fractions(x, y)) => x.plus(y),
        Some(SmallPair::Doubles(x, y)) => (x + y).into(),
        None => return add_any(x, y),
    })
}

#[inline(never)]
fn add_any(x: &Value, y: &Value) -> Result<Value> {
    Ok(match Pair::of(x, y)? {
        Pair::Integers(x, y) => (&*x + &*y).into(),
        Pair::Fractions(x, y) => x.plus(&y)?,
        Pair::Decimals(x, y) => x.plus(&y)?.round(MathContext::current())?.into(),
        Pair::Doubles(x, y) => (x + y).into(),
    })
}

pub(crate) fn subtract(x: &Value, y: &Value) -> Result<Value> {
    if matches!(y, Value::Long(i64::MIN)) && x.is_number() {
        // The JVM adds the opposite, which this long lacks.
        return negate(y);
    }
    Ok(match SmallPair::of(x, y) {
        Some(SmallPair::Longs(x, y)) => {
            x.checked_sub(y).ok_or_else(|| overflow("-", &[x, y]))?.into()
        }
        Some(SmallPair::SmallBigs(x, y)) => big_int(i128::from(x) - i128::from(y)),
        Some(SmallPair::Fractions(x, y)) => x.plus(y.negated()),
        Some(SmallPair::Doubles(x, y)) => (x - y).into(),
        None => return subtract_any(x, y),
    })
}

#[inline(never)]
fn subtract_any(x: &Value, y: &Value) -> Result<Value> {
    Ok(match Pair::of(x, y)? {
        Pair::Integers(x, y) => (&*x - &*y).into(),
        Pair::Fractions(x, y) => x.plus(&y.negated())?,
        // Negating rounds too, under `with-precision`.
        Pair::Decimals(..) => add_any(x, &negate_promoting(y)?)?,
        Pair::Doubles(x, y) => (x - y).into(),
    })
}

pub(crate) fn multiply(x: &Value, y: &Value) -> Result<Value> {
    Ok(match SmallPair::of(x, y) {
        Some(SmallPair::Longs(x, y)) => {
            x.checked_mul(y).ok_or_else(|| overflow("*", &[x, y]))?.into()
        }
        Some(SmallPair::SmallBigs(x, y)) => big_int(i128::from(x) * i128::from(y)),
        Some(SmallPair::Fractions(x, y)) => x.times(y),
        Some(SmallPair::Doubles(x, y)) => (x * y).into(),
        None => return multiply_any(x, y),
    })
}

#[inline(never)]
fn multiply_any(x: &Value, y: &Value) -> Result<Value> {
    Ok(match Pair::of(x, y)? {
        Pair::Integers(x, y) => big::multiply(&x, &y)?.into(),
        Pair::Fractions(x, y) => x.times(&y)?,
        Pair::Decimals(x, y) => x.times(&y)?.round(MathContext::current())?.into(),
        Pair::Doubles(x, y) => (x * y).into(),
    })
}

/// What `+'` gives.
pub(crate) fn add_promoting(x: &Value, y: &Value) -> Result<Value> {
    let (Some(a), Some(b)) = (x.as_fixed_integer(), y.as_fixed_integer()) else { return add(x, y) };
    Ok(a.checked_add(b).map_or_else(|| big_int(i128::from(a) + i128::from(b)), Value::Long))
}

/// What `-'` gives.
pub(crate) fn subtract_promoting(x: &Value, y: &Value) -> Result<Value> {
    if y.is_number() { add_promoting(x, &negate_promoting(y)?) } else { subtract(x, y) }
}

/// What `*'` gives.
pub(crate) fn multiply_promoting(x: &Value, y: &Value) -> Result<Value> {
    let (Some(a), Some(b)) = (x.as_fixed_integer(), y.as_fixed_integer()) else {
        return multiply(x, y);
    };
    Ok(a.checked_mul(b).map_or_else(|| big_int(i128::from(a) * i128::from(b)), Value::Long))
}

pub(crate) fn negate(x: &Value) -> Result<Value> {
    if let Value::Long(i64::MIN) = x {
        Err(overflow("-", &[i64::MIN]))
    } else {
        negate_promoting(x)
    }
}

pub(crate) fn negate_promoting(x: &Value) -> Result<Value> {
    Ok(match Number::expect(x)? {
        Number::Long(n) => n.checked_neg().map_or_else(|| big_int(-i128::from(n)), Value::Long),
        Number::SmallBig(n) => big_int(-i128::from(n)),
        Number::Big(n) => (-n).into(),
        Number::SmallRatio(x) => ratio::in_lowest_terms(-x.numerator(), x.denominator()),
        Number::Ratio(x) => ratio::big_in_lowest_terms(-x.numer(), x.denom().clone()),
        Number::Decimal(x) => x.negated().round(MathContext::current())?.into(),
        Number::Double(x) => (-x).into(),
    })
}

pub(crate) fn abs(x: &Value) -> Result<Value> {
    Ok(match Number::expect(x)? {
        Number::Long(n) => n.wrapping_abs().into(),
        Number::Double(x) => x.abs().into(),
        _ if sign(x)? == Some(Ordering::Less) => negate(x)?,
        Number::Big(n) => n.clone().into(),
        Number::Decimal(x) => x.clone().round(MathContext::current())?.into(),
        _ => x.clone(),
    })
}

#[inline(always)]
fn check_divisor(divisor: &Value) -> Result<()> {
    if sign(divisor)? == Some(Ordering::Equal) { Err(divide_by_zero()) } else { Ok(()) }
}

/// What `/` gives when the compiler knows neither operand to be a double: any zero is an error.
pub(crate) fn divide(x: &Value, y: &Value) -> Result<Value> {
    if let Some(nan) =
        [x, y].into_iter().find(|operand| operand.as_floating().is_some_and(f64::is_nan))
    {
        return Ok(nan.clone());
    }
    check_divisor(y)?;
    Ok(match SmallPair::of(x, y) {
        Some(SmallPair::Longs(x, y)) if x != i64::MIN && y != i64::MIN => {
            match ratio::reduced(x, y) {
                Value::SmallBigInt(whole) => whole.into(),
                ratio => ratio,
            }
        }
        Some(SmallPair::SmallBigs(x, y)) if x != i64::MIN && y != i64::MIN => ratio::reduced(x, y),
        Some(SmallPair::Fractions(x, y)) => x.times(y.inverted()),
        Some(SmallPair::Doubles(x, y)) => (x / y).into(),
        _ => return divide_any(x, y),
    })
}

#[inline(never)]
fn divide_any(x: &Value, y: &Value) -> Result<Value> {
    Ok(match Pair::of(x, y)? {
        Pair::Integers(x, y) => Fraction::whole(x).times(&Fraction::whole(y).inverted())?,
        Pair::Fractions(x, y) => x.times(&y.inverted())?,
        Pair::Decimals(x, y) => x.divided_by(&y, MathContext::current())?.into(),
        Pair::Doubles(x, y) => (x / y).into(),
    })
}

pub(crate) fn quotient(x: &Value, y: &Value) -> Result<Value> {
    check_divisor(y)?;
    Ok(match SmallPair::of(x, y) {
        Some(SmallPair::Longs(x, y)) => x.wrapping_div(y).into(),
        Some(SmallPair::SmallBigs(x, y)) => {
            x.checked_div(y).map_or_else(|| big_int(-i128::from(x)), Value::SmallBigInt)
        }
        _ => match Pair::of(x, y)? {
            Pair::Integers(x, y) => big::div_rem(&x, &y)?.0.into(),
            Pair::Fractions(x, y) => x.quotient(&y)?.into(),
            Pair::Decimals(x, y) => x.quotient(&y, MathContext::current())?.into(),
            Pair::Doubles(x, y) => whole_quotient(x, y)?.into(),
        },
    })
}

pub(crate) fn remainder(x: &Value, y: &Value) -> Result<Value> {
    check_divisor(y)?;
    Ok(match SmallPair::of(x, y) {
        Some(SmallPair::Longs(x, y)) => x.wrapping_rem(y).into(),
        Some(SmallPair::SmallBigs(x, y)) => Value::SmallBigInt(x.wrapping_rem(y)),
        _ => match Pair::of(x, y)? {
            Pair::Integers(x, y) => big::div_rem(&x, &y)?.1.into(),
            Pair::Fractions(a, b) => subtract(x, &multiply(&a.quotient(&b)?.into(), y)?)?,
            Pair::Decimals(x, y) => x.remainder(&y, MathContext::current())?.into(),
            Pair::Doubles(x, y) => (x - whole_quotient(x, y)? * y).into(),
        },
    })
}

/// The remainder with the sign of the divisor.
pub(crate) fn modulo(x: &Value, y: &Value) -> Result<Value> {
    let rest = remainder(x, y)?;
    let positive = |n| Ok(sign(n)? == Some(Ordering::Greater));
    if sign(&rest)? == Some(Ordering::Equal) || positive(x)? == positive(y)? {
        Ok(rest)
    } else {
        add(&rest, y)
    }
}

fn whole_quotient(x: f64, y: f64) -> Result<f64> {
    if y == 0.0 {
        return Err(divide_by_zero());
    }
    // Adding zero turns -0.0 into 0.0, as the JVM's trip through a long does.
    Ok(convert::finite(x / y)?.trunc() + 0.0)
}
