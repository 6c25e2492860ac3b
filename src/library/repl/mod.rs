//! The libraries for work at the REPL: documentation, source and stack traces.

use crate::eval::Part;

pub(super) const PARTS: &[Part] = &[
    Part::Lisp("clojure.main", include_str!("main.clj")),
    Part::Lisp("clojure.repl", include_str!("repl.clj")),
    Part::Lisp("clojure.stacktrace", include_str!("stacktrace.clj")),
    Part::Lisp("falken.editor", include_str!("editor.clj")),
    Part::Lisp("falken.repl", include_str!("help.clj")),
];
