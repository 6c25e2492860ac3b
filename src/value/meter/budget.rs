//! The limits of one interpreter, and the switch from one interpreter's to another's.
//!
//! Invariant: the running budget's count of bytes is in the gauge, and every other's in itself.

use std::cell::Cell;
use std::mem::ManuallyDrop;
use std::rc::Rc;
use std::sync::Arc;

use super::gauge::{GAUGE, PLENTY, Room, fresh_bytes_left};
use super::signal::Signal;
use super::task::{MAIN_TASK, TaskId, running_task, set_running_task};
use crate::value::cycles::Cells;
use crate::value::scrutiny::Scrutiny;

const DEFAULT_MAX_DEPTH: usize = 400_000;
/// Enough bytes to word an error, and to run a form that lets go of something.
pub(super) const HEADROOM: isize = 1 << 20;

thread_local! {
    static RUNNING: ManuallyDrop<Cell<Option<Rc<Budget>>>> = const { ManuallyDrop::new(Cell::new(None)) };
}

/// What one interpreter may still spend.
pub(crate) struct Budget {
    pub(crate) signal: Arc<Signal>,
    pub(crate) steps_left: Cell<Option<u64>>,
    bytes_left: Cell<isize>,
    /// How much of `bytes_left` is past the limit.
    bytes_lent: Cell<isize>,
    pub(crate) max_depth: Cell<usize>,
    /// Nesting deeper than this sets `went_deep`.
    pub(crate) notable_depth: Cell<Option<usize>>,
    pub(crate) went_deep: Cell<bool>,
    /// The levels between the notable depth and the greatest.
    spare_levels: Cell<isize>,
    pub(crate) scrutiny: Scrutiny,
    /// Where memory that only cycles hold is won back from.
    pub(crate) cells: Cells,
}

impl Budget {
    pub(crate) fn unlimited() -> Budget {
        Budget {
            signal: Arc::new(Signal::for_this_thread()),
            steps_left: Cell::new(None),
            bytes_left: Cell::new(PLENTY),
            bytes_lent: Cell::new(0),
            max_depth: Cell::new(DEFAULT_MAX_DEPTH),
            notable_depth: Cell::new(None),
            went_deep: Cell::new(false),
            spare_levels: Cell::new(0),
            scrutiny: Scrutiny::default(),
            cells: Cells::default(),
        }
    }

    pub(in crate::value) fn running() -> Option<Rc<Budget>> {
        let budget = RUNNING.with(|it| it.take());
        RUNNING.with(|it| it.set(budget.clone()));
        budget
    }

    /// Lets the program take at most `bytes` more. It never raises the limit.
    pub(crate) fn limit_memory(self: &Rc<Self>, bytes: usize) {
        self.change_bytes_left(|left| left.min(bytes.try_into().unwrap_or(PLENTY)));
    }

    /// Makes the interpreter fit to go on, however its last work ended: no stop is raised, and it
    /// has some memory. What that takes past the limit is lent, and taken back once it is free.
    pub(crate) fn recover(self: &Rc<Self>) {
        self.signal.clear();
        self.change_bytes_left(|left| {
            let own = left - self.bytes_lent.get();
            self.bytes_lent.set((HEADROOM - own).max(0));
            own.max(HEADROOM)
        });
    }

    fn change_bytes_left(self: &Rc<Self>, change: impl FnOnce(isize) -> isize) {
        self.account_for(|| GAUGE.with(|gauge| gauge.bytes_left.update(change)));
    }

    /// Counts what `work` allocates and frees against this budget, whichever is running.
    pub(crate) fn account_for(self: &Rc<Self>, work: impl FnOnce()) {
        let _charging = Charging::to(self);
        work();
    }

    /// Charges what the thread does to this budget, until the guard is dropped. The thread is
    /// about to run on a stack that may reach down to `floor`.
    pub(crate) fn start(self: &Rc<Self>, floor: usize) -> Spending {
        let max_depth = self.max_depth.get().min(PLENTY as usize);
        let depth = self.notable_depth.get().map_or(max_depth, |notable| notable.min(max_depth));
        self.spare_levels.set((max_depth - depth) as isize);
        let outer_room = Room { floor, levels: depth as isize }.install();
        // A future of another interpreter may have entered this one, whose main program it then is.
        let outer_task = running_task();
        set_running_task(MAIN_TASK);
        Spending { _charging: Charging::to(self), outer_room, outer_task }
    }

    /// The levels that are left once the notable depth is reached. They are given only once.
    pub(super) fn take_spare_levels(&self) -> isize {
        let spare = self.spare_levels.take();
        self.went_deep.set(self.went_deep.get() || spare > 0);
        spare
    }
}

pub(crate) struct Spending {
    _charging: Charging,
    outer_room: Room,
    outer_task: TaskId,
}

impl Drop for Spending {
    fn drop(&mut self) {
        self.outer_room.install();
        set_running_task(self.outer_task);
    }
}

/// Makes a budget the running one, and holds the one before.
struct Charging(Option<Rc<Budget>>);

impl Charging {
    fn to(budget: &Rc<Budget>) -> Charging {
        Charging(switch(Some(Rc::clone(budget))))
    }
}

impl Drop for Charging {
    fn drop(&mut self) {
        switch(self.0.take());
    }
}

fn switch(next: Option<Rc<Budget>>) -> Option<Rc<Budget>> {
    let last = RUNNING.with(|it| it.replace(next.clone()));
    if let Some(last) = &last {
        last.bytes_left.set(fresh_bytes_left());
    }
    GAUGE.with(|gauge| gauge.bytes_left.set(next.map_or(PLENTY, |next| next.bytes_left.get())));
    last
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::value::meter::{bytes_to_spare, charge, refund};

    const LIMIT: usize = 10 << 20;

    fn limited() -> Rc<Budget> {
        let budget = Rc::new(Budget::unlimited());
        budget.limit_memory(LIMIT);
        budget
    }

    #[test]
    fn headroom_is_taken_back_once_memory_is_free() {
        let budget = limited();
        let _spending = budget.start(0);
        for _ in 0..3 {
            let too_much = bytes_to_spare() as isize + 1;
            charge(too_much);
            budget.recover();
            assert_eq!(bytes_to_spare(), HEADROOM as usize);
            refund(too_much);
            budget.recover();
            assert_eq!(bytes_to_spare(), LIMIT);
        }
    }

    #[test]
    fn a_budget_that_is_entered_again_through_another_keeps_one_count() {
        let (outer, inner) = (limited(), limited());
        let _spending = outer.start(0);
        charge(100);
        {
            let _spending = inner.start(0);
            outer.account_for(|| refund(30));
            let _again = outer.start(0);
            charge(5);
        }
        assert_eq!(bytes_to_spare(), LIMIT - 75);
    }
}
