//! Dispatch on values and on types: multimethods, protocols, records and other types.
//!
//! The macros are Lisp, over natives in `falken.internal`.

mod hierarchy;
mod multimethod;
mod protocol;
mod queries;
mod reducers;
mod signatures;
mod types;

pub(super) use reducers::reduce_by_extension;

use crate::eval::Part;

pub(super) const PARTS: &[Part] = &[
    hierarchy::NATIVES,
    multimethod::NATIVES,
    protocol::NATIVES,
    queries::NATIVES,
    types::NATIVES,
    Part::Lisp("clojure.core", include_str!("hierarchy.clj")),
    Part::Lisp("clojure.core", include_str!("macros.clj")),
    Part::Lisp("clojure.core.protocols", include_str!("core_protocols.clj")),
    Part::Lisp("falken.internal", include_str!("types.clj")),
];
