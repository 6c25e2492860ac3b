//! What the page can ask of falken. `web/src/engine/protocol.ts` has the same requests, with the
//! shapes of their answers.
//!
//! The worker's script puts a request in a buffer, as JSON, and calls `falken_serve`. All that
//! follows from it goes back through [`page::tell`], and the last of that is the answer.

mod editing;
mod host;
mod judging;
mod page;
mod running;
mod stepping;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde::Deserialize;
use serde_json::{Value as Json, json};

use crate::platform::{Heap, files, stack};
use crate::tools::handout::slashed;
use crate::tools::site::Contents;
use crate::{Metered, eval};

#[global_allocator]
static ALLOCATOR: Metered<Heap> = Metered(Heap);

/// An error is a whole message.
type Answer = Result<Json, String>;

#[derive(Deserialize)]
struct Envelope {
    request: Request,
    /// What has changed since the last request. A file with no contents is gone.
    files: BTreeMap<PathBuf, Option<Contents>>,
    seed: u32,
}

/// Offsets count UTF-16 units, as the editor's do.
#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
enum Request {
    Run { load: Vec<PathBuf> },
    Evaluate { text: String, width: usize },
    EvaluateAt { file: PathBuf, offset: usize, width: usize },
    Query { load: Vec<PathBuf>, text: String },
    Step { load: Vec<PathBuf>, text: String, width: usize },
    Check { file: PathBuf },
    Format { file: PathBuf },
    Graph { file: PathBuf },
    Complete { file: PathBuf, prefix: String },
    Describe { file: PathBuf, name: String },
    Decode { file: PathBuf },
    Vocabulary,
    Test,
    Why,
    HandIn,
    Activity { spec: PathBuf },
}

#[unsafe(no_mangle)]
extern "C" fn falken_serve() {
    stack::begin_stretch();
    let _watch = page::watch_for_stop();
    let envelope = serde_json::from_slice(&page::take_buffer());
    let answer = envelope.map_err(|it| format!("error: {it}\n")).and_then(serve);
    let file = |path: PathBuf| (slashed(&path), json!(files::read(&path).ok().map(Contents::of)));
    let written: serde_json::Map<_, _> = files::take_changes().into_iter().map(file).collect();
    page::tell(&match answer {
        Ok(answer) => json!({"kind": "answer", "answer": answer, "written": written}),
        Err(text) => json!({"kind": "refusal", "text": text}),
    });
}

fn serve(Envelope { request, files, seed }: Envelope) -> Answer {
    fastrand::seed(seed.into());
    // What is gone goes first, since a folder may take a file's place.
    let (gone, kept): (Vec<_>, Vec<_>) = files.into_iter().partition(|it| it.1.is_none());
    gone.into_iter().chain(kept).try_for_each(|(path, contents)| store(&path, contents))?;
    files::take_changes();
    crate::platform::take_shortfall();
    match request {
        Request::Run { load } => running::run(&load),
        Request::Evaluate { text, width } => running::evaluate(&text, width),
        Request::EvaluateAt { file, offset, width } => running::evaluate_at(&file, offset, width),
        Request::Query { load, text } => stepping::query(&load, &text),
        Request::Step { load, text, width } => stepping::step(&load, &text, width),
        Request::Check { file } => editing::check(&file),
        Request::Format { file } => editing::format(&file),
        Request::Graph { file } => editing::graph(&file),
        Request::Complete { file, prefix } => editing::complete(&file, &prefix),
        Request::Describe { file, name } => editing::describe(&file, &name),
        Request::Decode { file } => Ok(editing::source(&file)?.text().into()),
        Request::Vocabulary => editing::vocabulary(),
        Request::Test => judging::test(),
        Request::Why => judging::why(),
        Request::HandIn => judging::hand_in(),
        Request::Activity { spec } => judging::activity(&spec),
    }
}

fn store(path: &Path, contents: Option<Contents>) -> Result<(), String> {
    let bytes = match contents {
        None => return Ok(_ = files::delete(path)),
        Some(Contents::Text(text)) => text.into_bytes(),
        Some(Contents::Bytes { base64 }) => STANDARD.decode(base64).map_err(sentence)?,
    };
    let stored = path.parent().map_or(Ok(()), files::create_folders);
    stored.and_then(|()| files::replace_file(path, &bytes)).map_err(|cause| {
        sentence(format!("cannot keep {}: {}", path.display(), eval::host::reason(&cause)))
    })
}

/// Makes a whole message of a sentence.
fn sentence(text: impl std::fmt::Display) -> String {
    format!("error: {text}\n")
}
