//! Walks anything seqable, realising no more than `first` and `next` would.
//!
//! A cursor keeps nothing that it has passed, and checks the limits at every item, so a native
//! that loops over one can be interrupted and runs in constant memory.

use std::rc::Rc;

use super::lazy::Producer;
use super::view::Items;
use super::{LazySeq, Members, SeqView, Step};
use crate::value::collection::Position;
use crate::value::{Held, JavaClass, Result, Value, meter};

pub(crate) struct Cursor {
    /// The rest of a producer's last chunk, in reverse.
    buffer: Vec<Value>,
    source: Source,
}

enum Source {
    /// Anything seqable, not yet looked at.
    Seq(Held),
    Items(Items),
    Members(Members),
    Producer(Producer),
}

impl Cursor {
    /// Looks at nothing yet: a value that is not seqable fails at the first item.
    #[inline]
    pub(crate) fn new(seqable: Value) -> Cursor {
        Cursor { buffer: Vec::new(), source: Source::Seq(Held::new(seqable)) }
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
            match &mut self.source {
                Source::Producer(producer) => match producer.step(&mut self.buffer)? {
                    Step::Item(item) => return Ok(Some(item)),
                    Step::Chunk => {
                        self.buffer.reverse();
                        if let Some(item) = self.buffer.pop() {
                            return Ok(Some(item));
                        }
                    }
                    last => self.leave_producer(last)?,
                },
                Source::Items(items) => match items.pop() {
                    Some(item) => return Ok(Some(item)),
                    None => self.leave_items(),
                },
                Source::Members(members) => return Ok(members.next()),
                Source::Seq(seq) if seq.is_nil() => return Ok(None),
                Source::Seq(seq) => match seq.take() {
                    Value::Cons(cell) => {
                        let (first, rest) = cell.split();
                        seq.set(rest);
                        return Ok(Some(first));
                    }
                    other => self.open(other)?,
                },
            }
        }
    }

    /// The next item or, from a chunked sequence, the next chunk, which is put in the empty
    /// `chunk`. It is for generators that keep their source's chunks, and never gives `Rest`.
    #[inline]
    pub(crate) fn pull(&mut self, chunk: &mut Vec<Value>) -> Result<Step> {
        if !self.buffer.is_empty() {
            chunk.extend(self.buffer.drain(..).rev());
            return Ok(Step::Chunk);
        }
        loop {
            match &mut self.source {
                Source::Producer(producer) => match producer.step(chunk)? {
                    Step::Chunk if chunk.is_empty() => {}
                    step @ (Step::Item(_) | Step::Chunk) => return Ok(step),
                    last => self.leave_producer(last)?,
                },
                Source::Items(items) if items.len() == 0 => self.leave_items(),
                Source::Items(items) if items.is_chunked() => {
                    meter::check()?;
                    items.pop_chunk(chunk);
                    return Ok(Step::Chunk);
                }
                Source::Seq(seq) if !matches!(**seq, Value::Nil | Value::Cons(_)) => {
                    let seqable = seq.take();
                    self.open(seqable)?;
                }
                _ => return Ok(self.next()?.into()),
            }
        }
    }

    /// Finds the quickest way through a value that is neither nil nor a cell.
    fn open(&mut self, seqable: Value) -> Result<()> {
        self.source = match seqable {
            Value::Lazy(mut lazy) => match lazy.steal() {
                Some(producer) => Source::Producer(producer),
                None => Source::Seq(Held::new(lazy.force()?)),
            },
            Value::View(view) => Source::Items(Rc::unwrap_or_clone(view).items),
            Value::Vector(vector) => Source::Items(Items::of_vector(vector)),
            Value::Str(text) => Source::Items(Items::of_text(text)),
            collection @ (Value::Map(_) | Value::Set(_)) => {
                Source::Members(Members { collection, position: Position::default() })
            }
            other => Source::Seq(Held::new(other.seq()?)),
        };
        Ok(())
    }

    fn leave_items(&mut self) {
        if let Source::Items(items) =
            std::mem::replace(&mut self.source, Source::Seq(Held::default()))
        {
            self.source = Source::Seq(Held::new(items.into_following()));
        }
    }

    fn leave_producer(&mut self, last: Step) -> Result<()> {
        let rest = match (last, &self.source) {
            (Step::Rest(rest), _) if rest.is_seq() => rest,
            (Step::Rest(other), Source::Producer(producer)) => {
                other.seq().map_err(|thrown| producer.blame(thrown))?
            }
            _ => Value::Nil,
        };
        self.source = Source::Seq(Held::new(rest));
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
            Source::Seq(mut seq) => seq.take(),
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
