//! `CountDownLatch` and `Semaphore`, which are counts that tasks wait on, and `TimeUnit`.

use std::cell::Cell;
use std::time::Duration;

use super::duration;
use crate::library::java::constants::Constant;
use crate::library::state::tasks::{self, Event};
use crate::value::{Class, Expected, JavaClass, Object, Result, Value};

members! {
    CountDownLatch {
        "new" Static fn(count: i64) -> Value {
            if count < 0 {
                return Err(JavaClass::IllegalArgumentException.throw("count < 0"));
            }
            Gate::make(JavaClass::CountDownLatch, count)
        }
        "getCount" Method fn(this: &Gate) -> i64 { this.count.get() }
        "countDown" Method fn(this: &Gate) -> () { this.set((this.count.get() - 1).max(0)) }
        "await" Method fn(this: &Gate) -> () { this.opens(None)?; }
            fn(this: &Gate, time: i64, unit: &Value) -> bool { this.opens(Some(duration(time, unit)?))? }
    }
    Semaphore {
        "new" Static fn(permits: i64) -> Value { Gate::make(JavaClass::Semaphore, permits) }
            fn(permits: i64, _is_fair: bool) -> Value { Gate::make(JavaClass::Semaphore, permits) }
        "availablePermits" Method fn(this: &Gate) -> Value { Value::Integer(this.count.get()) }
        "acquire" Method fn(this: &Gate) -> () { this.acquire(1, None)?; }
            fn(this: &Gate, permits: i64) -> () { this.acquire(permits, None)?; }
        "tryAcquire" Method fn(this: &Gate) -> bool { this.acquire(1, Some(Duration::ZERO))? }
            fn(this: &Gate, time: i64, unit: &Value) -> bool { this.acquire(1, Some(duration(time, unit)?))? }
        "release" Method fn(this: &Gate) -> () { this.set(this.count.get().saturating_add(1)) }
            fn(this: &Gate, permits: i64) -> () { this.set(this.count.get().saturating_add(permits)) }
    }
    TimeUnit {
        "sleep" Method fn(this: &Value, time: i64) -> () { tasks::sleep(duration(time, this)?)? }
        "toNanos" Method fn(this: &Constant, n: i64) -> i64 { convert(n, this.ordinal, 0) }
        "toMillis" Method fn(this: &Constant, n: i64) -> i64 { convert(n, this.ordinal, 2) }
        "toSeconds" Method fn(this: &Constant, n: i64) -> i64 { convert(n, this.ordinal, 3) }
        "toMinutes" Method fn(this: &Constant, n: i64) -> i64 { convert(n, this.ordinal, 4) }
        "toHours" Method fn(this: &Constant, n: i64) -> i64 { convert(n, this.ordinal, 5) }
        "toDays" Method fn(this: &Constant, n: i64) -> i64 { convert(n, this.ordinal, 6) }
    }
}

/// `count` of one `TimeUnit` in another, both given by their ordinals.
fn convert(count: i64, from: usize, to: usize) -> i64 {
    let nanoseconds = |unit: usize| (super::SECONDS[unit] * 1e9).round() as i128;
    let exact = i128::from(count) * nanoseconds(from) / nanoseconds(to);
    exact.clamp(i64::MIN.into(), i64::MAX.into()) as i64
}

struct Gate {
    class: JavaClass,
    count: Cell<i64>,
    changed: Event,
}

impl Gate {
    fn make(class: JavaClass, count: i64) -> Value {
        Value::object(Gate { class, count: Cell::new(count), changed: Event::default() })
    }

    fn set(&self, count: i64) {
        self.count.set(count);
        self.changed.announce();
    }

    fn opens(&self, patience: Option<Duration>) -> Result<bool> {
        self.changed.wait("a latch", patience, || self.count.get() == 0)
    }

    fn acquire(&self, permits: i64, patience: Option<Duration>) -> Result<bool> {
        let has = self.changed.wait("a semaphore", patience, || self.count.get() >= permits)?;
        self.count.set(self.count.get().saturating_sub(if has { permits } else { 0 }));
        Ok(has)
    }
}

impl Object for Gate {
    fn class(&self) -> Class {
        self.class.into()
    }
}

object_parameter!(&Gate, Expected::Gate);
