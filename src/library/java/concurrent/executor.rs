//! Thread pools. Each job is a future, which waits for its turn in the pool.

use std::cell::Cell;
use std::rc::Rc;
use std::time::Duration;

use super::duration;
use crate::library::java::core;
use crate::library::sequences::function;
use crate::library::state::tasks::{self, Event};
use crate::value::error::BadState;
use crate::value::{Class, Expected, JavaClass, Object, Result, Value};

members! {
    Executors {
        "newFixedThreadPool" | "newScheduledThreadPool" Static fn(size: i64) -> Rc<Pool> { Pool::new(size)? }
        "newSingleThreadExecutor" | "newSingleThreadScheduledExecutor" Static fn() -> Rc<Pool> { Pool::new(1)? }
        "newCachedThreadPool" | "newVirtualThreadPerTaskExecutor" Static fn() -> Rc<Pool> {
            Pool::new(i32::MAX.into())?
        }
    }
    ScheduledThreadPoolExecutor {
        "new" Static fn(size: i64) -> Rc<Pool> { Pool::new(size)? }
        "submit" Method fn(this: Rc<Pool>, job: Value) -> Value { this.submit(job, Duration::ZERO, None)? }
        "execute" Method fn(this: Rc<Pool>, job: Value) -> () { this.submit(job, Duration::ZERO, None)?; }
        "invokeAll" Method fn(this: Rc<Pool>, jobs: Value) -> Value {
            let submit = |job| Rc::clone(&this).submit(job, Duration::ZERO, None);
            let futures = jobs.into_vec()?.into_iter().map(submit).collect::<Result<Vec<_>>>()?;
            let is_done = |it: &Value| core("future-done?", [it.clone()]).map(|it| it.is_truthy());
            for future in &futures {
                while !is_done(future)? {
                    tasks::sleep(Duration::from_millis(1))?;
                }
            }
            Value::vector(futures)
        }
        "schedule" Method fn(this: Rc<Pool>, job: Value, delay: i64, unit: &Value) -> Value {
            this.submit(job, duration(delay, unit)?, None)?
        }
        "scheduleWithFixedDelay" Method fn(this: Rc<Pool>, job: Value, delay: i64, pause: i64, unit: &Value) -> Value {
            this.submit(job, duration(delay, unit)?, Some(duration(pause, unit)?))?
        }
        "shutdown" Method fn(this: Rc<Pool>) -> () { this.shut_down() }
        "close" Method fn(this: Rc<Pool>) -> () {
            this.shut_down();
            this.ends(None)?;
        }
        "isShutdown" Method fn(this: Rc<Pool>) -> bool { this.is_shut_down.get() }
        "isTerminated" Method fn(this: Rc<Pool>) -> bool { this.ends(Some(Duration::ZERO))? }
        "awaitTermination" Method fn(this: Rc<Pool>, time: i64, unit: &Value) -> bool {
            this.ends(Some(duration(time, unit)?))?
        }
    }
    FutureCall {
        "get" Method fn(this: Value, time: i64, unit: &Value) -> Value {
            let milliseconds = duration(time, unit)?.as_millis().try_into().unwrap_or(i64::MAX);
            let value = core("deref", [this.clone(), milliseconds.into(), this.clone()])?;
            if value.is_identical(&this) {
                return Err(BadState::TimedOut.throw_bare(JavaClass::TimeoutException));
            }
            value
        }
        "cancel" Method fn(this: Value, _may_interrupt: bool) -> Value { core("future-cancel", [this])? }
    }
}

#[derive(Default)]
struct Pool {
    size: i64,
    /// How many runs have asked for a turn, and how many of them are over.
    queued: Cell<i64>,
    finished: Cell<i64>,
    /// The jobs that have been submitted and have not ended.
    open: Cell<i64>,
    is_shut_down: Cell<bool>,
    changed: Event,
}

/// Counts a job as open until it is dropped, which a job that was cancelled is too.
struct Open(Rc<Pool>);

impl Drop for Open {
    fn drop(&mut self) {
        self.0.open.set(self.0.open.get() - 1);
    }
}

impl Pool {
    fn new(size: i64) -> Result<Rc<Pool>> {
        match size {
            1.. => Ok(Rc::new(Pool { size, ..Pool::default() })),
            _ => Err(JavaClass::IllegalArgumentException.throw("a pool needs at least one thread")),
        }
    }

    /// With a `pause`, the job runs again and again, until the pool is shut down.
    fn submit(
        self: Rc<Self>,
        job: Value,
        delay: Duration,
        pause: Option<Duration>,
    ) -> Result<Value> {
        if self.is_shut_down.get() {
            return Err(BadState::PoolShutDown
                .throw(JavaClass::RejectedExecutionException, "Task rejected"));
        }
        self.open.set(self.open.get() + 1);
        let open = Cell::new(Some(Open(Rc::clone(&self))));
        let work = function(move |_| {
            let open = open.take();
            let result = self.run(&job, delay, pause);
            drop(open);
            self.changed.announce();
            result
        });
        core("future-call", [work])
    }

    fn run(&self, job: &Value, delay: Duration, pause: Option<Duration>) -> Result<Value> {
        if !delay.is_zero() {
            tasks::sleep(delay)?;
        }
        loop {
            let ahead = self.queued.replace(self.queued.get() + 1);
            let turn =
                self.changed.wait("a thread", None, || ahead - self.finished.get() < self.size);
            let result = turn.and_then(|_| job.invoke([]));
            self.finished.set(self.finished.get() + 1);
            self.changed.announce();
            let value = result?;
            if pause.is_none()
                || self.changed.wait("its time", pause, || self.is_shut_down.get())?
            {
                return Ok(value);
            }
        }
    }

    fn shut_down(&self) {
        self.is_shut_down.set(true);
        self.changed.announce();
    }

    fn ends(&self, patience: Option<Duration>) -> Result<bool> {
        self.changed.wait("a pool", patience, || self.is_shut_down.get() && self.open.get() == 0)
    }
}

impl Object for Pool {
    fn class(&self) -> Class {
        JavaClass::ScheduledThreadPoolExecutor.into()
    }
}

object_parameter!(Rc<Pool>, Expected::Instance("java.util.concurrent.ExecutorService"));
