//! The persistent collections. They are written here because their order must be the JVM's.

mod array;
mod map;
mod set;
mod tree;
mod trie;
mod vector;

pub(crate) use map::Map;
pub(crate) use set::Set;
pub(crate) use tree::Tree;
pub(crate) use vector::Vector;

/// How far a walk through a map or set has come. It borrows nothing, so a lazy sequence can keep it.
#[derive(Clone, Default)]
pub(crate) struct Position {
    /// Entries passed, in an array, a record's fields or a sorted tree.
    index: usize,
    /// Slots passed at each level of a hash trie.
    path: [u32; trie::LEVELS],
}
