//! Prints the values that hold no others: numbers, names, characters and strings.

use std::fmt::Write;

use crate::value::{Value, number};

const CHARACTER_NAMES: [(char, &str); 6] = [
    ('\n', "newline"),
    ('\t', "tab"),
    (' ', "space"),
    ('\u{8}', "backspace"),
    ('\u{c}', "formfeed"),
    ('\r', "return"),
];

/// How `character` is written inside a string literal, if not as itself.
fn escape(character: char) -> Option<&'static str> {
    Some(match character {
        '\n' => "\\n",
        '\t' => "\\t",
        '\r' => "\\r",
        '"' => "\\\"",
        '\\' => "\\\\",
        '\u{c}' => "\\f",
        '\u{8}' => "\\b",
        _ => return None,
    })
}

/// Adds `value` to `out` and says true, unless it is of another kind.
pub(super) fn write(out: &mut String, value: &Value, readably: bool) -> bool {
    match value {
        Value::Nil => out.push_str("nil"),
        Value::False => out.push_str("false"),
        Value::True => out.push_str("true"),
        Value::Keyword(keyword) => _ = write!(out, "{keyword}"),
        Value::Symbol(symbol) => _ = write!(out, "{symbol}"),
        Value::Str(text) if readably => write_quoted(out, text.as_str()),
        Value::Str(text) => out.push_str(text.as_str()),
        Value::Char(character) if readably => {
            out.push('\\');
            match CHARACTER_NAMES.iter().find(|(named, _)| *named == character.to_char()) {
                Some((_, name)) => out.push_str(name),
                None => out.push(character.to_char()),
            }
        }
        Value::Char(character) => out.push(character.to_char()),
        _ if value.is_number() => number::write(value, out, true),
        _ => return false,
    }
    true
}

pub(super) fn write_quoted(out: &mut String, text: &str) {
    out.push('"');
    for character in text.chars() {
        match escape(character) {
            Some(escaped) => out.push_str(escaped),
            None => out.push(character),
        }
    }
    out.push('"');
}
