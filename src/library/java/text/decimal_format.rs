//! `DecimalFormat` and `NumberFormat`, with the signs of the United States.

use std::cell::RefCell;

use num_traits::{Signed, Zero};

use super::locale::Locale;
use crate::value::error::BadJava;
use crate::value::number::{self, Decimal, MathContext, Rounding, big};
use crate::value::{Class, Expected, JavaClass, Object, Result, Value};

/// The most digits that a setting may ask for, as for a double in Java.
const MAX_DIGITS: i64 = 340;

members! {
    DecimalFormat {
        "new" Static fn() -> Value { Format::of("#,##0.###")? } fn(pattern: &str) -> Value { Format::of(pattern)? }
        "applyPattern" Method fn(this: &Format, pattern: &str) -> () {
            let rounding = this.0.borrow().rounding;
            this.0.replace(Layout { rounding, ..Layout::of(pattern)? });
        }
        "setGroupingSize" Method fn(this: &Format, size: i64) -> () { this.0.borrow_mut().group = digits(size) }
    }
    NumberFormat {
        "getInstance" | "getNumberInstance" Static fn(; locale) -> Value { usual("#,##0.###", locale)? }
        "getIntegerInstance" Static fn(; locale) -> Value { usual("#,##0", locale)? }
        "getPercentInstance" Static fn(; locale) -> Value { usual("#,##0%", locale)? }
        "getCurrencyInstance" Static fn(locale: &Locale) -> Value {
            let sign = [("en_US", '$'), ("en_GB", '£')].into_iter().find(|it| it.0 == locale.0);
            Format::of(&format!("'{}'#,##0.00", sign.map_or('¤', |it| it.1)))?
        } fn() -> Value { Format::of("$#,##0.00")? }
        "format" Method fn(this: &Format, x: &Value) -> String { this.0.borrow().clone().format(x)? }
        "parse" Method fn(this: &Format, text: &str) -> Value { this.0.borrow().parse(text)? }
        "setRoundingMode" Method fn(this: &Format, mode: &Value) -> () {
            this.0.borrow_mut().rounding = *mode.downcast().ok_or_else(|| mode.is_not(Expected::Instance("java.math.RoundingMode")))?
        }
        "setGroupingUsed" Method fn(this: &Format, is_on: bool) -> () { this.0.borrow_mut().is_grouped = is_on }
        "setMinimumIntegerDigits" Method fn(this: &Format, n: i64) -> () { this.0.borrow_mut().least_whole = digits(n) }
        "setMinimumFractionDigits" Method fn(this: &Format, n: i64) -> () {
            let mut it = this.0.borrow_mut();
            (it.least_fraction, it.most_fraction) = (digits(n), it.most_fraction.max(digits(n)));
        }
        "setMaximumFractionDigits" Method fn(this: &Format, n: i64) -> () {
            let mut it = this.0.borrow_mut();
            (it.least_fraction, it.most_fraction) = (it.least_fraction.min(digits(n)), digits(n));
        }
    }
}

fn digits(count: i64) -> usize {
    count.clamp(0, MAX_DIGITS) as usize
}

fn usual(pattern: &str, locale: &[Value]) -> Result<Value> {
    match locale.iter().find(|it| it.downcast::<Locale>().is_none()) {
        Some(other) => Err(other.is_not(Expected::Instance("java.util.Locale"))),
        None => Format::of(pattern),
    }
}

struct Format(RefCell<Layout>);

impl Format {
    fn of(pattern: &str) -> Result<Value> {
        Ok(Value::object(Format(RefCell::new(Layout::of(pattern)?))))
    }
}

#[derive(Clone)]
struct Layout {
    /// What stands before and after a number that is not negative, and one that is.
    affixes: [[String; 2]; 2],
    /// The power of ten that a number is multiplied by.
    shift: i32,
    least_whole: usize,
    /// It counts only with an exponent.
    most_whole: usize,
    least_fraction: usize,
    most_fraction: usize,
    has_point: bool,
    is_grouped: bool,
    group: usize,
    /// The least number of digits in the exponent, if there is one.
    exponent: Option<usize>,
    rounding: Rounding,
}

/// The prefix, the digits and the suffix of each half of a pattern, and its power of ten.
fn split(pattern: &str) -> (Vec<[String; 3]>, i32) {
    let (mut halves, mut half, mut shift) = (Vec::new(), <[String; 3]>::default(), 0);
    let (mut is_quoted, mut letters) = (false, pattern.chars().peekable());
    while let Some(letter) = letters.next() {
        let affix = if half[1].is_empty() { 0 } else { 2 };
        match letter {
            '\'' if letters.next_if_eq(&'\'').is_some() => half[affix].push('\''),
            '\'' => is_quoted = !is_quoted,
            _ if is_quoted => half[affix].push(letter),
            ';' => halves.push(std::mem::take(&mut half)),
            '#' | '0' | ',' | '.' => half[1].push(letter),
            'E' if affix == 2 && half[2].is_empty() => half[1].push(letter),
            _ => {
                shift =
                    [('%', 2), ('‰', 3)].iter().find(|it| it.0 == letter).map_or(shift, |it| it.1);
                half[affix].push(if letter == '¤' { '$' } else { letter });
            }
        }
    }
    halves.push(half);
    (halves, shift)
}

impl Layout {
    fn of(pattern: &str) -> Result<Layout> {
        let (halves, shift) = split(pattern);
        let [prefix, body, suffix] = halves[0].clone();
        let (body, exponent) =
            body.split_once('E').map_or((&*body, None), |(a, b)| (a, Some(b.len())));
        let (whole, fraction) = body.split_once('.').unwrap_or((body, ""));
        let is_malformed = whole.replace(',', "").contains("0#")
            || whole.ends_with(',')
            || fraction.contains("#0")
            || fraction.contains([',', '.'])
            || exponent == Some(0);
        if is_malformed {
            let message = format!("Malformed pattern \"{pattern}\"");
            return Err(BadJava::DecimalPattern.throw(JavaClass::IllegalArgumentException, message));
        }
        let negative = match halves.get(1).filter(|it| !it[1].is_empty()) {
            Some([before, _, after]) if (before, after) != (&prefix, &suffix) => {
                [before.clone(), after.clone()]
            }
            _ => [format!("-{prefix}"), suffix.clone()],
        };
        let zeros = |part: &str| part.matches('0').count();
        // With a point and no zero, the digit next to the point is always shown.
        let is_bare = body.contains('.') && zeros(body) == 0;
        let group = whole.rsplit_once(',').map_or(0, |(_, last)| last.len());
        Ok(Layout {
            affixes: [[prefix, suffix], negative],
            shift,
            least_whole: zeros(whole).max(usize::from(is_bare && !whole.is_empty())),
            most_whole: whole.replace(',', "").len(),
            least_fraction: zeros(fraction).max(usize::from(is_bare && whole.is_empty())),
            most_fraction: if body.is_empty() { digits(MAX_DIGITS) } else { fraction.len() },
            has_point: body.contains('.') && fraction.is_empty(),
            is_grouped: group > 0,
            group,
            exponent,
            rounding: Rounding::HalfEven,
        })
    }

    fn format(&self, x: &Value) -> Result<String> {
        if !x.is_number() {
            let message = "Cannot format given Object as a Number";
            return Err(
                BadJava::NotANumber(x.into()).throw(JavaClass::IllegalArgumentException, message)
            );
        }
        let (body, is_negative) = if x.is_integer() || x.is_instance(JavaClass::BigDecimal) {
            let exact = number::to_decimal(x)?;
            let exact = Decimal::new(
                exact.unscaled.clone(),
                i64::from(exact.scale) - i64::from(self.shift),
            )?;
            (self.body(&exact, &exact)?, exact.unscaled.is_negative())
        } else {
            let x = number::to_double(x)? * 10_f64.powi(self.shift);
            let body = match x {
                _ if x.is_nan() => return Ok("NaN".into()),
                _ if x.is_infinite() => "∞".into(),
                _ => self.body(&*number::to_decimal(&x.into())?, &Decimal::exactly(x)?)?,
            };
            (body, x.is_sign_negative())
        };
        let [prefix, suffix] = &self.affixes[usize::from(is_negative)];
        Ok(format!("{prefix}{body}{suffix}"))
    }

    /// A double shows its `shortest` digits, but is rounded by its `exact` value.
    fn body(&self, shortest: &Decimal, exact: &Decimal) -> Result<String> {
        let Some(width) = self.exponent else {
            let is_short = shortest.scale as i64 <= self.most_fraction as i64;
            let rounded = if is_short { shortest } else { exact };
            return self.plain(&rounded.with_scale(self.most_fraction as i64, self.rounding)?);
        };
        let precision = (self.most_whole + self.most_fraction).max(1);
        let source = if shortest.precision()? <= precision as i64 { shortest } else { exact };
        let context = MathContext { precision: precision as _, rounding: self.rounding };
        let rounded = source.clone().round(context)?;
        let magnitude = rounded.precision()? - i64::from(rounded.scale);
        let exponent = match self.most_whole as i64 {
            _ if rounded.unscaled.is_zero() => 0,
            step if step > 1 && self.most_whole > self.least_whole => {
                (magnitude - 1).div_euclid(step) * step
            }
            _ => magnitude - self.least_whole as i64,
        };
        let digits =
            self.plain(&Decimal::new(rounded.unscaled, i64::from(rounded.scale) + exponent)?)?;
        Ok(format!(
            "{digits}E{}{:0width$}",
            if exponent < 0 { "-" } else { "" },
            exponent.abs(),
            width = width.min(9)
        ))
    }

    /// The digits of a number that has been rounded, without its sign.
    fn plain(&self, x: &Decimal) -> Result<String> {
        let x = x.with_scale(i64::from(x.scale).max(self.least_fraction as i64), self.rounding)?;
        let (scale, digits) = (x.scale as usize, big::to_text(&x.unscaled.abs(), 10)?);
        let digits = digits.trim_start_matches('0');
        let digits = "0".repeat((scale + self.least_whole).saturating_sub(digits.len())) + digits;
        let (whole, fraction) = digits.split_at(digits.len() - scale);
        let fraction = &fraction[..fraction.trim_end_matches('0').len().max(self.least_fraction)];
        let mut text = String::from(if whole.is_empty() && fraction.is_empty() { "0" } else { "" });
        for (index, digit) in whole.chars().enumerate() {
            let starts_group =
                index > 0 && (whole.len() - index).checked_rem(self.group) == Some(0);
            text.extend(
                (starts_group && self.is_grouped).then_some(',').into_iter().chain([digit]),
            );
        }
        Ok(if fraction.is_empty() && !self.has_point { text } else { format!("{text}.{fraction}") })
    }

    /// The number that `text` starts with: a long if it is whole, and otherwise a double.
    fn parse(&self, text: &str) -> Result<Value> {
        let read = |[prefix, suffix]: &[String; 2], sign: f64| {
            let rest = text.strip_prefix(prefix)?;
            let is_digit =
                |it: char| it.is_ascii_digit() || it == '.' || it == ',' && self.is_grouped;
            let (digits, after) =
                rest.split_at(rest.find(|it| !is_digit(it)).unwrap_or(rest.len()));
            let size: f64 =
                digits.replace(',', "").parse().ok().filter(|_| after.starts_with(suffix))?;
            Some(sign * size / 10_f64.powi(self.shift))
        };
        let x = read(&self.affixes[1], -1.0).or_else(|| read(&self.affixes[0], 1.0));
        let x = x.ok_or_else(|| {
            JavaClass::ParseException.throw(format!("Unparseable number: \"{text}\""))
        })?;
        Ok(if x as i64 as f64 == x { (x as i64).into() } else { x.into() })
    }
}

impl Object for Format {
    fn class(&self) -> Class {
        JavaClass::DecimalFormat.into()
    }
}

object_parameter!(&Format, Expected::Instance("java.text.DecimalFormat"));
