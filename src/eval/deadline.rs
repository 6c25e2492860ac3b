//! Time limits.

use std::sync::Arc;
use std::time::Duration;

use super::Interpreter;
use crate::platform::{Then, Timer};
use crate::value::error::Stop;
use crate::value::{Result, meter};

impl Interpreter {
    /// Stops the program once `limit` has passed, unless the timer is dropped first.
    pub(crate) fn stop_after(&self, limit: Duration) -> Result<Timer> {
        let signal = Arc::clone(&self.budget.signal);
        meter::timer(limit, move || {
            signal.raise(Stop::TimeLimit);
            Then::Rest
        })
    }
}
