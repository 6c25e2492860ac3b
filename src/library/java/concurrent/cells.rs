//! Java's atomic variables, and `ThreadLocal`.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::library::java::object::value_of;
use crate::library::native::tracked;
use crate::library::state::tasks::TaskId;
use crate::value::JavaClass::{self, AtomicBoolean, AtomicInteger, AtomicLong, AtomicReference};
use crate::value::{
    Class, Expected, Object, Operation, Result, Trace, Tracer, Value, meter, number,
};

members! {
    AtomicInteger {
        "new" Static fn() -> Value { Atomic::make(AtomicInteger, 0.into())? }
            fn(n: Value) -> Value { Atomic::make(AtomicInteger, n)? }
    }
    AtomicLong {
        "new" Static fn() -> Value { Atomic::make(AtomicLong, 0.into())? }
            fn(n: Value) -> Value { Atomic::make(AtomicLong, n)? }
    }
    AtomicBoolean {
        "new" Static fn() -> Value { Atomic::make(AtomicBoolean, Value::False)? }
            fn(truth: Value) -> Value { Atomic::make(AtomicBoolean, truth)? }
    }
    AtomicReference {
        "new" Static fn() -> Value { Atomic::make(AtomicReference, Value::Nil)? }
            fn(value: Value) -> Value { Atomic::make(AtomicReference, value)? }
    }
    AtomicInteger | AtomicLong | AtomicBoolean | AtomicReference {
        "get" Method fn(this: &Atomic) -> Value { this.get() }
        "set" Method fn(this: &Atomic, value: Value) -> () { this.replace(value)?; }
        "getAndSet" Method fn(this: &Atomic, value: Value) -> Value { this.replace(value)? }
        "compareAndSet" Method fn(this: &Atomic, old: Value, new: Value) -> bool { this.swap(old, new)? }
        "getAndUpdate" Method fn(this: &Atomic, f: &Value) -> Value { this.update(f)? }
        "updateAndGet" Method fn(this: &Atomic, f: &Value) -> Value { this.update(f).map(|_| this.get())? }
    }
    AtomicInteger | AtomicLong {
        "getAndAdd" Method fn(this: &Atomic, n: i64) -> Value { this.add(n)? }
        "getAndIncrement" Method fn(this: &Atomic) -> Value { this.add(1)? }
        "getAndDecrement" Method fn(this: &Atomic) -> Value { this.add(-1)? }
        "addAndGet" Method fn(this: &Atomic, n: i64) -> Value { this.add(n).map(|_| this.get())? }
        "incrementAndGet" Method fn(this: &Atomic) -> Value { this.add(1).map(|_| this.get())? }
        "decrementAndGet" Method fn(this: &Atomic) -> Value { this.add(-1).map(|_| this.get())? }
        "longValue" Method fn(this: &Atomic) -> i64 { number::long_value(&this.get())? }
        "intValue" Method fn(this: &Atomic) -> Value { Value::integer(number::int_value(&this.get())?) }
    }
    ThreadLocal {
        "new" Static fn() -> Rc<Local> { Local::new(Value::Nil) }
        "withInitial" Static fn(initial: Value) -> Rc<Local> { Local::new(initial) }
        "get" Method fn(this: &Local) -> Value {
            let known = this.values.borrow().get(&meter::running_task()).cloned();
            match known {
                None if !this.initial.is_nil() => this.initial.invoke([]).inspect(|it| this.set(it.clone()))?,
                known => known.into(),
            }
        }
        "set" Method fn(this: &Local, value: Value) -> () { this.set(value) }
        "remove" Method fn(this: &Local) -> () { this.values.borrow_mut().remove(&meter::running_task()); }
    }
}

struct Atomic {
    class: JavaClass,
    value: RefCell<Value>,
}

impl Atomic {
    fn make(class: JavaClass, value: Value) -> Result<Value> {
        let atomic = tracked(Atomic { class, value: RefCell::default() });
        atomic.replace(value).map(|_| atomic.into())
    }

    fn converted(&self, value: Value) -> Result<Value> {
        Ok(match (self.class, &value) {
            (AtomicInteger, _) => Value::integer(number::to_int(&value)?),
            (AtomicLong, _) => number::to_long(&value)?.into(),
            (AtomicReference, _) | (_, Value::True | Value::False) => value,
            _ => return Err(value.is_not(Expected::Boolean)),
        })
    }

    fn get(&self) -> Value {
        self.value.borrow().clone()
    }

    fn replace(&self, value: Value) -> Result<Value> {
        Ok(self.value.replace(self.converted(value)?))
    }

    fn swap(&self, old: Value, new: Value) -> Result<bool> {
        Ok(self.get().is_identical(&self.converted(old)?) && self.replace(new).map(|_| true)?)
    }

    /// Gives the value before.
    fn update(&self, f: &Value) -> Result<Value> {
        loop {
            let old = self.get();
            if self.swap(old.clone(), f.invoke([old.clone()])?)? {
                return Ok(old);
            }
        }
    }

    fn add(&self, n: i64) -> Result<Value> {
        let sum = number::to_long(&self.get())?.wrapping_add(n);
        self.replace(if self.class == AtomicLong { sum.into() } else { (sum as i32).into() })
    }
}

impl Object for Atomic {
    fn class(&self) -> Class {
        self.class.into()
    }

    fn perform(&self, _: &Value, operation: Operation, _: &mut [Value]) -> Option<Result<Value>> {
        (operation == Operation::ToString).then(|| value_of(&self.get()).map(Value::from))
    }

    fn trace(&self, tracer: &mut Tracer) {
        self.value.trace(tracer);
    }

    fn break_cycles(&self) {
        self.value.take();
    }
}

struct Local {
    /// The function that gives a task's first value, or nil.
    initial: Value,
    values: RefCell<FxHashMap<TaskId, Value>>,
}

impl Local {
    fn new(initial: Value) -> Rc<Local> {
        tracked(Local { initial, values: RefCell::default() })
    }

    fn set(&self, value: Value) {
        self.values.borrow_mut().insert(meter::running_task(), value);
    }
}

impl Object for Local {
    fn class(&self) -> Class {
        JavaClass::ThreadLocal.into()
    }

    fn break_cycles(&self) {
        drop(self.values.take());
    }
}

object_parameter!(&Atomic, Expected::Atomic);
object_parameter!(&Local, Expected::Instance("java.lang.ThreadLocal"));
