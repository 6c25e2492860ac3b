//! The members of `Thread`.

use std::rc::Rc;
use std::time::Duration;

use crate::library::state::tasks;
use crate::library::state::thread::Thread;
use crate::value::error::BadJava;
use crate::value::{Expected, JavaClass, Result, Value};

/// Java takes either a long or a `Duration` here, so Clojure converts no other number.
fn timeout(milliseconds: &Value) -> Result<Duration> {
    let given = milliseconds.downcast::<super::time::amount::Duration>();
    match given.map(|it| it.milliseconds()).transpose()?.or(milliseconds.as_long()) {
        Some(..0) => Err(JavaClass::IllegalArgumentException.throw("timeout value is negative")),
        Some(count) => Ok(tasks::milliseconds(count)),
        None => {
            let message = "No matching method sleep found taking 1 args";
            Err(BadJava::Milliseconds(milliseconds.into())
                .throw(JavaClass::IllegalArgumentException, message))
        }
    }
}

/// `work` is a function, or else the name of a thread that has nothing to do.
fn thread_for(work: Value, name: Option<&str>) -> Result<Rc<Thread>> {
    match work.as_str() {
        Some(name) => Ok(Thread::new(Value::Nil, Some(name))),
        None if work.is_nil() || work.is_instance(JavaClass::Runnable) => {
            Ok(Thread::new(work, name))
        }
        None => Err(work.is_not(Expected::Function)),
    }
}

members! {
    Thread {
        "new" Static fn() -> Rc<Thread> { Thread::new(Value::Nil, None) }
            fn(f: Value) -> Rc<Thread> { thread_for(f, None)? }
            fn(f: Value, name: &str) -> Rc<Thread> { thread_for(f, Some(name))? }
        "currentThread" Static fn() -> Rc<Thread> { Thread::current() }
        "sleep" Static fn(milliseconds: &Value) -> () { tasks::sleep(timeout(milliseconds)?)? }
        "yield" | "onSpinWait" Static fn() -> () { tasks::sleep(Duration::ZERO)? }
        "interrupted" Static fn() -> bool { tasks::take_interruption() }
        "start" Method fn(this: Rc<Thread>) -> () { this.start()? }
        "run" Method fn(this: Rc<Thread>) -> () { this.run()? }
        "join" Method fn(this: Rc<Thread>) -> () { this.join(None)? }
            fn(this: Rc<Thread>, milliseconds: &Value) -> () {
                this.join(Some(timeout(milliseconds)?).filter(|timeout| !timeout.is_zero()))?
            }
        "isAlive" Method fn(this: Rc<Thread>) -> bool { this.is_alive() }
        "interrupt" Method fn(this: Rc<Thread>) -> () { this.interrupt() }
        "isInterrupted" Method fn(this: Rc<Thread>) -> bool { this.is_interrupted() }
        "getId" | "threadId" Method fn(this: Rc<Thread>) -> i64 { this.id() }
        "getStackTrace" Method fn(_this: Rc<Thread>) -> Value {
            super::array::Array::of(JavaClass::StackTraceElement, [])?
        }
        "getName" Method fn(this: Rc<Thread>) -> String { this.name.borrow().clone() }
        "setName" Method fn(this: Rc<Thread>, name: &str) -> () { this.name.replace(name.into()); }
        "isDaemon" Method fn(this: Rc<Thread>) -> bool { this.is_daemon.get() }
        "setDaemon" Method fn(this: Rc<Thread>, on: bool) -> () { this.is_daemon.set(on) }
    }
}
