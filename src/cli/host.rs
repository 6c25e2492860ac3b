//! The host of a program that a person runs: it has every power, and writes to the terminal.

use std::cell::RefCell;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::progress::Progress;
use super::stdio::{self, has_colour};
use crate::eval::{FileInfo, Host, Stream, Warning};
use crate::platform;
use crate::tools::project::Project;
use crate::{report, system};

pub(super) struct Terminal {
    progress: RefCell<Progress>,
    is_all_on_stderr: bool,
    /// The files to delete at the end.
    doomed: RefCell<Vec<PathBuf>>,
    project_root: RefCell<Option<PathBuf>>,
}

impl Terminal {
    pub(super) fn new() -> Terminal {
        Terminal {
            progress: RefCell::default(),
            is_all_on_stderr: false,
            doomed: RefCell::default(),
            project_root: RefCell::default(),
        }
    }

    /// Keeps standard output free for a report that another program reads.
    pub(super) fn all_on_stderr() -> Terminal {
        Terminal { is_all_on_stderr: true, ..Terminal::new() }
    }

    /// A project's tests name their data from its root, wherever falken was started.
    pub(super) fn read_also_from(&self, project: Option<Project>) {
        self.project_root.replace(project.map(|project| project.root));
    }

    fn found(&self, path: &Path) -> PathBuf {
        let in_project = self.project_root.borrow().as_ref().map(|root| root.join(path));
        in_project.filter(|it| it.is_file() && !path.exists()).unwrap_or_else(|| path.to_owned())
    }
}

impl Host for Terminal {
    fn write(&self, stream: Stream, text: &str) -> io::Result<()> {
        match if self.is_all_on_stderr { Stream::Err } else { stream } {
            Stream::Out => stdio::write(text),
            Stream::Err => {
                // Keeps the two streams in order. A failure shows at the next write to the other.
                let _ = self.flush(Stream::Out);
                io::stderr().write_all(text.as_bytes())
            }
        }
    }

    fn flush(&self, _: Stream) -> io::Result<()> {
        stdio::flush()
    }

    fn is_mid_line(&self) -> bool {
        stdio::is_mid_line()
    }

    fn read_line(&self) -> io::Result<Option<String>> {
        self.flush(Stream::Out)?;
        stdio::read_line()
    }

    fn read_file(&self, path: &Path) -> io::Result<Vec<u8>> {
        system::read_file(&self.found(path))
    }

    fn write_file(&self, path: &Path, bytes: &[u8], append: bool) -> io::Result<()> {
        platform::files::write_file(path, bytes, append)
    }

    fn metadata(&self, path: &Path) -> io::Result<FileInfo> {
        system::metadata(&self.found(path))
    }

    fn list_folder(&self, path: &Path) -> io::Result<Vec<PathBuf>> {
        platform::files::list_folder(path)
    }

    fn create_folders(&self, path: &Path) -> io::Result<()> {
        platform::files::create_folders(path)
    }

    fn delete(&self, path: &Path) -> io::Result<()> {
        platform::files::delete(path)
    }

    fn delete_on_exit(&self, path: &Path) {
        self.doomed.borrow_mut().push(path.to_owned());
    }

    fn finish(&self) {
        self.doomed.take().iter().rev().for_each(|path| drop(platform::files::delete(path)));
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        platform::files::rename(from, to)
    }

    fn environment(&self) -> io::Result<Vec<(String, String)>> {
        Ok(system::environment())
    }

    fn may_exit(&self) -> bool {
        true
    }

    fn takes_options(&self) -> bool {
        true
    }

    fn progress(&self, done: Option<f64>) {
        match done {
            Some(done) => {
                // What the program has printed should not wait for a long count.
                let _ = self.flush(Stream::Out);
                self.progress.borrow_mut().show(done);
            }
            None => self.progress.borrow_mut().clear(),
        }
    }

    fn warn(&self, warning: &Warning) {
        let _ = self.write(Stream::Err, &report::render_warning(warning, has_colour(Stream::Err)));
    }
}
