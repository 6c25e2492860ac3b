//! Equality, order and hashes.

use crate::library::sequences::are_distinct;
use crate::value::{Cursor, Expected, JavaClass, Result, Value, hash, number};

natives! { "clojure.core";
    /// True when all the arguments have the same value. A vector equals a list with the same
    /// items, but an integer never equals a double: compare those with `==`.
    ///
    /// (= [1 2] '(1 2)) => true
    /// (= 1 1.0) => false
    #[apply(while_true)]
    "=" fn(x: &Value, y: &Value) -> bool {
        x.equiv(y)?
    } fn(x: &Value; more) -> bool {
        all_equal(x, more)?
    }

    /// The opposite of `=`.
    ///
    /// (not= 1 2) => true
    #[apply(while_false)]
    "not=" fn(x: &Value, y: &Value) -> bool {
        !x.equiv(y)?
    } fn(x: &Value; more) -> bool {
        !all_equal(x, more)?
    }

    /// True when no two of the arguments are equal.
    ///
    /// (distinct? 1 2 1) => false
    #[apply(until_repeat)]
    "distinct?" fn(_x: &Value) -> bool {
        true
    } fn(x: &Value, y: &Value) -> bool {
        !x.equiv(y)?
    } fn(x: Value; more) -> bool {
        are_distinct([x].into_iter().chain(more.iter_mut().map(Value::take)).map(Ok))?
    }

    /// True when `x` and `y` are the very same object. You nearly always want `=`.
    "identical?" fn(x: &Value, y: &Value) -> bool {
        x.is_identical(y)
    }

    /// A negative number if `x` sorts before `y`, zero if they sort alike, and a positive number
    /// if it sorts after. Nil comes first; a shorter vector comes before a longer one.
    ///
    /// (compare 1 2) => -1
    /// (compare [1 3] [1 2]) => 1
    "compare" fn(x: &Value, y: &Value) -> Value {
        Value::integer(x.compare(y)?)
    }

    /// The number by which maps and sets find `x`. Equal values have equal hashes.
    "hash" fn(x: &Value) -> Value {
        Value::integer(x.hash()?)
    }

    /// The hash that a vector of the items of `coll` has.
    "hash-ordered-coll" fn(coll: Value) -> i32 {
        hash::ordered(hashes(coll)?)?
    }

    /// The hash that a set of the items of `coll` has.
    "hash-unordered-coll" fn(coll: Value) -> i32 {
        hash::unordered(hashes(coll)?)?
    }

    /// The last step in hashing a collection: mixes its items' combined hash with their count.
    "mix-collection-hash" fn(hash_basis: i64, count: i64) -> i32 {
        hash::mix_collection(number::to_int(&hash_basis.into())?, number::to_int(&count.into())?)
    }
}

fn all_equal(first: &Value, others: &[Value]) -> Result<bool> {
    for (before, value) in std::iter::once(first).chain(others).zip(others) {
        if !before.equiv(value)? {
            return Ok(false);
        }
    }
    Ok(true)
}

fn hashes(coll: Value) -> Result<impl Iterator<Item = Result<i32>>> {
    if !coll.is_instance(JavaClass::Iterable) {
        return Err(coll.is_not(Expected::Collection));
    }
    Ok(Cursor::new(coll).items().map(|item| item?.hash()))
}
