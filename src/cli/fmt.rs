//! `falken fmt`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use super::failure;
use super::stdio::has_colour;
use crate::eval::Stream;
use crate::eval::host::reason;
use crate::platform;
use crate::report::Diagnostic;
use crate::tools::files::{self, source_files};
use crate::tools::fmt::format;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  falken fmt lastname_project1.clj
  falken fmt --check .")]
pub(super) struct Args {
    /// The files to rewrite. A folder means all the .clj files in and below it [default: yours, in a handout]
    #[arg(value_name = "FILE|DIR")]
    paths: Vec<PathBuf>,
    /// Change nothing, and exit 1 if a file would change
    #[arg(long)]
    check: bool,
}

pub(super) fn run(mut args: Args) -> ExitCode {
    if args.paths.is_empty() {
        args.paths = super::assignment::own_files().unwrap_or_default();
    }
    if args.paths.is_empty() {
        return failure::usage_error("name the files to lay out, or `.` for all of them");
    }
    let files = match source_files(&args.paths) {
        Ok(files) => files,
        Err(message) => return failure::report(&message),
    };
    let mut code = ExitCode::SUCCESS;
    for file in files {
        let (name, outcome) = (file.display(), lay_out(&file, args.check));
        if outcome.as_ref().map_or(true, |changed| changed.is_some() && args.check) {
            code = ExitCode::FAILURE;
        }
        // The other files are still to be done, even if nobody reads this.
        let _ = match outcome {
            Ok(None) => Ok(()),
            Ok(Some(line)) if args.check => {
                writeln!(io::stdout(), "{name}:{line}: not laid out; `falken fmt` would change it")
            }
            Ok(Some(_)) => writeln!(io::stdout(), "Formatted {name}"),
            Err(error) => write!(io::stderr(), "{}", error.render_error(has_colour(Stream::Err))),
        };
    }
    code
}

/// The first line that changes, if any does.
fn lay_out(path: &Path, is_check: bool) -> Result<Option<usize>, Diagnostic> {
    let (name, old) = (path.to_string_lossy(), files::read(path).map_err(Diagnostic::new)?);
    let new = format(&name, &old)?.into_bytes();
    if new == old {
        return Ok(None);
    }
    if !is_check {
        platform::files::replace_file(path, &new)
            .map_err(|error| Diagnostic::new(format!("cannot write {name}: {}", reason(&error))))?;
    }
    let same = old.iter().zip(&new).take_while(|(old, new)| old == new);
    Ok(Some(1 + same.filter(|(byte, _)| **byte == b'\n').count()))
}
