//! The time.

pub(crate) use std::thread::sleep;
pub(crate) use std::time::Instant;
use std::time::SystemTime;

pub(crate) fn now() -> SystemTime {
    SystemTime::now()
}

pub(crate) fn zone() -> jiff::tz::TimeZone {
    jiff::tz::TimeZone::system()
}

/// How long the processor has worked for this process.
#[cfg(feature = "tools")]
pub(crate) fn time_worked() -> std::time::Duration {
    cpu_time::ProcessTime::try_now().map(|it| it.as_duration()).unwrap_or_default()
}
