//! The ends of a sequence, and stepping through it by item or by chunk.

use super::{Count, or_empty};
use crate::value::{Cursor, Expected, JavaClass, Result, SeqView, Value};

natives! { "clojure.core";
    /// The items of `coll` as a sequence, or nil if there are none. So `(when (seq coll) …)` is
    /// the usual way to ask whether there are any.
    ///
    /// (seq [1 2]) => (1 2)
    /// (seq []) => nil
    "seq" fn(coll: Value) -> Value {
        coll.seq()?
    }

    /// The first item of `coll`, or nil if it is empty.
    ///
    /// (first [4 5 6]) => 4
    "first" fn(coll: Value) -> Value {
        first(coll)?
    }

    /// The second item of `coll`, or nil if there is none.
    ///
    /// (second [4 5 6]) => 5
    "second" fn(coll: Value) -> Option<Value> {
        match &coll {
            Value::Vector(vector) => vector.get(1).cloned(),
            _ => {
                let mut items = Cursor::new(coll);
                items.skip(1)?;
                items.next()?
            }
        }
    }

    /// The items after the first. If there are none it gives `()`, which counts as true.
    ///
    /// (rest [4 5 6]) => (5 6)
    /// (rest [4]) => ()
    "rest" fn(coll: Value) -> Value {
        match coll.rest()? {
            Value::Lazy(rest) if knows_its_end(rest.class()) => or_empty(Value::Lazy(rest).seq()?),
            rest => rest,
        }
    }

    /// The items after the first, or nil if there are none.
    ///
    /// (next [4 5 6]) => (5 6)
    /// (next [4]) => nil
    "next" fn(coll: Value) -> Value {
        coll.next()?
    }

    /// The same as `(first (first x))`.
    "ffirst" fn(x: Value) -> Value {
        first(first(x)?)?
    }

    /// The same as `(first (next x))`.
    "fnext" fn(x: Value) -> Value {
        first(x.next()?)?
    }

    /// The same as `(next (first x))`.
    "nfirst" fn(x: Value) -> Value {
        first(x)?.next()?
    }

    /// The same as `(next (next x))`.
    "nnext" fn(x: Value) -> Value {
        x.next()?.next()?
    }

    /// The items after the first `n`, or nil if there are none.
    "nthnext" fn(coll: Value, n: &Value) -> Value {
        let items = if can_jump(&coll) { coll } else { coll.seq()? };
        if items.is_nil() { items } else { after(items, Count::of(n)?)?.seq()? }
    }

    /// The items after the first `n`. Unlike `drop`, it passes them at once.
    "nthrest" fn(coll: Value, n: Count) -> Value {
        if n.0 == 0 { coll } else { or_empty(after(coll, n)?.seq()?) }
    }

    /// The last item of `coll`, or nil if it is empty.
    ///
    /// (last [4 5 6]) => 6
    "last" fn(coll: Value) -> Value {
        if let Value::Vector(vector) = &coll {
            return Ok(vector.last().cloned().into());
        }
        let (mut items, mut last) = (Cursor::new(coll), Value::Nil);
        while let Some(item) = items.next()? {
            last.set(item);
        }
        last
    }

    /// All the items but the last, or nil if that leaves none.
    ///
    /// (butlast [4 5 6]) => (4 5)
    "butlast" fn(coll: Value) -> Value {
        let mut items = coll.into_vec()?;
        items.pop();
        Value::vector(items).seq()?
    }

    /// A sequence of `x` and then the items of `seq`.
    ///
    /// (cons 1 [2 3]) => (1 2 3)
    "cons" fn(x: Value, seq: Value) -> Value {
        Value::cons(x, seq)?
    }

    /// A sequence of the arguments, with the items of the last one in its place.
    ///
    /// (list* 1 2 [3 4]) => (1 2 3 4)
    "list*" fn(args: Value) -> Value {
        args.seq()?
    } fn(x: Value; more) -> Value {
        let mut items = more.iter_mut().rev().map(Value::take);
        let last = items.next().unwrap_or_default();
        items.chain([x]).try_fold(last, |rest, item| Value::cons(item, rest))?
    }

    /// True when `coll` has no items.
    ///
    /// (empty? []) => true
    "empty?" fn(coll: Value) -> bool {
        is_empty(coll)?
    }

    /// The collection itself, or nil if it is empty.
    ///
    /// (not-empty []) => nil
    "not-empty" fn(coll: Value) -> Value {
        if is_empty(coll.clone())? { Value::Nil } else { coll }
    }

    /// The items of `coll` from last to first, as a list.
    ///
    /// (reverse [1 2 3]) => (3 2 1)
    "reverse" fn(coll: Value) -> Value {
        Cursor::new(coll).items().try_fold(Value::EmptyList, |list, item| list.conj(item?))?
    }

    /// Does all the work of a lazy sequence now, or that of its first `n` items, and returns it.
    ///
    /// (doall (map inc [1 2])) => (2 3)
    "doall" fn(coll: Value) -> Value {
        Cursor::new(coll.clone()).skip(usize::MAX)?;
        coll
    } fn(n: &Value, coll: Value) -> Value {
        realise_past(n, coll.clone())?;
        coll
    }

    /// Like `doall`, but keeps no items and gives nil.
    "dorun" fn(coll: Value) -> () {
        Cursor::new(coll).skip(usize::MAX)?;
    } fn(n: &Value, coll: Value) -> () {
        realise_past(n, coll)?;
    }

    /// True when `s` is a sequence that realises its items a chunk at a time.
    "chunked-seq?" fn(s: &Value) -> bool {
        matches!(s, Value::View(view) if view.is_chunked())
    }

    /// The first chunk of a chunked sequence.
    "chunk-first" fn(s: Value) -> Value {
        Value::vector(split_chunk(s)?.0)
    }

    /// The items after the first chunk of a chunked sequence.
    "chunk-rest" fn(s: Value) -> Value {
        or_empty(split_chunk(s)?.1)
    }

    /// A sequence of the items of `chunk`, and then those of `rest`.
    "chunk-cons" fn(chunk: Value, rest: Value) -> Value {
        SeqView::chunk(chunk.into_vec()?, if rest.is_seq() { rest } else { rest.seq()? })
    }
}

#[inline]
fn first(coll: Value) -> Result<Value> {
    match coll {
        Value::Lazy(_) | Value::Map(_) | Value::Set(_) | Value::Str(_) => {
            Ok(Cursor::new(coll).next()?.into())
        }
        _ => {
            let first = coll.first();
            coll.discard();
            first
        }
    }
}

#[inline]
fn is_empty(coll: Value) -> Result<bool> {
    match (coll.known_count(), &coll) {
        (Some(count), _) => Ok(count == 0),
        (_, Value::Object(_)) if coll.is_instance(JavaClass::Counted) => Ok(coll.count()? == 0),
        _ => Ok(coll.seq()?.is_nil()),
    }
}

/// Whether a sequence that is lazy here is not on the JVM, and so ends in the empty list.
fn knows_its_end(class: JavaClass) -> bool {
    use JavaClass::*;
    matches!(class, KeySeq | ValSeq | ArrayMapSeq | HashMapSeq | TreeMapSeq | QueueSeq | Repeat)
}

/// As on the JVM, this realises one item more than `n`.
fn realise_past(n: &Value, coll: Value) -> Result<()> {
    let mut items = Cursor::new(coll);
    if items.next()?.is_some() {
        items.skip(Count::of(n)?.0)?;
    }
    Ok(())
}

/// Nil or a sequence: what follows the first `count` items, still unrealised.
pub(super) fn after(coll: Value, Count(count): Count) -> Result<Value> {
    let mut items = Cursor::new(coll);
    items.skip(count)?;
    Ok(items.into_rest())
}

/// Whether the JVM's `drop` goes straight to its place in `coll`, and so is not lazy.
pub(super) fn can_jump(coll: &Value) -> bool {
    use JavaClass::*;
    let class = match coll {
        Value::Vector(vector) => vector.class(),
        Value::View(view) => view.class(),
        Value::Lazy(lazy) => lazy.class(),
        Value::Cons(cell) => cell.class(),
        _ => return matches!(coll, Value::Map(_)) && coll.is_instance(PersistentArrayMap),
    };
    matches!(class, PersistentVector | VectorSeq | LongRange | StringSeq | ArrayMapSeq | Repeat)
}

fn split_chunk(items: Value) -> Result<(Vec<Value>, Value)> {
    if !matches!(&items, Value::View(view) if view.is_chunked()) {
        return Err(items.is_not(Expected::ChunkedSequence));
    }
    let (mut items, mut chunk) = (Cursor::new(items), Vec::new());
    items.pull(&mut chunk)?;
    Ok((chunk, items.into_rest()))
}
