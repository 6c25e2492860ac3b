//! Accepts connections, reads their messages, and answers those that need no interpreter.

use std::io::{self, BufReader, ErrorKind, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::thread;
use std::time::Duration;

use super::bencode::{self, Item};
use super::queue::{Job, Queue};
use super::request::{Client, Request};

const MAX_CONNECTIONS: usize = 128;
/// A client that takes none of its replies for this long is dropped, since it holds up the others.
const PATIENCE: Duration = Duration::from_secs(10);
const TICK: Duration = Duration::from_millis(20);

const OPERATIONS: &str = "clone close complete completions describe eldoc eval info interrupt \
    load-file lookup ls-sessions ns-list retest stdin test test-all test-stacktrace test-var-query \
    cider/complete cider/eldoc cider/info cider/ns-list cider/retest cider/test cider/test-all \
    cider/test-stacktrace cider/test-var-query";

pub(super) fn accept_all(listener: &TcpListener, queue: &Arc<Queue>) {
    let watched = Arc::clone(queue);
    let _ = thread::Builder::new().spawn(move || {
        loop {
            thread::sleep(TICK);
            watched.stop_if_abandoned();
        }
    });
    let seats = Arc::new(());
    for stream in listener.incoming() {
        match stream {
            Ok(stream) if Arc::strong_count(&seats) <= MAX_CONNECTIONS => {
                let (queue, seat) = (Arc::clone(queue), Arc::clone(&seats));
                let _ = thread::Builder::new().spawn(move || {
                    converse(&stream, &queue);
                    drop(seat);
                });
            }
            Ok(_) => {}
            Err(_) => thread::sleep(TICK),
        }
    }
}

fn converse(stream: &TcpStream, queue: &Queue) {
    let set_up = stream.set_nodelay(true).and(stream.set_write_timeout(Some(PATIENCE)));
    let Ok(writer) = set_up.and_then(|()| stream.try_clone()) else { return };
    let client = Arc::new(Client { stream: writer.into(), has_left: false.into() });
    let mut reader = BufReader::new(stream);
    loop {
        match bencode::read_message(&mut reader) {
            Ok(Some(fields)) => dispatch(Request::new(&client, fields), queue),
            Ok(None) => break,
            Err(error) => {
                let _ = stream.shutdown(Shutdown::Both);
                if error.kind() == ErrorKind::InvalidData {
                    let _ = writeln!(io::stderr(), "warning: a connection was closed: {error}");
                }
                break;
            }
        }
    }
    client.has_left.store(true, Ordering::Relaxed);
    queue.forget_sessions_of(&client);
}

fn dispatch(request: Request, queue: &Queue) {
    let session = request.session.as_str();
    let has_session = request.text("session").is_some();
    // An evaluation with no session of its own can still be interrupted, and be given input.
    let is_known = queue.has_session(session) || queue.is_evaluating_in(session);
    queue.note_user(session, &request.client);
    match request.operation() {
        "describe" => request.finish(&[], description()),
        "ls-sessions" => request.finish(&[], [("sessions", Item::list(queue.sessions()))]),
        _ if has_session && !is_known => request.finish(&["error", "unknown-session"], []),
        "interrupt" => request.finish(interrupt(&request, queue), []),
        "stdin" => {
            let text = request.text("stdin").unwrap_or_default();
            let is_taken = is_known && queue.give_input(session, text);
            request.finish(if is_taken { &[] } else { &["error"] }, []);
        }
        _ if queue.is_full() => request.finish(&["error", "busy"], []),
        "clone" => match queue.open_session(session, &request.client) {
            Some(id) => request.finish(&[], [("new-session", id.into())]),
            None => request.finish(&["error", "too-many-sessions"], []),
        },
        "close" => {
            queue.close_session(session);
            request.finish(&["session-closed"], []);
        }
        "eval" if request.text("code").is_none() => request.finish(&["error", "no-code"], []),
        "load-file" if request.text("file").is_none() => request.finish(&["error", "no-code"], []),
        "eval" | "load-file" => queue.push(Job::Evaluate(Arc::new(request))),
        "complete" | "completions" | "eldoc" | "info" | "lookup" | "ns-list" => {
            queue.push(Job::Look(request))
        }
        operation if super::testing::OPERATIONS.contains(&operation) => {
            queue.push(Job::Evaluate(Arc::new(request)))
        }
        _ => {
            let operation = request.fields.get("op").map(|op| ("op", op.clone()));
            request.finish(&["error", "unknown-op"], operation);
        }
    }
}

fn interrupt(request: &Request, queue: &Queue) -> &'static [&'static str] {
    let id = request
        .fields
        .get("interrupt-id")
        .filter(|id| matches!(id, Item::Text(_) | Item::Number(_)));
    let is_meant = |other: &Request| {
        let is_ours = match request.text("session") {
            Some(session) => other.session == session,
            None => Arc::ptr_eq(&other.client, &request.client),
        };
        is_ours && id.is_none_or(|id| other.fields.get("id") == Some(id))
    };
    if queue.interrupt(is_meant) {
        &[]
    } else if queue.is_evaluating_in(&request.session) {
        &["error", "interrupt-id-mismatch"]
    } else {
        &["session-idle"]
    }
}

/// It gives no version of Clojure, which CIDER would take to mean a JVM with its middleware.
fn description() -> [(&'static str, Item); 3] {
    let version = |text: &str| {
        let numbers = text.split('.').map(|number| Item::Number(number.parse().unwrap_or(0)));
        let parts = ["major", "minor", "incremental"].into_iter().zip(numbers);
        Item::dictionary(parts.chain([("version-string", text.into())]))
    };
    let versions = [("falken", version(env!("CARGO_PKG_VERSION"))), ("nrepl", version("1.0.0"))];
    [
        ("ops", Item::dictionary(OPERATIONS.split(' ').map(|op| (op, Item::dictionary([]))))),
        ("versions", Item::dictionary(versions)),
        ("aux", Item::dictionary([("current-ns", "user".into())])),
    ]
}
