//! The host of an embedded interpreter: it has the powers that it was given, and captures output.

use std::cell::{Cell, RefCell};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use super::Power;
use crate::eval::host::denied;
use crate::eval::{FileInfo, Host, Stream, Warning};
use crate::platform;
use crate::{report, system};

#[derive(Default)]
pub(super) struct Sandbox {
    powers: Vec<Power>,
    pub(super) output_left: Cell<Option<usize>>,
    out: RefCell<String>,
    err: RefCell<String>,
}

impl Sandbox {
    pub(super) fn new(powers: Vec<Power>) -> Sandbox {
        Sandbox { powers, ..Sandbox::default() }
    }

    pub(super) fn captured(&self, stream: Stream) -> &RefCell<String> {
        if stream == Stream::Out { &self.out } else { &self.err }
    }

    fn needs(&self, power: Power, action: &str) -> io::Result<()> {
        if self.powers.contains(&power) { Ok(()) } else { Err(denied(action)) }
    }
}

impl Host for Sandbox {
    fn write(&self, stream: Stream, text: &str) -> io::Result<()> {
        let allowed =
            &text[..text.floor_char_boundary(self.output_left.get().unwrap_or(usize::MAX))];
        self.output_left.set(self.output_left.get().map(|left| left.saturating_sub(text.len())));
        match stream {
            _ if !self.powers.contains(&Power::Stdout) => {
                self.captured(stream).borrow_mut().push_str(allowed)
            }
            Stream::Out => io::stdout().write_all(allowed.as_bytes())?,
            Stream::Err => io::stderr().write_all(allowed.as_bytes())?,
        }
        if allowed.len() < text.len() { Err(ErrorKind::QuotaExceeded.into()) } else { Ok(()) }
    }

    fn flush(&self, _: Stream) -> io::Result<()> {
        if self.powers.contains(&Power::Stdout) { io::stdout().flush() } else { Ok(()) }
    }

    fn read_line(&self) -> io::Result<Option<String>> {
        self.needs(Power::Stdin, "read standard input").and_then(|()| system::read_line())
    }

    fn read_file(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.needs(Power::ReadFiles, "read files").and_then(|()| system::read_file(path))
    }

    fn write_file(&self, path: &Path, bytes: &[u8], append: bool) -> io::Result<()> {
        self.needs(Power::WriteFiles, "write files")
            .and_then(|()| platform::files::write_file(path, bytes, append))
    }

    fn metadata(&self, path: &Path) -> io::Result<FileInfo> {
        self.needs(Power::ReadFiles, "read files").and_then(|()| system::metadata(path))
    }

    fn list_folder(&self, path: &Path) -> io::Result<Vec<PathBuf>> {
        self.needs(Power::ReadFiles, "read files").and_then(|()| platform::files::list_folder(path))
    }

    fn create_folders(&self, path: &Path) -> io::Result<()> {
        self.needs(Power::WriteFiles, "write files")
            .and_then(|()| platform::files::create_folders(path))
    }

    fn delete(&self, path: &Path) -> io::Result<()> {
        self.needs(Power::WriteFiles, "delete files").and_then(|()| platform::files::delete(path))
    }

    fn environment(&self) -> io::Result<Vec<(String, String)>> {
        self.needs(Power::Environment, "read the environment").map(|()| system::environment())
    }

    fn may_exit(&self) -> bool {
        self.powers.contains(&Power::Exit)
    }

    fn warn(&self, warning: &Warning) {
        let _ = self.write(Stream::Err, &report::render_warning(warning, false));
    }
}
