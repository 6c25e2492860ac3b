//! Java's character sets: how text becomes bytes, and back.
//!
//! `encoding_rs` follows the web, where Latin-1 and ASCII mean windows-1252, nothing is written as
//! UTF-16, and a character that does not fit becomes `&#…;`. Java differs in each.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use crate::value::{
    Char, Class, FromValue, JavaClass, Object, Operation, Result, Text, Value, meter,
};

#[derive(Clone, Copy, PartialEq)]
pub(in crate::library) enum Charset {
    Utf8,
    Ascii,
    Latin1,
    /// Written big-endian after a byte order mark, and read as such a mark says.
    Utf16,
    Utf16Be,
    Utf16Le,
    Other(&'static Encoding),
}

impl Charset {
    pub(in crate::library) fn named(name: &str) -> Result<Charset> {
        Ok(match name.to_uppercase().replace(['-', '_'], "").as_str() {
            "UTF8" => Charset::Utf8,
            "ASCII" | "USASCII" => Charset::Ascii,
            "ISO88591" | "LATIN1" => Charset::Latin1,
            "UTF16" => Charset::Utf16,
            "UTF16BE" => Charset::Utf16Be,
            "UTF16LE" => Charset::Utf16Le,
            _ => Encoding::for_label_no_replacement(name.as_bytes())
                .filter(|encoding| encoding.output_encoding() == *encoding)
                .map(Charset::Other)
                .ok_or_else(|| JavaClass::UnsupportedEncodingException.throw(name))?,
        })
    }

    fn name(self) -> &'static str {
        match self {
            Charset::Utf8 => "UTF-8",
            Charset::Ascii => "US-ASCII",
            Charset::Latin1 => "ISO-8859-1",
            Charset::Utf16 => "UTF-16",
            Charset::Utf16Be => "UTF-16BE",
            Charset::Utf16Le => "UTF-16LE",
            Charset::Other(encoding) => encoding.name(),
        }
    }

    /// The charset for text that follows other text, and so gets no byte order mark.
    pub(super) fn continued(self) -> Charset {
        if self == Charset::Utf16 { Charset::Utf16Be } else { self }
    }

    /// The bytes of `text`, with a `?` for each character that the charset lacks.
    pub(in crate::library) fn encode(self, text: &str) -> Result<Vec<u8>> {
        meter::reserve(text.len().saturating_mul(2))?;
        let text = without_lone_surrogates(text);
        let up_to =
            |last| text.chars().map(|it| if it <= last { it as u8 } else { b'?' }).collect();
        let mark = (self == Charset::Utf16 && !text.is_empty()).then_some(0xFEFF);
        let units = mark.into_iter().chain(text.encode_utf16());
        Ok(match self {
            Charset::Utf8 => text.as_bytes().to_vec(),
            Charset::Ascii => up_to('\x7F'),
            Charset::Latin1 => up_to('\u{FF}'),
            Charset::Utf16 | Charset::Utf16Be => units.flat_map(u16::to_be_bytes).collect(),
            Charset::Utf16Le => units.flat_map(u16::to_le_bytes).collect(),
            Charset::Other(encoding) => {
                let is_lacking = |it: char| encoding.encode(it.encode_utf8(&mut [0; 4])).2;
                encoding.encode(&text.replace(is_lacking, "?")).0.into_owned()
            }
        })
    }

    /// The text of `bytes`, with U+FFFD for those that spell nothing.
    pub(in crate::library) fn decode(self, bytes: &[u8]) -> String {
        let characters = bytes.iter().copied().map(char::from);
        let encoding = match self {
            Charset::Ascii => {
                return characters.map(|it| if it.is_ascii() { it } else { '\u{FFFD}' }).collect();
            }
            Charset::Latin1 => return characters.collect(),
            Charset::Utf16 => return UTF_16BE.decode(bytes).0.into_owned(),
            Charset::Utf8 => UTF_8,
            Charset::Utf16Be => UTF_16BE,
            Charset::Utf16Le => UTF_16LE,
            Charset::Other(encoding) => encoding,
        };
        encoding.decode_without_bom_handling(bytes).0.into_owned()
    }
}

/// The text with a `?` for each half of a surrogate pair that lacks the other.
pub(super) fn without_lone_surrogates(text: &str) -> Cow<'_, str> {
    // The stand-ins for halves all begin with this byte.
    if memchr::memchr(0xF4, text.as_bytes()).is_none() {
        return text.into();
    }
    let joined = Text::new(text);
    joined.as_str().replace(|character| Char::surrogate_for(character).is_some(), "?").into()
}

impl Object for Charset {
    fn class(&self) -> Class {
        JavaClass::Charset.into()
    }

    fn perform(&self, _: &Value, operation: Operation, _: &mut [Value]) -> Option<Result<Value>> {
        (operation == Operation::ToString).then(|| Ok(self.name().into()))
    }
}

/// A charset or its name. Nil means UTF-8.
impl FromValue<'_> for Charset {
    fn from_value(argument: &mut Value) -> Result<Charset> {
        match argument.downcast() {
            Some(charset) => Ok(*charset),
            None => Option::from_value(argument)?.map_or(Ok(Charset::Utf8), Charset::named),
        }
    }
}
