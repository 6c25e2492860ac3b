//! An interpreter at the terminal, and how its run turns into an exit code.

use std::process::ExitCode;
use std::rc::Rc;
use std::sync::Arc;

use super::host::{Terminal, use_colour};
use super::settings::Settings;
use crate::eval::{Interpreter, Stream};
use crate::value::error::Stop;
use crate::value::{Exception, Result};
use crate::{library, report};

pub(super) struct Session {
    pub(super) lisp: Rc<Interpreter>,
}

impl Session {
    /// Runs `work` in a new interpreter, and reports any error that it ends with.
    pub(super) fn run(
        settings: &Settings,
        work: impl FnOnce(&Session) -> Result<ExitCode>,
    ) -> ExitCode {
        let lisp = match Interpreter::new(library::parts(), Rc::new(Terminal::new())) {
            Ok(lisp) => lisp,
            Err(thrown) => {
                return super::failure::report(&format!(
                    "cannot start: {}",
                    thrown.catch().fault.message().unwrap_or_default()
                ));
            }
        };
        lisp.classpath.replace(settings.classpath());
        settings.memory_limit().inspect(|&bytes| lisp.budget.bytes_left.set(bytes as isize));
        let signal = Arc::clone(&lisp.budget.signal);
        // Without a handler Ctrl-C still ends the process.
        let _ = ctrlc::set_handler(move || signal.raise(Stop::Interrupt));

        let session = Session { lisp };
        let whole_run = || {
            let _deadline =
                settings.timeout.map(|limit| session.lisp.stop_after(limit)).transpose()?;
            library::offer_builtins(&session.lisp, settings.builtins)?;
            work(&session)
        };
        let finished = session
            .lisp
            .run(|| Ok(whole_run().unwrap_or_else(|thrown| session.fail(&thrown.catch()))));
        let _ = session.lisp.host.flush(Stream::Out);
        // The process is about to end, which frees everything faster.
        std::mem::forget(session);
        finished.unwrap_or(ExitCode::FAILURE)
    }

    /// Words the error on standard error.
    pub(super) fn report(&self, exception: &Exception) {
        self.lisp.budget.signal.clear();
        crate::value::meter::leave_headroom();
        let _ =
            self.lisp.host.write(Stream::Err, &report::render(&self.lisp, exception, use_colour()));
    }

    fn fail(&self, exception: &Exception) -> ExitCode {
        match exception.stop() {
            Some(Stop::Exit(code)) => ExitCode::from(code as u8),
            Some(Stop::ClosedPipe) => ExitCode::SUCCESS,
            stop => {
                self.report(exception);
                if stop == Some(Stop::Interrupt) { ExitCode::from(130) } else { ExitCode::FAILURE }
            }
        }
    }
}
