//! The REPL.

use std::process::ExitCode;

use super::session::Session;
use crate::value::Result;

pub(super) fn run(session: &Session) -> Result<ExitCode> {
    let lisp = &session.lisp;
    while let Some(line) = lisp.host.read_line().ok().flatten() {
        let value = lisp.evaluate_all(&crate::source::SourceFile::new("REPL", &line), true);
        if let Err(thrown) = value.and_then(|value| lisp.call("clojure.core", "prn", &mut [value]))
        {
            session.report(&thrown.catch());
        }
    }
    Ok(ExitCode::SUCCESS)
}
