//! The one way from Rust into an embedded interpreter: it starts the limits, and turns exceptions
//! into errors and back.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use super::host::Sandbox;
use super::{Builder, Error, Result};
use crate::eval::{Interpreter, Stream};
use crate::library;
use crate::value::{self, Exception, Thrown, meter};

pub(super) struct Runtime {
    pub(super) lisp: Rc<Interpreter>,
    pub(super) host: Rc<Sandbox>,
    limits: Builder,
    is_entered: Cell<bool>,
    /// The last exception that a call back into Lisp ended with. If the Rust function passes its
    /// error on, Lisp sees that same exception, with its data.
    passing: RefCell<Option<(Error, Rc<Exception>)>>,
}

impl Runtime {
    pub(super) fn new(limits: Builder) -> Result<Rc<Runtime>> {
        if limits.memory.is_some() && !meter::is_counting_memory() {
            return Err(Error::new(
                "a memory limit needs `falken::Metered` as the global allocator",
            ));
        }
        let host = Rc::new(Sandbox::new(limits.powers.clone()));
        let lisp = Interpreter::new(library::parts(), host.clone())
            .and_then(|lisp| {
                lisp.run(|| library::use_builtins(&lisp, library::Builtins::Wanted)).map(|()| lisp)
            })
            .map_err(plain_error)?;
        if let Some(folders) = &limits.classpath {
            lisp.classpath.replace(folders.clone());
        }
        limits.depth.inspect(|&depth| lisp.budget.max_depth.set(depth));
        Ok(Rc::new(Runtime {
            lisp,
            host,
            limits,
            is_entered: Cell::new(false),
            passing: RefCell::default(),
        }))
    }

    pub(super) fn enter<T>(
        &self,
        work: impl FnOnce(&Interpreter) -> value::Result<T>,
    ) -> Result<T> {
        if self.is_entered.get() {
            return self
                .lisp
                .run(|| Ok(work(&self.lisp).map_err(|thrown| self.error(thrown))))
                .map_err(plain_error)?;
        }
        let (budget, _entered) = (&self.lisp.budget, Entered::new(&self.is_entered));
        budget.signal.clear();
        budget.steps_left.set(self.limits.steps);
        self.host.output_left.set(self.limits.output);
        // Arguments made outside and freed inside must not raise the limit.
        self.limits.memory.inspect(|&bytes| budget.limit_memory(bytes));
        let deadline = self
            .limits
            .time
            .map(|time| self.lisp.stop_after(time))
            .transpose()
            .map_err(plain_error)?;
        let outcome = self.lisp.run(|| {
            let outcome = work(&self.lisp).map_err(Thrown::catch);
            Ok(outcome.map_err(|exception| {
                // Wording the error is not the program's work.
                budget.steps_left.set(None);
                budget.signal.clear();
                Error::describe(&self.lisp, &exception)
            }))
        });
        drop(deadline);
        self.release(self.passing.take());
        let _ = self.lisp.host.flush(Stream::Out);
        outcome.map_err(plain_error)?.map_err(|error| self.hand_over(error.duplicate(), error))
    }

    fn error(&self, thrown: Thrown) -> Error {
        let exception = thrown.catch();
        let known = self.passing.take().filter(|(_, passing)| Rc::ptr_eq(passing, &exception));
        let error =
            known.map_or_else(|| Error::describe(&self.lisp, &exception), |(error, _)| error);
        self.passing.replace(Some((error.clone(), exception)));
        error
    }

    pub(super) fn throw(&self, error: &Error) -> Thrown {
        match self.passing.borrow().as_ref().filter(|(passing, _)| passing.is(error)) {
            Some((_, exception)) => Rc::clone(exception).rethrow(),
            None => error.to_exception().throw(),
        }
    }

    /// Drops something that the program was charged for, and gives it the memory back.
    pub(super) fn release<T>(&self, charged: T) {
        if !self.is_entered.get() {
            self.lisp.budget.account_for(|| drop(charged));
        }
    }

    /// Gives the host a `copy` of its own, in place of an `original` that the program paid for.
    pub(super) fn hand_over<T>(&self, copy: T, original: T) -> T {
        self.release(original);
        copy
    }
}

impl Drop for Runtime {
    fn drop(&mut self) {
        library::state::drop_tasks(&self.lisp);
    }
}

/// An error with no program to point into.
pub(super) fn plain_error(thrown: Thrown) -> Error {
    Error::new(
        thrown.catch().fault.message().unwrap_or_else(|| "a value could not be converted".into()),
    )
}

/// Keeps the flag set while it lives, and clears it after a panic too.
struct Entered<'a>(&'a Cell<bool>);

impl<'a> Entered<'a> {
    fn new(flag: &'a Cell<bool>) -> Entered<'a> {
        flag.set(true);
        Entered(flag)
    }
}

impl Drop for Entered<'_> {
    fn drop(&mut self) {
        self.0.set(false);
    }
}
