//! `TemporalAdjusters`, and whatever else `.with` takes to move a date or a time.

use jiff::civil::{Date, Weekday};

use super::field::Field;
use super::moment::{Moment, too_far};
use crate::library::java::constants::Constant;
use crate::value::JavaClass::{self, DayOfWeek, LocalDate, LocalTime, Month, Year, YearMonth};
use crate::value::{Class, Expected, FromValue, Object, Result, Value};

members! {
    TemporalAdjusters {
        "firstDayOfMonth" Static fn() -> Value { adjuster(|it| Some(it.first_of_month())) }
        "lastDayOfMonth" Static fn() -> Value { adjuster(|it| Some(it.last_of_month())) }
        "firstDayOfNextMonth" Static fn() -> Value { adjuster(|it| it.last_of_month().tomorrow().ok()) }
        "firstDayOfYear" Static fn() -> Value { adjuster(|it| Some(it.first_of_year())) }
        "lastDayOfYear" Static fn() -> Value { adjuster(|it| Some(it.last_of_year())) }
        "firstDayOfNextYear" Static fn() -> Value { adjuster(|it| it.last_of_year().tomorrow().ok()) }
        "firstInMonth" Static fn(day: Day) -> Value { adjuster(move |it| day.in_month(it, 1)) }
        "lastInMonth" Static fn(day: Day) -> Value { adjuster(move |it| day.in_month(it, -1)) }
        "dayOfWeekInMonth" Static fn(nth: i64, day: Day) -> Value { adjuster(move |it| day.in_month(it, nth)) }
        "next" Static fn(day: Day) -> Value { adjuster(move |it| day.nearest(it.tomorrow().ok()?, 1)) }
        "nextOrSame" Static fn(day: Day) -> Value { adjuster(move |it| day.nearest(it, 1)) }
        "previous" Static fn(day: Day) -> Value { adjuster(move |it| day.nearest(it.yesterday().ok()?, -1)) }
        "previousOrSame" Static fn(day: Day) -> Value { adjuster(move |it| day.nearest(it, -1)) }
    }
    Temporal {
        "with" Method fn(this: Moment, adjuster: &Value) -> Moment { adjusted(this, adjuster)? }
    }
}

#[derive(Clone, Copy)]
struct Day(Weekday);

impl FromValue<'_> for Day {
    fn from_value(argument: &mut Value) -> Result<Day> {
        Ok(Day(Weekday::Monday.wrapping_add(Constant::ordinal_in(DayOfWeek, argument)? as i64)))
    }
}

impl Day {
    /// The first such day from `start` on, forwards or backwards as `way` is 1 or -1.
    fn nearest(self, start: Date, way: i64) -> Option<Date> {
        later(start, way * (way * i64::from(start.weekday().until(self.0))).rem_euclid(7))
    }

    /// A negative `nth` counts from the month's end. One that is too large leaves the month.
    fn in_month(self, date: Date, nth: i64) -> Option<Date> {
        let (start, way) =
            if nth < 0 { (date.last_of_month(), -1) } else { (date.first_of_month(), 1) };
        later(self.nearest(start, way)?, (nth - way).checked_mul(7)?)
    }
}

fn later(date: Date, days: i64) -> Option<Date> {
    date.checked_add(jiff::Span::new().try_days(days).ok()?).ok()
}

/// Gives none for a date that is too far off.
struct Adjuster(Box<dyn Fn(Date) -> Option<Date>>);

fn adjuster(adjust: impl Fn(Date) -> Option<Date> + 'static) -> Value {
    Value::object(Adjuster(Box::new(adjust)))
}

impl Object for Adjuster {
    fn class(&self) -> Class {
        JavaClass::Adjuster.into()
    }
}

fn adjusted(moment: Moment, by: &Value) -> Result<Moment> {
    if let Some(Adjuster(adjust)) = by.downcast() {
        Field("DAY_OF_MONTH").of(moment)?;
        return Ok(moment.on(adjust(moment.at.date()).ok_or_else(too_far)?));
    }
    let field = Field(match by.class() {
        Some(Class::Java(DayOfWeek)) => "DAY_OF_WEEK",
        Some(Class::Java(Month)) => "MONTH_OF_YEAR",
        Some(Class::Java(LocalDate)) => "EPOCH_DAY",
        Some(Class::Java(LocalTime)) => "NANO_OF_DAY",
        Some(Class::Java(YearMonth)) => "PROLEPTIC_MONTH",
        Some(Class::Java(Year)) => "YEAR",
        _ => return Err(by.is_not(Expected::Instance("java.time.temporal.TemporalAdjuster"))),
    });
    match by.downcast::<Constant>() {
        Some(constant) => field.set(moment, constant.ordinal as i64 + 1),
        None => field.set(moment, field.of(Moment::from_value(&mut by.clone())?)?),
    }
}
