//! Turning a number, a character or a string into a number of a given kind.

use num_bigint::BigInt;

use super::arithmetic::lone;
use crate::value::error::{BadData, BadText};
use crate::value::number::{self, parse};
use crate::value::{Char, Expected, JavaClass, Result, Thrown, Value};

pub(super) fn long(x: &Value) -> Result<i64> {
    if let Value::Char(character) = x { Ok(character.unit().into()) } else { number::to_long(x) }
}

/// The whole part of `x`, which must fit in a `T`, the `target` type.
fn narrow<T: TryFrom<i64> + Into<i64>>(x: &Value, target: &'static str) -> Result<i64> {
    T::try_from(long(x)?).map(Into::into).map_err(|_| number::out_of_range(target, x))
}

pub(super) fn int(x: &Value) -> Result<Value> {
    match x {
        Value::Char(character) => Ok(Value::integer(character.unit().into())),
        _ => number::to_int(x).map(Value::integer),
    }
}

fn character(x: &Value) -> Result<Char> {
    if let Value::Char(character) = x {
        return Ok(*character);
    }
    u16::try_from(number::long_value(x)?)
        .map(Char::new)
        .map_err(|_| number::out_of_range("char", x))
}

fn big_integer(x: &Value) -> Result<BigInt> {
    match x.as_str() {
        Some(text) => parse::big_integer(text, 10),
        None if x.is_number() || x.is_nil() => Ok(number::to_big_integer(x)?.into_owned()),
        None => Err(cannot_make(JavaClass::BigInteger, x)),
    }
}

fn decimal(x: &Value) -> Result<number::Decimal> {
    match x.as_str() {
        Some(text) => parse::decimal(text),
        None if x.is_number() || x.is_nil() => Ok(number::to_decimal(x)?.into_owned()),
        None => Err(cannot_make(JavaClass::BigDecimal, x)),
    }
}

fn cannot_make(class: JavaClass, from: &Value) -> Thrown {
    BadData::NotANumber(from.into()).throw(
        JavaClass::IllegalArgumentException,
        format!("No matching ctor found for class {}", class.name()),
    )
}

fn ratio_parts(r: &Value) -> Result<(BigInt, BigInt)> {
    r.as_ratio().ok_or_else(|| r.is_not(Expected::Ratio))
}

fn text_to_parse(s: &Value) -> Result<&str> {
    s.as_str().ok_or_else(|| {
        BadText::NotAString(s.into()).throw(
            JavaClass::IllegalArgumentException,
            format!("Expected string, got {}", s.class_name()),
        )
    })
}

natives! { "clojure.core";
    /// The whole part of a number, or the code of a character, as a long. It must fit.
    ///
    /// (long 7/2) => 3
    "long" fn(x: &Value) -> i64 { long(x)? }

    /// The whole part of a number, or the code of a character, as a 32-bit integer. It must fit.
    /// To read digits from a string, use `parse-long`.
    ///
    /// (int 3.9) => 3
    /// (int \a) => 97
    "int" fn(x: &Value) -> Value { int(x)? }

    /// The whole part of `x` as a 16-bit integer. It must fit.
    "short" fn(x: &Value) -> Value {
        Value::Short(narrow::<i16>(x, "short")?)
    }

    /// The whole part of `x` as an 8-bit integer, from -128 to 127. It must fit.
    "byte" fn(x: &Value) -> Value {
        Value::Byte(narrow::<i8>(x, "byte")?)
    }

    /// The character whose code is `x`.
    ///
    /// (char 97) => \a
    "char" fn(x: &Value) -> Char { character(x)? }

    /// The number as a double.
    ///
    /// (double 1/4) => 0.25
    "double" fn(x: f64) -> f64 { x }

    /// The number as a 32-bit float, which keeps about seven digits. It must fit.
    ///
    /// (float 1/3) => 0.33333334
    "float" fn(x: &Value) -> Value {
        match number::to_double(x)? {
            _ if matches!(x, Value::Float(_)) => x.clone(),
            wide if wide.abs() > f32::MAX.into() => {
                return Err(number::out_of_range("float", &wide.into()));
            }
            wide => Value::float(wide as f32),
        }
    }

    /// Gives back the number `x`. On the JVM this boxes a primitive.
    "num" fn(x: Value) -> Value { lone(x)? }

    /// The whole part of a number, or the digits of a string, as an integer that never overflows.
    ///
    /// (bigint 1e20) => 100000000000000000000N
    "bigint" fn(x: &Value) -> BigInt { big_integer(x)? }

    /// Like `bigint`, but gives a Java `BigInteger`, which has methods such as `.pow` and `.gcd`.
    "biginteger" fn(x: &Value) -> Value { Value::big_integer(big_integer(x)?) }

    /// A number, or the digits of a string, as an exact decimal.
    ///
    /// (bigdec 1/8) => 0.125M
    "bigdec" fn(x: &Value) -> number::Decimal { decimal(x)? }

    /// The ratio or integer that is exactly what the number prints as.
    ///
    /// (rationalize 0.75) => 3/4
    "rationalize" fn(num: &Value) -> Value {
        if num.is_nil() { Value::Nil } else { number::rationalize(num)? }
    }

    /// The number above the line of the ratio `r`. An integer is not a ratio.
    ///
    /// (numerator 6/8) => 3
    "numerator" fn(r: &Value) -> Value { Value::big_integer(ratio_parts(r)?.0) }

    /// The number below the line of the ratio `r`. An integer is not a ratio.
    ///
    /// (denominator 6/8) => 4
    "denominator" fn(r: &Value) -> Value { Value::big_integer(ratio_parts(r)?.1) }

    /// The long that the string `s` spells in decimal digits, or nil if it spells none.
    ///
    /// (parse-long "-42") => -42
    /// (parse-long "4.2") => nil
    "parse-long" fn(s: &Value) -> Option<i64> { text_to_parse(s)?.parse().ok() }

    /// The double that the string `s` spells, or nil if it spells none.
    ///
    /// (parse-double "2.5") => 2.5
    "parse-double" fn(s: &Value) -> Option<f64> { parse::floating(text_to_parse(s)?) }

    /// True for the string "true", false for "false", and nil for any other string.
    "parse-boolean" fn(s: &Value) -> Option<bool> { text_to_parse(s)?.parse().ok() }
}
