//! Vectors: a trie of full leaves, 32 items each, and then a tail of 1 to 32 more.

use std::cell::Cell;
use std::rc::Rc;

use smallvec::SmallVec;

use crate::value::{Held, JavaClass, Notes, Trace, Tracer, Value, trace_fields};

const BITS: u8 = 5;
const WIDTH: usize = 1 << BITS;

#[derive(Clone)]
#[repr(transparent)]
pub(crate) struct Vector(Rc<VectorData>);

struct VectorData {
    /// A pair needs no second allocation.
    tail: SmallVec<[Held; 2]>,
    root: Option<Rc<Node>>,
    /// The number of items in the trie.
    in_trie: usize,
    /// The items before this one are hidden: `subvec` shares them with the vector that it cut.
    start: usize,
    notes: Notes,
    hash: Cell<i32>,
    /// The bits of an index that lie below the root's.
    shift: u8,
    class: JavaClass,
}

#[derive(Clone)]
#[expect(
    clippy::large_enum_variant,
    reason = "nearly all nodes are leaves, and a box would cost every look-up"
)]
enum Node {
    Branch([Option<Rc<Node>>; WIDTH]),
    Leaf([Held; WIDTH]),
}

trace_fields!(Vector: 0);
trace_fields!(VectorData: tail, root, notes);

impl Trace for Node {
    fn trace(&self, tracer: &mut Tracer) {
        match self {
            Node::Branch(children) => children.trace(tracer),
            Node::Leaf(items) => items.trace(tracer),
        }
    }
}

impl Clone for VectorData {
    /// Leaves room for one more item, since a copy is made in order to be changed.
    fn clone(&self) -> Self {
        let mut tail = SmallVec::with_capacity((self.tail.len() + 1).min(WIDTH));
        tail.extend(self.tail.iter().cloned());
        Self {
            tail,
            root: self.root.clone(),
            notes: self.notes.clone(),
            hash: self.hash.clone(),
            ..*self
        }
    }
}

impl Default for Vector {
    fn default() -> Vector {
        Vector::small(SmallVec::new(), JavaClass::PersistentVector)
    }
}

impl Vector {
    #[inline]
    fn small(tail: SmallVec<[Held; 2]>, class: JavaClass) -> Vector {
        let (notes, hash) = (Notes::default(), Cell::new(0));
        Vector(Rc::new(VectorData {
            tail,
            root: None,
            in_trie: 0,
            start: 0,
            notes,
            hash,
            shift: 0,
            class,
        }))
    }

    #[inline]
    pub(crate) fn pair(first: Value, second: Value) -> Vector {
        Vector::small(
            SmallVec::from_buf([Held::new(first), Held::new(second)]),
            JavaClass::PersistentVector,
        )
    }

    /// An empty vector that is about to get `count` items.
    pub(crate) fn with_room(count: usize) -> Vector {
        Vector::small(SmallVec::with_capacity(count.min(WIDTH)), JavaClass::PersistentVector)
    }

    /// A map entry.
    pub(crate) fn entry(key: Value, value: Value) -> Vector {
        Vector::small(SmallVec::from_buf([Held::new(key), Held::new(value)]), JavaClass::MapEntry)
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.0.in_trie + self.0.tail.len() - self.0.start
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub(crate) fn class(&self) -> JavaClass {
        self.0.class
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
    pub(crate) fn get(&self, index: usize) -> Option<&Value> {
        let index = index.checked_add(self.0.start)?;
        let held = match index.checked_sub(self.0.in_trie) {
            Some(in_tail) => self.0.tail.get(in_tail)?,
            None => &self.0.leaf(index)?[index % WIDTH],
        };
        Some(held)
    }

    /// Whether `index` is that of an item that `subvec` cut off the front.
    pub(in crate::value) fn hides(&self, index: i64) -> bool {
        index < 0 && index.unsigned_abs() <= self.0.start as u64
    }

    pub(crate) fn last(&self) -> Option<&Value> {
        self.get(self.len().checked_sub(1)?)
    }

    /// The items from `index` to the end of its leaf.
    #[inline]
    pub(in crate::value) fn chunk(&self, index: usize) -> &[Held] {
        let index = index + self.0.start;
        match index.checked_sub(self.0.in_trie) {
            Some(in_tail) => self.0.tail.get(in_tail..).unwrap_or_default(),
            None => self.0.leaf(index).map_or(&[], |leaf| &leaf[index % WIDTH..]),
        }
    }

    pub(crate) fn iter(&self) -> impl DoubleEndedIterator<Item = &Value> + Clone {
        (0..self.len()).filter_map(|index| self.get(index))
    }

    #[inline]
    fn edit(&mut self) -> &mut VectorData {
        let data = Rc::make_mut(&mut self.0);
        data.hash.set(0);
        if data.class == JavaClass::MapEntry {
            data.class = JavaClass::PersistentVector;
        }
        data
    }

    #[inline]
    pub(crate) fn push(&mut self, item: Value) {
        let data = self.edit();
        if data.tail.len() == WIDTH {
            data.move_tail_into_trie();
        }
        data.tail.push(Held::new(item));
    }

    /// The item at `index`, to be changed.
    #[inline]
    pub(crate) fn get_mut(&mut self, index: usize) -> Option<&mut Value> {
        let data = self.edit();
        let index = index.checked_add(data.start)?;
        if let Some(in_tail) = index.checked_sub(data.in_trie) {
            return data.tail.get_mut(in_tail).map(|held| &mut **held);
        }
        let (mut node, mut shift) = (data.root.as_mut()?, data.shift);
        loop {
            match Rc::make_mut(node) {
                Node::Leaf(items) => return Some(&mut items[index % WIDTH]),
                Node::Branch(children) => node = children[(index >> shift) % WIDTH].as_mut()?,
            }
            shift -= BITS;
        }
    }

    /// Replaces the item at `index`, if there is one.
    #[inline]
    pub(crate) fn set(&mut self, index: usize, item: Value) {
        if let Some(place) = self.get_mut(index) {
            place.set(item);
        }
    }

    /// Keeps the first `len` items.
    pub(crate) fn truncate(&mut self, len: usize) {
        let data = self.edit();
        let end = data.start + len;
        if end <= data.in_trie && data.root.is_some() {
            let in_trie = end.saturating_sub(1) / WIDTH * WIDTH;
            data.tail = data.leaf(in_trie).into_iter().flatten().cloned().collect();
            data.in_trie = in_trie;
            prune(&mut data.root, data.shift, in_trie);
        }
        data.tail.truncate(end - data.in_trie);
    }

    /// What `subvec` gives. The range must lie within the vector.
    pub(crate) fn slice(mut self, range: std::ops::Range<usize>) -> Vector {
        if range.is_empty() {
            return Vector::default();
        }
        self.truncate(range.end);
        let data = self.edit();
        (data.start, data.class, data.notes) =
            (data.start + range.start, JavaClass::SubVector, Notes::default());
        self
    }
}

impl VectorData {
    #[inline]
    fn leaf(&self, index: usize) -> Option<&[Held; WIDTH]> {
        let (mut node, mut shift) = (self.root.as_deref()?, self.shift);
        loop {
            match node {
                Node::Leaf(items) => return Some(items),
                Node::Branch(children) => node = children[(index >> shift) % WIDTH].as_deref()?,
            }
            shift -= BITS;
        }
    }

    fn move_tail_into_trie(&mut self) {
        let mut items = self.tail.drain(..);
        let leaf = Rc::new(Node::Leaf(std::array::from_fn(|_| items.next().unwrap_or_default())));
        if self.in_trie == WIDTH << self.shift {
            let children = std::array::from_fn(|_| self.root.take());
            self.root = Some(Rc::new(Node::Branch(children)));
            self.shift += BITS;
        }
        graft(&mut self.root, self.shift, self.in_trie, leaf);
        self.in_trie += WIDTH;
    }
}

/// Hangs `leaf` under `node`, where the item at `index` belongs.
fn graft(node: &mut Option<Rc<Node>>, shift: u8, index: usize, leaf: Rc<Node>) {
    if shift == 0 {
        *node = Some(leaf);
    } else if let Node::Branch(children) =
        Rc::make_mut(node.get_or_insert_with(|| Rc::new(Node::Branch(Default::default()))))
    {
        graft(&mut children[(index >> shift) % WIDTH], shift - BITS, index, leaf);
    }
}

/// Lets go of all but the first `keep` items under `node`. `keep` is a whole number of leaves.
fn prune(node: &mut Option<Rc<Node>>, shift: u8, keep: usize) {
    if keep == 0 {
        *node = None;
    } else if let Some(Node::Branch(children)) = node.as_mut().map(Rc::make_mut) {
        let cut = keep >> shift;
        children[cut + 1..].fill(None);
        prune(&mut children[cut], shift - BITS, keep % (1 << shift));
    }
}

impl FromIterator<Value> for Vector {
    fn from_iter<I: IntoIterator<Item = Value>>(items: I) -> Vector {
        let mut items = items.into_iter();
        let mut vector = Vector::small(
            items.by_ref().take(WIDTH).map(Held::new).collect(),
            JavaClass::PersistentVector,
        );
        if vector.len() == WIDTH {
            items.for_each(|item| vector.push(item));
        }
        vector
    }
}
