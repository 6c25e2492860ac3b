//! Parts of a sequence: its start, its end, and pieces of a given size.

use std::collections::VecDeque;

use super::mapping::holds;
use super::stepping::{after, can_jump};
use super::{Count, in_lisp, lazy_of, one_by_one, or_empty};
use crate::value::seq::Step;
use crate::value::{Cursor, LazySeq, SeqView, Trace, Tracer, Value};

natives! { "clojure.core";
    /// A lazy sequence of the first `n` items, or of all if there are fewer.
    ///
    /// (take 2 [4 5 6]) => (4 5)
    "take" fn(n: Value) -> Value {
        in_lisp("taking", [n])?
    } fn(n: Value, coll: Value) -> Value {
        let mut taken = 0;
        lazy_of(Cursor::new(coll), move |items, _| {
            taken += 1;
            if taken > Count::of(&n)?.0 { Ok(Step::End) } else { items.next().map(Step::from) }
        })
    }

    /// A lazy sequence of the items before the first one that fails `pred`.
    ///
    /// (take-while odd? [1 3 4 5]) => (1 3)
    "take-while" fn(pred: Value) -> Value {
        in_lisp("taking-while", [pred])?
    } fn(pred: Value, coll: Value) -> Value {
        lazy_of((pred, Cursor::new(coll)), |(pred, items), _| match items.next()? {
            Some(item) if holds(pred, &item)? => Ok(Step::Item(item)),
            _ => Ok(Step::End),
        })
    }

    /// A lazy sequence of the first item and every `n`-th after it.
    ///
    /// (take-nth 2 [:a :b :c :d :e]) => (:a :c :e)
    "take-nth" fn(n: Value) -> Value {
        in_lisp("taking-nth", [n])?
    } fn(n: Value, coll: Value) -> Value {
        let jumps = can_jump(&coll) || coll.as_str().is_some();
        one_by_one((Cursor::new(coll), None), move |(items, latest): &mut (_, Option<Value>)| {
            if latest.is_none() {
                *latest = items.next()?;
                if jumps && latest.is_some() {
                    // The JVM has gone on to the second item already.
                    Count::of(&n)?;
                }
            } else if let Some(gap) = Count::of(&n)?.0.checked_sub(1) {
                items.skip(gap)?;
                *latest = items.next()?;
            }
            Ok(latest.clone())
        })
    }

    /// The last `n` items, or nil if there are none.
    ///
    /// (take-last 2 [4 5 6]) => (5 6)
    "take-last" fn(n: Count, coll: Value) -> Value {
        let mut kept = coll.seq()?;
        if let Some(count) = kept.known_count() {
            return after(kept, Count(count.saturating_sub(n.0)))?.seq();
        }
        let mut ahead = Cursor::new(kept.clone());
        ahead.skip(n.0)?;
        while ahead.next()?.is_some() {
            kept = kept.next()?;
        }
        kept
    }

    /// A lazy sequence of the items after the first `n`.
    ///
    /// (drop 2 [4 5 6]) => (6)
    "drop" fn(n: Value) -> Value {
        in_lisp("dropping", [n])?
    } fn(n: Value, coll: Value) -> Value {
        if can_jump(&coll) {
            return Ok(or_empty(after(coll, Count::of(&n)?)?.seq()?));
        }
        lazy_of(coll, move |coll, _| after(coll.take(), Count::of(&n)?).map(Step::Rest))
    }

    /// A lazy sequence of the items from the first one that fails `pred` on.
    ///
    /// (drop-while odd? [1 3 4 5]) => (4 5)
    "drop-while" fn(pred: Value) -> Value {
        in_lisp("dropping-while", [pred])?
    } fn(pred: Value, coll: Value) -> Value {
        lazy_of((pred, coll), |(pred, coll), _| {
            let mut items = coll.take().seq()?;
            while !items.is_nil() && holds(pred, &items.first()?)? {
                items = items.next()?;
            }
            Ok(Step::Rest(items))
        })
    }

    /// A lazy sequence of groups of `n` items, which start `step` items apart, or `n` apart.
    /// A last group that is too short is left out, unless there is a `pad` to fill it from.
    ///
    /// (partition 2 [1 2 3 4 5]) => ((1 2) (3 4))
    /// (partition 2 1 [1 2 3]) => ((1 2) (2 3))
    "partition" fn(n: Value, coll: Value) -> Value {
        partition(n.clone(), n, Short::Dropped, coll)
    } fn(n: Value, step: Value, coll: Value) -> Value {
        partition(n, step, Short::Dropped, coll)
    } fn(n: Value, step: Value, pad: Value, coll: Value) -> Value {
        partition(n, step, Short::Padded(pad), coll)
    }

    /// Like `partition`, but keeps the groups at the end that are too short.
    ///
    /// (partition-all 2 [1 2 3]) => ((1 2) (3))
    "partition-all" fn(n: Value) -> Value {
        in_lisp("partitioning-all", [n])?
    } fn(n: Value, coll: Value) -> Value {
        partition(n.clone(), n, Short::Kept, coll)
    } fn(n: Value, step: Value, coll: Value) -> Value {
        partition(n, step, Short::Kept, coll)
    }
}

/// What becomes of a group with too few items.
enum Short {
    Dropped,
    Padded(Value),
    Kept,
}

impl Trace for Short {
    fn trace(&self, tracer: &mut Tracer) {
        if let Short::Padded(pad) = self {
            pad.trace(tracer);
        }
    }
}

fn partition(n: Value, step: Value, short: Short, coll: Value) -> Value {
    // The JVM compares a group's count with `n` by `=`, which no fraction or double passes.
    let full = n.as_long().and_then(crate::value::number::as_count);
    lazy_of(((Cursor::new(coll), VecDeque::new()), short), move |((items, window), short), _| {
        if window.is_empty() {
            let Some(first) = items.next()? else { return Ok(Step::End) };
            window.push_back(first);
        }
        let Count(size) = Count::of(&n)?;
        while window.len() < size
            && let Some(item) = items.next()?
        {
            window.push_back(item);
        }
        let group: Vec<Value> = window.iter().take(size).cloned().collect();
        match short {
            _ if Some(group.len()) == full => {}
            Short::Kept => {}
            Short::Dropped => return Ok(Step::End),
            Short::Padded(pad) => {
                let (items, mut left) = (Cursor::new(SeqView::chunk(group, Value::Nil)), 0..size);
                let last = one_by_one((items, Cursor::new(pad.take())), move |(items, pad)| {
                    let Some(_) = left.next() else { return Ok(None) };
                    items.next()?.map_or_else(|| pad.next(), |item| Ok(Some(item)))
                });
                return Ok(Step::Rest(Value::list([last])));
            }
        }
        let Count(step) = Count::of(&step)?;
        let leaving = step.min(window.len());
        window.drain(..leaving);
        items.skip(step - leaving)?;
        if window.is_empty() {
            // The JVM looks at the next group's first item already.
            window.extend(items.next()?);
        }
        Ok(Step::Item(LazySeq::already(SeqView::array(group))))
    })
}
