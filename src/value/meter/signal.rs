//! How another thread gets the running program's attention.

use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::gauge::{RINGING, own_alarm};
use crate::value::error::Stop;

/// Stops a program, from any thread. It stays raised until it is cleared.
pub(crate) struct Signal {
    stop: Mutex<Option<Stop>>,
    is_turn_over: AtomicBool,
    /// How long the program has slept, in microseconds.
    pub(crate) slept: AtomicU64,
    alarm: &'static AtomicUsize,
}

impl Signal {
    pub(super) fn for_this_thread() -> Signal {
        Signal {
            stop: Mutex::new(None),
            is_turn_over: false.into(),
            slept: 0.into(),
            alarm: own_alarm(),
        }
    }

    pub(crate) fn raise(&self, stop: Stop) {
        self.stop().get_or_insert(stop);
        self.ring();
    }

    pub(crate) fn raised(&self) -> Option<Stop> {
        *self.stop()
    }

    pub(crate) fn clear(&self) {
        *self.stop() = None;
    }

    /// Asks the running task to let the others run.
    pub(crate) fn end_turn(&self) {
        self.is_turn_over.store(true, Ordering::SeqCst);
        self.ring();
    }

    /// Withdraws that request, and says whether it had been made.
    pub(crate) fn begin_turn(&self) -> bool {
        self.is_turn_over.swap(false, Ordering::SeqCst)
    }

    pub(super) fn is_turn_over(&self) -> bool {
        self.is_turn_over.load(Ordering::SeqCst)
    }

    pub(crate) fn ring(&self) {
        self.alarm.store(RINGING, Ordering::SeqCst);
    }

    fn stop(&self) -> MutexGuard<'_, Option<Stop>> {
        self.stop.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
