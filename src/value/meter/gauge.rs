//! What the thread has left of its stack, its levels of nesting and its memory.

use std::cell::Cell;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::context::with_gauge;

/// A future, an agent or a thread, or else the main program.
pub(crate) type TaskId = u32;
pub(crate) const MAIN_TASK: TaskId = 0;

/// The alarm while someone wants attention: every stack pointer is below it.
pub(super) const RINGING: usize = usize::MAX;
/// Stands for no limit on bytes or levels, and leaves room to count in both directions.
pub(super) const PLENTY: isize = isize::MAX / 2;
/// The alarm of a thread that has never run a program.
static SILENT: AtomicUsize = AtomicUsize::new(0);

pub(super) struct Gauge {
    pub(super) alarm: Cell<&'static AtomicUsize>,
    task: Cell<TaskId>,
    pub(super) stack_floor: Cell<usize>,
    pub(super) levels_left: Cell<isize>,
    pub(super) bytes_left: Cell<isize>,
}

impl Gauge {
    #[expect(clippy::declare_interior_mutable_const, reason = "each thread starts with a copy")]
    pub(super) const IDLE: Gauge = Gauge {
        alarm: Cell::new(&SILENT),
        task: Cell::new(MAIN_TASK),
        stack_floor: Cell::new(0),
        levels_left: Cell::new(PLENTY),
        bytes_left: Cell::new(PLENTY),
    };
}

#[inline(always)]
pub(crate) fn running_task() -> TaskId {
    with_gauge(|gauge| gauge.task.get())
}

/// The thread's own alarm. It is never freed, so that a signal may outlive the thread.
pub(super) fn own_alarm() -> &'static AtomicUsize {
    with_gauge(|gauge| {
        if std::ptr::eq(gauge.alarm.get(), &SILENT) {
            gauge.alarm.set(Box::leak(Box::new(AtomicUsize::new(0))));
        }
        gauge.alarm.get()
    })
}

/// For the allocator: counts `bytes` as taken.
#[inline(always)]
pub(crate) fn charge(bytes: isize) {
    with_gauge(|gauge| {
        let left = gauge.bytes_left.get().wrapping_sub(bytes);
        gauge.bytes_left.set(left);
        if left < 0 {
            gauge.alarm.get().store(RINGING, Ordering::Relaxed);
        }
    });
}

#[inline(always)]
pub(crate) fn refund(bytes: isize) {
    with_gauge(|gauge| gauge.bytes_left.set(gauge.bytes_left.get().wrapping_add(bytes)));
}

/// The count as it is now. The optimiser assumes that allocating leaves it alone.
pub(in crate::value) fn fresh_bytes_left() -> isize {
    with_gauge(|gauge| std::hint::black_box(&gauge.bytes_left).get())
}

/// Whether the global allocator calls [`charge`].
pub(crate) fn is_counting_memory() -> bool {
    let before = fresh_bytes_left();
    let _probe = std::hint::black_box(Box::new(0_u64));
    fresh_bytes_left() != before
}

/// How much deeper a task may go on its stack.
#[derive(Clone, Copy)]
pub(crate) struct Room {
    pub(crate) task: TaskId,
    pub(crate) floor: usize,
    pub(crate) levels: isize,
}

impl Room {
    /// Makes this the thread's room, and returns the one before.
    pub(crate) fn install(self) -> Room {
        with_gauge(|gauge| {
            // The next check sets the alarm right, and sees any signal raised in between.
            gauge.alarm.get().store(RINGING, Ordering::SeqCst);
            Room {
                task: gauge.task.replace(self.task),
                floor: gauge.stack_floor.replace(self.floor),
                levels: gauge.levels_left.replace(self.levels),
            }
        })
    }
}
