//! Finds and reads the files that a command names, and tells their kinds by their names.

use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};

use crate::eval::host::{reason, unreadable};
use crate::platform;
use crate::platform::Lookup;

const MAX_FILE_SIZE: u64 = 8 << 20;

/// The bytes of a file that a command names, or the sentence that says why not.
pub(crate) fn read(path: &Path) -> Result<Vec<u8>, String> {
    let (name, mut bytes) = (path.display(), Vec::new());
    let read = platform::files::open(path)
        .and_then(|file| file.take(MAX_FILE_SIZE + 1).read_to_end(&mut bytes));
    match read {
        Ok(size) if size as u64 <= MAX_FILE_SIZE => Ok(bytes),
        Ok(_) => Err(format!("{name} is larger than the limit of {} MiB", MAX_FILE_SIZE >> 20)),
        // Windows calls this a lack of permission.
        Err(_) if path.names_folder() => Err(unreadable(path, &ErrorKind::IsADirectory.into())),
        Err(error) => Err(unreadable(path, &error)),
    }
}

/// The files among `paths`, with each folder replaced by the Clojure files in and below it.
pub(crate) fn source_files(paths: &[PathBuf]) -> Result<Vec<PathBuf>, String> {
    let mut files = Vec::new();
    for path in paths {
        if !path.names_folder() {
            files.push(path.clone());
            continue;
        }
        let before = files.len();
        let is_program = |file: &PathBuf| is_source(file) && !super::project::is_build_file(file);
        for folder in std::iter::once(path.clone()).chain(folders_under(path)) {
            files.extend(files_in(&folder)?.into_iter().filter(is_program));
        }
        if files.len() == before {
            return Err(format!("the folder {} has no .clj files", path.display()));
        }
    }
    Ok(files)
}

pub(crate) fn is_source(file: &Path) -> bool {
    let name = lower_name(file);
    name.ends_with(".clj") || name.ends_with(".cljc")
}

/// The files of this folder alone, in order, without hidden ones.
pub(crate) fn files_in(folder: &Path) -> Result<Vec<PathBuf>, String> {
    let inside = platform::files::list_folder(folder).map_err(|error| {
        format!("cannot read the folder {}: {}", folder.display(), reason(&error))
    })?;
    let files = inside.iter().filter(|file| file.names_file() && !is_hidden(file));
    Ok(files.map(|file| file.strip_prefix(".").unwrap_or(file).to_owned()).collect())
}

/// Every folder below this one, in order, without hidden ones, build output and links.
pub(crate) fn folders_under(folder: &Path) -> Vec<PathBuf> {
    let (mut found, mut waiting) = (Vec::new(), vec![folder.to_owned()]);
    while let Some(next) = waiting.pop() {
        let inside = platform::files::list_folder(&next).unwrap_or_default();
        waiting.extend(inside.into_iter().rev().filter(|path| {
            let is_skipped = ["target", "node_modules", "__macosx"].contains(&&*lower_name(path));
            path.names_folder() && !path.is_symlink() && !is_hidden(path) && !is_skipped
        }));
        found.push(next);
    }
    found.split_off(1)
}

pub(crate) fn is_test(file: &Path) -> bool {
    let name = lower_name(file);
    name.ends_with("_test.clj") || name.ends_with("_test.cljc")
}

/// Editors and archivers leave such files beside the real ones.
fn is_hidden(path: &Path) -> bool {
    lower_name(path).starts_with('.')
}

pub(crate) fn lower_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().to_lowercase()
}

pub(crate) fn lower_stem(path: &Path) -> String {
    lower_name(&path.with_extension(""))
}

/// The last part of the path, or all of one such as `..`.
pub(crate) fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

/// The folder that holds `file`, which is `.` for a bare name.
pub(crate) fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The text of a file, as the reader would see it.
pub(crate) fn text_of(path: &Path) -> Result<String, String> {
    let (file, _) = crate::source::decode(&path.to_string_lossy(), &read(path)?)?;
    Ok(file.text().to_owned())
}

/// The files in and below a folder, in order, without hidden ones.
pub(crate) fn files_under(folder: &Path) -> Vec<PathBuf> {
    let folders = std::iter::once(folder.to_owned()).chain(folders_under(folder));
    folders.flat_map(|folder| files_in(&folder).unwrap_or_default()).collect()
}
