//! The locks that `locking` takes.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use super::tasks::{Event, TaskId};
use crate::eval::Interpreter;
use crate::value::{Expected, Result, Value, meter};

#[derive(Default)]
struct Lock {
    owner: Cell<Option<TaskId>>,
    released: Event,
}

impl Lock {
    fn is_mine(&self) -> bool {
        self.owner.get() == Some(meter::running_task())
    }

    /// Runs `work` once nobody else has the lock. Its owner may take it again.
    fn holding<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        if self.is_mine() {
            return work();
        }
        self.released.wait("a lock", None, || self.owner.get().is_none())?;
        self.owner.set(Some(meter::running_task()));
        let result = work();
        self.owner.set(None);
        self.released.announce();
        result
    }
}

/// The values whose locks someone has or wants.
#[derive(Default)]
struct Monitors(RefCell<Vec<(Value, Rc<Lock>)>>);

impl Monitors {
    fn lock_of(&self, value: &Value) -> Rc<Lock> {
        let mut monitors = self.0.borrow_mut();
        monitors.retain(|(_, lock)| Rc::strong_count(lock) > 1);
        let known = monitors.iter().find(|(locked, _)| locked.is_identical(value));
        known.map(|(_, lock)| Rc::clone(lock)).unwrap_or_else(|| {
            let lock = Rc::default();
            monitors.push((value.clone(), Rc::clone(&lock)));
            lock
        })
    }
}

natives! { "falken.internal";
    /// Calls `f` while holding the lock of `x`.
    "locking-call" fn(x: &Value, f: &Value) -> Value {
        if x.is_nil() {
            return Err(x.is_not(Expected::Lockable));
        }
        let lock = Interpreter::current().state::<Monitors>().lock_of(x);
        lock.holding(|| f.invoke([]))?
    }
}
