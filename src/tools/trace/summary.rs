//! Counts and times the calls to each function.

use std::cell::Cell;
use std::cmp::Reverse;
use std::rc::Rc;
use std::time::Duration;

use crate::platform::clock::Instant;
use crate::value::Symbol;

pub(super) struct Tally {
    pub(super) name: Symbol,
    /// A wrapper that the program has stored stays there while its function is not traced.
    pub(super) is_on: Cell<bool>,
    calls: Cell<u64>,
    /// The calls that have not returned. Only the outermost adds to `total`.
    open: Cell<u64>,
    /// Without the time in other traced calls.
    own: Cell<Duration>,
    total: Cell<Duration>,
}

impl Tally {
    pub(super) fn new(name: &Symbol) -> Tally {
        let (is_on, calls, open, own, total) = Default::default();
        Tally { name: name.clone(), is_on, calls, open, own, total }
    }
}

#[derive(Default)]
pub(super) struct Stopwatch {
    /// What the running call has spent in traced calls so far.
    in_callees: Cell<Duration>,
}

impl Stopwatch {
    pub(super) fn time<T>(&self, tally: &Tally, call: impl FnOnce() -> T) -> T {
        tally.calls.update(|calls| calls + 1);
        tally.open.update(|open| open + 1);
        let (in_earlier_calls, start) = (self.in_callees.take(), Instant::now());
        let result = call();
        let elapsed = start.elapsed();
        let in_callees = self.in_callees.replace(in_earlier_calls + elapsed);
        tally.own.update(|own| own + elapsed.saturating_sub(in_callees));
        tally.open.update(|open| open - 1);
        if tally.open.get() == 0 {
            tally.total.update(|total| total + elapsed);
        }
        result
    }
}

/// The functions that were called, the most often called first.
pub(super) fn table(mut tallies: Vec<Rc<Tally>>) -> String {
    tallies.retain(|tally| tally.calls.get() > 0);
    if tallies.is_empty() {
        return "No traced function was called.".into();
    }
    tallies.sort_by_key(|tally| Reverse(tally.calls.get()));
    let name = |tally: &Tally| {
        let namesakes = tallies.iter().filter(|other| other.name.name() == tally.name.name());
        if namesakes.count() > 1 { tally.name.to_string() } else { tally.name.name().to_owned() }
    };
    let milliseconds = |time: &Cell<Duration>| format!("{:.2}", time.get().as_secs_f64() * 1e3);
    let mut rows = vec![["function", "calls", "own ms", "total ms"].map(String::from)];
    rows.extend(tallies.iter().map(|tally| {
        let calls = tally.calls.get().to_string();
        [name(tally), calls, milliseconds(&tally.own), milliseconds(&tally.total)]
    }));
    let width = rows.iter().map(|[name, ..]| name.chars().count()).max().unwrap_or(0);
    let line = |[name, calls, own, total]: &[String; 4]| {
        format!("{name:width$} {calls:>10} {own:>10} {total:>10}")
    };
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}
