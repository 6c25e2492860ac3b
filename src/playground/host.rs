//! The host of a program in the page: it has the files in memory, and prints to the console.

use std::cell::Cell;
use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use serde_json::json;

use super::page;
use crate::eval::{FileInfo, Host, Interpreter, Stream, Warning};
use crate::platform::{files, script};
use crate::tools::project::classpath_around;
use crate::value::Result;
use crate::{library, report, system};

/// A tab that takes much more may be ended without a word.
const MAX_MEMORY: usize = 512 << 20;

#[derive(Default)]
pub(super) struct Tab {
    /// While it is, nothing is printed and no input is asked for.
    pub(super) is_quiet: Cell<bool>,
    is_mid_line: Cell<bool>,
}

impl Tab {
    pub(super) fn interpreter(self: &Rc<Self>) -> Result<Rc<Interpreter>> {
        let lisp = Interpreter::new(library::parts(), self.clone())?;
        let mut classpath = [vec![".".into()], classpath_around(Path::new("."))].concat();
        classpath.extend(super::judging::jars());
        lisp.classpath.replace(classpath);
        lisp.journal.replace(Some(Default::default()));
        lisp.budget.limit_memory(MAX_MEMORY);
        Ok(lisp)
    }
}

impl Host for Tab {
    fn write(&self, stream: Stream, text: &str) -> io::Result<()> {
        if !self.is_quiet.get() && !text.is_empty() {
            self.is_mid_line.set(stream == Stream::Out && !text.ends_with('\n'));
            page::write(stream, text);
        }
        Ok(())
    }

    fn is_mid_line(&self) -> bool {
        self.is_mid_line.get()
    }

    fn read_line(&self) -> io::Result<Option<String>> {
        if self.is_quiet.get() {
            return Ok(None);
        }
        if !script::can_wait() {
            return Err(io::Error::other(
                "this browser cannot wait for input, since it lacks JavaScript Promise Integration",
            ));
        }
        let line = page::read_line();
        system::check_for_stop().map(|()| line)
    }

    fn read_file(&self, path: &Path) -> io::Result<Vec<u8>> {
        system::read_file(path)
    }

    fn write_file(&self, path: &Path, bytes: &[u8], append: bool) -> io::Result<()> {
        files::write_file(path, bytes, append)
    }

    fn metadata(&self, path: &Path) -> io::Result<FileInfo> {
        system::metadata(path)
    }

    fn list_folder(&self, path: &Path) -> io::Result<Vec<PathBuf>> {
        files::list_folder(path)
    }

    fn create_folders(&self, path: &Path) -> io::Result<()> {
        files::create_folders(path)
    }

    fn delete(&self, path: &Path) -> io::Result<()> {
        files::delete(path)
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        files::rename(from, to)
    }

    fn environment(&self) -> io::Result<Vec<(String, String)>> {
        Ok(Vec::new())
    }

    fn temporary_folder(&self) -> io::Result<PathBuf> {
        Ok(files::TEMPORARY.into())
    }

    fn current_folder(&self) -> io::Result<PathBuf> {
        Ok(files::HOME.into())
    }

    fn may_exit(&self) -> bool {
        true
    }

    fn warn(&self, warning: &Warning) {
        if !self.is_quiet.get() {
            let place = warning.span.as_ref().map(page::place);
            let text = report::render_warning(warning, false);
            page::tell(&json!({"kind": "warning", "text": text, "place": place}));
        }
    }
}
