//! Values that come later, and only once: delays, promises and futures.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::time::Duration;

use super::agent::check_not_shut_down;
use super::tasks::{self, Event, TaskId};
use crate::eval::Interpreter;
use crate::library::native::tracked;
use crate::value::error::BadState;
use crate::value::{
    Class, Exception, Expected, Fault, FromValue, JavaClass, Object, Operation, Result, Trace,
    Tracer, Value, meter, print,
};

struct Deferred {
    /// `Delay`, `Promise` or `FutureCall`.
    class: JavaClass,
    state: RefCell<State>,
    /// Who is computing the value, if anyone has been given that to do.
    worker: Cell<Option<TaskId>>,
    settled: Event,
}

#[derive(Clone)]
enum State {
    /// With the function that is to give the value, until that is called.
    Pending(Value),
    Ready(Value),
    Failed(Rc<Exception>),
    Cancelled,
}

impl Deferred {
    fn new(class: JavaClass, function: Value) -> Rc<Deferred> {
        let state = RefCell::new(State::Pending(function));
        tracked(Deferred { class, state, worker: Cell::new(None), settled: Event::default() })
    }

    fn is_settled(&self) -> bool {
        !matches!(*self.state.borrow(), State::Pending(_))
    }

    /// Says whether this was the first time, which is the only one that counts.
    fn settle(&self, state: State) -> bool {
        let is_first = !self.is_settled();
        if is_first {
            self.state.replace(state);
            self.settled.announce();
        }
        is_first
    }

    /// Calls the function, and keeps what comes of it. Only a stop is passed on.
    fn compute(&self, started: Result<()>) -> Result<()> {
        let function = match &mut *self.state.borrow_mut() {
            State::Pending(function) => function.take(),
            _ => {
                drop(started.map_err(|thrown| thrown.catch()));
                return Ok(());
            }
        };
        match started.and_then(|()| function.invoke([])).map_err(|thrown| thrown.catch()) {
            Ok(value) => self.settle(State::Ready(value)),
            Err(exception) if exception.stop().is_none() => self.settle(State::Failed(exception)),
            Err(stop) => {
                self.settle(State::Cancelled);
                return Err(stop.rethrow());
            }
        };
        Ok(())
    }

    /// The value, or `None` if it does not come in time.
    fn get(&self, patience: Option<Duration>) -> Result<Option<Value>> {
        if self.class == JavaClass::Delay && !self.is_settled() {
            match self.worker.get() {
                None => {
                    self.worker.set(Some(meter::running_task()));
                    self.compute(Ok(()))?;
                }
                Some(worker) if worker == meter::running_task() => {
                    return Err(Fault::StackOverflow.throw());
                }
                Some(_) => {}
            }
        }
        let what =
            if self.class == JavaClass::Promise { "a promise" } else { "a future or a delay" };
        self.settled.wait(what, patience, || self.is_settled())?;
        let state = self.state.borrow().clone();
        match state {
            State::Pending(_) => Ok(None),
            State::Ready(value) => Ok(Some(value)),
            State::Failed(exception) => Err(self.failure(exception)?.rethrow()),
            State::Cancelled => {
                Err(BadState::Cancelled.throw_bare(JavaClass::CancellationException))
            }
        }
    }

    /// What `deref` throws, if the function threw `cause`.
    fn failure(&self, cause: Rc<Exception>) -> Result<Rc<Exception>> {
        if self.class == JavaClass::Delay {
            return Ok(cause);
        }
        let message = print::to_str(&Rc::clone(&cause).into())?;
        Ok(Rc::new(Exception::new(JavaClass::ExecutionException, message).caused_by(cause)))
    }

    fn status(&self) -> Result<Value> {
        let state = self.state.borrow().clone();
        Ok(match state {
            State::Pending(_) => print::status("pending", Value::Nil),
            State::Ready(value) => print::status("ready", value),
            State::Failed(exception) => print::status("failed", self.failure(exception)?.into()),
            State::Cancelled => print::status("failed", Value::Nil),
        })
    }
}

impl Object for Deferred {
    fn class(&self) -> Class {
        self.class.into()
    }

    fn perform(
        &self,
        _: &Value,
        operation: Operation,
        args: &mut [Value],
    ) -> Option<Result<Value>> {
        Some(match (operation, args) {
            (Operation::Deref, []) => self.get(None).map(Value::from),
            (Operation::Deref, [timeout, default]) if self.class != JavaClass::Delay => {
                let value =
                    i64::from_value(timeout).and_then(|ms| self.get(Some(tasks::milliseconds(ms))));
                value.map(|value| value.unwrap_or(default.take()))
            }
            (Operation::Status, _) => self.status(),
            _ => return None,
        })
    }

    /// Calling a promise delivers it.
    fn call(&self, this: &Value, args: &mut [Value]) -> Result<Value> {
        match (self.class, args) {
            (JavaClass::Promise, [value]) => {
                Ok(self.settle(State::Ready(value.take())).then(|| this.clone()).into())
            }
            (JavaClass::Promise, args) => {
                Err(Fault::Arity { callee: this.clone(), given: args.len() }.throw())
            }
            _ => Err(Fault::NotCallable(this.clone()).throw()),
        }
    }

    fn trace(&self, tracer: &mut Tracer) {
        if let Ok(State::Pending(value) | State::Ready(value)) = self.state.try_borrow().as_deref()
        {
            value.trace(tracer)
        };
    }

    fn break_cycles(&self) {
        self.state.replace(State::Cancelled);
    }
}

fn of_class(value: &Value, class: JavaClass) -> Option<&Deferred> {
    value.downcast::<Deferred>().filter(|deferred| deferred.class == class)
}

fn future(value: &Value) -> Result<&Deferred> {
    of_class(value, JavaClass::FutureCall).ok_or_else(|| value.is_not(Expected::Future))
}

fn is_realised(value: &Value) -> Result<bool> {
    if let Some(deferred) = value.downcast::<Deferred>() {
        return Ok(deferred.is_settled());
    }
    let own_method = match value.class() {
        Some(Class::User(class)) => class.method("isRealized", 1),
        _ => None,
    };
    match (value, own_method) {
        (_, Some(method)) => Ok(method.invoke([value.clone()])?.is_truthy()),
        (Value::Lazy(lazy), _) if value.is_instance(JavaClass::IPending) => {
            Ok(lazy.realised().is_some())
        }
        _ if value.is_instance(JavaClass::IPending) => Ok(true),
        _ => Err(value.is_not(Expected::Pending)),
    }
}

natives! { "clojure.core";
    /// The value of `x` if it is a delay, computing it if need be, and otherwise `x` itself.
    ///
    /// (force (delay (+ 1 2))) => 3
    "force" fn(x: Value) -> Value {
        match of_class(&x, JavaClass::Delay) {
            Some(delay) => delay.get(None)?.into(),
            None => x,
        }
    }

    /// True when `x` is a delay.
    "delay?" fn(x: &Value) -> bool {
        of_class(x, JavaClass::Delay).is_some()
    }

    /// True when a delay, a future, a promise or a lazy sequence has its value already.
    ///
    /// (realized? (delay 1)) => false
    "realized?" fn(x: &Value) -> bool {
        is_realised(x)?
    }

    /// A place for a value that `deliver` will give once. Until then, `deref` waits.
    ///
    /// (let [p (promise)] (deliver p 8) @p) => 8
    "promise" fn() -> Rc<Deferred> {
        Deferred::new(JavaClass::Promise, Value::Nil)
    }

    /// Gives the promise its value, and returns it. If it has one already, this only returns nil.
    "deliver" fn(promise: &Value, val: Value) -> Value {
        promise.invoke([val])?
    }

    /// Like `future`, for a function of no arguments.
    "future-call" fn(f: Value) -> Rc<Deferred> {
        check_not_shut_down()?;
        let future = Deferred::new(JavaClass::FutureCall, f);
        let (own, bindings) = (Rc::clone(&future), Interpreter::current().bindings.borrow().clone());
        future.worker.set(Some(tasks::spawn(bindings, move |started| own.compute(started))?));
        future
    }

    /// True when `x` is a future.
    "future?" fn(x: &Value) -> bool {
        x.is_instance(JavaClass::Future)
    }

    /// True when the future has finished, failed or been cancelled.
    "future-done?" fn(f: &Value) -> bool {
        future(f)?.is_settled()
    }

    /// Cancels the future unless it has finished, and says whether it did. If it is running, its
    /// next sleep or wait throws an exception.
    "future-cancel" fn(f: &Value) -> bool {
        let future = future(f)?;
        let was_pending = future.settle(State::Cancelled);
        if let Some(worker) = future.worker.get().filter(|_| was_pending) {
            tasks::interrupt(worker);
            tasks::dismiss(worker);
        }
        was_pending
    }

    /// True when the future was cancelled.
    "future-cancelled?" fn(f: &Value) -> bool {
        matches!(*future(f)?.state.borrow(), State::Cancelled)
    }
}

pub(super) mod internal {
    use super::{Deferred, JavaClass, Value};

    natives! { "falken.internal";
        /// A delay of what `f` returns.
        "delay-call" fn(f: Value) -> Value {
            Deferred::new(JavaClass::Delay, f).into()
        }
    }
}
