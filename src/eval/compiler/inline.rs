//! Compiles a primitive, once for each way in which its operands can be stored.
//!
//! `(< n 2)` thus becomes code that reads one slot and compares it with a constant. If it is the
//! test of an `if`, the same code goes on to the branch.

use std::rc::Rc;

use super::call::returned;
use super::operand::{Operand, Stored};
use crate::eval::primitive::{Operation, Primitive, Visitor};
use crate::eval::tree::{Node, Slot};
use crate::eval::{Builtin, Var};
use crate::source::Span;
use crate::value::function::{Code, Frame};
use crate::value::{Result, Value};

/// `branches`, for a test, are what to evaluate if it holds and if it does not.
pub(super) fn compile(
    primitive: Primitive,
    var: Rc<Var>,
    operands: Vec<Node>,
    span: Option<Span>,
    branches: Option<[Operand; 2]>,
) -> Result<Code> {
    let mut operands = Operand::all(operands)?.into_iter();
    let (left, right) = (operands.next().unwrap_or(Operand::constant(Value::Nil)), operands.next());
    Ok(primitive.visit(Parts { left, right, site: Site { var, span }, branches }))
}

struct Parts {
    left: Operand,
    right: Option<Operand>,
    site: Site,
    branches: Option<[Operand; 2]>,
}

struct Site {
    var: Rc<Var>,
    span: Option<Span>,
}

impl Visitor for Parts {
    type Output = Code;

    fn visit<O: Operation>(self) -> Code {
        let Parts { left, right, site, branches } = self;
        match left {
            Operand::Code(code) => with_left::<O>(code, right, site, branches),
            Operand::Last(slot) => {
                with_left::<O>(InSlot { slot, is_last: true }, right, site, branches)
            }
            Operand::Local(slot) => {
                with_left::<O>(InSlot { slot, is_last: false }, right, site, branches)
            }
            Operand::Stored(stored) => with_left::<O>(stored, right, site, branches),
        }
    }
}

fn with_left<O: Operation>(
    left: impl Input,
    right: Option<Operand>,
    site: Site,
    branches: Option<[Operand; 2]>,
) -> Code {
    if const { O::IS_UNARY } {
        return finish::<O>(left, 0, site, branches);
    }
    match right.unwrap_or(Operand::constant(Value::Nil)) {
        Operand::Code(code) => finish::<O>(left, code, site, branches),
        Operand::Last(slot) => finish::<O>(left, InSlot { slot, is_last: true }, site, branches),
        Operand::Local(slot) => finish::<O>(left, InSlot { slot, is_last: false }, site, branches),
        Operand::Stored(Stored::Const(Value::Long(n))) => finish::<O>(left, n, site, branches),
        Operand::Stored(stored) => finish::<O>(left, stored, site, branches),
    }
}

fn finish<O: Operation>(
    left: impl Input,
    right: impl Input,
    site: Site,
    branches: Option<[Operand; 2]>,
) -> Code {
    if const { O::IS_TEST }
        && let Some([then, otherwise]) = branches
    {
        return Box::new(move |frame| {
            let answer = apply::<O>(&left, &right, &site, frame)?;
            let truth = answer.is_truthy();
            answer.discard();
            if truth { then.eval(frame) } else { otherwise.eval(frame) }
        });
    }
    Box::new(move |frame| apply::<O>(&left, &right, &site, frame))
}

#[inline(always)]
fn apply<O: Operation>(
    left: &impl Input,
    right: &impl Input,
    site: &Site,
    frame: &mut Frame<'_>,
) -> Result<Value> {
    let a = left.compute(frame)?;
    let b = match right.compute(frame) {
        Ok(b) => b,
        Err(thrown) => {
            a.discard();
            return Err(thrown);
        }
    };
    let (a, b) = (std::mem::ManuallyDrop::new(a), std::mem::ManuallyDrop::new(b));
    let is_intact = !O::HEEDS_REDEFINITION || site.var.is_original();
    let quick =
        if is_intact { O::quick(left.peek(frame, &a), right.peek(frame, &b)) } else { None };
    let (a, b) = (std::mem::ManuallyDrop::into_inner(a), std::mem::ManuallyDrop::into_inner(b));
    match quick {
        Some(value) if O::IS_NUMERIC => {
            std::mem::forget((a, b));
            Ok(value)
        }
        Some(value) => {
            left.release(frame, a);
            right.release(frame, b);
            Ok(value)
        }
        None => site.call::<O>(left.own(frame, a), right.own(frame, b)),
    }
}

impl Site {
    /// Leaves the case to the native, or to the var's new value.
    #[inline(never)]
    fn call<O: Operation>(&self, a: Value, b: Value) -> Result<Value> {
        let function = match self.var.builtin.get() {
            Some(Builtin::Native(native)) if !O::HEEDS_REDEFINITION => Value::Native(native),
            _ => self.var.root()?,
        };
        let result = O::call(&function, a, b);
        function.discard();
        returned(result, &self.span)
    }
}

/// An operand that can be looked at where it lies.
trait Input: 'static {
    /// Runs the operand's code, if it has any. The other methods get the result as `computed`.
    #[inline(always)]
    fn compute(&self, _: &mut Frame<'_>) -> Result<Value> {
        Ok(Value::Nil)
    }

    #[inline(always)]
    fn peek<'a>(&'a self, _: &'a Frame<'_>, computed: &'a Value) -> &'a Value {
        computed
    }

    /// Gives the operand up to a function.
    #[inline(always)]
    fn own(&self, _: &mut Frame<'_>, computed: Value) -> Value {
        computed
    }

    /// Lets go of an operand that was only looked at.
    #[inline(always)]
    fn release(&self, _: &mut Frame<'_>, computed: Value) {
        computed.discard();
    }
}

impl Input for Code {
    #[inline(always)]
    fn compute(&self, frame: &mut Frame<'_>) -> Result<Value> {
        self(frame)
    }
}

impl Input for i64 {
    #[inline(always)]
    fn compute(&self, _: &mut Frame<'_>) -> Result<Value> {
        Ok(Value::Long(*self))
    }
}

impl Input for Stored {
    #[inline(always)]
    fn peek<'a>(&'a self, frame: &'a Frame<'_>, _: &'a Value) -> &'a Value {
        self.get(frame)
    }

    #[inline(always)]
    fn own(&self, frame: &mut Frame<'_>, _: Value) -> Value {
        self.get(frame).clone()
    }
}

struct InSlot {
    slot: Slot,
    is_last: bool,
}

impl Input for InSlot {
    #[inline(always)]
    fn peek<'a>(&'a self, frame: &'a Frame<'_>, _: &'a Value) -> &'a Value {
        frame.get(self.slot)
    }

    #[inline(always)]
    fn own(&self, frame: &mut Frame<'_>, _: Value) -> Value {
        if self.is_last { frame.get_mut(self.slot).take() } else { frame.get(self.slot).clone() }
    }

    #[inline(always)]
    fn release(&self, frame: &mut Frame<'_>, _: Value) {
        if self.is_last {
            frame.get_mut(self.slot).take().discard();
        }
    }
}
