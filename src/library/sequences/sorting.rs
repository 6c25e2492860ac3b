//! Putting items in order, and out of it.
//!
//! The sort is a stable merge sort over runs. It trusts its comparator in nothing, so one that
//! fails or contradicts itself loses no items. Short inputs meet the comparisons that they meet on
//! the JVM, so that even a comparator such as `>=` gives the same order.

use std::cell::OnceCell;
use std::cmp::Ordering;

use crate::value::error::BadData;
use crate::value::{
    Exception, Expected, Fault, FromValue, JavaClass, Result, SeqView, Value, Vector, meter, number,
};

/// Up to this many items are put in order by insertion.
const SHORT_RUN: usize = 32;

natives! { "clojure.core";
    /// The items in rising order, or in the order of `comp`: a function of two items that is like
    /// `<` or like `compare`. Items that rank alike keep their order.
    ///
    /// (sort [3 1 2]) => (1 2 3)
    /// (sort > [3 1 2]) => (3 2 1)
    "sort" fn(coll: &Value) -> Value {
        sort(None, &Value::Nil, coll)?
    } fn(comp: Value, coll: &Value) -> Value {
        match coll.clone().seq()? {
            Value::Nil => Value::EmptyList,
            _ => sort(None, &Comparator::from_value(&mut { comp })?.0, coll)?,
        }
    }

    /// Like `sort`, but compares what `keyfn` gives for each item.
    ///
    /// (sort-by count ["abc" "a"]) => ("a" "abc")
    "sort-by" fn(keyfn: &Value, coll: &Value) -> Value {
        sort(Some(keyfn), &Value::Nil, coll)?
    } fn(keyfn: &Value, comp: Value, coll: &Value) -> Value {
        match coll.clone().next()? {
            Value::Nil => sort(None, &Value::Nil, coll)?,
            others if comp.is_nil() => {
                // The JVM has the first two keys before it misses the function.
                [others.first()?, coll.first()?].into_iter().try_for_each(|item| keyfn.invoke([item]).map(drop))?;
                return Err(comp.is_not(Expected::Comparator));
            }
            _ => sort(Some(keyfn), &Comparator::from_value(&mut { comp })?.0, coll)?,
        }
    }

    /// The argument for which `k` gives the greatest number; the last such, if there is a tie.
    ///
    /// (max-key count "a" "abc" "ab") => "abc"
    "max-key" fn(k: &Value, x: Value; more) -> Value {
        extreme(k, x, more, Ordering::Greater)?
    }

    /// The argument for which `k` gives the least number; the last such, if there is a tie.
    ///
    /// (apply min-key abs [-3 1 2]) => 1
    "min-key" fn(k: &Value, x: Value; more) -> Value {
        extreme(k, x, more, Ordering::Less)?
    }

    /// A vector of the items of `coll`, in random order.
    "shuffle" fn(coll: Value) -> Vector {
        if !coll.is_sequential() && !matches!(coll, Value::Set(_) | Value::Object(_)) {
            return Err(coll.is_not(Expected::JavaCollection));
        }
        let mut items = coll.into_vec()?;
        let mut shuffled = Vector::with_room(items.len());
        while !items.is_empty() {
            meter::check()?;
            shuffled.push(items.swap_remove(fastrand::usize(..items.len())));
        }
        shuffled
    }
}

/// A function of two items that is like `<` or like `compare`. Nil stands for `compare`.
pub(in crate::library) struct Comparator(pub(in crate::library) Value);

impl FromValue<'_> for Comparator {
    fn from_value(argument: &mut Value) -> Result<Comparator> {
        let value = argument.take();
        if matches!(value, Value::Nil | Value::Closure(_) | Value::Native(_))
            || value.is_instance(JavaClass::Comparator)
        {
            return Ok(Comparator(value));
        }
        let mistake = BadData::NotAComparator((&value).into());
        let fault = Fault::WrongType { value, expected: Expected::Comparator };
        Err(Exception::from(fault).because(mistake).throw())
    }
}

fn extreme(
    keyfn: &Value,
    mut best: Value,
    others: &mut [Value],
    wanted: Ordering,
) -> Result<Value> {
    if others.is_empty() {
        return Ok(best);
    }
    let mut best_key = keyfn.invoke([best.clone()])?;
    for (index, item) in others.iter_mut().enumerate() {
        let key = keyfn.invoke([item.clone()])?;
        // As on the JVM, a NaN favours the later of the first two, and after that the earlier.
        if number::order(&best_key, &key)?.map_or(index == 0, |order| order != wanted) {
            (best, best_key) = (item.take(), key);
        }
    }
    Ok(best)
}

/// As on the JVM, an array of objects is itself put in order.
fn sort(keyfn: Option<&Value>, comparator: &Value, coll: &Value) -> Result<Value> {
    let items = sorted(keyfn, comparator, coll)?;
    crate::library::java::refill_objects(coll, &items).map(|()| items)
}

fn sorted(keyfn: Option<&Value>, comparator: &Value, coll: &Value) -> Result<Value> {
    let mut items = coll.to_vec()?;
    let precedes = |a: &Value, b: &Value| match comparator {
        Value::Nil => Ok(a.compare(b)? < 0),
        _ => Ok(comparator.order(a, b)?.is_lt()),
    };
    let mut order: Vec<usize> = (0..items.len()).collect();
    match keyfn {
        None => merge_sort(&mut order, |a, b| precedes(&items[a], &items[b]))?,
        // A function that prints shows that the JVM asks for both keys at each comparison.
        Some(keyfn @ Value::Closure(_)) if items.len() < SHORT_RUN => {
            let key = |index: usize| keyfn.invoke([items[index].clone()]);
            merge_sort(&mut order, |a, b| precedes(&key(a)?, &key(b)?))?;
        }
        Some(keyfn) => {
            let keys = vec![OnceCell::new(); items.len()];
            let key = |index: usize| match keys[index].get() {
                Some(key) => Ok(key),
                None => {
                    keyfn.invoke([items[index].clone()]).map(|key| keys[index].get_or_init(|| key))
                }
            };
            merge_sort(&mut order, |a, b| precedes(key(a)?, key(b)?))?;
        }
    }
    let sorted = SeqView::array(order.into_iter().map(|index| items[index].take()).collect());
    if sorted.is_nil() { Ok(Value::EmptyList) } else { sorted.with_meta_of(coll) }
}

fn merge_sort(
    order: &mut Vec<usize>,
    precedes: impl Fn(usize, usize) -> Result<bool>,
) -> Result<()> {
    order.chunks_mut(SHORT_RUN).try_for_each(|run| sort_short(run, &precedes))?;
    let (mut merged, mut width) = (Vec::new(), SHORT_RUN);
    while width < order.len() {
        merged.clear();
        for pair in order.chunks(2 * width) {
            let (mut left, mut right) = pair.split_at(width.min(pair.len()));
            while let ([a, after_a @ ..], [b, after_b @ ..]) = (left, right) {
                meter::check()?;
                if precedes(*b, *a)? {
                    merged.push(*b);
                    right = after_b;
                } else {
                    merged.push(*a);
                    left = after_a;
                }
            }
            merged.extend(left.iter().chain(right));
        }
        std::mem::swap(order, &mut merged);
        width *= 2;
    }
    Ok(())
}

/// Finds how far the items rise or fall already, and inserts the others by binary search.
fn sort_short(run: &mut [usize], precedes: &impl Fn(usize, usize) -> Result<bool>) -> Result<()> {
    let [first, second, ..] = *run else { return Ok(()) };
    let (is_falling, mut sorted) = (precedes(second, first)?, 2);
    while sorted < run.len() && precedes(run[sorted], run[sorted - 1])? == is_falling {
        sorted += 1;
    }
    if is_falling {
        run[..sorted].reverse();
    }
    for next in sorted..run.len() {
        let (mut low, mut high) = (0, next);
        while low < high {
            let middle = low.midpoint(high);
            if precedes(run[next], run[middle])? { high = middle } else { low = middle + 1 }
        }
        run[low..=next].rotate_right(1);
    }
    meter::check()
}
