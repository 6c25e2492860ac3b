//! `identical?`, `=` and `compare`.

use std::cmp::Ordering;

use super::scrutiny::confirm_equal;
use super::{Cursor, JavaClass, Map, Operation, Result, Symbol, Value, Vector, meter, number};
use crate::value::Expected;

impl Value {
    /// What `identical?` gives. Values held inline are identical when type and bits agree.
    pub(crate) fn is_identical(&self, other: &Value) -> bool {
        use Value::*;
        match (self, other) {
            (Nil, Nil) | (False, False) | (True, True) | (EmptyList, EmptyList) => true,
            (Long(a), Long(b))
            | (Integer(a), Integer(b))
            | (Short(a), Short(b))
            | (Byte(a), Byte(b)) => a == b,
            (Double(a), Double(b)) | (Float(a), Float(b)) => a.get().to_bits() == b.get().to_bits(),
            (Char(a), Char(b)) => a == b,
            (SmallBigInt(_), SmallBigInt(_)) | (SmallRatio(_), SmallRatio(_)) => {
                number::equiv(self, other)
            }
            // The JVM has one empty collection of each kind.
            (Vector(_), Vector(_)) | (Map(_), Map(_)) | (Set(_), Set(_))
                if self.is_plain_empty() && other.is_plain_empty() =>
            {
                true
            }
            _ => self.address().is_some() && self.address() == other.address(),
        }
    }

    fn is_plain_empty(&self) -> bool {
        use JavaClass::{PersistentArrayMap, PersistentHashSet, PersistentVector};
        self.known_count() == Some(0)
            && self.notes().is_none_or(|notes| notes.meta().is_nil())
            && matches!(
                self.class(),
                Some(super::Class::Java(PersistentVector | PersistentArrayMap | PersistentHashSet))
            )
    }

    /// What `=` gives. It can fail, since it may have to realise a lazy sequence.
    #[inline(always)]
    pub(crate) fn equiv(&self, other: &Value) -> Result<bool> {
        match (self, other) {
            (Value::Long(a), Value::Long(b)) => Ok(a == b),
            (Value::Keyword(a), Value::Keyword(b)) => Ok(a == b),
            _ => meter::deeper(|| self.equiv_slowly(other)),
        }
    }

    fn equiv_slowly(&self, other: &Value) -> Result<bool> {
        match (self, other) {
            (Value::Char(a), Value::Char(b)) => return Ok(a == b),
            (Value::Str(a), Value::Str(b)) => return Ok(a == b),
            (Value::Symbol(a), Value::Symbol(b)) => return Ok(a == b),
            // The JVM asks the collection, and a lazy one realises its first item to answer.
            (_, Value::Lazy(_)) if self.is_plain() => return other.clone().seq().map(|_| false),
            _ if self.is_number() && !matches!(other, Value::Object(_)) => {
                return Ok(other.is_number() && number::equiv(self, other));
            }
            _ if self.is_identical(other) => return Ok(true),
            _ => meter::check()?,
        }
        match (self, other) {
            (Value::Vector(a), Value::Vector(b)) => {
                Ok(a.len() == b.len() && all(a.iter().zip(b.iter()).map(|(x, y)| x.equiv(y)))?)
            }
            (Value::Map(a), Value::Map(b)) if a.tree().or(b.tree()).is_some() => {
                let said = maps_equal(a, b);
                let said = if a.tree().is_some() { unless_incomparable(said) } else { said };
                Ok(said? && confirm_equal(self, other)?)
            }
            (Value::Map(a), Value::Map(b)) => maps_equal(a, b),
            (Value::Set(a), Value::Set(b)) if a.len() == b.len() => {
                let has_all =
                    all(b.iter().map(|item| meter::check().and_then(|()| a.contains(item))));
                match a.tree() {
                    Some(_) => Ok(unless_incomparable(has_all)? && confirm_equal(self, other)?),
                    None => has_all,
                }
            }
            (Value::Object(_), _) | (_, Value::Object(_)) => self.equiv_with_object(other),
            _ if self.is_sequential() && other.is_sequential() => sequences_equal(self, other),
            _ if self.is_seq() => self.clone().seq().map(|_| false),
            _ => Ok(false),
        }
    }

    /// The JVM asks the first of the two that is one of Clojure's collections, or else the first.
    fn equiv_with_object(&self, other: &Value) -> Result<bool> {
        use JavaClass::{IPersistentCollection, IPersistentMap, List, MapEquivalence};
        let is_turned = !self.is_nil()
            && !self.is_instance(IPersistentCollection)
            && other.is_instance(IPersistentCollection);
        let (asked, other) = if is_turned { (other, self) } else { (self, other) };
        let has_size = |size| Ok(other.clone().count()? == size);
        let said = match asked {
            Value::Object(_) => return asked.object_equals(other),
            Value::Map(map) if map.record_type().is_none() && other.is_instance(JavaClass::Map) => {
                let has = |(key, value): (&Value, &Value)| {
                    Ok(other.contains(key)? && value.equiv(&other.get(key)?.unwrap_or_default())?)
                };
                (other.is_instance(MapEquivalence) || !other.is_instance(IPersistentMap))
                    && has_size(map.len())?
                    && all(map.iter().map(has))?
            }
            Value::Set(set) if other.is_instance(JavaClass::Set) => {
                let members = Cursor::new(other.clone()).items();
                has_size(set.len())? && all(members.map(|member| set.contains(&member?)))?
            }
            _ if asked.is_sequential() && (other.is_sequential() || other.is_instance(List)) => {
                return sequences_equal(asked, other);
            }
            _ if asked.is_seq() => asked.clone().seq().map(|_| false)?,
            _ => false,
        };
        Ok(said && confirm_equal(other, asked)?)
    }

    /// Whether this is a number, a boolean, a character or some text.
    fn is_plain(&self) -> bool {
        use Value::*;
        self.is_number() || matches!(self, True | False | Char(_) | Str(_) | Keyword(_) | Symbol(_))
    }

    fn object_equals(&self, other: &Value) -> Result<bool> {
        self.perform(Operation::Equiv, &mut [other.clone()])
            .map_or(Ok(false), |answer| Ok(answer?.is_truthy() && confirm_equal(self, other)?))
    }

    /// What `compare` gives: below, at or above zero. For strings it is a difference, as in Java.
    #[inline]
    pub(crate) fn compare(&self, other: &Value) -> Result<i32> {
        match (self, other) {
            (Value::Long(a), Value::Long(b)) => Ok(a.cmp(b) as i32),
            _ => meter::deeper(|| self.compare_slowly(other)),
        }
    }

    fn compare_slowly(&self, other: &Value) -> Result<i32> {
        meter::check()?;
        Ok(match (self, other) {
            _ if self.is_identical(other) => 0,
            (Value::Nil, _) => -1,
            (_, Value::Nil) => 1,
            _ if self.is_number() => number::compare(self, other)? as i32,
            (Value::False, Value::True) => -1,
            (Value::True, Value::False) => 1,
            (Value::Char(a), Value::Char(b)) => i32::from(a.unit()) - i32::from(b.unit()),
            (Value::Str(a), Value::Str(b)) => compare_units(a.units(), b.units()),
            (Value::Symbol(a), Value::Symbol(b)) => compare_symbols(a, b),
            (Value::Keyword(a), Value::Keyword(b)) => compare_symbols(a.symbol(), b.symbol()),
            (Value::Vector(a), Value::Vector(b)) => compare_vectors(a, b)?,
            (Value::Vector(a), _) if other.is_instance(JavaClass::IPersistentVector) => {
                compare_vectors(a, &other.to_vec()?.into_iter().collect())?
            }
            _ => match self.perform(Operation::Compare, &mut [other.clone()]) {
                Some(order) => number::to_long(&order?)? as i32,
                None => return Err(incomparable(self, other)),
            },
        })
    }

    /// Orders `a` and `b` by this function, which returns a number, or a boolean as `<` does.
    pub(crate) fn order(&self, a: &Value, b: &Value) -> Result<Ordering> {
        Ok(match self.invoke([a.clone(), b.clone()])? {
            Value::True => Ordering::Less,
            Value::False if self.invoke([b.clone(), a.clone()])?.is_truthy() => Ordering::Greater,
            Value::False => Ordering::Equal,
            number => (number::to_long(&number)? as i32).cmp(&0),
        })
    }
}

fn incomparable(a: &Value, b: &Value) -> super::Thrown {
    match a {
        Value::Str(_) => b.is_not(Expected::String),
        Value::Char(_) => b.is_not(Expected::Character),
        Value::Keyword(_) => b.is_not(Expected::Keyword),
        Value::Symbol(_) => b.is_not(Expected::Symbol),
        Value::Vector(_) => b.is_not(Expected::Vector),
        _ if a.is_instance(JavaClass::Boolean) => b.is_not(Expected::Boolean),
        _ => a.is_not(Expected::Comparable),
    }
}

fn all(mut tests: impl Iterator<Item = Result<bool>>) -> Result<bool> {
    tests.find(|test| !matches!(test, Ok(true))).unwrap_or(Ok(true))
}

/// An item that a sorted collection cannot even compare with its own is not one of them.
fn unless_incomparable(are_equal: Result<bool>) -> Result<bool> {
    are_equal.or_else(|thrown| match thrown.catch() {
        error if error.fault.class() == JavaClass::ClassCastException => Ok(false),
        error => Err(error.rethrow()),
    })
}

fn maps_equal(a: &Map, b: &Map) -> Result<bool> {
    let same_type =
        a.record_type().map(std::rc::Rc::as_ptr) == b.record_type().map(std::rc::Rc::as_ptr);
    let in_b = |(key, value): (&Value, &Value)| {
        meter::check()?;
        b.get(key)?.map_or(Ok(false), |other| value.equiv(other))
    };
    Ok(same_type && a.len() == b.len() && all(a.iter().map(in_b))?)
}

pub(crate) fn sequences_equal(a: &Value, b: &Value) -> Result<bool> {
    let (mut a, mut b) = (Cursor::new(a.clone()), Cursor::new(b.clone()));
    loop {
        match (a.next()?, b.next()?) {
            (None, None) => return Ok(true),
            (Some(x), Some(y)) if x.equiv(&y)? => {}
            _ => return Ok(false),
        }
    }
}

fn compare_vectors(a: &Vector, b: &Vector) -> Result<i32> {
    if a.len() != b.len() {
        return Ok(a.len().cmp(&b.len()) as i32);
    }
    a.iter()
        .zip(b.iter())
        .map(|(x, y)| x.compare(y))
        .find(|order| !matches!(order, Ok(0)))
        .unwrap_or(Ok(0))
}

fn compare_symbols(a: &Symbol, b: &Symbol) -> i32 {
    let compare = |a: &str, b: &str| compare_units(a.encode_utf16(), b.encode_utf16());
    match (a.namespace(), b.namespace()) {
        (None, Some(_)) => -1,
        (Some(_), None) => 1,
        (Some(x), Some(y)) if x != y => compare(x, y),
        _ => compare(a.name(), b.name()),
    }
}

/// Java's `String.compareTo`.
fn compare_units(mut a: impl Iterator<Item = u16>, mut b: impl Iterator<Item = u16>) -> i32 {
    loop {
        match (a.next(), b.next()) {
            (Some(x), Some(y)) if x == y => {}
            (Some(x), Some(y)) => return i32::from(x) - i32::from(y),
            (Some(_), None) => return 1 + a.count() as i32,
            (None, Some(_)) => return -1 - b.count() as i32,
            (None, None) => return 0,
        }
    }
}
