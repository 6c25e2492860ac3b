//! Java's `BigDecimal`. The scale of a result shows when it is printed, so each operation picks
//! the scale that Java's specification gives.

use std::cmp::Ordering;

use num_bigint::BigInt;
use num_traits::{Float, Signed, ToPrimitive, Zero};

use super::{MathContext, Rounding, big, convert};
use crate::value::error::BadData;
use crate::value::{JavaClass, Result};

/// The number `unscaled / 10^scale`.
#[derive(Clone)]
pub(crate) struct Decimal {
    pub(crate) unscaled: BigInt,
    pub(crate) scale: i32,
}

impl From<BigInt> for Decimal {
    fn from(unscaled: BigInt) -> Decimal {
        Decimal { unscaled, scale: 0 }
    }
}

impl Decimal {
    pub(crate) fn new(unscaled: BigInt, scale: i64) -> Result<Decimal> {
        let fault = || {
            JavaClass::ArithmeticException.throw(if scale > 0 { "Underflow" } else { "Overflow" })
        };
        Ok(Decimal { unscaled, scale: scale.try_into().map_err(|_| fault())? })
    }

    /// Every digit of the binary fraction `x`.
    pub(crate) fn exactly(x: f64) -> Result<Decimal> {
        let (mantissa, exponent, sign) = convert::finite(x)?.integer_decode();
        if mantissa == 0 {
            return Ok(BigInt::ZERO.into());
        }
        let odd = BigInt::from(mantissa >> mantissa.trailing_zeros()) * sign;
        Ok(match i32::from(exponent) + mantissa.trailing_zeros() as i32 {
            twos @ 0.. => (odd << twos).into(),
            twos => {
                Decimal { unscaled: odd * BigInt::from(5).pow(twos.unsigned_abs()), scale: -twos }
            }
        })
    }

    fn wide_scale(&self) -> i64 {
        self.scale.into()
    }

    /// The number of digits in the unscaled value.
    pub(crate) fn precision(&self) -> Result<i64> {
        if let Some(word) = self.unscaled.magnitude().to_u128() {
            return Ok(i64::from(word.checked_ilog10().unwrap_or(0)) + 1);
        }
        let fewest = (self.unscaled.bits() as f64 * std::f64::consts::LOG10_2) as u64;
        Ok(fewest as i64
            + i64::from(self.unscaled.magnitude() >= big::power_of_ten(fewest)?.magnitude()))
    }

    /// The number of digits before the point, or minus the number of zeros after it.
    fn magnitude(&self) -> Result<i64> {
        Ok(self.precision()? - self.wide_scale())
    }

    pub(crate) fn with_scale(&self, scale: i64, rounding: Rounding) -> Result<Decimal> {
        let unscaled = match scale - self.wide_scale() {
            _ if self.unscaled.is_zero() => BigInt::ZERO,
            0 => self.unscaled.clone(),
            more @ 1.. => big::multiply(&self.unscaled, &big::power_of_ten(more.unsigned_abs())?)?,
            // Any divisor that dwarfs the number rounds it alike.
            fewer => {
                let dropped = fewer.unsigned_abs().min(self.unscaled.bits() + 1);
                rounding.divide(&self.unscaled, &big::power_of_ten(dropped)?)?
            }
        };
        Decimal::new(unscaled, scale)
    }

    pub(crate) fn whole_part(&self) -> Result<BigInt> {
        Ok(self.with_scale(0, Rounding::Down)?.unscaled)
    }

    pub(crate) fn round(mut self, context: MathContext) -> Result<Decimal> {
        if context.precision == 0 {
            return Ok(self);
        }
        // Rounding 99.9 up gives one digit too many, and so takes a second turn.
        loop {
            let excess = self.precision()? - i64::from(context.precision);
            if excess <= 0 {
                break;
            }
            self = self.with_scale(self.wide_scale() - excess, context.rounding)?;
        }
        Ok(self)
    }

    /// The same number with no trailing zeros.
    pub(crate) fn stripped(&self) -> Result<Decimal> {
        if self.unscaled.is_zero() {
            Ok(BigInt::ZERO.into())
        } else {
            self.clone().stripped_down_to(i32::MIN.into())
        }
    }

    fn stripped_down_to(mut self, least_scale: i64) -> Result<Decimal> {
        let most = (self.wide_scale() - least_scale)
            .min(self.unscaled.trailing_zeros().unwrap_or(0) as i64);
        let mut removed = 0;
        for zeros in (0..=most.max(1).ilog2()).rev().map(|bit| 1 << bit) {
            if removed + zeros <= most {
                let (shorter, rest) =
                    big::div_rem(&self.unscaled, &big::power_of_ten(zeros as u64)?)?;
                if rest.is_zero() {
                    (self.unscaled, removed) = (shorter, removed + zeros);
                }
            }
        }
        let scale = self.wide_scale() - removed;
        Decimal::new(self.unscaled, scale)
    }

    /// The same number, at the scale nearest to `scale` that loses nothing.
    pub(crate) fn preferring_scale(self, scale: i64) -> Result<Decimal> {
        match self.unscaled.is_zero() || scale >= self.wide_scale() {
            true => self.with_scale(scale, Rounding::Down),
            false => self.stripped_down_to(scale),
        }
    }

    pub(crate) fn negated(&self) -> Decimal {
        Decimal { unscaled: -&self.unscaled, scale: self.scale }
    }

    pub(crate) fn plus(&self, other: &Decimal) -> Result<Decimal> {
        let scale = self.scale.max(other.scale);
        let aligned =
            |decimal: &Decimal| Ok(decimal.with_scale(scale.into(), Rounding::Down)?.unscaled);
        Ok(Decimal { unscaled: aligned(self)? + aligned(other)?, scale })
    }

    pub(crate) fn times(&self, other: &Decimal) -> Result<Decimal> {
        Decimal::new(
            big::multiply(&self.unscaled, &other.unscaled)?,
            self.wide_scale() + other.wide_scale(),
        )
    }

    pub(crate) fn compare(&self, other: &Decimal) -> Result<Ordering> {
        if self.scale == other.scale
            || self.unscaled.is_zero()
            || self.unscaled.sign() != other.unscaled.sign()
        {
            return Ok(self.unscaled.cmp(&other.unscaled));
        }
        Ok(match self.magnitude()?.cmp(&other.magnitude()?) {
            Ordering::Equal => self.plus(&other.negated())?.unscaled.cmp(&BigInt::ZERO),
            by_size if self.unscaled.is_negative() => by_size.reverse(),
            by_size => by_size,
        })
    }

    fn check_divisor(&self, divisor: &Decimal) -> Result<()> {
        let message =
            if self.unscaled.is_zero() { "Division undefined" } else { "Division by zero" };
        if divisor.unscaled.is_zero() {
            Err(JavaClass::ArithmeticException.throw(message))
        } else {
            Ok(())
        }
    }

    /// The quotient, rounded to `scale`.
    pub(crate) fn divided_to_scale(
        &self,
        divisor: &Decimal,
        scale: i64,
        rounding: Rounding,
    ) -> Result<Decimal> {
        if divisor.unscaled.is_zero() {
            return Err(super::long_division_by_zero());
        }
        let shift = scale - self.wide_scale() + divisor.wide_scale();
        let power = big::power_of_ten(shift.unsigned_abs())?;
        let unscaled = match shift {
            0.. => rounding.divide(&big::multiply(&self.unscaled, &power)?, &divisor.unscaled)?,
            _ => rounding.divide(&self.unscaled, &big::multiply(&divisor.unscaled, &power)?)?,
        };
        Decimal::new(unscaled, scale)
    }

    pub(crate) fn divided_by(&self, divisor: &Decimal, context: MathContext) -> Result<Decimal> {
        self.check_divisor(divisor)?;
        let preferred = self.wide_scale() - divisor.wide_scale();
        if self.unscaled.is_zero() {
            return Decimal::new(BigInt::ZERO, preferred);
        }
        let is_exact = |quotient: &Decimal| Ok(quotient.times(divisor)?.compare(self)?.is_eq());
        if context.precision == 0 {
            // A quotient that ends needs one more digit for each factor 2 or 5 of the divisor.
            let quotient = self.divided_to_scale(
                divisor,
                preferred + divisor.unscaled.bits() as i64,
                Rounding::Down,
            )?;
            return if is_exact(&quotient)? {
                quotient.stripped_down_to(preferred)
            } else {
                Err(never_ends())
            };
        }
        let leading =
            |decimal: &Decimal| Decimal::new(decimal.unscaled.abs(), decimal.precision()?);
        let carry = i64::from(leading(self)?.compare(&leading(divisor)?)?.is_ge());
        let scale =
            i64::from(context.precision) - (self.magnitude()? - divisor.magnitude()? + carry);
        let quotient = self.divided_to_scale(divisor, scale, context.rounding)?.round(context)?;
        if is_exact(&quotient)? { quotient.stripped_down_to(preferred) } else { Ok(quotient) }
    }

    /// The whole part of the quotient.
    pub(crate) fn quotient(&self, divisor: &Decimal, context: MathContext) -> Result<Decimal> {
        self.check_divisor(divisor)?;
        let preferred = self.wide_scale() - divisor.wide_scale();
        let whole = match self.unscaled.is_zero() || self.magnitude()? < divisor.magnitude()? {
            true => BigInt::ZERO.into(),
            false => self.divided_to_scale(divisor, 0, Rounding::Down)?,
        };
        let whole = whole.preferring_scale(preferred)?;
        let shortened = whole.clone().round(MathContext { rounding: Rounding::Down, ..context })?;
        match shortened.compare(&whole)? {
            Ordering::Equal => Ok(shortened),
            _ => Err(JavaClass::ArithmeticException.throw("Division impossible")),
        }
    }

    pub(crate) fn remainder(&self, divisor: &Decimal, context: MathContext) -> Result<Decimal> {
        self.plus(&self.quotient(divisor, context)?.times(divisor)?.negated())
    }

    pub(super) fn to_double(&self) -> Result<f64> {
        let text = format!("{}e{}", big::to_text(&self.unscaled, 10)?, -self.wide_scale());
        Ok(text.parse().unwrap_or(f64::NAN))
    }

    /// What `str` gives: with an exponent if the scale is negative or the number tiny.
    pub(crate) fn to_text(&self) -> Result<String> {
        let exponent = self.magnitude()? - 1;
        if self.scale >= 0 && exponent >= -6 {
            return self.to_plain_text();
        }
        let mut text = big::to_text(&self.unscaled, 10)?;
        let point = 1 + usize::from(self.unscaled.is_negative());
        if text.len() > point {
            text.insert(point, '.');
        }
        Ok(format!("{text}E{exponent:+}"))
    }

    /// The digits, with no exponent.
    pub(crate) fn to_plain_text(&self) -> Result<String> {
        let places @ 1.. = usize::try_from(self.scale).unwrap_or(0) else {
            return big::to_text(&self.whole_part()?, 10);
        };
        big::check_size(places as u64 * 3)?;
        let digits = big::to_text(&self.unscaled.abs(), 10)?;
        let sign = if self.unscaled.is_negative() { "-" } else { "" };
        let mut text =
            [sign, &"0".repeat((places + 1).saturating_sub(digits.len())), &digits].concat();
        text.insert(text.len() - places, '.');
        Ok(text)
    }
}

fn never_ends() -> crate::value::Thrown {
    let message = "Non-terminating decimal expansion; no exact representable decimal result.";
    BadData::EndlessDigits.throw(JavaClass::ArithmeticException, message)
}
