//! Writes reports down: for the terminal, a gradebook, a program and Gradescope.

pub(crate) mod feedback;
pub(crate) mod page;
mod similarity;

use std::fmt::Write;
use std::io;

use serde_json::json;

use super::grade::entry::Platform;
use super::grade::marks::{Report, Status};
use super::testing::{self, Case, Counts};

/// More failed items than this are only counted in the table.
const MAX_NAMED: usize = 3;
/// How many characters of an error the table shows.
const MAX_REMARK: usize = 80;

pub(crate) fn table(reports: &[Report]) -> String {
    let rows = reports.iter().map(|report| {
        let marks = report.tests.iter().map(|item| match (item.status, &item.needs_person) {
            (Status::Passed, _) => '.',
            (_, Some(_)) => '?',
            _ => 'F',
        });
        [
            label(report),
            format!("{} / {}", report.score, report.max_score),
            marks.collect(),
            format!(
                "{}{}",
                if report.needs_person { "needs a person: " } else { "" },
                remark(report)
            ),
        ]
    });
    let rows: Vec<[String; 4]> = [["submission", "score", "tests", "failed"].map(String::from)]
        .into_iter()
        .chain(rows)
        .collect();
    let [a, b, c] = [0, 1, 2]
        .map(|column| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0));
    let mut text = String::new();
    for [submission, score, marks, remark] in &rows {
        let _ = writeln!(
            text,
            "{}",
            format!("{submission:a$}  {score:>b$}  {marks:c$}  {remark}").trim_end()
        );
    }
    for report in reports {
        for note in report.notes.iter().filter_map(|note| note.lines().next()) {
            let _ = writeln!(text, "note on {}: {}", one_line(&report.submission), one_line(note));
        }
    }
    text
}

/// The student, as far as known, or else the submission.
fn label(report: &Report) -> String {
    let student = &report.student;
    let Some(name) = &student.name else { return one_line(&report.submission) };
    let id = student
        .id
        .as_ref()
        .filter(|id| *id != name)
        .map(|id| format!(" ({id})"))
        .unwrap_or_default();
    one_line(&format!("{name}{id}{}", if student.late == Some(true) { ", late" } else { "" }))
}

fn remark(report: &Report) -> String {
    if let Some(error) = &report.error {
        let sentence = error.lines().next().unwrap_or_default().trim_start_matches("error: ");
        return format!(
            "does not load: {}",
            one_line(sentence).chars().take(MAX_REMARK).collect::<String>()
        );
    }
    let failed = report.tests.iter().filter(|item| item.status == Status::Failed);
    listed(&failed.map(|item| &*item.name).collect::<Vec<_>>())
}

fn listed(names: &[&str]) -> String {
    match names.split_at_checked(MAX_NAMED) {
        Some((named, more @ [_, ..])) => format!("{} and {} more", named.join(", "), more.len()),
        _ => names.join(", "),
    }
}

/// What the instructor is told at the end of a run, if any marks wait for a person.
pub(crate) fn call_for_a_person(reports: &[Report]) -> String {
    let mut text = String::new();
    for report in reports.iter().filter(|report| report.needs_person) {
        let waiting: Vec<_> = report
            .tests
            .iter()
            .filter_map(|it| Some((it.needs_person.as_ref()?, &*it.name)))
            .collect();
        for group in waiting.chunk_by(|a, b| a.0 == b.0) {
            let tests = group.iter().map(|(_, name)| *name).collect::<Vec<_>>();
            let (who, reason) = (one_line(&report.submission), one_line(group[0].0));
            let _ =
                writeln!(text, "warning: {who} needs a person, for {}. {reason}", listed(&tests));
        }
    }
    text
}

fn one_line(text: &str) -> String {
    text.replace(char::is_control, "\u{FFFD}")
}

/// A row for each submission, with the points for each item.
pub(crate) fn csv(reports: &[Report]) -> io::Result<String> {
    let mut rows = csv::Writer::from_writer(Vec::new());
    let names = reports.iter().take(1).flat_map(|report| &report.tests).map(|item| &*item.name);
    let is_flagged = reports.iter().any(|report| report.needs_person);
    let has_students = reports.iter().any(|report| report.student.name.is_some());
    let who = ["name", "id", "late"].into_iter().filter(|_| has_students);
    let heading = ["submission", "score", "max_score"].into_iter().chain(names).chain(who);
    rows.write_record(heading.chain(is_flagged.then_some("remark")).map(as_text))?;
    for report in reports {
        let points = [report.score, report.max_score].into_iter();
        let points = points.chain(report.tests.iter().map(|item| item.score));
        let remark =
            is_flagged.then(|| if report.needs_person { "needs a person" } else { "" }.into());
        let cells =
            [as_text(&report.submission)].into_iter().chain(points.map(|it| it.to_string()));
        let student = report.student.clone();
        let who = [student.name, student.id, student.late.map(|late| late.to_string())];
        let who =
            who.into_iter().filter(|_| has_students).map(|it| as_text(&it.unwrap_or_default()));
        rows.write_record(cells.chain(who).chain(remark))?;
    }
    finished(rows)
}

/// The CSV that Canvas's gradebook imports. A mark that waits for a person is left empty.
pub(crate) fn canvas(reports: &[Report], title: &str) -> io::Result<String> {
    let mut rows = csv::Writer::from_writer(Vec::new());
    rows.write_record([
        "Student",
        "ID",
        "SIS User ID",
        "SIS Login ID",
        "Section",
        &as_text(title),
    ])?;
    let possible = reports.first().map_or(0.0, |report| report.max_score).to_string();
    rows.write_record(["    Points Possible", "", "", "", "", &possible])?;
    for Report { student, submission, score, needs_person, .. } in reports {
        // Another platform's number would be some other student's in Canvas.
        let id = |platform| {
            student.id.as_deref().filter(|_| student.platform == Some(platform)).unwrap_or_default()
        };
        let score = if *needs_person { String::new() } else { score.to_string() };
        let name = student.name.as_ref().unwrap_or(submission);
        rows.write_record(
            [name, id(Platform::Canvas), id(Platform::Gradescope), "", "", &score].map(as_text),
        )?;
    }
    finished(rows)
}

/// A `testsuite` for each submission.
pub(crate) fn junit(reports: &[Report]) -> String {
    let cases = reports.iter().flat_map(|report| {
        report.tests.iter().map(|item| Case {
            namespace: label(report),
            name: item.name.clone(),
            file: report.submission.clone(),
            counts: Counts {
                failures: usize::from(item.status == Status::Failed),
                ..Counts::default()
            },
            output: item.output.clone(),
            ..Case::default()
        })
    });
    testing::formats::junit(&cases.collect::<Vec<_>>())
}

fn finished(rows: csv::Writer<Vec<u8>>) -> io::Result<String> {
    Ok(String::from_utf8_lossy(&rows.into_inner().map_err(|failure| failure.into_error())?)
        .into_owned())
}

/// Keeps a spreadsheet from running the cell as a formula.
fn as_text(cell: &str) -> String {
    let is_formula =
        cell.starts_with(['\t', '\r', '\n']) || cell.trim_start().starts_with(['=', '+', '-', '@']);
    format!("{}{cell}", if is_formula { "'" } else { "" })
}

pub(crate) fn json(reports: &[Report]) -> io::Result<String> {
    Ok(serde_json::to_string_pretty(reports)? + "\n")
}

/// Gradescope's `results.json`.
pub(crate) fn gradescope(report: &Report) -> String {
    let tests = report.tests.iter().map(|item| {
        let mut test = json!(item);
        test.as_object_mut().map(|fields| fields.remove("needs_person"));
        (test["output_format"], test["name_format"]) = (json!("text"), json!("text"));
        test
    });
    let results = json!({
        "score": report.score,
        "output": preamble(report),
        "output_format": "text",
        "stdout_visibility": "hidden",
        "tests": tests.collect::<Vec<_>>(),
    });
    format!("{results:#}\n")
}

fn preamble(report: &Report) -> String {
    let error = report
        .error
        .iter()
        .map(|error| format!("Your code did not load, so no test could run.\n\n{error}"));
    report
        .notes
        .iter()
        .cloned()
        .chain(error)
        .map(|text| format!("{}\n\n", text.trim_end()))
        .collect()
}
