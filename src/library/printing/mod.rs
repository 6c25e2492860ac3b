//! Printing: `str`, `pr` and `print`, the vars that steer them, and the writers that they write to.

mod charset;
mod functions;
mod output;
mod settings;
mod writer;

pub(super) use charset::Charset;
pub(super) use output::Output;
pub(super) use settings::settings_of;
pub(super) use writer::Writer;
pub(crate) use writer::io_failure;

use crate::eval::Part;

pub(super) const PARTS: &[Part] = &[
    functions::NATIVES,
    output::NATIVES,
    settings::NATIVES,
    Part::Lisp("clojure.core", include_str!("printing.clj")),
];
