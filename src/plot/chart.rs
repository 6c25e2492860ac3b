//! A line chart with a title, labelled axes and the value at each point.

use std::collections::BTreeSet;

use plotters::style::{RGBColor, WHITE};

use super::axis::{self, Axis};
use super::canvas::{Canvas, FAINT_INK, INK, Mark, Point, Text};
use super::{Format, PlotError, Poll, labels};

pub(crate) const MAX_POINTS: usize = 10_000;
pub(super) const MAX_MAGNITUDE: f64 = 1e300;
pub(super) const MAX_TEXT_LENGTH: usize = 200;
/// With more points than this, dots and values would hide the line.
const MAX_MARKED_POINTS: usize = 50;

const WIDTH: f64 = 960.0;
const HEIGHT: f64 = 600.0;
const TOP: f64 = 70.0;
const RIGHT: f64 = WIDTH - 35.0;
const BOTTOM: f64 = HEIGHT - 80.0;
const TICK_SIZE: f64 = 20.0;

const BLUE: RGBColor = RGBColor(31, 102, 179);
const GRID: RGBColor = RGBColor(226, 230, 234);

pub(crate) struct Chart {
    pub(crate) title: String,
    pub(crate) x_label: String,
    pub(crate) y_label: String,
    pub(crate) log_scale: bool,
    /// Joined in this order.
    pub(crate) points: Vec<(f64, f64)>,
}

impl Chart {
    pub(crate) fn render(&self, format: Format, poll: Poll) -> Result<Vec<u8>, PlotError> {
        self.check()?;
        let frame = Frame::around(self);
        let mut canvas = Canvas::new(WIDTH, HEIGHT);
        frame.draw(&mut canvas);
        self.draw_titles(&frame, &mut canvas);
        self.draw_points(&frame, &mut canvas);
        canvas.render(format, poll)
    }

    /// The characters of the title and labels that come out as boxes. An SVG has the viewer's fonts.
    pub(crate) fn lacking_glyphs(&self, format: Format) -> BTreeSet<char> {
        match format {
            Format::Png => {
                self.texts().iter().flat_map(|text| super::fonts::lacking_glyphs(text)).collect()
            }
            Format::Svg => BTreeSet::new(),
        }
    }

    fn texts(&self) -> [&str; 3] {
        [&self.title, &self.x_label, &self.y_label]
    }

    fn check(&self) -> Result<(), PlotError> {
        match self.points.len() {
            0 => return Err(PlotError::NoPoints),
            1..=MAX_POINTS => {}
            _ => return Err(PlotError::TooManyPoints),
        }
        if self.texts().iter().any(|text| text.chars().count() > MAX_TEXT_LENGTH) {
            return Err(PlotError::TextTooLong);
        }
        let in_range = |value: f64| value.abs() <= MAX_MAGNITUDE;
        for &(x, y) in &self.points {
            if !in_range(x) || !in_range(y) {
                return Err(PlotError::OutOfRange(x, y));
            } else if self.log_scale && y < 0.0 {
                return Err(PlotError::NegativeOnLogScale(x, y));
            }
        }
        Ok(())
    }

    fn draw_titles(&self, frame: &Frame, canvas: &mut Canvas) {
        let (middle, room) = ((frame.left + RIGHT) / 2.0, RIGHT - frame.left);
        let scale = if self.log_scale { " (log scale)" } else { "" };
        let y_label = format!("{}{scale}", self.y_label);
        let y_label = Text::fitted(&y_label, (28.0, (TOP + BOTTOM) / 2.0), 23.0, BOTTOM - TOP);
        let titles = [
            Text::fitted(&self.title, (middle, 36.0), 32.0, room),
            Text::fitted(&self.x_label, (middle, HEIGHT - 28.0), 23.0, room),
            Text { upwards: true, ..y_label },
        ];
        titles.into_iter().for_each(|title| canvas.add(Mark::Text(title), INK));
    }

    fn draw_points(&self, frame: &Frame, canvas: &mut Canvas) {
        let path: Vec<Point> = self.points.iter().map(|&(x, y)| (frame.x(x), frame.y(y))).collect();
        // A zero is not on the log scale, so it is hollow and no line leads to it.
        let is_on_scale = |&(_, y): &(f64, f64)| !self.log_scale || y > 0.0;
        let lines: Vec<[Point; 2]> = path
            .windows(2)
            .zip(self.points.windows(2))
            .filter(|(_, values)| values.iter().all(is_on_scale))
            .map(|(ends, _)| [ends[0], ends[1]])
            .collect();
        for &ends in &lines {
            canvas.add(Mark::Line { ends, width: 2.0 }, BLUE);
        }
        let is_marked = path.len() <= MAX_MARKED_POINTS;
        for (&centre, point) in path.iter().zip(&self.points) {
            canvas.add(Mark::Disc { centre, radius: if is_marked { 5.0 } else { 1.5 } }, BLUE);
            if is_marked && !is_on_scale(point) {
                canvas.add(Mark::Disc { centre, radius: 3.0 }, WHITE);
            }
        }
        if is_marked {
            let values: Vec<String> = self.points.iter().map(|&(_, y)| axis::number(y)).collect();
            let bounds = [(frame.left, TOP - 10.0), (WIDTH, BOTTOM)];
            for label in labels::place(&path, &values, &lines, bounds) {
                canvas.add(Mark::Text(label), INK);
            }
        }
    }
}

/// The two axes, and the part of the picture between them.
struct Frame {
    across: Axis,
    up: Axis,
    left: f64,
}

impl Frame {
    fn around(chart: &Chart) -> Frame {
        let (xs, ys): (Vec<f64>, Vec<f64>) = chart.points.iter().copied().unzip();
        let up = if chart.log_scale { Axis::log(&ys, 10.0) } else { Axis::linear(&ys, 9.0) };
        let left = 65.0 + widest_tick(&up);
        let room_for_ticks = (RIGHT - left) / (widest_tick(&Axis::linear(&xs, 20.0)) + 22.0);
        Frame { across: Axis::linear(&xs, room_for_ticks.clamp(3.0, 20.0)), up, left }
    }

    fn x(&self, value: f64) -> f64 {
        self.left + self.across.share(value) * (RIGHT - self.left)
    }

    fn y(&self, value: f64) -> f64 {
        BOTTOM - self.up.share(value) * (BOTTOM - TOP)
    }

    fn draw(&self, canvas: &mut Canvas) {
        let line = |from, to| Mark::Line { ends: [from, to], width: 1.0 };
        for &tick in &self.across.ticks {
            let x = self.x(tick);
            canvas.add(line((x, TOP), (x, BOTTOM)), GRID);
            canvas
                .add(Mark::Text(Text { centre: (x, BOTTOM + 18.0), ..tick_text(tick) }), FAINT_INK);
        }
        for &tick in &self.up.ticks {
            let (y, text) = (self.y(tick), tick_text(tick));
            let centre = (self.left - 10.0 - text.width() / 2.0, y);
            canvas.add(line((self.left, y), (RIGHT, y)), GRID);
            canvas.add(Mark::Text(Text { centre, ..text }), FAINT_INK);
        }
        canvas.add(line((self.left, TOP), (self.left, BOTTOM)), FAINT_INK);
        canvas.add(line((self.left, BOTTOM), (RIGHT, BOTTOM)), FAINT_INK);
    }
}

fn tick_text(tick: f64) -> Text {
    Text::new(&axis::tick_number(tick), (0.0, 0.0), TICK_SIZE)
}

fn widest_tick(axis: &Axis) -> f64 {
    axis.ticks.iter().map(|&tick| tick_text(tick).width()).fold(0.0, f64::max)
}
