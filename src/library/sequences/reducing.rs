//! Functions that walk a sequence to one answer.

use super::{check_callable, function, lazy_of};
use crate::library::polymorphism::reduce_by_extension;
use crate::value::seq::Step;
use crate::value::{Cursor, JavaClass, Operation, Result, Value, Vector, meter};

natives! { "clojure.core";
    /// Combines the items into one value: calls `f` with `val` and the first item, then with that
    /// result and the second item, and so on. Without `val` it starts from the first item, and an
    /// empty collection gives `(f)`. A result wrapped in `reduced` ends it early.
    ///
    /// (reduce + [1 2 3]) => 6
    /// (reduce conj [] '(1 2)) => [1 2]
    "reduce" fn(f: &Value, coll: Value) -> Value {
        if let Some(result) = by_itself(&coll, Operation::Reduce, || [f.clone()]) {
            return result;
        }
        check_reducer(f, &coll)?;
        let mut items = Cursor::new(coll);
        match items.next()? {
            Some(first) => fold(f, first, items)?,
            None => f.invoke([])?,
        }
    } fn(f: &Value, val: Value, coll: Value) -> Value {
        reduce(f, val, coll)?
    }

    /// Like `reduce`, but `f` gets the result so far, a key and its value. A vector's keys are its
    /// indexes.
    ///
    /// (reduce-kv (fn [m k v] (assoc m v k)) {} {:a 1}) => {1 :a}
    "reduce-kv" fn(f: &Value, init: Value, coll: Value) -> Value {
        if let Some(result) = by_itself(&coll, Operation::ReduceEntries, || [f.clone(), init.clone()]) {
            return result;
        }
        let mut result = init;
        each_entry(coll, |key, value| {
            result = f.invoke([result.take(), key, value])?;
            Ok(!is_reduced(&result))
        })?;
        result.unreduced()
    }

    /// A lazy sequence of the results that `reduce` would have along the way.
    ///
    /// (reductions + [1 2 3]) => (1 3 6)
    "reductions" fn(f: Value, coll: Value) -> Value {
        lazy_of((f, coll), |(f, coll), _| {
            let items = coll.take().seq()?;
            Ok(Step::Rest(match items {
                Value::Nil => Value::list([f.invoke([])?]),
                _ => reductions(f.take(), items.first()?, items.rest()?)?,
            }))
        })
    } fn(f: Value, init: Value, coll: Value) -> Value {
        reductions(f, init, coll)?
    }

    /// Wraps `x` so that `reduce` stops, and gives `x`.
    ///
    /// (reduce (fn [sum x] (if (> sum 2) (reduced sum) (+ sum x))) (range)) => 3
    "reduced" fn(x: Value) -> Value {
        Value::reduced(x)
    }

    /// True when `x` was wrapped by `reduced`.
    "reduced?" fn(x: &Value) -> bool {
        is_reduced(x)
    }

    /// Wraps `x` with `reduced`, unless it is wrapped already.
    "ensure-reduced" fn(x: Value) -> Value {
        if is_reduced(&x) { x } else { Value::reduced(x) }
    }

    /// The value inside `x` if that was wrapped by `reduced`, or else `x` itself.
    "unreduced" fn(x: Value) -> Value {
        x.unreduced()
    }

    /// The first result of `pred` on an item that is neither false nor nil; nil if there is none.
    /// With a set as `pred` it looks for a member.
    ///
    /// (some even? [1 2 3]) => true
    /// (some #{5} [4 5 6]) => 5
    "some" fn(pred: &Value, coll: Value) -> Value {
        some(pred, coll)?
    }

    /// True when no item passes `pred`.
    ///
    /// (not-any? even? [1 3]) => true
    "not-any?" fn(pred: &Value, coll: Value) -> bool {
        some(pred, coll)?.is_nil()
    }

    /// True when all the items pass `pred`, as they do in an empty collection.
    ///
    /// (every? odd? [1 3]) => true
    "every?" fn(pred: &Value, coll: Value) -> bool {
        every(pred, coll)?
    }

    /// True when at least one item fails `pred`.
    "not-every?" fn(pred: &Value, coll: Value) -> bool {
        !every(pred, coll)?
    }
}

#[inline(always)]
pub(super) fn is_reduced(value: &Value) -> bool {
    matches!(value, Value::Reduced(_))
}

/// Whether it is anything but nil or one of Clojure's own collections.
#[inline]
fn may_reduce_itself(coll: &Value) -> bool {
    match coll {
        Value::Map(map) => map.record_type().is_some(),
        Value::Nil | Value::Vector(_) | Value::Set(_) => false,
        _ => !coll.is_seq(),
    }
}

/// What the collection gives, if it has a way of its own to be reduced.
#[inline]
fn by_itself<const N: usize>(
    coll: &Value,
    operation: Operation,
    args: impl Fn() -> [Value; N],
) -> Option<Result<Value>> {
    may_reduce_itself(coll).then_some(())?;
    coll.perform(operation, &mut args()).or_else(|| reduce_by_extension(coll, operation, &args()))
}

/// For `vec` and `set`, which do not ask `CollReduce`: the same items, past any extension of that.
#[inline]
pub(in crate::library) fn unextended(coll: Value) -> Result<Value> {
    let is_walked = may_reduce_itself(&coll) && !coll.is_instance(JavaClass::IReduceInit);
    if is_walked { coll.seq() } else { Ok(coll) }
}

pub(super) fn reduce(f: &Value, init: Value, coll: Value) -> Result<Value> {
    if let Some(result) = by_itself(&coll, Operation::Reduce, || [f.clone(), init.clone()]) {
        return result;
    }
    check_reducer(f, &coll)?;
    fold(f, init, Cursor::new(coll))
}

/// A collection that reduces itself casts `f` first, even if it will not call it.
#[inline]
fn check_reducer(f: &Value, coll: &Value) -> Result<()> {
    use JavaClass::*;
    let classes =
        [PersistentVector, PersistentList, VectorSeq, ArraySeq, StringSeq, LongRange, Repeat];
    let is_cast = !matches!(f, Value::Closure(_) | Value::Native(_) | Value::Nil)
        && classes.into_iter().any(|class| coll.is_instance(class));
    if is_cast { check_callable(f) } else { Ok(()) }
}

#[inline]
fn fold(f: &Value, mut result: Value, mut items: Cursor) -> Result<Value> {
    while let Some(item) = items.next()? {
        result = f.invoke([result, item])?;
        if is_reduced(&result) {
            return Ok(result.unreduced());
        }
    }
    Ok(result)
}

/// Visits every item of something that `reduce` accepts, which need not be seqable.
#[inline]
pub(in crate::library) fn each(
    mut coll: Value,
    mut visit: impl FnMut(Value) -> Result<()>,
) -> Result<()> {
    if may_reduce_itself(&coll) {
        coll = gather(coll)?;
    }
    let mut items = Cursor::new(coll);
    while let Some(item) = items.next()? {
        visit(item)?;
    }
    Ok(())
}

/// `conj`, as a reducing function.
pub(in crate::library) fn conj_function() -> Value {
    function(|args| match args {
        [coll, items @ ..] => coll.take().conj_all(items),
        [] => Ok(Vector::default().into()),
    })
}

/// A vector of the items of an object that reduces itself, or else the object.
fn gather(object: Value) -> Result<Value> {
    let args = || [conj_function(), Vector::default().into()];
    by_itself(&object, Operation::Reduce, args).unwrap_or(Ok(object))
}

/// The entries of something that has its own way with `reduce-kv`, or else the thing itself.
pub(in crate::library) fn gather_entries(coll: &Value) -> Result<Value> {
    let add =
        |args: &mut [Value]| match args {
            [all, key, value] => all.take().conj(Vector::entry(key.take(), value.take()).into()),
            _ => Err(JavaClass::IllegalArgumentException
                .throw("`kv-reduce` must pass a key and a value")),
        };
    let args = || [function(add), Vector::default().into()];
    by_itself(coll, Operation::ReduceEntries, args).map_or(Ok(coll.clone()), |all| all?.seq())
}

/// Visits each key and value of a map, a vector or a sequence of entries, while `visit` says true.
#[inline]
pub(in crate::library) fn each_entry(
    coll: Value,
    mut visit: impl FnMut(Value, Value) -> Result<bool>,
) -> Result<()> {
    let mut visit = |key, value| meter::check().and_then(|()| visit(key, value));
    match &coll {
        Value::Map(map) => {
            for (key, value) in map.iter() {
                if !visit(key.clone(), value.clone())? {
                    break;
                }
            }
        }
        Value::Vector(vector) if vector.class() != JavaClass::MapEntry => {
            for (index, item) in vector.iter().enumerate() {
                if !visit(index.into(), item.clone())? {
                    break;
                }
            }
        }
        _ => {
            let mut entries = Cursor::new(coll);
            while let Some(entry) = entries.next()?
                && visit(entry.half_of_entry(0)?, entry.half_of_entry(1)?)?
            {}
        }
    }
    Ok(())
}

fn reductions(f: Value, init: Value, coll: Value) -> Result<Value> {
    if is_reduced(&init) {
        return Ok(Value::list([init.unreduced()]));
    }
    let later = lazy_of((f, (init.clone(), Cursor::new(coll))), |(f, (result, items)), _| {
        let Some(item) = items.next()? else { return Ok(Step::End) };
        *result = f.invoke([result.take(), item])?;
        Ok(match is_reduced(result) {
            true => Step::Rest(Value::list([result.take().unreduced()])),
            false => Step::Item(result.clone()),
        })
    });
    Value::cons(init, later)
}

fn some(pred: &Value, coll: Value) -> Result<Value> {
    let mut items = Cursor::new(coll);
    while let Some(item) = items.next()? {
        let verdict = pred.invoke([item])?;
        if verdict.is_truthy() {
            return Ok(verdict);
        }
        verdict.discard();
    }
    Ok(Value::Nil)
}

fn every(pred: &Value, coll: Value) -> Result<bool> {
    let mut items = Cursor::new(coll);
    while let Some(item) = items.next()? {
        let verdict = pred.invoke([item])?;
        let holds = verdict.is_truthy();
        verdict.discard();
        if !holds {
            return Ok(false);
        }
    }
    Ok(true)
}
