//! `falken grade`.

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::{Command, ExitCode};
use std::sync::Mutex;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use super::failure::{self, Failure};
use super::settings::{parse_seconds, parse_size};
use crate::tools::files::{folder_of, is_test};
use crate::tools::grade::marks::Report;
use crate::tools::grade::spec::Spec;
use crate::tools::grade::{self, Assignment, feedback, formats, worker};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  falken grade submissions/* --tests release_test.clj
  falken grade submissions/* --spec grading.edn --feedback reports")]
#[command(group = clap::ArgGroup::new("by").required(true).args(["tests", "spec", "worker"]))]
pub(super) struct Args {
    /// Each is a student's file or folder
    #[arg(value_name = "SUBMISSION")]
    submissions: Vec<PathBuf>,
    /// Grade by these tests alone, with a point for each
    #[arg(long, value_name = "FILE", num_args = 1..)]
    tests: Vec<PathBuf>,
    /// Grade by this EDN spec
    #[arg(long, value_name = "FILE")]
    spec: Option<PathBuf>,
    /// How to write the marks
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: Format,
    /// Write a report for each student into this folder
    #[arg(long, value_name = "DIR")]
    feedback: Option<PathBuf>,
    /// The processor time that each test may take [default: the spec's, or 5]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    timeout: Option<Duration>,
    /// The memory limit of each submission [default: the spec's, or 256M]
    #[arg(long, value_name = "SIZE", value_parser = parse_size)]
    max_memory: Option<usize>,
    /// How many to grade at once [default: what the processors and the memory allow]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Be the process that grades one submission
    #[arg(long, hide = true)]
    worker: bool,
}

#[derive(clap::ValueEnum, Clone, Copy, Default, PartialEq)]
enum Format {
    #[default]
    Table,
    Csv,
    Json,
    Gradescope,
}

pub(super) fn run(mut args: Args) -> ExitCode {
    if args.worker {
        return failure::finish(worker::serve().map_err(Failure::from));
    }
    if args.submissions.is_empty() {
        args.submissions = args.tests.split_off(count_tests(&args.tests));
    }
    let spec =
        args.spec.as_deref().map_or_else(|| Ok(Spec::of_tests(args.tests.clone())), Spec::read);
    let assignment = spec.and_then(|mut spec| {
        spec.limits.time = args.timeout.unwrap_or(spec.limits.time);
        spec.limits.memory = args.max_memory.unwrap_or(spec.limits.memory);
        grade::prepare(spec)
    });
    match assignment {
        Ok(assignment) => failure::finish(grade(&assignment, args)),
        Err(message) => {
            let _ = io::stderr().write_all(message.as_bytes());
            ExitCode::FAILURE
        }
    }
}

/// How many of the files after `--tests` are tests, when the submissions follow with nothing
/// between. A student's file must not become one by its name alone.
fn count_tests(files: &[PathBuf]) -> usize {
    let [first, others @ .., last] = files else { return files.len() };
    let is_instructors = |file: &&PathBuf| {
        is_test(file) && (folder_of(file) == folder_of(first) || folder_of(file) != folder_of(last))
    };
    1 + others.iter().take_while(is_instructors).count()
}

fn grade(assignment: &Assignment, mut args: Args) -> Result<(), Failure> {
    let _ = io::stderr().write_all(assignment.warnings.concat().as_bytes());
    args.submissions = assignment.submissions_among(&args.submissions);
    if let Some(missing) = args.submissions.iter().find(|path| path.symlink_metadata().is_err()) {
        return Err(format!("there is no file or folder called {}", missing.display()).into());
    }
    match args.submissions.len() {
        0 => {
            return Err(
                "there is nothing to grade\nhint: name each student's file or folder.".into()
            );
        }
        2.. if args.format == Format::Gradescope => {
            return Err(
                "Gradescope's format holds one submission\nhint: --format json holds many.".into(),
            );
        }
        _ => {}
    }
    if let Some(folder) = &args.feedback {
        std::fs::create_dir_all(folder).map_err(|cause| Failure::cannot_write(folder, &cause))?;
    }

    let style = ProgressStyle::with_template("grading [{bar:30}] {pos} of {len}");
    let style = style.unwrap_or_else(|_| ProgressStyle::default_bar()).progress_chars("=> ");
    let bar = ProgressBar::new(args.submissions.len() as u64).with_style(style);
    bar.tick();
    let jobs = args.jobs.map_or_else(|| assignment.room_for_jobs(), usize::from);
    let (names, unwritten) = (feedback::names(&args.submissions), Mutex::new(None));
    // Each is written at once, so that an interrupted run keeps those that were done.
    let on_graded = |index: usize, report: &Report| {
        bar.inc(1);
        let Some(folder) = &args.feedback else { return };
        let usual = folder.join(format!("{}.txt", names[index]));
        match feedback::write(folder, &names[index], report) {
            Ok(path) if path == usual => {}
            Ok(path) => bar.suspend(|| {
                let (usual, path) = (usual.display(), path.display());
                let _ = writeln!(
                    io::stderr(),
                    "note: {usual} is no report of falken's, so it is kept. The report is {path}."
                );
            }),
            Err(cause) => {
                _ = unwritten.lock().map(|mut it| it.replace(Failure::cannot_write(&usual, &cause)))
            }
        }
    };
    let reports = std::env::current_exe().and_then(|program| {
        let worker = || {
            let mut command = Command::new(&program);
            command.args(["grade", "--worker"]);
            command
        };
        grade::grade_all(assignment, &args.submissions, jobs, worker, on_graded)
    });
    bar.finish_and_clear();
    let reports =
        reports.map_err(|cause| format!("cannot start a process to grade in: {cause}"))?;

    let text = match args.format {
        Format::Table => formats::table(&reports),
        Format::Csv => formats::csv(&reports)?,
        Format::Json => formats::json(&reports)?,
        Format::Gradescope => reports.iter().map(formats::gradescope).collect(),
    };
    let printed = io::stdout().write_all(text.as_bytes());
    let _ = io::stdout().flush();
    let _ = io::stderr().write_all(formats::call_for_a_person(&reports).as_bytes());
    unwritten.into_inner().ok().flatten().map_or(Ok(()), Err)?;
    Ok(printed?)
}
