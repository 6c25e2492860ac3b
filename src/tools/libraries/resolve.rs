//! Follows libraries to those that they depend on, and takes one version of each.

use std::collections::{BTreeMap, VecDeque};
use std::path::{Path, PathBuf};

use super::{Library, Needs, pom};
use crate::platform::Lookup;
use crate::tools::files;

/// falken is the Clojure, so these are never needed.
const BUILT_IN: [&str; 4] = [
    "org.clojure/clojure",
    "org.clojure/clojurescript",
    "org.clojure/core.specs.alpha",
    "org.clojure/spec.alpha",
];

pub(crate) struct Found {
    pub(crate) library: Library,
    pub(crate) jar: PathBuf,
    /// Its jar and the POMs that were read for it, by their paths in a repository.
    pub(crate) files: Vec<(String, PathBuf)>,
}

/// Has a file of a repository, given by its path there, put at a place on this machine.
type Supply<'a> = &'a mut dyn FnMut(&str, &Path) -> Result<(), String>;

/// The libraries in the order of the classpath. `supply` is called for each file that is missing.
pub(crate) fn resolve(needs: &Needs, supply: Supply) -> Result<Vec<Found>, String> {
    let mut newest = BTreeMap::new();
    let found = loop {
        let before = newest.clone();
        let found = walk(needs, &mut newest, supply)?;
        if newest == before {
            break found;
        }
    };
    for Found { library, jar, .. } in found.iter().filter(|it| !it.jar.names_file()) {
        supply(&library.path("jar"), jar)?;
    }
    Ok(found)
}

/// Goes through the libraries, nearest first, and notes in `newest` any version that is to win.
fn walk(
    needs: &Needs,
    newest: &mut BTreeMap<String, String>,
    supply: Supply,
) -> Result<Vec<Found>, String> {
    let (mut found, mut waiting) = (Vec::<Found>::new(), VecDeque::from(needs.libraries.clone()));
    while let Some(mut library) = waiting.pop_front() {
        if BUILT_IN.contains(&&*library.name) {
            continue;
        }
        if needs.prefers_newest && needs.libraries.iter().all(|own| own.name != library.name) {
            let best = newest.entry(library.name.clone()).or_insert(library.version.clone());
            if numbers(&library.version) > numbers(best) {
                best.clone_from(&library.version);
            }
            library.version.clone_from(best);
        }
        if found.iter().any(|it| it.library.name == library.name) {
            continue;
        }
        let jar = needs.place_of(&library.path("jar"));
        let mut read = vec![(library.path("jar"), jar.clone())];
        let needed = pom::dependencies(&library, &mut |it| {
            let (path, place) = (it.path("pom"), needs.place_of(&it.path("pom")));
            if !place.names_file() {
                supply(&path, &place)?;
            }
            let bytes = files::read(&place).inspect(|_| read.push((path, place.clone())));
            Ok(bytes.ok().map(|bytes| String::from_utf8_lossy(&bytes).into_owned()))
        })?;
        for mut needed in needed {
            if !library.exclusions.iter().any(|it| *it == needed.name || it == "*/*") {
                needed.exclusions.extend_from_slice(&library.exclusions);
                waiting.push_back(needed);
            }
        }
        found.push(Found { library, jar, files: read });
    }
    Ok(found)
}

/// What versions are ordered by. A release comes after its `-alpha1` and the like.
fn numbers(version: &str) -> (Vec<u64>, bool, &str) {
    let (release, rest) = version.split_once('-').unwrap_or((version, ""));
    (release.split('.').map(|it| it.parse().unwrap_or(0)).collect(), rest.is_empty(), rest)
}
