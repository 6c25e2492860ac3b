//! Drops long and deep values on a bounded stack.
//!
//! Invariant: every type through which values can nest without limit keeps them as [`Held`],
//! or hands them to [`release`] when it is dropped.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::mem::ManuallyDrop;

use super::Value;

/// How deep drops may nest before the rest is put off. It suits a host's small stack too.
const MAX_NESTING: u32 = 64;

thread_local! {
    static NESTING: Cell<u32> = const { Cell::new(0) };
    static ANY_PUT_OFF: Cell<bool> = const { Cell::new(false) };
    static PUT_OFF: RefCell<Vec<Box<dyn Any>>> = const { RefCell::new(Vec::new()) };
}

/// A value inside another one.
#[derive(Clone, Default)]
pub(crate) struct Held(ManuallyDrop<Value>);

impl Held {
    #[inline(always)]
    pub(crate) fn new(value: Value) -> Held {
        Held(ManuallyDrop::new(value))
    }

    #[inline(always)]
    pub(crate) fn get(&self) -> Value {
        Value::clone(&self.0)
    }
}

impl std::ops::Deref for Held {
    type Target = Value;

    #[inline(always)]
    fn deref(&self) -> &Value {
        &self.0
    }
}

impl std::ops::DerefMut for Held {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Value {
        &mut self.0
    }
}

impl Drop for Held {
    #[inline(always)]
    fn drop(&mut self) {
        self.0.take().let_go(release);
    }
}

#[inline(never)]
pub(super) fn release<T: 'static>(contents: T) {
    let nesting = NESTING.get();
    if nesting >= MAX_NESTING {
        return put_off(Box::new(contents));
    }
    NESTING.set(nesting + 1);
    drop(contents);
    if nesting == 0 && ANY_PUT_OFF.get() {
        drain();
    }
    NESTING.set(nesting);
}

#[cold]
fn put_off(contents: Box<dyn Any>) {
    ANY_PUT_OFF.set(true);
    // While the thread is ending the list may be gone; the contents are then leaked.
    let contents = ManuallyDrop::new(contents);
    let _ = PUT_OFF.try_with(|list| list.borrow_mut().push(ManuallyDrop::into_inner(contents)));
}

#[cold]
fn drain() {
    while let Ok(Some(contents)) = PUT_OFF.try_with(|list| list.borrow_mut().pop()) {
        drop(contents);
    }
    ANY_PUT_OFF.set(false);
}
