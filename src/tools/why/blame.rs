//! Decides which function is at fault.
//!
//! The tests are the judge of what matters. A function is wrong by itself if a test that the
//! learner fails still fails when all the other functions are the reference's. The search only finds
//! a small call that shows it.

use super::bench::{Cast, Event, Side};
use super::data::{Data, Kind};
use super::difference::Gravity;
use super::inputs::Call;
use super::search::{Answer, Example, Search};
use super::trials::{self, Ending};
use crate::tools::testing::load::Test;
use crate::value::Result;

/// A test that the learner does not pass.
pub(super) struct Lost {
    pub(super) test: Test,
    pub(super) steps: Option<u64>,
    pub(super) ending: Ending,
    /// The required functions that it calls.
    pub(super) reaches: Vec<String>,
}

pub(super) enum Cause {
    Missing,
    Alone(Example),
    /// It fails this test, and no small call shows why.
    Unexplained {
        test: String,
        call: Option<Call>,
    },
    /// It makes a value, in `call`, that another function cannot take.
    Together {
        call: Call,
        offending: Data,
        receiver: Example,
        needs_vector: bool,
    },
}

pub(super) struct Blame {
    pub(super) function: usize,
    pub(super) cause: Cause,
    /// The functions that are wrong only because of it.
    pub(super) victims: Vec<usize>,
    /// Those that are wrong by themselves too.
    pub(super) others: Vec<usize>,
}

pub(super) fn find(search: &Search<'_>, lost: &[Lost]) -> Result<Option<Blame>> {
    let (bench, subjects) = (&search.bench, search.bench.subjects());
    let alone = |function| if search.is_recorded { Cast::Own } else { Cast::Only(function) };
    let is_missing = |function: usize| bench.function(function).var(Side::Learner).is_none();
    let mut examples = Vec::new();
    for &function in subjects.iter().filter(|it| !is_missing(**it)) {
        examples.extend(search.example(function, alone(function))?);
    }
    // A wrong macro is compiled into the functions that use it.
    examples.sort_by_key(|it| {
        (std::cmp::Reverse(it.difference.gravity), !bench.function(it.call.function).is_macro.get())
    });
    let mut guilty = Vec::new();
    for example in &examples {
        let is_enough = !guilty.is_empty() && example.difference.gravity < Gravity::Severe;
        if !is_enough && is_confirmed(search, lost, example)? {
            guilty.push(example.call.function);
        }
    }
    if search.is_recorded {
        // No function could be tried alone, so one that calls another wrong one may be innocent.
        let mut callers = Vec::new();
        for Example { call, .. } in examples.iter().filter(|it| guilty.contains(&it.call.function))
        {
            let is_wrong =
                |it: &Event| it.function != call.function && guilty.contains(&it.function);
            let calls_wrong = search.events_under(Cast::Own, call)?.iter().any(is_wrong);
            callers.extend(calls_wrong.then_some(call.function));
        }
        guilty.sort_by_key(|function| callers.contains(function));
    }
    let first_missing = subjects.iter().copied().find(|&it| is_missing(it));
    let found = match (guilty.first(), first_missing) {
        (first, Some(missing)) if first.is_none_or(|it| missing < *it) => {
            Some((missing, Cause::Missing))
        }
        (Some(&function), _) => {
            match examples.into_iter().find(|it| it.call.function == function) {
                Some(example) => {
                    Some((function, Cause::Alone(search.shrunk(example, alone(function))?)))
                }
                None => None,
            }
        }
        _ if search.is_recorded => None,
        _ => less_plain_cause(search, lost, examples)?,
    };
    let Some((function, cause)) = found else { return Ok(None) };
    guilty.retain(|it| *it != function);
    let mut victims = Vec::new();
    for &other in
        subjects.iter().filter(|it| **it != function && !guilty.contains(it) && !is_missing(**it))
    {
        let is_wrong = |cast| {
            Ok(search
                .example(other, cast)?
                .is_some_and(|it| it.difference.gravity == Gravity::Severe))
        };
        if matches!(cause, Cause::Alone(_))
            && !search.is_recorded
            && is_wrong(Cast::Own)?
            && !is_wrong(Cast::Only(other))?
        {
            victims.push(other);
        }
    }
    Ok(Some(Blame {
        function,
        cause,
        victims,
        others: if search.is_recorded { Vec::new() } else { guilty },
    }))
}

/// Whether the tests mind the difference.
fn is_confirmed(search: &Search<'_>, lost: &[Lost], example: &Example) -> Result<bool> {
    let (function, is_severe) = (
        search.bench.function(example.call.function),
        example.difference.gravity == Gravity::Severe,
    );
    // Here the learner's function cannot be tried alone in the tests.
    if function.is_macro.get() || search.is_recorded {
        let is_reached =
            function.is_macro.get() || lost.iter().any(|it| it.reaches.contains(&function.name));
        return Ok(is_reached
            && (is_severe
                || search.is_recorded
                    && example.difference.gravity == Gravity::Mild
                    && lost.iter().any(|it| it.reaches.first() == Some(&function.name))));
    }
    let loops = matches!(example.actual, Answer::RanOut);
    Ok(loops || failed_alone(search, lost, example.call.function, is_severe)?.is_some())
}

/// A test that fails with only this function of the learner's.
fn failed_alone<'a>(
    search: &Search<'_>,
    lost: &'a [Lost],
    function: usize,
    may_run_out: bool,
) -> Result<Option<&'a Lost>> {
    for lost in lost.iter().filter(|it| may_run_out || it.ending == Ending::Failed) {
        search.bench.cast.set(Cast::Only(function));
        let trial = trials::run(search.lisp, &lost.test, lost.steps);
        search.bench.cast.set(Cast::Own);
        if matches!((trial?.ending, may_run_out), (Ending::Failed, _) | (Ending::RanOut, true)) {
            return Ok(Some(lost));
        }
    }
    Ok(None)
}

/// The cause, where no function both differs on a small call and fails a test by itself.
fn less_plain_cause(
    search: &Search<'_>,
    lost: &[Lost],
    examples: Vec<Example>,
) -> Result<Option<(usize, Cause)>> {
    let subjects = search.bench.subjects();
    // It differs, and only the learner's own callers mind.
    let is_reached = |it: &Example| {
        lost.iter().any(|lost| lost.reaches.contains(&search.bench.function(it.call.function).name))
    };
    let unconfirmed =
        examples.into_iter().find(|it| it.difference.gravity == Gravity::Severe && is_reached(it));
    for &function in subjects.iter().filter(|it| !search.bench.function(**it).is_macro.get()) {
        if let Some(lost) = failed_alone(search, lost, function, false)? {
            let call = search.calls(function).first().map(|it| (*it).clone());
            return Ok(Some((
                function,
                Cause::Unexplained { test: lost.test.name().into(), call },
            )));
        }
    }
    if let Some(example) = unconfirmed {
        let function = example.call.function;
        return Ok(Some((function, Cause::Alone(search.shrunk(example, Cast::Only(function))?))));
    }
    for &function in &subjects {
        let whole = search
            .example(function, Cast::Own)?
            .filter(|it| it.difference.gravity == Gravity::Severe);
        if let Some(found) = whole.map(|it| mismatch(search, &it.call)).transpose()?.flatten() {
            return Ok(Some(found));
        }
    }
    Ok(None)
}

/// Follows a call that goes wrong though each function is right alone, to the value that one of
/// them makes and another cannot take.
fn mismatch(search: &Search<'_>, top: &Call) -> Result<Option<(usize, Cause)>> {
    let events = search.events_under(Cast::Own, top)?;
    let is_subject = |it: &Event| search.bench.function(it.function).is_required;
    let mut calls = Vec::new();
    for event in &events {
        calls.push(if is_subject(event) { search.call_of(event)? } else { None });
    }
    for call in calls.iter().skip(1).flatten() {
        let cast = Cast::Only(call.function);
        let Some(receiver) = search.try_call(cast, call)?.filter(Example::has_other_items) else {
            continue;
        };
        let name = &search.bench.function(call.function).name;
        let with_vectors =
            Call::new(call.function, name, call.arguments.iter().map(as_vectors).collect());
        let needs_vector = match with_vectors.filter(|it| it.text != call.text) {
            Some(call) => search.try_call(cast, &call)?.is_none_or(|it| !it.has_other_items()),
            None => false,
        };
        let caller_of = |event: &Event| {
            std::iter::successors(event.parent, |&it| events[it].parent)
                .find(|&it| calls[it].is_some())
        };
        for (index, (event, made)) in events.iter().zip(&calls).enumerate().skip(1) {
            let Some(made) = made else { continue };
            let result = event
                .result
                .as_ref()
                .map(|it| {
                    super::bench::limited(search.lisp, Some(10_000), || search.bench.data(it))
                })
                .transpose()?;
            let (passed, given) = match needs_vector {
                true => (
                    made.arguments.iter().find_map(first_flat_list),
                    result
                        .and_then(|it| it.0.ok())
                        .and_then(|it| it.items().iter().find_map(first_flat_list)),
                ),
                false => (call.arguments.last().filter(|_| made.text == call.text).cloned(), None),
            };
            let maker = passed
                .map(|it| (caller_of(event).unwrap_or(0), it))
                .or(given.map(|it| (index, it)));
            if let Some((Some(call), offending)) = maker.map(|(at, it)| (calls[at].clone(), it)) {
                return Ok(Some((
                    call.function,
                    Cause::Together { call, offending, receiver, needs_vector },
                )));
            }
        }
    }
    Ok(None)
}

fn as_vectors(data: &Data) -> Data {
    match data {
        Data::Collection(Kind::List | Kind::Vector, items) => {
            Data::Collection(Kind::Vector, items.iter().map(as_vectors).collect())
        }
        other => other.clone(),
    }
}

/// The first list or lazy sequence that holds no collection.
fn first_flat_list(data: &Data) -> Option<Data> {
    match data {
        Data::Collection(Kind::List, items)
            if items.iter().all(|it| !matches!(it, Data::Collection(..))) =>
        {
            Some(data.clone())
        }
        _ => data.items().iter().find_map(first_flat_list),
    }
}
