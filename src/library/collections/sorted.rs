//! Sorted maps and sets, and walking them from a key or backwards.

use super::build::{fill_map, fill_set};
use super::delegate;
use crate::library::java::instance::not_implemented;
use crate::library::sequences::{Comparator, one_by_one_of};
use crate::value::collection::Tree;
use crate::value::{
    Class, Cursor, Expected, JavaClass, Map, Operation, Result, SeqView, Set, Value, Vector,
    trace_fields,
};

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
        match (&rev, tree_of(&rev)) {
            (Value::Vector(vector), _) => SeqView::reversed(vector.clone()),
            (_, Some(_)) => items_after(rev, Way::Falling, 0, None)?,
            _ => delegate(&rev, Operation::Reverse, &mut [], Expected::Reversible)?,
        }
    }

    /// The items of a sorted collection whose keys pass the tests, in rising order. A test is one
    /// of `<`, `<=`, `>` and `>=`.
    ///
    /// (subseq (sorted-set 1 2 3 4) > 2) => (3 4)
    "subseq" fn(sc: Value, test: Value, key: Value) -> Value {
        part_bounded_once(sc, Way::Rising, Bound { test, key })?
    } fn(sc: Value, start_test: Value, start_key: Value, end_test: Value, end_key: Value) -> Value {
        let start = Bound { test: start_test, key: start_key };
        part_from(sc, Way::Rising, start, Some(Bound { test: end_test, key: end_key }))?
    }

    /// Like `subseq`, in falling order.
    "rsubseq" fn(sc: Value, test: Value, key: Value) -> Value {
        part_bounded_once(sc, Way::Falling, Bound { test, key })?
    } fn(sc: Value, start_test: Value, start_key: Value, end_test: Value, end_key: Value) -> Value {
        let start = Bound { test: start_test, key: start_key };
        part_from(sc, Way::Falling, Bound { test: end_test, key: end_key }, Some(start))?
    }
}

pub(in crate::library) fn tree_of(coll: &Value) -> Option<&Tree> {
    match coll {
        Value::Map(map) => map.tree(),
        Value::Set(set) => set.tree(),
        _ => None,
    }
}

fn sorted(coll: &Value) -> Result<&Tree> {
    tree_of(coll).ok_or_else(|| coll.is_not(Expected::Sorted))
}

#[derive(Clone, Copy, PartialEq)]
enum Way {
    Rising,
    Falling,
}

impl Way {
    /// The key and value that a walk meets after `passed` others.
    fn entry(self, tree: &Tree, passed: usize) -> Option<(&Value, &Value)> {
        tree.at(if self == Way::Rising { passed } else { tree.len().checked_sub(passed + 1)? })
    }
}

struct Bound {
    test: Value,
    key: Value,
}

trace_fields!(Bound: test, key);

impl Bound {
    fn admits(&self, tree: &Tree, key: &Value) -> Result<bool> {
        let order = tree.order(key, &self.key)? as i64;
        Ok(self.test.invoke([order.into(), Value::Long(0)])?.is_truthy())
    }
}

/// A lone bound says either where the walk starts or where it ends.
fn part_bounded_once(coll: Value, way: Way, bound: Bound) -> Result<Value> {
    let starters = if way == Way::Rising { [">", ">="] } else { ["<", "<="] };
    if matches!(bound.test, Value::Native(test) if starters.contains(&test.name)) {
        part_from(coll, way, bound, None)
    } else if is_own_sorted(&coll) {
        own_part(coll, way, None, Some(bound))
    } else {
        items_after(coll, way, 0, Some(bound))
    }
}

fn part_from(coll: Value, way: Way, start: Bound, end: Option<Bound>) -> Result<Value> {
    if is_own_sorted(&coll) {
        return own_part(coll, way, Some(start), end);
    }
    let tree = sorted(&coll)?;
    let passed = match (way, tree.search(&start.key)?) {
        (Way::Rising, Ok(rank) | Err(rank)) => rank,
        (Way::Falling, Ok(rank)) => tree.len() - rank - 1,
        (Way::Falling, Err(rank)) => tree.len() - rank,
    };
    let Some((first, _)) = way.entry(tree, passed) else { return Ok(Value::Nil) };
    let passed = passed + usize::from(!start.admits(tree, first)?);
    items_after(coll, way, passed, end)
}

/// A lazy sequence as far as `end`. With no end, a plain sequence or nil.
fn items_after(coll: Value, way: Way, mut passed: usize, end: Option<Bound>) -> Result<Value> {
    let is_map = matches!(coll, Value::Map(_));
    let class = match (sorted(&coll)?, &end) {
        (_, Some(_)) => JavaClass::LazySeq,
        (tree, None) if passed == tree.len() => return Ok(Value::Nil),
        _ if is_map => JavaClass::TreeMapSeq,
        _ => JavaClass::KeySeq,
    };
    Ok(one_by_one_of(class, (coll, end), move |(coll, end)| {
        let tree = sorted(coll)?;
        let Some((key, value)) = way.entry(tree, passed) else { return Ok(None) };
        passed += 1;
        Ok(match end {
            Some(end) if !end.admits(tree, key)? => None,
            _ if is_map => Some(Vector::entry(key.clone(), value.clone()).into()),
            _ => Some(key.clone()),
        })
    }))
}

/// Whether it is of a program's own type that implements `Sorted`, as a priority map is.
fn is_own_sorted(coll: &Value) -> bool {
    matches!(coll, Value::Object(_)) && coll.is_instance(JavaClass::Sorted)
}

fn send(coll: &Value, name: &str, args: &mut [Value]) -> Result<Value> {
    let Some(Class::User(class)) = coll.class() else { return Err(coll.is_not(Expected::Sorted)) };
    let arity = args.len() + 1;
    (class.send(JavaClass::Sorted, name, coll, args))
        .unwrap_or_else(|| Err(not_implemented(coll, name, arity)))
}

fn own_part(coll: Value, way: Way, start: Option<Bound>, end: Option<Bound>) -> Result<Value> {
    let admits = |bound: &Bound, coll: &Value, item: Value| -> Result<bool> {
        let key = send(coll, "entryKey", &mut [item])?;
        let order = send(coll, "comparator", &mut [])?.order(&key, &bound.key)? as i64;
        Ok(bound.test.invoke([order.into(), Value::Long(0)])?.is_truthy())
    };
    let rises = Value::from(way == Way::Rising);
    let items = match &start {
        Some(start) => match send(&coll, "seqFrom", &mut [start.key.clone(), rises])?.seq()? {
            Value::Nil => return Ok(Value::Nil),
            items if admits(start, &coll, items.first()?)? => items,
            items => items.next()?,
        },
        None => send(&coll, "seq", &mut [rises])?,
    };
    let Some(end) = end else { return Ok(items) };
    Ok(one_by_one_of(
        JavaClass::LazySeq,
        (Cursor::new(items), (coll, end)),
        move |(items, (coll, end))| {
            let Some(item) = items.next()? else { return Ok(None) };
            Ok(admits(end, coll, item.clone())?.then_some(item))
        },
    ))
}
