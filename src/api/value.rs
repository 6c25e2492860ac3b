//! A Lisp value in Rust's hands.

use std::fmt;
use std::rc::{Rc, Weak};

use super::runtime::{Runtime, plain_error};
use super::{Arguments, Error, FromLisp, Result};
use crate::eval::Interpreter;
use crate::value::{self, print};

/// Any Lisp value. It belongs to the interpreter that made it, and does not keep that alive.
///
/// It displays in short, without running any Lisp; `pr-str` gives the whole.
#[derive(Clone)]
pub struct Value {
    pub(super) inner: value::Value,
    /// Data that Rust has made has no owner until it is handed over.
    owner: Option<Weak<Runtime>>,
}

impl Value {
    /// Converts the value. A lazy sequence is realised, within the interpreter's limits.
    pub fn get<T: FromLisp>(&self) -> Result<T> {
        T::from_lisp(self.clone())
    }

    /// Calls the value, as a function.
    pub fn call<T: FromLisp>(&self, arguments: impl Arguments) -> Result<T> {
        let runtime = self.runtime()?.ok_or_else(|| self.is_not("a function"))?;
        let arguments = arguments
            .into_values()?
            .into_iter()
            .map(|argument| argument.into_inner(Some(&runtime)));
        let mut arguments = arguments.collect::<Result<Vec<_>>>()?;
        T::from_lisp(Value::made_by(&runtime, |_| self.inner.call(&mut arguments))?)
    }

    pub(super) fn plain(inner: impl Into<value::Value>) -> Value {
        Value { inner: inner.into(), owner: None }
    }

    pub(super) fn owned(runtime: &Rc<Runtime>, inner: value::Value) -> Value {
        Value { inner, owner: Some(Rc::downgrade(runtime)) }
    }

    pub(super) fn made_by(
        runtime: &Rc<Runtime>,
        work: impl FnOnce(&Interpreter) -> value::Result<value::Value>,
    ) -> Result<Value> {
        runtime.enter(work).map(|inner| Value::owned(runtime, inner))
    }

    /// A value that `build` makes of `parts`, in the interpreter that they belong to, if any.
    pub(super) fn compose(
        parts: Vec<Value>,
        build: impl FnOnce(Vec<value::Value>) -> value::Result<value::Value>,
    ) -> Result<Value> {
        let runtime = parts.iter().find_map(|part| part.runtime().transpose()).transpose()?;
        let parts = parts
            .into_iter()
            .map(|part| part.into_inner(runtime.as_ref()))
            .collect::<Result<_>>()?;
        match runtime {
            Some(runtime) => Value::made_by(&runtime, |_| build(parts)),
            None => build(parts).map(Value::plain).map_err(plain_error),
        }
    }

    /// The items of a collection or sequence.
    pub(super) fn items(self) -> Result<Vec<Value>> {
        let all = Value::compose(vec![self], |mut whole| {
            Ok(value::Value::vector(whole[0].take().into_vec()?))
        })?;
        let value::Value::Vector(items) = &all.inner else { return Ok(Vec::new()) };
        Ok(items
            .iter()
            .map(|item| Value { inner: item.clone(), owner: all.owner.clone() })
            .collect())
    }

    pub(super) fn into_inner(mut self, destination: Option<&Rc<Runtime>>) -> Result<value::Value> {
        match &self.owner {
            Some(owner) if destination.map(Rc::as_ptr) != Some(owner.as_ptr()) => {
                Err(Error::new("this value belongs to another interpreter"))
            }
            _ => Ok(self.inner.take()),
        }
    }

    fn runtime(&self) -> Result<Option<Rc<Runtime>>> {
        let alive = |owner: &Weak<Runtime>| {
            owner.upgrade().ok_or_else(|| Error::new("this value's interpreter has been dropped"))
        };
        self.owner.as_ref().map(alive).transpose()
    }

    pub(super) fn is_not(&self, expected: &str) -> Error {
        Error::new(format!("{self} is not {expected}"))
    }
}

impl Drop for Value {
    fn drop(&mut self) {
        if let Ok(Some(runtime)) = self.runtime() {
            runtime.release(self.inner.take());
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&print::brief(&self.inner))
    }
}

impl fmt::Debug for Value {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}
