//! Tasks: what futures, agents and threads run as. They take turns on the interpreter's one thread.
//!
//! The main program is not a task. It runs the tasks whenever it waits, and a task that waits hands
//! back to it. Whoever runs for long is made to give way, at its next call or turn of a loop.
//!
//! Invariant: a turn ends only where Lisp could be called, so nothing is borrowed across one.

mod clock;
mod fiber;
mod scheduler;

use std::cell::RefCell;
use std::time::Duration;

use crate::eval::{Bindings, Interpreter, Warning};
use crate::platform::clock::Instant;
use crate::value::error::{BadState, Stop};
use crate::value::{JavaClass, Result, meter};
use scheduler::{Idle, Scheduler};

pub(in crate::library) use meter::{MAIN_TASK, TaskId};

/// Something that tasks can wait for.
#[derive(Default)]
pub(in crate::library) struct Event(RefCell<Vec<TaskId>>);

impl Event {
    /// Has those who wait look again.
    pub(in crate::library) fn announce(&self) {
        let waiting = self.0.take();
        if !waiting.is_empty() {
            let scheduler = Scheduler::current();
            waiting.into_iter().for_each(|id| scheduler.wake(id));
        }
    }

    /// Waits until `has_happened` or for `patience`, and says whether it happened. `what` names the
    /// thing, for the error that is thrown if nothing is left that could make it happen.
    pub(in crate::library) fn wait(
        &self,
        what: &str,
        patience: Option<Duration>,
        has_happened: impl Fn() -> bool,
    ) -> Result<bool> {
        if has_happened() {
            return Ok(true);
        }
        let scheduler = Scheduler::current();
        let deadline = patience.and_then(|patience| Instant::now().checked_add(patience));
        loop {
            if take_interruption() {
                return Err(JavaClass::InterruptedException.throw("sleep interrupted"));
            }
            if meter::running_task() != MAIN_TASK {
                self.0.borrow_mut().push(meter::running_task());
                scheduler.suspend(deadline)?;
            } else if scheduler.step(deadline)? == Idle::ForEver {
                return Err(BadState::Deadlock(what.into())
                    .throw(JavaClass::IllegalStateException, "Deadlock"));
            }
            let is_over = deadline.is_some_and(|deadline| Instant::now() >= deadline);
            if has_happened() || is_over {
                return Ok(has_happened());
            }
        }
    }
}

/// Makes a task, which starts when its turn comes.
pub(super) fn spawn(
    bindings: Bindings,
    job: impl FnOnce(Result<()>) -> Result<()> + 'static,
) -> Result<TaskId> {
    Scheduler::current().spawn(bindings, Box::new(job))
}

/// Lets the others run for `duration` or, if that is zero, for one turn each.
pub(in crate::library) fn sleep(duration: Duration) -> Result<()> {
    if duration.is_zero() {
        return Scheduler::current().give_way();
    }
    let century = Duration::from_secs(100 * 365 * 86_400);
    Event::default().wait("time to pass", Some(duration.min(century)), || false).map(drop)
}

/// Gives each task that can run one turn, as a REPL does between two forms.
#[cfg(feature = "tools")]
pub(crate) fn let_tasks_run() -> Result<()> {
    sleep(Duration::ZERO)
}

/// A number of milliseconds as a duration. A negative one is none.
pub(in crate::library) fn milliseconds(count: i64) -> Duration {
    Duration::from_millis(count.try_into().unwrap_or(0))
}

/// Makes the task's present or next wait throw an `InterruptedException`.
pub(super) fn interrupt(id: TaskId) {
    Scheduler::current().interrupt(id);
}

pub(super) fn is_interrupted(id: TaskId) -> bool {
    Scheduler::current().interrupted.borrow().contains(&id)
}

/// Whether the running task has been interrupted since this was last asked.
pub(in crate::library) fn take_interruption() -> bool {
    Scheduler::current().interrupted.borrow_mut().remove(&meter::running_task())
}

/// Lets the program end without waiting for the task.
pub(super) fn dismiss(id: TaskId) {
    Scheduler::current().awaited.borrow_mut().remove(&id);
}

/// Runs the futures, agents and threads until they are done, as the JVM does before it exits.
pub(crate) fn finish_tasks() -> Result<()> {
    let scheduler = Scheduler::current();
    while !scheduler.awaited.borrow().is_empty() {
        if scheduler.step(None)? == Idle::ForEver {
            scheduler.awaited.take();
            Interpreter::current().host.warn(&Warning {
                message:
                    "a future or a thread is still waiting; on the JVM this program would never end"
                        .into(),
                span: None,
                hint: Some("check that every promise gets its `deliver`.".into()),
            });
        }
    }
    Ok(())
}

/// Ends every task. Call it before dropping an interpreter, which a suspended task keeps alive.
pub(crate) fn drop_tasks(lisp: &std::rc::Rc<Interpreter>) {
    let scheduler = lisp.state::<Scheduler>();
    if scheduler.has_tasks() {
        lisp.budget.signal.raise(Stop::Interrupt);
        let _ = lisp
            .run(|| {
                scheduler.unwind_all();
                Ok(())
            })
            .map_err(|thrown| thrown.catch());
        lisp.budget.signal.clear();
    }
}

/// Whether any future, agent or thread is under way.
#[cfg(feature = "tools")]
pub(crate) fn has_tasks() -> bool {
    Scheduler::current().has_tasks()
}
