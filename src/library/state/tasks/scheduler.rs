//! Keeps track of which tasks can run, and runs them in the order in which they became able to.

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::{BTreeSet, VecDeque};
use std::rc::Rc;
use std::time::Duration;

use rustc_hash::{FxHashMap, FxHashSet};

use super::clock::Clock;
use super::fiber::{self, Fiber};
use crate::eval::{Bindings, Interpreter, Stream};
use crate::library::printing::Writer;
use crate::platform::clock::{self, Instant};
use crate::platform::stack::{self, Stack, Suspender};
use crate::value::meter::{self, MAIN_TASK, TaskId};
use crate::value::{Fault, JavaClass, Result};

/// The longest that the thread sleeps without looking for Ctrl-C.
const NAP: Duration = Duration::from_millis(20);
/// How many tasks may be under way, each made by the one before. Only an endless recursion has more.
const MAX_NESTED: usize = 2000;

/// A task's work. It is given an error instead if there was no room to run it in. An error that
/// it returns is thrown in the main program.
type Job = Box<dyn FnOnce(Result<()>) -> Result<()>>;

#[derive(Default)]
pub(super) struct Scheduler {
    /// Each is absent while it runs.
    tasks: RefCell<FxHashMap<TaskId, Task>>,
    ready: RefCell<VecDeque<TaskId>>,
    timers: RefCell<BTreeSet<(Instant, TaskId)>>,
    /// The tasks that the program's end waits for.
    pub(super) awaited: RefCell<FxHashSet<TaskId>>,
    pub(super) interrupted: RefCell<FxHashSet<TaskId>>,
    /// For each task that is under way, the length of the line of such tasks that made it.
    depths: RefCell<FxHashMap<TaskId, usize>>,
    suspender: Suspender,
    /// The stack of the last task to finish, for the next to start.
    spare_stack: Cell<Option<Stack>>,
    clock: OnceCell<Clock>,
    last_id: Cell<TaskId>,
}

struct Task {
    progress: Progress,
    bindings: Bindings,
    is_ready: bool,
}

enum Progress {
    Unstarted { job: Job, parent: TaskId },
    Suspended(Fiber),
}

#[derive(PartialEq)]
pub(super) enum Idle {
    ForNow,
    ForEver,
}

impl Scheduler {
    pub(super) fn current() -> Rc<Scheduler> {
        Interpreter::current().state()
    }

    pub(super) fn has_tasks(&self) -> bool {
        !self.tasks.borrow().is_empty()
    }

    pub(super) fn spawn(&self, bindings: Bindings, job: Job) -> Result<TaskId> {
        if let Some(lack) = stack::lack_of_coroutines() {
            return Err(JavaClass::UnsupportedOperationException.throw(lack));
        }
        if self.clock.get().is_none() {
            let _ = self.clock.set(Clock::start(&Interpreter::current().budget.signal)?);
        }
        let id = self.last_id.get().checked_add(1).unwrap_or(MAIN_TASK + 1);
        if !self.has_tasks() {
            self.clock.get().inspect(|clock| clock.begin_turn());
        }
        self.last_id.set(id);
        let progress = Progress::Unstarted { job, parent: meter::running_task() };
        let task = Task { progress, bindings, is_ready: true };
        self.tasks.borrow_mut().insert(id, task);
        self.ready.borrow_mut().push_back(id);
        self.awaited.borrow_mut().insert(id);
        Ok(id)
    }

    pub(super) fn wake(&self, id: TaskId) {
        let mut tasks = self.tasks.borrow_mut();
        if tasks.get_mut(&id).is_some_and(|task| !std::mem::replace(&mut task.is_ready, true)) {
            self.ready.borrow_mut().push_back(id);
        }
    }

    pub(super) fn interrupt(&self, id: TaskId) {
        if id == MAIN_TASK || id == meter::running_task() || self.tasks.borrow().contains_key(&id) {
            self.interrupted.borrow_mut().insert(id);
            self.wake(id);
        }
    }

    /// For a task: hands back to the main program, until it is woken or the deadline comes.
    pub(super) fn suspend(&self, deadline: Option<Instant>) -> Result<()> {
        meter::check()?;
        let timer = deadline.map(|deadline| (deadline, meter::running_task()));
        self.timers.borrow_mut().extend(timer);
        self.suspender.suspend();
        timer.inspect(|timer| _ = self.timers.borrow_mut().remove(timer));
        meter::check()
    }

    /// For the main program: runs one task or, if none can run, sleeps a little.
    pub(super) fn step(&self, deadline: Option<Instant>) -> Result<Idle> {
        meter::check()?;
        self.wake_sleepers();
        if !self.run_next()? {
            let next_timer = self.timers.borrow().first().map(|(time, _)| *time);
            let Some(until) = next_timer.into_iter().chain(deadline).min() else {
                return Ok(Idle::ForEver);
            };
            Writer::Host(Stream::Out).flush()?;
            let nap = until.saturating_duration_since(Instant::now()).min(NAP);
            let slept = &Interpreter::current().budget.signal.slept;
            slept.fetch_add(nap.as_micros() as u64, std::sync::atomic::Ordering::Relaxed);
            clock::sleep(nap);
        }
        Ok(Idle::ForNow)
    }

    /// Gives each of the others who can run one turn.
    pub(super) fn give_way(&self) -> Result<()> {
        let others_exist = self.has_tasks() || meter::running_task() != MAIN_TASK;
        self.clock.get().filter(|_| others_exist).inspect(|clock| clock.keep_running());
        // A built-in definition that is half made would look unbound to the others.
        if !others_exist || Interpreter::current().is_loading_builtin.get() {
            return Ok(());
        }
        if meter::running_task() != MAIN_TASK {
            return self.suspend(Some(Instant::now()));
        }
        self.wake_sleepers();
        let count = self.ready.borrow().len();
        (0..count).try_for_each(|_| meter::check().and_then(|()| self.run_next()).map(drop))
    }

    fn wake_sleepers(&self) {
        let mut timers = self.timers.borrow_mut();
        while timers.first().is_some_and(|(time, _)| *time <= Instant::now()) {
            timers.pop_first().inspect(|(_, id)| self.wake(*id));
        }
    }

    /// Gives a turn to the task that has waited longest for one, and says whether there was any.
    fn run_next(&self) -> Result<bool> {
        let Some(id) = self.ready.borrow_mut().pop_front() else { return Ok(false) };
        let Some(task) = self.tasks.borrow_mut().remove(&id) else { return Ok(true) };
        let lisp = Interpreter::current();
        let fiber = match task.progress {
            Progress::Suspended(fiber) => fiber,
            Progress::Unstarted { job, parent } => match self.begin(id, parent) {
                Ok(stack) => {
                    Fiber::new(id, stack, lisp.budget.max_depth.get(), &self.suspender, || {
                        job(Ok(()))
                    })
                }
                Err(thrown) => return self.finished(id, job(Err(thrown))),
            },
        };
        let outer_bindings = lisp.bindings.replace(task.bindings);
        self.clock.get().inspect(|clock| clock.begin_turn());
        let outcome = fiber.resume();
        self.clock.get().inspect(|clock| clock.begin_turn());
        let bindings = lisp.bindings.replace(outer_bindings);
        match outcome {
            fiber::Outcome::Suspended(fiber) => {
                let task = Task { progress: Progress::Suspended(fiber), bindings, is_ready: false };
                self.tasks.borrow_mut().insert(id, task);
                Ok(true)
            }
            fiber::Outcome::Finished(result, stack) => {
                self.spare_stack.set(Some(stack));
                self.finished(id, result)
            }
        }
    }

    /// Counts the task as under way, and gives it a stack.
    fn begin(&self, id: TaskId, parent: TaskId) -> Result<Stack> {
        let mut depths = self.depths.borrow_mut();
        let depth = depths.get(&parent).map_or(1, |depth| depth + 1);
        if depth > MAX_NESTED {
            return Err(Fault::StackOverflow.throw());
        }
        let others = depths.len();
        depths.insert(id, depth);
        let stack = Stack::for_task(others, self.spare_stack.take());
        stack.map_err(|_| Fault::OutOfMemory.throw())
    }

    fn finished(&self, id: TaskId, result: Result<()>) -> Result<bool> {
        self.depths.borrow_mut().remove(&id);
        self.awaited.borrow_mut().remove(&id);
        self.interrupted.borrow_mut().remove(&id);
        result.map(|()| true)
    }

    /// Runs every started task to its end. A stop must have been raised, so that this is quick.
    pub(super) fn unwind_all(&self) {
        self.tasks.borrow_mut().retain(|_, task| matches!(task.progress, Progress::Suspended(_)));
        let ids: Vec<TaskId> = self.tasks.borrow().keys().copied().collect();
        ids.into_iter().for_each(|id| self.wake(id));
        while !matches!(self.run_next().map_err(|thrown| thrown.catch()), Ok(false)) {}
        self.awaited.take();
    }
}
