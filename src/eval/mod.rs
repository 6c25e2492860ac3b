//! The evaluator: forms are analysed into a tree, which is compiled to closures and run.

mod analyzer;
mod bindings;
mod builtin;
mod compiler;
mod deadline;
pub(crate) mod host;
mod interpreter;
pub(crate) mod journal;
mod liveness;
mod load;
mod namespace;
pub(crate) mod observer;
pub(crate) mod primitive;
pub(crate) mod quirks;
mod resolver;
pub(crate) mod seal;
mod sources;
pub(crate) mod tree;
mod var;
pub(crate) mod watch;

pub(crate) use analyzer::TopLevel;
pub(crate) use bindings::Bindings;
pub(crate) use builtin::{Builtin, Part};
pub(crate) use host::{FileInfo, Host, Stream, Warning};
pub(crate) use interpreter::Interpreter;
pub(crate) use load::file_failure;
pub(crate) use namespace::{Meaning, Namespace};
#[cfg(feature = "tools")]
pub(crate) use sources::Stamp;
pub(crate) use var::Var;
