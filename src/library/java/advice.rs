//! The errors for Java that falken does not have, each with the nearest thing that it does have.

use super::lookup;
use super::table::Kind;
use crate::value::{Class, Exception, JavaClass, Thrown, Value, print};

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

/// `count` is the number of arguments, if the member is being called.
pub(super) fn no_static(class: &Class, name: &str, count: Option<usize>) -> Thrown {
    let (class_name, shown) = (class.described(), as_written(class, name));
    let message = match count {
        _ if name == "new" => format!("No matching ctor found for {class_name}"),
        Some(count) => {
            format!("No matching method {name} found taking {count} args for {class_name}")
        }
        None => format!("Unable to find static field: {name} in {class_name}"),
    };
    let exception = Exception::new(JavaClass::IllegalArgumentException, message);
    match (class, lookup::find(class, Kind::Static, name, None), count) {
        (Class::User(user), _, Some(count)) if name == "new" => exception.explained(format!(
            "`{shown}` takes {}, one for each field, and is given {count}",
            arguments(user.fields.len())
        )),
        (_, Some(_), Some(count)) => {
            exception.explained(format!("`{shown}` cannot be called with {}", arguments(count)))
        }
        _ if lookup::find(class, Kind::Field, name, None).is_some() => exception
            .explained(format!("`{shown}` is a value, not a function, and takes no arguments"))
            .with_hint(format!("write it with no brackets of its own, as in (* {shown} 2).")),
        _ => advised(exception, class, name, |lack| format!("{lack} `{shown}`")),
    }
    .throw()
}

/// `args` starts with the object.
pub(super) fn no_method(class: &Class, name: &str, args: &[Value]) -> Thrown {
    let (class_name, count) = (class.described(), args.len().saturating_sub(1));
    let message = match count {
        0 => format!("No matching field found: {name} for {class_name}"),
        _ => format!("No matching method {name} found taking {count} args for {class_name}"),
    };
    if matches!(class, Class::User(own) if count == 0 && own.is_mutable(&Value::keyword(name))) {
        return Exception::new(JavaClass::IllegalArgumentException, message)
            .explained(format!("`{name}` is mutable, so only the methods of its type can see it"))
            .with_hint("give the type a protocol with a function that returns or sets the field.")
            .throw();
    }
    let object = args.first().map(print::brief).unwrap_or_default();
    let explanation = |lack: &str| match lookup::find(class, Kind::Method, name, None) {
        Some(_) => format!("`.{name}` cannot be called on {object} with {}", arguments(count)),
        None if matches!(class, Class::User(_)) => {
            format!("{} has no field or method `{name}`", class.simple_name())
        }
        None => {
            format!("{lack} method `.{name}` for {object}, whose class is {}", class.simple_name())
        }
    };
    let exception = Exception::new(JavaClass::IllegalArgumentException, message);
    advised(exception, class, name, explanation).throw()
}

pub(super) fn method_of_nil(name: &str) -> Thrown {
    let message = "Cannot invoke \"Object.getClass()\" because \"target\" is null";
    Exception::new(JavaClass::NullPointerException, message)
        .explained(format!("`.{name}` is called on nil, which has no methods or fields"))
        .with_hint(format!("(some-> x .{name}) gives nil when x is nil."))
        .throw()
}

/// `explain` words the error, given the words for a lack. A misspelling is not blamed on the JVM.
fn advised(
    exception: Exception,
    class: &Class,
    name: &str,
    explain: impl Fn(&str) -> String,
) -> Exception {
    let distance =
        |other: &str| strsim::damerau_levenshtein(&name.to_lowercase(), &other.to_lowercase());
    let near = lookup::members_of(class)
        .flat_map(|(_, member)| member.names())
        .filter(|other| *other != name && distance(other) <= (name.len() + 1) / 4)
        .min_by_key(|other| distance(other));
    let lack = if near.is_some() { "falken has no" } else { "falken has no JVM, and no" };
    let is_known = lookup::members_of(class).any(|(_, member)| member.names().any(|it| it == name));
    let is_gap = near.is_none() && !is_known && class.name().starts_with("java.");
    let exception = exception.explained(explain(lack)).gap_if(is_gap);
    match (near, IN_CLOJURE.iter().find(|(names, _)| names.contains(&name))) {
        (Some(near), _) => exception.with_hint(format!("did you mean `{near}`?")),
        (_, Some((_, function))) => {
            exception.with_hint(format!("Clojure has `{function}` for this."))
        }
        _ => exception,
    }
}

pub(super) fn as_written(class: &Class, name: &str) -> String {
    let simple = class.simple_name();
    if name == "new" { format!("{simple}.") } else { format!("{simple}/{name}") }
}

pub(super) fn arguments(count: usize) -> String {
    format!("{count} argument{}", if count == 1 { "" } else { "s" })
}
