//! Calls to try, and smaller ones that the assignment still allows.
//!
//! Nothing says which inputs an assignment rules out. So a smaller call must keep to every simple
//! rule that all the calls keep to which the tests and the reference have really made.

use super::data::{Data, Kind};

#[derive(Clone)]
pub(super) struct Call {
    /// The index of the function.
    pub(super) function: usize,
    pub(super) arguments: Vec<Data>,
    pub(super) text: String,
}

impl Call {
    /// There is none if an argument cannot be written as code.
    pub(super) fn new(function: usize, name: &str, arguments: Vec<Data>) -> Option<Call> {
        let written = arguments
            .iter()
            .map(|it| Some(format!(" {}", it.code()?)))
            .collect::<Option<String>>()?;
        Some(Call { function, arguments, text: format!("({name}{written})") })
    }

    /// How hard it is to work by hand.
    pub(super) fn size(&self) -> usize {
        let magnitude: f64 =
            self.arguments.iter().flat_map(Data::numbers).map(|it| it.abs().min(1000.0)).sum();
        self.text.len() * 10 + magnitude as usize
    }
}

/// The calls that are one step smaller than `call`, and like those that were `seen`.
pub(super) fn smaller(call: &Call, name: &str, seen: &[Call]) -> Vec<Call> {
    let seen: Vec<_> = seen
        .iter()
        .filter(|it| it.arguments.len() == call.arguments.len())
        .map(|it| &it.arguments[..])
        .collect();
    let mut found = Vec::new();
    for (index, argument) in call.arguments.iter().enumerate() {
        for other in smaller_values(argument) {
            let mut arguments = call.arguments.clone();
            arguments[index] = other;
            found.extend(Call::new(call.function, name, arguments));
        }
    }
    found.retain(|it| it.size() < call.size() && is_like(&it.arguments, &seen));
    found.sort_by_key(Call::size);
    found
}

fn smaller_values(value: &Data) -> Vec<Data> {
    match value {
        Data::Number { text, .. } if let Ok(whole) = text.parse::<i64>() => {
            let near_zero = (0..=5).map(|it| it * whole.signum());
            near_zero.chain([whole / 2, whole - whole.signum()]).map(Data::integer).collect()
        }
        Data::Plain(text)
            if let Some(inner) = text
                .strip_prefix('"')
                .and_then(|it| it.strip_suffix('"'))
                .filter(|it| !it.contains('\\')) =>
        {
            // Whole words only: the rest of one may mean nothing.
            let words: Vec<_> = inner.split(' ').collect();
            slices(&words)
                .into_iter()
                .map(|it| Data::Plain(format!("\"{}\"", it.join(" "))))
                .collect()
        }
        Data::Collection(Kind::Endless | Kind::Map { record: Some(_), .. }, _) => Vec::new(),
        // The keys of such a map are its shape.
        Data::Collection(Kind::Map { .. }, items)
            if items
                .iter()
                .any(|it| it.items().first().is_some_and(|key| key.noun() == "a keyword")) =>
        {
            Vec::new()
        }
        Data::Collection(kind, items) => slices(items)
            .into_iter()
            .map(|it| Data::Collection(kind.clone(), it.to_vec()))
            .collect(),
        _ => Vec::new(),
    }
}

/// Only runs of neighbours: taking an item out of the middle may break what holds between them.
fn slices<T>(items: &[T]) -> Vec<&[T]> {
    let (length, half) = (items.len(), items.len() / 2);
    if length == 0 {
        return Vec::new();
    }
    let ends = [&items[..0], &items[..half], &items[half..], &items[..length - 1], &items[1..]];
    ends.into_iter().chain(items.chunks(1).take(20)).collect()
}

/// What can be measured of each argument: its least and its greatest number, and its length.
fn measures(arguments: &[Data]) -> Vec<Option<f64>> {
    let of = |it: &Data| {
        let length = match it {
            Data::Collection(_, items) => Some(items.len() as f64),
            Data::Plain(text) if text.starts_with('"') => Some(text.len() as f64),
            _ => None,
        };
        [
            it.numbers().into_iter().reduce(f64::min),
            it.numbers().into_iter().reduce(f64::max),
            length,
        ]
    };
    arguments.iter().flat_map(of).collect()
}

fn is_like(arguments: &[Data], seen: &[&[Data]]) -> bool {
    let (own, others) = (measures(arguments), Vec::from_iter(seen.iter().map(|it| measures(it))));
    let keeps = |rule: &dyn Fn(&[Option<f64>]) -> Option<bool>| {
        rule(&own) != Some(false) || others.iter().any(|it| rule(it) == Some(false))
    };
    (0..own.len()).all(|a| {
        let least = others.iter().filter_map(|it| it[a]).reduce(f64::min);
        let is_related = |b: usize| {
            keeps(&|it| Some(it[a]? <= it[b]?))
                && keeps(&|it| Some(it[a]? < it[b]?))
                && keeps(&|it| Some(it[a]? + 1.0 == it[b]?))
        };
        // Fewer items or a smaller number than ever seen is allowed down to 1.
        own[a].zip(least).is_none_or(|(own, least)| own >= least.min(1.0))
            && (0..own.len()).filter(|b| b / 3 != a / 3).all(is_related)
    })
}
