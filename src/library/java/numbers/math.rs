//! `java.lang.Math`.

use std::f64::consts;

use super::{Int, arithmetic_error, no_overload};
use crate::library::numbers::functions::{self, exact};
use crate::value::error::Takes;
use crate::value::{JavaClass, Result, Value, number, print};

members! {
    Math | StrictMath {
        "PI" Field fn() -> f64 { consts::PI }
        "TAU" Field fn() -> f64 { consts::TAU }
        "E" Field fn() -> f64 { consts::E }

        "abs" Static fn(x: &Value) -> Value { abs(x)? }
        "max" Static fn(x: &Value, y: &Value) -> Value { extreme("Math/max", x, y)? }
        "min" Static fn(x: &Value, y: &Value) -> Value { extreme("Math/min", x, y)? }
        "clamp" Static fn(x: &Value, least: &Value, most: &Value) -> Value {
            if least.compare(most)? > 0 {
                let message = format!("{} > {}", print::to_str(least)?, print::to_str(most)?);
                return Err(JavaClass::IllegalArgumentException.throw(message));
            }
            extreme("Math/min", most, &extreme("Math/max", x, least)?)?
        }
        "signum" Static fn(x: &Value) -> Value {
            same_kind(x, functions::signum(floating("Math/signum", x)?))
        }
        "copySign" Static fn(size: &Value, sign: &Value) -> Value {
            let name = "Math/copySign";
            same_kind(size, floating(name, size)?.copysign(floating(name, sign)?))
        }
        "random" Static fn() -> f64 { fastrand::f64() }

        "floor" Static fn(x: f64) -> f64 { x.floor() }
        "ceil" Static fn(x: f64) -> f64 { x.ceil() }
        "rint" Static fn(x: f64) -> f64 { x.round_ties_even() }
        "round" Static fn(x: &Value) -> Value {
            let nearest = functions::round(floating("Math/round", x)?);
            match x {
                Value::Float(_) => Value::integer(nearest as f64 as i32),
                _ => nearest.into(),
            }
        }

        "sqrt" Static fn(x: f64) -> f64 { x.sqrt() }
        "cbrt" Static fn(x: f64) -> f64 { libm::cbrt(x) }
        "pow" Static fn(base: f64, exponent: f64) -> f64 { functions::pow(base, exponent) }
        "hypot" Static fn(x: f64, y: f64) -> f64 { x.hypot(y) }
        "exp" Static fn(x: f64) -> f64 { x.exp() }
        "expm1" Static fn(x: f64) -> f64 { libm::expm1(x) }
        "log" Static fn(x: f64) -> f64 { x.ln() }
        "log10" Static fn(x: f64) -> f64 { x.log10() }
        "log1p" Static fn(x: f64) -> f64 { libm::log1p(x) }

        "sin" Static fn(x: f64) -> f64 { x.sin() }
        "cos" Static fn(x: f64) -> f64 { x.cos() }
        "tan" Static fn(x: f64) -> f64 { x.tan() }
        "asin" Static fn(x: f64) -> f64 { libm::asin(x) }
        "acos" Static fn(x: f64) -> f64 { libm::acos(x) }
        "atan" Static fn(x: f64) -> f64 { libm::atan(x) }
        "atan2" Static fn(y: f64, x: f64) -> f64 { functions::atan2(y, x) }
        "sinh" Static fn(x: f64) -> f64 { x.sinh() }
        "cosh" Static fn(x: f64) -> f64 { x.cosh() }
        "tanh" Static fn(x: f64) -> f64 { x.tanh() }
        "toRadians" Static fn(degrees: f64) -> f64 { degrees.to_radians() }
        "toDegrees" Static fn(radians: f64) -> f64 { radians.to_degrees() }

        "floorDiv" Static fn(x: &Value, y: &Value) -> Value {
            on_integers("Math/floorDiv", x, y, functions::floor_div)?
        }
        "floorMod" Static fn(x: &Value, y: &Value) -> Value {
            on_integers("Math/floorMod", x, y, functions::floor_mod)?
        }
        "ceilDiv" Static fn(x: &Value, y: &Value) -> Value {
            on_integers("Math/ceilDiv", x, y, |x, y| {
                Ok(functions::floor_div(x, y)? + i64::from(functions::floor_mod(x, y)? != 0))
            })?
        }
        "addExact" Static fn(x: &Value, y: &Value) -> Value {
            on_integers("Math/addExact", x, y, |x, y| exact(x.checked_add(y), "+", &[x, y]))?
        }
        "subtractExact" Static fn(x: &Value, y: &Value) -> Value {
            on_integers("Math/subtractExact", x, y, |x, y| exact(x.checked_sub(y), "-", &[x, y]))?
        }
        "multiplyExact" Static fn(x: &Value, y: &Value) -> Value {
            on_integers("Math/multiplyExact", x, y, |x, y| exact(x.checked_mul(y), "*", &[x, y]))?
        }
        "incrementExact" Static fn(x: i64) -> i64 { exact(x.checked_add(1), "inc", &[x])? }
        "decrementExact" Static fn(x: i64) -> i64 { exact(x.checked_sub(1), "dec", &[x])? }
        "negateExact" Static fn(x: i64) -> i64 { exact(x.checked_neg(), "-", &[x])? }
        "absExact" Static fn(x: i64) -> i64 {
            let message = "Overflow to represent absolute value of Long.MIN_VALUE";
            x.checked_abs().ok_or_else(|| arithmetic_error(message))?
        }
        "toIntExact" Static fn(x: Int) -> Int { x }

        "IEEEremainder" Static fn(x: f64, y: f64) -> f64 { libm::remainder(x, y) }
        "fma" Static fn(x: f64, y: f64, z: f64) -> f64 { x.mul_add(y, z) }
        "scalb" Static fn(x: f64, twos: Int) -> f64 { libm::scalbn(x, twos.0) }
        "getExponent" Static fn(x: &Value) -> Int {
            Int(functions::exponent(floating("Math/getExponent", x)?))
        }
        "ulp" Static fn(x: &Value) -> Value {
            let of_float = |x: f32| match x.abs() {
                f32::INFINITY => f32::INFINITY,
                f32::MAX => f32::MAX - f32::MAX.next_down(),
                size => size.next_up() - size,
            };
            by_width("Math/ulp", x, functions::ulp, of_float)?
        }
        "nextUp" Static fn(x: &Value) -> Value {
            by_width("Math/nextUp", x, f64::next_up, f32::next_up)?
        }
        "nextDown" Static fn(x: &Value) -> Value {
            by_width("Math/nextDown", x, f64::next_down, f32::next_down)?
        }
        "nextAfter" Static fn(x: f64, towards: f64) -> f64 { libm::nextafter(x, towards) }
    }
}

/// Java has `member` for doubles and for floats, and so Clojure converts no other number.
fn floating(member: &str, x: &Value) -> Result<f64> {
    x.as_floating().ok_or_else(|| no_overload(member, &[x], Takes::Double))
}

fn same_kind(original: &Value, result: f64) -> Value {
    if let Value::Float(_) = original { Value::float(result as f32) } else { result.into() }
}

fn by_width(
    member: &str,
    x: &Value,
    wide: fn(f64) -> f64,
    narrow: fn(f32) -> f32,
) -> Result<Value> {
    let number = floating(member, x)?;
    Ok(if let Value::Float(_) = x {
        Value::float(narrow(number as f32))
    } else {
        wide(number).into()
    })
}

/// The result is an `Integer` if both operands are.
fn on_integers(
    member: &str,
    x: &Value,
    y: &Value,
    operator: impl Fn(i64, i64) -> Result<i64>,
) -> Result<Value> {
    let (Some(a), Some(b)) = (x.as_fixed_integer(), y.as_fixed_integer()) else {
        return Err(no_overload(member, &[x, y], Takes::TwoLongs));
    };
    let result = operator(a, b)?.into();
    match (x, y) {
        (Value::Integer(_), Value::Integer(_)) => number::to_int(&result).map(Value::integer),
        _ => Ok(result),
    }
}

fn abs(x: &Value) -> Result<Value> {
    Ok(match x {
        Value::Long(n) => n.wrapping_abs().into(),
        Value::Integer(n) | Value::Short(n) | Value::Byte(n) => {
            Int((*n as i32).wrapping_abs()).into()
        }
        Value::Double(size) | Value::Float(size) => same_kind(x, size.get().abs()),
        _ => return Err(no_overload("Math/abs", &[x], Takes::LongOrDouble)),
    })
}

fn extreme(member: &str, x: &Value, y: &Value) -> Result<Value> {
    let largest = member == "Math/max";
    match (x.as_floating(), y.as_floating()) {
        (Some(a), Some(b)) => {
            let first_wins = a.is_nan() || !b.is_nan() && a.total_cmp(&b).is_gt() == largest;
            Ok(if first_wins { x } else { y }.clone())
        }
        _ if x.as_fixed_integer().and(y.as_fixed_integer()).is_some() => {
            on_integers(member, x, y, |a, b| Ok(if largest { a.max(b) } else { a.min(b) }))
        }
        _ => Err(no_overload(member, &[x, y], Takes::TwoAlike)),
    }
}
