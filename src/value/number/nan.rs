//! The identity of a literal `##NaN`.
//!
//! The JVM boxes it once for the code that holds it, and a box equals itself. So
//! `(hash-set ##NaN ##NaN)` has one item, while any other NaN equals nothing. Doubles have no box
//! here, so the literal is a signalling NaN that carries a number. Arithmetic makes it quiet.

use crate::value::Value;

const QUIET: u64 = 1 << 51;

/// The NaN in the box with this number.
pub(crate) fn boxed(number: u32) -> Value {
    f64::from_bits(f64::INFINITY.to_bits() | (u64::from(number) + 1)).into()
}

#[inline]
pub(super) fn is_boxed(x: f64) -> bool {
    x.is_nan() && x.to_bits() & QUIET == 0
}

/// The value, with no box if it is a NaN.
pub(crate) fn unboxed(value: Value) -> Value {
    if value.as_floating().is_some_and(is_boxed) { f64::NAN.into() } else { value }
}
