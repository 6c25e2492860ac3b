//! Files in memory. The page puts the student's in [`HOME`], and asks which have changed.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Cursor, ErrorKind};
use std::path::{Component, Path, PathBuf};
use std::time::SystemTime;

use super::clock;
use crate::platform::FileInfo;

/// The current folder.
pub(crate) const HOME: &str = "/work";
pub(crate) const TEMPORARY: &str = "/tmp";
/// The page has to keep each file.
const MAX_SIZE: usize = 32 << 20;

pub(crate) type File = Cursor<Vec<u8>>;

#[derive(Clone)]
enum Entry {
    Folder,
    File(Vec<u8>, SystemTime),
}

thread_local! {
    /// By whole path.
    static ENTRIES: RefCell<BTreeMap<PathBuf, Entry>> =
        RefCell::new(["/", HOME, TEMPORARY].map(|it| (it.into(), Entry::Folder)).into());
    static CHANGED: RefCell<BTreeSet<PathBuf>> = RefCell::default();
}

/// Without `.` and `..`.
fn whole(path: &Path) -> PathBuf {
    let mut whole = PathBuf::new();
    for part in Path::new(HOME).join(path).components() {
        if part == Component::ParentDir { _ = whole.pop() } else { whole.push(part) }
    }
    whole
}

fn with_entry<T>(path: &Path, look: impl FnOnce(&Entry) -> io::Result<T>) -> io::Result<T> {
    let found = |all: &BTreeMap<_, _>| all.get(&whole(path)).map(look);
    let found = (!path.as_os_str().is_empty()).then(|| ENTRIES.with_borrow(found)).flatten();
    found.unwrap_or(Err(ErrorKind::NotFound.into()))
}

/// Puts the entry there or takes it away, and gives the one before.
fn set(path: &Path, entry: Option<Entry>) -> Option<Entry> {
    CHANGED.with_borrow_mut(|changed| changed.insert(whole(path)));
    ENTRIES.with_borrow_mut(|all| match entry {
        Some(entry) => all.insert(whole(path), entry),
        None => all.remove(&whole(path)),
    })
}

/// What has been written or deleted in the current folder since this was last asked.
pub(crate) fn take_changes() -> Vec<PathBuf> {
    CHANGED.take().iter().filter_map(|it| Some(it.strip_prefix(HOME).ok()?.to_owned())).collect()
}

pub(crate) fn canonicalize(path: &Path) -> io::Result<PathBuf> {
    with_entry(path, |_| Ok(whole(path)))
}

pub(crate) fn metadata(path: &Path) -> io::Result<FileInfo> {
    with_entry(path, |entry| {
        Ok(match entry {
            Entry::Folder => FileInfo { is_folder: true, ..FileInfo::default() },
            Entry::File(bytes, time) => FileInfo {
                is_file: true,
                size: bytes.len() as u64,
                modified: Some(*time),
                ..FileInfo::default()
            },
        })
    })
}

pub(crate) fn read(path: &Path) -> io::Result<Vec<u8>> {
    with_entry(path, |entry| match entry {
        Entry::Folder => Err(io::Error::new(ErrorKind::IsADirectory, "Is a directory")),
        Entry::File(bytes, _) => Ok(bytes.clone()),
    })
}

pub(crate) fn open(path: &Path) -> io::Result<File> {
    read(path).map(Cursor::new)
}

fn check_room(path: &Path) -> io::Result<()> {
    let is_folder = |path: &Path| metadata(path).is_ok_and(|it| it.is_folder);
    if is_folder(path) {
        return Err(io::Error::new(ErrorKind::IsADirectory, "Is a directory"));
    }
    whole(path).parent().filter(|it| is_folder(it)).map(drop).ok_or(ErrorKind::NotFound.into())
}

pub(crate) fn write_file(path: &Path, bytes: &[u8], append: bool) -> io::Result<()> {
    check_room(path)?;
    let kept = if append { metadata(path).map_or(0, |it| it.size as usize) } else { 0 };
    if kept + bytes.len() > MAX_SIZE {
        let limit = format!("a file in the browser may have {} MiB", MAX_SIZE >> 20);
        return Err(io::Error::new(ErrorKind::FileTooLarge, limit));
    }
    let mut contents = match set(path, None) {
        Some(Entry::File(old, _)) if append => old,
        _ => Vec::new(),
    };
    contents.extend(bytes);
    set(path, Some(Entry::File(contents, clock::now())));
    Ok(())
}

pub(crate) fn replace_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    write_file(path, bytes, false)
}

pub(crate) fn create_folders(path: &Path) -> io::Result<()> {
    let whole = whole(path);
    if whole.ancestors().any(|it| metadata(it).is_ok_and(|it| it.is_file)) {
        return Err(ErrorKind::NotADirectory.into());
    }
    ENTRIES
        .with_borrow_mut(|all| all.extend(whole.ancestors().map(|it| (it.into(), Entry::Folder))));
    Ok(())
}

/// The whole paths of the entry and of all below it.
fn tree(path: &Path) -> Vec<PathBuf> {
    let top = whole(path);
    ENTRIES.with_borrow(|all| {
        let paths = all.range(top.clone()..).map(|(path, _)| path);
        paths.take_while(|it| it.starts_with(&top)).cloned().collect()
    })
}

pub(crate) fn list_folder(path: &Path) -> io::Result<Vec<PathBuf>> {
    if !metadata(path)?.is_folder {
        return Err(ErrorKind::NotADirectory.into());
    }
    let folder = whole(path);
    let inside = tree(path).into_iter().filter(|it| it.parent() == Some(&folder));
    Ok(inside.filter_map(|it| Some(path.join(it.file_name()?))).collect())
}

pub(crate) fn delete(path: &Path) -> io::Result<()> {
    match tree(path).len() {
        0 => Err(ErrorKind::NotFound.into()),
        1 if whole(path) != Path::new(HOME) => Ok(_ = set(path, None)),
        _ => Err(ErrorKind::DirectoryNotEmpty.into()),
    }
}

pub(crate) fn rename(from: &Path, to: &Path) -> io::Result<()> {
    let (from, to) = (canonicalize(from)?, whole(to));
    check_room(&to)?;
    if to != from && to.starts_with(&from) {
        return Err(ErrorKind::InvalidInput.into());
    }
    for path in tree(&from) {
        set(&to.join(path.strip_prefix(&from).unwrap_or(&path)), set(&path, None));
    }
    Ok(())
}

pub(crate) struct TemporaryFolder(PathBuf);

/// A new folder, which is deleted when this is dropped.
pub(crate) fn temporary_folder() -> io::Result<TemporaryFolder> {
    let path = Path::new(TEMPORARY).join(format!("falken{}", fastrand::u64(..)));
    create_folders(&path).map(|()| TemporaryFolder(path))
}

impl TemporaryFolder {
    pub(crate) fn path(&self) -> &Path {
        &self.0
    }
}

impl Drop for TemporaryFolder {
    fn drop(&mut self) {
        tree(&self.0).iter().for_each(|path| drop(set(path, None)));
    }
}
