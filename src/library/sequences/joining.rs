//! Sequences made of several others.

use std::collections::VecDeque;

use smallvec::SmallVec;

use super::mapping::map;
use super::zipping::Rows;
use super::{in_lisp, lazy_of, one_by_one};
use crate::value::seq::{Generator, Step};
use crate::value::{Cursor, LazySeq, Result, Trace, Tracer, Value};

natives! { "clojure.core";
    /// A lazy sequence of the items of each collection in turn.
    ///
    /// (concat [1 2] '(3) nil [4]) => (1 2 3 4)
    #[apply(concatenating)]
    "concat" fn(; colls) -> Value {
        Concat::of(colls.iter_mut().rev().map(Value::take).collect(), Cursor::new(Value::Nil))
    }

    /// Like `map`, but each result is a collection, and their items are joined.
    ///
    /// (mapcat (fn [x] [x x]) [1 2]) => (1 1 2 2)
    "mapcat" fn(f: Value) -> Value {
        in_lisp("mapcatting", [f])?
    } fn(f: Value, coll: Value; colls) -> Value {
        concat_all(map(f, coll, colls))?
    }

    /// A lazy sequence of the first item of each collection, then the second of each, and so on
    /// until the shortest ends.
    ///
    /// (interleave [:a :b] [1 2 3]) => (:a 1 :b 2)
    "interleave" fn() -> Value {
        Value::EmptyList
    } fn(coll: Value) -> Value {
        lazy_of(coll, |coll, _| Ok(Step::Rest(coll.take())))
    } fn(coll: Value; colls) -> Value {
        let rows = Rows::new(coll, colls).stopping_early_from(3);
        one_by_one((rows, VecDeque::new()), |(rows, row)| {
            if row.is_empty() {
                row.extend(rows.next()?.unwrap_or_default());
            }
            Ok(row.pop_front())
        })
    }

    /// A lazy sequence of the items of `coll`, with `sep` between each two.
    ///
    /// (interpose :and [1 2 3]) => (1 :and 2 :and 3)
    "interpose" fn(sep: Value) -> Value {
        in_lisp("interposing", [sep])?
    } fn(sep: Value, coll: Value) -> Value {
        let mut has_begun = false;
        one_by_one((Cursor::new(coll), (sep, None)), move |(items, (sep, waiting))| {
            if waiting.is_some() {
                return Ok(waiting.take());
            }
            if !std::mem::replace(&mut has_begun, true) {
                return items.next();
            }
            *waiting = items.next()?;
            Ok(waiting.is_some().then(|| sep.clone()))
        })
    }
}

/// How many of its arguments the JVM's `apply` realises before it calls `concat`.
const REALISED_AT_ONCE: usize = 4;

/// What `(apply concat colls)` gives. There may be no end of `colls`.
pub(super) fn concat_all(colls: Value) -> Result<Value> {
    let (mut later, mut ready) = (Cursor::new(colls), SmallVec::new());
    while ready.len() < REALISED_AT_ONCE
        && let Some(coll) = later.next()?
    {
        ready.push(coll);
    }
    ready.reverse();
    Ok(Concat::of(ready, later))
}

struct Concat {
    current: Cursor,
    /// The next collections, in reverse. As on the JVM, at least one is known in advance.
    ready: SmallVec<[Value; REALISED_AT_ONCE]>,
    later: Cursor,
}

impl Concat {
    fn of(ready: SmallVec<[Value; REALISED_AT_ONCE]>, later: Cursor) -> Value {
        LazySeq::of(Concat { current: Cursor::new(Value::Nil), ready, later })
    }
}

impl Generator for Concat {
    fn trace(&self, tracer: &mut Tracer) {
        self.current.trace(tracer);
        self.ready.trace(tracer);
        self.later.trace(tracer);
    }

    fn step(&mut self, chunk: &mut Vec<Value>) -> Result<Step> {
        loop {
            match self.current.pull(chunk)? {
                Step::End => {}
                step => return Ok(step),
            }
            let coll = self.ready.pop().unwrap_or_default();
            if self.ready.is_empty() {
                match self.later.next()? {
                    Some(following) => self.ready.push(following),
                    None => return Ok(Step::Rest(coll)),
                }
            }
            self.current = Cursor::new(coll);
        }
    }
}
