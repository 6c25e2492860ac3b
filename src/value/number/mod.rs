//! The numeric tower.

use std::cmp::Ordering;

use super::{JavaClass, Result, Value};

#[derive(Clone, Copy)]
pub(crate) struct SmallRatio(u64);

pub(crate) enum BigNumber {
    BigInt(num_bigint::BigInt),
}

impl BigNumber {
    pub(crate) fn as_long(&self) -> Option<i64> {
        None
    }
}

pub(crate) fn class_of(number: &Value) -> JavaClass {
    if matches!(number, Value::Long(_)) { JavaClass::Long } else { JavaClass::Double }
}

pub(crate) fn to_long(number: &Value) -> Result<i64> {
    number.as_long().map_or_else(|| Ok(to_double(number)? as i64), Ok)
}

pub(crate) fn to_double(number: &Value) -> Result<f64> {
    match number {
        Value::Double(x) => Ok(x.get()),
        _ => number.as_long().map(|n| n as f64).ok_or_else(|| number.is_not("a number")),
    }
}

pub(crate) fn equiv(a: &Value, b: &Value) -> bool {
    a.as_long() == b.as_long()
}

pub(crate) fn compare(a: &Value, b: &Value) -> Result<Ordering> {
    Ok(to_double(a)?.total_cmp(&to_double(b)?))
}

pub(crate) fn hash(number: &Value) -> i32 {
    super::hash::long(number.as_long().unwrap_or(0))
}

pub(crate) fn write(number: &Value, out: &mut String, _readably: bool) {
    match number {
        Value::Double(x) => out.push_str(&format!("{:?}", x.get())),
        _ => out.push_str(&number.as_long().unwrap_or(0).to_string()),
    }
}

pub(crate) fn parse_literal(text: &str) -> Option<Value> {
    text.parse().map(Value::Long).ok().or_else(|| text.parse::<f64>().ok().map(Value::from))
}
