//! The methods of Java's maps, hashed or sorted, and the constructors of the hashed ones.

use super::hashed::Hashed;
use super::sorted::Sorted;
use super::{Container, disturbed};
use crate::library::java::collections::immutable;
use crate::library::java::object::equals;
use crate::value::{Expected, FromValue, JavaClass, Object, Operation, Result, Value, Vector};

/// A map, or a set as a map whose values are nil.
pub(super) trait Table: Container + Object {
    fn get(&self, key: &Value) -> Result<Option<Value>>;

    /// Gives the value that the key had.
    fn put(&self, key: Value, value: Value) -> Result<Option<Value>>;

    fn take(&self, key: &Value) -> Result<Option<Value>>;

    /// Like `get`, where the program asks. A map may keep its keys in the order of their use.
    fn consult(&self, key: &Value) -> Result<Option<Value>> {
        self.get(key)
    }

    /// Changes the value of a key that it has, which does not count as a use.
    fn overwrite(&self, key: Value, value: Value) -> Result<()> {
        self.get(&key)?.map_or(Ok(()), |_| self.put(key, value).map(drop))
    }

    /// Like `put`, for `compute` and its kin, after which Java's hash maps list keys in another order.
    fn put_computed(&self, key: Value, value: Value) -> Result<Option<Value>> {
        self.put(key, value)
    }

    fn put_all(&self, entries: Vec<Value>) -> Result<()> {
        entries.iter().try_for_each(|entry| self.put(entry.nth(0)?, entry.nth(1)?).map(drop))
    }
}

type Any<'a> = &'a dyn Table;

pub(super) fn table(value: &Value) -> Result<&dyn Table> {
    (value.downcast::<Hashed>().map(|it| it as _))
        .or_else(|| value.downcast::<Sorted>().map(|it| it as _))
        .ok_or_else(|| immutable(value))
}

impl<'a> FromValue<'a> for &'a dyn Table {
    fn from_value(argument: &'a mut Value) -> Result<Self> {
        table(argument)
    }
}

members! {
    HashMap { "new" Static fn(; args) -> Value { Hashed::from(JavaClass::HashMap, args)? } }
    HashSet { "new" Static fn(; args) -> Value { Hashed::from(JavaClass::HashSet, args)? } }
    LinkedHashMap { "new" Static fn(; args) -> Value { Hashed::from(JavaClass::LinkedHashMap, args)? } }
    LinkedHashSet { "new" Static fn(; args) -> Value { Hashed::from(JavaClass::LinkedHashSet, args)? } }
    HashMap | HashSet {
        "clone" Method fn(this: &Value) -> Value {
            let Some(crate::value::Class::Java(class)) = this.class() else { return Ok(Value::Nil) };
            Hashed::from(class, &mut [this.clone()])?
        }
    }
    AbstractMap {
        "put" Method fn(this: Any, key: Value, value: Value) -> Option<Value> { this.put(key, value)? }
        "putAll" Method fn(this: Any, entries: Value) -> () { this.put_all(entries_of(entries)?)? }
        "putIfAbsent" Method fn(this: Any, key: Value, value: Value) -> Option<Value> {
            match present(this, &key)? {
                None => this.put(key, value)?,
                old => old,
            }
        }
        "remove" Method fn(this: Any, key: &Value) -> Option<Value> { this.take(key)? }
            fn(this: Any, key: &Value, value: &Value) -> bool {
                holds(this, key, value)? && this.take(key)?.is_some()
            }
        "replace" Method fn(this: Any, key: Value, value: Value) -> Option<Value> {
            if this.get(&key)?.is_some() { this.put(key, value)? } else { None }
        } fn(this: Any, key: Value, old: &Value, new: Value) -> bool {
            holds(this, &key, old)? && this.put(key, new)?.is_some()
        }
        "computeIfAbsent" Method fn(this: Any, key: Value, f: &Value) -> Value {
            match present(this, &key)? {
                Some(old) => old,
                None => compute(this, key.clone(), || f.invoke([key]))?,
            }
        }
        "computeIfPresent" Method fn(this: Any, key: Value, f: &Value) -> Value {
            match present(this, &key)? {
                Some(old) => compute(this, key.clone(), || f.invoke([key, old]))?,
                None => Value::Nil,
            }
        }
        "compute" Method fn(this: Any, key: Value, f: &Value) -> Value {
            let old = this.get(&key)?.into();
            compute(this, key.clone(), || f.invoke([key, old]))?
        }
        "merge" Method fn(this: Any, key: Value, value: Value, f: &Value) -> Value {
            super::not_nil(&value)?;
            match present(this, &key)? {
                Some(old) => compute(this, key, || f.invoke([old, value]))?,
                None => compute(this, key, || Ok(value))?,
            }
        }
        "replaceAll" Method fn(this: &Value, f: &Value) -> () {
            for entry in this.to_vec()? {
                table(this)?.overwrite(entry.nth(0)?, f.invoke([entry.nth(0)?, entry.nth(1)?])?)?;
            }
        }
    }
}

pub(super) fn entries_of(map: Value) -> Result<Vec<Value>> {
    if map.is_instance(JavaClass::Map) { map.into_vec() } else { Err(map.is_not(Expected::Map)) }
}

fn present(table: &dyn Table, key: &Value) -> Result<Option<Value>> {
    Ok(table.consult(key)?.filter(|value| !value.is_nil()))
}

pub(super) fn holds(table: &dyn Table, key: &Value, value: &Value) -> Result<bool> {
    table.get(key)?.map_or(Ok(false), |own| equals(value, &own))
}

/// Stores what `work` gives, or removes the key if that is nil.
fn compute(table: &dyn Table, key: Value, work: impl FnOnce() -> Result<Value>) -> Result<Value> {
    let before = table.changes();
    let value = work()?;
    if table.changes() != before {
        return Err(disturbed());
    }
    if value.is_nil() { table.take(&key) } else { table.put_computed(key, value.clone()) }?;
    Ok(value)
}

/// What a table lists for a key and its value.
pub(super) fn item(class: JavaClass, key: Value, value: Value) -> Value {
    if class.is_a(JavaClass::Map) { Vector::entry(key, value).into() } else { key }
}

pub(super) fn perform(
    this: &Value,
    operation: Operation,
    args: &mut [Value],
) -> Option<Result<Value>> {
    let get = |key| table(this)?.consult(key);
    Some(match (operation, &*args) {
        _ if !this.is_instance(JavaClass::Map) => return super::perform(this, operation, args),
        (Operation::Contains, [key]) => super::container(this)?.contains(key).map(Value::from),
        (Operation::Lookup, [key, default @ ..]) => {
            get(key).map(|found| found.or_else(|| default.first().cloned()).into())
        }
        (Operation::Find, [key]) => {
            get(key).map(|found| found.map(|it| Vector::entry(key.clone(), it)).into())
        }
        _ => return super::perform(this, operation, args),
    })
}
