//! `falken test`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::rc::Rc;
use std::time::Instant;

use super::host::Terminal;
use super::settings::Settings;
use super::stdio::has_colour;
use super::{failure, rerun, signals};
use crate::eval::{Host, Stream, Warning};
use crate::library::{self, Builtins};
use crate::tools::testing::session::{Options, Results, run_suite};
use crate::tools::testing::{Counts, formats, suite};
use crate::value::Result;
use crate::value::error::Stop;

/// The JVM's stack may not hold more calls or lazy sequences than this.
const JVM_DEPTH: usize = 2000;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  falken test
  falken test smith_project1.clj public_test.clj --watch")]
pub(super) struct Args {
    /// Files, loaded in order. A folder means its *_test.clj files, after its *_project1.clj
    #[arg(value_name = "FILE|DIR", default_value = ".")]
    paths: Vec<PathBuf>,
    /// Run only the test with this name (may repeat)
    #[arg(long, value_name = "NAME")]
    only: Vec<String>,
    /// How to write the results
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: Format,
    /// Run again whenever a file is saved
    #[arg(long)]
    watch: bool,
    #[command(flatten)]
    settings: Settings,
}

#[derive(clap::ValueEnum, Clone, Copy, Default, PartialEq)]
enum Format {
    #[default]
    Text,
    Json,
    Junit,
}

pub(super) fn run(args: Args) -> ExitCode {
    if args.watch {
        let classpath =
            args.settings.classpath().into_iter().filter(|folder| folder.as_os_str() != ".");
        let Err(cause) =
            rerun::on_each_save(&Vec::from_iter(args.paths.into_iter().chain(classpath)));
        return failure::report(&format!("cannot watch: {cause}"));
    }
    let suites = match suite::suites(&args.paths) {
        Ok(suites) => suites,
        Err(message) => return failure::report(&message),
    };
    let is_text = args.format == Format::Text;
    let host = Rc::new(if is_text { Terminal::new() } else { Terminal::all_on_stderr() });
    let mut run = Run {
        args: &args,
        host,
        start: Instant::now(),
        results: Results::default(),
        went_deep: false,
    };
    let stopped = suites.iter().enumerate().try_for_each(|(index, files)| {
        if index > 0 && is_text {
            let _ = run.host.write(Stream::Out, "\n");
        }
        run.suite(files, index + 1 == suites.len())
    });
    let stopped = stopped.map_err(|thrown| thrown.catch()).err();
    let has_passed = run.conclude(stopped.is_none());
    match stopped {
        Some(error) if error.stop() == Some(Stop::Interrupt) => {
            ExitCode::from(signals::INTERRUPTED)
        }
        Some(error) if error.stop().is_none() => failure::report(&format!(
            "cannot run the tests: {}",
            error.fault.message().unwrap_or_default()
        )),
        _ if has_passed => ExitCode::SUCCESS,
        _ => ExitCode::FAILURE,
    }
}

struct Run<'a> {
    args: &'a Args,
    host: Rc<Terminal>,
    start: Instant,
    results: Results,
    went_deep: bool,
}

impl Run<'_> {
    fn suite(&mut self, files: &[PathBuf], is_last: bool) -> Result<()> {
        let Args { settings, only, format, .. } = self.args;
        let lisp = settings.interpreter(self.host.clone())?;
        lisp.budget.notable_depth.set(Some(JVM_DEPTH));
        let is_talkative = *format == Format::Text;
        let colour = is_talkative && has_colour(Stream::Err) && has_colour(Stream::Out);
        let time_left = settings.timeout.map(|limit| limit.saturating_sub(self.start.elapsed()));
        let ran = lisp.run(|| {
            let _deadline = time_left.map(|limit| lisp.stop_after(limit)).transpose()?;
            library::use_builtins(&lisp, settings.builtins_or(Builtins::Withheld))?;
            run_suite(&lisp, files, &Options { only, colour, is_talkative }, &mut self.results)
        });
        self.went_deep |= lisp.budget.went_deep.get();
        if is_last || ran.is_err() {
            // The process is about to end, which frees everything faster.
            std::mem::forget(lisp);
        } else {
            library::state::drop_tasks(&lisp);
        }
        ran
    }

    /// Writes the results, and says whether they are a success.
    fn conclude(&self, is_complete: bool) -> bool {
        let Results { loaded, cases, .. } = &self.results;
        let counts = Counts::of(cases);
        self.warn_of_false_comfort(&counts);
        let complaint = self.complaint(&counts);
        let has_passed = is_complete && counts.is_clean() && complaint.is_none();
        let text = match self.args.format {
            Format::Text if loaded.is_empty() || (counts.tests == 0 && !counts.is_clean()) => {
                String::new()
            }
            Format::Text => formats::summary(&counts),
            Format::Json => formats::json(loaded, cases, has_passed),
            Format::Junit => formats::junit(cases),
        };
        let _ = self.host.flush(Stream::Out);
        let written = io::stdout().write_all(text.as_bytes()).and_then(|()| io::stdout().flush());
        complaint.inspect(|message| _ = failure::report(message));
        failure::finish(written.map_err(Into::into)) == ExitCode::SUCCESS && has_passed
    }

    /// Says why tests that pass here may prove less than they seem to.
    fn warn_of_false_comfort(&self, counts: &Counts) {
        let warn = |message: &str, hint: &str| {
            self.host.warn(&Warning {
                message: message.into(),
                span: None,
                hint: Some(hint.into()),
            });
        };
        if self.went_deep {
            warn(
                "calls or lazy sequences were nested over 2,000 deep. That works here, but on the \
                 JVM it may fail with a StackOverflowError",
                "use loop and recur or reduce for long recursions, and into or doall in place of \
                 concat in a loop.",
            );
        }
        if counts.tests > 0 && counts.assertions() == 0 {
            warn(
                "these tests check nothing, so they cannot fail",
                "put each check inside `is`, as in (is (= 2 (sol-count 4))).",
            );
        }
    }

    /// What is wrong with a run in which nothing failed.
    fn complaint(&self, counts: &Counts) -> Option<String> {
        let Results { loaded, defined, .. } = &self.results;
        let is_unknown = |name: &&String| {
            !defined.iter().any(|known| known == *name || name.ends_with(&format!("/{known}")))
        };
        if !counts.is_clean() {
            None
        } else if let Some(name) =
            self.args.only.iter().find(is_unknown).filter(|_| !defined.is_empty())
        {
            let nearest = defined.iter().min_by_key(|known| strsim::osa_distance(known, name))?;
            let hint = match strsim::osa_distance(nearest, name) <= nearest.len() / 2 {
                true => format!("the nearest name is `{nearest}`"),
                false => format!("--only takes the name of a `deftest`, such as `{nearest}`"),
            };
            Some(format!("there is no test called `{name}`\nhint: {hint}."))
        } else if counts.tests > 0 {
            None
        } else if loaded.is_empty() {
            Some("there are no test files here\n\
                  hint: their names end in _test.clj. Go to their folder, or name the files to load.".into())
        } else {
            Some("no tests were run\n\
                  hint: tests are made with `deftest`. Name their file too, after the code that they test.".into())
        }
    }
}
