//! Shapes and text in pixels, drawn by plotters as a PNG or an SVG.

use plotters::prelude::*;

use super::lettering::Lettering;
use super::{Format, PlotError, Poll};

pub(super) const INK: RGBColor = RGBColor(33, 37, 41);
pub(super) const FAINT_INK: RGBColor = RGBColor(95, 103, 112);

/// Plotters does not smooth edges, so a PNG is drawn this many times too large
/// and then averaged down. An SVG gains the finer grid.
const ZOOM: u32 = 3;

/// Pixels from the top left corner.
pub(super) type Point = (f64, f64);

/// A picture as a list of marks, the last on top.
pub(super) struct Canvas {
    size: (u32, u32),
    marks: Vec<(Mark, RGBColor)>,
}

pub(super) enum Mark {
    Line { ends: [Point; 2], width: f64 },
    Disc { centre: Point, radius: f64 },
    Block { corners: [Point; 2] },
    Polygon(Vec<Point>),
    Text(Text),
}

pub(super) struct Text {
    pub(super) words: String,
    pub(super) centre: Point,
    pub(super) size: f64,
    pub(super) upwards: bool,
}

impl Text {
    pub(super) fn new(words: &str, centre: Point, size: f64) -> Text {
        // XML has no way to write most control characters.
        let printable = |c: char| !c.is_control() && !matches!(c, '\u{fffe}' | '\u{ffff}');
        let words = words.chars().map(|c| if printable(c) { c } else { ' ' }).collect();
        Text { words, centre, size, upwards: false }
    }

    /// A title or label, in smaller type if it would be wider than `room`.
    pub(super) fn fitted(words: &str, centre: Point, size: f64, room: f64) -> Text {
        let text = Text::new(words, centre, size);
        Text { size: size * (room / text.width()).min(1.0), ..text }
    }

    pub(super) fn width(&self) -> f64 {
        Lettering::for_words(&self.words, self.size).width(&self.words).floor()
    }
}

impl Canvas {
    pub(super) fn new(width: f64, height: f64) -> Canvas {
        Canvas { size: (width as u32, height as u32), marks: Vec::new() }
    }

    pub(super) fn add(&mut self, mark: Mark, colour: RGBColor) {
        self.marks.push((mark, colour));
    }

    pub(super) fn render(&self, format: Format, poll: Poll) -> Result<Vec<u8>, PlotError> {
        let (width, height) = self.size;
        let zoomed = (width * ZOOM, height * ZOOM);
        match format {
            Format::Svg => {
                let mut svg = String::new();
                self.draw(SVGBackend::with_string(&mut svg, zoomed), poll)?;
                let size = |(width, height)| format!(r#"width="{width}" height="{height}""#);
                Ok(svg.replacen(&size(zoomed), &size(self.size), 1).into_bytes())
            }
            Format::Png => {
                let mut pixels = vec![0; (3 * zoomed.0 * zoomed.1) as usize];
                self.draw(BitMapBackend::with_buffer(&mut pixels, zoomed), poll)?;
                encode_png(&shrink(&pixels, width as usize), self.size).map_err(failed)
            }
        }
    }

    fn draw(&self, mut area: impl DrawingBackend, poll: Poll) -> Result<(), PlotError> {
        let zoom = |length: f64| (length * f64::from(ZOOM)).round() as i32;
        let at = |(x, y): Point| (zoom(x), zoom(y));
        let corner = at((self.size.0.into(), self.size.1.into()));
        area.draw_rect((0, 0), corner, &WHITE, true).map_err(failed)?;
        for (mark, colour) in &self.marks {
            poll().continue_value().ok_or(PlotError::Stopped)?;
            match mark {
                Mark::Line { ends, width } => {
                    area.draw_path(ends.map(at), &colour.stroke_width(zoom(*width) as u32))
                }
                Mark::Disc { centre, radius } => {
                    area.draw_circle(at(*centre), zoom(*radius) as u32, colour, true)
                }
                Mark::Block { corners: [one, other] } => {
                    let (one, other) = (at(*one), at(*other));
                    let top_left = (one.0.min(other.0), one.1.min(other.1));
                    area.draw_rect(top_left, (one.0.max(other.0), one.1.max(other.1)), colour, true)
                }
                Mark::Polygon(corners) => {
                    area.fill_polygon(corners.iter().copied().map(at), colour)
                }
                Mark::Text(text) => {
                    let mut style = Lettering::for_words(&text.words, text.size * f64::from(ZOOM));
                    (style.colour, style.upwards) = (colour.to_backend_color(), text.upwards);
                    area.draw_text(&text.words, &style, at(text.centre))
                }
            }
            .map_err(failed)?;
        }
        area.present().map_err(failed)
    }
}

/// Averages each `ZOOM` by `ZOOM` block of RGB pixels, to leave rows of `width`.
fn shrink(pixels: &[u8], width: usize) -> Vec<u8> {
    let zoom = ZOOM as usize;
    let mut shrunk = Vec::with_capacity(pixels.len() / (zoom * zoom));
    for band in pixels.chunks_exact(3 * width * zoom * zoom) {
        let mut sums = vec![[0_u32; 3]; width];
        for row in band.chunks_exact(3 * width * zoom) {
            for (sum, block) in sums.iter_mut().zip(row.chunks_exact(3 * zoom)) {
                for (index, &channel) in block.iter().enumerate() {
                    sum[index % 3] += u32::from(channel);
                }
            }
        }
        shrunk.extend(sums.iter().flatten().map(|sum| (sum / (ZOOM * ZOOM)) as u8));
    }
    shrunk
}

fn encode_png(pixels: &[u8], (width, height): (u32, u32)) -> Result<Vec<u8>, png::EncodingError> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(pixels)?;
    writer.finish()?;
    Ok(bytes)
}

fn failed(cause: impl std::error::Error) -> PlotError {
    PlotError::Drawing(cause.to_string())
}
