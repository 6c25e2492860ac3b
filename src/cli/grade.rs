//! `falken grade`.

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use super::assignment::{self, Chosen};
use super::failure::{self, Failure};
use super::settings::{parse_seconds, parse_size};
use crate::tools::audit::Audit;
use crate::tools::files::{folder_of, is_test};
use crate::tools::grade::entry::{Entry, Platform};
use crate::tools::grade::marks::{Report, Status};
use crate::tools::grade::submission::Submission;
use crate::tools::grade::worker::{self, Variation};
use crate::tools::grade::{Assignment, in_parallel, supervisor};
use crate::tools::gradebook::{self, feedback, page};
use crate::tools::handout::starter;
use crate::tools::intake::Intake;
use crate::tools::spec::{Spec, Visibility};
use crate::tools::{autograder, why};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  falken grade submissions/* --tests release_test.clj
  falken grade submissions.zip --spec spec.edn --format canvas --feedback reports
  falken grade --spec spec.edn --audit")]
#[command(group = clap::ArgGroup::new("by").required(true).args(["tests", "spec", "worker"]))]
pub(super) struct Args {
    /// A student's file, folder or zip; or a whole class's, as a learning platform exports it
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
    /// Grade nobody, but say whether the tests are any good
    #[arg(long, requires = "spec", conflicts_with_all = ["submissions", "autograder"])]
    audit: bool,
    /// Grade nobody, but write the zip that Gradescope takes as an autograder
    #[arg(long, value_name = "ZIP", requires = "spec", conflicts_with = "submissions")]
    autograder: Option<PathBuf>,
    /// The Linux binary for that zip [default: this one]
    #[arg(long, value_name = "FILE", requires = "autograder")]
    binary: Option<PathBuf>,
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
    Canvas,
    Junit,
    Html,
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
        Chosen::of(spec)
    });
    let assignment = match assignment {
        Ok(chosen) => chosen.assignment,
        Err(message) => return failure::relay(&message),
    };
    let _ = io::stderr().write_all(assignment.warnings.concat().as_bytes());
    let jobs = args.jobs.map_or_else(|| assignment.room_for_jobs(), usize::from);
    match &args.autograder {
        Some(zip) => failure::finish(write_autograder(&assignment.spec, zip, args.binary)),
        None if args.audit => {
            audit(&assignment, jobs).unwrap_or_else(|it| failure::finish(Err(it)))
        }
        None => failure::finish(grade(&assignment, &args, jobs)),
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

fn cannot_start(cause: io::Error) -> Failure {
    format!("cannot start a process to grade in: {cause}").into()
}

fn audit(assignment: &Assignment, jobs: usize) -> Result<ExitCode, Failure> {
    let reference = assignment.spec.needs_reference()?;
    let audit = Audit { assignment, reference, jobs, worker: || assignment::worker("grade") };
    let is_sound =
        audit.run(|text| _ = io::stdout().write_all(text.as_bytes())).map_err(cannot_start)?;
    Ok(if is_sound { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn write_autograder(spec: &Spec, path: &Path, binary: Option<PathBuf>) -> Result<(), Failure> {
    if path.symlink_metadata().is_ok() {
        return Err(format!(
            "{} is already there, so nothing was written\nhint: delete it first.",
            path.display()
        )
        .into());
    }
    let binary = binary.or_else(|| std::env::current_exe().ok()).unwrap_or_default();
    let (zip, names) = autograder::pack(spec, &binary)?;
    super::new::create_file(path, &zip).map_err(|cause| Failure::cannot_write(path, &cause))?;
    let names: String = names.iter().map(|name| format!("  {name}\n")).collect();
    Ok(writeln!(
        io::stdout(),
        "Wrote {}, with falken and:\n{names}Upload it under Configure Autograder.",
        path.display()
    )?)
}

fn grade(assignment: &Assignment, args: &Args, jobs: usize) -> Result<(), Failure> {
    if let Some(missing) = args.submissions.iter().find(|path| path.symlink_metadata().is_err()) {
        return Err(format!("there is no file or folder called {}", missing.display()).into());
    }
    let intake = Intake::of(assignment, &args.submissions, args.format == Format::Gradescope)?;
    let entries = &intake.entries;
    match entries.len() {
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
    let bar = ProgressBar::new(entries.len() as u64).with_style(style);
    bar.tick();
    let (names, is_for_students) =
        (feedback::names(entries), args.feedback.is_some() || args.format == Format::Gradescope);
    let graded = in_parallel(entries, jobs, |index, entry| {
        let mut report = supervisor::grade(assignment, entry, Variation::default(), &|| {
            assignment::worker("grade")
        })?;
        if is_for_students {
            add_finding(assignment, entry, &mut report);
        }
        // Each is written at once, so that an interrupted run keeps those that were done.
        let written = args
            .feedback
            .as_ref()
            .map_or(Ok(()), |it| write_feedback(it, &names[index], &report, &bar));
        bar.inc(1);
        Ok((report, written))
    });
    bar.finish_and_clear();
    let (reports, written): (Vec<_>, Vec<_>) =
        graded.into_iter().collect::<io::Result<_>>().map_err(cannot_start)?;
    let printed = io::stdout()
        .write_all(marks(assignment, &reports, args.format)?.as_bytes())
        .and_then(|()| io::stdout().flush());
    let _ = io::stderr().write_all(warnings(assignment, &reports, args.format).as_bytes());
    written.into_iter().collect::<Result<(), _>>()?;
    Ok(printed?)
}

/// Adds `why`'s short form to a failed test. It uses no test that the student would see later.
fn add_finding(assignment: &Assignment, entry: &Entry, report: &mut Report) {
    let tests = &mut report.tests[..assignment.roster.len()];
    let failed = tests
        .iter()
        .enumerate()
        .filter(|(_, it)| it.status == Status::Failed && it.visibility != Visibility::Hidden);
    let first = failed
        .min_by_key(|(_, it)| it.visibility != Visibility::Visible)
        .map(|(index, it)| (index, it.visibility));
    let Some((index, visibility)) =
        first.filter(|_| assignment.spec.needs_reference().is_ok() && report.error.is_none())
    else {
        return;
    };
    let secret = assignment
        .roster
        .iter()
        .zip(&*tests)
        .filter(|(_, it)| ![Visibility::Visible, visibility].contains(&it.visibility));
    let secret = secret.map(|(listed, _)| listed.full_name.clone()).collect();
    let code = Submission::open(assignment, &entry.path).code(assignment);
    let finding =
        code.and_then(|code| why::ask(assignment, code, secret, assignment::worker("why")));
    tests[index]
        .output
        .extend(finding.ok().filter(|it| it.is_news()).map(|it| format!("\n{}", it.short())));
}

fn write_feedback(
    folder: &Path,
    name: &str,
    report: &Report,
    bar: &ProgressBar,
) -> Result<(), Failure> {
    let usual = folder.join(format!("{name}.txt"));
    let path = feedback::write(folder, name, report)
        .map_err(|cause| Failure::cannot_write(&usual, &cause))?;
    if path != usual {
        let (usual, path) = (usual.display(), path.display());
        let _ = bar.suspend(|| {
            writeln!(
                io::stderr(),
                "note: {usual} is no report of falken's, so it is kept. The report is {path}."
            )
        });
    }
    Ok(())
}

fn marks(assignment: &Assignment, reports: &[Report], format: Format) -> io::Result<String> {
    Ok(match format {
        Format::Table => gradebook::table(reports),
        Format::Csv => gradebook::csv(reports)?,
        Format::Json => gradebook::json(reports)?,
        Format::Gradescope => reports.iter().map(gradebook::gradescope).collect(),
        Format::Canvas => gradebook::canvas(reports, &assignment.spec.name())?,
        Format::Junit => gradebook::junit(reports),
        Format::Html => {
            let starter = starter::files(assignment, "").unwrap_or_default();
            let starter: Vec<_> =
                starter.into_iter().map(|(_, text)| (String::new(), text)).collect();
            page::html(reports, &assignment.spec.name(), &starter)
        }
    })
}

/// What the instructor must know before using the marks.
fn warnings(assignment: &Assignment, reports: &[Report], format: Format) -> String {
    let count = |test: fn(&Report) -> bool| {
        crate::report::counted(reports.iter().filter(|it| test(it)).count(), "row")
    };
    let is_unmatched =
        |it: &Report| !matches!(it.student.platform, Some(Platform::Canvas | Platform::Gradescope));
    let is_undated = |it: &Report| it.student.late.is_none();
    let mut text = gradebook::call_for_a_person(reports);
    if format == Format::Canvas && reports.iter().any(is_unmatched) {
        text += &format!(
            "warning: Canvas's id is unknown for {}, so Canvas will ask whose they are.\n",
            count(is_unmatched)
        );
    }
    if assignment.spec.late.is_some()
        && format != Format::Gradescope
        && reports.iter().any(is_undated)
    {
        text += &format!(
            "warning: nothing says whether the work was late for {}, so no penalty is taken there.\n",
            count(is_undated)
        );
    }
    text
}
