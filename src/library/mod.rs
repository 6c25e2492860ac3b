//! The built-in namespaces: natives, and Lisp beside them, a folder for each topic.
//!
//! A topic's `PARTS` lists its tables of natives and its `.clj` files. Helpers that macro
//! expansions call go in the namespace `falken.internal`.

#[macro_use]
mod native;

mod forms;
mod numbers;

use crate::eval::Part;

/// Every built-in namespace.
pub(crate) fn parts() -> Vec<Part> {
    #[rustfmt::skip]
    let topics: &[&[Part]] = &[
        forms::PARTS,
        numbers::PARTS,
    ];
    topics.concat()
}
