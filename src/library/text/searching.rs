//! Finding and cutting by index, and Java's idea of white space. Indexes count UTF-16 units.

use memchr::memmem;

use crate::value::error::BadText;
use crate::value::number::as_count;
use crate::value::{Expected, JavaClass, Result, Text, Value};

/// Looking for a longer one unit by unit could take quadratic time.
const SHORT_NEEDLE: usize = 32;
/// The bytes of a unit in [`fixed_width`].
const WIDTH: usize = 3;

/// What `Character/isWhitespace` says: a no-break space is not white space.
pub(in crate::library) fn is_whitespace(character: char) -> bool {
    match character {
        '\u{1C}'..='\u{1F}' => true,
        '\u{85}' | '\u{A0}' | '\u{2007}' | '\u{202F}' => false,
        _ => character.is_whitespace(),
    }
}

pub(in crate::library) fn substring(text: &Text, start: i64, end: i64) -> Result<Text> {
    let range = usize::try_from(start).ok().zip(usize::try_from(end).ok());
    range.and_then(|(start, end)| text.slice(start..end)).ok_or_else(|| {
        let length = text.len();
        let message = format!("Range [{start}, {end}) out of bounds for length {length}");
        BadText::Substring { text: (&Value::from(text.clone())).into(), start, end, length }
            .throw(JavaClass::StringIndexOutOfBoundsException, message)
    })
}

/// A string, a character or a character's code, as text to look for.
pub(in crate::library) fn needle(sought: &Value) -> Result<Text> {
    match sought {
        Value::Str(text) => Ok(text.clone()),
        Value::Char(character) => Ok(Text::from_units(&[character.unit()])),
        _ => {
            let code = sought.as_long().and_then(|code| char::from_u32(code.try_into().ok()?));
            code.map(|code| Text::new(code.to_string()))
                .ok_or_else(|| sought.is_not(Expected::String))
        }
    }
}

pub(in crate::library) fn occurs_at(text: &Text, sought: &Text, start: usize) -> bool {
    let unit_at = |offset: usize| text.get(start.checked_add(offset)?).map(|found| found.unit());
    start <= text.len()
        && sought.units().enumerate().all(|(offset, unit)| unit_at(offset) == Some(unit))
}

/// The first index, not before `from`, at which `sought` occurs.
pub(in crate::library) fn index_of(text: &Text, sought: &Text, from: i64) -> Option<usize> {
    let from = as_count(from).unwrap_or(0).min(text.len());
    if text.is_ascii() {
        return text.as_str()[from..].find(sought.as_str()).map(|offset| from + offset);
    }
    if sought.len() <= SHORT_NEEDLE {
        return (from..=text.len()).find(|&start| occurs_at(text, sought, start));
    }
    let found = memmem::find(&fixed_width(text)[from * WIDTH..], &fixed_width(sought));
    found.map(|offset| from + offset / WIDTH)
}

/// The last index, not after `from`, at which `sought` occurs.
pub(in crate::library) fn last_index_of(text: &Text, sought: &Text, from: i64) -> Option<usize> {
    let from = as_count(from)?.min(text.len());
    let end = text.len().min(from + sought.len());
    if text.is_ascii() {
        return text.as_str()[..end].rfind(sought.as_str());
    }
    if sought.len() <= SHORT_NEEDLE {
        return (0..=from).rev().find(|&start| occurs_at(text, sought, start));
    }
    let found = memmem::rfind(&fixed_width(text)[..end * WIDTH], &fixed_width(sought));
    found.map(|offset| offset / WIDTH)
}

/// Each unit as three bytes, of which only the first has its top bit set, so no match straddles one.
fn fixed_width(text: &Text) -> Vec<u8> {
    let bytes = |unit: u16| [0x80 | unit >> 14, unit >> 7 & 0x7F, unit & 0x7F].map(|it| it as u8);
    text.units().flat_map(bytes).collect()
}

natives! { "clojure.core";
    /// The part of the string `s` from index `start` up to, but not including, `end`, or else to
    /// its end. Indexes start at 0.
    ///
    /// (subs "queens" 1 3) => "ue"
    /// (subs "queens" 4) => "ns"
    "subs" fn(s: &Text, start: i64) -> Text {
        substring(s, start, s.len() as i64)?
    } fn(s: &Text, start: i64, end: i64) -> Text {
        substring(s, start, end)?
    }
}
