//! A web worker. It has one thread and no disk, and the script in `web/src/engine/` is its system.

pub(crate) mod clock;
pub(crate) mod files;
mod heap;
pub(crate) mod script;
pub(crate) mod stack;
mod timer;

use std::cell::Cell;

pub(crate) use heap::Heap;
pub(crate) use timer::Timer;

/// With no other thread to ring its alarm, the program looks up after this many checks.
const CHECKS_PER_LOOK: i32 = 2000;

thread_local! {
    static CHECKS_LEFT: Cell<i32> = const { Cell::new(0) };
    static SHORTFALL: Cell<Option<&'static str>> = const { Cell::new(None) };
}

/// What the browser could not do that the command can, since this was last asked.
pub(crate) fn take_shortfall() -> Option<&'static str> {
    SHORTFALL.take()
}

/// Whether the running program must call [`attend`].
#[inline(always)]
pub(crate) fn needs_attention() -> bool {
    let left = CHECKS_LEFT.get() - 1;
    CHECKS_LEFT.set(left);
    left < 0 || stack::is_below_limit()
}

pub(crate) fn attend() {
    if CHECKS_LEFT.get() < 0 {
        CHECKS_LEFT.set(CHECKS_PER_LOOK);
        timer::tick_those_due();
    }
}
