//! `HashMap` and `HashSet`, laid out as Java's so that they list their keys in the same order, and
//! their linked kin, which list them in the order of arrival or of use.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::{Rc, Weak};

use super::maps::{self, Table, entries_of};
use super::shared::add_all;
use super::{Container, Place, items_of};
use crate::library::java::advice::no_static;
use crate::library::java::left_out::lacking;
use crate::library::java::object::equals;
use crate::library::native::tracked;
use crate::value::{
    Class, Held, JavaClass, Object, Operation, Result, Trace, Tracer, Value, meter, trace_fields,
};

const USUAL_BUCKETS: usize = 16;

natives! { "falken.internal";
    /// A LinkedHashMap made of `args`. After each new key, it calls `is-full` with itself and its
    /// eldest entry, and drops that entry if the answer is true.
    "evicting-map" fn(is_full: Value; args) -> Value {
        let table = Hashed::new(JavaClass::LinkedHashMap, args)?;
        table.eviction.replace(Some((Rc::downgrade(&table), Held::new(is_full))));
        table.into()
    }
}

pub(super) struct Hashed {
    class: JavaClass,
    /// Their number is a power of two. There are none until the first key comes.
    buckets: RefCell<Vec<Vec<Entry>>>,
    /// How many there are to be at first, or zero if nobody has said.
    planned: Cell<usize>,
    len: Cell<usize>,
    /// It also numbers the entries as they arrive.
    changes: Cell<usize>,
    /// If it is linked, the hash of each entry by its number.
    arrivals: Option<RefCell<BTreeMap<usize, usize>>>,
    /// Whether a key arrives anew each time that it is used.
    is_by_use: bool,
    /// The map itself, and its `removeEldestEntry`.
    eviction: RefCell<Option<(Weak<Hashed>, Held)>>,
}

struct Entry {
    hash: usize,
    number: usize,
    key: Held,
    value: Held,
}

trace_fields!(Entry: key, value);

impl Hashed {
    pub(super) fn from(class: JavaClass, args: &mut [Value]) -> Result<Value> {
        Hashed::new(class, args).map(Value::from)
    }

    /// `args` are those of the constructor: a collection, or else a capacity, a load factor and
    /// whether the order is that of use.
    fn new(class: JavaClass, args: &mut [Value]) -> Result<Rc<Hashed>> {
        let is_linked = matches!(class, JavaClass::LinkedHashMap | JavaClass::LinkedHashSet);
        let most_options = if class == JavaClass::LinkedHashMap { 2 } else { 1 };
        let (buckets, planned, len, changes, eviction) = Default::default();
        let arrivals = is_linked.then(RefCell::default);
        let is_by_use = args.get(2).is_some_and(Value::is_truthy);
        let table = tracked(Hashed {
            class,
            buckets,
            planned,
            len,
            changes,
            arrivals,
            is_by_use,
            eviction,
        });
        match args {
            [] => {}
            [Value::Long(room) | Value::Integer(room), options @ ..]
                if options.len() <= most_options =>
            {
                // The load factor has a say in the order of the keys, unless they are linked.
                if !is_linked && options.iter().any(|factor| factor.as_floating() != Some(0.75)) {
                    return Err(lacking("load factor other than 0.75"));
                }
                table.planned.set((*room).clamp(1, 1 << 30) as usize)
            }
            [entries] if class.is_a(JavaClass::Map) => {
                table.put_all(entries_of(entries.take())?)?
            }
            [items] => {
                let items = items_of(items.take())?;
                table.planned.set((items.len() * 4).div_ceil(3).max(USUAL_BUCKETS));
                add_all(&*table, items)?;
            }
            _ => return Err(no_static(&class.into(), "new", Some(args.len()))),
        }
        Ok(table)
    }

    fn with_bucket<T>(
        &self,
        hash: usize,
        work: impl FnOnce(&mut Vec<Entry>) -> Option<T>,
    ) -> Option<T> {
        let mut buckets = self.buckets.borrow_mut();
        let index = hash & buckets.len().checked_sub(1)?;
        work(&mut buckets[index])
    }

    /// The key's hash, and its place in the bucket. No borrow is held while keys are compared.
    fn find(&self, key: &Value) -> Result<(usize, Option<usize>)> {
        let code = key.hash_code()? as u32;
        let (hash, mut place) = ((code ^ code >> 16) as usize, 0);
        let at = |place: usize| {
            self.with_bucket(hash, |it| it.get(place).map(|it| (it.hash, it.key.get())))
        };
        while let Some((other_hash, other)) = at(place) {
            if other_hash == hash && equals(key, &other)? {
                return Ok((hash, Some(place)));
            }
            place += 1;
        }
        Ok((hash, None))
    }

    /// Makes the first buckets, or more of them if `count` entries would crowd them.
    fn make_room(&self, count: usize) -> Result<()> {
        let now = self.buckets.borrow().len();
        let first = Some(self.planned.get()).filter(|it| *it > 0).unwrap_or(USUAL_BUCKETS);
        let size =
            (count * 4).div_ceil(3).max(if now == 0 { first } else { now }).next_power_of_two();
        if size > now {
            meter::reserve(size.saturating_mul(size_of::<Vec<Entry>>()))?;
            let mut buckets: Vec<Vec<Entry>> = (0..size).map(|_| Vec::new()).collect();
            for entry in self.buckets.take().into_iter().flatten() {
                buckets[entry.hash % size].push(entry);
            }
            self.buckets.replace(buckets);
        }
        Ok(())
    }

    fn store(&self, key: Value, value: Value, goes_first: bool) -> Result<Option<Value>> {
        self.make_room(if goes_first { self.len.get() } else { 0 })?;
        let ((hash, place), number) = (self.find(&key)?, self.changes.get());
        let old = self.with_bucket(hash, |bucket| {
            if let Some(entry) = place.and_then(|place| bucket.get_mut(place)) {
                return Some(std::mem::replace(&mut *entry.value, value));
            }
            let entry = Entry { hash, number, key: Held::new(key), value: Held::new(value) };
            bucket.reserve_exact(1);
            bucket.insert(if goes_first { 0 } else { bucket.len() }, entry);
            None
        });
        if old.is_none() {
            self.arrivals.as_ref().map(|arrivals| arrivals.borrow_mut().insert(number, hash));
            self.changes.set(number + 1);
            self.len.set(self.len.get() + 1);
            // Java also doubles a small table that has a long bucket.
            let size = self.buckets.borrow().len();
            let length =
                self.with_bucket(hash, |bucket| Some(bucket.len() + usize::from(goes_first)));
            self.make_room(if size < 64 && length > Some(8) { size } else { 0 })?;
            self.make_room(if goes_first { 0 } else { self.len.get() })?;
            self.evict()?;
        } else {
            self.note_use(hash, place);
        }
        Ok(old)
    }

    fn note_use(&self, hash: usize, place: Option<usize>) {
        let Some(arrivals) = self.arrivals.as_ref().filter(|_| self.is_by_use) else { return };
        self.with_bucket(hash, |bucket| {
            let (entry, mut arrivals) = (bucket.get_mut(place?)?, arrivals.borrow_mut());
            if *arrivals.last_key_value()?.0 != entry.number {
                arrivals.remove(&entry.number);
                entry.number = self.changes.replace(self.changes.get() + 1);
                arrivals.insert(entry.number, hash);
            }
            Some(())
        });
    }

    fn evict(&self) -> Result<()> {
        let Some((this, is_full)) = self.eviction.borrow().clone() else { return Ok(()) };
        let (this, mut place) = (Value::from(this.upgrade()), Place::default());
        let Some(eldest) = self.next(&mut place)? else { return Ok(()) };
        let eldest = super::entry::within(&this, &eldest)?;
        if is_full.invoke([this, eldest])?.is_truthy() {
            self.remove_passed(&mut place)
        } else {
            Ok(())
        }
    }

    /// The key and value that `place` has come to.
    fn next_entry(&self, place: &mut Place) -> Option<(Value, Value)> {
        let both = |entry: &Entry| (entry.key.get(), entry.value.get());
        if let Some(arrivals) = &self.arrivals {
            let (&number, &hash) = arrivals.borrow().range(place.index..).next()?;
            place.index = number + 1;
            return self.with_bucket(hash, |it| it.iter().find(|it| it.number == number).map(both));
        }
        let buckets = self.buckets.borrow();
        while place.offset >= buckets.get(place.index).filter(|_| self.len.get() > 0)?.len() {
            (place.index, place.offset) = (place.index + 1, 0);
        }
        place.offset += 1;
        Some(both(&buckets[place.index][place.offset - 1]))
    }
}

impl Table for Hashed {
    fn get(&self, key: &Value) -> Result<Option<Value>> {
        let (hash, place) = self.find(key)?;
        Ok(self.with_bucket(hash, |bucket| Some(bucket.get(place?)?.value.get())))
    }

    fn consult(&self, key: &Value) -> Result<Option<Value>> {
        let (hash, place) = self.find(key)?;
        self.note_use(hash, place);
        Ok(self.with_bucket(hash, |bucket| Some(bucket.get(place?)?.value.get())))
    }

    fn overwrite(&self, key: Value, value: Value) -> Result<()> {
        let (hash, place) = self.find(&key)?;
        self.with_bucket(hash, |it| {
            Some(std::mem::replace(&mut *it.get_mut(place?)?.value, value))
        });
        Ok(())
    }

    fn put(&self, key: Value, value: Value) -> Result<Option<Value>> {
        self.store(key, value, false)
    }

    fn put_computed(&self, key: Value, value: Value) -> Result<Option<Value>> {
        self.store(key, value, true)
    }

    fn put_all(&self, entries: Vec<Value>) -> Result<()> {
        if !entries.is_empty() {
            self.planned.set(self.planned.get().max(1));
            self.make_room(entries.len())?;
        }
        entries.iter().try_for_each(|entry| self.put(entry.nth(0)?, entry.nth(1)?).map(drop))
    }

    fn take(&self, key: &Value) -> Result<Option<Value>> {
        let (hash, place) = self.find(key)?;
        let remove =
            |bucket: &mut Vec<_>| place.filter(|it| *it < bucket.len()).map(|it| bucket.remove(it));
        let Some(entry) = self.with_bucket(hash, remove) else { return Ok(None) };
        self.arrivals.as_ref().map(|arrivals| arrivals.borrow_mut().remove(&entry.number));
        self.len.set(self.len.get() - 1);
        self.changes.set(self.changes.get() + 1);
        Ok(Some(entry.value.get()))
    }
}

impl Container for Hashed {
    fn len(&self) -> Result<usize> {
        Ok(self.len.get())
    }

    fn changes(&self) -> u32 {
        self.changes.get() as u32
    }

    fn next(&self, place: &mut Place) -> Result<Option<Value>> {
        Ok(self.next_entry(place).map(|(key, value)| {
            place.key = key.clone();
            maps::item(self.class, key, value)
        }))
    }

    fn remove_passed(&self, place: &mut Place) -> Result<()> {
        let is_gone = self.take(&place.key)?.is_some();
        place.offset = place.offset.saturating_sub(is_gone.into());
        Ok(())
    }

    fn add(&self, item: Value) -> Result<bool> {
        Ok(self.put(item, Value::Nil)?.is_none())
    }

    fn clear(&self) -> Result<()> {
        self.buckets.borrow_mut().iter_mut().for_each(Vec::clear);
        self.arrivals.as_ref().map(RefCell::take);
        self.len.set(0);
        self.changes.set(self.changes.get() + 1);
        Ok(())
    }

    fn contains(&self, key: &Value) -> Result<bool> {
        Ok(self.find(key)?.1.is_some())
    }

    fn remove(&self, key: &Value) -> Result<bool> {
        Ok(self.take(key)?.is_some())
    }
}

impl Object for Hashed {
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
        self.buckets.trace(tracer);
        self.eviction.borrow().iter().for_each(|(_, is_full)| is_full.trace(tracer));
    }

    fn break_cycles(&self) {
        drop((self.eviction.take(), self.buckets.take()));
    }
}
