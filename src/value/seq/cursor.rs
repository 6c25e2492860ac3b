//! Walks anything seqable, realising no more than `first` and `next` would.
//!
//! A cursor keeps nothing that it has passed, and checks the limits at every item, so a native
//! that loops over one can be interrupted and runs in constant memory.

use super::lazy::{Producer, Pulled};
use super::view::Items;
use super::{Cons, LazySeq, Members, SeqView, Step};
use crate::value::collection::Position;
use crate::value::{Held, JavaClass, Result, Trace, Tracer, Value, meter};

pub(crate) struct Cursor {
    /// The rest of a producer's last chunk, in reverse.
    buffer: Vec<Value>,
    source: Source,
    /// What follows the source: anything seqable, not yet looked at.
    rest: Held,
}

#[repr(u8)]
enum Source {
    Nothing,
    Items(Items),
    Members(Members),
    Producer(Producer),
}

impl Trace for Cursor {
    fn trace(&self, tracer: &mut Tracer) {
        self.buffer.trace(tracer);
        self.rest.trace(tracer);
        match &self.source {
            Source::Nothing => {}
            Source::Items(items) => items.trace(tracer),
            Source::Members(members) => members.collection.trace(tracer),
            Source::Producer(producer) => tracer.inline(producer),
        }
    }
}

impl Cursor {
    /// Looks at nothing yet: a value that is not seqable fails at the first item.
    #[inline]
    pub(crate) fn new(seqable: Value) -> Cursor {
        Cursor { buffer: Vec::new(), source: Source::Nothing, rest: Held::new(seqable) }
    }

    #[inline(always)]
    pub(crate) fn next(&mut self) -> Result<Option<Value>> {
        meter::check()?;
        let ready = match &mut self.source {
            Source::Items(items) => items.pop(),
            _ => self.buffer.pop(),
        };
        match ready {
            Some(item) => Ok(Some(item)),
            None => self.advance(),
        }
    }

    fn advance(&mut self) -> Result<Option<Value>> {
        loop {
            if let Source::Producer(producer) = &mut self.source {
                match producer.step(&mut self.buffer, &mut self.rest)? {
                    Pulled::Item(item) => return Ok(Some(item)),
                    Pulled::Chunk => {
                        self.buffer.reverse();
                        if let Some(item) = self.buffer.pop() {
                            return Ok(Some(item));
                        }
                    }
                    Pulled::End => self.leave_source()?,
                }
            } else if let Some(item) = self.next_at_hand() {
                return Ok(Some(item));
            } else if !self.open_rest()? {
                return Ok(None);
            }
        }
    }

    /// The next item, where there is no producer and the rest need not be opened.
    #[inline(always)]
    fn next_at_hand(&mut self) -> Option<Value> {
        match &mut self.source {
            Source::Items(items) => items.pop(),
            Source::Members(members) => members.next(),
            _ => self.next_cell(),
        }
    }

    #[inline(always)]
    fn next_cell(&mut self) -> Option<Value> {
        let Value::Cons(cell) = &mut *self.rest else { return None };
        let (first, rest) = Cons::split(cell);
        self.rest.set(rest);
        Some(first)
    }

    /// The next item or, from a chunked sequence, the next chunk, which is put in the empty
    /// `chunk`. It is for generators that keep their source's chunks, and never gives `Rest`.
    #[inline(always)]
    pub(crate) fn pull(&mut self, chunk: &mut Vec<Value>) -> Result<Step> {
        Ok(match self.pull_in_registers(chunk)? {
            Pulled::Item(item) => Step::Item(item),
            Pulled::Chunk => Step::Chunk,
            Pulled::End => Step::End,
        })
    }

    fn pull_in_registers(&mut self, chunk: &mut Vec<Value>) -> Result<Pulled> {
        if !self.buffer.is_empty() {
            chunk.extend(self.buffer.drain(..).rev());
            return Ok(Pulled::Chunk);
        }
        loop {
            if let Source::Producer(producer) = &mut self.source {
                match producer.step(chunk, &mut self.rest)? {
                    Pulled::Chunk if chunk.is_empty() => {}
                    Pulled::End => self.leave_source()?,
                    pulled => return Ok(pulled),
                }
                continue;
            }
            meter::check()?;
            if let Source::Items(items) = &mut self.source
                && items.len() > 0
                && items.is_chunked()
            {
                items.pop_chunk(chunk);
                return Ok(Pulled::Chunk);
            } else if let Some(item) = self.next_at_hand() {
                return Ok(Pulled::Item(item));
            } else if !self.open_rest()? {
                return Ok(Pulled::End);
            }
        }
    }

    /// Leaves a source that is used up for the quickest way through the rest, if there is any.
    #[inline(never)]
    fn open_rest(&mut self) -> Result<bool> {
        if !matches!(self.source, Source::Nothing) {
            self.leave_source()?;
        }
        match self.rest.take() {
            Value::Nil | Value::EmptyList => return Ok(false),
            Value::Lazy(mut lazy) => match lazy.steal() {
                Some(producer) => self.enter(Source::Producer(producer)),
                None => self.rest.fill(lazy.force()?),
            },
            Value::View(view) => self.enter(Source::Items(view.items.clone())),
            Value::Vector(vector) => self.enter(Source::Items(Items::of_vector(vector))),
            Value::Str(text) => self.enter(Source::Items(Items::of_text(text))),
            collection @ (Value::Map(_) | Value::Set(_)) => {
                self.enter(Source::Members(Members { collection, position: Position::default() }));
            }
            other => self.rest.fill(other.seq()?),
        }
        Ok(true)
    }

    /// There must be no source now.
    #[inline(always)]
    fn enter(&mut self, source: Source) {
        std::mem::forget(std::mem::replace(&mut self.source, source));
    }

    fn leave_source(&mut self) -> Result<()> {
        match &mut self.source {
            Source::Items(items) => self.rest.set(items.take_following()),
            Source::Producer(producer) if !self.rest.is_seq() => {
                let rest = self.rest.take().seq().map_err(|thrown| producer.blame(thrown))?;
                self.rest.fill(rest);
            }
            _ => {}
        }
        self.source = Source::Nothing;
        Ok(())
    }

    /// Passes up to `count` items, and says how many there were.
    pub(crate) fn skip(&mut self, count: usize) -> Result<usize> {
        let mut skipped = 0;
        while skipped < count {
            let Some(item) = self.next()? else { break };
            item.discard();
            skipped += 1;
            if let Source::Items(items) = &mut self.source {
                skipped += items.skip(count - skipped);
            }
        }
        Ok(skipped)
    }

    /// What has not been passed yet, as nil or something seqable. It realises nothing.
    pub(crate) fn into_rest(mut self) -> Value {
        let rest = match self.source {
            Source::Nothing => self.rest.take(),
            Source::Items(items) => SeqView::of_items(items),
            Source::Members(members) => LazySeq::of_class(JavaClass::KeySeq, members),
            Source::Producer(producer) => {
                Value::Lazy(LazySeq::waiting(JavaClass::LazySeq, producer))
            }
        };
        self.buffer.reverse();
        SeqView::chunk(self.buffer, rest)
    }

    /// The items as a Rust iterator. Stop at the first error.
    pub(crate) fn items(mut self) -> impl Iterator<Item = Result<Value>> {
        std::iter::from_fn(move || self.next().transpose())
    }
}
