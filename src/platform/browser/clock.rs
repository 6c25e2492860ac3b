//! The time, from the worker's script.

use std::cell::Cell;
use std::time::{Duration, SystemTime};

use jiff::tz::{Offset, TimeZone};

use super::{script, timer};

thread_local! {
    static SLEPT: Cell<Duration> = const { Cell::new(Duration::ZERO) };
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Instant(Duration);

impl Instant {
    pub(crate) fn now() -> Instant {
        Instant(duration(script::milliseconds()))
    }

    pub(crate) fn elapsed(&self) -> Duration {
        Instant::now().saturating_duration_since(*self)
    }

    pub(crate) fn checked_add(&self, more: Duration) -> Option<Instant> {
        self.0.checked_add(more).map(Instant)
    }

    pub(crate) fn saturating_duration_since(&self, earlier: Instant) -> Duration {
        self.0.saturating_sub(earlier.0)
    }
}

fn duration(milliseconds: f64) -> Duration {
    Duration::try_from_secs_f64(milliseconds / 1000.0).unwrap_or_default()
}

pub(crate) fn now() -> SystemTime {
    SystemTime::UNIX_EPOCH + duration(script::milliseconds_since_1970())
}

/// Today's offset from Greenwich, for every date.
pub(crate) fn zone() -> TimeZone {
    let offset = Offset::from_seconds(script::minutes_east_of_greenwich() * 60);
    offset.map_or(TimeZone::UTC, TimeZone::fixed)
}

pub(crate) fn sleep(time: Duration) {
    let start = Instant::now();
    script::sleep(time.as_secs_f64() * 1000.0);
    SLEPT.set(SLEPT.get() + start.elapsed());
    timer::tick_those_due();
}

/// A browser keeps the processor's time to itself, so this is all the time awake.
pub(crate) fn time_worked() -> Duration {
    Instant::now().0.saturating_sub(SLEPT.get())
}
