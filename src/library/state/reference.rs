//! The functions that work on any reference.

use super::agent::Agent;
use super::atom::Atom;
use super::place::{Place, call_with, checked_meta};
use super::transaction::Ref;
use crate::eval::{Namespace, Var};
use crate::value::{Expected, Map, Operation, Result, Value, Watchers};

fn place(reference: &Value) -> Option<&Place> {
    (reference.downcast::<Atom>().map(|atom| &atom.0))
        .or_else(|| reference.downcast::<Ref>().map(|it| &it.place))
        .or_else(|| reference.downcast::<Agent>().map(|agent| &agent.place))
}

fn watchers(reference: &Value) -> Result<&Watchers> {
    let of_var = || reference.downcast::<Var>().map(Var::watchers);
    let found = place(reference).map(|place| &place.watchers).or_else(of_var);
    found.ok_or_else(|| reference.is_not(Expected::Reference))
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
        return Err(reference.is_not(Expected::MetadataPlace));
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
    value.unwrap_or_else(|| Err(reference.is_not(Expected::Dereferenceable)))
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
        value.unwrap_or_else(|| Err(r#ref.is_not(Expected::Blocking)))?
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
