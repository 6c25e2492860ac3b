//! Files, the environment and standard input within a program's limits, for the hosts that grant them.

use std::io::{self, BufRead, Read};
use std::path::Path;

use crate::platform::{FileInfo, files};
use crate::value::meter;

/// The next line of standard input, with its line end.
pub(crate) fn read_line() -> io::Result<Option<String>> {
    let line = read_within_limit(io::stdin().lock(), |input, line| input.read_until(b'\n', line))?;
    Ok((!line.is_empty()).then(|| String::from_utf8_lossy(&line).into_owned()))
}

pub(crate) fn metadata(path: &Path) -> io::Result<FileInfo> {
    #[cfg(feature = "tools")]
    if let Some(entry) = crate::jar::metadata(path) {
        return entry;
    }
    files::metadata(path)
}

pub(crate) fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    #[cfg(feature = "tools")]
    if let Some(entry) = crate::jar::read(path) {
        return entry;
    }
    read_within_limit(Stoppable(files::open(path)?), Read::read_to_end)
}

/// For a host that waits: fails once the program is to stop. The stop stays raised.
pub(crate) fn check_for_stop() -> io::Result<()> {
    meter::check()
        .map_err(|thrown| io::Error::other(thrown.catch().fault.message().unwrap_or_default()))
}

/// Reads a piece at a time, and fails once the program is stopped: a device may never end.
struct Stoppable(files::File);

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
