//! Turns what was found out about a submission into marks.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::assignment::Assignment;
use super::entry::{Entry, Student};
use crate::tools::spec::{Listed, Spec, Visibility};

const REPORT_VERSION: u32 = 1;

#[derive(Clone, Serialize, Deserialize)]
pub(super) enum Verdict {
    Passed,
    /// With its report.
    Failed(String),
    /// It earns nothing until a person has looked at it.
    NeedsPerson {
        reason: String,
        report: String,
    },
}

impl Verdict {
    pub(super) fn report(&self) -> &str {
        match self {
            Verdict::Passed => "",
            Verdict::Failed(report) | Verdict::NeedsPerson { report, .. } => report,
        }
    }
}

impl From<Result<(), String>> for Verdict {
    fn from(result: Result<(), String>) -> Verdict {
        result.map_or_else(Verdict::Failed, |()| Verdict::Passed)
    }
}

#[derive(Default)]
pub(super) struct Evidence {
    pub(super) notes: Vec<String>,
    /// The verdict of every test, if the submission does not load.
    pub(super) unloaded: Option<Verdict>,
    /// By full name.
    pub(super) tests: FxHashMap<String, Verdict>,
    /// Why the others did not run.
    pub(super) untested: String,
    pub(super) files: Vec<Result<(), String>>,
    pub(super) shortfalls: Vec<String>,
    pub(super) breaches: Vec<String>,
    pub(super) style: Option<Vec<String>>,
}

#[derive(Serialize)]
pub(crate) struct Report {
    pub(crate) version: u32,
    pub(crate) submission: String,
    #[serde(flatten)]
    pub(crate) student: Student,
    /// The name and the text of each of the student's source files.
    #[serde(skip)]
    pub(crate) sources: Vec<(String, String)>,
    pub(crate) score: f64,
    pub(crate) max_score: f64,
    pub(crate) notes: Vec<String>,
    /// Why the submission did not load.
    pub(crate) error: Option<String>,
    /// Whether any test waits for a person's verdict.
    pub(crate) needs_person: bool,
    /// The tests, and then the spec's other checks.
    pub(crate) tests: Vec<Item>,
}

#[derive(Serialize)]
pub(crate) struct Item {
    pub(crate) name: String,
    pub(crate) status: Status,
    pub(crate) score: f64,
    pub(crate) max_score: f64,
    pub(crate) visibility: Visibility,
    pub(crate) output: String,
    /// Why it waits for a person's verdict, if it does.
    pub(crate) needs_person: Option<String>,
}

#[derive(Serialize, Clone, Copy, PartialEq)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Status {
    Passed,
    Failed,
}

impl Item {
    /// All of the points, or none.
    fn new(name: &str, max_score: f64, verdict: impl Into<Verdict>) -> Item {
        let (status, output, needs_person) = match verdict.into() {
            Verdict::Passed => (Status::Passed, String::new(), None),
            Verdict::Failed(report) => (Status::Failed, report, None),
            Verdict::NeedsPerson { reason, report } => {
                let output = format!(
                    "This test needs a person, and earns nothing yet. {reason}\n\n{report}"
                );
                (Status::Failed, output, Some(reason))
            }
        };
        let score = if status == Status::Passed { max_score } else { 0.0 };
        Item {
            name: name.to_owned(),
            status,
            score,
            max_score,
            visibility: Visibility::Visible,
            output,
            needs_person,
        }
    }
}

pub(super) fn report(assignment: &Assignment, entry: &Entry, evidence: Evidence) -> Report {
    let mut items = test_items(assignment, &evidence);
    items.extend(other_items(&assignment.spec, &evidence));
    if let Some(late) = &assignment.spec.late {
        let earned = items.iter().map(|item| item.score).sum::<f64>().max(0.0);
        let is_late = entry.student.late == Some(true);
        let verdict = if is_late { Err("This was handed in late.".to_owned()) } else { Ok(()) };
        let penalty = if is_late { late.penalty + earned * late.percent / 100.0 } else { 0.0 };
        items.push(Item { score: 0.0 - penalty, ..Item::new("deadline", 0.0, verdict) });
    }
    let score = rounded(items.iter().map(|item| item.score).sum::<f64>().max(0.0));
    let max_score = rounded(items.iter().map(|item| item.max_score).sum());
    for item in &mut items {
        (item.score, item.max_score) = (rounded(item.score), rounded(item.max_score));
    }
    let (notes, error) = (evidence.notes, evidence.unloaded.map(|it| it.report().to_owned()));
    let needs_person = items.iter().any(|item| item.needs_person.is_some());
    let (submission, student) = (entry.shown.to_string_lossy().into_owned(), entry.student.clone());
    Report {
        version: REPORT_VERSION,
        submission,
        student,
        sources: Vec::new(),
        score,
        max_score,
        notes,
        error,
        needs_person,
        tests: items,
    }
}

fn test_items(Assignment { spec, roster, .. }: &Assignment, evidence: &Evidence) -> Vec<Item> {
    let weights: f64 = roster.iter().map(|name| spec.tests.weight(name)).sum();
    let scale = spec.tests.points.filter(|_| weights > 0.0).map_or(1.0, |points| points / weights);
    let item = |test: &Listed| {
        let verdict = evidence.tests.get(&test.full_name).or(evidence.unloaded.as_ref()).cloned();
        let not_run = || Verdict::Failed(format!("This test did not run.\n{}", evidence.untested));
        let item = Item::new(
            &test.label,
            scale * spec.tests.weight(test),
            verdict.unwrap_or_else(not_run),
        );
        Item { visibility: spec.tests.visibility(test), ..item }
    };
    roster.iter().map(item).collect()
}

/// The required files and names, what is forbidden, and style.
fn other_items(spec: &Spec, evidence: &Evidence) -> Vec<Item> {
    let Evidence { unloaded, files, shortfalls, breaches, style, .. } = evidence;
    let mut items = Vec::from_iter(spec.files.iter().zip(files).map(|(file, verdict)| {
        Item::new(&format!("file {}", file.name), file.points, verdict.clone())
    }));
    let verdict = |lines: &[String]| match lines {
        _ if unloaded.is_some() => {
            Err("This was not checked, since the code does not load.".to_owned())
        }
        [] => Ok(()),
        lines => Err(lines.join("\n")),
    };
    if !spec.required.is_empty() {
        items.push(Item::new("required names", 0.0, verdict(shortfalls)));
    }
    if !(spec.forbidden.forms.is_empty() && spec.forbidden.names.is_empty()) {
        // Negating no penalty would give -0.
        let score = if breaches.is_empty() { 0.0 } else { 0.0 - spec.forbidden.penalty };
        items
            .push(Item { score, ..Item::new("forbidden forms and names", 0.0, verdict(breaches)) });
    }
    if let Some(share) = &spec.style {
        let left = |findings: &Vec<String>| {
            (share.points - share.per_finding * findings.len() as f64).max(0.0)
        };
        let no_code = ["There was no code whose style could be checked.".to_owned()];
        let item = Item::new("style", share.points, verdict(style.as_deref().unwrap_or(&no_code)));
        items.push(Item { score: style.as_ref().map_or(0.0, left), ..item });
    }
    items
}

fn rounded(points: f64) -> f64 {
    (points * 100.0).round() / 100.0
}
