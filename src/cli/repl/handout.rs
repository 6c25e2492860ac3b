//! Starts a REPL that is opened in a handout with the student's own code.

use crate::cli::assignment::own_files;
use crate::eval::{Interpreter, Meaning, Stream};
use crate::library::stand_in_for;
use crate::tools::forms;
use crate::tools::testing::UNWRITTEN;
use crate::value::Result;

/// It stays in the last file's namespace.
pub(super) fn load(lisp: &Interpreter) -> Result<()> {
    let (files, user) = (own_files().unwrap_or_default(), lisp.ns_var.get()?);
    let say = |text: String| drop(lisp.host.write(Stream::Err, &text));
    for path in &files {
        lisp.ns_var.set(user.clone())?;
        forms::load_with(lisp, &lisp.read_source(path)?, &mut |form, span| {
            lisp.eval_at(form, Some(span)).map(drop)
        })?;
        say(format!("Loaded {}\n", path.display()));
    }
    // A student can try what a function should give before writing it.
    let (here, mut names) = (lisp.current_namespace()?, Vec::new());
    for var in here.own_vars().iter().filter(|_| !files.is_empty()) {
        let name = var.name.name();
        let is_unwritten = var
            .defined_at
            .borrow()
            .as_ref()
            .is_some_and(|it| it.text().contains(&format!("{name}{UNWRITTEN}")));
        if let Some((namespace, _)) =
            stand_in_for(name).as_ref().and_then(|it| it.split_once('/')).filter(|_| is_unwritten)
        {
            here.map(name, Meaning::Offered(lisp.var(namespace, name)?));
            names.push(name.to_owned());
        }
    }
    names.sort();
    if !names.is_empty() {
        say(format!("Until you write them, these are falken's own: {}\n", names.join(", ")));
    }
    Ok(())
}
