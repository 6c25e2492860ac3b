//! Keeps the running program within its stack, depth, steps, time and memory.
//!
//! All of these cost one comparison: of the stack pointer with the thread's alarm. The alarm
//! normally holds the lowest address that the stack may reach. Whoever wants attention, be it
//! another thread or the allocator, sets it to the highest address there is.
//!
//! Invariant: whatever recurses, or loops for as long as the program likes, calls [`check`].

use std::cell::Cell;
use std::rc::Rc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::Duration;

use super::error::Stop;
use super::{Fault, Result};

const RINGING: usize = usize::MAX;
/// The alarm of a thread that has never run a program.
static SILENT: AtomicUsize = AtomicUsize::new(0);
/// No single allocation may be larger, whatever the memory limit.
const MAX_ALLOCATION: usize = i32::MAX as usize * 2;

struct Meter {
    alarm: Cell<&'static AtomicUsize>,
    stack_floor: Cell<usize>,
    levels_left: Cell<isize>,
    bytes_left: Cell<isize>,
}

thread_local! {
    static METER: Meter = const {
        Meter {
            alarm: Cell::new(&SILENT),
            stack_floor: Cell::new(0),
            levels_left: Cell::new(isize::MAX),
            bytes_left: Cell::new(isize::MAX / 2),
        }
    };
    static RUNNING_TASK: Cell<TaskId> = const { Cell::new(MAIN_TASK) };
    static BUDGET: Cell<Option<Rc<Budget>>> = const { Cell::new(None) };
}

/// Fails if the stack is nearly full, a limit is reached or the program was interrupted.
#[inline(always)]
pub(crate) fn check() -> Result<()> {
    if stack_pointer() < METER.with(|meter| meter.alarm.get()).load(Ordering::Relaxed) {
        attend()
    } else {
        Ok(())
    }
}

/// Like [`check`], and lets other tasks run if this one's turn is over. Call it only where Lisp
/// could be called.
#[inline(always)]
pub(crate) fn check_and_share() -> Result<()> {
    if stack_pointer() < METER.with(|meter| meter.alarm.get()).load(Ordering::Relaxed) {
        attend_and_share()
    } else {
        Ok(())
    }
}

/// A future, an agent or a thread, or else the main program.
pub(crate) type TaskId = u32;
pub(crate) const MAIN_TASK: TaskId = 0;

/// Lets other tasks run, for at least the given time. The library fills it in, with its first task.
pub(crate) static GIVE_WAY: OnceLock<fn(Duration) -> Result<()>> = OnceLock::new();

#[inline(always)]
pub(crate) fn running_task() -> TaskId {
    RUNNING_TASK.get()
}

pub(crate) fn set_running_task(task: TaskId) {
    RUNNING_TASK.set(task);
}

pub(super) fn give_way(duration: Duration) -> Result<()> {
    GIVE_WAY.get().map_or(Ok(()), |give_way| give_way(duration))
}

/// Runs `work` one level of calls or lazy sequences deeper.
#[inline(always)]
pub(crate) fn nested<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    check()?;
    take_level()?;
    let result = work();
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
fn take_level() -> Result<()> {
    let left = METER.with(|meter| meter.levels_left.get()) - 1;
    if left < 0 {
        return out_of_levels();
    }
    METER.with(|meter| meter.levels_left.set(left));
    Ok(())
}

#[inline(always)]
pub(crate) fn ascend() {
    METER.with(|meter| meter.levels_left.set(meter.levels_left.get() + 1));
}

/// Fails if `bytes` more would pass the memory limit. Call it before any allocation whose size
/// the program chooses.
pub(crate) fn reserve(bytes: usize) -> Result<()> {
    let fits =
        bytes <= MAX_ALLOCATION && bytes as isize <= METER.with(|meter| meter.bytes_left.get());
    if fits { Ok(()) } else { Err(Fault::OutOfMemory.throw()) }
}

/// For the allocator: counts `bytes` as taken.
#[inline(always)]
pub(crate) fn charge(bytes: isize) {
    METER.with(|meter| {
        let left = meter.bytes_left.get().wrapping_sub(bytes);
        meter.bytes_left.set(left);
        if left < 0 {
            meter.alarm.get().store(RINGING, Ordering::Relaxed);
        }
    });
}

#[inline(always)]
pub(crate) fn refund(bytes: isize) {
    METER.with(|meter| meter.bytes_left.set(meter.bytes_left.get().wrapping_add(bytes)));
}

/// Raises a memory limit that is used up by enough to report that, and to let go of something.
pub(crate) fn leave_headroom() {
    METER.with(|meter| meter.bytes_left.set(meter.bytes_left.get().max(1 << 20)));
}

/// How many more bytes one allocation may take.
pub(crate) fn bytes_to_spare() -> usize {
    METER.with(|meter| meter.bytes_left.get()).clamp(0, MAX_ALLOCATION as isize) as usize
}

/// Whether the global allocator calls [`charge`].
pub(crate) fn is_counting_memory() -> bool {
    let bytes_left = || METER.with(|meter| std::hint::black_box(&meter.bytes_left).get());
    let before = bytes_left();
    let _probe = std::hint::black_box(Box::new(0_u64));
    bytes_left() != before
}

#[inline(always)]
fn stack_pointer() -> usize {
    let marker = std::mem::MaybeUninit::<u8>::uninit();
    marker.as_ptr().addr()
}

fn running_budget() -> Option<Rc<Budget>> {
    let budget = BUDGET.take();
    BUDGET.set(budget.clone());
    budget
}

#[cold]
#[inline(never)]
fn attend() -> Result<()> {
    let (alarm, floor, bytes_left) =
        METER.with(|meter| (meter.alarm.get(), meter.stack_floor.get(), meter.bytes_left.get()));
    if stack_pointer() < floor {
        return Err(Fault::StackOverflow.throw());
    }
    let Some(budget) = running_budget() else {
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
        alarm.store(RINGING, Ordering::SeqCst);
        return Err(Fault::Stop(stop).throw());
    }
    if budget.signal.is_turn_over.load(Ordering::SeqCst) {
        alarm.store(RINGING, Ordering::SeqCst);
    }
    if bytes_left < 0 { Err(Fault::OutOfMemory.throw()) } else { Ok(()) }
}

#[cold]
#[inline(never)]
fn attend_and_share() -> Result<()> {
    attend()?;
    let is_turn_over = running_budget().is_some_and(|budget| budget.signal.begin_turn());
    if is_turn_over { give_way(Duration::ZERO) } else { Ok(()) }
}

/// The first time, this may be only the depth that is worth a warning.
#[cold]
#[inline(never)]
fn out_of_levels() -> Result<()> {
    let spare = running_budget().map_or(0, |budget| {
        let spare = budget.spare_levels.take();
        budget.went_deep.set(budget.went_deep.get() || spare > 0);
        spare
    });
    if spare == 0 {
        return Err(Fault::StackOverflow.throw());
    }
    METER.with(|meter| meter.levels_left.set(spare - 1));
    Ok(())
}

/// Stops a program, from any thread. It stays raised until it is cleared.
pub(crate) struct Signal {
    stop: Mutex<Option<Stop>>,
    is_turn_over: AtomicBool,
    alarm: &'static AtomicUsize,
}

impl Signal {
    pub(crate) fn raise(&self, stop: Stop) {
        self.stop.lock().unwrap_or_else(PoisonError::into_inner).get_or_insert(stop);
        self.alarm.store(RINGING, Ordering::SeqCst);
    }

    /// Asks the running task to let the others run.
    pub(crate) fn end_turn(&self) {
        self.is_turn_over.store(true, Ordering::SeqCst);
        self.alarm.store(RINGING, Ordering::SeqCst);
    }

    /// Withdraws that request, and says whether it had been made.
    pub(crate) fn begin_turn(&self) -> bool {
        self.is_turn_over.swap(false, Ordering::SeqCst)
    }

    pub(crate) fn raised(&self) -> Option<Stop> {
        *self.stop.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn clear(&self) {
        *self.stop.lock().unwrap_or_else(PoisonError::into_inner) = None;
    }
}

/// What one interpreter may still spend.
pub(crate) struct Budget {
    pub(crate) signal: Arc<Signal>,
    pub(crate) steps_left: Cell<Option<u64>>,
    pub(crate) bytes_left: Cell<isize>,
    pub(crate) max_depth: Cell<usize>,
    /// Nesting deeper than this sets `went_deep`.
    pub(crate) notable_depth: Cell<Option<usize>>,
    pub(crate) went_deep: Cell<bool>,
    /// The levels between the notable depth and the greatest.
    spare_levels: Cell<isize>,
}

impl Budget {
    const DEFAULT_MAX_DEPTH: usize = 400_000;

    pub(crate) fn unlimited() -> Budget {
        let alarm = METER.with(|meter| {
            if std::ptr::eq(meter.alarm.get(), &SILENT) {
                // One word for each thread, so that a signal may outlive the thread.
                meter.alarm.set(Box::leak(Box::new(AtomicUsize::new(0))));
            }
            meter.alarm.get()
        });
        Budget {
            signal: Arc::new(Signal { stop: Mutex::new(None), is_turn_over: false.into(), alarm }),
            steps_left: Cell::new(None),
            bytes_left: Cell::new(isize::MAX / 2),
            max_depth: Cell::new(Self::DEFAULT_MAX_DEPTH),
            notable_depth: Cell::new(None),
            went_deep: Cell::new(false),
            spare_levels: Cell::new(0),
        }
    }

    /// Counts what `work` allocates and frees, while this budget's program is not running.
    pub(crate) fn account_for(&self, work: impl FnOnce()) {
        let outer = METER.with(|meter| meter.bytes_left.replace(self.bytes_left.get()));
        work();
        self.bytes_left
            .set(METER.with(|meter| std::hint::black_box(&meter.bytes_left).replace(outer)));
    }

    /// Charges what the thread does to this budget, until the guard is dropped. The thread is
    /// about to run on a stack that may reach down to `floor`.
    pub(crate) fn start(self: &Rc<Self>, floor: usize) -> Spending {
        let max_depth = self.max_depth.get().min(isize::MAX as usize / 2);
        let depth = self.notable_depth.get().map_or(max_depth, |notable| notable.min(max_depth));
        self.spare_levels.set((max_depth - depth) as isize);
        Spending {
            outer_budget: BUDGET.replace(Some(Rc::clone(self))),
            outer_bytes: METER.with(|meter| meter.bytes_left.replace(self.bytes_left.get())),
            outer_room: Room { floor, levels: depth as isize }.install(),
        }
    }
}

pub(crate) struct Spending {
    outer_budget: Option<Rc<Budget>>,
    outer_bytes: isize,
    outer_room: Room,
}

impl Drop for Spending {
    fn drop(&mut self) {
        let bytes_left = METER.with(|meter| meter.bytes_left.replace(self.outer_bytes));
        if let Some(budget) = BUDGET.replace(self.outer_budget.take()) {
            budget.bytes_left.set(bytes_left);
        }
        self.outer_room.install();
    }
}

/// How much deeper the code on one stack may go. Each future has its own.
#[derive(Clone, Copy)]
pub(crate) struct Room {
    pub(crate) floor: usize,
    pub(crate) levels: isize,
}

impl Room {
    /// Makes this the thread's room, and returns the one before.
    pub(crate) fn install(self) -> Room {
        METER.with(|meter| {
            // The next check sets the alarm right, and sees any signal raised in between.
            meter.alarm.get().store(RINGING, Ordering::SeqCst);
            Room {
                floor: meter.stack_floor.replace(self.floor),
                levels: meter.levels_left.replace(self.levels),
            }
        })
    }
}
