//! An interpreter at the terminal, and how its run turns into an exit code.

use std::cell::Cell;
use std::process::ExitCode;
use std::rc::Rc;
use std::time::Duration;

use super::failure::{self, Failure};
use super::host::Terminal;
use super::settings::Settings;
use super::signals;
use super::stdio::{self, has_colour};
use crate::eval::{Host, Interpreter, Stream};
use crate::library::{self, Builtins};
use crate::platform::Timer;
use crate::report;
use crate::tools::errors::root_cause;
use crate::value::error::Stop;
use crate::value::{Exception, JavaClass, Result};

pub(super) struct Session {
    pub(super) lisp: Rc<Interpreter>,
    pub(super) timeout: Option<Duration>,
    /// The time limit on the whole run.
    deadline: Cell<Option<Timer>>,
}

impl Session {
    /// Runs `work` in a new interpreter, and reports any error that it ends with.
    pub(super) fn run(
        settings: &Settings,
        work: impl FnOnce(&Session) -> Result<ExitCode>,
    ) -> ExitCode {
        Session::run_with(Rc::new(Terminal::new()), settings, work)
    }

    /// The same, with another host than the terminal.
    pub(super) fn run_with(
        host: Rc<dyn Host>,
        settings: &Settings,
        work: impl FnOnce(&Session) -> Result<ExitCode>,
    ) -> ExitCode {
        let lisp = match settings.interpreter(host) {
            Ok(lisp) => lisp,
            Err(thrown) => {
                let cause = thrown.catch().fault.message().unwrap_or_default();
                return failure::report(&format!("cannot start: {cause}"));
            }
        };
        let session = Session { lisp, timeout: settings.timeout, deadline: Cell::new(None) };
        let whole_run = || {
            session
                .deadline
                .set(settings.timeout.map(|limit| session.lisp.stop_after(limit)).transpose()?);
            let outcome =
                library::use_builtins(&session.lisp, settings.builtins_or(Builtins::Offered))
                    .and_then(|()| work(&session));
            session.deadline.take();
            outcome
        };
        let finished = session
            .lisp
            .run(|| Ok(whole_run().unwrap_or_else(|thrown| session.fail(&thrown.catch()))));
        session.lisp.host.finish();
        // The process is about to end, which frees everything faster.
        std::mem::forget(session);
        let code = finished.unwrap_or(ExitCode::FAILURE);
        let delivered = failure::finish(stdio::finish().map_err(Failure::Output));
        if code == ExitCode::SUCCESS { delivered } else { code }
    }

    /// From now on, Ctrl-C and the time limit stop one form, and not the whole run.
    pub(super) fn become_interactive(&self) {
        self.deadline.take();
        signals::outlive_interrupts();
    }

    /// Words the error on standard error.
    pub(super) fn report(&self, exception: &Exception) {
        self.lisp.budget.recover();
        stdio::end_line(exception.stop() == Some(Stop::Interrupt));
        let _ = self
            .lisp
            .host
            .write(Stream::Err, &report::render(&self.lisp, exception, has_colour(Stream::Err)));
    }

    fn fail(&self, exception: &Exception) -> ExitCode {
        match exception.stop() {
            Some(Stop::Exit(code)) => ExitCode::from(code as u8),
            Some(Stop::ClosedPipe) => signals::end_for_closed_pipe(),
            // The end of the run reports that.
            _ if is_lost_output(exception) => ExitCode::SUCCESS,
            stop => {
                self.report(exception);
                ExitCode::from(if stop == Some(Stop::Interrupt) { signals::INTERRUPTED } else { 1 })
            }
        }
    }
}

/// Whether the exception only says that standard output takes no more.
pub(super) fn is_lost_output(exception: &Exception) -> bool {
    let is_failed_write = root_cause(exception).fault.class() == JavaClass::IOException;
    exception.stop() == Some(Stop::ClosedPipe) || is_failed_write && stdio::has_lost_output()
}
