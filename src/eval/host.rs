//! Everything that a program can do to the world, it does through a [`Host`].
//!
//! Each power is denied unless a host overrides its method.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

pub(crate) use crate::platform::FileInfo;
use crate::source::Span;

pub(crate) trait Host {
    fn write(&self, _stream: Stream, _text: &str) -> io::Result<()> {
        Ok(())
    }

    fn flush(&self, _stream: Stream) -> io::Result<()> {
        Ok(())
    }

    /// Whether the last line of standard output is unfinished, if the host keeps track.
    #[cfg(feature = "tools")]
    fn is_mid_line(&self) -> bool {
        false
    }

    /// The next line of standard input with its line end, or `None` after the last.
    fn read_line(&self) -> io::Result<Option<String>> {
        Err(denied("read standard input"))
    }

    fn read_file(&self, _path: &Path) -> io::Result<Vec<u8>> {
        Err(denied("read files"))
    }

    /// Replaces the file, atomically, or adds to its end.
    fn write_file(&self, _path: &Path, _bytes: &[u8], _append: bool) -> io::Result<()> {
        Err(denied("write files"))
    }

    fn metadata(&self, _path: &Path) -> io::Result<FileInfo> {
        Err(denied("read files"))
    }

    fn list_folder(&self, _path: &Path) -> io::Result<Vec<PathBuf>> {
        Err(denied("read files"))
    }

    /// Makes the folder, and any missing ones above it.
    fn create_folders(&self, _path: &Path) -> io::Result<()> {
        Err(denied("write files"))
    }

    /// Deletes a file or an empty folder.
    fn delete(&self, _path: &Path) -> io::Result<()> {
        Err(denied("delete files"))
    }

    /// Has the file deleted when the program ends, if the host keeps files after that.
    fn delete_on_exit(&self, _path: &Path) {}

    /// Tells the host that the program has ended.
    #[cfg(feature = "tools")]
    fn finish(&self) {}

    fn rename(&self, _from: &Path, _to: &Path) -> io::Result<()> {
        Err(denied("rename files"))
    }

    fn environment(&self) -> io::Result<Vec<(String, String)>> {
        Err(denied("read the environment"))
    }

    /// Where temporary files go.
    fn temporary_folder(&self) -> io::Result<PathBuf> {
        // This tells as much about the machine as its environment does.
        self.environment().map(|_| std::env::temp_dir())
    }

    /// Where relative paths start.
    fn current_folder(&self) -> io::Result<PathBuf> {
        self.environment().and_then(|_| std::env::current_dir())
    }

    /// Whether `System/exit` may stop the program. The process is the host's to end.
    fn may_exit(&self) -> bool {
        false
    }

    /// Whether whoever reads an error can change the command line, so that a hint may name an option.
    fn takes_options(&self) -> bool {
        false
    }

    fn warn(&self, _warning: &Warning) {}

    /// Shows how far a long count has come, from 0 to 1. `None` means that it is over.
    fn progress(&self, _done: Option<f64>) {}
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stream {
    Out,
    Err,
}

/// Something that works here and may not on the JVM, or that is probably a slip.
#[derive(Clone, Debug)]
pub(crate) struct Warning {
    pub(crate) message: String,
    pub(crate) span: Option<Span>,
    pub(crate) hint: Option<String>,
}

pub(crate) fn denied(action: &str) -> io::Error {
    io::Error::new(ErrorKind::PermissionDenied, format!("this program is not allowed to {action}"))
}

/// Why the system refused, in its own words and without its error number.
pub(crate) fn reason(error: &io::Error) -> String {
    match error.kind() {
        // Windows has other words for this, and programs may look for these.
        ErrorKind::NotFound => "No such file or directory".into(),
        _ => error.to_string().split(" (os error").next().unwrap_or_default().into(),
    }
}

/// The sentence for a file that could not be read.
pub(crate) fn unreadable(path: &Path, error: &io::Error) -> String {
    let name = path.display();
    match error.kind() {
        ErrorKind::NotFound => format!("there is no file called {name}"),
        ErrorKind::IsADirectory => format!("{name} is a folder, not a file"),
        _ => format!("{name} cannot be read: {}", reason(error)),
    }
}
