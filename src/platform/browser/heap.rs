//! Keeps freed small blocks for the next of their size. Most values are small and short-lived, and
//! the standard allocator would merge and split their blocks each time.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::ptr::null_mut;

const GRAIN: usize = 8;
const CLASSES: usize = 72;
/// Small blocks are cut from slabs of this size, which are never given back.
const SLAB: usize = 32 << 10;

thread_local! {
    /// By size in grains. Each free block holds the address of the next.
    static FREE: [Cell<*mut u8>; CLASSES] = const { [const { Cell::new(null_mut()) }; CLASSES] };
}

pub(crate) struct Heap;

#[inline(always)]
fn class_of(layout: Layout) -> Option<usize> {
    Some(layout.size().div_ceil(GRAIN)).filter(|&it| it < CLASSES && layout.align() <= GRAIN)
}

/// # Safety
/// `block` must be unused, aligned to a grain, and of the class's size.
#[inline(always)]
unsafe fn keep(block: *mut u8, class: usize) {
    // SAFETY: a grain has room for an address.
    FREE.with(|free| unsafe { block.cast::<*mut u8>().write(free[class].replace(block)) });
}

/// The first block of a new slab, or null. The others are kept.
#[cold]
#[inline(never)]
fn cut_slab(class: usize) -> *mut u8 {
    // SAFETY: the size is not zero, and the alignment is a power of two.
    let slab = unsafe { System.alloc(Layout::from_size_align_unchecked(SLAB, GRAIN)) };
    let size = class * GRAIN;
    for index in (1..SLAB / size).rev().filter(|_| !slab.is_null()) {
        // SAFETY: the block lies within the slab, and overlaps no other.
        unsafe { keep(slab.add(index * size), class) };
    }
    slab
}

// SAFETY: a block of a class is at least as large and as aligned as any layout of that class, and is
// on a free list only between `dealloc` and `alloc`. All else is the system allocator's.
unsafe impl GlobalAlloc for Heap {
    #[inline(always)]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller keeps the same contract.
        let Some(class) = class_of(layout) else { return unsafe { System.alloc(layout) } };
        FREE.with(|free| {
            let block = free[class].get();
            if block.is_null() {
                return cut_slab(class);
            }
            // SAFETY: `keep` has written the next address there.
            free[class].set(unsafe { block.cast::<*mut u8>().read() });
            block
        })
    }

    #[inline(always)]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        match class_of(layout) {
            // SAFETY: `alloc` gave it for the same layout.
            Some(class) => unsafe { keep(block, class) },
            // SAFETY: the caller keeps the same contract.
            None => unsafe { System.dealloc(block, layout) },
        }
    }

    unsafe fn realloc(&self, block: *mut u8, old: Layout, size: usize) -> *mut u8 {
        // SAFETY: the caller vouches for the size, and for the block's layout. Two live blocks do
        // not overlap.
        unsafe {
            let new = Layout::from_size_align_unchecked(size, old.align());
            if class_of(old).or(class_of(new)).is_none() {
                return System.realloc(block, old, size);
            }
            let moved = self.alloc(new);
            if !moved.is_null() {
                moved.copy_from_nonoverlapping(block, old.size().min(size));
                self.dealloc(block, old);
            }
            moved
        }
    }
}
