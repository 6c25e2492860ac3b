//! Notices that source files have been saved.
//!
//! It lists the folders afresh each time, so a file that an editor replaces by renaming, or a new
//! file, counts like any other.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::SystemTime;

use super::suite::{folder_of, folders_under, is_hidden, lower_name};
use crate::system;

/// When each source file was last changed, and its size.
#[derive(PartialEq)]
pub(crate) struct Snapshot(BTreeMap<PathBuf, (Option<SystemTime>, u64)>);

impl Snapshot {
    /// Looks at the current folder, at the folder of each file, and below each folder.
    pub(crate) fn of(paths: &[PathBuf]) -> Snapshot {
        let mut folders = vec![PathBuf::from(".")];
        for path in paths {
            if path.is_dir() {
                folders.push(path.clone());
                folders.extend(folders_under(path));
            } else {
                folders.push(folder_of(path).to_owned());
            }
        }
        let is_source = |file: &PathBuf| {
            let name = lower_name(file);
            !is_hidden(file) && [".clj", ".cljc", ".edn"].iter().any(|end| name.ends_with(end))
        };
        let listed = folders.iter().filter_map(|folder| system::list_folder(folder).ok()).flatten();
        let stamps = listed.filter(is_source).chain(paths.iter().cloned()).filter_map(|file| {
            let metadata = file.metadata().ok().filter(|metadata| metadata.is_file())?;
            Some((file, (metadata.modified().ok(), metadata.len())))
        });
        Snapshot(stamps.collect())
    }
}
