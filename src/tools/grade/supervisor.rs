//! Has workers grade a submission, and outlives any worker that dies.

use std::collections::BTreeSet;
use std::io::{self, BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc;

use rustc_hash::FxHashMap;

use super::assignment::Assignment;
use super::doubts;
use super::entry::Entry;
use super::marks::{self, Evidence, Report, Verdict};
use super::submission::{Code, Submission};
use super::worker::{self, Answer, Job, STUCK, Variation, out_of_time};
use crate::tools::files::{file_name, text_of};
use crate::value::scrutiny::Doubt;

/// Where a submission's code is run.
pub(crate) enum Workplace {
    #[cfg(feature = "cli")]
    Process(Command),
    /// For one who has no processes, and will be thrown away afterwards: a web worker.
    #[cfg_attr(feature = "cli", expect(dead_code, reason = "only the playground needs it"))]
    Here,
}

/// Fails only if no worker can be started, which is no fault of the submission's.
pub(crate) fn grade(
    assignment: &Assignment,
    entry: &Entry,
    variation: Variation,
    command: &impl Fn() -> Workplace,
) -> io::Result<Report> {
    let mut submission = Submission::open(assignment, &entry.path);
    let mut evidence = match entry.problem.clone().map_or_else(|| submission.code(assignment), Err)
    {
        Ok(code) => examine(assignment, &code, variation, command)?,
        Err(reason) => Evidence {
            unloaded: Some(Verdict::Failed(format!("error: {reason}\n"))),
            ..Evidence::default()
        },
    };
    evidence.files = assignment.spec.files.iter().map(|file| submission.check_file(file)).collect();
    let files = submission.own_sources(assignment);
    let sources = files.iter().filter_map(|it| Some((file_name(it), text_of(it).ok()?))).collect();
    evidence.notes.splice(..0, submission.notes);
    Ok(Report { sources, ..marks::report(assignment, entry, evidence) })
}

fn examine(
    assignment: &Assignment,
    code: &Code,
    variation: Variation,
    command: &impl Fn() -> Workplace,
) -> io::Result<Evidence> {
    let job = Job { assignment, code: code.clone(), variation, skipped: Vec::new(), refused: None };
    let Findings { mut evidence, doubts, exhausted } = Findings::of(job.clone(), command)?;
    if !doubts.is_empty() && evidence.unloaded.is_none() {
        let job = Job { skipped: exhausted, refused: Some(doubts.clone()), ..job };
        let strict = Findings::of(job, command)?.evidence.tests;
        let settled = |(name, verdict)| {
            let verdict = doubts::settle(verdict, strict.get(&name), &doubts);
            (name, verdict)
        };
        evidence.tests = evidence.tests.into_iter().map(settled).collect::<FxHashMap<_, _>>();
    }
    Ok(evidence)
}

/// What one run of all the tests comes to.
#[derive(Default)]
struct Findings {
    evidence: Evidence,
    doubts: BTreeSet<Doubt>,
    /// The tests that ran out of time or memory.
    exhausted: Vec<String>,
}

impl Findings {
    /// If a test is the end of a worker, the next worker starts after that test.
    fn of(mut job: Job<&Assignment>, command: &impl Fn() -> Workplace) -> io::Result<Findings> {
        let mut findings = Findings::default();
        while !findings.gather(&job, command())? {
            job.skipped.extend(findings.evidence.tests.keys().cloned());
        }
        Ok(findings)
    }

    /// Takes in what one worker has to say, and says whether that was all.
    fn gather(&mut self, job: &Job<&Assignment>, place: Workplace) -> io::Result<bool> {
        let mut process: Option<Worker> = None;
        let answers: Box<dyn Iterator<Item = serde_json::Result<Answer>>> = match place {
            #[cfg(feature = "cli")]
            Workplace::Process(command) => {
                let text = serde_json::to_string(job)?;
                let output = process.insert(Worker::start(command, &text)?).0.stdout.take();
                let lines = BufReader::new(output.ok_or(io::ErrorKind::BrokenPipe)?).lines();
                Box::new(lines.map_while(Result::ok).map(|line| serde_json::from_str(&line)))
            }
            Workplace::Here => {
                let (sender, answers) = mpsc::channel();
                let Job { assignment, code, variation, skipped, refused } = job.clone();
                let job = Job { assignment: assignment.clone(), code, variation, skipped, refused };
                worker::work(job, Box::new(move |it| _ = sender.send(it)), || {})?;
                Box::new(Vec::from_iter(answers.try_iter()).into_iter().map(Ok))
            }
        };
        let (evidence, mut running, mut has_loaded) = (&mut self.evidence, None, false);
        for answer in answers {
            match answer? {
                Answer::Loaded { warnings, shortfalls, breaches } => {
                    (evidence.notes, evidence.shortfalls, evidence.breaches) =
                        (warnings, shortfalls, breaches);
                    has_loaded = true;
                }
                Answer::NotLoaded(verdict) => evidence.unloaded = Some(verdict),
                Answer::Begun(name) => running = Some(name),
                Answer::Tested { name, verdict, is_exhausted, doubts } => {
                    self.doubts.extend(doubts);
                    self.exhausted.extend(is_exhausted.then(|| name.clone()));
                    let is_enough =
                        job.variation.ends_at_failure && !matches!(verdict, Verdict::Passed);
                    // A fixture may run a test more than once.
                    if !matches!(
                        evidence.tests.get(&name),
                        Some(Verdict::Failed(_) | Verdict::NeedsPerson { .. })
                    ) {
                        evidence.tests.insert(name, verdict);
                    }
                    if is_enough {
                        return Ok(true);
                    }
                    running = None;
                }
                Answer::Untested(report) => evidence.untested = report,
                Answer::Reviewed(findings) => {
                    evidence.style = findings;
                    return Ok(true);
                }
            }
        }
        let status = process.as_mut().map(|it| it.0.wait()).transpose()?;
        let is_stuck = status.is_some_and(|it| it.code() == Some(STUCK));
        let lost = |what| match is_stuck {
            true => out_of_time(what, job.assignment),
            false => format!("error: {what} ended the process, most likely for lack of memory\n"),
        };
        match running.filter(|name| !job.skipped.contains(name)) {
            Some(name) => {
                self.exhausted.push(name.clone());
                evidence.tests.insert(name, Verdict::Failed(lost("the test")));
                return Ok(false);
            }
            None if has_loaded => evidence.untested = lost("a fixture"),
            None => evidence.unloaded = Some(Verdict::Failed(lost("loading"))),
        }
        Ok(true)
    }
}

/// It lives only as long as its standard input is open, so it never outlives this process.
pub(crate) struct Worker(pub(crate) Child);

impl Worker {
    pub(crate) fn start(mut command: Command, job: &str) -> io::Result<Worker> {
        let process =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
        let mut worker = Worker(process);
        writeln!(worker.0.stdin.as_mut().ok_or(io::ErrorKind::BrokenPipe)?, "{job}")?;
        Ok(worker)
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}
