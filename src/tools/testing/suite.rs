//! Turns the files and folders of a command line into suites: files that share an interpreter.

use std::path::{Path, PathBuf};

use crate::tools::files::{
    files_in, files_under, folder_of, folders_under, is_solution, is_source, is_test, text_of,
};
use crate::tools::project::Project;

/// Files before and after a folder join that folder's own files. Each further folder, and each
/// subfolder, is a suite of its own, but all the test folders of a project make one.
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
        files_in(path)?;
        let mut found = suites_under(path).into_iter();
        files.extend(found.next().unwrap_or_default());
        nested.extend(found);
    }
    suites.push(files);
    suites.append(&mut nested);
    suites.retain(|files| !files.is_empty());
    if suites.is_empty()
        && paths == [PathBuf::from(".")]
        && let Some(project) = Project::around(Path::new("."))
    {
        let tests = project.test_folders().into_iter().flat_map(|folder| files_under(&folder));
        suites.extend(Some(tests.filter(|file| holds_tests(file)).collect::<Vec<_>>()));
    }
    suites.retain(|files| !files.is_empty());
    Ok(suites)
}

/// The folder's own suite, which may be empty, and then those below it.
fn suites_under(top: &Path) -> Vec<Vec<PathBuf>> {
    let mut suites: Vec<(Option<PathBuf>, Vec<PathBuf>)> = Vec::new();
    for folder in std::iter::once(top.to_owned()).chain(folders_under(top)) {
        let mut files = files_of(&folder).unwrap_or_default();
        let project =
            project_tested_in(&folder).filter(|_| !files.iter().any(|it| is_solution(it)));
        if project.is_some() {
            files = files_in(&folder).unwrap_or_default();
            files.retain(|file| holds_tests(file));
        }
        match suites.iter_mut().find(|(root, _)| root.is_some() && *root == project) {
            Some((_, suite)) => suite.extend(files),
            None => suites.push((project, files)),
        }
    }
    suites.into_iter().map(|(_, files)| files).collect()
}

/// The root of the project, if the folder is among those of its tests.
fn project_tested_in(folder: &Path) -> Option<PathBuf> {
    let (project, real) = (Project::around(folder)?, folder.canonicalize().ok()?);
    let holds = |tests: &PathBuf| tests.canonicalize().is_ok_and(|tests| real.starts_with(tests));
    project.test_folders().iter().any(holds).then(|| project.root.join(".").canonicalize().ok())?
}

/// In a project's test folder, a file of tests may have any name.
fn holds_tests(file: &Path) -> bool {
    is_test(file) || is_source(file) && text_of(file).is_ok_and(|text| mentions_tests(&text))
}

/// Whether a file that has not been loaded may define tests.
pub(super) fn mentions_tests(text: &str) -> bool {
    text.contains("clojure.test")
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
