//! `conj` and `assoc`, on any value.

use super::number::as_position;
use super::{Cursor, Fault, JavaClass, Map, Operation, Result, Thrown, Value};
use crate::value::Expected;
use crate::value::error::BadData;

impl Value {
    #[inline]
    pub(crate) fn conj(mut self, item: Value) -> Result<Value> {
        match &mut self {
            Value::Vector(vector) => vector.push(item),
            Value::Set(set) => set.insert(item)?,
            Value::Map(map) => map.conj(item)?,
            Value::Nil | Value::EmptyList | Value::Cons(_) | Value::Lazy(_) | Value::View(_) => {
                return self.prepend(item);
            }
            _ => {
                return self
                    .perform(Operation::Conj, &mut [item])
                    .unwrap_or_else(|| Err(self.is_not(Expected::Collection)));
            }
        }
        Ok(self)
    }

    /// `conj` of each item in turn. It takes them out of `items`.
    pub(crate) fn conj_all(self, items: &mut [Value]) -> Result<Value> {
        items.iter_mut().try_fold(self, |coll, item| coll.conj(item.take()))
    }

    #[inline]
    pub(crate) fn assoc(mut self, key: Value, value: Value) -> Result<Value> {
        match &mut self {
            Value::Map(map) => map.insert(key, value)?,
            Value::Vector(vector) => {
                match key.as_index().ok_or_else(|| key_must_be_integer(&key))? {
                    index if as_position(index) < vector.len() => {
                        vector.set(as_position(index), value)
                    }
                    index if as_position(index) == vector.len() => vector.push(value),
                    // The JVM changes the vector that this one was cut from, where nobody sees it.
                    index if vector.hides(index) => {}
                    index => {
                        return Err(
                            Fault::Index { count: vector.len(), collection: self, index }.throw()
                        );
                    }
                }
            }
            Value::Nil => return Ok(Map::from_distinct(vec![(key, value)]).into()),
            _ => {
                let performed = self.perform(Operation::Assoc, &mut [key, value]);
                return performed.unwrap_or_else(|| Err(self.is_not(Expected::Associative)));
            }
        }
        Ok(self)
    }
}

impl Map {
    /// Adds a `[key value]` pair, or all the entries of a map or a sequence.
    pub(crate) fn conj(&mut self, entries: Value) -> Result<()> {
        match &entries {
            Value::Vector(pair) => match (pair.get(0), pair.get(1), pair.len()) {
                (Some(key), Some(value), 2) => self.insert(key.clone(), value.clone()),
                _ => Err(BadData::NotAPair((&entries).into()).throw(
                    JavaClass::IllegalArgumentException,
                    "Vector arg to map conj must be a pair",
                )),
            },
            Value::Map(other) => {
                other.iter().try_for_each(|(key, value)| self.insert(key.clone(), value.clone()))
            }
            _ if entries.is_instance(JavaClass::Entry) => {
                self.insert(entries.half_of_entry(0)?, entries.half_of_entry(1)?)
            }
            _ if entries.is_instance(JavaClass::IPersistentVector) => {
                self.conj(Value::vector(entries.into_vec()?))
            }
            _ => Cursor::new(entries).items().try_for_each(|entry| match entry? {
                entry if entry.is_instance(JavaClass::Entry) => self.conj(entry),
                other => Err(other.is_not(Expected::MapEntry)),
            }),
        }
    }
}

#[cold]
pub(super) fn key_must_be_integer(key: &Value) -> Thrown {
    BadData::NotAnIndex(key.into())
        .throw(JavaClass::IllegalArgumentException, "Key must be integer")
}
