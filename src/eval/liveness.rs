//! Finds each local's last use, so that the value can be moved out of its slot there.
//!
//! This one mechanism lets go of the head of a lazy sequence, and lets `conj` and `assoc` update
//! a collection in place. The walk goes backwards, keeping the slots that are still to be read.

use num_bigint::BigUint;

use super::tree::{Kind, Node, Place, Slot};
use crate::value::{Result, meter};

/// A set of slots, one bit each, since every branch copies it.
#[derive(Clone, Default)]
struct Live(BigUint);

impl Live {
    /// Says whether the slot was live before.
    fn set(&mut self, slot: Slot, is_live: bool) -> bool {
        let was_live = self.0.bit(slot as u64);
        self.0.set_bit(slot as u64, is_live);
        was_live
    }

    fn with(&self, slots: impl Iterator<Item = Slot>) -> Live {
        let mut more = self.clone();
        slots.for_each(|slot| _ = more.set(slot, true));
        more
    }

    fn include(&mut self, other: Live) {
        self.0 |= other.0;
    }
}

/// With `captures_from`, the function runs once, and its captures are in the slots from there on.
pub(super) fn mark_last_uses(body: &mut Node, captures_from: Option<Slot>) -> Result<()> {
    Walk { captures_from, at_recur: Live::default() }.node(body, &mut Live::default())
}

struct Walk {
    captures_from: Option<Slot>,
    /// What the innermost loop's next turn, or anything after it, may read from outside the loop.
    at_recur: Live,
}

impl Walk {
    fn slot_of(&self, place: Place) -> Option<Slot> {
        match place {
            Place::Slot(slot) => Some(slot),
            Place::Capture(index) => Some(self.captures_from? + index),
            Place::Sibling(_) => None,
        }
    }

    fn node(&mut self, node: &mut Node, live: &mut Live) -> Result<()> {
        meter::check().and_then(|()| meter::deeper(|| self.parts(node, live)))
    }

    fn parts(&mut self, node: &mut Node, live: &mut Live) -> Result<()> {
        match &mut node.kind {
            Kind::Const(_) | Kind::Var(_) | Kind::Last(_) => {}
            Kind::Local(place) => {
                if let Some(slot) = self.slot_of(*place) {
                    node.kind = if live.set(slot, true) {
                        Kind::Local(Place::Slot(slot))
                    } else {
                        Kind::Last(slot)
                    };
                }
            }
            Kind::If(parts) => {
                let (test, branches) = parts.split_at_mut(1);
                self.either(branches, live)?;
                self.in_turn(test, live)?;
            }
            Kind::ShortCircuit(_, parts) => {
                self.maybe(&mut parts[1], live)?;
                self.node(&mut parts[0], live)?;
            }
            Kind::Case { subject, branches, .. } => {
                self.either(branches, live)?;
                self.node(subject, live)?;
            }
            Kind::Block(steps, result) => {
                self.node(result, live)?;
                for (slot, step) in steps.iter_mut().rev() {
                    slot.take_if(|slot| !live.set(*slot, false));
                    self.node(step, live)?;
                }
            }
            Kind::Loop { body, outer } => {
                let at_recur = live.with(outer.iter().filter_map(|&place| self.slot_of(place)));
                let enclosing = std::mem::replace(&mut self.at_recur, at_recur);
                self.node(body, live)?;
                self.at_recur = enclosing;
            }
            Kind::Recur { changed, kept } => {
                *live = self.at_recur.with(kept.iter().copied());
                changed.iter_mut().rev().try_for_each(|(_, value)| self.node(value, live))?;
            }
            Kind::Primitive(_, _, operands) => {
                // A primitive reads its local operands in place, once the others are computed.
                let (locals, others): (Vec<_>, Vec<_>) =
                    operands.iter_mut().partition(|operand| matches!(operand.kind, Kind::Local(_)));
                others
                    .into_iter()
                    .chain(locals)
                    .rev()
                    .try_for_each(|operand| self.node(operand, live))?;
            }
            Kind::Try { body, catches, finally } => {
                finally.iter_mut().try_for_each(|finally| self.node(finally, live))?;
                let after = live.clone();
                for (_, slot, handler) in catches {
                    let mut before = after.clone();
                    self.node(handler, &mut before)?;
                    before.set(*slot, false);
                    live.include(before);
                }
                self.node(body, live)?;
            }
            Kind::Function { captures: parts, .. }
            | Kind::LazySeq { captures: parts, .. }
            | Kind::Call(parts)
            | Kind::Vector(parts)
            | Kind::Map(parts)
            | Kind::Set(parts)
            | Kind::Watched(_, _, parts)
            | Kind::Def(_, parts) => self.in_turn(parts, live)?,
            Kind::Sibling(_, operand)
            | Kind::Assign(_, operand)
            | Kind::Throw(operand)
            | Kind::Checked(operand) => self.node(operand, live)?,
        }
        Ok(())
    }

    fn in_turn(&mut self, nodes: &mut [Node], live: &mut Live) -> Result<()> {
        nodes.iter_mut().rev().try_for_each(|node| self.node(node, live))
    }

    fn maybe(&mut self, node: &mut Node, live: &mut Live) -> Result<()> {
        let skipped = live.clone();
        self.node(node, live)?;
        live.include(skipped);
        Ok(())
    }

    fn either(&mut self, branches: &mut [Node], live: &mut Live) -> Result<()> {
        let after = std::mem::take(live);
        for branch in branches {
            let mut before = after.clone();
            self.node(branch, &mut before)?;
            live.include(before);
        }
        Ok(())
    }
}
