//! Recognises, in a failed assertion, the slips that raise no error.

use std::cell::RefCell;

use super::difference::Difference;
use super::{install, substitute};
use crate::eval::Interpreter;
use crate::value::print::brief;
use crate::value::{Cursor, JavaClass, Native, Result, Value, Vector, number};

/// Longer collections are not searched.
const MAX_ITEMS: usize = 64;

/// The slip that would explain this difference.
pub(super) fn behind(difference: &Difference) -> Result<Option<String>> {
    for (left, right) in difference.pairs.iter().rev() {
        for (one, other) in [(left, right), (right, left)] {
            if let Some(hint) = inexact(one, other)?.or(conj_in_front(one, other)?) {
                return Ok(Some(hint));
            }
        }
    }
    Ok(None)
}

fn inexact(exact: &Value, double: &Value) -> Result<Option<String>> {
    let (true, None, Some(x)) = (exact.is_number(), exact.as_floating(), double.as_floating())
    else {
        return Ok(None);
    };
    let is_close = (number::to_double(exact)? - x).abs() <= 1e-9 * x.abs();
    let kind = match exact.class() {
        _ if exact.is_integer() => "an integer",
        Some(class) if class.simple_name() == "Ratio" => "a ratio",
        _ => "a decimal",
    };
    Ok(is_close.then(|| {
        format!(
            "{} is {kind} and {} is a double, and `=` never finds those equal. Use `==`, or keep \
             the number exact: `Math/pow` and `double` give doubles.",
            brief(exact),
            brief(double)
        )
    }))
}

/// Whether `list` is `wanted` with its last item in front, or backwards altogether.
fn conj_in_front(list: &Value, wanted: &Value) -> Result<Option<String>> {
    let is_conjoined =
        list.is_instance(JavaClass::PersistentList) || list.is_instance(JavaClass::Cons);
    if !is_conjoined || !wanted.is_sequential() {
        return Ok(None);
    }
    let items = |value: &Value| {
        Cursor::new(value.clone()).items().take(MAX_ITEMS + 1).collect::<Result<Vec<_>>>()
    };
    let (mut rotated, wanted) = (items(list)?, Value::vector(items(wanted)?));
    if !(2..=MAX_ITEMS).contains(&rotated.len()) {
        return Ok(None);
    }
    let reversed = Value::vector(rotated.iter().rev().cloned());
    rotated.rotate_left(1);
    Ok((wanted.equiv(&reversed)? || wanted.equiv(&Value::vector(rotated))?).then(|| {
        format!(
            "{} has the right items in another order. `conj` adds to the front of a list or a \
             sequence, and to the end of a vector: use a vector, as in (conj (vec items) x).",
            brief(list)
        )
    }))
}

/// A call of `contains?` on a vector, since the last assertion, that searching would have answered
/// otherwise.
#[derive(Default)]
struct Misleading(RefCell<Option<String>>);

static CONTAINS: Native = substitute("clojure.core", "contains?", "[coll key ]", |native, args| {
    let [collection, key] = args else { return Err(native.wrong_arity(args.len())) };
    let answer = collection.contains(key)?;
    if let Value::Vector(vector) = collection
        && vector.len() <= MAX_ITEMS
        && holds(vector, key) != answer
    {
        Interpreter::current().state::<Misleading>().0.borrow_mut().get_or_insert_with(|| {
            let (vector, key) = (brief(collection), brief(key));
            format!(
                "(contains? {vector} {key}) is {answer}: on a vector, `contains?` asks for an \
                 index, not an item. To look for an item, use (some #{{{key}}} {vector}) or a set."
            )
        });
    }
    Ok(answer.into())
});

/// A search that runs no Lisp, so it looks into no collection but a small vector.
fn holds(vector: &Vector, key: &Value) -> bool {
    vector.iter().any(|item| is_same(item, key, 2))
}

fn is_same(a: &Value, b: &Value, depth: usize) -> bool {
    match (a, b) {
        (Value::Str(a), Value::Str(b)) => a.as_str() == b.as_str(),
        (Value::Symbol(a), Value::Symbol(b)) => a == b,
        (Value::Vector(a), Value::Vector(b)) if depth > 0 && a.len() <= MAX_ITEMS => {
            a.len() == b.len() && a.iter().zip(b.iter()).all(|(a, b)| is_same(a, b, depth - 1))
        }
        _ if a.is_number() && b.is_number() => number::equiv(a, b),
        _ => a.is_identical(b),
    }
}

/// Has `lisp` notice the slips that leave no trace in a value.
pub(super) fn watch_for_slips(lisp: &Interpreter) -> Result<()> {
    install(lisp, &CONTAINS)
}

pub(super) fn noticed(lisp: &Interpreter) -> Option<String> {
    lisp.state::<Misleading>().0.take()
}

pub(super) fn forget(lisp: &Interpreter) {
    drop(noticed(lisp));
}
