//! `Number`, `Long`, `Integer`, `Short` and `Byte`.

use std::num::IntErrorKind;

use num_bigint::BigInt;

use super::{Int, no_overload};
use crate::value::error::{BadText, Numeral, Takes};
use crate::value::number::{self, parse};
use crate::value::{JavaClass, Result, Value};

members! {
    Number {
        "longValue" Method fn(this: &Value) -> i64 { number::long_value(this)? }
        "intValue" Method fn(this: &Value) -> Int { Int(number::int_value(this)?) }
        "shortValue" Method fn(this: &Value) -> Value {
            Value::Short((number::int_value(this)? as i16).into())
        }
        "byteValue" Method fn(this: &Value) -> Value {
            Value::Byte((number::int_value(this)? as i8).into())
        }
        "doubleValue" Method fn(this: f64) -> f64 { this }
        "floatValue" Method fn(this: f64) -> Value { Value::float(this as f32) }
    }
    Long {
        "MAX_VALUE" Field fn() -> i64 { i64::MAX }
        "MIN_VALUE" Field fn() -> i64 { i64::MIN }
        "SIZE" Field fn() -> Int { Int(64) }
        "BYTES" Field fn() -> Int { Int(8) }
        "new" Static fn(x: &Value) -> i64 { boxed("Long.", x, read::<i64>)? }
        "valueOf" Static fn(x: &Value) -> i64 { boxed("Long/valueOf", x, read::<i64>)? }
                         fn(text: Option<&str>, radix: Int) -> i64 { read(text, radix)? }
        "hashCode" Static fn(n: i64) -> Int { Int((n ^ n >> 32) as i32) }
        "compareUnsigned" Static fn(x: i64, y: i64) -> Int { (x as u64).cmp(&(y as u64)).into() }
        "divideUnsigned" Static fn(x: i64, y: i64) -> i64 { unsigned(x, y, u64::checked_div)? }
        "remainderUnsigned" Static fn(x: i64, y: i64) -> i64 { unsigned(x, y, u64::checked_rem)? }
        "reverseBytes" Static fn(n: i64) -> i64 { n.swap_bytes() }
        "parseLong" Static fn(text: Option<&str>) -> i64 { read(text, DECIMAL)? }
                           fn(text: Option<&str>, radix: Int) -> i64 { read(text, radix)? }
        "parseUnsignedLong" Static
            fn(text: Option<&str>) -> i64 { read_unsigned::<u64>(text, DECIMAL, "long")? as i64 }
            fn(text: Option<&str>, radix: Int) -> i64 {
                read_unsigned::<u64>(text, radix, "long")? as i64
            }
        "decode" Static fn(text: &str) -> i64 { decode(text)? }
        "toString" Static fn(n: i64) -> String { n.to_string() }
                          fn(n: i64, radix: Int) -> String { in_radix(n, radix) }
        "toUnsignedString" Static fn(n: i64) -> String { (n as u64).to_string() }
                                  fn(n: i64, radix: Int) -> String { in_radix(n as u64, radix) }
        "toBinaryString" Static fn(n: i64) -> String { format!("{n:b}") }
        "toOctalString" Static fn(n: i64) -> String { format!("{n:o}") }
        "toHexString" Static fn(n: i64) -> String { format!("{n:x}") }
        "compare" Static fn(x: i64, y: i64) -> Int { x.cmp(&y).into() }
        "signum" Static fn(n: i64) -> Int { n.cmp(&0).into() }
        "max" Static fn(x: i64, y: i64) -> i64 { x.max(y) }
        "min" Static fn(x: i64, y: i64) -> i64 { x.min(y) }
        "sum" Static fn(x: i64, y: i64) -> i64 { x.wrapping_add(y) }
        "bitCount" Static fn(n: i64) -> Int { n.count_ones().into() }
        "numberOfLeadingZeros" Static fn(n: i64) -> Int { n.leading_zeros().into() }
        "numberOfTrailingZeros" Static fn(n: i64) -> Int { n.trailing_zeros().into() }
        "lowestOneBit" Static fn(n: i64) -> i64 { n & n.wrapping_neg() }
        "highestOneBit" Static fn(n: i64) -> i64 {
            (n as u64).checked_ilog2().map_or(0, |bit| 1 << bit)
        }
        "reverse" Static fn(n: i64) -> i64 { n.reverse_bits() }
        "rotateLeft" Static fn(n: i64, by: Int) -> i64 { n.rotate_left(by.0 as u32) }
        "rotateRight" Static fn(n: i64, by: Int) -> i64 { n.rotate_right(by.0 as u32) }
    }
    Integer {
        "MAX_VALUE" Field fn() -> Int { Int(i32::MAX) }
        "MIN_VALUE" Field fn() -> Int { Int(i32::MIN) }
        "SIZE" Field fn() -> Int { Int(32) }
        "BYTES" Field fn() -> Int { Int(4) }
        "new" Static fn(x: &Value) -> Int { boxed_int("Integer.", x)? }
        "valueOf" Static fn(x: &Value) -> Int { boxed_int("Integer/valueOf", x)? }
                         fn(text: Option<&str>, radix: Int) -> Int { Int(read(text, radix)?) }
        "hashCode" Static fn(n: Int) -> Int { n }
        "compareUnsigned" Static fn(x: Int, y: Int) -> Int { (x.0 as u32).cmp(&(y.0 as u32)).into() }
        "reverseBytes" Static fn(n: Int) -> Int { Int(n.0.swap_bytes()) }
        "parseInt" Static fn(text: Option<&str>) -> Int { Int(read(text, DECIMAL)?) }
                          fn(text: Option<&str>, radix: Int) -> Int { Int(read(text, radix)?) }
        "parseUnsignedInt" Static
            fn(text: Option<&str>) -> Int { read_unsigned::<u32>(text, DECIMAL, "int")?.into() }
            fn(text: Option<&str>, radix: Int) -> Int {
                read_unsigned::<u32>(text, radix, "int")?.into()
            }
        "decode" Static fn(text: &str) -> Int { Int(decode(text)?) }
        "toString" Static fn(n: Int) -> String { n.0.to_string() }
                          fn(n: Int, radix: Int) -> String { in_radix(n.0, radix) }
        "toUnsignedString" Static fn(n: Int) -> String { (n.0 as u32).to_string() }
                                  fn(n: Int, radix: Int) -> String { in_radix(n.0 as u32, radix) }
        "toUnsignedLong" Static fn(n: Int) -> i64 { (n.0 as u32).into() }
        "toBinaryString" Static fn(n: Int) -> String { format!("{:b}", n.0) }
        "toOctalString" Static fn(n: Int) -> String { format!("{:o}", n.0) }
        "toHexString" Static fn(n: Int) -> String { format!("{:x}", n.0) }
        "compare" Static fn(x: Int, y: Int) -> Int { x.0.cmp(&y.0).into() }
        "signum" Static fn(n: Int) -> Int { Int(n.0.signum()) }
        "max" Static fn(x: Int, y: Int) -> Int { Int(x.0.max(y.0)) }
        "min" Static fn(x: Int, y: Int) -> Int { Int(x.0.min(y.0)) }
        "sum" Static fn(x: Int, y: Int) -> Int { Int(x.0.wrapping_add(y.0)) }
        "bitCount" Static fn(n: Int) -> Int { n.0.count_ones().into() }
        "numberOfLeadingZeros" Static fn(n: Int) -> Int { n.0.leading_zeros().into() }
        "numberOfTrailingZeros" Static fn(n: Int) -> Int { n.0.trailing_zeros().into() }
        "lowestOneBit" Static fn(n: Int) -> Int { Int(n.0 & n.0.wrapping_neg()) }
        "highestOneBit" Static fn(n: Int) -> Int {
            Int((n.0 as u32).checked_ilog2().map_or(0, |bit| 1 << bit))
        }
        "reverse" Static fn(n: Int) -> Int { Int(n.0.reverse_bits()) }
        "rotateLeft" Static fn(n: Int, by: Int) -> Int { Int(n.0.rotate_left(by.0 as u32)) }
        "rotateRight" Static fn(n: Int, by: Int) -> Int { Int(n.0.rotate_right(by.0 as u32)) }
    }
    Short | Byte { "compare" Static fn(x: Int, y: Int) -> Int { Int(x.0.wrapping_sub(y.0)) } }
    Short {
        "MAX_VALUE" Field fn() -> Value { Value::Short(i16::MAX.into()) }
        "MIN_VALUE" Field fn() -> Value { Value::Short(i16::MIN.into()) }
        "SIZE" Field fn() -> Int { Int(16) }
        "parseShort" | "valueOf" | "new" Static
            fn(text: Option<&str>) -> Value { Value::Short(read_narrow::<i16>(text, DECIMAL)?) }
            fn(text: Option<&str>, radix: Int) -> Value {
                Value::Short(read_narrow::<i16>(text, radix)?)
            }
        "toUnsignedInt" Static fn(n: Int) -> Int { Int(n.0 & 0xffff) }
    }
    Byte {
        "MAX_VALUE" Field fn() -> Value { Value::Byte(i8::MAX.into()) }
        "MIN_VALUE" Field fn() -> Value { Value::Byte(i8::MIN.into()) }
        "SIZE" Field fn() -> Int { Int(8) }
        "parseByte" | "valueOf" | "new" Static
            fn(text: Option<&str>) -> Value { Value::Byte(read_narrow::<i8>(text, DECIMAL)?) }
            fn(text: Option<&str>, radix: Int) -> Value {
                Value::Byte(read_narrow::<i8>(text, radix)?)
            }
        "toUnsignedInt" Static fn(n: Int) -> Int { Int(n.0 & 0xff) }
    }
}

const DECIMAL: Int = Int(10);

fn unsigned(x: i64, y: i64, divide: fn(u64, u64) -> Option<u64>) -> Result<i64> {
    divide(x as u64, y as u64).map(|it| it as i64).ok_or_else(number::long_division_by_zero)
}

/// Java writes in decimal when the radix is out of range.
pub(super) fn radix_for_writing(radix: Int) -> u32 {
    if (2..=36).contains(&radix.0) { radix.0 as u32 } else { 10 }
}

fn in_radix(n: impl Into<BigInt>, radix: Int) -> String {
    n.into().to_str_radix(radix_for_writing(radix))
}

/// The integer that `text` spells, which must fit in a `T`.
fn read<T: TryFrom<i128>>(text: Option<&str>, radix: Int) -> Result<T> {
    let refuse = |message: String| Err(JavaClass::NumberFormatException.throw(message));
    let (text, radix) = match (text, radix.0) {
        (None, _) => {
            return Err(BadText::NilToParse
                .throw(JavaClass::NumberFormatException, "Cannot parse null string"));
        }
        (_, radix @ ..2) => return refuse(format!("radix {radix} less than Character.MIN_RADIX")),
        (_, radix @ 37..) => {
            return refuse(format!("radix {radix} greater than Character.MAX_RADIX"));
        }
        (Some(text), radix) => (text, radix as u32),
    };
    let expected = match i128::from_str_radix(text, radix).map(T::try_from) {
        Ok(Ok(n)) => return Ok(n),
        Err(error) if matches!(error.kind(), IntErrorKind::Empty | IntErrorKind::InvalidDigit) => {
            Numeral::Whole
        }
        _ => Numeral::Bits(size_of::<T>() * 8),
    };
    Err(parse::malformed(text, expected, parse::for_input(text, radix)))
}

fn read_unsigned<T: TryFrom<u128>>(
    text: Option<&str>,
    radix: Int,
    name: &'static str,
) -> Result<T> {
    let n: i128 = read(text, radix)?;
    let text = text.unwrap_or_default();
    let fault = |message| parse::malformed(text, Numeral::Unsigned(name), message);
    if text.starts_with('-') {
        return Err(fault(format!("Illegal leading minus sign on unsigned string {text}.")));
    }
    T::try_from(n.unsigned_abs())
        .map_err(|_| fault(format!("String value {text} exceeds range of unsigned {name}.")))
}

fn read_narrow<T: TryFrom<i32> + Into<i64>>(text: Option<&str>, radix: Int) -> Result<i64> {
    T::try_from(read(text, radix)?).map(Into::into).map_err(|_| {
        let text = text.unwrap_or_default();
        let expected = Numeral::Bits(size_of::<T>() * 8);
        let message = format!("Value out of range. Value:\"{text}\" Radix:{}", radix.0);
        parse::malformed(text, expected, message)
    })
}

/// Reads a number whose prefix gives its radix.
fn decode<T: TryFrom<i128>>(text: &str) -> Result<T> {
    let (sign, unsigned) = text.split_at(usize::from(text.starts_with(['+', '-'])));
    let (digits, radix) = ([("0x", 16), ("0X", 16), ("#", 16), ("0", 8)].iter())
        .find_map(|(prefix, radix)| Some((unsigned.strip_prefix(prefix)?, *radix)))
        .filter(|_| unsigned != "0")
        .unwrap_or((unsigned, 10));
    read(Some(&[sign, digits].concat()), Int(radix))
}

fn boxed(member: &str, x: &Value, read: fn(Option<&str>, Int) -> Result<i64>) -> Result<i64> {
    match (x, x.as_fixed_integer()) {
        (_, Some(n)) => Ok(n),
        (Value::Nil | Value::Str(_), _) => read(x.as_str(), DECIMAL),
        _ => Err(no_overload(member, &[x], Takes::StringOrLong)),
    }
}

fn boxed_int(member: &str, x: &Value) -> Result<Int> {
    let n = boxed(member, x, |text, radix| read::<i32>(text, radix).map(i64::from))?;
    number::to_int(&n.into()).map(Int)
}
