//! `clojure.math`. Where the JVM computes with fdlibm, so does this, through the libm crate.

use super::coercion::long;
use super::functions::{self, exact};
use crate::value::{FromValue, Result, Value, number};

/// A number or a character, as `long` gives it.
struct Long(i64);

impl FromValue<'_> for Long {
    fn from_value(argument: &mut Value) -> Result<Long> {
        long(argument).map(Long)
    }
}

natives! { "clojure.math";
    /// The square root of `a`, as a double.
    ///
    /// (clojure.math/sqrt 16) => 4.0
    "sqrt" fn(a: f64) -> f64 { a.sqrt() }

    /// The cube root of `a`.
    "cbrt" fn(a: f64) -> f64 { libm::cbrt(a) }

    /// `a` to the power `b`, as a double.
    ///
    /// (clojure.math/pow 2 10) => 1024.0
    "pow" fn(a: f64, b: f64) -> f64 { functions::pow(a, b) }

    /// The length of the diagonal of a rectangle with sides `x` and `y`.
    "hypot" fn(x: f64, y: f64) -> f64 { x.hypot(y) }

    /// `E` to the power `a`.
    "exp" fn(a: f64) -> f64 { a.exp() }

    /// One less than `(exp x)`, but accurate when `x` is tiny.
    "expm1" fn(x: f64) -> f64 { libm::expm1(x) }

    /// The logarithm of `a` to the base `E`.
    "log" fn(a: f64) -> f64 { a.ln() }

    /// The logarithm of `a` to the base 10.
    "log10" fn(a: f64) -> f64 { a.log10() }

    /// The same as `(log (inc x))`, but accurate when `x` is tiny.
    "log1p" fn(x: f64) -> f64 { libm::log1p(x) }

    /// Rounds `a` down to a whole number, which is still a double.
    ///
    /// (clojure.math/floor 2.7) => 2.0
    "floor" fn(a: f64) -> f64 { a.floor() }

    /// Rounds `a` up to a whole number, which is still a double.
    ///
    /// (clojure.math/ceil 2.1) => 3.0
    "ceil" fn(a: f64) -> f64 { a.ceil() }

    /// The long nearest to `a`. A half goes up.
    ///
    /// (clojure.math/round 2.5) => 3
    "round" fn(a: f64) -> i64 { functions::round(a) }

    /// The whole double nearest to `a`. A half goes to the even neighbour.
    "rint" fn(a: f64) -> f64 { a.round_ties_even() }

    /// 1.0 for a positive number and -1.0 for a negative one. Zero and NaN stay as they are.
    "signum" fn(d: f64) -> f64 { functions::signum(d) }

    /// The double with the size of `magnitude` and the sign of `sign`.
    "copy-sign" fn(magnitude: f64, sign: f64) -> f64 { magnitude.copysign(sign) }

    /// A random double, at least 0 and less than 1.
    "random" fn() -> f64 { fastrand::f64() }

    /// The sine of the angle `a`, in radians.
    "sin" fn(a: f64) -> f64 { a.sin() }

    /// The cosine of the angle `a`, in radians.
    "cos" fn(a: f64) -> f64 { a.cos() }

    /// The tangent of the angle `a`, in radians.
    "tan" fn(a: f64) -> f64 { a.tan() }

    /// The angle, from -pi/2 to pi/2, whose sine is `a`.
    "asin" fn(a: f64) -> f64 { libm::asin(a) }

    /// The angle, from 0 to pi, whose cosine is `a`.
    "acos" fn(a: f64) -> f64 { libm::acos(a) }

    /// The angle, from -pi/2 to pi/2, whose tangent is `a`.
    "atan" fn(a: f64) -> f64 { libm::atan(a) }

    /// The direction of the point (`x`, `y`) from the origin, as an angle from -pi to pi.
    "atan2" fn(y: f64, x: f64) -> f64 { functions::atan2(y, x) }

    /// The hyperbolic sine of `x`.
    "sinh" fn(x: f64) -> f64 { x.sinh() }

    /// The hyperbolic cosine of `x`.
    "cosh" fn(x: f64) -> f64 { x.cosh() }

    /// The hyperbolic tangent of `x`.
    "tanh" fn(x: f64) -> f64 { x.tanh() }

    /// The angle of `deg` degrees, in radians.
    "to-radians" fn(deg: f64) -> f64 { deg.to_radians() }

    /// The angle of `r` radians, in degrees.
    "to-degrees" fn(r: f64) -> f64 { r.to_degrees() }

    /// Divides two longs and rounds down, where `quot` rounds towards zero.
    ///
    /// (clojure.math/floor-div -7 2) => -4
    "floor-div" fn(x: Long, y: Long) -> i64 { functions::floor_div(x.0, y.0)? }

    /// What `floor-div` leaves over. It has the sign of `y`.
    "floor-mod" fn(x: Long, y: Long) -> i64 { functions::floor_mod(x.0, y.0)? }

    /// How far `dividend` lies from the nearest multiple of `divisor`, with a sign.
    "IEEE-remainder" fn(dividend: f64, divisor: f64) -> f64 { libm::remainder(dividend, divisor) }

    /// Adds two longs. Overflow is an error.
    "add-exact" fn(x: Long, y: Long) -> i64 {
        exact(x.0.checked_add(y.0), "+", &[x.0, y.0])?
    }

    /// Takes the long `y` from `x`. Overflow is an error.
    "subtract-exact" fn(x: Long, y: Long) -> i64 {
        exact(x.0.checked_sub(y.0), "-", &[x.0, y.0])?
    }

    /// Multiplies two longs. Overflow is an error.
    "multiply-exact" fn(x: Long, y: Long) -> i64 {
        exact(x.0.checked_mul(y.0), "*", &[x.0, y.0])?
    }

    /// One more than the long `a`. Overflow is an error.
    "increment-exact" fn(a: Long) -> i64 { exact(a.0.checked_add(1), "inc", &[a.0])? }

    /// One less than the long `a`. Overflow is an error.
    "decrement-exact" fn(a: Long) -> i64 { exact(a.0.checked_sub(1), "dec", &[a.0])? }

    /// Changes the sign of the long `a`. Overflow is an error.
    "negate-exact" fn(a: Long) -> i64 { exact(a.0.checked_neg(), "-", &[a.0])? }

    /// The gap between `d` and the next double further from zero.
    "ulp" fn(d: f64) -> f64 { functions::ulp(d) }

    /// The power of two that the double `d` is stored with.
    "get-exponent" fn(d: f64) -> Value { Value::integer(functions::exponent(d)) }

    /// `d` times 2 to the power `scale`.
    "scalb" fn(d: f64, scale: &Value) -> f64 { libm::scalbn(d, number::to_int(scale)?) }

    /// The double next to `start`, on the side where `direction` lies.
    "next-after" fn(start: f64, direction: f64) -> f64 { libm::nextafter(start, direction) }

    /// The smallest double above `d`.
    "next-up" fn(d: f64) -> f64 { d.next_up() }

    /// The largest double below `d`.
    "next-down" fn(d: f64) -> f64 { d.next_down() }
}
