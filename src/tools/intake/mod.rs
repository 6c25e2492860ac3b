//! Turns what an instructor names into one entry for each student: files, folders, zips, and the
//! exports of Canvas, Moodle, Gradescope and GitHub Classroom.
//!
//! Invariant: nothing is written but in a temporary folder of its own.

mod archive;
mod class;
mod exports;
mod gradescope;

use std::io;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::files::{file_name, files_under, is_source, lower_name};
use super::grade::Assignment;
use super::grade::entry::{Entry, Platform, Student};
use crate::eval::host::reason;
use crate::platform;
use archive::{Allowance, is_zip};
use exports::Upload;

/// Files of these kinds are nobody's code.
const DOCUMENTS: [&str; 12] =
    ["csv", "doc", "docx", "htm", "html", "jpeg", "jpg", "json", "md", "pdf", "png", "yml"];

/// A file or a folder, where it is and as the instructor knows it.
#[derive(Clone)]
struct Item {
    real: PathBuf,
    shown: PathBuf,
}

impl Item {
    /// What is in the folder, without what editors and archivers leave.
    fn children(&self) -> Vec<Item> {
        let inside = platform::files::list_folder(&self.real).unwrap_or_default().into_iter();
        let named = inside
            .filter(|it| !is_litter(it))
            .filter_map(|real| Some(Item { shown: self.shown.join(real.file_name()?), real }));
        named.filter(|it| !it.real.is_symlink()).collect()
    }
}

fn is_litter(path: &Path) -> bool {
    let name = lower_name(path);
    name.starts_with('.') || matches!(&*name, "__macosx" | "thumbs.db" | "desktop.ini")
}

pub(crate) struct Intake<'a> {
    assignment: &'a Assignment,
    /// Holds the copies for as long as they are graded.
    stage: Option<TempDir>,
    staged: usize,
    allowance: Allowance,
    pub(crate) entries: Vec<Entry>,
}

impl<'a> Intake<'a> {
    /// With `is_one_student`, no folder is taken for a class.
    pub(crate) fn of(
        assignment: &'a Assignment,
        paths: &[PathBuf],
        is_one_student: bool,
    ) -> Result<Intake<'a>, String> {
        let mut intake = Intake {
            assignment,
            stage: None,
            staged: 0,
            allowance: Allowance::of_export(),
            entries: Vec::new(),
        };
        let items: Vec<_> =
            paths.iter().map(|it| Item { real: it.clone(), shown: it.clone() }).collect();
        if is_one_student {
            let submissions = assignment.submissions_among(paths);
            items
                .into_iter()
                .filter(|it| submissions.contains(&it.real))
                .try_for_each(|item| intake.add_student(item, Student::default()))?;
        } else {
            intake.add_all(items, 0)?;
        }
        Ok(intake)
    }

    /// Adds things that lie side by side, within `depth` zips.
    fn add_all(&mut self, items: Vec<Item>, depth: usize) -> Result<(), String> {
        let (uploads, mut others) = exports::group(items);
        let is_export = !uploads.is_empty();
        uploads.into_iter().try_for_each(|(student, files)| self.add_uploads(student, &files))?;
        let paths: Vec<_> = others.iter().map(|it| it.real.clone()).collect();
        let submissions = self.assignment.submissions_among(&paths);
        others.retain(|it| {
            submissions.contains(&it.real) && !is_litter(&it.shown) && !is_document(&it.real)
        });
        let (is_alone, usernames) = (others.len() == 1 && !is_export, class::usernames(&others));
        let roster = gradescope::Roster::beside(&others, self.assignment);
        for item in others {
            let student = roster.student(&item).or_else(|| {
                let name = usernames.get(&item.real).cloned();
                name.is_some().then(|| Student {
                    id: name.clone(),
                    name,
                    late: None,
                    platform: Some(Platform::GitHub),
                })
            });
            match student {
                Some(student) => self.add_student(item, student)?,
                None => self.add_unknown(item, is_alone, depth)?,
            }
        }
        Ok(())
    }

    /// Adds what may be one student's work, or a class's.
    fn add_unknown(
        &mut self,
        mut item: Item,
        is_alone: bool,
        mut depth: usize,
    ) -> Result<(), String> {
        if is_zip(&item.real) && is_alone && depth < archive::MAX_NESTING {
            let folder = self.new_folder()?;
            archive::unpack(&item.real, &folder, &mut self.allowance)
                .map_err(|why| format!("{} {why}", item.shown.display()))?;
            (item.real, depth) = (folder, depth + 1);
        }
        match class::members(self.assignment, &item, is_alone) {
            Some(members) => self.add_all(members, depth),
            None => self.add_student(item, Student::default()),
        }
    }

    fn add_student(&mut self, item: Item, student: Student) -> Result<(), String> {
        let mut entry =
            Entry { path: item.real.clone(), shown: item.shown, student, problem: None };
        let files =
            if item.real.is_dir() { files_under(&item.real) } else { vec![item.real.clone()] };
        let is_packed = |file: &PathBuf| is_zip(file) || is_source(&as_meant(file));
        if files.iter().any(is_packed) && !files.iter().any(|it| is_source(it)) {
            entry.path = self.new_folder()?;
            let named = files
                .iter()
                .filter(|it| !it.is_symlink())
                .map(|it| (it, PathBuf::from(file_name(it))));
            entry.problem = self.copy(named, &entry.path).err();
        }
        self.entries.push(entry);
        Ok(())
    }

    /// Adds a student whose files lie among everybody's, under the names that they gave them.
    fn add_uploads(&mut self, student: Student, uploads: &[Upload]) -> Result<(), String> {
        if let [Upload { item, .. }] = uploads
            && item.real.is_dir()
        {
            return self.add_student(item.clone(), student);
        }
        let (path, latest) = (self.new_folder()?, exports::latest(self.assignment, uploads));
        let problem = self
            .copy(latest.iter().map(|(upload, name)| (&upload.item.real, name.into())), &path)
            .err();
        let rank = |(_, name): &&(&Upload, String)| {
            let name = Path::new(name);
            (
                exports::is_expected(self.assignment, name) && is_source(name),
                is_source(name),
                is_zip(name),
            )
        };
        let main = latest.iter().max_by_key(rank).map(|(upload, _)| *upload).or(uploads.first());
        let shown = main.map(|it| it.item.shown.clone()).unwrap_or_default();
        self.entries.push(Entry { path, shown, student, problem });
        Ok(())
    }

    /// Copies a student's files into `folder`, and unpacks their zips. An error is theirs alone.
    fn copy<'f>(
        &mut self,
        mut files: impl Iterator<Item = (&'f PathBuf, PathBuf)>,
        folder: &Path,
    ) -> Result<(), String> {
        let mut allowance = self.allowance.for_student();
        let before = allowance;
        let copied = files.try_for_each(|(file, name)| {
            let copied = match is_zip(&name) {
                true => archive::unpack_nested(
                    file,
                    &folder.join(name.with_extension("")),
                    &mut allowance,
                    1,
                ),
                false if file.is_dir() => copy_folder(file, folder)
                    .map_err(|it| format!("cannot be copied: {}", reason(&it))),
                false => std::fs::copy(file, folder.join(as_meant(&name)))
                    .map(drop)
                    .map_err(|it| format!("cannot be copied: {}", reason(&it))),
            };
            copied.map_err(|why| format!("{} {why}", name.display()))
        });
        if copied.is_ok() {
            self.allowance.spend(before, allowance);
        } else {
            // One student's flood must leave room for the others.
            let _ = std::fs::remove_dir_all(folder).and_then(|()| std::fs::create_dir(folder));
        }
        copied
    }

    fn new_folder(&mut self) -> Result<PathBuf, String> {
        let failure =
            |error: io::Error| format!("cannot make a temporary folder: {}", reason(&error));
        let stage = match &mut self.stage {
            Some(stage) => stage,
            none => {
                none.insert(tempfile::Builder::new().prefix("falken").tempdir().map_err(failure)?)
            }
        };
        self.staged += 1;
        let folder = stage.path().join(self.staged.to_string());
        std::fs::create_dir(&folder).map(|()| folder).map_err(failure)
    }
}

fn copy_folder(from: &Path, to: &Path) -> io::Result<()> {
    files_under(from).iter().filter(|it| !it.is_symlink()).try_for_each(|file| {
        let copy = to.join(file.strip_prefix(from).unwrap_or(Path::new(&file_name(file))));
        copy.parent().map_or(Ok(()), std::fs::create_dir_all)?;
        std::fs::copy(file, copy).map(drop)
    })
}

fn is_document(path: &Path) -> bool {
    path.is_file()
        && lower_name(path).rsplit_once('.').is_some_and(|(_, end)| DOCUMENTS.contains(&end))
}

/// Notepad saves `a.clj` as `a.clj.txt`.
fn as_meant(name: &Path) -> PathBuf {
    let is_text = name.extension().is_some_and(|it| it.eq_ignore_ascii_case("txt"));
    Some(name.with_extension("")).filter(|it| is_text && is_source(it)).unwrap_or(name.to_owned())
}
