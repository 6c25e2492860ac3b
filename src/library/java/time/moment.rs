//! A date, a time of day, both, or an instant: one kind of value, of which each class shows a part.

use jiff::civil::{Date, DateTime, Time};
use jiff::{SignedDuration, Span};

use super::{DAY, SECOND, Unit, invalid, long, within};
use crate::library::java::constants;
use crate::value::JavaClass::{self, Instant, LocalDate, LocalTime, Year, YearMonth};
use crate::value::error::BadJava;
use crate::value::{Class, Expected, FromValue, Object, Operation, Result, Thrown, Value};

pub(super) const EPOCH: DateTime = DateTime::constant(1970, 1, 1, 0, 0, 0, 0);

/// Invariant: the parts of `at` that the class does not have are those of [`EPOCH`]. An instant is
/// in UTC.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Moment {
    pub(super) class: JavaClass,
    pub(super) at: DateTime,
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

fn too_far() -> Thrown {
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
        Moment { class, at }
    }

    pub(super) fn now(class: JavaClass) -> Moment {
        let zone =
            if class == Instant { jiff::tz::TimeZone::UTC } else { jiff::tz::TimeZone::system() };
        Moment::of(class, zone.to_datetime(jiff::Timestamp::now()))
    }

    pub(super) fn after_epoch(class: JavaClass, nanoseconds: i128) -> Result<Moment> {
        let duration = SignedDuration::try_from_nanos_i128(nanoseconds).ok_or_else(too_far)?;
        Ok(Moment::of(class, EPOCH.checked_add(duration).map_err(|_| too_far())?))
    }

    pub(super) fn nanoseconds(self) -> i128 {
        self.at.duration_since(EPOCH).as_nanos()
    }

    fn check_has(self, unit: Unit) -> Result<()> {
        let has = match self.class {
            LocalDate => unit >= Unit::DAYS,
            LocalTime => unit < Unit::DAYS,
            Instant => unit <= Unit::DAYS,
            YearMonth => unit >= Unit::MONTHS,
            Year => unit >= Unit::YEARS,
            _ => true,
        };
        if has { Ok(()) } else { Err(unit.unsupported()) }
    }

    pub(super) fn plus(self, count: i128, unit: Unit) -> Result<Moment> {
        self.check_has(unit)?;
        let size = count.saturating_mul(unit.size());
        if unit < Unit::MONTHS {
            let size = if self.class == LocalTime { size % DAY } else { size };
            return Moment::after_epoch(self.class, self.nanoseconds().saturating_add(size));
        }
        let months = Span::new().try_months(long(size)?).map_err(|_| too_far())?;
        Ok(Moment::of(self.class, self.at.checked_add(months).map_err(|_| too_far())?))
    }

    /// How many whole units there are from here to `end`.
    pub(super) fn until(self, end: Moment, unit: Unit) -> Result<i64> {
        self.check_has(unit)?;
        let end = end.seen_as(self.class)?;
        if unit < Unit::MONTHS {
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
        let has_all = self.class == class
            || self.class == JavaClass::LocalDateTime && class != Instant
            || self.class == LocalDate && matches!(class, Year | YearMonth);
        let (wanted, given) = (Class::from(class), self.class.name());
        let refusal = || {
            let (wanted, text) = (wanted.simple_name(), self.text());
            invalid(format!(
                "Unable to obtain {wanted} from TemporalAccessor: {text} of type {given}"
            ))
        };
        has_all.then(|| Moment::of(class, self.at)).ok_or_else(refusal)
    }

    /// The same time on another day, or on the month's last day if it is too short.
    pub(super) fn in_month(self, year: i64, month: i64) -> Result<Moment> {
        let last = date(year, month, 1)?.days_in_month();
        Ok(self.on(date(year, month, self.at.day().min(last).into())?))
    }

    pub(super) fn on(self, date: Date) -> Moment {
        Moment::of(self.class, date.to_datetime(self.at.time()))
    }

    /// With the hour, minute, second or nanosecond changed, as `index` says.
    pub(super) fn with_time(self, index: usize, value: i64) -> Result<Moment> {
        let at = self.at;
        let mut parts = [
            at.hour().into(),
            at.minute().into(),
            at.second().into(),
            at.subsec_nanosecond().into(),
        ];
        parts[index] = value;
        Ok(Moment::of(self.class, at.date().to_datetime(time(&parts)?)))
    }

    /// What Java's `compareTo` gives: for dates, the difference in the first part that differs.
    pub(super) fn compare(self, other: Moment) -> Result<i64> {
        if self.class != other.class {
            return Err(Value::from(other).is_not(Expected::Instance(self.class.name())));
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
            _ => format!("{date}T{time}"),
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
            _ => of_date ^ of_time,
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

impl From<Moment> for Value {
    fn from(moment: Moment) -> Value {
        Value::object(moment)
    }
}

impl FromValue<'_> for Moment {
    fn from_value(argument: &mut Value) -> Result<Moment> {
        argument.downcast().copied().ok_or_else(|| argument.is_not(Expected::Temporal))
    }
}
