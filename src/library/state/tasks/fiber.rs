//! A task that has begun: its coroutine, and how much deeper it may go.

use crate::platform::stack::{Coroutine, Stack, Suspender};
use crate::value::Result;
use crate::value::meter::{Room, TaskId};

pub(super) struct Fiber {
    coroutine: Coroutine<Result<()>>,
    room: Room,
}

pub(super) enum Outcome {
    Suspended(Fiber),
    Finished(Result<()>, Stack),
}

impl Fiber {
    pub(super) fn new(
        task: TaskId,
        stack: Stack,
        max_depth: usize,
        suspender: &Suspender,
        work: impl FnOnce() -> Result<()> + 'static,
    ) -> Fiber {
        let levels = max_depth.try_into().unwrap_or(isize::MAX);
        let room = Room { task, floor: stack.floor(), levels };
        Fiber { coroutine: Coroutine::new(stack, suspender, work), room }
    }

    pub(super) fn resume(mut self) -> Outcome {
        let turn = Turn { outer_room: self.room.install(), room: &mut self.room };
        let result = self.coroutine.resume();
        drop(turn);
        match result {
            None => Outcome::Suspended(self),
            Some(result) => Outcome::Finished(result, self.coroutine.into_stack()),
        }
    }
}

/// Puts the main program's room back, after a panic too.
struct Turn<'a> {
    outer_room: Room,
    room: &'a mut Room,
}

impl Drop for Turn<'_> {
    fn drop(&mut self) {
        *self.room = self.outer_room.install();
    }
}
