//! Adding, replacing and removing, at any depth.
//!
//! A function that computes a new value from an old one gets the old one moved out of the
//! collection, so that it too can be changed in place when nobody else holds it.

use super::delegate;
use crate::library::sequences::call_with;
use crate::value::error::BadData;
use crate::value::{Cursor, Expected, JavaClass, Operation, Result, Thrown, Value, Vector};

natives! { "clojure.core";
    /// The collection with `x` added where that is quickest: at the end of a vector, but at the
    /// front of a list or a sequence. A map takes `[key value]` pairs. The original is unchanged.
    ///
    /// (conj [1 2] 3) => [1 2 3]
    /// (conj '(1 2) 3) => (3 1 2)
    /// (conj {:a 1} [:b 2]) => {:a 1, :b 2}
    "conj" fn(coll: Value, x: Value) -> Value {
        coll.conj(x)?
    } fn() -> Vector {
        Vector::default()
    } fn(coll: Value; xs) -> Value {
        coll.conj_all(xs)?
    }

    /// The map with `key` set to `val`, or the vector with the item at index `key` replaced.
    /// The original is unchanged.
    ///
    /// (assoc {:a 1} :b 2) => {:a 1, :b 2}
    /// (assoc [1 2 3] 0 :x) => [:x 2 3]
    "assoc" fn(map: Value, key: Value, val: Value) -> Value {
        map.assoc(key, val)?
    } fn(map: Value, key: Value, val: Value; kvs) -> Value {
        let map = map.assoc(key, val)?;
        let (pairs, []) = kvs.as_chunks_mut() else { return Err(key_without_value()) };
        pairs.iter_mut().try_fold(map, |map, [key, val]| map.assoc(key.take(), val.take()))?
    }

    /// The map without the given keys.
    ///
    /// (dissoc {:a 1 :b 2} :a) => {:b 2}
    "dissoc" fn(map: Value; keys) -> Value {
        let mut map = map;
        for key in keys {
            match &mut map {
                Value::Map(map) => map.remove(key)?,
                Value::Nil => {}
                other => map = delegate(other, Operation::Dissoc, &mut [key.take()], Expected::Map)?,
            }
        }
        map
    }

    /// The set without the given members.
    ///
    /// (disj #{1 2} 1) => #{2}
    "disj" fn(set: Value; keys) -> Value {
        let mut set = set;
        for key in keys {
            match &mut set {
                Value::Set(set) => set.remove(key)?,
                Value::Nil | Value::False => return Ok(Value::Nil),
                other => set = delegate(other, Operation::Disj, &mut [key.take()], Expected::Set)?,
            }
        }
        set
    }

    /// A vector without its last item, or a list or queue without its first: what is left when
    /// the item that `peek` gives is taken away.
    ///
    /// (pop [1 2 3]) => [1 2]
    /// (pop '(1 2 3)) => (2 3)
    "pop" fn(coll: Value) -> Value {
        match coll {
            Value::Vector(vector) if vector.class() == JavaClass::SubVector && vector.len() == 1 => {
                Vector::default().into()
            }
            Value::Vector(mut vector) => pop_vector(&mut vector).map(|()| vector)?.into(),
            Value::Nil => Value::Nil,
            _ if !super::predicates::is_list(&coll) => {
                delegate(&coll, Operation::Pop, &mut [], Expected::Stack)?
            }
            _ => match coll.known_count() {
                Some(0) => return Err(nothing_to_pop("list")),
                Some(1) => Value::EmptyList.with_meta_of(&coll)?,
                _ => coll.rest()?,
            },
        }
    }

    /// The map or vector `m`, with the value at `k` replaced by `(f value args…)`.
    ///
    /// (update {:n 1} :n + 10) => {:n 11}
    "update" fn(m: Value, k: Value, f: &Value; args) -> Value {
        change(m, k, |old| call_with(f, old, args))?
    }

    /// Like `update`, for the value that the keys `ks` lead to in nested maps and vectors.
    /// A missing level becomes a map.
    ///
    /// (update-in {:a {:n 1}} [:a :n] inc) => {:a {:n 2}}
    "update-in" fn(m: Value, ks: Value, f: &Value; args) -> Value {
        change_in(m, ks, &mut |old| call_with(f, old, args))?
    }

    /// Like `assoc`, for the place that the keys `ks` lead to in nested maps and vectors.
    /// A missing level becomes a map.
    ///
    /// (assoc-in [[0 0] [0 0]] [1 0] :q) => [[0 0] [:q 0]]
    "assoc-in" fn(m: Value, ks: Value, v: Value) -> Value {
        let mut v = v;
        change_in(m, ks, &mut |_| Ok(v.take()))?
    }

    /// The metadata of `obj`: a map, or nil.
    ///
    /// (meta (with-meta [] {:note 1})) => {:note 1}
    "meta" fn(obj: &Value) -> Value {
        obj.meta()?
    }

    /// A value equal to `obj`, with the map `m` as its metadata.
    "with-meta" fn(obj: Value, m: Value) -> Value {
        if matches!(&obj, Value::Lazy(lazy) if lazy.class() == JavaClass::LazySeq) && obj.meta()?.is_identical(&m) {
            return Ok(obj);
        }
        able_to_carry_meta(obj)?.with_meta(m)?
    }

    /// A value equal to `obj`, whose metadata is `(f (meta obj) args…)`.
    "vary-meta" fn(obj: Value, f: &Value; args) -> Value {
        let meta = call_with(f, obj.meta()?, args)?;
        able_to_carry_meta(obj)?.with_meta(meta)?
    }
}

/// Replaces the value at `key`, or nil if there is none, by what `replace` makes of it.
#[inline]
pub(super) fn change(
    mut coll: Value,
    key: Value,
    replace: impl FnOnce(Value) -> Result<Value>,
) -> Result<Value> {
    let place = match (&mut coll, &key) {
        (Value::Map(map), _)
            if map.record_type().is_none_or(|it| it.primitive_fields.is_empty()) =>
        {
            map.get_mut(&key)?
        }
        (Value::Vector(vector), Value::Long(index)) => vector.get_mut(*index as i32 as usize),
        (other, _) => {
            let new = replace(other.get(&key)?.unwrap_or_default())?;
            return coll.assoc(key, new);
        }
    };
    let Some(place) = place else { return coll.assoc(key, replace(Value::Nil)?) };
    let new = replace(place.take())?;
    place.set(new);
    key.discard();
    Ok(coll)
}

type Replace<'a> = &'a mut dyn FnMut(Value) -> Result<Value>;

/// As on the JVM, a path with no keys stands for the one key nil.
fn change_in(coll: Value, path: Value, replace: Replace<'_>) -> Result<Value> {
    fn descend(coll: Value, key: Value, path: &mut Cursor, replace: Replace<'_>) -> Result<Value> {
        change(coll, key, |inner| match path.next()? {
            Some(key) => descend(inner, key, path, replace),
            None => replace(inner),
        })
    }
    let mut path = Cursor::new(path);
    descend(coll, path.next()?.unwrap_or_default(), &mut path, replace)
}

pub(super) fn pop_vector(vector: &mut Vector) -> Result<()> {
    let last = vector.len().checked_sub(1).ok_or_else(|| nothing_to_pop("vector"))?;
    vector.truncate(last);
    Ok(())
}

#[cold]
fn nothing_to_pop(kind: &'static str) -> Thrown {
    BadData::NothingToPop(kind)
        .throw(JavaClass::IllegalStateException, format!("Can't pop empty {kind}"))
}

#[cold]
fn key_without_value() -> Thrown {
    BadData::OddAssoc.throw(
        JavaClass::IllegalArgumentException,
        "assoc expects even number of arguments after map/vector, found odd number",
    )
}

/// A map entry is the one vector that has no room for metadata.
fn able_to_carry_meta(value: Value) -> Result<Value> {
    match &value {
        Value::Vector(vector) if vector.class() == JavaClass::MapEntry => {
            Err(value.is_not(Expected::MetadataHolder))
        }
        // The JVM realises a lazy sequence's first item to copy it.
        Value::Lazy(_) => value.clone().seq().map(|_| value.clone()),
        _ => Ok(value),
    }
}
