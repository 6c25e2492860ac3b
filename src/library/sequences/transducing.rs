//! Running transducers: at once, lazily, or afresh each time.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use super::reducing::{is_reduced, reduce};
use super::zipping::Rows;
use super::{call_with, function, function_of, in_lisp, lazy_of, or_empty};
use crate::value::seq::{CHUNK_SIZE, Step};
use crate::value::{
    Class, JavaClass, Object, Operation, Result, Trace, Tracer, Value, print, trace_fields,
};

natives! { "clojure.core";
    /// Reduces `coll` with `f`, after its items have passed through the transducer `xform`.
    /// It starts from `init` or `(f)`, and at the end calls `f` with the result alone.
    ///
    /// (transduce (comp (filter odd?) (map inc)) + [1 2 3]) => 6
    "transduce" fn(xform: &Value, f: Value, coll: Value) -> Value {
        let init = f.invoke([])?;
        transduce(xform, f, init, coll)?
    } fn(xform: &Value, f: Value, init: Value, coll: Value) -> Value {
        transduce(xform, f, init, coll)?
    }

    /// The items of `coll` as a sequence, which is `()` rather than nil if there are none. With a
    /// transducer, a lazy sequence of what that makes of them.
    ///
    /// (sequence (map inc) [1 2]) => (2 3)
    "sequence" fn(coll: Value) -> Value {
        if coll.is_seq() { coll } else { or_empty(coll.seq()?) }
    } fn(xform: &Value, coll: Value; colls) -> Value {
        // The JVM makes an iterator of each at once, which only a sequence can put off.
        for other in colls.iter().filter(|it| !it.is_seq() && !matches!(it, Value::Object(_))) {
            other.clone().seq()?;
        }
        sequence(xform, Rows::new(coll, colls).stopping_early_from(2))?
    }

    /// The items of the last argument, passed through the transducers before it. They are
    /// computed afresh each time that they are used, and never kept.
    "eduction" fn(xform: Value; xforms_and_coll) -> Value {
        let mut stages = vec![xform];
        stages.extend(xforms_and_coll.iter_mut().map(Value::take));
        let coll = stages.pop().unwrap_or_default();
        let xform = function_of(stages, |stages, args| {
            let f = args.first_mut().map(Value::take).unwrap_or_default();
            stages.iter().rev().try_fold(f, |f, stage| stage.invoke([f]))
        });
        Value::object(Eduction { xform, coll })
    }

    /// What the calls of `step` give, as something to reduce or to walk. The first call gets
    /// `:initk`, and each later one what `:kf` makes of the result before. It ends when that is
    /// nil, or when a result fails `:somef`. The items are what `:vf` makes of the results.
    "iteration" fn(step: Value; options) -> Value {
        let options = Value::list(options.iter_mut().map(Value::take));
        Value::object(Iteration { step, options })
    }
}

pub(in crate::library) fn transduce(
    xform: &Value,
    f: Value,
    init: Value,
    coll: Value,
) -> Result<Value> {
    let f = xform.invoke([f])?;
    f.invoke([reduce(&f, init, coll)?])
}

fn sequence(xform: &Value, input: Rows) -> Result<Value> {
    let output = Rc::new(RefCell::new(VecDeque::new()));
    let step = xform.invoke([function_of(Rc::clone(&output), |sink, args| {
        if let [_, item] = args {
            sink.borrow_mut().push_back(item.take());
        }
        Ok(Value::Nil)
    })])?;
    let mut pump = Pump { step, input: Some(input), output };
    // As on the JVM, one item is always known in advance.
    if pump.fill(1)? == 0 {
        return Ok(Value::EmptyList);
    }
    Ok(lazy_of(pump, |pump, chunk| {
        let count = pump.fill(CHUNK_SIZE + 1)?.min(CHUNK_SIZE);
        chunk.extend(pump.output.borrow_mut().drain(..count));
        Ok(if count == 0 { Step::End } else { Step::Chunk })
    }))
}

/// Feeds a transducer's step, which puts what it makes in `output`.
struct Pump {
    step: Value,
    /// Gone once the step has been completed.
    input: Option<Rows>,
    output: Rc<RefCell<VecDeque<Value>>>,
}

trace_fields!(Pump: step, input, output);

impl Pump {
    /// Goes on until `wanted` items wait or the input ends, and says how many wait.
    fn fill(&mut self, wanted: usize) -> Result<usize> {
        while self.output.borrow().len() < wanted
            && let Some(input) = &mut self.input
        {
            let is_done = match input.next()? {
                Some(mut row) => is_reduced(&call_with(&self.step, Value::Nil, &mut row)?),
                None => true,
            };
            if is_done {
                self.input = None;
                self.step.invoke([Value::Nil])?;
            }
        }
        Ok(self.output.borrow().len())
    }
}

struct Eduction {
    xform: Value,
    coll: Value,
}

impl Object for Eduction {
    fn class(&self) -> Class {
        JavaClass::Eduction.into()
    }

    fn trace(&self, tracer: &mut Tracer) {
        self.xform.trace(tracer);
        self.coll.trace(tracer);
    }

    fn perform(
        &self,
        _: &Value,
        operation: Operation,
        args: &mut [Value],
    ) -> Option<Result<Value>> {
        let items = || sequence(&self.xform, Rows::new(self.coll.clone(), &mut []));
        Some(match (operation, args) {
            (Operation::Seq, _) => items(),
            (Operation::Print, _) => items().and_then(|items| Ok(print::pr_str(&items)?.into())),
            (Operation::Reduce, [f, init]) => {
                let f = f.take();
                let completing = function(move |args| match args {
                    [result] => Ok(result.take()),
                    _ => f.call(args),
                });
                transduce(&self.xform, completing, init.take(), self.coll.clone())
            }
            _ => return None,
        })
    }
}

struct Iteration {
    step: Value,
    options: Value,
}

impl Object for Iteration {
    fn class(&self) -> Class {
        JavaClass::Iteration.into()
    }

    fn trace(&self, tracer: &mut Tracer) {
        self.step.trace(tracer);
        self.options.trace(tracer);
    }

    fn perform(&self, _: &Value, operation: Operation, _: &mut [Value]) -> Option<Result<Value>> {
        (operation == Operation::Seq)
            .then(|| in_lisp("iteration-items", [self.step.clone(), self.options.clone()]))
    }
}
