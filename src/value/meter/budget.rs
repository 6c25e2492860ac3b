//! The limits of one interpreter.

use std::cell::Cell;
use std::rc::Rc;
use std::sync::Arc;

use super::context::{self, Entered, Program, with_gauge};
use super::gauge::{MAIN_TASK, PLENTY, Room};
use super::signal::Signal;
use crate::value::cycles::Cells;
use crate::value::scrutiny::Scrutiny;

const DEFAULT_MAX_DEPTH: usize = 400_000;
/// Enough bytes to word an error, and to run a form that lets go of something.
pub(super) const HEADROOM: isize = 1 << 20;

/// What one interpreter may still spend.
pub(crate) struct Budget {
    pub(crate) signal: Arc<Signal>,
    pub(crate) steps_left: Cell<Option<u64>>,
    pub(super) bytes_left: Cell<isize>,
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
        context::running_budget()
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
        self.account_for(|| with_gauge(|gauge| gauge.bytes_left.update(change)));
    }

    /// Counts what `work` allocates and frees against this budget, whichever is running.
    pub(crate) fn account_for(self: &Rc<Self>, work: impl FnOnce()) {
        let _entered = Entered::new(context::running_program(), self, None);
        work();
    }

    /// Makes `program` the running one, within this budget, until the guard is dropped. The thread
    /// is about to run on a stack that may reach down to `floor`.
    pub(crate) fn start(self: &Rc<Self>, program: Rc<dyn Program>, floor: usize) -> Entered {
        let max_depth = self.max_depth.get().min(PLENTY as usize);
        let depth = self.notable_depth.get().map_or(max_depth, |notable| notable.min(max_depth));
        self.spare_levels.set((max_depth - depth) as isize);
        // A future of another interpreter may have entered this one, whose main program it then is.
        let room = Room { task: MAIN_TASK, floor, levels: depth as isize };
        Entered::new(Some(program), self, Some(room))
    }

    /// The levels that are left once the notable depth is reached. They are given only once.
    pub(super) fn take_spare_levels(&self) -> isize {
        let spare = self.spare_levels.take();
        self.went_deep.set(self.went_deep.get() || spare > 0);
        spare
    }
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
        let _spending = Entered::new(None, &budget, None);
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
        let _spending = Entered::new(None, &outer, None);
        charge(100);
        {
            let _spending = Entered::new(None, &inner, None);
            outer.account_for(|| refund(30));
            let _again = Entered::new(None, &outer, None);
            charge(5);
        }
        assert_eq!(bytes_to_spare(), LIMIT - 75);
    }
}
