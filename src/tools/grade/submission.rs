//! Finds a submission's code and its required files, by their names.

use std::ffi::OsString;
use std::io::Cursor;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::assignment::Assignment;
use super::pattern::fits;
use super::spec::RequiredFile;
use crate::tools::files::{
    file_name, files_in, folder_of, folders_under, is_solution, is_source, is_test, lower_name,
    lower_stem,
};

const MAX_PICTURE_BYTES: u64 = 32 << 20;
const MAX_PIXELS: u64 = 100_000_000;

/// Where a worker finds the code. JSON takes any `OsString`, but only a path that is UTF-8.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Code {
    /// The real path of all that the submission may read: a folder, or one file.
    pub(super) root: OsString,
    /// Where relative paths start.
    pub(super) base: OsString,
    /// The files to load, from `base`.
    pub(super) files: Vec<OsString>,
}

pub(super) struct Submission {
    root: PathBuf,
    /// A folder's files or else, for one file, those beside it that differ only in their extension.
    files: Vec<PathBuf>,
    pub(super) notes: Vec<String>,
}

impl Submission {
    pub(super) fn open(assignment: &Assignment, path: &Path) -> Submission {
        let root = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let list = |folder: &Path| files_in(folder).unwrap_or_default();
        let mut files = Vec::new();
        if root.is_dir() {
            files.extend(list(&root));
            files.extend(folders_under(&root).iter().flat_map(|folder| list(folder)));
            files.retain(|file| file.canonicalize().is_ok_and(|real| real.starts_with(&root)));
        } else if !assignment.spec.files.is_empty() {
            files = list(folder_of(path));
            files.retain(|file| lower_stem(file) == lower_stem(path));
        }
        files.retain(|file| !assignment.withholds(file));
        Submission { root, files, notes: Vec::new() }
    }

    /// The files to load, or the reason why that is not clear.
    pub(super) fn code(&mut self, pattern: Option<&str>) -> Result<Code, String> {
        let root = self.root.clone();
        let files = if root.is_dir() { self.code_in_folder(pattern)? } else { vec![root.clone()] };
        let base = match &files[..] {
            [file] => folder_of(file).to_owned(),
            _ => root.clone(),
        };
        if let (Some(pattern), [file]) = (pattern, &files[..]) {
            self.note_name(pattern, file);
        }
        let files =
            files.iter().filter_map(|file| Some(file.strip_prefix(&base).ok()?.into())).collect();
        Ok(Code { root: root.into(), base: base.into(), files })
    }

    fn code_in_folder(&self, pattern: Option<&str>) -> Result<Vec<PathBuf>, String> {
        let is_code = |file: &&PathBuf| {
            is_source(file)
                && !is_test(file)
                && !matches!(&*lower_name(file), "plot.clj" | "project.clj")
        };
        // An instructor's lack of permission must not pass for a student's missing file.
        files_in(&self.root)?;
        let sources: Vec<_> = self.files.iter().filter(is_code).cloned().collect();
        let named = match pattern {
            Some(pattern) => self.named(pattern),
            None => shallowest(sources.iter().filter(|file| is_solution(file)).cloned().collect()),
        };
        let list = |files: &[PathBuf]| {
            files.iter().map(|file| file_name(file)).collect::<Vec<_>>().join(", ")
        };
        match (named.len(), sources.len(), pattern) {
            (1, ..) => Ok(named),
            (2.., ..) => Err(format!(
                "several files could be the one to grade: {}. Hand in only one.",
                list(&named)
            )),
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
    pub(super) fn check_file(&mut self, required: &RequiredFile) -> Result<(), String> {
        let extension = |path: &Path| path.extension().map(|end| end.to_ascii_lowercase());
        let is_companion = |file: &&PathBuf| {
            !self.root.is_dir() && extension(file) == extension(Path::new(&required.name))
        };
        let found = self
            .named(&required.name)
            .into_iter()
            .chain(self.files.iter().filter(is_companion).cloned())
            .next();
        let file = found.ok_or_else(|| format!("there is no file called {}.", required.name))?;
        self.note_name(&required.name, &file);
        match file.metadata().map_or(0, |metadata| metadata.len()) {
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

fn shallowest(mut files: Vec<PathBuf>) -> Vec<PathBuf> {
    let least = files.iter().map(|file| file.components().count()).min();
    files.retain(|file| Some(file.components().count()) == least);
    files
}

/// Reads every row, and keeps none.
fn decode_png(file: &Path) -> Option<()> {
    let mut picture = png::Decoder::new(Cursor::new(std::fs::read(file).ok()?)).read_info().ok()?;
    let (width, height) = picture.info().size();
    (u64::from(width) * u64::from(height) <= MAX_PIXELS).then_some(())?;
    while picture.next_row().ok()?.is_some() {}
    picture.finish().ok()
}
