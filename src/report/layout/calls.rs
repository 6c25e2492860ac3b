//! The calls that led to an error: the learner's own functions only, with repeats folded.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::source::Span;
use crate::value::error::Passage;
use crate::value::function::Lambda;

/// More lines than this lose their middle.
const MAX_LINES: usize = 12;
/// The most steps that one round of a recursion may have, and still be folded.
const MAX_ROUND: usize = 6;

/// The place in the learner's source that a passage names, if it does.
pub(crate) fn place(passage: &Passage) -> Option<&Span> {
    match passage {
        Passage::Form(span) | Passage::LazySeq(span) => Some(span),
        _ => None,
    }
}

/// Innermost first.
pub(crate) fn places(trace: &[Passage]) -> impl Iterator<Item = &Span> {
    trace.iter().filter_map(place)
}

/// One line of the list.
#[derive(Clone, Copy)]
struct Step<'a> {
    /// The function that was running, or `None` for a lazy sequence.
    function: Option<&'a Rc<Lambda>>,
    /// The built-in function that called it for the learner.
    through: Option<&'a str>,
    from: Option<&'a Span>,
    /// The form that made the lazy sequence.
    made: Option<&'a Span>,
}

impl PartialEq for Step<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.function.map(Rc::as_ptr) == other.function.map(Rc::as_ptr) && self.from == other.from
    }
}

fn steps(trace: &[Passage]) -> Vec<Step<'_>> {
    let mut steps: Vec<Step<'_>> = Vec::new();
    for passage in trace {
        let open = steps.last_mut().filter(|step| step.from.is_none());
        match (passage, open) {
            (Passage::Lambda(lambda), _) if is_written(lambda) => {
                steps.push(Step { function: Some(lambda), through: None, from: None, made: None });
            }
            (Passage::Native(native), Some(step)) => step.through = Some(native.name),
            // The tracer's wrapper goes by the name of the function inside it.
            (Passage::Lambda(lambda), Some(Step { function: Some(inside), .. }))
                if lambda.name.name() == inside.name.name() => {}
            (Passage::Lambda(lambda), Some(step)) if is_built_in(lambda) => {
                step.through = Some(lambda.name.name())
            }
            (Passage::Form(span), Some(step)) => step.from = Some(span),
            (Passage::LazySeq(span), open) => {
                match open {
                    // One lazy sequence that reads another is a single step.
                    Some(Step { function: None, .. }) => continue,
                    Some(step) => {
                        step.from = Some(span);
                        step.through = span
                            .text()
                            .split([' ', '\n'])
                            .next()
                            .and_then(|opening| opening.strip_prefix('('));
                    }
                    None => {}
                }
                steps.push(Step { function: None, through: None, from: None, made: Some(span) });
            }
            _ => {}
        }
    }
    // Laziness is worth a line only where the sequence is used away from where it is made.
    steps.retain(|step| match (step.made, step.from) {
        (Some(made), Some(used)) => {
            !(Rc::ptr_eq(made.file(), used.file()) && used.range().contains(&made.range().start))
        }
        _ => true,
    });
    steps
}

/// Built-in Lisp has no span. Nor has the function that the evaluator wraps a top-level form in.
pub(crate) fn is_built_in(lambda: &Lambda) -> bool {
    lambda.span.is_none() && lambda.name.name() != "eval"
}

/// Whether the learner wrote this function, rather than the library or a macro such as `for`.
fn is_written(lambda: &Lambda) -> bool {
    let is_literal = |span: &Span| span.text().starts_with("(fn") || span.text().starts_with("#(");
    let name = lambda.name.name();
    lambda
        .span
        .as_ref()
        .is_some_and(|span| is_literal(span) || !(name == "fn" || name.contains("__")))
}

impl std::fmt::Display for Step<'_> {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Some(function) = self.function else {
            write!(out, "in a lazy sequence, which ran only when it was needed")?;
            return self.from.map_or(Ok(()), |from| write!(out, " at {from}"));
        };
        match (function.name.name(), &function.span) {
            ("fn", Some(span)) => write!(out, "in the function on line {}", span.line())?,
            (name, _) => write!(out, "in {}", super::phrase::cut(name))?,
        }
        let is_written = |name: &&str| self.from.is_some_and(|from| from.text().contains(name));
        match (self.through.filter(is_written), self.from) {
            (Some(through), Some(from)) => write!(out, ", called by {through} at {from}"),
            (None, Some(from)) => write!(out, ", called at {from}"),
            (_, None) => Ok(()),
        }
    }
}

pub(crate) fn lines(trace: &[Passage]) -> Vec<String> {
    let steps = steps(trace);
    let mut rounds = Vec::new();
    let mut rest = &steps[..];
    while !rest.is_empty() {
        let times = |length: usize| {
            rest.chunks_exact(length).take_while(|round| *round == &rest[..length]).count()
        };
        let repeated =
            (1..=MAX_ROUND).map(|length| (length, times(length))).find(|(_, times)| *times > 1);
        let (length, times) = repeated.unwrap_or((1, 1));
        rounds.push((&rest[..length], times));
        rest = &rest[length * times..];
    }
    let show = |&(round, times): &(&[Step<'_>], usize)| match round {
        [step] if times == 1 => vec![step.to_string()],
        [step] => vec![format!("{step} ({times} times)")],
        _ => {
            let summary = format!("(those {} calls, {times} times)", round.len());
            round.iter().map(Step::to_string).chain([summary]).collect()
        }
    };
    let mut lines: Vec<_> = rounds.iter().take(MAX_LINES + 1).flat_map(show).collect();
    if lines.len() > MAX_LINES {
        lines.truncate(MAX_LINES - 3);
        lines.push(format!("… {} calls in all, starting with:", steps.len()));
        lines.extend(steps.iter().rev().take(2).rev().map(Step::to_string));
    }
    lines
}

/// The call that an endless recursion makes most often.
pub(crate) fn most_repeated(trace: &[Passage]) -> Option<Span> {
    let steps = steps(trace);
    let named = steps
        .iter()
        .filter(|step| step.function.is_some_and(|function| function.name.name() != "fn"));
    commonest(named.filter_map(|step| step.from)).or_else(|| commonest(places(trace)))
}

fn commonest<'a>(spans: impl Iterator<Item = &'a Span>) -> Option<Span> {
    let mut counts = FxHashMap::default();
    for span in spans {
        counts.entry((Rc::as_ptr(span.file()), span.range())).or_insert((0_usize, span)).0 += 1;
    }
    // Where the stack ran out is chance, so counts that differ by one are a tie.
    let most = counts.values().map(|(count, _)| *count).max().filter(|most| *most > 2)?;
    let tied = counts.into_values().filter(|(count, _)| count + 1 >= most).map(|(_, span)| span);
    tied.min_by_key(|span| (span.range().start, span.range().end)).cloned()
}
