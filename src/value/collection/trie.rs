//! The hash trie under maps and sets.
//!
//! Each level takes five more bits of the hash, from the low end, and a walk visits slots in the
//! order of those bits. That is the JVM's order. Keys with one hash end up in a plain list, below
//! the level where the bits run out.

use std::rc::Rc;

use crate::value::{Held, Result, Trace, Tracer, Value};

const BITS: u32 = 5;
pub(super) const LEVELS: usize = 8;

/// What the trie stores: a set's item, or a map's key and value.
pub(super) trait Entry: Clone + Trace + 'static {
    fn key(&self) -> &Value;
    /// Takes in `newer`, which has an equal key. The older key stays.
    fn update(&mut self, newer: Self);
}

impl Entry for Held {
    fn key(&self) -> &Value {
        self
    }

    fn update(&mut self, _: Held) {}
}

impl Entry for (Held, Held) {
    fn key(&self) -> &Value {
        &self.0
    }

    fn update(&mut self, newer: Self) {
        self.1 = newer.1;
    }
}

#[derive(Clone)]
pub(super) struct Trie<E: Entry> {
    root: Node<E>,
    len: usize,
}

struct Node<E: Entry> {
    /// Which of the 32 places have a slot.
    occupied: u32,
    slots: Vec<Slot<E>>,
}

#[derive(Clone)]
enum Slot<E: Entry> {
    Entry(E),
    Child(Rc<Node<E>>),
}

impl<E: Entry> Clone for Node<E> {
    /// Leaves room for one more slot, since a copy is made in order to be changed.
    fn clone(&self) -> Self {
        let mut slots = Vec::with_capacity(self.slots.len() + 1);
        slots.extend_from_slice(&self.slots);
        Node { occupied: self.occupied, slots }
    }
}

impl<E: Entry> Trace for Trie<E> {
    fn trace(&self, tracer: &mut Tracer) {
        self.root.trace(tracer);
    }
}

impl<E: Entry> Trace for Node<E> {
    fn trace(&self, tracer: &mut Tracer) {
        self.slots.iter().for_each(|slot| match slot {
            Slot::Entry(entry) => entry.trace(tracer),
            Slot::Child(child) => child.trace(tracer),
        });
    }
}

impl<E: Entry> Default for Trie<E> {
    fn default() -> Self {
        Trie { root: Node { occupied: 0, slots: Vec::new() }, len: 0 }
    }
}

impl<E: Entry> Trie<E> {
    pub(super) fn len(&self) -> usize {
        self.len
    }

    #[inline]
    pub(super) fn get(&self, key: &Value) -> Result<Option<&E>> {
        let hash = key.hash()? as u32;
        let (mut node, mut shift) = (&self.root, 0);
        loop {
            let Ok(index) = node.locate(key, hash, shift)? else { return Ok(None) };
            match &node.slots[index] {
                Slot::Entry(entry) => return Ok(key.equiv(entry.key())?.then_some(entry)),
                Slot::Child(child) => (node, shift) = (child, shift + BITS),
            }
        }
    }

    /// The entry for `key`, to be changed.
    pub(super) fn get_mut(&mut self, key: &Value) -> Result<Option<&mut E>> {
        let hash = key.hash()? as u32;
        let (mut node, mut shift) = (&mut self.root, 0);
        loop {
            let Ok(index) = node.locate(key, hash, shift)? else { return Ok(None) };
            match &mut node.slots[index] {
                Slot::Entry(entry) => return Ok(key.equiv(entry.key())?.then_some(entry)),
                Slot::Child(child) => (node, shift) = (Rc::make_mut(child), shift + BITS),
            }
        }
    }

    pub(super) fn insert(&mut self, entry: E) -> Result<()> {
        let hash = entry.key().hash()? as u32;
        self.len += usize::from(self.root.insert(entry, hash, 0)?);
        Ok(())
    }

    pub(super) fn remove(&mut self, key: &Value) -> Result<()> {
        self.len -= usize::from(self.root.remove(key, key.hash()? as u32, 0)?);
        Ok(())
    }

    /// The entry that `path` has come to. It moves the path on.
    pub(super) fn next(&self, path: &mut [u32; LEVELS]) -> Option<&E> {
        self.root.next(path)
    }
}

/// The place of `hash` at this level, as a bit of `occupied`. A list of collisions has no places.
#[inline]
fn place(hash: u32, shift: u32) -> u32 {
    hash.checked_shr(shift).map_or(0, |bits| 1 << (bits % 32))
}

impl<E: Entry> Node<E> {
    /// The index of the slot for `key`, or else the index at which one would go.
    #[inline(always)]
    fn locate(
        &self,
        key: &Value,
        hash: u32,
        shift: u32,
    ) -> Result<std::result::Result<usize, usize>> {
        let place = place(hash, shift);
        if place == 0 {
            return self.search_collisions(key);
        }
        let index = (self.occupied & (place - 1)).count_ones() as usize;
        Ok(if self.occupied & place == 0 { Err(index) } else { Ok(index) })
    }

    #[cold]
    fn search_collisions(&self, key: &Value) -> Result<std::result::Result<usize, usize>> {
        for (index, slot) in self.slots.iter().enumerate() {
            if matches!(slot, Slot::Entry(entry) if key.equiv(entry.key())?) {
                return Ok(Ok(index));
            }
        }
        // The JVM keeps a nil key apart, and visits it first.
        Ok(Err(if key.is_nil() { 0 } else { self.slots.len() }))
    }

    /// Says whether the key is new.
    fn insert(&mut self, entry: E, hash: u32, shift: u32) -> Result<bool> {
        let slot = match self.locate(entry.key(), hash, shift)? {
            Ok(index) => &mut self.slots[index],
            Err(index) => {
                self.occupied |= place(hash, shift);
                self.slots.insert(index, Slot::Entry(entry));
                return Ok(true);
            }
        };
        match slot {
            Slot::Child(child) => Rc::make_mut(child).insert(entry, hash, shift + BITS),
            Slot::Entry(older) => {
                if place(hash, shift) == 0 || entry.key().equiv(older.key())? {
                    older.update(entry);
                    return Ok(false);
                }
                let occupied = place(older.key().hash()? as u32, shift + BITS);
                let mut child = Node { occupied, slots: Vec::with_capacity(2) };
                child.slots.push(Slot::Entry(older.clone()));
                let added = child.insert(entry, hash, shift + BITS)?;
                *slot = Slot::Child(Rc::new(child));
                Ok(added)
            }
        }
    }

    /// Says whether the key was there.
    fn remove(&mut self, key: &Value, hash: u32, shift: u32) -> Result<bool> {
        let Ok(index) = self.locate(key, hash, shift)? else { return Ok(false) };
        match &mut self.slots[index] {
            Slot::Entry(entry) => {
                if !key.equiv(entry.key())? {
                    return Ok(false);
                }
                self.occupied &= !place(hash, shift);
                self.slots.remove(index);
                Ok(true)
            }
            Slot::Child(child) => {
                let removed = Rc::make_mut(child).remove(key, hash, shift + BITS)?;
                if let [only @ Slot::Entry(_)] = child.slots.as_slice() {
                    self.slots[index] = only.clone();
                }
                Ok(removed)
            }
        }
    }

    fn next(&self, path: &mut [u32]) -> Option<&E> {
        let (passed, below) = path.split_first_mut()?;
        loop {
            match self.slots.get(*passed as usize)? {
                Slot::Entry(entry) => {
                    *passed += 1;
                    return Some(entry);
                }
                Slot::Child(child) => match child.next(below) {
                    Some(entry) => return Some(entry),
                    None => (*passed, below[0]) = (*passed + 1, 0),
                },
            }
        }
    }
}
