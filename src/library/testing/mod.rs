//! `clojure.test`, and `clojure.template`, on which its `are` is built.

use crate::eval::Part;

pub(super) const PARTS: &[Part] = &[
    Part::Lisp("clojure.test", include_str!("assertions.clj")),
    Part::Lisp("clojure.test", include_str!("reporting.clj")),
    Part::Lisp("clojure.test", include_str!("running.clj")),
    Part::Lisp("clojure.template", include_str!("template.clj")),
    Part::Lisp("falken.internal", include_str!("internal.clj")),
];
