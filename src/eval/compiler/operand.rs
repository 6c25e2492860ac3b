//! The inputs of a compiled node. The simplest ones are read in line, with no call.

use super::code;
use crate::eval::tree::{Kind, Node, Place, Slot};
use crate::value::function::{Code, Frame};
use crate::value::{Result, Value};

pub(super) enum Operand {
    Code(Code),
    Last(Slot),
    Local(Slot),
    Stored(Stored),
}

/// A value that stays where it is while the function runs.
pub(super) enum Stored {
    Const(Value),
    Capture(usize),
}

impl Stored {
    #[inline(always)]
    pub(super) fn get<'a>(&'a self, frame: &'a Frame<'_>) -> &'a Value {
        match self {
            Stored::Const(value) => value,
            Stored::Capture(index) => &frame.closure.captures[*index],
        }
    }
}

impl Operand {
    pub(super) fn new(node: Node) -> Result<Operand> {
        Ok(match node.kind {
            Kind::Const(value) => Operand::Stored(Stored::Const(value)),
            Kind::Local(Place::Capture(index)) => Operand::Stored(Stored::Capture(index)),
            Kind::Local(Place::Slot(slot)) => Operand::Local(slot),
            Kind::Last(slot) => Operand::Last(slot),
            _ => Operand::Code(code(node)?),
        })
    }

    pub(super) fn all(nodes: Vec<Node>) -> Result<Vec<Operand>> {
        nodes.into_iter().map(Operand::new).collect()
    }

    pub(super) fn constant(value: Value) -> Operand {
        Operand::Stored(Stored::Const(value))
    }

    #[inline(always)]
    pub(super) fn eval(&self, frame: &mut Frame<'_>) -> Result<Value> {
        match self {
            Operand::Code(code) => code(frame),
            Operand::Last(slot) => Ok(frame.get_mut(*slot).take()),
            Operand::Local(slot) => Ok(frame.get(*slot).clone()),
            Operand::Stored(stored) => Ok(stored.get(frame).clone()),
        }
    }
}

/// The values of a fixed number of operands, on the stack.
#[inline(always)]
pub(super) fn eval_array<const N: usize>(
    operands: &[Operand; N],
    frame: &mut Frame<'_>,
) -> Result<[Value; N]> {
    let mut values = [const { Value::Nil }; N];
    for (value, operand) in values.iter_mut().zip(operands) {
        std::mem::forget(std::mem::replace(value, operand.eval(frame)?));
    }
    Ok(values)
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
