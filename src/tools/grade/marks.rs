//! Turns what was found out about a submission into marks.

use std::path::Path;

use serde::Serialize;

use super::assignment::Assignment;
use super::spec::{Spec, Visibility};

const REPORT_VERSION: u32 = 1;

/// The report of a failure is the error.
pub(super) type Verdict = Result<(), String>;

#[derive(Default)]
pub(super) struct Evidence {
    pub(super) notes: Vec<String>,
    pub(super) load_error: Option<String>,
    /// In the order of the roster. Those that are missing were not run.
    pub(super) tests: Vec<Verdict>,
    pub(super) files: Vec<Verdict>,
    pub(super) shortfalls: Vec<String>,
    pub(super) breaches: Vec<String>,
    pub(super) style: Option<Vec<String>>,
}

#[derive(Serialize)]
pub(crate) struct Report {
    pub(super) version: u32,
    pub(super) submission: String,
    pub(super) score: f64,
    pub(super) max_score: f64,
    pub(super) notes: Vec<String>,
    /// Why the submission did not load.
    pub(super) error: Option<String>,
    /// The tests, and then the spec's other checks.
    pub(super) tests: Vec<Item>,
}

#[derive(Serialize)]
pub(super) struct Item {
    pub(super) name: String,
    pub(super) status: Status,
    pub(super) score: f64,
    pub(super) max_score: f64,
    pub(super) visibility: Visibility,
    pub(super) output: String,
}

#[derive(Serialize, Clone, Copy, PartialEq)]
#[serde(rename_all = "lowercase")]
pub(super) enum Status {
    Passed,
    Failed,
}

impl Item {
    /// All of the points, or none.
    fn new(name: &str, max_score: f64, verdict: Verdict) -> Item {
        let (status, score) =
            if verdict.is_ok() { (Status::Passed, max_score) } else { (Status::Failed, 0.0) };
        let output = verdict.err().unwrap_or_default();
        Item {
            name: name.to_owned(),
            status,
            score,
            max_score,
            visibility: Visibility::Visible,
            output,
        }
    }
}

pub(super) fn report(assignment: &Assignment, path: &Path, evidence: Evidence) -> Report {
    let mut items = test_items(assignment, &evidence);
    items.extend(other_items(&assignment.spec, &evidence));
    let score = rounded(items.iter().map(|item| item.score).sum::<f64>().max(0.0));
    let max_score = rounded(items.iter().map(|item| item.max_score).sum());
    for item in &mut items {
        (item.score, item.max_score) = (rounded(item.score), rounded(item.max_score));
    }
    let Evidence { notes, load_error: error, .. } = evidence;
    let submission = path.to_string_lossy().into_owned();
    Report { version: REPORT_VERSION, submission, score, max_score, notes, error, tests: items }
}

fn test_items(Assignment { spec, roster, .. }: &Assignment, evidence: &Evidence) -> Vec<Item> {
    let weights: f64 = roster.iter().map(|name| spec.tests.weight(name)).sum();
    let scale = spec.tests.points.filter(|_| weights > 0.0).map_or(1.0, |points| points / weights);
    let not_run = Err(evidence.load_error.clone().unwrap_or_default());
    let verdicts = evidence.tests.iter().cloned().chain(std::iter::repeat(not_run));
    let item = |(name, verdict): (&String, Verdict)| Item {
        visibility: spec.tests.visibility(name),
        ..Item::new(name, scale * spec.tests.weight(name), verdict)
    };
    roster.iter().zip(verdicts).map(item).collect()
}

/// The required files and names, what is forbidden, and style.
fn other_items(spec: &Spec, evidence: &Evidence) -> Vec<Item> {
    let Evidence { load_error, files, shortfalls, breaches, style, .. } = evidence;
    let mut items = Vec::from_iter(spec.files.iter().zip(files).map(|(file, verdict)| {
        Item::new(&format!("file {}", file.name), file.points, verdict.clone())
    }));
    let verdict = |lines: &[String]| match lines {
        _ if load_error.is_some() => {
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
