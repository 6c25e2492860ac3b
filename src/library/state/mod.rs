//! State and concurrency: atoms, refs, agents, delays, promises, futures and threads.

mod agent;
mod atom;
mod deferred;
mod locks;
mod place;
mod reference;
pub(super) mod tasks;
pub(super) mod thread;
mod transaction;

pub(crate) use tasks::{drop_tasks, finish_tasks};
#[cfg(feature = "tools")]
pub(crate) use tasks::{has_tasks, let_tasks_run};

use crate::eval::Part;

pub(super) const PARTS: &[Part] = &[
    agent::NATIVES,
    atom::NATIVES,
    deferred::NATIVES,
    deferred::internal::NATIVES,
    locks::NATIVES,
    reference::NATIVES,
    transaction::NATIVES,
    transaction::internal::NATIVES,
    Part::Lisp("clojure.core", include_str!("state.clj")),
];
