//! `HashMap` and `HashSet`, laid out as Java's so that they list their keys in the same order.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use crate::library::java::object::{equals, printed_as_set, value_of};
use crate::library::native::tracked;
use crate::value::{
    Class, Held, JavaClass, Map, Object, Operation, Result, Set, Value, Vector, meter, print,
};

const USUAL_BUCKETS: usize = 16;

members! {
    HashMap {
        "new" Static fn() -> Rc<Table> { Table::new(JavaClass::HashMap, USUAL_BUCKETS)? }
            fn(entries: Value) -> Rc<Table> { Table::from(JavaClass::HashMap, entries)? }
        "put" Method fn(this: &Table, key: Value, value: Value) -> Option<Value> {
            this.put(key, value)?
        }
        "putIfAbsent" Method fn(this: &Table, key: Value, value: Value) -> Option<Value> {
            match this.get(&key)?.filter(|old| !old.is_nil()) {
                None => this.put(key, value)?,
                old => old,
            }
        }
        "remove" Method fn(this: &Table, key: &Value) -> Option<Value> { this.remove(key)? }
        "keySet" Method fn(this: &Table) -> Rc<Table> {
            let keys = Table::new(JavaClass::HashSet, this.buckets.borrow().len())?;
            keys.add_all(Value::vector(this.entries().into_iter().map(|(key, _)| key)))?;
            keys
        }
        "entrySet" Method fn(this: &Table) -> Value { this.items() }
    }
    HashSet {
        "new" Static fn() -> Rc<Table> { Table::new(JavaClass::HashSet, USUAL_BUCKETS)? }
            fn(items: Value) -> Rc<Table> { Table::from(JavaClass::HashSet, items)? }
        "add" Method fn(this: &Table, item: Value) -> bool { this.put(item, Value::Nil)?.is_none() }
        "remove" Method fn(this: &Table, item: &Value) -> bool { this.remove(item)?.is_some() }
    }
    HashMap | HashSet {
        "addAll" | "putAll" Method fn(this: &Table, items: Value) -> Option<bool> {
            let before = this.len.get();
            this.add_all(items)?;
            (!this.is_map()).then(|| this.len.get() > before)
        }
        "clear" Method fn(this: &Table) -> () { this.break_cycles() }
        "clone" Method fn(this: &Table) -> Rc<Table> { Table::from(this.class, this.items())? }
    }
}

/// A map, or a set as a map whose values are nil.
struct Table {
    class: JavaClass,
    /// Their number is a power of two.
    buckets: RefCell<Vec<Vec<Entry>>>,
    len: Cell<usize>,
}

struct Entry {
    hash: usize,
    key: Held,
    value: Held,
}

impl Table {
    fn new(class: JavaClass, buckets: usize) -> Result<Rc<Table>> {
        meter::reserve(buckets.saturating_mul(2 * size_of::<Vec<Entry>>()))?;
        let buckets = RefCell::new((0..buckets.next_power_of_two()).map(|_| Vec::new()).collect());
        Ok(tracked(Table { class, buckets, len: Cell::new(0) }))
    }

    /// A table with these items or, given a number, with that much room.
    fn from(class: JavaClass, source: Value) -> Result<Rc<Table>> {
        if let Some(capacity) = source.as_long() {
            return Table::new(class, capacity.max(1) as usize);
        }
        let needed = (source.clone().count()?.saturating_mul(4)).div_ceil(3);
        let is_exact = class == JavaClass::HashMap && needed > 0;
        let table = Table::new(class, if is_exact { needed } else { needed.max(USUAL_BUCKETS) })?;
        table.add_all(source)?;
        Ok(table)
    }

    fn is_map(&self) -> bool {
        self.class == JavaClass::HashMap
    }

    fn add_all(&self, items: Value) -> Result<()> {
        items.into_vec()?.into_iter().try_for_each(|item| match self.is_map() {
            true => self.put(item.nth(0)?, item.nth(1)?).map(drop),
            false => self.put(item, Value::Nil).map(drop),
        })
    }

    fn with_bucket<T>(&self, hash: usize, work: impl FnOnce(&mut Vec<Entry>) -> T) -> T {
        let mut buckets = self.buckets.borrow_mut();
        let index = hash % buckets.len();
        work(&mut buckets[index])
    }

    /// The key's hash, and its place in the bucket. No borrow is held while keys are compared.
    fn find(&self, key: &Value) -> Result<(usize, Option<usize>)> {
        let code = key.hash_code()? as u32;
        let (hash, mut place) = ((code ^ code >> 16) as usize, 0);
        let at = |place| {
            self.with_bucket(hash, |it| it.get(place).map(|it: &Entry| (it.hash, it.key.get())))
        };
        while let Some((other_hash, other)) = at(place) {
            if other_hash == hash && equals(key, &other)? {
                return Ok((hash, Some(place)));
            }
            place += 1;
        }
        Ok((hash, None))
    }

    fn get(&self, key: &Value) -> Result<Option<Value>> {
        let (hash, place) = self.find(key)?;
        Ok(self.with_bucket(hash, |bucket| Some(bucket.get(place?)?.value.get())))
    }

    fn put(&self, key: Value, value: Value) -> Result<Option<Value>> {
        let (hash, place) = self.find(&key)?;
        let old = self.with_bucket(hash, |bucket| match place.and_then(|it| bucket.get_mut(it)) {
            Some(entry) => Some(std::mem::replace(&mut *entry.value, value)),
            None => {
                bucket.push(Entry { hash, key: Held::new(key), value: Held::new(value) });
                self.len.set(self.len.get() + 1);
                None
            }
        });
        let size = self.buckets.borrow().len();
        if self.len.get() * 4 > size * 3 {
            let crowded = self.buckets.replace((0..size * 2).map(|_| Vec::new()).collect());
            for entry in crowded.into_iter().flatten() {
                self.with_bucket(entry.hash, |bucket| bucket.push(entry));
            }
        }
        Ok(old)
    }

    fn remove(&self, key: &Value) -> Result<Option<Value>> {
        let (hash, place) = self.find(key)?;
        let entry = self.with_bucket(hash, |bucket| {
            place.filter(|place| *place < bucket.len()).map(|place| bucket.remove(place))
        });
        self.len.set(self.len.get() - usize::from(entry.is_some()));
        Ok(entry.map(|entry| entry.value.get()))
    }

    fn entries(&self) -> Vec<(Value, Value)> {
        self.buckets.borrow().iter().flatten().map(|it| (it.key.get(), it.value.get())).collect()
    }

    /// A vector of the entries or members.
    fn items(&self) -> Value {
        let item =
            |(key, value)| if self.is_map() { Vector::entry(key, value).into() } else { key };
        Value::vector(self.entries().into_iter().map(item))
    }

    fn is_equal_to(&self, other: &Value) -> Result<bool> {
        let (kind, empty) = match self.is_map() {
            true => (JavaClass::Map, Value::from(Map::default())),
            false => (JavaClass::Set, Set::default().into()),
        };
        let persistent =
            |items: Value| items.into_vec()?.into_iter().try_fold(empty.clone(), Value::conj);
        Ok(other.is_instance(kind)
            && persistent(self.items())?.equiv(&persistent(other.clone())?)?)
    }

    fn printed(&self) -> Result<String> {
        if self.is_map() {
            return print::pr_str(&Map::from_distinct(self.entries()).into());
        }
        printed_as_set(&self.items().into_vec()?)
    }

    fn to_text(&self) -> Result<String> {
        let entries = self.entries().into_iter();
        if !self.is_map() {
            return super::listed(entries.map(|(key, _)| key));
        }
        let pairs: Result<Vec<_>> = entries
            .map(|(key, value)| Ok(format!("{}={}", value_of(&key)?, value_of(&value)?)))
            .collect();
        Ok(format!("{{{}}}", pairs?.join(", ")))
    }
}

impl Object for Table {
    fn class(&self) -> Class {
        self.class.into()
    }

    fn perform(
        &self,
        this: &Value,
        operation: Operation,
        args: &mut [Value],
    ) -> Option<Result<Value>> {
        Some(match (operation, args) {
            (Operation::Seq, _) => Ok(self.items()),
            (Operation::Count, _) => Ok(self.len.get().into()),
            (Operation::Contains, [key]) => self.get(key).map(|found| found.is_some().into()),
            (Operation::Lookup, [key, default @ ..]) if self.is_map() => {
                self.get(key).map(|found| found.or_else(|| default.first().cloned()).into())
            }
            (Operation::Find, [key]) if self.is_map() => {
                self.get(key).map(|found| found.map(|it| Vector::entry(key.take(), it)).into())
            }
            (Operation::Equiv, [other]) => self.is_equal_to(other).map(Value::from),
            (Operation::Hash, _) => this.hash_code().map(Value::from),
            (Operation::Print, _) => self.printed().map(Value::from),
            (Operation::ToString, _) => self.to_text().map(Value::from),
            _ => return None,
        })
    }

    fn break_cycles(&self) {
        self.buckets.borrow_mut().iter_mut().for_each(Vec::clear);
        self.len.set(0);
    }
}

object_parameter!(&Table, "a HashMap or a HashSet");
