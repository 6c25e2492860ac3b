//! Refs, and the transactions that change them together or not at all.
//!
//! Transactions run one at a time, so none is ever retried. Others see no change until the end.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use super::agent::holding_sends;
use super::atom::tracked;
use super::locks::Lock;
use super::reference::{Place, call_with, option};
use crate::eval::Interpreter;
use crate::value::{Class, Exception, FromValue, JavaClass, Object, Operation, Result, Value};

#[derive(Default)]
struct Transactions {
    lock: Lock,
    /// The refs that the running transaction has set.
    changed: RefCell<Vec<Rc<Ref>>>,
}

pub(super) struct Ref {
    pub(super) place: Place,
    /// Its value inside the running transaction, if that has set it.
    proposed: RefCell<Option<Value>>,
    was_commuted: Cell<bool>,
    /// The least and the most old values that the JVM would keep.
    history_limits: [Cell<i64>; 2],
}

pub(super) fn is_running() -> bool {
    Interpreter::current().state::<Transactions>().lock.is_mine()
}

/// The running transaction, without which no ref may be changed.
fn required() -> Result<Rc<Transactions>> {
    if is_running() {
        return Ok(Interpreter::current().state());
    }
    Err(Exception::new(JavaClass::IllegalStateException, "No transaction running")
        .explained("a ref can be changed only inside a transaction")
        .with_hint("wrap the change in (dosync ...).")
        .throw())
}

fn run(body: &Value) -> Result<Value> {
    let transactions = Interpreter::current().state::<Transactions>();
    if transactions.lock.is_mine() {
        return body.invoke([]);
    }
    holding_sends(|| {
        let (result, changes) = transactions.lock.holding(|| transactions.attempt(body))?;
        for (changed, old, new) in changes {
            changed.place.watchers.notify(&Rc::clone(&changed).into(), &old, &new)?;
        }
        Ok(result)
    })
}

/// A ref, with its values before and after a transaction.
type Change = (Rc<Ref>, Value, Value);

impl Transactions {
    fn attempt(&self, body: &Value) -> Result<(Value, Vec<Change>)> {
        let result = body.invoke([]).and_then(|result| {
            let changed = self.changed.borrow().clone();
            changed.iter().try_for_each(|it| it.place.watchers.validate(&it.current()))?;
            Ok(result)
        });
        let proposals = self.changed.take().into_iter().map(|changed| {
            changed.was_commuted.set(false);
            (changed.proposed.take().unwrap_or_default(), changed)
        });
        let proposals: Vec<_> = proposals.collect();
        let result = result?;
        let commit = |(new, changed): (Value, Rc<Ref>)| {
            let old = changed.place.replace(new.clone());
            (changed, old, new)
        };
        Ok((result, proposals.into_iter().map(commit).collect()))
    }
}

impl Ref {
    fn current(&self) -> Value {
        let proposed = self.proposed.borrow().clone();
        proposed.filter(|_| is_running()).unwrap_or_else(|| self.place.get())
    }

    /// Proposes what `compute` makes of the ref's value.
    fn change(
        self: Rc<Self>,
        commutes: bool,
        compute: impl FnOnce(Value) -> Result<Value>,
    ) -> Result<Value> {
        let transaction = required()?;
        if self.was_commuted.get() && !commutes {
            return Err(JavaClass::IllegalStateException.throw("Can't set after commute"));
        }
        let new = compute(self.current())?;
        self.was_commuted.set(commutes);
        if self.proposed.replace(Some(new.clone())).is_none() {
            transaction.changed.borrow_mut().push(self);
        }
        Ok(new)
    }
}

impl Object for Ref {
    fn class(&self) -> Class {
        JavaClass::Ref.into()
    }

    fn perform(
        &self,
        _: &Value,
        operation: Operation,
        args: &mut [Value],
    ) -> Option<Result<Value>> {
        match (operation, &*args) {
            (Operation::Deref, []) if self.proposed.borrow().is_some() => Some(Ok(self.current())),
            _ => self.place.perform(operation, args),
        }
    }

    fn call(&self, _: &Value, args: &mut [Value]) -> Result<Value> {
        self.current().call(args)
    }

    fn break_cycles(&self) {
        self.place.clear();
    }
}

impl FromValue<'_> for Rc<Ref> {
    fn from_value(argument: &mut Value) -> Result<Rc<Ref>> {
        argument.downcast_rc().ok_or_else(|| argument.is_not("a ref"))
    }
}

natives! { "clojure.core";
    /// A place that holds one value, at first `x`, and is changed only inside `dosync`. The options
    /// are `:validator f` and `:meta map`.
    ///
    /// (let [r (ref 1)] (dosync (alter r inc)) @r) => 2
    "ref" fn(x: Value; options) -> Rc<Ref> {
        let limit = |name, default| Cell::new(option(options, name).as_long().unwrap_or(default));
        tracked(Ref {
            place: Place::new(x, options)?,
            proposed: RefCell::default(),
            was_commuted: Cell::new(false),
            history_limits: [limit("min-history", 0), limit("max-history", 10)],
        })
    }

    /// Inside `dosync`, sets the ref to (fun its-value args...), and returns that.
    "alter" fn(r#ref: Rc<Ref>, fun: &Value; args) -> Value {
        r#ref.change(false, |value| call_with(fun, value, args))?
    }

    /// Like `alter`, for a change whose order among others does not matter.
    "commute" fn(r#ref: Rc<Ref>, fun: &Value; args) -> Value {
        r#ref.change(true, |value| call_with(fun, value, args))?
    }

    /// Inside `dosync`, sets the ref to `val`, and returns that.
    "ref-set" fn(r#ref: Rc<Ref>, val: Value) -> Value {
        r#ref.change(false, |_| Ok(val))?
    }

    /// Inside `dosync`, the ref's value, which no other transaction will change before this ends.
    "ensure" fn(r#ref: Rc<Ref>) -> Value {
        required()?;
        r#ref.current()
    }

    /// How many old values the ref keeps: none, since transactions here never overlap.
    "ref-history-count" fn(_ref: Rc<Ref>) -> i64 {
        0
    }

    /// The fewest old values that the ref would keep on the JVM. With `n`, sets that.
    "ref-min-history" fn(r#ref: Rc<Ref>) -> i64 {
        r#ref.history_limits[0].get()
    } fn(r#ref: Rc<Ref>, n: i64) -> Rc<Ref> {
        r#ref.history_limits[0].set(n);
        r#ref
    }

    /// The most old values that the ref would keep on the JVM. With `n`, sets that.
    "ref-max-history" fn(r#ref: Rc<Ref>) -> i64 {
        r#ref.history_limits[1].get()
    } fn(r#ref: Rc<Ref>, n: i64) -> Rc<Ref> {
        r#ref.history_limits[1].set(n);
        r#ref
    }
}

pub(super) mod internal {
    use crate::value::Value;

    natives! { "falken.internal";
        /// Calls `f` in a transaction: the running one, if there is one.
        "in-transaction" fn(f: &Value) -> Value {
            super::run(f)?
        }

        /// True inside `dosync`.
        "in-transaction?" fn() -> bool {
            super::is_running()
        }
    }
}
