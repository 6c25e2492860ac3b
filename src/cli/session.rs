//! An interpreter at the terminal, and how its run turns into an exit code.

use std::cell::Cell;
use std::process::ExitCode;
use std::rc::Rc;
use std::time::Duration;

use super::failure::{self, Failure};
use super::host::{Terminal, use_colour};
use super::settings::Settings;
use super::{signals, stdio};
use crate::eval::{Deadline, Host, Interpreter, Stream};
use crate::value::error::Stop;
use crate::value::{Exception, Result};
use crate::{library, report};

pub(super) struct Session {
    pub(super) lisp: Rc<Interpreter>,
    timeout: Option<Duration>,
    /// The time limit on the whole run.
    deadline: Cell<Option<Deadline>>,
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
        let lisp = match Interpreter::new(library::parts(), host) {
            Ok(lisp) => lisp,
            Err(thrown) => {
                return super::failure::report(&format!(
                    "cannot start: {}",
                    thrown.catch().fault.message().unwrap_or_default()
                ));
            }
        };
        lisp.classpath.replace(settings.classpath());
        settings.memory_limit().inspect(|&bytes| lisp.budget.limit_memory(bytes));
        signals::direct_interrupts_to(&lisp.budget.signal);

        let session = Session { lisp, timeout: settings.timeout, deadline: Cell::new(None) };
        let whole_run = || {
            session.deadline.set(session.start_timer()?);
            let outcome = library::offer_builtins(&session.lisp, settings.builtins)
                .and_then(|()| work(&session));
            session.deadline.take();
            outcome
        };
        let finished = session
            .lisp
            .run(|| Ok(whole_run().unwrap_or_else(|thrown| session.fail(&thrown.catch()))));
        // The process is about to end, which frees everything faster.
        std::mem::forget(session);
        let code = finished.unwrap_or(ExitCode::FAILURE);
        let delivered = failure::finish(stdio::flush().map_err(Failure::Output));
        if code == ExitCode::SUCCESS { delivered } else { code }
    }

    /// From now on, Ctrl-C and the time limit stop one form, and not the whole run.
    pub(super) fn become_interactive(&self) {
        self.deadline.take();
        signals::outlive_interrupts();
    }

    /// Starts the time that `--timeout` allows.
    pub(super) fn start_timer(&self) -> Result<Option<Deadline>> {
        self.timeout.map(|limit| self.lisp.stop_after(limit)).transpose()
    }

    /// Words the error on standard error.
    pub(super) fn report(&self, exception: &Exception) {
        self.lisp.budget.recover();
        stdio::end_line(exception.stop() == Some(Stop::Interrupt));
        let _ =
            self.lisp.host.write(Stream::Err, &report::render(&self.lisp, exception, use_colour()));
    }

    fn fail(&self, exception: &Exception) -> ExitCode {
        match exception.stop() {
            Some(Stop::Exit(code)) => ExitCode::from(code as u8),
            Some(Stop::ClosedPipe) => ExitCode::SUCCESS,
            stop => {
                self.report(exception);
                ExitCode::from(if stop == Some(Stop::Interrupt) { signals::INTERRUPTED } else { 1 })
            }
        }
    }
}
