//! Calls. One with up to four arguments allocates nothing.

use std::rc::Rc;

use super::operand::{Operand, by_length, eval_all, eval_few, eval_into, with_few};
use crate::eval::Var;
use crate::eval::tree::{Kind, Node, Place};
use crate::source::Span;
use crate::value::function::{Code, Frame};
use crate::value::{Closure, Fault, Native, Result, Value, meter};

pub(super) fn compile(mut parts: Vec<Node>, span: Option<Span>) -> Result<Code> {
    let args = Operand::all(parts.split_off(1))?;
    let head = parts.remove(0);
    let native = match &head.kind {
        Kind::Const(Value::Native(native)) => Some((*native, None)),
        Kind::Var(var) if !var.is_dynamic.get() => {
            var.original_native().map(|native| (native, Some(Rc::clone(var))))
        }
        _ => None,
    };
    by_length!(
        args,
        |args| {
            let call = Call { args, span };
            Ok(match (native, &head.kind) {
                (Some((native, var)), _) => call.of_native(native, var),
                (None, Kind::Var(var)) if !var.is_dynamic.get() => match var.if_loaded() {
                    Some(Value::Object(_)) => call.of_object(Rc::clone(var)),
                    _ => call.of_var(Rc::clone(var)),
                },
                (None, &Kind::Local(Place::Capture(index))) => call.of_capture(index),
                (None, _) => call.of_value(Operand::new(head)?),
            })
        },
        |args| Ok(long_call(Operand::new(head)?, args, span))
    )
}

struct Call<const N: usize> {
    args: [Operand; N],
    span: Option<Span>,
}

impl<const N: usize> Call<N> {
    /// Straight to the native, unless its var has been given another value since.
    fn of_native(self, native: &'static Native, var: Option<Rc<Var>>) -> Code {
        Box::new(move |frame| match &var {
            Some(var) if !var.is_original() => self.through_root(var, frame),
            _ => with_few(
                &self.args,
                frame,
                #[inline(always)]
                |_, values| returned(native.call(values), &self.span),
            ),
        })
    }

    fn of_var(self, var: Rc<Var>) -> Code {
        Box::new(move |frame| match var.closure() {
            Some(closure) => self.enter(&closure, frame),
            None => self.through_root(&var, frame),
        })
    }

    /// For a var that has held a multimethod or a protocol's function so far.
    fn of_object(self, var: Rc<Var>) -> Code {
        Box::new(move |frame| {
            let callee = var.root().map_err(|thrown| thrown.at(&self.span))?;
            let Value::Object(object) = &callee else { return self.enter_any(callee, frame) };
            let result = with_few(
                &self.args,
                frame,
                #[inline(always)]
                |_, values| meter::check().and_then(|()| object.call(&callee, values)),
            );
            callee.discard();
            returned(result, &self.span)
        })
    }

    fn of_value(self, callee: Operand) -> Code {
        Box::new(move |frame| match callee.eval(frame)? {
            Value::Closure(closure) => self.enter(&closure, frame),
            other => self.enter_any(other, frame),
        })
    }

    fn of_capture(self, index: usize) -> Code {
        Box::new(move |frame| match &*frame.closure.captures[index] {
            Value::Closure(closure) => self.enter(closure, frame),
            other => self.enter_any(other.clone(), frame),
        })
    }

    /// The arguments are evaluated straight into the new frame.
    #[inline(always)]
    fn enter(&self, closure: &Rc<Closure>, frame: &mut Frame<'_>) -> Result<Value> {
        let Some(body) = closure.body(N) else {
            std::hint::cold_path();
            return self.enter_any(Value::Closure(Rc::clone(closure)), frame);
        };
        returned(
            body.run_with::<N>(
                closure,
                #[inline(always)]
                |slots| eval_few(&self.args, frame, slots),
            ),
            &self.span,
        )
    }

    #[inline(never)]
    fn enter_any(&self, callee: Value, frame: &mut Frame<'_>) -> Result<Value> {
        if callee.is_seq() || callee.is_number() || callee.as_str().is_some() {
            // The JVM refuses these before it evaluates any argument.
            return Err(Fault::NotCallable(callee).throw().at(&self.span));
        }
        let result = with_few(
            &self.args,
            frame,
            #[inline(always)]
            |_, values| returned(callee.call(values), &self.span),
        );
        callee.discard();
        result
    }

    #[inline(never)]
    fn through_root(&self, var: &Var, frame: &mut Frame<'_>) -> Result<Value> {
        self.enter_any(var.root().map_err(|thrown| thrown.at(&self.span))?, frame)
    }
}

fn long_call(callee: Operand, args: Vec<Operand>, span: Option<Span>) -> Code {
    Box::new(move |frame| {
        let callee = callee.eval(frame)?;
        if let Value::Closure(closure) = &callee
            && let Some(body) = closure.body(args.len())
        {
            return returned(body.run(closure, |slots| eval_into(&args, frame, slots)), &span);
        }
        returned(callee.call(&mut eval_all(&args, frame)?), &span)
    })
}

/// Ties an error to the call, and also a lazy sequence, whose errors come later.
#[inline(always)]
pub(super) fn returned(result: Result<Value>, span: &Option<Span>) -> Result<Value> {
    if let Ok(Value::Lazy(_)) | Err(_) = result { tie(result, span) } else { result }
}

#[cold]
#[inline(never)]
fn tie(result: Result<Value>, span: &Option<Span>) -> Result<Value> {
    match result {
        Ok(Value::Lazy(lazy)) => Ok(Value::Lazy(lazy.made_at(span))),
        Ok(value) => Ok(value),
        Err(thrown) => Err(thrown.at(span)),
    }
}
