//! Reads a jar as if it were a folder: `lib.jar/a/b.clj` is the entry `a/b.clj` of `lib.jar`.

use std::cell::RefCell;
use std::io::{self, BufReader, ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use rustc_hash::FxHashMap;
use zip::ZipArchive;

use crate::platform::files::{self, File};
use crate::platform::{FileInfo, Lookup};
use crate::value::meter;

type Archive = ZipArchive<BufReader<File>>;

thread_local! {
    /// Each `require` looks in every jar, so their indexes are kept, with the time of each file.
    static OPEN: RefCell<FxHashMap<PathBuf, (Option<SystemTime>, Archive)>> = RefCell::default();
}

/// The jar and the name of the entry, if the path leads into one.
fn split(path: &Path) -> Option<(&Path, String)> {
    let is_jar = |it: &&Path| it.extension().is_some_and(|it| it == "jar") && it.names_file();
    let jar = path.ancestors().skip(1).find(is_jar)?;
    let names: Vec<_> =
        path.strip_prefix(jar).ok()?.iter().map(|it| it.to_string_lossy()).collect();
    Some((jar, names.join("/")))
}

fn with_archive<T>(jar: &Path, work: impl FnOnce(&mut Archive) -> io::Result<T>) -> io::Result<T> {
    let modified = files::metadata(jar)?.modified;
    let known = OPEN.with_borrow_mut(|open| open.remove(jar)).filter(|it| it.0 == modified);
    let mut archive = match known {
        Some((_, archive)) => archive,
        None => ZipArchive::new(BufReader::new(files::open(jar)?)).map_err(|_| {
            io::Error::new(
                ErrorKind::InvalidData,
                format!("{} is damaged, or is no jar", jar.display()),
            )
        })?,
    };
    let result = work(&mut archive);
    OPEN.with_borrow_mut(|open| open.insert(jar.to_owned(), (modified, archive)));
    result
}

pub(crate) fn metadata(path: &Path) -> Option<io::Result<FileInfo>> {
    let (jar, name) = split(path)?;
    Some(with_archive(jar, |archive| {
        let size = archive.by_name(&name)?.size();
        Ok(FileInfo { is_file: true, is_read_only: true, size, ..FileInfo::default() })
    }))
}

pub(crate) fn read(path: &Path) -> Option<io::Result<Vec<u8>>> {
    let (jar, name) = split(path)?;
    Some(with_archive(jar, |archive| {
        let (mut bytes, limit) = (Vec::new(), meter::bytes_to_spare() / 4);
        match archive.by_name(&name)?.take(limit as u64 + 1).read_to_end(&mut bytes)? {
            size if size > limit => Err(io::Error::other("it is too large for the memory limit")),
            _ => Ok(bytes),
        }
    }))
}

/// The paths of the files in a jar, from its top.
pub(crate) fn files(jar: &Path) -> io::Result<Vec<PathBuf>> {
    with_archive(jar, |archive| {
        let indexes = 0..archive.len();
        let path = |index| archive.by_index(index).ok().filter(|it| it.is_file())?.enclosed_name();
        Ok(indexes.filter_map(path).collect())
    })
}
