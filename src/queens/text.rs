//! A placement as lines of text, with rank 1 at the bottom.

use super::placement::Placement;
use super::square::{Square, file_name};

/// The widest board to show as text, which takes some megabytes.
pub(crate) const MAX_SHOWN_SIZE: usize = 1000;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Style {
    /// `x` for a queen and `.` for an empty square.
    Plain,
    /// Queen glyphs, inside a border with the names of the files and ranks.
    Fancy,
}

/// Every line ends in a newline. `None` above `MAX_SHOWN_SIZE`.
pub(crate) fn show(placement: &Placement, style: Style) -> Option<String> {
    (placement.size() <= MAX_SHOWN_SIZE).then(|| match style {
        Style::Plain => plain(placement),
        Style::Fancy => fancy(placement),
    })
}

fn plain(placement: &Placement) -> String {
    (1..=placement.size()).rev().map(|rank| row(placement, rank, "x", ".") + "\n").collect()
}

fn fancy(placement: &Placement) -> String {
    let size = placement.size();
    let cell = file_name(size).len();
    let margin = size.to_string().len();
    let rule = "─".repeat(size * (cell + 1) + 1);
    let (queen, empty) = (format!("{:>cell$}", "♛"), format!("{:>cell$}", "·"));
    let files: String = (1..=size).map(|file| format!(" {:>cell$}", file_name(file))).collect();

    let mut text = format!("{:margin$} ┌{rule}┐\n", "");
    for rank in (1..=size).rev() {
        text += &format!("{rank:>margin$} │ {} │\n", row(placement, rank, &queen, &empty));
    }
    text + &format!("{0:margin$} └{rule}┘\n{0:margin$}  {files}\n", "")
}

fn row(placement: &Placement, rank: usize, queen: &str, empty: &str) -> String {
    let mark = |file| match placement.queens().binary_search(&Square { file, rank }) {
        Ok(_) => queen,
        Err(_) => empty,
    };
    (1..=placement.size()).map(mark).collect::<Vec<_>>().join(" ")
}
