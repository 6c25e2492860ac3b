//! Transients: a box around a collection, which is changed in place because only the box holds it.

use std::cell::Cell;

use super::without_meta;
use crate::value::error::BadData;
use crate::value::number::as_position;
use crate::value::{
    Class, Exception, Expected, Fault, Held, JavaClass, Map, Object, Operation, Result, Thrown,
    Trace, Tracer, Value, Vector,
};

natives! { "clojure.core";
    /// A copy of a vector, map or set that `conj!`, `assoc!` and their kin change in place.
    /// Always go on with what they return, and finish with `persistent!`.
    ///
    /// (persistent! (conj! (transient [1]) 2)) => [1 2]
    "transient" fn(coll: Value) -> Value {
        Transient::of(coll)?
    }

    /// The collection that a transient has become. The transient cannot be used afterwards.
    "persistent!" fn(coll: &Value) -> Value {
        transient(coll)?.take()?
    }

    /// `conj`, for a transient.
    "conj!" fn(coll: Value, x: Value) -> Value {
        conj(coll, x)?
    } fn() -> Value {
        Transient::of(Vector::default().into())?
    } fn(coll: Value) -> Value {
        coll
    }

    /// `assoc`, for a transient map or vector.
    "assoc!" fn(coll: Value, key: Value, val: Value; kvs) -> Value {
        kvs.chunks_mut(2).try_fold(put(coll, key, val)?, |coll, pair| {
            let mut halves = pair.iter_mut().map(Value::take);
            put(coll, halves.next().into(), halves.next().into())
        })?
    }

    /// `dissoc`, for a transient map.
    "dissoc!" fn(map: Value, key: &Value; keys) -> Value {
        transient(&map)?.with(|contents| match contents {
            Value::Map(map) => [key].into_iter().chain(&*keys).try_for_each(|key| map.swap_remove(key)),
            _ => Err(map.is_not(Expected::TransientMap)),
        })?;
        map
    }

    /// `disj`, for a transient set.
    "disj!" fn(set: Value; keys) -> Value {
        transient(&set)?.with(|contents| match contents {
            Value::Set(set) => keys.iter().try_for_each(|key| set.remove(key)),
            _ => Err(set.is_not(Expected::TransientSet)),
        })?;
        set
    }

    /// `pop`, for a transient vector.
    "pop!" fn(coll: Value) -> Value {
        transient(&coll)?.with(|contents| match contents {
            Value::Vector(vector) => super::change::pop_vector(vector),
            _ => Err(coll.is_not(Expected::TransientVector)),
        })?;
        coll
    }
}

struct Transient {
    /// Nil after `persistent!`.
    contents: Cell<Held>,
    class: JavaClass,
}

impl Transient {
    fn of(coll: Value) -> Result<Value> {
        let class = transient_class(&coll).ok_or_else(|| coll.is_not(Expected::Editable))?;
        Ok(Value::object(Transient { contents: Cell::new(Held::new(without_meta(coll))), class }))
    }

    #[inline]
    fn take(&self) -> Result<Value> {
        match self.contents.take().take() {
            Value::Nil => Err(used_up()),
            contents => Ok(contents),
        }
    }

    /// The contents are out of the box meanwhile, so that nothing is borrowed while Lisp runs.
    #[inline]
    fn with<T>(&self, work: impl FnOnce(&mut Value) -> Result<T>) -> Result<T> {
        let mut contents = self.take()?;
        let result = work(&mut contents);
        self.contents.set(Held::new(contents));
        result
    }
}

impl Object for Transient {
    fn class(&self) -> Class {
        self.class.into()
    }

    fn perform(
        &self,
        _: &Value,
        operation: Operation,
        args: &mut [Value],
    ) -> Option<Result<Value>> {
        let is_vector = self.class == JavaClass::TransientVector;
        Some(match (operation, args) {
            (Operation::Count, _) => self.with(|coll| Ok(coll.known_count().into())),
            (Operation::Lookup, [key]) => self.with(|coll| Ok(coll.get(key)?.into())),
            (Operation::Lookup, [key, default]) => {
                self.with(|coll| coll.get_or(key, default.take()))
            }
            (Operation::Contains, [key]) => self.with(|coll| Ok(coll.contains(key)?.into())),
            (Operation::Find, [key]) => self.with(|coll| super::lookup::find(coll, key)),
            (Operation::Nth, [Value::Long(index), default @ ..]) if is_vector => self
                .with(|coll| coll.clone().into_nth(*index, default.first_mut().map(Value::take))),
            _ => return None,
        })
    }

    fn trace(&self, tracer: &mut Tracer) {
        let contents = self.contents.take();
        contents.trace(tracer);
        self.contents.set(contents);
    }

    fn call(&self, _: &Value, args: &mut [Value]) -> Result<Value> {
        self.with(|coll| match (&*coll, args) {
            (Value::Set(_), [key, default]) => coll.get_or(key, default.take()),
            (_, args) => coll.call(args),
        })
    }
}

fn transient_class(coll: &Value) -> Option<JavaClass> {
    match coll.class()? {
        Class::Java(JavaClass::PersistentVector) => Some(JavaClass::TransientVector),
        Class::Java(JavaClass::PersistentArrayMap) => Some(JavaClass::TransientArrayMap),
        Class::Java(JavaClass::PersistentHashMap) => Some(JavaClass::TransientHashMap),
        Class::Java(JavaClass::PersistentHashSet) => Some(JavaClass::TransientHashSet),
        _ => None,
    }
}

pub(super) fn can_be_transient(coll: &Value) -> bool {
    transient_class(coll).is_some()
}

#[inline]
fn transient(value: &Value) -> Result<&Transient> {
    value.downcast().ok_or_else(|| {
        Exception::from(Fault::WrongType { value: value.clone(), expected: Expected::Transient })
            .because(BadData::NotTransient)
            .throw()
    })
}

#[inline]
fn conj(coll: Value, item: Value) -> Result<Value> {
    let own = transient(&coll)?;
    if own.class == JavaClass::TransientArrayMap {
        let mut entries = Map::default();
        return match item {
            Value::Map(map) => put_all(coll, &map),
            _ => entries.conj(item).and_then(|()| put_all(coll, &entries)),
        };
    }
    own.with(|contents| match contents {
        Value::Vector(vector) => {
            vector.push(item);
            Ok(())
        }
        Value::Set(set) => set.insert(item),
        Value::Map(map) => map.conj(item),
        other => Err(other.is_not(Expected::Collection)),
    })?;
    Ok(coll)
}

fn put_all(coll: Value, entries: &Map) -> Result<Value> {
    entries.iter().try_fold(coll, |coll, (key, value)| put(coll, key.clone(), value.clone()))
}

/// As on the JVM, an array map that is full stays as it is, and a new transient gets the key. So
/// a program that throws the result away loses keys here too.
#[inline]
fn put(coll: Value, key: Value, value: Value) -> Result<Value> {
    let successor = transient(&coll)?.with(|contents| match contents {
        Value::Map(map) if map.is_full_array() && map.get(&key)?.is_none() => {
            contents.clone().assoc(key, value).map(Some)
        }
        _ => assoc(contents, key, value).map(|()| None),
    })?;
    successor.map_or(Ok(coll), Transient::of)
}

/// A failure leaves `coll` as it was.
#[inline]
fn assoc(coll: &mut Value, key: Value, value: Value) -> Result<()> {
    match (&mut *coll, key.as_long()) {
        (Value::Map(map), _) => map.insert(key, value)?,
        (Value::Vector(vector), Some(index)) if as_position(index) < vector.len() => {
            vector.set(as_position(index), value)
        }
        _ => *coll = coll.clone().assoc(key, value)?,
    }
    Ok(())
}

#[cold]
fn used_up() -> Thrown {
    BadData::UsedTransient
        .throw(JavaClass::IllegalAccessError, "Transient used after persistent! call")
}
