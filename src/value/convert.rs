//! Conversions between values and Rust's types. Natives check their arguments through these.

use super::{Char, Double, Keyword, Map, Result, Set, Symbol, Text, Value, Vector, number};
use crate::value::Expected;

/// A type that a native's parameter may have.
pub(crate) trait FromValue<'a>: Sized {
    /// Checks the argument, and may move it out.
    fn from_value(argument: &'a mut Value) -> Result<Self>;
}

impl FromValue<'_> for Value {
    #[inline(always)]
    fn from_value(argument: &mut Value) -> Result<Value> {
        Ok(argument.take())
    }
}

impl<'a> FromValue<'a> for &'a Value {
    #[inline(always)]
    fn from_value(argument: &'a mut Value) -> Result<&'a Value> {
        Ok(argument)
    }
}

/// Any value, by its truth.
impl FromValue<'_> for bool {
    fn from_value(argument: &mut Value) -> Result<bool> {
        Ok(argument.is_truthy())
    }
}

/// Any number, with its fraction cut off, as `long` gives.
impl FromValue<'_> for i64 {
    #[inline]
    fn from_value(argument: &mut Value) -> Result<i64> {
        if let Value::Long(n) = argument { Ok(*n) } else { number::to_long(argument) }
    }
}

/// Any number.
impl FromValue<'_> for f64 {
    fn from_value(argument: &mut Value) -> Result<f64> {
        number::to_double(argument)
    }
}

impl FromValue<'_> for Char {
    fn from_value(argument: &mut Value) -> Result<Char> {
        if let Value::Char(character) = argument {
            Ok(*character)
        } else {
            Err(argument.is_not(Expected::Character))
        }
    }
}

impl<'a> FromValue<'a> for &'a str {
    fn from_value(argument: &'a mut Value) -> Result<&'a str> {
        <&Text>::from_value(argument).map(Text::as_str)
    }
}

/// Nil, or else a `T`.
impl<'a, T: FromValue<'a>> FromValue<'a> for Option<T> {
    fn from_value(argument: &'a mut Value) -> Result<Option<T>> {
        if argument.is_nil() { Ok(None) } else { T::from_value(argument).map(Some) }
    }
}

macro_rules! variants {
    ($($variant:ident $type:ident ($expected:expr))*) => {$(
        impl From<$type> for Value {
            #[inline(always)]
            fn from(inner: $type) -> Value {
                Value::$variant(inner)
            }
        }

        impl FromValue<'_> for $type {
            #[inline]
            fn from_value(argument: &mut Value) -> Result<$type> {
                match argument.take() {
                    Value::$variant(inner) => Ok(inner),
                    other => Err(other.is_not($expected)),
                }
            }
        }

        impl<'a> FromValue<'a> for &'a $type {
            #[inline]
            fn from_value(argument: &'a mut Value) -> Result<&'a $type> {
                match argument {
                    Value::$variant(inner) => Ok(inner),
                    other => Err(other.is_not($expected)),
                }
            }
        }
    )*};
}

variants! {
    Str Text (Expected::String)
    Keyword Keyword (Expected::Keyword)
    Symbol Symbol (Expected::Symbol)
    Vector Vector (Expected::Vector)
    Map Map (Expected::Map)
    Set Set (Expected::Set)
}

macro_rules! from {
    ($($input:ident: $type:ty => $value:expr;)*) => {$(
        impl From<$type> for Value {
            #[inline(always)]
            fn from($input: $type) -> Value {
                $value
            }
        }
    )*};
}

from! {
    _nothing: () => Value::Nil;
    truth: bool => if truth { Value::True } else { Value::False };
    n: i64 => Value::Long(n);
    n: i32 => Value::Long(n.into());
    count: usize => Value::Long(count as i64);
    x: f64 => Value::Double(Double::new(x));
    character: Char => Value::Char(character);
    text: &str => Value::Str(Text::new(text));
    text: String => Value::Str(Text::new(text));
}

impl<T: Into<Value>> From<Option<T>> for Value {
    /// Not `map_or`, whose unused nil would cost a call to drop.
    #[inline]
    fn from(option: Option<T>) -> Value {
        if let Some(it) = option { it.into() } else { Value::Nil }
    }
}
