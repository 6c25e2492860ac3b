//! Making, reading and "changing" collections, and asking what kind of thing a value is.

mod build;
mod change;
mod equality;
mod lookup;
mod maps;
mod names;
mod predicates;
pub(super) mod queue;
pub(super) mod sorted;
mod transients;
mod typed_vector;

use crate::eval::Part;
use crate::value::{Expected, Operation, Result, Value};

pub(super) const PARTS: &[Part] = &[
    build::NATIVES,
    change::NATIVES,
    equality::NATIVES,
    lookup::NATIVES,
    maps::NATIVES,
    names::NATIVES,
    predicates::NATIVES,
    sorted::NATIVES,
    transients::NATIVES,
    typed_vector::NATIVES,
    Part::Lisp("clojure.core", include_str!("rare.clj")),
];

/// Asks a collection that is not built in for `operation`. If it has none, it is not `expected`.
fn delegate(
    coll: &Value,
    operation: Operation,
    args: &mut [Value],
    expected: Expected,
) -> Result<Value> {
    coll.perform(operation, args).unwrap_or_else(|| Err(coll.is_not(expected)))
}

/// `coll`, with no metadata.
fn without_meta(mut coll: Value) -> Value {
    if coll.notes().is_some_and(|notes| !notes.meta().is_nil()) {
        coll.set_notes(Default::default());
    }
    coll
}
