//! `TreeMap` and `TreeSet`, and their views of a range or in reverse. Each changes a sorted map.

use std::cell::{Cell, RefCell};
use std::ops::Range;
use std::rc::Rc;

use super::maps::{self, Table, entries_of};
use super::shared::add_all;
use super::{Container, Place, items_of, not_nil, or_empty, order};
use crate::library::java::iterator;
use crate::library::native::tracked;
use crate::library::sequences::Comparator;
use crate::value::{
    Class, Expected, FromValue, Held, JavaClass, Map, Object, Operation, Result, Trace, Tracer,
    Value,
};

members! {
    TreeMap {
        "new" Static fn() -> Value { Sorted::from(JavaClass::TreeMap, Value::Nil)? }
            fn(source: Value) -> Value { Sorted::from(JavaClass::TreeMap, source)? }
        "firstKey" Method fn(this: &Sorted) -> Value { or_empty(key(this.nth(0)?))? }
        "lastKey" Method fn(this: &Sorted) -> Value { or_empty(key(this.last()?))? }
        "firstEntry" Method fn(this: &Sorted) -> Option<Value> { entry(this.nth(0)?) }
        "lastEntry" Method fn(this: &Sorted) -> Option<Value> { entry(this.last()?) }
        "pollFirstEntry" Method fn(this: &Sorted) -> Option<Value> { entry(this.polled(this.nth(0)?)?) }
        "pollLastEntry" Method fn(this: &Sorted) -> Option<Value> { entry(this.polled(this.last()?)?) }
        "lowerKey" Method fn(this: &Sorted, k: &Value) -> Option<Value> { key(this.before(k, false)?) }
        "floorKey" Method fn(this: &Sorted, k: &Value) -> Option<Value> { key(this.before(k, true)?) }
        "ceilingKey" Method fn(this: &Sorted, k: &Value) -> Option<Value> { key(this.after(k, true)?) }
        "higherKey" Method fn(this: &Sorted, k: &Value) -> Option<Value> { key(this.after(k, false)?) }
        "lowerEntry" Method fn(this: &Sorted, k: &Value) -> Option<Value> { entry(this.before(k, false)?) }
        "floorEntry" Method fn(this: &Sorted, k: &Value) -> Option<Value> { entry(this.before(k, true)?) }
        "ceilingEntry" Method fn(this: &Sorted, k: &Value) -> Option<Value> { entry(this.after(k, true)?) }
        "higherEntry" Method fn(this: &Sorted, k: &Value) -> Option<Value> { entry(this.after(k, false)?) }
        "keySet" | "navigableKeySet" Method fn(this: &Sorted) -> Value { this.keys().view() }
        "descendingKeySet" Method fn(this: &Sorted) -> Value { this.keys().reversed().view() }
    }
    TreeSet {
        "new" Static fn() -> Value { Sorted::from(JavaClass::TreeSet, Value::Nil)? }
            fn(source: Value) -> Value { Sorted::from(JavaClass::TreeSet, source)? }
        "first" | "getFirst" Method fn(this: &Sorted) -> Value { or_empty(key(this.nth(0)?))? }
        "last" | "getLast" Method fn(this: &Sorted) -> Value { or_empty(key(this.last()?))? }
        "pollFirst" Method fn(this: &Sorted) -> Option<Value> { key(this.polled(this.nth(0)?)?) }
        "pollLast" Method fn(this: &Sorted) -> Option<Value> { key(this.polled(this.last()?)?) }
        "lower" Method fn(this: &Sorted, k: &Value) -> Option<Value> { key(this.before(k, false)?) }
        "floor" Method fn(this: &Sorted, k: &Value) -> Option<Value> { key(this.before(k, true)?) }
        "ceiling" Method fn(this: &Sorted, k: &Value) -> Option<Value> { key(this.after(k, true)?) }
        "higher" Method fn(this: &Sorted, k: &Value) -> Option<Value> { key(this.after(k, false)?) }
        "descendingIterator" Method fn(this: &Sorted) -> Value { iterator::over(this.reversed().view())? }
    }
    TreeMap | TreeSet {
        "comparator" Method fn(this: &Value) -> Value { comparator_of(this) }
        "clone" Method fn(this: Value) -> Value {
            let is_map = this.is_instance(JavaClass::Map);
            Sorted::from(if is_map { JavaClass::TreeMap } else { JavaClass::TreeSet }, this)?
        }
        "descendingMap" | "descendingSet" | "reversed" Method fn(this: &Sorted) -> Value {
            this.reversed().view()
        }
        "headMap" | "headSet" Method fn(this: &Sorted, to: Value) -> Value {
            this.bounded(END, to, false)?.view()
        } fn(this: &Sorted, to: Value, is_in: bool) -> Value { this.bounded(END, to, is_in)?.view() }
        "tailMap" | "tailSet" Method fn(this: &Sorted, from: Value) -> Value {
            this.bounded(START, from, true)?.view()
        } fn(this: &Sorted, from: Value, is_in: bool) -> Value { this.bounded(START, from, is_in)?.view() }
        "subMap" | "subSet" Method fn(this: &Sorted, from: Value, to: Value) -> Value {
            this.bounded(START, from, true)?.bounded(END, to, false)?.view()
        } fn(this: &Sorted, from: Value, has_from: bool, to: Value, has_to: bool) -> Value {
            this.bounded(START, from, has_from)?.bounded(END, to, has_to)?.view()
        }
    }
}

const START: usize = 0;
const END: usize = 1;

type Found = Option<(Value, Value)>;

fn key(found: Found) -> Option<Value> {
    found.map(|(key, _)| key)
}

fn entry(found: Found) -> Option<Value> {
    found.map(|(key, value)| super::entry::frozen(key, value))
}

#[derive(Clone)]
pub(super) struct Sorted {
    class: JavaClass,
    /// Shared with its views.
    contents: Rc<Contents>,
    /// The least and the greatest key, each with whether it is in the range itself.
    bounds: [Option<(Held, bool)>; 2],
    is_reversed: bool,
    /// Whether it shows the keys of a map, and so can take no more.
    is_keys: bool,
}

struct Contents {
    /// Absent while it is being changed.
    map: RefCell<Option<Map>>,
    comparator: Held,
    changes: Cell<u32>,
}

impl Object for Contents {
    fn class(&self) -> Class {
        JavaClass::Object.into()
    }

    fn trace(&self, tracer: &mut Tracer) {
        self.map.trace(tracer);
        self.comparator.trace(tracer);
    }

    fn break_cycles(&self) {
        drop(self.map.take());
    }
}

/// The comparator that a copy of `source` is to have, or nil for the natural order.
pub(super) fn comparator_of(source: &Value) -> Value {
    match source.downcast::<Sorted>() {
        Some(it) if it.is_reversed => super::algorithms::reversed(it.contents.comparator.get()),
        Some(it) => it.contents.comparator.get(),
        None => Value::Nil,
    }
}

impl Sorted {
    /// `source` is a comparator or a collection.
    fn from(class: JavaClass, mut source: Value) -> Result<Value> {
        let has_items =
            source.is_instance(JavaClass::Collection) || source.is_instance(JavaClass::Map);
        let comparator =
            if has_items { comparator_of(&source) } else { Comparator::from_value(&mut source)?.0 };
        let map = RefCell::new(Some(Map::sorted(comparator.clone())));
        let contents =
            tracked(Contents { map, comparator: Held::new(comparator), changes: 0.into() });
        let sorted =
            Sorted { class, contents, bounds: [None, None], is_reversed: false, is_keys: false };
        match class {
            _ if !has_items => {}
            JavaClass::TreeMap => sorted.put_all(entries_of(source)?)?,
            _ => drop(add_all(&sorted, items_of(source)?)?),
        }
        Ok(sorted.view())
    }

    fn view(self) -> Value {
        Value::object(self)
    }

    fn keys(&self) -> Sorted {
        Sorted { class: JavaClass::TreeSet, is_keys: true, ..self.clone() }
    }

    fn reversed(&self) -> Sorted {
        Sorted { is_reversed: !self.is_reversed, ..self.clone() }
    }

    fn bounded(&self, side: usize, key: Value, is_in: bool) -> Result<Sorted> {
        if !self.admits(&key, !is_in)? {
            return Err(out_of_range());
        }
        let mut part = self.clone();
        part.bounds[side ^ usize::from(self.is_reversed)] = Some((Held::new(key), is_in));
        Ok(part)
    }

    /// Whether the key is within the bounds or, if that is enough, on one.
    fn admits(&self, key: &Value, may_touch: bool) -> Result<bool> {
        self.check_comparable(key)?;
        for (side, bound) in self.bounds.iter().enumerate() {
            let Some((bound, is_in)) = bound else { continue };
            let way = order(&self.contents.comparator, key, bound)?;
            if if way.is_eq() { !is_in && !may_touch } else { way.is_gt() == (side == END) } {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The tree orders by `compare`, which takes more than Java's own order does.
    fn check_comparable(&self, key: &Value) -> Result<()> {
        if !self.contents.comparator.is_nil() {
            return Ok(());
        }
        not_nil(key)?;
        if !key.is_instance(JavaClass::Comparable) {
            return Err(key.is_not(Expected::Comparable));
        }
        let middle = self.map()?.len() / 2;
        let other = self.at(key.is_number().then_some(middle))?;
        other.map_or(Ok(()), |(other, _)| order(&Value::Nil, key, &other).map(drop))
    }

    fn map(&self) -> Result<Map> {
        self.contents.map.borrow().clone().ok_or_else(super::disturbed)
    }

    /// How many of all the keys are less than `key`, or with `counts_equal`, not greater.
    fn rank(&self, key: &Value, counts_equal: bool) -> Result<usize> {
        self.check_comparable(key)?;
        let found = self.map()?.tree().map_or(Ok(Err(0)), |tree| tree.search(key))?;
        Ok(found.map_or_else(|rank| rank, |rank| rank + usize::from(counts_equal)))
    }

    /// The ranks of the keys that are within the bounds.
    fn ranks(&self) -> Result<Range<usize>> {
        let [least, greatest] = &self.bounds;
        let start = least.as_ref().map_or(Ok(0), |(key, is_in)| self.rank(key, !is_in))?;
        let all = self.map()?.len();
        Ok(start..greatest.as_ref().map_or(Ok(all), |(key, is_in)| self.rank(key, *is_in))?)
    }

    fn at(&self, rank: Option<usize>) -> Result<Found> {
        let map = self.map()?;
        Ok(rank.and_then(|rank| map.tree()?.at(rank)).map(|(key, it)| (key.clone(), it.clone())))
    }

    fn nth(&self, index: usize) -> Result<Found> {
        let mut ranks = self.ranks()?;
        self.at(if self.is_reversed { ranks.nth_back(index) } else { ranks.nth(index) })
    }

    fn last(&self) -> Result<Found> {
        self.reversed().nth(0)
    }

    /// The first entry that comes after `key`, or that has it if that `may_equal`.
    fn after(&self, key: &Value, may_equal: bool) -> Result<Found> {
        let Range { start, end } = self.ranks()?;
        self.at(match self.is_reversed {
            true => (start..end.min(self.rank(key, may_equal)?)).next_back(),
            false => (start.max(self.rank(key, !may_equal)?)..end).next(),
        })
    }

    fn before(&self, key: &Value, may_equal: bool) -> Result<Found> {
        self.reversed().after(key, may_equal)
    }

    fn polled(&self, found: Found) -> Result<Found> {
        found.iter().try_for_each(|(key, _)| self.take(key).map(drop)).map(|()| found)
    }

    fn change(&self, work: impl FnOnce(&mut Map) -> Result<()>) -> Result<()> {
        let Contents { map: place, changes, .. } = &*self.contents;
        let mut map = place.take().ok_or_else(super::disturbed)?;
        let before = map.len();
        let result = work(&mut map);
        changes.set(changes.get().wrapping_add((map.len() != before).into()));
        place.replace(Some(map));
        result
    }
}

fn out_of_range() -> crate::value::Thrown {
    JavaClass::IllegalArgumentException.throw("key out of range")
}

impl Table for Sorted {
    fn get(&self, key: &Value) -> Result<Option<Value>> {
        Ok(if self.admits(key, false)? { self.map()?.get(key)?.cloned() } else { None })
    }

    fn put(&self, key: Value, value: Value) -> Result<Option<Value>> {
        if !self.admits(&key, false)? {
            return Err(out_of_range());
        }
        let old = self.get(&key)?;
        self.change(|map| map.insert(key, value)).map(|()| old)
    }

    fn take(&self, key: &Value) -> Result<Option<Value>> {
        let Some(old) = self.get(key)? else { return Ok(None) };
        self.change(|map| map.remove(key)).map(|()| Some(old))
    }
}

impl Container for Sorted {
    fn len(&self) -> Result<usize> {
        Ok(self.ranks()?.len())
    }

    fn changes(&self) -> u32 {
        self.contents.changes.get()
    }

    fn next(&self, place: &mut Place) -> Result<Option<Value>> {
        Ok(self.nth(place.index)?.map(|(key, value)| {
            (place.index, place.key) = (place.index + 1, key.clone());
            maps::item(self.class, key, value)
        }))
    }

    fn remove_passed(&self, place: &mut Place) -> Result<()> {
        let is_gone = self.take(&place.key)?.is_some();
        place.index = place.index.saturating_sub(is_gone.into());
        Ok(())
    }

    fn add(&self, item: Value) -> Result<bool> {
        if self.is_keys {
            return Err(super::view::cannot_add());
        }
        Ok(self.put(item, Value::Nil)?.is_none())
    }

    fn contains(&self, key: &Value) -> Result<bool> {
        Ok(self.get(key)?.is_some())
    }

    fn remove(&self, key: &Value) -> Result<bool> {
        Ok(self.take(key)?.is_some())
    }
}

impl Object for Sorted {
    fn class(&self) -> Class {
        self.class.into()
    }

    fn perform(
        &self,
        this: &Value,
        operation: Operation,
        args: &mut [Value],
    ) -> Option<Result<Value>> {
        maps::perform(this, operation, args)
    }

    fn trace(&self, tracer: &mut Tracer) {
        tracer.shared(&self.contents);
        self.bounds.iter().flatten().for_each(|(key, _)| key.trace(tracer));
    }
}

object_parameter!(&Sorted, Expected::SortedJavaCollection);
