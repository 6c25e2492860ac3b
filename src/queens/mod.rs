//! The N-queens problem in plain Rust, with no Lisp inside.
//!
//! Glossary:
//! - A *file* is a column and a *rank* is a row. Both count from 1.
//! - A *board* is a slice with one rank for each file filled so far.
//! - A *placement* is any set of queens, so a file may hold none or several.
//!
//! A search that can run long takes a `poll` function, calls it every few
//! milliseconds at most, and stops with its error.

pub(crate) mod board;
pub(crate) mod complete;
pub(crate) mod conflicts;
pub(crate) mod count;
pub(crate) mod parse;
pub(crate) mod placement;
pub(crate) mod safety;
pub(crate) mod solutions;
pub(crate) mod square;
pub(crate) mod symmetry;
pub(crate) mod text;

/// The widest board that anything here takes.
pub(crate) const MAX_SIZE: usize = 10_000_000;

/// The functions that the assignment asks a student to write.
pub(crate) const ASSIGNMENT: [&str; 4] = ["qextends?", "qextend", "sol-count", "sol-density"];
