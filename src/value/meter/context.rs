//! What is running on this thread: one value, which one guard swaps.

use std::any::Any;
use std::cell::RefCell;
use std::mem::ManuallyDrop;
use std::rc::Rc;
use std::time::Duration;

use super::budget::Budget;
use super::gauge::{Gauge, PLENTY, Room, fresh_bytes_left};
use crate::value::number::MathContext;
use crate::value::{Result, print};

/// What values need of the program that they belong to. Its vars and its tasks lie above them.
pub(crate) trait Program: Any {
    fn print_settings(&self) -> Result<print::Settings>;

    /// `*math-context*`, if it is set.
    fn math_context(&self) -> Option<MathContext>;

    /// Lets other tasks run, for at least this long.
    fn give_way(&self, time: Duration) -> Result<()>;
}

struct Context {
    gauge: Gauge,
    program: RefCell<Option<Rc<dyn Program>>>,
    budget: RefCell<Option<Rc<Budget>>>,
}

thread_local! {
    // With no destructor, the allocator can use it, and so can a host's own thread-locals.
    static CONTEXT: ManuallyDrop<Context> = const {
        ManuallyDrop::new(Context {
            gauge: Gauge::IDLE,
            program: RefCell::new(None),
            budget: RefCell::new(None),
        })
    };
}

#[inline(always)]
pub(super) fn with_gauge<T>(look: impl FnOnce(&Gauge) -> T) -> T {
    CONTEXT.with(|context| look(&context.gauge))
}

pub(crate) fn running_program() -> Option<Rc<dyn Program>> {
    CONTEXT.with(|context| context.program.borrow().clone())
}

pub(super) fn running_budget() -> Option<Rc<Budget>> {
    CONTEXT.with(|context| context.budget.borrow().clone())
}

/// Holds the context that was there before, and puts it back when dropped, after a panic too.
pub(crate) struct Entered {
    program: Option<Rc<dyn Program>>,
    budget: Option<Rc<Budget>>,
    room: Option<Room>,
}

impl Entered {
    /// Without a `room`, the thread stays on its stack and in its task.
    pub(super) fn new(
        program: Option<Rc<dyn Program>>,
        budget: &Rc<Budget>,
        room: Option<Room>,
    ) -> Entered {
        let mut entered = Entered { program, budget: Some(Rc::clone(budget)), room };
        entered.swap();
        entered
    }

    /// The running budget's count of bytes is in the gauge, and every other's in itself.
    fn swap(&mut self) {
        CONTEXT.with(|context| {
            self.program = context.program.replace(self.program.take());
            let last = context.budget.replace(self.budget.clone());
            last.as_ref().inspect(|last| last.bytes_left.set(fresh_bytes_left()));
            let next = std::mem::replace(&mut self.budget, last);
            context.gauge.bytes_left.set(next.as_ref().map_or(PLENTY, |it| it.bytes_left.get()));
        });
        self.room = self.room.map(Room::install);
    }
}

impl Drop for Entered {
    fn drop(&mut self) {
        self.swap();
    }
}
