//! Input and files. All of it goes through the host, which may refuse.

mod edn;
pub(super) mod file;
pub(super) mod input;
mod reading;

use crate::eval::Part;

pub(super) const PARTS: &[Part] = &[
    edn::NATIVES,
    file::NATIVES,
    input::NATIVES,
    reading::NATIVES,
    Part::Lisp("clojure.core", include_str!("core.clj")),
    Part::Lisp("clojure.java.io", include_str!("io.clj")),
];
