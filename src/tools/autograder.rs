//! Packs an assignment as the zip that Gradescope takes for an autograder.

use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::files::{files_in, files_under, folder_of, folders_under, is_source, lower_name};
use super::handout::slashed;
use super::libraries::{BUNDLED, Needs};
use super::spec::Spec;
use crate::eval::host::unreadable;

const SCRIPTS: [(&str, &str); 2] = [
    ("setup.sh", include_str!("../../examples/gradescope/setup.sh")),
    ("run_autograder", include_str!("../../examples/gradescope/run_autograder")),
];
/// Larger files are packed only if the spec names them.
const MAX_DATA_BYTES: u64 = 20 << 20;

/// The zip, and the names of the assignment's files in it. They lie to each other as they do here.
pub(crate) fn pack(spec: &Spec, binary: &Path) -> Result<(Vec<u8>, Vec<String>), String> {
    let read = |path: &Path| std::fs::read(path).map_err(|error| unreadable(path, &error));
    let program = read(binary)?;
    if !program.starts_with(b"\x7FELF") || program.get(18) != Some(&0x3E) {
        return Err(format!(
            "{} is not a program for Linux on x86-64, as Gradescope needs\nhint: name falken's Linux binary with --binary.",
            binary.display()
        ));
    }
    let mut files: Vec<_> =
        spec.path.iter().cloned().chain(files_of(spec)).map(|it| normal(&it)).collect();
    let mut seen = rustc_hash::FxHashSet::default();
    files.retain(|it| seen.insert(it.clone()));
    let top = files[0]
        .ancestors()
        .skip(1)
        .find(|top| files.iter().all(|it| it.starts_with(top)))
        .unwrap_or(Path::new(""));
    let mut names: Vec<_> = files
        .iter()
        .map(|it| format!("assignment/{}", slashed(it.strip_prefix(top).unwrap_or(it))))
        .collect();
    // The scripts hold the spec's path between double quotes.
    let quoted: String = names[0]
        .chars()
        .flat_map(|c| matches!(c, '"' | '$' | '`' | '\\').then_some('\\').into_iter().chain([c]))
        .collect();

    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let mut add = |name: &str, bytes: &[u8], mode: u32| {
        let started = zip.start_file(name, SimpleFileOptions::default().unix_permissions(mode));
        started
            .map_err(|it| it.to_string())
            .and_then(|()| zip.write_all(bytes).map_err(|it| it.to_string()))
    };
    for (name, script) in SCRIPTS {
        add(name, script.replace("spec.edn", &quoted).as_bytes(), 0o755)?;
    }
    add("falken", &program, 0o755)?;
    files.iter().zip(&names).try_for_each(|(file, name)| add(name, &read(file)?, 0o644))?;
    let beside = names[0].rsplit_once('/').map_or("", |(folder, _)| folder).to_owned();
    let needs = spec.path.as_ref().map(|path| Needs::beside(path, spec.libraries.clone()));
    for (path, real) in needs.iter().flat_map(Needs::found).flat_map(|it| it.files) {
        let name = format!("{beside}/{BUNDLED}/{path}");
        if !names.contains(&name) {
            add(&name, &read(&real)?, 0o644)?;
            names.push(name);
        }
    }
    names.sort();
    Ok((zip.finish().map_err(|it| it.to_string())?.into_inner(), names))
}

/// What the spec names, and the data that the tests may read.
fn files_of(spec: &Spec) -> Vec<PathBuf> {
    let reference = spec.reference.iter().flat_map(|it| {
        if it.is_dir() { files_under(it) } else { Vec::from_iter(it.is_file().then(|| it.clone())) }
    });
    let provided = spec.provided.iter().map(|it| spec.folder().join(&it.path));
    let mut files: Vec<_> =
        spec.tests.files.iter().cloned().chain(provided).chain(reference).collect();
    let named: Vec<_> = files.iter().map(|it| normal(it)).collect();
    let is_data = |file: &PathBuf| {
        !is_source(file)
            && !lower_name(file).ends_with(".zip")
            && file.metadata().is_ok_and(|it| it.len() <= MAX_DATA_BYTES)
    };
    // A folder with other code in it is taken for students' work.
    let is_foreign = |folder: &Path| {
        files_under(folder).iter().any(|it| is_source(it) && !named.contains(&normal(it)))
    };
    for top in spec.tests.files.first().map(|it| folder_of(it)).into_iter().chain([spec.folder()]) {
        let is_ours =
            |folder: &PathBuf| !folder.ancestors().take_while(|it| *it != top).any(is_foreign);
        let folders =
            std::iter::once(top.to_owned()).chain(folders_under(top).into_iter().filter(is_ours));
        files.extend(folders.flat_map(|it| files_in(&it).unwrap_or_default()).filter(is_data));
    }
    files
}

/// The whole path, without `.` and `..`.
fn normal(path: &Path) -> PathBuf {
    let mut whole = PathBuf::new();
    for part in std::path::absolute(path).unwrap_or(path.to_owned()).components() {
        if part == std::path::Component::ParentDir { _ = whole.pop() } else { whole.push(part) }
    }
    whole
}
