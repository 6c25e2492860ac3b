//! How a command that runs no Lisp fails, and the exit code that it ends with.

use std::io::{self, ErrorKind, Write};
use std::path::Path;
use std::process::ExitCode;

use crate::eval::host::reason;
use crate::plot::PlotError;

pub(super) enum Failure {
    Message(String),
    /// Standard output could not be written.
    Output(io::Error),
}

impl Failure {
    pub(super) fn cannot_write(path: &Path, cause: &io::Error) -> Failure {
        let path = path.display();
        Failure::Message(match cause.kind() {
            ErrorKind::NotFound => format!("cannot write {path}: its folder does not exist"),
            _ => format!("cannot write {path}: {}", reason(cause)),
        })
    }
}

/// Reports a failure. After a reader that has seen enough, as `head` has, there is nothing to say.
pub(super) fn finish(outcome: Result<(), Failure>) -> ExitCode {
    let message = match outcome {
        Ok(()) => return ExitCode::SUCCESS,
        Err(Failure::Output(cause)) if cause.kind() == ErrorKind::BrokenPipe => {
            return super::signals::end_for_closed_pipe();
        }
        Err(Failure::Output(cause)) => format!("cannot write the output: {}", reason(&cause)),
        Err(Failure::Message(message)) => message,
    };
    report(&message)
}

/// Says what went wrong, on standard error.
pub(super) fn report(message: &str) -> ExitCode {
    let _ = writeln!(io::stderr(), "error: {message}");
    ExitCode::FAILURE
}

/// Passes on a whole message, as a spec's or a test's mistake has.
pub(super) fn relay(message: &str) -> ExitCode {
    let _ = io::stderr().write_all(message.as_bytes());
    ExitCode::FAILURE
}

/// Ends the process when the system refuses memory before falken's own limit is reached.
pub(super) fn out_of_memory() -> ! {
    super::stdio::flush_if_free();
    report("out of memory: the system has no more for this program (OutOfMemoryError)");
    signal_hook::low_level::exit(1)
}

impl From<String> for Failure {
    fn from(message: String) -> Failure {
        Failure::Message(message)
    }
}

impl From<&str> for Failure {
    fn from(message: &str) -> Failure {
        Failure::Message(message.to_owned())
    }
}

impl From<PlotError> for Failure {
    fn from(cause: PlotError) -> Failure {
        Failure::Message(cause.to_string())
    }
}

impl From<io::Error> for Failure {
    fn from(cause: io::Error) -> Failure {
        Failure::Output(cause)
    }
}

/// Reports a mistake in the command line.
pub(super) fn usage_error(message: &str) -> ExitCode {
    report(&format!("{message}\nhint: `falken --help` lists the commands and options."));
    ExitCode::from(2)
}
