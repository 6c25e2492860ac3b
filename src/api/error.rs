//! Errors as plain data, which can leave the interpreter's thread.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use crate::eval::Interpreter;
use crate::report;
use crate::value::error::Stop;
use crate::value::{Exception, Fault, JavaClass};

/// A value, or an [`Error`].
pub type Result<T> = std::result::Result<T, Error>;

/// What went wrong. It displays as the whole message that a learner would see.
#[derive(Clone)]
pub struct Error(Arc<Details>);

#[derive(Clone)]
struct Details {
    kind: ErrorKind,
    class: JavaClass,
    message: String,
    report: String,
    location: Option<Location>,
}

/// The broad cause of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The text could not be read or compiled.
    Syntax,
    /// An exception that nobody caught, or a value of the wrong type.
    Exception,
    /// [`InterruptHandle::interrupt`](crate::InterruptHandle::interrupt) was called.
    Interrupted,
    /// The program took too many steps.
    StepLimit,
    /// The program ran for too long.
    TimeLimit,
    /// An `OutOfMemoryError` that nobody caught.
    MemoryLimit,
    /// A `StackOverflowError` that nobody caught.
    DepthLimit,
    /// The program printed too much.
    OutputLimit,
    /// The program called `System/exit` with this code. The process goes on.
    Exit(i32),
}

/// The place in the source at which an [`Error`] arose.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Location {
    /// The name that the text was given.
    pub file: String,
    /// From 1.
    pub line: usize,
    /// In characters, from 1.
    pub column: usize,
    /// The form's bytes within the text, with each line end counted as one.
    pub bytes: Range<usize>,
}

impl Error {
    /// An error for a Rust function to fail with. Lisp sees an `IllegalArgumentException`.
    pub fn new(message: impl Into<String>) -> Error {
        let (kind, class, message) =
            (ErrorKind::Exception, JavaClass::IllegalArgumentException, message.into());
        Error(Arc::new(Details {
            kind,
            class,
            report: format!("error: {message}"),
            message,
            location: None,
        }))
    }

    /// The broad cause.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The JVM's class for the exception, such as `java.lang.ArithmeticException`.
    pub fn class(&self) -> &str {
        self.0.class.name()
    }

    /// One plain sentence on what is wrong.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// Where in the program's own text it went wrong, if that is known.
    pub fn location(&self) -> Option<&Location> {
        self.0.location.as_ref()
    }

    pub(super) fn describe(lisp: &Interpreter, exception: &Exception) -> Error {
        let diagnostic = report::explain(lisp, exception);
        let location = diagnostic.marks.first().map(|(span, _)| Location {
            file: span.file().name().to_owned(),
            line: span.line(),
            column: span.column(),
            bytes: span.range(),
        });
        let report = report::render(lisp, exception, false).trim_end().to_owned();
        let (kind, class) = (kind_of(exception), exception.fault.class());
        Error(Arc::new(Details { kind, class, message: diagnostic.sentence, report, location }))
    }

    /// A copy that shares no memory with this one.
    pub(super) fn duplicate(&self) -> Error {
        Error(Arc::new(Details::clone(&self.0)))
    }

    pub(super) fn is(&self, other: &Error) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    pub(super) fn to_exception(&self) -> Exception {
        Exception::new(self.0.class, self.message())
    }
}

fn kind_of(exception: &Exception) -> ErrorKind {
    match (&exception.fault, &exception.chain().last().unwrap_or(exception).fault) {
        (Fault::Stop(Stop::Interrupt), _) => ErrorKind::Interrupted,
        (Fault::Stop(Stop::StepLimit), _) => ErrorKind::StepLimit,
        (Fault::Stop(Stop::TimeLimit | Stop::TestTimeLimit), _) => ErrorKind::TimeLimit,
        (Fault::Stop(Stop::OutputLimit | Stop::ClosedPipe), _) => ErrorKind::OutputLimit,
        (Fault::Stop(Stop::Exit(code)), _) => ErrorKind::Exit(*code),
        (_, Fault::OutOfMemory) => ErrorKind::MemoryLimit,
        (_, Fault::StackOverflow) => ErrorKind::DepthLimit,
        (Fault::Compile(_) | Fault::Read(_), _) => ErrorKind::Syntax,
        _ => ErrorKind::Exception,
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.0.report)
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{:?}: {self}", self.kind())
    }
}

impl std::error::Error for Error {}
