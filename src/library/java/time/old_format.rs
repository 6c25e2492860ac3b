//! `SimpleDateFormat`: a `Date` as English text, and back.

use std::cell::Cell;

use super::members::{carried_over, date_in, to_date};
use super::moment::{Moment, date, time};
use super::parsing::Parser;
use super::pattern::{Dialect, Part, parts_of};
use super::zone::{OldZone, Zone};
use crate::library::java::left_out::lacking;
use crate::library::java::text::locale::Locale;
use crate::library::text::instant::Instant;
use crate::value::{Class, Expected, JavaClass, Object, Result, Thrown, Value};

members! {
    SimpleDateFormat {
        "new" Static fn(pattern: &str) -> Value { OldFormat::of(pattern, false)? }
            fn(pattern: &str, locale: &Locale) -> Value { OldFormat::of(pattern, locale.is_british())? }
        "setTimeZone" Method fn(this: &OldFormat, zone: &OldZone) -> () { this.zone.set(zone.0) }
        "setLenient" Method fn(this: &OldFormat, is_lenient: bool) -> () { this.is_lenient.set(is_lenient) }
        "format" Method fn(this: &OldFormat, date: Value) -> String {
            let date = match date.as_long() {
                Some(milliseconds) => Instant(milliseconds),
                None => crate::value::FromValue::from_value(&mut date.clone())?,
            };
            this.dialect.write(&this.parts, date_in(date, this.zone.get())?)?
        }
        "parse" Method fn(this: &OldFormat, text: &str) -> Value {
            if this.parts.iter().any(|part| matches!(part, Part::Field('Y' | 'w', _))) {
                return Err(lacking("way to parse `Y` or `w`, which count weeks; the year is `y`"));
            }
            let mut parser = Parser::new(this.dialect, text);
            let found = parser.read(&this.parts).and_then(|()| this.assemble(&parser).map_err(Thrown::catch).ok());
            to_date(found.ok_or_else(|| JavaClass::ParseException.throw(format!("Unparseable date: \"{text}\"")))?)?
        }
    }
}

/// What `str` gives for a `Date`, which is in this machine's zone.
pub(in crate::library) fn date_text(date: Instant) -> Result<String> {
    let (moment, dialect) = (date_in(date, Zone::of_system())?, Dialect::default());
    let name = moment.zone.short_name(moment.instant());
    let name = name.unwrap_or_else(|| Zone::Fixed("GMT", moment.offset).id());
    dialect.write(&parts_of(&format!("EEE MMM dd HH:mm:ss '{name}' y"), dialect)?, moment)
}

struct OldFormat {
    parts: Vec<Part>,
    dialect: Dialect,
    zone: Cell<Zone>,
    is_lenient: Cell<bool>,
}

impl OldFormat {
    fn of(pattern: &str, is_british: bool) -> Result<Value> {
        let dialect = Dialect { is_old: true, is_british };
        let (parts, zone) = (parts_of(pattern, dialect)?, Zone::of_system().into());
        Ok(Value::object(OldFormat { parts, dialect, zone, is_lenient: true.into() }))
    }

    fn assemble(&self, found: &Parser<'_>) -> Result<Moment> {
        let year = match found.get("2") {
            // Two digits stand for a year from eighty ago to twenty ahead.
            Some(digits) => {
                let earliest = i64::from(Moment::now(JavaClass::Year)?.at.year()) - 80;
                earliest + (digits - earliest).rem_euclid(100)
            }
            None => found.get("y").unwrap_or(1970),
        };
        let [month, day] = ["ML", "dD"].map(|letters| found.get(letters).unwrap_or(1));
        let [minute, second, milli] = ["m", "s", "S"].map(|letter| found.get(letter).unwrap_or(0));
        let hour = found.hour(Some(0)).unwrap_or(0);
        if !self.is_lenient.get() {
            date(year, month, day).and_then(|_| time(&[hour, minute, second]))?;
        }
        let offset = found.get("X").map(|offset| Zone::Fixed("", offset as i32));
        let zone = offset.or(found.zone).unwrap_or(self.zone.get());
        Ok(carried_over([year, month, day], &[hour, minute, second, milli])?.placed_in(zone))
    }
}

impl Object for OldFormat {
    fn class(&self) -> Class {
        JavaClass::SimpleDateFormat.into()
    }
}

object_parameter!(&OldFormat, Expected::Instance("java.text.SimpleDateFormat"));
