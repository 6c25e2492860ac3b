//! `falken test`.

use std::cell::RefCell;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::rc::Rc;
use std::time::{Duration, Instant};

use super::host::Terminal;
use super::settings::{Settings, parse_seconds};
use super::stdio::has_colour;
use super::{failure, rerun, signals};
use crate::eval::{Host, Stream, Warning};
use crate::library::Builtins;
use crate::tools::project::Project;
use crate::tools::spec::Spec;
use crate::tools::testing::engine::{self, Suite};
use crate::tools::testing::session::{Options, Progress, Results, Session};
use crate::tools::testing::{Counts, formats, suite};
use crate::value::Result;
use crate::value::error::Stop;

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
    /// The processor time that each test may take [default: the handout's, or 5]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    test_timeout: Option<Duration>,
    /// How deep calls and lazy sequences may nest [default: the handout's, or 8000]
    #[arg(long, value_name = "LEVELS", value_parser = clap::value_parser!(u32).range(100..))]
    max_depth: Option<u32>,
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
    rerun::end_with_watcher();
    let handout = args.paths.first().and_then(|path| Spec::path_around(path));
    let limits = handout.as_ref().and_then(|it| Spec::read(it).ok()).unwrap_or_default().limits;
    // Anywhere in a handout, the tests are those of the whole.
    let whole = handout
        .filter(|_| args.paths == [PathBuf::from(".")])
        .map(|it| vec![crate::tools::files::folder_of(&it).to_owned()]);
    let suites = match suite::suites(
        whole.as_ref().unwrap_or(&args.paths),
        &super::assignment::usual_outline(),
    ) {
        Ok(suites) => suites,
        Err(message) => return failure::report(&message),
    };
    let is_text = args.format == Format::Text;
    let host = Rc::new(if is_text { Terminal::new() } else { Terminal::all_on_stderr() });
    let options = Rc::new(Options {
        only: args.only.clone(),
        colour: is_text && has_colour(Stream::Err) && has_colour(Stream::Out),
        is_talkative: is_text,
        builtins: args.settings.builtins_or(Builtins::Withheld),
        time: args.test_timeout.unwrap_or(limits.time),
        depth: args.max_depth.map_or(limits.depth, |depth| depth as usize),
        end: args.settings.timeout.and_then(|limit| Instant::now().checked_add(limit)),
        on_case: |_| {},
    });
    let run = Run { args: &args, host, options, results: Rc::default() };
    let stopped = suites.iter().enumerate().try_for_each(|(index, files)| {
        if index > 0 && is_text {
            let _ = run.host.write(Stream::Out, "\n");
        }
        run.suite(files, index + 1 == suites.len())
    });
    let stopped = stopped.map_err(|thrown| thrown.catch()).err();
    if let ([files], true) = (&suites[..], is_text && stopped.is_none()) {
        let cases = &run.results.borrow().cases;
        let is_wrong = cases.iter().any(|case| {
            case.counts.tests > 0 && !case.counts.is_clean() && case.unwritten.is_empty()
        });
        let finding = is_wrong.then(|| super::why::after_failure(files)).flatten();
        let _ = run
            .host
            .write(Stream::Out, &(finding.unwrap_or_default() + &formats::unwritten(cases)));
    } else if is_text {
        let _ = run.host.write(Stream::Out, &formats::unwritten(&run.results.borrow().cases));
    }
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
    options: Rc<Options>,
    results: Rc<RefCell<Results>>,
}

impl Run<'_> {
    fn suite(&self, files: &[PathBuf], is_last: bool) -> Result<()> {
        let mut settings = self.args.settings.clone();
        settings.subject = files.last().cloned();
        self.host.read_also_from(files.last().and_then(|file| Project::around(file)));
        let host = Rc::clone(&self.host);
        let session: Rc<dyn Suite> = Rc::new(Session {
            files: files.to_vec(),
            options: Rc::clone(&self.options),
            host: self.host.clone(),
            new_interpreter: Box::new(move || settings.interpreter(host.clone())),
            results: Rc::clone(&self.results),
            is_last,
            progress: Progress::default(),
        });
        engine::run(&session, || {})
    }

    /// Writes the results, and says whether they are a success.
    fn conclude(&self, is_complete: bool) -> bool {
        let Results { loaded, cases, .. } = &*self.results.borrow();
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
        if self.results.borrow().went_deep && counts.is_clean() {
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
        let Results { loaded, defined, .. } = &*self.results.borrow();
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
