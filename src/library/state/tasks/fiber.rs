//! A task's own stack, and the switching to and from it.

use std::cell::Cell;
use std::ptr::NonNull;
use std::rc::Rc;

use corosensei::stack::{DefaultStack, Stack};
use corosensei::{Coroutine, CoroutineResult, Yielder};

use crate::eval::{STACK_MARGIN, stack_size};
use crate::value::meter::{self, MAIN_TASK, Room, TaskId};
use crate::value::{Fault, Result};

/// Only the pages that a task reaches take memory, but addresses run out too. So this many tasks at
/// once get as much stack as the main program, and the others less.
const ROOMY_TASKS: usize = 64;
/// Debug frames are several times as large.
const SMALL_STACK: usize = if cfg!(debug_assertions) { 32 << 20 } else { 8 << 20 };

/// A stack for a task that starts while `others` are under way.
pub(super) fn new_stack(others: usize) -> Result<DefaultStack> {
    let size = if others < ROOMY_TASKS { stack_size() } else { SMALL_STACK };
    DefaultStack::new(size).map_err(|_| Fault::OutOfMemory.throw())
}

/// The way back from the fiber that is running, if one is.
#[derive(Clone, Default)]
pub(super) struct Suspender(Rc<Cell<Option<WayBack>>>);

type WayBack = NonNull<Yielder<(), ()>>;

impl Suspender {
    pub(super) fn suspend(&self) {
        if let Some(yielder) = self.0.take() {
            // SAFETY: only a running fiber stores its yielder here, and `Turn` removes it when the
            // fiber stops for any reason. So this code is on that fiber, whose yielder is alive.
            unsafe { yielder.as_ref() }.suspend(());
            self.0.set(Some(yielder));
        }
    }
}

pub(super) struct Fiber {
    coroutine: Coroutine<(), (), Result<()>>,
    room: Room,
}

pub(super) enum Outcome {
    Suspended(Fiber),
    Finished(Result<()>, DefaultStack),
}

impl Fiber {
    pub(super) fn new(
        stack: DefaultStack,
        max_depth: usize,
        suspender: &Suspender,
        work: impl FnOnce() -> Result<()> + 'static,
    ) -> Fiber {
        let levels = max_depth.try_into().unwrap_or(isize::MAX);
        let room = Room { floor: stack.limit().get() + STACK_MARGIN, levels };
        let suspender = suspender.clone();
        let coroutine = Coroutine::with_stack(stack, move |yielder, ()| {
            suspender.0.set(Some(NonNull::from(yielder)));
            work()
        });
        Fiber { coroutine, room }
    }

    pub(super) fn resume(mut self, id: TaskId, suspender: &Suspender) -> Outcome {
        meter::set_running_task(id);
        let turn = Turn { outer_room: self.room.install(), room: &mut self.room, suspender };
        let result = self.coroutine.resume(());
        drop(turn);
        match result {
            CoroutineResult::Yield(()) => Outcome::Suspended(self),
            CoroutineResult::Return(result) => {
                Outcome::Finished(result, self.coroutine.into_stack())
            }
        }
    }
}

/// Puts the main program's state back, after a panic too.
struct Turn<'a> {
    outer_room: Room,
    room: &'a mut Room,
    suspender: &'a Suspender,
}

impl Drop for Turn<'_> {
    fn drop(&mut self) {
        self.suspender.0.set(None);
        *self.room = self.outer_room.install();
        meter::set_running_task(MAIN_TASK);
    }
}
