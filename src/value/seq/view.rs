//! Sequences that read their items where they already are.

use std::rc::Rc;

use crate::value::{Held, JavaClass, Notes, Text, Trace, Tracer, Value, Vector, trace_fields};

/// How many items a chunked sequence realises at once, as on the JVM.
pub(crate) const CHUNK_SIZE: usize = 32;

#[derive(Clone)]
pub(crate) struct SeqView {
    pub(super) items: Items,
    pub(in crate::value) notes: Notes,
}

/// The items of `source` from `index` up to `end`.
#[derive(Clone)]
pub(super) struct Items {
    source: Source,
    index: usize,
    end: usize,
}

#[derive(Clone)]
enum Source {
    Range {
        start: i64,
        step: i64,
    },
    Vector(Vector),
    Reversed(Vector),
    Text(Text),
    Array(Rc<Vec<Held>>),
    /// Realised items, and then the sequence that follows them.
    Chunk(Rc<Vec<Held>>, Held),
}

trace_fields!(SeqView: items, notes);

impl Trace for Items {
    fn trace(&self, tracer: &mut Tracer) {
        match &self.source {
            Source::Vector(vector) | Source::Reversed(vector) => vector.trace(tracer),
            Source::Array(items) => items.trace(tracer),
            Source::Chunk(items, rest) => {
                items.trace(tracer);
                rest.trace(tracer);
            }
            Source::Range { .. } | Source::Text(_) => {}
        }
    }
}

impl SeqView {
    /// Nil if there are no items.
    #[inline]
    fn of(items: Items) -> Value {
        if items.len() == 0 {
            Value::Nil
        } else {
            Value::View(Rc::new(SeqView { items, notes: Notes::default() }))
        }
    }

    /// The empty list, with metadata. It is the only view with no items.
    pub(in crate::value) fn empty(notes: Notes) -> Value {
        Value::View(Rc::new(SeqView { items: Items::none(), notes }))
    }

    /// `count` longs, none of which may overflow; nil if there are none.
    #[inline]
    pub(crate) fn range(start: i64, step: i64, count: usize) -> Value {
        SeqView::of(Items::new(Source::Range { start, step }, count))
    }

    /// An unchunked sequence of `items`, as `sort` gives; nil if there are none.
    pub(crate) fn array(items: Vec<Value>) -> Value {
        let count = items.len();
        SeqView::of(Items::new(Source::Array(hold(items)), count))
    }

    /// One chunk, and then `rest`: nil or a sequence.
    pub(crate) fn chunk(items: Vec<Value>, rest: Value) -> Value {
        match items.len() {
            0 => rest,
            count => SeqView::of(Items::new(Source::Chunk(hold(items), Held::new(rest)), count)),
        }
    }

    /// What `rseq` gives.
    pub(crate) fn reversed(vector: Vector) -> Value {
        let count = vector.len();
        SeqView::of(Items::new(Source::Reversed(vector), count))
    }

    pub(super) fn of_vector(vector: Vector) -> Value {
        SeqView::of(Items::of_vector(vector))
    }

    pub(super) fn of_text(text: Text) -> Value {
        SeqView::of(Items::of_text(text))
    }

    pub(super) fn of_items(mut items: Items) -> Value {
        if items.len() == 0 { items.take_following() } else { SeqView::of(items) }
    }

    pub(crate) fn class(&self) -> JavaClass {
        match &self.items.source {
            _ if self.is_empty() => JavaClass::EmptyList,
            Source::Range { .. } => JavaClass::LongRange,
            Source::Vector(_) if self.items.is_chunked() => JavaClass::VectorSeq,
            Source::Vector(_) => JavaClass::SubVectorSeq,
            Source::Reversed(_) => JavaClass::ReversedVectorSeq,
            Source::Text(_) => JavaClass::StringSeq,
            Source::Array(_) => JavaClass::ArraySeq,
            Source::Chunk(..) => JavaClass::ChunkedCons,
        }
    }

    pub(crate) fn is_chunked(&self) -> bool {
        !self.is_empty() && self.items.is_chunked()
    }

    pub(super) fn is_empty(&self) -> bool {
        self.items.len() == 0
    }

    pub(in crate::value) fn known_count(&self) -> Option<usize> {
        (!matches!(self.items.source, Source::Chunk(..))).then(|| self.items.len())
    }

    #[inline]
    pub(super) fn first(&self) -> Value {
        self.items.peek().unwrap_or_default()
    }

    /// Nil or a sequence. A view that nobody else holds just moves on.
    #[inline]
    pub(super) fn rest(mut self: Rc<Self>) -> Value {
        if self.items.len() <= 1 {
            return Rc::unwrap_or_clone(self).items.take_following();
        }
        let view = Rc::make_mut(&mut self);
        view.items.index += 1;
        view.notes = Notes::default();
        Value::View(self)
    }
}

fn hold(items: Vec<Value>) -> Rc<Vec<Held>> {
    Rc::new(items.into_iter().map(Held::new).collect())
}

impl Items {
    fn new(source: Source, end: usize) -> Items {
        Items { source, index: 0, end }
    }

    pub(super) fn none() -> Items {
        Items::new(Source::Range { start: 0, step: 0 }, 0)
    }

    pub(super) fn of_vector(vector: Vector) -> Items {
        let count = vector.len();
        Items::new(Source::Vector(vector), count)
    }

    pub(super) fn of_text(text: Text) -> Items {
        let count = text.len();
        Items::new(Source::Text(text), count)
    }

    #[inline]
    pub(super) fn len(&self) -> usize {
        self.end - self.index
    }

    #[inline(always)]
    fn peek(&self) -> Option<Value> {
        if self.index == self.end {
            return None;
        }
        match &self.source {
            Source::Range { start, step } => {
                Some(Value::Long(start.wrapping_add(step.wrapping_mul(self.index as i64))))
            }
            _ => self.peek_stored(),
        }
    }

    fn peek_stored(&self) -> Option<Value> {
        match &self.source {
            Source::Vector(vector) => vector.get(self.index).cloned(),
            Source::Array(items) | Source::Chunk(items, _) => items.get(self.index).map(Held::get),
            Source::Text(text) => text.get(self.index).map(Value::Char),
            Source::Reversed(vector) => vector.get(self.end - 1 - self.index).cloned(),
            Source::Range { .. } => None,
        }
    }

    #[inline(always)]
    pub(super) fn pop(&mut self) -> Option<Value> {
        let item = self.peek()?;
        self.index += 1;
        Some(item)
    }

    /// Passes up to `count` items, and says how many.
    pub(super) fn skip(&mut self, count: usize) -> usize {
        let count = count.min(self.len());
        self.index += count;
        count
    }

    pub(super) fn is_chunked(&self) -> bool {
        match &self.source {
            Source::Range { .. } | Source::Chunk(..) => true,
            Source::Vector(vector) => vector.class() != JavaClass::SubVector,
            Source::Reversed(_) | Source::Text(_) | Source::Array(_) => false,
        }
    }

    /// Moves the next chunk into `chunk`.
    pub(super) fn pop_chunk(&mut self, chunk: &mut Vec<Value>) {
        let before = chunk.len();
        match &self.source {
            Source::Range { start, step } => {
                let indexes = self.index..self.index + self.len().min(CHUNK_SIZE);
                chunk.extend(
                    indexes.map(|index| {
                        Value::Long(start.wrapping_add(step.wrapping_mul(index as i64)))
                    }),
                );
            }
            Source::Vector(vector) => chunk.extend(vector.chunk(self.index).iter().map(Held::get)),
            Source::Array(items) | Source::Chunk(items, _) => {
                chunk.extend(items[self.index..].iter().map(Held::get))
            }
            Source::Reversed(_) | Source::Text(_) => chunk.extend(self.peek()),
        }
        self.index += chunk.len() - before;
    }

    pub(super) fn following(&self) -> Option<&Value> {
        if let Source::Chunk(_, rest) = &self.source { Some(rest) } else { None }
    }

    /// The sequence after these items, or nil.
    #[inline]
    pub(super) fn take_following(&mut self) -> Value {
        if let Source::Chunk(_, rest) = &mut self.source { rest.take() } else { Value::Nil }
    }
}
