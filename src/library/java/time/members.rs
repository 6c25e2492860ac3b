//! The members of the dates and times, and of the days, months and units that they are made of.

use super::amount::{self, Period};
use super::format::{self, Formatter};
use super::moment::{Moment, date, time};
use super::{DAY, SECOND, Unit, invalid, long, within};
use crate::library::java::constants::{Constant, capitalised};
use crate::library::java::text::locale::Locale;
use crate::library::text::instant;
use crate::value::JavaClass::{
    ChronoUnit, DayOfWeek, Instant, LocalDate, LocalDateTime, LocalTime, Month, Year, YearMonth,
};
use crate::value::{FromValue, JavaClass, Result, Value};

/// A month, as its number or as a constant.
struct MonthNumber(i64);

impl FromValue<'_> for MonthNumber {
    fn from_value(argument: &mut Value) -> Result<MonthNumber> {
        Ok(MonthNumber(match argument.is_number() {
            true => i64::from_value(argument)?,
            false => Constant::ordinal_in(Month, argument)? as i64 + 1,
        }))
    }
}

members! {
    LocalDate {
        "EPOCH" Field fn() -> Moment { Moment::after_epoch(LocalDate, 0)? }
        "now" Static fn() -> Moment { Moment::now(LocalDate) }
        "of" Static fn(year: i64, month: MonthNumber, day: i64) -> Moment {
            Moment::of(LocalDate, date(year, month.0, day)?)
        }
        "ofEpochDay" Static fn(days: i64) -> Moment { Moment::after_epoch(LocalDate, i128::from(days) * DAY)? }
        "ofYearDay" Static fn(year: i64, day: i64) -> Moment {
            day_of_year(Moment::of(LocalDate, date(year, 1, 1)?), day)?
        }
        "from" Static fn(other: Moment) -> Moment { other.seen_as(LocalDate)? }
        "parse" Static fn(text: &str) -> Moment { format::parse_usual(LocalDate, text)? }
            fn(text: &str, layout: &Formatter) -> Moment { layout.parse(LocalDate, text)? }
        "toEpochDay" Method fn(this: Moment) -> i64 { long(this.nanoseconds() / DAY)? }
        "until" Method fn(this: Moment, end: Moment) -> Period { Period::between(this, end)? }
        "atStartOfDay" Method fn(this: Moment) -> Moment { Moment::of(LocalDateTime, this.at) }
        "atTime" Method fn(this: Moment, clock: Moment) -> Moment { joined(this, clock)? }
            fn(this: Moment, hour: i64, minute: i64; more) -> Moment {
                Moment::of(LocalDateTime, this.at.date().to_datetime(clock(hour, minute, more)?))
            }
    }
    LocalTime {
        "MIDNIGHT" | "MIN" Field fn() -> Moment { Moment::after_epoch(LocalTime, 0)? }
        "NOON" Field fn() -> Moment { Moment::after_epoch(LocalTime, DAY / 2)? }
        "MAX" Field fn() -> Moment { Moment::after_epoch(LocalTime, DAY - 1)? }
        "now" Static fn() -> Moment { Moment::now(LocalTime) }
        "of" Static fn(hour: i64, minute: i64; more) -> Moment {
            Moment::of(LocalTime, date(1970, 1, 1)?.to_datetime(clock(hour, minute, more)?))
        }
        "ofSecondOfDay" Static fn(seconds: i64) -> Moment {
            Moment::after_epoch(LocalTime, i128::from(within("SecondOfDay", seconds, 0, 86_399)?) * SECOND)?
        }
        "parse" Static fn(text: &str) -> Moment { format::parse_usual(LocalTime, text)? }
            fn(text: &str, layout: &Formatter) -> Moment { layout.parse(LocalTime, text)? }
        "toSecondOfDay" Method fn(this: Moment) -> Value { int(long(this.nanoseconds() / SECOND)?) }
        "atDate" Method fn(this: Moment, day: Moment) -> Moment { joined(day, this)? }
    }
    LocalDateTime {
        "now" Static fn() -> Moment { Moment::now(LocalDateTime) }
        "of" Static fn(day: Moment, clock: Moment) -> Moment { joined(day, clock)? }
            fn(year: i64, month: MonthNumber, day: i64, hour: i64, minute: i64; more) -> Moment {
                Moment::of(LocalDateTime, date(year, month.0, day)?.to_datetime(clock(hour, minute, more)?))
            }
        "parse" Static fn(text: &str) -> Moment { format::parse_usual(LocalDateTime, text)? }
            fn(text: &str, layout: &Formatter) -> Moment { layout.parse(LocalDateTime, text)? }
        "toLocalDate" Method fn(this: Moment) -> Moment { this.seen_as(LocalDate)? }
        "toLocalTime" Method fn(this: Moment) -> Moment { this.seen_as(LocalTime)? }
    }
    Instant {
        "EPOCH" Field fn() -> Moment { Moment::after_epoch(Instant, 0)? }
        "now" Static fn() -> Moment { Moment::now(Instant) }
        "ofEpochMilli" Static fn(count: i64) -> Moment { from_milliseconds(count)? }
        "ofEpochSecond" Static fn(count: i64) -> Moment { Moment::after_epoch(Instant, i128::from(count) * SECOND)? }
        "from" Static fn(other: Moment) -> Moment { other.seen_as(Instant)? }
        "parse" Static fn(text: &str) -> Moment { format::parse_usual(Instant, text)? }
        "toEpochMilli" Method fn(this: Moment) -> i64 { milliseconds(this)? }
        "getEpochSecond" Method fn(this: Moment) -> i64 { long(this.nanoseconds().div_euclid(SECOND))? }
        "plusMillis" Method fn(this: Moment, n: i64) -> Moment { this.plus(n.into(), Unit::MILLIS)? }
        "minusMillis" Method fn(this: Moment, n: i64) -> Moment { minus(this, n, Unit::MILLIS)? }
    }
    Date {
        "from" Static fn(moment: Moment) -> Value {
            Value::object(instant::Instant(milliseconds(moment.seen_as(Instant)?)?))
        }
        "new" Static fn(year: i64, month: i64, day: i64; time) -> Value { old_date([year, month, day], time)? }
        "getYear" Method fn(this: instant::Instant) -> Value { int(local(this)?.year() - 1900) }
        "getMonth" Method fn(this: instant::Instant) -> Value { int(local(this)?.month() - 1) }
        "getDate" Method fn(this: instant::Instant) -> Value { int(local(this)?.day()) }
        "getDay" Method fn(this: instant::Instant) -> Value { int(local(this)?.weekday().to_sunday_zero_offset()) }
        "getHours" Method fn(this: instant::Instant) -> Value { int(local(this)?.hour()) }
        "getMinutes" Method fn(this: instant::Instant) -> Value { int(local(this)?.minute()) }
        "getSeconds" Method fn(this: instant::Instant) -> Value { int(local(this)?.second()) }
        "toInstant" Method fn(this: instant::Instant) -> Moment { from_milliseconds(this.0)? }
    }
    YearMonth {
        "now" Static fn() -> Moment { Moment::now(YearMonth) }
        "of" Static fn(year: i64, month: MonthNumber) -> Moment { Moment::of(YearMonth, date(year, month.0, 1)?) }
        "from" Static fn(other: Moment) -> Moment { other.seen_as(YearMonth)? }
        "atDay" Method fn(this: Moment, day: i64) -> Moment { day_of_month(Moment::of(LocalDate, this.at), day)? }
        "atEndOfMonth" Method fn(this: Moment) -> Moment { Moment::of(LocalDate, this.at.last_of_month()) }
    }
    Year {
        "now" Static fn() -> Moment { Moment::now(Year) }
        "of" Static fn(year: i64) -> Moment { Moment::of(Year, date(year, 1, 1)?) }
        "isLeap" Static fn(year: i64) -> bool { date(year % 400, 1, 1)?.in_leap_year() }
        "isLeap" Method fn(this: Moment) -> bool { this.at.in_leap_year() }
        "getValue" Method fn(this: Moment) -> Value { int(this.at.year()) }
        "length" Method fn(this: Moment) -> Value { int(this.at.days_in_year()) }
    }
    Temporal {
        "plus" Method fn(this: Moment, span: &Value) -> Moment { amount::add(this, span, 1)? }
            fn(this: Moment, n: i64, unit: Unit) -> Moment { this.plus(n.into(), unit)? }
        "minus" Method fn(this: Moment, span: &Value) -> Moment { amount::add(this, span, -1)? }
            fn(this: Moment, n: i64, unit: Unit) -> Moment { minus(this, n, unit)? }
        "until" Method fn(this: Moment, end: Moment, unit: Unit) -> i64 { this.until(end, unit)? }
        "isBefore" Method fn(this: Moment, other: Moment) -> bool { this.compare(other)? < 0 }
        "isAfter" Method fn(this: Moment, other: Moment) -> bool { this.compare(other)? > 0 }
        "isEqual" Method fn(this: Moment, other: Moment) -> bool { this.compare(other)? == 0 }
        "format" Method fn(this: Moment, layout: &Formatter) -> String { layout.format(this)? }
    }
    LocalDate | LocalDateTime | YearMonth | Year {
        "plusYears" Method fn(this: Moment, n: i64) -> Moment { this.plus(n.into(), Unit::YEARS)? }
        "minusYears" Method fn(this: Moment, n: i64) -> Moment { minus(this, n, Unit::YEARS)? }
    }
    LocalDate | LocalDateTime | YearMonth {
        "getYear" Method fn(this: Moment) -> Value { int(this.at.year()) }
        "getMonthValue" Method fn(this: Moment) -> Value { int(this.at.month()) }
        "getMonth" Method fn(this: Moment) -> Value { Constant::at(Month, this.at.month() as usize - 1) }
        "plusMonths" Method fn(this: Moment, n: i64) -> Moment { this.plus(n.into(), Unit::MONTHS)? }
        "minusMonths" Method fn(this: Moment, n: i64) -> Moment { minus(this, n, Unit::MONTHS)? }
        "withYear" Method fn(this: Moment, year: i64) -> Moment { this.in_month(year, this.at.month().into())? }
        "withMonth" Method fn(this: Moment, month: i64) -> Moment { this.in_month(this.at.year().into(), month)? }
    }
    LocalDate | YearMonth {
        "isLeapYear" Method fn(this: Moment) -> bool { this.at.in_leap_year() }
        "lengthOfMonth" Method fn(this: Moment) -> Value { int(this.at.days_in_month()) }
        "lengthOfYear" Method fn(this: Moment) -> Value { int(this.at.days_in_year()) }
    }
    LocalDate | LocalDateTime {
        "getDayOfMonth" Method fn(this: Moment) -> Value { int(this.at.day()) }
        "getDayOfYear" Method fn(this: Moment) -> Value { int(this.at.day_of_year()) }
        "getDayOfWeek" Method fn(this: Moment) -> Value {
            Constant::at(DayOfWeek, this.at.weekday().to_monday_zero_offset() as usize)
        }
        "with" Method fn(this: Moment, day: &Value) -> Moment {
            let ahead = Constant::ordinal_in(DayOfWeek, day)? as i8 - this.at.weekday().to_monday_zero_offset();
            this.plus(ahead.into(), Unit::DAYS)?
        }
        "plusDays" Method fn(this: Moment, n: i64) -> Moment { this.plus(n.into(), Unit::DAYS)? }
        "minusDays" Method fn(this: Moment, n: i64) -> Moment { minus(this, n, Unit::DAYS)? }
        "plusWeeks" Method fn(this: Moment, n: i64) -> Moment { this.plus(n.into(), Unit::WEEKS)? }
        "minusWeeks" Method fn(this: Moment, n: i64) -> Moment { minus(this, n, Unit::WEEKS)? }
        "withDayOfMonth" Method fn(this: Moment, day: i64) -> Moment { day_of_month(this, day)? }
        "withDayOfYear" Method fn(this: Moment, day: i64) -> Moment { day_of_year(this, day)? }
    }
    LocalTime | LocalDateTime {
        "getHour" Method fn(this: Moment) -> Value { int(this.at.hour()) }
        "getMinute" Method fn(this: Moment) -> Value { int(this.at.minute()) }
        "getSecond" Method fn(this: Moment) -> Value { int(this.at.second()) }
        "plusHours" Method fn(this: Moment, n: i64) -> Moment { this.plus(n.into(), Unit::HOURS)? }
        "minusHours" Method fn(this: Moment, n: i64) -> Moment { minus(this, n, Unit::HOURS)? }
        "plusMinutes" Method fn(this: Moment, n: i64) -> Moment { this.plus(n.into(), Unit::MINUTES)? }
        "minusMinutes" Method fn(this: Moment, n: i64) -> Moment { minus(this, n, Unit::MINUTES)? }
        "withHour" Method fn(this: Moment, n: i64) -> Moment { this.with_time(0, n)? }
        "withMinute" Method fn(this: Moment, n: i64) -> Moment { this.with_time(1, n)? }
        "withSecond" Method fn(this: Moment, n: i64) -> Moment { this.with_time(2, n)? }
        "withNano" Method fn(this: Moment, n: i64) -> Moment { this.with_time(3, n)? }
    }
    LocalTime | LocalDateTime | Instant {
        "getNano" Method fn(this: Moment) -> Value { int(this.at.subsec_nanosecond()) }
        "plusSeconds" Method fn(this: Moment, n: i64) -> Moment { this.plus(n.into(), Unit::SECONDS)? }
        "minusSeconds" Method fn(this: Moment, n: i64) -> Moment { minus(this, n, Unit::SECONDS)? }
        "plusNanos" Method fn(this: Moment, n: i64) -> Moment { this.plus(n.into(), Unit::NANOS)? }
        "truncatedTo" Method fn(this: Moment, unit: Unit) -> Moment {
            if unit > Unit::DAYS {
                return Err(unit.unsupported());
            }
            Moment::after_epoch(this.class, this.nanoseconds().div_euclid(unit.size()) * unit.size())?
        }
    }
    ChronoUnit {
        "valueOf" Static fn(name: &str) -> Value { Constant::value_of(ChronoUnit, name)? }
        "between" Method fn(this: Unit, start: Moment, end: Moment) -> i64 { start.until(end, this)? }
    }
    DayOfWeek {
        "of" Static fn(number: i64) -> Value { numbered(DayOfWeek, "DayOfWeek", number, 7)? }
        "valueOf" Static fn(name: &str) -> Value { Constant::value_of(DayOfWeek, name)? }
        "values" Static fn() -> Value { Constant::all(DayOfWeek)? }
        "plus" Method fn(this: &Constant, n: i64) -> Value { turned(DayOfWeek, this, n % 7, 7) }
        "minus" Method fn(this: &Constant, n: i64) -> Value { turned(DayOfWeek, this, -(n % 7), 7) }
    }
    Month {
        "of" Static fn(number: i64) -> Value { numbered(Month, "MonthOfYear", number, 12)? }
        "valueOf" Static fn(name: &str) -> Value { Constant::value_of(Month, name)? }
        "values" Static fn() -> Value { Constant::all(Month)? }
        "plus" Method fn(this: &Constant, n: i64) -> Value { turned(Month, this, n % 12, 12) }
        "minus" Method fn(this: &Constant, n: i64) -> Value { turned(Month, this, -(n % 12), 12) }
        "length" Method fn(this: MonthNumber, is_leap: bool) -> Value {
            int(date(if is_leap { 2000 } else { 2001 }, this.0, 1)?.days_in_month())
        }
    }
    DayOfWeek | Month {
        "getDisplayName" Method fn(this: &Constant, style: &Value, _locale: &Locale) -> String {
            let length = [usize::MAX, 3, 1][Constant::ordinal_in(JavaClass::TextStyle, style)? / 2];
            capitalised(this.name()).chars().take(length).collect()
        }
        "getValue" Method fn(this: &Constant) -> Value { int(this.ordinal as i64 + 1) }
    }
}

fn int(n: impl Into<i64>) -> Value {
    Value::Integer(n.into())
}

fn minus(moment: Moment, count: i64, unit: Unit) -> Result<Moment> {
    moment.plus(-i128::from(count), unit)
}

fn clock(hour: i64, minute: i64, more: &mut [Value]) -> Result<jiff::civil::Time> {
    let more = more.iter_mut().map(i64::from_value).collect::<Result<Vec<_>>>()?;
    time(&[vec![hour, minute], more].concat())
}

fn joined(day: Moment, clock: Moment) -> Result<Moment> {
    let (day, clock) = (day.seen_as(LocalDate)?.at.date(), clock.seen_as(LocalTime)?.at.time());
    Ok(Moment::of(LocalDateTime, day.to_datetime(clock)))
}

fn day_of_month(moment: Moment, day: i64) -> Result<Moment> {
    Ok(moment.on(date(moment.at.year().into(), moment.at.month().into(), day)?))
}

fn day_of_year(moment: Moment, day: i64) -> Result<Moment> {
    let day = within("DayOfYear", day, 1, moment.at.days_in_year().into())?;
    moment.on(moment.at.date().first_of_year()).plus((day - 1).into(), Unit::DAYS)
}

fn from_milliseconds(count: i64) -> Result<Moment> {
    Moment::after_epoch(Instant, i128::from(count) * Unit::MILLIS.size())
}

fn milliseconds(moment: Moment) -> Result<i64> {
    long(moment.nanoseconds().div_euclid(Unit::MILLIS.size()))
}

/// The date and time in this machine's zone.
pub(super) fn local(date: instant::Instant) -> Result<jiff::civil::DateTime> {
    let stamp = jiff::Timestamp::from_millisecond(date.0).map_err(|it| invalid(it.to_string()))?;
    Ok(crate::platform::clock::zone().to_datetime(stamp))
}

/// A `Date` counts years from 1900 and months from 0, and carries over what is too large.
fn old_date([year, month, day]: [i64; 3], time: &mut [Value]) -> Result<Value> {
    let start = Moment::of(LocalDateTime, date(year.saturating_add(1900), 1, 1)?);
    let mut moment =
        start.plus(month.into(), Unit::MONTHS)?.plus(i128::from(day) - 1, Unit::DAYS)?;
    for (count, unit) in time.iter_mut().zip([Unit::HOURS, Unit::MINUTES, Unit::SECONDS]) {
        moment = moment.plus(i64::from_value(count)?.into(), unit)?;
    }
    let stamp = crate::platform::clock::zone()
        .to_timestamp(moment.at)
        .map_err(|it| invalid(it.to_string()))?;
    Ok(Value::object(instant::Instant(stamp.as_millisecond())))
}

fn numbered(class: JavaClass, field: &str, number: i64, count: i64) -> Result<Value> {
    match (1..=count).contains(&number) {
        true => Ok(Constant::at(class, number as usize - 1)),
        false => Err(invalid(format!("Invalid value for {field}: {number}"))),
    }
}

fn turned(class: JavaClass, from: &Constant, steps: i64, count: i64) -> Value {
    Constant::at(class, (from.ordinal as i64 + steps).rem_euclid(count) as usize)
}
