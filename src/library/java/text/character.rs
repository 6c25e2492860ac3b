//! The members of `Character`.

use super::super::array::Array;
use crate::library::text::argument::Chars;
use crate::library::text::searching::is_whitespace;
use crate::value::regex::is_in_category;
use crate::value::{Char, Expected, FromValue, JavaClass, Result, Text, Value};

/// A character, or an integer that is its code. Codes of nothing count as U+FFFF.
struct Code(char);

impl FromValue<'_> for Code {
    #[inline]
    fn from_value(argument: &mut Value) -> Result<Code> {
        if let Value::Char(character) = argument {
            return Ok(Code(character.to_char()));
        }
        let code = argument.as_long().ok_or_else(|| argument.is_not(Expected::Character))?;
        let unit = || u16::try_from(code).ok().map(|unit| Char::new(unit).to_char());
        Ok(Code(
            u32::try_from(code).ok().and_then(char::from_u32).or_else(unit).unwrap_or('\u{FFFF}'),
        ))
    }
}

members! {
    Character {
        "MIN_VALUE" Field fn() -> Char { Char::new(0) }
        "MAX_VALUE" Field fn() -> Char { Char::new(u16::MAX) }
        "MIN_RADIX" Field fn() -> Value { Value::Integer(2) }
        "MAX_RADIX" Field fn() -> Value { Value::Integer(36) }
        "new" | "valueOf" Static fn(c: Char) -> Char { c }
        "codePointAt" Static fn(text: Chars, index: i64) -> Value { code_point_at(&text.0, index)? }
        "isDigit" Static fn(c: Code) -> bool { is_digit(c.0) }
        "isLetter" Static fn(c: Code) -> bool { is_letter(c.0) }
        "isLetterOrDigit" Static fn(c: Code) -> bool { is_letter(c.0) || is_digit(c.0) }
        "isJavaIdentifierStart" Static fn(c: Code) -> bool { is_letter(c.0) || "_$".contains(c.0) }
        "isJavaIdentifierPart" Static fn(c: Code) -> bool { is_letter(c.0) || is_digit(c.0) || "_$".contains(c.0) }
        "isAlphabetic" Static fn(c: Code) -> bool { c.0.is_alphabetic() }
        "isUpperCase" Static fn(c: Code) -> bool { c.0.is_uppercase() }
        "isLowerCase" Static fn(c: Code) -> bool { c.0.is_lowercase() }
        "isWhitespace" Static fn(c: Code) -> bool { is_whitespace(c.0) }
        "isSpaceChar" Static fn(c: Code) -> bool { c.0.is_whitespace() && !c.0.is_control() }
        "isSpace" Static fn(c: Code) -> bool { c.0.is_ascii_whitespace() }
        "isISOControl" Static fn(c: Code) -> bool { c.0.is_control() }
        "isSurrogate" Static fn(c: Char) -> bool { (0xD800..0xE000).contains(&c.unit()) }
        "isHighSurrogate" Static fn(c: Char) -> bool { (0xD800..0xDC00).contains(&c.unit()) }
        "isLowSurrogate" Static fn(c: Char) -> bool { (0xDC00..0xE000).contains(&c.unit()) }
        "toUpperCase" | "toTitleCase" Static fn(c: Value) -> Value { converted(c, upper)? }
        "toLowerCase" Static fn(c: Value) -> Value { converted(c, lower)? }
        "digit" Static fn(c: Code, radix: i64) -> Value {
            let digit = digit(c.0).filter(|digit| *digit < radix && (2..=36).contains(&radix));
            Value::Integer(digit.unwrap_or(-1))
        }
        "getNumericValue" Static fn(c: Code) -> Value { Value::Integer(digit(c.0).unwrap_or(-1)) }
        "forDigit" Static fn(digit: i64, radix: i64) -> Char {
            let is_valid = (2..=36).contains(&radix) && (0..radix).contains(&digit);
            let character = is_valid.then(|| char::from_digit(digit as u32, 36)).flatten();
            Char::new(character.map_or(0, |character| character as u16))
        }
        "toString" Static fn(c: Code) -> String { c.0.to_string() }
        "toChars" Static fn(c: Code) -> Value {
            let text = Text::new(c.0.to_string());
            Array::of(JavaClass::PrimitiveChar, text.units().map(|unit| Char::new(unit).into()))?
        }
        "charCount" Static fn(code: i64) -> Value {
            Value::Integer(if code > 0xFFFF { 2 } else { 1 })
        }
        "compare" Static fn(x: Char, y: Char) -> Value {
            Value::Integer(i64::from(x.unit()) - i64::from(y.unit()))
        }
        "charValue" Method fn(this: Char) -> Char { this }
    }
}

/// The code of the character at `index`, or of the surrogate pair that starts there.
pub(super) fn code_point_at(text: &Text, index: i64) -> Result<Value> {
    let first = Char::from_value(&mut Value::Str(text.clone()).nth(index)?)?.unit();
    let second = text.get(index as usize + 1).map_or(0, Char::unit);
    let joined = char::decode_utf16([first, second]).next().and_then(|joined| joined.ok());
    Ok(Value::Integer(joined.map_or(first.into(), |joined| joined as i64)))
}

fn is_digit(character: char) -> bool {
    if character.is_ascii() {
        character.is_ascii_digit()
    } else {
        character.is_numeric() && is_in_category(character, "Nd")
    }
}

fn is_letter(character: char) -> bool {
    character.is_alphabetic() && (character < '\u{300}' || is_in_category(character, "L"))
}

/// What a digit of any script, or a Latin letter, is worth.
fn digit(character: char) -> Option<i64> {
    if character.is_ascii() || !is_digit(character) {
        return character.to_digit(36).map(i64::from);
    }
    // Unicode has each script's digits in a row, from 0 to 9.
    let before = ('\0'..character).rev().take_while(|earlier| is_digit(*earlier)).count();
    Some(before as i64 % 10)
}

/// One character for one: ß, whose capital is SS, stays as it is.
pub(super) fn upper(character: char) -> char {
    let mut capitals = character.to_uppercase();
    capitals.next().filter(|_| capitals.len() == 0).unwrap_or(character)
}

pub(super) fn lower(character: char) -> char {
    character.to_lowercase().next().unwrap_or(character)
}

/// A character for a character, and a code for a code.
fn converted(mut value: Value, convert: fn(char) -> char) -> Result<Value> {
    let before = Code::from_value(&mut value)?.0;
    Ok(match (convert(before), value) {
        (after, value @ Value::Char(_)) if after == before => value,
        (after, Value::Char(_)) => Char::new(after as u16).into(),
        (after, _) => Value::Integer(after as i64),
    })
}
