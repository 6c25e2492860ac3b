//! The kinds of built-in name that hints tell apart.

use crate::index::shapes::{is_binder, is_function_maker};

/// Whether `name` is one of the `words`, which have spaces between them.
pub(crate) fn is_among(name: &str, words: &str) -> bool {
    words.split(' ').any(|word| word == name)
}

/// Whether this function's first argument is a function.
pub(crate) fn takes_function(name: &str) -> bool {
    is_among(
        name,
        "map mapv mapcat map-indexed pmap filter filterv remove keep keep-indexed reduce \
         reductions reduce-kv apply some every? not-any? not-every? take-while drop-while sort \
         sort-by group-by partition-by split-with iterate repeatedly run! max-key min-key partial \
         comp complement merge-with",
    )
}

/// Whether other languages write this between its operands.
pub(crate) fn is_operator(name: &str) -> bool {
    is_among(name, "+ - * / mod rem quot = == not= < > <= >= and or")
}

/// Whether this form runs only some of its parts.
pub(crate) fn is_conditional(name: &str) -> bool {
    is_among(name, "if if-not if-let if-some when when-not when-let cond condp case and or")
}

/// Whether this name is nearly always the first item of a list.
pub(crate) fn is_usually_called(name: &str) -> bool {
    let everyday = "def do recur not inc dec abs count nth get first rest last range conj cons concat \
                    assoc repeat take drop empty? zero? nil? even? odd? println str vec into -> ->>";
    [takes_function, is_operator, is_binder, is_function_maker, is_conditional]
        .iter()
        .any(|kind| kind(name))
        || is_among(name, everyday)
}

/// Whether this is run only for its effect, and gives nil.
pub(crate) fn is_effect(name: &str) -> bool {
    is_among(name, "println print prn pr printf doseq dotimes while run! dorun spit")
}
