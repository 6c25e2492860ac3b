//! Agents: places that are changed by the actions sent to them, one at a time and in order.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::place::{Place, call_with};
use super::tasks::{self, TaskId};
use crate::eval::{Bindings, Interpreter};
use crate::library::native::{option, tracked};
use crate::value::error::BadState;
use crate::value::{
    Class, Exception, Expected, JavaClass, Object, Operation, Result, Trace, Tracer, Value, meter,
    print,
};

pub(super) struct Agent {
    pub(super) place: Place,
    actions: RefCell<VecDeque<Action>>,
    is_working: Cell<bool>,
    failure: RefCell<Option<Rc<Exception>>>,
    /// `:fail` or `:continue`.
    error_mode: RefCell<Value>,
    error_handler: RefCell<Value>,
}

struct Action {
    function: Value,
    args: Vec<Value>,
    bindings: Bindings,
}

type Sends = Vec<(Rc<Agent>, Action)>;

#[derive(Default)]
struct Agents {
    is_shut_down: Cell<bool>,
    /// What each task has sent during an action or a transaction that has yet to end.
    held: RefCell<FxHashMap<TaskId, Sends>>,
}

fn agents() -> Rc<Agents> {
    Interpreter::current().state()
}

pub(super) fn check_not_shut_down() -> Result<()> {
    if !agents().is_shut_down.get() {
        return Ok(());
    }
    Err(BadState::AgentsShutDown
        .throw(JavaClass::RejectedExecutionException, "the agents have been shut down"))
}

/// Runs `work`, and passes on what it sends to agents only once it has succeeded.
pub(super) fn holding_sends<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    let (agents, task) = (agents(), meter::running_task());
    let outer = agents.held.borrow_mut().insert(task, Vec::new());
    let result = work();
    let sends = agents.held.borrow_mut().remove(&task).unwrap_or_default();
    agents.held.borrow_mut().extend(outer.map(|outer| (task, outer)));
    let result = result?;
    sends.into_iter().try_for_each(|(agent, action)| agent.dispatch(action))?;
    Ok(result)
}

impl Agent {
    fn send(self: &Rc<Self>, function: Value, args: &[Value]) -> Result<()> {
        if let Some(cause) = self.failure.borrow().clone() {
            return Err(Exception::new(
                JavaClass::RuntimeException,
                "Agent is failed, needs restart",
            )
            .because(BadState::FailedAgent)
            .caused_by(cause)
            .throw());
        }
        let bindings = Interpreter::current().bindings.borrow().clone();
        self.dispatch(Action { function, args: args.to_vec(), bindings })
    }

    fn dispatch(self: &Rc<Self>, action: Action) -> Result<()> {
        if let Some(held) = agents().held.borrow_mut().get_mut(&meter::running_task()) {
            held.push((Rc::clone(self), action));
            return Ok(());
        }
        self.actions.borrow_mut().push_back(action);
        self.start()
    }

    fn start(self: &Rc<Self>) -> Result<()> {
        if !self.is_working.get() && !agents().is_shut_down.get() {
            let agent = Rc::clone(self);
            tasks::spawn(Bindings::default(), move |started| {
                let result = started.and_then(|()| agent.work());
                agent.is_working.set(false);
                result
            })?;
            self.is_working.set(true);
        }
        Ok(())
    }

    fn next_action(&self) -> Option<Action> {
        self.failure.borrow().is_none().then(|| self.actions.borrow_mut().pop_front())?
    }

    fn work(self: &Rc<Self>) -> Result<()> {
        let (lisp, this) = (Interpreter::current(), Value::from(Rc::clone(self)));
        let agent_var = lisp.var("clojure.core", "*agent*")?;
        while let Some(action) = self.next_action() {
            lisp.bindings.replace(action.bindings);
            lisp.push_bindings(vec![(Rc::clone(&agent_var), this.clone())])?;
            let result = holding_sends(|| {
                let new = call_with(&action.function, self.place.get(), &action.args)?;
                self.place.watchers.validate(&new)?;
                self.place.watchers.notify(&this, &self.place.replace(new.clone()), &new)
            });
            result.or_else(|thrown| self.fail(&this, thrown.catch()))?;
        }
        Ok(())
    }

    fn fail(&self, this: &Value, exception: Rc<Exception>) -> Result<()> {
        if exception.stop().is_some() {
            return Err(exception.rethrow());
        }
        let handler = self.error_handler.borrow().clone();
        if !handler.is_nil()
            && let Err(thrown) = handler.invoke([this.clone(), Rc::clone(&exception).into()])
            && let Some(stop) = Some(thrown.catch()).filter(|own| own.stop().is_some())
        {
            return Err(stop.rethrow());
        }
        if !self.error_mode.borrow().is_identical(&Value::keyword("continue")) {
            self.failure.replace(Some(exception));
        }
        Ok(())
    }
}

impl Object for Agent {
    fn class(&self) -> Class {
        JavaClass::Agent.into()
    }

    fn perform(
        &self,
        _: &Value,
        operation: Operation,
        args: &mut [Value],
    ) -> Option<Result<Value>> {
        match operation {
            Operation::Status if self.failure.borrow().is_some() => {
                Some(Ok(print::status("failed", self.place.get())))
            }
            _ => self.place.perform(operation, args),
        }
    }

    fn trace(&self, tracer: &mut Tracer) {
        self.place.trace(tracer);
        self.error_handler.trace(tracer);
    }

    fn break_cycles(&self) {
        self.place.clear();
        drop((self.actions.take(), self.failure.take(), self.error_handler.take()));
    }
}

object_parameter!(Rc<Agent>, Expected::Agent);

natives! { "clojure.core";
    /// A place that holds one value, at first `state`, and is changed in the background by `send`.
    /// The options are `:validator f`, `:meta map`, `:error-handler f` and `:error-mode mode`.
    ///
    /// (let [a (agent 1)] (send a + 2) (await a) @a) => 3
    "agent" fn(state: Value; options) -> Rc<Agent> {
        let (mode, handler) = (option(options, "error-mode"), option(options, "error-handler"));
        let default_mode = Value::keyword(if handler.is_truthy() { "continue" } else { "fail" });
        tracked(Agent {
            place: Place::new(state, options)?,
            actions: RefCell::default(),
            is_working: Cell::new(false),
            failure: RefCell::default(),
            error_mode: RefCell::new(if mode.is_truthy() { mode } else { default_mode }),
            error_handler: RefCell::new(handler),
        })
    }

    /// Returns the agent at once, and later sets it to (f its-value args...). `await` waits for that.
    "send" fn(a: Rc<Agent>, f: Value; args) -> Rc<Agent> {
        a.send(f, args)?;
        a
    }

    /// The exception that made the agent fail, or nil.
    "agent-error" fn(a: Rc<Agent>) -> Option<Rc<Exception>> {
        a.failure.borrow().clone()
    }

    /// Gives a failed agent `new-state`, and lets it go on with the actions that are waiting, unless
    /// the option `:clear-actions` is true.
    "restart-agent" fn(a: Rc<Agent>, new_state: Value; options) -> Value {
        if a.failure.borrow().is_none() {
            return Err(JavaClass::RuntimeException.throw("Agent does not need a restart"));
        }
        a.place.watchers.validate(&new_state)?;
        a.place.replace(new_state.clone());
        a.failure.take();
        if option(options, "clear-actions").is_truthy() {
            a.actions.take();
        }
        a.start()?;
        new_state
    }

    /// What the agent does when an action throws: `:fail`, until it is restarted, or `:continue`.
    "error-mode" fn(a: Rc<Agent>) -> Value {
        a.error_mode.borrow().clone()
    }

    /// Sets what `error-mode` gives.
    "set-error-mode!" fn(a: Rc<Agent>, mode_keyword: Value) -> () {
        a.error_mode.replace(mode_keyword);
    }

    /// The function that is called with the agent and the exception when an action throws, or nil.
    "error-handler" fn(a: Rc<Agent>) -> Value {
        a.error_handler.borrow().clone()
    }

    /// Sets what `error-handler` gives.
    "set-error-handler!" fn(a: Rc<Agent>, handler_fn: Value) -> () {
        a.error_handler.replace(handler_fn);
    }

    /// Inside an action, passes on now what it has sent to agents, and says how many actions that is.
    "release-pending-sends" fn() -> usize {
        let sends = agents().held.borrow_mut().get_mut(&meter::running_task()).map(std::mem::take);
        let sends = sends.unwrap_or_default();
        let count = sends.len();
        for (agent, action) in sends {
            agent.actions.borrow_mut().push_back(action);
            agent.start()?;
        }
        count
    }

    /// Lets no more futures or agents start. The JVM needs it to exit promptly; falken does not.
    "shutdown-agents" fn() -> () {
        agents().is_shut_down.set(true)
    }
}
