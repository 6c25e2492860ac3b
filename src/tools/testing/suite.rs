//! Turns the files and folders of a command line into suites: files that share an interpreter.

use std::path::{Path, PathBuf};

use crate::platform::Lookup;
use crate::tools::files::{
    files_in, files_under, folder_of, folders_under, is_source, is_test, text_of,
};
use crate::tools::project::Project;
use crate::tools::spec::{self, Outline, Spec};

/// Files before and after a folder join that folder's own files. Each further folder, and each
/// subfolder, is a suite of its own, but all the test folders of a project make one.
pub(crate) fn suites(paths: &[PathBuf], outline: &Outline) -> Result<Vec<Vec<PathBuf>>, String> {
    let (mut suites, mut files, mut nested) = (Vec::new(), Vec::new(), Vec::new());
    let mut has_folder = false;
    for path in paths {
        if !path.names_folder() {
            files.push(path.clone());
            continue;
        }
        if std::mem::replace(&mut has_folder, true) {
            suites.push(std::mem::take(&mut files));
            suites.append(&mut nested);
        }
        files_in(path)?;
        let mut found = suites_under(path, outline)?.into_iter();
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
fn suites_under(top: &Path, outline: &Outline) -> Result<Vec<Vec<PathBuf>>, String> {
    let mut handouts: Vec<PathBuf> = Vec::new();
    let mut suites: Vec<(Option<PathBuf>, Vec<PathBuf>)> = Vec::new();
    for folder in std::iter::once(top.to_owned()).chain(folders_under(top)) {
        if handouts.iter().any(|handout| folder.starts_with(handout)) {
            continue;
        }
        if folder.join(spec::FILE_NAME).names_file() {
            suites.push((None, files_of_handout(&folder.join(spec::FILE_NAME))?));
            handouts.push(folder);
            continue;
        }
        let mut files = files_of(&folder, outline).unwrap_or_default();
        let project =
            project_tested_in(&folder).filter(|_| !files.iter().any(|it| outline.is_solution(it)));
        if project.is_some() {
            files = files_in(&folder).unwrap_or_default();
            files.retain(|file| holds_tests(file));
        }
        match suites.iter_mut().find(|(root, _)| root.is_some() && *root == project) {
            Some((_, suite)) => suite.extend(files),
            None => suites.push((project, files)),
        }
    }
    Ok(suites.into_iter().map(|(_, files)| files).collect())
}

/// The student's code, unless the tests require it, then the spec's tests, and then any others.
fn files_of_handout(path: &Path) -> Result<Vec<PathBuf>, String> {
    let spec =
        Spec::read(path).map_err(|it| it.trim_start_matches("error: ").trim_end().to_owned())?;
    let plain = |file: &PathBuf| file.strip_prefix(".").unwrap_or(file).to_owned();
    let mut files =
        if spec.code.is_some() || spec.reference.is_some() { spec.own_files() } else { Vec::new() };
    files.extend(spec.tests.files.iter().map(plain));
    let others =
        files_under(spec.folder()).into_iter().filter(|it| is_test(it) && !files.contains(it));
    Ok([files.clone(), others.collect()].concat())
}

/// The root of the project, if the folder is among those of its tests.
fn project_tested_in(folder: &Path) -> Option<PathBuf> {
    let (project, real) = (Project::around(folder)?, folder.real_path().ok()?);
    let holds = |tests: &PathBuf| tests.real_path().is_ok_and(|tests| real.starts_with(tests));
    project.test_folders().iter().any(holds).then(|| project.root.join(".").real_path().ok())?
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
pub(crate) fn solution_for(file: &Path, outline: &Outline) -> Option<PathBuf> {
    let first = files_of(folder_of(file), outline).ok()?.into_iter().next()?;
    (is_test(file) && outline.is_solution(&first)).then_some(first)
}

/// A folder's test files, after its solution if it has exactly one.
fn files_of(folder: &Path, outline: &Outline) -> Result<Vec<PathBuf>, String> {
    let (solutions, mut tests): (Vec<_>, Vec<_>) =
        files_in(folder)?.into_iter().partition(|file| outline.is_solution(file));
    tests.retain(|file| is_test(file));
    let has_one_solution = solutions.len() == 1 && !tests.is_empty();
    Ok(solutions.into_iter().filter(|_| has_one_solution).chain(tests).collect())
}
