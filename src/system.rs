//! The real files, environment and standard input, for the hosts that grant them.

use std::fs;
use std::io::{self, BufRead, Read, Write};
use std::path::{Path, PathBuf};

use crate::eval::FileInfo;
use crate::value::meter;

/// The next line of standard input, with its line end.
pub(crate) fn read_line() -> io::Result<Option<String>> {
    let line = read_within_limit(io::stdin().lock(), |input, line| input.read_until(b'\n', line))?;
    Ok((!line.is_empty()).then(|| String::from_utf8_lossy(&line).into_owned()))
}

pub(crate) fn metadata(path: &Path) -> io::Result<FileInfo> {
    #[cfg(feature = "cli")]
    if let Some(entry) = crate::jar::metadata(path) {
        return entry;
    }
    let it = fs::metadata(path)?;
    let (is_file, is_folder) = (it.is_file(), it.is_dir());
    Ok(FileInfo {
        is_file,
        is_folder,
        is_read_only: it.permissions().readonly(),
        size: it.len(),
        modified: it.modified().ok(),
    })
}

pub(crate) fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    #[cfg(feature = "cli")]
    if let Some(entry) = crate::jar::read(path) {
        return entry;
    }
    read_within_limit(Stoppable(fs::File::open(path)?), Read::read_to_end)
}

/// For a host that waits: fails once the program is to stop. The stop stays raised.
pub(crate) fn check_for_stop() -> io::Result<()> {
    meter::check()
        .map_err(|thrown| io::Error::other(thrown.catch().fault.message().unwrap_or_default()))
}

/// Reads a piece at a time, and fails once the program is stopped: a device may never end.
struct Stoppable(fs::File);

impl Read for Stoppable {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        const PIECE: usize = 1 << 20;
        check_for_stop()?;
        let length = buffer.len().min(PIECE);
        self.0.read(&mut buffer[..length])
    }
}

/// The bytes that `read` takes, if both they and their text fit within the memory limit.
fn read_within_limit<R: Read>(
    input: R,
    read: impl FnOnce(&mut io::Take<R>, &mut Vec<u8>) -> io::Result<usize>,
) -> io::Result<Vec<u8>> {
    let (mut bytes, limit) = (Vec::new(), meter::bytes_to_spare() / 2);
    if read(&mut input.take(limit as u64 + 1), &mut bytes)? > limit {
        return Err(io::Error::other("it is too large for the memory limit"));
    }
    Ok(bytes)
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

pub(crate) fn environment() -> Vec<(String, String)> {
    std::env::vars_os()
        .map(|(name, value)| (name.to_string_lossy().into(), value.to_string_lossy().into()))
        .collect()
}

/// How many bytes of memory the machine or its container has.
#[cfg(feature = "cli")]
pub(crate) fn memory() -> Option<usize> {
    let mut system = sysinfo::System::new().ok()?;
    system.refresh_memory_specifics(sysinfo::MemoryRefreshKind::nothing().with_ram());
    let machine = Some(system.total_memory()).filter(|&bytes| bytes > 0)?;
    usize::try_from(system.cgroup_limits().map_or(machine, |limits| limits.total_memory)).ok()
}

/// How many bytes of addresses `ulimit -v` or `ulimit -d` allows the process, if either is set.
#[cfg(feature = "cli")]
pub(crate) fn address_limit() -> Option<usize> {
    #[cfg(target_os = "linux")]
    {
        use nix::sys::resource::{RLIM_INFINITY, Resource, getrlimit};
        let limits = [Resource::RLIMIT_AS, Resource::RLIMIT_DATA].map(getrlimit);
        let least = limits.into_iter().flatten().map(|(soft, _)| soft).min();
        least.filter(|bytes| *bytes != RLIM_INFINITY)?.try_into().ok()
    }
    #[cfg(not(target_os = "linux"))]
    None
}
