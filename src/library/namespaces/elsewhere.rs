//! Why a namespace that belongs to a library cannot be loaded.

use std::io::ErrorKind;

use crate::eval::Interpreter;
use crate::value::error::{Clue, Needs};

/// Libraries that are built on the JVM.
const IMPOSSIBLE: &[(&str, Needs)] = &[
    ("cheshire", Needs::Json),
    ("clj-http", Needs::Downloads),
    ("clojure.core.async", Needs::Channels),
    ("clojure.java.jdbc", Needs::Database),
    ("clojure.spec", Needs::Specs),
    ("next.jdbc", Needs::Database),
    ("quil", Needs::Windows),
    ("ring.adapter", Needs::Server),
    ("seesaw", Needs::Windows),
];

/// What the namespace needs a JVM for, if it is in such a library.
pub(super) fn needs(name: &str) -> Option<Needs> {
    let is_in = |top: &str| {
        name.strip_prefix(top).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
    };
    IMPOSSIBLE.iter().find(|(top, _)| is_in(top)).map(|(_, needs)| *needs)
}

/// The folder or jar of the classpath that has this file of compiled Java.
pub(in crate::library) fn holder_of(lisp: &Interpreter, file: &str) -> Option<String> {
    let places = lisp.classpath.borrow().clone();
    let place = places.iter().find(|place| lisp.host.metadata(&place.join(file)).is_ok())?;
    Some(place.file_name().unwrap_or(place.as_os_str()).to_string_lossy().into_owned())
}

/// A broken `deps.edn`, or else the first jar of the classpath that is damaged or missing.
pub(super) fn bad_place(lisp: &Interpreter) -> Option<Clue> {
    let places = lisp.classpath.borrow().clone();
    if let Some(file) = places.iter().find(|place| place.ends_with("deps.edn")) {
        return Some(Clue::BrokenDeps(file.clone()));
    }
    let mut jars = places.iter().filter(|it| it.extension().is_some_and(|it| it == "jar"));
    jars.find_map(|jar| {
        match (lisp.host.metadata(&jar.join("META-INF")), lisp.host.metadata(jar)) {
            (Err(error), _) if error.kind() == ErrorKind::InvalidData => {
                Some(Clue::DamagedJar(error.to_string()))
            }
            (_, Err(error)) if error.kind() == ErrorKind::NotFound => {
                Some(Clue::MissingJar(jar.file_name()?.to_string_lossy().into()))
            }
            _ => None,
        }
    })
}
