//! Sequences: cells, lazy sequences, and views of other collections.
//!
//! `seq`, `first` and `rest` step through one as Lisp does. A native that walks a whole sequence
//! uses a [`Cursor`], which makes no cell that nobody else could see.

mod cursor;
mod lazy;
mod view;

use std::rc::Rc;

pub(crate) use cursor::Cursor;
pub(crate) use lazy::{Generator, Holding, LazySeq, Step};
pub(crate) use view::{CHUNK_SIZE, SeqView};

use super::collection::Position;
use super::{
    Fault, Held, JavaClass, Notes, Operation, Result, Trace, Tracer, Value, Vector, trace_fields,
};

/// A first item, and the sequence of the others.
#[derive(Clone)]
pub(crate) struct Cons {
    first: Held,
    /// Nil or a sequence.
    rest: Held,
    pub(super) notes: Notes,
    /// Known only for a `PersistentList`.
    length: u32,
    class: JavaClass,
}

trace_fields!(Cons: first, rest, notes);

impl Cons {
    #[inline]
    fn make(first: Value, rest: Value, class: JavaClass, length: u32) -> Value {
        Value::Cons(Rc::new(Cons {
            first: Held::new(first),
            rest: Held::new(rest),
            notes: Notes::default(),
            length,
            class,
        }))
    }

    pub(crate) fn first(&self) -> &Value {
        &self.first
    }

    pub(crate) fn class(&self) -> JavaClass {
        self.class
    }

    pub(super) fn list_length(&self) -> Option<usize> {
        (self.class == JavaClass::PersistentList).then_some(self.length as usize)
    }

    /// The first item and the rest, moved out if nobody else holds the cell.
    #[inline(always)]
    fn split(self: &mut Rc<Self>) -> (Value, Value) {
        match Rc::get_mut(self) {
            Some(cell) => (cell.first.take(), cell.rest.take()),
            None => (self.first.get(), self.rest.get()),
        }
    }
}

impl Value {
    pub(crate) fn list(
        items: impl IntoIterator<Item = Value, IntoIter: DoubleEndedIterator>,
    ) -> Value {
        let cells = items.into_iter().rev().zip(1..);
        cells.fold(Value::EmptyList, |rest, (item, length)| {
            Cons::make(item, rest, JavaClass::PersistentList, length)
        })
    }

    /// What `cons` gives. `rest` is anything seqable.
    #[inline]
    pub(crate) fn cons(first: Value, rest: Value) -> Result<Value> {
        Ok(match rest {
            Value::Nil => Cons::make(first, rest, JavaClass::PersistentList, 1),
            _ if rest.is_seq() => Cons::make(first, rest, JavaClass::Cons, 0),
            _ => Cons::make(first, rest.seq()?, JavaClass::Cons, 0),
        })
    }

    /// `conj` onto nil or a sequence. A list stays a list, and keeps its metadata.
    pub(super) fn prepend(self, item: Value) -> Result<Value> {
        let length = match self.class() {
            None => return Value::cons(item, self),
            Some(super::Class::Java(JavaClass::PersistentList | JavaClass::EmptyList)) => {
                self.known_count().unwrap_or(0)
            }
            Some(_) => return Value::cons(item, self.seq()?),
        };
        let meta = self.notes().map_or(Value::Nil, Notes::meta);
        let list = Cons::make(item, self, JavaClass::PersistentList, length as u32 + 1);
        if meta.is_nil() { Ok(list) } else { list.with_meta(meta) }
    }

    /// What a `&` parameter gets: the items of `args`, and then `more`, a sequence or nil.
    pub(super) fn arguments(args: &mut [Value], more: Value) -> Value {
        args.iter_mut()
            .rev()
            .fold(more, |rest, item| Cons::make(item.take(), rest, JavaClass::ArraySeq, 0))
    }

    /// What `seq` gives: nil, or a `Cons` or `View` with at least one item.
    #[inline]
    pub(crate) fn seq(self) -> Result<Value> {
        match self {
            Value::Nil | Value::Cons(_) => Ok(self),
            Value::Lazy(lazy) => lazy.force(),
            other => other.seq_of_collection(),
        }
    }

    fn seq_of_collection(self) -> Result<Value> {
        match self {
            Value::EmptyList => Ok(Value::Nil),
            Value::View(ref view) => Ok(if view.is_empty() { Value::Nil } else { self }),
            Value::Vector(vector) => Ok(SeqView::of_vector(vector)),
            Value::Str(text) => Ok(SeqView::of_text(text)),
            Value::Map(_) | Value::Set(_) => {
                let class = match self.class() {
                    Some(super::Class::Java(JavaClass::PersistentHashMap)) => JavaClass::HashMapSeq,
                    Some(super::Class::Java(JavaClass::PersistentTreeMap)) => JavaClass::TreeMapSeq,
                    _ if matches!(self, Value::Set(_)) => JavaClass::KeySeq,
                    _ => JavaClass::ArrayMapSeq,
                };
                let mut members = Members { collection: self, position: Position::default() };
                Ok(members.next().map_or(Value::Nil, |first| {
                    Cons::make(first, LazySeq::of_class(class, members), class, 0)
                }))
            }
            _ => match self.perform(Operation::Seq, &mut []) {
                Some(items) => super::meter::nested(|| items?.seq()),
                None => Err(Fault::NotSeqable(self).throw()),
            },
        }
    }

    #[inline]
    pub(crate) fn first(&self) -> Result<Value> {
        match self {
            Value::Cons(cell) => Ok(cell.first.get()),
            Value::View(view) => Ok(view.first()),
            Value::Vector(vector) => Ok(vector.get(0).cloned().unwrap_or_default()),
            Value::Nil => Ok(Value::Nil),
            _ => self.first_of_seq(),
        }
    }

    /// What `first` gives, if finding it takes no work.
    #[inline(always)]
    pub(crate) fn first_if_realised(&self) -> Option<Value> {
        let seq = if let Value::Lazy(lazy) = self { lazy.realised()? } else { self };
        match seq {
            Value::Cons(cell) => Some(cell.first.get()),
            Value::View(view) => Some(view.first()),
            _ => None,
        }
    }

    fn first_of_seq(&self) -> Result<Value> {
        self.clone().seq()?.first()
    }

    #[inline]
    pub(crate) fn rest(self) -> Result<Value> {
        let rest = match self.seq()? {
            Value::Cons(cell) => cell.rest.get(),
            Value::View(view) => view.rest(),
            nil => nil,
        };
        Ok(if rest.is_nil() { Value::EmptyList } else { rest })
    }

    #[inline]
    pub(crate) fn next(self) -> Result<Value> {
        self.rest()?.seq()
    }

    /// Drops the generator at the end of this sequence's realised part. A sequence that is defined
    /// by its own earlier items is a cycle through that generator.
    pub(crate) fn drop_generator(&self) {
        let (mut cell, mut passed) = (Some(self), rustc_hash::FxHashSet::default());
        while let Some(here) = cell.filter(|here| passed.insert(here.address())) {
            cell = match here {
                Value::Cons(cell) => Some(&cell.rest),
                Value::View(view) => view.items.following(),
                Value::Lazy(lazy) => lazy.realised_or_abandoned(),
                _ => None,
            };
        }
    }

    /// All the items of anything seqable.
    pub(crate) fn into_vec(self) -> Result<Vec<Value>> {
        let count = self.known_count().unwrap_or(0);
        super::meter::reserve(count.saturating_mul(size_of::<Value>()))?;
        let (mut items, mut cursor) = (Vec::with_capacity(count), Cursor::new(self));
        while let Some(item) = cursor.next()? {
            if items.len() == items.capacity() {
                super::meter::reserve(size_of_val(items.as_slice()) * 2)?;
            }
            items.push(item);
        }
        Ok(items)
    }

    /// Like [`Value::into_vec`], for a form that is still needed.
    pub(crate) fn to_vec(&self) -> Result<Vec<Value>> {
        self.clone().into_vec()
    }
}

/// Walks the entries of a map or the members of a set.
struct Members {
    collection: Value,
    position: Position,
}

impl Members {
    #[inline]
    fn next(&mut self) -> Option<Value> {
        match &self.collection {
            Value::Set(set) => set.next_member(&mut self.position).cloned(),
            Value::Map(map) => map
                .next_entry(&mut self.position)
                .map(|(key, value)| Vector::entry(key.clone(), value.clone()).into()),
            _ => None,
        }
    }
}

impl Generator for Members {
    fn step(&mut self, _: &mut Vec<Value>) -> Result<Step> {
        Ok(self.next().into())
    }

    fn trace(&self, tracer: &mut Tracer) {
        self.collection.trace(tracer);
    }
}
