//! The shapes of the built-in forms, for code that does not compile. This is the only such table.

use Binds::*;

/// The names that syntax-quote leaves alone, and that no var or local can replace.
#[rustfmt::skip]
pub(crate) const SPECIAL_FORMS: &[&str] = &[
    "&", ".", "case*", "catch", "def", "do", "finally", "fn*", "if", "lazy-seq*", "let*", "letfn*",
    "loop*", "new", "quote", "recur", "set!", "symbol-macro*", "throw", "try", "var",
];

/// Those of them that a learner writes.
pub(crate) fn everyday_special_forms() -> impl Iterator<Item = &'static str> {
    SPECIAL_FORMS.iter().copied().filter(|name| !name.ends_with(['*', '&', '.']))
}

/// What a form's first vector holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Binds {
    Nothing,
    /// Locals, each with the very value that it has.
    Values,
    /// Locals, each with a first value or a source of values.
    Locals,
    /// Vars, each with a value.
    Vars,
    Parameters,
    /// Local functions, each with its parameters.
    Functions,
}

const DEFINES: bool = true;

/// The names, whether they define the name that follows, what they bind, and the rest of an example.
#[rustfmt::skip]
const SHAPES: &[(&[&str], bool, Binds, &str)] = &[
    (&["def"], DEFINES, Nothing, "name value"),
    (&["defonce"], DEFINES, Nothing, "cache (atom {})"),
    (&["defn", "defn-", "defmacro"], DEFINES, Parameters, "name [parameters] body"),
    (&["defmulti"], DEFINES, Nothing, "area :shape"),
    (&["defprotocol"], DEFINES, Nothing, "Shape (area [this])"),
    (&["defrecord", "deftype"], DEFINES, Nothing, "Point [x y]"),
    (&["defstruct"], DEFINES, Nothing, "point :x :y"),
    (&["deftest", "deftest-"], DEFINES, Nothing, "adding-test (is (= 4 (+ 2 2)))"),
    (&["defmethod"], false, Parameters, "area :square [shape] 1"),
    (&["fn"], false, Parameters, "[x] (* x x)"),
    (&["letfn"], false, Functions, "[(twice [x] (* 2 x))] (twice 3)"),
    (&["let"], false, Values, "[x 1, y 2] (+ x y)"),
    (&["loop"], false, Locals, "[i 0] (if (< i 3) (recur (inc i)) i)"),
    (&["for"], false, Locals, "[x xs :when (odd? x)] (* x x)"),
    (&["doseq"], false, Locals, "[x xs] (println x)"),
    (&["dotimes"], false, Locals, "[i 10] (println i)"),
    (&["if-let", "if-some"], false, Locals, "[x (first xs)] x :none"),
    (&["when-let", "when-some"], false, Locals, "[x (first xs)] (inc x)"),
    (&["when-first"], false, Locals, "[x xs] (inc x)"),
    (&["with-open"], false, Locals, "[r (clojure.java.io/reader path)] (count (line-seq r))"),
    (&["with-local-vars"], false, Locals, "[n 1] @n"),
    (&["binding"], false, Vars, "[*print-length* 5] (prn xs)"),
    (&["with-redefs"], false, Vars, "[roll (constantly 6)] (play)"),
    (&["are"], false, Nothing, "[n square] (= square (* n n)) 2 4, 3 9"),
    (&["declare"], false, Nothing, "solve"),
    (&["doc"], false, Nothing, "map"),
    (&["ns"], false, Nothing, "board"),
];

/// Other Lisps define things with these.
const FOREIGN_DEFINERS: &[&str] =
    &["define", "defun", "defunc", "defvar", "defparameter", "defconstant", "lambda"];

fn shape(name: &str) -> Option<&'static (&'static [&'static str], bool, Binds, &'static str)> {
    SHAPES.iter().find(|shape| shape.0.contains(&name))
}

pub(super) fn binds(name: &str) -> Binds {
    shape(name).map_or(Nothing, |shape| shape.2)
}

/// Whether this form defines the name that follows it.
pub(crate) fn is_definer(name: &str) -> bool {
    shape(name).is_some_and(|shape| shape.1)
}

/// Whether an unknown name is most likely meant for one that defines.
pub(crate) fn resembles_definer(name: &str) -> bool {
    let mut definers = SHAPES.iter().filter(|shape| shape.1).flat_map(|shape| shape.0);
    FOREIGN_DEFINERS.contains(&name)
        || name.len() > 3 && definers.any(|definer| strsim::osa_distance(definer, name) == 1)
}

/// Whether this form starts with a vector of names and values.
pub(crate) fn is_binder(name: &str) -> bool {
    matches!(binds(name), Values | Locals | Vars)
}

/// Whether this form has a vector of parameters.
pub(crate) fn is_function_maker(name: &str) -> bool {
    binds(name) == Parameters
}

/// A right use of the form.
pub(crate) fn example(name: &str) -> Option<String> {
    shape(name).map(|shape| format!("({name} {})", shape.3))
}
