//! Looks for the smallest call on which a learner's function and the reference differ.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::bench::{Bench, Cast, Event, Mishap, Side, limited};
use super::data::{Data, Kind};
use super::difference::{self, Difference, Gravity};
use super::inputs::{self, Call};
use crate::eval::Interpreter;
use crate::tools::errors::root_cause;
use crate::tools::grade::exam::Exam;
use crate::value::{Exception, Fault, Result, Value};

/// A call that takes the reference longer is too large to work by hand.
const REFERENCE_STEPS: u64 = 150_000;
/// Whoever takes `PATIENCE` steps where the reference takes under `FEW_STEPS` is taken to loop.
const PATIENCE: u64 = 600_000;
const FEW_STEPS: u64 = 3000;
/// How many calls are tried for each function: the smallest, and a sample of the rest.
const MAX_SMALLEST: usize = 120;
const MAX_OTHERS: usize = 80;
const MAX_SHRINKS: usize = 200;

#[derive(Clone)]
pub(super) enum Answer {
    Value { data: Data, printed: String },
    Threw(Rc<Exception>),
    RanOut,
}

pub(super) struct Example {
    pub(super) call: Call,
    pub(super) expected: Answer,
    pub(super) actual: Answer,
    pub(super) difference: Difference,
}

impl Example {
    /// Whether more differs than the order of the answer's own items, or their type.
    pub(super) fn has_other_items(&self) -> bool {
        match (&self.expected, &self.actual) {
            (Answer::Value { data: wanted, .. }, Answer::Value { data, .. })
                if data.is_sequence() =>
            {
                wanted.key(true) != data.key(true)
            }
            _ => self.difference.gravity == Gravity::Severe,
        }
    }
}

pub(super) struct Search<'a> {
    pub(super) lisp: &'a Interpreter,
    pub(super) bench: Rc<Bench>,
    /// The calls that have really been made, by function, smallest first.
    seen: FxHashMap<usize, Vec<Call>>,
    /// The calls that a test has made itself.
    direct: FxHashSet<String>,
    /// The reference's answer to each call and its steps, unless it rules the call out.
    answers: RefCell<FxHashMap<String, Option<(Answer, u64)>>>,
    /// Whether those answers are all that there is of the reference.
    pub(super) is_recorded: bool,
}

impl<'a> Search<'a> {
    pub(super) fn new(lisp: &'a Interpreter) -> Search<'a> {
        let (seen, direct, answers) = Default::default();
        Search { lisp, bench: lisp.state(), seen, direct, answers, is_recorded: false }
    }

    /// The call of an event, if it can be written as code.
    pub(super) fn call_of(&self, event: &Event) -> Result<Option<Call>> {
        let function = self.bench.function(event.function);
        if function.is_macro.get() {
            let span = event.arguments.first().and_then(Value::span).filter(|it| it.is_trusted());
            let rest = span
                .and_then(|it| it.text().split_once(char::is_whitespace))
                .map(|it| it.1.split_whitespace().collect::<Vec<_>>().join(" "));
            return Ok(rest.map(|rest| Call {
                function: event.function,
                arguments: Vec::new(),
                text: format!("({} {rest}", function.name),
            }));
        }
        let arguments =
            || event.arguments.iter().map(|it| self.bench.data(it)).collect::<Result<Vec<_>>>();
        let (arguments, _) = limited(self.lisp, Some(REFERENCE_STEPS / 10), arguments)?;
        Ok(arguments.ok().and_then(|it| Call::new(event.function, &function.name, it)))
    }

    /// Takes in the calls that a test has led to.
    pub(super) fn learn(&mut self, events: &[Event]) -> Result<()> {
        for event in events.iter().filter(|it| self.bench.function(it.function).is_required) {
            let Some(call) = self.call_of(event)? else { continue };
            self.direct.extend(event.parent.is_none().then(|| call.text.clone()));
            self.seen.entry(event.function).or_default().push(call);
        }
        for calls in self.seen.values_mut() {
            calls.sort_by_cached_key(|it| (it.size(), it.text.clone()));
            calls.dedup_by(|a, b| a.text == b.text);
        }
        Ok(())
    }

    /// Takes in a recorded call with the code for its answer.
    pub(super) fn learn_answer(&mut self, function: usize, text: &str, answer: &str) -> Result<()> {
        let call = Call { function, arguments: Vec::new(), text: text.into() };
        if let (answer @ Answer::Value { .. }, _) = self.run(
            Side::Learner,
            Cast::Own,
            &Call { text: answer.into(), ..call.clone() },
            REFERENCE_STEPS,
        )? {
            self.answers.borrow_mut().insert(text.into(), Some((answer, 0)));
            self.seen.entry(function).or_default().push(call);
        }
        Ok(())
    }

    /// The calls to try, smallest first.
    pub(super) fn calls(&self, function: usize) -> Vec<&Call> {
        let all = self.seen.get(&function).map_or(&[][..], |it| it);
        let stride = all.len().div_ceil(MAX_OTHERS).max(1);
        let is_tried = |(index, call): &(usize, &Call)| {
            *index < MAX_SMALLEST || index % stride == 0 || self.direct.contains(&call.text)
        };
        all.iter().enumerate().filter(is_tried).map(|it| it.1).collect()
    }

    pub(super) fn run(
        &self,
        side: Side,
        cast: Cast,
        call: &Call,
        steps: u64,
    ) -> Result<(Answer, u64)> {
        let exam = Exam::of(self.lisp);
        exam.take_printed();
        self.bench.cast.set(cast);
        let ran = limited(self.lisp, Some(steps), || {
            self.bench.data(&self.bench.evaluate(self.lisp, side, call.function, &call.text)?)
        });
        self.bench.cast.set(Cast::Own);
        let (result, steps) = ran?;
        let answer = match result {
            Ok(data) => Answer::Value { data, printed: exam.take_printed() },
            Err(Mishap::Threw(error)) => Answer::Threw(error),
            Err(Mishap::RanOut) => Answer::RanOut,
        };
        Ok((answer, steps))
    }

    /// The reference's answer, if it accepts the call and always answers alike.
    pub(super) fn expected(&self, call: &Call) -> Result<Option<(Answer, u64)>> {
        if let Some(known) =
            self.answers.borrow().get(&call.text).cloned().or(self.is_recorded.then_some(None))
        {
            return Ok(known);
        }
        let run = |seed| {
            fastrand::seed(seed);
            self.run(Side::Reference, Cast::Own, call, REFERENCE_STEPS)
        };
        let (first, steps) = run(1)?;
        let is_accepted = match &first {
            Answer::Value { .. } => compare(&first, &run(2)?.0, 0).is_none(),
            // A test that makes such a call wants the exception.
            Answer::Threw(error) => {
                self.direct.contains(&call.text) && !matches!(error.fault, Fault::Compile(_))
            }
            Answer::RanOut => false,
        };
        let known = is_accepted.then_some((first, steps));
        self.answers.borrow_mut().insert(call.text.clone(), known.clone());
        Ok(known)
    }

    /// How the learner's answer differs, if it does.
    pub(super) fn try_call(&self, cast: Cast, call: &Call) -> Result<Option<Example>> {
        let Some((expected, steps)) = self.expected(call)? else { return Ok(None) };
        let (actual, _) = self.run(Side::Learner, cast, call, PATIENCE)?;
        let difference = compare(&expected, &actual, steps);
        Ok(difference.map(|difference| Example {
            call: call.clone(),
            expected,
            actual,
            difference,
        }))
    }

    /// The smallest of the calls that differ most gravely.
    pub(super) fn example(&self, function: usize, cast: Cast) -> Result<Option<Example>> {
        let mut best: Option<Example> = None;
        for call in self.calls(function) {
            let Some(found) = self.try_call(cast, call)? else { continue };
            let gravity = found.difference.gravity;
            if best.as_ref().is_none_or(|it| gravity > it.difference.gravity) {
                best = Some(found);
            }
            if gravity == Gravity::Severe {
                break;
            }
        }
        Ok(best)
    }

    pub(super) fn shrunk(&self, mut best: Example, cast: Cast) -> Result<Example> {
        let (function, mut tries) = (best.call.function, 0..MAX_SHRINKS);
        let (name, seen) = (
            &self.bench.function(function).name,
            self.seen.get(&function).map_or(&[][..], |it| it),
        );
        'smaller: loop {
            for (call, _) in inputs::smaller(&best.call, name, seen).iter().zip(&mut tries) {
                let is_alike = |it: &Example| {
                    it.difference.gravity >= best.difference.gravity
                        && std::mem::discriminant(&it.actual)
                            == std::mem::discriminant(&best.actual)
                };
                if let Some(found) = self.try_call(cast, call)?.filter(is_alike) {
                    best = found;
                    continue 'smaller;
                }
            }
            return Ok(best);
        }
    }

    /// The calls that the learner's code makes for this one.
    pub(super) fn events_under(&self, cast: Cast, call: &Call) -> Result<Vec<Event>> {
        let (ran, events) =
            self.bench.recording(|| self.run(Side::Learner, cast, call, PATIENCE / 10));
        ran.map(|_| events)
    }
}

/// `steps` are those that the reference took.
fn compare(expected: &Answer, actual: &Answer, steps: u64) -> Option<Difference> {
    let severe =
        |sentence: String| Some(Difference { gravity: Gravity::Severe, sentence, item: None });
    match (expected, actual) {
        (Answer::Value { data: wanted, printed }, Answer::Value { data, printed: theirs }) => {
            let is_endless = |it: &Data| matches!(it, Data::Collection(Kind::Endless, _));
            let unknown = |it: &Data| matches!(it, Data::Opaque("a large collection"));
            let difference = difference::between(wanted, data).filter(|_| {
                !(wanted.has(&unknown) || data.has(&unknown) && wanted.has(&is_endless))
            });
            // What a learner prints to find a mistake is no mistake.
            difference.or_else(|| {
                if printed.is_empty() || printed == theirs {
                    None
                } else {
                    severe(format!("It prints {theirs:?}, and should print {printed:?}."))
                }
            })
        }
        (Answer::Threw(_), Answer::Value { .. }) => severe(String::new()),
        (Answer::Threw(wanted), Answer::Threw(error)) => (root_cause(wanted).fault.class()
            != root_cause(error).fault.class())
        .then(|| Difference {
            gravity: Gravity::Mild,
            sentence: "It throws another kind of exception.".into(),
            item: None,
        }),
        (_, Answer::Threw(_)) => severe(String::new()),
        (_, Answer::RanOut) if steps < FEW_STEPS => severe(
            "Look for a loop that never ends, or an endless sequence that is used whole.".into(),
        ),
        _ => None,
    }
}
