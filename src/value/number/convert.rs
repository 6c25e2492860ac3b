//! From one kind of number to another: Clojure's checked casts, and Java's wrapping ones.

use std::borrow::Cow;

use num_bigint::{BigInt, Sign};
use num_traits::{One, ToPrimitive};

use super::ratio::Fraction;
use super::tower::Number;
use super::{Decimal, MathContext, big, write};
use crate::value::error::BadData;
use crate::value::{JavaClass, Result, Thrown, Value};

/// The error for a cast of `number` to a `target` type that cannot hold it.
#[cold]
pub(crate) fn out_of_range(target: &'static str, number: &Value) -> Thrown {
    let mut message = format!("Value out of range for {target}: ");
    write(number, &mut message, false);
    BadData::OutOfRange(number.into(), target).throw(JavaClass::IllegalArgumentException, message)
}

pub(super) fn finite(x: f64) -> Result<f64> {
    if x.is_finite() {
        return Ok(x);
    }
    Err(BadData::NotFinite((&Value::from(x)).into())
        .throw(JavaClass::NumberFormatException, "Infinite or NaN"))
}

/// What `long` gives for a number: the fraction is cut off, and the rest must fit.
pub(crate) fn to_long(number: &Value) -> Result<i64> {
    match Number::expect(number)? {
        Number::Long(n) | Number::SmallBig(n) => Ok(n),
        Number::SmallRatio(ratio) => Ok(ratio.numerator() / ratio.denominator()),
        Number::Big(_) | Number::Ratio(_) => {
            let whole = to_big_integer(number)?;
            whole.to_i64().ok_or_else(|| out_of_range("long", &whole.into_owned().into()))
        }
        Number::Decimal(_) | Number::Double(_) => match to_double(number)? {
            x if x.abs() > i64::MAX as f64 => Err(out_of_range("long", &x.into())),
            x => Ok(x as i64),
        },
    }
}

/// What `int` gives for a number.
pub(crate) fn to_int(number: &Value) -> Result<i32> {
    let n = to_long(number)?;
    i32::try_from(n).map_err(|_| {
        BadData::OutOfRange((&Value::from(n)).into(), "int")
            .throw(JavaClass::ArithmeticException, "integer overflow")
    })
}

/// Java's `.longValue`: the low 64 bits of an exact number, and the nearest long to a double.
pub(crate) fn long_value(number: &Value) -> Result<i64> {
    Ok(match Number::expect(number)? {
        Number::Long(n) | Number::SmallBig(n) => n,
        Number::Double(x) => x as i64,
        _ => {
            let whole = to_big_integer(number)?;
            let low = whole.iter_u64_digits().next().unwrap_or(0) as i64;
            if whole.sign() == Sign::Minus { low.wrapping_neg() } else { low }
        }
    })
}

/// Java's `.intValue`.
pub(crate) fn int_value(number: &Value) -> Result<i32> {
    Ok(match Number::expect(number)? {
        Number::Double(_) | Number::SmallRatio(_) | Number::Ratio(_) => to_double(number)? as i32,
        _ => long_value(number)? as i32,
    })
}

#[inline]
pub(crate) fn to_double(number: &Value) -> Result<f64> {
    Ok(match Number::expect(number)? {
        Number::Long(n) | Number::SmallBig(n) => n as f64,
        Number::Double(x) => x,
        Number::Big(n) => n.to_f64().unwrap_or(f64::NAN),
        Number::SmallRatio(ratio) => ratio.to_double(),
        Number::Ratio(ratio) => {
            Fraction::from(ratio).to_decimal(MathContext::DECIMAL64)?.to_double()?
        }
        Number::Decimal(decimal) => decimal.to_double()?,
    })
}

/// The whole part of a number. A double counts as the decimal that it prints as.
pub(crate) fn to_big_integer(number: &Value) -> Result<Cow<'_, BigInt>> {
    Ok(Cow::Owned(match Number::expect(number)? {
        Number::Long(n) | Number::SmallBig(n) => n.into(),
        Number::Big(n) => return Ok(Cow::Borrowed(n)),
        Number::SmallRatio(ratio) => (ratio.numerator() / ratio.denominator()).into(),
        Number::Ratio(ratio) => big::div_rem(ratio.numer(), ratio.denom())?.0,
        Number::Decimal(_) | Number::Double(_) => to_decimal(number)?.whole_part()?,
    }))
}

/// What `bigdec` gives for a number.
pub(crate) fn to_decimal(number: &Value) -> Result<Cow<'_, Decimal>> {
    Ok(Cow::Owned(match Number::expect(number)? {
        Number::Long(n) | Number::SmallBig(n) => BigInt::from(n).into(),
        Number::Big(n) => n.clone().into(),
        Number::SmallRatio(ratio) => Fraction::from(ratio).to_decimal(MathContext::current())?,
        Number::Ratio(ratio) => Fraction::from(ratio).to_decimal(MathContext::current())?,
        Number::Decimal(decimal) => return Ok(Cow::Borrowed(decimal)),
        Number::Double(x) => super::parse::decimal(&write::double_text(finite(x)?))?,
    }))
}

/// The exact number that a double or a decimal prints as.
pub(crate) fn rationalize(number: &Value) -> Result<Value> {
    if !matches!(Number::expect(number)?, Number::Decimal(_) | Number::Double(_)) {
        return Ok(number.clone());
    }
    let decimal = to_decimal(number)?;
    let power = big::power_of_ten(decimal.scale.unsigned_abs().into())?;
    if decimal.scale < 0 {
        return Ok(big::multiply(&decimal.unscaled, &power)?.into());
    }
    let unit = Fraction { numerator: Cow::Owned(BigInt::one()), denominator: Cow::Owned(power) };
    Fraction::whole(Cow::Borrowed(&decimal.unscaled)).times(&unit)
}

/// A number of items, unless it is negative. Where a `usize` has 32 bits, it may be cut down to that.
#[inline(always)]
pub(crate) fn as_count(number: i64) -> Option<usize> {
    (number >= 0).then(|| number.try_into().unwrap_or(usize::MAX))
}

/// An index for `get`. One that is negative or too large is past the end of everything.
#[inline(always)]
pub(crate) fn as_position(index: i64) -> usize {
    (index as u64).try_into().unwrap_or(usize::MAX)
}
