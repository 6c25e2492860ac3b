//! The inputs of a compiled node. The simplest ones are read in line, with no call.

use super::code;
use crate::eval::primitive::Primitive;
use crate::eval::tree::{Kind, Node, Place, Slot};
use crate::value::function::{Code, Frame};
use crate::value::{Result, Value};

/// No frame has this slot.
const NOWHERE: Slot = Slot::MAX;

/// A struct rather than an enum, since a `match` would cost an indirect jump.
pub(super) struct Operand {
    /// A local. If it holds a long, that plus `offset` is the answer, as for `n` or `(- n 1)`.
    slot: Slot,
    offset: i64,
    /// What to run otherwise, unless the operand is just the local or is stored.
    code: Option<Code>,
    is_last_use: bool,
    stored: Stored,
}

/// A value that stays where it is while the function runs.
pub(super) enum Stored {
    Const(Value),
    Capture(usize),
}

impl Stored {
    #[inline(always)]
    pub(super) fn get<'a>(&'a self, frame: &Frame<'a>) -> &'a Value {
        match self {
            Stored::Const(value) => value,
            Stored::Capture(index) => &frame.closure.captures[*index],
        }
    }
}

impl Operand {
    pub(super) fn new(node: Node) -> Result<Operand> {
        let plain = Operand::constant(Value::Nil);
        Ok(match node.kind {
            Kind::Const(value) => Operand::constant(value),
            Kind::Local(Place::Slot(slot)) => Operand { slot, ..plain },
            Kind::Local(Place::Capture(index)) => {
                Operand { stored: Stored::Capture(index), ..plain }
            }
            Kind::Last(slot) => Operand { slot, is_last_use: true, ..plain },
            _ => {
                let (slot, offset) = as_offset(&node).unwrap_or((NOWHERE, 0));
                Operand { slot, offset, code: Some(code(node)?), ..plain }
            }
        })
    }

    pub(super) fn all(nodes: Vec<Node>) -> Result<Vec<Operand>> {
        nodes.into_iter().map(Operand::new).collect()
    }

    pub(super) fn constant(constant: Value) -> Operand {
        Operand {
            slot: NOWHERE,
            offset: 0,
            code: None,
            is_last_use: false,
            stored: Stored::Const(constant),
        }
    }

    #[inline(always)]
    pub(super) fn eval(&self, frame: &mut Frame<'_>) -> Result<Value> {
        let Some(local) = frame.slots.get_mut(self.slot) else {
            return match &self.code {
                Some(code) => code(frame),
                None => Ok(self.stored.get(frame).clone()),
            };
        };
        if let Value::Long(n) = local
            && let Some(sum) = n.checked_add(self.offset)
        {
            return Ok(Value::Long(sum));
        }
        match &self.code {
            Some(code) => {
                std::hint::cold_path();
                code(frame)
            }
            None if self.is_last_use => Ok(local.take()),
            None => Ok(local.clone()),
        }
    }
}

/// The slot and the constant, if the node adds one to the other.
fn as_offset(node: &Node) -> Option<(Slot, i64)> {
    let Kind::Primitive(primitive, _, operands) = &node.kind else { return None };
    let (Kind::Local(Place::Slot(slot)) | Kind::Last(slot)) = operands.first()?.kind else {
        return None;
    };
    let offset = match (primitive, operands.get(1).and_then(Node::as_const)) {
        (Primitive::Inc, _) => 1,
        (Primitive::Dec, _) => -1,
        (Primitive::Add, Some(Value::Long(n))) => *n,
        (Primitive::Subtract, Some(Value::Long(n))) => n.checked_neg()?,
        _ => return None,
    };
    Some((slot, offset))
}

/// Puts the operands' values in the first `places`, which hold nil.
#[inline(always)]
pub(super) fn eval_into(
    operands: &[Operand],
    frame: &mut Frame<'_>,
    places: &mut [Value],
) -> Result<()> {
    for (place, operand) in places.iter_mut().zip(operands) {
        place.fill(operand.eval(frame)?);
    }
    Ok(())
}

/// The same for a fixed number, written out since the optimiser will not unroll so large a body.
#[inline(always)]
pub(super) fn eval_few<const N: usize>(
    operands: &[Operand; N],
    frame: &mut Frame<'_>,
    places: &mut [Value],
) -> Result<()> {
    const { assert!(N <= 4) };
    macro_rules! each {
        ($($index:literal)*) => {$(
            if let Some(operand) = operands.get($index) {
                places[$index].fill(operand.eval(frame)?);
            }
        )*};
    }
    each!(0 1 2 3);
    Ok(())
}

/// Does `work` with the operands' values, on the stack, and drops those that it leaves.
#[inline(always)]
pub(super) fn with_few<const N: usize>(
    operands: &[Operand; N],
    frame: &mut Frame<'_>,
    work: impl FnOnce(&mut Frame<'_>, &mut [Value; N]) -> Result<Value>,
) -> Result<Value> {
    let mut values = std::mem::ManuallyDrop::new([const { Value::Nil }; N]);
    let result = match eval_few(operands, frame, &mut *values) {
        Ok(()) => work(frame, &mut values),
        Err(thrown) => Err(thrown),
    };
    values.iter_mut().for_each(Value::vacate);
    result
}

pub(super) fn eval_all(operands: &[Operand], frame: &mut Frame<'_>) -> Result<Vec<Value>> {
    let mut values = Vec::with_capacity(operands.len());
    for operand in operands {
        values.push(operand.eval(frame)?);
    }
    Ok(values)
}

/// Calls `$small` with the vector as an array if it is short, and otherwise `$large` with it as it is.
macro_rules! by_length {
    ($vector:expr, $small:expr, $large:expr) => {
        by_length!(@try $vector, $small, $large, 0 1 2 3 4)
    };
    (@try $vector:expr, $small:expr, $large:expr, $length:literal $($more:literal)*) => {
        match <[_; $length]>::try_from($vector) {
            Ok(array) => $small(array),
            Err(vector) => by_length!(@try vector, $small, $large, $($more)*),
        }
    };
    (@try $vector:expr, $small:expr, $large:expr,) => {
        $large($vector)
    };
}
pub(super) use by_length;
