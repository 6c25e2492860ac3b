//! Printing: `str`, `pr` and `print`, the vars that steer them, and the writers that they write to.

mod functions;
mod settings;
mod writer;

pub(super) use settings::{connect, variables};
pub(crate) use writer::io_failure;
pub(super) use writer::{Output, Writer};

use crate::eval::Part;

pub(super) const PARTS: &[Part] = &[
    functions::NATIVES,
    writer::NATIVES,
    settings::NATIVES,
    Part::Lisp("clojure.core", include_str!("printing.clj")),
];
