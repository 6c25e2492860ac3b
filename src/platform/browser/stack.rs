//! The two stacks of WebAssembly: the module's own, in its memory, and the engine's.
//!
//! The engine's is small, cannot be measured, and ends the whole instance when it overflows. So the
//! module's stands in for it: each stretch of that is matched with a new stack of the engine's.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::io::{self, ErrorKind};
use std::rc::Rc;

use super::{SHORTFALL, script};

/// The most bytes of the engine's stack that one of the module's stands for. 2.4 has been seen.
const ENGINE_BYTES: usize = 3;
/// The most bytes of the engine's stack for a small function that needs none of the module's.
const SMALL_FRAME: usize = 192;
/// How far the end of a stretch moves, each time that it is crossed.
const GIVE: usize = 2 << 10;
/// What a native may use between two checks of the stack.
const MARGIN: usize = 64 << 10;
const ROOMY_TASKS: usize = 16;

/// How deep the brackets of a text may nest.
pub(crate) const MAX_NESTING: usize = 300;

/// Addresses in the module's stack, which grows downwards.
#[derive(Clone, Copy)]
struct Bounds {
    /// Where the next stretch begins.
    next: usize,
    limit: usize,
    /// That of the whole stack.
    floor: usize,
}

thread_local! {
    static BOUNDS: Cell<Bounds> = const { Cell::new(Bounds { next: 0, limit: 0, floor: MARGIN }) };
}

#[inline(always)]
fn pointer() -> usize {
    let marker = std::mem::MaybeUninit::<u8>::uninit();
    marker.as_ptr().addr()
}

/// Call this first on each stack of the engine's.
pub(crate) fn begin_stretch() {
    let limit = script::stack_size() / ENGINE_BYTES;
    let next = if script::can_wait() { limit / 2 } else { usize::MAX };
    let [next, limit] = [next, limit].map(|bytes| pointer().saturating_sub(bytes));
    BOUNDS.set(Bounds { next, limit, ..BOUNDS.get() });
}

/// Goes one level down a recursion.
#[inline(always)]
pub(crate) fn deeper<T>(work: impl FnOnce() -> T) -> T {
    #[cold]
    #[inline(never)]
    fn elsewhere<T>(work: impl FnOnce() -> T) -> T {
        let (mut work, mut result) = (Some(work), None);
        on_new_stack(&mut || result = work.take().map(|work| work()));
        result.expect("the script has called it")
    }
    if pointer() < BOUNDS.get().next { elsewhere(work) } else { work() }
}

fn on_new_stack(mut work: &mut dyn FnMut()) {
    let outer = BOUNDS.get();
    // SAFETY: `work` outlives the call, which returns only when `falken_call` has.
    unsafe { script::call_on_new_stack((&raw mut work).expose_provenance()) };
    // Or else a loop just above the end would pay for a new stack at each turn.
    let next = outer.next.saturating_sub(GIVE).max(outer.limit + MARGIN).min(outer.next);
    BOUNDS.set(Bounds { next, ..outer });
}

/// # Safety
/// `work` must be what this module has given to the script.
#[unsafe(no_mangle)]
unsafe extern "C" fn falken_call(work: *mut &mut dyn FnMut()) {
    begin_stretch();
    // SAFETY: whoever gave it waits until this has begun, and keeps the closure until it ends.
    unsafe { (*work)() }
}

#[inline(always)]
pub(super) fn is_below_limit() -> bool {
    pointer() < BOUNDS.get().limit
}

/// How many more small frames there is room for, beyond what checks of the stack can see.
pub(crate) fn unseen_frames_left() -> isize {
    (pointer().saturating_sub(BOUNDS.get().limit) * ENGINE_BYTES / SMALL_FRAME) as isize
}

/// Whether the engine's stack is nearly full, or the module's.
pub(crate) fn is_spent() -> bool {
    let is_spent = is_below_limit() || pointer() < BOUNDS.get().floor;
    if is_spent {
        SHORTFALL.set(Some("it goes deeper than this browser's stack allows"));
    }
    is_spent
}

/// Why no coroutine can run here, if that is so.
pub(crate) fn lack_of_coroutines() -> Option<&'static str> {
    let lack = "this browser cannot run futures, agents or threads, since it lacks \
                JavaScript Promise Integration";
    (!script::can_wait()).then_some(lack).inspect(|lack| SHORTFALL.set(Some(lack)))
}

/// Memory for a task. A program has none of its own, and goes on where it is.
pub(crate) struct Stack(Option<(*mut u8, Layout)>);

impl Stack {
    pub(crate) fn for_program() -> io::Result<Stack> {
        Ok(Stack(None))
    }

    /// For a task that starts while `others` are under way. The `spare` one may do.
    pub(crate) fn for_task(others: usize, spare: Option<Stack>) -> io::Result<Stack> {
        let size = if others < ROOMY_TASKS { 8 << 20 } else { 4 * MARGIN };
        if let Some(spare) = spare.filter(|it| it.0.is_some_and(|(_, it)| it.size() >= size)) {
            return Ok(spare);
        }
        let layout = Layout::from_size_align(size, 16).map_err(io::Error::other)?;
        // SAFETY: the size is not zero.
        let start = unsafe { System.alloc(layout) };
        if start.is_null() {
            Err(ErrorKind::OutOfMemory.into())
        } else {
            Ok(Stack(Some((start, layout))))
        }
    }

    /// The lowest address that checked code may reach.
    pub(crate) fn floor(&self) -> usize {
        self.0.map_or(BOUNDS.get().floor, |(start, _)| start.addr() + MARGIN)
    }

    pub(crate) fn run<T>(&mut self, work: impl FnOnce() -> T) -> T {
        work()
    }

    fn top(&self) -> usize {
        self.0.map_or(0, |(start, layout)| start.expose_provenance() + layout.size())
    }
}

impl Drop for Stack {
    fn drop(&mut self) {
        if let Some((start, layout)) = self.0 {
            // SAFETY: `for_task` allocated it so. A coroutine that is dropped is never resumed.
            unsafe { System.dealloc(start, layout) }
        }
    }
}

/// The way back from the coroutine that is running, if one is.
#[derive(Clone, Default)]
pub(crate) struct Suspender(Rc<Cell<bool>>);

impl Suspender {
    pub(crate) fn suspend(&self) {
        if self.0.get() {
            let own = BOUNDS.get();
            // SAFETY: a coroutine is running, and the script restores its stack pointer.
            unsafe { script::suspend_coroutine() };
            BOUNDS.set(own);
        }
    }
}

pub(crate) struct Coroutine<T> {
    stack: Stack,
    suspender: Suspender,
    work: Box<dyn FnMut()>,
    has_begun: bool,
    result: Rc<Cell<Option<T>>>,
}

impl<T: 'static> Coroutine<T> {
    pub(crate) fn new(
        stack: Stack,
        suspender: &Suspender,
        work: impl FnOnce() -> T + 'static,
    ) -> Coroutine<T> {
        let (mut work, result) = (Some(work), Rc::new(Cell::new(None)));
        let kept = Rc::clone(&result);
        let work = Box::new(move || kept.set(work.take().map(|work| work())));
        Coroutine { stack, suspender: suspender.clone(), work, has_begun: false, result }
    }

    /// Runs it until it is suspended, or else gives its result.
    pub(crate) fn resume(&mut self) -> Option<T> {
        let outer = BOUNDS.get();
        self.suspender.0.set(true);
        if std::mem::replace(&mut self.has_begun, true) {
            // SAFETY: it is suspended, and its stack is alive.
            unsafe { script::resume_coroutine(self.stack.top()) };
        } else {
            BOUNDS.set(Bounds { floor: self.stack.floor(), ..outer });
            let mut work: &mut dyn FnMut() = &mut *self.work;
            // SAFETY: nothing else uses the stack, and the closure stays in its box.
            unsafe {
                script::start_coroutine(self.stack.top(), (&raw mut work).expose_provenance())
            };
        }
        self.suspender.0.set(false);
        BOUNDS.set(outer);
        self.result.take()
    }

    /// It must have finished.
    pub(crate) fn into_stack(self) -> Stack {
        self.stack
    }
}
