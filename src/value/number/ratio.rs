//! Arithmetic on fractions: in machine words while the parts have 32 bits, else in big integers.
//!
//! num-rational holds the large ones, but its operators reduce each result with a binary gcd that
//! is slow and cannot be interrupted. These cancel first, as in Knuth's section 4.5.1, so that the
//! gcds are of smaller numbers.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::rc::Rc;

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{One, Signed, ToPrimitive, Zero};

use super::gcd::{gcd, word_gcd};
use super::{BigNumber, Decimal, MathContext, big};
use crate::value::{Result, Value};

/// A ratio whose parts each fit in an `i32`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct SmallRatio(u64);

impl SmallRatio {
    #[inline(always)]
    fn new(numerator: i64, denominator: i64) -> Option<SmallRatio> {
        let (numerator, denominator) =
            (i32::try_from(numerator).ok()?, i32::try_from(denominator).ok()?);
        Some(SmallRatio(u64::from(numerator as u32) << 32 | u64::from(denominator as u32)))
    }

    #[inline(always)]
    pub(crate) fn numerator(self) -> i64 {
        self.0 as i64 >> 32
    }

    #[inline(always)]
    pub(crate) fn denominator(self) -> i64 {
        (self.0 as u32).into()
    }

    /// Clojure rounds a ratio to 16 decimal digits on its way to a double.
    pub(super) fn to_double(self) -> f64 {
        const SIXTEEN_DIGITS: u128 = 10u128.pow(15);
        let denominator = self.denominator() as u128;
        let (mut scaled, mut places) = (u128::from(self.numerator().unsigned_abs()), 0);
        while scaled < denominator * SIXTEEN_DIGITS {
            (scaled, places) = (scaled * 10, places + 1);
        }
        let (mut digits, rest) = (scaled / denominator, scaled % denominator);
        digits += u128::from(2 * rest + (digits & 1) > denominator);
        // One division is exact enough while both of its operands are exact doubles.
        let size = match digits < 1 << 53 && places <= 22 {
            true => digits as u64 as f64 / 10u128.pow(places) as f64,
            false => format!("{digits}e-{places}").parse().unwrap_or(f64::NAN),
        };
        size.copysign(self.numerator() as f64)
    }
}

/// The ratio or `BigInt` with these parts: no common factor, and a positive denominator.
#[inline]
pub(super) fn in_lowest_terms(numerator: i64, denominator: i64) -> Value {
    if denominator == 1 {
        return Value::SmallBigInt(numerator);
    }
    SmallRatio::new(numerator, denominator)
        .map_or_else(|| on_heap(numerator.into(), denominator.into()), Value::SmallRatio)
}

pub(super) fn big_in_lowest_terms(numerator: BigInt, denominator: BigInt) -> Value {
    match (numerator.to_i64(), denominator.to_i64()) {
        (Some(0), _) | (_, Some(1)) => numerator.into(),
        (Some(numerator), Some(denominator)) => in_lowest_terms(numerator, denominator),
        _ => on_heap(numerator, denominator),
    }
}

#[inline(never)]
fn on_heap(numerator: BigInt, denominator: BigInt) -> Value {
    Value::Big(Rc::new(BigNumber::Ratio(Box::new(BigRational::new_raw(numerator, denominator)))))
}

/// The ratio or `BigInt` that is this quotient. Neither part is `i64::MIN`, nor the denominator 0.
#[inline]
pub(super) fn reduced(numerator: i64, denominator: i64) -> Value {
    match word_gcd(numerator.unsigned_abs(), denominator.unsigned_abs()) as i64
        * denominator.signum()
    {
        1 => in_lowest_terms(numerator, denominator),
        factor => in_lowest_terms(numerator / factor, denominator / factor),
    }
}

/// A fraction with parts of at most 2^31, so that cross products cannot overflow.
#[derive(Clone, Copy)]
pub(super) struct SmallFraction {
    numerator: i64,
    denominator: i64,
}

impl From<SmallRatio> for SmallFraction {
    #[inline(always)]
    fn from(ratio: SmallRatio) -> SmallFraction {
        SmallFraction { numerator: ratio.numerator(), denominator: ratio.denominator() }
    }
}

impl SmallFraction {
    #[inline(always)]
    pub(super) fn whole(n: i64) -> Option<SmallFraction> {
        i32::try_from(n).ok().map(|_| SmallFraction { numerator: n, denominator: 1 })
    }

    pub(super) fn negated(self) -> SmallFraction {
        SmallFraction { numerator: -self.numerator, ..self }
    }

    /// Only for [`SmallFraction::times`], which puts up with a negative denominator.
    pub(super) fn inverted(self) -> SmallFraction {
        SmallFraction { numerator: self.denominator, denominator: self.numerator }
    }

    pub(super) fn plus(self, other: SmallFraction) -> Value {
        let numerator = self.numerator * other.denominator + other.numerator * self.denominator;
        let denominator = self.denominator * other.denominator;
        match word_gcd(self.denominator as u64, other.denominator as u64) {
            1 => in_lowest_terms(numerator, denominator),
            _ => reduced(numerator, denominator),
        }
    }

    pub(super) fn times(self, other: SmallFraction) -> Value {
        reduced(self.numerator * other.numerator, self.denominator * other.denominator)
    }

    pub(super) fn compare(self, other: SmallFraction) -> Ordering {
        (self.numerator * other.denominator).cmp(&(other.numerator * self.denominator))
    }
}

/// A ratio or an integer of any size: in lowest terms, with a positive denominator.
pub(super) struct Fraction<'a> {
    pub(super) numerator: Cow<'a, BigInt>,
    pub(super) denominator: Cow<'a, BigInt>,
}

impl From<SmallRatio> for Fraction<'_> {
    fn from(ratio: SmallRatio) -> Self {
        Fraction {
            numerator: Cow::Owned(ratio.numerator().into()),
            denominator: Cow::Owned(ratio.denominator().into()),
        }
    }
}

impl<'a> From<&'a BigRational> for Fraction<'a> {
    fn from(ratio: &'a BigRational) -> Self {
        Fraction {
            numerator: Cow::Borrowed(ratio.numer()),
            denominator: Cow::Borrowed(ratio.denom()),
        }
    }
}

impl<'a> Fraction<'a> {
    pub(super) fn whole(numerator: Cow<'a, BigInt>) -> Fraction<'a> {
        Fraction { numerator, denominator: Cow::Owned(BigInt::one()) }
    }

    pub(super) fn negated(self) -> Fraction<'a> {
        Fraction { numerator: Cow::Owned(-self.numerator.into_owned()), ..self }
    }

    /// The fraction must not be zero.
    pub(super) fn inverted(self) -> Fraction<'a> {
        match self.numerator.is_negative() {
            true => Fraction {
                numerator: Cow::Owned(-&*self.denominator),
                denominator: Cow::Owned(-&*self.numerator),
            },
            false => Fraction { numerator: self.denominator, denominator: self.numerator },
        }
    }

    pub(super) fn plus(&self, other: &Fraction) -> Result<Value> {
        let shared = gcd(&self.denominator, &other.denominator)?;
        let (own_part, other_part) =
            (without(&self.denominator, &shared)?, without(&other.denominator, &shared)?);
        let sum = big::multiply(&self.numerator, &other_part)?
            + big::multiply(&other.numerator, &own_part)?;
        if sum.is_zero() {
            return Ok(sum.into());
        }
        // Only a factor of both denominators can divide the sum.
        let factor = gcd(&sum, &shared)?;
        let denominator = big::multiply(&own_part, &*without(&other.denominator, &factor)?)?;
        let numerator = if factor.is_one() { sum } else { big::div_rem(&sum, &factor)?.0 };
        Ok(big_in_lowest_terms(numerator, denominator))
    }

    pub(super) fn times(&self, other: &Fraction) -> Result<Value> {
        let falling = gcd(&self.numerator, &other.denominator)?;
        let rising = gcd(&self.denominator, &other.numerator)?;
        Ok(big_in_lowest_terms(
            big::multiply(
                &*without(&self.numerator, &falling)?,
                &*without(&other.numerator, &rising)?,
            )?,
            big::multiply(
                &*without(&self.denominator, &rising)?,
                &*without(&other.denominator, &falling)?,
            )?,
        ))
    }

    fn cross_products(&self, other: &Fraction) -> Result<(BigInt, BigInt)> {
        Ok((
            big::multiply(&self.numerator, &other.denominator)?,
            big::multiply(&other.numerator, &self.denominator)?,
        ))
    }

    pub(super) fn compare(&self, other: &Fraction) -> Result<Ordering> {
        self.cross_products(other).map(|(own, others)| own.cmp(&others))
    }

    /// How many whole times `other` goes into this.
    pub(super) fn quotient(&self, other: &Fraction) -> Result<BigInt> {
        let (own, others) = self.cross_products(other)?;
        Ok(big::div_rem(&own, &others)?.0)
    }

    pub(super) fn to_decimal(&self, context: MathContext) -> Result<Decimal> {
        Decimal::from(self.numerator.as_ref().clone())
            .divided_by(&self.denominator.as_ref().clone().into(), context)
    }
}

/// `n` divided by one of its factors.
fn without<'a>(n: &'a BigInt, factor: &BigInt) -> Result<Cow<'a, BigInt>> {
    Ok(if factor.is_one() { Cow::Borrowed(n) } else { Cow::Owned(big::div_rem(n, factor)?.0) })
}
