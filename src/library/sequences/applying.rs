//! The ways in which `apply` can call a native without making all its arguments first, which might
//! never end or take much memory. A native's declaration names one, as in `#[apply(in_batches)]`.

use super::joining::concat_all;
use crate::value::{Cursor, Result, Set, Value};

/// How many arguments a native gets at once, if it can take them in batches.
const BATCH: usize = 1024;

/// For a fold, such as `+`: each batch starts with the result so far.
pub(in crate::library) fn in_batches(
    f: &Value,
    mut batch: Vec<Value>,
    more: Value,
) -> Result<Value> {
    let mut items = Cursor::new(more);
    while fill(&mut batch, &mut items)? {
        let so_far = f.call(&mut batch)?;
        batch.clear();
        batch.push(so_far);
    }
    f.call(&mut batch)
}

/// For `str`, which would copy the result so far again and again.
pub(in crate::library) fn in_pieces(
    f: &Value,
    mut batch: Vec<Value>,
    more: Value,
) -> Result<Value> {
    let (mut items, mut pieces) = (Cursor::new(more), Vec::new());
    while fill(&mut batch, &mut items)? {
        pieces.push(f.call(&mut batch)?);
        batch.clear();
    }
    batch.splice(..0, pieces);
    f.call(&mut batch)
}

pub(in crate::library) fn concatenating(
    _: &Value,
    first: Vec<Value>,
    more: Value,
) -> Result<Value> {
    concat_all(all(first, more)?)
}

pub(in crate::library) fn while_true(f: &Value, first: Vec<Value>, more: Value) -> Result<Value> {
    chain(f, true, all(first, more)?)
}

pub(in crate::library) fn while_false(f: &Value, first: Vec<Value>, more: Value) -> Result<Value> {
    chain(f, false, all(first, more)?)
}

pub(in crate::library) fn until_repeat(f: &Value, first: Vec<Value>, more: Value) -> Result<Value> {
    let (is_counted, items) = (more.known_count().is_some(), all(first, more)?);
    // The native compares one or two arguments without hashing them, which would realise them.
    if is_counted || items.clone().next()?.next()?.is_nil() {
        return f.call(&mut items.into_vec()?);
    }
    are_distinct(Cursor::new(items).items()).map(Value::from)
}

fn all(first: Vec<Value>, more: Value) -> Result<Value> {
    first.into_iter().rev().try_fold(more, |rest, item| Value::cons(item, rest))
}

/// Asks `test` of each item and the next, and stops at the first answer that is not the `usual` one.
fn chain(test: &Value, usual: bool, items: Value) -> Result<Value> {
    let mut items = Cursor::new(items);
    let Some(mut previous) = items.next()? else { return test.invoke([]) };
    while let Some(item) = items.next()? {
        if test.invoke([previous, item.clone()])?.is_truthy() != usual {
            return Ok((!usual).into());
        }
        previous = item;
    }
    Ok(usual.into())
}

/// Whether no item comes twice. It asks for none after the first repeat.
pub(in crate::library) fn are_distinct(items: impl Iterator<Item = Result<Value>>) -> Result<bool> {
    let mut seen = Set::default();
    for (count, item) in items.enumerate() {
        seen.insert(item?)?;
        if seen.len() == count {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Adds items to the batch, and says whether it is full.
fn fill(batch: &mut Vec<Value>, items: &mut Cursor) -> Result<bool> {
    while batch.len() < BATCH {
        let Some(item) = items.next()? else { return Ok(false) };
        batch.push(item);
    }
    Ok(true)
}
