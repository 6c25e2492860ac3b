//! The macros of `clojure.core` that are written in Lisp.

mod internal;

use crate::eval::Part;

pub(super) const PARTS: &[Part] = &[
    Part::Lisp("clojure.core", include_str!("branching.clj")),
    Part::Lisp("clojure.core", include_str!("looping.clj")),
    Part::Lisp("clojure.core", include_str!("threading.clj")),
    Part::Lisp("clojure.core", include_str!("vars.clj")),
    Part::Lisp("falken.internal", include_str!("internal.clj")),
    internal::NATIVES,
];
