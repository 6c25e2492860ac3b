//! Text: strings, regular expressions, `format`, and the values that are written as tagged text.

pub(super) mod argument;
pub(super) mod converting;
pub(super) mod format;
pub(super) mod instant;
pub(super) mod matching;
pub(super) mod replacing;
pub(super) mod searching;
mod string;
pub(super) mod uuid;

use crate::eval::Part;

pub(super) const PARTS: &[Part] = &[
    format::NATIVES,
    instant::NATIVES,
    matching::NATIVES,
    searching::NATIVES,
    string::NATIVES,
    uuid::NATIVES,
    Part::Lisp("clojure.core", include_str!("text.clj")),
];
