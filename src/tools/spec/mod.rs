//! The spec of an assignment: what is marked, for how many points, and within which limits.

mod edn;
mod outline;
pub(crate) mod pattern;
mod read;

use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::platform::Lookup;
use crate::report::Diagnostic;
use crate::source;
use crate::tools::files::{self, file_name, folder_of};
use crate::tools::libraries::Library;
use edn::Datum;
pub(crate) use outline::Outline;

/// The spec that commands find by themselves, as in a handout.
pub(crate) const FILE_NAME: &str = "assignment.edn";
/// How many folders above a file its spec is looked for.
const MAX_ABOVE: usize = 4;

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Spec {
    pub(crate) path: Option<PathBuf>,
    pub(crate) title: Option<String>,
    /// The instructor's solution: a file or a project.
    pub(crate) reference: Option<PathBuf>,
    /// The recorded calls and answers that a handout has in its place.
    pub(crate) answers: Option<PathBuf>,
    /// The name of the file to load from a student's folder.
    pub(crate) code: Option<String>,
    pub(crate) tests: Tests,
    /// The files that submissions may require and read.
    pub(crate) provided: Vec<Provided>,
    pub(crate) libraries: Vec<Library>,
    /// What is in their jars, which submissions may require and read too.
    pub(crate) library_files: Vec<Provided>,
    pub(crate) required: Vec<Required>,
    pub(crate) forbidden: Forbidden,
    pub(crate) files: Vec<RequiredFile>,
    pub(crate) style: Option<Style>,
    pub(crate) limits: Limits,
    pub(crate) late: Option<Late>,
    pub(crate) handout: Handout,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Late {
    pub(crate) penalty: f64,
    /// Of the points that were earned.
    pub(crate) percent: f64,
    /// In seconds since 1970.
    pub(crate) due: Option<i64>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Handout {
    /// For the README: Markdown, or the name of a file of it.
    pub(crate) text: Option<String>,
    /// For the top of the starter.
    pub(crate) comment: Option<String>,
    /// The reference's definitions that students get whole.
    pub(crate) keep: Vec<String>,
    /// Tests that earn no marks, from the spec's folder.
    pub(crate) tests: Vec<PathBuf>,
    /// Other files, from the spec's folder.
    pub(crate) files: Vec<PathBuf>,
    pub(crate) has_answers: bool,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Tests {
    pub(crate) files: Vec<PathBuf>,
    /// Those of them that students get.
    pub(crate) public: Vec<PathBuf>,
    /// Shared out by weight. Without it, the weights are the points.
    pub(crate) points: Option<f64>,
    visibility: Visibility,
    weights: Vec<(String, f64)>,
    visibilities: Vec<(String, Visibility)>,
    /// Each name in those two, with the error for its being no test's.
    #[serde(skip)]
    mentions: Vec<(String, String)>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Provided {
    /// From the spec's folder, and so from a submission's.
    pub(crate) path: PathBuf,
    pub(crate) real: PathBuf,
}

/// When Gradescope shows a test to the student.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Visibility {
    #[default]
    Visible,
    Hidden,
    AfterDueDate,
    AfterPublished,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Required {
    pub(crate) name: String,
    pub(crate) arities: Vec<usize>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Forbidden {
    pub(crate) forms: Vec<String>,
    pub(crate) names: Vec<String>,
    pub(crate) penalty: f64,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct RequiredFile {
    pub(crate) name: String,
    pub(crate) is_png: bool,
    pub(crate) points: f64,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Style {
    pub(crate) points: f64,
    pub(crate) per_finding: f64,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Limits {
    /// For loading, and for each test.
    pub(crate) time: Duration,
    pub(crate) memory: usize,
    pub(crate) depth: usize,
    /// How many bytes of what is printed are kept, for each test.
    pub(crate) output: usize,
}

impl Default for Limits {
    fn default() -> Limits {
        // The JVM overflows at about 5,500 levels of the simplest function.
        Limits { time: Duration::from_secs(5), memory: 256 << 20, depth: 8000, output: 2 << 10 }
    }
}

/// A test in the roster.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Listed {
    pub(crate) full_name: String,
    /// Its name in reports: with the namespace only if another test has the same name.
    pub(crate) label: String,
    /// The index of its file.
    pub(crate) file: usize,
}

impl Listed {
    /// Whether a spec means this test by `name`.
    pub(crate) fn is_called(&self, name: &str) -> bool {
        self.full_name == name || self.full_name.split_once('/').is_some_and(|it| it.1 == name)
    }
}

impl Tests {
    /// Whether the spec hides this very test, and not just all that it does not name.
    pub(crate) fn hides_by_name(&self, test: &Listed) -> bool {
        entry_for(test, &self.visibilities).is_some_and(|it| it != Visibility::Visible)
    }

    pub(crate) fn weight(&self, test: &Listed) -> f64 {
        entry_for(test, &self.weights).unwrap_or(1.0)
    }

    pub(crate) fn visibility(&self, test: &Listed) -> Visibility {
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
            read::spec(Datum { node: &edn::parse(&file)?, file: &file }, path)
        });
        spec.map_err(|mistake| mistake.render_error(false))
    }

    /// The `assignment.edn` in or above this file or folder.
    pub(crate) fn path_around(path: &Path) -> Option<PathBuf> {
        let start = if path.names_folder() { path } else { folder_of(path) };
        let above = std::iter::successors(Some(start.to_owned()), |folder| Some(folder.join("..")));
        let found =
            above.take(MAX_ABOVE + 1).map(|it| it.join(FILE_NAME)).find(|it| it.names_file())?;
        Some(found.strip_prefix(".").unwrap_or(&found).to_owned())
    }

    pub(crate) fn folder(&self) -> &Path {
        self.path.as_deref().map_or(Path::new("."), folder_of)
    }

    /// Its `:title`, or else the name of its folder.
    pub(crate) fn name(&self) -> String {
        let folder = || file_name(&self.folder().real_path().unwrap_or(self.folder().to_owned()));
        self.title.clone().unwrap_or_else(folder)
    }

    /// The reference solution, for a command that needs one. An error is a sentence and a hint.
    pub(crate) fn needs_reference(&self) -> Result<&Path, String> {
        match &self.reference {
            Some(path) if path.names_anything() => Ok(path),
            Some(path) => Err(format!(
                "the spec's :reference is {}, and there is no such file",
                path.display()
            )),
            None => {
                Err("the spec names no reference solution\nhint: add :reference \"solution.clj\"."
                    .into())
            }
        }
    }

    /// All that lies over each submission.
    pub(crate) fn overlaid(&self) -> impl Iterator<Item = &Provided> {
        self.provided.iter().chain(&self.library_files)
    }

    /// The student's own source files in a handout: all but the tests and what was provided.
    pub(crate) fn own_files(&self) -> Vec<PathBuf> {
        let is_among = |file: &Path, others: &mut dyn Iterator<Item = &PathBuf>| {
            others
                .filter_map(|it| it.real_path().ok())
                .any(|it| file.real_path().is_ok_and(|real| real == it))
        };
        if let Some(reference) = self.reference.as_ref().filter(|it| it.names_file()) {
            return vec![reference.strip_prefix(".").unwrap_or(reference).to_owned()];
        }
        let mut files = files::files_under(self.folder());
        files.retain(|file| {
            let others = &mut self.provided.iter().map(|it| &it.real).chain(&self.tests.files);
            let is_own = match &self.code {
                Some(code) => pattern::fits(&code.to_lowercase(), &files::lower_name(file)),
                None => Path::new(".")
                    .join(file)
                    .starts_with(Path::new(".").join(self.folder()).join("src")),
            };
            is_own && files::is_source(file) && !is_among(file, others)
        });
        files
    }

    pub(crate) fn check_names(&self, roster: &[Listed]) -> Result<(), String> {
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
