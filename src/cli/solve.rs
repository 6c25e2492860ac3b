//! `falken solve`: prints one solution, or streams all of them.

use std::convert::Infallible;
use std::io::{self, Write};
use std::process::ExitCode;

use super::failure::{Failure, finish};
use crate::queens::placement::Placement;
use crate::queens::solutions::{MAX_LISTED_SIZE, Solutions};
use crate::queens::text::{self, MAX_SHOWN_SIZE, Style};
use crate::queens::{MAX_SIZE, board, symmetry};

/// A wider board than this would wrap in a terminal.
const MAX_SIZE_DRAWN_UNASKED: usize = 40;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  falken solve 8
  falken solve 8 --unique --format algebraic
  falken solve 20 --all --format vector | head")]
pub(super) struct Args {
    /// The size of the board
    #[arg(allow_negative_numbers = true, value_parser = clap::value_parser!(u32).range(0..=MAX_SIZE as i64))]
    n: u32,
    /// Print every solution, in lexicographic order
    #[arg(long)]
    all: bool,
    /// Print every solution that is not a turn or mirror image of an earlier one
    #[arg(long)]
    unique: bool,
    /// How to print a solution [default: board, or vector above 40]
    #[arg(long, ignore_case = true)]
    format: Option<Format>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    /// A grid of x and dots, with rank 1 at the bottom
    Board,
    /// [2 4 1 3]
    Vector,
    /// a2 b4 c1 d3
    Algebraic,
    /// [2,4,1,3], and an array of those for several
    Json,
}

pub(super) fn run(args: Args) -> ExitCode {
    finish(solve(&args))
}

fn solve(args: &Args) -> Result<(), Failure> {
    let size = args.n as usize;
    let usual = if size <= MAX_SIZE_DRAWN_UNASKED { Format::Board } else { Format::Vector };
    let format = args.format.unwrap_or(usual);
    if !args.all && !args.unique {
        let solution =
            board::solve(size).ok_or_else(|| format!("{size} queens have no solution"))?;
        return Ok(writeln!(io::stdout(), "{}", format.write(&solution)?)?);
    }
    let mut search = Solutions::new(size, &[]).ok_or_else(|| {
        format!("solutions are listed up to n = {MAX_LISTED_SIZE}; `falken solve {size}` gives one")
    })?;
    // Ctrl-C ends the process, so there is nothing to poll.
    let poll = || Ok::<(), Infallible>(());
    let solutions = std::iter::from_fn(|| {
        let Ok(next) = if args.unique {
            symmetry::next_unique(&mut search, &poll)
        } else {
            search.next(&poll)
        };
        next
    });
    print_all(solutions, format)
}

fn print_all(solutions: impl Iterator<Item = Vec<usize>>, format: Format) -> Result<(), Failure> {
    let mut out = io::stdout().lock();
    let (open, between, after_each, close) = match format {
        Format::Board => ("", "\n", "\n", ""),
        Format::Vector | Format::Algebraic => ("", "", "\n", ""),
        Format::Json => ("[", ",\n ", "", "]\n"),
    };
    out.write_all(open.as_bytes())?;
    for (index, solution) in solutions.enumerate() {
        let before = if index == 0 { "" } else { between };
        out.write_all(format!("{before}{}{after_each}", format.write(&solution)?).as_bytes())?;
    }
    Ok(out.write_all(close.as_bytes())?)
}

impl Format {
    /// The text of a solution, with no newline at its end.
    fn write(self, solution: &[usize]) -> Result<String, String> {
        let ranks = solution.iter().map(usize::to_string);
        Ok(match self {
            Format::Vector => format!("[{}]", join(ranks, " ")),
            Format::Json => format!("[{}]", join(ranks, ",")),
            Format::Algebraic => join(board::squares(solution).map(|queen| queen.to_string()), " "),
            Format::Board => Placement::fitted(board::squares(solution).collect())
                .ok()
                .and_then(|placement| text::show(&placement, Style::Plain))
                .ok_or_else(|| {
                    format!("a board is drawn up to n = {MAX_SHOWN_SIZE}; try --format vector")
                })?
                .trim_end()
                .into(),
        })
    }
}

fn join(words: impl Iterator<Item = String>, separator: &str) -> String {
    words.collect::<Vec<_>>().join(separator)
}
