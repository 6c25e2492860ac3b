//! Pictures: a chart of points, and a chessboard.
//!
//! Each is rendered to bytes in memory, so the caller decides where they go.
//! The font is built in, so a PNG is the same on every machine.

mod axis;
pub(crate) mod board;
mod canvas;
pub(crate) mod chart;
mod fonts;
mod labels;
mod lettering;

use std::fmt;
use std::ops::ControlFlow;
use std::path::Path;

/// Called between the marks of a picture, which can take seconds. It breaks to stop the drawing.
pub(crate) type Poll<'a> = &'a mut dyn FnMut() -> ControlFlow<()>;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Format {
    Png,
    Svg,
}

impl Format {
    /// The format that a file's extension names, in either letter case.
    pub(crate) fn of(path: &Path) -> Result<Format, PlotError> {
        match path.extension().map(|extension| extension.to_ascii_lowercase()) {
            Some(extension) if extension == "png" => Ok(Format::Png),
            Some(extension) if extension == "svg" => Ok(Format::Svg),
            _ => Err(PlotError::UnknownFormat(path.display().to_string())),
        }
    }
}

#[derive(Debug)]
pub(crate) enum PlotError {
    UnknownFormat(String),
    NoPoints,
    TooManyPoints,
    OutOfRange(f64, f64),
    NegativeOnLogScale(f64, f64),
    TextTooLong,
    BoardSize(usize),
    Drawing(String),
    Stopped,
}

impl fmt::Display for PlotError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let point = |x: &f64, y: &f64| format!("[{} {}]", axis::number(*x), axis::number(*y));
        match self {
            PlotError::UnknownFormat(path) => {
                write!(f, "the name of a picture ends in .png or .svg, and `{path}` does not")
            }
            PlotError::NoPoints => write!(f, "there are no points to plot"),
            PlotError::TooManyPoints => {
                write!(f, "a plot has at most {} points", chart::MAX_POINTS)
            }
            PlotError::OutOfRange(x, y) => write!(
                f,
                "the point {} has no place on a plot, which takes numbers from -{1:e} to {1:e}",
                point(x, y),
                chart::MAX_MAGNITUDE
            ),
            PlotError::NegativeOnLogScale(x, y) => {
                write!(f, "the point {} is below zero, where a log scale has no place", point(x, y))
            }
            PlotError::TextTooLong => {
                write!(f, "a title or label has at most {} characters", chart::MAX_TEXT_LENGTH)
            }
            PlotError::BoardSize(size) => write!(
                f,
                "a picture of a board has 1 to {} files, and this board has {size}",
                board::MAX_DRAWN_SIZE
            ),
            PlotError::Drawing(cause) => write!(f, "the picture could not be drawn: {cause}"),
            PlotError::Stopped => write!(f, "the drawing was stopped"),
        }
    }
}
