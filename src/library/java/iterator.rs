//! Java's iterators, over anything seqable and back again.

use std::cell::RefCell;

use super::call_site::CallSite;
use super::mutable::shared::Traversal;
use crate::library::sequences::one_by_one_of;
use crate::value::error::BadJava;
use crate::value::{
    Class, Cursor, Expected, Held, JavaClass, Object, Result, Thrown, Trace, Tracer, Value,
};

members! {
    Iterable {
        "iterator" Method fn(this: Value) -> Value { over(this)? }
        "forEach" Method fn(this: Value, f: &Value) -> () {
            Cursor::new(this).items().try_for_each(|item| f.invoke([item?]).map(drop))?
        }
    }
    Iterator {
        "forEachRemaining" Method fn(this: Value, f: &Value) -> () {
            Cursor::new(to_seq(this)).items().try_for_each(|item| f.invoke([item?]).map(drop))?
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

    /// The items that a Java enumeration, such as a StringTokenizer, has left, as a sequence.
    "enumeration-seq" fn(e: Value) -> Value {
        if !e.is_instance(JavaClass::Enumeration) {
            return Err(e.is_not(Expected::Instance("java.util.Enumeration")));
        }
        by_methods(e, ["hasMoreElements", "nextElement"]).seq()?
    }
}

pub(super) fn over(items: Value) -> Result<Value> {
    Ok(Value::object(Walk(RefCell::new(Held::new(items.seq()?)))))
}

/// The lazy sequence of an iterator, which may be of the program's own making.
pub(super) fn to_seq(iterator: Value) -> Value {
    by_methods(iterator, ["hasNext", "next"])
}

fn by_methods(source: Value, names: [&str; 2]) -> Value {
    let [has_next, next] = names.map(|name| CallSite::function(name, false));
    one_by_one_of(JavaClass::LazySeq, Held::new(source), move |source| {
        if let Some(walk) = source.downcast::<Walk>() {
            return walk.next();
        } else if let Some(traversal) = source.downcast::<Traversal>() {
            return traversal.next();
        }
        let has_next = has_next.invoke([source.get()])?.is_truthy();
        has_next.then(|| next.invoke([source.get()])).transpose()
    })
}

/// Holds the items still to come.
struct Walk(RefCell<Held>);

object_parameter!(&Walk, Expected::Instance("java.util.Iterator"));

impl Walk {
    fn remaining(&self) -> Result<Value> {
        let items = self.0.take().get().seq()?;
        self.0.replace(Held::new(items.clone()));
        Ok(items)
    }

    fn next(&self) -> Result<Option<Value>> {
        let items = self.remaining()?;
        if items.is_nil() {
            return Ok(None);
        }
        self.0.replace(Held::new(items.clone().rest()?));
        items.first().map(Some)
    }
}

impl Object for Walk {
    fn class(&self) -> Class {
        JavaClass::SeqIterator.into()
    }

    fn trace(&self, tracer: &mut Tracer) {
        self.0.trace(tracer);
    }
}
