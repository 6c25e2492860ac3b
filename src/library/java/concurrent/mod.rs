//! The parts of `java.util.concurrent` that programs use, on falken's tasks.

pub(super) mod cells;
pub(super) mod executor;
pub(super) mod gates;

use std::time::Duration;

use super::constants::Constant;
use crate::value::{JavaClass, Result, Value};

/// The seconds in each `TimeUnit`.
const SECONDS: [f64; 7] = [1e-9, 1e-6, 1e-3, 1.0, 60.0, 3600.0, 86_400.0];

/// So many of a `TimeUnit`. What is too long to say is for ever.
fn duration(count: i64, unit: &Value) -> Result<Duration> {
    let seconds = count.max(0) as f64 * SECONDS[Constant::ordinal_in(JavaClass::TimeUnit, unit)?];
    Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}
