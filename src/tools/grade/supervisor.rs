//! Has a worker grade a submission, and outlives any worker that hangs or dies.

use std::io::{self, BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use super::assignment::Assignment;
use super::marks::{self, Evidence, Report};
use super::submission::{Code, Submission};
use super::worker::{Answer, Job, out_of_time};

/// How long a worker may take beyond the limits that it keeps itself.
const GRACE: Duration = Duration::from_secs(10);

/// Fails only if no worker can be started, which is no fault of the submission's.
pub(super) fn grade(
    assignment: &Assignment,
    path: &Path,
    command: &impl Fn() -> Command,
) -> io::Result<Report> {
    let mut submission = Submission::open(assignment, path);
    let mut evidence = Evidence::default();
    match submission.code(assignment.spec.code.as_deref()) {
        Ok(code) => while !examine(assignment, &code, command(), &mut evidence)? {},
        Err(reason) => evidence.load_error = Some(format!("error: {reason}\n")),
    }
    evidence.files = assignment.spec.files.iter().map(|file| submission.check_file(file)).collect();
    evidence.notes.splice(..0, submission.notes);
    Ok(marks::report(assignment, path, evidence))
}

/// Gathers what one worker has to say, and says whether that was all. If a test is the end of it,
/// the next worker starts after that test.
fn examine(
    assignment: &Assignment,
    code: &Code,
    command: Command,
    evidence: &mut Evidence,
) -> io::Result<bool> {
    let job = Job { assignment, code: code.clone(), first_test: evidence.tests.len() };
    let worker = Worker::start(command, &serde_json::to_vec(&job)?)?;
    let patience = assignment.spec.limits.time.saturating_mul(2).saturating_add(GRACE);
    let mut has_loaded = false;
    loop {
        let lost = |what: &str, cause| match cause {
            RecvTimeoutError::Timeout => out_of_time(what, assignment),
            RecvTimeoutError::Disconnected => {
                format!("error: {what} ended the process, most likely for lack of memory\n")
            }
        };
        match worker.answers.recv_timeout(patience) {
            Ok(Answer::Loaded { warnings, shortfalls, breaches }) => {
                (evidence.notes, evidence.shortfalls, evidence.breaches) =
                    (warnings, shortfalls, breaches);
                has_loaded = true;
            }
            Ok(Answer::Tested(verdict)) => evidence.tests.push(verdict),
            Ok(Answer::Reviewed(findings)) => break evidence.style = findings,
            Ok(Answer::NotLoaded(report)) => break evidence.load_error = Some(report),
            Err(cause) if !has_loaded => break evidence.load_error = Some(lost("loading", cause)),
            Err(_) if evidence.tests.len() >= assignment.roster.len() => break,
            Err(cause) => {
                evidence.tests.push(Err(lost("the test", cause)));
                return Ok(false);
            }
        }
    }
    Ok(true)
}

struct Worker {
    process: Child,
    answers: Receiver<Answer>,
}

impl Worker {
    fn start(mut command: Command, job: &[u8]) -> io::Result<Worker> {
        let (sender, answers) = mpsc::channel();
        let process =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
        let mut worker = Worker { process, answers };
        let (mut input, output) = (worker.process.stdin.take().zip(worker.process.stdout.take()))
            .ok_or(io::ErrorKind::BrokenPipe)?;
        std::thread::Builder::new().spawn(move || {
            let lines = BufReader::new(output).lines().map_while(Result::ok);
            lines
                .map_while(|line| serde_json::from_str(&line).ok())
                .try_for_each(|answer| sender.send(answer).ok())
        })?;
        input.write_all(job)?;
        Ok(worker)
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        let _ = self.process.kill().and_then(|()| self.process.wait());
    }
}
