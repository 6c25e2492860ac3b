//! Timers without threads. They tick when the running program looks up, or has slept.

use std::cell::{Cell, RefCell};
use std::io;
use std::rc::{Rc, Weak};
use std::time::Duration;

use super::clock::Instant;
use crate::platform::Then;

thread_local! {
    static TIMERS: RefCell<Vec<Weak<State>>> = const { RefCell::new(Vec::new()) };
}

/// Once it is dropped, it does not tick again.
pub(crate) struct Timer(Rc<State>);

struct State {
    period: Duration,
    /// Absent while it rests.
    due: Cell<Option<Instant>>,
    tick: RefCell<Box<dyn FnMut() -> Then>>,
}

impl Timer {
    pub(crate) fn every(
        period: Duration,
        tick: impl FnMut() -> Then + Send + 'static,
    ) -> io::Result<Timer> {
        let due = Cell::new(Instant::now().checked_add(period));
        let state = Rc::new(State { period, due, tick: RefCell::new(Box::new(tick)) });
        TIMERS.with_borrow_mut(|timers| {
            timers.retain(|timer| timer.strong_count() > 0);
            timers.push(Rc::downgrade(&state));
        });
        Ok(Timer(state))
    }

    pub(crate) fn wake(&self) {
        self.0.due.update(|due| due.or_else(|| Instant::now().checked_add(self.0.period)));
    }
}

pub(super) fn tick_those_due() {
    let now = Instant::now();
    let is_due = |timer: &Rc<State>| timer.due.get().is_some_and(|due| due <= now);
    let due: Vec<_> =
        TIMERS.with_borrow(|all| all.iter().filter_map(Weak::upgrade).filter(is_due).collect());
    for timer in due {
        let then = timer.tick.borrow_mut()();
        timer.due.set(now.checked_add(timer.period).filter(|_| then == Then::Repeat));
    }
}
