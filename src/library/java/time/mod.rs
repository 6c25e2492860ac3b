//! `java.time`: dates, times and instants, the spans between them, and their text.
//! The calendar and the time zones are jiff's.

/// Lets a small object be a parameter and a result by value.
macro_rules! by_value {
    ($($type:ident ($expected:expr))*) => {$(
        impl From<$type> for Value {
            fn from(object: $type) -> Value {
                Value::object(object)
            }
        }

        impl FromValue<'_> for $type {
            fn from_value(argument: &mut Value) -> Result<$type> {
                argument.downcast().copied().ok_or_else(|| argument.is_not($expected))
            }
        }
    )*};
}

pub(super) mod adjusters;
pub(super) mod amount;
pub(super) mod field;
pub(super) mod format;
pub(super) mod members;
mod moment;
pub(super) mod old_format;
mod parsing;
mod pattern;
pub(super) mod zone;
pub(super) mod zoned;

use super::constants::{self, Constant};
use crate::value::{FromValue, JavaClass, Result, Thrown, Value};

const SECOND: i128 = 1_000_000_000;
const DAY: i128 = 86_400 * SECOND;

/// A `ChronoUnit`, by its ordinal.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
struct Unit(usize);

impl Unit {
    const NANOS: Unit = Unit(0);
    const MICROS: Unit = Unit(1);
    const MILLIS: Unit = Unit(2);
    const SECONDS: Unit = Unit(3);
    const MINUTES: Unit = Unit(4);
    const HOURS: Unit = Unit(5);
    const HALF_DAYS: Unit = Unit(6);
    const DAYS: Unit = Unit(7);
    const WEEKS: Unit = Unit(8);
    const MONTHS: Unit = Unit(9);
    const YEARS: Unit = Unit(10);

    /// Its length: in nanoseconds up to a week, and from there on in months.
    fn size(self) -> i128 {
        const HOUR: i128 = 3600 * SECOND;
        [
            1,
            1000,
            1_000_000,
            SECOND,
            60 * SECOND,
            HOUR,
            12 * HOUR,
            DAY,
            7 * DAY,
            1,
            12,
            120,
            1200,
            12_000,
        ][self.0]
    }

    fn unsupported(self) -> Thrown {
        let name = constants::names(&JavaClass::ChronoUnit.into()).nth(self.0).unwrap_or("?");
        unsupported(format!("Unsupported unit: {}", constants::capitalised(name)))
    }
}

impl FromValue<'_> for Unit {
    fn from_value(argument: &mut Value) -> Result<Unit> {
        Constant::ordinal_in(JavaClass::ChronoUnit, argument).map(Unit)
    }
}

fn unsupported(message: String) -> Thrown {
    JavaClass::UnsupportedTemporalTypeException.throw(message)
}

fn invalid(message: String) -> Thrown {
    JavaClass::DateTimeException.throw(message)
}

/// `value`, if it lies in the range of Java's `field`.
fn within(field: &str, value: i64, least: i64, most: i64) -> Result<i64> {
    let shown = if field == "DayOfMonth" { "28/31".into() } else { most.to_string() };
    let refusal = || format!("Invalid value for {field} (valid values {least} - {shown}): {value}");
    if (least..=most).contains(&value) { Ok(value) } else { Err(invalid(refusal())) }
}

fn int(n: impl Into<i64>) -> Value {
    Value::Integer(n.into())
}

fn long(n: i128) -> Result<i64> {
    n.try_into().map_err(|_| JavaClass::ArithmeticException.throw("long overflow"))
}
