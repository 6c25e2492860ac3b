//! What to say of a namespace that belongs to a library.

use crate::eval::Interpreter;

/// Namespaces, and the libraries and versions in which falken is known to run them.
const WORKING: &[(&str, &str)] = &[
    ("clojure.core.match", "1.0.0"),
    ("clojure.data.csv", "1.0.0"),
    ("clojure.data.json", "2.4.0"),
    ("clojure.data.priority-map", "1.1.0"),
    ("clojure.math.combinatorics", "0.1.4"),
    ("clojure.math.numeric-tower", "0.0.4"),
    ("clojure.test.check", "1.1.0"),
];

/// Libraries that are built on the JVM, and what does a part of their job here.
const IMPOSSIBLE: &[(&str, &str)] = &[
    ("cheshire", "clojure.data.json reads and writes JSON."),
    ("clj-http", "falken's programs have no network; download the data first."),
    ("clojure.core.async", "Clojure has `future`, `promise` and `agent`."),
    ("clojure.java.jdbc", "keep the data in a map, and in an EDN file."),
    ("clojure.spec", "a function's :pre and :post conditions check its values."),
    ("next.jdbc", "keep the data in a map, and in an EDN file."),
    ("quil", "falken has no windows; run this program on the JVM."),
    ("ring.adapter", "falken's programs have no network; run this one on the JVM."),
    ("seesaw", "falken has no windows; run this program on the JVM."),
];

fn listed(
    table: &[(&'static str, &'static str)],
    name: &str,
) -> Option<(&'static str, &'static str)> {
    let is_in = |top: &str| {
        name.strip_prefix(top).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
    };
    table.iter().copied().find(|(top, _)| is_in(top))
}

/// Whether the namespace is in a library that runs here, so that only the project or the spec lacks it.
pub(super) fn is_working(name: &str) -> bool {
    listed(WORKING, name).is_some()
}

/// What to use in place of a library that cannot work.
pub(super) fn instead_of(name: &str) -> Option<&'static str> {
    listed(IMPOSSIBLE, name).map(|(_, hint)| hint)
}

/// The folder or jar of the classpath that has this file of compiled Java.
pub(in crate::library) fn holder_of(lisp: &Interpreter, file: &str) -> Option<String> {
    let places = lisp.classpath.borrow().clone();
    let place = places.iter().find(|place| lisp.host.metadata(&place.join(file)).is_ok())?;
    Some(place.file_name().unwrap_or(place.as_os_str()).to_string_lossy().into_owned())
}

/// What to type, if `deps.edn` is broken, a jar is missing or damaged, or the namespace is in a known library.
pub(super) fn how_to_get(lisp: &Interpreter, name: &str) -> Option<String> {
    let known = listed(WORKING, name)
        .map(|(top, version)| (top.replace("clojure.", "org.clojure/"), version));
    if !lisp.host.takes_options() {
        return known.map(|(library, _)| {
            format!("it is in {library}, which is not among the libraries allowed here.")
        });
    }
    let places = lisp.classpath.borrow().clone();
    if let Some(file) = places.iter().find(|place| place.ends_with("deps.edn")) {
        let file = file.display();
        return Some(format!(
            "{file} does not hold one whole map. Check its brackets, and that each key has a value."
        ));
    }
    for jar in places.iter().filter(|it| it.extension().is_some_and(|it| it == "jar")) {
        let file = jar.file_name()?.to_string_lossy();
        match lisp.host.metadata(&jar.join("META-INF")) {
            Err(error) if error.kind() == std::io::ErrorKind::InvalidData => {
                return Some(format!("{error}. Delete it, and run `falken deps`."));
            }
            _ if lisp
                .host
                .metadata(jar)
                .is_err_and(|it| it.kind() == std::io::ErrorKind::NotFound) =>
            {
                return Some(format!(
                    "{file} is missing. `falken deps` fetches a project's libraries."
                ));
            }
            _ => {}
        }
    }
    known.map(|(library, version)| {
        format!("put {{:deps {{{library} {{:mvn/version \"{version}\"}}}}}} in deps.edn, and run `falken deps`.")
    })
}
