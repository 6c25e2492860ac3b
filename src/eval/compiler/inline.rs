//! Compiles a primitive, once for each way in which its operands can be stored.
//!
//! `(< n 2)` thus becomes code that reads one slot and compares it with a constant. If it is the
//! test of an `if`, the same code goes on to the branch.

use std::mem::ManuallyDrop;
use std::rc::Rc;

use super::call::returned;
use super::code;
use super::operand::{Operand, Stored};
use crate::eval::primitive::{Operation, Primitive, Visitor};
use crate::eval::tree::{Kind, Node, Place, Slot};
use crate::eval::{Builtin, Var};
use crate::source::Span;
use crate::value::function::{Code, Frame};
use crate::value::{Result, Thrown, Value};

/// `branches`, for a test, are what to evaluate if it holds and if it does not.
pub(super) fn compile(
    primitive: Primitive,
    var: Rc<Var>,
    operands: Vec<Node>,
    span: Option<Span>,
    branches: Option<[Operand; 2]>,
) -> Result<Code> {
    let mut sources = operands.into_iter().map(Source::new);
    let mut next = || sources.next().unwrap_or(Ok(Source::Long(0)));
    Ok(primitive.visit(Parts { left: next()?, right: next()?, var, span, branches }))
}

enum Source {
    Code(Code),
    Slot(InSlot),
    Stored(Stored),
    Long(i64),
}

impl Source {
    fn new(node: Node) -> Result<Source> {
        Ok(match node.kind {
            Kind::Const(Value::Long(n)) => Source::Long(n),
            Kind::Const(value) => Source::Stored(Stored::Const(value)),
            Kind::Local(Place::Capture(capture)) => Source::Stored(Stored::Capture(capture)),
            Kind::Local(Place::Slot(slot)) => Source::Slot(InSlot { slot, is_last_use: false }),
            Kind::Last(slot) => Source::Slot(InSlot { slot, is_last_use: true }),
            _ => Source::Code(code(node)?),
        })
    }
}

struct Parts {
    left: Source,
    right: Source,
    var: Rc<Var>,
    span: Option<Span>,
    branches: Option<[Operand; 2]>,
}

struct Site {
    /// Only the truth of its value is wanted.
    is_tested: bool,
    var: Rc<Var>,
    span: Option<Span>,
    /// Not a type parameter, so that operations can share the code of the slow path.
    call: fn(&Site, Value, Value) -> Result<Value>,
}

impl Visitor for Parts {
    type Output = Code;

    fn visit<O: Operation>(self) -> Code {
        let Parts { left, right, var, span, branches } = self;
        let site = Site { is_tested: branches.is_some(), var, span, call: call::<O> };
        match left {
            Source::Code(left) => with_left::<O>(left, right, site, branches),
            Source::Slot(left) => with_left::<O>(left, right, site, branches),
            Source::Stored(left) => with_left::<O>(left, right, site, branches),
            Source::Long(n) => with_left::<O>(Stored::Const(n.into()), right, site, branches),
        }
    }
}

fn with_left<O: Operation>(
    left: impl Input,
    right: Source,
    site: Site,
    branches: Option<[Operand; 2]>,
) -> Code {
    if const { O::IS_UNARY } {
        return finish::<O>(left, 0, site, branches);
    }
    match right {
        Source::Code(right) => finish::<O>(left, right, site, branches),
        Source::Slot(right) => finish::<O>(left, right, site, branches),
        Source::Stored(right) => finish::<O>(left, right, site, branches),
        Source::Long(right) => finish::<O>(left, right, site, branches),
    }
}

fn finish<O: Operation>(
    left: impl Input,
    right: impl Input,
    site: Site,
    branches: Option<[Operand; 2]>,
) -> Code {
    if const { O::IS_TEST } {
        let sequel = branches.unwrap_or_else(|| [Value::True, Value::False].map(Operand::constant));
        let fused = Fused { left, right, site, sequel };
        Box::new(move |frame| fused.run::<O>(frame))
    } else {
        let fused = Fused { left, right, site, sequel: () };
        Box::new(move |frame| fused.run::<O>(frame))
    }
}

struct Fused<L, R, S> {
    left: L,
    right: R,
    site: Site,
    sequel: S,
}

impl<L: Input, R: Input, S: Sequel> Fused<L, R, S> {
    #[inline(always)]
    fn run<O: Operation>(&self, frame: &mut Frame<'_>) -> Result<Value> {
        let a = ManuallyDrop::new(self.left.compute(frame)?);
        let b = match self.right.compute(frame) {
            Ok(b) => ManuallyDrop::new(b),
            Err(thrown) => return abandon(ManuallyDrop::into_inner(a), thrown),
        };
        let is_intact = !O::HEEDS_REDEFINITION || self.site.var.is_original();
        let quick = if is_intact {
            O::quick(self.left.peek(frame, &a), self.right.peek(frame, &b))
        } else {
            None
        };
        let Some(value) = quick.map(ManuallyDrop::new) else {
            return self.run_slowly(
                frame,
                ManuallyDrop::into_inner(a),
                ManuallyDrop::into_inner(b),
            );
        };
        if !O::IS_NUMERIC {
            self.left.release(frame, ManuallyDrop::into_inner(a));
            self.right.release(frame, ManuallyDrop::into_inner(b));
        }
        self.sequel.go_on(ManuallyDrop::into_inner(value), frame)
    }

    /// Leaves the case to the native, or to the var's new value.
    #[inline(never)]
    fn run_slowly(&self, frame: &mut Frame<'_>, a: Value, b: Value) -> Result<Value> {
        let value =
            (self.site.call)(&self.site, self.left.own(frame, a), self.right.own(frame, b))?;
        // A redefined predicate may give any value.
        if self.site.is_tested { self.sequel.go_on(value, frame) } else { Ok(value) }
    }
}

/// Drops the first operand when the second has failed.
#[cold]
#[inline(never)]
fn abandon(first: Value, thrown: Thrown) -> Result<Value> {
    drop(first);
    Err(thrown)
}

fn call<O: Operation>(site: &Site, a: Value, b: Value) -> Result<Value> {
    let result = match site.var.builtin.get() {
        Some(Builtin::Native(native)) if !O::HEEDS_REDEFINITION => {
            O::call(&Value::Native(native), a, b)
        }
        _ => O::call(&site.var.root()?, a, b),
    };
    returned(result, &site.span)
}

/// What is done with a primitive's value.
trait Sequel: 'static {
    fn go_on(&self, value: Value, frame: &mut Frame<'_>) -> Result<Value>;
}

impl Sequel for () {
    #[inline(always)]
    fn go_on(&self, value: Value, _: &mut Frame<'_>) -> Result<Value> {
        Ok(value)
    }
}

impl Sequel for [Operand; 2] {
    #[inline(always)]
    fn go_on(&self, value: Value, frame: &mut Frame<'_>) -> Result<Value> {
        let truth = value.is_truthy();
        value.discard();
        if truth { self[0].eval(frame) } else { self[1].eval(frame) }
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
    fn own(&self, frame: &mut Frame<'_>, nothing: Value) -> Value {
        self.peek(frame, &ManuallyDrop::new(nothing)).clone()
    }

    #[inline(always)]
    fn release(&self, _: &mut Frame<'_>, nothing: Value) {
        std::mem::forget(nothing);
    }
}

struct InSlot {
    slot: Slot,
    is_last_use: bool,
}

impl Input for InSlot {
    #[inline(always)]
    fn peek<'a>(&'a self, frame: &'a Frame<'_>, _: &'a Value) -> &'a Value {
        &frame.slots[self.slot]
    }

    #[inline(always)]
    fn own(&self, frame: &mut Frame<'_>, nothing: Value) -> Value {
        std::mem::forget(nothing);
        if self.is_last_use {
            frame.slots[self.slot].take()
        } else {
            frame.slots[self.slot].clone()
        }
    }

    #[inline(always)]
    fn release(&self, frame: &mut Frame<'_>, nothing: Value) {
        std::mem::forget(nothing);
        if self.is_last_use {
            frame.slots[self.slot].vacate();
        }
    }
}
