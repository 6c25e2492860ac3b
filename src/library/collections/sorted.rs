//! Sorted maps and sets, and walking them from a key or backwards.

use std::ops::Range;

use super::build::{fill_map, fill_set};
use super::delegate;
use crate::library::sequences::{Comparator, one_by_one_as};
use crate::value::collection::Tree;
use crate::value::{JavaClass, Map, Operation, Result, SeqView, Set, Value, Vector};

natives! { "clojure.core";
    /// A map of the given keys and values that keeps its keys in the order of `compare`.
    ///
    /// (sorted-map :b 2 :a 1) => {:a 1, :b 2}
    "sorted-map" fn(; keyvals) -> Map {
        fill_map(Map::sorted(Value::Nil), keyvals)?
    }

    /// Like `sorted-map`, in the order of `comparator`. Keys that it ranks alike are one key.
    "sorted-map-by" fn(comparator: Comparator; keyvals) -> Map {
        fill_map(Map::sorted(comparator.0), keyvals)?
    }

    /// A set of the arguments that keeps them in the order of `compare`.
    ///
    /// (sorted-set 3 1 2) => #{1 2 3}
    "sorted-set" fn(; keys) -> Set {
        fill_set(Set::sorted(Value::Nil), keys)?
    }

    /// Like `sorted-set`, in the order of `comparator`. Items that it ranks alike are one item.
    "sorted-set-by" fn(comparator: Comparator; keys) -> Set {
        fill_set(Set::sorted(comparator.0), keys)?
    }

    /// The items of a vector or a sorted collection from last to first; nil if it is empty.
    /// Unlike `reverse`, it takes no time.
    "rseq" fn(rev: Value) -> Value {
        match (&rev, tree_of(&rev).map(Tree::len)) {
            (Value::Vector(vector), _) => SeqView::reversed(vector.clone()),
            (_, Some(0)) => Value::Nil,
            (_, Some(count)) => at_ranks(rev, (0..count).rev()),
            _ => delegate(&rev, Operation::Reverse, &mut [], "a vector or a sorted collection")?,
        }
    }

    /// The items of a sorted collection whose keys pass the tests, in rising order. A test is one
    /// of `<`, `<=`, `>` and `>=`.
    ///
    /// (subseq (sorted-set 1 2 3 4) > 2) => (3 4)
    "subseq" fn(sc: Value, test: &Value, key: &Value) -> Value {
        let ranks = passing(&sc, test, key)?;
        let is_nil = ranks.is_empty() && passes(test, 1)?;
        if is_nil { Value::Nil } else { at_ranks(sc, ranks) }
    } fn(sc: Value, start_test: &Value, start_key: &Value, end_test: &Value, end_key: &Value) -> Value {
        let start = passing(&sc, start_test, start_key)?.start;
        let end = passing(&sc, end_test, end_key)?.end;
        let (tree, place) = locate(&sc, start_key)?;
        if place.start == tree.len() { Value::Nil } else { at_ranks(sc, start..end) }
    }

    /// Like `subseq`, in falling order.
    "rsubseq" fn(sc: Value, test: &Value, key: &Value) -> Value {
        let ranks = passing(&sc, test, key)?;
        let is_nil = ranks.is_empty() && passes(test, -1)?;
        if is_nil { Value::Nil } else { at_ranks(sc, ranks.rev()) }
    } fn(sc: Value, start_test: &Value, start_key: &Value, end_test: &Value, end_key: &Value) -> Value {
        let start = passing(&sc, start_test, start_key)?.start;
        let end = passing(&sc, end_test, end_key)?.end;
        if locate(&sc, end_key)?.1.end == 0 { Value::Nil } else { at_ranks(sc, (start..end).rev()) }
    }
}

fn tree_of(coll: &Value) -> Option<&Tree> {
    match coll {
        Value::Map(map) => map.tree(),
        Value::Set(set) => set.tree(),
        _ => None,
    }
}

/// The collection's tree, and the ranks that `key` takes up there: one or none.
fn locate<'a>(coll: &'a Value, key: &Value) -> Result<(&'a Tree, Range<usize>)> {
    let tree = tree_of(coll).ok_or_else(|| coll.is_not("a sorted collection"))?;
    Ok((tree, tree.search(key)?.map_or_else(|rank| rank..rank, |rank| rank..rank + 1)))
}

/// Whether `test` accepts a key whose comparison with the bound gives `order`.
fn passes(test: &Value, order: i64) -> Result<bool> {
    Ok(test.invoke([order.into(), Value::Long(0)])?.is_truthy())
}

/// The ranks of the keys that pass `test` against `key`.
fn passing(coll: &Value, test: &Value, key: &Value) -> Result<Range<usize>> {
    let (tree, place) = locate(coll, key)?;
    let (start, end) =
        if passes(test, 0)? { (place.start, place.end) } else { (place.end, place.start) };
    Ok(if passes(test, -1)? { 0..end } else { start..tree.len() })
}

fn at_ranks(coll: Value, mut ranks: impl Iterator<Item = usize> + 'static) -> Value {
    let is_map = matches!(coll, Value::Map(_));
    one_by_one_as(if is_map { JavaClass::TreeMapSeq } else { JavaClass::KeySeq }, move || {
        let entry = ranks.next().and_then(|rank| tree_of(&coll)?.at(rank));
        Ok(entry.map(|(key, value)| match is_map {
            true => Vector::entry(key.clone(), value.clone()).into(),
            false => key.clone(),
        }))
    })
}
