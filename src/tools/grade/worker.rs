//! The process that grades one submission. It reads a job, and answers each step with a line.
//!
//! The submission has no way to this process's output: what it prints goes to its sandbox.

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::io::{self, Write};
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::assignment::Assignment;
use super::exam::Exam;
use super::marks::Verdict;
use super::names::Names;
use super::rules::{self, Conduct};
use super::submission::Code;
use crate::eval::{Host, Interpreter};
use crate::report::gap_behind;
use crate::report::{Diagnostic, counted};
use crate::source::{self, SourceFile};
use crate::tools::check;
use crate::tools::errors::root_cause;
use crate::tools::spec::Outline;
use crate::tools::survey::Surroundings;
use crate::tools::testing::engine::{self, Suite};
use crate::tools::testing::failure::Wording;
use crate::tools::testing::load::{Loader, Test};
use crate::tools::testing::stopwatch::Stopwatch;
use crate::tools::testing::{Case, Resource};
use crate::value::error::Stop;
use crate::value::scrutiny::{self, Doubt};
use crate::value::{Exception, Fault, Result, print};

/// A report is cut after this many bytes.
const MAX_REPORT: usize = 16 << 10;
/// The exit code of a worker that its time limit could not stop.
pub(super) const STUCK: i32 = 124;

#[derive(Clone)]
#[cfg_attr(feature = "cli", derive(Serialize, Deserialize))]
pub(super) struct Job<A> {
    pub(super) assignment: A,
    pub(super) code: Code,
    pub(super) variation: Variation,
    /// The full names of the tests that have their verdicts.
    pub(super) skipped: Vec<String>,
    /// In the second run, the say that the submission had in the first.
    pub(super) refused: Option<BTreeSet<Doubt>>,
}

/// What no verdict should depend on. Students all get the default.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct Variation {
    pub(crate) seed: u64,
    pub(crate) order: Order,
    /// Whether only the first failure is of interest.
    pub(crate) ends_at_failure: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(crate) enum Order {
    #[default]
    AsWritten,
    Backwards,
    Shuffled(u64),
}

#[derive(Serialize, Deserialize)]
pub(super) enum Answer {
    Loaded {
        warnings: Vec<String>,
        shortfalls: Vec<String>,
        breaches: Vec<String>,
    },
    NotLoaded(Verdict),
    Begun(String),
    Tested {
        name: String,
        verdict: Verdict,
        is_exhausted: bool,
        doubts: BTreeSet<Doubt>,
    },
    /// What to say of the tests that get no verdict.
    Untested(String),
    /// The last: what the style check found, unless there was nothing to check.
    Reviewed(Option<Vec<String>>),
}

/// The job on standard input. From now on, the process ends when that is closed.
#[cfg(feature = "cli")]
pub(crate) fn take_job<T: serde::de::DeserializeOwned>() -> io::Result<T> {
    let line = io::stdin().lines().next().ok_or(io::ErrorKind::UnexpectedEof)??;
    std::thread::Builder::new().spawn(|| {
        let _ = io::copy(&mut io::stdin(), &mut io::sink());
        signal_hook::low_level::exit(1)
    })?;
    Ok(serde_json::from_str(&line)?)
}

/// Does the job on standard input.
#[cfg(feature = "cli")]
pub(crate) fn serve() -> io::Result<()> {
    // If nobody listens, the process is about to end.
    let say = |answer| _ = serde_json::to_string(&answer).map(|it| writeln!(io::stdout(), "{it}"));
    work(take_job()?, Box::new(say), || signal_hook::low_level::exit(STUCK))
}

pub(super) fn work(
    job: Job<Assignment>,
    listener: Box<dyn Fn(Answer)>,
    on_stuck: fn(),
) -> io::Result<()> {
    let Job { assignment, code, variation, skipped, refused } = job;
    let job = Job { assignment: Rc::new(assignment), code, variation, skipped, refused };
    let worker: Rc<dyn Suite> = Rc::new(Worker {
        job,
        listener,
        is_reloading: Cell::new(false),
        sources: RefCell::default(),
    });
    let ran = engine::run(&worker, on_stuck);
    ran.map_err(|_| io::ErrorKind::OutOfMemory.into())
}

struct Worker {
    job: Job<Rc<Assignment>>,
    listener: Box<dyn Fn(Answer)>,
    is_reloading: Cell<bool>,
    /// The submission's files, if they have loaded and define anything.
    sources: RefCell<Vec<Rc<SourceFile>>>,
}

impl Suite for Worker {
    fn interpreter(&self) -> Result<Rc<Interpreter>> {
        let lisp = Exam::interpreter(&self.job.assignment, Some(&self.job.code))?;
        if let Some(refused) = &self.job.refused {
            lisp.budget.scrutiny.is_strict.set(true);
            lisp.budget.scrutiny.ignores_print_limits.set(refused.contains(&Doubt::PrintLimits));
        }
        Ok(lisp)
    }

    fn wording(&self) -> Wording {
        let limits = &self.job.assignment.spec.limits;
        let (time, depth) = (limits.time, limits.depth);
        Wording {
            colour: false,
            time,
            depth,
            amend: blame_namespace,
            on_pass: Some(look_at_print_limits),
        }
    }

    fn load(&self, lisp: &Interpreter, loader: Loader<'_>, watch: &Stopwatch) -> Result<Vec<Test>> {
        let (exam, assignment) = (Exam::of(lisp), &self.job.assignment);
        let conduct = Conduct::watch(lisp, &assignment.spec.forbidden);
        let limited = |work: &dyn Fn() -> Result<()>| {
            fastrand::seed(self.job.variation.seed);
            watch.restart();
            let error = work().err().map(|thrown| thrown.catch());
            watch.pause();
            lisp.budget.recover();
            error.map(|error| self.failure(lisp, "loading", &error))
        };
        if let Some(verdict) = limited(&|| exam.load_submission(lisp)) {
            (self.listener)(Answer::NotLoaded(verdict));
            return Ok(Vec::new());
        }
        let unloaded: Vec<_> =
            exam.test_files.iter().map(|file| limited(&|| exam.load_tests(lisp, file))).collect();
        let mut tests = loader.finish(&lisp.state::<Names>().homes())?;
        let is_due = |name: &str| {
            assignment.roster.iter().any(|it| it.full_name == name)
                && !self.job.skipped.iter().any(|it| it == name)
        };
        let is_listed = |test: &&Test| {
            assignment.roster.iter().any(|it| it.full_name == test.full_name())
                || lisp.state::<Names>().is_provided(&test.var)
        };
        let unlisted = tests.len() - tests.iter().filter(is_listed).count();
        exam.sandbox.warnings.borrow_mut().extend((unlisted > 0).then(|| {
            format!("warning: the test files make {} only once this submission is loaded, and those are not marked", counted(unlisted, "test"))
        }));
        tests.retain(|test| is_due(&test.full_name()));
        if !self.is_reloading.replace(true) {
            let error =
                exam.broken_code.take().filter(|_| tests.is_empty() && self.job.skipped.is_empty());
            if let Some(error) = error {
                (self.listener)(Answer::NotLoaded(self.failure(lisp, "loading", &error)));
                return Ok(Vec::new());
            }
            self.tell_of_code(lisp, &conduct);
            self.fail_undefined(lisp, &tests, &unloaded);
        }
        tests.retain(|test| test.error.is_none());
        match self.job.variation.order {
            Order::AsWritten => {}
            Order::Backwards => tests.reverse(),
            Order::Shuffled(seed) => fastrand::Rng::with_seed(seed).shuffle(&mut tests),
        }
        Ok(tests)
    }

    fn heeds_hooks(&self) -> bool {
        self.job.skipped.is_empty()
    }

    fn runs_every_test(&self) -> bool {
        true
    }

    fn begin(&self, test: &Test) {
        // The same submission is to get the same marks each time.
        fastrand::seed(self.job.variation.seed);
        let (lisp, name) = (Interpreter::current(), test.full_name());
        Exam::of(&lisp).sandbox.take_printed();
        let roster = self.job.assignment.roster.iter().map(|it| &it.full_name);
        for begun in roster.take_while(|it| **it != name).chain([&name]) {
            drop(lisp.state::<Names>().displace(&lisp, begun).map_err(|thrown| thrown.catch()));
        }
        (self.listener)(Answer::Begun(name));
    }

    fn record(&self, case: Case) {
        let lisp = Interpreter::current();
        let report = match case.exhausted {
            // Where it had got to, and what it had printed, would differ from run to run.
            Some(Resource::Time) => out_of_time("the test", &self.job.assignment),
            _ if case.counts.is_clean() && case.counts.tests > 0 => String::new(),
            _ if case.counts.is_clean() => "This test's fixture did not run it.".into(),
            _ => with_printed(&lisp, case.output.trim_start().to_owned()),
        };
        if case.namespace.is_empty() {
            return (self.listener)(Answer::Untested(shortened(report)));
        }
        let has_passed = case.counts.tests > 0 && case.counts.is_clean();
        // An assertion that wants an exception is met by falken's own for what it lacks.
        let verdict = if has_passed && case.gap.is_none() {
            Verdict::Passed
        } else {
            self.verdict(&lisp, report, case.gap.clone())
        };
        self.tell(&lisp, case.full_name(), verdict, case.exhausted.is_some());
    }

    fn finish(&self, lisp: Rc<Interpreter>) {
        let sources = self.sources.take();
        let is_wanted = self.job.assignment.spec.style.is_some() && self.job.refused.is_none();
        (self.listener)(Answer::Reviewed(
            (is_wanted && !sources.is_empty()).then(|| review(&lisp, &sources)).flatten(),
        ));
        // The process is about to end, which frees everything faster.
        std::mem::forget(lisp);
    }
}

impl Worker {
    fn tell_of_code(&self, lisp: &Interpreter, conduct: &RefCell<Conduct>) {
        let (sandbox, assignment) = (&Exam::of(lisp).sandbox, &self.job.assignment);
        let paths = sandbox.sources.borrow().clone();
        let decoded = paths.iter().filter_map(|path| {
            source::decode(&path.to_string_lossy(), &sandbox.read_file(path).ok()?).ok()
        });
        let sources: Vec<_> = decoded.map(|(file, _)| file).collect();
        (self.listener)(Answer::Loaded {
            warnings: sandbox.warnings.take(),
            shortfalls: rules::shortfalls(lisp, assignment),
            breaches: conduct.borrow().breaches(lisp, &sources),
        });
        if conduct.borrow().has_definitions() {
            self.sources.replace(sources);
        }
    }

    fn tell(&self, lisp: &Interpreter, name: String, verdict: Verdict, is_exhausted: bool) {
        let doubts = lisp.budget.scrutiny.doubts.take();
        (self.listener)(Answer::Tested { name, verdict, is_exhausted, doubts });
    }

    /// Gives their verdicts to the tests that cannot run. `unloaded` has an entry for each file.
    fn fail_undefined(&self, lisp: &Interpreter, tests: &[Test], unloaded: &[Option<Verdict>]) {
        let broken_helper = Exam::of(lisp).broken_helper.take();
        for listed in
            self.job.assignment.roster.iter().filter(|it| !self.job.skipped.contains(&it.full_name))
        {
            let test = tests.iter().find(|test| test.full_name() == listed.full_name);
            let verdict = match (test, unloaded.get(listed.file), &broken_helper) {
                (Some(Test { error: None, .. }), ..) => continue,
                (Some(Test { error: Some(error), .. }), ..) | (None, Some(None), Some(error)) => {
                    self.failure(lisp, "the test", error)
                }
                (None, Some(Some(verdict)), _) => verdict.clone(),
                _ => Verdict::Failed("This test was not defined.".into()),
            };
            self.tell(lisp, listed.full_name.clone(), verdict, false);
        }
    }

    fn failure(&self, lisp: &Interpreter, what: &str, error: &Exception) -> Verdict {
        if root_cause(error).stop() == Some(Stop::TestTimeLimit) {
            return Verdict::Failed(out_of_time(what, &self.job.assignment));
        }
        self.verdict(
            lisp,
            with_printed(lisp, self.wording().error(lisp, error)),
            gap_behind(lisp, error),
        )
    }

    fn verdict(&self, lisp: &Interpreter, report: String, gap: Option<String>) -> Verdict {
        let names = lisp.state::<Names>();
        let displaced = names.displaced.borrow();
        let notes = displaced.iter().map(|name| {
            format!(
                "The test `{name}` has replaced your own `{name}`. Give yours another name.\n\n"
            )
        });
        let report = shortened(notes.collect::<String>() + &report);
        match gap {
            Some(gap) => Verdict::NeedsPerson {
                reason: shortened(format!("It may work on the JVM: {gap}.")),
                report,
            },
            None => Verdict::Failed(report),
        }
    }
}

/// Each finding of `falken check` in the submission's own files, with its hints.
fn review(lisp: &Interpreter, sources: &[Rc<SourceFile>]) -> Option<Vec<String>> {
    let classpath = lisp.classpath.borrow().clone();
    let outline = Outline { required: Exam::of(lisp).assignment.names(), ..Outline::default() };
    let surroundings =
        Surroundings { classpath, outline, within: Some(Exam::of(lisp).sandbox.clone()) };
    let options = check::Options { surroundings, is_handed_in: true };
    let mut reports = Vec::new();
    for file in sources {
        let findings = check::check_source(file, &options).ok()?;
        reports.extend(findings.iter().map(|finding| shortened(finding.render(false))));
    }
    Some(reports)
}

fn with_printed(lisp: &Interpreter, report: String) -> String {
    match Exam::of(lisp).sandbox.take_printed().trim_end() {
        "" => report,
        printed => format!("{report}\nYour code printed:\n| {}\n", printed.replace('\n', "\n| ")),
    }
}

pub(super) fn out_of_time(what: &str, assignment: &Assignment) -> String {
    format!(
        "error: {what} went past the time limit of {} s\n\
         hint: look for a loop that never ends, or for work that is done many times over.\n",
        assignment.spec.limits.time.as_secs_f64()
    )
}

/// With a limit of 0, any two collections print alike.
fn look_at_print_limits(lisp: &Interpreter) {
    let settings = print::Settings::current().map_err(|thrown| thrown.catch());
    if settings.is_ok_and(|it| it.length.or(it.level).is_some())
        && !lisp.state::<Names>().limits_printing.get()
    {
        scrutiny::allows(Doubt::PrintLimits);
    }
}

/// A name that the student defined in another namespace is theirs to move, since they cannot add a
/// `require` to the tests.
fn blame_namespace(lisp: &Interpreter, error: &Exception, diagnostic: &mut Diagnostic) {
    let Fault::Unresolved { symbol, .. } = &root_cause(error).fault else { return };
    let namespaces = lisp.namespaces.borrow();
    let vars = namespaces.values().filter_map(|namespace| namespace.own_var(symbol.name()));
    let home = vars
        .filter(|var| var.builtin.get().is_none() && var.namespace() != "user")
        .map(|var| var.namespace().to_owned())
        .min();
    match home.filter(|_| symbol.namespace().is_none()) {
        _ if !symbol.is_trusted() => {}
        Some(home) => {
            diagnostic.hints = vec![format!(
                "it is in {home}, where the tests do not look. Check your file's `ns` form, or remove it."
            )];
        }
        None => diagnostic.hints.retain(|hint| hint.starts_with("did you mean")),
    }
}

/// Also keeps a submission's text from steering the terminal of whoever reads the report.
pub(crate) fn shortened(report: String) -> String {
    let end = report.floor_char_boundary(MAX_REPORT);
    let more = if end < report.len() { "\n(the rest is left out)\n" } else { "" };
    report[..end].replace(|c: char| c.is_control() && c != '\n' && c != '\t', "\u{FFFD}") + more
}
