//! One student's work, ready to be graded.

use std::path::{Path, PathBuf};

use serde::Serialize;

#[derive(Clone, Default)]
pub(crate) struct Entry {
    /// The file or folder to grade, which may be an unpacked copy.
    pub(crate) path: PathBuf,
    /// The code as the instructor knows it.
    pub(crate) shown: PathBuf,
    pub(crate) student: Student,
    /// Why it cannot be graded.
    pub(crate) problem: Option<String>,
}

/// What the platform has told of the student.
#[derive(Clone, Default, Serialize)]
pub(crate) struct Student {
    pub(crate) name: Option<String>,
    pub(crate) id: Option<String>,
    pub(crate) late: Option<bool>,
    /// Whose id it is.
    #[serde(skip)]
    pub(crate) platform: Option<Platform>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Platform {
    Canvas,
    Moodle,
    Gradescope,
    GitHub,
}

impl Entry {
    pub(crate) fn of(path: &Path) -> Entry {
        Entry { path: path.to_owned(), shown: path.to_owned(), ..Entry::default() }
    }
}
