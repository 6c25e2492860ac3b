//! The stacks that programs and their tasks run on, and the switching between them.

use std::cell::Cell;
use std::io;
use std::ptr::NonNull;
use std::rc::Rc;
use std::sync::atomic::{AtomicUsize, Ordering};

use corosensei::stack::{DefaultStack, Stack as _};
use corosensei::{CoroutineResult, Yielder};

/// Only the pages that a program reaches take memory. Debug frames are several times as large.
const FULL_SIZE: usize = if cfg!(debug_assertions) { 1 << 30 } else { 256 << 20 };
const SMALL_SIZE: usize = if cfg!(debug_assertions) { 32 << 20 } else { 8 << 20 };
/// A stack that is smaller than the full size by more halvings than this is not worth having.
const MAX_HALVINGS: u32 = 5;
/// Addresses run out too, so only this many tasks at once get a stack of the full size.
const ROOMY_TASKS: usize = 64;
/// What a native may use between two checks of the stack.
const MARGIN: usize = 1 << 20;

/// How deep the brackets of a text may nest.
pub(crate) const MAX_NESTING: usize = 10_000;

/// No stack is larger. Where addresses are rationed, most are left for the heap.
pub(crate) static RATION: AtomicUsize = AtomicUsize::new(usize::MAX);

pub(crate) struct Stack(DefaultStack);

impl Stack {
    /// Of the full size or, if the system refuses that, of a half, a quarter and so on.
    pub(crate) fn for_program() -> io::Result<Stack> {
        let sized = |halvings| DefaultStack::new(full_size() >> halvings);
        (1..=MAX_HALVINGS).fold(sized(0), |stack, it| stack.or_else(|_| sized(it))).map(Stack)
    }

    /// For a task that starts while `others` are under way. The `spare` one may do.
    pub(crate) fn for_task(others: usize, spare: Option<Stack>) -> io::Result<Stack> {
        let size = if others < ROOMY_TASKS { full_size() } else { SMALL_SIZE };
        let spare = spare.filter(|it| it.0.base().get() - it.0.limit().get() >= size);
        spare.map_or_else(|| DefaultStack::new(size).map(Stack), Ok)
    }

    /// The lowest address that checked code may reach.
    pub(crate) fn floor(&self) -> usize {
        self.0.limit().get() + MARGIN
    }

    pub(crate) fn run<T>(&mut self, work: impl FnOnce() -> T) -> T {
        corosensei::on_stack(&mut self.0, work)
    }
}

fn full_size() -> usize {
    FULL_SIZE.min(RATION.load(Ordering::Relaxed))
}

/// Goes one level down a recursion. Only a browser has to do anything for that.
#[inline(always)]
pub(crate) fn deeper<T>(work: impl FnOnce() -> T) -> T {
    work()
}

/// How many more small frames there is room for, beyond what checks of the stack can see.
pub(crate) fn unseen_frames_left() -> isize {
    isize::MAX
}

/// Whether the stack is full though its floor has not been reached.
pub(crate) fn is_spent() -> bool {
    false
}

/// Why no coroutine can run here, if that is so.
pub(crate) fn lack_of_coroutines() -> Option<&'static str> {
    None
}

/// The way back from the coroutine that is running, if one is.
#[derive(Clone, Default)]
pub(crate) struct Suspender(Rc<Cell<Option<WayBack>>>);

type WayBack = NonNull<Yielder<(), ()>>;

impl Suspender {
    pub(crate) fn suspend(&self) {
        if let Some(yielder) = self.0.take() {
            // SAFETY: only a running coroutine stores its yielder here, and `Turn` removes it when
            // that stops for any reason. So this code is on that coroutine, whose yielder is alive.
            unsafe { yielder.as_ref() }.suspend(());
            self.0.set(Some(yielder));
        }
    }
}

pub(crate) struct Coroutine<T>(corosensei::Coroutine<(), (), T>, Suspender);

impl<T: 'static> Coroutine<T> {
    pub(crate) fn new(
        stack: Stack,
        suspender: &Suspender,
        work: impl FnOnce() -> T + 'static,
    ) -> Coroutine<T> {
        let own = suspender.clone();
        let inner = corosensei::Coroutine::with_stack(stack.0, move |yielder, ()| {
            own.0.set(Some(NonNull::from(yielder)));
            work()
        });
        Coroutine(inner, suspender.clone())
    }

    /// Runs it until it is suspended, or else gives its result.
    pub(crate) fn resume(&mut self) -> Option<T> {
        let _turn = Turn(&self.1);
        match self.0.resume(()) {
            CoroutineResult::Yield(()) => None,
            CoroutineResult::Return(result) => Some(result),
        }
    }

    /// It must have finished.
    pub(crate) fn into_stack(self) -> Stack {
        Stack(self.0.into_stack())
    }
}

/// Forgets the way back, after a panic too.
struct Turn<'a>(&'a Suspender);

impl Drop for Turn<'_> {
    fn drop(&mut self) {
        self.0.0.set(None);
    }
}
