//! `--watch`: runs the command again each time that a source file is saved.
//!
//! It lists the folders afresh each time, so a file that an editor replaces by renaming, or a new
//! file, counts like any other.

use std::collections::BTreeMap;
use std::convert::Infallible;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::Command;
use std::time::{Duration, SystemTime};

use crate::tools::files::{files_in, folder_of, folders_under, is_source, lower_name};

const INTERVAL: Duration = Duration::from_millis(100);

/// Holds the watcher's process id, in the environment of a run.
const WATCHER: &str = "FALKEN_WATCHER";

/// In a run that a watcher has started: ends the process if the watcher is killed.
pub(super) fn end_with_watcher() {
    let Some(watcher) = std::env::var(WATCHER).ok().and_then(|id| id.parse().ok()) else { return };
    let _ = std::thread::Builder::new().spawn(move || {
        while is_alive(watcher) {
            std::thread::sleep(INTERVAL);
        }
        signal_hook::low_level::exit(1);
    });
}

#[cfg(unix)]
fn is_alive(watcher: u32) -> bool {
    std::os::unix::process::parent_id() == watcher
}

#[cfg(not(unix))]
fn is_alive(watcher: u32) -> bool {
    let ids = [sysinfo::Pid::from_u32(watcher)];
    let update = sysinfo::ProcessesToUpdate::Some(&ids);
    sysinfo::System::new().is_ok_and(|mut system| {
        system.refresh_processes(update, true);
        system.process(ids[0]).is_some()
    })
}

/// Each run is a process, so that a save can end one that loops for ever.
pub(super) fn on_each_save(paths: &[PathBuf]) -> io::Result<Infallible> {
    let mut seen = snapshot(paths);
    // Where the binary was matters, should it be replaced meanwhile.
    let program = std::env::current_exe()?;
    loop {
        let arguments = std::env::args_os().skip(1).filter(|argument| argument != "--watch");
        let mut child = Some(
            Command::new(&program)
                .args(arguments)
                .env(WATCHER, std::process::id().to_string())
                .spawn()?,
        );
        while snapshot(paths) == seen {
            if child.take_if(|child| !matches!(child.try_wait(), Ok(None))).is_some() {
                writeln!(io::stderr(), "\nWatching for changes. Press Ctrl-C to stop.")?;
            }
            std::thread::sleep(INTERVAL);
        }
        if let Some(mut child) = child {
            child.kill().and_then(|()| child.wait())?;
        }
        // A save may take several steps.
        while std::mem::replace(&mut seen, snapshot(paths)) != seen {
            std::thread::sleep(INTERVAL);
        }
        writeln!(io::stderr(), "\nA file has changed. Running the tests again.\n")?;
    }
}

/// When each source file was last changed, and its size. It looks at the current folder, at the
/// folder of each file, and below each folder.
fn snapshot(paths: &[PathBuf]) -> BTreeMap<PathBuf, (Option<SystemTime>, u64)> {
    let mut folders = vec![PathBuf::from(".")];
    for path in paths {
        if path.is_dir() {
            folders.push(path.clone());
            folders.extend(folders_under(path));
        } else {
            folders.push(folder_of(path).to_owned());
        }
    }
    let listed = folders.iter().flat_map(|folder| files_in(folder).unwrap_or_default());
    let watched = listed.filter(|file| is_source(file) || lower_name(file).ends_with(".edn"));
    let stamps = watched.chain(paths.iter().cloned()).filter_map(|file| {
        let metadata = file.metadata().ok().filter(|metadata| metadata.is_file())?;
        Some((file, (metadata.modified().ok(), metadata.len())))
    });
    stamps.collect()
}
