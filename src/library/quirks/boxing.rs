//! The checks that [`super::unboxed`] puts where the JVM works on a number without its box.

use crate::value::{Value, number};

natives! { "falken.internal";
    /// `identical?` for a primitive. The JVM boxes it anew, and shares only the boxes of small longs.
    "same-box?" fn(x: &Value, y: &Value) -> bool {
        x.is_identical(y) && matches!(x, Value::Long(-128..=127))
    }

    /// `-'` for primitives, which need not take the opposite of `y` first.
    "subtract-longs" fn(x: &Value, y: &Value) -> Value {
        match x.as_fixed_integer().zip(y.as_fixed_integer()).and_then(|(x, y)| x.checked_sub(y)) {
            Some(difference) => difference.into(),
            None => number::subtract_promoting(x, y)?,
        }
    }

    /// The double `x`, which must lie within the range of the `target` type, fraction and all.
    "double-within" fn(target: &str, x: Value) -> Value {
        let (target, least, most) = match target {
            "byte" => ("byte", i8::MIN.into(), i8::MAX.into()),
            "short" => ("short", i16::MIN.into(), i16::MAX.into()),
            _ => ("int", i32::MIN.into(), i32::MAX.into()),
        };
        match x.as_floating() {
            Some(double) if double.is_nan() && target == "int" => x,
            Some(double) if !(least..=most).contains(&double) => {
                return Err(number::out_of_range(target, &x));
            }
            _ => x,
        }
    }
}
