//! The process that grades one submission. It reads a job, and answers each step with a line.
//!
//! The submission has no way to this process's output: what it prints goes to its [`Sandbox`].

use std::io::{self, Write};
use std::path::PathBuf;
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::assignment::Assignment;
use super::border::Border;
use super::connect::connect;
use super::examiner::{self, Loaded};
use super::marks::Verdict;
use super::rules;
use super::sandbox::{self, Sandbox};
use super::submission::Code;
use crate::eval::{Host, Interpreter};
use crate::report::Diagnostic;
use crate::source::{self, SourceFile};
use crate::tools::check;
use crate::tools::errors::root_cause;
use crate::tools::survey::Surroundings;
use crate::tools::testing::Counts;
use crate::tools::testing::failure::Wording;
use crate::tools::testing::load::Test;
use crate::tools::testing::run::Runner;
use crate::tools::testing::slips::watch_for_slips;
use crate::value::error::Stop;
use crate::value::{Exception, Fault, Keyword, Result, Value};

/// A report is cut after this many bytes.
const MAX_REPORT: usize = 16 << 10;
const MAX_BREACHES: usize = 50;

#[derive(Serialize, Deserialize)]
pub(super) struct Job<A> {
    pub(super) assignment: A,
    pub(super) code: Code,
    /// The tests before this one have their verdicts.
    pub(super) first_test: usize,
}

/// One for loading, one for each test, and one for the review.
#[derive(Serialize, Deserialize)]
pub(super) enum Answer {
    Loaded {
        warnings: Vec<String>,
        shortfalls: Vec<String>,
        breaches: Vec<String>,
    },
    NotLoaded(String),
    Tested(Verdict),
    /// What the style check found, unless there was nothing to check.
    Reviewed(Option<Vec<String>>),
}

/// Does the job on standard input.
pub(crate) fn serve() -> io::Result<()> {
    let job: Job<Assignment> = serde_json::from_str(&io::read_to_string(io::stdin())?)?;
    let worker = Worker::new(Rc::new(job.assignment), job.code);
    let worker = worker.map_err(|_| io::Error::from(io::ErrorKind::OutOfMemory))?;
    let served = worker.tests.run(|| Ok(worker.work(job.first_test)));
    // The process is about to end, which frees everything faster.
    std::mem::forget(worker);
    served.map_err(|_| io::Error::from(io::ErrorKind::OutOfMemory))?
}

struct Worker {
    assignment: Rc<Assignment>,
    files: Vec<PathBuf>,
    sandbox: Rc<Sandbox>,
    submission: Rc<Interpreter>,
    tests: Rc<Interpreter>,
    wording: Wording,
    runner: Rc<Runner>,
}

impl Worker {
    fn new(assignment: Rc<Assignment>, code: Code) -> Result<Worker> {
        let sandbox =
            Rc::new(Sandbox::new(Rc::clone(&assignment), code.root.into(), code.base.into()));
        let submission = sandbox::interpreter(sandbox.clone(), &assignment.spec.limits)?;
        submission.classpath.replace(vec![".".into(), "src".into()]);
        submission.run(|| watch_for_slips(&submission))?;
        let tests = examiner::interpreter(&assignment)?;
        let wording = Wording { colour: false, subject: Some(Rc::clone(&submission)), amend: None };
        let runner = tests.run(|| Runner::start(&tests, wording.clone(), |_| {}))?;
        let files = code.files.into_iter().map(PathBuf::from).collect();
        let worker = Worker { assignment, files, sandbox, submission, tests, wording, runner };
        connect(&worker.border())?;
        Ok(worker)
    }

    fn border(&self) -> Border {
        Border { from: Rc::clone(&self.submission), to: Rc::clone(&self.tests) }
    }

    fn work(&self, first_test: usize) -> io::Result<()> {
        let answer = |answer: Answer| writeln!(io::stdout(), "{}", serde_json::to_string(&answer)?);
        let spec = &self.assignment.spec;
        let loaded = self
            .limited("loading", || self.submission.run(|| self.load_submission()))
            .and_then(|shortfalls| {
                let tests = || examiner::load(&self.assignment, &self.tests, Some(self.border()));
                Ok((shortfalls, self.limited("loading the tests", tests)?))
            });
        let (shortfalls, loaded) = match loaded {
            Ok(both) => both,
            Err(report) => return answer(Answer::NotLoaded(shortened(report))),
        };
        let sources = self.sources();
        let breaches = sources
            .iter()
            .flat_map(|file| rules::breaches(&spec.forbidden, file))
            .take(MAX_BREACHES)
            .collect();
        answer(Answer::Loaded { warnings: self.sandbox.warnings.take(), shortfalls, breaches })?;

        let mut displaced = Vec::new();
        for (index, name) in self.assignment.roster.iter().enumerate() {
            let tests: Vec<_> = loaded.tests.iter().filter(|test| test.name() == name).collect();
            displaced.extend(tests.iter().filter_map(|test| self.displace(test)));
            if index >= first_test {
                let verdict = self.judge(&tests, &loaded);
                answer(Answer::Tested(
                    verdict.map_err(|report| shortened(displaced.concat() + report.trim_start())),
                ))?;
            }
        }
        let has_code = sources.iter().any(|file| !rules::definitions(file).is_empty());
        answer(Answer::Reviewed(
            spec.style.as_ref().filter(|_| has_code).and_then(|_| self.review(&sources)),
        ))
    }

    /// Gives what the submission lacks of the required names.
    fn load_submission(&self) -> Result<Vec<String>> {
        for file in &self.files {
            self.submission.load(&self.submission.read_source(file)?)?;
        }
        Ok(rules::shortfalls(&self.submission, &self.assignment.spec.required))
    }

    /// The files of the submission's that have been loaded.
    fn sources(&self) -> Vec<Rc<SourceFile>> {
        let decode = |path: &PathBuf| {
            source::decode(&path.to_string_lossy(), &self.sandbox.read_file(path).ok()?).ok()
        };
        let mut paths = self.sandbox.sources.take();
        paths.retain(|path| !self.files.contains(path));
        self.files.iter().chain(&paths).filter_map(decode).map(|(file, _)| file).collect()
    }

    /// Each finding of `falken check` in the submission's own files, with its hints.
    fn review(&self, sources: &[Rc<SourceFile>]) -> Option<Vec<String>> {
        let surroundings =
            Surroundings { classpath: vec!["src".into()], within: Some(self.sandbox.clone()) };
        let options = check::Options { surroundings, is_handed_in: true };
        let mut reports = Vec::new();
        for file in sources {
            let findings = check::check_source(file, &options).ok()?;
            reports.extend(findings.iter().map(|finding| shortened(finding.render(false))));
        }
        Some(reports)
    }

    /// On the JVM a test replaces a function of the same name, and so it does here, with a
    /// function that has only its arity.
    fn displace(&self, test: &Test) -> Option<String> {
        let lisp = &self.submission;
        let var = lisp.namespaces.borrow().get(test.var.namespace())?.own_var(test.name())?;
        let name = test.name();
        let stand_in = Value::list([Value::symbol("fn*"), Value::symbol(name), Value::vector([])]);
        let is_test = lisp.run(|| {
            var.set_root(lisp.eval(&stand_in)?);
            Ok(var.meta()?.get_keyword(&Keyword::parse("test")).is_some())
        });
        (!is_test.map_err(|thrown| thrown.catch()).ok()?).then(|| {
            format!(
                "The test `{name}` has replaced your own `{name}`. Give yours another name.\n\n"
            )
        })
    }

    fn judge(&self, tests: &[&Test], loaded: &Loaded) -> Verdict {
        let errors = || tests.iter().filter_map(|test| test.error.as_ref());
        if tests.is_empty() || errors().next().is_some() {
            let cause = errors().next().or(loaded.error.as_ref());
            let wording = Wording { amend: Some(blame_namespace), ..self.wording.clone() };
            return Err(cause.map_or("This test was not defined.".into(), |error| {
                wording.error(&self.tests, error)
            }));
        }
        // The same submission is to get the same marks each time.
        fastrand::seed(0);
        let take_cases =
            || self.runner.take_cases().map_err(|thrown| thrown.catch()).unwrap_or_default();
        drop((take_cases(), self.sandbox.take_printed()));
        self.limited("the test", || {
            tests
                .iter()
                .try_for_each(|test| self.runner.run(&self.tests, std::slice::from_ref(test)))
        })?;
        let cases = take_cases();
        let counts = Counts::of(&cases);
        if counts.tests > 0 && counts.is_clean() {
            return Ok(());
        }
        Err(self.with_printed(cases.iter().map(|case| &*case.output).collect()))
    }

    /// Does `work` within the time limit. An error is given as its report.
    fn limited<T>(
        &self,
        what: &str,
        work: impl FnOnce() -> Result<T>,
    ) -> std::result::Result<T, String> {
        let (limit, sides) = (self.assignment.spec.limits.time, [&self.tests, &self.submission]);
        let result = (self.tests.stop_after(limit))
            .and_then(|ours| Ok((ours, self.submission.stop_after(limit)?)))
            .and_then(|_deadlines| work())
            .map_err(|thrown| thrown.catch());
        sides.iter().for_each(|side| side.budget.recover());
        result.map_err(|error| match error.stop() {
            // Where it had got to, and what it had printed, would differ from run to run.
            Some(Stop::TimeLimit) => out_of_time(what, &self.assignment),
            _ => self.with_printed(self.wording.error(&self.tests, &error)),
        })
    }

    fn with_printed(&self, report: String) -> String {
        match self.sandbox.take_printed().trim_end() {
            "" => report,
            printed => {
                format!("{report}\nYour code printed:\n| {}\n", printed.replace('\n', "\n| "))
            }
        }
    }
}

pub(super) fn out_of_time(what: &str, assignment: &Assignment) -> String {
    format!(
        "error: {what} went past the time limit of {} s\n\
         hint: look for a loop that never ends, or for work that is done many times over.\n",
        assignment.spec.limits.time.as_secs_f64()
    )
}

/// A name that the student defined in another namespace is theirs to move, since they cannot add a
/// `require` to the tests.
fn blame_namespace(submission: &Interpreter, error: &Exception, diagnostic: &mut Diagnostic) {
    let Fault::Unresolved { symbol, .. } = &root_cause(error).fault else { return };
    let namespaces = submission.namespaces.borrow();
    let vars = namespaces.values().filter_map(|namespace| namespace.own_var(symbol.name()));
    let home = vars
        .filter(|var| var.builtin.get().is_none() && var.namespace() != "user")
        .map(|var| var.namespace().to_owned())
        .min();
    if let Some(home) = home.filter(|_| symbol.namespace().is_none()) {
        diagnostic.hints = vec![format!(
            "it is in {home}, where the tests do not look. Check your file's `ns` form, or remove it."
        )];
    }
}

/// Also keeps a submission's text from steering the terminal of whoever reads the report.
fn shortened(report: String) -> String {
    let end = report.floor_char_boundary(MAX_REPORT);
    let more = if end < report.len() { "\n(the rest is left out)\n" } else { "" };
    report[..end].replace(|c: char| c.is_control() && c != '\n' && c != '\t', "\u{FFFD}") + more
}
