//! Loads test files, and notes their tests in source order without running any.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{substitute, vars_called};
use crate::eval::observer::{Event, EventKind};
use crate::eval::{Interpreter, Namespace, TopLevel, Var, Warning};
use crate::source::{SourceFile, Span};
use crate::tools::errors::if_possible;
use crate::tools::forms;
use crate::value::{Exception, Fault, Keyword, Map, Native, Result, Value, meter};

/// What a file may call to run its own tests. While it loads, these run nothing.
static HELD_BACK: [Native; 5] = [
    substitute("clojure.test", "run-tests", "[& namespaces ]", no_counts),
    substitute("clojure.test", "run-test-var", "[v ]", no_counts),
    substitute("clojure.test", "test-ns", "[ns ]", no_counts),
    substitute("clojure.test", "test-vars", "[vars ]", |_, _| Ok(Value::Nil)),
    substitute("clojure.test", "test-var", "[v ]", |_, _| Ok(Value::Nil)),
];

/// The namespaces from which a file has asked for its tests to be run.
#[derive(Default)]
struct SelfRunning(RefCell<Vec<Rc<Namespace>>>);

fn no_counts(_: &'static Native, _: &mut [Value]) -> Result<Value> {
    let lisp = Interpreter::current();
    lisp.state::<SelfRunning>().0.borrow_mut().push(lisp.current_namespace()?);
    let counts = ["test", "pass", "fail", "error"].map(|key| (key, Value::Long(0)));
    Ok(Map::with_keywords(counts.into_iter().chain([("type", Value::keyword("summary"))])).into())
}

/// A test as it was defined. One that does not compile has the error instead of a body.
#[derive(Clone)]
pub(crate) struct Test {
    pub(crate) var: Rc<Var>,
    pub(crate) error: Option<Rc<Exception>>,
    /// The namespace that has its fixtures.
    pub(crate) home: Rc<Namespace>,
    /// `*ns*` while it runs, if its file runs it from a namespace of its own.
    pub(crate) runs_in: Option<Value>,
}

impl Test {
    pub(crate) fn name(&self) -> &str {
        self.var.name.name()
    }

    pub(crate) fn full_name(&self) -> String {
        self.var.name.to_string()
    }
}

/// The vars that the files have defined, any of which may turn out to hold a test.
#[derive(Default)]
struct Definitions {
    /// Each var has the place of its last definition. Its earlier places are empty.
    in_order: Vec<Option<Rc<Var>>>,
    places: FxHashMap<*const Var, usize>,
    deftests: FxHashMap<*const Var, Span>,
    errors: FxHashMap<*const Var, Rc<Exception>>,
    /// The files that did not load.
    abandoned: Vec<Rc<SourceFile>>,
}

pub(crate) struct Loader<'a> {
    lisp: &'a Interpreter,
    /// The vars that are held back, with their own values.
    originals: Vec<(Rc<Var>, Value)>,
}

impl<'a> Loader<'a> {
    pub(crate) fn new(lisp: &'a Interpreter) -> Result<Loader<'a>> {
        let mut originals = Vec::new();
        for held in &HELD_BACK {
            for var in vars_called(lisp, held.namespace, held.name)? {
                originals.push((Rc::clone(&var), var.root()?));
                var.set_root(Value::Native(held));
            }
        }
        let (seen, host) = (lisp.state::<RefCell<Definitions>>(), Rc::clone(&lisp.host));
        lisp.observers.borrow_mut().push(Rc::new(move |event| {
            let warning = seen.borrow_mut().see(event);
            warning.inspect(|warning| host.warn(warning));
        }));
        Ok(Loader { lisp, originals })
    }

    /// The tests of `homes`, in the order of their definitions. From now on `run-tests` works again.
    pub(crate) fn finish(self, homes: &[Rc<Namespace>]) -> Result<Vec<Test>> {
        self.originals.into_iter().for_each(|(var, original)| var.set_root(original));
        let definitions = self.lisp.state::<RefCell<Definitions>>().take();
        let self_running = self.lisp.state::<SelfRunning>().0.take();
        let mut tests = Vec::new();
        for home in homes {
            let runs_in =
                self_running.iter().find(|it| it.name == home.name).cloned().map(Value::from);
            for var in home.own_vars().into_iter().filter(|var| var.builtin.get().is_none()) {
                let error = definitions.errors.get(&Rc::as_ptr(&var)).cloned();
                let is_abandoned = var.defined_at.borrow().as_ref().is_some_and(|span| {
                    definitions.abandoned.iter().any(|file| Rc::ptr_eq(file, span.file()))
                });
                if !is_abandoned && (error.is_some() || has_body(&var)?) {
                    tests.push(Test {
                        var,
                        error,
                        home: Rc::clone(home),
                        runs_in: runs_in.clone(),
                    });
                }
            }
        }
        // A test that `intern` made has no place.
        let place = |test: &Test| definitions.places.get(&Rc::as_ptr(&test.var)).copied();
        tests.sort_by_cached_key(|test| (place(test).unwrap_or(usize::MAX), test.full_name()));
        Ok(tests)
    }
}

fn has_body(var: &Var) -> Result<bool> {
    Ok(var.meta()?.get_keyword(&Keyword::parse("test")).is_some_and(Value::is_truthy))
}

/// Loads a file as `load-file` does, but a `deftest` that does not compile fails alone. `evaluate`
/// is given each form and its place, and `recover` any other form's error. If that is passed on,
/// the file has no tests.
pub(crate) fn load_file(
    lisp: &Interpreter,
    file: &Rc<SourceFile>,
    mut evaluate: impl FnMut(&Value, &Span) -> Result<Value>,
    mut recover: impl FnMut(Rc<Exception>) -> Result<()>,
) -> Result<()> {
    let mut visit = |form: &Value, span: &Span| {
        let Err(thrown) = evaluate(form, span) else { return Ok(()) };
        let error = thrown.catch();
        if error.stop().is_none() && blame_tests(lisp, form, span, &error)? {
            return Ok(());
        }
        recover(error)
    };
    let namespace = vec![(Rc::clone(&lisp.ns_var), lisp.ns_var.get()?)];
    lisp.with_bindings(namespace, || forms::load_with(lisp, file, &mut visit)).inspect_err(|_| {
        lisp.state::<RefCell<Definitions>>().borrow_mut().abandoned.push(Rc::clone(file));
    })
}

/// Keeps the error with the tests that the form was to define, and says whether there are any.
fn blame_tests(
    lisp: &Interpreter,
    form: &Value,
    span: &Span,
    error: &Rc<Exception>,
) -> Result<bool> {
    if let Fault::Compile(_) = error.fault {
        rehearse(lisp, form, span)?;
    }
    let definitions = lisp.state::<RefCell<Definitions>>();
    let mut tests: Vec<_> = {
        let Definitions { in_order, places, deftests, .. } = &*definitions.borrow();
        let is_here = |defined: &Span| {
            Rc::ptr_eq(defined.file(), span.file()) && span.range().contains(&defined.range().start)
        };
        let here = deftests.iter().filter(|(_, defined)| is_here(defined));
        here.filter_map(|(var, _)| in_order.get(*places.get(var)?)?.clone()).collect()
    };
    if tests.len() > 1 {
        tests.retain(|var| !has_body(var).map_err(|thrown| thrown.catch()).unwrap_or(false));
    }
    let blamed = tests.iter().map(|var| (Rc::as_ptr(var), Rc::clone(error)));
    definitions.borrow_mut().errors.extend(blamed);
    Ok(!tests.is_empty())
}

/// Analyses a form past its errors, so that the tests in it are seen.
fn rehearse(lisp: &Interpreter, form: &Value, span: &Span) -> Result<()> {
    match if_possible(lisp.rehearse(form, span))? {
        Some(TopLevel::Parts(parts)) => {
            parts.iter().try_for_each(|part| meter::nested(|| rehearse(lisp, part, span)))
        }
        _ => Ok(()),
    }
}

impl Definitions {
    /// Notes a definition, and gives a warning if it takes the name of an earlier test.
    fn see(&mut self, event: &Event<'_>) -> Option<Warning> {
        let EventKind::Define { var } = event.kind else { return None };
        if var.builtin.get().is_some() {
            return None;
        }
        if let Some(earlier) = self.places.insert(Rc::as_ptr(var), self.in_order.len()) {
            self.in_order[earlier] = None;
        }
        self.in_order.push(Some(Rc::clone(var)));
        self.errors.remove(&Rc::as_ptr(var));

        let is_deftest = event.macros.last().is_some_and(|last| {
            last.namespace() == "clojure.test" && matches!(last.name.name(), "deftest" | "deftest-")
        });
        let is_property = event.macros.iter().any(|it| it.name.name() == "defspec");
        let span = event.span.filter(|_| is_deftest || is_property)?;
        let earlier = self.deftests.insert(Rc::as_ptr(var), span.clone())?;
        // A file that is loaded twice repeats nothing.
        let is_same =
            earlier.range() == span.range() && earlier.file().text() == span.file().text();
        (!is_same).then(|| Warning {
            message: format!(
                "two tests are called `{}`, so the one at {earlier} never runs",
                var.name.name()
            ),
            span: Some(span.clone()),
            hint: Some("give each test a name of its own.".into()),
        })
    }
}
