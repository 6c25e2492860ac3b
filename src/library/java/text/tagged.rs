//! The members of `UUID` and `Date`, the classes of `#uuid` and `#inst`.

use super::super::system::epoch_milliseconds;
use crate::library::text::instant::Instant;
use crate::library::text::uuid::Uuid;
use crate::value::Value;

members! {
    Uuid {
        "new" Static fn(high: i64, low: i64) -> Value { Value::object(Uuid(high, low)) }
        "randomUUID" Static fn() -> Value { Value::object(Uuid::random()) }
        "fromString" Static fn(text: &str) -> Value { Value::object(Uuid::read(text)?) }
        "getMostSignificantBits" Method fn(this: Uuid) -> i64 { this.0 }
        "getLeastSignificantBits" Method fn(this: Uuid) -> i64 { this.1 }
        "version" Method fn(this: Uuid) -> Value { Value::Integer(this.0 >> 12 & 0xF) }
    }
    Date {
        "new" Static fn() -> Value {
            Value::object(Instant(epoch_milliseconds(crate::platform::clock::now())))
        } fn(milliseconds: i64) -> Value { Value::object(Instant(milliseconds)) }
        "getTime" Method fn(this: Instant) -> i64 { this.0 }
        "before" Method fn(this: Instant, other: Instant) -> bool { this < other }
        "after" Method fn(this: Instant, other: Instant) -> bool { this > other }
    }
}
