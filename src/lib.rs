//! Clojure for the classroom, with no JVM. This library embeds the interpreter.
//!
#![doc = include_str!("../docs/embedding.md")]
#![cfg_attr(
    not(feature = "cli"),
    allow(dead_code, unused_imports, reason = "the core has parts that only the tools use")
)]
#![warn(missing_docs, clippy::undocumented_unsafe_blocks)]

mod allocator;
mod api;
#[cfg(feature = "cli")]
mod cli;
mod eval;
mod index;
#[cfg(feature = "tools")]
mod jar;
mod library;
mod platform;
#[cfg(all(feature = "tools", target_family = "wasm"))]
mod playground;
#[cfg(feature = "plot")]
mod plot;
mod queens;
#[cfg(feature = "tools")]
mod queens_course;
mod reader;
mod report;
mod source;
mod system;
#[cfg(feature = "tools")]
mod tools;
mod value;

pub use allocator::Metered;
pub use api::{
    Arguments, Builder, Error, ErrorKind, FromLisp, HostFunction, Interpreter, InterruptHandle,
    IntoLisp, Keyword, Location, Opaque, Power, Result, Value, count_queens,
};
#[cfg(feature = "cli")]
pub use cli::run_command_line;
pub use num_bigint::BigInt;
pub use num_rational::BigRational;
