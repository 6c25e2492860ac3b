//! The Java that learners write: one table of classes and members, and the forms that use it.
//!
//! To add a group of members, write a file with one [`members!`](table), and list it in `TABLE`.
//! The classes themselves are in `value/class.rs`.

#[macro_use]
mod table;

mod advice;
pub(crate) mod array;
mod call_site;
mod forms;
mod numbers;
mod object;

use table::Group;

use crate::eval::Part;

#[rustfmt::skip]
const TABLE: &[&[Group]] = &[
    object::MEMBERS,
    numbers::math::MEMBERS,
    numbers::integers::MEMBERS,
    numbers::floating::MEMBERS,
    numbers::big_integer::MEMBERS,
    numbers::big_decimal::MEMBERS,
    numbers::random::MEMBERS,
];

pub(super) const PARTS: &[Part] = &[forms::NATIVES.as_macros()];
