//! Swaps a traced var's root for a wrapper, so code that is not traced pays nothing.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::call::{Call, Listener};
use super::summary::{self, Stopwatch, Tally};
use super::targets::{check_traceable, is_function, own_functions};
use super::tree::Tree;
use crate::eval::{Interpreter, Var};
use crate::source::Span;
use crate::tools::watching::show;
use crate::value::function::{Body, Code, Lambda};
use crate::value::{Closure, Exception, Held, Result, Symbol, Thrown, Value};

/// A wrapper has its function's name, in this namespace.
const HOME: &str = "falken.traced";

#[derive(Default)]
pub(crate) struct Tracer {
    traced: RefCell<Vec<Rc<Var>>>,
    /// By the var's full name.
    tallies: RefCell<FxHashMap<String, Rc<Tally>>>,
    tree: Rc<Tree>,
    /// Takes the place of the tree.
    listener: RefCell<Option<Rc<dyn Listener>>>,
    stopwatch: Stopwatch,
    /// Whether calls are counted and timed, and not shown.
    is_summarising: Cell<bool>,
}

impl Tracer {
    pub(crate) fn of(lisp: &Interpreter) -> Rc<Tracer> {
        lisp.state()
    }

    /// Shows calls to `depth` levels, and no more than `limit` of them.
    pub(crate) fn show_at_most(&self, depth: usize, limit: usize) {
        self.tree.set_bounds(depth, limit);
    }

    #[cfg(target_family = "wasm")]
    pub(crate) fn report_to(&self, listener: Rc<dyn Listener>) {
        self.listener.replace(Some(listener));
    }

    pub(crate) fn summarise(&self) {
        self.is_summarising.set(true);
    }

    pub(crate) fn trace(&self, var: &Rc<Var>) -> Result<()> {
        check_traceable(var)?;
        if !self.tally(var).is_on.replace(true) {
            self.traced.borrow_mut().push(Rc::clone(var));
        }
        self.wrap(var)
    }

    pub(super) fn untrace(&self, var: &Rc<Var>) -> Result<()> {
        self.traced.borrow_mut().retain(|known| !Rc::ptr_eq(known, var));
        self.tally(var).is_on.set(false);
        unwrap(var)
    }

    pub(super) fn vars(&self) -> Vec<Rc<Var>> {
        self.traced.borrow().clone()
    }

    /// Evaluates a form of a file that is to be traced later. A `def` may store functions, as in a
    /// map of strategies, so it gets their wrappers.
    pub(crate) fn load_form(&self, lisp: &Interpreter, form: &Value, span: &Span) -> Result<Value> {
        let is_def = form.is_seq() && form.first()?.is_symbol("def");
        let vars = if is_def { own_functions(lisp) } else { Vec::new() };
        vars.iter().try_for_each(|var| self.wrap(var))?;
        let value = lisp.eval_at(form, Some(span))?;
        vars.iter().try_for_each(|var| unwrap(var)).map(|()| value)
    }

    /// Ends the report on one evaluation. A function that it defined anew stays traced.
    pub(crate) fn finish(&self, lisp: &Interpreter) -> Result<()> {
        self.vars().iter().filter(|var| is_function(var)).try_for_each(|var| self.wrap(var))?;
        if self.is_summarising.get() {
            let tallies = self.vars().iter().map(|var| self.tally(var)).collect();
            return show(lisp, &summary::table(tallies));
        }
        self.tree.finish(lisp)
    }

    fn tally(&self, var: &Var) -> Rc<Tally> {
        let mut tallies = self.tallies.borrow_mut();
        Rc::clone(
            tallies.entry(var.name.to_string()).or_insert_with(|| Tally::new(&var.name).into()),
        )
    }

    fn wrap(&self, var: &Var) -> Result<()> {
        let root = var.root()?;
        if wrapped_by(&root).is_none() {
            var.set_root(wrapper(root, self.tally(var)));
        }
        Ok(())
    }

    fn call(
        &self,
        lisp: &Interpreter,
        tally: &Tally,
        function: &Value,
        args: Value,
    ) -> Result<Value> {
        if !tally.is_on.get() {
            return function.apply(Vec::new(), args);
        }
        if self.is_summarising.get() {
            return self.stopwatch.time(tally, || function.apply(Vec::new(), args));
        }
        let listener = self.listener.borrow().clone().unwrap_or_else(|| self.tree.clone());
        let token = listener.enter(lisp, &|| Call::new(tally.name.name(), &args))?;
        let result = function.apply(Vec::new(), args).map_err(Thrown::catch);
        listener.leave(lisp, token, &result)?;
        result.map_err(Exception::rethrow)
    }
}

/// A function like any other, so that `fn?`, `meta` and `apply` behave as before.
fn wrapper(function: Value, tally: Rc<Tally>) -> Value {
    let name = Symbol::new(Some(HOME), tally.name.name());
    let code: Code = Box::new(move |frame| {
        let (lisp, args) = (Interpreter::current(), frame.slots[0].take());
        Tracer::of(&lisp).call(&lisp, &tally, &frame.closure.captures[0], args)
    });
    let body = Body { parameters: vec![Symbol::parse("args")], frame_size: 1, code, formula: None };
    let lambda = Lambda { name, span: None, fixed: Vec::new(), variadic: Some(body) };
    let notes = function.notes().cloned().unwrap_or_default();
    let closure = Closure::new(Rc::new(lambda), [Held::new(function)].into_iter().collect());
    Value::Closure(Rc::new(Closure { notes, ..closure }))
}

fn unwrap(var: &Var) -> Result<()> {
    if let Some(function) = wrapped_by(&var.root()?) {
        var.set_root(function);
    }
    Ok(())
}

/// The learner's function, if `value` is the wrapper around one.
pub(crate) fn wrapped_by(value: &Value) -> Option<Value> {
    let Value::Closure(closure) = value else { return None };
    let is_wrapper = closure.lambda.span.is_none() && closure.lambda.name.namespace() == Some(HOME);
    closure.captures.first().filter(|_| is_wrapper).map(Held::get)
}
