//! The public API. Every name here is kept in all later releases, so it stays small.

mod builder;
mod convert;
mod error;
mod function;
mod host;
mod interpreter;
mod runtime;
mod value;

use std::ops::ControlFlow;

pub use builder::{Builder, Power};
pub use convert::{Arguments, FromLisp, IntoLisp, Keyword, Opaque};
pub use error::{Error, ErrorKind, Location, Result};
pub use function::HostFunction;
pub use interpreter::{Interpreter, InterruptHandle};
pub use value::Value;

use crate::queens::count;

/// The number of ways to place `n` queens on an `n` by `n` board, counted on every core. It needs
/// no interpreter.
///
/// # Errors
///
/// If `n` is above 28.
///
/// ```
/// assert_eq!(falken::count_queens(8)?, 92);
/// # Ok::<(), falken::Error>(())
/// ```
pub fn count_queens(n: u32) -> Result<u128> {
    count::count(n, &count::Options::default(), &mut |_| ControlFlow::Continue(()))
        .map_err(|cause| Error::new(cause.to_string()))
}
