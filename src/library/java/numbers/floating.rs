//! `Double` and `Float`.

use std::str::FromStr;

use super::{Int, no_overload};
use crate::value::error::{Numeral, Takes};
use crate::value::number::{self, parse};
use crate::value::{Expected, Result, Value};

members! {
    Double {
        "MAX_VALUE" Field fn() -> f64 { f64::MAX }
        "MIN_VALUE" Field fn() -> f64 { f64::from_bits(1) }
        "MIN_NORMAL" Field fn() -> f64 { f64::MIN_POSITIVE }
        "POSITIVE_INFINITY" Field fn() -> f64 { f64::INFINITY }
        "NEGATIVE_INFINITY" Field fn() -> f64 { f64::NEG_INFINITY }
        "NaN" Field fn() -> f64 { f64::NAN }
        "MAX_EXPONENT" Field fn() -> Int { Int(f64::MAX_EXP - 1) }
        "MIN_EXPONENT" Field fn() -> Int { Int(f64::MIN_EXP - 1) }
        "SIZE" Field fn() -> Int { Int(64) }
        "new" Static fn(x: &Value) -> f64 { boxed("Double.", x, read)? }
        "valueOf" Static fn(x: &Value) -> f64 { boxed("Double/valueOf", x, read)? }
        "BYTES" Field fn() -> Int { Int(8) }
        "hashCode" Static fn(x: f64) -> Int { Int(number::hash_code(&x.into())) }
        "parseDouble" Static fn(text: &str) -> f64 { read(text)? }
        "toString" Static fn(x: f64) -> String { number::double_text(x) }
        "max" Static fn(x: f64, y: f64) -> f64 { extreme(x, y, std::cmp::max_by) }
        "min" Static fn(x: f64, y: f64) -> f64 { extreme(x, y, std::cmp::min_by) }
        "sum" Static fn(x: f64, y: f64) -> f64 { x + y }
        "doubleToLongBits" Static fn(x: f64) -> i64 { canonical(x).to_bits() as i64 }
        "doubleToRawLongBits" Static fn(x: f64) -> i64 { x.to_bits() as i64 }
        "longBitsToDouble" Static fn(bits: i64) -> f64 { f64::from_bits(bits as u64) }
    }
    Float {
        "MAX_VALUE" Field fn() -> Value { Value::float(f32::MAX) }
        "MIN_VALUE" Field fn() -> Value { Value::float(f32::from_bits(1)) }
        "MIN_NORMAL" Field fn() -> Value { Value::float(f32::MIN_POSITIVE) }
        "POSITIVE_INFINITY" Field fn() -> Value { Value::float(f32::INFINITY) }
        "NEGATIVE_INFINITY" Field fn() -> Value { Value::float(f32::NEG_INFINITY) }
        "NaN" Field fn() -> Value { Value::float(f32::NAN) }
        "SIZE" Field fn() -> Int { Int(32) }
        "new" Static fn(x: &Value) -> Value { boxed_float("Float.", x)? }
        "valueOf" Static fn(x: &Value) -> Value { boxed_float("Float/valueOf", x)? }
        "parseFloat" Static fn(text: &str) -> Value { Value::float(read(text)?) }
        "toString" Static fn(x: f64) -> String {
            crate::value::print::to_str(&Value::float(x as f32))?
        }
        "max" Static fn(x: f64, y: f64) -> Value { Value::float(extreme(x, y, std::cmp::max_by) as f32) }
        "min" Static fn(x: f64, y: f64) -> Value { Value::float(extreme(x, y, std::cmp::min_by) as f32) }
        "sum" Static fn(x: f64, y: f64) -> Value { Value::float(x as f32 + y as f32) }
        "floatToIntBits" Static fn(x: f64) -> Int { (canonical(x) as f32).to_bits().into() }
        "intBitsToFloat" Static fn(bits: Int) -> Value {
            Value::float(f32::from_bits(bits.0 as u32))
        }
    }
    Double | Float {
        "isNaN" Static fn(x: f64) -> bool { x.is_nan() }
        "isInfinite" Static fn(x: f64) -> bool { x.is_infinite() }
        "isFinite" Static fn(x: f64) -> bool { x.is_finite() }
        "compare" Static fn(x: f64, y: f64) -> Int { total_order(x, y) }
        "isNaN" Method fn(this: f64) -> bool { this.is_nan() }
        "isInfinite" Method fn(this: f64) -> bool { this.is_infinite() }
        "compareTo" Method fn(this: f64, other: &Value) -> Int {
            total_order(this, other.as_floating().ok_or_else(|| other.is_not(Expected::Double))?)
        }
    }
}

/// Java has one NaN, and it is positive.
fn canonical(x: f64) -> f64 {
    if x.is_nan() { f64::from_bits(0x7ff8 << 48) } else { x }
}

type Order = fn(&f64, &f64) -> std::cmp::Ordering;

fn extreme(x: f64, y: f64, choose: fn(f64, f64, Order) -> f64) -> f64 {
    if x.is_nan() || y.is_nan() { f64::NAN } else { choose(x, y, f64::total_cmp) }
}

fn total_order(x: f64, y: f64) -> Int {
    canonical(x).total_cmp(&canonical(y)).into()
}

fn read<F: FromStr>(text: &str) -> Result<F> {
    parse::floating(text).ok_or_else(|| {
        let message = match text.trim() {
            "" => "empty String".into(),
            trimmed => parse::for_input(trimmed, 10),
        };
        parse::malformed(text, Numeral::Floating, message)
    })
}

fn boxed(member: &str, x: &Value, read: fn(&str) -> Result<f64>) -> Result<f64> {
    match (x.as_floating(), x.as_str()) {
        (Some(x), _) => Ok(x),
        (_, Some(text)) => read(text),
        _ if x.is_nil() => Err(x.is_not(Expected::String)),
        _ => Err(no_overload(member, &[x], Takes::StringOrDouble)),
    }
}

fn boxed_float(member: &str, x: &Value) -> Result<Value> {
    Ok(Value::float(boxed(member, x, |text| read::<f32>(text).map(f64::from))? as f32))
}
