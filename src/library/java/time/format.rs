//! `DateTimeFormatter`: dates and times as English text, and back.

use super::field::Field;
use super::moment::{self, Moment};
use super::parsing::Parser;
use super::pattern::{Dialect, Part, parts_of};
use super::zone::Zone;
use super::{Unit, invalid};
use crate::library::java::text::locale::Locale;
use crate::value::JavaClass::{
    self, Instant, LocalDate, LocalDateTime, LocalTime, OffsetDateTime, YearMonth, ZonedDateTime,
};
use crate::value::{Class, Expected, Object, Result, Thrown, Value};

members! {
    DateTimeFormatter {
        "ISO_LOCAL_DATE" Field fn() -> Formatter { Formatter::usual(LocalDate)? }
        "ISO_LOCAL_TIME" Field fn() -> Formatter { Formatter::usual(LocalTime)? }
        "ISO_LOCAL_DATE_TIME" Field fn() -> Formatter { Formatter::usual(LocalDateTime)? }
        "ISO_OFFSET_DATE_TIME" Field fn() -> Formatter { Formatter::usual(OffsetDateTime)? }
        "ISO_ZONED_DATE_TIME" Field fn() -> Formatter { Formatter::usual(ZonedDateTime)? }
        "ISO_INSTANT" Field fn() -> Formatter { Formatter::usual(Instant)? }
        "ISO_DATE" Field fn() -> Formatter { Formatter::iso("uuuu-MM-dd[XXXXX]")? }
        "ISO_TIME" Field fn() -> Formatter { Formatter::iso("HH:mm#[XXXXX]")? }
        "ISO_DATE_TIME" Field fn() -> Formatter { Formatter::iso("uuuu-MM-dd'T'HH:mm#[XXXXX{]")? }
        "BASIC_ISO_DATE" Field fn() -> Formatter { Formatter::iso("uuuuMMdd[XX]")? }
        "ofPattern" Static fn(pattern: &str) -> Formatter { Formatter::of(pattern)? }
            fn(pattern: &str, locale: &Locale) -> Formatter { Formatter::of(pattern)?.in_locale(locale) }
        "withLocale" Method fn(this: &Formatter, locale: &Locale) -> Formatter { this.clone().in_locale(locale) }
        "withZone" Method fn(this: &Formatter, zone: Option<Zone>) -> Formatter { Formatter { zone, ..this.clone() } }
        "format" Method fn(this: &Formatter, moment: Moment) -> String { this.format(moment)? }
        "parse" Method fn(this: &Formatter, text: &str) -> Moment {
            let classes = [ZonedDateTime, LocalDateTime, LocalDate, LocalTime, YearMonth];
            let found = classes.into_iter().find_map(|class| this.parse(class, text).map_err(Thrown::catch).ok());
            found.map_or_else(|| this.parse(LocalDate, text), Ok)?
        }
    }
}

#[derive(Clone, Default)]
pub(super) struct Formatter {
    parts: Vec<Part>,
    dialect: Dialect,
    /// The one that it shows an instant in, and that it assumes where a text has none.
    zone: Option<Zone>,
    /// One that is not takes the 31st of any month for its last day.
    is_strict: bool,
    is_for_instants: bool,
}

impl Formatter {
    fn of(pattern: &str) -> Result<Formatter> {
        let mut unquoted = pattern.split('\'').step_by(2).flat_map(str::chars);
        if let Some(sign) = unquoted.find(|it| "#{}".contains(*it)) {
            let message = format!("Pattern includes reserved character: '{sign}'");
            return Err(JavaClass::IllegalArgumentException.throw(message));
        }
        Ok(Formatter { is_strict: false, ..Formatter::iso(pattern)? })
    }

    fn iso(pattern: &str) -> Result<Formatter> {
        let parts = parts_of(pattern, Dialect::default())?;
        Ok(Formatter { parts, is_strict: true, ..Formatter::default() })
    }

    /// The one that the class's own `parse` uses.
    pub(super) fn usual(class: JavaClass) -> Result<Formatter> {
        let formatter = Formatter::iso(match class {
            YearMonth => "uuuu-MM",
            LocalDate => "uuuu-MM-dd",
            LocalTime => "HH:mm#",
            LocalDateTime => "uuuu-MM-dd'T'HH:mm#",
            ZonedDateTime => "uuuu-MM-dd'T'HH:mm#XXXXX{",
            _ => "uuuu-MM-dd'T'HH:mm#XXXXX",
        })?;
        Ok(Formatter { is_for_instants: class == Instant, ..formatter })
    }

    fn in_locale(self, locale: &Locale) -> Formatter {
        Formatter { dialect: Dialect { is_british: locale.is_british(), ..self.dialect }, ..self }
    }

    pub(super) fn format(&self, moment: Moment) -> Result<String> {
        if self.is_for_instants {
            Field("INSTANT_SECONDS").of(moment)?;
            return Ok(moment.seen_as(Instant)?.text());
        }
        let moment = match self.zone {
            Some(zone) if moment.is_zoned() || moment.class == Instant => {
                Moment::in_zone(moment.instant(), zone)?
            }
            _ => moment,
        };
        self.dialect.write(&self.parts, moment)
    }

    pub(super) fn parse(&self, class: JavaClass, text: &str) -> Result<Moment> {
        let mut parser = Parser::new(self.dialect, text);
        let fits = parser.read(&self.parts).is_some();
        let at = text.len() - parser.rest.len();
        if !fits {
            return Err(unparsed(text, &format!(" at index {at}")));
        } else if at < text.len() {
            return Err(unparsed(text, &format!(", unparsed text found at index {at}")));
        }
        self.assemble(class, &parser).map_err(|thrown| {
            unparsed(text, &format!(": {}", thrown.catch().fault.message().unwrap_or_default()))
        })
    }

    fn assemble(&self, class: JavaClass, found: &Parser<'_>) -> Result<Moment> {
        let lacking = || {
            let name = Class::from(class).simple_name().to_owned();
            invalid(format!("Unable to obtain {name} from TemporalAccessor"))
        };
        let date = match (found.get("yu"), found.get("ML"), found.get("d"), found.get("D")) {
            _ if class == LocalTime => moment::EPOCH.date(),
            (Some(year), Some(month), Some(day), _) => {
                let last = moment::date(year, month, 1)?.days_in_month().into();
                let day = if self.is_strict || day > 31 { day } else { day.min(last) };
                moment::date(year, month, day)?
            }
            (Some(year), Some(month), ..) if class == YearMonth => moment::date(year, month, 1)?,
            (Some(year), .., Some(day)) => {
                let first = Moment::of(LocalDate, moment::date(year, 1, 1)?);
                Field("DAY_OF_YEAR").set(first, day)?.at.date()
            }
            _ => return Err(lacking()),
        };
        let weekday = i64::from(date.weekday().to_monday_one_offset());
        if let Some(said) = found.get("E").filter(|it| *it != weekday && class != LocalTime) {
            return Err(invalid(format!(
                "Conflict found: Field DayOfWeek {weekday} differs from DayOfWeek {said} derived from {date}"
            )));
        }
        let needs_time = Moment::of(class, date).has(Unit::HOURS);
        let hour = found.hour(None).or((!needs_time).then_some(0)).ok_or_else(lacking)?;
        let [minute, second, nano] = ["m", "s", "n"].map(|letter| found.get(letter).unwrap_or(0));
        let at = date.to_datetime(moment::time(&[hour, minute, second, nano])?);
        let (local, zone) = (Moment::of(LocalDateTime, at), found.zone.or(self.zone));
        match found.get("X").map(|offset| Zone::Fixed("", offset as i32)) {
            _ if !matches!(class, Instant | ZonedDateTime | OffsetDateTime) => local,
            Some(offset) if class == ZonedDateTime => {
                Moment::in_zone(local.placed_in(offset).instant(), zone.unwrap_or(offset))?
            }
            offset => local.placed_in(offset.or(zone).ok_or_else(lacking)?),
        }
        .seen_as(class)
    }
}

fn unparsed(text: &str, why: &str) -> Thrown {
    JavaClass::DateTimeParseException.throw(format!("Text '{text}' could not be parsed{why}"))
}

impl Object for Formatter {
    fn class(&self) -> Class {
        JavaClass::DateTimeFormatter.into()
    }
}

impl From<Formatter> for Value {
    fn from(formatter: Formatter) -> Value {
        Value::object(formatter)
    }
}

object_parameter!(&Formatter, Expected::Instance("java.time.format.DateTimeFormatter"));
