//! Calls. One with up to four arguments allocates nothing.

use std::mem::ManuallyDrop;
use std::rc::Rc;

use super::operand::{Operand, by_length, eval_all, eval_array};
use crate::eval::Var;
use crate::eval::tree::{Kind, Node};
use crate::source::Span;
use crate::value::function::{Code, Frame};
use crate::value::{Closure, Native, Result, Value};

pub(super) fn compile(mut parts: Vec<Node>, span: Option<Span>) -> Result<Code> {
    let args = Operand::all(parts.split_off(1))?;
    let head = parts.remove(0);
    Ok(match head.kind {
        Kind::Const(Value::Native(native)) => native_call(native, None, args, span),
        Kind::Var(var) if !var.is_dynamic.get() => match var.original_native() {
            Some(native) => native_call(native, Some(var), args, span),
            None => by_length!(args, |args| var_call(var, args, span), |args| {
                long_call(Operand::Code(Box::new(move |_| var.root())), args, span)
            }),
        },
        _ => {
            let callee = Operand::new(head)?;
            by_length!(args, |args| value_call(callee, args, span), |args| long_call(
                callee, args, span
            ))
        }
    })
}

/// A call to a native, unless its var has been given another value since.
fn native_call(
    native: &'static Native,
    var: Option<Rc<Var>>,
    args: Vec<Operand>,
    span: Option<Span>,
) -> Code {
    fn short<const N: usize>(
        native: &'static Native,
        var: Option<Rc<Var>>,
        args: [Operand; N],
        span: Option<Span>,
    ) -> Code {
        Box::new(move |frame| {
            if let Some(var) = var.as_ref().filter(|var| !var.is_original()) {
                return call_any(var.root()?, &args, frame, &span);
            }
            let mut values = ManuallyDrop::new(eval_array(&args, frame)?);
            let result = native.call(&mut *values);
            values.iter_mut().for_each(|value| value.take().discard());
            returned(result, &span)
        })
    }
    by_length!(args, |args| short(native, var, args, span), |args| {
        let callee = move |_: &mut Frame<'_>| {
            var.as_ref().map_or(Ok(Value::Native(native)), |var| var.root())
        };
        long_call(Operand::Code(Box::new(callee)), args, span)
    })
}

fn var_call<const N: usize>(var: Rc<Var>, args: [Operand; N], span: Option<Span>) -> Code {
    Box::new(move |frame| {
        let closure = if let Value::Closure(closure) = &*var.peek_root() {
            Some(Rc::clone(closure))
        } else {
            None
        };
        match closure {
            Some(closure) => call_closure(closure, &args, frame, &span),
            None => call_any(var.root().map_err(|thrown| thrown.at(&span))?, &args, frame, &span),
        }
    })
}

fn value_call<const N: usize>(callee: Operand, args: [Operand; N], span: Option<Span>) -> Code {
    Box::new(move |frame| match callee.eval(frame)? {
        Value::Closure(closure) => call_closure(closure, &args, frame, &span),
        other => call_any(other, &args, frame, &span),
    })
}

fn long_call(callee: Operand, args: Vec<Operand>, span: Option<Span>) -> Code {
    Box::new(move |frame| {
        let callee = callee.eval(frame)?;
        if let Value::Closure(closure) = &callee
            && let Some(body) = closure.body(args.len())
        {
            return returned(body.run(closure, |new| fill(new, &args, frame)), &span);
        }
        returned(callee.call(&mut eval_all(&args, frame)?), &span)
    })
}

/// Evaluates the arguments straight into the new frame.
#[inline(always)]
fn call_closure<const N: usize>(
    closure: Rc<Closure>,
    args: &[Operand; N],
    frame: &mut Frame<'_>,
    span: &Option<Span>,
) -> Result<Value> {
    match closure.body(N) {
        Some(body) => returned(body.run(&closure, |new| fill(new, args, frame)), span),
        None => call_any(Value::Closure(closure), args, frame, span),
    }
}

#[inline(always)]
fn fill(new: &mut Frame<'_>, args: &[Operand], frame: &mut Frame<'_>) -> Result<()> {
    for (slot, argument) in args.iter().enumerate() {
        new.init(slot, argument.eval(frame)?);
    }
    Ok(())
}

#[inline(never)]
fn call_any<const N: usize>(
    callee: Value,
    args: &[Operand; N],
    frame: &mut Frame<'_>,
    span: &Option<Span>,
) -> Result<Value> {
    let result = callee.invoke(eval_array(args, frame)?);
    callee.discard();
    returned(result, span)
}

/// Ties an error to the call, and also a lazy sequence, whose errors come later.
#[inline(always)]
pub(super) fn returned(result: Result<Value>, span: &Option<Span>) -> Result<Value> {
    match result {
        Ok(Value::Lazy(lazy)) => Ok(Value::Lazy(lazy.made_at(span))),
        Ok(value) => Ok(value),
        Err(thrown) => Err(thrown.at(span)),
    }
}
