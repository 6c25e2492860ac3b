//! The weight-balanced tree under sorted maps and sets. Each node knows its size, so an entry can
//! be reached by its rank as well as by its key.

use std::cmp::Ordering;
use std::rc::Rc;

use crate::value::{Expected, Held, JavaClass, Result, Value, print, trace_fields};

/// One side may weigh this many times the other.
const MAX_IMBALANCE: usize = 3;
/// A heavy side whose inner half weighs this many times its outer half needs two rotations.
const DOUBLE_ROTATION: usize = 2;

#[derive(Clone)]
pub(crate) struct Tree {
    /// Nil stands for `compare`.
    comparator: Held,
    root: Link,
}

type Link = Option<Rc<Node>>;

#[derive(Clone)]
struct Node {
    key: Held,
    value: Held,
    size: usize,
    /// The lesser keys, then the greater.
    sides: [Link; 2],
}

trace_fields!(Tree: comparator, root);
trace_fields!(Node: key, value, sides);

impl Tree {
    pub(super) fn new(comparator: Value) -> Tree {
        Tree { comparator: Held::new(comparator), root: None }
    }

    pub(crate) fn comparator(&self) -> &Value {
        &self.comparator
    }

    pub(crate) fn len(&self) -> usize {
        size(&self.root)
    }

    #[inline]
    pub(crate) fn order(&self, a: &Value, b: &Value) -> Result<Ordering> {
        match &*self.comparator {
            Value::Nil => Ok(a.compare(b)?.cmp(&0)),
            comparator => comparator.order(a, b),
        }
    }

    /// The rank of `key`, or else the rank that it would have.
    pub(crate) fn search(&self, key: &Value) -> Result<std::result::Result<usize, usize>> {
        let (mut link, mut rank) = (&self.root, 0);
        while let Some(node) = link {
            match self.order(key, &node.key)? {
                Ordering::Equal => return Ok(Ok(rank + size(&node.sides[0]))),
                Ordering::Less => link = &node.sides[0],
                Ordering::Greater => {
                    (link, rank) = (&node.sides[1], rank + size(&node.sides[0]) + 1)
                }
            }
        }
        Ok(Err(rank))
    }

    /// The key and value that have `rank` others before them.
    pub(crate) fn at(&self, mut rank: usize) -> Option<(&Value, &Value)> {
        let mut node = self.root.as_ref()?;
        while let Some(side) = node.side_of(&mut rank) {
            node = node.sides[side].as_ref()?;
        }
        Some((&node.key, &node.value))
    }

    pub(super) fn get(&self, key: &Value) -> Result<Option<(&Value, &Value)>> {
        Ok(self.search(key)?.ok().and_then(|rank| self.at(rank)))
    }

    pub(super) fn get_mut(&mut self, key: &Value) -> Result<Option<&mut Value>> {
        Ok(self.search(key)?.ok().and_then(|rank| value_at(&mut self.root, rank)))
    }

    pub(super) fn insert(&mut self, key: Value, value: Value) -> Result<()> {
        match self.search(&key)? {
            Ok(rank) => {
                if let Some(place) = value_at(&mut self.root, rank) {
                    place.set(value);
                }
            }
            Err(rank) => {
                if self.comparator.is_nil() {
                    check_comparable(&key)?;
                }
                let leaf = Node {
                    key: Held::new(key),
                    value: Held::new(value),
                    size: 1,
                    sides: [None, None],
                };
                insert_at(&mut self.root, rank, leaf);
            }
        }
        Ok(())
    }

    pub(super) fn remove(&mut self, key: &Value) -> Result<()> {
        if let Ok(rank) = self.search(key)? {
            remove_at(&mut self.root, rank);
        }
        Ok(())
    }
}

/// As on the JVM, a key must be comparable though there is nothing, or only nil, to compare it with.
fn check_comparable(key: &Value) -> Result<()> {
    if matches!(key, Value::Nil | Value::Str(_) | Value::Keyword(_) | Value::Vector(_))
        || key.is_number()
        || key.is_instance(JavaClass::Comparable)
    {
        return Ok(());
    }
    // The JVM writes the key into its message, and that may fail first.
    print::to_str(key)?;
    Err(key.is_not(Expected::Comparable))
}

fn size(link: &Link) -> usize {
    link.as_ref().map_or(0, |node| node.size)
}

impl Node {
    /// The side that holds `rank`, which becomes the rank there; `None` if it is this node's own.
    fn side_of(&self, rank: &mut usize) -> Option<usize> {
        let before = size(&self.sides[0]);
        match (*rank).cmp(&before) {
            Ordering::Less => Some(0),
            Ordering::Equal => None,
            Ordering::Greater => {
                *rank -= before + 1;
                Some(1)
            }
        }
    }

    fn weight(&self, side: usize) -> usize {
        size(&self.sides[side]) + 1
    }

    fn recount(&mut self) {
        self.size = self.weight(0) + self.weight(1) - 1;
    }

    /// Lifts the child on `side` into this node's place.
    fn rotate(&mut self, side: usize) {
        let Some(mut child) = self.sides[side].take() else { return };
        let lowered = Rc::make_mut(&mut child);
        std::mem::swap(self, lowered);
        lowered.sides[side] = self.sides[1 - side].take();
        lowered.recount();
        self.sides[1 - side] = Some(child);
        self.recount();
    }

    fn rebalance(&mut self) {
        self.recount();
        let Some(heavy) =
            (0..2).find(|&side| self.weight(side) > MAX_IMBALANCE * self.weight(1 - side))
        else {
            return;
        };
        if let Some(child) = &mut self.sides[heavy]
            && child.weight(1 - heavy) >= DOUBLE_ROTATION * child.weight(heavy)
        {
            Rc::make_mut(child).rotate(1 - heavy);
        }
        self.rotate(heavy);
    }
}

fn value_at(link: &mut Link, mut rank: usize) -> Option<&mut Value> {
    let node = Rc::make_mut(link.as_mut()?);
    match node.side_of(&mut rank) {
        Some(side) => value_at(&mut node.sides[side], rank),
        None => Some(&mut node.value),
    }
}

fn insert_at(link: &mut Link, mut rank: usize, leaf: Node) {
    let Some(node) = link.as_mut().map(Rc::make_mut) else { return *link = Some(Rc::new(leaf)) };
    let side = node.side_of(&mut rank).unwrap_or(0);
    insert_at(&mut node.sides[side], rank, leaf);
    node.rebalance();
}

/// Takes out the entry at `rank`.
fn remove_at(link: &mut Link, mut rank: usize) -> Option<(Held, Held)> {
    let node = Rc::make_mut(link.as_mut()?);
    let removed = match node.side_of(&mut rank) {
        Some(side) => remove_at(&mut node.sides[side], rank),
        None => {
            let removed = (std::mem::take(&mut node.key), std::mem::take(&mut node.value));
            let Some(successor) = remove_at(&mut node.sides[1], 0) else {
                *link = node.sides[0].take();
                return Some(removed);
            };
            (node.key, node.value) = successor;
            Some(removed)
        }
    };
    node.rebalance();
    removed
}
