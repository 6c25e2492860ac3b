//! Atoms and volatiles.

use std::cell::RefCell;
use std::rc::Rc;

use super::place::{Place, call_with};
use crate::library::native::tracked;
use crate::value::{
    Class, Expected, JavaClass, Object, Operation, Result, Trace, Tracer, Value, Vector, print,
};

pub(super) struct Atom(pub(super) Place);

impl Object for Atom {
    fn class(&self) -> Class {
        JavaClass::Atom.into()
    }

    fn perform(
        &self,
        _: &Value,
        operation: Operation,
        args: &mut [Value],
    ) -> Option<Result<Value>> {
        self.0.perform(operation, args)
    }

    fn trace(&self, tracer: &mut Tracer) {
        self.0.trace(tracer);
    }

    fn break_cycles(&self) {
        self.0.clear();
    }
}

#[inline]
fn place_of(atom: &Value) -> Result<&Place> {
    atom.downcast::<Atom>().map(|atom| &atom.0).ok_or_else(|| atom.is_not(Expected::Atom))
}

/// Stores `new`, unless the atom no longer holds what was `expected`, and returns the value before.
#[inline]
fn store(
    atom: &Value,
    place: &Place,
    expected: Option<&Value>,
    new: &Value,
) -> Result<Option<Value>> {
    let is_watched = !place.watchers.is_empty();
    if is_watched {
        place.watchers.validate(new)?;
    }
    if expected.is_some_and(|expected| !place.holds(expected)) {
        return Ok(None);
    }
    let old = place.replace(new.clone());
    if is_watched {
        place.watchers.notify(atom, &old, new)?;
    }
    Ok(Some(old))
}

/// The values before and after. If another task changes the atom meanwhile, `function` runs again.
#[inline]
fn swap(atom: &Value, function: &Value, args: &[Value]) -> Result<(Value, Value)> {
    let place = place_of(atom)?;
    loop {
        let seen = place.get();
        let new = call_with(function, seen.clone(), args)?;
        if let Some(old) = store(atom, place, Some(&seen), &new)? {
            return Ok((old, new));
        }
    }
}

struct Volatile(RefCell<Value>);

impl Object for Volatile {
    fn class(&self) -> Class {
        JavaClass::Volatile.into()
    }

    fn perform(
        &self,
        _: &Value,
        operation: Operation,
        args: &mut [Value],
    ) -> Option<Result<Value>> {
        match (operation, args) {
            (Operation::Deref, []) => Some(Ok(self.0.borrow().clone())),
            (Operation::Status, _) => Some(Ok(print::status("ready", self.0.borrow().clone()))),
            _ => None,
        }
    }

    fn trace(&self, tracer: &mut Tracer) {
        self.0.trace(tracer);
    }

    fn break_cycles(&self) {
        self.0.take();
    }
}

object_parameter!(&Volatile, Expected::Volatile);

natives! { "clojure.core";
    /// A place that holds one value, at first `x`. Read it with `@`, and change it with `swap!` or
    /// `reset!`. The options are `:validator f` and `:meta map`.
    ///
    /// (let [n (atom 0)] (swap! n inc) @n) => 1
    "atom" fn(x: Value; options) -> Rc<Atom> {
        tracked(Atom(Place::new(x, options)?))
    }

    /// Sets the atom to (f its-value args...), and returns the new value. `f` may be called more
    /// than once, so it should do nothing but compute.
    ///
    /// (swap! (atom 1) + 10) => 11
    /// (swap! (atom {}) assoc :n 8) => {:n 8}
    "swap!" fn(atom: &Value, f: &Value; args) -> Value {
        swap(atom, f, args)?.1
    }

    /// Like `swap!`, but returns a vector of the values before and after.
    ///
    /// (swap-vals! (atom 1) inc) => [1 2]
    "swap-vals!" fn(atom: &Value, f: &Value; args) -> Vector {
        let (old, new) = swap(atom, f, args)?;
        Vector::pair(old, new)
    }

    /// Sets the atom to `newval`, whatever it held, and returns `newval`.
    ///
    /// (reset! (atom 1) 5) => 5
    "reset!" fn(atom: &Value, newval: Value) -> Value {
        store(atom, place_of(atom)?, None, &newval)?;
        newval
    }

    /// Like `reset!`, but returns a vector of the values before and after.
    "reset-vals!" fn(atom: &Value, newval: Value) -> Vector {
        Vector::pair(store(atom, place_of(atom)?, None, &newval)?.into(), newval)
    }

    /// Sets the atom to `newval` only if what it holds is `identical?` to `oldval`, and says
    /// whether it did.
    "compare-and-set!" fn(atom: &Value, oldval: &Value, newval: &Value) -> bool {
        store(atom, place_of(atom)?, Some(oldval), newval)?.is_some()
    }

    /// Like an atom with no validator, watches or retries. Change it with `vswap!` or `vreset!`.
    ///
    /// (let [n (volatile! 0)] (vswap! n inc) @n) => 1
    "volatile!" fn(val: Value) -> Rc<Volatile> {
        tracked(Volatile(RefCell::new(val)))
    }

    /// Sets the volatile to `newval`, and returns `newval`.
    "vreset!" fn(vol: &Volatile, newval: Value) -> Value {
        vol.0.replace(newval.clone());
        newval
    }

    /// True when `x` is a volatile.
    "volatile?" fn(x: &Value) -> bool {
        x.downcast::<Volatile>().is_some()
    }
}
