//! The built-in namespaces: natives, and Lisp beside them, a folder for each topic.
//!
//! A topic's `PARTS` lists its tables of natives and its `.clj` files. Helpers that macro
//! expansions call go in the namespace `falken.internal`.

#[macro_use]
mod native;

mod collections;
mod data;
mod forms;
mod io;
pub(crate) mod java;
mod macros;
pub(crate) mod namespaces;
mod numbers;
mod polymorphism;
mod pprint;
mod printing;
mod program;
mod queens;
mod quirks;
mod repl;
mod sequences;
pub(crate) mod state;
mod testing;
mod text;

#[cfg(feature = "tools")]
pub(crate) use printing::io_failure;
pub(crate) use queens::stand_in::{Builtins, stand_in_for, use_builtins};

use crate::eval::Part;

/// Every built-in namespace.
pub(crate) fn parts() -> Vec<Part> {
    #[rustfmt::skip]
    let topics: &[&[Part]] = &[
        quirks::PARTS,
        collections::PARTS,
        data::PARTS,
        forms::PARTS,
        io::PARTS,
        java::PARTS,
        printing::PARTS,
        macros::PARTS,
        namespaces::PARTS,
        numbers::PARTS,
        polymorphism::PARTS,
        pprint::PARTS,
        queens::PARTS,
        repl::PARTS,
        sequences::PARTS,
        state::PARTS,
        testing::PARTS,
        text::PARTS,
    ];
    topics.concat()
}
