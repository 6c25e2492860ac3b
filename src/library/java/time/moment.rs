//! A date, a time of day, both, or an instant: one kind of value, of which each class shows a part.

use jiff::civil::{Date, DateTime, Time};
use jiff::{SignedDuration, Span};

use super::zone::Zone;
use super::{DAY, SECOND, Unit, invalid, long, within};
use crate::library::java::constants;
use crate::platform::clock;
use crate::value::JavaClass::{
    self, Instant, LocalDate, LocalDateTime, LocalTime, OffsetDateTime, Year, YearMonth,
    ZonedDateTime,
};
use crate::value::error::BadJava;
use crate::value::{Class, Expected, FromValue, Object, Operation, Result, Thrown, Value};

pub(super) const EPOCH: DateTime = DateTime::constant(1970, 1, 1, 0, 0, 0, 0);

/// Invariant: the parts of `at` that the class does not have are those of [`EPOCH`]. The zone is UTC,
/// unless the class has one.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Moment {
    pub(super) class: JavaClass,
    /// What the zone's clocks show.
    pub(super) at: DateTime,
    pub(super) zone: Zone,
    /// How many seconds they are ahead of UTC.
    pub(super) offset: i32,
}

pub(super) fn date(year: i64, month: i64, day: i64) -> Result<Date> {
    let month = within("MonthOfYear", month, 1, 12)?;
    let day = within("DayOfMonth", day, 1, 31)?;
    let year = i16::try_from(year).ok().filter(|it| it.abs() <= 9999).ok_or_else(too_far)?;
    Date::new(year, month as i8, day as i8).map_err(|_| {
        let name = constants::names(&JavaClass::Month.into()).nth(month as usize - 1);
        invalid(match day {
            29 => format!("Invalid date 'February 29' as '{year}' is not a leap year"),
            _ => format!("Invalid date '{} {day}'", name.unwrap_or_default()),
        })
    })
}

/// From the hour, the minute, and any second and nanosecond.
pub(super) fn time(parts: &[i64]) -> Result<Time> {
    let part = |index: usize, field, most| within(field, *parts.get(index).unwrap_or(&0), 0, most);
    let (hour, minute) = (part(0, "HourOfDay", 23)?, part(1, "MinuteOfHour", 59)?);
    let (second, nano) = (part(2, "SecondOfMinute", 59)?, part(3, "NanoOfSecond", 999_999_999)?);
    Time::new(hour as i8, minute as i8, second as i8, nano as i32).map_err(|_| too_far())
}

pub(super) fn too_far() -> Thrown {
    BadJava::Year.throw(JavaClass::DateTimeException, "Invalid value for Year")
}

impl Moment {
    pub(super) fn of(class: JavaClass, at: impl Into<DateTime>) -> Moment {
        let at = at.into();
        let at = match class {
            LocalTime => EPOCH.date().to_datetime(at.time()),
            LocalDate => at.date().into(),
            YearMonth => at.date().first_of_month().into(),
            Year => at.date().first_of_year().into(),
            _ => at,
        };
        Moment { class, at, zone: Zone::UTC, offset: 0 }
    }

    pub(super) fn now(class: JavaClass) -> Result<Moment> {
        Moment::now_in(class, if class == Instant { Zone::UTC } else { Zone::of_system() })
    }

    pub(super) fn now_in(class: JavaClass, zone: Zone) -> Result<Moment> {
        Moment::in_zone(
            jiff::Timestamp::try_from(clock::now()).unwrap_or_default().as_nanosecond(),
            zone,
        )?
        .seen_as(class)
    }

    /// The `ZonedDateTime` at so many nanoseconds after the epoch.
    pub(super) fn in_zone(instant: i128, zone: Zone) -> Result<Moment> {
        let offset = zone.offset_at(instant);
        let local = instant.saturating_add(i128::from(offset) * SECOND);
        Ok(Moment { zone, offset, ..Moment::after_epoch(ZonedDateTime, local)? })
    }

    /// The `ZonedDateTime` at which the zone's clocks show the same.
    pub(super) fn placed_in(self, zone: Zone) -> Moment {
        let (at, offset) = zone.settle(self.at, self.is_zoned().then_some(self.offset));
        Moment { class: ZonedDateTime, at, zone, offset }
    }

    pub(super) fn is_zoned(self) -> bool {
        matches!(self.class, ZonedDateTime | OffsetDateTime)
    }

    /// One of the same class and zone, at which the clocks show `at`.
    pub(super) fn showing(self, at: DateTime) -> Moment {
        let (at, offset) = self.zone.settle(at, Some(self.offset));
        Moment { zone: self.zone, offset, ..Moment::of(self.class, at) }
    }

    /// The same, for a time in nanoseconds after the clocks showed the epoch.
    pub(super) fn showing_count(self, nanoseconds: i128) -> Result<Moment> {
        Ok(self.showing(Moment::after_epoch(self.class, nanoseconds)?.at))
    }

    pub(super) fn after_epoch(class: JavaClass, nanoseconds: i128) -> Result<Moment> {
        let duration = SignedDuration::try_from_nanos_i128(nanoseconds).ok_or_else(too_far)?;
        Ok(Moment::of(class, EPOCH.checked_add(duration).map_err(|_| too_far())?))
    }

    /// The nanoseconds since the epoch in UTC.
    pub(super) fn instant(self) -> i128 {
        self.nanoseconds() - i128::from(self.offset) * SECOND
    }

    /// The nanoseconds since its own clocks showed the epoch.
    pub(super) fn nanoseconds(self) -> i128 {
        self.at.duration_since(EPOCH).as_nanos()
    }

    pub(super) fn has(self, unit: Unit) -> bool {
        match self.class {
            LocalDate => unit >= Unit::DAYS,
            LocalTime => unit < Unit::DAYS,
            Instant => unit <= Unit::DAYS,
            YearMonth => unit >= Unit::MONTHS,
            Year => unit >= Unit::YEARS,
            _ => true,
        }
    }

    fn check_has(self, unit: Unit) -> Result<()> {
        if self.has(unit) { Ok(()) } else { Err(unit.unsupported()) }
    }

    /// In a zone, hours are counted as they pass, and days by the clocks.
    pub(super) fn plus(self, count: i128, unit: Unit) -> Result<Moment> {
        self.check_has(unit)?;
        let size = count.saturating_mul(unit.size());
        if unit < Unit::DAYS && self.is_zoned() {
            return Moment::in_zone(self.instant().saturating_add(size), self.zone)?
                .seen_as(self.class);
        } else if unit < Unit::MONTHS {
            let size = if self.class == LocalTime { size % DAY } else { size };
            return self.showing_count(self.nanoseconds().saturating_add(size));
        }
        let months = Span::new().try_months(long(size)?).map_err(|_| too_far())?;
        Ok(self.showing(self.at.checked_add(months).map_err(|_| too_far())?))
    }

    /// How many whole units there are from here to `end`.
    pub(super) fn until(self, end: Moment, unit: Unit) -> Result<i64> {
        self.check_has(unit)?;
        let end = end.seen_as(self.class)?;
        let end = if self.is_zoned() { Moment::in_zone(end.instant(), self.zone)? } else { end };
        if unit < Unit::DAYS {
            return long((end.instant() - self.instant()) / unit.size());
        } else if unit < Unit::MONTHS {
            return long((end.nanoseconds() - self.nanoseconds()) / unit.size());
        }
        let month = |at: DateTime| i64::from(at.year()) * 12 + i64::from(at.month());
        let months = month(end.at) - month(self.at);
        let rest = (end.at.day(), end.at.time()).cmp(&(self.at.day(), self.at.time())) as i64;
        Ok((months - if rest == -months.signum() { months.signum() } else { 0 })
            / unit.size() as i64)
    }

    /// The part of it that `class` has, if it has all of that.
    pub(super) fn seen_as(self, class: JavaClass) -> Result<Moment> {
        match class {
            _ if class == self.class => return Ok(self),
            ZonedDateTime if self.is_zoned() => return Ok(Moment { class, ..self }),
            OffsetDateTime if self.is_zoned() => {
                return Ok(Moment { class, zone: Zone::Fixed("", self.offset), ..self });
            }
            Instant if self.is_zoned() => return Moment::after_epoch(class, self.instant()),
            _ => {}
        }
        let has_all = self.is_zoned()
            || self.class == LocalDateTime
                && !matches!(class, Instant | ZonedDateTime | OffsetDateTime)
            || matches!(
                (self.class, class),
                (LocalDate, YearMonth) | (LocalDate | YearMonth, Year)
            );
        let (wanted, given) = (Class::from(class), self.class.name());
        let refusal = || {
            let (wanted, text) = (wanted.simple_name(), self.text());
            invalid(format!(
                "Unable to obtain {wanted} from TemporalAccessor: {text} of type {given}"
            ))
        };
        has_all.then(|| Moment::of(class, self.at)).ok_or_else(refusal)
    }

    /// The same time on another day.
    pub(super) fn on(self, date: Date) -> Moment {
        self.showing(date.to_datetime(self.at.time()))
    }

    /// What Java's `compareTo` gives: for dates, the difference in the first part that differs.
    pub(super) fn compare(self, other: Moment) -> Result<i64> {
        if self.class != other.class {
            return Err(Value::from(other).is_not(Expected::Instance(self.class.name())));
        }
        if self.is_zoned() {
            let rank = |it: Moment| (it.instant(), it.at, it.zone.id());
            return Ok(rank(self).cmp(&rank(other)) as i64);
        }
        let parts = |at: DateTime| [at.year().into(), at.month().into(), i64::from(at.day())];
        let differences = parts(self.at).into_iter().zip(parts(other.at)).map(|(a, b)| a - b);
        let first = differences.filter(|_| self.class != Instant).find(|it| *it != 0);
        Ok(first.unwrap_or(self.at.cmp(&other.at) as i64))
    }

    pub(super) fn text(self) -> String {
        let at = self.at;
        let year = format!("{}{:04}", if at.year() < 0 { "-" } else { "" }, at.year().abs());
        let date = format!("{year}-{:02}-{:02}", at.month(), at.day());
        let mut time = format!("{:02}:{:02}", at.hour(), at.minute());
        if self.class == Instant || at.second() != 0 || at.subsec_nanosecond() != 0 {
            time += &format!(":{:02}", at.second());
        }
        let fraction = format!(".{:09}", at.subsec_nanosecond());
        time += fraction.trim_end_matches("000").trim_end_matches('.');
        match self.class {
            Year => at.year().to_string(),
            YearMonth => format!("{year}-{:02}", at.month()),
            LocalDate => date,
            LocalTime => time,
            Instant => format!("{date}T{time}Z"),
            LocalDateTime => format!("{date}T{time}"),
            _ if self.zone.is_offset() => format!("{date}T{time}{}", self.zone.id()),
            _ => format!("{date}T{time}{}[{}]", Zone::Fixed("", self.offset).id(), self.zone.id()),
        }
    }

    /// Java's `hashCode`, which decides the order in a map.
    fn hash(self) -> i32 {
        let folded = |n: i128| (n as i64 ^ (n as i64 >> 32)) as i32;
        let (year, month) = (i32::from(self.at.year()), i32::from(self.at.month()));
        let of_date = (year & !0x7FF) ^ ((year << 11) + (month << 6) + i32::from(self.at.day()));
        let of_time = folded(self.nanoseconds().rem_euclid(DAY));
        match self.class {
            Year => year,
            YearMonth => year ^ (month << 27),
            LocalTime => of_time,
            Instant => (folded(self.nanoseconds().div_euclid(SECOND)))
                .wrapping_add(self.at.subsec_nanosecond().wrapping_mul(51)),
            ZonedDateTime => of_date ^ of_time ^ self.offset ^ self.zone.hash().rotate_left(3),
            _ => of_date ^ of_time ^ self.offset,
        }
    }
}

impl Object for Moment {
    fn class(&self) -> Class {
        self.class.into()
    }

    fn perform(
        &self,
        _: &Value,
        operation: Operation,
        args: &mut [Value],
    ) -> Option<Result<Value>> {
        Some(match (operation, args) {
            (Operation::Equiv, [other]) => Ok((other.downcast() == Some(self)).into()),
            (Operation::Compare, [other]) => {
                Moment::from_value(other).and_then(|other| self.compare(other)).map(Value::from)
            }
            (Operation::Hash, _) => Ok(self.hash().into()),
            (Operation::ToString, _) => Ok(self.text().into()),
            _ => return None,
        })
    }
}

by_value!(Moment(Expected::Temporal));
