//! The members of `ZonedDateTime` and `OffsetDateTime`, and those that lead to and from them.

use super::format::Formatter;
use super::members::joined;
use super::moment::{Moment, date, time};
use super::zone::Zone;
use super::{SECOND, long};
use crate::value::JavaClass::{
    self, Instant, LocalDate, LocalDateTime, LocalTime, OffsetDateTime, ZonedDateTime,
};
use crate::value::Result;

members! {
    ZonedDateTime {
        "now" Static fn() -> Moment { Moment::now(ZonedDateTime)? }
            fn(zone: Zone) -> Moment { Moment::now_in(ZonedDateTime, zone)? }
        "of" Static fn(local: Moment, zone: Zone) -> Moment { local.seen_as(LocalDateTime)?.placed_in(zone) }
            fn(day: Moment, clock: Moment, zone: Zone) -> Moment { joined(day, clock)?.placed_in(zone) }
            fn(year: i64, month: i64, day: i64, hour: i64, minute: i64, second: i64, nano: i64, zone: Zone) -> Moment {
                from_parts([year, month, day], [hour, minute, second, nano], zone)?
            }
        "ofInstant" Static fn(instant: Moment, zone: Zone) -> Moment { seen_in(instant, zone, ZonedDateTime)? }
        "from" Static fn(other: Moment) -> Moment { other.seen_as(ZonedDateTime)? }
        "parse" Static fn(text: &str) -> Moment { Formatter::usual(ZonedDateTime)?.parse(ZonedDateTime, text)? }
            fn(text: &str, layout: &Formatter) -> Moment { layout.parse(ZonedDateTime, text)? }
        "getZone" Method fn(this: Moment) -> Zone { this.zone }
        "withZoneSameInstant" Method fn(this: Moment, zone: Zone) -> Moment { seen_in(this, zone, ZonedDateTime)? }
        "withZoneSameLocal" Method fn(this: Moment, zone: Zone) -> Moment { this.placed_in(zone) }
        "toOffsetDateTime" Method fn(this: Moment) -> Moment { this.seen_as(OffsetDateTime)? }
    }
    OffsetDateTime {
        "now" Static fn() -> Moment { Moment::now(OffsetDateTime)? }
            fn(zone: Zone) -> Moment { Moment::now_in(OffsetDateTime, zone)? }
        "of" Static fn(local: Moment, offset: Zone) -> Moment { local.placed_in(offset).seen_as(OffsetDateTime)? }
            fn(day: Moment, clock: Moment, offset: Zone) -> Moment {
                joined(day, clock)?.placed_in(offset).seen_as(OffsetDateTime)?
            }
            fn(year: i64, month: i64, day: i64, hour: i64, minute: i64, second: i64, nano: i64, zone: Zone) -> Moment {
                from_parts([year, month, day], [hour, minute, second, nano], zone)?.seen_as(OffsetDateTime)?
            }
        "ofInstant" Static fn(instant: Moment, zone: Zone) -> Moment { seen_in(instant, zone, OffsetDateTime)? }
        "parse" Static fn(text: &str) -> Moment { Formatter::usual(OffsetDateTime)?.parse(OffsetDateTime, text)? }
            fn(text: &str, layout: &Formatter) -> Moment { layout.parse(OffsetDateTime, text)? }
        "withOffsetSameInstant" Method fn(this: Moment, offset: Zone) -> Moment { seen_in(this, offset, OffsetDateTime)? }
        "atZoneSameInstant" Method fn(this: Moment, zone: Zone) -> Moment { seen_in(this, zone, ZonedDateTime)? }
        "toZonedDateTime" Method fn(this: Moment) -> Moment { this.seen_as(ZonedDateTime)? }
    }
    ZonedDateTime | OffsetDateTime {
        "getOffset" Method fn(this: Moment) -> Zone { Zone::Fixed("", this.offset) }
        "toInstant" Method fn(this: Moment) -> Moment { this.seen_as(Instant)? }
        "toEpochSecond" Method fn(this: Moment) -> i64 { long(this.instant().div_euclid(SECOND))? }
        "toLocalDateTime" Method fn(this: Moment) -> Moment { this.seen_as(LocalDateTime)? }
    }
    Instant {
        "atZone" Method fn(this: Moment, zone: Zone) -> Moment { seen_in(this, zone, ZonedDateTime)? }
        "atOffset" Method fn(this: Moment, offset: Zone) -> Moment { seen_in(this, offset, OffsetDateTime)? }
    }
    LocalDateTime {
        "now" Static fn(zone: Zone) -> Moment { Moment::now_in(LocalDateTime, zone)? }
        "ofInstant" Static fn(instant: Moment, zone: Zone) -> Moment { seen_in(instant, zone, LocalDateTime)? }
        "ofEpochSecond" Static fn(seconds: i64, nanos: i64, offset: Zone) -> Moment {
            Moment::in_zone(i128::from(seconds) * SECOND + i128::from(nanos), offset)?.seen_as(LocalDateTime)?
        }
        "atZone" Method fn(this: Moment, zone: Zone) -> Moment { this.placed_in(zone) }
        "atOffset" Method fn(this: Moment, offset: Zone) -> Moment { this.placed_in(offset).seen_as(OffsetDateTime)? }
        "toInstant" Method fn(this: Moment, offset: Zone) -> Moment { this.placed_in(offset).seen_as(Instant)? }
        "toEpochSecond" Method fn(this: Moment, offset: Zone) -> i64 {
            long(this.placed_in(offset).instant().div_euclid(SECOND))?
        }
    }
    LocalDate {
        "now" Static fn(zone: Zone) -> Moment { Moment::now_in(LocalDate, zone)? }
        "ofInstant" Static fn(instant: Moment, zone: Zone) -> Moment { seen_in(instant, zone, LocalDate)? }
        "atStartOfDay" Method fn(this: Moment, zone: Zone) -> Moment { this.placed_in(zone) }
    }
    LocalTime {
        "now" Static fn(zone: Zone) -> Moment { Moment::now_in(LocalTime, zone)? }
        "ofInstant" Static fn(instant: Moment, zone: Zone) -> Moment { seen_in(instant, zone, LocalTime)? }
    }
}

/// What the zone's clocks show at that instant, as an object of `class`.
fn seen_in(instant: Moment, zone: Zone, class: JavaClass) -> Result<Moment> {
    Moment::in_zone(instant.seen_as(Instant)?.instant(), zone)?.seen_as(class)
}

fn from_parts([year, month, day]: [i64; 3], clock: [i64; 4], zone: Zone) -> Result<Moment> {
    let at = date(year, month, day)?.to_datetime(time(&clock)?);
    Ok(Moment::of(LocalDateTime, at).placed_in(zone))
}
