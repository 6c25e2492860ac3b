//! The real files.

use std::fs;
pub(crate) use std::fs::{File, canonicalize, create_dir_all as create_folders, read, rename};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

pub(crate) use tempfile::TempDir as TemporaryFolder;

use crate::platform::FileInfo;

pub(crate) fn open(path: &Path) -> io::Result<File> {
    File::open(path)
}

pub(crate) fn metadata(path: &Path) -> io::Result<FileInfo> {
    let it = fs::metadata(path)?;
    Ok(FileInfo {
        is_file: it.is_file(),
        is_folder: it.is_dir(),
        is_read_only: it.permissions().readonly(),
        size: it.len(),
        modified: it.modified().ok(),
    })
}

/// A new folder, which is deleted when this is dropped.
pub(crate) fn temporary_folder() -> io::Result<TemporaryFolder> {
    tempfile::Builder::new().prefix("falken").tempdir()
}

/// Replaces the file in one step, so that a failure leaves the old one whole.
pub(crate) fn replace_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    replace(path, bytes, |_| Ok(()))
}

/// The same, but it waits for the disk, so that a power cut too leaves one of them whole.
#[cfg(feature = "cli")]
pub(crate) fn replace_file_durably(path: &Path, bytes: &[u8]) -> io::Result<()> {
    replace(path, bytes, fs::File::sync_all)
}

fn replace(path: &Path, bytes: &[u8], settle: fn(&fs::File) -> io::Result<()>) -> io::Result<()> {
    let existing = fs::metadata(path).ok();
    if existing.as_ref().is_some_and(|metadata| !metadata.is_file()) {
        // A device or a pipe can only be written to.
        return fs::write(path, bytes);
    }
    // Following a link keeps it a link.
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let folder =
        path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let mut draft = tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
    if let Some(metadata) = existing {
        // Renaming would replace a read-only file too.
        patiently(|| fs::OpenOptions::new().append(true).open(&path))?;
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            // Only root may give a file away, but its owner may choose among their own groups.
            let _ = fchown(draft.as_file(), Some(metadata.uid()), Some(metadata.gid()))
                .or_else(|_| fchown(draft.as_file(), None, Some(metadata.gid())));
        }
        draft.as_file().set_permissions(metadata.permissions())?;
    }
    draft.write_all(bytes)?;
    settle(draft.as_file())?;
    let mut draft = draft.into_temp_path();
    patiently(|| fs::rename(&draft, &path)).map(|()| draft.disable_cleanup(true))
}

/// Windows refuses a file while a virus scanner or an editor has it open, which is seldom for long.
fn patiently<T>(attempt: impl Fn() -> io::Result<T>) -> io::Result<T> {
    const ACCESS_DENIED: i32 = 5;
    const SHARING_VIOLATION: i32 = 32;
    let mut pauses = (0..10).map(|step| std::time::Duration::from_millis(2 << step));
    loop {
        let outcome = attempt();
        let code = outcome.as_ref().err().and_then(io::Error::raw_os_error);
        match pauses.next() {
            Some(pause)
                if cfg!(windows) && matches!(code, Some(ACCESS_DENIED | SHARING_VIOLATION)) =>
            {
                std::thread::sleep(pause)
            }
            _ => return outcome,
        }
    }
}

pub(crate) fn write_file(path: &Path, bytes: &[u8], append: bool) -> io::Result<()> {
    if append {
        fs::OpenOptions::new().create(true).append(true).open(path)?.write_all(bytes)
    } else {
        replace_file(path, bytes)
    }
}

pub(crate) fn list_folder(path: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths =
        fs::read_dir(path)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}

pub(crate) fn delete(path: &Path) -> io::Result<()> {
    if path.is_dir() { fs::remove_dir(path) } else { fs::remove_file(path) }
}
