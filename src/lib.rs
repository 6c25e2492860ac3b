//! Clojure for the classroom.

mod queens;
mod source;
