//! Sequences that make their own items.

use std::cmp::Ordering;

use super::{Count, check_callable, lazy_of, one_by_one, one_by_one_as, one_by_one_of, or_empty};
use crate::value::seq::{CHUNK_SIZE, Step};
use crate::value::{Cursor, JavaClass, LazySeq, Result, SeqView, Value, number};

/// Below this, a double holds every whole number.
const EXACT_DOUBLES: f64 = (1_u64 << f64::MANTISSA_DIGITS) as f64;

natives! { "clojure.core";
    /// The numbers from `start`, or 0, up to but not including `end`, by `step`, or 1.
    /// With no arguments it counts up from 0 without end.
    ///
    /// (range 4) => (0 1 2 3)
    /// (range 10 0 -3) => (10 7 4 1)
    "range" fn(end: Value) -> Value {
        if number::sign(&end)?.is_none() {
            return Ok(Value::EmptyList);
        }
        range(Value::Long(0), end, Value::Long(1))?
    } fn(start: Value, end: Value) -> Value {
        range(start, end, Value::Long(1))?
    } fn(start: Value, end: Value, step: Value) -> Value {
        range(start, end, step)?
    } fn() -> Value {
        let mut numbers = 0..i64::MAX;
        one_by_one_as(JavaClass::Iterate, move || Ok(numbers.next().map(Value::Long)))
    }

    /// A lazy sequence of `x`, `n` times or without end.
    ///
    /// (repeat 3 :x) => (:x :x :x)
    "repeat" fn(x: Value) -> Value {
        repeat(usize::MAX, x)
    } fn(n: i64, x: Value) -> Value {
        number::as_count(n).map_or(Value::EmptyList, |n| repeat(n, x))
    }

    /// A lazy sequence of the results of calling `f` with no arguments, `n` times or without end.
    ///
    /// (repeatedly 2 (fn [] :x)) => (:x :x)
    "repeatedly" fn(f: Value) -> Value {
        one_by_one_of(JavaClass::LazySeq, f, |f| f.invoke([]).map(Some))
    } fn(n: Count, f: Value) -> Value {
        let mut times = 0..n.0;
        one_by_one_of(JavaClass::LazySeq, f, move |f| times.next().map(|_| f.invoke([])).transpose())
    }

    /// The endless lazy sequence of `x`, `(f x)`, `(f (f x))` and so on.
    ///
    /// (take 4 (iterate #(* 2 %) 1)) => (1 2 4 8)
    "iterate" fn(f: Value, x: Value) -> Value {
        check_callable(&f)?;
        let mut has_begun = false;
        one_by_one_of(JavaClass::Iterate, (f, x), move |(f, latest)| {
            if std::mem::replace(&mut has_begun, true) {
                let next = f.invoke([latest.take()])?;
                latest.set(next);
            }
            Ok(Some(latest.clone()))
        })
    }

    /// The items of `coll`, again and again without end.
    ///
    /// (take 5 (cycle [1 2])) => (1 2 1 2 1)
    "cycle" fn(coll: Value) -> Value {
        let all = coll.seq()?;
        if all.is_nil() {
            return Ok(Value::EmptyList);
        }
        let held = (all, Cursor::new(Value::Nil));
        one_by_one_of(JavaClass::Cycle, held, |(all, items)| match items.next()? {
            None => {
                *items = Cursor::new(all.clone());
                items.next()
            }
            item => Ok(item),
        })
    }

    /// A lazy sequence of the nodes of a tree, each before its children. `branch?` says whether a
    /// node may have children, and `children` gives them.
    ///
    /// (tree-seq vector? seq [1 [2]]) => ([1 [2]] 1 [2] 2)
    "tree-seq" fn(is_branch: Value, children: Value, root: Value) -> Value {
        let levels = vec![Cursor::new(Value::list([root]))];
        one_by_one((levels, (is_branch, children)), |(levels, (is_branch, children))| {
            let Some(node) = next_in_depth(levels)? else { return Ok(None) };
            if is_branch.invoke([node.clone()])?.is_truthy() {
                levels.push(Cursor::new(children.invoke([node.clone()])?));
            }
            Ok(Some(node))
        })
    }

    /// A lazy sequence of everything inside nested lists, sequences and vectors. Maps, sets and
    /// strings are left whole. To remove just one level, use `(apply concat x)`.
    ///
    /// (flatten [1 [2 [3]]]) => (1 2 3)
    "flatten" fn(x: Value) -> Value {
        // The JVM realises the first item at once.
        let levels = Vec::from_iter(x.is_sequential().then(|| x.seq()).transpose()?.map(Cursor::new));
        lazy_of(levels, |levels, _| {
            loop {
                match next_in_depth(levels)? {
                    Some(node) if node.is_sequential() => levels.push(Cursor::new(node)),
                    leaf => return Ok(leaf.into()),
                }
            }
        })
    }
}

/// The next item of the deepest level that has one.
fn next_in_depth(levels: &mut Vec<Cursor>) -> Result<Option<Value>> {
    while let Some(level) = levels.last_mut() {
        match level.next()? {
            None => drop(levels.pop()),
            node => return Ok(node),
        }
    }
    Ok(None)
}

fn repeat(count: usize, item: Value) -> Value {
    if count == 0 {
        return Value::EmptyList;
    }
    let mut times = 0..count;
    one_by_one_of(JavaClass::Repeat, item, move |item| Ok(times.next().map(|_| item.clone())))
}

#[inline(always)]
fn range(start: Value, end: Value, step: Value) -> Result<Value> {
    if let (&Value::Long(first), &Value::Long(limit), Value::Long(1)) = (&start, &end, &step)
        && first < limit
        && let Ok(count) = usize::try_from(limit.abs_diff(first))
    {
        [start, end, step].into_iter().for_each(Value::discard);
        return Ok(SeqView::range(first, 1, count));
    }
    range_by(start, end, step)
}

fn range_by(start: Value, end: Value, step: Value) -> Result<Value> {
    let (Value::Long(first) | Value::Integer(first), Value::Long(by) | Value::Integer(by)) =
        (&start, &step)
    else {
        return range_of_any_numbers(start, end, step);
    };
    // A fractional end, as in `(range 2 (Math/sqrt n))`, still gives longs.
    let limit = match end.as_long() {
        _ if matches!(start, Value::Integer(_)) && end.as_fixed_integer().is_none() => {
            return range_of_any_numbers(start, end, step);
        }
        Some(limit) => limit,
        None => match number::to_double(&end)? {
            bound if bound.abs() < EXACT_DOUBLES && (*first as f64).abs() < EXACT_DOUBLES => {
                let whole = number::to_long(&end)?;
                let is_beyond = number::order(&end, &whole.into())? == Some(by.cmp(&0));
                whole + by.signum() * i64::from(is_beyond)
            }
            _ => return range_of_any_numbers(start, end, step),
        },
    };
    if *by == 0 {
        return range_of_any_numbers(start, end, step);
    }
    let is_empty = if *by > 0 { limit <= *first } else { limit >= *first };
    let count = if is_empty { 0 } else { limit.abs_diff(*first).div_ceil(by.unsigned_abs()) };
    Ok(or_empty(SeqView::range(*first, *by, usize::try_from(count).unwrap_or(usize::MAX))))
}

fn range_of_any_numbers(start: Value, end: Value, step: Value) -> Result<Value> {
    let sign = number::sign(&step)?;
    let direction = sign.unwrap_or(Ordering::Less);
    match number::order(&end, &start)? {
        Some(Ordering::Equal) => return Ok(Value::EmptyList),
        _ if direction.is_eq() => return Ok(repeat(usize::MAX, start)),
        way if way == sign.map(Ordering::reverse) && way.is_some() => return Ok(Value::EmptyList),
        _ => {}
    }
    let mut next = Some(start);
    Ok(LazySeq::of_class(JavaClass::Range, move |chunk: &mut Vec<Value>| {
        while chunk.len() < CHUNK_SIZE
            && let Some(item) = next.take()
        {
            let after = number::add_promoting(&item, &step)?;
            // A NaN never reaches the end.
            next = number::order(&end, &after)?.is_none_or(|way| way == direction).then_some(after);
            chunk.push(item);
        }
        Ok(if chunk.is_empty() { Step::End } else { Step::Chunk })
    }))
}
