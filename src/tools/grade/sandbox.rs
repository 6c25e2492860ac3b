//! The host of a submission: it may read its own files, and do nothing else to the world.

use std::cell::{Cell, RefCell};
use std::fs::Metadata;
use std::io;
use std::path::{Component, Path, PathBuf};
use std::rc::Rc;

use super::assignment::Assignment;
use super::spec::Limits;
use crate::eval::host::denied;
use crate::eval::{Host, Interpreter, Stream, Warning};
use crate::tools::files::is_source;
use crate::value::Result;
use crate::{library, report, source, system};

/// Far beyond what the JVM's stack holds, and small enough for a container.
const MAX_DEPTH: usize = 50_000;
const MAX_WARNINGS: usize = 5;

/// An interpreter within the limits, and without the native queens functions.
pub(super) fn interpreter(host: Rc<dyn Host>, limits: &Limits) -> Result<Rc<Interpreter>> {
    let mut parts = library::parts();
    parts.retain(|part| !matches!(part.namespace(), "queens" | "plot"));
    let lisp = Interpreter::new(parts, host)?;
    lisp.budget.limit_memory(limits.memory);
    lisp.budget.max_depth.set(MAX_DEPTH);
    Ok(lisp)
}

pub(super) struct Sandbox {
    assignment: Rc<Assignment>,
    /// The real path of the submission's folder, or of its one file.
    root: PathBuf,
    /// Where relative paths start.
    base: PathBuf,
    printed: RefCell<String>,
    has_printed_more: Cell<bool>,
    pub(super) warnings: RefCell<Vec<String>>,
    /// The source files that have been read, by the names that were used.
    pub(super) sources: RefCell<Vec<PathBuf>>,
}

impl Sandbox {
    pub(super) fn new(assignment: Rc<Assignment>, root: PathBuf, base: PathBuf) -> Sandbox {
        let (printed, has_printed_more, warnings, sources) = Default::default();
        Sandbox { assignment, root, base, printed, has_printed_more, warnings, sources }
    }

    /// What has been printed since this was last called, as far as the limit.
    pub(super) fn take_printed(&self) -> String {
        let more = if self.has_printed_more.take() { "\n(the rest is left out)" } else { "" };
        self.printed.take() + more
    }

    /// The real path, with links followed, if it is the submission's own.
    fn admit(&self, path: &Path) -> io::Result<PathBuf> {
        let stays_below =
            path.components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir));
        match self.base.join(path).canonicalize() {
            Ok(real)
                if real.starts_with(&self.root) && !self.assignment.withheld.contains(&real) =>
            {
                Ok(real)
            }
            // Whether a file exists elsewhere is none of its business.
            Err(error) if stays_below && self.root.is_dir() => Err(error),
            _ => Err(refusal()),
        }
    }

    fn is_copy_of_tests(&self, bytes: &[u8]) -> bool {
        source::decode("", bytes).is_ok_and(|(file, _)| {
            self.assignment.test_files.iter().any(|tests| tests.text == file.text())
        })
    }
}

fn refusal() -> io::Error {
    denied("read files but its own")
}

impl Host for Sandbox {
    /// Printing too much costs nothing, as a forgotten `println` is no wrong answer.
    fn write(&self, _: Stream, text: &str) -> io::Result<()> {
        let mut printed = self.printed.borrow_mut();
        let room = if self.has_printed_more.get() {
            0
        } else {
            self.assignment.spec.limits.output.saturating_sub(printed.len())
        };
        printed.push_str(&text[..text.floor_char_boundary(room)]);
        self.has_printed_more.set(self.has_printed_more.get() || text.len() > room);
        Ok(())
    }

    fn read_file(&self, path: &Path) -> io::Result<Vec<u8>> {
        let real = self.admit(path)?;
        // A pipe would never answer.
        if !real.is_file() {
            return Err(if real.is_dir() { io::ErrorKind::IsADirectory.into() } else { refusal() });
        }
        let bytes = system::read_file(&real)?;
        if self.is_copy_of_tests(&bytes) {
            return Err(refusal());
        }
        let mut sources = self.sources.borrow_mut();
        let is_same = |known: &PathBuf| self.admit(known).is_ok_and(|known| known == real);
        if is_source(path) && !sources.iter().any(is_same) {
            sources.push(path.to_owned());
        }
        Ok(bytes)
    }

    fn metadata(&self, path: &Path) -> io::Result<Metadata> {
        self.admit(path)?.metadata()
    }

    fn list_folder(&self, path: &Path) -> io::Result<Vec<PathBuf>> {
        let inside = system::list_folder(&self.admit(path)?)?;
        let named = inside.iter().filter_map(|entry| Some(path.join(entry.file_name()?)));
        Ok(named.filter(|entry| self.admit(entry).is_ok()).collect())
    }

    /// An exit is an error that the submission cannot catch. It ends no process.
    fn may_exit(&self) -> bool {
        true
    }

    fn warn(&self, warning: &Warning) {
        let (mut warnings, text) =
            (self.warnings.borrow_mut(), report::render_warning(warning, false));
        if warnings.len() < MAX_WARNINGS && !warnings.contains(&text) {
            warnings.push(text);
        }
    }
}
