//! Words a mistake with one of Java's classes.

use super::Words;
use crate::report::layout::phrase::shown;
use crate::value::error::BadJava::{self, *};
use crate::value::error::Takes;
use crate::value::{Class, JavaClass, Value};

#[rustfmt::skip]
pub(super) fn word(mistake: &BadJava) -> Words {
    match mistake {
        NoObject(name) => say!("`{name}` needs an object to work on", "write ({name} object)."),
        MemberForm(form) => say!("{form} lacks an object or the name of a method",
            "a method call looks like (.toUpperCase \"queen\")."),
        SetPlace(place) => say!("`set!` cannot change {place}",
            "values never change: `assoc` makes a new one, and an atom holds state."),
        MethodOfNil(name) => say!("`.{name}` is called on nil, which has no methods or fields",
            "(some-> x .{name}) gives nil when x is nil."),
        NoOverload { member, takes, given } => no_overload(member, *takes, given),
        ExceptionArguments(class, given) => {
            let class = Class::Java(*class);
            let (class, given) = (class.simple_name(), Vec::from_iter(given.iter().map(shown)).join(" "));
            say!("`{class}.` takes a string as its message, and is given {given}",
                "build the message with `str`, or pass data along with `ex-info`.")
        }
        Cast(value, class) => {
            let class = class.simple_name();
            say!("{value} is not an instance of {class}")
        }
        NotABigInteger => say!(_, "(biginteger n) makes one of any number."),
        NotANumber(value) => say!("{value} is not a number"),
        Milliseconds(given) => say!("a thread waits for a whole number of milliseconds, not {given}",
            "(long x) makes a long of a number, and (rand-int n) gives one by chance."),
        NotAnArray(value) => say!("{value} is not an array",
            "for a vector, use `nth`, `assoc` and `count`."),
        ArrayLength(length) => say!("an array cannot have the length {length}"),
        TooManyDimensions(most) => say!("an array has at most {most} dimensions"),
        ArrayIndex { index, length } => say!("an array of length {length} has no index {index}")
            .hint(length.checked_sub(1).map(|last| format!("indexes start at 0, so the last one is {last}."))),
        ArrayItem(class, value) => {
            let name = class.simple_name();
            let hint = match (class, &value.0) {
                (Class::Java(JavaClass::PrimitiveInt), Value::Long(n)) if i32::try_from(*n).is_err() =>
                    "a `long-array` holds larger numbers.",
                (Class::Java(class), _) if class.is_primitive() =>
                    &format!("convert it first, as in ({name} x)."),
                _ => "an `object-array` holds values of any class.",
            };
            say!("an array of {name} cannot hold {value}", "{hint}")
        }
        ListIndex { index, length } => say!("a list of length {length} has no index {index}"),
        Immutable(collection) => say!("{collection} cannot be changed in place",
            "`conj`, `assoc`, `dissoc` and `sort` return a new collection."),
        Empty => say!("the collection is empty", "ask `.isEmpty` first."),
        NilItem => say!("this collection cannot hold nil", "test for nil first, as `when-let` does."),
        FixedSize => say!("a list from `Arrays/asList` cannot grow or shrink",
            "copy it into an ArrayList."),
        AddToView => say!("this only shows what is in a map, and nothing can be added to it",
            "`.put` the key into the map."),
        ChangedMeanwhile => say!("this collection was changed while something was going through it",
            "go through a copy, which `vec` makes."),
        Exhausted => say!("the iterator has no more items", "ask `.hasNext` first."),
        NothingToRemove => say!("this iterator has just given no item that it could change or remove",
            "call `.next` first."),
        HeapIterator => say!("in falken, the iterator of a PriorityQueue cannot remove",
            "use `.removeIf`."),
        NoLine => say!("the input has no more lines", "ask `.hasNextLine` first."),
        NothingToSkip => say!("the input does not go on with that pattern",
            "end the pattern with ? or *."),
        Token(None, wanted) => say!("the input ended where {wanted} should have come",
            "ask `.hasNext` first."),
        Token(Some(token), wanted) => say!("the input has `{token}` where {wanted} should be",
            "`.next` takes any word."),
        Varargs => say!(_, "Clojure's own `format` takes the values themselves."),
        CharacterSought => say!("a string's `.indexOf` and `.lastIndexOf` cannot look for a character",
            "use clojure.string/index-of, or make a string of the character with `str`."),
        Unwritable(value) => say!("`.write` takes a string, and is given {value}",
            "make a string of it with `str`."),
        DecimalPattern =>
            say!(_, "a pattern looks like \"#,##0.00\", with the zeros nearest the point."),
        Digest => say!(_, "falken has MD5, SHA-1, SHA-224, SHA-256, SHA-384 and SHA-512."),
        Year => say!("falken's dates lie within the years -9999 to 9999"),
    }
}

fn no_overload(member: &str, takes: Takes, given: &[Value]) -> Words {
    const LONG: &str = "(long x) makes a long of a number.";
    const DOUBLE: &str = "(double x) makes a double of any number.";
    const DECIMAL: &str = "(bigdec x) makes a decimal of any number.";
    let (takes, hint) = match takes {
        Takes::Double => ("a double", DOUBLE),
        Takes::LongOrDouble => ("a long or a double", "Clojure's own `abs` takes any number."),
        Takes::TwoLongs => ("two longs", LONG),
        Takes::TwoAlike => {
            ("two longs or two doubles", "Clojure's own `max` and `min` take any numbers.")
        }
        Takes::StringOrLong if matches!(given, [Value::Char(_)]) => {
            ("a string or a long", "(str c) makes a string of a character.")
        }
        Takes::StringOrLong => ("a string or a long", LONG),
        Takes::StringOrDouble => ("a string or a double", DOUBLE),
        Takes::Digits => ("a string of digits", "(biginteger n) makes a BigInteger of a number."),
        Takes::DecimalSource => ("a string, a long or a double", DECIMAL),
        Takes::DecimalValue => ("a long or a double", DECIMAL),
    };
    let given = Vec::from_iter(given.iter().map(shown)).join(" and ");
    say!("`{member}` takes {takes}, and is given {given}", "{hint}")
}
