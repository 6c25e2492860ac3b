//! The functions on strings that are in `clojure.core`.

use super::searching::substring;
use crate::value::print::{CHARACTER_NAMES, escape};
use crate::value::{Text, Value};

natives! { "clojure.core";
    /// The part of the string `s` from index `start` up to, but not including, `end`, or else to
    /// its end. Indexes start at 0.
    ///
    /// (subs "queens" 1 3) => "ue"
    /// (subs "queens" 4) => "ns"
    "subs" fn(s: &Text, start: i64) -> Text {
        substring(s, start, s.len() as i64)?
    } fn(s: &Text, start: i64, end: i64) -> Text {
        substring(s, start, end)?
    }

    /// The name by which the character `c` is written after a backslash, or nil if it has none.
    ///
    /// (char-name-string \space) => "space"
    "char-name-string" fn(c: &Value) -> Option<&str> {
        let is_c = |named| matches!(c, Value::Char(c) if c.to_char() == named);
        CHARACTER_NAMES.iter().find(|(named, _)| is_c(*named)).map(|(_, name)| *name)
    }

    /// How the character `c` is written inside a string, or nil if it needs no escape.
    "char-escape-string" fn(c: &Value) -> Option<&str> {
        if let Value::Char(c) = c { escape(c.to_char()) } else { None }
    }
}
