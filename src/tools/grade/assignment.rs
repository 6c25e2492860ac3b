//! The spec and the tests, read once for all submissions.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use crate::platform::Lookup;
use crate::tools::files::{file_name, is_source, lower_stem, text_of};
use crate::tools::spec::{Listed, Outline, Spec};

/// What a worker needs beside its values: the binary, and the stacks.
const WORKER_OVERHEAD: usize = 128 << 20;

/// All that is the same for every submission.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Assignment {
    pub(crate) spec: Spec,
    /// What holds where the spec is silent.
    pub(crate) usual: Outline,
    pub(crate) test_files: Vec<TestFile>,
    /// The tests, in order.
    pub(crate) roster: Vec<Listed>,
    /// What the tests ask of a submission.
    pub(crate) wanted: Wanted,
    /// The real paths of the test files, the reference and the spec.
    pub(crate) withheld: Vec<PathBuf>,
    /// What the instructor should know of the tests.
    #[serde(skip)]
    pub(crate) warnings: Vec<String>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct TestFile {
    pub(crate) name: String,
    pub(crate) text: String,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Wanted {
    /// By `require`.
    pub(crate) namespaces: Vec<String>,
    /// By `load-file`, without their folders.
    pub(crate) files: Vec<String>,
    /// The names that the tests use and do not define, without their namespaces.
    pub(crate) names: Vec<String>,
}

impl Assignment {
    /// The roster is still empty.
    pub(crate) fn read(spec: Spec, usual: Outline) -> Result<Assignment, String> {
        let read = |path: &PathBuf| Ok(TestFile { name: file_name(path), text: text_of(path)? });
        let test_files = spec.tests.files.iter().map(read).collect::<Result<_, String>>()?;
        let withheld = spec.tests.files.iter().chain(&spec.path);
        let withheld = withheld.filter_map(|path| path.real_path().ok()).collect();
        let (roster, wanted, warnings) = Default::default();
        Ok(Assignment { spec, usual, test_files, roster, wanted, withheld, warnings })
    }

    /// The paths without what a `*` brings along: the spec, the tests, and a file that belongs with
    /// another's code, such as its picture.
    pub(crate) fn submissions_among(&self, paths: &[PathBuf]) -> Vec<PathBuf> {
        let paths: Vec<_> = paths.iter().filter(|path| !self.withholds(path)).collect();
        let stem = |path: &Path| path.with_file_name(lower_stem(path));
        let stems: FxHashSet<_> =
            paths.iter().filter(|path| is_source(path)).map(|path| stem(path)).collect();
        let is_companion =
            |path: &Path| !is_source(path) && path.names_file() && stems.contains(&stem(path));
        paths.into_iter().filter(|path| !is_companion(path)).cloned().collect()
    }

    /// The names that a student is to define: those that the spec lists, or else that the tests use.
    pub(crate) fn names(&self) -> Vec<String> {
        match &self.spec.required[..] {
            [] => self.wanted.names.clone(),
            required => required.iter().map(|it| it.name.clone()).collect(),
        }
    }

    /// Whether this is the spec or a test file.
    pub(crate) fn withholds(&self, path: &Path) -> bool {
        path.real_path().is_ok_and(|path| self.withheld.contains(&path))
    }

    /// How many submissions the processors and the memory allow at once.
    #[cfg(feature = "cli")]
    pub(crate) fn room_for_jobs(&self) -> usize {
        let processors = std::thread::available_parallelism().map_or(1, usize::from);
        let each = self.spec.limits.memory.saturating_add(WORKER_OVERHEAD);
        crate::system::memory().map_or(processors, |bytes| processors.min(bytes / each).max(1))
    }
}
