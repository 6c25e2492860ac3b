//! Walks several sequences side by side, until the shortest ends.
//!
//! The JVM realises the next item of them all before it sees that one has ended. Only `iterate`
//! knows that it has an item without computing it, so those are asked last: a step too many could
//! overflow.

use smallvec::SmallVec;

use crate::value::{Cursor, JavaClass, Result, Value, trace_fields};

pub(super) type Row = SmallVec<[Value; 4]>;

struct Lane {
    items: Cursor,
    is_iterate: bool,
}

impl Lane {
    fn new(coll: Value) -> Lane {
        let is_iterate = match &coll {
            Value::Lazy(lazy) => lazy.class() == JavaClass::Iterate,
            Value::Cons(cell) => cell.class() == JavaClass::Iterate,
            _ => false,
        };
        Lane { items: Cursor::new(coll), is_iterate }
    }
}

/// Two sequences.
pub(in crate::library) struct Pairs(Lane, Lane);

impl Pairs {
    pub(in crate::library) fn new(xs: Value, ys: Value) -> Pairs {
        Pairs(Lane::new(xs), Lane::new(ys))
    }

    #[inline]
    pub(in crate::library) fn next(&mut self) -> Result<Option<(Value, Value)>> {
        let Pairs(xs, ys) = self;
        if xs.is_iterate && !ys.is_iterate {
            let Some(y) = ys.items.next()? else { return Ok(None) };
            return Ok(xs.items.next()?.zip(Some(y)));
        }
        match xs.items.next()? {
            None if ys.is_iterate => Ok(None),
            x => Ok(x.zip(ys.items.next()?)),
        }
    }
}

/// One sequence or more.
pub(super) struct Rows {
    lanes: Vec<Lane>,
    /// Among many sequences, the JVM looks no further than the first that has ended.
    stops_early: bool,
}

impl Rows {
    pub(super) fn new(first: Value, others: &mut [Value]) -> Rows {
        let colls = [first].into_iter().chain(others.iter_mut().map(Value::take));
        Rows { lanes: colls.map(Lane::new).collect(), stops_early: false }
    }

    pub(super) fn stopping_early_from(self, many: usize) -> Rows {
        Rows { stops_early: self.lanes.len() >= many, ..self }
    }

    pub(super) fn next(&mut self) -> Result<Option<Row>> {
        let mut row = Row::with_capacity(self.lanes.len());
        for lane in &mut self.lanes {
            match if lane.is_iterate { Some(Value::Nil) } else { lane.items.next()? } {
                None if self.stops_early => return Ok(None),
                item => row.extend(item),
            }
        }
        if row.len() < self.lanes.len() {
            return Ok(None);
        }
        for (lane, place) in self.lanes.iter_mut().zip(&mut row).filter(|(lane, _)| lane.is_iterate)
        {
            place.set(lane.items.next()?.unwrap_or_default());
        }
        Ok(Some(row))
    }
}

trace_fields!(Lane: items);
trace_fields!(Pairs: 0, 1);
trace_fields!(Rows: lanes);
