//! Code that makes closures and lazy sequences.

use std::rc::Rc;

use smallvec::SmallVec;

use super::call::returned;
use super::operand::Operand;
use crate::source::Span;
use crate::value::function::{Code, Frame, Lambda};
use crate::value::seq::{Generator, Step};
use crate::value::{Closure, Held, LazySeq, Result, Value};

type Captures = SmallVec<[Held; 3]>;

#[inline(always)]
fn capture(operands: &[Operand], frame: &mut Frame<'_>) -> Result<Captures> {
    let mut captures = Captures::with_capacity(operands.len());
    for operand in operands {
        captures.push(Held::new(operand.eval(frame)?));
    }
    Ok(captures)
}

pub(super) fn function(lambdas: Vec<Rc<Lambda>>, captures: Vec<Operand>) -> Code {
    let Some(first) = lambdas.first().cloned() else { return Box::new(|_| Ok(Value::Nil)) };
    let family = (lambdas.len() > 1).then(|| Rc::new(lambdas));
    Box::new(move |frame| {
        let closure = Closure::new(Rc::clone(&first), capture(&captures, frame)?);
        Ok(Value::Closure(Rc::new(Closure { family: family.clone(), ..closure })))
    })
}

/// The function at `index` in the same `letfn` as `closure`. A plain `fn` is its own only sibling.
#[inline]
pub(super) fn sibling(closure: &Rc<Closure>, index: usize) -> Value {
    Value::Closure(match closure.family.as_ref().map(|family| &family[index]) {
        Some(lambda) if !Rc::ptr_eq(lambda, &closure.lambda) => {
            Rc::new(Closure { lambda: Rc::clone(lambda), ..Closure::clone(closure) })
        }
        _ => Rc::clone(closure),
    })
}

pub(super) fn sibling_of(index: usize, first: Operand) -> Code {
    Box::new(move |frame| match first.eval(frame)? {
        Value::Closure(closure) => Ok(sibling(&closure, index)),
        other => Ok(other),
    })
}

pub(super) fn lazy_seq(lambda: Rc<Lambda>, captures: Vec<Operand>, span: Option<Span>) -> Code {
    let body = Rc::new(Closure::new(lambda, Captures::new()));
    Box::new(move |frame| {
        returned(
            Ok(LazySeq::of(Thunk { body: Rc::clone(&body), captures: capture(&captures, frame)? })),
            &span,
        )
    })
}

/// The body of a `lazy-seq`. It runs once, so it can give its captures up.
struct Thunk {
    body: Rc<Closure>,
    captures: Captures,
}

impl Generator for Thunk {
    fn step(&mut self, _: &mut Vec<Value>) -> Result<Step> {
        let Some(body) = self.body.body(0) else { return Ok(Step::End) };
        let first = body.frame_size - self.captures.len();
        let rest = body.run(&self.body, |slots| {
            slots[first..]
                .iter_mut()
                .zip(&mut self.captures)
                .for_each(|(slot, captured)| slot.fill(captured.take()));
            Ok(())
        });
        rest.map(Step::Rest)
    }

    fn overflows_on_reentry(&self) -> bool {
        self.captures.is_empty()
    }
}
