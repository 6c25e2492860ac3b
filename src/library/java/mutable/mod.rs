//! Java's collections, which change in place. Each is a [`Container`], and gets from that its
//! sequence, its iterator and the methods that all of them share.

pub(super) mod algorithms;
pub(super) mod bit_set;
pub(super) mod entry;
pub(super) mod hashed;
pub(super) mod heap;
pub(super) mod list;
pub(super) mod list_iterator;
pub(super) mod maps;
pub(super) mod shared;
pub(super) mod sorted;
pub(super) mod view;

use super::object::{equals, printed_as_set, value_of};
use crate::library::sequences::lazy_of;
use crate::value::collection::Position;
use crate::value::error::BadJava;
use crate::value::seq::{CHUNK_SIZE, Step};
use crate::value::{
    Cursor, Expected, FromValue, JavaClass, Map, Operation, Result, Thrown, Value, meter, print,
    trace_fields,
};

/// A collection of items. Those of a map are copies of its entries, as Clojure's.
pub(super) trait Container {
    fn len(&self) -> Result<usize>;

    /// A number that changes whenever an item comes or goes.
    fn changes(&self) -> u32;

    /// The item that `place` has come to. It moves the place on.
    fn next(&self, place: &mut Place) -> Result<Option<Value>>;

    /// Removes the item that `place` has just passed.
    fn remove_passed(&self, place: &mut Place) -> Result<()>;

    fn add(&self, item: Value) -> Result<bool>;

    fn clear(&self) -> Result<()> {
        self.retain(&mut |_| Ok(false)).map(drop)
    }

    fn contains(&self, item: &Value) -> Result<bool> {
        Ok(self.place_after(item)?.is_some())
    }

    fn remove(&self, item: &Value) -> Result<bool> {
        let Some(mut place) = self.place_after(item)? else { return Ok(false) };
        self.remove_passed(&mut place).map(|()| true)
    }

    /// Says whether any item had to go.
    fn retain(&self, stays: &mut dyn FnMut(&Value) -> Result<bool>) -> Result<bool> {
        let (mut place, before) = (Place::default(), self.len()?);
        while let Some(item) = self.next(&mut place)? {
            if !meter::check().and_then(|()| stays(&item))? {
                self.remove_passed(&mut place)?;
            }
        }
        Ok(self.len()? < before)
    }

    fn place_after(&self, item: &Value) -> Result<Option<Place>> {
        let mut place = Place::default();
        while let Some(other) = self.next(&mut place)? {
            if equals(item, &other)? {
                return Ok(Some(place));
            }
        }
        Ok(None)
    }
}

/// How far a walk has come. Each kind of container uses the parts that it needs.
#[derive(Clone, Default)]
pub(super) struct Place {
    index: usize,
    offset: usize,
    position: Position,
    /// The key of the entry that was passed last.
    key: Value,
}

pub(super) fn container(value: &Value) -> Option<&dyn Container> {
    (value.downcast::<list::List>().map(|it| it as _))
        .or_else(|| value.downcast::<hashed::Hashed>().map(|it| it as _))
        .or_else(|| value.downcast::<heap::Heap>().map(|it| it as _))
        .or_else(|| value.downcast::<sorted::Sorted>().map(|it| it as _))
        .or_else(|| value.downcast::<view::View>().map(|it| it as _))
}

impl<'a> FromValue<'a> for &'a dyn Container {
    fn from_value(argument: &'a mut Value) -> Result<Self> {
        changeable(argument)
    }
}

fn changeable(value: &Value) -> Result<&dyn Container> {
    container(value).ok_or_else(|| super::collections::immutable(value))
}

/// A walk that fails if the collection is changed by anyone else.
#[derive(Clone)]
struct Walk {
    place: Place,
    changes: u32,
}

trace_fields!(Place: key);
trace_fields!(Walk: place);

impl Walk {
    fn over(items: &dyn Container) -> Walk {
        Walk { place: Place::default(), changes: items.changes() }
    }

    fn has_next(&self, items: &dyn Container) -> Result<bool> {
        Ok(items.next(&mut self.place.clone())?.is_some())
    }

    fn next(&mut self, items: &dyn Container) -> Result<Option<Value>> {
        if items.changes() == self.changes { items.next(&mut self.place) } else { Err(disturbed()) }
    }
}

/// The lazy sequence of a container, in chunks as on the JVM.
fn seq(this: &Value) -> Result<Value> {
    let (walk, mut is_over) = (Walk::over(changeable(this)?), false);
    let is_map = this.is_instance(JavaClass::Map);
    Ok(lazy_of((this.clone(), walk), move |(this, walk), chunk| {
        let items = changeable(this)?;
        while chunk.len() < CHUNK_SIZE && !is_over {
            match walk.next(items)? {
                Some(pair) if is_map => chunk.push(entry::within(this, &pair)?),
                Some(item) => chunk.push(item),
                None => is_over = true,
            }
        }
        is_over = is_over || !walk.has_next(items)?;
        Ok(if chunk.is_empty() { Step::End } else { Step::Chunk })
    }))
}

/// What every container answers to Clojure's generic operations.
fn perform(this: &Value, operation: Operation, args: &mut [Value]) -> Option<Result<Value>> {
    use JavaClass::{List, Map, Set};
    let has_contents = || [List, Map, Set].into_iter().any(|class| this.is_instance(class));
    Some(match (operation, args) {
        (Operation::Seq, _) => seq(this),
        (Operation::Count, _) => container(this)?.len().map(Value::from),
        (Operation::Contains, [item]) if this.is_instance(Set) => {
            container(this)?.contains(item).map(Value::from)
        }
        (Operation::Equiv, [other]) if has_contents() => same(this, other).map(Value::from),
        (Operation::Hash, _) if has_contents() => this.hash_code().map(Value::from),
        (Operation::Print, _) if has_contents() => printed(this).map(Value::from),
        (Operation::ToString, _) => to_text(this).map(Value::from),
        _ => return None,
    })
}

/// Java's `equals` for a list, a map or a set.
fn same(this: &Value, other: &Value) -> Result<bool> {
    let both = |class| this.is_instance(class) && other.is_instance(class);
    let (is_list, is_map) = (both(JavaClass::List), both(JavaClass::Map));
    if !(is_list || is_map || both(JavaClass::Set)) {
        return Ok(false);
    }
    let mut theirs = Cursor::new(other.clone());
    for own in Cursor::new(this.clone()).items() {
        let (own, Some(their)) = (own?, theirs.next()?) else { return Ok(false) };
        let is_shared = match is_map {
            _ if is_list => equals(&own, &their)?,
            true => {
                let key = own.nth(0)?;
                other.contains(&key)? && equals(&own.nth(1)?, &other.get(&key)?.into())?
            }
            false => this.contains(&their)?,
        };
        if !is_shared {
            return Ok(false);
        }
    }
    Ok(theirs.next()?.is_none())
}

fn printed(this: &Value) -> Result<String> {
    let items = this.to_vec()?;
    if this.is_instance(JavaClass::Map) {
        let pairs = items.iter().map(|entry| Ok((entry.nth(0)?, entry.nth(1)?)));
        print::pr_str(&Map::from_distinct(pairs.collect::<Result<_>>()?).into())
    } else if this.is_instance(JavaClass::Set) {
        printed_as_set(&items)
    } else if this.is_instance(JavaClass::RandomAccess) {
        print::pr_str(&Value::vector(items))
    } else {
        print::pr_str(&Value::list(items))
    }
}

/// Java's text for a collection, such as `[1, 2]` or `{a=1}`.
fn to_text(this: &Value) -> Result<String> {
    let is_map = this.is_instance(JavaClass::Map);
    let text = |item: &Value| match is_map || this.is_instance(JavaClass::EntrySet) {
        true => Ok(format!("{}={}", value_of(&item.nth(0)?)?, value_of(&item.nth(1)?)?)),
        false if item.is_identical(this) => Ok("(this Collection)".into()),
        false => value_of(item),
    };
    let texts = this.to_vec()?.iter().map(text).collect::<Result<Vec<_>>>()?.join(", ");
    Ok(if is_map { format!("{{{texts}}}") } else { format!("[{texts}]") })
}

fn disturbed() -> Thrown {
    BadJava::ChangedMeanwhile.throw_bare(JavaClass::ConcurrentModificationException)
}

fn or_empty(item: Option<Value>) -> Result<Value> {
    item.ok_or_else(|| BadJava::Empty.throw_bare(JavaClass::NoSuchElementException))
}

fn not_nil(item: &Value) -> Result<()> {
    let class = JavaClass::NullPointerException;
    if item.is_nil() { Err(BadJava::NilItem.throw_bare(class)) } else { Ok(()) }
}

/// Orders by a comparator, or naturally if that is nil.
fn order(comparator: &Value, a: &Value, b: &Value) -> Result<std::cmp::Ordering> {
    if !comparator.is_nil() {
        return comparator.order(a, b);
    }
    // Java's own order never compares a long with a double.
    if a.is_number()
        && !a.is_instance(JavaClass::Ratio)
        && a.class() != b.class()
        && a.as_fixed_integer().and(b.as_fixed_integer()).is_none()
    {
        return Err(b.is_not(Expected::SameNumberClass));
    }
    Ok(a.compare(b)?.cmp(&0))
}

/// The items of a constructor's argument, which must be a collection.
fn items_of(source: Value) -> Result<Vec<Value>> {
    match source.is_instance(JavaClass::Collection) {
        true => source.into_vec(),
        false => Err(source.is_not(Expected::JavaCollection)),
    }
}
