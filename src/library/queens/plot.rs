//! The `plot` namespace: pictures, written through the host.

use std::collections::BTreeSet;
use std::io::ErrorKind;
use std::path::Path;

use super::argument::{Argument, argument};
use super::metered;
use crate::eval::{Interpreter, Warning};
use crate::plot::chart::{Chart, MAX_POINTS};
use crate::plot::{self, Format, PlotError, Poll};
use crate::queens::MAX_SIZE;
use crate::value::error::BadData;
use crate::value::{JavaClass, Result, Value, number};

natives! { "plot";
    /// Draws `points`, each `[x y]`, as a line with the value at each point, and
    /// writes or replaces `file`, a .png or .svg. `opts` may give a `:title`, an
    /// `:x-label`, a `:y-label`, and `:log true` for a log scale of y.
    ///
    /// For example: (plot/save "counts.png" [[4 2] [5 10]] {:title "Solutions"})
    "save" fn(file: &Value, points: &Value) -> () {
        save(file, points, &Value::Nil)?
    } fn(file: &Value, points: &Value, opts: &Value) -> () {
        save(file, points, opts)?
    }

    /// Draws `queens`, a board or squares, with a line for each attack, and writes
    /// or replaces `file`, a .png or .svg. `{:size n}` gives a larger board than
    /// the queens need.
    ///
    /// For example: (plot/board "board.png" [2 4 1 3])
    "board" fn(file: &Value, queens: &Value) -> () {
        board(file, queens, &Value::Nil)?
    } fn(file: &Value, queens: &Value, opts: &Value) -> () {
        board(file, queens, opts)?
    }
}

fn save(file: &Value, points: &Value, opts: &Value) -> Result<()> {
    let (path, format) = picture_file(argument("plot/save", "file", file))?;
    let points = argument("plot/save", "points", points);
    let known = [":title", ":x-label", ":y-label", ":log"];
    let [title, x_label, y_label, log] = argument("plot/save", "opts", opts).options(known)?;
    let chart = Chart {
        title: words(title, "")?,
        x_label: words(x_label, "x")?,
        y_label: words(y_label, "y")?,
        log_scale: log.is_some_and(|log| log.value.is_truthy()),
        points: coordinates(points)?,
    };
    write(path, &draw("plot/save", |poll| chart.render(format, poll))?)?;
    warn_of_boxes(path, &chart.lacking_glyphs(format));
    Ok(())
}

fn warn_of_boxes(path: &Path, lacking: &BTreeSet<char>) {
    if lacking.is_empty() {
        return;
    }
    let (path, characters) = (path.display(), String::from_iter(lacking));
    Interpreter::current().host.warn(&Warning {
        message: format!("{path} has boxes in place of {characters}, which falken's font lacks"),
        span: None,
        hint: Some("save it as .svg, which is shown with the fonts of whoever opens it.".into()),
    });
}

fn board(file: &Value, queens: &Value, opts: &Value) -> Result<()> {
    let (path, format) = picture_file(argument("plot/board", "file", file))?;
    let [size] = argument("plot/board", "opts", opts).options([":size"])?;
    let size = size.map(|size| size.size(MAX_SIZE)).transpose()?;
    let placement = argument("plot/board", "queens", queens).placement(size)?;
    write(path, &draw("plot/board", |poll| plot::board::render(&placement, format, poll))?)
}

fn picture_file<'a>(file: Argument<'a>) -> Result<(&'a Path, Format)> {
    let path = file.value.as_str().map(Path::new);
    let named = path.and_then(|path| Some((path, Format::of(path).ok()?)));
    named.ok_or_else(|| file.must_be("a name that ends in .png or .svg"))
}

fn words(option: Option<Argument>, default: &str) -> Result<String> {
    let Some(option) = option else { return Ok(default.into()) };
    option.value.as_str().map(String::from).ok_or_else(|| option.must_be("a string"))
}

/// A sequence keeps its order. A map or set has none worth keeping, so it is sorted.
fn coordinates(points: Argument) -> Result<Vec<(f64, f64)>> {
    if !matches!(points.value, Value::Map(_) | Value::Set(_)) {
        return points.items("a list of [x y] pairs", MAX_POINTS, point);
    }
    let mut sorted = points.each(MAX_POINTS, point)?;
    sorted.sort_by(|a, b| a.0.total_cmp(&b.0));
    Ok(sorted)
}

fn point(point: Argument) -> Result<(f64, f64)> {
    match point.pair()? {
        Some([x, y]) if x.is_number() && y.is_number() => {
            Ok((number::to_double(&x)?, number::to_double(&y)?))
        }
        _ => {
            let is_bare = point.value.is_number();
            Err(point.unlike(
                "a pair of numbers, such as [8 92]",
                is_bare.then_some(BadData::NumberForPoint),
            ))
        }
    }
}

/// Renders a picture within the program's limits.
fn draw(
    function: &str,
    render: impl FnOnce(Poll) -> std::result::Result<Vec<u8>, PlotError>,
) -> Result<Vec<u8>> {
    metered(render)?.map_err(|cause| {
        JavaClass::IllegalArgumentException.throw(format!("`{function}` cannot draw this: {cause}"))
    })
}

fn write(path: &Path, picture: &[u8]) -> Result<()> {
    Interpreter::current().host.write_file(path, picture, false).map_err(|cause| {
        let reason = match cause.kind() {
            ErrorKind::NotFound => "its folder does not exist".into(),
            _ => cause.to_string(),
        };
        JavaClass::IOException.throw(format!("cannot write {}: {reason}", path.display()))
    })
}
