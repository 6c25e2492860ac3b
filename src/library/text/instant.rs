//! Instants: what `#inst` reads and prints. All are in UTC and the Gregorian calendar.

use crate::value::error::BadText;
use crate::value::regex::{Extent, Pattern};
use crate::value::{Class, Expected, FromValue, JavaClass, Object, Operation, Result, Value};

const DAY: i64 = 86_400_000;
/// The days in 400 years, after which the calendar repeats.
const ERA: i64 = 146_097;
const TIMESTAMP: &str = r"(\d{4})(?:-(\d\d)(?:-(\d\d)(?:T(\d\d)(?::(\d\d)(?::(\d\d)(?:\.(\d+))?)?)?)?)?)?(?:Z|([-+])(\d\d):(\d\d))?";

/// Milliseconds since the start of 1970.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::library) struct Instant(pub(in crate::library) i64);

fn month_lengths(year: i64) -> [i64; 12] {
    let is_leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
    [31, 28 + i64::from(is_leap), 31, 30, 31, 30, 31, 31, 30, 31, 30, 31]
}

/// The days from the start of 1970 to the start of `year`.
fn days_before(year: i64) -> i64 {
    let leap_days = |year: i64| year.div_euclid(4) - year.div_euclid(100) + year.div_euclid(400);
    (year - 1970) * 365 + leap_days(year - 1) - leap_days(1969)
}

impl Instant {
    fn parse(text: &str) -> Result<Option<Instant>> {
        let found = Pattern::new(TIMESTAMP, 0)?.search(text, 0, Extent::Whole)?;
        let Some(groups) = found else { return Ok(None) };
        let part = |group: usize| text.get(groups.get(group)?.clone()?);
        let number =
            |group, default| part(group).and_then(|part| part.parse().ok()).unwrap_or(default);
        let (year, month, day): (i64, i64, i64) = (number(1, 0), number(2, 1), number(3, 1));
        let [hour, minute, second, zone_hours, zone_minutes] =
            [4, 5, 6, 9, 10].map(|group| number(group, 0));
        let lengths = month_lengths(year);
        let length = usize::try_from(month - 1).ok().and_then(|index| lengths.get(index));
        let is_valid = length.is_some_and(|length| (1..=*length).contains(&day))
            && hour.max(zone_hours) < 24
            && minute.max(zone_minutes) < 60
            && second < 60 + i64::from(minute == 59);
        Ok(is_valid.then(|| {
            let days =
                days_before(year) + lengths.iter().take(month as usize - 1).sum::<i64>() + day - 1;
            let zone = (zone_hours * 60 + zone_minutes) * if part(8) == Some("-") { -1 } else { 1 };
            let millis = format!("{:0<3.3}", part(7).unwrap_or_default()).parse().unwrap_or(0);
            Instant(days * DAY + ((hour * 60 + minute - zone) * 60 + second) * 1000 + millis)
        }))
    }

    /// The year, the month from 0, and the day from 1.
    fn date(self) -> (i64, usize, i64) {
        let days = self.0.div_euclid(DAY);
        let guess = 1970 + (days * 400).div_euclid(ERA);
        let year =
            (guess - 1..=guess + 1).rfind(|year| days_before(*year) <= days).unwrap_or(guess);
        let (mut month, mut day) = (0, days - days_before(year));
        for length in month_lengths(year) {
            if day < length {
                break;
            }
            (month, day) = (month + 1, day - length);
        }
        (year, month, day + 1)
    }

    fn time(self) -> String {
        let seconds = self.0.rem_euclid(DAY) / 1000;
        format!("{:02}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60)
    }

    fn literal(self) -> String {
        let ((year, month, day), millis) = (self.date(), self.0.rem_euclid(1000));
        format!("#inst \"{year:04}-{:02}-{day:02}T{}.{millis:03}-00:00\"", month + 1, self.time())
    }
}

impl Object for Instant {
    fn class(&self) -> Class {
        JavaClass::Date.into()
    }

    fn perform(
        &self,
        _: &Value,
        operation: Operation,
        args: &mut [Value],
    ) -> Option<Result<Value>> {
        Some(Ok(match (operation, args) {
            (Operation::Equiv, [other]) => (other.downcast() == Some(self)).into(),
            (Operation::Compare, [other]) => (self.cmp(other.downcast()?) as i32).into(),
            (Operation::Hash, _) => ((self.0 >> 32 ^ self.0) as i32).into(),
            (Operation::ToString, _) => {
                return Some(crate::library::java::date_text(*self).map(Value::from));
            }
            (Operation::Print, _) => self.literal().into(),
            _ => return None,
        }))
    }
}

impl FromValue<'_> for Instant {
    fn from_value(argument: &mut Value) -> Result<Instant> {
        argument.downcast().copied().ok_or_else(|| argument.is_not(Expected::Instant))
    }
}

natives! { "clojure.instant";
    /// The instant that the string `cs` spells, as in "2024-02-29T12:30:00Z". The parts after the
    /// year may be left off. It is what reads `#inst`.
    "read-instant-date" fn(cs: &str) -> Value {
        Value::object(Instant::parse(cs)?.ok_or_else(|| {
            BadText::Instant.throw(JavaClass::RuntimeException, format!("Unrecognized date/time syntax: {cs}"))
        })?)
    }
}
