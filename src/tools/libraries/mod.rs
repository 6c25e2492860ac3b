//! Maven libraries: which ones a project needs, where they are on this machine, and getting them.
//!
//! Invariant: only `fetch.rs` touches the network, and only `falken deps` calls it.

pub(crate) mod declared;
#[cfg(feature = "cli")]
pub(crate) mod fetch;
mod pom;
mod resolve;

use std::path::PathBuf;

pub(crate) use resolve::{Found, resolve};
use serde::{Deserialize, Serialize};

use crate::platform::Lookup;

/// Where Debian and its kin install the libraries that they package.
const SYSTEM_REPOSITORY: &str = "/usr/share/maven-repo";

/// A repository in a folder of this name, beside a spec, is the only one that the spec uses.
pub(crate) const BUNDLED: &str = "maven-repository";

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Library {
    /// `group/artifact`.
    pub(crate) name: String,
    pub(crate) version: String,
    /// The names of what it depends on and is to do without.
    exclusions: Vec<String>,
}

impl Library {
    /// None unless the name and the version are fit to be parts of a path.
    pub(crate) fn new(name: &str, version: &str) -> Option<Library> {
        let is_fit = |part: &str| {
            part.starts_with(|it: char| it.is_ascii_alphanumeric())
                && part.chars().all(|it| it.is_ascii_alphanumeric() || "._-+".contains(it))
                && !part.contains("..")
        };
        let name = full_name(name);
        let is_fit = name.splitn(2, '/').chain([version]).all(is_fit);
        is_fit.then(|| Library { name, version: version.into(), exclusions: Vec::new() })
    }

    /// Where its `jar` or its `pom` is in any repository.
    fn path(&self, extension: &str) -> String {
        let ((group, artifact), version) =
            (self.name.split_once('/').unwrap_or_default(), &self.version);
        format!("{}/{artifact}/{version}/{artifact}-{version}.{extension}", group.replace('.', "/"))
    }
}

impl std::fmt::Display for Library {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "{} {}", self.name, self.version)
    }
}

/// Leiningen lets `hiccup` stand for `hiccup/hiccup`.
fn full_name(name: &str) -> String {
    if name.contains('/') { name.into() } else { format!("{name}/{name}") }
}

/// What a project or a spec asks for.
#[derive(Default)]
pub(crate) struct Needs {
    pub(crate) libraries: Vec<Library>,
    /// Folders and jars that it names by their paths.
    pub(crate) local: Vec<PathBuf>,
    /// The names of those that falken cannot get, such as one in Git.
    pub(crate) unsupported: Vec<String>,
    /// Of two versions that libraries ask for, `deps.edn` takes the newer, and Leiningen the nearer.
    prefers_newest: bool,
    /// Its own place for libraries, if it does not use the user's.
    pub(crate) own_repository: Option<PathBuf>,
    /// Names and addresses. One with no address is not to be used.
    remotes: Vec<(String, Option<String>)>,
}

impl Needs {
    /// Where a file of a repository is on this machine, or else where it would be put.
    fn place_of(&self, path: &str) -> PathBuf {
        let users = || std::env::home_dir().unwrap_or_default().join(".m2").join("repository");
        let own = self.own_repository.clone().unwrap_or_else(users).join(path);
        let systems = PathBuf::from(SYSTEM_REPOSITORY).join(path);
        if !own.names_file() && self.own_repository.is_none() && systems.names_file() {
            systems
        } else {
            own
        }
    }

    /// The libraries with all that they depend on, as far as this machine knows. Some may be missing.
    pub(crate) fn found(&self) -> Vec<Found> {
        resolve(self, &mut |_, _| Ok(())).unwrap_or_default()
    }
}
