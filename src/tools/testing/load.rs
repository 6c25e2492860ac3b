//! Loads test files, and notes their tests in source order without running any.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{install, substitute};
use crate::eval::observer::{Event, Sight};
use crate::eval::{Interpreter, Var, Warning};
use crate::source::{SourceFile, Span};
use crate::tools::forms;
use crate::value::{Exception, Keyword, Map, Native, Result, Value};

/// What a file may call to run its own tests. While it loads, these run nothing.
static HELD_BACK: [Native; 5] = [
    substitute("clojure.test", "run-tests", "[& namespaces ]", no_counts),
    substitute("clojure.test", "run-test-var", "[v ]", no_counts),
    substitute("clojure.test", "test-ns", "[ns ]", no_counts),
    substitute("clojure.test", "test-vars", "[vars ]", |_, _| Ok(Value::Nil)),
    substitute("clojure.test", "test-var", "[v ]", |_, _| Ok(Value::Nil)),
];

fn no_counts(_: &'static Native, _: &mut [Value]) -> Result<Value> {
    let counts = ["test", "pass", "fail", "error"].map(|key| (key, Value::Long(0)));
    Ok(Map::with_keywords(counts.into_iter().chain([("type", Value::keyword("summary"))])).into())
}

/// A test as it was defined. One that does not compile has the error instead of a body.
#[derive(Clone)]
pub(crate) struct Test {
    pub(crate) var: Rc<Var>,
    pub(crate) error: Option<Rc<Exception>>,
}

impl Test {
    pub(crate) fn name(&self) -> &str {
        self.var.name.name()
    }
}

/// The vars that the files have defined, any of which may turn out to hold a test.
#[derive(Default)]
struct Definitions {
    /// Each var has the place of its last definition. Its earlier places are empty.
    in_order: Vec<Option<Test>>,
    places: FxHashMap<*const Var, usize>,
    deftests: FxHashMap<*const Var, Span>,
}

pub(crate) struct Loader<'a> {
    lisp: &'a Interpreter,
    definitions: Rc<RefCell<Definitions>>,
    originals: Vec<Value>,
}

impl<'a> Loader<'a> {
    pub(crate) fn new(lisp: &'a Interpreter) -> Result<Loader<'a>> {
        let originals = HELD_BACK.iter().map(|held| install(lisp, held)).collect::<Result<_>>()?;
        let definitions = Rc::new(RefCell::new(Definitions::default()));
        let (seen, host) = (Rc::clone(&definitions), Rc::clone(&lisp.host));
        lisp.observers.borrow_mut().push(Rc::new(move |event| {
            let warning = seen.borrow_mut().see(event);
            warning.inspect(|warning| host.warn(warning));
        }));
        Ok(Loader { lisp, definitions, originals })
    }

    /// Loads the file as `load-file` does, but a `deftest` that does not compile fails alone.
    /// `evaluate` is given each form and its place, and `recover` any other form's error.
    pub(crate) fn load(
        &self,
        file: &Rc<SourceFile>,
        mut evaluate: impl FnMut(&Value, &Span) -> Result<Value>,
        mut recover: impl FnMut(Rc<Exception>) -> Result<()>,
    ) -> Result<()> {
        let lisp = self.lisp;
        let mut visit = |form: &Value, span: &Span| match evaluate(form, span) {
            Ok(_) => Ok(()),
            Err(thrown) => {
                self.blame_test(span, thrown.catch()).or_else(|thrown| recover(thrown.catch()))
            }
        };
        let namespace = vec![(Rc::clone(&lisp.ns_var), lisp.ns_var.get()?)];
        lisp.with_bindings(namespace, || forms::load_with(lisp, file, &mut visit))
    }

    /// Keeps the error with the test that the form at `span` defines, or else throws it.
    fn blame_test(&self, span: &Span, error: Rc<Exception>) -> Result<()> {
        let Definitions { in_order, places, deftests, .. } = &mut *self.definitions.borrow_mut();
        let is_here = |defined: &Span| {
            Rc::ptr_eq(defined.file(), span.file()) && defined.range().start == span.range().start
        };
        let test = (deftests.iter().find(|(_, defined)| is_here(defined)))
            .and_then(|(var, _)| in_order.get_mut(*places.get(var)?)?.as_mut());
        match test {
            Some(test) if error.stop().is_none() => test.error = Some(error),
            _ => return Err(error.rethrow()),
        }
        Ok(())
    }

    /// The tests, in the order of their definitions. From now on `run-tests` works again.
    pub(crate) fn finish(self) -> Result<Vec<Test>> {
        self.lisp.observers.borrow_mut().pop();
        for (held, original) in HELD_BACK.iter().zip(self.originals) {
            self.lisp.var(held.namespace, held.name)?.set_root(original);
        }
        let mut tests = Vec::new();
        for test in self.definitions.take().in_order.into_iter().flatten() {
            let home = self.lisp.find_namespace(test.var.namespace());
            let current = home.and_then(|home| home.own_var(test.name()));
            let has_body = test.var.meta()?.get_keyword(&Keyword::parse("test")).is_some();
            if current.is_some_and(|var| Rc::ptr_eq(&var, &test.var))
                && (has_body || test.error.is_some())
            {
                tests.push(test);
            }
        }
        Ok(tests)
    }
}

impl Definitions {
    /// Notes a definition, and gives a warning if it takes the name of an earlier test.
    fn see(&mut self, event: &Event<'_>) -> Option<Warning> {
        let Sight::Define { var } = event.sight else { return None };
        if var.builtin.get().is_some() {
            return None;
        }
        if let Some(earlier) = self.places.insert(Rc::as_ptr(var), self.in_order.len()) {
            self.in_order[earlier] = None;
        }
        self.in_order.push(Some(Test { var: Rc::clone(var), error: None }));

        let is_deftest = event.macros.last().is_some_and(|last| {
            last.namespace() == "clojure.test" && last.name.name().starts_with("deftest")
        });
        let span = event.span.filter(|_| is_deftest)?;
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
