//! Maps: small ones in order of insertion, hashed ones, sorted ones and records.

use std::cell::Cell;
use std::rc::Rc;

use super::array::{Array, Row};
use super::trie::Trie;
use super::{Position, Tree};
use crate::value::class::UserType;
use crate::value::error::BadData;
use crate::value::{
    Class, Held, JavaClass, Keyword, Notes, Result, Thrown, Trace, Tracer, Value, print,
    trace_fields,
};

/// An array map that grows past this becomes a hash map.
const MAX_ARRAY_ENTRIES: usize = 8;

#[derive(Clone)]
#[repr(transparent)]
pub(crate) struct Map(Rc<MapData>);

#[derive(Clone)]
struct MapData {
    entries: Entries,
    notes: Notes,
    hash: Cell<i32>,
    /// In a struct map, how many keys come first and cannot be removed. It is always an array.
    struct_keys: u32,
}

#[derive(Clone)]
enum Entries {
    Array(Array),
    Hash(Trie<(Held, Held)>),
    Sorted(Tree),
    Record { class: Rc<UserType>, fields: Row, extra: Option<Map> },
}

trace_fields!(Map: 0);
trace_fields!(MapData: entries, notes);

impl Trace for Entries {
    fn trace(&self, tracer: &mut Tracer) {
        match self {
            Entries::Array(entries) => entries.trace(tracer),
            Entries::Hash(trie) => trie.trace(tracer),
            Entries::Sorted(tree) => tree.trace(tracer),
            Entries::Record { fields, extra, .. } => {
                fields.trace(tracer);
                extra.trace(tracer);
            }
        }
    }
}

impl Default for Map {
    fn default() -> Map {
        Map::of(Entries::Array(Array::default()))
    }
}

impl Map {
    #[inline]
    fn of(entries: Entries) -> Map {
        Map(Rc::new(MapData {
            entries,
            notes: Notes::default(),
            hash: Cell::new(0),
            struct_keys: 0,
        }))
    }

    pub(crate) fn hashed() -> Map {
        Map::of(Entries::Hash(Trie::default()))
    }

    /// An empty sorted map. A comparator of nil stands for `compare`.
    pub(crate) fn sorted(comparator: Value) -> Map {
        Map::of(Entries::Sorted(Tree::new(comparator)))
    }

    /// A record, with one value for each of the class's fields.
    pub(crate) fn record(class: Rc<UserType>, fields: impl IntoIterator<Item = Value>) -> Map {
        Map::of(Entries::Record { class, fields: fields.into_iter().collect(), extra: None })
    }

    /// An array map of any size, from keys that are known to differ.
    #[inline]
    pub(crate) fn from_distinct(entries: Vec<(Value, Value)>) -> Map {
        Map::of(Entries::Array(Array::of(entries)))
    }

    /// This array map, whose values are nil, with what `value_at` gives for each index in turn.
    #[inline(always)]
    pub(crate) fn filled(&self, mut value_at: impl FnMut(usize) -> Result<Value>) -> Result<Map> {
        let mut map = self.clone();
        if let Entries::Array(entries) = map.edit() {
            for (index, place) in entries.values.iter_mut().enumerate() {
                place.fill(value_at(index)?);
            }
        }
        Ok(map)
    }

    /// A struct map whose own keys, which must differ, are these.
    pub(crate) fn structured(entries: Vec<(Value, Value)>) -> Map {
        let mut map = Map::from_distinct(entries);
        let count = map.len() as u32;
        Rc::make_mut(&mut map.0).struct_keys = count;
        map
    }

    /// What `empty` gives for a struct map: its own keys, with no values.
    pub(crate) fn blank_struct(&self) -> Option<Map> {
        let keys = self.iter().take(self.0.struct_keys as usize);
        (self.0.struct_keys > 0)
            .then(|| Map::structured(keys.map(|(key, _)| (key.clone(), Value::Nil)).collect()))
    }

    /// An array map with these keywords, which must differ, for keys.
    pub(crate) fn with_keywords<'a>(entries: impl IntoIterator<Item = (&'a str, Value)>) -> Map {
        Map::from_distinct(
            entries.into_iter().map(|(key, value)| (Value::keyword(key), value)).collect(),
        )
    }

    /// What a `{…}` literal makes: a key that comes twice is an error.
    pub(crate) fn literal(entries: Vec<(Value, Value)>) -> Result<Map> {
        let mut map =
            if entries.len() > MAX_ARRAY_ENTRIES { Map::hashed() } else { Map::default() };
        for (index, (key, value)) in entries.into_iter().enumerate() {
            map.insert(key.clone(), value)?;
            if map.len() == index {
                return Err(duplicate_key(&key));
            }
        }
        Ok(map)
    }

    pub(crate) fn len(&self) -> usize {
        match &self.0.entries {
            Entries::Array(entries) => entries.len(),
            Entries::Hash(trie) => trie.len(),
            Entries::Sorted(tree) => tree.len(),
            Entries::Record { fields, extra, .. } => {
                fields.len() + extra.as_ref().map_or(0, Map::len)
            }
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub(crate) fn class(&self) -> Class {
        match &self.0.entries {
            Entries::Array(_) if self.0.struct_keys > 0 => JavaClass::PersistentStructMap.into(),
            Entries::Array(_) => JavaClass::PersistentArrayMap.into(),
            Entries::Hash(_) => JavaClass::PersistentHashMap.into(),
            Entries::Sorted(_) => JavaClass::PersistentTreeMap.into(),
            Entries::Record { class, .. } => Class::User(Rc::clone(class)),
        }
    }

    #[inline]
    pub(crate) fn record_type(&self) -> Option<&Rc<UserType>> {
        if let Entries::Record { class, .. } = &self.0.entries { Some(class) } else { None }
    }

    pub(crate) fn is_array(&self) -> bool {
        matches!(self.0.entries, Entries::Array(_))
    }

    /// Whether one more key would make a hash map of this.
    pub(crate) fn is_full_array(&self) -> bool {
        matches!(&self.0.entries, Entries::Array(entries) if entries.len() >= MAX_ARRAY_ENTRIES)
    }

    pub(crate) fn tree(&self) -> Option<&Tree> {
        if let Entries::Sorted(tree) = &self.0.entries { Some(tree) } else { None }
    }

    pub(crate) fn notes(&self) -> &Notes {
        &self.0.notes
    }

    pub(in crate::value) fn notes_mut(&mut self) -> &mut Notes {
        &mut Rc::make_mut(&mut self.0).notes
    }

    pub(in crate::value) fn hash_cache(&self) -> &Cell<i32> {
        &self.0.hash
    }

    #[inline]
    pub(crate) fn get(&self, key: &Value) -> Result<Option<&Value>> {
        Ok(self.find(key)?.map(|(_, value)| value))
    }

    /// The value for a keyword. A sorted map whose keys cannot be compared with one has none.
    #[inline(always)]
    pub(crate) fn get_keyword(&self, key: &Keyword) -> Option<&Value> {
        if let Entries::Array(entries) = &self.0.entries {
            return Some(entries.values.get(entries.index_of_keyword(key)?)?);
        }
        self.field(key).or_else(|| self.search_for_keyword(key))
    }

    /// Out of line, or the kinds of map would be told apart by an indirect jump.
    #[inline(never)]
    fn field(&self, key: &Keyword) -> Option<&Value> {
        let Entries::Record { class, fields, .. } = &self.0.entries else { return None };
        Some(fields.get(class.index_of_keyword(key)?)?)
    }

    #[inline(never)]
    fn search_for_keyword(&self, key: &Keyword) -> Option<&Value> {
        self.get(&key.clone().into()).map_err(Thrown::catch).ok()?
    }

    /// The key as the map holds it, and its value.
    #[inline]
    pub(crate) fn find(&self, key: &Value) -> Result<Option<(&Value, &Value)>> {
        Ok(match &self.0.entries {
            Entries::Array(entries) => {
                entries.index_of(key)?.and_then(|index| entries.entry(index))
            }
            Entries::Hash(trie) => trie.get(key)?.map(pair),
            Entries::Sorted(tree) => tree.get(key)?,
            Entries::Record { class, fields, extra } => match (class.field_index(key), extra) {
                (Some(index), _) => Some((&class.fields[index], &fields[index])),
                (None, Some(extra)) => extra.find(key)?,
                (None, None) => None,
            },
        })
    }

    #[inline]
    fn edit(&mut self) -> &mut Entries {
        let data = Rc::make_mut(&mut self.0);
        data.hash.set(0);
        &mut data.entries
    }

    /// The value for `key`, to be changed.
    pub(crate) fn get_mut(&mut self, key: &Value) -> Result<Option<&mut Value>> {
        Ok(match self.edit() {
            Entries::Array(entries) => {
                entries.index_of(key)?.map(|index| &mut *entries.values[index])
            }
            Entries::Hash(trie) => trie.get_mut(key)?.map(|entry| &mut *entry.1),
            Entries::Sorted(tree) => tree.get_mut(key)?,
            Entries::Record { class, fields, extra } => match (class.field_index(key), extra) {
                (Some(index), _) => Some(&mut *fields[index]),
                (None, Some(extra)) => extra.get_mut(key)?,
                (None, None) => None,
            },
        })
    }

    pub(crate) fn insert(&mut self, key: Value, value: Value) -> Result<()> {
        let is_struct = self.0.struct_keys > 0;
        let all = self.edit();
        match all {
            Entries::Array(entries) => match entries.index_of(&key)? {
                Some(index) => entries.values[index].set(value),
                None if entries.len() < MAX_ARRAY_ENTRIES || is_struct => entries.push(key, value),
                None => {
                    let mut trie = Trie::default();
                    for (key, value) in (0..).map_while(|index| entries.entry(index)) {
                        trie.insert((Held::new(key.clone()), Held::new(value.clone())))?;
                    }
                    trie.insert((Held::new(key), Held::new(value)))?;
                    *all = Entries::Hash(trie);
                }
            },
            Entries::Hash(trie) => trie.insert((Held::new(key), Held::new(value)))?,
            Entries::Sorted(tree) => tree.insert(key, value)?,
            Entries::Record { class, fields, extra } => match class.field_index(&key) {
                Some(index) => fields[index].set(class.converted(index, value)?),
                None => extra.get_or_insert_default().insert(key, value)?,
            },
        }
        Ok(())
    }

    /// A record that loses one of its fields becomes a plain map.
    pub(crate) fn remove(&mut self, key: &Value) -> Result<()> {
        if self.record_type().is_some_and(|class| class.field_index(key).is_some()) {
            let mut plain = Map::default();
            self.iter().try_for_each(|(key, value)| plain.insert(key.clone(), value.clone()))?;
            *self.edit() = std::mem::replace(plain.edit(), Entries::Array(Array::default()));
        }
        let struct_keys = self.0.struct_keys as usize;
        match self.edit() {
            Entries::Array(entries) => match entries.index_of(key)? {
                Some(index) if index < struct_keys => return Err(fixed_key(key)),
                Some(index) => entries.remove(index),
                None => {}
            },
            Entries::Hash(trie) => trie.remove(key)?,
            Entries::Sorted(tree) => tree.remove(key)?,
            Entries::Record { extra, .. } => {
                extra.as_mut().map_or(Ok(()), |extra| extra.remove(key))?
            }
        }
        Ok(())
    }

    /// Removes as a transient does: the last entry of an array map moves into the gap.
    pub(crate) fn swap_remove(&mut self, key: &Value) -> Result<()> {
        let Entries::Array(entries) = self.edit() else { return self.remove(key) };
        if let Some(index) = entries.index_of(key)? {
            entries.swap_remove(index);
        }
        Ok(())
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (&Value, &Value)> {
        let mut position = Position::default();
        std::iter::from_fn(move || self.next_entry(&mut position))
    }

    /// The entry that `position` has come to. It moves the position on.
    pub(crate) fn next_entry(&self, position: &mut Position) -> Option<(&Value, &Value)> {
        self.entry_after(0, position)
    }

    /// The first `passed` entries that `position` counts are a record's fields.
    fn entry_after(&self, passed: usize, position: &mut Position) -> Option<(&Value, &Value)> {
        let index = position.index - passed;
        let entry = match &self.0.entries {
            Entries::Array(entries) => entries.entry(index)?,
            Entries::Hash(trie) => pair(trie.next(&mut position.path)?),
            Entries::Sorted(tree) => tree.at(index)?,
            Entries::Record { class, fields, extra } => match fields.get(index) {
                Some(value) => (&class.fields[index], &**value),
                None => return extra.as_ref()?.entry_after(fields.len(), position),
            },
        };
        position.index += 1;
        Some(entry)
    }
}

#[inline(always)]
fn pair(entry: &(Held, Held)) -> (&Value, &Value) {
    (&entry.0, &entry.1)
}

#[cold]
fn fixed_key(key: &Value) -> Thrown {
    BadData::StructKey(key.into()).throw(JavaClass::RuntimeException, "Can't remove struct key")
}

#[cold]
pub(super) fn duplicate_key(key: &Value) -> Thrown {
    match print::to_str(key) {
        Ok(text) => BadData::RepeatedKey(key.into())
            .throw(JavaClass::IllegalArgumentException, format!("Duplicate key: {text}")),
        Err(thrown) => thrown,
    }
}
