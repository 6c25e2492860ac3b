//! What the text of a string, a character or a name stands for.

use std::ops::Range;

use super::token::ends_word;
use crate::value::JavaClass::{self, IllegalArgumentException, RuntimeException};
use crate::value::error::Misread;

/// The JVM's class and message for a bad character code.
type Complaint = (JavaClass, String);

/// The UTF-16 units of a string, given the text between its quotes. An error has the bytes of the
/// escape at fault.
pub(super) fn unescape(text: &str) -> Result<Vec<u16>, (Misread, Range<usize>)> {
    let mut units = Vec::with_capacity(text.len());
    let mut rest = text;
    while let Some((plain, escaped)) = rest.split_once('\\') {
        units.extend(plain.encode_utf16());
        let (unit, length) = escape(escaped).map_err(|(class, message)| {
            let after = text.len() - escaped.len();
            let letter = escaped.chars().next().map_or(0, char::len_utf8);
            (Misread::Escape(class, message), after - 1..after + letter)
        })?;
        units.push(unit);
        rest = &escaped[length..];
    }
    units.extend(rest.encode_utf16());
    Ok(units)
}

/// The unit for the escape whose backslash comes just before `text`, and how much of `text` it takes.
fn escape(text: &str) -> Result<(u16, usize), Complaint> {
    let letter = text.chars().next().unwrap_or('"');
    let unit = match letter {
        'n' => b'\n',
        't' => b'\t',
        'r' => b'\r',
        'b' => 0x08,
        'f' => 0x0C,
        '\\' | '"' => letter as u8,
        '0'..='9' => {
            let digits = digits(text, 3);
            return Ok((octal(digits)?, digits.len()));
        }
        'u' => {
            let first = text[1..].chars().next().unwrap_or('"');
            if !first.is_ascii_hexdigit() {
                return Err((RuntimeException, format!("Invalid unicode escape: \\u{first}")));
            }
            let digits = digits(&text[1..], 4);
            return match (code(digits, 16)?, digits.len()) {
                (unit, 4) => Ok((unit, 5)),
                (_, length) => {
                    let message = format!("Invalid character length: {length}, should be: 4");
                    Err((IllegalArgumentException, message))
                }
            };
        }
        _ => return Err((RuntimeException, format!("Unsupported escape character: \\{letter}"))),
    };
    Ok((unit.into(), 1))
}

/// The characters that the JVM takes for the digits of a code: up to `most`, within one word.
fn digits(text: &str, most: usize) -> &str {
    let in_word = |digit: &char| !ends_word(*digit) && !"#'%".contains(*digit);
    &text[..text.chars().take(most).take_while(in_word).map(char::len_utf8).sum()]
}

/// The value of at most four digits.
fn code(digits: &str, radix: u16) -> Result<u16, Complaint> {
    digits.chars().try_fold(0, |code, digit| match digit.to_digit(radix.into()) {
        Some(value) => Ok(code * radix + value as u16),
        None => Err((IllegalArgumentException, format!("Invalid digit: {digit}"))),
    })
}

fn octal(digits: &str) -> Result<u16, Complaint> {
    match code(digits, 8)? {
        unit @ ..=0o377 => Ok(unit),
        _ => Err((RuntimeException, "Octal escape sequence must be in range [0, 377].".into())),
    }
}

/// The UTF-16 unit of a character, given the text after its backslash.
pub(super) fn character(name: &str) -> Result<u16, Complaint> {
    let mut units = name.encode_utf16();
    if let (Some(unit), None) = (units.next(), units.next()) {
        return Ok(unit);
    }
    match (name, name.split_at_checked(1)) {
        ("newline", _) => Ok(0x0A),
        ("space", _) => Ok(0x20),
        ("tab", _) => Ok(0x09),
        ("backspace", _) => Ok(0x08),
        ("formfeed", _) => Ok(0x0C),
        ("return", _) => Ok(0x0D),
        (_, Some(("u", digits))) if digits.len() == 4 => match code(digits, 16)? {
            half @ 0xD800..=0xDFFF => {
                Err((RuntimeException, format!("Invalid character constant: \\u{half:x}")))
            }
            unit => Ok(unit),
        },
        (_, Some(("u", _))) => {
            Err((IllegalArgumentException, format!("Invalid unicode character: \\{name}")))
        }
        (_, Some(("o", digits))) if digits.len() <= 3 => octal(digits),
        (_, Some(("o", digits))) => Err((
            RuntimeException,
            format!("Invalid octal escape sequence length: {}", digits.len()),
        )),
        _ => Err((RuntimeException, format!("Unsupported character: \\{name}"))),
    }
}

/// Whether a token is a well-formed symbol or keyword.
pub(super) fn is_name(token: &str) -> bool {
    let after_first = token.char_indices().nth(1).map_or("", |(second, _)| &token[second..]);
    if token.ends_with(':') || after_first.contains("::") {
        return false;
    }
    let bare = token.strip_prefix(':').unwrap_or(token);
    let slash = bare.strip_suffix("//").map(|namespace| (namespace, "/"));
    let Some((namespace, name)) = slash.or_else(|| bare.rsplit_once('/')).filter(|_| bare != "/")
    else {
        return true;
    };
    // `long/1` names an array class.
    let is_array_class = bare == token && matches!(name.as_bytes(), [b'1'..=b'9']);
    let starts_well = name.starts_with(|first: char| !first.is_ascii_digit()) || is_array_class;
    starts_well && !namespace.is_empty() && !namespace.starts_with('/') && !namespace.ends_with(':')
}

/// A character that word processors and PDFs put where a programmer typed a plain one, or none.
pub(super) fn is_lookalike(character: char) -> bool {
    let quote = matches!(character, '\u{2018}'..='\u{201F}' | '\u{B4}');
    let dash = matches!(character, '\u{2010}'..='\u{2015}' | '\u{2212}');
    let space = matches!(character, '\u{A0}' | '\u{2007}' | '\u{202F}');
    let invisible = matches!(character, '\u{AD}' | '\u{200B}' | '\u{2060}' | '\u{FEFF}');
    let wide_bracket = matches!(character, '\u{FF08}' | '\u{FF09}');
    quote || dash || space || invisible || wide_bracket
}
