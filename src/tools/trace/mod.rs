//! Shows the calls to a learner's functions, as a tree or as a table of counts and times.
//!
//! Invariant: the tracer forces no lazy sequence, and keeps no argument or result alive.

pub(crate) mod call;
mod macros;
mod summary;
mod targets;
mod tracer;
mod tree;

pub(crate) use macros::offer;
pub(crate) use targets::{own_functions, var_named};
pub(crate) use tracer::{Tracer, wrapped_by};
pub(crate) use tree::DEFAULT_LIMIT;
