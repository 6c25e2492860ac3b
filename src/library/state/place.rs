//! What atoms, refs and agents have in common.

use std::cell::{Cell, RefCell};
use std::time::Duration;

use super::tasks;
use crate::library::native::option;
use crate::value::error::BadState;
use crate::value::{Expected, JavaClass, Operation, Result, Value, Watchers, print, trace_fields};

/// Whoever finds the same value this many times running is probably waiting for another.
const LOOKS_PER_TURN: u32 = 2000;

/// A value that can be replaced, under the eyes of a validator and watches.
#[derive(Default)]
pub(super) struct Place {
    value: RefCell<Value>,
    pub(super) watchers: Watchers,
    pub(super) meta: RefCell<Value>,
    looks: Cell<u32>,
}

trace_fields!(Place: value, watchers, meta);

impl Place {
    /// `options` are keywords and values, among which `:meta` and `:validator` count.
    pub(super) fn new(value: Value, options: &[Value]) -> Result<Place> {
        if let [.., last] = options
            && options.len() % 2 == 1
        {
            let message = format!("No value supplied for key: {}", print::to_str(last)?);
            return Err(BadState::SeveralValues.throw(JavaClass::IllegalArgumentException, message));
        }
        let place = Place::default();
        if !options.is_empty() {
            place.meta.replace(checked_meta(option(options, "meta"))?);
            place.watchers.set_validator(option(options, "validator"), &value)?;
        }
        place.value.replace(value);
        Ok(place)
    }

    #[inline]
    pub(super) fn get(&self) -> Value {
        self.value.borrow().clone()
    }

    #[inline]
    pub(super) fn holds(&self, value: &Value) -> bool {
        self.value.borrow().is_identical(value)
    }

    /// Stores `value` with no word to the watchers, and returns the one before.
    #[inline]
    pub(super) fn replace(&self, value: Value) -> Value {
        self.looks.set(0);
        self.value.replace(value)
    }

    /// What `deref` gives.
    #[inline]
    pub(super) fn look(&self) -> Result<Value> {
        self.looks.set((self.looks.get() + 1) % LOOKS_PER_TURN);
        if self.looks.get() == 0 {
            tasks::sleep(Duration::ZERO)?;
        }
        Ok(self.get())
    }

    pub(super) fn perform(&self, operation: Operation, args: &[Value]) -> Option<Result<Value>> {
        match (operation, args) {
            (Operation::Deref, []) => Some(self.look()),
            (Operation::Meta, _) => Some(Ok(self.meta.borrow().clone())),
            (Operation::Status, _) => Some(Ok(print::status("ready", self.get()))),
            _ => None,
        }
    }

    pub(super) fn clear(&self) {
        drop((self.value.take(), self.meta.take()));
        self.watchers.clear();
    }
}

/// Calls `function` with `first` and then `others`, which are kept for another try.
#[inline]
pub(super) fn call_with(function: &Value, first: Value, others: &[Value]) -> Result<Value> {
    match others {
        [] => function.invoke([first]),
        [second] => function.invoke([first, second.clone()]),
        [second, third] => function.invoke([first, second.clone(), third.clone()]),
        _ => function
            .call(&mut [first].into_iter().chain(others.iter().cloned()).collect::<Vec<_>>()),
    }
}

pub(super) fn checked_meta(meta: Value) -> Result<Value> {
    if matches!(meta, Value::Nil | Value::Map(_)) {
        Ok(meta)
    } else {
        Err(meta.is_not(Expected::Map))
    }
}
