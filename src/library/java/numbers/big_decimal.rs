//! `java.math.BigDecimal`, with `MathContext` and `RoundingMode`.

use num_bigint::{BigInt, Sign};
use num_traits::{Signed, ToPrimitive};

use super::big_integer::{In, Out};
use super::{Int, arithmetic_error, no_overload, number_theory};
use crate::library::numbers::precision::{context_value, new_context, rounding_named};
use crate::value::error::Takes;
use crate::value::number::{self, BigNumber, Decimal, MathContext, Rounding, big, parse};
use crate::value::{Expected, FromValue, JavaClass, Result, Value};

impl<'a> FromValue<'a> for &'a Decimal {
    fn from_value(argument: &'a mut Value) -> Result<&'a Decimal> {
        match argument.as_big() {
            Some(BigNumber::Decimal(decimal)) => Ok(decimal),
            _ => Err(argument.is_not(Expected::Instance("java.math.BigDecimal"))),
        }
    }
}

impl FromValue<'_> for MathContext {
    fn from_value(argument: &mut Value) -> Result<MathContext> {
        argument
            .downcast()
            .copied()
            .ok_or_else(|| argument.is_not(Expected::Instance("java.math.MathContext")))
    }
}

/// A `RoundingMode`, or one of the `ROUND_` constants.
impl FromValue<'_> for Rounding {
    fn from_value(argument: &mut Value) -> Result<Rounding> {
        let Some(index) = argument.as_fixed_integer() else {
            return argument
                .downcast()
                .copied()
                .ok_or_else(|| argument.is_not(Expected::Instance("java.math.RoundingMode")));
        };
        let named = usize::try_from(index).ok().and_then(|index| Rounding::NAMED.get(index));
        Ok(named
            .ok_or_else(|| JavaClass::IllegalArgumentException.throw("Invalid rounding mode"))?
            .1)
    }
}

const EXACT: MathContext = MathContext::EXACT;

members! {
    BigDecimal {
        "ZERO" Field fn() -> Decimal { BigInt::from(0).into() }
        "ONE" Field fn() -> Decimal { BigInt::from(1).into() }
        "TWO" Field fn() -> Decimal { BigInt::from(2).into() }
        "TEN" Field fn() -> Decimal { BigInt::from(10).into() }
        "ROUND_UP" Field fn() -> Int { Int(Rounding::Up as i32) }
        "ROUND_DOWN" Field fn() -> Int { Int(Rounding::Down as i32) }
        "ROUND_CEILING" Field fn() -> Int { Int(Rounding::Ceiling as i32) }
        "ROUND_FLOOR" Field fn() -> Int { Int(Rounding::Floor as i32) }
        "ROUND_HALF_UP" Field fn() -> Int { Int(Rounding::HalfUp as i32) }
        "ROUND_HALF_DOWN" Field fn() -> Int { Int(Rounding::HalfDown as i32) }
        "ROUND_HALF_EVEN" Field fn() -> Int { Int(Rounding::HalfEven as i32) }
        "ROUND_UNNECESSARY" Field fn() -> Int { Int(Rounding::Unnecessary as i32) }
        "new" Static fn(x: &Value) -> Decimal { construct(x)? }
                     fn(x: &Value, how: &Value) -> Decimal { construct_with(x, how)? }
        "valueOf" Static fn(x: &Value) -> Decimal { value_of(x)? }
                         fn(unscaled: i64, scale: Int) -> Decimal {
                             Decimal { unscaled: unscaled.into(), scale: scale.0 }
                         }

        "scale" Method fn(this: &Decimal) -> Int { Int(this.scale) }
        "precision" Method fn(this: &Decimal) -> Int { Int(this.precision()? as i32) }
        "signum" Method fn(this: &Decimal) -> Int { this.unscaled.sign().cmp(&Sign::NoSign).into() }
        "unscaledValue" Method fn(this: &Decimal) -> Out { Out(this.unscaled.clone()) }
        "compareTo" Method fn(this: &Decimal, other: &Decimal) -> Int {
            this.compare(other)?.into()
        }
        "toPlainString" Method fn(this: &Decimal) -> String { this.to_plain_text()? }
        "toBigInteger" Method fn(this: &Decimal) -> Out { Out(this.whole_part()?) }
        "toBigIntegerExact" Method fn(this: &Decimal) -> Out { Out(exactly_whole(this)?) }
        "longValueExact" Method fn(this: &Decimal) -> i64 {
            exactly_whole(this)?.to_i64().ok_or_else(|| arithmetic_error("Overflow"))?
        }
        "intValueExact" Method fn(this: &Decimal) -> Int {
            Int(exactly_whole(this)?.to_i32().ok_or_else(|| arithmetic_error("Overflow"))?)
        }

        "setScale" Method
            fn(this: &Decimal, scale: Int) -> Decimal {
                this.with_scale(scale.0.into(), Rounding::Unnecessary)?
            }
            fn(this: &Decimal, scale: Int, rounding: Rounding) -> Decimal {
                this.with_scale(scale.0.into(), rounding)?
            }
        "round" Method fn(this: &Decimal, context: MathContext) -> Decimal {
            this.clone().round(context)?
        }
        "stripTrailingZeros" Method fn(this: &Decimal) -> Decimal { this.stripped()? }
        "scaleByPowerOfTen" Method fn(this: &Decimal, places: Int) -> Decimal {
            scaled(this, places.0.into())?
        }
        "movePointRight" Method fn(this: &Decimal, places: Int) -> Decimal {
            moved(this, places.0.into())?
        }
        "movePointLeft" Method fn(this: &Decimal, places: Int) -> Decimal {
            moved(this, -i64::from(places.0))?
        }

        "negate" Method fn(this: &Decimal) -> Decimal { this.negated() }
        "abs" Method fn(this: &Decimal) -> Decimal {
            Decimal { unscaled: this.unscaled.abs(), ..*this }
        }
        "max" Method fn(this: &Decimal, other: &Decimal) -> Decimal {
            if this.compare(other)?.is_ge() { this } else { other }.clone()
        }
        "min" Method fn(this: &Decimal, other: &Decimal) -> Decimal {
            if this.compare(other)?.is_le() { this } else { other }.clone()
        }
        "add" Method
            fn(this: &Decimal, other: &Decimal) -> Decimal { this.plus(other)? }
            fn(this: &Decimal, other: &Decimal, context: MathContext) -> Decimal {
                this.plus(other)?.round(context)?
            }
        "subtract" Method
            fn(this: &Decimal, other: &Decimal) -> Decimal { this.plus(&other.negated())? }
            fn(this: &Decimal, other: &Decimal, context: MathContext) -> Decimal {
                this.plus(&other.negated())?.round(context)?
            }
        "multiply" Method
            fn(this: &Decimal, other: &Decimal) -> Decimal { this.times(other)? }
            fn(this: &Decimal, other: &Decimal, context: MathContext) -> Decimal {
                this.times(other)?.round(context)?
            }
        "divide" Method
            fn(this: &Decimal, divisor: &Decimal) -> Decimal { this.divided_by(divisor, EXACT)? }
            fn(this: &Decimal, divisor: &Decimal, how: &Value) -> Decimal {
                match how.downcast() {
                    Some(context) => this.divided_by(divisor, *context)?,
                    None => {
                        let rounding = Rounding::from_value(&mut how.clone())?;
                        this.divided_to_scale(divisor, this.scale.into(), rounding)?
                    }
                }
            }
            fn(this: &Decimal, divisor: &Decimal, scale: Int, rounding: Rounding) -> Decimal {
                this.divided_to_scale(divisor, scale.0.into(), rounding)?
            }
        "divideToIntegralValue" Method fn(this: &Decimal, divisor: &Decimal) -> Decimal {
            this.quotient(divisor, EXACT)?
        }
        "remainder" Method fn(this: &Decimal, divisor: &Decimal) -> Decimal {
            this.remainder(divisor, EXACT)?
        }
        "pow" Method fn(this: &Decimal, exponent: Int) -> Decimal { power(this, exponent)? }
        "sqrt" Method fn(this: &Decimal, context: MathContext) -> Decimal {
            square_root(this, context)?
        }
    }
    MathContext {
        "UNLIMITED" Field fn() -> Value { context_value(EXACT) }
        "DECIMAL32" Field fn() -> Value {
            context_value(MathContext { precision: 7, ..MathContext::DECIMAL64 })
        }
        "DECIMAL64" Field fn() -> Value { context_value(MathContext::DECIMAL64) }
        "DECIMAL128" Field fn() -> Value {
            context_value(MathContext { precision: 34, ..MathContext::DECIMAL64 })
        }
        "new" Static fn(precision: &Value) -> Value { new_context(precision, Rounding::HalfUp)? }
                     fn(precision: &Value, rounding: Rounding) -> Value {
                         new_context(precision, rounding)?
                     }
        "getPrecision" Method fn(this: MathContext) -> Int { this.precision.into() }
        "getRoundingMode" Method fn(this: MathContext) -> Value { Value::object(this.rounding) }
    }
    RoundingMode {
        "UP" Field fn() -> Value { Value::object(Rounding::Up) }
        "DOWN" Field fn() -> Value { Value::object(Rounding::Down) }
        "CEILING" Field fn() -> Value { Value::object(Rounding::Ceiling) }
        "FLOOR" Field fn() -> Value { Value::object(Rounding::Floor) }
        "HALF_UP" Field fn() -> Value { Value::object(Rounding::HalfUp) }
        "HALF_DOWN" Field fn() -> Value { Value::object(Rounding::HalfDown) }
        "HALF_EVEN" Field fn() -> Value { Value::object(Rounding::HalfEven) }
        "UNNECESSARY" Field fn() -> Value { Value::object(Rounding::Unnecessary) }
        "valueOf" Static fn(name: &str) -> Value { Value::object(rounding_named(name)?) }
    }
}

fn construct(x: &Value) -> Result<Decimal> {
    match (x.as_str(), x.as_floating()) {
        (Some(text), _) => parse::decimal(text),
        (_, Some(x)) => Decimal::exactly(x),
        _ if x.as_fixed_integer().is_some() || x.is_instance(JavaClass::BigInteger) => {
            Ok(number::to_decimal(x)?.into_owned())
        }
        _ => Err(no_overload("BigDecimal.", &[x], Takes::DecimalSource)),
    }
}

/// `how` is a context to round by, or the scale of a `BigInteger`.
fn construct_with(x: &Value, how: &Value) -> Result<Decimal> {
    match how.downcast() {
        Some(context) => construct(x)?.round(*context),
        None => {
            Decimal::new(In::from_value(&mut x.clone())?.0.clone(), number::to_int(how)?.into())
        }
    }
}

fn value_of(x: &Value) -> Result<Decimal> {
    match x.as_fixed_integer().is_some() || x.as_floating().is_some() {
        true => Ok(number::to_decimal(x)?.into_owned()),
        false => Err(no_overload("BigDecimal/valueOf", &[x], Takes::DecimalValue)),
    }
}

fn exactly_whole(decimal: &Decimal) -> Result<BigInt> {
    Ok(decimal.with_scale(0, Rounding::Unnecessary)?.unscaled)
}

fn scaled(decimal: &Decimal, places: i64) -> Result<Decimal> {
    Decimal::new(decimal.unscaled.clone(), i64::from(decimal.scale) - places)
}

fn moved(decimal: &Decimal, places: i64) -> Result<Decimal> {
    let scaled = scaled(decimal, places)?;
    scaled.with_scale(scaled.scale.max(0).into(), Rounding::Down)
}

fn power(base: &Decimal, exponent: Int) -> Result<Decimal> {
    let exponent @ 0..1_000_000_000 = i64::from(exponent.0) else {
        return Err(arithmetic_error("Invalid operation"));
    };
    Decimal::new(big::pow(&base.unscaled, exponent as u64)?, i64::from(base.scale) * exponent)
}

fn square_root(square: &Decimal, context: MathContext) -> Result<Decimal> {
    if square.unscaled.is_negative() {
        return Err(arithmetic_error("Attempted square root of negative BigDecimal"));
    }
    let scale = i64::from(square.scale / 2) + i64::from(context.precision) + 2;
    let widened = square.with_scale(2 * scale, Rounding::Down)?.unscaled;
    let root = number_theory::square_root(&widened)?;
    let is_exact = big::multiply(&root, &root)? == widened;
    if !is_exact && context.precision == 0 {
        return Err(arithmetic_error("Computed square root not exact."));
    }
    // A last digit of 1 stands for all that follow, so that rounding sees them.
    let root = Decimal::new(root * 10 + u8::from(!is_exact), scale + 1)?.round(context)?;
    root.preferring_scale((square.scale / 2).into())?.round(context)
}
