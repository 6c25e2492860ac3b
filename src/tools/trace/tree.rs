//! Prints calls and results as they happen, indented by depth, and folds what is past the bounds.

use std::cell::Cell;
use std::rc::Rc;

use crate::eval::Interpreter;
use crate::report::counted;
use crate::tools::watching::show;
use crate::value::{Exception, Result, Value, print};

/// How many calls one evaluation shows.
pub(crate) const DEFAULT_LIMIT: usize = 100;
const MAX_ARGUMENTS: usize = 8;
const MAX_MESSAGE: usize = 100;
/// Deeper levels are numbered, and not indented further.
const MAX_BARS: usize = 24;

pub(super) struct Tree {
    max_depth: Cell<usize>,
    limit: Cell<usize>,
    depth: Cell<usize>,
    /// The calls within `max_depth` so far, shown or folded.
    seen: Cell<usize>,
    /// The calls that were left out since the last line.
    hidden: Cell<usize>,
}

impl Default for Tree {
    fn default() -> Tree {
        let (depth, seen, hidden) = Default::default();
        Tree { max_depth: usize::MAX.into(), limit: DEFAULT_LIMIT.into(), depth, seen, hidden }
    }
}

pub(super) struct Call {
    depth: usize,
    is_shown: bool,
}

impl Tree {
    pub(super) fn set_bounds(&self, depth: usize, limit: usize) {
        self.max_depth.set(depth);
        self.limit.set(limit);
    }

    pub(super) fn enter(&self, lisp: &Interpreter, name: &str, args: &Value) -> Result<Call> {
        let depth = self.depth.replace(self.depth.get() + 1);
        if depth < self.max_depth.get() {
            let earlier = self.seen.replace(self.seen.get().saturating_add(1));
            if earlier < self.limit.get() {
                show(lisp, &format!("{}{}", margin(depth), call_text(name, args)))?;
                return Ok(Call { depth, is_shown: true });
            } else if earlier == self.limit.get() {
                let limit = counted(earlier, "call");
                show(lisp, &format!("{}... folded after {limit}", margin(depth)))?;
            }
        }
        self.hidden.set(self.hidden.get() + 1);
        Ok(Call { depth, is_shown: false })
    }

    pub(super) fn leave(
        &self,
        lisp: &Interpreter,
        call: Call,
        result: &std::result::Result<Value, Rc<Exception>>,
    ) -> Result<()> {
        self.depth.set(call.depth);
        let outcome = match result {
            _ if !call.is_shown => return Ok(()),
            Ok(value) => format!("=> {}", print::brief(value)),
            Err(exception) if exception.stop().is_some() => return Ok(()),
            Err(exception) => format!("!! {}", exception_text(exception)),
        };
        let is_lazy = matches!(result, Ok(Value::Lazy(lazy)) if lazy.realised().is_none());
        let remarks: Vec<String> = [
            is_lazy.then(|| "lazy".into()),
            Some(self.hidden.take())
                .filter(|hidden| *hidden > 0)
                .map(|hidden| format!("{} inside not shown", counted(hidden, "call"))),
        ]
        .into_iter()
        .flatten()
        .collect();
        let separator = if remarks.is_empty() { "" } else { "  ; " };
        show(lisp, &format!("{}{outcome}{separator}{}", margin(call.depth), remarks.join(", ")))
    }

    /// Accounts for the calls that no result line has, and starts afresh.
    pub(super) fn finish(&self, lisp: &Interpreter) -> Result<()> {
        self.depth.take();
        self.seen.take();
        match self.hidden.take() {
            0 => Ok(()),
            hidden => show(lisp, &format!("... {} not shown", counted(hidden, "more call"))),
        }
    }
}

fn margin(depth: usize) -> String {
    let bars = "| ".repeat(depth.min(MAX_BARS));
    if depth > MAX_BARS { format!("{bars}[{depth}] ") } else { bars }
}

/// Through `apply`, the arguments themselves may be lazy or endless.
fn call_text(name: &str, args: &Value) -> String {
    let mut words = vec![name.to_owned()];
    for (index, argument) in print::known_items(args).take(MAX_ARGUMENTS + 1).enumerate() {
        let known = argument.filter(|_| index < MAX_ARGUMENTS);
        words.push(known.map_or_else(|| "...".into(), |argument| print::brief(&argument)));
    }
    format!("({})", words.join(" "))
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
