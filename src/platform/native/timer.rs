//! A thread that does something at intervals.

use std::io;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use crate::platform::Then;

/// Once it is dropped, it does not tick again.
pub(crate) struct Timer {
    state: Arc<State>,
    thread: Option<JoinHandle<()>>,
}

#[derive(Default)]
struct State {
    is_resting: AtomicBool,
    is_dropped: AtomicBool,
}

impl Timer {
    pub(crate) fn every(
        period: Duration,
        mut tick: impl FnMut() -> Then + Send + 'static,
    ) -> io::Result<Timer> {
        let state = Arc::<State>::default();
        let shared = Arc::clone(&state);
        let thread = thread::Builder::new().spawn(move || {
            while shared.wait(period) {
                // Before the tick, since what that does may lead to a waking at once.
                shared.is_resting.store(true, SeqCst);
                if tick() == Then::Repeat {
                    shared.is_resting.store(false, SeqCst);
                }
            }
        })?;
        Ok(Timer { state, thread: Some(thread) })
    }

    pub(crate) fn wake(&self) {
        if self.state.is_resting.swap(false, SeqCst) {
            self.thread.as_ref().inspect(|it| it.thread().unpark());
        }
    }
}

impl State {
    /// Waits out any rest and then the period, and says whether the timer is still wanted.
    fn wait(&self, period: Duration) -> bool {
        let is_wanted = || !self.is_dropped.load(SeqCst);
        while self.is_resting.load(SeqCst) && is_wanted() {
            thread::park();
        }
        let start = Instant::now();
        while let Some(left) = period.checked_sub(start.elapsed()).filter(|_| is_wanted()) {
            thread::park_timeout(left);
        }
        is_wanted()
    }
}

impl Drop for Timer {
    fn drop(&mut self) {
        self.state.is_dropped.store(true, SeqCst);
        if let Some(thread) = self.thread.take() {
            thread.thread().unpark();
            let _ = thread.join();
        }
    }
}
