//! Arithmetic and casts that wrap round where the usual ones throw.

use crate::value::number::to_int;
use crate::value::{Char, Result, Value, number};

fn wrapping(
    on_longs: fn(i64, i64) -> i64,
    otherwise: fn(&Value, &Value) -> Result<Value>,
    x: &Value,
    y: &Value,
) -> Result<Value> {
    match (x.as_fixed_integer(), y.as_fixed_integer()) {
        (Some(x), Some(y)) => Ok(on_longs(x, y).into()),
        _ => otherwise(x, y),
    }
}

fn on_ints(operator: fn(i32, i32) -> i32, x: &Value, y: &Value) -> Result<Value> {
    Ok(Value::integer(operator(to_int(x)?, to_int(y)?)))
}

fn dividing_ints(operator: fn(i32, i32) -> i32, x: &Value, y: &Value) -> Result<Value> {
    match (to_int(x)?, to_int(y)?) {
        (_, 0) => Err(number::long_division_by_zero()),
        (x, y) => Ok(Value::integer(operator(x, y))),
    }
}

natives! { "clojure.core";
    /// Like `+`, but a long that overflows wraps round.
    ///
    /// (unchecked-add 9223372036854775807 1) => -9223372036854775808
    "unchecked-add" fn(x: &Value, y: &Value) -> Value {
        wrapping(i64::wrapping_add, number::add, x, y)?
    }

    /// Like `-`, but a long that overflows wraps round.
    "unchecked-subtract" fn(x: &Value, y: &Value) -> Value {
        // The least long is its own opposite here.
        let otherwise = if y.as_fixed_integer() == Some(i64::MIN) && x.as_floating().is_none() { number::add } else { number::subtract };
        wrapping(i64::wrapping_sub, otherwise, x, y)?
    }

    /// Like `*`, but a long that overflows wraps round.
    "unchecked-multiply" fn(x: &Value, y: &Value) -> Value {
        wrapping(i64::wrapping_mul, number::multiply, x, y)?
    }

    /// Like `inc`, but the largest long wraps round to the smallest.
    "unchecked-inc" fn(x: &Value) -> Value {
        wrapping(i64::wrapping_add, number::add, x, &Value::Long(1))?
    }

    /// Like `dec`, but the smallest long wraps round to the largest.
    "unchecked-dec" fn(x: &Value) -> Value {
        wrapping(i64::wrapping_add, number::add, x, &Value::Long(-1))?
    }

    /// Changes the sign of `x`. The smallest long stays as it is.
    "unchecked-negate" fn(x: &Value) -> Value {
        x.as_fixed_integer().map_or_else(|| number::negate(x), |n| Ok(n.wrapping_neg().into()))?
    }

    /// Adds two 32-bit integers, wrapping round on overflow.
    "unchecked-add-int" fn(x: &Value, y: &Value) -> Value { on_ints(i32::wrapping_add, x, y)? }

    /// Takes the 32-bit integer `y` from `x`, wrapping round on overflow.
    "unchecked-subtract-int" fn(x: &Value, y: &Value) -> Value { on_ints(i32::wrapping_sub, x, y)? }

    /// Multiplies two 32-bit integers, wrapping round on overflow.
    "unchecked-multiply-int" fn(x: &Value, y: &Value) -> Value { on_ints(i32::wrapping_mul, x, y)? }

    /// `quot` for 32-bit integers, wrapping round on overflow.
    "unchecked-divide-int" fn(x: &Value, y: &Value) -> Value {
        dividing_ints(i32::wrapping_div, x, y)?
    }

    /// `rem` for 32-bit integers.
    "unchecked-remainder-int" fn(x: &Value, y: &Value) -> Value {
        dividing_ints(i32::wrapping_rem, x, y)?
    }

    /// One more than the 32-bit integer `x`, wrapping round on overflow.
    "unchecked-inc-int" fn(x: &Value) -> Value { Value::integer(to_int(x)?.wrapping_add(1)) }

    /// One less than the 32-bit integer `x`, wrapping round on overflow.
    "unchecked-dec-int" fn(x: &Value) -> Value { Value::integer(to_int(x)?.wrapping_sub(1)) }

    /// Changes the sign of the 32-bit integer `x`, wrapping round on overflow.
    "unchecked-negate-int" fn(x: &Value) -> Value { Value::integer(to_int(x)?.wrapping_neg()) }

    /// Like `long`, but keeps the low 64 bits of an integer that does not fit.
    "unchecked-long" fn(x: &Value) -> i64 { number::long_value(x)? }

    /// Like `int`, but keeps the low 32 bits of an integer that does not fit.
    "unchecked-int" fn(x: &Value) -> Value {
        match x {
            Value::Char(character) => Value::integer(character.unit().into()),
            _ => Value::integer(number::int_value(x)?),
        }
    }

    /// Like `short`, but keeps the low 16 bits of a number that does not fit.
    "unchecked-short" fn(x: &Value) -> Value { Value::Short((number::int_value(x)? as i16).into()) }

    /// Like `byte`, but keeps the low 8 bits of a number that does not fit.
    "unchecked-byte" fn(x: &Value) -> Value { Value::Byte((number::int_value(x)? as i8).into()) }

    /// Like `char`, but keeps the low 16 bits of a number that does not fit.
    "unchecked-char" fn(x: &Value) -> Char {
        match x {
            Value::Char(character) => *character,
            _ => Char::new(number::long_value(x)? as u16),
        }
    }

    /// Like `float`, but a number that does not fit becomes infinite.
    "unchecked-float" fn(x: &Value) -> Value {
        Value::float(x.as_fixed_integer().map_or(number::to_double(x)? as f32, |n| n as f32))
    }

    /// The same as `double`.
    "unchecked-double" fn(x: f64) -> f64 { x }
}
