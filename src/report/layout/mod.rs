//! How a message is laid out.

pub(crate) mod calls;
pub(crate) mod diagnostic;
pub(crate) mod phrase;
