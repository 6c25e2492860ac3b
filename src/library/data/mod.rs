//! The libraries for sets, for walking and editing trees, and for comparing data.

use crate::eval::Part;

pub(super) const PARTS: &[Part] = &[
    Part::Lisp("clojure.data", include_str!("diff.clj")),
    Part::Lisp("clojure.set", include_str!("set.clj")),
    Part::Lisp("clojure.walk", include_str!("walk.clj")),
    Part::Lisp("clojure.zip", include_str!("zip.clj")),
];
