//! The members of the classes for text and for input and output.

pub(super) mod base64;
pub(super) mod builder;
pub(super) mod character;
pub(super) mod decimal_format;
pub(super) mod digest;
pub(super) mod file;
pub(super) mod joiner;
pub(super) mod locale;
pub(super) mod regex;
pub(super) mod resource;
pub(super) mod scanner;
pub(super) mod streams;
pub(super) mod string;
pub(super) mod tagged;
pub(super) mod tokenizer;

use super::array::Array;
use crate::value::error::BadJava;
use crate::value::{Char, Exception, Expected, Fault, FromValue, JavaClass, Result, Text, Value};

/// A count or an index, as the `int` that Java returns.
fn int(count: usize) -> Value {
    Value::Integer(count as i64)
}

/// An index that was searched for: -1 if there is none.
fn position(index: Option<usize>) -> Value {
    index.map_or(Value::Integer(-1), int)
}

/// Java's `String.valueOf`, which takes an array of characters for its text.
fn value_of(value: &Value) -> Result<Text> {
    match (value, value.downcast::<Array>()) {
        (Value::Str(text), _) => Ok(text.clone()),
        (_, Some(array)) if array.component == JavaClass::PrimitiveChar.into() => {
            let units = array.items().map(|mut item| Char::from_value(&mut item).map(Char::unit));
            Ok(Text::from_units(&units.collect::<Result<Vec<_>>>()?))
        }
        _ => super::object::value_of(value).map(Text::new),
    }
}

/// What `format` gives, for arguments in an array: Clojure passes Java's varargs no other way.
fn formatted(template: &str, args: &Value) -> Result<String> {
    if !args.is_nil() && args.downcast::<Array>().is_none() {
        let fault = Fault::WrongType { value: args.clone(), expected: Expected::Array };
        return Err(Exception::from(fault).because(BadJava::Varargs).throw());
    }
    crate::library::text::format::format(template, &args.to_vec()?)
}
