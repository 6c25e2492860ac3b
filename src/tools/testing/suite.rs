//! Turns the files and folders of a command line into suites: files that share an interpreter.

use std::path::{Path, PathBuf};

use crate::tools::files::{files_in, folder_of, folders_under, is_solution, is_test};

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
        files.extend(files_of(path)?);
        for folder in folders_under(path) {
            nested.push(files_of(&folder).unwrap_or_default());
        }
    }
    suites.push(files);
    suites.append(&mut nested);
    suites.retain(|files| !files.is_empty());
    Ok(suites)
}

/// The solution that is loaded before the tests of `file`'s folder.
pub(crate) fn solution_for(file: &Path) -> Option<PathBuf> {
    let first = files_of(folder_of(file)).ok()?.into_iter().next()?;
    (is_test(file) && is_solution(&first)).then_some(first)
}

/// A folder's test files, after its solution if it has exactly one.
fn files_of(folder: &Path) -> Result<Vec<PathBuf>, String> {
    let (solutions, mut tests): (Vec<_>, Vec<_>) =
        files_in(folder)?.into_iter().partition(|file| is_solution(file));
    tests.retain(|file| is_test(file));
    let has_one_solution = solutions.len() == 1 && !tests.is_empty();
    Ok(solutions.into_iter().filter(|_| has_one_solution).chain(tests).collect())
}
