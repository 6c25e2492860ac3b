//! The little that most tools need to know of an assignment.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::Spec;
use super::pattern::fits;
use crate::tools::files::lower_name;

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Outline {
    /// Patterns for the name of the file that is handed in.
    pub(crate) solutions: Vec<String>,
    /// The names that a student is to define.
    pub(crate) required: Vec<String>,
    /// The names of the scripts that come with it, and that are no part of a solution.
    pub(crate) scripts: Vec<String>,
}

impl Outline {
    /// That of the handout in which the file or folder lies, or else this one.
    pub(crate) fn around(&self, path: &Path) -> Outline {
        let Some(spec) = Spec::path_around(path).and_then(|it| Spec::read(&it).ok()) else {
            return self.clone();
        };
        let bare = |name: &str| name.split_once('/').map_or(name, |it| it.1).to_owned();
        let required = spec.required.iter().map(|it| bare(&it.name)).collect();
        Outline { solutions: spec.code.into_iter().collect(), required, scripts: Vec::new() }
    }

    pub(crate) fn is_solution(&self, file: &Path) -> bool {
        self.solutions.iter().any(|pattern| fits(&pattern.to_lowercase(), &lower_name(file)))
    }

    pub(crate) fn requires(&self, name: &str) -> bool {
        self.required.iter().any(|required| required == name)
    }
}
