//! The collections that are a row of items: `ArrayList`, `LinkedList`, `ArrayDeque` and `Stack`.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;

use super::{Container, Place, disturbed, items_of, not_nil, or_empty};
use crate::library::java::array::Array;
use crate::library::java::collections::{immutable, positions};
use crate::library::java::{core, iterator};
use crate::library::native::tracked;
use crate::value::error::BadJava;
use crate::value::number::as_position;
use crate::value::{
    Class, Expected, FromValue, Held, JavaClass, Object, Operation, Result, Thrown, Trace, Tracer,
    Value, meter,
};

members! {
    ArrayList {
        "new" Static fn() -> Value { List::of(JavaClass::ArrayList, Vec::new()) }
            fn(items: Value) -> Value { List::from(JavaClass::ArrayList, items)? }
    }
    ArrayList | JavaVector {
        "ensureCapacity" Method fn(_this: &List, _room: i64) -> () {}
        "trimToSize" Method fn(_this: &List) -> () {}
    }
    JavaVector {
        "new" Static fn() -> Value { List::of(JavaClass::JavaVector, Vec::new()) }
            fn(items: Value) -> Value { List::from(JavaClass::JavaVector, items)? }
        "addElement" Method fn(this: &List, item: Value) -> () { this.push(item)? }
        "elementAt" Method fn(this: &List, index: i64) -> Value { this.get(index)? }
        "firstElement" Method fn(this: &List) -> Value { or_empty(this.at(0)?)? }
        "lastElement" Method fn(this: &List) -> Value { or_empty(this.last()?)? }
    }
    LinkedList {
        "new" Static fn() -> Value { List::of(JavaClass::LinkedList, Vec::new()) }
            fn(items: Value) -> Value { List::of(JavaClass::LinkedList, items_of(items)?) }
    }
    ArrayDeque {
        "new" Static fn() -> Value { List::of(JavaClass::ArrayDeque, Vec::new()) }
            fn(items: Value) -> Value { List::from(JavaClass::ArrayDeque, items)? }
    }
    Stack {
        "new" Static fn() -> Value { List::of(JavaClass::Stack, Vec::new()) }
        "push" Method fn(this: &List, item: Value) -> Value { this.push(item.clone()).map(|()| item)? }
        "pop" Method fn(this: &List) -> Value { this.take_last()?.ok_or_else(empty_stack)? }
        "peek" Method fn(this: &List) -> Value { this.last()?.ok_or_else(empty_stack)? }
        "empty" Method fn(this: &List) -> bool { this.len()? == 0 }
        "search" Method fn(this: Value, item: &Value) -> Value {
            let count = this.clone().count()?;
            let last = positions(this, item).try_fold(None, |_, position| position.map(Some))?;
            Value::Integer(last.map_or(-1, |last| (count - last) as i64))
        }
    }
    AbstractList {
        "add" Method fn(this: &List, index: i64, item: Value) -> () { this.insert(index, item)? }
        "addAll" Method fn(this: &List, index: i64, items: Value) -> bool {
            let items = items_of(items)?;
            (index..).zip(&items).try_for_each(|(index, item)| this.insert(index, item.clone()))?;
            !items.is_empty()
        }
        "get" Method fn(this: &List, index: i64) -> Value { this.get(index)? }
        "set" Method fn(this: &List, index: i64, item: Value) -> Value { this.set(index, item)? }
        "remove" Method fn(this: &List, which: &Value) -> Value {
            match which.as_fixed_integer() {
                Some(index) => this.remove_at(index)?,
                None => this.remove(which)?.into(),
            }
        }
        "sort" Method fn(this: &List, order: Value) -> () { this.sort(order)? }
        "replaceAll" Method fn(this: &List, f: &Value) -> () {
            for index in 0..this.len()? as i64 {
                this.set(index, f.invoke([this.get(index)?])?)?;
            }
        }
        "subList" Method fn(this: Value, start: i64, end: i64) -> Value { part(this, start, end)? }
    }
    AbstractList | ArrayDeque {
        "addFirst" Method fn(this: &List, item: Value) -> () { this.insert(0, item)? }
        "addLast" Method fn(this: &List, item: Value) -> () { this.push(item)? }
        "getFirst" Method fn(this: &List) -> Value { or_empty(this.at(0)?)? }
        "getLast" Method fn(this: &List) -> Value { or_empty(this.last()?)? }
        "removeFirst" Method fn(this: &List) -> Value { or_empty(this.take_first()?)? }
        "removeLast" Method fn(this: &List) -> Value { or_empty(this.take_last()?)? }
        "clone" Method fn(this: &List) -> Value { List::of(this.class, this.items()?) }
    }
    LinkedList | ArrayDeque {
        "offer" | "offerLast" Method fn(this: &List, item: Value) -> bool { this.add(item)? }
        "offerFirst" Method fn(this: &List, item: Value) -> bool { this.insert(0, item).map(|()| true)? }
        "push" Method fn(this: &List, item: Value) -> () { this.insert(0, item)? }
        "pop" | "remove" Method fn(this: &List) -> Value { or_empty(this.take_first()?)? }
        "element" Method fn(this: &List) -> Value { or_empty(this.at(0)?)? }
        "poll" | "pollFirst" Method fn(this: &List) -> Option<Value> { this.take_first()? }
        "pollLast" Method fn(this: &List) -> Option<Value> { this.take_last()? }
        "peek" | "peekFirst" Method fn(this: &List) -> Option<Value> { this.at(0)? }
        "peekLast" Method fn(this: &List) -> Option<Value> { this.last()? }
        "removeFirstOccurrence" Method fn(this: &List, item: &Value) -> bool { this.remove(item)? }
        "removeLastOccurrence" Method fn(this: &Value, item: &Value) -> bool {
            let last = positions(this.clone(), item).try_fold(None, |_, position| position.map(Some))?;
            last.map(|last| list(this)?.remove_at(last as i64)).transpose()?.is_some()
        }
        "descendingIterator" Method fn(this: &List) -> Value {
            iterator::over(Value::vector(this.items()?.into_iter().rev()))?
        }
    }
    Arrays {
        "asList" Static fn(array: Value) -> Value {
            <&Array>::from_value(&mut array.clone())?;
            Value::object(List { class: JavaClass::ArrayAsList, row: Row::Array(Held::new(array)) })
        }
    }
}

pub(super) struct List {
    class: JavaClass,
    row: Row,
}

enum Row {
    Own {
        items: RefCell<VecDeque<Held>>,
        changes: Cell<u32>,
    },
    /// A stretch of another list, which holds while that is changed only through this one.
    Part {
        whole: Held,
        start: i64,
        len: Cell<usize>,
        changes: Cell<u32>,
    },
    Array(Held),
}

pub(super) fn list(value: &Value) -> Result<&List> {
    meter::check()?;
    value.downcast().ok_or_else(|| immutable(value))
}

fn array(value: &Value) -> Result<&Array> {
    value.downcast().ok_or_else(|| value.is_not(Expected::Array))
}

fn part(whole: Value, start: i64, end: i64) -> Result<Value> {
    let (len, changes) = (list(&whole)?.len()? as i64, list(&whole)?.changes().into());
    if start < 0 || end > len {
        let message =
            if start < 0 { format!("fromIndex = {start}") } else { format!("toIndex = {end}") };
        return Err(JavaClass::IndexOutOfBoundsException.throw(message));
    } else if start > end {
        let message = format!("fromIndex({start}) > toIndex({end})");
        return Err(JavaClass::IllegalArgumentException.throw(message));
    }
    let is_indexed = whole.is_instance(JavaClass::RandomAccess);
    let class = if is_indexed { JavaClass::SubList } else { JavaClass::LinkedSubList };
    let len = Cell::new((end - start) as usize);
    Ok(Value::object(List {
        class,
        row: Row::Part { whole: Held::new(whole), start, len, changes },
    }))
}

impl List {
    fn of(class: JavaClass, items: Vec<Value>) -> Value {
        let items = RefCell::new(items.into_iter().map(Held::new).collect());
        tracked(List { class, row: Row::Own { items, changes: Cell::new(0) } }).into()
    }

    /// `source` is a collection, or else a capacity.
    fn from(class: JavaClass, source: Value) -> Result<Value> {
        let items = if source.is_number() { Vec::new() } else { items_of(source)? };
        items.iter().filter(|_| class == JavaClass::ArrayDeque).try_for_each(not_nil)?;
        Ok(List::of(class, items))
    }

    pub(super) fn items(&self) -> Result<Vec<Value>> {
        (0..self.len()? as i64).map(|index| self.get(index)).collect()
    }

    fn at(&self, index: i64) -> Result<Option<Value>> {
        match &self.row {
            Row::Own { items, .. } => Ok(items.borrow().get(as_position(index)).map(Held::get)),
            _ if as_position(index) >= self.len()? => Ok(None),
            Row::Part { whole, start, .. } => list(whole)?.at(start + index),
            Row::Array(items) => array(items)?.get(index).map(Some),
        }
    }

    fn last(&self) -> Result<Option<Value>> {
        self.at(self.len()? as i64 - 1)
    }

    pub(super) fn get(&self, index: i64) -> Result<Value> {
        self.at(index)?.ok_or_else(|| self.no_index(index, self.class == JavaClass::LinkedList))
    }

    pub(super) fn set(&self, index: i64, item: Value) -> Result<Value> {
        let old = self.get(index)?;
        match &self.row {
            Row::Own { items, .. } => items.borrow_mut()[as_position(index)] = Held::new(item),
            Row::Part { whole, start, .. } => drop(list(whole)?.set(start + index, item)?),
            Row::Array(items) => array(items)?.set(index, &item)?,
        }
        Ok(old)
    }

    pub(super) fn insert(&self, index: i64, item: Value) -> Result<()> {
        if self.class == JavaClass::ArrayDeque {
            not_nil(&item)?;
        }
        if as_position(index) > self.len()? {
            return Err(self.no_index(index, true));
        }
        match &self.row {
            Row::Own { items, .. } => {
                items.borrow_mut().insert(as_position(index), Held::new(item))
            }
            Row::Part { whole, start, .. } => list(whole)?.insert(start + index, item)?,
            Row::Array(_) => return Err(fixed_size()),
        }
        self.resized(1)
    }

    pub(super) fn remove_at(&self, index: i64) -> Result<Value> {
        let old = self.get(index)?;
        match &self.row {
            Row::Own { items, .. } => drop(items.borrow_mut().remove(as_position(index))),
            Row::Part { whole, start, .. } => drop(list(whole)?.remove_at(start + index)?),
            Row::Array(_) => return Err(fixed_size()),
        }
        self.resized(-1).map(|()| old)
    }

    fn resized(&self, by: isize) -> Result<()> {
        match &self.row {
            Row::Own { changes, .. } => changes.set(changes.get().wrapping_add(1)),
            Row::Part { whole, len, changes, .. } => {
                len.set(len.get().saturating_add_signed(by));
                changes.set(list(whole)?.changes());
            }
            Row::Array(_) => {}
        }
        Ok(())
    }

    fn push(&self, item: Value) -> Result<()> {
        self.insert(self.len()? as i64, item)
    }

    fn take_first(&self) -> Result<Option<Value>> {
        (self.len()? > 0).then(|| self.remove_at(0)).transpose()
    }

    fn take_last(&self) -> Result<Option<Value>> {
        self.len()?.checked_sub(1).map(|last| self.remove_at(last as i64)).transpose()
    }

    /// Overwrites the items from the first on.
    pub(super) fn refill(&self, items: Vec<Value>) -> Result<()> {
        (0..).zip(items).try_for_each(|(index, item)| self.set(index, item).map(drop))
    }

    pub(super) fn sort(&self, order: Value) -> Result<()> {
        let items = self.items()?;
        // `sort` compares numbers of any classes, and Java's own order does not.
        for pair in items.windows(2).filter(|pair| order.is_nil() && pair[0].is_number()) {
            super::order(&order, &pair[0], &pair[1])?;
        }
        let items = Value::vector(items);
        let sorted =
            if order.is_nil() { core("sort", [items]) } else { core("sort", [order, items]) };
        self.refill(sorted?.into_vec()?)
    }

    #[cold]
    fn no_index(&self, index: i64, names_size: bool) -> Thrown {
        let len = self.len().map_err(Thrown::catch).unwrap_or(0);
        let message = match names_size {
            true => format!("Index: {index}, Size: {len}"),
            false => format!("Index {index} out of bounds for length {len}"),
        };
        BadJava::ListIndex { index, length: len }
            .throw(JavaClass::IndexOutOfBoundsException, message)
    }
}

fn empty_stack() -> Thrown {
    BadJava::Empty.throw_bare(JavaClass::EmptyStackException)
}

fn fixed_size() -> Thrown {
    BadJava::FixedSize.throw_bare(JavaClass::UnsupportedOperationException)
}

impl Container for List {
    fn len(&self) -> Result<usize> {
        match &self.row {
            Row::Own { items, .. } => Ok(items.borrow().len()),
            Row::Part { whole, changes, .. } if list(whole)?.changes() != changes.get() => {
                Err(disturbed())
            }
            Row::Part { len, .. } => Ok(len.get()),
            Row::Array(items) => Ok(array(items)?.len()),
        }
    }

    fn changes(&self) -> u32 {
        match &self.row {
            Row::Own { changes, .. } | Row::Part { changes, .. } => changes.get(),
            Row::Array(_) => 0,
        }
    }

    fn next(&self, place: &mut Place) -> Result<Option<Value>> {
        Ok(self.at(place.index as i64)?.inspect(|_| place.index += 1))
    }

    fn remove_passed(&self, place: &mut Place) -> Result<()> {
        place.index = place.index.saturating_sub(1);
        self.remove_at(place.index as i64).map(drop)
    }

    fn add(&self, item: Value) -> Result<bool> {
        self.push(item).map(|()| true)
    }

    fn retain(&self, stays: &mut dyn FnMut(&Value) -> Result<bool>) -> Result<bool> {
        let (all, mut kept) = (self.items()?, Vec::new());
        for item in &all {
            kept.extend(stays(item)?.then(|| item.clone()));
        }
        (kept.len()..all.len()).try_for_each(|_| self.take_last().map(drop))?;
        let has_shrunk = kept.len() < all.len();
        self.refill(kept).map(|()| has_shrunk)
    }
}

impl Object for List {
    fn class(&self) -> Class {
        self.class.into()
    }

    fn perform(
        &self,
        this: &Value,
        operation: Operation,
        args: &mut [Value],
    ) -> Option<Result<Value>> {
        match (operation, args) {
            (Operation::Nth, _) if !self.class.is_a(JavaClass::RandomAccess) => None,
            (Operation::Nth, [index]) => Some(self.get(index.as_long()?)),
            (Operation::Nth, [index, default]) => {
                Some(self.at(index.as_long()?).map(|item| item.unwrap_or(default.take())))
            }
            (_, args) => super::perform(this, operation, args),
        }
    }

    fn trace(&self, tracer: &mut Tracer) {
        match &self.row {
            Row::Own { items, .. } => items.trace(tracer),
            Row::Part { whole, .. } | Row::Array(whole) => whole.trace(tracer),
        }
    }

    fn break_cycles(&self) {
        if let Row::Own { items, .. } = &self.row {
            drop(items.take());
        }
    }
}

impl<'a> FromValue<'a> for &'a List {
    fn from_value(argument: &'a mut Value) -> Result<&'a List> {
        list(argument)
    }
}
