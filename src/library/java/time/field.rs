//! `ChronoField`: the numbers that can be read off a date or a time, and changed in it.

use super::moment::{Moment, date};
use super::{DAY, SECOND, Unit, int, long, unsupported, within};
use crate::library::java::constants::{Constant, capitalised, names};
use crate::library::java::left_out::lacking;
use crate::value::JavaClass::{ChronoField, ChronoUnit, Instant};
use crate::value::{FromValue, Result, Value};

members! {
    Temporal {
        "getLong" Method fn(this: Moment, field: Field) -> i64 { field.of(this)? }
        "get" Method fn(this: Moment, field: Field) -> Value {
            if ["NANO_OF_DAY", "MICRO_OF_DAY", "EPOCH_DAY", "PROLEPTIC_MONTH", "INSTANT_SECONDS"].contains(&field.0) {
                let name = capitalised(field.0);
                return Err(unsupported(format!("Invalid field '{name}' for get() method, use getLong() instead")));
            }
            int(field.of(this)?)
        }
        "with" Method fn(this: Moment, field: Field, value: i64) -> Moment { field.set(this, value)? }
        "isSupported" Method fn(this: Moment, part: Value) -> bool {
            match part.is_instance(ChronoUnit) {
                true => this.has(Unit::from_value(&mut part.clone())?),
                false => Field::from_value(&mut part.clone())?.reading(this).is_some(),
            }
        }
    }
}

/// By the name of its constant.
#[derive(Clone, Copy)]
pub(super) struct Field(pub(super) &'static str);

impl FromValue<'_> for Field {
    fn from_value(argument: &mut Value) -> Result<Field> {
        let ordinal = Constant::ordinal_in(ChronoField, argument)?;
        Ok(Field(names(&ChronoField.into()).nth(ordinal).unwrap_or_default()))
    }
}

/// A field's value, the unit that it counts, and the least and the most that it can be.
struct Reading(i64, Unit, i64, i64);

impl Field {
    fn reading(self, moment: Moment) -> Option<Reading> {
        let (at, any) = (moment.at, |value, unit| Reading(value, unit, i64::MIN, i64::MAX));
        // So many units have passed of a longer stretch, and are counted from `first`.
        let part = |unit: Unit, whole: i128, first: i64| {
            let count = (whole / unit.size()) as i64;
            let passed = (moment.nanoseconds().rem_euclid(whole) / unit.size()) as i64;
            Reading(if passed < first { count } else { passed }, unit, first, count - 1 + first)
        };
        let [year, day, day_of_year] =
            [at.year(), at.day().into(), at.day_of_year()].map(i64::from);
        let reading = match self.0 {
            "NANO_OF_SECOND" => part(Unit::NANOS, SECOND, 0),
            "MICRO_OF_SECOND" => part(Unit::MICROS, SECOND, 0),
            "MILLI_OF_SECOND" => part(Unit::MILLIS, SECOND, 0),
            "INSTANT_SECONDS" if moment.is_zoned() || moment.class == Instant => {
                any(moment.instant().div_euclid(SECOND) as i64, Unit::SECONDS)
            }
            "OFFSET_SECONDS" if moment.is_zoned() => any(moment.offset.into(), Unit::SECONDS),
            _ if moment.class == Instant => return None,
            "NANO_OF_DAY" => part(Unit::NANOS, DAY, 0),
            "MICRO_OF_DAY" => part(Unit::MICROS, DAY, 0),
            "MILLI_OF_DAY" => part(Unit::MILLIS, DAY, 0),
            "SECOND_OF_MINUTE" => part(Unit::SECONDS, 60 * SECOND, 0),
            "SECOND_OF_DAY" => part(Unit::SECONDS, DAY, 0),
            "MINUTE_OF_HOUR" => part(Unit::MINUTES, 3600 * SECOND, 0),
            "MINUTE_OF_DAY" => part(Unit::MINUTES, DAY, 0),
            "HOUR_OF_AMPM" => part(Unit::HOURS, DAY / 2, 0),
            "CLOCK_HOUR_OF_AMPM" => part(Unit::HOURS, DAY / 2, 1),
            "HOUR_OF_DAY" => part(Unit::HOURS, DAY, 0),
            "CLOCK_HOUR_OF_DAY" => part(Unit::HOURS, DAY, 1),
            "AMPM_OF_DAY" => part(Unit::HALF_DAYS, DAY, 0),
            "DAY_OF_WEEK" => Reading(at.weekday().to_monday_one_offset().into(), Unit::DAYS, 1, 7),
            "ALIGNED_DAY_OF_WEEK_IN_MONTH" => Reading((day - 1) % 7 + 1, Unit::DAYS, 1, 7),
            "ALIGNED_DAY_OF_WEEK_IN_YEAR" => Reading((day_of_year - 1) % 7 + 1, Unit::DAYS, 1, 7),
            "DAY_OF_MONTH" => Reading(day, Unit::DAYS, 1, 31),
            "DAY_OF_YEAR" => Reading(day_of_year, Unit::DAYS, 1, at.days_in_year().into()),
            "EPOCH_DAY" => any(moment.nanoseconds().div_euclid(DAY) as i64, Unit::DAYS),
            "ALIGNED_WEEK_OF_MONTH" => Reading((day + 6) / 7, Unit::WEEKS, 1, 5),
            "ALIGNED_WEEK_OF_YEAR" => Reading((day_of_year + 6) / 7, Unit::WEEKS, 1, 53),
            "MONTH_OF_YEAR" => Reading(at.month().into(), Unit::MONTHS, 1, 12),
            "PROLEPTIC_MONTH" => any(year * 12 + i64::from(at.month()) - 1, Unit::MONTHS),
            "YEAR_OF_ERA" => any(year.max(1 - year), Unit::YEARS),
            "YEAR" => any(year, Unit::YEARS),
            "ERA" => any((year > 0).into(), Unit::YEARS),
            _ => return None,
        };
        moment.has(reading.1).then_some(reading)
    }

    fn read(self, moment: Moment) -> Result<Reading> {
        let missing = || unsupported(format!("Unsupported field: {}", capitalised(self.0)));
        self.reading(moment).ok_or_else(missing)
    }

    pub(super) fn of(self, moment: Moment) -> Result<i64> {
        Ok(self.read(moment)?.0)
    }

    pub(super) fn set(self, moment: Moment, value: i64) -> Result<Moment> {
        let Reading(old, unit, least, most) = self.read(moment)?;
        let (name, at) = (capitalised(self.0), moment.at);
        let steps = i128::from(within(&name, value, least, most)?) - i128::from(old);
        let now = moment.nanoseconds();
        match self.0 {
            "ERA" | "YEAR_OF_ERA" | "OFFSET_SECONDS" => {
                Err(lacking(&format!("way to change {name}")))
            }
            "DAY_OF_MONTH" => Ok(moment.on(date(at.year().into(), at.month().into(), value)?)),
            "CLOCK_HOUR_OF_AMPM" => Field("HOUR_OF_AMPM").set(moment, value % 12),
            "CLOCK_HOUR_OF_DAY" => Field("HOUR_OF_DAY").set(moment, value % 24),
            "INSTANT_SECONDS" => moment.plus(steps, unit),
            _ if unit >= Unit::DAYS => moment.plus(long(steps)?.into(), unit),
            // A fraction of a second is replaced whole.
            _ if unit < Unit::SECONDS => {
                moment.showing_count((now.div_euclid(unit.size()) + steps) * unit.size())
            }
            _ => moment.showing_count(now + steps * unit.size()),
        }
    }
}
