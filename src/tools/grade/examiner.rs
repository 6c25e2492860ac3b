//! The interpreter of the tests: it loads them, with or without a submission to test.

use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::Duration;

use super::assignment::Assignment;
use super::border::Border;
use super::mirror::Mirror;
use super::rules::{self, Written};
use super::sandbox;
use crate::eval::{Host, Interpreter};
use crate::report;
use crate::source::SourceFile;
use crate::tools::files::folder_of;
use crate::tools::testing::load::{Loader, Test};
use crate::tools::testing::{install, substitute};
use crate::value::error::Stop;
use crate::value::{Exception, Fault, Native, Result, Value};

/// A tight limit for the students should not keep the instructor's own files from loading.
const ROSTER_TIME: Duration = Duration::from_secs(60);

/// A test file in the course's form starts by loading the submission, which is loaded already, and
/// must never be loaded here.
static LOAD_FILE: Native =
    substitute("clojure.core", "load-file", "[name ]", |_, _| Ok(Value::Nil));

/// Lets the tests read data files, from the folder of the first test file.
struct Desk(PathBuf);

impl Host for Desk {
    fn read_file(&self, path: &Path) -> io::Result<Vec<u8>> {
        crate::system::read_file(&self.0.join(path))
    }
}

pub(super) fn interpreter(assignment: &Assignment) -> Result<Rc<Interpreter>> {
    let first = assignment.spec.tests.files.first();
    let desk = Desk(first.map(|file| folder_of(file).to_owned()).unwrap_or_default());
    let lisp = sandbox::interpreter(Rc::new(desk), &assignment.spec.limits)?;
    // A solution that lies beside the tests must not pass for the submission.
    lisp.classpath.take();
    lisp.run(|| install(&lisp, &LOAD_FILE))?;
    Ok(lisp)
}

pub(super) struct Loaded {
    pub(super) tests: Vec<Test>,
    /// The first error outside a test. The forms after it were still evaluated.
    pub(super) error: Option<Rc<Exception>>,
}

pub(super) fn load(
    assignment: &Assignment,
    lisp: &Rc<Interpreter>,
    border: Option<Border>,
) -> Result<Loaded> {
    let files = sources(assignment);
    let taken = files.iter().flat_map(rules::definitions).map(|written| written.name).collect();
    let required = assignment.spec.required.iter().map(|required| required.name.clone()).collect();
    let mirror = Mirror { tests: Rc::clone(lisp), border, taken, required };
    let (loader, mut first_error) = (Loader::new(lisp)?, None);
    for file in &files {
        loader.load(
            file,
            |form, span| {
                // A name that cannot be brought over is an error where it is used.
                let _ = mirror.prepare(form).map_err(|thrown| thrown.catch());
                lisp.eval_at(form, Some(span))
            },
            |error| match error.stop() {
                None | Some(Stop::Exit(_)) => Ok(_ = first_error.get_or_insert(error)),
                Some(_) => Err(error.rethrow()),
            },
        )?;
    }
    Ok(Loaded { tests: loader.finish()?, error: first_error })
}

fn sources(assignment: &Assignment) -> Vec<Rc<SourceFile>> {
    assignment.test_files.iter().map(|file| SourceFile::new(&file.name, &file.text)).collect()
}

/// The names of the tests, found with no submission, so that none can add one or take one away.
pub(super) fn roster(assignment: &Assignment) -> std::result::Result<Vec<String>, String> {
    let no_memory = |_| format!("error: {}\n", Fault::OutOfMemory.class().name());
    let lisp = interpreter(assignment).map_err(no_memory)?;
    let listed = lisp.run(|| {
        let loaded = (lisp.stop_after(assignment.spec.limits.time.max(ROSTER_TIME)))
            .and_then(|_deadline| load(assignment, &lisp, None));
        lisp.budget.signal.clear();
        let render = |error: &Exception| report::render(&lisp, error, false);
        Ok(loaded.map_err(|thrown| render(&thrown.catch())).and_then(|Loaded { tests, error }| {
            let written: Vec<Written> =
                sources(assignment).iter().flat_map(rules::definitions).collect();
            let names = names_of(&tests, &written)?;
            match error {
                // Tests that lack the submission's namespace fail here, and only here.
                Some(error) if names.is_empty() => Err(render(&error)),
                _ if names.is_empty() => Err(
                    "error: the test files define no tests\nhint: tests are made with `deftest`.\n"
                        .into(),
                ),
                _ => Ok(names),
            }
        }))
    });
    listed.map_err(no_memory)?
}

/// Macros may make more tests than are written, and errors may leave fewer.
fn names_of(made: &[Test], written: &[Written]) -> std::result::Result<Vec<String>, String> {
    let written: Vec<_> =
        written.iter().filter(|written| written.definer.starts_with("deftest")).collect();
    for (index, test) in written.iter().enumerate() {
        if let Some(earlier) = written[..index].iter().find(|earlier| earlier.name == test.name) {
            let sentence =
                format!("two tests are called `{}`; the other is at {}", test.name, earlier.span);
            let diagnostic = report::Diagnostic::new(sentence).mark(test.span.clone(), "");
            return Err(diagnostic.hint("give each test a name of its own.").render_error(false));
        }
    }
    let (written, made) = (written.iter().map(|test| &*test.name), made.iter().map(Test::name));
    let is_complete = written.clone().all(|name| made.clone().any(|made| made == name));
    let mut names: Vec<String> = Vec::new();
    for name in written.filter(|_| !is_complete).chain(made) {
        if !names.iter().any(|known| known == name) {
            names.push(name.to_owned());
        }
    }
    Ok(names)
}
