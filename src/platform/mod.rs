//! All that differs between an operating system and a browser: stacks, clocks, timers and files.
//!
//! `native/` and `browser/` give the same names. `browser/` has its allocator and its script besides.

#[cfg(target_family = "wasm")]
mod browser;
#[cfg(not(target_family = "wasm"))]
mod native;

use std::time::SystemTime;

#[cfg(target_family = "wasm")]
pub(crate) use browser::*;
#[cfg(not(target_family = "wasm"))]
pub(crate) use native::*;

/// What is known of a file or a folder. A device or a pipe is neither.
#[derive(Clone, Copy, Default)]
pub(crate) struct FileInfo {
    pub(crate) is_file: bool,
    pub(crate) is_folder: bool,
    pub(crate) is_read_only: bool,
    pub(crate) size: u64,
    pub(crate) modified: Option<SystemTime>,
}

/// Takes the place of those methods of `Path` that ask the disk, which a browser does not have.
pub(crate) trait Lookup {
    fn names_file(&self) -> bool;

    fn names_folder(&self) -> bool;

    fn names_anything(&self) -> bool;

    /// The whole path, with links followed.
    fn real_path(&self) -> std::io::Result<std::path::PathBuf>;
}

impl Lookup for std::path::Path {
    fn names_file(&self) -> bool {
        files::metadata(self).is_ok_and(|it| it.is_file)
    }

    fn names_folder(&self) -> bool {
        files::metadata(self).is_ok_and(|it| it.is_folder)
    }

    fn names_anything(&self) -> bool {
        files::metadata(self).is_ok()
    }

    fn real_path(&self) -> std::io::Result<std::path::PathBuf> {
        files::canonicalize(self)
    }
}

/// What a [`Timer`] does after a tick.
#[derive(PartialEq)]
pub(crate) enum Then {
    Repeat,
    /// Until it is woken.
    Rest,
}
