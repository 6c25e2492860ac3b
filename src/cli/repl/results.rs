//! Shows a value to a person: in colour, within the terminal's width, and cut short if it is huge.

use super::colours;
use crate::cli::stdio::{self, has_colour};
use crate::eval::Stream;
use crate::library::io_failure;
use crate::tools::interactive::layout::{lay_out, shorten};
use crate::tools::preview::Preview;
use crate::value::{Result, Value};

/// A value that prints as more bytes than this is cut short.
const MAX_WHOLE: usize = 8000;
/// How many bytes of such a value are shown.
const EXCERPT: usize = 600;
/// Longer lines are hard to read, however wide the window is.
const MAX_WIDTH: usize = 100;

const NOTE: &str = "; The rest is not shown, and may never end. (take 1000 *1) gives more of a
; sequence, and (prn *1) prints all of it, until Ctrl-C.";

pub(super) fn show(value: Value, width: usize) -> Result<()> {
    let Preview { text, is_whole } = Preview::of(value, MAX_WHOLE)?;
    let width = width.clamp(20, MAX_WIDTH) - 1;
    let excerpt = || lay_out(&shorten(&text, EXCERPT), width);
    let shown = match is_whole {
        Ok(true) => lay_out(&text, width),
        Ok(false) => format!("{}\n{NOTE}", excerpt()),
        Err(exception) => {
            if text.contains(' ') {
                write_line(&excerpt())?;
            }
            return Err(exception.rethrow());
        }
    };
    write_line(&shown)
}

fn write_line(text: &str) -> Result<()> {
    let text = if has_colour(Stream::Out) { colours::paint(text, None) } else { text.to_owned() };
    stdio::write(&(text + "\n")).map_err(io_failure)
}
