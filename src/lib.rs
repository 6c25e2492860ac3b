//! Clojure for the classroom.

mod allocator;
#[cfg(feature = "cli")]
mod cli;
mod eval;
mod library;
#[cfg(feature = "plot")]
mod plot;
mod queens;
mod reader;
mod report;
mod source;
mod system;
mod value;

pub use allocator::Metered;
#[cfg(feature = "cli")]
pub use cli::run_command_line;
