//! Sequences, lazy and eager, and the functions that make functions.
//!
//! A lazy function realises exactly as much as the JVM's does, chunks included. Each takes its
//! collection by value and walks it with a [`Cursor`], so a pipeline that nobody keeps makes no
//! cells. The arities that give transducers are in `transducers.clj`.

pub(super) mod applying;
mod cutting;
mod functions;
mod joining;
mod mapping;
mod reducing;
mod sorting;
mod sources;
mod stepping;
mod transducing;
mod zipping;

pub(super) use applying::are_distinct;
pub(super) use functions::{call_with, function, function_of};
pub(super) use reducing::{conj_function, each, each_entry, gather_entries, unextended};
pub(super) use sorting::Comparator;
pub(super) use transducing::transduce;
pub(super) use zipping::Pairs;

use crate::eval::{Interpreter, Part};
use crate::value::seq::{Holding, Step};
use crate::value::{Fault, FromValue, JavaClass, LazySeq, Result, Trace, Value, number};

pub(super) const PARTS: &[Part] = &[
    cutting::NATIVES,
    functions::NATIVES,
    joining::NATIVES,
    mapping::NATIVES,
    reducing::NATIVES,
    sorting::NATIVES,
    sources::NATIVES,
    stepping::NATIVES,
    transducing::NATIVES,
    Part::Lisp("clojure.core", include_str!("derived.clj")),
    Part::Lisp("falken.internal", include_str!("transducers.clj")),
];

/// A lazy sequence with no chunks, which ends when `next` gives `None`.
#[inline]
fn one_by_one<S: Trace + 'static>(
    held: S,
    next: impl FnMut(&mut S) -> Result<Option<Value>> + 'static,
) -> Value {
    one_by_one_of(JavaClass::LazySeq, held, next)
}

/// The same, for a sequence of another class on the JVM, through which no cycle is found.
#[inline]
pub(super) fn one_by_one_as(
    class: JavaClass,
    mut next: impl FnMut() -> Result<Option<Value>> + 'static,
) -> Value {
    LazySeq::of_class(class, move |_: &mut Vec<Value>| next().map(Step::from))
}

/// A lazy sequence whose generator is a closure, with the values that it works on kept where a cycle
/// through them can be found.
#[inline]
pub(super) fn lazy_of<S: Trace + 'static>(
    held: S,
    step: impl FnMut(&mut S, &mut Vec<Value>) -> Result<Step> + 'static,
) -> Value {
    LazySeq::of(Holding(held, step))
}

/// The same for `one_by_one_as`.
#[inline]
pub(super) fn one_by_one_of<S: Trace + 'static>(
    class: JavaClass,
    held: S,
    mut next: impl FnMut(&mut S) -> Result<Option<Value>> + 'static,
) -> Value {
    let step = move |held: &mut S, _: &mut Vec<Value>| next(held).map(Step::from);
    LazySeq::of_class(class, Holding(held, step))
}

/// The empty list in place of nil.
fn or_empty(items: Value) -> Value {
    if items.is_nil() { Value::EmptyList } else { items }
}

/// For a function that the JVM casts before it has anything to call it on.
#[inline]
fn check_callable(f: &Value) -> Result<()> {
    let is_callable =
        matches!(f, Value::Closure(_) | Value::Native(_)) || f.is_instance(JavaClass::IFn);
    if is_callable { Ok(()) } else { Err(Fault::NotCallable(f.clone()).throw()) }
}

/// What the function `name` of `transducers.clj` makes of `args`.
fn in_lisp<const N: usize>(name: &str, mut args: [Value; N]) -> Result<Value> {
    Interpreter::current().call("falken.internal", name, &mut args)
}

/// How many items to take or drop: none for a negative number, and a fraction counts as one more.
#[derive(Clone, Copy)]
struct Count(usize);

impl Count {
    #[inline]
    fn of(n: &Value) -> Result<Count> {
        Ok(Count(match n {
            Value::Long(n) => number::as_count(*n).unwrap_or(0),
            _ => number::to_double(n)?.ceil() as usize,
        }))
    }
}

impl FromValue<'_> for Count {
    fn from_value(argument: &mut Value) -> Result<Count> {
        Count::of(argument)
    }
}
