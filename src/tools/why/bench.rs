//! An interpreter in which the learner's functions and the reference's can stand in for each other.
//!
//! As soon as a function is defined, its var gets a switch in its place. So even code that keeps
//! the function in a map goes through the switch, which records the call and picks who answers.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::data::Data;
use crate::eval::observer::EventKind;
use crate::eval::{Interpreter, Namespace, Var};
use crate::reader::syntax::Parser;
use crate::source::{SourceFile, Span};
use crate::tools::errors::root_cause;
use crate::tools::forms::for_each_form;
use crate::tools::grade::exam::Exam;
use crate::tools::testing::callback;
use crate::value::error::Stop;
use crate::value::{Exception, Fault, JavaClass, Result, Symbol, Value};

/// Steps end a loop at the same place on any machine.
const STEPS_FOR_A_DEFINITION: u64 = 20_000_000;
const STEPS_FOR_OTHER_FORMS: u64 = 20_000;
/// How many calls one run keeps of each function.
const MAX_EVENTS: usize = 250;

#[derive(Clone, Copy, PartialEq, Default)]
pub(super) enum Side {
    #[default]
    Learner,
    Reference,
}

/// A var, and its own value.
type Definition = (Rc<Var>, Value);

/// A function that either side has defined.
pub(super) struct Function {
    pub(super) name: String,
    /// Whether the assignment asks for it. Any other is a helper.
    pub(super) is_required: bool,
    pub(super) is_macro: Cell<bool>,
    /// By side.
    definitions: [RefCell<Option<Definition>>; 2],
    recorded: Cell<usize>,
}

impl Function {
    pub(super) fn var(&self, side: Side) -> Option<Rc<Var>> {
        self.definitions[side as usize].borrow().as_ref().map(|it| Rc::clone(&it.0))
    }

    fn value(&self, side: Side) -> Option<Value> {
        self.definitions[side as usize].borrow().as_ref().map(|it| it.1.clone())
    }
}

/// One call that went through a switch.
#[derive(Clone)]
pub(super) struct Event {
    pub(super) function: usize,
    pub(super) arguments: Vec<Value>,
    /// The index of the event that was under way.
    pub(super) parent: Option<usize>,
    pub(super) result: Option<Value>,
}

/// Whose required functions answer.
#[derive(Clone, Copy, PartialEq, Default)]
pub(super) enum Cast {
    /// Each side's own.
    #[default]
    Own,
    /// The learner's for this one, and the reference's for the others.
    Only(usize),
}

#[derive(Default)]
pub(super) struct Bench {
    pub(super) functions: RefCell<Vec<Rc<Function>>>,
    pub(super) required: RefCell<Vec<String>>,
    loading: Cell<Side>,
    pub(super) cast: Cell<Cast>,
    /// The calls so far, while they are recorded.
    events: RefCell<Option<Vec<Event>>>,
    under_way: Cell<Option<usize>>,
    /// The vars that the form which is loading defines.
    defined: RefCell<Vec<Rc<Var>>>,
    /// Every var that the reference, or else the learner, has defined.
    pub(super) vars: RefCell<Vec<Rc<Var>>>,
    /// The first error in a form of the learner's that defines nothing.
    pub(super) passed_over: RefCell<Option<Rc<Exception>>>,
    reference_files: RefCell<Vec<Rc<SourceFile>>>,
    reference_namespaces: RefCell<FxHashMap<compact_str::CompactString, Rc<Namespace>>>,
}

/// Why code gave no value.
pub(super) enum Mishap {
    Threw(Rc<Exception>),
    RanOut,
}

impl Bench {
    /// Loads one side's code. A form that defines nothing may fail or loop, and is passed over.
    pub(super) fn load(lisp: &Interpreter, side: Side) -> Result<()> {
        let (bench, exam) = (lisp.state::<Bench>(), Exam::of(lisp));
        bench.loading.set(side);
        bench.passed_over.take();
        bench.required.replace(exam.assignment.names());
        exam.evaluator.set(Some(evaluate));
        let seen = Rc::clone(&bench);
        lisp.observers.borrow_mut().push(Rc::new(move |event| {
            if let EventKind::Define { var } = event.kind
                && !var.is_sealed.get()
            {
                seen.defined.borrow_mut().push(Rc::clone(var));
                Interpreter::current().budget.steps_left.set(Some(STEPS_FOR_A_DEFINITION));
            }
        }));
        let loaded = exam.load_code(lisp).map_err(|thrown| thrown.catch());
        lisp.observers.borrow_mut().pop();
        // `defmethod` needed the multimethods themselves.
        bench
            .vars
            .borrow()
            .clone()
            .iter()
            .try_for_each(|var| bench.switch(var, JavaClass::MultiFn))?;
        if side == Side::Reference {
            bench.reference_namespaces.replace(lisp.namespaces.borrow().clone());
        }
        loaded.map_err(Exception::rethrow)
    }

    pub(super) fn function(&self, index: usize) -> Rc<Function> {
        Rc::clone(&self.functions.borrow()[index])
    }

    /// The indexes of the required functions, in the order of their definitions.
    pub(super) fn subjects(&self) -> Vec<usize> {
        (0..self.functions.borrow().len())
            .filter(|&index| self.function(index).is_required)
            .collect()
    }

    pub(super) fn is_reference(&self, span: &Span) -> bool {
        self.reference_files.borrow().iter().any(|file| Rc::ptr_eq(file, span.file()))
    }

    /// Puts a switch in the var, if it holds an instance of `class`.
    fn switch(self: &Rc<Self>, var: &Rc<Var>, class: JavaClass) -> Result<()> {
        let (value, side, name) = (var.root()?, self.loading.get(), var.name.name());
        let is_ours = var
            .defined_at
            .borrow()
            .as_ref()
            .is_none_or(|it| self.is_reference(it) == (side == Side::Reference));
        let is_required =
            self.required.borrow().iter().map(|it| Symbol::parse(it)).any(|it| {
                it.name() == name && it.namespace().is_none_or(|it| it == var.namespace())
            });
        let is_wanted = is_required || side == Side::Learner && !var.is_macro.get();
        // A protocol finds its functions by their identity.
        if !is_ours
            || !is_wanted
            || !value.is_instance(class)
            || matches!(value, Value::Object(_)) != (class == JavaClass::MultiFn)
        {
            return Ok(());
        }
        let known = self
            .functions
            .borrow()
            .iter()
            .position(|it| it.name == name && it.is_required == is_required);
        let index = known.unwrap_or_else(|| {
            let (is_macro, definitions, recorded) = Default::default();
            self.functions.borrow_mut().push(Rc::new(Function {
                name: name.into(),
                is_required,
                is_macro,
                definitions,
                recorded,
            }));
            self.functions.borrow().len() - 1
        });
        let function = self.function(index);
        function.is_macro.update(|so_far| so_far || var.is_macro.get());
        function.definitions[side as usize].replace(Some((Rc::clone(var), value.clone())));
        let bench = Rc::downgrade(self);
        var.set_root(callback(move |args| {
            bench.upgrade().map_or(Ok(Value::Nil), |it| it.call(index, &value, args))
        }));
        Ok(())
    }

    fn call(&self, index: usize, own: &Value, args: &mut [Value]) -> Result<Value> {
        let function = self.function(index);
        let side = match self.cast.get() {
            Cast::Only(tried) if function.is_required => {
                Some(if tried == index { Side::Learner } else { Side::Reference })
            }
            _ => None,
        };
        // The learner may have added an arity of their own.
        let takes =
            |it: &Value| !matches!(it, Value::Closure(closure) if !closure.accepts(args.len()));
        let chosen = side
            .and_then(|side| function.value(side).filter(|it| side == Side::Learner || takes(it)));
        let answering = chosen.as_ref().unwrap_or(own);
        let parent = self.under_way.get();
        let place =
            self.events.borrow_mut().as_mut().filter(|_| function.recorded.get() < MAX_EVENTS).map(
                |events| {
                    function.recorded.update(|count| count + 1);
                    events.push(Event {
                        function: index,
                        arguments: args.to_vec(),
                        parent,
                        result: None,
                    });
                    events.len() - 1
                },
            );
        self.under_way.set(place.or(parent));
        let result = answering.call(args);
        self.under_way.set(parent);
        if let (Some(place), Some(events), Ok(value)) =
            (place, self.events.borrow_mut().as_mut(), &result)
            && let Some(event) = events.get_mut(place)
        {
            event.result = Some(value.clone());
        }
        result
    }

    /// What `work` gives, and the calls that it makes.
    pub(super) fn recording<T>(&self, work: impl FnOnce() -> T) -> (T, Vec<Event>) {
        self.functions.borrow().iter().for_each(|it| it.recorded.set(0));
        self.events.replace(Some(Vec::new()));
        self.under_way.set(None);
        (work(), self.events.take().unwrap_or_default())
    }

    /// How many calls have been recorded so far.
    pub(super) fn events_so_far(&self) -> usize {
        self.events.borrow().as_ref().map_or(0, Vec::len)
    }

    /// Evaluates code where one side's function is at home, and with that side's namespaces.
    pub(super) fn evaluate(
        &self,
        lisp: &Interpreter,
        side: Side,
        function: usize,
        code: &str,
    ) -> Result<Value> {
        let var = self.function(function).var(side);
        let theirs = self.reference_namespaces.borrow().clone();
        let before = (side == Side::Reference).then(|| lisp.namespaces.replace(theirs));
        let home = lisp.namespace(var.as_ref().map_or("user", |it| it.namespace()));
        let value = lisp.with_bindings(vec![(Rc::clone(&lisp.ns_var), home.into())], || {
            lisp.evaluate_all(&SourceFile::new("", code), false)
        });
        if let Some(before) = before {
            self.reference_namespaces.replace(lisp.namespaces.replace(before));
        }
        value
    }

    /// The value as data. A function is written by a name that both sides have, or else as a test has it.
    pub(super) fn data(&self, value: &Value) -> Result<Data> {
        let lisp = Interpreter::current();
        let kept = &Exam::of(&lisp).assignment.spec.handout.keep;
        let is_shared = |var: &Var| {
            let name = var.name.name();
            let is_secret =
                var.defined_at.borrow().as_ref().is_some_and(|it| self.is_reference(it));
            !is_secret
                || self
                    .required
                    .borrow()
                    .iter()
                    .chain(kept)
                    .any(|it| Symbol::parse(it).name() == name)
        };
        let holds = |var: &&Rc<Var>, value: &Value| {
            var.if_loaded().is_some_and(|it| it.is_identical(value))
        };
        Data::of(value, &|value| {
            let named = self
                .vars
                .borrow()
                .iter()
                .find(|var| holds(var, value) && is_shared(var))
                .map(|it| it.name.name().to_owned());
            named.or_else(|| match value {
                Value::Native(it) if it.namespace == "clojure.core" => Some(it.name.into()),
                Value::Native(it) => (!it.namespace.starts_with("falken"))
                    .then(|| format!("{}/{}", it.namespace, it.name)),
                Value::Closure(it) => match &it.lambda.span {
                    Some(span) => Some(
                        span.text().split_whitespace().collect::<Vec<_>>().join(" "),
                    )
                    .filter(|text| {
                        let head = Parser::new(text, 0)
                            .next()
                            .and_then(|it| it.ok())
                            .map(|form| text.starts_with('#') || form.head(text) == Some("fn"));
                        it.captures.is_empty() && !self.is_reference(span) && head == Some(true)
                    }),
                    None => lisp
                        .core
                        .own_var(it.lambda.name.name())
                        .filter(|_| it.captures.is_empty())
                        .map(|it| it.name.name().into()),
                },
                _ => None,
            })
        })
    }
}

/// Runs `work` for at most this many steps, and gives those that it took too. It fails only when
/// all must end.
pub(super) fn limited<T>(
    lisp: &Interpreter,
    steps: Option<u64>,
    work: impl FnOnce() -> Result<T>,
) -> Result<(std::result::Result<T, Mishap>, u64)> {
    let (budget, bindings) = (&lisp.budget, lisp.bindings.borrow().clone());
    let outer = budget.steps_left.replace(steps);
    budget.signal.ring();
    let result = work().map_err(|thrown| thrown.catch());
    let left = budget.steps_left.replace(outer);
    lisp.bindings.replace(bindings);
    if budget.signal.raised() == Some(Stop::TimeLimit) {
        return Err(Fault::Stop(Stop::TimeLimit).throw());
    }
    budget.recover();
    let result = result.map_err(|error| match root_cause(&error).fault {
        Fault::Stop(Stop::StepLimit) | Fault::OutOfMemory => Mishap::RanOut,
        _ => Mishap::Threw(error),
    });
    Ok((result, steps.zip(left).map_or(0, |(steps, left)| steps.saturating_sub(left))))
}

/// Takes the place of evaluation for either side's files.
fn evaluate(lisp: &Interpreter, file: &Rc<SourceFile>) -> Result<Value> {
    let bench = lisp.state::<Bench>();
    if bench.loading.get() == Side::Reference {
        bench.reference_files.borrow_mut().push(Rc::clone(file));
    }
    for_each_form(lisp, file, &mut |form, span| {
        let is_naming = form.is_seq()
            && matches!(
                form.first()?.as_symbol().map(Symbol::name),
                Some("ns" | "require" | "use" | "load-file")
            );
        let steps = if is_naming { STEPS_FOR_A_DEFINITION } else { STEPS_FOR_OTHER_FORMS };
        let outer = bench.defined.take();
        let (result, _) = limited(lisp, Some(steps), || lisp.eval_at(form, Some(span)))?;
        let defined = bench.defined.replace(outer);
        match result {
            Err(Mishap::Threw(error)) if is_naming || matches!(error.fault, Fault::Compile(_)) => {
                return Err(error.rethrow());
            }
            Err(Mishap::Threw(error)) if bench.loading.get() == Side::Learner => {
                _ = bench.passed_over.borrow_mut().get_or_insert(error)
            }
            _ => {}
        }
        defined.iter().try_for_each(|var| bench.switch(var, JavaClass::Fn))?;
        bench.vars.borrow_mut().extend(defined);
        Ok(())
    })?;
    Ok(Value::Nil)
}
