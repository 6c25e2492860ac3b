//! Collections that show another as it is now: the keys, values or entries of a map, and the
//! read-only wrappers.

use super::entry::{frozen_copy, within};
use super::maps::{holds, table};
use super::{Container, Place, changeable, container};
use crate::library::java::collections::has;
use crate::library::sequences::one_by_one_of;
use crate::value::error::BadJava;
use crate::value::{
    Class, Cursor, Expected, Held, JavaClass, Object, Operation, Result, Thrown, Trace, Tracer,
    Value, Vector,
};

members! {
    Map {
        "keySet" Method fn(this: Value) -> Value { View::of(JavaClass::KeySet, this)? }
        "values" Method fn(this: Value) -> Value { View::of(JavaClass::Values, this)? }
        "entrySet" Method fn(this: Value) -> Value { View::of(JavaClass::EntrySet, this)? }
    }
    Collections {
        "unmodifiableList" Static fn(list: Value) -> Value {
            ReadOnly::of(JavaClass::UnmodifiableList, JavaClass::List, list)?
        }
        "unmodifiableSet" Static fn(set: Value) -> Value {
            ReadOnly::of(JavaClass::UnmodifiableSet, JavaClass::Set, set)?
        }
        "unmodifiableMap" Static fn(map: Value) -> Value {
            ReadOnly::of(JavaClass::UnmodifiableMap, JavaClass::Map, map)?
        }
    }
}

pub(super) struct View {
    /// `KeySet`, `Values` or `EntrySet`.
    class: JavaClass,
    /// One of Java's maps, or one of Clojure's.
    map: Held,
    /// Whether it was made of a map that may not be changed through it.
    is_frozen: bool,
}

impl View {
    fn of(class: JavaClass, map: Value) -> Result<Value> {
        let is_frozen = map.is_instance(JavaClass::UnmodifiableMap);
        let map = match map {
            Value::Map(_) => map,
            _ if container(&map).is_some() => map,
            _ => {
                let pairs = map.into_vec()?.into_iter().map(|it| Ok((it.nth(0)?, it.nth(1)?)));
                crate::value::Map::from_distinct(pairs.collect::<Result<_>>()?).into()
            }
        };
        Ok(Value::object(View { class, map: Held::new(map), is_frozen }))
    }
}

pub(super) fn cannot_add() -> Thrown {
    BadJava::AddToView.throw_bare(JavaClass::UnsupportedOperationException)
}

impl Container for View {
    fn len(&self) -> Result<usize> {
        self.map.get().count()
    }

    fn changes(&self) -> u32 {
        container(&self.map).map_or(0, Container::changes)
    }

    fn next(&self, place: &mut Place) -> Result<Option<Value>> {
        let entry = match &*self.map {
            Value::Map(map) => (map.next_entry(&mut place.position))
                .map(|(key, value)| Vector::entry(key.clone(), value.clone()).into()),
            other => changeable(other)?.next(place)?,
        };
        let part = |entry: Value| match self.class {
            JavaClass::KeySet => entry.nth(0),
            JavaClass::Values => entry.nth(1),
            _ if self.is_frozen => frozen_copy(&entry),
            _ if matches!(*self.map, Value::Map(_)) => Ok(entry),
            _ => within(&self.map, &entry),
        };
        entry.map(part).transpose()
    }

    fn remove_passed(&self, place: &mut Place) -> Result<()> {
        changeable(&self.map)?.remove_passed(place)
    }

    fn add(&self, _: Value) -> Result<bool> {
        Err(cannot_add())
    }

    fn contains(&self, item: &Value) -> Result<bool> {
        match self.class {
            JavaClass::KeySet => self.map.contains(item),
            JavaClass::EntrySet if !item.is_instance(JavaClass::Entry) => Ok(false),
            JavaClass::EntrySet if container(&self.map).is_some() => {
                holds(table(&self.map)?, &item.nth(0)?, &item.nth(1)?)
            }
            _ => Ok(self.place_after(item)?.is_some()),
        }
    }

    fn remove(&self, item: &Value) -> Result<bool> {
        if self.class == JavaClass::KeySet {
            return changeable(&self.map)?.remove(item);
        }
        let Some(mut place) = self.place_after(item)? else { return Ok(false) };
        self.remove_passed(&mut place).map(|()| true)
    }
}

impl Object for View {
    fn class(&self) -> Class {
        self.class.into()
    }

    fn perform(
        &self,
        this: &Value,
        operation: Operation,
        args: &mut [Value],
    ) -> Option<Result<Value>> {
        super::perform(this, operation, args)
    }

    fn trace(&self, tracer: &mut Tracer) {
        self.map.trace(tracer);
    }
}

pub(super) struct ReadOnly {
    class: JavaClass,
    inner: Held,
}

impl ReadOnly {
    pub(super) fn of(class: JavaClass, kind: JavaClass, inner: Value) -> Result<Value> {
        match inner.is_instance(kind) {
            true => Ok(Value::object(ReadOnly { class, inner: Held::new(inner) })),
            false => Err(inner.is_not(Expected::SameCollectionKind)),
        }
    }

    pub(super) fn list(items: Vec<Value>) -> Result<Value> {
        ReadOnly::of(JavaClass::UnmodifiableList, JavaClass::List, Value::vector(items))
    }
}

impl Object for ReadOnly {
    fn class(&self) -> Class {
        self.class.into()
    }

    fn perform(
        &self,
        this: &Value,
        operation: Operation,
        args: &mut [Value],
    ) -> Option<Result<Value>> {
        let inner = self.inner.get();
        Some(match (operation, args, self.class) {
            (Operation::Seq, _, JavaClass::UnmodifiableMap) => {
                Ok(one_by_one_of(JavaClass::LazySeq, Cursor::new(inner), |entries| {
                    entries.next()?.as_ref().map(frozen_copy).transpose()
                }))
            }
            (Operation::Seq, ..) => Ok(inner),
            (Operation::Count, ..) => inner.count().map(Value::from),
            (Operation::Nth, [index, default @ ..], JavaClass::UnmodifiableList) => {
                inner.into_nth(index.as_long()?, default.first().cloned())
            }
            (Operation::Contains, [item], JavaClass::UnmodifiableSet) => {
                has(&inner, item).map(Value::from)
            }
            (Operation::Contains, [key], JavaClass::UnmodifiableMap) => {
                inner.contains(key).map(Value::from)
            }
            (Operation::Lookup, [key, default @ ..], JavaClass::UnmodifiableMap) => {
                inner.get_or(key, default.first().cloned().into())
            }
            (_, args, _) => return super::perform(this, operation, args),
        })
    }

    fn trace(&self, tracer: &mut Tracer) {
        self.inner.trace(tracer);
    }
}
