//! Turns the files and folders of a command line into suites: files that share an interpreter.

use std::io;
use std::path::{Path, PathBuf};

use crate::system;

/// Files before and after a folder join that folder's own files. Each further folder, and each
/// subfolder, is a suite of its own.
pub(crate) fn suites(paths: &[PathBuf]) -> Result<Vec<Vec<PathBuf>>, String> {
    let (mut suites, mut files, mut nested) = (Vec::new(), Vec::new(), Vec::new());
    let mut has_folder = false;
    for path in paths {
        if !path.is_dir() {
            files.push(path.clone());
            continue;
        }
        if std::mem::replace(&mut has_folder, true) {
            suites.push(std::mem::take(&mut files));
            suites.append(&mut nested);
        }
        let unreadable = |error| format!("cannot read the folder {}: {error}", path.display());
        files.extend(files_of(path).map_err(unreadable)?);
        for folder in folders_under(path) {
            nested.push(files_of(&folder).unwrap_or_default());
        }
    }
    suites.push(files);
    suites.append(&mut nested);
    suites.retain(|files| !files.is_empty());
    Ok(suites)
}

/// The files among `paths`, with each folder replaced by the Clojure files in and below it.
pub(crate) fn source_files(paths: &[PathBuf]) -> Result<Vec<PathBuf>, String> {
    let mut files = Vec::new();
    for path in paths {
        if !path.is_dir() {
            files.push(path.clone());
            continue;
        }
        let before = files.len();
        for folder in std::iter::once(path.clone()).chain(folders_under(path)) {
            let inside = system::list_folder(&folder)
                .map_err(|error| format!("cannot read the folder {}: {error}", folder.display()))?;
            files.extend(inside.into_iter().map(without_dot).filter(|file| is_source(file)));
        }
        if files.len() == before {
            return Err(format!("the folder {} has no .clj files", path.display()));
        }
    }
    Ok(files)
}

fn is_source(file: &Path) -> bool {
    let name = lower_name(file);
    (name.ends_with(".clj") || name.ends_with(".cljc")) && file.is_file() && !is_hidden(file)
}

/// The solution that is loaded before the tests of `file`'s folder.
pub(crate) fn solution_for(file: &Path) -> Option<PathBuf> {
    let first = files_of(folder_of(file)).ok()?.into_iter().next()?;
    (is_test(file) && is_solution(&first)).then_some(first)
}

/// A folder's test files, after its solution if it has exactly one.
fn files_of(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut files = system::list_folder(folder)?;
    files.retain(|file| file.is_file() && !is_hidden(file));
    let (solutions, mut tests): (Vec<_>, Vec<_>) =
        files.into_iter().map(without_dot).partition(|file| is_solution(file));
    tests.retain(|file| is_test(file));
    let has_one_solution = solutions.len() == 1 && !tests.is_empty();
    Ok(solutions.into_iter().filter(|_| has_one_solution).chain(tests).collect())
}

/// Every folder below this one, in order, without hidden ones, build output and links.
pub(crate) fn folders_under(folder: &Path) -> Vec<PathBuf> {
    let (mut found, mut waiting) = (Vec::new(), vec![folder.to_owned()]);
    while let Some(next) = waiting.pop() {
        let inside = system::list_folder(&next).unwrap_or_default();
        waiting.extend(inside.into_iter().rev().filter(|path| {
            let is_skipped = ["target", "node_modules", "__macosx"].contains(&&*lower_name(path));
            path.is_dir() && !path.is_symlink() && !is_hidden(path) && !is_skipped
        }));
        found.push(next);
    }
    found.split_off(1)
}

pub(crate) fn is_solution(file: &Path) -> bool {
    let name = lower_name(file);
    name == "project1.clj" || name.ends_with("_project1.clj")
}

pub(crate) fn is_test(file: &Path) -> bool {
    let name = lower_name(file);
    name.ends_with("_test.clj") || name.ends_with("_test.cljc")
}

/// Editors and archivers leave such files beside the real ones.
pub(crate) fn is_hidden(path: &Path) -> bool {
    lower_name(path).starts_with('.')
}

pub(crate) fn lower_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// The folder that holds `file`, which is `.` for a bare name.
pub(crate) fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn without_dot(path: PathBuf) -> PathBuf {
    path.strip_prefix(".").map_or(path.clone(), Path::to_owned)
}
