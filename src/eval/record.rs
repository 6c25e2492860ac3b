//! Two accounts of a run, each kept only when asked for: its top-level forms, and every value.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::time::Duration;

use crate::source::Span;
use crate::value::function::Code;
use crate::value::{Exception, Value};

/// A program of more top-level forms than this is not worth running again.
const MAX_ENTRIES: usize = 5000;
/// What happens after this many moments goes unrecorded.
const MAX_MOMENTS: usize = 500_000;

/// The top-level forms that have been evaluated, so that they can be run again elsewhere.
#[derive(Default)]
pub(crate) struct Journal {
    /// In the order in which they ended: a file's forms come before the `require` of it.
    pub(crate) entries: Vec<Entry>,
    /// How long they have been run again since the last of them.
    pub(crate) time_replayed: Duration,
}

#[derive(Clone)]
pub(crate) struct Entry {
    pub(crate) span: Span,
    pub(crate) namespace: String,
    /// The state of `rand` before it.
    pub(crate) seed: u64,
    pub(crate) has_failed: bool,
}

impl Journal {
    /// The journal with one more entry, unless that makes it too long to keep.
    pub(super) fn with(mut self, entry: Entry) -> Option<Journal> {
        self.entries.push(entry);
        self.time_replayed = Duration::ZERO;
        (self.entries.len() <= MAX_ENTRIES).then_some(self)
    }
}

/// Each evaluation of a written form. Only code that is compiled while it is kept adds to it.
#[derive(Default)]
pub(crate) struct Record {
    /// In the order in which they began.
    pub(crate) moments: RefCell<Vec<Moment>>,
    /// Each exception once, with the number of moments that had begun when it was thrown.
    pub(crate) errors: RefCell<Vec<(Rc<Exception>, usize)>>,
    current: Cell<Option<usize>>,
}

pub(crate) struct Moment {
    pub(crate) span: Span,
    /// The moment that was waiting for this one.
    pub(crate) parent: Option<usize>,
    /// Absent if it threw, or ended in `recur`.
    pub(crate) value: Option<Value>,
}

impl Record {
    pub(crate) fn note_error(&self, error: &Rc<Exception>) {
        let mut errors = self.errors.borrow_mut();
        if !errors.last().is_some_and(|(last, _)| error.chain().any(|it| std::ptr::eq(it, &**last)))
        {
            errors.push((Rc::clone(error), self.moments.borrow().len()));
        }
    }

    /// The same code, which now leaves a moment each time that it runs.
    pub(super) fn watching(self: Rc<Self>, span: Span, code: Code) -> Code {
        Box::new(move |frame| {
            let (parent, index) = (self.current.get(), self.moments.borrow().len());
            let has_room = index < MAX_MOMENTS;
            if has_room {
                self.moments.borrow_mut().push(Moment { span: span.clone(), parent, value: None });
                self.current.set(Some(index));
            }
            let result = code(frame);
            self.current.set(parent);
            let value = result.map_err(|thrown| {
                let error = thrown.catch();
                self.note_error(&error);
                error.rethrow()
            })?;
            if let Some(moment) = self.moments.borrow_mut().get_mut(index).filter(|_| has_room) {
                moment.value = (!frame.again).then(|| value.clone());
            }
            Ok(value)
        })
    }
}
