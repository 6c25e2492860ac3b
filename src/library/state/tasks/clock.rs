//! Ends a turn that goes on for long, so that a busy task keeps nobody else waiting.
//!
//! Only a program that makes tasks gets the clock's thread, which rests whenever it has none.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Weak};
use std::thread::{self, Thread};
use std::time::Duration;

use crate::value::meter::Signal;
use crate::value::{JavaClass, Result};

/// A turn ends after one to two of these.
const TICK: Duration = Duration::from_millis(10);

pub(super) struct Clock {
    /// Whether a turn has begun since the last tick.
    is_fresh: Option<Arc<AtomicBool>>,
    signal: Arc<Signal>,
    thread: Thread,
}

impl Clock {
    pub(super) fn start(signal: &Arc<Signal>) -> Result<Clock> {
        let is_fresh = Arc::new(AtomicBool::new(true));
        let (watched, rung) = (Arc::downgrade(&is_fresh), Arc::clone(signal));
        let spawned = thread::Builder::new().spawn(move || tick(&watched, &rung));
        let handle = spawned
            .map_err(|_| JavaClass::OutOfMemoryError.throw("unable to create native thread"))?;
        Ok(Clock {
            is_fresh: Some(is_fresh),
            signal: Arc::clone(signal),
            thread: handle.thread().clone(),
        })
    }

    pub(super) fn begin_turn(&self) {
        self.is_fresh.as_ref().inspect(|is_fresh| is_fresh.store(true, Ordering::Relaxed));
        self.signal.begin_turn();
        self.keep_running();
    }

    /// The clock stops each time that it ends a turn, until this is called.
    pub(super) fn keep_running(&self) {
        self.thread.unpark();
    }
}

impl Drop for Clock {
    fn drop(&mut self) {
        self.is_fresh = None;
        self.thread.unpark();
    }
}

fn tick(is_fresh: &Weak<AtomicBool>, signal: &Signal) {
    loop {
        thread::sleep(TICK);
        match is_fresh.upgrade().map(|is_fresh| is_fresh.swap(false, Ordering::Relaxed)) {
            None => return,
            Some(true) => {}
            Some(false) => {
                signal.end_turn();
                thread::park();
            }
        }
    }
}
