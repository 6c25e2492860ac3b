//! The static methods of `Collections`, `List`, `Comparator` and `Objects`.

use std::cmp::Ordering;

use super::list::List;
use super::shared::add_all;
use super::view::ReadOnly;
use super::{Container, items_of, not_nil, or_empty, order};
use crate::eval::Interpreter;
use crate::library::java::array::Array;
use crate::library::java::array::members::search;
use crate::library::java::collections::has;
use crate::library::java::core;
use crate::library::java::numbers::random::Random;
use crate::library::java::object::{equals, value_of};
use crate::library::sequences::function_of;
use crate::value::{Fault, JavaClass, Map, Result, Set, Value, meter};

members! {
    Collections {
        "sort" Static fn(list: &List) -> () { list.sort(Value::Nil)? }
            fn(list: &List, order: Value) -> () { list.sort(order)? }
        "reverse" Static fn(list: &List) -> () { list.refill(list.items()?.into_iter().rev().collect())? }
        "shuffle" Static fn(list: &List) -> () {
            list.refill(core("shuffle", [Value::vector(list.items()?)])?.into_vec()?)?
        } fn(list: &List, random: &Random) -> () {
            for size in (2..=list.len()? as i32).rev() {
                swap(list, (size - 1).into(), random.below(size)?.into())?;
            }
        }
        "swap" Static fn(list: &List, i: i64, j: i64) -> () { swap(list, i, j)? }
        "fill" Static fn(list: &List, item: Value) -> () { list.refill(vec![item; list.len()?])? }
        "rotate" Static fn(list: &List, distance: i64) -> () {
            let mut items = list.items()?;
            let distance = distance.rem_euclid(items.len().max(1) as i64);
            items.rotate_right(distance as usize);
            list.refill(items)?
        }
        "addAll" Static fn(to: &dyn Container, items: &Array) -> bool { add_all(to, items.items().collect())? }
        "binarySearch" Static fn(list: Value, key: &Value) -> Value { find(list, key, &Value::Nil)? }
            fn(list: Value, key: &Value, by: &Value) -> Value { find(list, key, by)? }
        "max" Static fn(items: Value) -> Value { extreme(items, &Value::Nil, Ordering::Greater)? }
            fn(items: Value, by: &Value) -> Value { extreme(items, by, Ordering::Greater)? }
        "min" Static fn(items: Value) -> Value { extreme(items, &Value::Nil, Ordering::Less)? }
            fn(items: Value, by: &Value) -> Value { extreme(items, by, Ordering::Less)? }
        "frequency" Static fn(items: Value, item: &Value) -> Value {
            let count = |count, other: &Value| Ok(count + i64::from(equals(item, other)?));
            Value::Integer(items_of(items)?.iter().try_fold(0, count)?)
        }
        "disjoint" Static fn(some: &Value, others: Value) -> bool {
            items_of(others)?.iter().try_fold(true, |so_far, it| Ok(so_far && !has(some, it)?))?
        }
        "indexOfSubList" Static fn(list: Value, part: Value) -> Value {
            let (items, part) = (items_of(list)?, items_of(part)?);
            for start in 0..(items.len() + 1).saturating_sub(part.len()) {
                let mut pairs = part.iter().zip(&items[start..]);
                if pairs.find_map(|(a, b)| equals(a, b).map(|it| (!it).then_some(())).transpose()).transpose()?.is_none() {
                    return Ok(Value::Integer(start as i64));
                }
            }
            Value::Integer(-1)
        }
        "reverseOrder" Static fn() -> Value { reversed(Value::Nil) } fn(by: Value) -> Value { reversed(by) }
        // Tasks take turns only between calls, so each method of a collection is one step already.
        "synchronizedList" | "synchronizedMap" | "synchronizedSet" Static fn(items: Value) -> Value { items }
        "emptyList" Static fn() -> Value { ReadOnly::list(Vec::new())? }
        "emptySet" Static fn() -> Value {
            ReadOnly::of(JavaClass::UnmodifiableSet, JavaClass::Set, Set::default().into())?
        }
        "emptyMap" Static fn() -> Value {
            ReadOnly::of(JavaClass::UnmodifiableMap, JavaClass::Map, Map::default().into())?
        }
        "singletonList" Static fn(item: Value) -> Value { ReadOnly::list(vec![item])? }
        "singleton" Static fn(item: Value) -> Value {
            ReadOnly::of(JavaClass::UnmodifiableSet, JavaClass::Set, Set::literal(vec![item])?.into())?
        }
        "singletonMap" Static fn(key: Value, value: Value) -> Value {
            ReadOnly::of(JavaClass::UnmodifiableMap, JavaClass::Map, Map::from_distinct(vec![(key, value)]).into())?
        }
        "nCopies" Static fn(count: i64, item: Value) -> Value {
            let negative = |_| JavaClass::IllegalArgumentException.throw(format!("List length = {count}"));
            let count: usize = count.try_into().map_err(negative)?;
            meter::reserve(count.saturating_mul(2 * size_of::<Value>()))?;
            ReadOnly::list(vec![item; count])?
        }
    }
    List {
        "of" Static fn(; items) -> Value {
            items.iter().try_for_each(not_nil)?;
            ReadOnly::list(items.to_vec())?
        }
        "copyOf" Static fn(items: Value) -> Value { ReadOnly::list(items_of(items)?)? }
    }
    Map {
        "of" Static fn(; parts) -> Value {
            parts.iter().try_for_each(not_nil)?;
            let map = core("apply", [Interpreter::current().var("clojure.core", "array-map")?.get()?, Value::vector(parts.to_vec())])?;
            ReadOnly::of(JavaClass::UnmodifiableMap, JavaClass::Map, map)?
        }
    }
    Set {
        "of" Static fn(; items) -> Value {
            items.iter().try_for_each(not_nil)?;
            ReadOnly::of(JavaClass::UnmodifiableSet, JavaClass::Set, Set::literal(items.to_vec())?.into())?
        }
    }
    Comparator {
        "naturalOrder" Static fn() -> Value { comparator(Value::Nil, order) }
        "reverseOrder" Static fn() -> Value { reversed(Value::Nil) }
        "comparing" | "comparingInt" | "comparingLong" | "comparingDouble" Static
            fn(key: Value) -> Value { by_key(key, Value::Nil) }
            fn(key: Value, by: Value) -> Value { by_key(key, by) }
        "nullsFirst" Static fn(by: Value) -> Value { with_nil(by, Ordering::Less) }
        "nullsLast" Static fn(by: Value) -> Value { with_nil(by, Ordering::Greater) }
        "reversed" Method fn(this: Value) -> Value { reversed(this) }
        "thenComparing" Method fn(this: Value, next: Value) -> Value {
            let is_key = !next.is_instance(JavaClass::Comparator);
            then(this, if is_key { by_key(next, Value::Nil) } else { next })
        } fn(this: Value, key: Value, by: Value) -> Value { then(this, by_key(key, by)) }
        "thenComparingInt" | "thenComparingLong" | "thenComparingDouble" Method
            fn(this: Value, key: Value) -> Value { then(this, by_key(key, Value::Nil)) }
    }
    Objects {
        "equals" Static fn(a: &Value, b: &Value) -> bool { equals(a, b)? }
        "hashCode" Static fn(x: &Value) -> Value { Value::integer(x.hash_code()?) }
        "hash" Static fn(items: &Array) -> Value { Value::integer(Value::vector(items.items()).hash_code()?) }
        "requireNonNull" Static fn(x: Value) -> Value { present(x, None)? }
            fn(x: Value, message: &str) -> Value { present(x, Some(message))? }
        "requireNonNullElse" Static fn(x: Value, default: Value) -> Value { if x.is_nil() { present(default, Some("defaultObj"))? } else { x } }
        "isNull" Static fn(x: &Value) -> bool { x.is_nil() }
        "nonNull" Static fn(x: &Value) -> bool { !x.is_nil() }
        "toString" Static fn(x: &Value) -> String { value_of(x)? }
    }
}

fn present(x: Value, message: Option<&str>) -> Result<Value> {
    let (class, message) = (JavaClass::NullPointerException, message.map(Into::into));
    if x.is_nil() { Err(Fault::Java { class, message, data: Value::Nil }.throw()) } else { Ok(x) }
}

/// A function of two values that gives the number that `rank` stands for.
fn comparator<S: crate::value::Trace + 'static>(
    held: S,
    rank: impl Fn(&S, &Value, &Value) -> Result<Ordering> + 'static,
) -> Value {
    function_of(held, move |held, args| match args {
        [a, b] => Ok(Value::Integer(rank(held, a, b)? as i64)),
        _ => Err(JavaClass::IllegalArgumentException.throw("a comparator takes two values")),
    })
}

pub(super) fn reversed(by: Value) -> Value {
    comparator(by, |by, a, b| order(by, b, a))
}

pub(super) fn by_key(key: Value, by: Value) -> Value {
    comparator((key, by), |(key, by), a, b| {
        order(by, &key.invoke([a.clone()])?, &key.invoke([b.clone()])?)
    })
}

fn then(first: Value, next: Value) -> Value {
    comparator((first, next), |(first, next), a, b| match order(first, a, b)? {
        Ordering::Equal => order(next, a, b),
        decided => Ok(decided),
    })
}

/// `nil` is how nil stands to any other value.
fn with_nil(by: Value, nil: Ordering) -> Value {
    comparator(by, move |by, a, b| match (a.is_nil(), b.is_nil()) {
        (false, false) => order(by, a, b),
        (true, true) => Ok(Ordering::Equal),
        (true, false) => Ok(nil),
        (false, true) => Ok(nil.reverse()),
    })
}

fn swap(list: &List, i: i64, j: i64) -> Result<()> {
    list.set(i, list.set(j, list.get(i)?)?).map(drop)
}

fn find(list: Value, key: &Value, by: &Value) -> Result<Value> {
    let is_indexed = list.is_instance(JavaClass::RandomAccess);
    let list = if is_indexed { list } else { Value::vector(items_of(list)?) };
    search(list.clone().count()?, |index| order(by, &list.nth(index as i64)?, key))
}

fn extreme(items: Value, by: &Value, wanted: Ordering) -> Result<Value> {
    let mut items = items_of(items)?.into_iter();
    let first = or_empty(items.next())?;
    items.try_fold(first, |best, item| {
        Ok(if order(by, &item, &best)? == wanted { item } else { best })
    })
}
