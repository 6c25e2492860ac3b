//! `falken check`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use rustc_hash::FxHashSet;
use serde_json::json;

use super::classpath::Classpath;
use super::failure::{self, Failure};
use super::stdio::has_colour;
use crate::eval::Stream;
use crate::report::counted;
use crate::source::{self, Flaw, Span};
use crate::tools::check::{Finding, Options, Severity, check_source};
use crate::tools::files::{self, source_files};
use crate::tools::project::is_build_file;

#[derive(clap::Args)]
#[command(after_help = "It exits 1 if it finds an error, and 0 if it finds only warnings.

Example:
  falken check lastname_project1.clj")]
pub(super) struct Args {
    /// The files to check. A folder means all the .clj files in and below it
    #[arg(value_name = "FILE|DIR", default_value = ".")]
    paths: Vec<PathBuf>,
    /// How to write the findings
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: Format,
    /// In a handout, say whether all is ready. For a file, refuse the names that only falken has
    #[arg(long)]
    hand_in: bool,
    #[command(flatten)]
    classpath: Classpath,
}

#[derive(clap::ValueEnum, Clone, Copy, Default)]
enum Format {
    #[default]
    Text,
    Json,
}

pub(super) fn run(args: Args) -> ExitCode {
    if let ([folder], true, Format::Text) = (&args.paths[..], args.hand_in, args.format)
        && let Some(code) = folder.is_dir().then(|| super::hand_in::run(folder)).flatten()
    {
        return code;
    }
    let own = super::assignment::own_files()
        .filter(|it| args.paths == [Path::new(".")] && !it.is_empty());
    let files = match own.map_or_else(|| source_files(&args.paths), Ok) {
        Ok(files) => files,
        Err(message) => return failure::report(&message),
    };
    let (mut findings, mut code) = (Vec::new(), ExitCode::SUCCESS);
    for file in files.iter().filter(|file| !is_build_file(file)) {
        let options =
            Options { surroundings: args.classpath.surroundings(file), is_handed_in: args.hand_in };
        match check_file(file, &options) {
            Ok(found) => findings.extend(found),
            Err(message) => code = failure::report(&message),
        }
    }
    // A file may be both named and loaded.
    let mut told = FxHashSet::default();
    findings.retain(|finding| told.insert((finding.span.to_string(), finding.message.clone())));
    let written = match args.format {
        Format::Text => write_text(&findings),
        Format::Json => write_json(&findings),
    };
    if failure::finish(written.map_err(Failure::Output)) != ExitCode::SUCCESS
        || findings.iter().any(|finding| finding.severity == Severity::Error)
    {
        return ExitCode::FAILURE;
    }
    code
}

fn check_file(path: &Path, options: &Options) -> Result<Vec<Finding>, String> {
    let (file, flaws) = source::decode(&path.to_string_lossy(), &files::read(path)?)?;
    let encoding = flaws.into_iter().map(|Flaw { problem, offset, fix }| {
        Finding::warning("encoding", &Span::new(&file, offset..offset), problem, fix.into())
    });
    Ok(encoding.chain(check_source(&file, options)?).collect())
}

fn write_text(findings: &[Finding]) -> io::Result<()> {
    let (mut out, colour) = (io::stdout().lock(), has_colour(Stream::Out));
    for finding in findings {
        writeln!(out, "{}", finding.render(colour))?;
    }
    let errors = findings.iter().filter(|finding| finding.severity == Severity::Error).count();
    if !findings.is_empty() {
        let warnings = counted(findings.len() - errors, "warning");
        writeln!(out, "{}, {warnings}.", counted(errors, "error"))?;
    }
    Ok(())
}

fn write_json(findings: &[Finding]) -> io::Result<()> {
    let entry = |Finding { rule, severity, span, message, hints, .. }: &Finding| {
        let (file, end) = (span.file(), span.range().end);
        json!({
            "file": file.name(), "line": span.line(), "column": span.column(),
            "end_line": file.line_at(end), "end_column": file.column_at(end),
            "severity": severity, "rule": rule, "message": message, "hints": hints,
        })
    };
    let report = json!({"version": 1, "findings": findings.iter().map(entry).collect::<Vec<_>>()});
    writeln!(io::stdout(), "{report:#}")
}
