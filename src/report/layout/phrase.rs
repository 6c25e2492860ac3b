//! Small pieces of English, and values cut to a length that reads well in a sentence.

pub(crate) use crate::source::{cut, cut_to};
use crate::value::{JavaClass, Value, print};

/// "1 item", "3 items".
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// "a", "a or b", "a, b or c".
pub(crate) fn listed(items: &[String], conjunction: &str) -> String {
    match items {
        [earlier @ .., last] if !earlier.is_empty() => {
            format!("{} {conjunction} {last}", earlier.join(", "))
        }
        _ => items.concat(),
    }
}

pub(crate) fn shown(value: &Value) -> String {
    print::brief(value)
}

pub(crate) fn is_function(value: &Value) -> bool {
    value.is_instance(JavaClass::Fn)
}

pub(crate) fn is_collection(value: &Value) -> bool {
    value.is_sequential() || matches!(value, Value::Map(_) | Value::Set(_))
}

/// A value with its kind: "the vector [1 2]", "the function `inc`", "nil".
pub(crate) fn described(value: &Value) -> String {
    let kind = match value {
        Value::Nil => return "nil".into(),
        Value::Native(native) => return format!("the function `{}`", native.name),
        Value::Closure(closure) if closure.lambda.name.name() == "fn" => {
            return "a function".into();
        }
        Value::Closure(closure) => return format!("the function `{}`", closure.lambda.name.name()),
        Value::Lazy(lazy) if lazy.realised().is_none() => return "a lazy sequence".into(),
        Value::True | Value::False => "boolean",
        Value::Str(_) => "string",
        Value::Char(_) => "character",
        Value::Keyword(_) => "keyword",
        Value::Symbol(_) => "symbol",
        Value::Vector(_) => "vector",
        Value::Map(map) if map.record_type().is_some() => "record",
        Value::Map(_) => "map",
        Value::Set(_) => "set",
        _ if value.is_number() => "number",
        _ if value.is_instance(JavaClass::PersistentList) || matches!(value, Value::EmptyList) => {
            "list"
        }
        _ if value.is_seq() => "sequence",
        _ if is_function(value) => return "a function".into(),
        _ => return by_class(&value.class_name()),
    };
    format!("the {kind} {}", shown(value))
}

pub(crate) fn by_class(class: &str) -> String {
    let name = class.rsplit(['.', '$']).next().unwrap_or(class);
    match name {
        "Atom" => "an atom".into(),
        "Class" => "a class".into(),
        "Var" => "a var".into(),
        "Unbound" => "a name that has no value".into(),
        "Pattern" => "a regular expression".into(),
        _ if class.starts_with('[') => "an array".into(),
        _ if name.starts_with(['A', 'E', 'I', 'O']) => format!("an {name}"),
        _ => format!("a {name}"),
    }
}

/// Whether it is an atom or a ref.
pub(crate) fn is_reference(value: &Value) -> bool {
    matches!(value.class_name().as_str(), "clojure.lang.Atom" | "clojure.lang.Ref")
}

pub(crate) fn capitalised(sentence: &str) -> String {
    let mut characters = sentence.chars();
    characters.next().into_iter().flat_map(char::to_uppercase).chain(characters).collect()
}
