//! The evaluator: forms are analysed into a tree, which is compiled to closures and run.

mod bindings;
mod builtin;
pub(crate) mod host;
mod interpreter;
mod load;
mod namespace;
mod var;

pub(crate) use bindings::Bindings;
pub(crate) use builtin::{Builtin, Part};
pub(crate) use host::{Host, Stream, Warning};
pub(crate) use interpreter::{Interpreter, STACK_MARGIN};
pub(crate) use namespace::{Meaning, Namespace};
pub(crate) use var::{Unbound, Var};
