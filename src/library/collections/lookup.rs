//! Reading from a collection by key, index or end.

use super::delegate;
use crate::value::number::as_position;
use crate::value::{Cursor, Expected, Operation, Result, Value, Vector};

natives! { "clojure.core";
    /// The number of items in `coll`. It is 0 for nil.
    ///
    /// (count [4 5 6]) => 3
    "count" fn(coll: Value) -> usize {
        coll.count()?
    }

    /// The value for `key` in a map, the item at an index of a vector or a string, or the member
    /// of a set. Where there is none it gives `not-found`, or nil.
    ///
    /// (get {:a 1} :a) => 1
    /// (get [4 5] 2 :none) => :none
    "get" fn(map: &Value, key: &Value) -> Option<Value> {
        map.get(key)?
    } fn(map: &Value, key: &Value, not_found: Value) -> Value {
        map.get_or(key, not_found)?
    }

    /// The value that the keys `ks` lead to in nested maps and vectors. Where there is none it
    /// gives `not-found`, or nil.
    ///
    /// (get-in {:a [4 5]} [:a 1]) => 5
    "get-in" fn(m: Value, ks: Value) -> Value {
        let (mut inner, mut path) = (m, Cursor::new(ks));
        while let Some(key) = path.next()? {
            inner.set(inner.get(&key)?.unwrap_or_default());
            key.discard();
        }
        inner
    } fn(m: Value, ks: Value, not_found: Value) -> Value {
        let (mut inner, mut path) = (m, Cursor::new(ks));
        while let Some(key) = path.next()? {
            let Some(found) = get_if_present(&inner, &key)? else { return Ok(not_found) };
            inner.set(found);
        }
        inner
    }

    /// The item at `index`, counting from 0. An index out of range is an error, unless
    /// `not-found` is given.
    ///
    /// (nth [:a :b :c] 1) => :b
    /// (nth [:a] 5 :none) => :none
    "nth" fn(coll: Value, index: i64) -> Value {
        nth(coll, index, None)?
    } fn(coll: Value, index: i64, not_found: Value) -> Value {
        nth(coll, index, Some(not_found))?
    }

    /// True when `key` is a key of the map, a member of the set or an *index* of the vector.
    /// To look for a value in a vector or a sequence, use `some`.
    ///
    /// (contains? #{4 5} 4) => true
    /// (contains? [4 5] 4) => false
    "contains?" fn(coll: &Value, key: &Value) -> bool {
        coll.contains(key)?
    }

    /// The entry for `key`, as a `[key value]` pair, or nil.
    ///
    /// (find {:a nil} :a) => [:a nil]
    "find" fn(map: &Value, key: &Value) -> Value {
        find(map, key)?
    }

    /// The last item of a vector, or the first of a list or a queue; nil if it is empty.
    ///
    /// (peek [1 2 3]) => 3
    /// (peek '(1 2 3)) => 1
    "peek" fn(coll: &Value) -> Value {
        match coll {
            Value::Vector(vector) => vector.last().cloned().into(),
            _ if coll.is_nil() || super::predicates::is_list(coll) => coll.first()?,
            _ => delegate(coll, Operation::Peek, &mut [], Expected::Stack)?,
        }
    }

    /// The key of a map entry.
    ///
    /// (key (first {:a 1})) => :a
    "key" fn(e: &Value) -> Value {
        e.half_of_entry(0)?
    }

    /// The value of a map entry.
    ///
    /// (val (first {:a 1})) => 1
    "val" fn(e: &Value) -> Value {
        e.half_of_entry(1)?
    }
}

#[inline]
fn nth(coll: Value, index: i64, default: Option<Value>) -> Result<Value> {
    if let Value::Vector(vector) = &coll
        && let Some(item) = vector.get(as_position(index)).cloned()
    {
        coll.discard();
        return Ok(item);
    }
    coll.into_nth(index, default)
}

/// Unlike `get`, this tells a missing key from a value of nil in an object too.
fn get_if_present(coll: &Value, key: &Value) -> Result<Option<Value>> {
    if !matches!(coll, Value::Object(_)) {
        return coll.get(key);
    }
    let missing = Value::reduced(Value::Nil);
    let found = coll.get_or(key, missing.clone())?;
    Ok((!found.is_identical(&missing)).then_some(found))
}

pub(super) fn find(coll: &Value, key: &Value) -> Result<Value> {
    let entry = match coll {
        Value::Map(map) => map.find(key)?.map(|(key, value)| (key.clone(), value.clone())),
        Value::Nil | Value::Vector(_) => coll.get(key)?.map(|item| (key.clone(), item)),
        _ => {
            let performed = coll.perform(Operation::Find, &mut [key.clone()]);
            return performed.unwrap_or_else(|| Err(coll.does_not_support("find")));
        }
    };
    Ok(entry.map(|(key, value)| Vector::entry(key, value)).into())
}
