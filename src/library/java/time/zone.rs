//! `ZoneId`, `ZoneOffset` and the older `TimeZone`: how far a place's clocks are from UTC.

use std::sync::{Mutex, PoisonError};

use jiff::civil::DateTime;
use jiff::tz::{self, AmbiguousOffset, TimeZone};
use jiff::{SignedDuration, Timestamp};

use super::{SECOND, int, invalid};
use crate::library::java::left_out::lacking;
use crate::value::{Class, Expected, FromValue, JavaClass, Object, Operation, Result, Value, hash};

const MAX_OFFSET: i64 = 18 * 3600;

members! {
    ZoneId {
        "of" Static fn(id: &str) -> Zone { Zone::named(id)? }
        "getId" Method fn(this: Zone) -> String { this.id() }
    }
    ZoneId | ZoneOffset { "systemDefault" Static fn() -> Zone { Zone::of_system() } }
    ZoneOffset {
        "UTC" Field fn() -> Zone { Zone::UTC }
        "of" Static fn(id: &str) -> Zone { Zone::Fixed("", offset_named(id)?) }
        "ofHours" Static fn(hours: i64) -> Zone { Zone::ahead_by(hours.saturating_mul(3600))? }
        "ofHoursMinutes" Static fn(hours: i64, minutes: i64) -> Zone {
            Zone::ahead_by(hours.saturating_mul(60).saturating_add(minutes).saturating_mul(60))?
        }
        "ofTotalSeconds" Static fn(seconds: i64) -> Zone { Zone::ahead_by(seconds)? }
        "getTotalSeconds" Method fn(this: Zone) -> Value { int(this.offset_at(0)) }
    }
    TimeZone {
        "getDefault" Static fn() -> Value { Value::object(OldZone(Zone::of_system())) }
        "getTimeZone" Static fn(id: Value) -> Value {
            // Java takes a name that it does not know for GMT, and knows short ones of its own.
            let unknown = |thrown: crate::value::Thrown| {
                thrown.catch();
                lacking(&format!("time zone {id:?}"))
            };
            let zone = id.as_str().map_or_else(|| Zone::from_value(&mut id.clone()), |id| Zone::named(id).map_err(unknown));
            Value::object(OldZone(zone?))
        }
        "getID" Method fn(this: &OldZone) -> String { this.0.id() }
        "toZoneId" Method fn(this: &OldZone) -> Zone { this.0 }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Zone {
    /// So many seconds ahead of UTC. Its name may start with a word, as `GMT+02:00` does.
    Fixed(&'static str, i32),
    Region(&'static TimeZone),
}

/// `+02:00`, with seconds if it has any.
pub(super) fn offset_text(offset: i32) -> String {
    let (sign, size) = (if offset < 0 { '-' } else { '+' }, offset.abs());
    let seconds = if size % 60 == 0 { String::new() } else { format!(":{:02}", size % 60) };
    format!("{sign}{:02}:{:02}{seconds}", size / 3600, size / 60 % 60)
}

/// The seconds that `Z`, `+2`, `-0330` or `+05:30` stands for.
pub(super) fn offset_in(text: &str) -> Option<i32> {
    if text == "Z" {
        return Some(0);
    }
    let digits = text.strip_prefix(['+', '-'])?.replace(':', "");
    let digits = if digits.len() == 1 { format!("0{digits}") } else { digits };
    (matches!(digits.len(), 2 | 4 | 6) && digits.bytes().all(|it| it.is_ascii_digit()))
        .then_some(())?;
    let number: i32 = format!("{digits:0<6}").parse().ok()?;
    let (minutes, seconds) = (number / 100 % 100, number % 100);
    let size = number / 10_000 * 3600 + minutes * 60 + seconds;
    (minutes.max(seconds) < 60 && i64::from(size) <= MAX_OFFSET)
        .then_some(if text.starts_with('-') { -size } else { size })
}

fn offset_named(id: &str) -> Result<i32> {
    offset_in(id).ok_or_else(|| invalid(format!("Invalid ID for ZoneOffset, invalid format: {id}")))
}

impl Zone {
    pub(super) const UTC: Zone = Zone::Fixed("", 0);

    pub(super) fn of_system() -> Zone {
        let own = crate::platform::clock::zone();
        if own.is_unknown() || own == TimeZone::UTC {
            Zone::Fixed("UTC", 0)
        } else if let (None, Ok(offset)) = (own.iana_name(), own.to_fixed_offset()) {
            Zone::Fixed("GMT", offset.seconds())
        } else {
            Zone::region(own)
        }
    }

    /// There are a few hundred at most, and each is kept for good, so that a date can be `Copy`.
    fn region(rules: TimeZone) -> Zone {
        static KNOWN: Mutex<Vec<&'static TimeZone>> = Mutex::new(Vec::new());
        let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
        Zone::Region(
            known.iter().copied().find(|it| it.iana_name() == rules.iana_name()).unwrap_or_else(
                || {
                    let kept = &*Box::leak(Box::new(rules));
                    known.push(kept);
                    kept
                },
            ),
        )
    }

    fn ahead_by(seconds: i64) -> Result<Zone> {
        match (-MAX_OFFSET..=MAX_OFFSET).contains(&seconds) {
            true => Ok(Zone::Fixed("", seconds as i32)),
            false => Err(invalid("Zone offset not in valid range: -18:00 to +18:00".into())),
        }
    }

    pub(super) fn named(id: &str) -> Result<Zone> {
        for word in ["UTC", "GMT", "UT", ""] {
            match id.strip_prefix(word) {
                Some("") if !word.is_empty() => return Ok(Zone::Fixed(word, 0)),
                Some(rest) if id == "Z" || rest.starts_with(['+', '-']) => {
                    return Ok(Zone::Fixed(word, offset_named(rest)?));
                }
                _ => {}
            }
        }
        match tz::db().get(id) {
            Ok(rules) if rules.iana_name() == Some(id) => Ok(Zone::region(rules)),
            _ if tz::db().is_definitively_empty() => {
                Err(lacking("list of time zones on this system"))
            }
            _ => Err(JavaClass::ZoneRulesException.throw(format!("Unknown time-zone ID: {id}"))),
        }
    }

    pub(super) fn is_offset(self) -> bool {
        matches!(self, Zone::Fixed("", _))
    }

    pub(super) fn id(self) -> String {
        match self {
            Zone::Fixed("", 0) => "Z".into(),
            Zone::Fixed(word, 0) => word.into(),
            Zone::Fixed(word, offset) => format!("{word}{}", offset_text(offset)),
            Zone::Region(rules) => rules.iana_name().unwrap_or("SystemV").into(),
        }
    }

    /// Such as `CET`, if it has one, at so many nanoseconds after the epoch.
    pub(super) fn short_name(self, instant: i128) -> Option<String> {
        let Zone::Region(rules) = self else { return Some(self.id()) };
        let name = rules.to_offset_info(timestamp(instant)).abbreviation().to_owned();
        (!name.starts_with(['+', '-'])).then_some(name)
    }

    pub(super) fn offset_at(self, instant: i128) -> i32 {
        match self {
            Zone::Fixed(_, offset) => offset,
            Zone::Region(rules) => rules.to_offset(timestamp(instant)).seconds(),
        }
    }

    /// The time that its clocks show for `at`, and their offset. A time that they skip moves later,
    /// and one that they show twice is the first, unless the second has the `preferred` offset.
    pub(super) fn settle(self, at: DateTime, preferred: Option<i32>) -> (DateTime, i32) {
        let Zone::Region(rules) = self else { return (at, self.offset_at(0)) };
        match rules.to_ambiguous_timestamp(at).offset() {
            AmbiguousOffset::Unambiguous { offset } => (at, offset.seconds()),
            AmbiguousOffset::Gap { before, after } => {
                let gap = SignedDuration::from_secs((after.seconds() - before.seconds()).into());
                (at.saturating_add(gap), after.seconds())
            }
            AmbiguousOffset::Fold { before, after } => {
                (at, preferred.filter(|it| *it == after.seconds()).unwrap_or(before.seconds()))
            }
        }
    }

    pub(super) fn hash(self) -> i32 {
        if self.is_offset() {
            self.offset_at(0)
        } else {
            hash::java_string(self.id().encode_utf16())
        }
    }
}

/// The nearest that jiff can hold.
fn timestamp(instant: i128) -> Timestamp {
    let (least, most) = (Timestamp::MIN.as_second(), Timestamp::MAX.as_second());
    let second = instant.div_euclid(SECOND).clamp(least.into(), most.into());
    Timestamp::from_second(second as i64).unwrap_or_default()
}

impl Object for Zone {
    fn class(&self) -> Class {
        if self.is_offset() { JavaClass::ZoneOffset } else { JavaClass::ZoneRegion }.into()
    }

    fn perform(
        &self,
        _: &Value,
        operation: Operation,
        args: &mut [Value],
    ) -> Option<Result<Value>> {
        Some(Ok(match (operation, args) {
            (Operation::Equiv, [other]) => (other.downcast() == Some(self)).into(),
            (Operation::Compare, [other]) if self.is_offset() => {
                (other.downcast::<Zone>()?.offset_at(0) - self.offset_at(0)).into()
            }
            (Operation::Hash, _) => self.hash().into(),
            (Operation::ToString, _) => self.id().into(),
            _ => return None,
        }))
    }
}

by_value!(Zone(Expected::Instance("java.time.ZoneId")));

pub(super) struct OldZone(pub(super) Zone);

impl Object for OldZone {
    fn class(&self) -> Class {
        JavaClass::TimeZone.into()
    }
}

object_parameter!(&OldZone, Expected::Instance("java.util.TimeZone"));
