//! What only a JVM has, and what a learner can use in its place.

use crate::eval::Interpreter;
use crate::library::namespaces::elsewhere::holder_of;
use crate::value::error::Unresolved;
use crate::value::{Class, Exception, Fault, JavaClass, Symbol, Thrown};

/// The packages that come with the JVM or with its Clojure.
const PACKAGES: &[&str] = &["java.", "javax.", "clojure.lang."];

/// A line for each built-in class: its name, and then all the static members that it has on the JVM.
/// After a slash come the numbers of arguments. `tools/jvm_statics.clj` writes it.
const JVM_STATICS: &str = include_str!("jvm_statics.txt");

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

/// Whether the JVM would know a class by this short name, though falken does not.
pub(in crate::library) fn is_always_imported(name: &str) -> bool {
    JavaClass::default_import(name).is_some_and(|full| JavaClass::named(&full).is_none())
}

/// The numbers of arguments that the JVM's static member takes, if there is one. A field takes none.
pub(super) fn arities_on_jvm(class: &Class, name: &str) -> Option<Vec<usize>> {
    let members =
        JVM_STATICS.lines().find_map(|line| line.strip_prefix(class.name())?.strip_prefix(' '))?;
    let mut members =
        members.split(' ').map(|member| member.split_once('/').unwrap_or((member, "")));
    let (_, counts) = members.find(|(own, _)| *own == name)?;
    Some(counts.split(',').filter_map(|count| count.parse().ok()).collect())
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

natives! { "falken.internal";
    /// Fails for want of `what`, which only a JVM has. Any other arguments count for nothing.
    "lacking" fn(what: &str; _args) -> () { Err(lacking(what))? }
}

pub(super) fn lacking(what: &str) -> Thrown {
    let mut lack =
        Exception::new(JavaClass::UnsupportedOperationException, format!("falken has no {what}"))
            .explained(format!("falken has no JVM, and no {what}"))
            .gap_if(true);
    lack.hint = hint(what);
    lack.throw()
}

/// The error for a full name that is no class.
pub(super) fn no_class(name: &str) -> Thrown {
    let file = format!("{}.class", name.replace('.', "/"));
    if let Some(holder) = holder_of(&Interpreter::current(), &file) {
        return Exception::new(JavaClass::ClassNotFoundException, name)
            .explained(format!("{holder} cannot work in falken, since `{name}` is compiled Java"))
            .with_hint("look for a library in pure Clojure, or run this program on the JVM.")
            .gap_if(true)
            .throw();
    }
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
