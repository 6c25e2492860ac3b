//! Reads the student out of the names that Canvas and Moodle give to files.

use std::path::Path;
use std::sync::LazyLock;

use fancy_regex::Regex;

use super::Item;
use crate::library::namespaces::classpath::path_of;
use crate::tools::files::{file_name, lower_name, lower_stem};
use crate::tools::grade::Assignment;
use crate::tools::grade::entry::{Platform, Student};
use crate::tools::spec::pattern::fits;

static CANVAS: LazyLock<Option<Regex>> = LazyLock::new(|| {
    let student = r"(?:(?<late>LATE_)?anon_(?<anonymous>[A-Za-z0-9]+)|(?<name>[\p{Ll}\p{Lo}\p{M}\d_-]*?)(?<also_late>_(?:LATE|late))?_(?<id>\d{2,}))";
    Regex::new(&format!(r"^{student}_(?:(?<order>\d+)_(?<file>.+)|(?:text|link)\.html)$")).ok()
});
static MOODLE: LazyLock<Option<Regex>> = LazyLock::new(|| {
    Regex::new(r"^(?<name>.+)_(?<id>\d+)_assignsubmission_[a-z]+(?:_(?<file>.*))?$").ok()
});

/// One file or folder of a student's.
pub(super) struct Upload {
    pub(super) item: Item,
    /// The name that the student gave it.
    name: String,
    /// A later upload has a higher one.
    order: u64,
}

type Uploads = Vec<(Student, Vec<Upload>)>;

/// The items that belong to a student, by student, and then the rest.
pub(super) fn group(items: Vec<Item>) -> (Uploads, Vec<Item>) {
    let (mut groups, mut others): (Uploads, _) = (Vec::new(), Vec::new());
    for item in items {
        let Some((student, upload)) = parse(&item) else {
            others.push(item);
            continue;
        };
        match groups
            .iter_mut()
            .find(|(known, _)| known.id == student.id && known.platform == student.platform)
        {
            Some((known, uploads)) => {
                known.late = known.late.max(student.late);
                uploads.push(upload);
            }
            None => groups.push((student, vec![upload])),
        }
    }
    (groups, others)
}

pub(super) fn is_upload(item: &Item) -> bool {
    parse(item).is_some()
}

fn parse(item: &Item) -> Option<(Student, Upload)> {
    let whole = file_name(&item.real);
    let captures = |pattern: &'static Option<Regex>| pattern.as_ref()?.captures(&*whole).ok()?;
    let (found, platform) = captures(&MOODLE)
        .map(|it| (it, Platform::Moodle))
        .or_else(|| Some((captures(&CANVAS).filter(|_| item.real.is_file())?, Platform::Canvas)))?;
    let part = |name: &str| found.name(name).map(|it| it.as_str().to_owned());
    let anonymous = part("anonymous").map(|id| format!("anon_{id}"));
    let student = Student {
        name: part("name").or(anonymous.clone()),
        id: part("id").or(anonymous),
        late: (platform == Platform::Canvas).then(|| part("late").or(part("also_late")).is_some()),
        platform: Some(platform),
    };
    let name = part("file").filter(|it| !matches!(&**it, "" | "." | "..")).unwrap_or(whole.clone());
    let order = part("order").and_then(|it| it.parse().ok()).unwrap_or(0);
    Some((student, Upload { item: item.clone(), name, order }))
}

/// The last version of each file, with its name. Canvas calls a second `a.clj` `a-1.clj`.
pub(super) fn latest<'a>(
    assignment: &Assignment,
    uploads: &'a [Upload],
) -> Vec<(&'a Upload, String)> {
    let name_of = |upload: &Upload| {
        let (plain, _) = unnumbered(&upload.name);
        let has_original = uploads.iter().any(|other| other.name == plain);
        let is_meant = is_expected(assignment, Path::new(&upload.name));
        if !is_meant && (has_original || is_expected(assignment, Path::new(&plain))) {
            plain
        } else {
            upload.name.clone()
        }
    };
    let mut sorted: Vec<_> = uploads.iter().collect();
    sorted.sort_by_key(|upload| (upload.order, unnumbered(&upload.name).1));
    let mut latest: Vec<(&Upload, String)> = Vec::new();
    for upload in sorted {
        let name = name_of(upload);
        latest.retain(|(_, earlier)| *earlier != name);
        latest.push((upload, name));
    }
    latest
}

/// The name without a `-1` before its extension, and that number.
fn unnumbered(name: &str) -> (String, u32) {
    let parts = name.rsplit_once('.').and_then(|(stem, end)| {
        let (stem, number) = stem.rsplit_once('-')?;
        Some((format!("{stem}.{end}"), number.parse().ok()?))
    });
    parts.unwrap_or((name.to_owned(), 0))
}

/// Whether the assignment asks for a file of this name.
pub(super) fn is_expected(assignment: &Assignment, file: &Path) -> bool {
    let (spec, name) = (&assignment.spec, lower_name(file));
    let mut patterns = spec
        .code
        .iter()
        .chain(spec.files.iter().map(|it| &it.name))
        .chain(&assignment.wanted.files);
    let is_namespace = |it: &String| lower_name(Path::new(&path_of(it))) == lower_stem(file);
    patterns.any(|pattern| fits(&pattern.to_lowercase(), &name))
        || assignment.usual.is_solution(file)
        || assignment.wanted.namespaces.iter().any(is_namespace)
}
