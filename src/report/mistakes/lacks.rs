//! Words what falken does not have, with the nearest thing that it does have, and tells a gap in
//! falken from a misspelling.

use super::Words;
use crate::eval::Interpreter;
use crate::library::java::left_out::is_always_imported;
use crate::library::java::{MemberKind, as_written, member_names};
use crate::report::layout::phrase::counted;
use crate::value::error::{Clue, Culprit, Lack, Mistake, Needs, Unresolved};
use crate::value::{Class, Exception, Fault, JavaClass, Symbol};

/// The packages that come with the JVM or with its Clojure.
const PACKAGES: &[&str] = &["java.", "javax.", "clojure.lang."];

/// The vars of `clojure.core` and `clojure.java.io` that make or take JVM objects.
const VARS: &str = "bean gen-class gen-interface input-stream output-stream \
    as-url proxy-super resultset-seq send-via stream-into! stream-reduce! stream-seq! uri?";

/// Parts of the names of classes and vars, and what does their job here. The first that fits counts.
const INSTEAD: &[(&str, &str)] = &[
    ("proxy gen-", "`reify` makes an object that implements protocols and interfaces."),
    (
        "Console /console",
        "read a line with (read-line), and make a number of it with `parse-long`.",
    ),
    ("Deque Queue", "java.util.ArrayDeque and java.util.PriorityQueue are built in."),
    ("HashMap Hashtable", "use a map, inside an `atom` if it has to change."),
    ("Atomic ThreadLocal", "Clojure has `atom`, and dynamic vars, for this."),
    ("Random", "Clojure has `rand`, `rand-int` and `shuffle`, and java.util.Random is built in."),
    (".concurrent.", "Clojure has `future`, `promise` and `agent` for this."),
    (".time. Calendar DateFormat", "java.time.LocalDate, ZonedDateTime and Instant are built in."),
    ("Format", "Clojure has `format` for this."),
    (".stream. .function.", "Clojure has `map`, `filter` and `reduce` for this."),
    (".io. .nio. -stream", "`slurp` and `spit` read and write a file's text."),
];

/// Java's members, and what does the same job in Clojure.
const IN_CLOJURE: &[(&[&str], &str)] = &[
    (&["length", "size"], "count"),
    (&["isEmpty"], "empty?"),
    (&["add", "append", "push", "offer"], "conj"),
    (&["put", "set"], "assoc"),
    (&["addAll", "putAll"], "into"),
    (&["get", "charAt"], "nth"),
    (&["contains", "containsKey"], "contains?"),
    (&["remove", "removeIf"], "remove"),
    (&["stream", "iterator", "chars"], "seq"),
    (&["forEach"], "doseq"),
    (&["sort"], "sort"),
    (&["reverse"], "reverse"),
    (&["shuffle"], "shuffle"),
    (&["frequency"], "frequencies"),
    (&["max"], "max"),
    (&["min"], "min"),
    (&["abs"], "abs"),
    (&["pow"], "Math/pow"),
    (&["sqrt"], "Math/sqrt"),
    (&["substring"], "subs"),
    (&["toUpperCase"], "clojure.string/upper-case"),
    (&["toLowerCase"], "clojure.string/lower-case"),
    (&["split"], "clojure.string/split"),
    (&["indexOf"], "keep-indexed"),
    (&["print", "println", "printf"], "println"),
    (&["in", "console"], "read-line"),
];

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

/// The sentence for what falken lacks, if the exception comes of that and not of a mistake.
pub(crate) fn gap_behind(lisp: &Interpreter, exception: &Exception) -> Option<String> {
    exception.chain().find_map(|cause| match (&cause.fault, cause.mistake.as_deref()) {
        (Fault::Unresolved { symbol, why, .. }, _) => {
            let class = symbol.namespace().unwrap_or(symbol.name());
            Some(unresolved(symbol, *why).filter(|_| near_class(class).is_none())?.0)
        }
        (_, Some(Mistake::Lack(lack))) => gap(lisp, lack),
        _ => None,
    })
}

/// The sentence for the lack, if a JVM may well have done what was asked.
pub(crate) fn gap(lisp: &Interpreter, lack: &Lack) -> Option<String> {
    let (words, is_gap) = word(lisp, lack);
    words.sentence.filter(|_| is_gap)
}

/// A sentence and any hint, for a name that is unresolved only because there is no JVM.
pub(crate) fn unresolved(symbol: &Symbol, why: Unresolved) -> Option<(String, Option<String>)> {
    let name = match why {
        Unresolved::Namespace => symbol.namespace()?,
        _ => symbol.name(),
    };
    let is_var =
        matches!(why, Unresolved::Name | Unresolved::Var) && VARS.split(' ').any(|var| var == name);
    let is_class = is_always_imported(name) || is_in_jvm(name);
    let kind = if is_var { "" } else { "class " };
    (is_var || is_class)
        .then(|| (format!("falken has no JVM, and no {kind}`{name}`"), instead_of(name)))
}

/// The words, and whether it is a gap.
#[rustfmt::skip]
pub(super) fn word(lisp: &Interpreter, lack: &Lack) -> (Words, bool) {
    match lack {
        Lack::Feature(what) => (say!("falken has no JVM, and no {what}").hint(instead_of(what)), true),
        Lack::Class(name) => {
            let words = say!("falken has no JVM, and no class `{name}`",
                "a record or type of your own can be imported once its namespace is required.");
            (words.hint(instead_of(name)), is_in_jvm(name) && near_class(name).is_none())
        }
        Lack::CompiledClass(name, holder) =>
            (say!("{holder} cannot work in falken, since `{name}` is compiled Java",
            "look for a library in pure Clojure, or run this program on the JVM."), true),
        Lack::Static(class, name, count) => no_static(class, name, *count),
        Lack::Method { class, name, object, count } => no_method(class, name, object, *count),
        Lack::DateLetter(letter) => (say!("falken has no `{letter}` in the pattern of a date",
            "the usual letters are yyyy MM dd HH mm ss, and plain text goes in 'quotes'."),
            "ABFNOWgpv[".contains(*letter)),
        Lack::Namespace { name, path, clue } => no_namespace(lisp, name, path, clue.as_ref()),
        Lack::Library(name, needs) => {
            let hint = match needs {
                Needs::Bytecode => "look for a release of it that has its .clj files.",
                Needs::Json => "clojure.data.json reads and writes JSON.",
                Needs::Downloads => "falken's programs have no network; download the data first.",
                Needs::Server => "falken's programs have no network; run this one on the JVM.",
                Needs::Channels => "Clojure has `future`, `promise` and `agent`.",
                Needs::Database => "keep the data in a map, and in an EDN file.",
                Needs::Specs => "a function's :pre and :post conditions check its values.",
                Needs::Windows => "falken has no windows; run this program on the JVM.",
            };
            (say!("`{name}` cannot work in falken, since it needs a JVM", "{hint}"), true)
        }
    }
}

fn no_static(class: &Class, name: &str, count: Option<usize>) -> (Words, bool) {
    let shown = as_written(class, name);
    let words = match (class, count) {
        (Class::User(user), Some(count)) if name == "new" => {
            let wanted = counted(user.fields.len(), "argument");
            say!("`{shown}` takes {wanted}, one for each field, and is given {count}")
        }
        (_, Some(count)) if has(class, MemberKind::Static, name) => {
            let given = counted(count, "argument");
            say!("`{shown}` cannot be called with {given}")
        }
        _ if has(class, MemberKind::Field, name) => say!(
            "`{shown}` is a value, not a function, and takes no arguments",
            "write it with no brackets of its own, as in (* {shown} 2)."
        ),
        _ => return no_member(class, name, |lack| say!("{lack} `{shown}`")),
    };
    (words, false)
}

fn no_method(class: &Class, name: &str, object: &Culprit, count: usize) -> (Words, bool) {
    let (simple, given) = (class.simple_name(), counted(count, "argument"));
    no_member(class, name, |lack| match class {
        _ if has(class, MemberKind::Method, name) => {
            say!("`.{name}` cannot be called on {object} with {given}")
        }
        Class::User(_) => say!("{simple} has no field or method `{name}`"),
        _ => say!("{lack} method `.{name}` for {object}, whose class is {simple}"),
    })
}

fn has(class: &Class, kind: MemberKind, name: &str) -> bool {
    member_names(class).any(|member| member == (kind, name))
}

/// `say` words the error, given the words for a lack. A misspelling is not blamed on the JVM.
fn no_member(class: &Class, name: &str, say: impl Fn(&str) -> Words) -> (Words, bool) {
    let names = || member_names(class).map(|(_, name)| name);
    let distance =
        |other: &str| strsim::damerau_levenshtein(&name.to_lowercase(), &other.to_lowercase());
    let near = names()
        .filter(|other| *other != name && distance(other) <= (name.len() + 1) / 4)
        .min_by_key(|other| distance(other));
    if let Some(near) = near {
        return (say("falken has no").hint(Some(format!("did you mean `{near}`?"))), false);
    }
    let function = IN_CLOJURE.iter().find(|(names, _)| names.contains(&name));
    let hint = function.map(|(_, function)| format!("Clojure has `{function}` for this."));
    let is_gap = class.name().starts_with("java.") && names().all(|it| it != name);
    (say("falken has no JVM, and no").hint(hint), is_gap)
}

fn no_namespace(lisp: &Interpreter, name: &str, path: &str, clue: Option<&Clue>) -> (Words, bool) {
    let near = lisp.library.iter().map(|part| part.namespace()).find(|known| {
        strsim::osa_distance(known, name) <= 2 || known.strip_prefix("clojure.") == Some(name)
    });
    let library =
        WORKING.iter().find(|(top, _)| format!("{name}.").starts_with(&format!("{top}.")));
    let library = library.map(|(top, version)| (top.replace("clojure.", "org.clojure/"), version));
    let is_gap = name.starts_with("clojure.") && near.is_none() && library.is_none();
    let folders = lisp.classpath.borrow();
    let folders = Vec::from_iter(folders.iter().map(|it| format!("`{}`", it.display()))).join(", ");
    let hint = match (clue, near, library, lisp.host.takes_options()) {
        (Some(Clue::Misnamed(file)), ..) => format!(
            "rename {} to {path}.clj: a dash in a namespace is an underscore in its file's name.",
            file.display()
        ),
        (_, Some(near), ..) => format!("did you mean `{near}`?"),
        (.., Some((library, _)), false) => {
            format!("it is in {library}, which is not among the libraries allowed here.")
        }
        (.., false) => format!("the classpath is {folders}."),
        (Some(Clue::BrokenDeps(file)), ..) => format!(
            "{} does not hold one whole map. Check its brackets, and that each key has a value.",
            file.display()
        ),
        (Some(Clue::DamagedJar(error)), ..) => {
            format!("{error}. Delete it, and run `falken deps`.")
        }
        (Some(Clue::MissingJar(file)), ..) => {
            format!("{file} is missing. `falken deps` fetches a project's libraries.")
        }
        (.., Some((library, version)), _) => format!(
            "put {{:deps {{{library} {{:mvn/version \"{version}\"}}}}}} in deps.edn, and run \
             `falken deps`."
        ),
        _ => format!(
            "the classpath is {folders}. Add the folder that holds {path}.clj with -cp. For a \
             library, list it in deps.edn and run `falken deps`."
        ),
    };
    (say!("`{name}` is not built in, and {path}.clj is not on the classpath", "{hint}"), is_gap)
}

fn is_in_jvm(class: &str) -> bool {
    PACKAGES.iter().any(|package| class.starts_with(package))
}

/// The class that `name` is a misspelling of.
fn near_class(name: &str) -> Option<&'static str> {
    let mut known = JavaClass::ALL.iter().map(|class| class.name());
    known.find(|known| strsim::osa_distance(known, name) <= 1)
}

fn instead_of(name: &str) -> Option<String> {
    near_class(name).map(|near| format!("did you mean `{near}`?")).or_else(|| {
        let fits = |parts: &str| parts.split(' ').any(|part| name.contains(part));
        INSTEAD.iter().find(|(parts, _)| fits(parts)).map(|(_, hint)| (*hint).into())
    })
}
