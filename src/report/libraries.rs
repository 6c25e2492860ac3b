//! Hints for a name that lives in a namespace which has not been required.

use super::names::did_you_mean;
use super::{Scene, foreign, known};
use crate::queens::ASSIGNMENT;

/// What most programs call these namespaces.
const USUAL_ALIASES: [(&str, &str); 12] = [
    ("str", "clojure.string"),
    ("string", "clojure.string"),
    ("s", "clojure.string"),
    ("set", "clojure.set"),
    ("math", "clojure.math"),
    ("t", "clojure.test"),
    ("test", "clojure.test"),
    ("pp", "clojure.pprint"),
    ("walk", "clojure.walk"),
    ("edn", "clojure.edn"),
    ("io", "clojure.java.io"),
    ("repl", "clojure.repl"),
];

pub(super) fn needs_require(scene: &Scene<'_>, name: &str) -> Option<String> {
    let namespace = known::namespace_with(scene.interpreter, &scene.home, name)?;
    if namespace == "queens" && ASSIGNMENT.contains(&name) {
        return Some(format!(
            "write your own `{name}` above this code. To try falken's, write queens/{name}."
        ));
    }
    if let Some(alias) = known::alias_of(&scene.home, &namespace) {
        return Some(format!("it is in {namespace}, so write {alias}/{name}."));
    }
    Some(match USUAL_ALIASES.iter().find(|(_, full)| *full == namespace) {
        _ if namespace == "clojure.test" => "it is in clojure.test. Put (require '[clojure.test :refer :all]) at the top of the file.".into(),
        Some((alias, _)) if !matches!(*alias, "pp" | "repl") => {
            format!("it is in {namespace}. Put (require '[{namespace} :as {alias}]) at the top of the file, and write {alias}/{name}.")
        }
        _ => format!("it is in {namespace}. Put (require '[{namespace} :refer [{name}]]) before this code."),
    })
}

pub(super) fn unknown_namespace(scene: &Scene<'_>, namespace: &str) -> String {
    let all = known::namespaces(scene.interpreter);
    let usual = USUAL_ALIASES
        .iter()
        .find(|(alias, _)| *alias == namespace)
        .map(|(_, full)| (*full).to_owned());
    let by_ending = || all.iter().find(|full| full.ends_with(&format!(".{namespace}"))).cloned();
    match usual.or_else(by_ending) {
        Some(full) => match known::alias_of(&scene.home, &full) {
            Some(alias) => format!("here {full} has the alias `{alias}`."),
            None => format!("put (require '[{full} :as {namespace}]) at the top of the file."),
        },
        None if all.iter().any(|full| full == namespace) => {
            format!("put (require '{namespace}) at the top of the file.")
        }
        None => {
            did_you_mean(namespace, [all, known::class_names()].concat()).unwrap_or_else(|| {
                format!("load the namespace first, as in (require '[my.library :as {namespace}]).")
            })
        }
    }
}

/// A name with a dot in it is taken for a class.
pub(super) fn dotted(scene: &Scene<'_>, name: &str) -> Option<String> {
    let (owner, member) = name
        .rsplit_once('.')
        .filter(|(_, member)| !member.starts_with(char::is_uppercase) || *member == "PI")?;
    let is_namespace =
        |name: &str| known::namespaces(scene.interpreter).iter().any(|known| known == name);
    Some(
        match foreign::advice(name)
            .or_else(|| foreign::advice(member).filter(|_| owner.starts_with(char::is_lowercase)))
        {
            Some(advice) => advice,
            None if is_namespace(name) => {
                format!("that is a namespace. As a name it needs a quote: '{name}.")
            }
            None if matches!(member, "clj" | "cljc" | "txt" | "csv" | "png" | "svg") => {
                format!("a file's name is a string, in double quotes: \"{name}\".")
            }
            None if is_namespace(owner) || owner.starts_with(char::is_uppercase) => {
                format!("a slash comes before the last part: {owner}/{member}.")
            }
            None => format!(
                "the function comes first, and there is no dot: ({member} {owner}). For a map's entry, write (:{member} {owner})."
            ),
        },
    )
}
