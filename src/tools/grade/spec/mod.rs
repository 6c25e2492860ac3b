//! The spec of an assignment: what is marked, for how many points, and within which limits.

mod edn;

use std::path::{Component, Path, PathBuf};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::assignment::Listed;
use crate::report::Diagnostic;
use crate::source;
use crate::tools::files::{self, folder_of};
use crate::tools::testing::engine::{DEFAULT_DEPTH, DEFAULT_TIME};
use edn::{Datum, Outcome};

const VERSION: f64 = 1.0;

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Spec {
    pub(super) path: Option<PathBuf>,
    /// The name of the file to load from a student's folder.
    pub(super) code: Option<String>,
    pub(super) tests: Tests,
    /// The files that submissions may require and read.
    pub(super) provided: Vec<Provided>,
    pub(super) required: Vec<Required>,
    pub(super) forbidden: Forbidden,
    pub(super) files: Vec<RequiredFile>,
    pub(super) style: Option<Style>,
    pub(crate) limits: Limits,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Tests {
    pub(super) files: Vec<PathBuf>,
    /// Shared out by weight. Without it, the weights are the points.
    pub(super) points: Option<f64>,
    visibility: Visibility,
    weights: Vec<(String, f64)>,
    visibilities: Vec<(String, Visibility)>,
    /// Each name in those two, with the error for its being no test's.
    #[serde(skip)]
    mentions: Vec<(String, String)>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Provided {
    /// From the spec's folder, and so from a submission's.
    pub(super) path: PathBuf,
    pub(super) real: PathBuf,
}

/// When Gradescope shows a test to the student.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Visibility {
    #[default]
    Visible,
    Hidden,
    AfterDueDate,
    AfterPublished,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Required {
    pub(super) name: String,
    pub(super) arities: Vec<usize>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Forbidden {
    pub(super) forms: Vec<String>,
    pub(super) names: Vec<String>,
    pub(super) penalty: f64,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct RequiredFile {
    pub(super) name: String,
    pub(super) is_png: bool,
    pub(super) points: f64,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Style {
    pub(super) points: f64,
    pub(super) per_finding: f64,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Limits {
    /// For loading, and for each test.
    pub(crate) time: Duration,
    pub(crate) memory: usize,
    pub(crate) depth: usize,
    /// How many bytes of what is printed are kept, for each test.
    pub(super) output: usize,
}

impl Default for Limits {
    fn default() -> Limits {
        Limits { time: DEFAULT_TIME, memory: 256 << 20, depth: DEFAULT_DEPTH, output: 2 << 10 }
    }
}

impl Tests {
    pub(super) fn weight(&self, test: &Listed) -> f64 {
        entry_for(test, &self.weights).unwrap_or(1.0)
    }

    pub(super) fn visibility(&self, test: &Listed) -> Visibility {
        entry_for(test, &self.visibilities).unwrap_or(self.visibility)
    }
}

/// A full name comes before a bare one.
fn entry_for<T: Copy>(test: &Listed, entries: &[(String, T)]) -> Option<T> {
    let fitting = entries.iter().filter(|(name, _)| test.is_called(name));
    fitting.max_by_key(|(name, _)| name.len()).map(|(_, value)| *value)
}

impl Spec {
    /// A point for each test, and nothing else.
    pub(crate) fn of_tests(files: Vec<PathBuf>) -> Spec {
        Spec { tests: Tests { files, ..Tests::default() }, ..Spec::default() }
    }

    /// An error is a whole message.
    pub(crate) fn read(path: &Path) -> Result<Spec, String> {
        let name = path.to_string_lossy();
        let spec = files::read(path).map_err(Diagnostic::new).and_then(|bytes| {
            let (file, _) = source::decode(&name, &bytes).map_err(Diagnostic::new)?;
            spec(Datum { node: &edn::parse(&file)?, file: &file }, path)
        });
        spec.map_err(|mistake| mistake.render_error(false))
    }

    pub(super) fn check_names(&self, roster: &[Listed]) -> Result<(), String> {
        match self
            .tests
            .mentions
            .iter()
            .find(|(name, _)| !roster.iter().any(|it| it.is_called(name)))
        {
            Some((name, error)) => {
                let nearest = roster
                    .iter()
                    .map(|it| &it.label)
                    .min_by_key(|known| strsim::osa_distance(known, name));
                Err(format!("{error}hint: the nearest name is `{}`.\n", nearest.unwrap_or(name)))
            }
            None => Ok(()),
        }
    }
}

fn spec(datum: Datum<'_>, path: &Path) -> Outcome<Spec> {
    // A later version may have other keys, so this comes first.
    let version = datum.entries()?.into_iter().find(|(key, _)| key.text() == ":version");
    let (_, version) =
        version.ok_or_else(|| datum.mistake("the spec has no :version").hint("add :version 1."))?;
    if version.number()? != VERSION {
        return Err(
            version.mistake(format!("this falken reads only version {VERSION} of the spec"))
        );
    }
    let [_, code, tests, provided, required, forbidden, files, style, limits] = datum.fields([
        "version",
        "code",
        "tests",
        "provided",
        "required",
        "forbidden",
        "files",
        "style",
        "limits",
    ])?;
    let required = required.map_or(Ok(Vec::new()), Datum::entries)?;
    Ok(Spec {
        path: Some(path.to_owned()),
        code: code.map(Datum::string).transpose()?,
        tests: self::tests(datum.needs("tests", tests)?, folder_of(path))?,
        provided: each(provided, |name| self::provided(name, folder_of(path)))?.concat(),
        required: required.into_iter().map(self::required).collect::<Outcome<_>>()?,
        forbidden: forbidden.map(self::forbidden).transpose()?.unwrap_or_default(),
        files: each(files, file)?,
        style: style.map(self::style).transpose()?,
        limits: limits.map(self::limits).transpose()?.unwrap_or_default(),
    })
}

fn each<'a, T>(
    vector: Option<Datum<'a>>,
    read: impl FnMut(Datum<'a>) -> Outcome<T>,
) -> Outcome<Vec<T>> {
    vector.map_or(Ok(Vec::new()), Datum::items)?.into_iter().map(read).collect()
}

fn tests(datum: Datum<'_>, folder: &Path) -> Outcome<Tests> {
    let [files, points, usual, weights, visibilities] =
        datum.fields(["files", "points", "visibility", "weights", "visibilities"])?;
    let files = each(Some(datum.needs("files", files)?), |name| {
        let path = folder.join(name.string()?);
        if path.is_file() {
            Ok(path)
        } else {
            Err(name.mistake(format!("there is no file {}", path.display())))
        }
    })?;
    let mut mentions = Vec::new();
    Ok(Tests {
        files,
        points: points.map(Datum::number).transpose()?,
        visibility: usual.map(visibility).transpose()?.unwrap_or_default(),
        weights: by_test(weights, Datum::number, &mut mentions)?,
        visibilities: by_test(visibilities, visibility, &mut mentions)?,
        mentions,
    })
}

/// A file, or all those in a folder.
fn provided(name: Datum<'_>, folder: &Path) -> Outcome<Vec<Provided>> {
    let written = PathBuf::from(name.string()?.replace('\\', "/"));
    if !written.components().all(|it| matches!(it, Component::Normal(_) | Component::CurDir)) {
        return Err(name.mistake("a provided file must lie in or below the spec's folder"));
    }
    let missing = |_| name.mistake(format!("there is no file {}", folder.join(&written).display()));
    let top = folder.join(&written).canonicalize().map_err(missing)?;
    let files = if top.is_dir() { files::files_under(&top) } else { vec![top.clone()] };
    let placed = files.into_iter().map(|real| {
        let below = real.strip_prefix(&top).into_iter().flat_map(Path::components);
        let path =
            written.components().chain(below).filter(|it| *it != Component::CurDir).collect();
        Provided { path, real }
    });
    Ok(placed.collect())
}

fn by_test<'a, T>(
    map: Option<Datum<'a>>,
    read: fn(Datum<'a>) -> Outcome<T>,
    mentions: &mut Vec<(String, String)>,
) -> Outcome<Vec<(String, T)>> {
    let entries = map.map_or(Ok(Vec::new()), Datum::entries)?.into_iter().map(|(key, value)| {
        let name = key.name()?;
        let error = key.mistake(format!("there is no test called `{name}`")).render_error(false);
        mentions.push((name.clone(), error));
        Ok((name, read(value)?))
    });
    entries.collect()
}

fn visibility(datum: Datum<'_>) -> Outcome<Visibility> {
    use Visibility::{AfterDueDate, AfterPublished, Hidden, Visible};
    let choice = datum.one_of(&["visible", "hidden", "after-due-date", "after-published"])?;
    Ok([Visible, Hidden, AfterDueDate, AfterPublished][choice])
}

fn required((name, arities): (Datum<'_>, Datum<'_>)) -> Outcome<Required> {
    let arity = |datum: Datum<'_>| {
        let count = datum.text().parse::<u8>().map(usize::from);
        count.map_err(|_| datum.is_not("a number of arguments, such as 2"))
    };
    Ok(Required { name: name.name()?, arities: each(Some(arities), arity)? })
}

fn forbidden(datum: Datum<'_>) -> Outcome<Forbidden> {
    let [forms, names, penalty] = datum.fields(["forms", "names", "penalty"])?;
    let penalty = penalty.map_or(Ok(0.0), Datum::number)?;
    Ok(Forbidden { forms: each(forms, Datum::name)?, names: each(names, Datum::name)?, penalty })
}

fn file(datum: Datum<'_>) -> Outcome<RequiredFile> {
    let [name, format, points] = datum.fields(["name", "format", "points"])?;
    Ok(RequiredFile {
        name: datum.needs("name", name)?.string()?,
        is_png: format.map(|format| format.one_of(&["png"])).transpose()?.is_some(),
        points: points.map_or(Ok(0.0), Datum::number)?,
    })
}

fn style(datum: Datum<'_>) -> Outcome<Style> {
    let [points, per_finding] = datum.fields(["points", "per-finding"])?;
    let per_finding = per_finding.map_or(Ok(1.0), Datum::number)?;
    Ok(Style { points: datum.needs("points", points)?.number()?, per_finding })
}

fn limits(datum: Datum<'_>) -> Outcome<Limits> {
    let [seconds, memory, output, depth] =
        datum.fields(["seconds", "memory-mb", "output-kb", "depth"])?;
    let positive = |datum: Datum<'_>| match datum.number()? {
        0.0 => Err(datum.is_not("a number above 0")),
        number => Ok(number),
    };
    let (seconds, memory) = (seconds.map(positive).transpose()?, memory.map(positive).transpose()?);
    let (output, usual) = (output.map(Datum::number).transpose()?, Limits::default());
    Ok(Limits {
        time: seconds.map_or(usual.time, Duration::from_secs_f64),
        memory: memory.map_or(usual.memory, |megabytes| (megabytes.max(1.0) * 1048576.0) as usize),
        depth: depth
            .map(positive)
            .transpose()?
            .map_or(usual.depth, |levels| (levels as usize).max(100)),
        output: output.map_or(usual.output, |kilobytes| (kilobytes * 1024.0) as usize),
    })
}
