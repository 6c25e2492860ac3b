//! Functions, and the frames that their locals live in.

use std::mem::ManuallyDrop;
use std::rc::Rc;

use smallvec::SmallVec;

use super::error::Passage;
use super::release::release;
use super::{Fault, Held, Notes, Result, Symbol, Thrown, Value, meter, trace_fields};
use crate::source::Span;

/// A function written in Rust. The `natives!` macro makes these.
pub(crate) struct Native {
    pub(crate) namespace: &'static str,
    pub(crate) name: &'static str,
    /// The doc comment, each line with its leading space.
    pub(crate) doc: &'static str,
    /// One bracketed list of Rust names for each arity.
    pub(crate) parameters: &'static str,
    /// How `apply` calls it, if it need not have all its arguments at once: there may be no end to
    /// them. It is given the native, the first arguments, and a sequence of the others.
    pub(crate) apply: Option<Apply>,
    pub(crate) run: fn(&'static Native, &mut [Value]) -> Result<Value>,
}

type Apply = fn(&Value, Vec<Value>, Value) -> Result<Value>;

impl Native {
    #[inline(always)]
    pub(crate) fn call(&'static self, args: &mut [Value]) -> Result<Value> {
        (self.run)(self, args).map_err(|thrown| thrown.through(Passage::Native(self)))
    }

    #[cold]
    pub(crate) fn wrong_arity(&'static self, given: usize) -> Thrown {
        Fault::Arity { callee: Value::Native(self), given }.throw()
    }

    /// The names of each arity's parameters, as Lisp spells them.
    pub(crate) fn arglists(&self) -> Vec<Vec<String>> {
        let lisp_name =
            |name: &str| name.trim_start_matches("r#").trim_matches('_').replace('_', "-");
        self.parameters
            .split_terminator(']')
            .map(|list| list[1..].split_whitespace().map(lisp_name).collect())
            .collect()
    }
}

/// A function written in Lisp, with the locals that it closes over.
#[derive(Clone)]
pub(crate) struct Closure {
    pub(crate) lambda: Rc<Lambda>,
    pub(crate) captures: SmallVec<[Held; 3]>,
    /// All the functions of its `letfn`. They capture the same locals, so that each can make the
    /// others from itself, and none needs to hold another.
    pub(crate) family: Option<Rc<Vec<Rc<Lambda>>>>,
    pub(crate) notes: Notes,
}

trace_fields!(Closure: captures, notes);

/// What all the closures of one `fn` form share.
pub(crate) struct Lambda {
    /// Qualified by its namespace. An anonymous function is called `fn`.
    pub(crate) name: Symbol,
    /// Where the learner wrote it. Built-in Lisp has no span.
    pub(crate) span: Option<Span>,
    /// By number of parameters.
    pub(crate) fixed: Vec<Option<Body>>,
    /// Its last parameter takes the remaining arguments.
    pub(crate) variadic: Option<Body>,
}

impl Drop for Lambda {
    /// Through `eval`, a constant in the code can be a function whose own code holds another.
    fn drop(&mut self) {
        release((std::mem::take(&mut self.fixed), self.variadic.take()));
    }
}

/// Compiled code.
pub(crate) type Code = Box<dyn Fn(&mut Frame<'_>) -> Result<Value>>;

/// The same code, as a link in a very deep chain: it checks the stack, and drops on a bounded one.
pub(crate) fn checked(code: Code) -> Code {
    struct Link(Code);
    impl Drop for Link {
        fn drop(&mut self) {
            release(std::mem::replace(&mut self.0, Box::new(|_| Ok(Value::Nil))));
        }
    }
    let link = Link(code);
    Box::new(move |frame| {
        let Link(code) = &link;
        meter::check().and_then(|()| enter(code, frame))
    })
}

/// One arity of a function. The arguments go in the first slots of its frame.
pub(crate) struct Body {
    pub(crate) parameters: Vec<Symbol>,
    pub(crate) frame_size: usize,
    pub(crate) code: Code,
    /// The same in a form that the evaluator can specialise, if it only computes with numbers.
    pub(crate) formula: Option<Rc<dyn std::any::Any>>,
}

/// Few functions need a larger frame, and those take a slower way.
const SMALL_FRAME: usize = 8;

/// As on the JVM, the error for a call through `apply` counts no more arguments than this.
const MAX_COUNTED: usize = 21;
/// The JVM realises all such arguments before it refuses them, but there may be no end of them.
const MAX_REALISED: usize = 1000;

/// The locals of one call.
pub(crate) struct Frame<'a> {
    pub(crate) slots: &'a mut [Value],
    pub(crate) closure: &'a Rc<Closure>,
    /// Set by `recur`, for the loop around it to see.
    pub(crate) again: bool,
}

impl Body {
    /// Runs the body in a new frame, once `fill` has put the arguments in its first slots.
    #[inline(always)]
    pub(crate) fn run(
        &self,
        closure: &Rc<Closure>,
        fill: impl FnOnce(&mut [Value]) -> Result<()>,
    ) -> Result<Value> {
        if self.frame_size > SMALL_FRAME {
            std::hint::cold_path();
            return self.run_large(closure, fill);
        }
        self.run_in(&mut *ManuallyDrop::new([const { Value::Nil }; SMALL_FRAME]), closure, fill)
    }

    /// Like `run`, for an arity with `N` parameters. Many have no other locals.
    #[inline(always)]
    pub(crate) fn run_with<const N: usize>(
        &self,
        closure: &Rc<Closure>,
        fill: impl FnOnce(&mut [Value]) -> Result<()>,
    ) -> Result<Value> {
        if self.frame_size != N {
            return self.run(closure, fill);
        }
        self.run_in(&mut *ManuallyDrop::new([const { Value::Nil }; N]), closure, fill)
    }

    #[inline(never)]
    fn run_large(
        &self,
        closure: &Rc<Closure>,
        fill: impl FnOnce(&mut [Value]) -> Result<()>,
    ) -> Result<Value> {
        let (mut on_stack, mut on_heap) =
            (ManuallyDrop::new([const { Value::Nil }; 3 * SMALL_FRAME]), Vec::new());
        if self.frame_size > on_stack.len() {
            on_heap.resize(self.frame_size, Value::Nil);
        }
        self.run_in(if on_heap.is_empty() { &mut *on_stack } else { &mut on_heap }, closure, fill)
    }

    #[inline(always)]
    fn run_in(
        &self,
        slots: &mut [Value],
        closure: &Rc<Closure>,
        fill: impl FnOnce(&mut [Value]) -> Result<()>,
    ) -> Result<Value> {
        let size = self.frame_size;
        let filled = fill(slots);
        let slots = &mut slots[..size];
        let result = match filled.and_then(|()| meter::descend()) {
            Ok(()) => {
                let frame = &mut Frame { slots, closure, again: false };
                let result = enter(&self.code, frame);
                meter::ascend();
                result.map_err(|thrown| left(closure, thrown))
            }
            Err(thrown) => Err(thrown),
        };
        let result = ManuallyDrop::new(result);
        slots.iter_mut().for_each(Value::vacate);
        ManuallyDrop::into_inner(result)
    }
}

#[inline(always)]
fn enter(code: &Code, frame: &mut Frame<'_>) -> Result<Value> {
    meter::deeper(|| code(frame))
}

#[cold]
#[inline(never)]
fn left(closure: &Closure, thrown: Thrown) -> Thrown {
    thrown.through(Passage::Lambda(Rc::clone(&closure.lambda)))
}

impl Closure {
    pub(crate) fn new(lambda: Rc<Lambda>, captures: SmallVec<[Held; 3]>) -> Closure {
        Closure { lambda, captures, family: None, notes: Notes::default() }
    }

    /// Whether some arity takes `count` arguments.
    #[cfg(feature = "tools")]
    pub(crate) fn accepts(&self, count: usize) -> bool {
        let rest = self.lambda.variadic.as_ref();
        self.body(count).is_some() || rest.is_some_and(|body| count + 1 >= body.parameters.len())
    }

    /// The arity with exactly `count` parameters.
    #[inline(always)]
    pub(crate) fn body(&self, count: usize) -> Option<&Body> {
        self.lambda.fixed.get(count)?.as_ref()
    }

    pub(crate) fn call(self: &Rc<Self>, args: &mut [Value]) -> Result<Value> {
        let Some(body) = self.body(args.len()) else { return self.call_variadic(args, Value::Nil) };
        body.run(self, |slots| {
            move_into(slots, args);
            Ok(())
        })
    }

    /// Like `call`, with the first `N` of two arguments, which arrive in registers.
    #[inline(never)]
    pub(super) fn invoke<const N: usize>(
        self: &Rc<Self>,
        first: Value,
        second: Value,
    ) -> Result<Value> {
        let Some(body) = self.body(N) else {
            std::hint::cold_path();
            return self.call_variadic(&mut [first, second][..N], Value::Nil);
        };
        body.run_with::<N>(
            self,
            #[inline(always)]
            move |slots| {
                slots[0].fill(first);
                if N > 1 {
                    slots[1].fill(second)
                } else {
                    std::mem::forget(second)
                }
                Ok(())
            },
        )
    }

    /// Calls the variadic arity with `args` and then the items of `more`, a sequence or nil.
    #[inline(never)]
    pub(super) fn call_variadic(self: &Rc<Self>, args: &mut [Value], more: Value) -> Result<Value> {
        let Some(body) =
            self.lambda.variadic.as_ref().filter(|body| args.len() + 1 >= body.parameters.len())
        else {
            let given = args.len() + super::Cursor::new(more).skip(MAX_REALISED)?.min(MAX_COUNTED);
            return Err(Fault::Arity { callee: Value::Closure(Rc::clone(self)), given }.throw());
        };
        let (required, rest) = args.split_at_mut(body.parameters.len() - 1);
        body.run(self, |slots| {
            move_into(slots, required);
            slots[required.len()].fill(Value::arguments(rest, more));
            Ok(())
        })
    }
}

#[inline(always)]
fn move_into(slots: &mut [Value], args: &mut [Value]) {
    slots.iter_mut().zip(args).for_each(|(slot, argument)| slot.fill(argument.take()));
}

/// A closure that calls `function`. Unlike a native, it has room for metadata.
pub(super) fn forwarding_to(function: Value) -> Value {
    let code: Code = Box::new(|frame| {
        let args = frame.slots[0].take();
        frame.closure.captures[0].apply(Vec::new(), args)
    });
    let body = Body { parameters: vec![Symbol::parse("args")], frame_size: 1, code, formula: None };
    let lambda = Lambda {
        name: Symbol::parse("clojure.core/fn"),
        span: None,
        fixed: Vec::new(),
        variadic: Some(body),
    };
    Value::Closure(Rc::new(Closure::new(
        Rc::new(lambda),
        [Held::new(function)].into_iter().collect(),
    )))
}
