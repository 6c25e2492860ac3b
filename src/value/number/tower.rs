//! Contagion: brings two numbers to the level at which they meet.

use std::borrow::Cow;

use num_bigint::BigInt;
use num_rational::BigRational;

use super::ratio::{Fraction, SmallFraction};
use super::{BigNumber, Decimal, SmallRatio, convert};
use crate::value::{Expected, Result, Thrown, Value};

/// A number, with the differences that arithmetic ignores left out.
#[derive(Clone, Copy)]
pub(super) enum Number<'a> {
    Long(i64),
    SmallBig(i64),
    Big(&'a BigInt),
    SmallRatio(SmallRatio),
    Ratio(&'a BigRational),
    Decimal(&'a Decimal),
    Double(f64),
}

impl<'a> Number<'a> {
    #[inline(always)]
    pub(super) fn of(value: &'a Value) -> Option<Number<'a>> {
        Some(match value {
            Value::Long(n) | Value::Integer(n) | Value::Short(n) | Value::Byte(n) => {
                Number::Long(*n)
            }
            Value::Double(x) | Value::Float(x) => Number::Double(x.get()),
            Value::SmallBigInt(n) => Number::SmallBig(*n),
            Value::SmallRatio(ratio) => Number::SmallRatio(*ratio),
            Value::Big(big) => match &**big {
                BigNumber::Int(n) | BigNumber::JavaInt(n) => Number::Big(n),
                BigNumber::Ratio(ratio) => Number::Ratio(ratio),
                BigNumber::Decimal(decimal) => Number::Decimal(decimal),
            },
            _ => return None,
        })
    }

    #[inline(always)]
    pub(super) fn expect(value: &'a Value) -> Result<Number<'a>> {
        Number::of(value).ok_or_else(|| value.is_not(Expected::Number))
    }

    #[inline(always)]
    fn as_small_fraction(self) -> Option<SmallFraction> {
        match self {
            Number::Long(n) | Number::SmallBig(n) => SmallFraction::whole(n),
            Number::SmallRatio(ratio) => Some(ratio.into()),
            _ => None,
        }
    }

    #[inline(always)]
    fn as_integer(self) -> Option<Cow<'a, BigInt>> {
        match self {
            Number::Long(n) | Number::SmallBig(n) => Some(Cow::Owned(n.into())),
            Number::Big(n) => Some(Cow::Borrowed(n)),
            _ => None,
        }
    }

    fn as_fraction(self) -> Option<Fraction<'a>> {
        match self {
            Number::SmallRatio(ratio) => Some(ratio.into()),
            Number::Ratio(ratio) => Some(ratio.into()),
            _ => self.as_integer().map(Fraction::whole),
        }
    }
}

/// Two operands at a level where the processor's own arithmetic will do.
pub(super) enum SmallPair {
    Longs(i64, i64),
    SmallBigs(i64, i64),
    Fractions(SmallFraction, SmallFraction),
    Doubles(f64, f64),
}

impl SmallPair {
    #[inline(always)]
    pub(super) fn of(x: &Value, y: &Value) -> Option<SmallPair> {
        use Number::{Double, Long, SmallBig};
        Some(match (Number::of(x)?, Number::of(y)?) {
            (Long(x), Long(y)) => SmallPair::Longs(x, y),
            (Long(x) | SmallBig(x), Long(y) | SmallBig(y)) => SmallPair::SmallBigs(x, y),
            (Double(x), Double(y)) => SmallPair::Doubles(x, y),
            (Double(x), Long(y)) => SmallPair::Doubles(x, y as f64),
            (Long(x), Double(y)) => SmallPair::Doubles(x as f64, y),
            (x, y) => SmallPair::Fractions(x.as_small_fraction()?, y.as_small_fraction()?),
        })
    }
}

/// Any two operands. Longs count as big integers here.
pub(super) enum Pair<'a> {
    Integers(Cow<'a, BigInt>, Cow<'a, BigInt>),
    Fractions(Fraction<'a>, Fraction<'a>),
    Decimals(Cow<'a, Decimal>, Cow<'a, Decimal>),
    Doubles(f64, f64),
}

impl<'a> Pair<'a> {
    #[inline(always)]
    pub(super) fn of(x: &'a Value, y: &'a Value) -> Result<Pair<'a>> {
        let (Some(a), Some(b)) = (Number::of(x), Number::of(y)) else {
            return Err(not_numbers(x, y));
        };
        if let (Some(a), Some(b)) = (a.as_integer(), b.as_integer()) {
            return Ok(Pair::Integers(a, b));
        }
        if matches!(a, Number::Double(_)) || matches!(b, Number::Double(_)) {
            return Ok(Pair::Doubles(convert::to_double(x)?, convert::to_double(y)?));
        }
        Ok(match (a.as_fraction(), b.as_fraction()) {
            (Some(a), Some(b)) => Pair::Fractions(a, b),
            _ => Pair::Decimals(convert::to_decimal(x)?, convert::to_decimal(y)?),
        })
    }
}

/// The JVM stumbles on a nil before it looks at any other operand.
#[cold]
fn not_numbers(x: &Value, y: &Value) -> Thrown {
    if x.is_number() || y.is_nil() { y } else { x }.is_not(Expected::Number)
}
