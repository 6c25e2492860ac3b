//! What can be said of a failing test with no reference: its smallest call, and how the answer differs.

use super::bench::{Cast, Mishap, Side, limited};
use super::data::Data;
use super::difference::{self, Difference, Gravity};
use super::inputs::{self, Call};
use super::search::{Answer, Example, Search};
use super::trials::{Ending, Failure, Trial};
use crate::tools::errors::root_cause;
use crate::tools::testing::field;
use crate::value::{Exception, Result, Value, print};

const STEPS: u64 = 600_000;
const MAX_SHRINKS: usize = 100;

/// The smallest call in a failing assertion. Its `expected` is `RanOut` where the test does not say.
pub(super) fn example(search: &Search<'_>, trials: &[Trial]) -> Result<Option<Example>> {
    let mut found = Vec::new();
    for trial in trials.iter().filter(|it| it.ending != Ending::Passed) {
        let is_asked = |index: &usize| trial.events[*index].parent.is_none();
        for failure in &trial.failures {
            let Some(index) = failure.events.clone().rfind(is_asked) else { continue };
            found.extend(search.call_of(&trial.events[index])?.map(|call| (call, Some(failure))));
        }
        if let Some(unfinished) = trial
            .events
            .iter()
            .find(|it| it.parent.is_none() && it.result.is_none())
            .filter(|_| trial.ending == Ending::RanOut)
        {
            found.extend(search.call_of(unfinished)?.map(|call| (call, None)));
        }
    }
    // What is defined first lies lowest.
    let Some((call, failure)) =
        found.into_iter().min_by_key(|(call, _)| (call.function, call.size()))
    else {
        return Ok(None);
    };
    let (actual, _) = search.run(Side::Learner, Cast::Own, &call, STEPS)?;
    let unexplained =
        |sentence: String| Difference { gravity: Gravity::Severe, sentence, item: None };
    let (Answer::Value { data, .. }, Some(failure)) = (&actual, failure) else {
        let (call, actual) = shrunk(search, call, actual)?;
        return Ok(Some(Example {
            call,
            expected: Answer::RanOut,
            actual,
            difference: unexplained(String::new()),
        }));
    };
    let (expected, difference) = match other_side(search, failure, data)? {
        Some(wanted) => {
            let difference =
                difference::between(&wanted, data).unwrap_or_else(|| unexplained(String::new()));
            (Answer::Value { data: wanted, printed: String::new() }, difference)
        }
        None => (
            Answer::RanOut,
            unexplained(format!(
                "With that, this assertion fails: {}",
                print::pr_str(&field(&failure.report, "expected")?)?
            )),
        ),
    };
    Ok(Some(Example { call, expected, actual, difference }))
}

/// What the assertion has compared the answer with, if it is an `=` of the two.
fn other_side(search: &Search<'_>, failure: &Failure, answer: &Data) -> Result<Option<Data>> {
    let sides = || {
        let actual = field(&failure.report, "actual")?;
        let call = if actual.is_seq() { actual.rest()?.first()? } else { Value::Nil };
        match &(if call.is_seq() { call.into_vec()? } else { Vec::new() })[..] {
            [head, a, b] if head.is_symbol("=") => {
                Ok(Some([search.bench.data(a)?, search.bench.data(b)?]))
            }
            _ => Ok(None),
        }
    };
    Ok(match limited(search.lisp, Some(STEPS), sides)?.0 {
        Ok(Some([a, b])) if b.key(false) == answer.key(false) => Some(a),
        Ok(Some([a, b])) if a.key(false) == answer.key(false) => Some(b),
        Ok(_) | Err(Mishap::RanOut | Mishap::Threw(_)) => None,
    })
}

/// A smaller call that throws the same error at the same place.
fn shrunk(search: &Search<'_>, mut call: Call, mut answer: Answer) -> Result<(Call, Answer)> {
    let Answer::Threw(error) = answer.clone() else { return Ok((call, answer)) };
    let (name, seen, mut tries) =
        (&search.bench.function(call.function).name, [call.clone()], 0..MAX_SHRINKS);
    let is_alike = |other: &Exception| {
        other.span() == error.span()
            && root_cause(other).fault.class() == root_cause(&error).fault.class()
    };
    'smaller: loop {
        for (smaller, _) in inputs::smaller(&call, name, &seen).into_iter().zip(&mut tries) {
            if let (Answer::Threw(other), _) =
                search.run(Side::Learner, Cast::Own, &smaller, STEPS)?
                && is_alike(&other)
            {
                (call, answer) = (smaller, Answer::Threw(other));
                continue 'smaller;
            }
        }
        return Ok((call, answer));
    }
}
