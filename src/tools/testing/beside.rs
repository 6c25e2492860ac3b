//! Lets a test file find the code that lies beside it, from whichever folder it is run.

use std::cell::RefCell;
use std::path::{Path, PathBuf};

use super::{install, substitute};
use crate::eval::Interpreter;
use crate::tools::files::folder_of;
use crate::value::{Expected, Native, Result};

/// The files that the suite has loaded. The last may still be loading.
#[derive(Default)]
struct Loaded(RefCell<Vec<PathBuf>>);

static LOAD_FILE: Native = substitute("clojure.core", "load-file", "[name ]", |native, args| {
    let [name] = args else { return Err(native.wrong_arity(args.len())) };
    let path = Path::new(name.as_str().ok_or_else(|| name.is_not(Expected::String))?);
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
    let folder = folder_of(file).to_owned();
    if !lisp.classpath.borrow().contains(&folder) {
        lisp.classpath.borrow_mut().push(folder);
    }
    install(lisp, &LOAD_FILE)
}
