//! Prints calls and results as they happen, indented by depth, and folds what is past the bounds.

use std::cell::Cell;

use super::call::{Call, Listener, Outcome, outcome_text};
use crate::eval::Interpreter;
use crate::report::counted;
use crate::tools::watching::show;
use crate::value::{Result, Value};

/// How many calls one evaluation shows.
pub(crate) const DEFAULT_LIMIT: usize = 100;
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

impl Tree {
    pub(super) fn set_bounds(&self, depth: usize, limit: usize) {
        self.max_depth.set(depth);
        self.limit.set(limit);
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

/// A token is twice the depth, and one more if the call was shown.
impl Listener for Tree {
    fn enter(&self, lisp: &Interpreter, call: &dyn Fn() -> Call) -> Result<usize> {
        let depth = self.depth.replace(self.depth.get() + 1);
        if depth < self.max_depth.get() {
            let earlier = self.seen.replace(self.seen.get().saturating_add(1));
            if earlier < self.limit.get() {
                show(lisp, &format!("{}{}", margin(depth), call()))?;
                return Ok(2 * depth + 1);
            } else if earlier == self.limit.get() {
                let limit = counted(earlier, "call");
                show(lisp, &format!("{}... folded after {limit}", margin(depth)))?;
            }
        }
        self.hidden.set(self.hidden.get() + 1);
        Ok(2 * depth)
    }

    fn leave(&self, lisp: &Interpreter, token: usize, result: &Outcome) -> Result<()> {
        let (depth, is_shown) = (token / 2, token % 2 == 1);
        self.depth.set(depth);
        let Some(outcome) = is_shown.then(|| outcome_text(result)).flatten() else { return Ok(()) };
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
        show(lisp, &format!("{}{outcome}{separator}{}", margin(depth), remarks.join(", ")))
    }
}

fn margin(depth: usize) -> String {
    let bars = "| ".repeat(depth.min(MAX_BARS));
    if depth > MAX_BARS { format!("{bars}[{depth}] ") } else { bars }
}
