//! Loads the instructor's files and a submission into one sealed interpreter.

use std::cell::{Cell, OnceCell, RefCell};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::assignment::{Assignment, Wanted};
use super::names::Names;
use super::powers;
use super::sandbox::Sandbox;
use super::submission::Code;
use crate::eval::seal::Seal;
use crate::eval::{Interpreter, Var};
use crate::library;
use crate::library::namespaces::classpath::path_of;
use crate::library::namespaces::require::{Request, forget, is_loaded};
use crate::source::{SourceFile, Span};
use crate::tools::errors::{if_possible, refusal, root_cause};
use crate::tools::files::{file_name, is_source};
use crate::tools::project::declared_namespace;
use crate::tools::testing::load::{Loader, Test, load_file};
use crate::value::{Exception, Fault, Map, Result, Symbol, Value};

type Evaluator = fn(&Interpreter, &Rc<SourceFile>) -> Result<Value>;
type Outcome = std::result::Result<(), Rc<Exception>>;

pub(crate) struct Exam {
    pub(crate) assignment: Rc<Assignment>,
    pub(super) sandbox: Rc<Sandbox>,
    /// There is none while the roster is made.
    code: RefCell<Option<Code>>,
    /// Takes the place of evaluation for the submission's files.
    pub(crate) evaluator: Cell<Option<Evaluator>>,
    pub(super) test_files: Vec<Rc<SourceFile>>,
    /// What became of each trusted file that has begun to load, by its text.
    outcomes: RefCell<FxHashMap<String, Outcome>>,
    /// `*ns*`, as the trusted file that is loading has left it.
    pub(super) namespace: RefCell<Value>,
    pub(super) is_loading_tests: Cell<bool>,
    /// The first error in a definition of the tests' that lacks a name.
    pub(super) broken_helper: RefCell<Option<Rc<Exception>>>,
    /// The first error in loading a namespace of the submission's.
    pub(super) broken_code: RefCell<Option<Rc<Exception>>>,
    pub(super) wanted: RefCell<Wanted>,
}

impl Exam {
    /// An interpreter within the limits, and with nothing that the JVM lacks.
    pub(crate) fn interpreter(
        assignment: &Rc<Assignment>,
        code: Option<&Code>,
    ) -> Result<Rc<Interpreter>> {
        let sandbox = Rc::new(Sandbox::new(Rc::clone(assignment), code));
        let mut parts = library::parts();
        parts.retain(|part| !part.is_extra());
        let lisp = Interpreter::with_seal(parts, sandbox.clone(), Some(Seal::default()))?;
        lisp.budget.limit_memory(assignment.spec.limits.memory);
        lisp.state::<library::java::MemoryLimit>().0.set(assignment.spec.limits.memory);
        lisp.budget.scrutiny.is_on.set(true);
        lisp.classpath.replace(code.map_or_else(Code::usual_classpath, Code::classpath));
        lisp.loader.set(Some(load_any));

        let names = lisp.state::<Names>();
        names.required.replace(assignment.spec.required.iter().map(|it| it.name.clone()).collect());
        if assignment.wanted.namespaces.is_empty() {
            names.open.borrow_mut().insert("user".into());
        }
        powers::grant(&names);
        lisp.seal.as_ref().inspect(|seal| _ = seal.names.set(names.clone()));
        let test_files =
            assignment.test_files.iter().map(|it| SourceFile::trusted(&it.name, &it.text));
        let exam = Exam {
            assignment: Rc::clone(assignment),
            sandbox,
            code: RefCell::new(code.cloned()),
            evaluator: Cell::new(None),
            test_files: test_files.collect(),
            outcomes: RefCell::default(),
            namespace: RefCell::default(),
            is_loading_tests: Cell::new(false),
            broken_helper: RefCell::default(),
            broken_code: RefCell::default(),
            wanted: RefCell::default(),
        };
        let _ = lisp.state::<OnceCell<Rc<Exam>>>().set(Rc::new(exam));
        lisp.run(|| Ok(names.home("user")))?;
        Ok(lisp)
    }

    pub(crate) fn of(lisp: &Interpreter) -> Rc<Exam> {
        Rc::clone(lisp.state::<OnceCell<Rc<Exam>>>().get().expect("`Exam::interpreter` made it"))
    }

    /// Loads the files of the submission that the tests take for loaded.
    pub(super) fn load_submission(&self, lisp: &Interpreter) -> Result<()> {
        let code = self.code.borrow().clone();
        let mut files = code.iter().flat_map(|code| &code.files);
        files.try_for_each(|file| lisp.load(&lisp.read_source(Path::new(file))?).map(drop))
    }

    /// Loads all of the submission that the tests would.
    pub(crate) fn load_code(&self, lisp: &Interpreter) -> Result<()> {
        self.load_submission(lisp)?;
        self.assignment.wanted.namespaces.iter().try_for_each(|name| {
            let request = Request { name: Symbol::new(None, name), options: Vec::new() };
            self.require_submitted(lisp, &request).map(drop)
        })
    }

    /// Loads every test file, and gives the tests of the roster. A file that fails has none.
    pub(crate) fn tests(&self, lisp: &Interpreter, loader: Loader<'_>) -> Result<Vec<Test>> {
        self.test_files
            .iter()
            .try_for_each(|file| if_possible(self.load_tests(lisp, file)).map(drop))?;
        let mut tests = loader.finish(&lisp.state::<Names>().homes())?;
        tests.retain(|test| {
            self.assignment.roster.iter().any(|it| it.full_name == test.full_name())
        });
        Ok(tests)
    }

    /// Makes way for another submission. What has been compiled keeps the vars of the last.
    pub(crate) fn change_to(&self, lisp: &Interpreter, code: &Code) -> Result<()> {
        let is_kept = |name: &str| {
            self.provided_namespace(name).is_some()
                || lisp.library.iter().any(|it| it.namespace() == name)
        };
        let names: Vec<_> =
            lisp.namespaces.borrow().keys().filter(|it| !is_kept(it)).cloned().collect();
        names.iter().for_each(|name| forget(lisp, name));
        let user = lisp.namespace("user");
        user.refer_all(&lisp.core);
        lisp.classpath.replace(code.classpath());
        self.sandbox.change_to(code);
        self.code.replace(Some(code.clone()));
        lisp.ns_var.set(user.into())
    }

    /// What has been printed since this was last called.
    pub(crate) fn take_printed(&self) -> String {
        self.sandbox.take_printed()
    }

    /// Loads a test file, unless another has required it.
    pub(super) fn load_tests(&self, lisp: &Interpreter, file: &Rc<SourceFile>) -> Result<()> {
        self.load_once(lisp, file, false)
    }

    fn load_once(
        &self,
        lisp: &Interpreter,
        file: &Rc<SourceFile>,
        is_provided: bool,
    ) -> Result<()> {
        let known = self.outcomes.borrow().get(file.text()).cloned();
        let outcome = known.unwrap_or_else(|| {
            self.outcomes.borrow_mut().insert(file.text().to_owned(), Ok(()));
            let names = lisp.state::<Names>();
            let outer = (
                names.is_loading_provided.replace(is_provided),
                self.is_loading_tests.replace(!is_provided),
                self.namespace.take(),
            );
            let outcome = self.evaluate_trusted(lisp, file).map_err(|thrown| thrown.catch());
            names.is_loading_provided.set(outer.0);
            self.is_loading_tests.set(outer.1);
            self.namespace.replace(outer.2);
            self.outcomes.borrow_mut().insert(file.text().to_owned(), outcome.clone());
            outcome
        });
        outcome.map_err(Exception::rethrow)
    }

    /// Whatever the submission does between two forms, the next is read and compiled as written.
    fn evaluate_trusted(&self, lisp: &Interpreter, file: &Rc<SourceFile>) -> Result<()> {
        self.namespace.replace(lisp.ns_var.get()?);
        let usual = [
            ("*data-readers*", Map::default().into()),
            ("*default-data-reader-fn*", Value::Nil),
            ("*assert*", Value::True),
        ];
        let settings =
            usual.into_iter().map(|(name, value)| Ok((lisp.var("clojure.core", name)?, value)));
        let settings: Vec<(Rc<Var>, Value)> = settings.collect::<Result<_>>()?;
        let evaluate = |form: &Value, span: &Span| {
            let bindings = lisp.bindings.borrow().clone();
            let value = lisp.eval_as(true, form, Some(span)).map_err(|thrown| thrown.catch());
            lisp.bindings.replace(bindings);
            lisp.ns_var.set(self.namespace.borrow().clone())?;
            settings.iter().try_for_each(|(var, value)| var.set(value.clone()))?;
            value.map_err(Exception::rethrow)
        };
        let recover = |error: Rc<Exception>| {
            if lacks_a_name(&error) {
                // Only the tests that need this form fail.
                self.broken_helper.borrow_mut().get_or_insert(error);
            } else if self.code.borrow().is_some() || error.stop().is_some() {
                // With no submission much fails, and the tests must still be found.
                return Err(error.rethrow());
            }
            Ok(())
        };
        lisp.with_bindings(settings.clone(), || load_file(lisp, file, evaluate, recover))
    }

    fn test_namespace(&self, name: &str) -> Option<&Rc<SourceFile>> {
        self.test_files.iter().find(|file| declared_namespace(file.text()) == Some(name))
    }

    /// The provided file that has this namespace, on the classpath or not.
    fn provided_namespace(&self, name: &str) -> Option<PathBuf> {
        let path = path_of(name);
        let (spec, bare) = (&self.assignment.spec, |file: &Path| file.with_extension(""));
        let own = spec.provided.iter().filter(|file| bare(&file.path).ends_with(&path));
        let in_jars = spec.library_files.iter().filter(|file| bare(&file.path) == Path::new(&path));
        own.chain(in_jars).map(|file| &file.path).find(|file| is_source(file)).cloned()
    }

    pub(super) fn is_trusted_namespace(&self, name: &str) -> bool {
        self.test_namespace(name).is_some() || self.provided_namespace(name).is_some()
    }

    /// Loads the namespace if it is the instructor's, whatever the submission has of that name.
    pub(super) fn load_trusted_namespace(&self, lisp: &Interpreter, name: &str) -> Result<bool> {
        if let Some(path) = self.provided_namespace(name) {
            return lisp.load(&lisp.read_source(&path)?).map(|_| true);
        }
        self.test_namespace(name)
            .map_or(Ok(false), |file| self.load_tests(lisp, file).map(|()| true))
    }

    /// Requires a namespace of the submission's, and says whether there is a submission.
    pub(super) fn require_submitted(&self, lisp: &Interpreter, request: &Request) -> Result<bool> {
        let name = request.name.name();
        let Some(code) = self.code.borrow().clone() else {
            let wanted = &mut self.wanted.borrow_mut().namespaces;
            if !wanted.iter().any(|known| known == name) && !name.starts_with("clojure.") {
                wanted.push(name.to_owned());
            }
            return Ok(false);
        };
        let is_loading_tests = self.is_loading_tests.replace(false);
        let loaded = match code.misplaced.iter().find(|(namespace, _)| namespace == name) {
            Some((_, file)) if !is_loaded(lisp, name) => {
                lisp.read_source(Path::new(file)).and_then(|file| lisp.load(&file)).map(drop)
            }
            _ => Ok(()),
        };
        let loaded = loaded.and_then(|()| {
            if self.assignment.wanted.namespaces.iter().any(|it| it == name)
                && !is_loaded(lisp, name)
            {
                self.check_supplied(lisp, name)?;
            }
            Request { name: request.name.clone(), options: Vec::new() }.fulfil()
        });
        self.is_loading_tests.set(is_loading_tests);
        loaded.map(|()| true).map_err(|thrown| {
            let error = thrown.catch();
            self.broken_code.borrow_mut().get_or_insert(Rc::clone(&error));
            error.rethrow()
        })
    }

    fn check_supplied(&self, lisp: &Interpreter, name: &str) -> Result<()> {
        let path = path_of(name);
        match library::namespaces::classpath::find(lisp, &path) {
            Some(_) => Ok(()),
            None => Err(refusal(
                format!("the tests require `{name}`, and no file of yours has that namespace"),
                format!(
                    "start your code with (ns {name}). In a project, its file is src/{path}.clj."
                ),
            )),
        }
    }

    /// `load-file` in a test. A name that is not the instructor's stands for the submission.
    pub(super) fn load_named(&self, lisp: &Interpreter, path: &Path) -> Result<Value> {
        let (name, here) = (file_name(path), lisp.current_namespace()?);
        if let Some(file) = self.test_files.iter().find(|file| file.name() == name) {
            return self.load_tests(lisp, file).map(Value::from);
        }
        let mut provided = self.assignment.spec.provided.iter().map(|file| &file.path);
        if let Some(path) = provided.find(|file| file_name(file) == name) {
            return lisp.load(&lisp.read_source(path)?);
        }
        self.wanted.borrow_mut().files.push(name);
        // It has been loaded into `user` already.
        if here.name != "user" && lisp.state::<Names>().open.borrow_mut().insert(here.name.clone())
        {
            self.load_submission(lisp)?;
        }
        Ok(Value::Nil)
    }
}

/// Whether a trusted form does not compile, for a name that the submission should have.
fn lacks_a_name(error: &Exception) -> bool {
    matches!(&error.fault, Fault::Compile(Some(span)) if span.is_trusted())
        && matches!(root_cause(error).fault, Fault::Unresolved { .. })
}

/// Takes the place of evaluation: a provided file is trusted, whoever asks for it.
fn load_any(lisp: &Interpreter, file: &Rc<SourceFile>) -> Result<Value> {
    let exam = Exam::of(lisp);
    if exam.sandbox.provided(Path::new(file.name())).is_none() {
        return exam
            .evaluator
            .get()
            .map_or_else(|| lisp.evaluate_all(file, true), |it| it(lisp, file));
    }
    exam.load_once(lisp, &SourceFile::trusted(file.name(), file.text()), true).map(Value::from)
}
