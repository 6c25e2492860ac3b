//! The numeric tower, as on the JVM.
//!
//! Two operands meet at the higher of their levels: long, big integer, ratio, decimal, double.
//! Big integers that fit in a long and ratios with 32-bit parts stay off the heap.
//!
//! Invariant: a number has one representation for each class. A `BigInt` that fits in a long is a
//! `SmallBigInt`, and a ratio is in lowest terms, is not whole, and is small if it can be.

mod arithmetic;
pub(crate) mod big;
mod compare;
mod convert;
mod decimal;
mod gcd;
mod hash;
pub(crate) mod parse;
mod ratio;
mod rounding;
mod tower;
mod write;

use std::rc::Rc;

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::ToPrimitive;

pub(crate) use arithmetic::{
    abs, add, add_promoting, divide, divide_by_zero, long_division_by_zero, modulo, multiply,
    multiply_promoting, negate, negate_promoting, overflow, quotient, remainder, subtract,
    subtract_promoting,
};
pub(crate) use compare::{compare, equiv, order, sign};
pub(crate) use convert::{
    as_count, as_position, int_value, long_value, out_of_range, rationalize, to_big_integer,
    to_decimal, to_double, to_int, to_long,
};
pub(crate) use decimal::Decimal;
pub(crate) use gcd::gcd;
pub(crate) use hash::{hash, hash_code};
pub(crate) use parse::parse_literal;
pub(crate) use ratio::SmallRatio;
pub(crate) use rounding::{MathContext, Rounding};
pub(crate) use write::{double_text, write};

use super::{Double, JavaClass, Value};

/// A number that lives on the heap.
pub(crate) enum BigNumber {
    /// A `clojure.lang.BigInt`, too large for a long.
    Int(BigInt),
    /// A `java.math.BigInteger`, of any size.
    JavaInt(BigInt),
    Ratio(Box<BigRational>),
    Decimal(Decimal),
}

impl BigNumber {
    pub(crate) fn as_long(&self) -> Option<i64> {
        if let BigNumber::JavaInt(n) = self { n.to_i64() } else { None }
    }
}

pub(crate) fn class_of(number: &Value) -> JavaClass {
    match number {
        Value::Long(_) => JavaClass::Long,
        Value::Double(_) => JavaClass::Double,
        Value::Integer(_) => JavaClass::Integer,
        Value::Short(_) => JavaClass::Short,
        Value::Byte(_) => JavaClass::Byte,
        Value::Float(_) => JavaClass::Float,
        Value::SmallBigInt(_) => JavaClass::BigInt,
        Value::SmallRatio(_) => JavaClass::Ratio,
        Value::Big(big) => match **big {
            BigNumber::Int(_) => JavaClass::BigInt,
            BigNumber::JavaInt(_) => JavaClass::BigInteger,
            BigNumber::Ratio(_) => JavaClass::Ratio,
            BigNumber::Decimal(_) => JavaClass::BigDecimal,
        },
        _ => JavaClass::Object,
    }
}

impl Value {
    /// A `java.lang.Integer`.
    pub(crate) fn integer(n: i32) -> Value {
        Value::Integer(n.into())
    }

    /// A `java.lang.Float`.
    pub(crate) fn float(x: f32) -> Value {
        Value::Float(Double::new(x.into()))
    }

    /// A `java.math.BigInteger`. `From` makes a `clojure.lang.BigInt`.
    pub(crate) fn big_integer(n: BigInt) -> Value {
        Value::Big(Rc::new(BigNumber::JavaInt(n)))
    }

    /// Whether this is a whole number of any integer type.
    #[inline]
    pub(crate) fn is_integer(&self) -> bool {
        match self {
            Value::Big(big) => matches!(**big, BigNumber::Int(_) | BigNumber::JavaInt(_)),
            _ => self.as_long().is_some(),
        }
    }

    /// The value of a `Long`, `Integer`, `Short` or `Byte`.
    #[inline(always)]
    pub(crate) fn as_fixed_integer(&self) -> Option<i64> {
        match self {
            Value::Long(n) | Value::Integer(n) | Value::Short(n) | Value::Byte(n) => Some(*n),
            _ => None,
        }
    }

    /// The value of a `Double` or `Float`.
    #[inline(always)]
    pub(crate) fn as_floating(&self) -> Option<f64> {
        if let Value::Double(x) | Value::Float(x) = self { Some(x.get()) } else { None }
    }

    pub(crate) fn as_big(&self) -> Option<&BigNumber> {
        if let Value::Big(big) = self { Some(big) } else { None }
    }

    /// The numerator and denominator of a ratio.
    pub(crate) fn as_ratio(&self) -> Option<(BigInt, BigInt)> {
        match (self, self.as_big()) {
            (Value::SmallRatio(ratio), _) => {
                Some((ratio.numerator().into(), ratio.denominator().into()))
            }
            (_, Some(BigNumber::Ratio(ratio))) => {
                Some((ratio.numer().clone(), ratio.denom().clone()))
            }
            _ => None,
        }
    }
}

impl From<BigInt> for Value {
    #[inline]
    fn from(n: BigInt) -> Value {
        n.to_i64().map_or_else(|| Value::Big(Rc::new(BigNumber::Int(n))), Value::SmallBigInt)
    }
}

impl From<Decimal> for Value {
    fn from(decimal: Decimal) -> Value {
        Value::Big(Rc::new(BigNumber::Decimal(decimal)))
    }
}
