//! Clojure for the classroom.

mod queens;
mod reader;
mod source;
