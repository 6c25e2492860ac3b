//! Errors as data. `report/` words them, and only when nobody catches them.
//!
//! A failing function returns [`Thrown`], which is empty, so that a result fits in two registers.
//! The exception itself waits in a slot of the thread until someone calls [`Thrown::catch`].

mod expected;
mod fault;
mod mistake;
mod read;

use std::cell::{Cell, Ref, RefCell};
use std::mem::ManuallyDrop;
use std::rc::Rc;

pub(crate) use expected::Expected;
pub(crate) use fault::{Fault, Stop, Unresolved};
pub(crate) use mistake::{
    BadData, BadForm, BadJava, BadLoad, BadState, BadText, BadType, Clue, Culprit, Lack, Mistake,
    Needs, Numeral, Takes,
};
pub(crate) use read::{Misread, ReadError};

use super::function::Lambda;
use super::{Class, JavaClass, Native, Object, Operation, Trace, Tracer, Value, print};
use crate::source::Span;

pub(crate) type Result<T> = std::result::Result<T, Thrown>;

/// An exception that is thrown again and again stops recording its way here.
const MAX_TRACE: usize = 2_000_000;

thread_local! {
    static IN_FLIGHT: ManuallyDrop<Cell<Option<Rc<Exception>>>> = const { ManuallyDrop::new(Cell::new(None)) };
}

/// Proof that an exception is in flight. Pass it on, or catch it before running anything else.
#[derive(Debug)]
pub(crate) struct Thrown(());

impl Thrown {
    #[cold]
    pub(crate) fn catch(self) -> Rc<Exception> {
        IN_FLIGHT
            .with(|it| it.take())
            .unwrap_or_else(|| Rc::new(Exception::new(JavaClass::Error, "an error was lost")))
    }

    /// Records that the exception passed through the learner's form at `span`.
    #[cold]
    #[inline(never)]
    pub(crate) fn at(self, span: &Option<Span>) -> Thrown {
        match span {
            Some(span) => self.through(Passage::Form(span.clone())),
            None => self,
        }
    }

    #[cold]
    pub(crate) fn through(self, passage: Passage) -> Thrown {
        let exception = self.catch();
        if exception.trace().len() < MAX_TRACE {
            exception.trace.borrow_mut().push(passage);
        }
        exception.rethrow()
    }
}

/// One step of an exception's way out.
#[derive(Clone)]
pub(crate) enum Passage {
    /// It came out of this form in the learner's source.
    Form(Span),
    /// It came out of the lazy sequence that this form made.
    LazySeq(Span),
    /// It left a function written in Lisp: the learner's, if the lambda has a span.
    Lambda(Rc<Lambda>),
    Native(&'static Native),
}

pub(crate) struct Exception {
    pub(crate) fault: Fault,
    pub(crate) cause: Option<Rc<Exception>>,
    pub(crate) mistake: Option<Box<Mistake>>,
    trace: RefCell<Vec<Passage>>,
}

impl Exception {
    /// An exception with the JVM's class and message.
    pub(crate) fn new(class: JavaClass, message: impl Into<String>) -> Exception {
        Fault::Java { class, message: Some(message.into()), data: Value::Nil }.into()
    }

    pub(crate) fn because(mut self, mistake: impl Into<Mistake>) -> Exception {
        let mistake = mistake.into();
        if let Mistake::Lack(lack) = &mistake {
            super::scrutiny::note_lack(lack);
        }
        self.mistake = Some(Box::new(mistake));
        self
    }

    pub(crate) fn caused_by(mut self, cause: Rc<Exception>) -> Exception {
        self.cause = Some(cause);
        self
    }

    #[cold]
    pub(crate) fn throw(self) -> Thrown {
        Rc::new(self).rethrow()
    }

    #[cold]
    pub(crate) fn rethrow(self: Rc<Self>) -> Thrown {
        IN_FLIGHT.with(|it| it.set(Some(self)));
        Thrown(())
    }

    /// The way that the exception has come, innermost first.
    pub(crate) fn trace(&self) -> Ref<'_, Vec<Passage>> {
        self.trace.borrow()
    }

    /// This exception, its cause, the cause of that, and so on.
    pub(crate) fn chain(&self) -> impl Iterator<Item = &Exception> {
        std::iter::successors(Some(self), |exception| exception.cause.as_deref())
    }

    /// The innermost place in the learner's source, looking into the causes first.
    pub(crate) fn span(&self) -> Option<Span> {
        let chain: Vec<_> = self.chain().collect();
        chain.iter().rev().find_map(|exception| {
            exception.trace().iter().find_map(|passage| match passage {
                Passage::Form(span) | Passage::LazySeq(span) => Some(span.clone()),
                _ => None,
            })
        })
    }

    /// Why the program is being stopped, if this is something that no `catch` may swallow.
    pub(crate) fn stop(&self) -> Option<Stop> {
        if let Fault::Stop(stop) = self.fault { Some(stop) } else { None }
    }

    /// What `ex-data` gives.
    pub(crate) fn data(&self) -> Value {
        if let Fault::Java { data, .. } = &self.fault { data.clone() } else { Value::Nil }
    }

    fn to_text(&self) -> Result<String> {
        let mut text = self.fault.class().name().to_owned();
        if let Some(message) = self.fault.message() {
            text = format!("{text}: {message}");
        }
        if self.fault.class() == JavaClass::ExceptionInfo {
            text = format!("{text} {}", print::pr_str(&self.data())?);
        }
        Ok(text)
    }
}

impl From<Fault> for Exception {
    fn from(fault: Fault) -> Exception {
        Exception { fault, cause: None, mistake: None, trace: RefCell::default() }
    }
}

impl Drop for Exception {
    fn drop(&mut self) {
        super::release::release(self.cause.take());
    }
}

impl Object for Exception {
    fn class(&self) -> Class {
        self.fault.class().into()
    }

    fn perform(&self, _: &Value, operation: Operation, _: &mut [Value]) -> Option<Result<Value>> {
        (operation == Operation::ToString).then(|| self.to_text().map(Value::from))
    }

    fn trace(&self, tracer: &mut Tracer) {
        if let Fault::Java { data, .. } = &self.fault {
            data.trace(tracer);
        }
    }
}

impl JavaClass {
    /// Throws an exception of this class.
    #[cold]
    pub(crate) fn throw(self, message: impl Into<String>) -> Thrown {
        Exception::new(self, message).throw()
    }
}

impl Value {
    /// Throws the error for a value that is not the `expected` kind of thing, such as "a number".
    #[cold]
    pub(crate) fn is_not(&self, expected: Expected) -> Thrown {
        Fault::WrongType { value: self.clone(), expected }.throw()
    }
}
