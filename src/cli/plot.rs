//! `falken plot`: draws the number or density of solutions for each board size.

use std::fs;
use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use super::failure::{Failure, finish};
use super::progress::Progress;
use crate::platform;
use crate::plot::Format;
use crate::plot::chart::Chart;
use crate::queens::count;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  falken plot -o counts.png
  falken plot --to 14 --density --log -o density.svg")]
pub(super) struct Args {
    /// The picture to write or replace, as .png or .svg
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// The largest board size
    #[arg(long, value_name = "N", default_value_t = 10, allow_negative_numbers = true)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=i64::from(count::MAX_SIZE)))]
    to: u32,
    /// Use a log scale, with zeros set apart below it
    #[arg(long)]
    log: bool,
    /// Plot the solutions over the n^n placements
    #[arg(long)]
    density: bool,
}

pub(super) fn run(args: Args) -> ExitCode {
    finish(plot(&args))
}

fn plot(args: &Args) -> Result<(), Failure> {
    let format = Format::of(&args.output)?;
    // The counts may take hours, so a slip in the path must show before them.
    if let Some(folder) = args.output.parent() {
        fs::metadata(Path::new(".").join(folder))
            .map_err(|cause| Failure::cannot_write(&args.output, &cause))?;
    }
    let points = (1..=args.to).map(|n| point(n, args.density)).collect::<Result<_, _>>()?;
    let (title, y_label) = match args.density {
        true => ("Density of solutions of the N-queens problem", "Solutions / n^n"),
        false => ("Solutions of the N-queens problem", "Solutions"),
    };
    let chart = Chart {
        title: title.into(),
        x_label: "Board size n".into(),
        y_label: y_label.into(),
        log_scale: args.log,
        points,
    };
    let picture = chart.render(format, &mut || ControlFlow::Continue(()))?;
    platform::files::replace_file(&args.output, &picture)
        .map_err(|cause| Failure::cannot_write(&args.output, &cause))?;
    Ok(writeln!(io::stdout(), "Wrote {}", args.output.display())?)
}

fn point(n: u32, density: bool) -> Result<(f64, f64), String> {
    let mut progress = Progress::default();
    let counted = count::count(n, &Default::default(), &mut |so_far| {
        progress.show(so_far.share());
        ControlFlow::Continue(())
    });
    progress.clear();
    let solutions = counted.map_err(|cause| cause.to_string())? as f64;
    let size = f64::from(n);
    Ok((size, if density { solutions / size.powf(size) } else { solutions }))
}
