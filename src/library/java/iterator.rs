//! Java's iterators, over anything seqable and back again.

use std::cell::Cell;

use super::mutable::shared::Traversal;
use super::text::scanner::Scanner;
use crate::value::error::BadJava;
use crate::value::seq::Step;
use crate::value::{
    Class, Cursor, Expected, Held, JavaClass, LazySeq, Object, Result, Thrown, Value,
};

members! {
    Iterable {
        "iterator" Method fn(this: Value) -> Value { over(this)? }
        "forEach" Method fn(this: Value, f: &Value) -> () {
            Cursor::new(this).items().try_for_each(|item| f.invoke([item?]).map(drop))?
        }
    }
    SeqIterator {
        "new" Static fn(items: Value) -> Value { over(items)? }
        "hasNext" Method fn(this: &Walk) -> bool { !this.remaining()?.is_nil() }
        "next" Method fn(this: &Walk) -> Value { this.next()?.ok_or_else(exhausted)? }
    }
}

pub(super) fn exhausted() -> Thrown {
    BadJava::Exhausted.throw_bare(JavaClass::NoSuchElementException)
}

natives! { "clojure.core";
    /// The items that a Java iterator has left, as a sequence.
    "iterator-seq" fn(iter: Value) -> Value {
        if !iter.is_instance(JavaClass::Iterator) {
            return Err(iter.is_not(Expected::Instance("java.util.Iterator")));
        }
        to_seq(iter).seq()?
    }
}

pub(super) fn over(items: Value) -> Result<Value> {
    Ok(Value::object(Walk(Cell::new(Held::new(items.seq()?)))))
}

/// The lazy sequence of an iterator, which may be of the program's own making.
pub(super) fn to_seq(iterator: Value) -> Value {
    let iterator = Held::new(iterator);
    LazySeq::of(move |_: &mut Vec<Value>| next_item(&iterator).map(Step::from))
}

fn next_item(iterator: &Value) -> Result<Option<Value>> {
    if let Some(walk) = iterator.downcast::<Walk>() {
        return walk.next();
    } else if let Some(traversal) = iterator.downcast::<Traversal>() {
        return traversal.next();
    } else if let Some(scanner) = iterator.downcast::<Scanner>() {
        return scanner.next();
    }
    let Some(Class::User(class)) = iterator.class() else {
        return Err(iterator.is_not(Expected::Instance("java.util.Iterator")));
    };
    let send = |name| {
        (class.send(JavaClass::Iterator, name, iterator, &mut []))
            .unwrap_or_else(|| Err(iterator.is_not(Expected::Instance("java.util.Iterator"))))
    };
    send("hasNext")?.is_truthy().then(|| send("next")).transpose()
}

/// Holds the items still to come.
struct Walk(Cell<Held>);

object_parameter!(&Walk, Expected::Instance("java.util.Iterator"));

impl Walk {
    fn remaining(&self) -> Result<Value> {
        let items = self.0.take().get().seq()?;
        self.0.set(Held::new(items.clone()));
        Ok(items)
    }

    fn next(&self) -> Result<Option<Value>> {
        let items = self.remaining()?;
        if items.is_nil() {
            return Ok(None);
        }
        self.0.set(Held::new(items.clone().rest()?));
        items.first().map(Some)
    }
}

impl Object for Walk {
    fn class(&self) -> Class {
        JavaClass::SeqIterator.into()
    }
}
