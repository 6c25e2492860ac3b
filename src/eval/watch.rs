//! Tells a watcher when each written form begins and ends. A first reading can skip this.
//!
//! Only code that was compiled for watching tells anything, so all other code pays nothing.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use super::Var;
use crate::source::Span;
use crate::value::function::Code;
use crate::value::meter::{self, TaskId};
use crate::value::{Exception, Result, Symbol, Value};

pub(crate) trait Watcher {
    /// `locals` are the values of the site's.
    fn begin(&self, site: &Rc<Site>, locals: Vec<Value>) -> Result<()>;

    /// The form that began last, of those that have not ended, ends.
    fn end(&self, outcome: Outcome<'_>) -> Result<()>;
}

#[derive(Clone, Copy)]
pub(crate) enum Outcome<'a> {
    Value(&'a Value),
    Recur,
    Error(&'a Rc<Exception>),
}

/// What the analyzer knows of a written form.
pub(crate) struct Site {
    pub(crate) form: Value,
    pub(crate) span: Span,
    pub(crate) role: Role,
    /// The locals from outside the form that it reads.
    pub(crate) locals: Vec<Local>,
    /// How many sites lie directly inside it, not counting the reads of locals.
    pub(crate) parts: usize,
    /// The site that it lies in.
    pub(crate) around: Option<(Span, Role)>,
    /// Whether a function or a lazy sequence begins between that and this.
    pub(crate) is_body: bool,
    /// Whether its value is that of the function or loop that it is in.
    pub(crate) is_tail: bool,
}

#[derive(Clone)]
pub(crate) enum Role {
    Local,
    Global,
    Collection,
    /// With the var, if one names the function.
    Call(Option<Rc<Var>>),
    /// A special form or a built-in macro, by its own name.
    Syntax(Rc<str>),
    OwnMacro,
}

pub(crate) struct Local {
    /// As it is written where it is bound.
    pub(crate) name: Symbol,
    pub(crate) reads: Vec<Span>,
}

#[derive(Default)]
pub(crate) struct Watch {
    /// Whether code that is compiled from now on can be watched.
    pub(crate) is_compiled_in: Cell<bool>,
    /// It sees one task, since the forms of two do not nest.
    watcher: RefCell<Option<(Rc<dyn Watcher>, TaskId)>>,
}

impl Watch {
    pub(crate) fn set_watcher(&self, watcher: Option<Rc<dyn Watcher>>) {
        self.watcher.replace(watcher.map(|it| (it, meter::running_task())));
    }

    pub(crate) fn is_on(&self) -> bool {
        self.watcher.borrow().is_some()
    }

    pub(super) fn compile(self: Rc<Self>, site: Rc<Site>, locals: Vec<Code>, code: Code) -> Code {
        Box::new(move |frame| {
            let watcher = self.watcher.borrow().clone();
            let Some((watcher, _)) = watcher.filter(|(_, task)| *task == meter::running_task())
            else {
                return code(frame);
            };
            watcher.begin(&site, locals.iter().map(|read| read(frame)).collect::<Result<_>>()?)?;
            match code(frame).map_err(|thrown| thrown.catch()) {
                Ok(value) if frame.again => watcher.end(Outcome::Recur).map(|()| value),
                Ok(value) => watcher.end(Outcome::Value(&value)).map(|()| value),
                Err(error) => {
                    watcher.end(Outcome::Error(&error)).and_then(|()| Err(error.rethrow()))
                }
            }
        })
    }
}
