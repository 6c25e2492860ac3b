//! The members of `Thread`.

use std::rc::Rc;
use std::time::Duration;

use crate::library::state::tasks;
use crate::library::state::thread::Thread;
use crate::value::{JavaClass, Result, Value};

fn timeout(milliseconds: i64) -> Result<Duration> {
    if milliseconds < 0 {
        return Err(JavaClass::IllegalArgumentException.throw("timeout value is negative"));
    }
    Ok(tasks::milliseconds(milliseconds))
}

members! {
    Thread {
        "new" Static fn() -> Rc<Thread> { Thread::new(Value::Nil, None) }
            fn(f: Value) -> Rc<Thread> { Thread::new(f, None) }
            fn(f: Value, name: &str) -> Rc<Thread> { Thread::new(f, Some(name)) }
        "currentThread" Static fn() -> Rc<Thread> { Thread::current() }
        "sleep" Static fn(milliseconds: i64) -> () { tasks::sleep(timeout(milliseconds)?)? }
        "yield" | "onSpinWait" Static fn() -> () { tasks::sleep(Duration::ZERO)? }
        "interrupted" Static fn() -> bool { tasks::take_interruption() }
        "start" Method fn(this: Rc<Thread>) -> () { this.start()? }
        "run" Method fn(this: Rc<Thread>) -> () { this.run()? }
        "join" Method fn(this: Rc<Thread>) -> () { this.join(None)? }
            fn(this: Rc<Thread>, milliseconds: i64) -> () {
                this.join(Some(timeout(milliseconds)?).filter(|timeout| !timeout.is_zero()))?
            }
        "isAlive" Method fn(this: Rc<Thread>) -> bool { this.is_alive() }
        "interrupt" Method fn(this: Rc<Thread>) -> () { this.interrupt() }
        "isInterrupted" Method fn(this: Rc<Thread>) -> bool { this.is_interrupted() }
        "getId" | "threadId" Method fn(this: Rc<Thread>) -> i64 { this.id() }
        "getName" Method fn(this: Rc<Thread>) -> String { this.name.borrow().clone() }
        "setName" Method fn(this: Rc<Thread>, name: &str) -> () { this.name.replace(name.into()); }
        "isDaemon" Method fn(this: Rc<Thread>) -> bool { this.is_daemon.get() }
        "setDaemon" Method fn(this: Rc<Thread>, on: bool) -> () { this.is_daemon.set(on) }
    }
}
