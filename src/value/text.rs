//! Strings. They are stored as UTF-8 and, as on the JVM, indexed by UTF-16 unit.
//!
//! A program can cut a surrogate pair in two, and UTF-8 cannot hold a half. So a half is stored as
//! one of the last 2,048 private-use characters, and two halves that meet again are joined.

use std::cell::Cell;
use std::rc::Rc;

use compact_str::CompactString;

use super::{Char, Result, hash, meter};

const SURROGATES: std::ops::RangeInclusive<u32> = 0xD800..=0xDFFF;
const STAND_IN_OFFSET: u32 = 0x10_F800 - 0xD800;
/// The first byte of every stand-in in UTF-8. Few other characters have it.
const STAND_IN_LEAD: u8 = 0xF4;

#[derive(Clone)]
#[repr(transparent)]
pub(crate) struct Text(Rc<TextData>);

struct TextData {
    utf8: CompactString,
    /// The UTF-16 units, unless the text is all ASCII.
    units: Option<Box<[u16]>>,
    /// Zero until it is asked for.
    java_hash: Cell<i32>,
}

impl Text {
    pub(crate) fn new(text: impl Into<CompactString>) -> Text {
        let mut utf8 = text.into();
        let mut units = None;
        if !utf8.is_ascii() {
            let mut all = vec![0; utf8.len()];
            let length = encoding_rs::mem::convert_str_to_utf16(&utf8, &mut all);
            all.truncate(length);
            if memchr::memchr(STAND_IN_LEAD, utf8.as_bytes()).is_some() {
                all = encode(&utf8);
                utf8 = decode(&all);
            }
            units = Some(all.into());
        }
        Text(Rc::new(TextData { utf8, units, java_hash: Cell::new(0) }))
    }

    pub(crate) fn from_units(units: &[u16]) -> Text {
        Text::new(decode(units))
    }

    pub(crate) fn as_str(&self) -> &str {
        &self.0.utf8
    }

    /// Whether bytes and units are the same thing here.
    pub(crate) fn is_ascii(&self) -> bool {
        self.0.units.is_none()
    }

    /// The length in UTF-16 units.
    pub(crate) fn len(&self) -> usize {
        self.0.units.as_ref().map_or(self.0.utf8.len(), |units| units.len())
    }

    #[inline]
    pub(crate) fn get(&self, index: usize) -> Option<Char> {
        match &self.0.units {
            None => self.0.utf8.as_bytes().get(index).map(|&byte| Char::new(byte.into())),
            Some(units) => units.get(index).copied().map(Char::new),
        }
    }

    pub(crate) fn units(&self) -> impl DoubleEndedIterator<Item = u16> {
        (0..self.len()).filter_map(|index| self.get(index)).map(Char::unit)
    }

    /// The units in `range`, if it lies within the text.
    pub(crate) fn slice(&self, range: std::ops::Range<usize>) -> Option<Text> {
        match &self.0.units {
            None => self.0.utf8.get(range).map(Text::new),
            Some(units) => units.get(range).map(Text::from_units),
        }
    }

    /// Whether anything else holds this very string.
    pub(crate) fn is_shared(&self) -> bool {
        Rc::strong_count(&self.0) > 1
    }

    /// An ASCII text that nobody else holds grows in place, so `(str text more)` in a loop is linear.
    pub(crate) fn followed_by(mut self, more: &Text) -> Result<Text> {
        let length = self.as_str().len() + more.as_str().len();
        match Rc::get_mut(&mut self.0) {
            Some(TextData { utf8, units: None, java_hash }) if more.is_ascii() => {
                if length > utf8.capacity() {
                    meter::reserve(length)?;
                }
                utf8.push_str(more.as_str());
                java_hash.set(0);
                Ok(self)
            }
            _ => {
                meter::reserve(length).map(|()| Text::new([self.as_str(), more.as_str()].concat()))
            }
        }
    }

    /// What `.hashCode` gives.
    pub(crate) fn java_hash(&self) -> i32 {
        if self.0.java_hash.get() == 0 {
            self.0.java_hash.set(hash::java_string(self.units()));
        }
        self.0.java_hash.get()
    }
}

impl PartialEq for Text {
    fn eq(&self, other: &Text) -> bool {
        self.as_str() == other.as_str()
    }
}

impl Eq for Text {}

impl std::hash::Hash for Text {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.as_str().hash(state);
    }
}

fn encode(text: &str) -> Vec<u16> {
    let mut units = Vec::with_capacity(text.len());
    for character in text.chars() {
        match Char::surrogate_for(character) {
            Some(half) => units.push(half.unit()),
            None => units.extend_from_slice(character.encode_utf16(&mut [0; 2])),
        }
    }
    units
}

fn decode(units: &[u16]) -> CompactString {
    char::decode_utf16(units.iter().copied())
        .map(|decoded| {
            decoded.unwrap_or_else(|half| Char::new(half.unpaired_surrogate()).to_char())
        })
        .collect()
}

impl Char {
    /// The character as it stands in a [`Text`].
    #[inline]
    pub(crate) fn to_char(self) -> char {
        let unit = u32::from(self.unit());
        let code = if SURROGATES.contains(&unit) { unit + STAND_IN_OFFSET } else { unit };
        char::from_u32(code).unwrap_or(char::REPLACEMENT_CHARACTER)
    }

    /// The half of a surrogate pair that `character` stands in for, if any.
    pub(crate) fn surrogate_for(character: char) -> Option<Char> {
        let unit = u32::from(character).checked_sub(STAND_IN_OFFSET)?;
        SURROGATES.contains(&unit).then(|| Char::new(unit as u16))
    }
}
