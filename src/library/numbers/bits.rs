//! Operations on the 64 bits of a long. Bits count from 0 at the low end, and wrap round at 64.

use crate::value::error::BadData;
use crate::value::{Expected, FromValue, JavaClass, Result, Thrown, Value};

/// An integer of 64 bits or fewer.
struct Bits(i64);

impl FromValue<'_> for Bits {
    #[inline(always)]
    fn from_value(argument: &mut Value) -> Result<Bits> {
        argument.as_fixed_integer().map(Bits).ok_or_else(|| has_no_bits(argument))
    }
}

impl Bits {
    /// The long in which only the bit with this index is set.
    fn mask(self) -> i64 {
        1i64.wrapping_shl(self.0 as u32)
    }
}

#[cold]
fn has_no_bits(value: &Value) -> Thrown {
    if value.is_nil() {
        return value.is_not(Expected::Integer);
    }
    let message = format!("bit operation not supported for: class {}", value.class_name());
    BadData::NoBits(value.into()).throw(JavaClass::IllegalArgumentException, message)
}

#[inline(always)]
fn fold(operator: impl Fn(i64, i64) -> i64, x: Bits, y: Bits, more: &mut [Value]) -> Result<i64> {
    more.iter_mut()
        .try_fold(operator(x.0, y.0), |bits, next| Ok(operator(bits, Bits::from_value(next)?.0)))
}

natives! { "clojure.core";
    /// The bits that are set in every argument.
    ///
    /// (bit-and 2r1100 2r1010) => 8
    "bit-and" fn(x: Bits, y: Bits; more) -> i64 { fold(|x, y| x & y, x, y, more)? }

    /// The bits that are set in any argument.
    ///
    /// (bit-or 2r1100 2r1010) => 14
    "bit-or" fn(x: Bits, y: Bits; more) -> i64 { fold(|x, y| x | y, x, y, more)? }

    /// The bits that are set in an odd number of the arguments.
    ///
    /// (bit-xor 2r1100 2r1010) => 6
    "bit-xor" fn(x: Bits, y: Bits; more) -> i64 { fold(|x, y| x ^ y, x, y, more)? }

    /// The bits of `x` that are set in no later argument.
    "bit-and-not" fn(x: Bits, y: Bits; more) -> i64 { fold(|x, y| x & !y, x, y, more)? }

    /// `x` with every bit turned over.
    "bit-not" fn(x: Bits) -> i64 { !x.0 }

    /// Moves the bits of `x` up by `n` places, which doubles it `n` times.
    ///
    /// (bit-shift-left 1 8) => 256
    "bit-shift-left" fn(x: Bits, n: Bits) -> i64 { x.0.wrapping_shl(n.0 as u32) }

    /// Moves the bits of `x` down by `n` places, and keeps its sign.
    ///
    /// (bit-shift-right 20 2) => 5
    "bit-shift-right" fn(x: Bits, n: Bits) -> i64 { x.0.wrapping_shr(n.0 as u32) }

    /// Moves the bits of `x` down by `n` places, with zeros coming in at the top.
    "unsigned-bit-shift-right" fn(x: Bits, n: Bits) -> i64 {
        (x.0 as u64).wrapping_shr(n.0 as u32) as i64
    }

    /// True when bit `n` of `x` is set. The lowest bit is bit 0.
    ///
    /// (bit-test 2r100 2) => true
    "bit-test" fn(x: Bits, n: Bits) -> bool { x.0 & n.mask() != 0 }

    /// `x` with bit `n` turned on.
    "bit-set" fn(x: Bits, n: Bits) -> i64 { x.0 | n.mask() }

    /// `x` with bit `n` turned off.
    "bit-clear" fn(x: Bits, n: Bits) -> i64 { x.0 & !n.mask() }

    /// `x` with bit `n` turned over.
    "bit-flip" fn(x: Bits, n: Bits) -> i64 { x.0 ^ n.mask() }
}
