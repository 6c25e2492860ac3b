//! What can be known of the place of an error, and of its names.

pub(crate) mod code;
pub(crate) mod known;
mod record;
pub(crate) mod replay;
mod sandbox;
pub(crate) mod scene;
pub(crate) mod vocabulary;
