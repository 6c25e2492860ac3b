//! Writes reports down: for the terminal, a gradebook, a program, Gradescope and the student.

use std::fmt::Write;
use std::io;
use std::path::Path;

use serde_json::json;

use super::marks::{Item, Report, Status};
use super::spec::Visibility;
use crate::tools::files::file_name;

/// More failed items than this are only counted in the table.
const MAX_NAMED: usize = 3;
/// How many characters of an error the table shows.
const MAX_REMARK: usize = 80;

pub(crate) fn table(reports: &[Report]) -> String {
    let rows = reports.iter().map(|report| {
        let marks =
            report.tests.iter().map(|item| if item.status == Status::Passed { '.' } else { 'F' });
        [
            one_line(&report.submission),
            format!("{} / {}", report.score, report.max_score),
            marks.collect(),
            remark(report),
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

fn remark(report: &Report) -> String {
    if let Some(error) = &report.error {
        let sentence = error.lines().next().unwrap_or_default().trim_start_matches("error: ");
        return format!(
            "does not load: {}",
            one_line(sentence).chars().take(MAX_REMARK).collect::<String>()
        );
    }
    let failed = report.tests.iter().filter(|item| item.status == Status::Failed);
    let names: Vec<_> = failed.map(|item| &*item.name).collect();
    match names.split_at_checked(MAX_NAMED) {
        Some((named, more @ [_, ..])) => format!("{} and {} more", named.join(", "), more.len()),
        _ => names.join(", "),
    }
}

fn one_line(text: &str) -> String {
    text.replace(char::is_control, "\u{FFFD}")
}

/// A row for each submission, with the points for each item.
pub(crate) fn csv(reports: &[Report]) -> io::Result<String> {
    let mut rows = csv::Writer::from_writer(Vec::new());
    let names = reports.iter().take(1).flat_map(|report| &report.tests).map(|item| &*item.name);
    rows.write_record(["submission", "score", "max_score"].into_iter().chain(names).map(as_text))?;
    for report in reports {
        let points = [report.score, report.max_score]
            .into_iter()
            .chain(report.tests.iter().map(|item| item.score));
        rows.write_record(
            [as_text(&report.submission)]
                .into_iter()
                .chain(points.map(|points| points.to_string())),
        )?;
    }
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

/// What the student reads. It gives away nothing of a hidden test but its marks.
pub(crate) fn feedback(report: &Report) -> String {
    let name = file_name(Path::new(&report.submission));
    let mut text = format!(
        "{}: {} of {} points\n\n{}",
        one_line(&name),
        report.score,
        report.max_score,
        preamble(report)
    );
    let is_hidden = |item: &Item| item.visibility == Visibility::Hidden;
    for item in &report.tests {
        let status = if item.status == Status::Passed { "passed" } else { "FAILED" };
        let name = if is_hidden(item) { "a hidden test" } else { &item.name };
        let _ = writeln!(
            text,
            "{status}  {:>13}  {name}",
            format!("{} / {}", item.score, item.max_score)
        );
    }
    let has_news =
        |item: &&Item| !item.output.is_empty() && Some(&item.output) != report.error.as_ref();
    for item in report.tests.iter().filter(has_news).filter(|item| !is_hidden(item)) {
        let _ = write!(text, "\n== {} ==\n\n{}\n", item.name, item.output.trim_end());
    }
    text
}

/// A file name for each report, after its submission, with no two alike.
pub(crate) fn feedback_names(reports: &[Report]) -> Vec<String> {
    let paths = || reports.iter().map(|report| Path::new(&report.submission));
    let stem = |path: &Path| {
        let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
        file_name(&if path.is_dir() { path } else { path.with_extension("") })
    };
    let stems: Vec<String> = paths().map(stem).collect();
    let mut names: Vec<String> = Vec::new();
    for (path, own) in paths().zip(&stems) {
        // Files of one name most often lie in folders that are named for the students.
        let is_shared = stems.iter().filter(|other| other.eq_ignore_ascii_case(own)).count() > 1;
        let folder = path.parent().and_then(Path::file_name).filter(|_| is_shared);
        let own =
            folder.map_or(own.clone(), |folder| format!("{}-{own}", folder.to_string_lossy()));
        let mut tries =
            std::iter::once(format!("{own}.txt")).chain((2..).map(|n| format!("{own}-{n}.txt")));
        let free = tries.find(|name| !names.iter().any(|taken| taken.eq_ignore_ascii_case(name)));
        names.extend(free);
    }
    names
}
