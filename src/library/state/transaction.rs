//! Refs, and the transactions that change them together or not at all.
//!
//! A transaction keeps its changes to itself until its end. If another has by then changed a ref
//! that it used, it starts again.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::agent::holding_sends;
use super::place::{Place, call_with};
use super::tasks::TaskId;
use crate::eval::Interpreter;
use crate::library::native::{option, tracked};
use crate::value::error::BadState;
use crate::value::{
    Class, Expected, JavaClass, Object, Operation, Result, Trace, Tracer, Value, meter,
};

/// The transaction of each task that is in one.
type Running = RefCell<FxHashMap<TaskId, Rc<Transaction>>>;

#[derive(Default)]
struct Transaction {
    /// In the order of first use.
    uses: RefCell<Vec<Rc<Use>>>,
    by_address: RefCell<FxHashMap<*const Ref, Rc<Use>>>,
}

/// What a transaction has seen of one ref, and done to it.
struct Use {
    target: Rc<Ref>,
    before: Value,
    proposed: RefCell<Option<Value>>,
    was_commuted: Cell<bool>,
}

pub(super) struct Ref {
    pub(super) place: Place,
    /// The least and the most old values that the JVM would keep.
    history_limits: [Cell<i64>; 2],
}

fn running() -> Option<Rc<Transaction>> {
    Interpreter::current().state::<Running>().borrow().get(&meter::running_task()).cloned()
}

/// The running transaction, without which no ref may be changed.
fn required() -> Result<Rc<Transaction>> {
    running().ok_or_else(|| {
        BadState::NoTransaction.throw(JavaClass::IllegalStateException, "No transaction running")
    })
}

fn run(body: &Value) -> Result<Value> {
    if running().is_some() {
        return body.invoke([]);
    }
    let (all, task) = (Interpreter::current().state::<Running>(), meter::running_task());
    loop {
        let (transaction, mut must_retry) = (Rc::<Transaction>::default(), false);
        let result = holding_sends(|| {
            all.borrow_mut().insert(task, Rc::clone(&transaction));
            let result = body.invoke([]);
            all.borrow_mut().remove(&task);
            let result = result.and_then(|result| transaction.validate().map(|()| result));
            must_retry = transaction.is_outdated();
            if must_retry {
                return result.and_then(|_| Err(JavaClass::Error.throw("Transaction retried")));
            }
            result.and_then(|result| transaction.commit().map(|()| result))
        });
        match result.map_err(|thrown| thrown.catch()) {
            Err(exception) if must_retry && exception.stop().is_none() => {}
            outcome => return outcome.map_err(|exception| exception.rethrow()),
        }
    }
}

impl Transaction {
    fn use_of(&self, target: Rc<Ref>) -> Rc<Use> {
        let mut by_address = self.by_address.borrow_mut();
        Rc::clone(by_address.entry(Rc::as_ptr(&target)).or_insert_with(|| {
            let (before, proposed, was_commuted) = (target.place.get(), None.into(), false.into());
            let first = Rc::new(Use { target, before, proposed, was_commuted });
            self.uses.borrow_mut().push(Rc::clone(&first));
            first
        }))
    }

    fn changes(&self) -> Vec<(Rc<Use>, Value)> {
        let change = |used: &Rc<Use>| Some((Rc::clone(used), used.proposed.borrow().clone()?));
        self.uses.borrow().iter().filter_map(change).collect()
    }

    fn validate(&self) -> Result<()> {
        self.changes().iter().try_for_each(|(used, new)| used.target.place.watchers.validate(new))
    }

    fn is_outdated(&self) -> bool {
        self.uses.borrow().iter().any(|used| !used.target.place.holds(&used.before))
    }

    fn commit(&self) -> Result<()> {
        let changes = self.changes();
        for (used, new) in &changes {
            used.target.place.replace(new.clone());
        }
        changes.iter().try_for_each(|(used, new)| {
            used.target.place.watchers.notify(&Rc::clone(&used.target).into(), &used.before, new)
        })
    }
}

impl Use {
    fn current(&self) -> Value {
        self.proposed.borrow().as_ref().unwrap_or(&self.before).clone()
    }
}

impl Ref {
    fn current(&self, this: &Value) -> Result<Value> {
        match running().zip(this.downcast_rc()) {
            Some((transaction, this)) => Ok(transaction.use_of(this).current()),
            None => self.place.look(),
        }
    }

    /// Proposes what `compute` makes of the ref's value.
    fn change(
        self: Rc<Self>,
        commutes: bool,
        compute: impl FnOnce(Value) -> Result<Value>,
    ) -> Result<Value> {
        let used = required()?.use_of(self);
        if used.was_commuted.get() && !commutes {
            return Err(JavaClass::IllegalStateException.throw("Can't set after commute"));
        }
        let new = compute(used.current())?;
        used.was_commuted.set(commutes);
        used.proposed.replace(Some(new.clone()));
        Ok(new)
    }
}

impl Object for Ref {
    fn class(&self) -> Class {
        JavaClass::Ref.into()
    }

    fn perform(
        &self,
        this: &Value,
        operation: Operation,
        args: &mut [Value],
    ) -> Option<Result<Value>> {
        match (operation, &*args) {
            (Operation::Deref, []) => Some(self.current(this)),
            _ => self.place.perform(operation, args),
        }
    }

    fn call(&self, this: &Value, args: &mut [Value]) -> Result<Value> {
        self.current(this)?.call(args)
    }

    fn trace(&self, tracer: &mut Tracer) {
        self.place.trace(tracer);
    }

    fn break_cycles(&self) {
        self.place.clear();
    }
}

object_parameter!(Rc<Ref>, Expected::Ref);

natives! { "clojure.core";
    /// A place that holds one value, at first `x`, and is changed only inside `dosync`. The options
    /// are `:validator f` and `:meta map`.
    ///
    /// (let [r (ref 1)] (dosync (alter r inc)) @r) => 2
    "ref" fn(x: Value; options) -> Rc<Ref> {
        let limit = |name, default| Cell::new(option(options, name).as_long().unwrap_or(default));
        tracked(Ref {
            place: Place::new(x, options)?,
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

    /// Inside `dosync`, the ref's value, which is sure to be the same when the transaction ends.
    "ensure" fn(r#ref: Rc<Ref>) -> Value {
        required()?.use_of(r#ref).current()
    }

    /// How many old values the ref keeps: none, since each transaction here keeps its own.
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
            super::running().is_some()
        }
    }
}
