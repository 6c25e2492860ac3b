//! Finding source files on the classpath, and loading them.

use std::cell::RefCell;
use std::path::{Path, PathBuf};

use super::elsewhere;
use crate::eval::Interpreter;
use crate::source::SourceFile;
use crate::value::error::{BadLoad, Clue, Lack, Needs};
use crate::value::{Expected, JavaClass, Result, Thrown, Value};

/// The paths that are being loaded, outermost first, each without its extension.
#[derive(Default)]
struct Loading(RefCell<Vec<String>>);

natives! { "clojure.core";
    /// Evaluates the forms of the file `name`, and gives the value of the last.
    "load-file" fn(name: &str) -> Value {
        let lisp = Interpreter::current();
        lisp.load(&lisp.read_source(Path::new(name))?)?
    }

    /// Evaluates the forms in the string `s`, and gives the value of the last.
    ///
    /// (load-string "(inc 1) (* 2 4)") => 8
    "load-string" fn(s: &str) -> Value {
        let lisp = Interpreter::current();
        let same_namespace = vec![(lisp.ns_var.clone(), lisp.ns_var.get()?)];
        let file = SourceFile::new("NO_SOURCE_FILE", s);
        lisp.with_bindings(same_namespace, || lisp.evaluate_all(&file, false))?
    }

    /// Evaluates files on the classpath, named without their extensions. A path starts from the
    /// folder of the current namespace, or with a slash in front, from the classpath itself.
    "load" fn(; paths) -> () {
        let lisp = Interpreter::current();
        for path in paths {
            let path = path.as_str().ok_or_else(|| path.is_not(Expected::String))?;
            let here = path_of(&lisp.current_namespace()?.name);
            let path = match (path.strip_prefix('/'), here.rsplit_once('/')) {
                (Some(from_the_top), _) => from_the_top.to_owned(),
                (None, Some((folder, _))) => format!("{folder}/{path}"),
                (None, None) => path.to_owned(),
            };
            let file = find(&lisp, &path).ok_or_else(|| not_found(&lisp, &path, &path))?;
            load(&lisp, &path, &file)?;
        }
    }
}

/// Where on the classpath a library is, without the extension.
pub(crate) fn path_of(library: &str) -> String {
    library.replace('-', "_").replace('.', "/")
}

/// Loads a library's file, or installs it if it is built in. A learner's own `queens.clj` comes
/// before falken's namespace of that name, as it is what the JVM would load.
pub(super) fn load_library(lisp: &Interpreter, name: &str) -> Result<()> {
    if name.starts_with("clojure.") && lisp.install(name)?.is_some() {
        return Ok(());
    }
    let path = path_of(name);
    match find(lisp, &path).filter(|file| elsewhere::needs(name).is_none() || !is_in_jar(file)) {
        Some(file) => load(lisp, &path, &file),
        None => lisp.install(name)?.map(drop).ok_or_else(|| not_found(lisp, name, &path)),
    }
}

fn is_in_jar(file: &Path) -> bool {
    file.ancestors().any(|it| it.extension().is_some_and(|it| it == "jar"))
}

pub(crate) fn find(lisp: &Interpreter, path: &str) -> Option<PathBuf> {
    let folders = lisp.classpath.borrow().clone();
    ["clj", "cljc"]
        .iter()
        .flat_map(|extension| {
            folders.iter().map(move |folder| folder.join(format!("{path}.{extension}")))
        })
        .find(|file| lisp.host.metadata(file).is_ok_and(|found| found.is_file))
        .map(|file| file.strip_prefix(".").map_or(file.clone(), Path::to_owned))
}

fn load(lisp: &Interpreter, path: &str, file: &Path) -> Result<()> {
    let loading = lisp.state::<Loading>();
    let outer = loading.0.borrow().clone();
    match outer.iter().position(|pending| pending == path) {
        // As on the JVM, a file that asks for itself is left to finish.
        Some(start) if start + 1 == outer.len() => return Ok(()),
        Some(start) => return Err(cycle(path, &outer[start + 1..])),
        None => loading.0.borrow_mut().push(path.to_owned()),
    }
    let result = lisp.read_source(file).and_then(|source| lisp.load(&source));
    loading.0.replace(outer);
    result.map(drop)
}

fn cycle(path: &str, between: &[String]) -> Thrown {
    let backwards: Vec<_> = between.iter().rev().map(|other| format!("/{other}")).collect();
    let message =
        format!("Cyclic load dependency: [ /{path} ]->{}->[ /{path} ]", backwards.join("->"));
    BadLoad::Cycle(path.into(), between.to_vec()).throw(JavaClass::Exception, message)
}

fn not_found(lisp: &Interpreter, name: &str, path: &str) -> Thrown {
    let mut message =
        format!("Could not locate {path}__init.class, {path}.clj or {path}.cljc on classpath.");
    if path.contains('_') {
        message +=
            " Please check that namespaces with dashes use underscores in the Clojure file name.";
    }
    let is_compiled = elsewhere::holder_of(lisp, &format!("{path}__init.class")).is_some();
    let lack = match elsewhere::needs(name).or(is_compiled.then_some(Needs::Bytecode)) {
        Some(needs) => Lack::Library(name.into(), needs),
        None => {
            let misnamed = find(lisp, &name.replace('.', "/")).map(Clue::Misnamed);
            let clue = misnamed.or_else(|| elsewhere::bad_place(lisp));
            Lack::Namespace { name: name.into(), path: path.into(), clue }
        }
    };
    lack.throw(JavaClass::FileNotFoundException, message)
}
