//! Ends a turn that goes on for long, so that a busy task keeps nobody else waiting.
//!
//! Only a program that makes tasks gets a clock, which rests whenever it has none.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crate::platform::{Then, Timer};
use crate::value::Result;
use crate::value::meter::{self, Signal};

/// A turn ends after one to two of these.
const TICK: Duration = Duration::from_millis(10);

pub(super) struct Clock {
    /// Whether a turn has begun since the last tick.
    is_fresh: Arc<AtomicBool>,
    signal: Arc<Signal>,
    timer: Timer,
}

impl Clock {
    pub(super) fn start(signal: &Arc<Signal>) -> Result<Clock> {
        let is_fresh = Arc::new(AtomicBool::new(true));
        let (watched, rung) = (Arc::clone(&is_fresh), Arc::clone(signal));
        let timer = meter::timer(TICK, move || {
            if watched.swap(false, Ordering::Relaxed) {
                return Then::Repeat;
            }
            rung.end_turn();
            Then::Rest
        })?;
        Ok(Clock { is_fresh, signal: Arc::clone(signal), timer })
    }

    pub(super) fn begin_turn(&self) {
        self.is_fresh.store(true, Ordering::Relaxed);
        self.signal.begin_turn();
        self.keep_running();
    }

    /// The clock stops each time that it ends a turn, until this is called.
    pub(super) fn keep_running(&self) {
        self.timer.wake();
    }
}
