//! Sets, hashed or sorted.

use std::cell::Cell;
use std::rc::Rc;

use super::map::duplicate_key;
use super::trie::Trie;
use super::{Position, Tree};
use crate::value::{Held, JavaClass, Notes, Result, Trace, Tracer, Value, trace_fields};

#[derive(Clone)]
#[repr(transparent)]
pub(crate) struct Set(Rc<SetData>);

#[derive(Clone)]
struct SetData {
    members: Members,
    notes: Notes,
    hash: Cell<i32>,
}

#[derive(Clone)]
enum Members {
    Hash(Trie<Held>),
    /// The tree's values are all nil.
    Sorted(Tree),
}

trace_fields!(Set: 0);
trace_fields!(SetData: members, notes);

impl Trace for Members {
    fn trace(&self, tracer: &mut Tracer) {
        match self {
            Members::Hash(trie) => trie.trace(tracer),
            Members::Sorted(tree) => tree.trace(tracer),
        }
    }
}

impl Default for Set {
    fn default() -> Set {
        Set::of(Members::Hash(Trie::default()))
    }
}

impl Set {
    fn of(members: Members) -> Set {
        Set(Rc::new(SetData { members, notes: Notes::default(), hash: Cell::new(0) }))
    }

    /// An empty sorted set. A comparator of nil stands for `compare`.
    pub(crate) fn sorted(comparator: Value) -> Set {
        Set::of(Members::Sorted(Tree::new(comparator)))
    }

    /// What a `#{…}` literal makes: an item that comes twice is an error.
    pub(crate) fn literal(items: Vec<Value>) -> Result<Set> {
        let mut set = Set::default();
        for (index, item) in items.into_iter().enumerate() {
            set.insert(item.clone())?;
            if set.len() == index {
                return Err(duplicate_key(&item));
            }
        }
        Ok(set)
    }

    pub(crate) fn len(&self) -> usize {
        match &self.0.members {
            Members::Hash(trie) => trie.len(),
            Members::Sorted(tree) => tree.len(),
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub(crate) fn class(&self) -> JavaClass {
        if self.tree().is_some() {
            JavaClass::PersistentTreeSet
        } else {
            JavaClass::PersistentHashSet
        }
    }

    pub(crate) fn tree(&self) -> Option<&Tree> {
        if let Members::Sorted(tree) = &self.0.members { Some(tree) } else { None }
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

    /// The member that equals `item`.
    #[inline]
    pub(crate) fn get(&self, item: &Value) -> Result<Option<&Value>> {
        Ok(match &self.0.members {
            Members::Hash(trie) => trie.get(item)?.map(|member| &**member),
            Members::Sorted(tree) => tree.get(item)?.map(|(member, _)| member),
        })
    }

    #[inline]
    pub(crate) fn contains(&self, item: &Value) -> Result<bool> {
        Ok(self.get(item)?.is_some())
    }

    fn edit(&mut self) -> &mut Members {
        let data = Rc::make_mut(&mut self.0);
        data.hash.set(0);
        &mut data.members
    }

    pub(crate) fn insert(&mut self, item: Value) -> Result<()> {
        match self.edit() {
            Members::Hash(trie) => trie.insert(Held::new(item)),
            Members::Sorted(tree) => tree.insert(item, Value::Nil),
        }
    }

    pub(crate) fn remove(&mut self, item: &Value) -> Result<()> {
        match self.edit() {
            Members::Hash(trie) => trie.remove(item),
            Members::Sorted(tree) => tree.remove(item),
        }
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &Value> {
        let mut position = Position::default();
        std::iter::from_fn(move || self.next_member(&mut position))
    }

    /// The member that `position` has come to. It moves the position on.
    #[inline]
    pub(crate) fn next_member(&self, position: &mut Position) -> Option<&Value> {
        match &self.0.members {
            Members::Hash(trie) => trie.next(&mut position.path).map(|member| &**member),
            Members::Sorted(tree) => {
                position.index += 1;
                tree.at(position.index - 1).map(|(member, _)| member)
            }
        }
    }
}
