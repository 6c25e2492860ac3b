//! Chooses the font for a text: the built-in one or, where that lacks a character, one of the system's.

use std::collections::BTreeSet;
use std::sync::{Once, OnceLock};

use ab_glyph::{Font, FontRef};
use plotters::style::{FontDesc, FontStyle, IntoFont, register_font};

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

pub(super) fn font(words: &str, size: f64) -> FontDesc<'static> {
    static REGISTER: Once = Once::new();
    // Were the built-in font ever refused, drawing text would report it.
    REGISTER.call_once(|| _ = register_font(BUILT_IN, FontStyle::Normal, notosans::REGULAR_TTF));
    (family_for(words).unwrap_or(BUILT_IN), size).into_font()
}

/// The characters of `words` that come out as boxes, since no one font has them all.
pub(super) fn lacking_glyphs(words: &str) -> BTreeSet<char> {
    match family_for(words) {
        Some(_) => BTreeSet::new(),
        None => lacking_in(notosans::REGULAR_TTF, words),
    }
}

fn family_for(words: &str) -> Option<&'static str> {
    static FILES: [OnceLock<Vec<u8>>; OF_SYSTEMS.len()] = [const { OnceLock::new() }; _];
    if lacking_in(notosans::REGULAR_TTF, words).is_empty() {
        return Some(BUILT_IN);
    }
    OF_SYSTEMS.iter().zip(&FILES).find_map(|((family, path), file)| {
        let bytes = file.get_or_init(|| std::fs::read(path).unwrap_or_default());
        let has_all = lacking_in(bytes, words).is_empty();
        (has_all && register_font(family, FontStyle::Normal, bytes).is_ok()).then_some(*family)
    })
}

fn lacking_in(file: &[u8], words: &str) -> BTreeSet<char> {
    let font = FontRef::try_from_slice(file);
    let is_lacking =
        |c: &char| !c.is_control() && !font.as_ref().is_ok_and(|it| it.glyph_id(*c).0 != 0);
    words.chars().filter(is_lacking).collect()
}
