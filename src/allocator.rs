//! An allocator that counts, so that an interpreter can have a memory limit.

use std::alloc::{GlobalAlloc, Layout};

use crate::value::meter;

/// Wraps a global allocator, and charges each allocation to the interpreter that is running on
/// the thread. A memory limit needs it.
///
/// ```
/// #[global_allocator]
/// static ALLOCATOR: falken::Metered<std::alloc::System> = falken::Metered(std::alloc::System);
/// # fn main() {}
/// ```
pub struct Metered<A>(pub A);

/// What to do, in place of aborting, when the system has no more memory. It must not allocate.
pub(crate) static LAST_WORDS: std::sync::OnceLock<fn() -> !> = std::sync::OnceLock::new();

#[inline(always)]
fn granted(memory: *mut u8) -> *mut u8 {
    if memory.is_null() {
        std::hint::cold_path();
        LAST_WORDS.get().inspect(|end| end());
    }
    memory
}

// SAFETY: every method passes its arguments unchanged to the wrapped allocator, and returns its
// result. The count is a thread-local with no destructor, so it neither allocates nor panics.
unsafe impl<A: GlobalAlloc> GlobalAlloc for Metered<A> {
    #[inline(always)]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        meter::charge(layout.size() as isize);
        // SAFETY: the caller keeps the same contract.
        granted(unsafe { self.0.alloc(layout) })
    }

    #[inline(always)]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        meter::charge(layout.size() as isize);
        // SAFETY: the caller keeps the same contract.
        granted(unsafe { self.0.alloc_zeroed(layout) })
    }

    #[inline(always)]
    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        meter::refund(layout.size() as isize);
        // SAFETY: the caller keeps the same contract.
        unsafe { self.0.dealloc(pointer, layout) }
    }

    #[inline(always)]
    unsafe fn realloc(&self, pointer: *mut u8, layout: Layout, new_size: usize) -> *mut u8 {
        meter::charge(new_size as isize - layout.size() as isize);
        // SAFETY: the caller keeps the same contract.
        granted(unsafe { self.0.realloc(pointer, layout, new_size) })
    }
}
