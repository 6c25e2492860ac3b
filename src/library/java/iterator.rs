//! Java's iterators, over anything seqable and back again.

use std::cell::Cell;

use super::call_site::CallSite;
use crate::value::seq::Step;
use crate::value::{Class, Exception, Fault, Held, JavaClass, LazySeq, Object, Result, Value};

members! {
    Iterable {
        "iterator" Method fn(this: Value) -> Value { over(this)? }
    }
    Iterator {
        "hasNext" Method fn(this: &Value) -> bool { !Walk::remaining(this)?.is_nil() }
        "next" Method fn(this: &Value) -> Value {
            let items = Walk::remaining(this)?;
            if items.is_nil() {
                let class = JavaClass::NoSuchElementException;
                return Err(Exception::from(Fault::Java { class, message: None, data: Value::Nil })
                    .explained("the iterator has no more items")
                    .with_hint("ask `.hasNext` first.")
                    .throw());
            }
            Walk::of(this)?.0.set(Held::new(items.clone().rest()?));
            items.first()?
        }
    }
}

natives! { "clojure.core";
    /// The items that a Java iterator has left, as a sequence.
    "iterator-seq" fn(iter: Value) -> Value {
        if !iter.is_instance(JavaClass::Iterator) {
            return Err(iter.is_not("an iterator"));
        }
        to_seq(iter).seq()?
    }
}

pub(super) fn over(items: Value) -> Result<Value> {
    Ok(Value::object(Walk(Cell::new(Held::new(items.seq()?)))))
}

/// The lazy sequence of an iterator, which may be of the program's own making.
pub(super) fn to_seq(iterator: Value) -> Value {
    let (has_next, next) = (CallSite::function("hasNext"), CallSite::function("next"));
    let iterator = Held::new(iterator);
    LazySeq::of(move |_: &mut Vec<Value>| match has_next.invoke([iterator.get()])?.is_truthy() {
        true => next.invoke([iterator.get()]).map(Step::Item),
        false => Ok(Step::End),
    })
}

/// Holds the items still to come.
struct Walk(Cell<Held>);

impl Walk {
    fn of(value: &Value) -> Result<&Walk> {
        value.downcast().ok_or_else(|| value.is_not("an iterator"))
    }

    fn remaining(value: &Value) -> Result<Value> {
        let walk = Walk::of(value)?;
        let items = walk.0.take().get().seq()?;
        walk.0.set(Held::new(items.clone()));
        Ok(items)
    }
}

impl Object for Walk {
    fn class(&self) -> Class {
        JavaClass::Iterator.into()
    }
}
