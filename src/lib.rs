//! Clojure for the classroom.

#[cfg(feature = "plot")]
mod plot;
mod queens;
mod reader;
mod source;
