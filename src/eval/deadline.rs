//! Time limits.

use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::JoinHandle;
use std::time::Duration;

use super::Interpreter;
use crate::value::error::Stop;
use crate::value::{JavaClass, Result};

/// A running time limit. Dropping it calls the limit off.
pub(crate) struct Deadline(Option<(Sender<()>, JoinHandle<()>)>);

impl Interpreter {
    /// Stops the program once `limit` has passed.
    pub(crate) fn stop_after(&self, limit: Duration) -> Result<Deadline> {
        let (signal, (call_off, called_off)) = (Arc::clone(&self.budget.signal), mpsc::channel());
        let watch = move || {
            if called_off.recv_timeout(limit) == Err(RecvTimeoutError::Timeout) {
                signal.raise(Stop::TimeLimit);
            }
        };
        match std::thread::Builder::new().spawn(watch) {
            Ok(thread) => Ok(Deadline(Some((call_off, thread)))),
            Err(error) => Err(JavaClass::Error.throw(format!("cannot start a timer: {error}"))),
        }
    }
}

impl Drop for Deadline {
    /// Waits for the timer, so that it cannot go off later.
    fn drop(&mut self) {
        if let Some((call_off, thread)) = self.0.take() {
            drop(call_off);
            let _ = thread.join();
        }
    }
}
