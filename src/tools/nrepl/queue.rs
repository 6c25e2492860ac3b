//! What the connections' threads share with the interpreter's: its work, the sessions, their input.
//!
//! Invariant: an interrupt is raised and cleared under the lock, so it stops only the evaluation
//! that it was meant for.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::atomic::Ordering;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::bencode::MAX_MESSAGE;
use super::request::{Client, Request, new_session_id};
use crate::value::error::Stop;
use crate::value::meter::Signal;

/// How long the interpreter waits before it looks at its futures, or for an interrupt.
const NAP: Duration = Duration::from_millis(20);
const MAX_JOBS: usize = 4096;
const MAX_SESSIONS: usize = 4096;

pub(super) enum Job {
    Evaluate(Arc<Request>),
    Look(Request),
    CopySession { from: String, to: String },
    ForgetSession(String),
}

pub(super) struct Queue {
    state: Mutex<State>,
    changed: Condvar,
    signal: Arc<Signal>,
}

#[derive(Default)]
struct State {
    jobs: VecDeque<Job>,
    running: Option<Arc<Request>>,
    is_interrupted: bool,
    /// Each with the connections that have used it and are still open.
    sessions: BTreeMap<String, Vec<Arc<Client>>>,
    /// By session, what `stdin` has sent. An empty text is the end of the input.
    input: BTreeMap<String, VecDeque<String>>,
}

impl Queue {
    pub(super) fn new(signal: Arc<Signal>) -> Queue {
        Queue { state: Mutex::default(), changed: Condvar::new(), signal }
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn nap_while(&self, is_idle: impl FnMut(&mut State) -> bool) -> MutexGuard<'_, State> {
        let waited = self.changed.wait_timeout_while(self.lock(), NAP, is_idle);
        waited.unwrap_or_else(PoisonError::into_inner).0
    }

    pub(super) fn is_full(&self) -> bool {
        self.lock().jobs.len() >= MAX_JOBS
    }

    pub(super) fn push(&self, job: Job) {
        self.lock().jobs.push_back(job);
        self.changed.notify_all();
    }

    /// The next job, if one comes soon. An evaluation can be interrupted until [`Queue::finish`].
    pub(super) fn begin_next(&self) -> Option<Job> {
        let mut state = self.nap_while(|state| state.jobs.is_empty());
        let job = state.jobs.pop_front()?;
        if let Job::Evaluate(request) = &job {
            state.running = Some(Arc::clone(request));
        }
        Some(job)
    }

    /// Ends the running evaluation, and says whether it was interrupted.
    pub(super) fn finish(&self) -> bool {
        let mut state = self.lock();
        if let Some(request) =
            state.running.take().filter(|it| !state.sessions.contains_key(&it.session))
        {
            state.input.remove(&request.session);
        }
        self.signal.clear();
        std::mem::take(&mut state.is_interrupted)
    }

    fn stop_running(&self, state: &mut State) {
        state.is_interrupted = true;
        self.signal.raise(Stop::Interrupt);
    }

    /// Stops the first evaluation, running or waiting, that `is_meant`, and says whether there was one.
    pub(super) fn interrupt(&self, is_meant: impl Fn(&Request) -> bool) -> bool {
        let mut state = self.lock();
        if state.running.as_deref().is_some_and(&is_meant) {
            self.stop_running(&mut state);
            return true;
        }
        let place =
            state.jobs.iter().position(|job| matches!(job, Job::Evaluate(it) if is_meant(it)));
        let Some(Job::Evaluate(request)) = place.and_then(|place| state.jobs.remove(place)) else {
            return false;
        };
        drop(state);
        request.finish(&["interrupted"], []);
        true
    }

    /// Keeps the endless loop of an editor that has been closed from holding up the next editor.
    pub(super) fn stop_if_abandoned(&self) {
        let mut state = self.lock();
        let has_left = |request: &Request| request.client.has_left.load(Ordering::Relaxed);
        let is_awaited = |job: &Job| match job {
            Job::Evaluate(request) => !has_left(request),
            Job::Look(request) => !has_left(request),
            _ => false,
        };
        if state.running.as_deref().is_some_and(has_left) && state.jobs.iter().any(is_awaited) {
            self.stop_running(&mut state);
        }
    }

    pub(super) fn is_evaluating_in(&self, session: &str) -> bool {
        self.lock().running.as_ref().is_some_and(|request| request.session == session)
    }

    pub(super) fn has_session(&self, session: &str) -> bool {
        self.lock().sessions.contains_key(session)
    }

    pub(super) fn sessions(&self) -> BTreeSet<String> {
        self.lock().sessions.keys().cloned().collect()
    }

    /// Makes a session that starts as `from` is, unless there are too many.
    pub(super) fn open_session(&self, from: &str, client: &Arc<Client>) -> Option<String> {
        let (mut state, id) = (self.lock(), new_session_id());
        (state.sessions.len() < MAX_SESSIONS).then(|| {
            state.sessions.insert(id.clone(), vec![Arc::clone(client)]);
            state.jobs.push_back(Job::CopySession { from: from.to_owned(), to: id.clone() });
            id
        })
    }

    pub(super) fn note_user(&self, session: &str, client: &Arc<Client>) {
        if let Some(users) = self.lock().sessions.get_mut(session)
            && !users.iter().any(|user| Arc::ptr_eq(user, client))
        {
            users.push(Arc::clone(client));
        }
    }

    /// Frees the sessions that only this client has used, once the work that it sent is done.
    pub(super) fn forget_sessions_of(&self, client: &Arc<Client>) {
        let State { sessions, jobs, input, .. } = &mut *self.lock();
        sessions.values_mut().for_each(|users| users.retain(|user| !Arc::ptr_eq(user, client)));
        for (session, _) in sessions.extract_if(.., |_, users| users.is_empty()) {
            input.remove(&session);
            jobs.push_back(Job::ForgetSession(session));
        }
    }

    pub(super) fn close_session(&self, session: &str) {
        let mut state = self.lock();
        state.sessions.remove(session);
        state.input.remove(session);
        state.jobs.push_back(Job::ForgetSession(session.to_owned()));
        if state.running.as_ref().is_some_and(|request| request.session == session) {
            self.stop_running(&mut state);
        }
    }

    /// Keeps `text` for the session to read, and says whether there was room.
    pub(super) fn give_input(&self, session: &str, text: &str) -> bool {
        let mut state = self.lock();
        let waiting = state.input.entry(session.to_owned()).or_default();
        let has_room = waiting.len() < MAX_JOBS
            && waiting.iter().map(String::len).sum::<usize>() < MAX_MESSAGE;
        waiting.extend(has_room.then(|| text.to_owned()));
        self.changed.notify_all();
        has_room
    }

    /// The session's next piece of input, if one comes soon.
    pub(super) fn take_input(&self, session: &str) -> Option<String> {
        let mut state = self.nap_while(|it| it.input.get(session).is_none_or(VecDeque::is_empty));
        state.input.get_mut(session)?.pop_front()
    }
}
