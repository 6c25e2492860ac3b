//! `java.util.Arrays`, and `System/arraycopy`.

use std::cmp::Ordering;

use super::Array;
use super::conversion::length;
use crate::library::java::object::value_of;
use crate::library::java::{core, object};
use crate::value::{JavaClass, Result, Value, meter};

members! {
    Arrays {
        "sort" Static fn(array: &Array) -> () { sort(array, 0, array.len() as i64, Value::Nil)? }
            fn(array: &Array, order: Value) -> () { sort(array, 0, array.len() as i64, order)? }
            fn(array: &Array, from: i64, to: i64) -> () { sort(array, from, to, Value::Nil)? }
        "fill" Static fn(array: &Array, value: &Value) -> () {
            array.fill(0..array.len() as i64, value)?
        }
            fn(array: &Array, from: i64, to: i64, value: &Value) -> () {
                array.fill(from..to, value)?
            }
        "copyOf" Static fn(array: &Array, len: &Value) -> Value { part(array, 0, length(len)?)? }
        "copyOfRange" Static fn(array: &Array, from: i64, to: i64) -> Value {
            if from > to {
                return Err(JavaClass::IllegalArgumentException.throw(format!("{from} > {to}")));
            }
            part(array, from, length(&to.saturating_sub(from).into())?)?
        }
        "equals" Static fn(a: &Array, b: &Array) -> bool {
            object::equals(&Value::vector(a.items()), &Value::vector(b.items()))?
        }
        "compare" Static fn(a: &Array, b: &Array) -> Value {
            let mut orders = a.items().zip(b.items()).map(|(x, y)| x.compare(&y));
            let first = orders.find(|order| !matches!(order, Ok(0))).transpose()?;
            Value::Integer(first.map_or(a.len() as i64 - b.len() as i64, i64::from))
        }
        "hashCode" Static fn(array: &Array) -> Value {
            Value::integer(Value::vector(array.items()).hash_code()?)
        }
        "toString" Static fn(array: &Array) -> String { listed(array, false)? }
        "deepToString" Static fn(array: &Array) -> String { listed(array, true)? }
        "deepEquals" Static fn(a: Value, b: Value) -> bool { object::equals(&nested(a)?, &nested(b)?)? }
        "binarySearch" Static fn(array: &Array, key: &Value) -> Value {
            search(array.len(), |index| Ok(array.get(index as i64)?.compare(key)?.cmp(&0)))?
        }
    }
    System {
        "arraycopy" Static fn(source: &Array, from: i64, target: &Array, to: i64, len: i64) -> () {
            let items = items_between(source, from, from.saturating_add(len))?;
            items_between(target, to, to.saturating_add(len))?;
            put(target, to, items)?
        }
    }
}

pub(in crate::library::java) fn items_between(
    array: &Array,
    from: i64,
    to: i64,
) -> Result<Vec<Value>> {
    if from > to {
        return Err(array.out_of_bounds(to));
    }
    (from..to).map(|index| meter::check().and_then(|()| array.get(index))).collect()
}

fn put(array: &Array, from: i64, items: Vec<Value>) -> Result<()> {
    items.iter().zip(from..).try_for_each(|(item, index)| array.set(index, item))
}

/// A new array of `len` items from `from` on, padded with zeros.
fn part(array: &Array, from: i64, len: usize) -> Result<Value> {
    let copy = Array::zeroed(array.component.clone(), len)?;
    let to = from.saturating_add(len as i64).min(array.len() as i64);
    put(&copy, 0, items_between(array, from, to)?)?;
    Ok(copy.into())
}

fn sort(array: &Array, from: i64, to: i64, order: Value) -> Result<()> {
    let items = Value::vector(items_between(array, from, to)?);
    let sorted = if order.is_nil() { core("sort", [items]) } else { core("sort", [order, items]) };
    put(array, from, sorted?.into_vec()?)
}

/// Arrays inside arrays, as vectors inside vectors.
fn nested(value: Value) -> Result<Value> {
    meter::check()?;
    let Some(array) = value.downcast::<Array>() else { return Ok(value) };
    array.items().map(nested).collect::<Result<Vec<_>>>().map(Value::vector)
}

fn listed(array: &Array, is_deep: bool) -> Result<String> {
    meter::check()?;
    let texts = array.items().map(|item| match item.downcast::<Array>() {
        Some(inner) if is_deep => listed(inner, true),
        _ => value_of(&item),
    });
    Ok(format!("[{}]", texts.collect::<Result<Vec<_>>>()?.join(", ")))
}

/// The index of the item that `rank` finds equal among sorted ones or, if it is missing, `-1 -` the place where it belongs.
pub(in crate::library::java) fn search(
    len: usize,
    rank: impl Fn(usize) -> Result<Ordering>,
) -> Result<Value> {
    let (mut low, mut high) = (0, len);
    while low < high {
        let middle = (low + high - 1) / 2;
        match rank(middle)? {
            Ordering::Less => low = middle + 1,
            Ordering::Greater => high = middle,
            Ordering::Equal => return Ok(Value::Integer(middle as i64)),
        }
    }
    Ok(Value::Integer(-1 - low as i64))
}
