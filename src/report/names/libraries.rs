//! Hints about namespaces: one that has not been required, or is required in the wrong way.

use super::foreign;
use super::spelling::did_you_mean;
use crate::library::stand_in_for;
use crate::reader::syntax::Kind;
use crate::report::context::code::{Form, spaced};
use crate::report::context::known;
use crate::report::context::vocabulary::is_among;
use crate::report::{Diagnostic, Scene};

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

pub(crate) fn needs_require(scene: &Scene<'_>, name: &str) -> Option<String> {
    let namespace = known::namespace_with(scene.interpreter, &scene.home, name)?;
    if stand_in_for(name) == Some(format!("{namespace}/{name}")) {
        return write_your_own(name);
    }
    if let Some(alias) = known::alias_of(&scene.home, &namespace) {
        return Some(format!("it is in {namespace}, so write {alias}/{name}."));
    }
    Some(match USUAL_ALIASES.iter().find(|(_, full)| *full == namespace) {
        _ if namespace == "clojure.test" => "it is in clojure.test. \
            Put (require '[clojure.test :refer :all]) at the top of the file."
            .into(),
        Some((alias, _)) if !is_among(alias, "pp repl") => format!(
            "it is in {namespace}. Put (require '[{namespace} :as {alias}]) at the top of the file, \
             and write {alias}/{name}."
        ),
        _ => format!(
            "it is in {namespace}. Put (require '[{namespace} :refer [{name}]]) before this code."
        ),
    })
}

/// The hint for one of the assignment's names, where the built-in does not stand in for it.
pub(crate) fn write_your_own(name: &str) -> Option<String> {
    let builtin = stand_in_for(name)?;
    Some(format!("write your own `{name}` above this code. To try falken's, write {builtin}."))
}

pub(crate) fn unknown_namespace(scene: &Scene<'_>, namespace: &str, name: &str) -> String {
    let all = known::namespaces(scene.interpreter);
    let usual = USUAL_ALIASES
        .iter()
        .find(|(alias, _)| *alias == namespace)
        .map(|(_, full)| (*full).to_owned());
    let by_ending = || all.iter().find(|full| full.ends_with(&format!(".{namespace}"))).cloned();
    let is_only_in_core = |full: &str| {
        known::is_core(scene.interpreter, name)
            && !known::names_in(scene.interpreter, full).iter().any(|public| public == name)
    };
    match usual.or_else(by_ending) {
        Some(full) if is_only_in_core(&full) => format!("write plain `{name}`, with no namespace."),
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
pub(crate) fn dotted(scene: &Scene<'_>, name: &str) -> Option<String> {
    let (owner, member) = name
        .rsplit_once('.')
        .filter(|(_, member)| !member.starts_with(char::is_uppercase) || *member == "PI")?;
    let is_namespace =
        |name: &str| known::namespaces(scene.interpreter).iter().any(|known| known == name);
    Some(
        match foreign::function(name)
            .or_else(|| foreign::function(member).filter(|_| owner.starts_with(char::is_lowercase)))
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
                "the function comes first, and there is no dot: ({member} {owner}). \
                 For a map's entry, write (:{member} {owner})."
            ),
        },
    )
}

/// `(:require …)` means something only inside `ns`.
pub(crate) fn stray_clause(form: Form<'_>) -> Option<Diagnostic> {
    let [clause, library, ..] = form.items()[..] else { return None };
    let function =
        clause.text().strip_prefix(':').filter(|it| is_among(it, "require use import"))?;
    (form.is_call() && form.parent().is_none()).then(|| {
        clause.fault(
            format!("`{clause}` belongs inside an `ns` form"),
            format!("move it inside the parentheses of (ns …), or write ({function} '{library})."),
        )
    })
}

/// `(require clojure.string)`
pub(crate) fn unquoted(form: Form<'_>) -> Option<Diagnostic> {
    let (head, library) = (form.head(), form.item(1)?);
    let is_name =
        matches!(library.kind(), Kind::Symbol | Kind::Vector) && library.text().contains('.');
    (is_name && form.parent().is_none()).then(|| {
        let sentence = format!("the name given to `{head}` needs a quote, or it is run as code");
        library.fault(sentence, format!("write ({head} '{library})."))
    })
}

/// What is wrong with how a `require`, or a clause of `ns`, is written.
pub(crate) fn miswritten(form: Form<'_>) -> Option<Diagnostic> {
    let (verb, libraries) = (form.item(0).filter(|_| form.is_call())?, form.arguments());
    let is_clause = form.parent().is_some_and(|parent| parent.head() == "ns");
    let quote = if is_clause { "" } else { "'" };
    match verb.text() {
        "require" | "use" | "import" if is_clause => Some(verb.fault(
            format!("inside `ns`, `{verb}` needs a colon"),
            format!("write (:{verb} {}).", spaced(&libraries)),
        )),
        "import" => libraries.iter().find(|it| is_usual(it.text())).map(|library| {
            let sentence = format!("`import` is for Java's classes, and {library} is a namespace");
            library.fault(sentence, format!("write (require '{library})."))
        }),
        "require" | ":require" => {
            match libraries.iter().find(|it| is_among(it.text(), ":as :refer")) {
                Some(option) => Some(option.fault(
                    format!("a namespace and its `{option}` go together in square brackets"),
                    format!("write ({verb} {quote}[{}]).", spaced(&libraries).replace('\'', "")),
                )),
                None => libraries.iter().find_map(|&library| bad_library(library, is_clause)),
            }
        }
        _ => None,
    }
}

fn is_usual(namespace: &str) -> bool {
    USUAL_ALIASES.iter().any(|(_, full)| *full == namespace)
}

fn bad_library(written: Form<'_>, is_clause: bool) -> Option<Diagnostic> {
    let is_quoted = written.kind() == Kind::Quote;
    let library = if is_quoted { written.item(0)? } else { written };
    if is_quoted && is_clause {
        let hint = format!("leave it out: (:require {library}).");
        return Some(written.fault("inside `ns`, a namespace takes no quote", hint));
    }
    let parts = library.items();
    if let Some(word) = parts.iter().skip(1).find(|it| is_among(it.text(), "as refer all")) {
        return Some(word.fault(format!("`{word}` needs a colon here"), format!("write :{word}.")));
    }
    (library.kind() == Kind::List && parts.get(1)?.kind() == Kind::Keyword).then(|| {
        let hint = format!("write [{}].", spaced(&parts));
        library.fault("a namespace and its options go in square brackets", hint)
    })
}
