//! `ListIterator`, which goes both ways through a list and can change it.

use std::cell::Cell;

use super::list::list;
use super::shared::nothing_given;
use super::{Container, container, disturbed};
use crate::library::java::iterator::exhausted;
use crate::value::{Class, Expected, Held, JavaClass, Object, Result, Trace, Tracer, Value};

members! {
    List {
        "listIterator" Method fn(this: Value) -> Value { TwoWay::over(this, 0)? }
            fn(this: Value, index: i64) -> Value { TwoWay::over(this, index)? }
    }
    TwoWayIterator {
        "hasNext" Method fn(this: &TwoWay) -> bool { this.index.get() < this.len()? }
        "hasPrevious" Method fn(this: &TwoWay) -> bool { this.index.get() > 0 }
        "nextIndex" Method fn(this: &TwoWay) -> Value { Value::Integer(this.index.get()) }
        "previousIndex" Method fn(this: &TwoWay) -> Value { Value::Integer(this.index.get() - 1) }
        "next" Method fn(this: &TwoWay) -> Value { this.pass(this.index.get(), 1)? }
        "previous" Method fn(this: &TwoWay) -> Value { this.pass(this.index.get() - 1, -1)? }
        "set" Method fn(this: &TwoWay, item: Value) -> () {
            list(this.undisturbed()?)?.set(this.given.get().ok_or_else(nothing_given)?, item)?;
        }
        "add" Method fn(this: &TwoWay, item: Value) -> () {
            list(this.undisturbed()?)?.insert(this.index.get(), item)?;
            this.resume_at(this.index.get() + 1)
        }
        "remove" Method fn(this: &TwoWay) -> () {
            let index = this.given.get().ok_or_else(nothing_given)?;
            list(this.undisturbed()?)?.remove_at(index)?;
            this.resume_at(index)
        }
    }
}

#[derive(Default)]
struct TwoWay {
    /// One of Java's lists, or a vector.
    items: Held,
    /// That of the next item.
    index: Cell<i64>,
    /// That of the item that was given last, while it may be changed.
    given: Cell<Option<i64>>,
    changes: Cell<u32>,
}

impl TwoWay {
    fn over(items: Value, index: i64) -> Result<Value> {
        let is_indexed = container(&items).is_some() || matches!(items, Value::Vector(_));
        let items = if is_indexed { items } else { Value::vector(items.into_vec()?) };
        let walk = TwoWay { items: Held::new(items), ..TwoWay::default() };
        let len = walk.len()?;
        if !(0..=len).contains(&index) {
            let message = format!("Index: {index}, Size: {len}");
            return Err(JavaClass::IndexOutOfBoundsException.throw(message));
        }
        walk.resume_at(index);
        Ok(Value::object(walk))
    }

    fn len(&self) -> Result<i64> {
        Ok(self.items.get().count()? as i64)
    }

    fn changes_now(&self) -> u32 {
        container(&self.items).map_or(0, Container::changes)
    }

    fn undisturbed(&self) -> Result<&Value> {
        if self.changes_now() == self.changes.get() { Ok(&self.items) } else { Err(disturbed()) }
    }

    fn resume_at(&self, index: i64) {
        self.index.set(index);
        self.given.set(None);
        self.changes.set(self.changes_now());
    }

    fn pass(&self, index: i64, step: i64) -> Result<Value> {
        let items = self.undisturbed()?;
        if !(0..self.len()?).contains(&index) {
            return Err(exhausted());
        }
        self.index.set(self.index.get() + step);
        self.given.set(Some(index));
        if let Value::Vector(_) = items { items.nth(index) } else { list(items)?.get(index) }
    }
}

impl Object for TwoWay {
    fn class(&self) -> Class {
        JavaClass::TwoWayIterator.into()
    }

    fn trace(&self, tracer: &mut Tracer) {
        self.items.trace(tracer);
    }
}

object_parameter!(&TwoWay, Expected::Instance("java.util.ListIterator"));
