//! `clojure.pprint`: pretty printing, tables and `cl-format`.

use crate::eval::Part;

pub(super) const PARTS: &[Part] = &[
    Part::Lisp("clojure.pprint", include_str!("layout.clj")),
    Part::Lisp("clojure.pprint", include_str!("data.clj")),
    Part::Lisp("clojure.pprint", include_str!("code.clj")),
    Part::Lisp("clojure.pprint", include_str!("numbers.clj")),
    Part::Lisp("clojure.pprint", include_str!("format.clj")),
];
