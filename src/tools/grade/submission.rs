//! Finds a submission's code and its required files, by their names.

use std::ffi::OsString;
use std::io::Cursor;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::assignment::Assignment;
use crate::library::namespaces::classpath::path_of;
use crate::platform;
use crate::platform::Lookup;
use crate::tools::files::{
    file_name, files_in, folder_of, folders_under, is_source, is_test, lower_name, lower_stem,
    text_of,
};
use crate::tools::project::{Project, declared_namespace, has_build_file, is_build_file};
use crate::tools::spec::RequiredFile;
use crate::tools::spec::pattern::fits;

const MAX_PICTURE_BYTES: u64 = 32 << 20;
const MAX_PIXELS: u64 = 100_000_000;

/// Where a worker finds the code. JSON takes any `OsString`, but only a path that is UTF-8.
#[derive(Clone)]
#[cfg_attr(feature = "cli", derive(Serialize, Deserialize))]
pub(crate) struct Code {
    /// The real path of all that the submission may read: a folder, or one file.
    pub(crate) root: OsString,
    /// Where relative paths start.
    pub(crate) base: OsString,
    /// The files to load, from `base`.
    pub(crate) files: Vec<OsString>,
    /// The folders in which `require` looks, from `base`, besides the usual ones.
    folders: Vec<OsString>,
    /// The namespaces that the tests require, and that are not where their names say.
    pub(crate) misplaced: Vec<(String, OsString)>,
}

impl Code {
    pub(crate) fn usual_classpath() -> Vec<PathBuf> {
        ["src", "resources", "test", "."].map(PathBuf::from).into()
    }

    pub(crate) fn classpath(&self) -> Vec<PathBuf> {
        let mut folders: Vec<_> = self.folders.iter().map(PathBuf::from).collect();
        folders.extend(
            Code::usual_classpath()
                .into_iter()
                .filter(|it| !self.folders.iter().any(|own| own == it.as_os_str())),
        );
        folders
    }
}

pub(crate) struct Submission {
    root: PathBuf,
    /// A folder's files or else, for one file, those beside it that differ only in their extension.
    files: Vec<PathBuf>,
    pub(crate) notes: Vec<String>,
}

impl Submission {
    pub(crate) fn open(assignment: &Assignment, path: &Path) -> Submission {
        let root = path.real_path().unwrap_or_else(|_| path.to_owned());
        let list = |folder: &Path| files_in(folder).unwrap_or_default();
        let mut files = Vec::new();
        if root.names_folder() {
            files.extend(list(&root));
            files.extend(folders_under(&root).iter().flat_map(|folder| list(folder)));
            files.retain(|file| file.real_path().is_ok_and(|real| real.starts_with(&root)));
        } else if !assignment.spec.files.is_empty() {
            files = list(folder_of(path));
            files.retain(|file| lower_stem(file) == lower_stem(path));
        }
        files.retain(|file| !assignment.withholds(file));
        Submission { root, files, notes: Vec::new() }
    }

    /// What to load, or the reason why that is not clear.
    pub(crate) fn code(&mut self, assignment: &Assignment) -> Result<Code, String> {
        let (root, pattern) = (self.root.clone(), assignment.spec.code.as_deref());
        let is_folder = root.names_folder();
        let files = if is_folder { self.code_in_folder(assignment)? } else { vec![root.clone()] };
        if let (Some(pattern), [file]) = (pattern, &files[..]) {
            self.note_name(pattern, file);
        }
        let mut homes = Vec::new();
        for name in assignment.wanted.namespaces.iter().filter(|_| is_folder) {
            homes.extend(self.file_of(name)?.map(|file| (name, file)));
        }
        for (name, file) in &homes {
            let is_rival = |other: &&PathBuf| {
                *other != file
                    && is_source(other)
                    && text_of(other).is_ok_and(|it| declared_namespace(&it) == Some(name))
            };
            let rivals = self.files.iter().filter(is_rival).map(|it| file_name(it));
            let note = |rival| {
                format!(
                    "{rival} has the namespace {name} too, but only {} was graded.",
                    file_name(file)
                )
            };
            self.notes.extend(rivals.map(note));
        }
        let first = files.first().or(homes.first().map(|(_, file)| file));
        let project = first.filter(|_| is_folder).and_then(|file| self.project_around(file));
        let base = match (&project, &files[..], first) {
            (Some(project), ..) => project.root.clone(),
            (None, [] | [_], Some(file)) => homes
                .first()
                .and_then(|(name, file)| top_of(file, name))
                .unwrap_or(folder_of(file).to_owned()),
            _ => root.clone(),
        };
        let from_base =
            |path: &Path| path.strip_prefix(&base).unwrap_or(path).as_os_str().to_owned();
        let mut folders: Vec<OsString> =
            project.iter().flat_map(Project::paths).map(Into::into).collect();
        let mut misplaced = Vec::new();
        for (name, file) in &homes {
            match top_of(file, name) {
                Some(top) => folders.push(from_base(&top)),
                None => misplaced.push(((*name).clone(), from_base(file))),
            }
        }
        let mut seen = FxHashSet::default();
        folders.retain(|folder| !folder.is_empty() && seen.insert(folder.clone()));
        let files = files.iter().map(|file| from_base(file)).collect();
        Ok(Code { root: root.into(), base: base.into(), files, folders, misplaced })
    }

    /// The same for a learner's own file or folder, which may use what lies around it.
    pub(crate) fn own_code(assignment: &Assignment, path: &Path) -> Result<Code, String> {
        let project = Project::around(path)
            .filter(|_| path.names_file() && !assignment.wanted.namespaces.is_empty());
        let declared = text_of(path).ok().and_then(|it| declared_namespace(&it).map(str::to_owned));
        if let Some(project) = project.filter(|_| {
            declared
                .is_some_and(|it| path.real_path().is_ok_and(|real| top_of(&real, &it).is_some()))
        }) {
            return Submission::open(assignment, &project.root.join(".")).code(assignment);
        }
        let mut code = Submission::open(assignment, path).code(assignment)?;
        if path.names_file() {
            code.root = code.base.clone();
        }
        Ok(code)
    }

    /// The source files that are the student's own work.
    pub(crate) fn own_sources(&self, assignment: &Assignment) -> Vec<PathBuf> {
        if !self.root.names_folder() {
            return vec![self.root.clone()];
        }
        self.files.iter().filter(|file| is_own_code(assignment, file)).cloned().collect()
    }

    /// The project within the submission that holds the file.
    fn project_around(&self, file: &Path) -> Option<Project> {
        let mut above =
            file.ancestors().skip(1).take_while(|folder| folder.starts_with(&self.root));
        let with_build_file = above.clone().find(|folder| has_build_file(folder));
        with_build_file
            .or_else(|| above.find(|folder| file.starts_with(folder.join("src"))))
            .map(Project::at)
    }

    /// The file of a namespace: the one where its name says, or else one that declares it.
    fn file_of(&self, namespace: &str) -> Result<Option<PathBuf>, String> {
        let sources = || self.files.iter().filter(|file| is_source(file)).cloned();
        let mut found: Vec<_> =
            sources().filter(|file| top_of(file, namespace).is_some()).collect();
        narrow(&mut found, |file| {
            let top = top_of(file, namespace);
            self.project_around(file)
                .is_some_and(|it| it.paths().any(|path| Some(it.root.join(path)) == top))
        });
        if found.is_empty() {
            let declares = |file: &PathBuf| {
                text_of(file).is_ok_and(|it| declared_namespace(&it) == Some(namespace))
            };
            found = sources().filter(declares).collect();
            let stem = path_of(namespace.rsplit('.').next().unwrap_or(namespace));
            narrow(&mut found, |file| lower_stem(file).replace('-', "_") == stem.to_lowercase());
        }
        narrow(&mut found, |file| lower_name(file).ends_with(".clj"));
        match &shallowest(found)[..] {
            [] => Ok(None),
            [file] => Ok(Some(file.clone())),
            several => Err(self.ambiguity(several)),
        }
    }

    fn ambiguity(&self, files: &[PathBuf]) -> String {
        let names = files
            .iter()
            .map(|file| file.strip_prefix(&self.root).unwrap_or(file).display().to_string());
        let names = names.collect::<Vec<_>>().join(", ");
        format!("several files could be the one to grade: {names}. Hand in only one.")
    }

    /// The files that are loaded before the tests.
    fn code_in_folder(&self, assignment: &Assignment) -> Result<Vec<PathBuf>, String> {
        let (pattern, wanted) = (assignment.spec.code.as_deref(), &assignment.wanted);
        // An instructor's lack of permission must not pass for a student's missing file.
        files_in(&self.root)?;
        let sources = self.own_sources(assignment);
        let loaded_by_name: Vec<_> =
            wanted.files.iter().filter_map(|name| self.named(name).into_iter().next()).collect();
        let named = match pattern {
            Some(pattern) => self.named(pattern),
            None if !loaded_by_name.is_empty() => return Ok(loaded_by_name),
            None => shallowest(
                sources.iter().filter(|file| assignment.usual.is_solution(file)).cloned().collect(),
            ),
        };
        match (named.len(), sources.len(), pattern) {
            (1, ..) => Ok(named),
            _ if !wanted.namespaces.is_empty() => Ok(Vec::new()),
            (2.., ..) => Err(self.ambiguity(&named)),
            (_, 1, _) | (_, 2.., None) => Ok(sources),
            _ => Err(format!("there is no file called {} to grade.", pattern.unwrap_or("*.clj"))),
        }
    }

    /// The files that fit best: in the right letter case if any is, and least deep in the folder.
    fn named(&self, pattern: &str) -> Vec<PathBuf> {
        let lower = pattern.to_lowercase();
        let files =
            self.files.iter().filter(|file| fits(&lower, &lower_name(file))).cloned().collect();
        let (exact, others): (Vec<_>, _) =
            shallowest(files).into_iter().partition(|file| fits(pattern, &file_name(file)));
        if exact.is_empty() { others } else { exact }
    }

    fn note_name(&mut self, pattern: &str, file: &Path) {
        let name = file_name(file);
        if !fits(pattern, &name) {
            let is_case = fits(&pattern.to_lowercase(), &name.to_lowercase());
            let reason = if is_case { "mind the letter case" } else { "rename it" };
            self.notes.push(format!("{name} was taken for {pattern}: {reason}."));
        }
    }

    /// What is wrong with a required file, if anything.
    pub(crate) fn check_file(&mut self, required: &RequiredFile) -> Result<(), String> {
        let extension = |path: &Path| path.extension().map(|end| end.to_ascii_lowercase());
        let is_companion = |file: &&PathBuf| {
            !self.root.names_folder() && extension(file) == extension(Path::new(&required.name))
        };
        let found = self
            .named(&required.name)
            .into_iter()
            .chain(self.files.iter().filter(is_companion).cloned())
            .next();
        let file = found.ok_or_else(|| format!("there is no file called {}.", required.name))?;
        self.note_name(&required.name, &file);
        match platform::files::metadata(&file).map_or(0, |it| it.size) {
            0 => Err(format!("{} is empty.", file_name(&file))),
            size if required.is_png && size > MAX_PICTURE_BYTES => {
                Err(format!("{} is larger than {} MiB.", file_name(&file), MAX_PICTURE_BYTES >> 20))
            }
            _ if required.is_png && decode_png(&file).is_none() => Err(format!(
                "{} is not a valid PNG picture. Save it as a PNG: renaming a file does not convert it.",
                file_name(&file)
            )),
            _ => Ok(()),
        }
    }
}

pub(crate) fn is_own_code(assignment: &Assignment, file: &Path) -> bool {
    let is_provided = assignment.spec.provided.iter().any(|it| file.ends_with(&it.path));
    let is_script = assignment.usual.scripts.contains(&lower_name(file));
    is_source(file) && !is_test(file) && !is_build_file(file) && !is_provided && !is_script
}

/// The folder from which the file is where the namespace's name says, if there is one.
fn top_of(file: &Path, namespace: &str) -> Option<PathBuf> {
    let path = PathBuf::from(path_of(namespace));
    let top = file.ancestors().nth(path.components().count())?;
    file.with_extension("").ends_with(&path).then(|| top.to_owned())
}

/// Keeps the files that are preferred, if any is.
fn narrow(files: &mut Vec<PathBuf>, is_preferred: impl Fn(&Path) -> bool) {
    if files.iter().any(|file| is_preferred(file)) {
        files.retain(|file| is_preferred(file));
    }
}

fn shallowest(mut files: Vec<PathBuf>) -> Vec<PathBuf> {
    let least = files.iter().map(|file| file.components().count()).min();
    files.retain(|file| Some(file.components().count()) == least);
    files
}

/// Reads every row, and keeps none.
fn decode_png(file: &Path) -> Option<()> {
    let mut picture =
        png::Decoder::new(Cursor::new(platform::files::read(file).ok()?)).read_info().ok()?;
    let (width, height) = picture.info().size();
    (u64::from(width) * u64::from(height) <= MAX_PIXELS).then_some(())?;
    while picture.next_row().ok()?.is_some() {}
    picture.finish().ok()
}
