//! The closures that compute on bare numbers. A double is held as its bits, and a boolean as 0 or 1.
//!
//! None reports a failure. It marks the [`Run`] and gives 0, and the next call or turn of a loop
//! sees the mark.

use std::cell::Cell;
use std::marker::PhantomData;

use super::formula::Register;
use super::specialise::Type;
use crate::eval::compiler::operand::by_length;
use crate::eval::primitive::{Operation, Visitor};
use crate::platform::stack;
use crate::value::{Native, Value, meter};

/// A power of two, so that an index needs no check.
pub(super) const REGISTERS: usize = 16;
/// How many calls, one inside another, may be replaced by the bodies of their functions.
pub(super) const MAX_INLINED_LEVELS: isize = 2;
const FAILED: isize = isize::MIN / 2;

pub(super) type Registers = [i64; REGISTERS];
pub(super) type Op = Box<dyn Fn(&mut Registers, &Run<'_>) -> i64>;

pub(super) struct Run<'a> {
    functions: &'a [Op],
    /// How much deeper closures may nest. It is far below zero after a failure.
    levels: Cell<isize>,
    again: Cell<bool>,
}

impl<'a> Run<'a> {
    pub(super) fn new(functions: &'a [Op]) -> Self {
        let levels = meter::levels_left().min(stack::unseen_frames_left()) - MAX_INLINED_LEVELS;
        Run { functions, levels: Cell::new(levels), again: Cell::new(false) }
    }

    pub(super) fn has_failed(&self) -> bool {
        self.levels.get() < 0
    }

    #[cold]
    #[inline(never)]
    pub(super) fn fail(&self) -> i64 {
        self.levels.set(FAILED);
        0
    }

    #[inline(always)]
    fn may_go_on(&self) -> bool {
        !self.has_failed() && meter::is_clear()
    }
}

/// An operand, of which the simplest need no call.
pub(super) enum Source {
    Const(i64),
    /// A register, plus a constant.
    Offset(Register, i64),
    Op(Op),
}

impl Source {
    pub(super) fn into_op(self) -> Op {
        match self {
            Source::Op(op) => op,
            Source::Const(n) => Box::new(move |_, _| n),
            Source::Offset(register, n) => Box::new(move |registers, run| {
                registers[register % REGISTERS].checked_add(n).unwrap_or_else(|| run.fail())
            }),
        }
    }
}

/// A [`Source`] that is told apart as it runs, where one closure for each kind would be too many.
pub(super) struct Operand {
    op: Option<Op>,
    register: Register,
    offset: i64,
}

impl From<Source> for Operand {
    fn from(source: Source) -> Operand {
        match source {
            Source::Offset(register, offset) => Operand { op: None, register, offset },
            other => Operand { op: Some(other.into_op()), register: 0, offset: 0 },
        }
    }
}

trait Input: 'static {
    fn get(&self, registers: &mut Registers, run: &Run<'_>) -> i64;
}

impl Input for Operand {
    #[inline(always)]
    fn get(&self, registers: &mut Registers, run: &Run<'_>) -> i64 {
        match &self.op {
            Some(op) => op(registers, run),
            None => registers[self.register % REGISTERS]
                .checked_add(self.offset)
                .unwrap_or_else(|| run.fail()),
        }
    }
}

impl Input for Op {
    #[inline(always)]
    fn get(&self, registers: &mut Registers, run: &Run<'_>) -> i64 {
        self(registers, run)
    }
}

impl Input for Register {
    #[inline(always)]
    fn get(&self, registers: &mut Registers, _: &Run<'_>) -> i64 {
        registers[self % REGISTERS]
    }
}

impl Input for i64 {
    #[inline(always)]
    fn get(&self, _: &mut Registers, _: &Run<'_>) -> i64 {
        *self
    }
}

pub(super) fn choice(test: Op, [then, otherwise]: [Operand; 2]) -> Op {
    Box::new(move |registers, run| {
        if test(registers, run) != 0 {
            then.get(registers, run)
        } else {
            otherwise.get(registers, run)
        }
    })
}

pub(super) fn bindings(steps: Vec<(Register, Operand)>, rest: Source) -> Source {
    fn of(steps: impl AsRef<[(Register, Operand)]> + 'static, rest: Operand) -> Op {
        Box::new(move |registers, run| {
            for (register, value) in steps.as_ref() {
                registers[register % REGISTERS] = value.get(registers, run);
            }
            rest.get(registers, run)
        })
    }
    if steps.is_empty() {
        return rest;
    }
    Source::Op(by_length!(steps, |few| of(few, rest.into()), |many| of(many, rest.into())))
}

pub(super) fn repeat(body: Op) -> Op {
    Box::new(move |registers, run| {
        loop {
            let value = body(registers, run);
            if !run.again.take() {
                return value;
            } else if !run.may_go_on() {
                return run.fail();
            }
        }
    })
}

pub(super) fn recur(changes: Vec<(Register, Operand)>) -> Op {
    fn of<const MOST: usize>(changes: impl AsRef<[(Register, Operand)]> + 'static) -> Op {
        Box::new(move |registers, run| {
            let (changes, mut values) = (changes.as_ref(), [0; MOST]);
            for (value, (_, operand)) in values.iter_mut().zip(changes) {
                *value = operand.get(registers, run);
            }
            for (value, (register, _)) in values.iter().zip(changes) {
                registers[register % REGISTERS] = *value;
            }
            run.again.set(true);
            0
        })
    }
    by_length!(changes, of::<4>, of::<REGISTERS>)
}

/// `levels` counts the terms from the start of the calling function to here, since each may take
/// stack. Every call is among them, inlined or not.
pub(super) fn call(function: usize, levels: isize, arguments: Vec<Operand>) -> Op {
    fn of(function: usize, levels: isize, arguments: impl AsRef<[Operand]> + 'static) -> Op {
        Box::new(move |registers, run| {
            let mut inner = [0; REGISTERS];
            for (register, argument) in inner.iter_mut().zip(arguments.as_ref()) {
                *register = argument.get(registers, run);
            }
            run.levels.update(|left| left - levels);
            if !run.may_go_on() {
                return run.fail();
            }
            let value = run.functions[function](&mut inner, run);
            run.levels.update(|left| left + levels);
            value
        })
    }
    by_length!(arguments, |few| of(function, levels, few), |many| of(function, levels, many))
}

pub(super) fn native(native: &'static Native, arguments: Vec<(Operand, Type)>, result: Type) -> Op {
    Box::new(move |registers, run| {
        let mut values = [const { Value::Nil }; 2];
        for (value, (argument, kind)) in values.iter_mut().zip(&arguments) {
            *value = kind.boxed(argument.get(registers, run)).unwrap_or_default();
        }
        let value = native.call(&mut values[..arguments.len()]).map_err(|thrown| thrown.catch());
        match value.ok().as_ref().and_then(Type::unbox) {
            Some((kind, bits)) if kind == result => bits,
            _ => run.fail(),
        }
    })
}

pub(super) fn to_double(long: Operand) -> Op {
    Box::new(move |registers, run| (long.get(registers, run) as f64).to_bits() as i64)
}

/// What a primitive's own short cut gives for these values, and whether a var can replace it.
pub(super) struct Probe(pub(super) Value, pub(super) Value);

impl Visitor for Probe {
    type Output = Option<(Type, bool)>;

    fn visit<O: Operation>(self) -> Self::Output {
        let result = O::quick(&self.0, &self.1).filter(|_| O::IS_NUMERIC || O::IS_TEST)?;
        Some((Type::unbox(&result)?.0, O::HEEDS_REDEFINITION))
    }
}

/// A primitive on two longs or two doubles. A test goes on to one of its `branches`.
pub(super) struct Application {
    pub(super) operands: [Source; 2],
    pub(super) is_on_doubles: bool,
    pub(super) branches: Option<[Operand; 2]>,
}

impl Visitor for Application {
    type Output = Op;

    fn visit<O: Operation>(self) -> Op {
        let Application { operands: [left, right], is_on_doubles, branches } = self;
        if const { !O::IS_NUMERIC && !O::IS_TEST } {
            return Box::new(|_, run| run.fail());
        }
        if is_on_doubles {
            return Fused::<O, true>::of(Operand::from(left), Operand::from(right), branches);
        }
        match (left, right) {
            (Source::Offset(left, 0), Source::Const(right)) => {
                Fused::<O, false>::of(left, right, branches)
            }
            (left, Source::Const(right)) => {
                Fused::<O, false>::of(Operand::from(left), right, branches)
            }
            (Source::Offset(left, 0), Source::Offset(right, 0)) => {
                Fused::<O, false>::of(left, right, branches)
            }
            (left, right) => {
                Fused::<O, false>::of(Operand::from(left), Operand::from(right), branches)
            }
        }
    }
}

struct Fused<O, const IS_ON_DOUBLES: bool>(PhantomData<O>);

impl<O: Operation, const IS_ON_DOUBLES: bool> Fused<O, IS_ON_DOUBLES> {
    fn of(left: impl Input, right: impl Input, branches: Option<[Operand; 2]>) -> Op {
        if const { !O::IS_TEST } {
            return Box::new(move |registers, run| Self::apply(&left, &right, registers, run));
        }
        let [then, otherwise] =
            branches.unwrap_or_else(|| [1, 0].map(|it| Source::Const(it).into()));
        Box::new(move |registers, run| match Self::apply(&left, &right, registers, run) {
            0 => otherwise.get(registers, run),
            _ => then.get(registers, run),
        })
    }

    /// The kinds are constants here, so all that is left of the short cut is its arithmetic.
    #[inline(always)]
    fn apply(
        left: &impl Input,
        right: &impl Input,
        registers: &mut Registers,
        run: &Run<'_>,
    ) -> i64 {
        let boxed = |bits: i64| match IS_ON_DOUBLES {
            true => std::mem::ManuallyDrop::new(f64::from_bits(bits as u64).into()),
            false => std::mem::ManuallyDrop::new(Value::Long(bits)),
        };
        let (a, b) = (boxed(left.get(registers, run)), boxed(right.get(registers, run)));
        let result = O::quick(&a, &b).map(std::mem::ManuallyDrop::new);
        result.and_then(|it| Type::unbox(&it)).map_or_else(|| run.fail(), |(_, bits)| bits)
    }
}
