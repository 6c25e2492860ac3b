//! The functions on strings that are in `clojure.core`.

use super::searching::substring;
use crate::value::Text;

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
}
