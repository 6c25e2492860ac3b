//! Shows the calls to a learner's functions, as a tree or as a table of counts and times.
//!
//! A traced var's root is swapped for a wrapper, so code that is not traced pays nothing.
//!
//! Invariant: the tracer forces no lazy sequence, and keeps no argument or result alive.

mod macros;
mod summary;
mod tree;

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use rustc_hash::FxHashMap;

pub(crate) use macros::offer;
use summary::{Stopwatch, Tally};
pub(crate) use tree::DEFAULT_LIMIT;
use tree::Tree;

use super::watching::show;
use crate::eval::{Interpreter, Meaning, Var};
use crate::source::Span;
use crate::value::function::{Body, Code, Lambda};
use crate::value::{Closure, Exception, Held, JavaClass, Result, Symbol, Thrown, Value, print};

/// A wrapper has its function's name, in this namespace.
const HOME: &str = "falken.traced";

#[derive(Default)]
pub(crate) struct Tracer {
    traced: RefCell<Vec<Rc<Var>>>,
    /// By the var's full name.
    tallies: RefCell<FxHashMap<String, Rc<Tally>>>,
    tree: Tree,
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

    fn untrace(&self, var: &Rc<Var>) -> Result<()> {
        self.traced.borrow_mut().retain(|known| !Rc::ptr_eq(known, var));
        self.tally(var).is_on.set(false);
        unwrap(var)
    }

    fn vars(&self) -> Vec<Rc<Var>> {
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
        let call = self.tree.enter(lisp, tally.name.name(), &args)?;
        let result = function.apply(Vec::new(), args).map_err(Thrown::catch);
        self.tree.leave(lisp, call, &result)?;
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
    let body = Body { parameters: vec![Symbol::parse("args")], frame_size: 1, code };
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
pub(super) fn wrapped_by(value: &Value) -> Option<Value> {
    let Value::Closure(closure) = value else { return None };
    let is_wrapper = closure.lambda.span.is_none() && closure.lambda.name.namespace() == Some(HOME);
    closure.captures.first().filter(|_| is_wrapper).map(Held::get)
}

/// Every function that the learner has defined, in the order of their definitions.
pub(crate) fn own_functions(lisp: &Interpreter) -> Vec<Rc<Var>> {
    let namespaces: Vec<_> = lisp.namespaces.borrow().values().cloned().collect();
    let mut vars: Vec<_> = namespaces.iter().flat_map(|namespace| namespace.own_vars()).collect();
    vars.retain(|var| is_own(var) && is_function(var));
    vars.sort_by_cached_key(|var| {
        let span = var.defined_at.borrow();
        span.as_ref().map(|span| (span.file().name().to_owned(), span.line(), span.column()))
    });
    vars
}

/// The var that `name` means here or, failing that, the learner's function of that name anywhere.
pub(crate) fn var_named(lisp: &Interpreter, name: &Symbol) -> Result<Rc<Var>> {
    let resolved = match lisp.resolve(&*lisp.current_namespace()?, name) {
        Ok(Meaning::Var(var) | Meaning::Offered(var)) if is_own(&var) => return Ok(var),
        Ok(Meaning::Var(var) | Meaning::Offered(var)) => Some(var),
        _ => None,
    };
    let functions = own_functions(lisp);
    let elsewhere = functions.iter().find(|var| var.name.name() == name.to_string()).cloned();
    elsewhere.or(resolved).ok_or_else(|| {
        let known: Vec<&str> = functions.iter().map(|var| var.name.name()).collect();
        let hint = match known.len() {
            0 => "define it, or load its file, first.".into(),
            1..=12 => format!("yours are {}.", known.join(", ")),
            _ => format!("yours include {}.", known[..12].join(", ")),
        };
        refusal(format!("there is no function called `{name}` to trace"), hint)
    })
}

fn is_own(var: &Var) -> bool {
    var.builtin.get().is_none() && var.defined_at.borrow().is_some()
}

fn is_function(var: &Var) -> bool {
    !var.is_macro.get() && var.if_loaded().is_some_and(|root| root.is_instance(JavaClass::Fn))
}

fn check_traceable(var: &Var) -> Result<()> {
    let name = var.name.name();
    let (sentence, hint) = if !is_own(var) {
        (format!("`{name}` is built in"), "trace a function of your own that calls it.")
    } else if var.is_macro.get() {
        (format!("`{name}` is a macro"), "`macroexpand-1` shows what a macro does.")
    } else if !is_function(var) {
        (format!("`{name}` is {}", print::brief(&var.root()?)), "name a function made by `defn`.")
    } else {
        return Ok(());
    };
    Err(refusal(format!("{sentence}, and only your own functions can be traced"), hint))
}

fn refusal(sentence: String, hint: impl Into<String>) -> Thrown {
    let exception = Exception::new(JavaClass::IllegalArgumentException, sentence.clone());
    exception.explained(sentence).with_hint(hint).throw()
}
