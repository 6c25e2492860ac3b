//! The members of `String`, `CharSequence` and `Boolean`.

use super::super::array::Array;
use super::{int, position, value_of};
use crate::library::io::file::encoding_called;
use crate::library::printing::Writer;
use crate::library::text::argument::Chars;
use crate::library::text::format::format;
use crate::library::text::replacing::{Times, replace_by_template, replace_text, split};
use crate::library::text::searching::{
    index_of, is_whitespace, last_index_of, needle, occurs_at, substring,
};
use crate::value::regex::{Extent, Pattern};
use crate::value::{Char, Exception, FromValue, JavaClass, Result, Text, Value, meter};

members! {
    CharSequence {
        "length" Method fn(this: Chars) -> Value { int(this.0.len()) }
        "isEmpty" Method fn(this: Chars) -> bool { this.is_empty() }
        "charAt" Method fn(this: Chars, index: i64) -> Value { Value::Str(this.0).nth(index)? }
        "substring" | "subSequence" Method fn(this: Chars, start: i64) -> Text {
            substring(&this.0, start, this.0.len() as i64)?
        } fn(this: Chars, start: i64, end: i64) -> Text { substring(&this.0, start, end)? }
        "indexOf" Method fn(this: Chars, sought: &Value) -> Value { position(index_of(&this.0, &text_or_code(sought)?, 0)) }
            fn(this: Chars, sought: &Value, from: i64) -> Value { position(index_of(&this.0, &text_or_code(sought)?, from)) }
        "lastIndexOf" Method fn(this: Chars, sought: &Value) -> Value {
            position(last_index_of(&this.0, &text_or_code(sought)?, i64::MAX))
        } fn(this: Chars, sought: &Value, from: i64) -> Value {
            position(last_index_of(&this.0, &text_or_code(sought)?, from))
        }
        "codePointAt" Method fn(this: Chars, index: i64) -> Value {
            let first = Char::from_value(&mut Value::Str(this.0.clone()).nth(index)?)?.unit();
            let second = this.0.get(index as usize + 1).map_or(0, Char::unit);
            let joined = char::decode_utf16([first, second]).next().and_then(|joined| joined.ok());
            Value::Integer(joined.map_or(first.into(), |joined| joined as i64))
        }
        "codePointCount" Method fn(this: Chars, start: i64, end: i64) -> Value {
            int(substring(&this.0, start, end)?.as_str().chars().count())
        }
    }
    String {
        "new" Static fn() -> &str { "" }
            fn(source: Value) -> Text { text_of(source, None)? }
            fn(bytes: Value, encoding: &str) -> Text { text_of(bytes, Some(encoding))? }
            fn(chars: &Value, start: i64, count: i64) -> Text {
                substring(&value_of(chars)?, start, start.saturating_add(count))?
            }
        "valueOf" | "copyValueOf" Static fn(x: &Value) -> Text { value_of(x)? }
        "format" Static fn(template: &str, values: Value) -> String { format(template, &values.into_vec()?)? }
        "join" Static fn(separator: Chars, parts: Value) -> String {
            let parts = parts.into_vec()?.into_iter().map(|mut part| match part {
                Value::Nil => Ok("null".to_owned()),
                _ => Chars::from_value(&mut part).map(|part| part.to_string()),
            });
            let parts = parts.collect::<Result<Vec<_>>>()?;
            meter::reserve(separator.len().saturating_mul(parts.len()))?;
            parts.join(&separator)
        }
        "formatted" Method fn(this: &str, values: Value) -> String { format(this, &values.into_vec()?)? }
        "toUpperCase" Method fn(this: &str) -> String { this.to_uppercase() }
        "toLowerCase" Method fn(this: &str) -> String { this.to_lowercase() }
        "trim" Method fn(this: &str) -> &str { this.trim_matches(|character| character <= ' ') }
        "strip" Method fn(this: &str) -> &str { this.trim_matches(is_whitespace) }
        "stripLeading" Method fn(this: &str) -> &str { this.trim_start_matches(is_whitespace) }
        "stripTrailing" Method fn(this: &str) -> &str { this.trim_end_matches(is_whitespace) }
        "isBlank" Method fn(this: &str) -> bool { this.chars().all(is_whitespace) }
        "contains" Method fn(this: &str, part: Chars) -> bool { this.contains(&*part) }
        "contentEquals" Method fn(this: &str, other: Chars) -> bool { this == &*other }
        "startsWith" Method fn(this: &str, prefix: &str) -> bool { this.starts_with(prefix) }
            fn(this: &Text, prefix: &Text, start: i64) -> bool {
                usize::try_from(start).is_ok_and(|start| occurs_at(this, prefix, start))
            }
        "endsWith" Method fn(this: &str, suffix: &str) -> bool { this.ends_with(suffix) }
        "equalsIgnoreCase" Method fn(this: &str, other: Option<&str>) -> bool {
            other.is_some_and(|other| folded(this) == folded(other))
        }
        "compareToIgnoreCase" Method fn(this: &str, other: &str) -> Value {
            Value::integer(Value::from(folded(this)).compare(&folded(other).into())?)
        }
        "concat" Method fn(this: &str, other: &str) -> String { [this, other].concat() }
        "repeat" Method fn(this: &str, count: i64) -> String {
            let negative = |_| JavaClass::IllegalArgumentException.throw(format!("count is negative: {count}"));
            let count = usize::try_from(count).map_err(negative)?;
            meter::reserve(this.len().saturating_mul(count))?;
            this.repeat(count)
        }
        "intern" Method fn(this: Text) -> Text { this }
        "replace" Method fn(this: &str, old: Value, new: Value) -> String {
            let text = |mut part: Value| match part {
                Value::Char(_) => needle(&part),
                _ => Chars::from_value(&mut part).map(|part| part.0),
            };
            replace_text(this, text(old)?.as_str(), text(new)?.as_str(), Times::Always)?
        }
        "replaceAll" Method fn(this: &str, regex: &str, template: &str) -> String {
            replace_by_template(this, &Pattern::new(regex, 0)?, template, Times::Always)?
        }
        "replaceFirst" Method fn(this: &str, regex: &str, template: &str) -> String {
            replace_by_template(this, &Pattern::new(regex, 0)?, template, Times::Once)?
        }
        "matches" Method fn(this: &str, regex: &str) -> bool {
            Pattern::new(regex, 0)?.search(this, 0, Extent::Whole)?.is_some()
        }
        "split" Method fn(this: &str, regex: &str) -> Value { pieces(this, &Pattern::new(regex, 0)?, 0)? }
            fn(this: &str, regex: &str, limit: i64) -> Value { pieces(this, &Pattern::new(regex, 0)?, limit)? }
        "toCharArray" Method fn(this: &Text) -> Value {
            Array::of(JavaClass::PrimitiveChar, this.units().map(|unit| Char::new(unit).into()))?
        }
        "getBytes" Method fn(this: &str) -> Value { bytes_of(this, None)? }
            fn(this: &str, encoding: &str) -> Value { bytes_of(this, Some(encoding))? }
    }
    Boolean {
        "TRUE" Field fn() -> bool { true }
        "FALSE" Field fn() -> bool { false }
        "new" | "valueOf" | "parseBoolean" Static fn(x: &Value) -> bool {
            x.as_str().map_or(matches!(x, Value::True), |text| text.eq_ignore_ascii_case("true"))
        }
        "toString" Static fn(x: bool) -> String { x.to_string() }
        "compare" Static fn(x: bool, y: bool) -> Value { Value::Integer(x.cmp(&y) as i64) }
        "logicalAnd" Static fn(x: bool, y: bool) -> bool { x && y }
        "logicalOr" Static fn(x: bool, y: bool) -> bool { x || y }
        "logicalXor" Static fn(x: bool, y: bool) -> bool { x != y }
        "booleanValue" Method fn(this: bool) -> bool { this }
    }
}

pub(super) fn pieces(text: &str, pattern: &Pattern, limit: i64) -> Result<Value> {
    Array::of(JavaClass::String, split(text, pattern, limit)?)
}

/// The text with its case evened out, a character at a time.
fn folded(text: &str) -> String {
    text.chars()
        .map(|character| super::character::lower(super::character::upper(character)))
        .collect()
}

fn bytes_of(text: &str, encoding: Option<&str>) -> Result<Value> {
    let text = Writer::encodable(text);
    let bytes = encoding_called(encoding)?.encode(&text).0;
    Array::of(JavaClass::PrimitiveByte, bytes.iter().map(|byte| Value::Byte((*byte as i8).into())))
}

/// The string of a string, a builder, or an array of characters or bytes.
fn text_of(mut source: Value, encoding: Option<&str>) -> Result<Text> {
    match source.downcast::<Array>() {
        Some(array) if array.component == JavaClass::PrimitiveByte.into() => {
            let bytes: Vec<u8> =
                array.items().filter_map(|byte| Some(byte.as_long()? as u8)).collect();
            Ok(Text::new(encoding_called(encoding)?.decode_without_bom_handling(&bytes).0))
        }
        Some(array) if array.component == JavaClass::PrimitiveChar.into() => value_of(&source),
        _ => Chars::from_value(&mut source).map(|text| text.0),
    }
}

/// Java's searches take a string or a character's code, and no character.
fn text_or_code(sought: &Value) -> Result<Text> {
    if let Value::Char(_) = sought {
        let message = "No matching method indexOf found taking 1 args for class java.lang.String";
        return Err(Exception::new(JavaClass::IllegalArgumentException, message)
            .explained("a string's `.indexOf` and `.lastIndexOf` cannot look for a character")
            .with_hint("use clojure.string/index-of, or make a string of the character with `str`.")
            .throw());
    }
    needle(sought)
}
