//! Finding and cutting by index, and Java's idea of white space. Indexes count UTF-16 units.

use crate::value::{Exception, JavaClass, Result, Text, Value, print};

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
        let (length, shown) = (text.len(), print::brief(&text.clone().into()));
        let message = format!("Range [{start}, {end}) out of bounds for length {length}");
        Exception::new(JavaClass::StringIndexOutOfBoundsException, message)
            .explained(format!(
                "there is no part from index {start} to {end} in {shown}, whose length is {length}"
            ))
            .with_hint(format!(
                "the start and the end must lie from 0 to {length}, and the start comes first."
            ))
            .throw()
    })
}

/// A string, a character or a character's code, as text to look for.
pub(in crate::library) fn needle(sought: &Value) -> Result<Text> {
    match sought {
        Value::Str(text) => Ok(text.clone()),
        Value::Char(character) => Ok(Text::from_units(&[character.unit()])),
        _ => {
            let code = sought.as_long().and_then(|code| char::from_u32(code.try_into().ok()?));
            code.map(|code| Text::new(code.to_string())).ok_or_else(|| sought.is_not("a string"))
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
    let from = usize::try_from(from).unwrap_or(0).min(text.len());
    if text.is_ascii() {
        return text.as_str()[from..].find(sought.as_str()).map(|offset| from + offset);
    }
    (from..=text.len()).find(|&start| occurs_at(text, sought, start))
}

/// The last index, not after `from`, at which `sought` occurs.
pub(in crate::library) fn last_index_of(text: &Text, sought: &Text, from: i64) -> Option<usize> {
    let from = usize::try_from(from).ok()?.min(text.len());
    if text.is_ascii() {
        return text.as_str()[..text.len().min(from + sought.len())].rfind(sought.as_str());
    }
    (0..=from).rev().find(|&start| occurs_at(text, sought, start))
}

/// The index of what starts at the byte `offset`.
pub(in crate::library) fn index_at(text: &Text, offset: usize) -> usize {
    if text.is_ascii() {
        offset
    } else {
        Text::new(text.as_str().get(..offset).unwrap_or_default()).len()
    }
}
