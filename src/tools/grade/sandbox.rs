//! The host of a submission: it may read its own files and those that are provided. What it writes
//! stays in memory.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::io::{self, ErrorKind};
use std::path::{Component, Path, PathBuf};
use std::rc::Rc;

use super::assignment::Assignment;
use super::submission::Code;
use crate::eval::host::denied;
use crate::eval::{FileInfo, Host, Stream, Warning};
use crate::platform;
use crate::platform::Lookup;
use crate::tools::files::{self, folder_of, is_source};
use crate::value::scrutiny::{self, Doubt};
use crate::{report, source, system};

const MAX_WARNINGS: usize = 5;
/// The limits on what is written, in all.
const MAX_WRITTEN_BYTES: usize = 32 << 20;
const MAX_WRITTEN_FILES: usize = 1000;
const TEMPORARY: &str = "/tmp";

pub(super) struct Sandbox {
    assignment: Rc<Assignment>,
    /// The real path of the submission's folder, or of its one file.
    root: RefCell<Option<PathBuf>>,
    /// Where relative paths start.
    base: RefCell<PathBuf>,
    /// By whole path. A folder has no bytes.
    written: RefCell<BTreeMap<PathBuf, Option<Vec<u8>>>>,
    printed: RefCell<String>,
    has_printed_more: Cell<bool>,
    pub(super) warnings: RefCell<Vec<String>>,
    pub(super) instructors_warnings: RefCell<Vec<String>>,
    /// The submission's source files that have been read, by the names that were used.
    pub(super) sources: RefCell<Vec<PathBuf>>,
}

impl Sandbox {
    pub(super) fn new(assignment: Rc<Assignment>, code: Option<&Code>) -> Sandbox {
        Sandbox {
            assignment,
            root: RefCell::new(code.map(|code| code.root.clone().into())),
            base: RefCell::new(code.map_or("/submission".into(), |code| code.base.clone().into())),
            written: RefCell::default(),
            printed: RefCell::default(),
            has_printed_more: Cell::new(false),
            warnings: RefCell::default(),
            instructors_warnings: RefCell::default(),
            sources: RefCell::default(),
        }
    }

    pub(super) fn change_to(&self, code: &Code) {
        self.root.replace(Some(code.root.clone().into()));
        self.base.replace(code.base.clone().into());
    }

    fn base(&self) -> PathBuf {
        self.base.borrow().clone()
    }

    /// What has been printed since this was last called, as far as the limit.
    pub(super) fn take_printed(&self) -> String {
        let more = if self.has_printed_more.take() { "\n(the rest is left out)" } else { "" };
        self.printed.take() + more
    }

    /// The whole path, without `.` and `..`. It asks the disk nothing.
    fn place(&self, path: &Path) -> PathBuf {
        let mut place = PathBuf::new();
        for part in self.base().join(path).components() {
            if part == Component::ParentDir { _ = place.pop() } else { place.push(part) }
        }
        place
    }

    /// The instructor's file that lies over this path.
    pub(super) fn provided(&self, path: &Path) -> Option<&Path> {
        let place = self.place(path);
        let mut files = self.assignment.spec.overlaid();
        files.find(|file| self.base().join(&file.path) == place).map(|file| &*file.real)
    }

    /// What the tests find at this path in the instructor's folder. Code is no data: a test may
    /// pass on a path of the submission's choosing.
    pub(super) fn instructors_data(&self, path: &Path) -> Option<Vec<u8>> {
        let spec = &self.assignment.spec;
        let folders =
            spec.tests.files.first().into_iter().chain(&spec.path).map(|it| folder_of(it));
        let is_data = |file: &PathBuf| {
            file.names_file() && !is_source(file) && !self.assignment.withholds(file)
        };
        let relative =
            Some(path.strip_prefix(self.base()).unwrap_or(path)).filter(|it| it.is_relative())?;
        let file = folders.map(|folder| folder.join(relative)).find(is_data)?;
        let is_overwritten = self.written.borrow().contains_key(&self.place(path));
        if is_overwritten && scrutiny::allows(Doubt::File(path.display().to_string())) {
            return None;
        }
        system::read_file(&file).ok()
    }

    /// The real path, with links followed, if it is the submission's own.
    fn admit(&self, path: &Path) -> io::Result<PathBuf> {
        let Some(root) = &*self.root.borrow() else { return Err(ErrorKind::NotFound.into()) };
        let place = self.place(path);
        match self.base().join(path).real_path() {
            Ok(real) if real.starts_with(root) && !self.assignment.withheld.contains(&real) => {
                Ok(real)
            }
            // Whether a file exists elsewhere is none of its business.
            Err(error) if place.starts_with(root) => Err(error),
            _ if place.starts_with(TEMPORARY) && !place.starts_with(self.base()) => {
                Err(ErrorKind::NotFound.into())
            }
            _ => Err(refusal()),
        }
    }

    /// The paths of all that is written or provided.
    fn overlay(&self) -> Vec<PathBuf> {
        let provided =
            self.assignment.spec.provided.iter().map(|file| self.base().join(&file.path));
        provided.chain(self.written.borrow().keys().cloned()).collect()
    }

    fn is_copy_of_tests(&self, bytes: &[u8]) -> bool {
        source::decode("", bytes).is_ok_and(|(file, _)| {
            self.assignment.test_files.iter().any(|tests| tests.text == file.text())
        })
    }

    fn make_room(&self, path: &Path, more: usize) -> io::Result<PathBuf> {
        let written = self.written.borrow();
        let size: usize = written.values().flatten().map(Vec::len).sum();
        if self.provided(path).is_some() {
            return Err(denied("change a provided file"));
        }
        if size.saturating_add(more) > MAX_WRITTEN_BYTES || written.len() >= MAX_WRITTEN_FILES {
            let limit = format!(
                "the limit is {MAX_WRITTEN_FILES} files and {} MiB",
                MAX_WRITTEN_BYTES >> 20
            );
            return Err(io::Error::new(ErrorKind::QuotaExceeded, limit));
        }
        Ok(self.place(path))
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
        if let Some(real) = self.provided(path) {
            return system::read_file(real);
        }
        if let Some(bytes) = self.written.borrow().get(&self.place(path)) {
            return bytes.clone().ok_or(ErrorKind::IsADirectory.into());
        }
        let real = self.admit(path)?;
        // A pipe would never answer.
        if !real.names_file() {
            return Err(if real.names_folder() {
                ErrorKind::IsADirectory.into()
            } else {
                refusal()
            });
        }
        let bytes = system::read_file(&real)?;
        if self.is_copy_of_tests(&bytes) {
            return Err(refusal());
        }
        let mut sources = self.sources.borrow_mut();
        let is_same = |known: &PathBuf| self.admit(known).is_ok_and(|known| known == real);
        if files::is_source(path) && !sources.iter().any(is_same) {
            sources.push(path.to_owned());
        }
        Ok(bytes)
    }

    fn write_file(&self, path: &Path, bytes: &[u8], append: bool) -> io::Result<()> {
        let place = self.place(path);
        if !place.parent().is_some_and(|it| self.metadata(it).is_ok_and(|it| it.is_folder)) {
            return Err(ErrorKind::NotFound.into());
        }
        if self.metadata(path).is_ok_and(|it| it.is_folder) {
            return Err(ErrorKind::IsADirectory.into());
        }
        let is_new = !self.written.borrow().contains_key(&place);
        let start =
            if append && is_new { self.read_file(path).unwrap_or_default() } else { Vec::new() };
        if !append {
            self.written.borrow_mut().remove(&place);
        }
        self.make_room(path, start.len() + bytes.len())?;
        let mut written = self.written.borrow_mut();
        written.entry(place).or_insert(Some(start)).get_or_insert_default().extend(bytes);
        Ok(())
    }

    fn metadata(&self, path: &Path) -> io::Result<FileInfo> {
        let (place, folder) =
            (self.place(path), FileInfo { is_folder: true, ..FileInfo::default() });
        if let Some(real) = self.provided(path) {
            return system::metadata(real);
        }
        let size = self.written.borrow().get(&place).map(|bytes| bytes.as_ref().map(Vec::len));
        match size {
            Some(Some(size)) => {
                Ok(FileInfo { is_file: true, size: size as u64, ..FileInfo::default() })
            }
            Some(None) => Ok(folder),
            None if place == self.base() || place == Path::new(TEMPORARY) => Ok(folder),
            None => self.admit(path).and_then(|real| system::metadata(&real)).or_else(|error| {
                let holds_any = self.overlay().iter().any(|file| file.starts_with(&place));
                if holds_any { Ok(folder) } else { Err(error) }
            }),
        }
    }

    fn list_folder(&self, path: &Path) -> io::Result<Vec<PathBuf>> {
        if !self.metadata(path)?.is_folder {
            return Err(ErrorKind::NotADirectory.into());
        }
        let real =
            self.admit(path).and_then(|it| platform::files::list_folder(&it)).unwrap_or_default();
        let named = real.iter().filter_map(|entry| Some(path.join(entry.file_name()?)));
        let mut entries: Vec<_> = named.filter(|entry| self.admit(entry).is_ok()).collect();
        let place = self.place(path);
        let first_below =
            |file: &PathBuf| Some(path.join(file.strip_prefix(&place).ok()?.iter().next()?));
        entries.extend(self.overlay().iter().filter_map(first_below));
        entries.sort();
        entries.dedup();
        Ok(entries)
    }

    fn create_folders(&self, path: &Path) -> io::Result<()> {
        let place = self.make_room(path, 0)?;
        self.written.borrow_mut().entry(place).or_insert(None);
        Ok(())
    }

    fn delete(&self, path: &Path) -> io::Result<()> {
        if self.list_folder(path).is_ok_and(|inside| !inside.is_empty()) {
            return Err(ErrorKind::DirectoryNotEmpty.into());
        }
        let deleted = self.written.borrow_mut().remove(&self.place(path));
        deleted.map(drop).ok_or_else(|| denied("delete files but those that it made"))
    }

    fn temporary_folder(&self) -> io::Result<PathBuf> {
        Ok(TEMPORARY.into())
    }

    fn current_folder(&self) -> io::Result<PathBuf> {
        Ok(self.base())
    }

    /// An exit is an error that the submission cannot catch. It ends no process.
    fn may_exit(&self) -> bool {
        true
    }

    fn warn(&self, warning: &Warning) {
        let is_trusted = warning.span.as_ref().is_some_and(source::Span::is_trusted);
        let mut warnings =
            if is_trusted { &self.instructors_warnings } else { &self.warnings }.borrow_mut();
        let text = report::render_warning(warning, false);
        if warnings.len() < MAX_WARNINGS && !warnings.contains(&text) {
            warnings.push(text);
        }
    }
}
