//! A failure made to happen again in the sandbox, to see each value and to try changes to the code.

use std::rc::Rc;
use std::time::Duration;

use super::code::{Code, Form};
use super::record::Moment;
use super::sandbox::{Edit, Plan, Run};
use crate::eval::Interpreter;
use crate::platform::clock::Instant;
use crate::reader::syntax::Kind;
use crate::report::layout::calls;
use crate::source::Span;
use crate::value::{Exception, Value};

/// An unoptimised build needs this many times as long.
const SLOWNESS: u32 = if cfg!(debug_assertions) { 20 } else { 1 };
const TIME_PER_RUN: Duration = Duration::from_millis(400).saturating_mul(SLOWNESS);
/// For all the errors that are explained before the program goes on to another form.
const TIME_IN_ALL: Duration = Duration::from_millis(1500).saturating_mul(SLOWNESS);

pub(crate) struct Replay {
    plan: Plan,
    moments: Vec<Moment>,
    codes: Vec<Code>,
    /// The last evaluation of the form that failed.
    site: usize,
    /// How many moments had begun by the failure.
    end: usize,
    pub(crate) error: Rc<Exception>,
    /// How many other exceptions the run has, caught or not.
    other_errors: usize,
    _run: Run,
}

/// One evaluation of one form.
#[derive(Clone, Copy)]
pub(crate) struct Seen<'a> {
    replay: &'a Replay,
    index: usize,
    pub(crate) form: Form<'a>,
}

impl Replay {
    /// Absent unless `error` comes again at `place`. `trace` holds the forms that it passed.
    pub(super) fn of(
        real: &Interpreter,
        error: &Exception,
        place: &Span,
        trace: &[Span],
    ) -> Option<Replay> {
        let mut entries = real.journal.borrow().as_ref()?.entries.clone();
        let is_passed = |span: &Span| trace.iter().any(|place| span.holds(place));
        let last_good = entries.iter().rposition(|entry| !entry.has_failed);
        let mut failed = entries.split_off(last_good.map_or(0, |index| index + 1));
        entries.retain(|entry| !entry.has_failed);
        failed.retain(|entry| is_passed(&entry.span));
        let outermost =
            entries.iter().rfind(|entry| trace.last().is_some_and(|it| entry.span.holds(it)));
        let called = outermost.filter(|_| failed.is_empty()).map(|entry| entry.span.clone());
        entries.extend(failed);

        let mut plan = Plan { entries, called };
        let run = timed(real, &plan, &[])?;
        plan.entries.retain(|entry| !run.exhausted.contains(&entry.span));
        let is_same = |again: &Exception| {
            again.fault.class() == error.fault.class()
                && again.fault.message() == error.fault.message()
                && calls::places(&again.trace()).next() == Some(place)
        };
        let errors = run.record.errors.borrow().clone();
        let other_errors = errors.iter().filter(|(it, _)| !is_same(it)).count();
        let mut same = errors.into_iter().filter(|(it, _)| is_same(it));
        // A test may fail in one place many times, each by another way.
        let way = |it: &Exception| calls::places(&it.trace()).take(trace.len()).eq(trace);
        let (error, end) = same.clone().find(|(it, _)| way(it)).or_else(|| same.next())?;
        let moments = run.record.moments.take();
        let site = moments[..end].iter().rposition(|moment| moment.span == *place)?;
        let mut codes: Vec<Code> = Vec::new();
        for entry in &plan.entries {
            if !codes.iter().any(|code| code.is_of(entry.span.file())) {
                codes.push(Code::indexed(entry.span.file(), real.state()));
            }
        }
        Some(Replay { plan, moments, codes, site, end, error, other_errors, _run: run })
    }

    /// Whether the program runs past the failure with these edits, and fails nowhere else for them.
    pub(super) fn is_mended_by(&self, real: &Interpreter, edits: &[Edit]) -> bool {
        timed(real, &self.plan, edits).is_some_and(|run| {
            run.exhausted.is_empty() && run.record.errors.borrow().len() <= self.other_errors
        })
    }

    pub(crate) fn site(&self) -> Option<Seen<'_>> {
        self.seen(self.site)
    }

    /// The `defn` or `def` of `name`, in any file.
    pub(crate) fn definition_of(&self, name: &str) -> Option<Form<'_>> {
        let name = name.rsplit_once('/').map_or(name, |(_, name)| name);
        self.codes.iter().rev().find_map(|code| code.whole().definition_of(name))
    }

    fn seen(&self, index: usize) -> Option<Seen<'_>> {
        let span = &self.moments[index].span;
        let form = self.codes.iter().find(|code| code.is_of(span.file()))?.form_at(span)?;
        Some(Seen { replay: self, index, form })
    }
}

fn timed(real: &Interpreter, plan: &Plan, edits: &[Edit]) -> Option<Run> {
    let left = TIME_IN_ALL.checked_sub(real.journal.borrow().as_ref()?.time_replayed)?;
    let start = Instant::now();
    let run = plan.run(real, edits, left.min(TIME_PER_RUN));
    real.journal.borrow_mut().as_mut()?.time_replayed += start.elapsed();
    run
}

impl<'a> Seen<'a> {
    pub(crate) fn replay(self) -> &'a Replay {
        self.replay
    }

    pub(crate) fn value(self) -> Option<&'a Value> {
        self.replay.moments[self.index].value.as_ref()
    }

    /// The evaluations that were waiting for this one, innermost first.
    pub(crate) fn callers(self) -> impl Iterator<Item = Seen<'a>> {
        let parent = move |&index: &usize| self.replay.moments[index].parent;
        std::iter::successors(parent(&self.index), parent)
            .filter_map(move |it| self.replay.seen(it))
    }

    /// The last evaluation that this one waited for.
    pub(crate) fn last_part(self) -> Option<Seen<'a>> {
        self.replay.seen(self.parts().last()?)
    }

    /// The evaluation of `form`, which is written in this one's. A number, a string or a keyword
    /// has none.
    pub(crate) fn part(self, form: Form<'_>) -> Option<Seen<'a>> {
        let span = form.span();
        self.replay.seen(self.parts().find(|&index| self.replay.moments[index].span == span)?)
    }

    /// What it evaluated before it made its call. After `->` that includes the step before.
    pub(crate) fn operands(self) -> Vec<Seen<'a>> {
        const MOST: usize = 12;
        let is_operand = |part: &Seen<'_>| {
            let is_step =
                || part.form.parent().zip(self.form.parent()).is_some_and(|(a, b)| a.is(b));
            part.form.parent().is_some_and(|outer| {
                outer.is(self.form) || outer.kind() == Kind::Vector && self.form.holds(outer)
            }) || self.form.thread().is_some() && is_step()
        };
        self.parts().take(MOST).filter_map(|it| self.replay.seen(it)).filter(is_operand).collect()
    }

    /// The latest evaluation before this one that gave `value` and is `wanted`.
    pub(crate) fn earlier(
        self,
        value: &Value,
        wanted: impl Fn(Seen<'a>) -> bool,
    ) -> Option<Seen<'a>> {
        self.replay.latest(self.index, value, wanted)
    }

    /// The same, up to the failure, since what is lazy runs after the form that made it.
    pub(crate) fn ever(self, value: &Value, wanted: impl Fn(Seen<'a>) -> bool) -> Option<Seen<'a>> {
        self.replay.latest(self.replay.end, value, wanted)
    }

    pub(crate) fn gave(self, value: &Value) -> bool {
        self.value().is_some_and(|own| is_same(own, value))
    }

    fn parts(self) -> impl Iterator<Item = usize> {
        let moments = &self.replay.moments;
        let is_within = move |&index: &usize| moments[index].parent >= Some(self.index);
        let within = (self.index + 1..moments.len()).take_while(is_within);
        within.filter(move |&index| moments[index].parent == Some(self.index))
    }
}

impl Replay {
    fn latest<'a>(
        &'a self,
        end: usize,
        value: &Value,
        wanted: impl Fn(Seen<'a>) -> bool,
    ) -> Option<Seen<'a>> {
        const MOST: usize = 200;
        let gave = |&index: &usize| {
            self.moments[index].value.as_ref().is_some_and(|it| is_same(it, value))
        };
        (0..end).rev().filter(gave).take(MOST).filter_map(|it| self.seen(it)).find(|it| wanted(*it))
    }
}

/// Whether one value has been passed on as the other. It runs nothing, as `=` might.
fn is_same(one: &Value, other: &Value) -> bool {
    match (one, other) {
        (Value::Long(one), Value::Long(other)) => one == other,
        (Value::Double(one), Value::Double(other)) => one.get().to_bits() == other.get().to_bits(),
        _ => one.is_identical(other),
    }
}
