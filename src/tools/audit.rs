//! Tells an instructor whether the tests are any good, before students meet them.

use std::fmt::Write;
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::files::{file_name, files_under, folder_of, text_of};
use super::grade::entry::Entry;
use super::grade::marks::{Item, Report, Status};
use super::grade::submission::is_own_code;
use super::grade::supervisor::Workplace;
use super::grade::worker::{Order, Variation};
use super::grade::{Assignment, in_parallel, supervisor};
use super::handout::{copy_of, starter};
use crate::reader::syntax::{Kind, Node, Parser};
use crate::report::counted;
use crate::source::SourceFile;

const SHUFFLES: u64 = 4;
const SEEDS: u64 = 12;
/// Of more changes than this, an even sample is tried.
const MAX_CHANGES: usize = 400;

/// The slips that a student might make in one token.
#[rustfmt::skip]
const CHANGES: &[(&str, &str)] = &[
    ("+", "-"), ("-", "+"), ("*", "+"), ("/", "*"), ("+'", "-'"), ("*'", "+'"), ("quot", "rem"),
    ("rem", "quot"), ("mod", "quot"), ("inc", "identity"), ("dec", "identity"), ("abs", "identity"),
    ("Math/abs", "identity"), ("min", "max"), ("max", "min"), ("<", "<="), ("<=", "<"), (">", ">="),
    (">=", ">"), ("=", "not="), ("not=", "="), ("==", "not="), ("zero?", "pos?"), ("pos?", "nat-int?"),
    ("neg?", "pos?"), ("even?", "odd?"), ("odd?", "even?"), ("nil?", "some?"), ("some?", "nil?"),
    ("empty?", "seq"), ("and", "or"), ("or", "and"), ("not", "identity"), ("if", "if-not"),
    ("if-not", "if"), ("when", "when-not"), ("when-not", "when"), ("every?", "some"),
    ("some", "every?"), ("not-any?", "not-every?"), ("mapcat", "map"), ("filter", "remove"),
    ("remove", "filter"), ("first", "last"), ("last", "first"), ("second", "first"),
    ("rest", "identity"), ("take", "drop"), ("drop", "take"), ("take-while", "filter"),
    ("drop-while", "remove"), ("reverse", "identity"), ("sort", "identity"), ("distinct", "identity"),
    ("keys", "vals"), ("vals", "keys"), ("lazy-seq", "do"), ("true", "false"), ("false", "true"),
    (":when", ":while"),
];

pub(crate) struct Audit<'a, C> {
    pub(crate) assignment: &'a Assignment,
    pub(crate) reference: &'a Path,
    pub(crate) jobs: usize,
    /// Starts a process that grades.
    pub(crate) worker: C,
}

/// One token of the reference, and what it is changed to.
struct Change {
    /// The index of the file.
    file: usize,
    range: std::ops::Range<usize>,
    new: String,
}

impl<C: Fn() -> Workplace + Sync> Audit<'_, C> {
    /// Gives each finding to `say` as it is made, and says whether the tests are sound.
    pub(crate) fn run(&self, say: impl Fn(&str)) -> io::Result<bool> {
        let began = Instant::now();
        let report = self.grade(self.assignment, self.reference, Variation::default())?;
        let time = began.elapsed();
        let (text, has_full_marks) = self.marks_of_reference(&report);
        say(&text);
        if !has_full_marks {
            return Ok(false);
        }
        let unstable = self.unstable_tests()?;
        say(&match unstable.is_empty() {
            true => format!(
                "No verdict changes in {} other orders, or with {SEEDS} other seeds.\n",
                SHUFFLES + 1
            ),
            false => unstable.concat(),
        });
        say(&self.starters_tests()?);
        if unstable.is_empty() {
            say(&self.uncaught_changes(time)?);
        }
        Ok(unstable.is_empty())
    }

    fn grade(
        &self,
        assignment: &Assignment,
        path: &Path,
        variation: Variation,
    ) -> io::Result<Report> {
        supervisor::grade(assignment, &Entry::of(path), variation, &self.worker)
    }

    fn tests<'r>(&self, report: &'r Report) -> &'r [Item] {
        &report.tests[..self.assignment.roster.len()]
    }

    fn marks_of_reference(&self, report: &Report) -> (String, bool) {
        if let Some(error) = &report.error {
            return (format!("FAILED: the reference does not load.\n{error}"), false);
        }
        // A student makes these, such as a picture, and a reference need not.
        let is_missing_file = |item: &&Item| {
            item.name.starts_with("file ") && item.output.starts_with("there is no file")
        };
        let (missing, failed): (Vec<_>, Vec<_>) =
            report.tests.iter().filter(|it| it.status == Status::Failed).partition(is_missing_file);
        let possible = report.max_score - missing.iter().map(|it| it.max_score).sum::<f64>();
        let mut text = format!(
            "{}he reference gets {} of {possible} points",
            if failed.is_empty() { "T" } else { "FAILED: t" },
            report.score
        );
        missing.iter().for_each(|item| _ = write!(text, ", without the {}", item.name));
        text += ".\n";
        failed.iter().for_each(|item| {
            _ = write!(text, "\n== {} ==\n\n{}\n", item.name, item.output.trim_end())
        });
        (text, failed.is_empty())
    }

    /// A paragraph for each test that the reference fails in another order or with another seed.
    fn unstable_tests(&self) -> io::Result<Vec<String>> {
        let usual = Variation::default();
        let orders = std::iter::once(Order::Backwards).chain((1..=SHUFFLES).map(Order::Shuffled));
        let orders = orders.map(|order| Variation { order, ..usual });
        let variations: Vec<_> =
            orders.chain((1..=SEEDS).map(|seed| Variation { seed, ..usual })).collect();
        let reports = in_parallel(&variations, self.jobs, |_, it| {
            self.grade(self.assignment, self.reference, *it)
        });
        let (mut told, mut paragraphs) = (Vec::new(), Vec::new());
        for (variation, report) in variations.iter().zip(reports) {
            let cause = if variation.seed == 0 {
                "when the tests run in another order"
            } else {
                "with another seed for its random numbers"
            };
            for item in self.tests(&report?).iter().filter(|it| it.status == Status::Failed) {
                if !told.contains(&item.name) {
                    told.push(item.name.clone());
                    paragraphs.push(format!(
                        "FAILED: the reference fails {} {cause}.\n\n{}\n\n",
                        item.name,
                        item.output.trim_end()
                    ));
                }
            }
        }
        Ok(paragraphs)
    }

    fn starters_tests(&self) -> io::Result<String> {
        let files = match starter::files(self.assignment, "student") {
            Ok(files) => files,
            Err(message) => return Ok(format!("No starter can be made.\n{message}")),
        };
        let report = self.grade(self.assignment, copy_of(&files)?.path(), Variation::default())?;
        let passed = self.tests(&report).iter().filter(|it| it.status == Status::Passed);
        let lines: Vec<_> = passed.map(|it| format!("  {}\n", it.name)).collect();
        Ok(match lines.len() {
            0 => "The starter passes no test.\n".into(),
            count => format!(
                "The starter passes {}, which give points for no work:\n{}",
                counted(count, "test"),
                lines.concat()
            ),
        })
    }

    /// `time` is what the reference takes for all the tests.
    fn uncaught_changes(&self, time: Duration) -> io::Result<String> {
        let (top, paths) = match self.reference.is_dir() {
            true => (self.reference, files_under(self.reference)),
            false => (folder_of(self.reference), vec![self.reference.to_owned()]),
        };
        let read = |path: &PathBuf| {
            let own = if self.reference.is_dir() {
                path.strip_prefix(top).unwrap_or(path).to_owned()
            } else {
                file_name(path).into()
            };
            Ok((
                own,
                text_of(path)
                    .ok()
                    .filter(|_| is_own_code(self.assignment, path))
                    .map_or_else(|| std::fs::read(path), |it| Ok(it.into_bytes()))?,
            ))
        };
        let files: Vec<(PathBuf, Vec<u8>)> = paths.iter().map(read).collect::<io::Result<_>>()?;
        let texts: Vec<_> = files.iter().map(|(_, bytes)| String::from_utf8_lossy(bytes)).collect();
        let code = texts
            .iter()
            .enumerate()
            .filter(|(index, _)| is_own_code(self.assignment, &paths[*index]));
        let all: Vec<_> = code.flat_map(|(index, text)| changes_in(index, text)).collect();
        let changes: Vec<_> = all.iter().step_by(all.len().div_ceil(MAX_CHANGES).max(1)).collect();

        // Many a change loops for ever, and need not be waited for long.
        let mut quick = self.assignment.clone();
        quick.spec.limits.time = quick.spec.limits.time.min(time * 3 + Duration::from_millis(300));
        quick.spec.style = None;
        let caught = in_parallel(&changes, self.jobs, |_, change| {
            let (mut files, mut text) = (files.clone(), texts[change.file].to_string());
            text.replace_range(change.range.clone(), &change.new);
            files[change.file].1 = text.into_bytes();
            let folder = copy_of(&files)?;
            let path = if self.reference.is_dir() {
                folder.path().to_owned()
            } else {
                folder.path().join(&files[0].0)
            };
            let report = self.grade(
                &quick,
                &path,
                Variation { ends_at_failure: true, ..Variation::default() },
            )?;
            Ok(self.tests(&report).iter().any(|it| it.status == Status::Failed))
        });
        let caught = caught.into_iter().collect::<io::Result<Vec<_>>>()?;
        let missed = changes.iter().zip(&caught).filter(|(_, is_caught)| !**is_caught);
        let lines = missed.map(|(Change { file, range, new }, _)| {
            let source = SourceFile::new("", &texts[*file]);
            let (line, column) = (source.line_at(range.start), source.column_at(range.start));
            let (old, whole) = (
                &texts[*file][range.clone()],
                texts[*file].lines().nth(line - 1).unwrap_or_default(),
            );
            format!(
                "  {}:{line}:{column}: `{old}` to `{new}`, in  {}\n",
                paths[*file].strip_prefix(".").unwrap_or(&paths[*file]).display(),
                whole.trim()
            )
        });
        let lines: Vec<_> = lines.collect();
        let sample = if changes.len() < all.len() {
            format!(" (a sample of {})", all.len())
        } else {
            String::new()
        };
        Ok(format!(
            "The tests catch {} of {} to the reference{sample}.{}\n{}",
            changes.len() - lines.len(),
            counted(changes.len(), "one-token change"),
            if lines.is_empty() {
                ""
            } else {
                " No test catches these, though some may change no answer:"
            },
            lines.concat()
        ))
    }
}

/// In the order of the text.
fn changes_in(file: usize, text: &str) -> Vec<Change> {
    let forms: Vec<Node> = Parser::new(text, 0).map_while(Result::ok).collect();
    let (mut changes, mut waiting) = (Vec::new(), Vec::from_iter(forms.iter().rev()));
    while let Some(node) = waiting.pop() {
        let is_idle = matches!(
            node.head(text),
            Some("comment" | "ns" | "require" | "use" | "println" | "prn")
        );
        if !node.is_form() || node.kind == Kind::Meta || is_idle {
            continue;
        }
        waiting.extend(node.forms().rev());
        let new = match (node.kind, node.text(text)) {
            (Kind::Number, "1") => Some("0".to_owned()),
            (Kind::Number, number) => {
                number.parse::<i32>().ok().map(|it| (i64::from(it) + 1).to_string())
            }
            (Kind::Symbol | Kind::Keyword, word) => {
                CHANGES.iter().find(|it| it.0 == word).map(|it| it.1.to_owned())
            }
            _ => None,
        };
        changes.extend(new.map(|new| Change { file, range: node.range.clone(), new }));
    }
    changes
}
