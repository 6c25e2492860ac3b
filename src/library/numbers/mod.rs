//! The numeric functions of `clojure.core`, and `clojure.math`. `value::number` does the sums.

mod arithmetic;
mod bits;
mod coercion;
mod comparison;
pub(super) mod functions;
mod math;
pub(super) mod precision;
mod unchecked;

use crate::eval::Part;

pub(super) const PARTS: &[Part] = &[
    arithmetic::NATIVES,
    comparison::NATIVES,
    coercion::NATIVES,
    bits::NATIVES,
    unchecked::NATIVES,
    precision::NATIVES,
    Part::Lisp("clojure.core", include_str!("precision.clj")),
    math::NATIVES,
    Part::Lisp("clojure.math", include_str!("math.clj")),
];
