//! The methods that all of Java's collections have, and their iterators.

use std::cell::{Cell, RefCell};

use super::{Container, Walk, changeable, disturbed, items_of};
use crate::library::java::collections::has;
use crate::library::java::iterator::exhausted;
use crate::value::error::BadJava;
use crate::value::{
    Class, Expected, Held, JavaClass, Object, Result, Thrown, Trace, Tracer, Value,
};

type Items<'a> = &'a dyn Container;

members! {
    AbstractCollection | AbstractMap {
        "isEmpty" Method fn(this: Items) -> bool { this.len()? == 0 }
        "clear" Method fn(this: Items) -> () { this.clear()? }
    }
    AbstractCollection {
        "add" Method fn(this: Items, item: Value) -> bool { this.add(item)? }
        "addAll" Method fn(this: Items, items: Value) -> bool { add_all(this, items_of(items)?)? }
        "contains" Method fn(this: Items, item: &Value) -> bool { this.contains(item)? }
        "remove" Method fn(this: Items, item: &Value) -> bool { this.remove(item)? }
        "removeAll" Method fn(this: &Value, others: &Value) -> bool { remove_all(this, others)? }
        "retainAll" Method fn(this: Items, others: &Value) -> bool {
            this.retain(&mut |item| has(others, item))?
        }
        "removeIf" Method fn(this: Items, test: &Value) -> bool {
            this.retain(&mut |item| Ok(!test.invoke([item.clone()])?.is_truthy()))?
        }
        "iterator" Method fn(this: Value) -> Value {
            let walk = RefCell::new(Walk::over(changeable(&this)?));
            Value::object(Traversal { items: Held::new(this), walk, may_remove: Cell::new(false) })
        }
    }
    CollectionIterator {
        "hasNext" Method fn(this: &Traversal) -> bool {
            this.with(|walk, items| walk.has_next(items))?
        }
        "next" Method fn(this: &Traversal) -> Value { this.next()?.ok_or_else(exhausted)? }
        "remove" Method fn(this: &Traversal) -> () { this.remove()? }
    }
}

pub(super) fn add_all(this: &dyn Container, items: Vec<Value>) -> Result<bool> {
    items.into_iter().try_fold(false, |any, item| Ok(this.add(item)? || any))
}

pub(super) fn nothing_given() -> Thrown {
    BadJava::NothingToRemove.throw_bare(JavaClass::IllegalStateException)
}

/// A set goes through whichever of the two is smaller.
fn remove_all(this: &Value, others: &Value) -> Result<bool> {
    let items = changeable(this)?;
    if this.is_instance(JavaClass::Set) && items.len()? > others.clone().count()? {
        return others.to_vec()?.iter().try_fold(false, |any, it| Ok(items.remove(it)? || any));
    }
    items.retain(&mut |item| Ok(!has(others, item)?))
}

pub(in crate::library::java) struct Traversal {
    items: Held,
    walk: RefCell<Walk>,
    may_remove: Cell<bool>,
}

impl Traversal {
    /// No borrow is held meanwhile, since a comparator may run.
    fn with<T>(&self, work: impl FnOnce(&mut Walk, &dyn Container) -> Result<T>) -> Result<T> {
        let mut walk = self.walk.borrow().clone();
        let result = work(&mut walk, changeable(&self.items)?);
        self.walk.replace(walk);
        result
    }

    pub(in crate::library::java) fn next(&self) -> Result<Option<Value>> {
        self.may_remove.set(true);
        self.with(Walk::next)
    }

    fn remove(&self) -> Result<()> {
        if !self.may_remove.take() {
            return Err(nothing_given());
        }
        self.with(|walk, items| {
            if walk.changes != items.changes() {
                return Err(disturbed());
            }
            items.remove_passed(&mut walk.place).map(|()| walk.changes = items.changes())
        })
    }
}

impl Object for Traversal {
    fn class(&self) -> Class {
        JavaClass::CollectionIterator.into()
    }

    fn trace(&self, tracer: &mut Tracer) {
        self.items.trace(tracer);
        self.walk.trace(tracer);
    }
}

object_parameter!(&Traversal, Expected::Instance("java.util.Iterator"));
