//! What an evaluation did, as data: its steps, and its calls of the learner's functions. The
//! terminal and the playground are two views of it.

use std::cell::{Cell, RefCell};
use std::ops::Range;
use std::rc::Rc;

use super::audience::{Audience, Interest};
use crate::eval::Interpreter;
use crate::source::Span;
use crate::tools::trace::call::{Call, Listener, Outcome};
use crate::value::error::Stop;
use crate::value::{Fault, Result};

/// Deeper levels are not indented further.
pub(super) const MAX_BARS: usize = 12;

pub(crate) struct Step {
    /// What has happened since the step before.
    pub(crate) heading: Vec<String>,
    /// The whole expression as it stands, or else a value that is handed back.
    pub(crate) expression: String,
    /// The bytes of the part that is about to change, and what happens to it.
    pub(crate) mark: Option<(Range<usize>, String)>,
    /// How many built-in functions and lazy sequences are waiting for the learner's code.
    pub(crate) depth: usize,
    /// Where that part is written.
    pub(crate) span: Option<Span>,
    /// The names and values of the locals there.
    pub(crate) locals: Vec<(String, String)>,
}

/// Keeps the steps and the calls, and stops the program once it has `limit` of either.
pub(crate) struct Record {
    pub(crate) steps: RefCell<Vec<Step>>,
    /// In the order in which they began.
    pub(crate) calls: RefCell<Vec<Recorded>>,
    open_call: Cell<Option<usize>>,
    limit: usize,
    width: usize,
}

pub(crate) struct Recorded {
    pub(crate) call: Call,
    /// The index of the call that was under way.
    pub(crate) parent: Option<usize>,
    /// The indexes of its steps.
    pub(crate) steps: Range<usize>,
    pub(crate) outcome: Option<Outcome>,
}

impl Record {
    pub(crate) fn new(limit: usize, width: usize) -> Rc<Record> {
        let (steps, calls, open_call) = Default::default();
        Rc::new(Record { steps, calls, open_call, limit, width })
    }

    fn check_room(&self, used: usize) -> Result<()> {
        if used < self.limit { Ok(()) } else { Err(Fault::Stop(Stop::StepLimit).throw()) }
    }
}

impl Audience for Rc<Record> {
    fn width(&self) -> usize {
        self.width
    }

    fn see(&mut self, _: &Interpreter, step: Step) -> Result<Interest> {
        self.check_room(self.steps.borrow().len())?;
        self.steps.borrow_mut().push(step);
        Ok(Interest::More)
    }
}

impl Listener for Record {
    fn enter(&self, _: &Interpreter, call: &dyn Fn() -> Call) -> Result<usize> {
        let (index, first) = (self.calls.borrow().len(), self.steps.borrow().len());
        self.check_room(index)?;
        let parent = self.open_call.replace(Some(index));
        let recorded = Recorded { call: call(), parent, steps: first..first, outcome: None };
        self.calls.borrow_mut().push(recorded);
        Ok(index)
    }

    fn leave(&self, _: &Interpreter, index: usize, outcome: &Outcome) -> Result<()> {
        let call = &mut self.calls.borrow_mut()[index];
        (call.steps.end, call.outcome) = (self.steps.borrow().len(), Some(outcome.clone()));
        self.open_call.set(call.parent);
        Ok(())
    }
}
