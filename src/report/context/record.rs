//! Each evaluation of a written form in one run, as data.

use std::cell::RefCell;
use std::rc::Rc;

use crate::eval::watch::{Outcome, Site, Watcher};
use crate::source::Span;
use crate::value::{Exception, Result, Value};

/// What happens after this many moments goes unrecorded.
const MAX_MOMENTS: usize = 500_000;

#[derive(Default)]
pub(super) struct Record {
    /// In the order in which they began.
    pub(super) moments: RefCell<Vec<Moment>>,
    /// Each exception once, with the number of moments that had begun when it was thrown.
    pub(super) errors: RefCell<Vec<(Rc<Exception>, usize)>>,
    /// The indexes of the moments that have not ended.
    open: RefCell<Vec<usize>>,
}

pub(super) struct Moment {
    pub(super) span: Span,
    /// The moment that was waiting for this one.
    pub(super) parent: Option<usize>,
    /// Absent if it threw, or ended in `recur`.
    pub(super) value: Option<Value>,
}

impl Record {
    pub(super) fn note_error(&self, error: &Rc<Exception>) {
        let mut errors = self.errors.borrow_mut();
        if !errors.last().is_some_and(|(last, _)| error.chain().any(|it| std::ptr::eq(it, &**last)))
        {
            errors.push((Rc::clone(error), self.moments.borrow().len()));
        }
    }
}

impl Watcher for Record {
    fn begin(&self, site: &Rc<Site>, _locals: Vec<Value>) -> Result<()> {
        let (mut moments, mut open) = (self.moments.borrow_mut(), self.open.borrow_mut());
        let parent = open.last().copied();
        open.push(moments.len());
        if moments.len() < MAX_MOMENTS {
            moments.push(Moment { span: site.span.clone(), parent, value: None });
        }
        Ok(())
    }

    fn end(&self, outcome: Outcome<'_>) -> Result<()> {
        match (outcome, self.open.borrow_mut().pop()) {
            (Outcome::Error(error), _) => self.note_error(error),
            (Outcome::Value(value), Some(index @ ..MAX_MOMENTS)) => {
                self.moments.borrow_mut()[index].value = Some(value.clone());
            }
            _ => {}
        }
        Ok(())
    }
}
