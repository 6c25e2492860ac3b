//! Formats numbers. Java rounds a double's shortest decimal digits, half up, not its exact value.

use super::specifier::Specifier;
use crate::value::{JavaClass, Result, Value, meter, number, print};

/// `%d`, `%o` and `%x`.
pub(super) fn integer(specifier: &Specifier, value: &Value) -> Result<String> {
    let (radix, prefix) = match specifier.conversion {
        'd' => (10, ""),
        'o' => (8, "0"),
        _ => (16, "0x"),
    };
    let bits = match value {
        Value::Long(_) => 64,
        Value::Integer(_) => 32,
        Value::Short(_) => 16,
        Value::Byte(_) => 8,
        _ if value.is_instance(JavaClass::BigInteger) => 0,
        _ => return Err(specifier.mismatch(value)),
    };
    let (is_negative, digits) = match value.as_long().filter(|_| bits > 0) {
        Some(n) if radix == 10 => (n < 0, n.unsigned_abs().to_string()),
        Some(n) => {
            specifier.forbid("( +")?;
            let n = n as u64 & (u64::MAX >> (64 - bits));
            (false, if radix == 8 { format!("{n:o}") } else { format!("{n:x}") })
        }
        None => {
            let text = number::big::to_text(&*number::to_big_integer(value)?, radix)?;
            (text.starts_with('-'), text.trim_start_matches('-').to_owned())
        }
    };
    let prefix = if specifier.has('#') { prefix } else { "" };
    signed(specifier, is_negative, prefix, &grouped(specifier, digits)?)
}

/// `%e`, `%f`, `%g` and `%a`.
pub(super) fn fraction(specifier: &Specifier, value: &Value) -> Result<String> {
    let is_hexadecimal = specifier.conversion.eq_ignore_ascii_case(&'a');
    let text = match value.as_floating() {
        Some(x) if x.is_nan() => return Ok("NaN".into()),
        Some(x) if x.is_infinite() => {
            let (before, after) = signs(specifier, x < 0.0);
            return Ok(format!("{before}Infinity{after}"));
        }
        Some(x) if is_hexadecimal => {
            return signed(
                specifier,
                x.is_sign_negative(),
                "0x",
                &hexadecimal(x.abs(), specifier.precision)?,
            );
        }
        Some(x) => number::double_text(x),
        None if value.is_instance(JavaClass::BigDecimal) && !is_hexadecimal => {
            print::to_str(value)?
        }
        None => return Err(specifier.mismatch(value)),
    };
    let mut digits = Digits::parse(text.trim_start_matches('-'));
    let precision = specifier.precision.unwrap_or(6) as i64;
    let scale = if value.as_floating().is_some() { 0 } else { number::to_decimal(value)?.scale };
    let body = match specifier.conversion.to_ascii_lowercase() {
        'f' => digits.fixed(specifier, precision)?,
        letter if digits.digits.is_empty() && scale != 0 => {
            // A decimal zero shows its scale.
            digits.point -= i64::from(scale);
            digits.scientific(
                specifier,
                if letter == 'e' { precision } else { precision.max(1) - 1 },
            )?
        }
        'e' => digits.scientific(specifier, precision)?,
        _ => {
            let significant = precision.max(1);
            digits.round(significant);
            match (-3..=significant).contains(&digits.point) {
                true => digits.fixed(specifier, significant - digits.point)?,
                false => digits.scientific(specifier, significant - 1)?,
            }
        }
    };
    signed(specifier, text.starts_with('-'), "", &body)
}

/// The number 0.`digits` times ten to the power `point`.
struct Digits {
    /// ASCII. The first is not 0, so zero has none.
    digits: Vec<u8>,
    point: i64,
}

impl Digits {
    fn parse(text: &str) -> Digits {
        let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let digits: Vec<u8> =
            whole.bytes().chain(fraction.bytes()).skip_while(|digit| *digit == b'0').collect();
        let point = digits.len() as i64 - fraction.len() as i64 + exponent.parse().unwrap_or(0);
        Digits { point: if digits.is_empty() { 1 } else { point }, digits }
    }

    fn at(&self, index: i64) -> u8 {
        usize::try_from(index)
            .ok()
            .and_then(|index| self.digits.get(index))
            .map_or(b'0', |digit| *digit)
    }

    /// Keeps `count` digits.
    fn round(&mut self, count: i64) {
        let rounds_up = self.at(count) >= b'5';
        self.digits.truncate(count.max(0) as usize);
        if rounds_up {
            while self.digits.pop_if(|digit| *digit == b'9').is_some() {}
            match self.digits.last_mut() {
                Some(last) => *last += 1,
                None => (self.digits, self.point) = (vec![b'1'], self.point + 1),
            }
        }
    }

    fn between(&self, start: i64, end: i64) -> Result<String> {
        meter::reserve(usize::try_from(end - start).unwrap_or(usize::MAX))?;
        let [first, last] = [0, self.digits.len() as i64].map(|edge| edge.clamp(start, end));
        let zeros = |count: i64| "0".repeat(count as usize);
        let written: String = (first..last).map(|index| char::from(self.at(index))).collect();
        Ok(zeros(first - start) + &written + &zeros(end - last))
    }

    /// The `places` digits from `start` on, after a point.
    fn decimals(&self, specifier: &Specifier, start: i64, places: i64) -> Result<String> {
        let point = if places > 0 || specifier.has('#') { "." } else { "" };
        Ok(point.to_owned() + &self.between(start, start + places)?)
    }

    fn fixed(&mut self, specifier: &Specifier, places: i64) -> Result<String> {
        self.round(self.point + places);
        let whole = self.between(0.min(self.point - 1), self.point)?;
        Ok(grouped(specifier, whole)? + &self.decimals(specifier, self.point, places)?)
    }

    fn scientific(&mut self, specifier: &Specifier, places: i64) -> Result<String> {
        self.round(1 + places);
        let decimals = self.decimals(specifier, 1, places)?;
        Ok(format!("{}{decimals}e{:+03}", char::from(self.at(0)), self.point - 1))
    }
}

/// What follows `0x` under `%a`.
fn hexadecimal(x: f64, precision: Option<usize>) -> Result<String> {
    const FRACTION: u64 = (1 << 52) - 1;
    let places = precision.map(|places| places.max(1));
    let mut bits = x.to_bits();
    if let Some(dropped) = places.filter(|places| *places < 13).map(|places| 52 - 4 * places) {
        let below_half = (1 << (dropped - 1)) - 1;
        bits = (bits + below_half + (bits >> dropped & 1)) >> dropped << dropped;
    }
    let (whole, exponent) = match bits >> 52 {
        0 => (0, if bits == 0 { 0 } else { -1022 }),
        biased => (1, biased as i64 - 1023),
    };
    let fraction = format!("{:013x}", bits & FRACTION);
    let fraction = fraction.trim_end_matches('0');
    let zeros = places.unwrap_or(1).saturating_sub(fraction.len());
    meter::reserve(zeros)?;
    Ok(format!("{whole}.{fraction}{}p{exponent}", "0".repeat(zeros)))
}

fn grouped(specifier: &Specifier, digits: String) -> Result<String> {
    if !specifier.has(',') {
        return Ok(digits);
    }
    let mut text = String::with_capacity(digits.len());
    for (index, digit) in digits.char_indices() {
        if index > 0 && (digits.len() - index).is_multiple_of(3) {
            meter::check()?;
            text.push(',');
        }
        text.push(digit);
    }
    Ok(text)
}

/// What goes before a number, and what after.
fn signs(specifier: &Specifier, is_negative: bool) -> (&'static str, &'static str) {
    match is_negative {
        true if specifier.has('(') => ("(", ")"),
        true => ("-", ""),
        false if specifier.has('+') => ("+", ""),
        false if specifier.has(' ') => (" ", ""),
        false => ("", ""),
    }
}

fn signed(specifier: &Specifier, is_negative: bool, prefix: &str, digits: &str) -> Result<String> {
    let (before, after) = signs(specifier, is_negative);
    let mut text = [before, prefix, digits, after].concat();
    if specifier.has('0') {
        text.insert_str(before.len() + prefix.len(), &"0".repeat(specifier.shortfall(&text)?));
    }
    Ok(text)
}
