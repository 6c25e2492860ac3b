//! How decimals are rounded: Java's `RoundingMode` and `MathContext`.

use std::cmp::Ordering;

use num_bigint::{BigInt, Sign};
use num_integer::Integer;
use num_traits::Zero;

use super::big;
use crate::value::error::BadData;
use crate::value::{JavaClass, Result};

/// In the order of `BigDecimal`'s `ROUND_` constants.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Rounding {
    Up,
    Down,
    Ceiling,
    Floor,
    HalfUp,
    HalfDown,
    HalfEven,
    Unnecessary,
}

impl Rounding {
    pub(crate) const NAMED: [(&str, Rounding); 8] = [
        ("UP", Rounding::Up),
        ("DOWN", Rounding::Down),
        ("CEILING", Rounding::Ceiling),
        ("FLOOR", Rounding::Floor),
        ("HALF_UP", Rounding::HalfUp),
        ("HALF_DOWN", Rounding::HalfDown),
        ("HALF_EVEN", Rounding::HalfEven),
        ("UNNECESSARY", Rounding::Unnecessary),
    ];

    pub(crate) fn name(self) -> &'static str {
        Rounding::NAMED[self as usize].0
    }

    /// `dividend / divisor`, rounded to a whole number in this way.
    pub(super) fn divide(self, dividend: &BigInt, divisor: &BigInt) -> Result<BigInt> {
        let (quotient, rest) = big::div_rem(dividend, divisor)?;
        if rest.is_zero() {
            return Ok(quotient);
        }
        let negative = dividend.sign() * divisor.sign() == Sign::Minus;
        let half = (rest.magnitude() << 1u8).cmp(divisor.magnitude());
        let away_from_zero = match self {
            Rounding::Up => true,
            Rounding::Down => false,
            Rounding::Ceiling => !negative,
            Rounding::Floor => negative,
            Rounding::HalfUp => half.is_ge(),
            Rounding::HalfDown => half.is_gt(),
            Rounding::HalfEven => half.is_gt() || half == Ordering::Equal && quotient.is_odd(),
            Rounding::Unnecessary => {
                return Err(BadData::NeedsRounding
                    .throw(JavaClass::ArithmeticException, "Rounding necessary"));
            }
        };
        Ok(if away_from_zero { quotient + if negative { -1 } else { 1 } } else { quotient })
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct MathContext {
    /// The number of significant digits, or 0 for exact results.
    pub(crate) precision: u32,
    pub(crate) rounding: Rounding,
}

impl MathContext {
    pub(crate) const EXACT: MathContext = MathContext { precision: 0, rounding: Rounding::HalfUp };
    pub(crate) const DECIMAL64: MathContext =
        MathContext { precision: 16, rounding: Rounding::HalfEven };

    pub(super) fn current() -> MathContext {
        crate::value::meter::running_program()
            .and_then(|it| it.math_context())
            .unwrap_or(MathContext::EXACT)
    }
}
