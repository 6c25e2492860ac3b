//! An assignment as the playground reads it: its handout, and what the page must know about that.
//!
//! Invariant: it holds no more than the handout does, besides the libraries that the spec names.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde::{Deserialize, Serialize};

use super::grade::Assignment;
use super::grade::supervisor::Workplace;
use super::handout::{self, ANSWERS_FILE, PLACEHOLDER, readme, slashed, starter};
use super::libraries::BUNDLED;
use super::project::is_build_file;
use super::{spec, why};

/// A file's bytes, in JSON.
#[derive(Serialize, Deserialize)]
#[serde(untagged)]
pub(crate) enum Contents {
    Text(String),
    Bytes { base64: String },
}

impl Contents {
    pub(crate) fn of(bytes: Vec<u8>) -> Contents {
        let encoded = |bytes| Contents::Bytes { base64: STANDARD.encode(bytes) };
        String::from_utf8(bytes).map_or_else(|it| encoded(it.into_bytes()), Contents::Text)
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Activity {
    /// What a student's work is kept under.
    id: String,
    kind: &'static str,
    pub(crate) title: String,
    /// Markdown.
    text: String,
    files: BTreeMap<String, Contents>,
    /// The student's own files.
    code: Vec<String>,
    /// Those that only falken reads.
    unlisted: Vec<String>,
    /// Those of which the grader has its own.
    provided: Vec<String>,
    /// The patterns of the names of what is handed in besides the code.
    hand_in: Vec<String>,
    has_boards: bool,
}

/// With `has_boards`, it is the N-queens assignment. An error is a whole message.
pub(crate) fn activity(
    assignment: &Assignment,
    has_boards: bool,
    worker: Workplace,
) -> Result<Activity, String> {
    let (spec, failure) = (&assignment.spec, |reason: String| format!("error: {reason}\n"));
    // The command has a reference for N-queens built in. The page must do with its answers.
    let record = || why::record(&handout::public_part(assignment)?, worker).map_err(failure);
    let answers = (spec.handout.has_answers || has_boards).then(record).transpose()?;
    let mut files = handout::make(assignment, PLACEHOLDER, answers)?;
    files.extend(handout::libraries(spec)?);
    let code: Vec<PathBuf> =
        starter::files(assignment, PLACEHOLDER)?.into_iter().map(|(path, _)| path).collect();
    let is_unlisted = |path: &&PathBuf| {
        ["README.md", spec::FILE_NAME, ANSWERS_FILE].iter().any(|it| *path == Path::new(it))
            || path.starts_with(BUNDLED)
            || is_build_file(path)
            || *path == Path::new("deps.edn")
    };
    Ok(Activity {
        id: spec.name(),
        kind: "assignment",
        title: spec.name(),
        text: format!("{}\n\n{}", readme::task(spec).map_err(failure)?, readme::rules(spec, &code)),
        code: code.iter().map(|it| slashed(it)).collect(),
        unlisted: files.iter().map(|it| &it.0).filter(is_unlisted).map(|it| slashed(it)).collect(),
        provided: spec.provided.iter().map(|it| slashed(&it.path)).collect(),
        hand_in: spec.files.iter().map(|it| it.name.clone()).collect(),
        files: files.into_iter().map(|(path, it)| (slashed(&path), Contents::of(it))).collect(),
        has_boards,
    })
}
