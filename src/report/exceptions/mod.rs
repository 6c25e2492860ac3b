//! Limits, and the exceptions that have only a class and a message.

pub(crate) mod limits;
pub(crate) mod messages;
pub(crate) mod recursion;
