//! Clojure for the classroom.

mod eval;
mod library;
#[cfg(feature = "plot")]
mod plot;
mod queens;
mod reader;
mod report;
mod source;
mod value;
