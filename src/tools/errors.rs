//! Errors that the tools raise, and those that they may pass over.

use std::rc::Rc;

use crate::value::error::Mistake;
use crate::value::{Exception, JavaClass, Result, Thrown};

/// The error for something that a tool is asked to do and cannot.
pub(crate) fn refusal(sentence: String, hint: impl Into<String>) -> Thrown {
    let exception = Exception::new(JavaClass::IllegalArgumentException, sentence.clone());
    exception.because(Mistake::Worded { sentence, hint: hint.into() }).throw()
}

/// Catches the exception, unless it is a limit's, an interrupt's or an exit's.
pub(crate) fn unless_stop(thrown: Thrown) -> Result<Rc<Exception>> {
    let error = thrown.catch();
    if error.stop().is_some() { Err(error.rethrow()) } else { Ok(error) }
}

/// The result, if there is one. Only a stop is still an error.
pub(super) fn if_possible<T>(result: Result<T>) -> Result<Option<T>> {
    result.map(Some).or_else(|thrown| unless_stop(thrown).map(|_| None))
}

/// The exception at the end of a chain of causes.
pub(crate) fn root_cause(exception: &Exception) -> &Exception {
    exception.chain().last().unwrap_or(exception)
}
