//! Tells a folder of many students from one student's folder.

use std::path::{Path, PathBuf};

use rustc_hash::{FxHashMap, FxHashSet};

use super::archive::is_zip;
use super::{Item, exports, gradescope};
use crate::reader::syntax::Parser;
use crate::tools::files::{file_name, files_under, lower_name, text_of};
use crate::tools::grade::Assignment;
use crate::tools::grade::submission::is_own_code;
use crate::tools::project::{declared_namespace, has_build_file};
use crate::tools::spec::pattern::fits;

/// One student may well keep an old copy or two, but hardly this many.
const CROWD: usize = 4;

/// What is in the folder, if that is a class's work. One that `is_alone` is all there is to grade.
pub(super) fn members(assignment: &Assignment, folder: &Item, is_alone: bool) -> Option<Vec<Item>> {
    let children = folder.children();
    if let [only] = &children[..]
        && !exports::is_upload(only)
        && only.real.is_dir()
    {
        return members(assignment, only, is_alone);
    }
    let count = |test: &dyn Fn(&Item) -> bool| children.iter().filter(|it| test(it)).count();
    let is_own = has_build_file(&folder.real) || is_clone(folder);
    let is_export = 2 * count(&exports::is_upload) > children.len()
        || folder.real.join(gradescope::METADATA).is_file()
        || count(&is_clone) >= if is_own { 2 } else { 1 } && (is_alone || count(&is_clone) >= 2);
    if is_export {
        return Some(children);
    }
    let has_proper_one = children.iter().any(|it| is_named_properly(assignment, &it.real));
    let enough = if is_alone && !has_proper_one && !is_own { 2 } else { CROWD };
    (rivals(assignment, &children).max(count(&|it| is_zip(&it.real))) >= enough).then_some(children)
}

fn is_clone(item: &Item) -> bool {
    item.real.join(".git").exists()
}

/// Whether the name is the very one that the assignment asks for, and not a student's variant.
fn is_named_properly(assignment: &Assignment, path: &Path) -> bool {
    let has_pattern = assignment.spec.code.iter().any(|it| it.contains('*'))
        || assignment.usual.is_solution(path);
    lower_name(path) == "src" || !has_pattern && exports::is_expected(assignment, path)
}

/// The most children that each offer the same thing that the tests need.
fn rivals(assignment: &Assignment, children: &[Item]) -> usize {
    let (names, mut counts) = (assignment.names(), FxHashMap::<String, usize>::default());
    for child in children {
        let files =
            if child.real.is_dir() { files_under(&child.real) } else { vec![child.real.clone()] };
        let mut offers = FxHashSet::default();
        offers.extend(files.iter().any(|it| is_zip(it)).then(|| "a zip".to_owned()));
        for file in files.iter().filter(|it| is_own_code(assignment, it)) {
            offers.extend(offered(assignment, &names, file));
        }
        offers.into_iter().for_each(|offer| *counts.entry(offer).or_default() += 1);
    }
    counts.into_values().max().unwrap_or(0)
}

/// Nothing may run before it is known whose a file is, so this goes by how it is written.
fn offered(assignment: &Assignment, names: &[String], file: &Path) -> Vec<String> {
    let is_solution = match &assignment.spec.code {
        Some(pattern) => fits(&pattern.to_lowercase(), &lower_name(file)),
        None => assignment.usual.is_solution(file),
    };
    let text = text_of(file).unwrap_or_default();
    let mut offers = Vec::from_iter(is_solution.then(|| "the solution".to_owned()));
    if assignment.wanted.namespaces.is_empty() {
        let forms = Parser::new(&text, 0).map_while(Result::ok);
        let seconds = forms.filter_map(|form| Some(form.forms().nth(1)?.text(&text).to_owned()));
        offers.extend(seconds.filter(|name| names.contains(name)));
    }
    let declared = declared_namespace(&text).map(str::to_owned);
    offers.extend(declared.filter(|it| assignment.wanted.namespaces.contains(it)));
    offers
}

/// GitHub Classroom calls each clone `assignment-username`.
pub(super) fn usernames(items: &[Item]) -> FxHashMap<PathBuf, String> {
    let clones: Vec<_> = items
        .iter()
        .filter(|it| is_clone(it))
        .map(|it| (it.real.clone(), file_name(&it.real)))
        .collect();
    let [(_, first), _, ..] = &clones[..] else { return FxHashMap::default() };
    let ends = first.match_indices('-').map(|(at, _)| at + 1);
    let is_shared = |end: &usize| {
        clones.iter().all(|(_, name)| name.len() > *end && name.starts_with(&first[..*end]))
    };
    let prefix = ends.take_while(is_shared).last().unwrap_or(0);
    clones.iter().map(|(path, name)| (path.clone(), name[prefix..].to_owned())).collect()
}
