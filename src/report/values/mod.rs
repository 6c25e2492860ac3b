//! Values that a function cannot work with.

pub(crate) mod arguments;
pub(crate) mod bounds;
mod expected;
pub(crate) mod nil;
pub(crate) mod order;
pub(crate) mod origin;
