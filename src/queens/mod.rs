//! The N-queens problem, with no Lisp inside.

pub(crate) mod count;
