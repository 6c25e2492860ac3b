//! The open end of [`Value`]: how the library adds a kind of value without touching the core.

use std::any::Any;
use std::rc::Rc;

use super::release::release;
use super::{Class, Fault, Held, Result, Trace, Tracer, Value};

pub(crate) trait Object: Any {
    fn class(&self) -> Class;

    /// Carries out one of Clojure's generic operations, or gives `None` if it does not apply.
    /// `this` is the value that holds `self`; `args` are the operation's other arguments.
    fn perform(
        &self,
        _this: &Value,
        _operation: Operation,
        _args: &mut [Value],
    ) -> Option<Result<Value>> {
        None
    }

    /// Calls the object as a function. It may take the arguments out of `args`.
    fn call(&self, this: &Value, _args: &mut [Value]) -> Result<Value> {
        Err(Fault::NotCallable(this.clone()).throw())
    }

    /// Calls the object with `args` and then the items of `more`, which may be endless.
    fn apply(&self, this: &Value, mut args: Vec<Value>, more: Value) -> Result<Value> {
        args.append(&mut more.into_vec()?);
        self.call(this, &mut args)
    }

    /// Reports the values that it holds, so that a cycle through it can be found. See `trace.rs`.
    fn trace(&self, _tracer: &mut Tracer) {}

    /// Lets go of the values that could lead back to this object. It is called on those that were
    /// given to `Interpreter::track` or to the budget's `cells`, once the program cannot reach them.
    fn break_cycles(&self) {}
}

/// What the core may ask of an [`Object`]. The comments give the arguments and the result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operation {
    /// `[other]` to a boolean. By default an object equals only itself.
    Equiv,
    /// `[]` to the integer that `hash` gives.
    Hash,
    /// `[other]` to an integer.
    Compare,
    /// `[]` to the string that `str` gives.
    ToString,
    /// `[]` to the string that `pr` prints, where that is not the `#object[…]` form.
    Print,
    /// `[]` to nil or anything else seqable.
    Seq,
    /// `[]` to an integer.
    Count,
    /// `[key]` or `[key default]`, as `get`.
    Lookup,
    /// `[key]` to a boolean.
    Contains,
    /// `[index]` or `[index default]`.
    Nth,
    /// `[item]`.
    Conj,
    /// `[key value]`.
    Assoc,
    /// `[key]`.
    Dissoc,
    /// `[member]`.
    Disj,
    /// `[key]` to a map entry or nil.
    Find,
    /// `[]`.
    Peek,
    /// `[]`.
    Pop,
    /// `[]` to an empty collection of the same kind.
    Empty,
    /// `[]`, as `rseq`.
    Reverse,
    /// `[f]` or `[f init]`. By default an object is reduced through its sequence.
    Reduce,
    /// `[f init]`, as `reduce-kv`.
    ReduceEntries,
    /// `[]` to a map or nil.
    Meta,
    /// `[map-or-nil]`.
    WithMeta,
    /// `[]`, or `[milliseconds default]`.
    Deref,
    /// `[]` to the `print::status` that a reference shows when printed. It never waits.
    Status,
}

/// Makes the pointer to an object thin.
pub(crate) struct ObjectBox(Option<Rc<dyn Object>>);

impl ObjectBox {
    pub(super) fn address(&self) -> usize {
        std::ptr::from_ref::<dyn Object>(&**self).addr()
    }
}

impl std::ops::Deref for ObjectBox {
    type Target = dyn Object;

    fn deref(&self) -> &dyn Object {
        self.0.as_deref().expect("the box is emptied only as it is dropped")
    }
}

impl Trace for ObjectBox {
    fn trace(&self, tracer: &mut Tracer) {
        self.0.iter().for_each(|object| tracer.object(object));
    }
}

impl Drop for ObjectBox {
    fn drop(&mut self) {
        release(self.0.take());
    }
}

impl<T: Object> From<Rc<T>> for Value {
    fn from(object: Rc<T>) -> Value {
        Value::Object(Rc::new(ObjectBox(Some(object))))
    }
}

impl Value {
    pub(crate) fn object(object: impl Object) -> Value {
        Rc::new(object).into()
    }

    #[inline]
    pub(crate) fn downcast<T: Object>(&self) -> Option<&T> {
        let Value::Object(object) = self else { return None };
        (&***object as &dyn Any).downcast_ref()
    }

    pub(crate) fn downcast_rc<T: Object>(&self) -> Option<Rc<T>> {
        let Value::Object(object) = self else { return None };
        (object.0.clone()? as Rc<dyn Any>).downcast().ok()
    }

    /// Asks an object or a record for `operation`. Any other value gives `None`.
    pub(crate) fn perform(
        &self,
        operation: Operation,
        args: &mut [Value],
    ) -> Option<Result<Value>> {
        if let Value::Map(map) = self {
            return map.record_type()?.perform(self, operation, args);
        }
        let Value::Object(object) = self else { return None };
        if let Err(thrown) = super::meter::check() {
            return Some(Err(thrown));
        }
        object.perform(self, operation, args)
    }

    pub(crate) fn reduced(value: Value) -> Value {
        Value::Reduced(Rc::new(Held::new(value)))
    }

    /// The value inside a `reduced`, or else the value itself.
    pub(crate) fn unreduced(self) -> Value {
        match self {
            Value::Reduced(reduced) => reduced.get(),
            other => other,
        }
    }
}
