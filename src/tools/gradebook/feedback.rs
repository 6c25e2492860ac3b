//! The report that a student reads, and the file that it goes in.

use std::fmt::Write;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::{one_line, preamble};
use crate::platform;
use crate::tools::files::file_name;
use crate::tools::grade::entry::Entry;
use crate::tools::grade::marks::{Item, Report, Status};
use crate::tools::spec::Visibility;

/// What the student reads. It gives away nothing of a hidden test but its marks.
pub(crate) fn text(report: &Report) -> String {
    let name =
        report.student.name.clone().unwrap_or_else(|| file_name(Path::new(&report.submission)));
    let mut text = format!(
        "{}: {} of {} points\n\n{}",
        one_line(&name),
        report.score,
        report.max_score,
        preamble(report)
    );
    let is_hidden = |item: &Item| item.visibility == Visibility::Hidden;
    for item in &report.tests {
        let status = match (item.status, &item.needs_person) {
            (Status::Passed, _) => "passed",
            (_, Some(_)) => "unsure",
            _ => "FAILED",
        };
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

/// A name for each submission's report, without its extension, with no two alike.
pub(crate) fn names(entries: &[Entry]) -> Vec<String> {
    let stem = |Entry { shown, path, student, .. }: &Entry| {
        if let Some(name) = &student.name {
            let id = student.id.iter().filter(|id| *id != name);
            let whole = id.fold(name.clone(), |name, id| format!("{name}_{id}"));
            return whole
                .replace(|c: char| !c.is_alphanumeric() && c != '-', "_")
                .chars()
                .take(50)
                .collect();
        }
        let whole = std::path::absolute(shown).unwrap_or_else(|_| shown.to_owned());
        file_name(&if path.is_dir() && !shown.is_file() { whole } else { whole.with_extension("") })
    };
    let stems: Vec<String> = entries.iter().map(stem).collect();
    let mut names: Vec<String> = Vec::new();
    for (path, own) in entries.iter().map(|entry| &entry.shown).zip(&stems) {
        // Files of one name most often lie in folders that are named for the students.
        let is_shared = stems.iter().filter(|other| other.eq_ignore_ascii_case(own)).count() > 1;
        let folder = path.parent().and_then(Path::file_name).filter(|_| is_shared);
        let own =
            folder.map_or(own.clone(), |folder| format!("{}-{own}", folder.to_string_lossy()));
        let mut tries = std::iter::once(own.clone()).chain((2..).map(|n| format!("{own}-{n}")));
        names
            .extend(tries.find(|name| !names.iter().any(|taken| taken.eq_ignore_ascii_case(name))));
    }
    names
}

/// Writes the report as `name.txt`, or beside that if it is anything but an unchanged report.
/// Gives the path.
pub(crate) fn write(folder: &Path, name: &str, report: &Report) -> io::Result<PathBuf> {
    let body = text(report);
    let mut number = 0;
    loop {
        let path = folder.join(match number {
            0 => format!("{name}.txt"),
            1 => format!("{name}.feedback.txt"),
            _ => format!("{name}.feedback-{number}.txt"),
        });
        let is_free = match path.symlink_metadata() {
            Ok(found) => {
                found.is_file() && std::fs::read_to_string(&path).is_ok_and(|it| is_report(&it))
            }
            Err(error) if error.kind() == ErrorKind::NotFound => true,
            Err(error) => return Err(error),
        };
        if is_free {
            return platform::files::replace_file(
                &path,
                (body.clone() + &footer(&body)).as_bytes(),
            )
            .map(|()| path);
        }
        number += 1;
    }
}

const FOOTER_START: &str = "\n(falken report ";

/// With its checksum, so that a report that a person has added to is kept too.
fn footer(body: &str) -> String {
    format!("{FOOTER_START}{:08x})\n", crc32fast::hash(body.as_bytes()))
}

fn is_report(text: &str) -> bool {
    text.rfind(FOOTER_START).is_some_and(|end| text[end..] == footer(&text[..end]))
}
