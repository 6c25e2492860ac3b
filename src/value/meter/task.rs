//! Which task is running, and the way to let the others run. The scheduler is in the library.

use std::cell::Cell;
use std::sync::OnceLock;
use std::time::Duration;

use crate::value::Result;

/// A future, an agent or a thread, or else the main program.
pub(crate) type TaskId = u32;
pub(crate) const MAIN_TASK: TaskId = 0;

/// Lets other tasks run, for at least the given time. The library fills it in, with its first task.
pub(crate) static GIVE_WAY: OnceLock<fn(Duration) -> Result<()>> = OnceLock::new();

thread_local! {
    static RUNNING_TASK: Cell<TaskId> = const { Cell::new(MAIN_TASK) };
}

#[inline(always)]
pub(crate) fn running_task() -> TaskId {
    RUNNING_TASK.get()
}

pub(crate) fn set_running_task(task: TaskId) {
    RUNNING_TASK.set(task);
}

pub(in crate::value) fn give_way(duration: Duration) -> Result<()> {
    GIVE_WAY.get().map_or(Ok(()), |give_way| give_way(duration))
}
