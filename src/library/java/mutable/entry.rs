//! The entries of Java's maps. Unlike Clojure's, they are no vectors, and their values can change.

use std::cell::RefCell;

use super::algorithms::by_key;
use super::maps::table;
use crate::library::java::collections::immutable;
use crate::library::java::object::{equals, value_of};
use crate::library::native::tracked;
use crate::library::sequences::function;
use crate::value::{
    Class, Fault, Held, JavaClass, Object, Operation, Result, Trace, Tracer, Value,
};

members! {
    SimpleEntry {
        "new" Static fn(other: &Value) -> Value { changeable(other.half_of_entry(0)?, other.half_of_entry(1)?) }
            fn(key: Value, value: Value) -> Value { changeable(key, value) }
    }
    SimpleImmutableEntry {
        "new" Static fn(other: &Value) -> Value { frozen_copy(other)? }
            fn(key: Value, value: Value) -> Value { frozen(key, value) }
    }
    Map {
        "entry" Static fn(key: Value, value: Value) -> Value {
            super::not_nil(&key).and_then(|()| super::not_nil(&value))?;
            frozen(key, value)
        }
    }
    Entry {
        "comparingByKey" Static fn() -> Value { by_half(0, Value::Nil) } fn(by: Value) -> Value { by_half(0, by) }
        "comparingByValue" Static fn() -> Value { by_half(1, Value::Nil) } fn(by: Value) -> Value { by_half(1, by) }
        "setValue" Method fn(this: &Value, value: Value) -> Value {
            let entry = this.downcast::<Entry>().filter(|it| it.class != JavaClass::SimpleImmutableEntry);
            entry.ok_or_else(|| immutable(this))?.set(value)?
        }
    }
}

struct Entry {
    class: JavaClass,
    key: Held,
    /// What it was when it was last seen, which it stays once the key has left the map.
    value: RefCell<Held>,
    /// Nil, unless it is a part of a map.
    map: Held,
}

/// The entry of `map` that `pair` is a copy of.
pub(super) fn within(map: &Value, pair: &Value) -> Result<Value> {
    let class = match map.class() {
        Some(Class::Java(JavaClass::TreeMap)) => JavaClass::TreeMapEntry,
        Some(Class::Java(JavaClass::LinkedHashMap)) => JavaClass::LinkedHashMapEntry,
        _ => JavaClass::HashMapEntry,
    };
    let entry = Entry::new(class, pair.half_of_entry(0)?, pair.half_of_entry(1)?);
    Ok(Value::object(Entry { map: Held::new(map.clone()), ..entry }))
}

pub(super) fn frozen(key: Value, value: Value) -> Value {
    Value::object(Entry::new(JavaClass::SimpleImmutableEntry, key, value))
}

pub(super) fn frozen_copy(entry: &Value) -> Result<Value> {
    Ok(frozen(entry.half_of_entry(0)?, entry.half_of_entry(1)?))
}

fn changeable(key: Value, value: Value) -> Value {
    tracked(Entry::new(JavaClass::SimpleEntry, key, value)).into()
}

fn by_half(half: usize, by: Value) -> Value {
    by_key(function(move |args| args.first().unwrap_or(&Value::Nil).half_of_entry(half)), by)
}

impl Entry {
    fn new(class: JavaClass, key: Value, value: Value) -> Entry {
        Entry { class, key: Held::new(key), value: Held::new(value).into(), map: Held::default() }
    }

    fn value(&self) -> Result<Value> {
        if !self.map.is_nil()
            && let Some(now) = table(&self.map)?.get(&self.key)?
        {
            self.value.replace(Held::new(now));
        }
        Ok(self.value.borrow().get())
    }

    fn set(&self, value: Value) -> Result<Value> {
        let old = self.value()?;
        if !self.map.is_nil() {
            table(&self.map)?.overwrite(self.key.get(), value.clone())?;
        }
        self.value.replace(Held::new(value));
        Ok(old)
    }

    fn answer(&self, this: &Value, operation: Operation, args: &[Value]) -> Result<Option<Value>> {
        let key = &self.key;
        Ok(Some(match (operation, args) {
            (Operation::Count, _) => 2.into(),
            (Operation::Nth, [index, default @ ..]) => match (index.as_long(), default) {
                (Some(0), _) => key.get(),
                (Some(1), _) => self.value()?,
                (_, [default]) => default.clone(),
                (index, _) => {
                    let (collection, index) = (this.clone(), index.unwrap_or(-1));
                    return Err(Fault::Index { collection, index, count: 2 }.throw());
                }
            },
            (Operation::Equiv, [other]) => Value::from(
                other.is_instance(JavaClass::Entry)
                    && equals(key, &other.half_of_entry(0)?)?
                    && equals(&self.value()?, &other.half_of_entry(1)?)?,
            ),
            (Operation::Hash, _) => (key.hash_code()? ^ self.value()?.hash_code()?).into(),
            (Operation::ToString, _) => {
                format!("{}={}", value_of(key)?, value_of(&self.value()?)?).into()
            }
            _ => return Ok(None),
        }))
    }
}

impl Object for Entry {
    fn class(&self) -> Class {
        self.class.into()
    }

    fn perform(
        &self,
        this: &Value,
        operation: Operation,
        args: &mut [Value],
    ) -> Option<Result<Value>> {
        self.answer(this, operation, args).transpose()
    }

    fn trace(&self, tracer: &mut Tracer) {
        self.key.trace(tracer);
        self.value.trace(tracer);
        self.map.trace(tracer);
    }

    fn break_cycles(&self) {
        drop(self.value.take());
    }
}
