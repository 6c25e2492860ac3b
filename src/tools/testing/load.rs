//! Loads test files, and notes their tests in source order without running any.

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{install, substitute};
use crate::eval::observer::{Event, Sight};
use crate::eval::{Interpreter, Var, Warning};
use crate::source::{SourceFile, Span};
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
    has_borrowed: bool,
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
        let bindings = vec![
            (Rc::clone(&lisp.ns_var), lisp.ns_var.get()?),
            (lisp.var("clojure.core", "*file*")?, file.name().into()),
        ];
        lisp.with_bindings(bindings, || {
            let mut reader = Interpreter::code_reader(file, true);
            while let Some(form) = reader.read(lisp)? {
                if let Err(thrown) = evaluate(&form, &reader.span()) {
                    self.blame_test(&reader.span(), thrown.catch())
                        .or_else(|thrown| recover(thrown.catch()))?;
                }
            }
            Ok(())
        })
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
    /// A warning, the first time that one of the four builtins might pass for the student's own.
    fn borrowed_builtin(&mut self, event: &Event<'_>) -> Option<Warning> {
        let Sight::Use { var, symbol, is_offered: false, .. } = event.sight else { return None };
        let (name, span) = (var.name.name(), event.span?);
        let is_builtin = var.builtin.get().is_some() && crate::queens::ASSIGNMENT.contains(&name);
        let is_hidden =
            symbol.namespace().is_none() || span.file().name().ends_with("project1.clj");
        (is_builtin && is_hidden && !std::mem::replace(&mut self.has_borrowed, true)).then(|| {
            Warning {
                message: format!(
                    "this is falken's built-in `{name}`, not yours, and the JVM does not have it"
                ),
                span: Some(span.clone()),
                hint: Some(format!(
                    "define your own `{name}`, and take `queens` out of the file that you hand in."
                )),
            }
        })
    }

    fn see(&mut self, event: &Event<'_>) -> Option<Warning> {
        let Sight::Define { var } = event.sight else { return self.borrowed_builtin(event) };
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

/// The files that the suite has loaded. The last may still be loading.
#[derive(Default)]
struct Loaded(RefCell<Vec<PathBuf>>);

static LOAD_FILE: Native = substitute("clojure.core", "load-file", "[name ]", |native, args| {
    let [name] = args else { return Err(native.wrong_arity(args.len())) };
    let path = Path::new(name.as_str().ok_or_else(|| name.is_not("a string"))?);
    let lisp = Interpreter::current();
    let loaded = lisp.state::<Loaded>().0.borrow().clone();
    let beside = loaded.last().map_or(path.to_owned(), |file| file.with_file_name("").join(path));
    let exists = |path| lisp.host.metadata(path).is_ok();
    // The file under test must not be replaced by its namesake in the current folder.
    let is_beside = loaded.contains(&beside) || (!exists(path) && exists(&beside));
    lisp.load(&lisp.read_source(if is_beside { &beside } else { path })?)
});

/// Has `load-file` and `require` look beside `file` for what they do not find.
pub(crate) fn look_beside(lisp: &Interpreter, file: &Path) -> Result<()> {
    lisp.state::<Loaded>().0.borrow_mut().push(file.to_owned());
    let folder = super::suite::folder_of(file).to_owned();
    if !lisp.classpath.borrow().contains(&folder) {
        lisp.classpath.borrow_mut().push(folder);
    }
    install(lisp, &LOAD_FILE).map(drop)
}
