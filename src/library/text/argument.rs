//! The kinds of argument that functions on text take.

use crate::value::{Expected, FromValue, JavaClass, Result, Text, Value, print};

/// A string or a string builder: Java's `CharSequence`.
pub(in crate::library) struct Chars(pub(in crate::library) Text);

/// The `str` of anything but nil, for the functions that begin by calling `.toString`.
pub(in crate::library) struct Stringified(pub(in crate::library) Text);

impl FromValue<'_> for Chars {
    #[inline]
    fn from_value(argument: &mut Value) -> Result<Chars> {
        if !matches!(argument, Value::Str(_)) && !argument.is_instance(JavaClass::CharSequence) {
            return Err(argument.is_not(Expected::String));
        }
        Stringified::from_value(argument).map(|text| Chars(text.0))
    }
}

impl FromValue<'_> for Stringified {
    #[inline]
    fn from_value(argument: &mut Value) -> Result<Stringified> {
        match argument.take() {
            Value::Str(text) => Ok(Stringified(text)),
            Value::Nil => Err(Value::Nil.is_not(Expected::String)),
            other => Ok(Stringified(Text::new(print::to_str(&other)?))),
        }
    }
}

impl std::ops::Deref for Chars {
    type Target = str;

    fn deref(&self) -> &str {
        self.0.as_str()
    }
}

impl std::ops::Deref for Stringified {
    type Target = str;

    fn deref(&self) -> &str {
        self.0.as_str()
    }
}
