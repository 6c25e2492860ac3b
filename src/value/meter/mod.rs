//! Keeps the running program within its stack, depth, steps, time and memory.
//!
//! All of these cost one comparison: of the stack pointer with the thread's alarm. The alarm
//! normally holds the lowest address that the stack may reach. Whoever wants attention, be it
//! another thread or the allocator, sets it to the highest address there is.
//!
//! Invariant: whatever recurses, or loops for as long as the program likes, calls [`check`].
//! A recursion that may go far also goes through [`deeper`], as [`nested`] does.

mod budget;
mod context;
mod gauge;
mod signal;

use std::sync::atomic::Ordering;
use std::time::Duration;

pub(crate) use budget::Budget;
pub(crate) use context::{Program, running_program};
pub(super) use gauge::fresh_bytes_left as bytes_left;
pub(crate) use gauge::{MAIN_TASK, Room, TaskId, charge, is_counting_memory, refund, running_task};
pub(crate) use signal::Signal;

use super::error::Stop;
use super::{Fault, JavaClass, Result};
pub(crate) use crate::platform::stack::deeper;
use crate::platform::{self, Then, Timer};
use context::with_gauge;

/// No single allocation may be larger, whatever the memory limit.
const MAX_ALLOCATION: usize = i32::MAX as usize * (size_of::<usize>() / 4);

/// Fails if the stack is nearly full, a limit is reached or the program was interrupted.
#[inline(always)]
pub(crate) fn check() -> Result<()> {
    if needs_attention() { attend() } else { Ok(()) }
}

/// Like [`check`], and lets other tasks run if this one's turn is over. Call it only where Lisp
/// could be called.
#[inline(always)]
pub(crate) fn check_and_share() -> Result<()> {
    if needs_attention() { attend_and_share() } else { Ok(()) }
}

/// Whether code that can neither fail nor give way may go on. Whatever is in its way stays so, for
/// the next [`check_and_share`] to meet.
#[inline(always)]
pub(crate) fn is_clear() -> bool {
    #[cold]
    #[inline(never)]
    fn is_clear_after_all() -> bool {
        attend().map_err(|thrown| thrown.catch()).is_ok()
            && Budget::running().is_none_or(|budget| !budget.signal.is_turn_over())
    }
    !needs_attention() || is_clear_after_all()
}

/// Runs `work` one level of calls or lazy sequences deeper.
#[inline(always)]
pub(crate) fn nested<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    check()?;
    take_level()?;
    let result = deeper(work);
    ascend();
    result
}

/// The first half of [`nested`], on the way into Lisp. If it succeeds, [`ascend`] must follow.
#[inline(always)]
pub(crate) fn descend() -> Result<()> {
    check_and_share()?;
    take_level()
}

#[inline(always)]
pub(crate) fn ascend() {
    with_gauge(|gauge| gauge.levels_left.set(gauge.levels_left.get() + 1));
}

/// How many more levels of calls there may be before the limit, or the warning, on depth.
pub(crate) fn levels_left() -> isize {
    with_gauge(|gauge| gauge.levels_left.get())
}

/// Whether there is a limit on steps, so that each call must be seen.
pub(crate) fn is_counting_steps() -> bool {
    Budget::running().is_some_and(|budget| budget.steps_left.get().is_some())
}

/// Fails if `bytes` more would pass the memory limit. Call it before any allocation whose size
/// the program chooses.
pub(crate) fn reserve(bytes: usize) -> Result<()> {
    let fits =
        bytes <= MAX_ALLOCATION && bytes as isize <= with_gauge(|gauge| gauge.bytes_left.get());
    if fits { Ok(()) } else { win_back(bytes) }
}

/// Frees any cycles, and fails unless that leaves `bytes` and enough besides to get on with.
#[cold]
#[inline(never)]
fn win_back(bytes: usize) -> Result<()> {
    if let Some(budget) = Budget::running().filter(|_| bytes <= MAX_ALLOCATION) {
        budget.cells.collect();
        if bytes_left() >= (bytes as isize).saturating_add(budget::HEADROOM) {
            return Ok(());
        }
    }
    Err(Fault::OutOfMemory.throw())
}

/// Lets other tasks run, for at least this long.
pub(super) fn give_way(time: Duration) -> Result<()> {
    running_program().map_or(Ok(()), |program| program.give_way(time))
}

/// A timer, for one who will raise a [`Signal`].
pub(crate) fn timer(
    period: Duration,
    tick: impl FnMut() -> Then + Send + 'static,
) -> Result<Timer> {
    Timer::every(period, tick)
        .map_err(|_| JavaClass::OutOfMemoryError.throw("unable to create native thread"))
}

/// How many more bytes one allocation may take.
pub(crate) fn bytes_to_spare() -> usize {
    with_gauge(|gauge| gauge.bytes_left.get()).clamp(0, MAX_ALLOCATION as isize) as usize
}

#[inline(always)]
fn needs_attention() -> bool {
    platform::needs_attention()
        || stack_pointer() < with_gauge(|gauge| gauge.alarm.get()).load(Ordering::Relaxed)
}

#[inline(always)]
fn stack_pointer() -> usize {
    let marker = std::mem::MaybeUninit::<u8>::uninit();
    marker.as_ptr().addr()
}

#[inline(always)]
fn take_level() -> Result<()> {
    let left = with_gauge(|gauge| gauge.levels_left.get()) - 1;
    if left < 0 {
        return out_of_levels();
    }
    with_gauge(|gauge| gauge.levels_left.set(left));
    Ok(())
}

#[cold]
#[inline(never)]
fn attend() -> Result<()> {
    platform::attend();
    let (alarm, floor, bytes_left) =
        with_gauge(|gauge| (gauge.alarm.get(), gauge.stack_floor.get(), gauge.bytes_left.get()));
    if platform::stack::is_spent() || stack_pointer() < floor {
        return Err(Fault::StackOverflow.throw());
    }
    let Some(budget) = Budget::running() else {
        alarm.store(floor, Ordering::SeqCst);
        return Ok(());
    };
    match budget.steps_left.get() {
        Some(0) => budget.signal.raise(Stop::StepLimit),
        Some(steps) => budget.steps_left.set(Some(steps - 1)),
        // Silence the alarm before looking, so that a signal raised meanwhile rings it again.
        None => alarm.store(floor, Ordering::SeqCst),
    }
    if let Some(stop) = budget.signal.raised() {
        budget.signal.ring();
        return Err(Fault::Stop(stop).throw());
    }
    if budget.signal.is_turn_over() {
        budget.signal.ring();
    }
    if bytes_left < 0 { win_back(0) } else { Ok(()) }
}

#[cold]
#[inline(never)]
fn attend_and_share() -> Result<()> {
    attend()?;
    let is_turn_over = Budget::running().is_some_and(|budget| budget.signal.begin_turn());
    if is_turn_over { give_way(Duration::ZERO) } else { Ok(()) }
}

/// The first time, this may be only the depth that is worth a warning.
#[cold]
#[inline(never)]
fn out_of_levels() -> Result<()> {
    // A task has had all of its levels from the start.
    let spare = Budget::running()
        .filter(|_| running_task() == MAIN_TASK)
        .map_or(0, |budget| budget.take_spare_levels());
    if spare == 0 {
        return Err(Fault::StackOverflow.throw());
    }
    with_gauge(|gauge| gauge.levels_left.set(spare - 1));
    Ok(())
}
