//! What atoms, refs and agents have in common, and the functions that work on any reference.

use std::cell::{Cell, RefCell};
use std::time::Duration;

use super::agent::Agent;
use super::atom::Atom;
use super::tasks;
use super::transaction::Ref;
use crate::eval::{Namespace, Var};
use crate::value::{Exception, JavaClass, Map, Operation, Result, Value, Watchers, print};

/// Whoever finds the same value this many times running is probably waiting for another.
const LOOKS_PER_TURN: u32 = 2000;

/// A value that can be replaced, under the eyes of a validator and watches.
#[derive(Default)]
pub(super) struct Place {
    value: RefCell<Value>,
    pub(super) watchers: Watchers,
    meta: RefCell<Value>,
    looks: Cell<u32>,
}

impl Place {
    /// `options` are keywords and values, among which `:meta` and `:validator` count.
    pub(super) fn new(value: Value, options: &[Value]) -> Result<Place> {
        if let [.., last] = options
            && options.len() % 2 == 1
        {
            let message = format!("No value supplied for key: {}", print::to_str(last)?);
            return Err(Exception::new(JavaClass::IllegalArgumentException, message)
                .with_hint(
                    "a reference holds one value; to hold several, put them in a vector or a map.",
                )
                .throw());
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

/// The value after the last `:name` among `options`, or nil.
pub(super) fn option(options: &[Value], name: &str) -> Value {
    let key = Value::keyword(name);
    let found = options.chunks_exact(2).rfind(|pair| pair[0].is_identical(&key));
    found.map_or(Value::Nil, |pair| pair[1].clone())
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

fn place(reference: &Value) -> Option<&Place> {
    (reference.downcast::<Atom>().map(|atom| &atom.0))
        .or_else(|| reference.downcast::<Ref>().map(|it| &it.place))
        .or_else(|| reference.downcast::<Agent>().map(|agent| &agent.place))
}

fn watchers(reference: &Value) -> Result<&Watchers> {
    let of_var = || reference.downcast::<Var>().map(Var::watchers);
    let found = place(reference).map(|place| &place.watchers).or_else(of_var);
    found.ok_or_else(|| reference.is_not("an atom, a ref, an agent or a var"))
}

fn checked_meta(meta: Value) -> Result<Value> {
    if matches!(meta, Value::Nil | Value::Map(_)) { Ok(meta) } else { Err(meta.is_not("a map")) }
}

fn reset_meta(reference: &Value, meta: Value) -> Result<Value> {
    let meta = checked_meta(meta)?;
    let as_map = || if let Value::Map(map) = &meta { map.clone() } else { Map::default() };
    if let Some(place) = place(reference) {
        place.meta.replace(meta.clone());
    } else if let Some(var) = reference.downcast::<Var>() {
        var.set_meta(as_map());
    } else if let Some(namespace) = reference.downcast::<Namespace>() {
        namespace.meta.replace(meta.clone());
    } else {
        return Err(reference.is_not("a var, a namespace, an atom, a ref or an agent"));
    }
    Ok(meta)
}

fn deref(reference: &Value) -> Result<Value> {
    if let Some(atom) = reference.downcast::<Atom>() {
        return atom.0.look();
    }
    if let Value::Reduced(inner) = reference {
        return Ok(inner.get());
    }
    let value = reference.perform(Operation::Deref, &mut []);
    value.unwrap_or_else(|| Err(reference.is_not("an atom or another reference")))
}

natives! { "clojure.core";
    /// The value that an atom, a var, a ref, an agent or a volatile holds now; `@x` is short for
    /// `(deref x)`. It computes a delay, and waits for a future or a promise: for at most
    /// `timeout-ms`, after which it gives `timeout-val`.
    ///
    /// (deref (atom 8)) => 8
    /// (deref (promise) 1 :late) => :late
    "deref" fn(r#ref: &Value) -> Value {
        deref(r#ref)?
    } fn(r#ref: &Value, timeout_ms: i64, timeout_val: Value) -> Value {
        let value = r#ref.perform(Operation::Deref, &mut [timeout_ms.into(), timeout_val]);
        value.unwrap_or_else(|| Err(r#ref.is_not("a future or a promise")))?
    }

    /// Has (f key reference old-value new-value) called after each change of an atom, a ref, an
    /// agent or a var. It takes the place of any watch with the same `key`. Returns the reference.
    "add-watch" fn(reference: Value, key: Value, f: Value) -> Value {
        watchers(&reference)?.set_watch(key, Some(f))?;
        reference
    }

    /// Removes the watch that was added with `key`, and returns the reference.
    "remove-watch" fn(reference: Value, key: Value) -> Value {
        watchers(&reference)?.set_watch(key, None)?;
        reference
    }

    /// From now on, a change of the reference fails unless `validator-fn` gives a true value for
    /// the new value. It must accept the present one too. Nil removes the validator.
    "set-validator!" fn(iref: &Value, validator_fn: Value) -> () {
        watchers(iref)?.set_validator(validator_fn, &deref(iref)?)?
    }

    /// The reference's validator, or nil.
    "get-validator" fn(iref: &Value) -> Value {
        watchers(iref)?.validator.borrow().clone()
    }

    /// Sets the metadata of a var, a namespace, an atom, a ref or an agent to
    /// (f its-metadata args...), and returns that.
    "alter-meta!" fn(iref: &Value, f: &Value; args) -> Value {
        reset_meta(iref, call_with(f, iref.meta()?, args)?)?
    }

    /// Replaces the metadata of a var, a namespace, an atom, a ref or an agent, and returns it.
    "reset-meta!" fn(iref: &Value, metadata_map: Value) -> Value {
        reset_meta(iref, metadata_map)?
    }
}
