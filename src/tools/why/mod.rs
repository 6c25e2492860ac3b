//! Names the function at fault in a program that runs and is wrong.
//!
//! A process of its own does the work, in the grader's sandbox. It runs the tests on the learner's
//! code ([`trials`]), and then puts that code on a [`bench`] beside the reference. [`search`] finds
//! calls on which the two differ, [`blame`] decides which of them matters, and [`wording`] makes a
//! [`finding`] of it. With no reference there is only [`unaided`].

mod bench;
mod blame;
mod data;
mod difference;
pub(crate) mod finding;
mod inputs;
mod search;
mod trials;
mod unaided;
mod wording;

use std::io::{self, Write};
use std::path::Path;
use std::rc::Rc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::errors::if_possible;
use super::files::text_of;
use super::grade::Assignment;
use super::grade::exam::Exam;
use super::grade::submission::{Code, Submission};
use super::grade::supervisor::{Worker, Workplace};
use super::grade::worker::shortened;
use crate::eval::Interpreter;
use crate::platform::Lookup;
use crate::report;
use crate::value::{Result, Value};
use bench::{Bench, Cast, Side};
use blame::Lost;
use finding::Finding;
use search::{Answer, Search};
use trials::{Ending, Trial};

/// A test that takes the reference longer is run only if no other fails.
const LIGHT_STEPS: u64 = 700_000;
/// How long those others get, in all.
const TIME_FOR_HEAVY: Duration = Duration::from_millis(1200);
/// For code that sleeps, or whose steps are few and slow.
const TIME_IN_ALL: Duration = Duration::from_secs(15);
/// How many calls of each function a handout has the answers to.
const MAX_RECORDED: usize = 60;

#[cfg_attr(feature = "cli", derive(Serialize, Deserialize))]
struct Job {
    assignment: Assignment,
    /// Without it, the job is to record the reference's answers.
    learner: Option<Code>,
    reference: Option<Code>,
    recorded: Option<String>,
    /// The full names of the tests that must not be used.
    secret: Vec<String>,
}

/// What is wrong with the code. A `worker`'s process must call [`serve`].
pub(crate) fn ask(
    assignment: &Assignment,
    learner: Code,
    secret: Vec<String>,
    worker: Workplace,
) -> std::result::Result<Finding, String> {
    let spec = &assignment.spec;
    let recorded = spec.answers.as_deref().map(text_of).transpose()?;
    let reference = spec
        .reference
        .as_deref()
        .filter(|it| it.names_anything())
        .map(|it| code_at(assignment, it))
        .transpose()?;
    delegate(
        &Job {
            assignment: assignment.clone(),
            learner: Some(learner),
            reference,
            recorded,
            secret,
        },
        worker,
    )
}

/// The reference's answers to the calls that the tests lead to, as EDN.
pub(crate) fn record(
    assignment: &Assignment,
    worker: Workplace,
) -> std::result::Result<String, String> {
    let reference = Some(code_at(assignment, assignment.spec.needs_reference()?)?);
    let finding = delegate(
        &Job {
            assignment: assignment.clone(),
            learner: None,
            reference,
            recorded: None,
            secret: Vec::new(),
        },
        worker,
    )?;
    if finding.is_right { Ok(finding.evidence) } else { Err(finding.headline) }
}

fn code_at(assignment: &Assignment, path: &Path) -> std::result::Result<Code, String> {
    Submission::open(assignment, path).code(assignment)
}

fn delegate(job: &Job, place: Workplace) -> std::result::Result<Finding, String> {
    match place {
        #[cfg(feature = "cli")]
        Workplace::Process(command) => in_process(job, command),
        Workplace::Here => Ok(work(job)),
    }
}

#[cfg(feature = "cli")]
fn in_process(job: &Job, command: std::process::Command) -> std::result::Result<Finding, String> {
    let answer = || {
        let mut worker = Worker::start(command, &serde_json::to_string(job)?)?;
        io::read_to_string(worker.0.stdout.take().ok_or(io::ErrorKind::BrokenPipe)?)
    };
    let answer =
        answer().map_err(|cause| format!("cannot start a process to run the code in: {cause}"))?;
    Ok(serde_json::from_str(&answer).unwrap_or_else(|_| gave_up()))
}

fn gave_up() -> Finding {
    Finding::saying("The code takes too long for falken to tell which function is wrong.")
}

/// Does the job on standard input.
#[cfg(feature = "cli")]
pub(crate) fn serve() -> io::Result<()> {
    let job: Job = super::grade::worker::take_job()?;
    std::thread::Builder::new().spawn(|| {
        std::thread::sleep(TIME_IN_ALL + Duration::from_secs(3));
        signal_hook::low_level::exit(1)
    })?;
    io::stdout().write_all(serde_json::to_string(&work(&job))?.as_bytes())
}

fn work(job: &Job) -> Finding {
    let mut finding = diagnose(job).map_err(|thrown| thrown.catch()).unwrap_or_else(|_| gave_up());
    if job.learner.is_some() {
        (finding.headline, finding.evidence) =
            (shortened(finding.headline), shortened(finding.evidence));
    }
    finding
}

/// Runs `work` in a new interpreter for this code.
fn with_interpreter<T>(
    job: &Job,
    code: &Code,
    work: impl FnOnce(&Interpreter) -> Result<T>,
) -> Result<T> {
    let lisp = Exam::interpreter(&Rc::new(job.assignment.clone()), Some(code))?;
    lisp.budget.max_depth.set(job.assignment.spec.limits.depth);
    let result = lisp.run(|| lisp.stop_after(TIME_IN_ALL).and_then(|_deadline| work(&lisp)));
    // The process is about to end, which frees everything faster.
    std::mem::forget(lisp);
    result
}

/// The message of the error that keeps one side's code from loading, if there is one.
fn load(lisp: &Interpreter, side: Side) -> Result<Option<Finding>> {
    let Err(thrown) = Bench::load(lisp, side) else { return Ok(None) };
    let error = thrown.catch();
    lisp.budget.recover();
    Ok(Some(match side {
        Side::Learner => Finding {
            evidence: report::render(lisp, &error, false),
            ..Finding::saying("Your code does not load.")
        },
        Side::Reference => {
            Finding::saying("The reference does not load. `falken grade --audit` says why.")
        }
    }))
}

/// How the learner's own code does in one test.
struct Verdict {
    name: String,
    steps: Option<u64>,
    ending: Ending,
    reaches: Vec<String>,
}

fn diagnose(job: &Job) -> Result<Finding> {
    let (Some(reference), learner) = (&job.reference, &job.learner) else {
        return job.learner.as_ref().map_or(Ok(gave_up()), |it| {
            with_interpreter(job, it, |lisp| without_reference(job, lisp))
        });
    };
    with_interpreter(job, reference, |lisp| {
        if let Some(finding) = load(lisp, Side::Reference)? {
            return Ok(finding);
        }
        let mut search = Search::new(lisp);
        let (tests, expansions) = search.bench.recording(|| trials::load(lisp, &job.secret));
        let (tests, mut costs) = (tests?, Vec::new());
        search.learn(&expansions)?;
        for test in &tests {
            let trial = trials::run(lisp, test, Some(LIGHT_STEPS))?;
            search.learn(&trial.events)?;
            // A test that the reference fails here says nothing about the learner.
            costs.extend((trial.ending != Ending::Failed).then(|| {
                (test.full_name(), (trial.ending == Ending::Passed).then_some(trial.steps))
            }));
        }
        let Some(learner) = learner else { return answers(&search) };
        let verdicts = match with_interpreter(job, learner, |lisp| verdicts(job, lisp, &costs))? {
            Ok(verdicts) => verdicts,
            Err(finding) => return Ok(*finding),
        };
        Exam::of(lisp).change_to(lisp, learner)?;
        if_possible(Bench::load(lisp, Side::Learner))?;
        let lost = verdicts.into_iter().filter_map(|Verdict { name, steps, ending, reaches }| {
            Some(Lost {
                test: tests.iter().find(|it| it.full_name() == name)?.clone(),
                steps,
                ending,
                reaches,
            })
        });
        let lost: Vec<_> = lost.collect();
        blame::find(&search, &lost)?
            .map_or_else(|| Ok(unclear(&lost)), |it| wording::of_blame(&search, it))
    })
}

fn unclear(lost: &[Lost]) -> Finding {
    match lost.iter().find(|it| it.ending == Ending::Failed) {
        Some(lost) => Finding::saying(format!(
            "The test {} fails, and falken cannot tell which function is to blame. `falken test` shows the failure.",
            lost.test.name()
        )),
        None => Finding {
            is_right: true,
            ..Finding::saying(
                "No wrong answer was found. Some tests take too long to be tried here, so run `falken test` too.",
            )
        },
    }
}

/// The tests that the learner does not pass, or else all there is to say. `costs` has the steps
/// that the reference takes for each test that is light.
fn verdicts(
    job: &Job,
    lisp: &Interpreter,
    costs: &[(String, Option<u64>)],
) -> Result<std::result::Result<Vec<Verdict>, Box<Finding>>> {
    if let Some(finding) = load(lisp, Side::Learner)? {
        return Ok(Err(finding.into()));
    }
    let (tests, mut lost) = (trials::load(lisp, &job.secret)?, Vec::new());
    let find = |name: &String| tests.iter().find(|it| it.full_name() == *name);
    for (name, cost) in costs.iter().filter_map(|(name, cost)| Some((name, (*cost)?))) {
        let steps = Some((cost * 5 + 200_000).min(3 * LIGHT_STEPS));
        let trial = find(name).map(|test| trials::run(lisp, test, steps)).transpose()?;
        lost.extend(verdict(lisp, name, steps, trial.as_ref()));
    }
    if lost.iter().all(|it| it.ending != Ending::Failed) {
        let deadline = lisp.stop_after(TIME_FOR_HEAVY)?;
        for (name, test) in
            costs.iter().filter(|it| it.1.is_none()).filter_map(|it| Some((&it.0, find(&it.0)?)))
        {
            let Ok(trial) = trials::run(lisp, test, None).map_err(|it| it.catch()) else { break };
            lost.extend(
                verdict(lisp, name, None, Some(&trial)).filter(|it| it.ending == Ending::Failed),
            );
        }
        drop(deadline);
        lisp.budget.recover();
    }
    Ok(if lost.is_empty() { Err(all_right(lisp).into()) } else { Ok(lost) })
}

fn verdict(
    lisp: &Interpreter,
    name: &str,
    steps: Option<u64>,
    trial: Option<&Trial>,
) -> Option<Verdict> {
    let (ending, bench) = (trial.map_or(Ending::Failed, |it| it.ending), lisp.state::<Bench>());
    let called = trial.iter().flat_map(|it| &it.events).map(|it| bench.function(it.function));
    let mut reaches: Vec<_> =
        called.filter(|it| it.is_required).map(|it| it.name.clone()).collect();
    reaches.dedup();
    (ending != Ending::Passed).then(|| Verdict { name: name.into(), steps, ending, reaches })
}

fn all_right(lisp: &Interpreter) -> Finding {
    match lisp.state::<Bench>().passed_over.take() {
        Some(error) => Finding {
            evidence: report::render(lisp, &error, false),
            ..Finding::saying(
                "Your functions give the right answers, but your file fails as it loads.",
            )
        },
        None => Finding { is_right: true, ..Finding::saying("No wrong answer was found.") },
    }
}

fn without_reference(job: &Job, lisp: &Interpreter) -> Result<Finding> {
    if let Some(finding) = load(lisp, Side::Learner)? {
        return Ok(finding);
    }
    let (tests, steps, mut search) =
        (trials::load(lisp, &job.secret)?, Some(3 * LIGHT_STEPS), Search::new(lisp));
    let trials =
        tests.iter().map(|test| trials::run(lisp, test, steps)).collect::<Result<Vec<_>>>()?;
    let lost = tests.iter().zip(&trials).filter_map(|(test, trial)| {
        let Verdict { ending, reaches, .. } = verdict(lisp, "", steps, Some(trial))?;
        Some(Lost { test: test.clone(), steps, ending, reaches })
    });
    let lost: Vec<_> = lost.collect();
    if lost.is_empty() {
        return Ok(all_right(lisp));
    }
    search.is_recorded = true;
    let recorded =
        job.recorded.as_deref().map(|it| lisp.call("clojure.edn", "read-string", &mut [it.into()]));
    for entry in if_possible(recorded.unwrap_or(Ok(Value::Nil)).and_then(Value::into_vec))?
        .unwrap_or_default()
    {
        let entry = if_possible(entry.into_vec())?.unwrap_or_default();
        let [name, call, answer] = entry.iter().filter_map(Value::as_str).collect::<Vec<_>>()[..]
        else {
            continue;
        };
        let function =
            search.bench.subjects().into_iter().find(|it| search.bench.function(*it).name == name);
        function.map(|function| search.learn_answer(function, call, answer)).transpose()?;
    }
    if let Some(blame) = blame::find(&search, &lost)? {
        return wording::of_blame(&search, blame);
    }
    let Some(example) = unaided::example(&search, &trials)? else {
        let broken = lost.iter().find_map(|it| it.test.error.as_ref());
        return Ok(Finding {
            evidence: broken.map(|it| wording::message(&search, it)).unwrap_or_default(),
            ..unclear(&lost)
        });
    };
    let name = search.bench.function(example.call.function).name.clone();
    let finding =
        wording::of_example(&search, &example, Cast::Own, format!("A test of `{name}` fails."))?;
    Ok(Finding { function: Some(name), ..finding })
}

/// The smallest calls of each function with their answers, in the finding's evidence.
fn answers(search: &Search<'_>) -> Result<Finding> {
    let mut lines = Vec::new();
    for function in search.bench.subjects() {
        for call in search.calls(function).into_iter().take(MAX_RECORDED) {
            let Some((Answer::Value { data, .. }, _)) = search.expected(call)? else { continue };
            let is_plain = !data.has(&|it| {
                matches!(it, data::Data::Code(_) | data::Data::Collection(data::Kind::Endless, _))
            });
            let quoted = |text: &str| serde_json::Value::from(text).to_string();
            let name = &search.bench.function(function).name;
            lines.extend(data.code().filter(|_| is_plain).map(|answer| {
                format!("[{} {} {}]", quoted(name), quoted(&call.text), quoted(&answer))
            }));
        }
    }
    let evidence = format!(
        ";; Calls with their right answers, for `falken why`.\n\n[{}]\n",
        lines.join("\n ")
    );
    Ok(Finding { evidence, is_right: true, ..Finding::default() })
}
