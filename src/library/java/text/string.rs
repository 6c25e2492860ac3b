//! The members of `String`, `CharSequence` and `Boolean`.

use super::super::array::Array;
use super::super::array::members::items_between;
use super::character::{code_point_at, lower, upper};
use super::locale::Locale;
use super::{formatted, int, position, value_of};
use crate::eval::{Interpreter, Warning};
use crate::library::printing::Charset;
use crate::library::text::argument::Chars;
use crate::library::text::converting::{lower_case, upper_case};
use crate::library::text::replacing::{Times, replace_by_template, replace_text, split};
use crate::library::text::searching::{
    index_of, is_whitespace, last_index_of, needle, occurs_at, substring,
};
use crate::value::error::BadJava;
use crate::value::number::as_position;
use crate::value::regex::{Extent, Pattern};
use crate::value::{Char, Expected, FromValue, JavaClass, Result, Text, Value, meter};

members! {
    CharSequence {
        "length" Method fn(this: Chars) -> Value { int(this.0.len()) }
        "isEmpty" Method fn(this: Chars) -> bool { this.is_empty() }
        "charAt" Method fn(this: Chars, index: i64) -> Value { Value::Str(this.0).nth(index)? }
        "substring" | "subSequence" Method fn(this: Chars, start: i64) -> Text {
            substring(&this.0, start, this.0.len() as i64)?
        } fn(this: Chars, start: i64, end: i64) -> Text { substring(&this.0, start, end)? }
        "indexOf" Method fn(this: Chars, sought: &Value) -> Value {
            position(index_of(&this.0, &text_or_code(sought)?, 0))
        }
            fn(this: Chars, sought: &Value, from: i64) -> Value {
                position(index_of(&this.0, &text_or_code(sought)?, from))
            }
        "lastIndexOf" Method fn(this: Chars, sought: &Value) -> Value {
            position(last_index_of(&this.0, &text_or_code(sought)?, i64::MAX))
        } fn(this: Chars, sought: &Value, from: i64) -> Value {
            position(last_index_of(&this.0, &text_or_code(sought)?, from))
        }
        "codePointAt" Method fn(this: Chars, index: i64) -> Value { code_point_at(&this.0, index)? }
        "codePointCount" Method fn(this: Chars, start: i64, end: i64) -> Value {
            int(substring(&this.0, start, end)?.as_str().chars().count())
        }
    }
    String {
        "CASE_INSENSITIVE_ORDER" Field fn() -> Value {
            let key = |text: &Value| Ok(Value::from(folded(text.as_str().ok_or_else(|| text.is_not(Expected::String))?)));
            crate::library::sequences::function(move |args| match args {
                [a, b] => key(a)?.compare(&key(b)?).map(Value::integer),
                _ => Err(JavaClass::IllegalArgumentException.throw("a comparator takes two values")),
            })
        }
        "getChars" Method fn(this: &Text, start: i64, end: i64, to: &Array, at: i64) -> () {
            let part = substring(this, start, end)?;
            part.units().zip(at..).try_for_each(|(unit, index)| to.set(index, &Char::new(unit).into()))?
        }
        "regionMatches" Method fn(this: &Text, start: i64, other: &Text, from: i64, count: i64) -> bool {
            let part = |text: &Text, start: i64| text.slice(as_position(start)..start.saturating_add(count) as usize);
            part(this, start).is_some_and(|own| Some(own) == part(other, from))
        }
        "new" Static fn() -> &str { "" }
            fn(source: Value) -> Text { text_of(source, Charset::Utf8)? }
            fn(bytes: Value, charset: Charset) -> Text { text_of(bytes, charset)? }
            fn(array: &Array, start: i64, count: i64) -> Text { text_of_part(array, start, count)? }
        "valueOf" | "copyValueOf" Static fn(x: &Value) -> Text { value_of(x)? }
        "format" Static fn(template: &str, args: &Value) -> String { formatted(template, args)? }
            fn(_locale: &Locale, template: &str, args: &Value) -> String {
                formatted(template, args)?
            }
        "join" Static fn(separator: Chars, parts: Value) -> String {
            let parts = parts.into_vec()?.into_iter().map(|mut part| match part {
                Value::Nil => Ok("null".to_owned()),
                _ => Chars::from_value(&mut part).map(|part| part.to_string()),
            });
            let parts = parts.collect::<Result<Vec<_>>>()?;
            meter::reserve(separator.len().saturating_mul(parts.len()))?;
            parts.join(&separator)
        }
        "formatted" Method fn(this: &str, args: &Value) -> String { formatted(this, args)? }
        "toUpperCase" Method fn(this: &str) -> String { upper_case(this)? }
            fn(this: &str, _locale: &Locale) -> String { upper_case(this)? }
        "toLowerCase" Method fn(this: &str) -> String { lower_case(this)? }
            fn(this: &str, _locale: &Locale) -> String { lower_case(this)? }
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
            let count = usize::try_from(count).map_err(|_| {
                JavaClass::IllegalArgumentException.throw(format!("count is negative: {count}"))
            })?;
            meter::reserve(this.len().saturating_mul(count))?;
            this.repeat(count)
        }
        "intern" Method fn(this: Text) -> Text { this }
        "replace" Method fn(this: &str, old: Value, new: Value) -> String {
            replaced(this, old, new)?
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
        "split" Method fn(this: &str, regex: &str) -> Value {
            pieces(this, &Pattern::new(regex, 0)?, 0)?
        }
            fn(this: &str, regex: &str, limit: i64) -> Value {
                pieces(this, &Pattern::new(regex, 0)?, limit)?
            }
        "toCharArray" Method fn(this: &Text) -> Value {
            Array::of(JavaClass::PrimitiveChar, this.units().map(|unit| Char::new(unit).into()))?
        }
        "getBytes" Method fn(this: &str) -> Value { bytes_of(this, Charset::Utf8)? }
            fn(this: &str, charset: Charset) -> Value { bytes_of(this, charset)? }
    }
    Boolean {
        "TRUE" Field fn() -> bool { true }
        "FALSE" Field fn() -> bool { false }
        "parseBoolean" Static fn(text: Option<&str>) -> bool { spells_true(text) }
        "valueOf" Static fn(x: Value) -> bool { truth(x)? }
        "new" Static fn(x: Value) -> bool { truth(x).inspect(|truth| warn_if_false(*truth))? }
        "toString" Static fn(x: bool) -> String { x.to_string() }
        "compare" Static fn(x: bool, y: bool) -> Value { Value::Integer(x.cmp(&y) as i64) }
        "hashCode" Static fn(x: bool) -> Value { Value::integer(Value::from(x).hash_code()?) }
        "logicalAnd" Static fn(x: bool, y: bool) -> bool { x && y }
        "logicalOr" Static fn(x: bool, y: bool) -> bool { x || y }
        "logicalXor" Static fn(x: bool, y: bool) -> bool { x != y }
        "booleanValue" Method fn(this: bool) -> bool { this }
    }
}

fn spells_true(text: Option<&str>) -> bool {
    text.is_some_and(|text| text.eq_ignore_ascii_case("true"))
}

pub(super) fn pieces(text: &str, pattern: &Pattern, limit: i64) -> Result<Value> {
    Array::of(JavaClass::String, split(text, pattern, limit)?)
}

/// The text with its case evened out, a character at a time.
fn folded(text: &str) -> String {
    text.chars().map(|character| lower(upper(character))).collect()
}

fn bytes_of(text: &str, charset: Charset) -> Result<Value> {
    Array::of_bytes(&charset.encode(text)?)
}

/// The string of a string, a builder, or an array of characters or bytes.
fn text_of(mut source: Value, charset: Charset) -> Result<Text> {
    match source.downcast::<Array>() {
        Some(array) if array.component == JavaClass::PrimitiveByte.into() => {
            let bytes: Vec<u8> =
                array.items().filter_map(|byte| Some(byte.as_long()? as u8)).collect();
            Ok(Text::new(charset.decode(&bytes)))
        }
        Some(array) if array.component == JavaClass::PrimitiveChar.into() => value_of(&source),
        _ => Chars::from_value(&mut source).map(|text| text.0),
    }
}

/// The string of some of the characters, bytes or code points in an array.
fn text_of_part(array: &Array, start: i64, count: i64) -> Result<Text> {
    let items = items_between(array, start, start.saturating_add(count))?;
    if array.component == JavaClass::PrimitiveInt.into() {
        let parts = items.iter().map(|code| Ok(needle(code)?.as_str().to_owned()));
        return parts.collect::<Result<String>>().map(Text::new);
    }
    text_of(Array::of(array.component.clone(), items)?, Charset::Utf8)
}

/// `.replace` takes two characters or two strings, and never one of each.
fn replaced(text: &str, mut old: Value, mut new: Value) -> Result<String> {
    let (old, new) = match (&old, &new) {
        (Value::Char(_), Value::Char(_)) => (needle(&old)?, needle(&new)?),
        _ => (Chars::from_value(&mut old)?.0, Chars::from_value(&mut new)?.0),
    };
    replace_text(text, old.as_str(), new.as_str(), Times::Always)
}

/// Java's searches take a string or a character's code, and no character.
fn text_or_code(sought: &Value) -> Result<Text> {
    if let Value::Char(_) = sought {
        let message = "No matching method indexOf found taking 1 args for class java.lang.String";
        return Err(BadJava::CharacterSought.throw(JavaClass::IllegalArgumentException, message));
    }
    needle(sought)
}

fn truth(x: Value) -> Result<bool> {
    Ok(match x {
        Value::True | Value::False => x.is_truthy(),
        mut text => spells_true(Option::from_value(&mut text)?),
    })
}

fn warn_if_false(truth: bool) {
    #[derive(Default)]
    struct HasWarned(std::cell::Cell<bool>);
    let lisp = Interpreter::current();
    if !truth && !lisp.state::<HasWarned>().0.replace(true) {
        lisp.host.warn(&Warning {
            message: "on the JVM, `if` takes whatever (Boolean. …) makes for true".into(),
            span: None,
            hint: Some("use Boolean/valueOf or `parse-boolean`.".into()),
        });
    }
}
