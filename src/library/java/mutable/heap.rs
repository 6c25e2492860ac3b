//! `PriorityQueue`: a binary heap that moves its items as Java's does, so that ties leave, and the
//! whole prints, in the same order.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use super::{Container, Place, items_of, not_nil, or_empty, order};
use crate::library::native::tracked;
use crate::library::sequences::Comparator;
use crate::value::error::BadJava;
use crate::value::{
    Class, Expected, FromValue, Held, JavaClass, Object, Operation, Result, Trace, Tracer, Value,
};

members! {
    PriorityQueue {
        "new" Static fn() -> Rc<Heap> { Heap::new(Value::Nil) }
            fn(source: Value) -> Rc<Heap> { Heap::from(source)? }
            fn(_capacity: i64, order: Comparator) -> Rc<Heap> { Heap::new(order.0) }
        "offer" Method fn(this: &Heap, item: Value) -> bool { this.add(item)? }
        "peek" Method fn(this: &Heap) -> Option<Value> { this.at(0) }
        "element" Method fn(this: &Heap) -> Value { or_empty(this.at(0))? }
        "poll" Method fn(this: &Heap) -> Option<Value> { this.remove_at(0)? }
        "remove" Method fn(this: &Heap) -> Value { or_empty(this.remove_at(0)?)? }
        "comparator" Method fn(this: &Heap) -> Value { this.comparator.get() }
    }
}

pub(super) struct Heap {
    /// No borrow is held while two are compared.
    items: RefCell<Vec<Held>>,
    comparator: Held,
    changes: Cell<u32>,
}

impl Heap {
    fn new(comparator: Value) -> Rc<Heap> {
        let (items, changes) = Default::default();
        tracked(Heap { items, comparator: Held::new(comparator), changes })
    }

    /// `source` is a capacity, a comparator or a collection.
    fn from(mut source: Value) -> Result<Rc<Heap>> {
        if source.is_number() {
            return Ok(Heap::new(Value::Nil));
        } else if !source.is_instance(JavaClass::Collection) {
            return Ok(Heap::new(Comparator::from_value(&mut source)?.0));
        }
        let own = source.downcast::<Heap>().map(|heap| heap.comparator.get());
        let heap = Heap::new(own.unwrap_or_else(|| super::sorted::comparator_of(&source)));
        heap.refill(items_of(source)?).map(|()| heap)
    }

    fn refill(&self, items: Vec<Value>) -> Result<()> {
        items.iter().try_for_each(not_nil)?;
        let parents = items.len() / 2;
        self.items.replace(items.into_iter().map(Held::new).collect());
        self.changes.set(self.changes.get().wrapping_add(1));
        (0..parents).rev().try_for_each(|index| self.sink(index).map(drop))
    }

    fn at(&self, index: usize) -> Option<Value> {
        self.items.borrow().get(index).map(Held::get)
    }

    /// Whether there are items at both places, and the first ranks as `wanted` against the second.
    fn ranks(&self, i: usize, j: usize, wanted: std::cmp::Ordering) -> Result<bool> {
        let (Some(a), Some(b)) = (self.at(i), self.at(j)) else { return Ok(false) };
        Ok(order(&self.comparator, &a, &b)? == wanted)
    }

    fn swap(&self, i: usize, j: usize) {
        let mut items = self.items.borrow_mut();
        if i.max(j) < items.len() {
            items.swap(i, j);
        }
    }

    fn rise(&self, mut index: usize) -> Result<()> {
        while index > 0 && self.ranks(index, (index - 1) / 2, std::cmp::Ordering::Less)? {
            self.swap(index, (index - 1) / 2);
            index = (index - 1) / 2;
        }
        Ok(())
    }

    /// Gives the index at which the item comes to rest.
    fn sink(&self, mut index: usize) -> Result<usize> {
        use std::cmp::Ordering::Greater;
        loop {
            let left = 2 * index + 1;
            let child = left + usize::from(self.ranks(left, left + 1, Greater)?);
            if !self.ranks(index, child, Greater)? {
                return Ok(index);
            }
            self.swap(index, child);
            index = child;
        }
    }

    fn remove_at(&self, index: usize) -> Result<Option<Value>> {
        let Some(item) = self.at(index) else { return Ok(None) };
        self.items.borrow_mut().swap_remove(index);
        self.changes.set(self.changes.get().wrapping_add(1));
        if self.sink(index)? == index {
            self.rise(index)?;
        }
        Ok(Some(item))
    }
}

impl Container for Heap {
    fn len(&self) -> Result<usize> {
        Ok(self.items.borrow().len())
    }

    fn changes(&self) -> u32 {
        self.changes.get()
    }

    fn next(&self, place: &mut Place) -> Result<Option<Value>> {
        Ok(self.at(place.index).inspect(|_| place.index += 1))
    }

    fn remove_passed(&self, _: &mut Place) -> Result<()> {
        Err(BadJava::HeapIterator.throw_bare(JavaClass::UnsupportedOperationException))
    }

    fn remove(&self, item: &Value) -> Result<bool> {
        let Some(place) = self.place_after(item)? else { return Ok(false) };
        self.remove_at(place.index - 1).map(|_| true)
    }

    fn add(&self, item: Value) -> Result<bool> {
        not_nil(&item)?;
        if self.comparator.is_nil() && !item.is_instance(JavaClass::Comparable) {
            return Err(item.is_not(Expected::Comparable));
        }
        self.items.borrow_mut().push(Held::new(item));
        self.changes.set(self.changes.get().wrapping_add(1));
        self.rise(self.len()? - 1).map(|()| true)
    }

    fn retain(&self, stays: &mut dyn FnMut(&Value) -> Result<bool>) -> Result<bool> {
        let (all, mut kept) = (self.items.borrow().clone(), Vec::new());
        for item in &all {
            kept.extend(stays(item)?.then(|| item.get()));
        }
        let has_shrunk = kept.len() < all.len();
        self.refill(kept).map(|()| has_shrunk)
    }
}

impl Object for Heap {
    fn class(&self) -> Class {
        JavaClass::PriorityQueue.into()
    }

    fn perform(
        &self,
        this: &Value,
        operation: Operation,
        args: &mut [Value],
    ) -> Option<Result<Value>> {
        super::perform(this, operation, args)
    }

    fn trace(&self, tracer: &mut Tracer) {
        self.items.trace(tracer);
        self.comparator.trace(tracer);
    }

    fn break_cycles(&self) {
        drop(self.items.take());
    }
}

object_parameter!(&Heap, Expected::Instance("java.util.PriorityQueue"));
