//! Unpacks zips, within limits. It makes only plain files and folders, and only where it is told to.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Component, Path};

use super::is_litter;
use crate::tools::files::{files_under, lower_name};

/// How many zips may lie one inside the other, in an export and again in a student's work.
pub(super) const MAX_NESTING: usize = 3;

/// How much may still be unpacked.
#[derive(Clone, Copy)]
pub(super) struct Allowance {
    bytes: u64,
    entries: usize,
    limit: &'static str,
}

impl Allowance {
    pub(super) fn of_export() -> Allowance {
        Allowance { bytes: 2 << 30, entries: 100_000, limit: "100,000 entries and 2 GiB in all" }
    }

    pub(super) fn for_student(self) -> Allowance {
        let own = Allowance {
            bytes: 100 << 20,
            entries: 10_000,
            limit: "10,000 entries and 100 MiB for a student",
        };
        if self.bytes < own.bytes || self.entries < own.entries { self } else { own }
    }

    /// Takes off what has been used of a student's share.
    pub(super) fn spend(&mut self, before: Allowance, after: Allowance) {
        self.bytes -= before.bytes - after.bytes;
        self.entries -= before.entries - after.entries;
    }
}

pub(super) fn is_zip(path: &Path) -> bool {
    lower_name(path).ends_with(".zip") && !path.is_dir()
}

/// An error is the rest of a sentence about the zip.
pub(super) fn unpack(zip: &Path, folder: &Path, allowance: &mut Allowance) -> Result<(), String> {
    let broken = |why: &dyn std::fmt::Display| format!("cannot be unpacked: {why}");
    let too_much = format!("is past the limit of {}", allowance.limit);
    let file = File::open(zip).map_err(|it| broken(&it))?;
    let mut archive = zip::ZipArchive::new(io::BufReader::new(file)).map_err(|it| broken(&it))?;
    allowance.entries = allowance.entries.checked_sub(archive.len()).ok_or(&too_much)?;
    if archive.decompressed_size().is_some_and(|size| size > allowance.bytes.into()) {
        return Err(too_much);
    }
    for index in 0..archive.len() {
        let entry = archive.by_index(index).map_err(|it| broken(&it))?;
        // Some of Windows' archivers write backslashes.
        let name = String::from_utf8_lossy(entry.name_raw()).replace('\\', "/");
        let parts = || Path::new(&name).components().filter(|it| *it != Component::CurDir);
        let is_plain =
            parts().all(|it| matches!(it, Component::Normal(part) if !is_litter(Path::new(part))));
        if let Some(repository) = name
            .find(".git/")
            .map(|at| Path::new(&name[..at + 4]))
            .filter(|it| it.components().all(|it| matches!(it, Component::Normal(_))))
        {
            // That alone tells a clone from any other folder.
            let _ = fs::create_dir_all(folder.join(repository));
        }
        if !is_plain || entry.is_symlink() || name.ends_with('/') || parts().next().is_none() {
            continue;
        }
        let path = folder.join(&name);
        path.parent().map_or(Ok(()), fs::create_dir_all).map_err(|it| broken(&it))?;
        let mut copy = File::create(&path).map_err(|it| broken(&it))?;
        // The sizes that a zip states may be lies.
        let size =
            io::copy(&mut entry.take(allowance.bytes + 1), &mut copy).map_err(|it| broken(&it))?;
        allowance.bytes = allowance.bytes.checked_sub(size).ok_or(&too_much)?;
    }
    Ok(())
}

/// The same, and each zip inside becomes a folder. This one lies within `depth - 1` others.
pub(super) fn unpack_nested(
    zip: &Path,
    folder: &Path,
    allowance: &mut Allowance,
    depth: usize,
) -> Result<(), String> {
    if depth > MAX_NESTING {
        return Err(format!("is past the limit of {MAX_NESTING} zips, one inside the other"));
    }
    unpack(zip, folder, allowance)?;
    let files = files_under(folder);
    // Beside code, a zip is a backup or data.
    let has_code = files.iter().any(|it| crate::tools::files::is_source(it));
    files.iter().filter(|it| is_zip(it) && !has_code).try_for_each(|inner| {
        unpack_nested(inner, &inner.with_extension("unpacked"), allowance, depth + 1)
    })
}
