//! Frees the cycles that reference counts cannot.
//!
//! A value can lead back to itself only through something that changes, such as an atom. Those cells
//! are listed here, and the ones that nothing else holds are emptied. That is tried only as a cell is
//! made, once memory has grown by about as much as was walked the last time, and before memory runs
//! out. So it costs a program in proportion to what it allocates, and nothing if it makes no cells.

use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};

use super::{Object, Tracer, meter};

/// How much memory may grow between two collections, at least, unless the limit is near.
const LEAST_GROWTH: isize = 4 << 20;
const LEAST_GROWTH_AT_LIMIT: isize = 256 << 10;
/// How much more it may grow for each value that the last collection looked at and kept.
const GROWTH_PER_VALUE: isize = 64;
/// How many times as much, after a collection that found no cycle.
const PATIENCE_WITHOUT_CYCLES: isize = 4;

#[derive(Default)]
pub(crate) struct Cells {
    all: RefCell<Vec<Weak<dyn Object>>>,
    /// The most bytes that were left at any time that a cell was made, since the last collection.
    most_left: Cell<isize>,
    extra_growth: Cell<isize>,
}

impl Cells {
    #[inline]
    pub(crate) fn add<T: Object>(&self, cell: &Rc<T>) {
        let left = meter::bytes_left();
        let most = self.most_left.get().max(left);
        self.most_left.set(most);
        let growth = (LEAST_GROWTH + self.extra_growth.get()).min(most / 2);
        if most - left > growth.max(LEAST_GROWTH_AT_LIMIT) {
            self.collect();
        }
        if self.all.borrow().len() == self.all.borrow().capacity() {
            self.make_room();
        }
        self.all.borrow_mut().push(Rc::<T>::downgrade(cell));
    }

    #[cold]
    fn make_room(&self) {
        if !self.all.borrow().is_empty() && !meter::is_counting_memory() {
            self.collect();
        }
        let mut all = self.all.borrow_mut();
        all.retain(|cell| cell.strong_count() > 0);
        let alive = all.len();
        all.reserve(alive.max(1024));
    }

    #[cold]
    pub(crate) fn collect(&self) {
        let mut tracer = Tracer::default();
        let cells: Vec<_> = (self.all.borrow().iter().filter_map(Weak::upgrade))
            .filter(|cell| tracer.leads_on(&**cell))
            .collect();
        let is_held = tracer.held_from_outside(&cells);
        let work = tracer.work as isize;
        drop(tracer);
        let before = meter::bytes_left();
        let has_found = is_held.contains(&false);
        cells.iter().zip(is_held).filter(|(_, it)| !it).for_each(|(cell, _)| cell.break_cycles());
        drop(cells);
        self.all.borrow_mut().retain(|cell| cell.strong_count() > 0);
        // What was freed is not walked again.
        let freed = (meter::bytes_left() - before) / size_of::<super::Value>() as isize;
        let patience = if has_found { 1 } else { PATIENCE_WITHOUT_CYCLES };
        self.extra_growth.set((work - freed).max(0) * GROWTH_PER_VALUE * patience);
        self.most_left.set(meter::bytes_left());
    }

    /// How much more memory the running program may take.
    pub(crate) fn bytes_left() -> usize {
        meter::bytes_left().try_into().unwrap_or(0)
    }

    pub(crate) fn alive(&self) -> Vec<Rc<dyn Object>> {
        self.all.borrow().iter().filter_map(Weak::upgrade).collect()
    }
}
