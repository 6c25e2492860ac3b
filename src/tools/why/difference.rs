//! Says in plain words how an answer differs from the expected one, and how much that matters.

use super::data::{Data, Kind};
use crate::report::counted;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Gravity {
    /// `=` finds them equal.
    Faint,
    /// Only the order or the type differs, which an assignment may leave free.
    Mild,
    Severe,
}

pub(super) struct Difference {
    pub(super) gravity: Gravity,
    pub(super) sentence: String,
    /// An item that the answer lacks, or else one that it has too many.
    pub(super) item: Option<(Data, bool)>,
}

fn said(gravity: Gravity, sentence: impl Into<String>) -> Option<Difference> {
    Some(Difference { gravity, sentence: sentence.into(), item: None })
}

pub(super) fn between(expected: &Data, actual: &Data) -> Option<Difference> {
    use Gravity::{Faint, Mild, Severe};
    let (wanted, got) = (expected.noun(), actual.noun());
    let instead = format!("It gives {got} where {wanted} was meant.");
    if expected.key(false) == actual.key(false) {
        let (expected, actual) = first_other_kind(expected, actual)?;
        return said(
            Faint,
            format!("It has {} where {} was meant.", actual.noun(), expected.noun()),
        );
    }
    match (expected, actual) {
        (Data::Number { .. }, Data::Number { .. }) => numbers(expected, actual),
        _ if wanted == "a boolean" && got == wanted => said(Severe, ""),
        _ if wanted == "a boolean" || wanted == "nil" && !actual.is_truthy() => {
            let gravity = if expected.is_truthy() == actual.is_truthy() { Mild } else { Severe };
            let note = if actual.is_sequence() {
                " Every sequence counts as true, even an empty one: `every?` or `not-any?` makes one answer of many."
            } else if expected.is_truthy() && !actual.is_truthy() {
                return said(Severe, "It gives nil, which counts as false.");
            } else {
                ""
            };
            said(gravity, instead + note)
        }
        (Data::Collection(_, items), Data::Plain(_))
        | (Data::Plain(_), Data::Collection(_, items))
            if items.is_empty() && [wanted, got].contains(&"nil") =>
        {
            said(Mild, instead)
        }
        (_, Data::Collection(_, items))
            if matches!(&items[..], [only] if only.key(true) == expected.key(true))
                && !expected.is_sequence() =>
        {
            said(Severe, format!("The right answer is wrapped in {got}: it is one level too deep."))
        }
        (Data::Collection(Kind::Map { .. }, _), Data::Collection(Kind::Map { .. }, _)) => {
            maps(expected, actual).or_else(|| said(Mild, instead))
        }
        (Data::Collection(..), Data::Collection(..))
            if [wanted, got].iter().all(|it| !matches!(*it, "a map" | "a record")) =>
        {
            collections(expected, actual)
        }
        _ if wanted == got => said(Severe, ""),
        _ => said(Severe, instead),
    }
}

/// The first parts of two equal values that are of different kinds.
fn first_other_kind<'a>(expected: &'a Data, actual: &'a Data) -> Option<(&'a Data, &'a Data)> {
    if !expected.is_sequence() {
        return None;
    }
    if expected.noun() != actual.noun() {
        return Some((expected, actual));
    }
    expected.items().iter().zip(actual.items()).find_map(|(a, b)| first_other_kind(a, b))
}

fn numbers(expected: &Data, actual: &Data) -> Option<Difference> {
    let (&[wanted], &[got]) = (&expected.numbers()[..], &actual.numbers()[..]) else { return None };
    let is_near = |a: f64, b: f64| (a - b).abs() <= 1e-6 * a.abs().max(b.abs());
    let sentence = match () {
        () if is_near(wanted, got)
            && actual.noun() == "a double"
            && expected.noun() != "a double" =>
        {
            return said(
                Gravity::Mild,
                "It gives a double where an exact number was meant, and `=` never finds those equal. `Math/pow`, `double` and numbers with a point all give doubles.",
            );
        }
        () if is_near(wanted, got) && actual.noun() != expected.noun()
            || is_near(wanted, got) && actual.noun() == "a double" =>
        {
            return said(
                Gravity::Mild,
                format!(
                    "It is nearly the same number, as {} where {} was meant.",
                    actual.noun(),
                    expected.noun()
                ),
            );
        }
        () if got == wanted + 1.0 => "It is off by one: one too many.",
        () if got == wanted - 1.0 => "It is off by one: one too few.",
        () if got == -wanted => "It has the wrong sign.",
        () if is_near(got * wanted, 1.0) => "The fraction is upside down.",
        () if got == wanted.trunc() && got != 0.0 => "It has lost the fraction.",
        () if got > wanted => "It is too large.",
        () => "It is too small.",
    };
    said(Gravity::Severe, sentence)
}

fn collections(expected: &Data, actual: &Data) -> Option<Difference> {
    use Gravity::{Mild, Severe};
    let (wanted, got) = (expected.items(), actual.items());
    let list = |items: Vec<Data>| Data::Collection(Kind::List, items);
    let flattened = |items: &[Data]| {
        items
            .iter()
            .all(Data::is_sequence)
            .then(|| list(items.iter().flat_map(Data::items).cloned().collect()).key(true))
    };
    let reversed = |data: &Data| list(data.items().iter().rev().cloned().collect());
    let goes_on = |data: &Data| matches!(data, Data::Collection(Kind::Endless, _));
    if goes_on(expected) || goes_on(actual) {
        // Only a start of each is known, so a free order cannot be told from a wrong item.
        let gravity = if goes_on(expected) == goes_on(actual) { Mild } else { Severe };
        let sentence = if goes_on(expected) {
            "It ends, where it should go on."
        } else {
            "It goes on, where it should end."
        };
        return first_other_item(wanted, got, gravity).or_else(|| said(gravity, sentence));
    }
    if expected.key(true) == actual.key(true) {
        return said(
            Mild,
            match () {
                () if !expected.is_sequence() || !actual.is_sequence() => {
                    format!("It gives {} where {} was meant.", actual.noun(), expected.noun())
                }
                () if reversed(actual).key(false) == expected.key(false) => {
                    "It has the right items, reversed.".into()
                }
                () => "It has the right items in another order.".into(),
            },
        );
    }
    if !got.is_empty() && flattened(got) == Some(expected.key(true)) {
        return said(
            Severe,
            "It is nested one level too deep. `mapcat`, or one `for` with all the bindings, joins the inner sequences.",
        );
    }
    if !got.is_empty() && flattened(wanted) == Some(actual.key(true)) {
        return said(Severe, "It is one level too flat: its items have run together.");
    }
    if got.iter().all(Data::is_sequence)
        && list(got.iter().map(reversed).collect()).key(true) == expected.key(true)
    {
        return said(
            Severe,
            "Each item is reversed, as happens when `conj` is given a list: it adds to the front of that.",
        );
    }
    let (missing, extra) = (without(wanted, got), without(got, wanted));
    let some = |items: &[&Data]| {
        format!(
            "{}{}",
            items[0].brief(),
            if items.len() > 1 {
                format!(" and {}", counted(items.len() - 1, "other item"))
            } else {
                String::new()
            }
        )
    };
    let sentence = match (&missing[..], &extra[..]) {
        ([one], [other])
            if let Some(inner) = between(one, other).filter(|it| it.gravity < Severe) =>
        {
            return said(
                inner.gravity,
                format!("It has {} in place of {}. {}", other.brief(), one.brief(), inner.sentence),
            );
        }
        (_, []) if got.is_empty() => "It is empty.".into(),
        (_, []) => format!("It is missing {}.", some(&missing)),
        ([], _) => format!("It has {} too many.", some(&extra)),
        _ if wanted.len() == got.len()
            && wanted
                .iter()
                .zip(got)
                .all(|(a, b)| between(a, b).is_none_or(|it| it.gravity < Severe)) =>
        {
            return first_other_item(wanted, got, Mild);
        }
        _ => format!("It has {}, and is missing {}.", some(&extra), some(&missing)),
    };
    let item = extra
        .first()
        .map(|it| ((*it).clone(), false))
        .or(missing.first().map(|it| ((*it).clone(), true)));
    Some(Difference { gravity: Severe, sentence, item })
}

fn first_other_item(wanted: &[Data], got: &[Data], gravity: Gravity) -> Option<Difference> {
    let (index, (a, b)) =
        wanted.iter().zip(got).enumerate().find(|(_, (a, b))| a.key(false) != b.key(false))?;
    let more = between(a, b).map(|it| it.sentence).unwrap_or_default();
    said(
        gravity,
        format!("At index {index} it has {} in place of {}. {more}", b.brief(), a.brief())
            .trim_end(),
    )
}

/// The items that are left when one is taken away for each of the others.
fn without<'a>(items: &'a [Data], others: &[Data]) -> Vec<&'a Data> {
    let mut keys: Vec<_> = others.iter().map(|it| it.key(false)).collect();
    let is_left = |item: &&Data| {
        let key = item.key(false);
        keys.iter().position(|it| *it == key).map(|at| keys.swap_remove(at)).is_none()
    };
    items.iter().filter(is_left).collect()
}

fn maps(expected: &Data, actual: &Data) -> Option<Difference> {
    let entries = |data: &Data| {
        Vec::from_iter(
            data.items()
                .iter()
                .filter_map(|it| Some((it.items().first()?.clone(), it.items().get(1)?.clone()))),
        )
    };
    let (wanted, got) = (entries(expected), entries(actual));
    let find = |entries: &[(Data, Data)], key: &Data| {
        entries.iter().find(|it| it.0.key(false) == key.key(false)).map(|it| it.1.clone())
    };
    let differing = wanted.iter().filter_map(|(key, value)| match find(&got, key) {
        None => said(Gravity::Severe, format!("It is missing the key {}.", key.brief())),
        Some(other) => between(value, &other).and_then(|it| {
            said(
                it.gravity,
                format!(
                    "For {} it has {} in place of {}. {}",
                    key.brief(),
                    other.brief(),
                    value.brief(),
                    it.sentence
                )
                .trim_end(),
            )
        }),
    });
    let extra = got.iter().filter(|(key, _)| find(&wanted, key).is_none());
    let extra = extra.filter_map(|(key, _)| {
        // Tests that look keys up do not mind one more.
        said(Gravity::Mild, format!("It has the key {} too many.", key.brief()))
    });
    differing.chain(extra).min_by_key(|it| std::cmp::Reverse(it.gravity))
}
