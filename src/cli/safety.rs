//! `falken safety`: scores a board by both readings, and lists its conflicts.

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::process::ExitCode;

use super::failure::{Failure, finish};
use crate::platform;
use crate::plot::{self, Format};
use crate::queens::placement::Placement;
use crate::queens::safety::{MIN_QUEENS, Reading, Safety};
use crate::queens::text::{self, Style};
use crate::queens::{conflicts, parse};

const MAX_SIZE_SHOWN: usize = 26;
const MAX_CONFLICTS_LISTED: usize = 20;

const HOW_TO_WRITE_A_BOARD: &str = "n queens stand on an n by n board, counted from 1. \
    Write them as 2,4,1,3 or \"a2 b4 c1 d3\" or \"(1,2) (2,4) (3,1) (4,3)\".";

#[derive(clap::Args)]
#[command(after_help = "Examples:
  falken safety 2,4,1,3
  falken safety a2 b4 c1 d3
  falken safety \"(1,1) (2,3) (3,1) (4,2)\" -o board.png")]
pub(super) struct Args {
    /// n queens on an n by n board: a rank for each file, squares, or (file,rank) pairs
    #[arg(required = true, allow_negative_numbers = true)]
    board: Vec<String>,
    /// Also draw the board and its attacks, as .png or .svg
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub(super) fn run(args: Args) -> ExitCode {
    finish(rate(&args))
}

fn rate(args: &Args) -> Result<(), Failure> {
    let placement = parse::parse(&args.board.join(" "))
        .map_err(|cause| format!("{cause}\nhint: {HOW_TO_WRITE_A_BOARD}"))?;
    let report = report(&placement).ok_or_else(|| {
        format!(
            "the safety score needs at least {MIN_QUEENS} queens, and this board has {}",
            placement.size()
        )
    })?;
    if let Some(path) = &args.output {
        let format = Format::of(path)?;
        let picture = plot::board::render(&placement, format, &mut || ControlFlow::Continue(()))?;
        platform::files::replace_file(path, &picture)
            .map_err(|cause| Failure::cannot_write(path, &cause))?;
    }
    Ok(io::stdout().write_all(report.as_bytes())?)
}

fn report(placement: &Placement) -> Option<String> {
    let by_pairs = Safety::of(placement, Reading::Pairs)?;
    let by_squares = Safety::of(placement, Reading::Squares)?;
    let mut lines = Vec::new();
    if placement.size() <= MAX_SIZE_SHOWN {
        lines.extend(text::show(placement, Style::Fancy));
    }
    lines.push(format!("By pairs:   {}", verdict(&by_pairs)));
    lines.push(format!("By squares: {}", verdict(&by_squares)));
    lines.push(
        if by_pairs.is_solution { "This is a solution." } else { "This is not a solution:" }.into(),
    );
    for conflict in conflicts::list(placement).take(MAX_CONFLICTS_LISTED) {
        let [queen, other] = conflict.queens;
        lines.push(format!("  {queen} and {other} share a {}", conflict.line.name()));
    }
    if by_pairs.threats > MAX_CONFLICTS_LISTED as u64 {
        lines.push(format!("  and {} more", by_pairs.threats - MAX_CONFLICTS_LISTED as u64));
    }
    Some(lines.join("\n") + "\n")
}

fn verdict(safety: &Safety) -> String {
    let Safety { score, threats, possible, .. } = safety;
    let decimal = match score.is_integer() {
        true => String::new(),
        false => format!(" (about {:.2})", *score.numer() as f64 / *score.denom() as f64),
    };
    let optimal = if safety.is_optimal() { ", optimal" } else { "" };
    format!(
        "{score}{decimal}, {}{optimal}; threats {threats}, possible {possible}",
        safety.rating()
    )
}
