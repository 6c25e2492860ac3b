//! Clojure for the classroom.

mod source;
