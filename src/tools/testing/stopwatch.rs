//! The time limit of a test. It counts the processor's time, so neither a busy machine nor a
//! suspended process takes marks away. Time spent asleep has a wider limit of its own.

use std::sync::atomic::Ordering;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use crate::platform::clock::time_worked;
use crate::platform::{Then, Timer};
use crate::value::Result;
use crate::value::error::Stop;
use crate::value::meter::{self, Signal};

const TICK: Duration = Duration::from_millis(20);
/// How much more processor time code gets to notice that it has been stopped.
const GRACE: Duration = Duration::from_secs(10);

/// How long a test with this limit may sleep.
fn sleep_limit(limit: Duration) -> Duration {
    limit.saturating_mul(4).saturating_add(Duration::from_secs(10))
}

pub(crate) struct Stopwatch {
    /// When the running test began, if one is running.
    start: Arc<Mutex<Option<Duration>>>,
    signal: Arc<Signal>,
    _timer: Timer,
}

impl Stopwatch {
    /// It stands still until it is restarted. `on_stuck` is for code that a stop does not reach.
    pub(super) fn new(signal: &Arc<Signal>, limit: Duration, on_stuck: fn()) -> Result<Stopwatch> {
        let start = Arc::<Mutex<Option<Duration>>>::default();
        let (watched, raised) = (Arc::clone(&start), Arc::clone(signal));
        let _timer = meter::timer(TICK, move || {
            // The lock is held throughout, so that no stop reaches the next test.
            let start = locked(&watched);
            let Some(used) = start.map(|it| time_worked().saturating_sub(it)) else {
                return Then::Repeat;
            };
            let slept = Duration::from_micros(raised.slept.load(Ordering::Relaxed));
            if used > limit || slept > sleep_limit(limit) {
                raised.raise(Stop::TestTimeLimit);
            }
            if used > limit.saturating_add(GRACE) {
                on_stuck();
            }
            Then::Repeat
        })?;
        Ok(Stopwatch { start, signal: Arc::clone(signal), _timer })
    }

    /// Gives what comes next the whole limit.
    pub(crate) fn restart(&self) {
        self.set(Some(time_worked()));
    }

    pub(crate) fn pause(&self) {
        self.set(None);
    }

    fn set(&self, time: Option<Duration>) {
        let mut start = locked(&self.start);
        *start = time;
        self.signal.slept.store(0, Ordering::Relaxed);
        if self.signal.raised() == Some(Stop::TestTimeLimit) {
            self.signal.clear();
        }
    }
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
