//! The spec and the tests, read once for all submissions.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::spec::Spec;
use crate::tools::files::{self, file_name, is_source, lower_stem};
use crate::{source, system};

/// What a worker needs beside its values: the binary, and the stacks.
const WORKER_OVERHEAD: usize = 128 << 20;

/// All that is the same for every submission.
#[derive(Serialize, Deserialize)]
pub(crate) struct Assignment {
    pub(super) spec: Spec,
    pub(super) test_files: Vec<TestFile>,
    /// The tests' names, in order.
    pub(super) roster: Vec<String>,
    /// The real paths of the test files and the spec.
    pub(super) withheld: Vec<PathBuf>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct TestFile {
    pub(super) name: String,
    pub(super) text: String,
}

impl Assignment {
    /// The roster is still empty.
    pub(super) fn read(spec: Spec) -> Result<Assignment, String> {
        let mut test_files = Vec::new();
        for path in &spec.tests.files {
            let name = file_name(path);
            let (file, _) = source::decode(&name, &files::read(path)?)?;
            test_files.push(TestFile { name, text: file.text().to_owned() });
        }
        let withheld = spec.tests.files.iter().chain(&spec.path);
        let withheld = withheld.filter_map(|path| path.canonicalize().ok()).collect();
        Ok(Assignment { spec, test_files, roster: Vec::new(), withheld })
    }

    /// The paths without what a `*` brings along: the spec, the tests, and a file that belongs with
    /// another's code, such as its picture.
    pub(crate) fn submissions_among(&self, paths: &[PathBuf]) -> Vec<PathBuf> {
        let paths: Vec<_> = paths.iter().filter(|path| !self.withholds(path)).collect();
        let stem = |path: &Path| path.with_file_name(lower_stem(path));
        let stems: FxHashSet<_> =
            paths.iter().filter(|path| is_source(path)).map(|path| stem(path)).collect();
        let is_companion =
            |path: &Path| !is_source(path) && path.is_file() && stems.contains(&stem(path));
        paths.into_iter().filter(|path| !is_companion(path)).cloned().collect()
    }

    /// Whether this is the spec or a test file.
    pub(super) fn withholds(&self, path: &Path) -> bool {
        path.canonicalize().is_ok_and(|path| self.withheld.contains(&path))
    }

    /// How many submissions the processors and the memory allow at once.
    pub(crate) fn room_for_jobs(&self) -> usize {
        let processors = std::thread::available_parallelism().map_or(1, usize::from);
        // The tests and the submission each have the limit.
        let each = self.spec.limits.memory.saturating_mul(2).saturating_add(WORKER_OVERHEAD);
        system::memory().map_or(processors, |bytes| processors.min(bytes / each).max(1))
    }
}
