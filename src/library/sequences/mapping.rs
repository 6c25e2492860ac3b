//! Sequences that change or leave out each item. They keep their source's chunks.

use super::zipping::{Pairs, Rows};
use super::{each, in_lisp, lazy_of, one_by_one};
use crate::value::seq::Step;
use crate::value::{Cursor, Result, Set, Value, Vector};

natives! { "clojure.core";
    /// A lazy sequence of the results of `f` on each item. With several collections `f` gets one
    /// item of each, until the shortest ends. With none, it gives a transducer.
    ///
    /// (map inc [1 2 3]) => (2 3 4)
    /// (map + [1 2] [10 20 30]) => (11 22)
    "map" fn(f: Value) -> Value {
        in_lisp("mapping", [f])?
    } fn(f: Value, coll: Value; colls) -> Value {
        map(f, coll, colls)
    }

    /// Like `map`, but does the work at once and gives a vector.
    ///
    /// (mapv inc [1 2 3]) => [2 3 4]
    "mapv" fn(f: &Value, coll: Value) -> Vector {
        let mut results = Vector::with_room(coll.known_count().unwrap_or(0));
        each(coll, |item| f.invoke([item]).map(|result| results.push(result)))?;
        results
    } fn(f: Value, coll: Value; colls) -> Value {
        Value::vector(map(f, coll, colls).into_vec()?)
    }

    /// Like `map`, but `f` gets each item's index, from 0, and then the item.
    ///
    /// (map-indexed vector [:a :b]) => ([0 :a] [1 :b])
    "map-indexed" fn(f: Value) -> Value {
        in_lisp("mapping-indexed", [f])?
    } fn(f: Value, coll: Value) -> Value {
        let mut index = -1;
        transform(f, coll, move |f, item| {
            index += 1;
            f.invoke([Value::Long(index), item]).map(Some)
        })
    }

    /// A lazy sequence of the items for which `pred` gives neither false nor nil.
    ///
    /// (filter odd? [1 2 3]) => (1 3)
    "filter" fn(pred: Value) -> Value {
        in_lisp("filtering", [pred])?
    } fn(pred: Value, coll: Value) -> Value {
        transform(pred, coll, |pred, item| Ok(holds(pred, &item)?.then_some(item)))
    }

    /// Like `filter`, but does the work at once and gives a vector.
    ///
    /// (filterv odd? [1 2 3]) => [1 3]
    "filterv" fn(pred: &Value, coll: Value) -> Vector {
        let mut kept = Vector::default();
        each(coll, |item| {
            if holds(pred, &item)? {
                kept.push(item);
            }
            Ok(())
        })?;
        kept
    }

    /// A lazy sequence of the items for which `pred` gives false or nil.
    ///
    /// (remove odd? [1 2 3]) => (2)
    "remove" fn(pred: Value) -> Value {
        in_lisp("removing", [pred])?
    } fn(pred: Value, coll: Value) -> Value {
        transform(pred, coll, |pred, item| Ok((!holds(pred, &item)?).then_some(item)))
    }

    /// Like `map`, but leaves out the results that are nil.
    ///
    /// (keep {:a 1 :b 2} [:a :c :b]) => (1 2)
    "keep" fn(f: Value) -> Value {
        in_lisp("keeping", [f])?
    } fn(f: Value, coll: Value) -> Value {
        transform(f, coll, |f, item| f.invoke([item]).map(unless_nil))
    }

    /// Like `map-indexed`, but leaves out the results that are nil.
    ///
    /// (keep-indexed (fn [i x] (when (= x :q) i)) [:q :_ :q]) => (0 2)
    "keep-indexed" fn(f: Value) -> Value {
        in_lisp("keeping-indexed", [f])?
    } fn(f: Value, coll: Value) -> Value {
        let mut index = -1;
        transform(f, coll, move |f, item| {
            index += 1;
            f.invoke([Value::Long(index), item]).map(unless_nil)
        })
    }

    /// A lazy sequence of the items of `coll`, each only the first time that it comes.
    ///
    /// (distinct [1 2 1 3]) => (1 2 3)
    "distinct" fn() -> Value {
        in_lisp("keeping-distinct", [])?
    } fn(coll: Value) -> Value {
        if !coll.is_sequential() && !matches!(coll, Value::Nil | Value::Str(_) | Value::Object(_)) {
            // The JVM takes the first item with `nth`.
            return Ok(one_by_one(coll, |coll| Err(coll.does_not_support("nth"))));
        }
        one_by_one((Cursor::new(coll), Set::default()), |(items, seen)| {
            let count = seen.len();
            while let Some(item) = items.next()? {
                seen.insert(item.clone())?;
                if seen.len() > count {
                    return Ok(Some(item));
                }
            }
            Ok(None)
        })
    }
}

/// Whether `pred` accepts `item`.
#[inline(always)]
pub(super) fn holds(pred: &Value, item: &Value) -> Result<bool> {
    let verdict = pred.invoke([item.clone()])?;
    let holds = verdict.is_truthy();
    verdict.discard();
    Ok(holds)
}

fn unless_nil(value: Value) -> Option<Value> {
    (!value.is_nil()).then_some(value)
}

/// The items that `change` makes of those of `coll`. A chunk is changed where it lies.
#[inline]
fn transform(
    f: Value,
    coll: Value,
    mut change: impl FnMut(&Value, Value) -> Result<Option<Value>> + 'static,
) -> Value {
    lazy_of((f, Cursor::new(coll)), move |(f, items), chunk| match items.pull(chunk)? {
        // An empty chunk asks for another step.
        Step::Item(item) => Ok(change(f, item)?.map_or(Step::Chunk, Step::Item)),
        Step::Chunk => {
            let mut kept = 0;
            for index in 0..chunk.len() {
                if let Some(item) = change(f, chunk[index].take())? {
                    chunk[kept].set(item);
                    kept += 1;
                }
            }
            chunk.drain(kept..).for_each(Value::discard);
            Ok(Step::Chunk)
        }
        end => Ok(end),
    })
}

pub(super) fn map(f: Value, coll: Value, others: &mut [Value]) -> Value {
    match others {
        [] => transform(f, coll, |f, item| f.invoke([item]).map(Some)),
        [other] => {
            let pairs = Pairs::new(coll, other.take());
            one_by_one((f, pairs), |(f, pairs)| {
                pairs.next()?.map(|(x, y)| f.invoke([x, y])).transpose()
            })
        }
        _ => {
            let rows = Rows::new(coll, others).stopping_early_from(4);
            one_by_one((f, rows), |(f, rows)| {
                rows.next()?.map(|mut row| f.call(&mut row)).transpose()
            })
        }
    }
}
