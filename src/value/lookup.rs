//! `count`, `get`, `contains?` and `nth`, on any value.

use super::number::as_position;
use super::{Class, Cursor, Fault, JavaClass, Operation, Result, Thrown, Value, number};
use crate::value::Expected;

/// Only an error of `nth` needs the sequence itself, and only a short one is worth keeping for it.
const MAX_KEPT: i64 = 100;

impl Value {
    /// The number of items, where that is known without walking them.
    #[inline]
    pub(crate) fn known_count(&self) -> Option<usize> {
        match self {
            Value::Nil | Value::EmptyList => Some(0),
            Value::Vector(vector) => Some(vector.len()),
            Value::Map(map) => Some(map.len()),
            Value::Set(set) => Some(set.len()),
            Value::Str(text) => Some(text.len()),
            Value::Cons(cell) => cell.list_length(),
            Value::View(view) => view.known_count(),
            _ => None,
        }
    }

    pub(crate) fn count(self) -> Result<usize> {
        if let Some(count) = self.known_count() {
            return Ok(count);
        }
        if let Some(count) = self.perform(Operation::Count, &mut []) {
            return Ok(number::to_long(&count?)? as usize);
        }
        if !self.is_instance(JavaClass::IPersistentCollection) {
            return Err(self.does_not_support("count"));
        }
        let (mut items, mut count) = (Cursor::new(self), 0);
        while let Some(item) = items.next()? {
            item.discard();
            count += 1;
        }
        Ok(count)
    }

    /// An integer as a vector's key. The JVM keeps only its low 32 bits.
    #[inline]
    pub(super) fn as_index(&self) -> Option<i64> {
        let low_bits = match self {
            Value::Long(index) => *index as i32,
            _ if self.is_integer() => number::int_value(self).map_err(Thrown::catch).ok()?,
            _ => return None,
        };
        Some(low_bits.into())
    }

    /// What `get` finds. An object cannot tell a missing key from one whose value is nil.
    #[inline]
    pub(crate) fn get(&self, key: &Value) -> Result<Option<Value>> {
        Ok(match self {
            Value::Map(map) => map.get(key)?.cloned(),
            Value::Set(set) => set.get(key)?.cloned(),
            Value::Vector(vector) => {
                key.as_index().and_then(|index| vector.get(as_position(index))).cloned()
            }
            Value::Str(text) if key.is_number() => {
                text.get(number::int_value(key)? as usize).map(Value::Char)
            }
            Value::Object(_) => self.perform(Operation::Lookup, &mut [key.clone()]).transpose()?,
            _ => None,
        })
    }

    /// What `get` finds, in the common cases where looking can neither fail nor run any code.
    #[inline(always)]
    pub(crate) fn get_quickly(&self, key: &Value) -> Option<Option<&Value>> {
        match (self, key) {
            (Value::Map(map), Value::Keyword(key)) if map.tree().is_none() => {
                Some(map.get_keyword(key))
            }
            _ => self.get_by_simple_key(key),
        }
    }

    fn get_by_simple_key(&self, key: &Value) -> Option<Option<&Value>> {
        match (self, key) {
            (Value::Map(map), Value::Long(_)) if map.tree().is_none() => {
                map.get(key).map_err(Thrown::catch).ok()
            }
            (Value::Set(set), Value::Keyword(_) | Value::Long(_)) if set.tree().is_none() => {
                set.get(key).map_err(Thrown::catch).ok()
            }
            (Value::Vector(vector), Value::Long(index)) => Some(vector.get(*index as i32 as usize)),
            (Value::Nil, _) => Some(None),
            _ => None,
        }
    }

    pub(crate) fn get_or(&self, key: &Value, default: Value) -> Result<Value> {
        match self {
            Value::Object(_) => self
                .perform(Operation::Lookup, &mut [key.clone(), default.clone()])
                .unwrap_or(Ok(default)),
            _ => Ok(self.get(key)?.unwrap_or(default)),
        }
    }

    #[inline]
    pub(crate) fn contains(&self, key: &Value) -> Result<bool> {
        match self {
            Value::Set(set) => set.contains(key),
            Value::Map(map) => Ok(map.get(key)?.is_some()),
            Value::Nil | Value::Vector(_) => Ok(self.get(key)?.is_some()),
            Value::Str(_) if key.is_number() => Ok(self.get(key)?.is_some()),
            _ => match self.perform(Operation::Contains, &mut [key.clone()]) {
                Some(answer) => Ok(answer?.is_truthy()),
                None => Err(self.does_not_support("contains?")),
            },
        }
    }

    pub(crate) fn nth(&self, index: i64) -> Result<Value> {
        if let Value::Vector(vector) = self
            && let Some(item) = vector.get(as_position(index))
        {
            return Ok(item.clone());
        }
        self.clone().into_nth(index, None)
    }

    /// What `nth` gives. It lets go of a sequence's head as it walks.
    pub(crate) fn into_nth(self, index: i64, default: Option<Value>) -> Result<Value> {
        let mut args = [index.into(), default.clone().unwrap_or_default()];
        if let Some(item) =
            self.perform(Operation::Nth, &mut args[..1 + usize::from(default.is_some())])
        {
            return item;
        }
        let known_count = self.known_count();
        let (found, collection, count) = match &self {
            Value::Nil => return Ok(default.unwrap_or_default()),
            Value::Vector(vector) => {
                (vector.get(as_position(index)).cloned(), self.clone(), vector.len())
            }
            Value::Str(text) => {
                (text.get(as_position(index)).map(Value::Char), self.clone(), text.len())
            }
            _ if index < 0 && default.is_some() => return Ok(default.unwrap_or_default()),
            _ if !self.is_sequential() => return Err(self.does_not_support("nth")),
            _ if index < 0 => self.clone().seq().map(|_| (None, self, known_count.unwrap_or(0)))?,
            _ => {
                let kept =
                    if default.is_none() && index < MAX_KEPT { self.clone() } else { Value::Nil };
                let mut items = Cursor::new(self);
                let skipped = items.skip(as_position(index))?;
                (items.next()?, kept, skipped)
            }
        };
        found.or(default).ok_or_else(|| Fault::Index { collection, index, count }.throw())
    }

    /// The key, at 0, or the value, at 1, of a map entry.
    pub(crate) fn half_of_entry(&self, half: usize) -> Result<Value> {
        match self {
            Value::Vector(pair) if pair.class() == JavaClass::MapEntry => {
                Ok(pair.get(half).cloned().into())
            }
            _ => self.half_of_java_entry(half),
        }
    }

    #[cold]
    fn half_of_java_entry(&self, half: usize) -> Result<Value> {
        let found = match self.class().filter(|_| self.is_instance(JavaClass::Entry)) {
            Some(Class::User(own)) => {
                own.send(JavaClass::Entry, ["getKey", "getValue"][half], self, &mut [])
            }
            Some(_) => self.perform(Operation::Nth, &mut [half.into()]),
            None => None,
        };
        found.unwrap_or_else(|| Err(self.is_not(Expected::MapEntry)))
    }

    #[cold]
    pub(crate) fn does_not_support(&self, operation: &'static str) -> Thrown {
        Fault::Unsupported { operation, value: self.clone() }.throw()
    }
}
