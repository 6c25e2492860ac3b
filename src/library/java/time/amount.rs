//! `Duration`, a length of time, and `Period`, a number of years, months and days.

use super::moment::Moment;
use super::{DAY, SECOND, Unit, int, invalid, long};
use crate::value::{
    Class, Expected, FromValue, JavaClass, Object, Operation, Result, Value, number,
};

members! {
    Duration {
        "ZERO" Field fn() -> Duration { Duration(0) }
        "of" Static fn(n: i64, unit: Unit) -> Duration { Duration::of(n, unit)? }
        "ofNanos" Static fn(n: i64) -> Duration { Duration::of(n, Unit::NANOS)? }
        "ofMillis" Static fn(n: i64) -> Duration { Duration::of(n, Unit::MILLIS)? }
        "ofSeconds" Static fn(n: i64) -> Duration { Duration::of(n, Unit::SECONDS)? }
            fn(n: i64, nanos: i64) -> Duration { Duration::of(n, Unit::SECONDS)?.plus(nanos, Unit::NANOS)? }
        "ofMinutes" Static fn(n: i64) -> Duration { Duration::of(n, Unit::MINUTES)? }
        "ofHours" Static fn(n: i64) -> Duration { Duration::of(n, Unit::HOURS)? }
        "ofDays" Static fn(n: i64) -> Duration { Duration::of(n, Unit::DAYS)? }
        "parse" Static fn(text: &str) -> Duration {
            let span = span_in(text, "Duration", |it| it.get_years() == 0 && it.get_months() == 0 && it.get_weeks() == 0)?;
            let days = jiff::SpanRelativeTo::days_are_24_hours();
            Duration(span.to_duration(days).map_err(|it| invalid(it.to_string()))?.as_nanos())
        }
        "between" Static fn(start: Moment, end: Moment) -> Duration {
            start.until(end, Unit::SECONDS)?;
            Duration(end.seen_as(start.class)?.instant() - start.instant())
        }
        "toNanos" Method fn(this: Duration) -> i64 { long(this.0)? }
        "toMillis" Method fn(this: Duration) -> i64 { long(this.0 / Unit::MILLIS.size())? }
        "getSeconds" | "toSeconds" Method fn(this: Duration) -> i64 { this.whole(Unit::SECONDS)? }
        "toMinutes" Method fn(this: Duration) -> i64 { this.whole(Unit::MINUTES)? }
        "toHours" Method fn(this: Duration) -> i64 { this.whole(Unit::HOURS)? }
        "toDays" | "toDaysPart" Method fn(this: Duration) -> i64 { this.whole(Unit::DAYS)? }
        "toHoursPart" Method fn(this: Duration) -> Value { Value::Integer(this.whole(Unit::HOURS)? % 24) }
        "toMinutesPart" Method fn(this: Duration) -> Value { Value::Integer(this.whole(Unit::MINUTES)? % 60) }
        "toSecondsPart" Method fn(this: Duration) -> Value { Value::Integer(this.whole(Unit::SECONDS)? % 60) }
        "toMillisPart" Method fn(this: Duration) -> Value { int((this.0.rem_euclid(SECOND) / 1_000_000) as i64) }
        "getNano" Method fn(this: Duration) -> Value { Value::Integer(this.0.rem_euclid(SECOND) as i64) }
        "isZero" Method fn(this: Duration) -> bool { this.0 == 0 }
        "isNegative" Method fn(this: Duration) -> bool { this.0 < 0 }
        "plus" Method fn(this: Duration, other: Duration) -> Duration { Duration::checked(this.0 + other.0)? }
            fn(this: Duration, n: i64, unit: Unit) -> Duration { this.plus(n, unit)? }
        "minus" Method fn(this: Duration, other: Duration) -> Duration { Duration::checked(this.0 - other.0)? }
        "plusMillis" Method fn(this: Duration, n: i64) -> Duration { this.plus(n, Unit::MILLIS)? }
        "plusSeconds" Method fn(this: Duration, n: i64) -> Duration { this.plus(n, Unit::SECONDS)? }
        "plusMinutes" Method fn(this: Duration, n: i64) -> Duration { this.plus(n, Unit::MINUTES)? }
        "plusHours" Method fn(this: Duration, n: i64) -> Duration { this.plus(n, Unit::HOURS)? }
        "plusDays" Method fn(this: Duration, n: i64) -> Duration { this.plus(n, Unit::DAYS)? }
        "minusMillis" Method fn(this: Duration, n: i64) -> Duration { this.plus(n.saturating_neg(), Unit::MILLIS)? }
        "minusSeconds" Method fn(this: Duration, n: i64) -> Duration { this.plus(n.saturating_neg(), Unit::SECONDS)? }
        "minusMinutes" Method fn(this: Duration, n: i64) -> Duration { this.plus(n.saturating_neg(), Unit::MINUTES)? }
        "minusHours" Method fn(this: Duration, n: i64) -> Duration { this.plus(n.saturating_neg(), Unit::HOURS)? }
        "minusDays" Method fn(this: Duration, n: i64) -> Duration { this.plus(n.saturating_neg(), Unit::DAYS)? }
        "negated" Method fn(this: Duration) -> Duration { Duration::checked(-this.0)? }
        "abs" Method fn(this: Duration) -> Duration { Duration::checked(this.0.abs())? }
        "multipliedBy" Method fn(this: Duration, n: i64) -> Duration {
            Duration::checked(this.0.saturating_mul(n.into()))?
        }
        "dividedBy" Method fn(this: Duration, by: Value) -> Value {
            let by_zero = || JavaClass::ArithmeticException.throw("Cannot divide by zero");
            let divided = |by| this.0.checked_div(by).ok_or_else(by_zero);
            match by.downcast::<Duration>() {
                Some(other) => long(divided(other.0)?)?.into(),
                None => Duration::checked(divided(number::to_long(&by)?.into())?)?.into(),
            }
        }
    }
    Period {
        "ZERO" Field fn() -> Period { Period([0; 3]) }
        "of" Static fn(years: i64, months: i64, days: i64) -> Period { Period::of([years, months, days])? }
        "ofYears" Static fn(n: i64) -> Period { Period::of([n, 0, 0])? }
        "ofMonths" Static fn(n: i64) -> Period { Period::of([0, n, 0])? }
        "ofWeeks" Static fn(n: i64) -> Period { Period::of([0, 0, n.saturating_mul(7)])? }
        "ofDays" Static fn(n: i64) -> Period { Period::of([0, 0, n])? }
        "between" Static fn(start: Moment, end: Moment) -> Period { Period::between(start, end)? }
        "parse" Static fn(text: &str) -> Period {
            let span = span_in(text, "Period", |_| !text.contains(['T', 't']))?;
            Period([span.get_years().into(), span.get_months(), span.get_weeks() * 7 + span.get_days()].map(i64::from))
        }
        "plus" Method fn(this: Period, other: Period) -> Period { this.plus(other.0, 1)? }
        "minus" Method fn(this: Period, other: Period) -> Period { this.plus(other.0, -1)? }
        "plusYears" Method fn(this: Period, n: i64) -> Period { this.plus([1, 0, 0], n)? }
        "plusMonths" Method fn(this: Period, n: i64) -> Period { this.plus([0, 1, 0], n)? }
        "plusDays" Method fn(this: Period, n: i64) -> Period { this.plus([0, 0, 1], n)? }
        "minusYears" Method fn(this: Period, n: i64) -> Period { this.plus([-1, 0, 0], n)? }
        "minusMonths" Method fn(this: Period, n: i64) -> Period { this.plus([0, -1, 0], n)? }
        "minusDays" Method fn(this: Period, n: i64) -> Period { this.plus([0, 0, -1], n)? }
        "multipliedBy" Method fn(this: Period, n: i64) -> Period { Period([0; 3]).plus(this.0, n)? }
        "negated" Method fn(this: Period) -> Period { Period([0; 3]).plus(this.0, -1)? }
        "normalized" Method fn(this: Period) -> Period { Period::of([this.months() / 12, this.months() % 12, this.0[2]])? }
        "getYears" Method fn(this: Period) -> Value { Value::Integer(this.0[0]) }
        "getMonths" Method fn(this: Period) -> Value { Value::Integer(this.0[1]) }
        "getDays" Method fn(this: Period) -> Value { Value::Integer(this.0[2]) }
        "toTotalMonths" Method fn(this: Period) -> i64 { this.months() }
        "isZero" Method fn(this: Period) -> bool { this.0 == [0; 3] }
        "isNegative" Method fn(this: Period) -> bool { this.0.iter().any(|part| *part < 0) }
    }
}

/// What a text such as `P1DT2H` stands for, if that `fits` the class.
fn span_in(text: &str, class: &str, fits: impl Fn(&jiff::Span) -> bool) -> Result<jiff::Span> {
    let span = jiff::fmt::temporal::SpanParser::new().parse_span(text).ok().filter(fits);
    let message = format!("Text cannot be parsed to a {class}");
    span.ok_or_else(|| JavaClass::DateTimeParseException.throw(message))
}

/// Nanoseconds, whose seconds fit in a long.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::library::java) struct Duration(i128);

impl Duration {
    fn checked(nanoseconds: i128) -> Result<Duration> {
        long(nanoseconds / SECOND).map(|_| Duration(nanoseconds))
    }

    fn of(count: i64, unit: Unit) -> Result<Duration> {
        Duration(0).plus(count, unit)
    }

    fn plus(self, count: i64, unit: Unit) -> Result<Duration> {
        if unit > Unit::DAYS {
            return Err(super::unsupported("Unit must not have an estimated duration".into()));
        }
        Duration::checked(self.0 + i128::from(count) * unit.size())
    }

    fn whole(self, unit: Unit) -> Result<i64> {
        long(self.0.div_euclid(SECOND) * SECOND / unit.size())
    }

    pub(in crate::library::java) fn milliseconds(self) -> Result<i64> {
        long(self.0 / Unit::MILLIS.size())
    }

    fn text(self) -> String {
        let (sign, size) = (if self.0 < 0 { "-" } else { "" }, self.0.abs());
        let seconds = format!("{}.{:09}", size / SECOND % 60, size % SECOND);
        let parts = [
            ((size / SECOND / 3600).to_string(), 'H'),
            ((size / SECOND / 60 % 60).to_string(), 'M'),
            (seconds.trim_end_matches('0').trim_end_matches('.').to_owned(), 'S'),
        ];
        let shown = parts.iter().filter(|(count, unit)| count != "0" || size == 0 && *unit == 'S');
        shown.fold("PT".into(), |text, (count, unit)| format!("{text}{sign}{count}{unit}"))
    }
}

/// Years, months and days, each of which fits in an `int`.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Period([i64; 3]);

impl Period {
    fn of(parts: [i64; 3]) -> Result<Period> {
        parts.iter().try_for_each(|part| number::to_int(&(*part).into()).map(drop))?;
        Ok(Period(parts))
    }

    fn plus(self, parts: [i64; 3], times: i64) -> Result<Period> {
        Period::of(
            [0, 1, 2].map(|index| self.0[index].saturating_add(parts[index].saturating_mul(times))),
        )
    }

    fn months(self) -> i64 {
        self.0[0] * 12 + self.0[1]
    }

    pub(super) fn between(start: Moment, end: Moment) -> Result<Period> {
        let (start, end) =
            (start.seen_as(JavaClass::LocalDate)?, end.seen_as(JavaClass::LocalDate)?);
        let months = start.until(end, Unit::MONTHS)?;
        let ahead = i64::from(end.at.day() - start.at.day());
        let days = match end.at < start.at {
            true if ahead > 0 => ahead - i64::from(end.at.days_in_month()),
            false if ahead < 0 => long(
                (end.nanoseconds() - start.plus(months.into(), Unit::MONTHS)?.nanoseconds()) / DAY,
            )?,
            _ => ahead,
        };
        Ok(Period([months / 12, months % 12, days]))
    }

    fn text(self) -> String {
        let parts = self.0.into_iter().zip(['Y', 'M', 'D']);
        let shown = parts.filter(|(count, unit)| *count != 0 || self.0 == [0; 3] && *unit == 'D');
        shown.fold("P".into(), |text, (count, unit)| format!("{text}{count}{unit}"))
    }
}

/// The moment with a duration or a period added, `sign` times.
pub(super) fn add(mut moment: Moment, amount: &Value, sign: i128) -> Result<Moment> {
    let parts = match (amount.downcast::<Duration>(), amount.downcast::<Period>()) {
        (Some(it), _) => [(it.0 / SECOND, Unit::SECONDS), (it.0 % SECOND, Unit::NANOS)],
        (_, Some(it)) if it.0[1] == 0 => {
            [(it.0[0].into(), Unit::YEARS), (it.0[2].into(), Unit::DAYS)]
        }
        (_, Some(it)) => [(it.months().into(), Unit::MONTHS), (it.0[2].into(), Unit::DAYS)],
        _ => return Err(amount.is_not(Expected::TemporalAmount)),
    };
    for (count, unit) in parts.into_iter().filter(|(count, _)| *count != 0) {
        moment = moment.plus(sign * count, unit)?;
    }
    Ok(moment)
}

impl Object for Duration {
    fn class(&self) -> Class {
        JavaClass::Duration.into()
    }

    fn perform(
        &self,
        _: &Value,
        operation: Operation,
        args: &mut [Value],
    ) -> Option<Result<Value>> {
        let (seconds, nanos) = (self.0.div_euclid(SECOND) as i64, self.0.rem_euclid(SECOND) as i32);
        Some(Ok(match (operation, args) {
            (Operation::Equiv, [other]) => (other.downcast() == Some(self)).into(),
            (Operation::Compare, [other]) => {
                (self.0.cmp(&other.downcast::<Duration>()?.0) as i32).into()
            }
            (Operation::Hash, _) => {
                ((seconds ^ seconds >> 32) as i32).wrapping_add(nanos.wrapping_mul(51)).into()
            }
            (Operation::ToString, _) => self.text().into(),
            _ => return None,
        }))
    }
}

impl Object for Period {
    fn class(&self) -> Class {
        JavaClass::Period.into()
    }

    fn perform(
        &self,
        _: &Value,
        operation: Operation,
        args: &mut [Value],
    ) -> Option<Result<Value>> {
        let [years, months, days] = self.0.map(|part| part as i32);
        Some(Ok(match (operation, args) {
            (Operation::Equiv, [other]) => (other.downcast() == Some(self)).into(),
            (Operation::Hash, _) => {
                years.wrapping_add(months.rotate_left(8)).wrapping_add(days.rotate_left(16)).into()
            }
            (Operation::ToString, _) => self.text().into(),
            _ => return None,
        }))
    }
}

by_value!(Duration (Expected::Instance("java.time.Duration")) Period (Expected::Instance("java.time.Period")));
