//! Text to numbers: Clojure's literals, and what Java's own parsers accept.

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use super::{Decimal, big};
use crate::value::error::{BadText, Numeral};
use crate::value::{JavaClass, Result, Thrown, Value};

/// The number that `token` stands for in source code, if it is a valid one.
pub(crate) fn parse_literal(token: &str) -> Option<Value> {
    let unsigned = token.strip_prefix(['+', '-']).unwrap_or(token);
    if !unsigned.starts_with(|first: char| first.is_ascii_digit()) || !token.is_ascii() {
        return None;
    }
    let negative = token.starts_with('-');
    if !unsigned.starts_with('0')
        && let Ok(n) = token.parse::<i64>()
    {
        return Some(n.into());
    }
    if let Some((numerator, denominator)) = unsigned.split_once('/') {
        let part = |digits, negative| literal_digits(digits, 10, negative).map(narrowed);
        return unless_thrown(super::divide(
            &part(numerator, negative)?,
            &part(denominator, false)?,
        ));
    }
    if let Some((radix, digits)) = unsigned.split_once(['r', 'R']) {
        let radix =
            radix.parse().ok().filter(|base| (2..=36).contains(base) && !radix.starts_with('0'))?;
        return literal_digits(digits, radix, negative).map(narrowed);
    }
    let whole = unsigned.strip_suffix('N').unwrap_or(unsigned);
    let integer = |n: BigInt| if whole == unsigned { narrowed(n) } else { n.into() };
    if let Some(digits) = whole.strip_prefix("0x").or(whole.strip_prefix("0X")) {
        return literal_digits(digits, 16, negative).map(integer);
    }
    if whole.bytes().all(|byte| byte.is_ascii_digit()) {
        return literal_digits(whole, if whole.starts_with('0') { 8 } else { 10 }, negative)
            .map(integer);
    }
    match token.strip_suffix('M') {
        Some(digits) => unless_thrown(decimal(digits)).map(Value::from),
        None => token.parse::<f64>().ok().map(Value::from),
    }
}

fn unless_thrown<T>(result: Result<T>) -> Option<T> {
    big::or_when_stopped(result.map(Some), None)
}

fn narrowed(n: BigInt) -> Value {
    n.to_i64().map_or_else(|| n.into(), Value::Long)
}

fn literal_digits(digits: &str, radix: u32, negative: bool) -> Option<BigInt> {
    let size = unless_thrown(big::from_digits(&digit_values(digits, radix)?, radix))?;
    Some(if negative { -size } else { size })
}

/// The value of each digit, if there is one at least and all are valid.
fn digit_values(digits: &str, radix: u32) -> Option<Vec<u8>> {
    let values = digits.chars().map(|digit| digit.to_digit(radix).map(|value| value as u8));
    values.collect::<Option<Vec<u8>>>().filter(|values| !values.is_empty())
}

/// A `NumberFormatException` with Java's `message`, for `text` that is not `expected`.
#[cold]
pub(crate) fn malformed(text: &str, expected: Numeral, message: impl Into<String>) -> Thrown {
    BadText::Misspelt((&Value::from(text)).into(), expected)
        .throw(JavaClass::NumberFormatException, message)
}

/// Java's usual message for digits that it cannot read.
pub(crate) fn for_input(text: &str, radix: u32) -> String {
    format!(
        "For input string: \"{text}\"{}",
        if radix == 10 { String::new() } else { format!(" under radix {radix}") }
    )
}

/// What `(BigInteger. text radix)` gives. The radix is from 2 to 36.
pub(crate) fn big_integer(text: &str, radix: u32) -> Result<BigInt> {
    let digits = text.strip_prefix(['+', '-']).unwrap_or(text);
    let Some(values) = digit_values(digits, radix) else {
        let message = match digits {
            "" => "Zero length BigInteger".into(),
            _ if digits.contains(['+', '-']) => "Illegal embedded sign character".into(),
            _ => for_input(digits, radix),
        };
        return Err(malformed(text, Numeral::Whole, message));
    };
    let size = big::from_digits(&values, radix)?;
    Ok(if text.starts_with('-') { -size } else { size })
}

/// What `(BigDecimal. text)` gives.
pub(crate) fn decimal(text: &str) -> Result<Decimal> {
    let fault = |message: &str| malformed(text, Numeral::Decimal, message);
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let unsigned = mantissa.strip_prefix(['+', '-']).unwrap_or(mantissa);
    let (whole, fraction) = unsigned.split_once('.').unwrap_or((unsigned, ""));
    let digits = [whole, fraction].concat();
    let Some(values) = digit_values(&digits, 10) else {
        return Err(match digits.chars().find(|digit| !digit.is_ascii_digit()) {
            None => fault("No digits found."),
            Some('.') => fault("Character array contains more than one decimal point."),
            Some(other) => fault(&format!(
                "Character {other} is neither a decimal digit number, decimal point, \
                 nor \"e\" notation exponential mark."
            )),
        });
    };
    let exponent: i64 = exponent.parse().map_err(|_| fault("Not a digit."))?;
    let scale = (fraction.len() as i64)
        .saturating_sub(exponent)
        .try_into()
        .map_err(|_| fault("Exponent overflow."))?;
    let size = big::from_digits(&values, 10)?;
    Ok(Decimal { unscaled: if text.starts_with('-') { -size } else { size }, scale })
}

/// What `Double/parseDouble` accepts, read as a double or a float.
pub(crate) fn floating<F: std::str::FromStr>(text: &str) -> Option<F> {
    let text = text.trim_matches(|character| character <= ' ');
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    if matches!(unsigned, "NaN" | "Infinity") {
        return text.parse().ok();
    }
    if !unsigned.starts_with(|first: char| first.is_ascii_digit() || first == '.') {
        return None;
    }
    let unsigned = unsigned.strip_suffix(['d', 'D', 'f', 'F']).unwrap_or(unsigned);
    let sign = if text.starts_with('-') { "-" } else { "" };
    match unsigned.strip_prefix("0x").or(unsigned.strip_prefix("0X")) {
        Some(digits) => {
            format!("{sign}{}", unless_thrown(hexadecimal(digits)?.to_text())?).parse().ok()
        }
        None => [sign, unsigned].concat().parse().ok(),
    }
}

/// The exact value of digits such as `1.8p3`.
fn hexadecimal(text: &str) -> Option<Decimal> {
    let (mantissa, exponent) = text.split_once(['p', 'P'])?;
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let digits = literal_digits(&[whole, fraction].concat(), 16, false)?;
    // Beyond this, the result is zero or infinite anyway.
    let bound = 2000 + 4 * mantissa.len() as i64;
    let twos = exponent.parse::<i64>().ok()?.clamp(-bound, bound) - 4 * fraction.len() as i64;
    let factor =
        unless_thrown(big::pow(&if twos < 0 { 5 } else { 2 }.into(), twos.unsigned_abs()))?;
    unless_thrown(
        big::multiply(&digits, &factor).and_then(|unscaled| Decimal::new(unscaled, (-twos).max(0))),
    )
}
