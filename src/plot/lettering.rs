//! Measures and draws text for plotters, whose own fonts need a web page in WebAssembly.

use std::convert::Infallible;

use ab_glyph::{Font, FontRef, Glyph, ScaleFont, point};
use plotters_backend::text_anchor::{HPos, Pos, VPos};
use plotters_backend::{BackendColor, BackendCoord, BackendTextStyle, FontFamily, FontTransform};

use super::fonts;

/// The height of a digit, as a share of the size.
const HEIGHT: f64 = 0.5;

/// A style of centred text.
pub(super) struct Lettering {
    family: &'static str,
    file: &'static [u8],
    size: f64,
    pub(super) colour: BackendColor,
    pub(super) upwards: bool,
}

impl Lettering {
    pub(super) fn for_words(words: &str, size: f64) -> Lettering {
        let ((family, file), colour) =
            (fonts::font(words), BackendColor { alpha: 1.0, rgb: (0, 0, 0) });
        Lettering { family, file, size, colour, upwards: false }
    }

    pub(super) fn width(&self, words: &str) -> f64 {
        self.place(words, |_, _| {}).into()
    }

    /// Hands each glyph to `visit` in its place, and gives the width of them all.
    fn place(&self, words: &str, mut visit: impl FnMut(&FontRef<'_>, Glyph)) -> f32 {
        let Ok(font) = FontRef::try_from_slice(self.file) else { return 0.0 };
        let (scaled, mut width, mut last) = (font.as_scaled(self.size as f32), 0.0, None);
        for id in words.chars().map(|character| font.glyph_id(character)) {
            width += last.replace(id).map_or(0.0, |last| scaled.kern(last, id));
            let baseline = point(width, (HEIGHT * self.size) as f32);
            visit(&font, id.with_scale_and_position(scaled.scale(), baseline));
            width += scaled.h_advance(id);
        }
        width
    }
}

impl BackendTextStyle for Lettering {
    type FontError = Infallible;

    fn color(&self) -> BackendColor {
        self.colour
    }

    fn size(&self) -> f64 {
        self.size
    }

    fn transform(&self) -> FontTransform {
        if self.upwards { FontTransform::Rotate270 } else { FontTransform::None }
    }

    fn anchor(&self) -> Pos {
        Pos::new(HPos::Center, VPos::Center)
    }

    fn family(&self) -> FontFamily<'_> {
        self.family.into()
    }

    fn layout_box(&self, words: &str) -> Result<(BackendCoord, BackendCoord), Infallible> {
        Ok(((0, 0), (self.width(words) as i32, (HEIGHT * self.size) as i32)))
    }

    fn draw<E, Paint: FnMut(i32, i32, BackendColor) -> Result<(), E>>(
        &self,
        words: &str,
        (left, top): BackendCoord,
        mut paint: Paint,
    ) -> Result<Result<(), E>, Infallible> {
        let mut painted = Ok(());
        self.place(words, |font, glyph| {
            let Some(outline) = font.outline_glyph(glyph) else { return };
            let corner = outline.px_bounds().min;
            outline.draw(|x, y, cover| {
                let (x, y) = (left + corner.x as i32 + x as i32, top + corner.y as i32 + y as i32);
                if painted.is_ok() {
                    painted =
                        paint(x, y, BackendColor { alpha: cover.min(1.0).into(), ..self.colour });
                }
            });
        });
        Ok(painted)
    }
}
