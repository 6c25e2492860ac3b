//! Functions of whole maps, and those that gather a sequence into one.

use super::lookup::find;
use crate::library::sequences::{Pairs, each, each_entry, gather_entries, one_by_one_of};
use crate::value::collection::Position;
use crate::value::{Cursor, JavaClass, Map, Result, Value, Vector};

natives! { "clojure.core";
    /// The keys of the map, as a sequence; nil if it is empty.
    ///
    /// (keys {:a 1 :b 2}) => (:a :b)
    "keys" fn(map: Value) -> Value {
        halves(map, 0, JavaClass::KeySeq)?
    }

    /// The values of the map, in the order of its keys; nil if it is empty.
    ///
    /// (vals {:a 1 :b 2}) => (1 2)
    "vals" fn(map: Value) -> Value {
        halves(map, 1, JavaClass::ValSeq)?
    }

    /// One map with the entries of all. Where a key comes twice, the later value counts.
    ///
    /// (merge {:a 1 :b 2} {:b 3}) => {:a 1, :b 3}
    "merge" fn(; maps) -> Value {
        merge(maps, Value::conj)?
    }

    /// Like `merge`, but where a key comes twice its value is `(f earlier later)`.
    ///
    /// (merge-with + {:a 1} {:a 2 :b 3}) => {:a 3, :b 3}
    "merge-with" fn(f: &Value; maps) -> Value {
        merge(maps, |mut merged, map| {
            // The indexes of a vector do not count as keys here.
            let map = if let Value::Vector(_) = map { map.seq()? } else { map };
            each_entry(map, |key, value| {
                merged = match merged.contains(&key)? {
                    true => super::change::change(merged.take(), key, |old| f.invoke([old, value]))?,
                    false => merged.take().assoc(key, value)?,
                };
                Ok(true)
            })?;
            Ok(merged)
        })?
    }

    /// A map of just those entries whose keys are in `keyseq`.
    ///
    /// (select-keys {:a 1 :b 2} [:a :c]) => {:a 1}
    "select-keys" fn(map: &Value, keyseq: Value) -> Value {
        let selected = Cursor::new(keyseq)
            .items()
            .try_fold(Value::from(Map::default()), |selected, key| selected.conj(find(map, &key?)?));
        selected?.with_meta_of(map)?
    }

    /// A map from each of `keys` to the item at the same place in `vals`.
    ///
    /// (zipmap [:a :b] [1 2]) => {:a 1, :b 2}
    "zipmap" fn(keys: Value, vals: Value) -> Map {
        let (mut map, mut entries) = (Map::default(), Pairs::new(keys, vals));
        while let Some((key, value)) = entries.next()? {
            map.insert(key, value)?;
        }
        map
    }

    /// The map `m` with `f` applied to each value.
    ///
    /// (update-vals {:a 1 :b 2} inc) => {:a 2, :b 3}
    "update-vals" fn(m: &Value, f: &Value) -> Value {
        let mut updated = match super::transients::can_be_transient(m) {
            true => m.clone(),
            false => Map::default().into(),
        };
        each_entry(gather_entries(m)?, |key, value| {
            updated = updated.take().assoc(key, f.invoke([value])?)?;
            Ok(true)
        })?;
        updated.with_meta_of(m)?
    }

    /// The map `m` with `f` applied to each key.
    ///
    /// (update-keys {:a 1} name) => {"a" 1}
    "update-keys" fn(m: &Value, f: &Value) -> Value {
        let mut updated = Map::default();
        each_entry(gather_entries(m)?, |key, value| updated.insert(f.invoke([key])?, value).map(|()| true))?;
        Value::from(updated).with_meta_of(m)?
    }

    /// A map from each different item of `coll` to the number of times that it comes.
    ///
    /// (frequencies [:a :b :a]) => {:a 2, :b 1}
    "frequencies" fn(coll: Value) -> Map {
        let mut counts = Map::default();
        each(coll, |item| {
            let Some(Value::Long(count)) = counts.get_mut(&item)? else {
                return counts.insert(item, Value::Long(1));
            };
            *count += 1;
            Ok(())
        })?;
        counts
    }

    /// A map from each result of `f` to a vector of the items that gave it.
    ///
    /// (group-by odd? [1 2 3]) => {true [1 3], false [2]}
    "group-by" fn(f: &Value, coll: Value) -> Map {
        let mut groups = Map::default();
        each(coll, |item| {
            let key = f.invoke([item.clone()])?;
            let Some(Value::Vector(group)) = groups.get_mut(&key)? else {
                return groups.insert(key, Vector::from_iter([item]).into());
            };
            group.push(item);
            Ok(())
        })?;
        groups
    }
}

/// The keys, at 0, or the values, at 1, of a map or of a sequence of entries.
fn halves(coll: Value, half: usize, class: JavaClass) -> Result<Value> {
    if let Value::Map(map) = &coll
        && !map.is_empty()
    {
        let mut position = Position::default();
        return Ok(one_by_one_of(class, map.clone(), move |map| {
            Ok(map.next_entry(&mut position).map(|(key, value)| [key, value][half].clone()))
        }));
    }
    let entries = coll.seq()?;
    if entries.is_nil() {
        return Ok(entries);
    }
    Ok(one_by_one_of(class, Cursor::new(entries), move |entries| {
        entries.next()?.map(|entry| entry.half_of_entry(half)).transpose()
    }))
}

fn merge(maps: &mut [Value], add: impl Fn(Value, Value) -> Result<Value>) -> Result<Value> {
    let is_any = maps.iter().any(Value::is_truthy);
    let ([first, others @ ..], true) = (maps, is_any) else { return Ok(Value::Nil) };
    let first = if first.is_truthy() { first.take() } else { Map::default().into() };
    others.iter_mut().try_fold(first, |merged, map| add(merged, map.take()))
}
