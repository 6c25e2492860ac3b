//! Code that makes closures and lazy sequences.

use std::rc::Rc;

use smallvec::SmallVec;

use super::operand::Operand;
use crate::eval::tree::{Kind, Node, Place, Slot};
use crate::source::Span;
use crate::value::function::{Code, Frame, Lambda};
use crate::value::seq::{Generator, Step};
use crate::value::{Closure, Held, LazySeq, Result, Trace, Tracer, Value};

type Captures = SmallVec<[Held; 3]>;

/// Fills `captures` where they will stay: moving values that were just written stalls the processor.
#[inline(always)]
fn capture(captures: &mut Captures, operands: &[Capture], frame: &mut Frame<'_>) {
    captures.reserve_exact(operands.len());
    for operand in operands {
        captures.push(Held::new(match *operand {
            Capture::Move(slot) => frame.slots[slot].take(),
            Capture::Copy(Place::Slot(slot)) => frame.slots[slot].clone(),
            Capture::Copy(Place::Capture(index)) => frame.closure.captures[index].get(),
            Capture::Copy(Place::Sibling(index)) => sibling(frame.closure, index),
        }));
    }
}

enum Capture {
    Move(Slot),
    Copy(Place),
}

fn plan(captures: Vec<Node>) -> Vec<Capture> {
    let capture = |node: Node| match node.kind {
        Kind::Last(slot) => Some(Capture::Move(slot)),
        Kind::Local(place) => Some(Capture::Copy(place)),
        _ => None,
    };
    captures.into_iter().filter_map(capture).collect()
}

pub(super) fn function(lambdas: Vec<Rc<Lambda>>, captures: Vec<Node>) -> Code {
    let Some(first) = lambdas.first().cloned() else { return Box::new(|_| Ok(Value::Nil)) };
    let (family, captures) = ((lambdas.len() > 1).then(|| Rc::new(lambdas)), plan(captures));
    Box::new(move |frame| {
        let mut closure = Rc::new(Closure::new(Rc::clone(&first), Captures::new()));
        if let Some(closure) = Rc::get_mut(&mut closure) {
            closure.family.clone_from(&family);
            capture(&mut closure.captures, &captures, frame);
        }
        Ok(Value::Closure(closure))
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

pub(super) fn lazy_seq(lambda: Rc<Lambda>, captures: Vec<Node>, span: Option<Span>) -> Code {
    let (body, captures) = (Rc::new(Closure::new(lambda, Captures::new())), plan(captures));
    Box::new(move |frame| {
        let mut thunk = Box::new(Thunk { body: Rc::clone(&body), captures: Captures::new() });
        capture(&mut thunk.captures, &captures, frame);
        Ok(LazySeq::of_boxed(thunk, span.clone()))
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

    fn trace(&self, tracer: &mut Tracer) {
        self.captures.trace(tracer);
    }

    fn overflows_on_reentry(&self) -> bool {
        self.captures.is_empty()
    }
}
