//! The Java that learners write: one table of classes and members, and the forms that use it.
//!
//! To add a group of members, write a file with one [`members!`](table), and list it in `TABLE`.
//! The classes themselves are in `value/class/java.rs`.

#[macro_use]
mod table;

mod advice;
pub(crate) mod array;
mod call_site;
mod classes;
mod collections;
mod exceptions;
mod forms;
pub(super) mod instance;
mod iterator;
mod mutable;
mod numbers;
pub(super) mod object;
mod references;
mod system;
mod text;
mod thread;

use table::Group;

use crate::eval::{Interpreter, Part};
use crate::value::{Result, Value};

#[rustfmt::skip]
const TABLE: &[&[Group]] = &[
    array::members::MEMBERS,
    collections::MEMBERS,
    exceptions::MEMBERS,
    iterator::MEMBERS,
    mutable::list::MEMBERS,
    mutable::tables::MEMBERS,
    object::MEMBERS,
    references::MEMBERS,
    system::MEMBERS,
    numbers::math::MEMBERS,
    numbers::integers::MEMBERS,
    numbers::floating::MEMBERS,
    numbers::big_integer::MEMBERS,
    numbers::big_decimal::MEMBERS,
    numbers::random::MEMBERS,
    text::builder::MEMBERS,
    text::character::MEMBERS,
    text::file::MEMBERS,
    text::regex::MEMBERS,
    text::streams::MEMBERS,
    text::string::MEMBERS,
    text::tagged::MEMBERS,
    thread::MEMBERS,
];

pub(super) const PARTS: &[Part] = &[
    array::functions::NATIVES,
    Part::Lisp("clojure.core", include_str!("array/macros.clj")),
    classes::NATIVES,
    exceptions::NATIVES,
    forms::NATIVES.as_macros(),
    Part::Lisp("clojure.core", include_str!("import.clj")),
    instance::NATIVES,
    iterator::NATIVES,
];

/// The names that may follow `Class/`.
#[cfg(feature = "cli")]
pub(crate) fn static_names(class: &crate::value::Class) -> Vec<&'static str> {
    let members = table::members_of(class).map(|(_, member)| member);
    members.filter(|it| it.kind != table::Kind::Method).flat_map(table::Member::names).collect()
}

/// Calls a function of `clojure.core`, for a method that does the same job.
fn core<const N: usize>(name: &str, mut args: [Value; N]) -> Result<Value> {
    Interpreter::current().call("clojure.core", name, &mut args)
}
