//! The members of the dates and times, and of the days, months and units that they are made of.

use super::amount::{self, Period};
use super::field::Field;
use super::format::Formatter;
use super::moment::{Moment, date, time};
use super::zone::Zone;
use super::{DAY, SECOND, Unit, int, invalid, long, within};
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
        "now" Static fn() -> Moment { Moment::now(LocalDate)? }
        "of" Static fn(year: i64, month: MonthNumber, day: i64) -> Moment {
            Moment::of(LocalDate, date(year, month.0, day)?)
        }
        "ofEpochDay" Static fn(days: i64) -> Moment { Moment::after_epoch(LocalDate, i128::from(days) * DAY)? }
        "ofYearDay" Static fn(year: i64, day: i64) -> Moment {
            Field("DAY_OF_YEAR").set(Moment::of(LocalDate, date(year, 1, 1)?), day)?
        }
        "from" Static fn(other: Moment) -> Moment { other.seen_as(LocalDate)? }
        "parse" Static fn(text: &str) -> Moment { Formatter::usual(LocalDate)?.parse(LocalDate, text)? }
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
        "now" Static fn() -> Moment { Moment::now(LocalTime)? }
        "of" Static fn(hour: i64, minute: i64; more) -> Moment {
            Moment::of(LocalTime, date(1970, 1, 1)?.to_datetime(clock(hour, minute, more)?))
        }
        "ofSecondOfDay" Static fn(seconds: i64) -> Moment {
            Moment::after_epoch(LocalTime, i128::from(within("SecondOfDay", seconds, 0, 86_399)?) * SECOND)?
        }
        "parse" Static fn(text: &str) -> Moment { Formatter::usual(LocalTime)?.parse(LocalTime, text)? }
            fn(text: &str, layout: &Formatter) -> Moment { layout.parse(LocalTime, text)? }
        "from" Static fn(other: Moment) -> Moment { other.seen_as(LocalTime)? }
        "toNanoOfDay" Method fn(this: Moment) -> i64 { long(this.nanoseconds())? }
        "toSecondOfDay" Method fn(this: Moment) -> Value { int(long(this.nanoseconds() / SECOND)?) }
        "atDate" Method fn(this: Moment, day: Moment) -> Moment { joined(day, this)? }
    }
    LocalDateTime {
        "now" Static fn() -> Moment { Moment::now(LocalDateTime)? }
        "of" Static fn(day: Moment, clock: Moment) -> Moment { joined(day, clock)? }
            fn(year: i64, month: MonthNumber, day: i64, hour: i64, minute: i64; more) -> Moment {
                Moment::of(LocalDateTime, date(year, month.0, day)?.to_datetime(clock(hour, minute, more)?))
            }
        "parse" Static fn(text: &str) -> Moment { Formatter::usual(LocalDateTime)?.parse(LocalDateTime, text)? }
            fn(text: &str, layout: &Formatter) -> Moment { layout.parse(LocalDateTime, text)? }
        "from" Static fn(other: Moment) -> Moment { other.seen_as(LocalDateTime)? }
    }
    LocalDateTime | ZonedDateTime | OffsetDateTime {
        "toLocalDate" Method fn(this: Moment) -> Moment { this.seen_as(LocalDate)? }
        "toLocalTime" Method fn(this: Moment) -> Moment { this.seen_as(LocalTime)? }
    }
    Instant {
        "EPOCH" Field fn() -> Moment { Moment::after_epoch(Instant, 0)? }
        "now" Static fn() -> Moment { Moment::now(Instant)? }
        "ofEpochMilli" Static fn(count: i64) -> Moment { from_milliseconds(count)? }
        "ofEpochSecond" Static fn(count: i64) -> Moment { Moment::after_epoch(Instant, i128::from(count) * SECOND)? }
        "from" Static fn(other: Moment) -> Moment { other.seen_as(Instant)? }
        "parse" Static fn(text: &str) -> Moment { Formatter::usual(Instant)?.parse(Instant, text)? }
        "toEpochMilli" Method fn(this: Moment) -> i64 { milliseconds(this)? }
        "getEpochSecond" Method fn(this: Moment) -> i64 { long(this.nanoseconds().div_euclid(SECOND))? }
        "plusMillis" Method fn(this: Moment, n: i64) -> Moment { this.plus(n.into(), Unit::MILLIS)? }
        "minusMillis" Method fn(this: Moment, n: i64) -> Moment { minus(this, n, Unit::MILLIS)? }
    }
    Date {
        "from" Static fn(moment: Moment) -> Value { to_date(moment)? }
        "new" Static fn(year: i64, month: i64, day: i64; time) -> Value {
            let time = time.iter_mut().map(i64::from_value).collect::<Result<Vec<_>>>()?;
            let local = carried_over([year.saturating_add(1900), month.saturating_add(1), day], &time)?;
            to_date(local.placed_in(Zone::of_system()))?
        }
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
        "now" Static fn() -> Moment { Moment::now(YearMonth)? }
        "of" Static fn(year: i64, month: MonthNumber) -> Moment { Moment::of(YearMonth, date(year, month.0, 1)?) }
        "from" Static fn(other: Moment) -> Moment { other.seen_as(YearMonth)? }
        "parse" Static fn(text: &str) -> Moment { Formatter::usual(YearMonth)?.parse(YearMonth, text)? }
            fn(text: &str, layout: &Formatter) -> Moment { layout.parse(YearMonth, text)? }
        "atDay" Method fn(this: Moment, day: i64) -> Moment { Field("DAY_OF_MONTH").set(Moment::of(LocalDate, this.at), day)? }
        "isValidDay" Method fn(this: Moment, day: i64) -> bool { (1..=this.at.days_in_month().into()).contains(&day) }
        "atEndOfMonth" Method fn(this: Moment) -> Moment { Moment::of(LocalDate, this.at.last_of_month()) }
    }
    Year {
        "now" Static fn() -> Moment { Moment::now(Year)? }
        "of" Static fn(year: i64) -> Moment { Moment::of(Year, date(year, 1, 1)?) }
        "isLeap" Static fn(year: i64) -> bool { date(year % 400, 1, 1)?.in_leap_year() }
        "isLeap" Method fn(this: Moment) -> bool { this.at.in_leap_year() }
        "getValue" Method fn(this: Moment) -> Value { int(this.at.year()) }
        "atMonth" Method fn(this: Moment, month: MonthNumber) -> Moment {
            Field("MONTH_OF_YEAR").set(Moment::of(YearMonth, this.at), month.0)?
        }
        "atDay" Method fn(this: Moment, day: i64) -> Moment { Field("DAY_OF_YEAR").set(Moment::of(LocalDate, this.at), day)? }
        "length" Method fn(this: Moment) -> Value { int(this.at.days_in_year()) }
    }
    Temporal {
        "plus" Method fn(this: Moment, span: &Value) -> Moment { amount::add(this, span, 1)? }
            fn(this: Moment, n: i64, unit: Unit) -> Moment { this.plus(n.into(), unit)? }
        "minus" Method fn(this: Moment, span: &Value) -> Moment { amount::add(this, span, -1)? }
            fn(this: Moment, n: i64, unit: Unit) -> Moment { minus(this, n, unit)? }
        "until" Method fn(this: Moment, end: Moment, unit: Unit) -> i64 { this.until(end, unit)? }
        "isBefore" Method fn(this: Moment, other: Moment) -> bool { this.compare(other).map(|_| this.instant() < other.instant())? }
        "isAfter" Method fn(this: Moment, other: Moment) -> bool { this.compare(other).map(|_| this.instant() > other.instant())? }
        "isEqual" Method fn(this: Moment, other: Moment) -> bool { this.compare(other).map(|_| this.instant() == other.instant())? }
        "format" Method fn(this: Moment, layout: &Formatter) -> String { layout.format(this)? }
    }
    LocalDate | LocalDateTime | YearMonth | Year | ZonedDateTime | OffsetDateTime {
        "plusYears" Method fn(this: Moment, n: i64) -> Moment { this.plus(n.into(), Unit::YEARS)? }
        "minusYears" Method fn(this: Moment, n: i64) -> Moment { minus(this, n, Unit::YEARS)? }
    }
    LocalDate | LocalDateTime | YearMonth | ZonedDateTime | OffsetDateTime {
        "getYear" Method fn(this: Moment) -> Value { int(this.at.year()) }
        "getMonthValue" Method fn(this: Moment) -> Value { int(this.at.month()) }
        "getMonth" Method fn(this: Moment) -> Value { Constant::at(Month, this.at.month() as usize - 1) }
        "plusMonths" Method fn(this: Moment, n: i64) -> Moment { this.plus(n.into(), Unit::MONTHS)? }
        "minusMonths" Method fn(this: Moment, n: i64) -> Moment { minus(this, n, Unit::MONTHS)? }
        "withYear" Method fn(this: Moment, year: i64) -> Moment { Field("YEAR").set(this, year)? }
        "withMonth" Method fn(this: Moment, month: i64) -> Moment { Field("MONTH_OF_YEAR").set(this, month)? }
    }
    LocalDate | YearMonth {
        "isLeapYear" Method fn(this: Moment) -> bool { this.at.in_leap_year() }
        "lengthOfMonth" Method fn(this: Moment) -> Value { int(this.at.days_in_month()) }
        "lengthOfYear" Method fn(this: Moment) -> Value { int(this.at.days_in_year()) }
    }
    LocalDate | LocalDateTime | ZonedDateTime | OffsetDateTime {
        "getDayOfMonth" Method fn(this: Moment) -> Value { int(this.at.day()) }
        "getDayOfYear" Method fn(this: Moment) -> Value { int(this.at.day_of_year()) }
        "getDayOfWeek" Method fn(this: Moment) -> Value {
            Constant::at(DayOfWeek, this.at.weekday().to_monday_zero_offset() as usize)
        }
        "plusDays" Method fn(this: Moment, n: i64) -> Moment { this.plus(n.into(), Unit::DAYS)? }
        "minusDays" Method fn(this: Moment, n: i64) -> Moment { minus(this, n, Unit::DAYS)? }
        "plusWeeks" Method fn(this: Moment, n: i64) -> Moment { this.plus(n.into(), Unit::WEEKS)? }
        "minusWeeks" Method fn(this: Moment, n: i64) -> Moment { minus(this, n, Unit::WEEKS)? }
        "withDayOfMonth" Method fn(this: Moment, day: i64) -> Moment { Field("DAY_OF_MONTH").set(this, day)? }
        "withDayOfYear" Method fn(this: Moment, day: i64) -> Moment { Field("DAY_OF_YEAR").set(this, day)? }
    }
    LocalTime | LocalDateTime | ZonedDateTime | OffsetDateTime {
        "getHour" Method fn(this: Moment) -> Value { int(this.at.hour()) }
        "getMinute" Method fn(this: Moment) -> Value { int(this.at.minute()) }
        "getSecond" Method fn(this: Moment) -> Value { int(this.at.second()) }
        "plusHours" Method fn(this: Moment, n: i64) -> Moment { this.plus(n.into(), Unit::HOURS)? }
        "minusHours" Method fn(this: Moment, n: i64) -> Moment { minus(this, n, Unit::HOURS)? }
        "plusMinutes" Method fn(this: Moment, n: i64) -> Moment { this.plus(n.into(), Unit::MINUTES)? }
        "minusMinutes" Method fn(this: Moment, n: i64) -> Moment { minus(this, n, Unit::MINUTES)? }
        "withHour" Method fn(this: Moment, n: i64) -> Moment { Field("HOUR_OF_DAY").set(this, n)? }
        "withMinute" Method fn(this: Moment, n: i64) -> Moment { Field("MINUTE_OF_HOUR").set(this, n)? }
        "withSecond" Method fn(this: Moment, n: i64) -> Moment { Field("SECOND_OF_MINUTE").set(this, n)? }
        "withNano" Method fn(this: Moment, n: i64) -> Moment { Field("NANO_OF_SECOND").set(this, n)? }
    }
    LocalTime | LocalDateTime | Instant | ZonedDateTime | OffsetDateTime {
        "getNano" Method fn(this: Moment) -> Value { int(this.at.subsec_nanosecond()) }
        "plusSeconds" Method fn(this: Moment, n: i64) -> Moment { this.plus(n.into(), Unit::SECONDS)? }
        "minusSeconds" Method fn(this: Moment, n: i64) -> Moment { minus(this, n, Unit::SECONDS)? }
        "plusNanos" Method fn(this: Moment, n: i64) -> Moment { this.plus(n.into(), Unit::NANOS)? }
        "minusNanos" Method fn(this: Moment, n: i64) -> Moment { minus(this, n, Unit::NANOS)? }
        "truncatedTo" Method fn(this: Moment, unit: Unit) -> Moment {
            if unit > Unit::DAYS {
                return Err(unit.unsupported());
            }
            this.showing_count(this.nanoseconds().div_euclid(unit.size()) * unit.size())?
        }
    }
    ChronoUnit {
        "valueOf" Static fn(name: &str) -> Value { Constant::value_of(ChronoUnit, name)? }
        "between" Method fn(this: Unit, start: Moment, end: Moment) -> i64 { start.until(end, this)? }
    }
    DayOfWeek {
        "of" Static fn(number: i64) -> Value { numbered(DayOfWeek, "DayOfWeek", number, 7)? }
        "from" Static fn(day: Moment) -> Value { Constant::at(DayOfWeek, Field("DAY_OF_WEEK").of(day)? as usize - 1) }
        "valueOf" Static fn(name: &str) -> Value { Constant::value_of(DayOfWeek, name)? }
        "values" Static fn() -> Value { Constant::all(DayOfWeek)? }
        "plus" Method fn(this: &Constant, n: i64) -> Value { turned(DayOfWeek, this, n % 7, 7) }
        "minus" Method fn(this: &Constant, n: i64) -> Value { turned(DayOfWeek, this, -(n % 7), 7) }
    }
    Month {
        "of" Static fn(number: i64) -> Value { numbered(Month, "MonthOfYear", number, 12)? }
        "from" Static fn(day: Moment) -> Value { Constant::at(Month, Field("MONTH_OF_YEAR").of(day)? as usize - 1) }
        "maxLength" Method fn(this: MonthNumber) -> Value { int(date(2000, this.0, 1)?.days_in_month()) }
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

fn minus(moment: Moment, count: i64, unit: Unit) -> Result<Moment> {
    moment.plus(-i128::from(count), unit)
}

fn clock(hour: i64, minute: i64, more: &mut [Value]) -> Result<jiff::civil::Time> {
    let more = more.iter_mut().map(i64::from_value).collect::<Result<Vec<_>>>()?;
    time(&[vec![hour, minute], more].concat())
}

pub(super) fn joined(day: Moment, clock: Moment) -> Result<Moment> {
    let (day, clock) = (day.seen_as(LocalDate)?.at.date(), clock.seen_as(LocalTime)?.at.time());
    Ok(Moment::of(LocalDateTime, day.to_datetime(clock)))
}

fn from_milliseconds(count: i64) -> Result<Moment> {
    Moment::after_epoch(Instant, i128::from(count) * Unit::MILLIS.size())
}

fn milliseconds(moment: Moment) -> Result<i64> {
    long(moment.nanoseconds().div_euclid(Unit::MILLIS.size()))
}

pub(super) fn date_in(date: instant::Instant, zone: Zone) -> Result<Moment> {
    Moment::in_zone(i128::from(date.0) * Unit::MILLIS.size(), zone)
}

pub(super) fn to_date(moment: Moment) -> Result<Value> {
    Ok(Value::object(instant::Instant(milliseconds(moment.seen_as(Instant)?)?)))
}

/// The date and time in this machine's zone.
fn local(date: instant::Instant) -> Result<jiff::civil::DateTime> {
    Ok(date_in(date, Zone::of_system())?.at)
}

/// The older classes take the 32nd of January for the 1st of February. `time` starts with the hour.
pub(super) fn carried_over([year, month, day]: [i64; 3], time: &[i64]) -> Result<Moment> {
    let start = Moment::of(LocalDateTime, date(year, 1, 1)?);
    let day =
        start.plus(i128::from(month) - 1, Unit::MONTHS)?.plus(i128::from(day) - 1, Unit::DAYS)?;
    let mut parts = time.iter().zip([Unit::HOURS, Unit::MINUTES, Unit::SECONDS, Unit::MILLIS]);
    parts.try_fold(day, |moment, (count, unit)| moment.plus((*count).into(), unit))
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
