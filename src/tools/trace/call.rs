//! A call of a traced function, and who is told of it.

use std::rc::Rc;

use crate::eval::Interpreter;
use crate::value::{Exception, Result, Value, print};

const MAX_ARGUMENTS: usize = 8;
const MAX_MESSAGE: usize = 100;

pub(crate) type Outcome = std::result::Result<Value, Rc<Exception>>;

pub(crate) trait Listener {
    /// What it gives comes back in `leave`.
    fn enter(&self, lisp: &Interpreter, call: &dyn Fn() -> Call) -> Result<usize>;

    fn leave(&self, lisp: &Interpreter, token: usize, outcome: &Outcome) -> Result<()>;
}

/// The function's name, and then its arguments as they print.
pub(crate) struct Call(Vec<String>);

impl Call {
    /// Through `apply`, the arguments themselves may be lazy or endless.
    pub(super) fn new(name: &str, args: &Value) -> Call {
        let mut words = vec![name.to_owned()];
        for (index, argument) in print::known_items(args).take(MAX_ARGUMENTS + 1).enumerate() {
            let known = argument.filter(|_| index < MAX_ARGUMENTS);
            words.push(known.map_or_else(|| "...".into(), |argument| print::brief(&argument)));
        }
        Call(words)
    }
}

impl std::fmt::Display for Call {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "({})", self.0.join(" "))
    }
}

/// Absent if the program was stopped.
pub(crate) fn outcome_text(outcome: &Outcome) -> Option<String> {
    match outcome {
        Ok(value) => Some(format!("=> {}", print::brief(value))),
        Err(exception) if exception.stop().is_some() => None,
        Err(exception) => Some(format!("!! {}", exception_text(exception))),
    }
}

fn exception_text(exception: &Exception) -> String {
    let class = exception.fault.class();
    let class = class.name().rsplit('.').next().unwrap_or_default();
    let message = exception.fault.message().unwrap_or_default();
    let start: String =
        message.lines().next().unwrap_or_default().chars().take(MAX_MESSAGE).collect();
    match start.len() {
        0 => class.into(),
        length if length < message.len() => format!("{class}: {start}..."),
        _ => format!("{class}: {start}"),
    }
}
