//! An interpreter at the terminal, and how its run turns into an exit code.

use std::process::ExitCode;
use std::rc::Rc;

use super::host::{Terminal, use_colour};
use crate::eval::{Interpreter, Stream};
use crate::value::error::Stop;
use crate::value::{Exception, Result};
use crate::{library, report};

pub(super) struct Session {
    pub(super) lisp: Rc<Interpreter>,
}

impl Session {
    /// Runs `work` in a new interpreter, and reports any error that it ends with.
    pub(super) fn run(work: impl FnOnce(&Session) -> Result<ExitCode>) -> ExitCode {
        let Ok(lisp) = Interpreter::new(library::parts(), Rc::new(Terminal::new())) else {
            eprintln!("error: there is not enough memory to start");
            return ExitCode::FAILURE;
        };
        let session = Session { lisp };
        let finished = session
            .lisp
            .run(|| Ok(work(&session).unwrap_or_else(|thrown| session.fail(&thrown.catch()))));
        let _ = session.lisp.host.flush(Stream::Out);
        // The process is about to end, which frees everything faster.
        std::mem::forget(session);
        finished.unwrap_or(ExitCode::FAILURE)
    }

    /// Words the error on standard error.
    pub(super) fn report(&self, exception: &Exception) {
        let _ =
            self.lisp.host.write(Stream::Err, &report::render(&self.lisp, exception, use_colour()));
    }

    fn fail(&self, exception: &Exception) -> ExitCode {
        match exception.stop() {
            Some(Stop::Exit(code)) => ExitCode::from(code as u8),
            Some(Stop::ClosedPipe) => ExitCode::SUCCESS,
            _ => {
                self.report(exception);
                ExitCode::FAILURE
            }
        }
    }
}
