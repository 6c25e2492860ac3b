//! Finds the first place at which two unequal values differ.

use crate::report::counted;
use crate::value::print::brief;
use crate::value::{Cursor, Map, Result, Value, meter};

/// How many characters of two strings are shown, from where they part.
const MAX_EXCERPT: usize = 20;
/// How many steps of the way in are named.
const MAX_PATH: usize = 8;

pub(super) struct Difference {
    /// The way in, such as "index 3" and then "key :rank".
    path: Vec<String>,
    /// The two values, then their parts at each step of the way.
    pub(super) pairs: Vec<(Value, Value)>,
    /// What one of the last pair has and the other lacks, if that is how they differ.
    lack: Option<String>,
}

pub(super) fn first(left: &Value, right: &Value) -> Result<Difference> {
    let mut found = Difference { path: Vec::new(), pairs: Vec::new(), lack: None };
    let (mut left, mut right) = (left.clone(), right.clone());
    loop {
        meter::check()?;
        let step = step_into(&left, &right)?;
        found.pairs.push((left, right));
        match step {
            Step::Into(place, inner_left, inner_right) => {
                found.path.push(place);
                (left, right) = (inner_left, inner_right);
            }
            Step::Lack(lack) => return Ok(Difference { lack: Some(lack), ..found }),
            Step::Here => return Ok(found),
        }
    }
}

enum Step {
    Into(String, Value, Value),
    Lack(String),
    Here,
}

fn step_into(left: &Value, right: &Value) -> Result<Step> {
    match (left, right) {
        (Value::Map(a), Value::Map(b)) => {
            for (key, value) in a.iter() {
                if let Some(other) = b.get(key)?
                    && !value.equiv(other)?
                {
                    let place = format!("key {}", brief(key));
                    return Ok(Step::Into(place, value.clone(), other.clone()));
                }
            }
            let keys = |map: &Map| map.iter().map(|(key, _)| key.clone()).collect();
            unshared("the key ", [(keys(a), right), (keys(b), left)])
        }
        (Value::Set(a), Value::Set(b)) => unshared(
            "",
            [(a.iter().cloned().collect(), right), (b.iter().cloned().collect(), left)],
        ),
        (Value::Str(a), Value::Str(b)) => {
            let (a, b) = (a.as_str(), b.as_str());
            let same = a.chars().zip(b.chars()).take_while(|(x, y)| x == y).count();
            let rest = |text: &str| {
                Value::from(text.chars().skip(same).take(MAX_EXCERPT).collect::<String>())
            };
            let (a, b) = (brief(&rest(a)), brief(&rest(b)));
            Ok(Step::Lack(format!(
                "from character {same} on, the first has {a} and the second {b}"
            )))
        }
        _ if left.is_sequential() && right.is_sequential() => step_along(left, right),
        _ => Ok(Step::Here),
    }
}

fn step_along(left: &Value, right: &Value) -> Result<Step> {
    let (mut left, mut right) = (Cursor::new(left.clone()), Cursor::new(right.clone()));
    let ends = |short, long, count, next: Value| {
        let (items, next) = (counted(count, "item"), brief(&next));
        format!("the {short} ends after {items}, and the {long} goes on with {next}")
    };
    for index in 0_usize.. {
        match (left.next()?, right.next()?) {
            (Some(a), Some(b)) if a.equiv(&b)? => {}
            (Some(a), Some(b)) => return Ok(Step::Into(format!("index {index}"), a, b)),
            (Some(a), None) => return Ok(Step::Lack(ends("second", "first", index, a))),
            (None, Some(b)) => return Ok(Step::Lack(ends("first", "second", index, b))),
            (None, None) => break,
        }
    }
    Ok(Step::Here)
}

/// Names a few of each side's members that the other side lacks.
fn unshared(noun: &str, sides: [(Vec<Value>, &Value); 2]) -> Result<Step> {
    let mut clauses = Vec::new();
    for (side, (members, other)) in ["first", "second"].into_iter().zip(sides) {
        let mut extra = Vec::new();
        for member in members {
            if !other.contains(&member)? {
                extra.push(member);
            }
        }
        if let Some(member) = extra.first() {
            let more = if extra.len() > 1 {
                format!(" (and {} more)", extra.len() - 1)
            } else {
                String::new()
            };
            clauses.push(format!("only the {side} has {noun}{}{more}", brief(member)));
        }
    }
    Ok(if clauses.is_empty() { Step::Here } else { Step::Lack(clauses.join("; ")) })
}

impl Difference {
    /// Where they differ and how, unless they just are different things.
    pub(super) fn sentence(&self) -> Option<String> {
        let (left, right) = self.pairs.last()?;
        if self.path.is_empty() {
            return self.lack.clone();
        }
        let how = (self.lack.clone()).unwrap_or_else(|| {
            format!("the first has {} and the second {}", brief(left), brief(right))
        });
        let (shown, more) = self.path.split_at(self.path.len().min(MAX_PATH));
        let more = if more.is_empty() { "" } else { " and deeper" };
        Some(format!("at {}{more}, {how}", shown.join(", then ")))
    }
}
