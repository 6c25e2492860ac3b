//! Cloning and dropping a value without a jump table.
//!
//! The derived versions cost an indirect jump each, and nothing is done more often. Here one
//! comparison of the tag tells a counted value, whose count is then reached through the payload.
//!
//! That rests on two layouts. `Value` is `repr(u64)`: a tag, then the payload. An `Rc` points at
//! its strong count; the standard library does not promise so, and [`check_layout`] makes sure.

use std::cell::{Cell, UnsafeCell};
use std::mem::ManuallyDrop;
use std::rc::Rc;

use super::{Closure, Held, Value};

/// The tag of `Value::Big`, the first variant whose payload is an `Rc`.
pub(super) const FIRST_COUNTED: u64 = 14;

/// Panics, before any value is cloned, if this compiler lays an `Rc` out in another way.
pub(crate) fn check_layout() {
    let probe = Rc::new(Held::default());
    let copies = [Rc::clone(&probe), Rc::clone(&probe)].map(Value::Reduced);
    assert_eq!(copies[0].count_cell().map(Cell::get), Some(3), "an Rc has an unexpected layout");
}

/// Each counted variant holds one thin pointer and nothing else. The match has no `_`, so a new
/// variant must be listed.
const _: fn(&Value) = |value| {
    const fn is_pointer<T>(_: &T) {
        const {
            assert!(
                size_of::<T>() == size_of::<usize>()
                    && size_of::<Option<T>>() == size_of::<usize>()
            )
        }
    }
    match value {
        Value::Big(it) => is_pointer(it),
        Value::Str(it) => is_pointer(it),
        Value::Keyword(it) => is_pointer(it),
        Value::Symbol(it) => is_pointer(it),
        Value::Cons(it) => is_pointer(it),
        Value::Lazy(it) => is_pointer(it),
        Value::View(it) => is_pointer(it),
        Value::Vector(it) => is_pointer(it),
        Value::Map(it) => is_pointer(it),
        Value::Set(it) => is_pointer(it),
        Value::Closure(it) => is_pointer(it),
        Value::Reduced(it) => is_pointer(it),
        Value::Object(it) => is_pointer(it),
        Value::Nil
        | Value::False
        | Value::True
        | Value::EmptyList
        | Value::Native(_)
        | Value::Char(_) => {}
        Value::Long(_)
        | Value::Integer(_)
        | Value::Short(_)
        | Value::Byte(_)
        | Value::SmallBigInt(_) => {}
        Value::Double(_) | Value::Float(_) | Value::SmallRatio(_) => {}
    }
};

impl Clone for Value {
    #[inline(always)]
    fn clone(&self) -> Self {
        // SAFETY: an inline variant is plain data, and a counted one has its count raised below on
        // behalf of this copy.
        let copy = unsafe { std::ptr::read(self) };
        if let Some(count) = copy.count_cell() {
            // Each reference takes memory, so the count cannot overflow.
            count.set(count.get().wrapping_add(1));
        }
        copy
    }
}

impl Value {
    #[inline(always)]
    fn count_cell(&self) -> Option<&Cell<usize>> {
        let words = std::ptr::from_ref(self);
        // SAFETY: the first eight bytes are the tag. From `FIRST_COUNTED` on, an `Rc` follows, alone
        // or in a transparent wrapper, and the count that it points at lives as long as `self`.
        unsafe {
            let tag = words.cast::<u64>();
            (*tag >= FIRST_COUNTED).then(|| *tag.add(1).cast::<&Cell<usize>>())
        }
    }

    /// Drops the value, with no call unless this was the last reference to something.
    #[inline(always)]
    pub(crate) fn discard(self) {
        self.let_go(free);
    }

    /// Gives up this reference or, if it is the last, hands it to `last`.
    #[inline(always)]
    pub(super) fn let_go(self, last: fn(Value)) {
        let this = ManuallyDrop::new(self);
        match this.count_cell() {
            None => {}
            Some(count) if count.get() > 1 => count.set(count.get() - 1),
            Some(_) => last(ManuallyDrop::into_inner(this)),
        }
    }

    /// Empties a place that is not read again, unless what it holds needs no dropping.
    #[inline(always)]
    pub(crate) fn vacate(&mut self) {
        if self.count_cell().is_some() {
            self.take().discard();
        }
    }

    /// Assigns, as cheaply as [`Value::discard`] drops.
    #[inline(always)]
    pub(crate) fn set(&mut self, value: Value) {
        std::mem::replace(self, value).discard();
    }

    /// What identifies a counted value.
    #[inline]
    pub(crate) fn address(&self) -> Option<usize> {
        match self {
            Value::Object(object) => Some(object.address()),
            Value::Native(native) => Some(std::ptr::from_ref(*native).addr()),
            _ => self.count_cell().map(|count| std::ptr::from_ref(count).addr()),
        }
    }
}

#[inline(never)]
fn free(value: Value) {
    drop(value);
}

/// A changeable value that is read by cloning, with no borrow to keep track of.
#[derive(Default)]
pub(crate) struct ValueCell(UnsafeCell<Value>);

impl ValueCell {
    #[inline(always)]
    pub(crate) fn get(&self) -> Value {
        // SAFETY: cloning runs no other code, so nothing writes to the cell meanwhile.
        unsafe { (*self.0.get()).clone() }
    }

    /// The value, if it is a function written in Lisp.
    #[inline(always)]
    pub(crate) fn closure(&self) -> Option<Rc<Closure>> {
        // SAFETY: as for `get`.
        if let Value::Closure(closure) = unsafe { &*self.0.get() } {
            Some(Rc::clone(closure))
        } else {
            None
        }
    }

    pub(crate) fn replace(&self, value: Value) -> Value {
        // SAFETY: no reference into the cell outlives a method of it.
        unsafe { self.0.get().replace(value) }
    }
}
