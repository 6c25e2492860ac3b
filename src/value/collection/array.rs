//! The entries of a small map, in order of insertion.
//!
//! Maps that come from one literal, or from one another, share their keys. So a map that stands for
//! a record takes one allocation, and changing it copies only its values.

use std::rc::Rc;

use smallvec::SmallVec;

use crate::value::{Held, Keyword, Result, Value, trace_fields};

const INLINE: usize = 4;

/// A few values, most often with no allocation of their own.
#[derive(Default)]
pub(super) struct Row(SmallVec<[Held; INLINE]>);

trace_fields!(Row: 0);

impl Clone for Row {
    #[inline(always)]
    fn clone(&self) -> Row {
        if self.len() > INLINE {
            return Row(SmallVec::from_vec(self.to_vec()));
        }
        let items = std::array::from_fn(|index| self.get(index).cloned().unwrap_or_default());
        Row(SmallVec::from_buf_and_len(items, self.len()))
    }
}

impl FromIterator<Value> for Row {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Value>>(values: I) -> Row {
        Row(values.into_iter().map(Held::new).collect())
    }
}

impl std::ops::Deref for Row {
    type Target = [Held];

    #[inline(always)]
    fn deref(&self) -> &[Held] {
        &self.0
    }
}

impl std::ops::DerefMut for Row {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [Held] {
        &mut self.0
    }
}

#[derive(Clone, Default)]
pub(super) struct Array {
    keys: Rc<Row>,
    pub(super) values: Row,
}

trace_fields!(Array: keys, values);

impl Array {
    /// The keys must differ.
    pub(super) fn of(mut entries: Vec<(Value, Value)>) -> Array {
        Array {
            keys: Rc::new(entries.iter_mut().map(|(key, _)| key.take()).collect()),
            values: entries.into_iter().map(|(_, value)| value).collect(),
        }
    }

    pub(super) fn len(&self) -> usize {
        self.values.len()
    }

    #[inline(always)]
    pub(super) fn entry(&self, index: usize) -> Option<(&Value, &Value)> {
        Some((self.keys.get(index)?, self.values.get(index)?))
    }

    #[inline(always)]
    pub(super) fn index_of_keyword(&self, key: &Keyword) -> Option<usize> {
        self.keys.iter().position(|other| matches!(&**other, Value::Keyword(other) if key == other))
    }

    #[inline]
    pub(super) fn index_of(&self, key: &Value) -> Result<Option<usize>> {
        if let Value::Keyword(keyword) = key {
            return Ok(self.index_of_keyword(keyword));
        }
        for (index, other) in self.keys.iter().enumerate() {
            if key.equiv(other)? {
                return Ok(Some(index));
            }
        }
        Ok(None)
    }

    /// The key must be new.
    pub(super) fn push(&mut self, key: Value, value: Value) {
        Rc::make_mut(&mut self.keys).0.push(Held::new(key));
        self.values.0.push(Held::new(value));
    }

    pub(super) fn remove(&mut self, index: usize) {
        drop((Rc::make_mut(&mut self.keys).0.remove(index), self.values.0.remove(index)));
    }

    /// The last entry moves into the gap.
    pub(super) fn swap_remove(&mut self, index: usize) {
        drop((Rc::make_mut(&mut self.keys).0.swap_remove(index), self.values.0.swap_remove(index)));
    }
}
