//! What only a JVM has, and what a learner can use in its place.

use crate::value::error::Unresolved;
use crate::value::{Exception, Fault, JavaClass, Symbol, Thrown};

/// The packages that come with the JVM or with its Clojure.
const PACKAGES: &[&str] = &["java.", "javax.", "clojure.lang."];

/// The classes that need no import on the JVM, and that falken lacks.
const ALWAYS_IMPORTED: &str = "ClassCircularityError ClassLoader Compiler Deprecated Enum \
    EnumConstantNotPresentException InheritableThreadLocal InstantiationError Override Package \
    Process ProcessBuilder Readable RuntimePermission SecurityManager SuppressWarnings \
    Thread$State Thread$UncaughtExceptionHandler ThreadDeath ThreadGroup ThreadLocal \
    TypeNotPresentException UnknownError UnsatisfiedLinkError UnsupportedClassVersionError \
    VerifyError Void";

/// The vars of `clojure.core` and `clojure.java.io` that make or take JVM objects.
const VARS: &str = "bean enumeration-seq gen-class gen-interface input-stream output-stream \
    as-url proxy proxy-super resultset-seq send-via stream-into! stream-reduce! stream-seq! uri?";

/// Parts of the names of classes and vars, and what does their job here. The first that fits counts.
const INSTEAD: &[(&str, &str)] = &[
    ("Scanner Console", "read a line with (read-line), and make a number of it with `parse-long`."),
    ("PriorityQueue", "a `sorted-set` keeps its smallest item first."),
    (
        "Deque Queue LinkedList",
        "clojure.lang.PersistentQueue/EMPTY takes `conj`, `peek` and `pop`.",
    ),
    ("Stack Vector", "a vector is a stack, with `conj`, `peek` and `pop`."),
    ("TreeMap TreeSet Sorted", "Clojure has `sorted-map` and `sorted-set` for this."),
    ("LinkedHash", "`distinct` keeps the order in which items first came, and so does a vector."),
    ("HashMap Hashtable", "use a map, inside an `atom` if it has to change."),
    ("BitSet", "use a set of numbers, or a `boolean-array`."),
    ("Atomic ThreadLocal", "Clojure has `atom`, and dynamic vars, for this."),
    ("Random", "Clojure has `rand`, `rand-int` and `shuffle`, and java.util.Random is built in."),
    (".concurrent.", "Clojure has `future`, `promise` and `agent` for this."),
    (
        ".time. Calendar DateFormat",
        "there are no dates but #inst; (System/currentTimeMillis) tells the time.",
    ),
    ("Format", "Clojure has `format` for this."),
    (".stream. .function.", "Clojure has `map`, `filter` and `reduce` for this."),
    (".io. .nio. -stream", "`slurp` and `spit` read and write a file's text."),
    ("proxy gen-", "`reify` makes an object that implements protocols and interfaces."),
];

/// Whether the JVM would know a class by this short name, though falken does not.
pub(in crate::library) fn is_always_imported(name: &str) -> bool {
    ALWAYS_IMPORTED.split(' ').any(|class| class == name)
}

/// A sentence and any hint, for a name that is unresolved only because there is no JVM.
pub(crate) fn explain(symbol: &Symbol, why: Unresolved) -> Option<(String, Option<String>)> {
    let name = match why {
        Unresolved::Namespace => symbol.namespace()?,
        _ => symbol.name(),
    };
    let is_var =
        matches!(why, Unresolved::Name | Unresolved::Var) && VARS.split(' ').any(|var| var == name);
    let is_class = is_always_imported(name) || PACKAGES.iter().any(|it| name.starts_with(it));
    let kind = if is_var { "" } else { "class " };
    (is_var || is_class).then(|| (format!("falken has no JVM, and no {kind}`{name}`"), hint(name)))
}

/// The error for a full name that is no class.
pub(super) fn no_class(name: &str) -> Thrown {
    let own_type = "a record or type of your own can be imported once its namespace is required.";
    Exception::new(JavaClass::ClassNotFoundException, name)
        .explained(format!("falken has no JVM, and no class `{name}`"))
        .with_hint(hint(name).unwrap_or(own_type.into()))
        .gap_if(PACKAGES.iter().any(|it| name.starts_with(it)) && near(name).is_none())
        .throw()
}

/// What falken lacks, if the exception comes of that and not of a mistake.
pub(crate) fn gap_behind(exception: &Exception) -> Option<String> {
    exception.chain().find_map(|cause| match &cause.fault {
        Fault::Unresolved { symbol, why, .. } => {
            let class = symbol.namespace().unwrap_or(symbol.name());
            explain(symbol, *why).filter(|_| near(class).is_none()).map(|(sentence, _)| sentence)
        }
        _ => cause.explanation.clone().filter(|_| cause.is_gap),
    })
}

/// The class that `name` is a misspelling of.
fn near(name: &str) -> Option<&'static str> {
    let mut known = JavaClass::ALL.iter().map(|class| class.name());
    known.find(|known| strsim::osa_distance(known, name) <= 1)
}

fn hint(name: &str) -> Option<String> {
    near(name).map(|near| format!("did you mean `{near}`?")).or_else(|| {
        let fits = |parts: &str| parts.split(' ').any(|part| name.contains(part));
        INSTEAD.iter().find(|(parts, _)| fits(parts)).map(|(_, hint)| (*hint).into())
    })
}
