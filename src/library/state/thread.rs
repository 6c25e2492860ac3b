//! `java.lang.Thread`: a task that the program starts and joins itself.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::time::Duration;

use rustc_hash::FxHashMap;

use super::tasks::{self, Event, MAIN_TASK, TaskId};
use crate::eval::{Bindings, Interpreter, Stream};
use crate::library::native::tracked;
use crate::library::printing::Writer;
use crate::value::{
    Class, Expected, JavaClass, Object, Result, Trace, Tracer, Value, meter, print,
};

#[derive(Default)]
pub(in crate::library) struct Thread {
    pub(in crate::library) name: RefCell<String>,
    pub(in crate::library) is_daemon: Cell<bool>,
    function: RefCell<Value>,
    task: Cell<Option<TaskId>>,
    has_ended: Cell<bool>,
    ended: Event,
}

#[derive(Default)]
struct Threads {
    /// Those that are running, and the main program's once it has been asked for.
    by_task: RefCell<FxHashMap<TaskId, Rc<Thread>>>,
    count: Cell<usize>,
}

fn threads() -> Rc<Threads> {
    Interpreter::current().state()
}

impl Thread {
    pub(in crate::library) fn new(function: Value, name: Option<&str>) -> Rc<Thread> {
        let count = &threads().count;
        let name =
            name.map_or_else(|| format!("Thread-{}", count.replace(count.get() + 1)), String::from);
        tracked(Thread { name: name.into(), function: function.into(), ..Thread::default() })
    }

    pub(in crate::library) fn current() -> Rc<Thread> {
        let (threads, task) = (threads(), meter::running_task());
        let known = threads.by_task.borrow().get(&task).cloned();
        known.unwrap_or_else(|| {
            let name = match task {
                MAIN_TASK => "main".to_owned(),
                _ => format!("clojure-agent-send-off-pool-{}", task - 1),
            };
            let thread = Thread::new(Value::Nil, Some(&name));
            thread.task.set(Some(task));
            threads
                .by_task
                .borrow_mut()
                .extend((task == MAIN_TASK).then(|| (task, Rc::clone(&thread))));
            thread
        })
    }

    pub(in crate::library) fn id(&self) -> i64 {
        self.task.get().map_or(0, |task| task as i64 + 1)
    }

    pub(in crate::library) fn start(self: Rc<Self>) -> Result<()> {
        if self.task.get().is_some() {
            return Err(
                JavaClass::IllegalThreadStateException.throw("a thread can be started only once")
            );
        }
        let thread = Rc::clone(&self);
        let task = tasks::spawn(Bindings::default(), move |started| {
            let result = started.and_then(|()| thread.run());
            threads().by_task.borrow_mut().retain(|_, other| !Rc::ptr_eq(other, &thread));
            thread.has_ended.set(true);
            thread.ended.announce();
            let Err(exception) = result.map_err(|thrown| thrown.catch()) else { return Ok(()) };
            if exception.stop().is_some() {
                return Err(exception.rethrow());
            }
            let text = print::to_str(&exception.into())?;
            let report = format!("Exception in thread \"{}\" {text}\n", thread.name.borrow());
            Writer::Host(Stream::Err).write(&report)
        })?;
        self.task.set(Some(task));
        if self.is_daemon.get() {
            tasks::dismiss(task);
        }
        threads().by_task.borrow_mut().insert(task, self);
        Ok(())
    }

    pub(in crate::library) fn run(&self) -> Result<()> {
        let function = self.function.borrow().clone();
        if function.is_nil() { Ok(()) } else { function.invoke([]).map(drop) }
    }

    pub(in crate::library) fn is_alive(&self) -> bool {
        self.task.get().is_some() && !self.has_ended.get()
    }

    pub(in crate::library) fn join(&self, patience: Option<Duration>) -> Result<()> {
        self.ended.wait("a thread", patience, || !self.is_alive()).map(drop)
    }

    pub(in crate::library) fn interrupt(&self) {
        self.task.get().inspect(|task| tasks::interrupt(*task));
    }

    pub(in crate::library) fn is_interrupted(&self) -> bool {
        self.task.get().is_some_and(tasks::is_interrupted)
    }
}

impl Object for Thread {
    fn class(&self) -> Class {
        JavaClass::Thread.into()
    }

    fn trace(&self, tracer: &mut Tracer) {
        self.function.trace(tracer);
    }

    fn break_cycles(&self) {
        self.function.take();
    }
}

object_parameter!(Rc<Thread>, Expected::Instance("java.lang.Thread"));
