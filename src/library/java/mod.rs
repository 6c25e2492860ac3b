//! The Java that learners write: one table of classes and members, and the forms that use it.
//!
//! To add a group of members, write a file with one [`members!`](table), and list it in
//! `lookup.rs`. The classes themselves are in `value/class/java.rs`.

#[macro_use]
mod table;

mod accessor;
mod advice;
mod array;
mod call_site;
pub(super) mod classes;
mod collections;
mod concurrent;
mod constants;
mod description;
mod exceptions;
mod forms;
pub(super) mod instance;
mod iterator;
pub(crate) mod left_out;
mod lookup;
mod mutable;
mod numbers;
pub(super) mod object;
mod references;
mod system;
mod text;
mod thread;
mod time;

pub(super) use accessor::reified_method;
pub(super) use array::refill_objects;
pub(super) use time::old_format::date_text;
pub(crate) use {advice::as_written, lookup::member_names, table::Kind as MemberKind};
#[cfg(feature = "tools")]
pub(crate) use {lookup::static_names, system::MemoryLimit};

use crate::eval::{Interpreter, Part};
use crate::value::{Result, Value};

pub(super) const PARTS: &[Part] = &[
    array::functions::NATIVES,
    Part::Lisp("clojure.core", include_str!("array/macros.clj")),
    classes::NATIVES,
    description::NATIVES,
    exceptions::NATIVES,
    forms::NATIVES.as_macros(),
    call_site::NATIVES,
    Part::Lisp("clojure.core", include_str!("import.clj")),
    instance::NATIVES,
    iterator::NATIVES,
    left_out::NATIVES,
    mutable::hashed::NATIVES,
    Part::Lisp("clojure.core", include_str!("proxy.clj")),
    text::resource::NATIVES,
];

/// Calls a function of `clojure.core`, for a method that does the same job.
fn core<const N: usize>(name: &str, mut args: [Value; N]) -> Result<Value> {
    Interpreter::current().call("clojure.core", name, &mut args)
}
