//! Making collections.

use super::predicates::{is_list, is_seqable};
use super::typed_vector::{part_of, untyped};
use super::without_meta;
use crate::library::sequences::{conj_function, each, transduce, unextended};
use crate::value::error::BadData;
use crate::value::{
    Exception, Fault, FromValue, JavaClass, Map, Operation, Result, Set, Thrown, Value, Vector,
    meter, number, print,
};

natives! { "clojure.core";
    /// A list of the arguments.
    ///
    /// (list 1 (+ 1 1)) => (1 2)
    "list" fn(; items) -> Value {
        Value::list(items.iter_mut().map(Value::take))
    }

    /// A vector of the arguments.
    ///
    /// (vector 1 [2]) => [1 [2]]
    "vector" fn(; items) -> Vector {
        items.iter_mut().map(Value::take).collect()
    }

    /// A vector of the items of `coll`.
    ///
    /// (vec (range 3)) => [0 1 2]
    "vec" fn(coll: Value) -> Value {
        match &coll {
            Value::Vector(vector) if vector.class() != JavaClass::MapEntry => without_meta(coll),
            Value::Object(_) if coll.is_instance(JavaClass::IPersistentVector) && coll.is_instance(JavaClass::IObj) => {
                coll.with_meta(Value::Nil)?
            }
            _ if matches!(coll, Value::Object(_)) || is_seqable(&coll) => {
                pour(Vector::with_room(coll.known_count().unwrap_or(0)).into(), unextended(coll)?)?
            }
            _ => return Err(no_items(&coll)),
        }
    }

    /// The part of the vector `v` from index `start` up to, but not including, `end`.
    /// Without `end` it goes to the end. Nothing is copied.
    ///
    /// (subvec [:a :b :c :d] 1 3) => [:b :c]
    "subvec" fn(v: Value, start: &Value) -> Value {
        let end = v.clone().count()? as i64;
        slice(v, number::to_long(start)?, end)?
    } fn(v: Value, start: i64, end: i64) -> Value {
        slice(v, start, end)?
    }

    /// A map of the given keys and values. Of two equal keys, the later one's value counts.
    ///
    /// (hash-map :a 1 :a 2) => {:a 2}
    "hash-map" fn() -> Map {
        Map::default()
    } fn(; keyvals) -> Map {
        fill_map(Map::hashed(), keyvals)?
    }

    /// A map that keeps the given keys in the given order. Adding a key to one that has eight or
    /// more loses the order.
    "array-map" fn(; keyvals) -> Map {
        let mut entries: Vec<(Value, Value)> = Vec::new();
        let mut places = Map::default();
        for (key, value) in pairs(keyvals)? {
            match places.get(&key)?.and_then(Value::as_long) {
                Some(place) => entries[place as usize].1 = value,
                None => {
                    places.insert(key.clone(), entries.len().into())?;
                    entries.push((key, value));
                }
            }
        }
        Map::from_distinct(entries)
    }

    /// A set of the arguments.
    ///
    /// (hash-set 1 1) => #{1}
    "hash-set" fn(; keys) -> Set {
        fill_set(Set::default(), keys)?
    }

    /// A set of the items of `coll`.
    ///
    /// (set [1 1 1]) => #{1}
    "set" fn(coll: Value) -> Value {
        match coll {
            Value::Set(_) => without_meta(coll),
            _ => pour(Set::default().into(), unextended(coll)?)?,
        }
    }

    /// The collection `to`, with every item of `from` added as `conj` adds it. The items pass
    /// through the transducer `xform` first, if there is one.
    ///
    /// (into [1] '(2 3)) => [1 2 3]
    /// (into {} [[:a 1] [:b 2]]) => {:a 1, :b 2}
    /// (into [] (map inc) [1 2]) => [2 3]
    "into" fn() -> Vector {
        Vector::default()
    } fn(to: Value) -> Value {
        to
    } fn(to: Value, from: Value) -> Value {
        pour(to, from)?
    } fn(to: Value, xform: &Value, from: Value) -> Value {
        transduce(xform, conj_function(), to, from)?
    }

    /// An empty collection of the same kind as `coll`, or nil if that is not a collection.
    ///
    /// (empty [1 2]) => []
    "empty" fn(coll: &Value) -> Value {
        let emptied = match coll {
            Value::Vector(vector) if vector.class() == JavaClass::MapEntry => Value::Nil,
            Value::Vector(_) => Vector::default().into(),
            Value::Set(set) => match set.tree() {
                Some(tree) => Set::sorted(tree.comparator().clone()).into(),
                None => Set::default().into(),
            },
            Value::Map(map) => empty_map(map)?.into(),
            _ if coll.is_seq() && !is_list(coll) => return Ok(Value::EmptyList),
            _ if coll.is_seq() => Value::EmptyList,
            _ => return coll.perform(Operation::Empty, &mut []).unwrap_or(Ok(Value::Nil)),
        };
        emptied.with_meta_of(coll)?
    }
}

/// Adds the items of `from` to `to`.
fn pour(mut to: Value, from: Value) -> Result<Value> {
    meter::reserve(from.known_count().unwrap_or(0).saturating_mul(size_of::<Value>()))?;
    match &mut to {
        Value::Vector(vector) => each(from, |item| {
            vector.push(item);
            Ok(())
        })?,
        Value::Set(set) => each(from, |item| set.insert(item))?,
        other => each(from, |item| other.take().conj(item).map(|grown| other.set(grown)))?,
    }
    Ok(to)
}

fn empty_map(map: &Map) -> Result<Map> {
    if let Some(class) = map.record_type() {
        let message = format!("Can't create empty: {}", class.name);
        return Err(BadData::EmptyRecord.throw(JavaClass::UnsupportedOperationException, message));
    }
    Ok(match map.tree() {
        Some(tree) => Map::sorted(tree.comparator().clone()),
        None if map.class() == JavaClass::PersistentHashMap.into() => Map::hashed(),
        None => map.blank_struct().unwrap_or_default(),
    })
}

fn slice(whole: Value, start: i64, end: i64) -> Result<Value> {
    let mut v = untyped(whole.clone());
    // The JVM looks at the indexes before it stumbles on nil.
    let is_backwards = v.is_nil() && (start < 0 || end < start);
    let vector = if is_backwards { Vector::default() } else { Vector::from_value(&mut v)? };
    let count = vector.len();
    if 0 <= start && start <= end && end <= count as i64 {
        return Ok(part_of(&whole, vector.slice(start as usize..end as usize)));
    }
    let index = if end > count as i64 { end } else { start };
    Err(Exception::from(Fault::Index { collection: vector.into(), index, count })
        .because(BadData::Subvector { start, end, count })
        .throw())
}

pub(super) fn fill_map(mut map: Map, keyvals: &mut [Value]) -> Result<Map> {
    pairs(keyvals)?.try_for_each(|(key, value)| map.insert(key, value))?;
    Ok(map)
}

pub(super) fn fill_set(mut set: Set, keys: &mut [Value]) -> Result<Set> {
    keys.iter_mut().try_for_each(|key| set.insert(key.take()))?;
    Ok(set)
}

/// Takes keys and values out in turn.
fn pairs(keyvals: &mut [Value]) -> Result<impl Iterator<Item = (Value, Value)>> {
    let (pairs, odd) = keyvals.as_chunks_mut();
    if let [key] = odd {
        let message = format!("No value supplied for key: {}", print::to_str(key)?);
        return Err(BadData::NoValueForKey((&*key).into())
            .throw(JavaClass::IllegalArgumentException, message));
    }
    Ok(pairs.iter_mut().map(|[key, value]| (key.take(), value.take())))
}

#[cold]
fn no_items(value: &Value) -> Thrown {
    let message = format!("Unable to convert: class {} to Object[]", value.class_name());
    BadData::NoItems(value.into()).throw(JavaClass::RuntimeException, message)
}
