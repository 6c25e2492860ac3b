//! Words a mistake with a collection or a number.

use super::Words;
use crate::report::context::code::Form;
use crate::report::layout::phrase::{counted, is_collection};
use crate::report::values::{nil, order};
use crate::report::{Scene, repairs};
use crate::value::error::BadData::{self, *};
use crate::value::number::Rounding;
use crate::value::{JavaClass, Value};

#[rustfmt::skip]
pub(super) fn word(scene: &Scene<'_>, mistake: &BadData) -> Words {
    match mistake {
        RepeatedKey(key) => say!("{key} comes twice in a map or set literal",
            "`hash-map` and `hash-set` accept repeats; the literals `{{…}}` and `#{{…}}` do not."),
        StructKey(key) => say!("{key} is one of the keys that this struct always has",
            "(into {{}} s) makes a plain map of a struct."),
        NotAPair(item) => say!("a map takes [key value] pairs, and {item} is not a pair",
            "write (assoc map key value), or (conj map [key value])."),
        NotAnIndex(key) => say!("a vector's indexes are integers, and {key} is not one",
            "a vector is looked up by position, from 0. For other keys, use a map.")
            .hint(repairs::find(scene).or_else(|| why_no_index(scene, scene.form?))),
        NoValueForKey(key) => say!("the key {key} has no value",
            "give keys and values in turn. `(into {{}} pairs)` makes a map of pairs."),
        OddAssoc => say!("the last key given to `assoc` has no value",
            "give keys and values in turn, as in (assoc m :a 1 :b 2)."),
        NothingToPop(kind) => say!("`pop` cannot take an item from an empty {kind}",
            "test for that first, with `empty?`."),
        EmptyRecord => say!("a record always has its fields, so there is no empty one",
            "start from {{}} instead."),
        Subvector { start, end, count } =>
            say!("`subvec` cannot cut from {start} to {end} in a vector of {count}",
            "the start may not pass the end, and both must lie between 0 and the count."),
        NoItems(value) => say!("`vec` needs a collection, and {value} is not one",
            "(vector {value}) makes a vector of that one item."),
        NotTransient => say!(_, "make one with `transient`, or use the function that has no `!`."),
        UsedTransient => say!("this transient was used up by `persistent!`",
            "go on with the collection that `persistent!` returned."),
        NotAComparator(key) if matches!(key.0, Value::Keyword(_)) =>
            say!(_, "to sort by a key, write (sort-by {key} items)."),
        NotAComparator(_) =>
            say!(_, "the function comes before the collection, as in (sort > items)."),
        NoSymbol(name) => say!("`symbol` cannot make a symbol of {name}",
            "turn it into a string first, with `str`."),
        NoClause(value) if scene.form.is_some_and(has_else) => say!("no clause matches {value}",
            "here the default is one last form on its own. Leave out the :else, which is for cond."),
        NoClause(value) => say!("no clause matches {value}",
            "add a clause for it, or a default: one last form, with no test. The tests of case are \
             constants, so a name there is not looked up."),
        Assertion(parts) => {
            let parts = parts.join(": ");
            say!("an assertion failed: {parts}")
        }
        DivisionByZero => {
            let function = scene.function().unwrap_or("this");
            say!("`{function}` cannot divide by zero",
                "test the divisor with zero? first. The count of an empty collection is 0.")
        }
        NoParity(value) => say!("only an integer is even or odd, and {value} is not one")
            .hint(repairs::find(scene).or_else(|| why_no_parity(scene, &value.0))),
        NoBits(value) => say!("bit operations work on longs, and {value} is not one")
            .hint(value.0.is_number().then_some("(long x) makes a long of a number.")),
        OutOfRange(number, "int") if number.0.as_long().is_some() =>
            say!("{number} does not fit in an int, which ends at about two billion"),
        OutOfRange(number, target) => {
            let article = if *target == "int" { "an" } else { "a" };
            say!("{number} does not fit in {article} {target}")
                .hint(matches!(*target, "long" | "int").then_some(
                    "bigint has no limit. Math/pow gives a rounded double, so for an exact power \
                     use (reduce *' (repeat exponent base))."))
        }
        NotFinite(number) => say!("{number} is not a finite number, so it has no digits"),
        NotANumber(value) => say!("{value} is neither a number nor a string of digits"),
        TooManyDigits => say!("this number would have over ten million digits, which is the limit"),
        EndlessDigits => say!("this quotient has endless digits, so no decimal can hold it",
            "say how many digits to keep, as in (with-precision 10 (/ 1M 3)), or use ratios."),
        NeedsRounding => say!("this decimal would lose digits, and no way of rounding was given"),
        UnknownRounding(name) => {
            let ways = Rounding::NAMED.map(|(name, _)| name).join(", ");
            say!("`{name}` is not a way of rounding", "the ways are {ways}.")
        }
        HostArity { name, wanted, given } => {
            let wanted = counted(*wanted, "argument");
            say!("`{name}` takes {wanted}, but was given {given}")
        }
        QueensNumber { value, is_rank } => match value.0 {
            Value::Long(0) if *is_rank =>
                say!(_, "ranks count from 1, so all of them are (range 1 (inc n))."),
            Value::Double(_) => say!(_, "(long x) makes a whole number of x."),
            Value::Str(_) => say!(_, "(parse-long text) reads a number from a string."),
            _ => Words { sentence: None, hint: None },
        },
        BoardForBoards => say!(_, "this is a list of boards, so a single board is written [[2 4]]."),
        NumberForPoint =>
            say!(_, "give each value its x, as in (for [n (range 1 11)] [n (sol-count n)])."),
        TooManySolutions => say!(_, "(queens/solve n) gives one solution for a larger board."),
        TooManyConflicts => say!(_, "(:threats (queens/safety board)) counts them."),
    }
}

fn has_else(form: Form<'_>) -> bool {
    form.arguments().iter().any(|part| part.text() == ":else")
}

fn why_no_index(scene: &Scene<'_>, form: Form<'_>) -> Option<String> {
    if form.head() == "swap!" && form.arguments().len() == 2 {
        let hint = "swap! takes a function of the old value, and has called this vector as one. To \
                    set a new value, use reset!.";
        return Some(hint.into());
    }
    order::out_of_order(scene, form, &Value::Long(0))
}

fn why_no_parity(scene: &Scene<'_>, value: &Value) -> Option<String> {
    let hint = match value {
        Value::Nil => return nil::hint(scene, scene.form?, &scene.form?.arguments()),
        _ if is_collection(value) => "to test each item, use filter or every?.",
        _ if value.as_floating().is_some_and(f64::is_finite) => {
            "long turns a double into an integer."
        }
        _ if value.is_instance(JavaClass::Ratio) => {
            "/ gives a fraction when the division is not exact, and quot gives an integer."
        }
        _ => return None,
    };
    Some(hint.into())
}
