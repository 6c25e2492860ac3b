//! Changes of case and direction. A long text is taken in pieces, so that they can be interrupted.

use crate::value::{Result, meter, print};

/// About a millisecond's work.
const PIECE_BYTES: usize = 1 << 16;

pub(in crate::library) fn upper_case(text: &str) -> Result<String> {
    convert(pieces(text), str::to_uppercase)
}

pub(in crate::library) fn lower_case(text: &str) -> Result<String> {
    // How a sigma is written depends on its neighbours.
    if text.contains('Σ') {
        Ok(text.to_lowercase())
    } else {
        convert(pieces(text), str::to_lowercase)
    }
}

pub(super) fn reverse(text: &str) -> Result<String> {
    convert(pieces(text).rev(), |piece| piece.chars().rev().collect())
}

fn pieces(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    let edge = |index: usize| text.floor_char_boundary(index * PIECE_BYTES);
    (0..text.len().div_ceil(PIECE_BYTES)).map(move |index| &text[edge(index)..edge(index + 1)])
}

fn convert<'a>(
    pieces: impl Iterator<Item = &'a str>,
    change: fn(&str) -> String,
) -> Result<String> {
    let mut result = String::new();
    for piece in pieces {
        meter::check()?;
        print::append(&mut result, &change(piece))?;
    }
    Ok(result)
}
