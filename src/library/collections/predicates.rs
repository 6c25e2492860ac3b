//! What kind of thing a value is. A type that the program defines goes by its interfaces.

use super::names::as_named;
use crate::value::{JavaClass, Operation, Value};

natives! { "clojure.core";
    /// True when `x` is nil.
    ///
    /// (nil? false) => false
    "nil?" fn(x: &Value) -> bool {
        x.is_nil()
    }

    /// True when `x` is anything but nil.
    ///
    /// (some? false) => true
    "some?" fn(x: &Value) -> bool {
        !x.is_nil()
    }

    /// True, whatever `x` is.
    "any?" fn(_x: &Value) -> bool {
        true
    }

    /// True when `x` is `true` itself, and not just something that counts as true.
    "true?" fn(x: &Value) -> bool {
        matches!(x, Value::True)
    }

    /// True when `x` is `false` itself, and not nil.
    "false?" fn(x: &Value) -> bool {
        matches!(x, Value::False)
    }

    /// True when `x` is false or nil.
    ///
    /// (not nil) => true
    /// (not 0) => false
    "not" fn(x: &Value) -> bool {
        !x.is_truthy()
    }

    /// False when `x` is false or nil, and true for anything else.
    ///
    /// (boolean []) => true
    "boolean" fn(x: &Value) -> bool {
        x.is_truthy()
    }

    /// True when `x` is `true` or `false`.
    "boolean?" fn(x: &Value) -> bool {
        matches!(x, Value::True | Value::False)
    }

    /// True when `x` is a character.
    "char?" fn(x: &Value) -> bool {
        matches!(x, Value::Char(_))
    }

    /// True when `x` is a string.
    "string?" fn(x: &Value) -> bool {
        matches!(x, Value::Str(_))
    }

    /// True when `x` is a keyword.
    "keyword?" fn(x: &Value) -> bool {
        matches!(x, Value::Keyword(_))
    }

    /// True when `x` is a symbol.
    "symbol?" fn(x: &Value) -> bool {
        matches!(x, Value::Symbol(_))
    }

    /// True when `x` is a keyword or a symbol.
    "ident?" fn(x: &Value) -> bool {
        as_named(x).is_some()
    }

    /// True when `x` is a keyword or a symbol with no namespace.
    "simple-ident?" fn(x: &Value) -> bool {
        is_qualified(x) == Some(false)
    }

    /// True when `x` is a keyword or a symbol with a namespace.
    "qualified-ident?" fn(x: &Value) -> bool {
        is_qualified(x) == Some(true)
    }

    /// True when `x` is a keyword with no namespace.
    "simple-keyword?" fn(x: &Value) -> bool {
        matches!(x, Value::Keyword(_)) && is_qualified(x) == Some(false)
    }

    /// True when `x` is a keyword with a namespace.
    "qualified-keyword?" fn(x: &Value) -> bool {
        matches!(x, Value::Keyword(_)) && is_qualified(x) == Some(true)
    }

    /// True when `x` is a symbol with no namespace.
    "simple-symbol?" fn(x: &Value) -> bool {
        matches!(x, Value::Symbol(_)) && is_qualified(x) == Some(false)
    }

    /// True when `x` is a symbol with a namespace.
    "qualified-symbol?" fn(x: &Value) -> bool {
        matches!(x, Value::Symbol(_)) && is_qualified(x) == Some(true)
    }

    /// True when `x` is a function proper, and not just something that can be called.
    "fn?" fn(x: &Value) -> bool {
        matches!(x, Value::Closure(_) | Value::Native(_)) || is_object(x, JavaClass::Fn)
    }

    /// True when `x` can be called, as functions, keywords, maps, sets and vectors can.
    "ifn?" fn(x: &Value) -> bool {
        x.is_instance(JavaClass::IFn)
    }

    /// True when `x` is a list, sequence, vector, map, set or queue. A string is not.
    "coll?" fn(x: &Value) -> bool {
        x.is_seq() || matches!(x, Value::Vector(_) | Value::Map(_) | Value::Set(_))
            || is_object(x, JavaClass::IPersistentCollection)
    }

    /// True when `x` is a list or another sequence. A vector is not.
    ///
    /// (seq? (map inc [1])) => true
    "seq?" fn(x: &Value) -> bool {
        x.is_seq() || is_object(x, JavaClass::ISeq)
    }

    /// True when `x` is a list. What `cons` and `map` give is not: test for those with `seq?`.
    "list?" fn(x: &Value) -> bool {
        is_list(x) || is_object(x, JavaClass::IPersistentList)
    }

    /// True when `x` is a vector.
    "vector?" fn(x: &Value) -> bool {
        matches!(x, Value::Vector(_)) || is_object(x, JavaClass::IPersistentVector)
    }

    /// True when `x` is a map or a record.
    "map?" fn(x: &Value) -> bool {
        matches!(x, Value::Map(_)) || is_object(x, JavaClass::IPersistentMap)
    }

    /// True when `x` is a set.
    "set?" fn(x: &Value) -> bool {
        matches!(x, Value::Set(_)) || is_object(x, JavaClass::IPersistentSet)
    }

    /// True when `x` is an entry of a map, and not just any vector of two.
    "map-entry?" fn(x: &Value) -> bool {
        matches!(x, Value::Vector(pair) if pair.class() == JavaClass::MapEntry) || is_object(x, JavaClass::Entry)
    }

    /// True when `x` keeps its items in the order given, as lists, sequences and vectors do.
    "sequential?" fn(x: &Value) -> bool {
        x.is_sequential()
    }

    /// True when `assoc` works on `x`, as on maps and vectors.
    "associative?" fn(x: &Value) -> bool {
        matches!(x, Value::Vector(_) | Value::Map(_)) || is_object(x, JavaClass::Associative)
    }

    /// True when `nth` takes no longer for a later item of `x`, as in a vector.
    "indexed?" fn(x: &Value) -> bool {
        matches!(x, Value::Vector(_)) || is_object(x, JavaClass::Indexed)
    }

    /// True when `x` is a collection that knows its count without walking its items.
    "counted?" fn(x: &Value) -> bool {
        matches!(x, Value::Map(_)) || x.is_instance(JavaClass::Counted)
    }

    /// True when `x` is a sorted map or a sorted set.
    "sorted?" fn(x: &Value) -> bool {
        x.is_instance(JavaClass::Sorted)
    }

    /// True when `rseq` works on `x`, as on vectors and sorted collections.
    "reversible?" fn(x: &Value) -> bool {
        x.is_instance(JavaClass::Reversible)
    }

    /// True when `seq` works on `x`.
    "seqable?" fn(x: &Value) -> bool {
        is_seqable(x) || is_object(x, JavaClass::Seqable) || is_object(x, JavaClass::Iterable)
            || x.perform(Operation::Seq, &mut []).transpose()?.is_some()
    }
}

/// Whether this is a built-in list, and not some other sequence.
pub(super) fn is_list(value: &Value) -> bool {
    match value {
        Value::EmptyList => true,
        Value::Cons(cell) => cell.class() == JavaClass::PersistentList,
        Value::View(view) => view.class() == JavaClass::EmptyList,
        _ => false,
    }
}

/// Whether this is a built-in value that `seq` accepts.
pub(super) fn is_seqable(value: &Value) -> bool {
    matches!(value, Value::Nil | Value::Str(_) | Value::Vector(_) | Value::Map(_) | Value::Set(_))
        || value.is_seq()
}

#[inline]
fn is_object(value: &Value, class: JavaClass) -> bool {
    matches!(value, Value::Object(_)) && value.is_instance(class)
}

/// Whether a keyword or a symbol has a namespace.
fn is_qualified(value: &Value) -> Option<bool> {
    as_named(value).map(|symbol| symbol.namespace().is_some())
}
