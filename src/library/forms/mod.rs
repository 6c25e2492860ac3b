//! Evaluation, and the macros that all the others are written with.

mod evaluation;

use crate::eval::Part;

pub(super) const PARTS: &[Part] = &[evaluation::NATIVES];
