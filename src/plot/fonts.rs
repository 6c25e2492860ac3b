//! Chooses the font for a text: the built-in one or, where that lacks a character, one of the system's.

use std::collections::BTreeSet;
use std::sync::OnceLock;

use ab_glyph::{Font, FontRef};

const BUILT_IN: &str = "sans-serif";

/// Fonts with symbols and other scripts: their families, and where Linux, macOS or Windows has them.
const OF_SYSTEMS: [(&str, &str); 7] = [
    ("DejaVu Sans, sans-serif", "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf"),
    ("DejaVu Sans, sans-serif", "/usr/share/fonts/dejavu-sans-fonts/DejaVuSans.ttf"),
    ("DejaVu Sans, sans-serif", "/usr/share/fonts/TTF/DejaVuSans.ttf"),
    ("Noto Sans CJK JP, sans-serif", "/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc"),
    ("Arial Unicode MS, sans-serif", "/System/Library/Fonts/Supplemental/Arial Unicode.ttf"),
    ("Segoe UI Symbol, sans-serif", r"C:\Windows\Fonts\seguisym.ttf"),
    ("Microsoft YaHei, sans-serif", r"C:\Windows\Fonts\msyh.ttc"),
];

/// The family's name, and its file.
pub(super) fn font(words: &str) -> (&'static str, &'static [u8]) {
    with_every_glyph(words).unwrap_or((BUILT_IN, notosans::REGULAR_TTF))
}

/// The characters of `words` that come out as boxes, since no one font has them all.
pub(super) fn lacking_glyphs(words: &str) -> BTreeSet<char> {
    lacking_in(font(words).1, words)
}

fn with_every_glyph(words: &str) -> Option<(&'static str, &'static [u8])> {
    static FILES: [OnceLock<Vec<u8>>; OF_SYSTEMS.len()] = [const { OnceLock::new() }; _];
    if lacking_in(notosans::REGULAR_TTF, words).is_empty() {
        return Some((BUILT_IN, notosans::REGULAR_TTF));
    }
    OF_SYSTEMS.iter().zip(&FILES).find_map(|((family, path), file)| {
        let bytes = file.get_or_init(|| std::fs::read(path).unwrap_or_default());
        lacking_in(bytes, words).is_empty().then_some((*family, &bytes[..]))
    })
}

fn lacking_in(file: &[u8], words: &str) -> BTreeSet<char> {
    let font = FontRef::try_from_slice(file);
    let is_lacking =
        |c: &char| !c.is_control() && !font.as_ref().is_ok_and(|it| it.glyph_id(*c).0 != 0);
    words.chars().filter(is_lacking).collect()
}
