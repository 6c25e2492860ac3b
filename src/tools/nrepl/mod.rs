//! An nREPL server, through which editors evaluate code.
//!
//! Each connection has a thread, which answers what needs no interpreter, `interrupt` above all,
//! and queues the rest. The interpreter's thread takes that work in order.

mod bencode;
mod connection;
mod evaluation;
mod lookup;
mod queue;
mod relay;
mod request;
mod testing;

use std::net::TcpListener;
use std::sync::Arc;
use std::time::Duration;

use crate::eval::Interpreter;
use crate::library;
use crate::tools::interactive;
use crate::value::error::Stop;
use crate::value::{JavaClass, Result};
use evaluation::Evaluator;
use queue::{Job, Queue};
pub(crate) use relay::Relay;

/// Serves until the program exits. `relay` is the interpreter's host, and `timeout` is for each form.
pub(crate) fn serve(
    lisp: &Interpreter,
    relay: &Relay,
    listener: TcpListener,
    timeout: Option<Duration>,
) -> Result<std::convert::Infallible> {
    interactive::prepare(lisp)?;
    let queue = Arc::new(Queue::new(Arc::clone(&lisp.budget.signal)));
    let shared = Arc::clone(&queue);
    std::thread::Builder::new()
        .spawn(move || connection::accept_all(&listener, &shared))
        .map_err(|error| JavaClass::Error.throw(format!("cannot start the server: {error}")))?;
    let mut evaluator = Evaluator::new(lisp, relay, timeout)?;
    loop {
        lisp.budget.recover();
        let outcome = match queue.begin_next() {
            None => library::state::let_tasks_run(),
            Some(Job::Evaluate(request)) => {
                relay.direct_to(&request, &queue);
                let outcome = evaluator.evaluate(&request);
                let was_interrupted = queue.finish();
                relay.send_waiting();
                request.finish(if was_interrupted { &["interrupted"] } else { &[] }, []);
                outcome
            }
            Some(Job::Look(request)) => {
                lookup::answer(lisp, &evaluator.namespace_of(&request), &request);
                Ok(())
            }
            Some(Job::CopySession { from, to }) => {
                evaluator.copy_session(&from, to);
                Ok(())
            }
            Some(Job::ForgetSession(id)) => {
                evaluator.forget_session(&id);
                Ok(())
            }
        };
        if let Err(exception) = outcome.map_err(|thrown| thrown.catch()) {
            if let Some(Stop::Exit(_)) = exception.stop() {
                return Err(exception.rethrow());
            }
            evaluator.report(&exception);
        }
        relay.send_waiting();
    }
}
