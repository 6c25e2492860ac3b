//! Numbers as text, digit for digit as the JVM writes them.

use std::fmt::{LowerExp, Write};
use std::str::FromStr;

use super::{BigNumber, big};
use crate::value::{Result, Value};

/// Appends `number` as `pr` and `print` show it, or else as `str` does.
pub(crate) fn write(number: &Value, out: &mut String, readably: bool) {
    // Writing to a string cannot fail.
    let _ = match number {
        Value::Long(n) | Value::Integer(n) | Value::Short(n) | Value::Byte(n) => write!(out, "{n}"),
        Value::SmallBigInt(n) => write!(out, "{n}{}", if readably { "N" } else { "" }),
        Value::SmallRatio(ratio) => write!(out, "{}/{}", ratio.numerator(), ratio.denominator()),
        Value::Double(x) | Value::Float(x) if !x.get().is_finite() => {
            out.write_str(not_finite(x.get(), readably))
        }
        Value::Double(x) => write_floating(x.get(), out),
        Value::Float(x) => write_floating(x.get() as f32, out),
        Value::Big(big) => {
            out.write_str(&big::or_when_stopped(big_text(big, readably), "...".into()))
        }
        _ => Ok(()),
    };
}

/// Java's `Double.toString`.
pub(crate) fn double_text(x: f64) -> String {
    let mut text = String::new();
    write(&x.into(), &mut text, false);
    text
}

fn big_text(number: &BigNumber, readably: bool) -> Result<String> {
    let (text, suffix) = match number {
        BigNumber::Int(n) => (big::to_text(n, 10)?, "N"),
        BigNumber::JavaInt(n) => (big::to_text(n, 10)?, ""),
        BigNumber::Ratio(ratio) => {
            (big::to_text(ratio.numer(), 10)? + "/" + &big::to_text(ratio.denom(), 10)?, "")
        }
        BigNumber::Decimal(decimal) => (decimal.to_text()?, "M"),
    };
    Ok(if readably { text + suffix } else { text })
}

fn not_finite(x: f64, readably: bool) -> &'static str {
    let (literal, name) = match x {
        f64::INFINITY => ("##Inf", "Infinity"),
        f64::NEG_INFINITY => ("##-Inf", "-Infinity"),
        _ => ("##NaN", "NaN"),
    };
    if readably { literal } else { name }
}

fn write_floating<F>(x: F, out: &mut String) -> std::fmt::Result
where
    F: Copy + LowerExp + FromStr + PartialEq + Into<f64>,
{
    let shortest = shortest_text(x);
    let (mantissa, exponent) = shortest.split_once('e').unwrap_or_default();
    let exponent: i32 = exponent.parse().unwrap_or(0);
    let (sign, mantissa) = mantissa.split_at(usize::from(mantissa.starts_with('-')));
    let (first, rest) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let rest = rest.trim_end_matches('0');
    let places = exponent.unsigned_abs() as usize;
    match exponent {
        0..7 => {
            let (whole, fraction) = rest.split_at(places.min(rest.len()));
            write!(out, "{sign}{first}{whole:0<places$}.{fraction:0<1}")
        }
        -3..0 => write!(out, "{sign}0.{first:0>places$}{rest}"),
        _ => write!(out, "{sign}{first}.{rest:0<1}E{exponent}"),
    }
}

/// The fewest digits that read back as `x`. Java parts from Rust in two cases: it shows two digits
/// at least, so takes the nearest two, and it settles a tie on the even digit.
fn shortest_text<F>(x: F) -> String
where
    F: Copy + LowerExp + FromStr + PartialEq + Into<f64>,
{
    let shortest = format!("{x:e}");
    let digits =
        shortest.bytes().take_while(|&byte| byte != b'e').filter(u8::is_ascii_digit).count();
    // A tie needs an exact value with few digits, and so few binary places.
    let may_tie = digits > 6 && (x.into() * f64::from(1 << 26)).fract() == 0.0;
    if may_tie || digits == 1 && x.into().abs() < f32::MIN_POSITIVE.into() {
        let nearest = format!("{x:.*e}", digits.max(2) - 1);
        if nearest.parse().is_ok_and(|read: F| read == x) {
            return nearest;
        }
    }
    shortest
}
