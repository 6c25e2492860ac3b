//! Turns a blame into a finding, with nothing of the reference's source in it.

use super::bench::{Cast, limited};
use super::blame::{Blame, Cause};
use super::finding::{Finding, Traced};
use super::inputs::Call;
use super::search::{Answer, Example, Search};
use crate::reader::syntax::Parser;
use crate::report;
use crate::tools::errors::root_cause;
use crate::tools::testing::{UNWRITTEN, unwritten_behind};
use crate::value::{Exception, Result, Value};

/// How many calls are kept, for a person to be asked about.
const MAX_TRACED: usize = 200;

pub(super) fn of_blame(search: &Search<'_>, blame: Blame) -> Result<Finding> {
    let name = search.bench.function(blame.function).name.clone();
    let mut finding = match blame.cause {
        Cause::Missing => Finding {
            call: search.calls(blame.function).first().map(|it| it.text.clone()),
            ..Finding::saying(format!("`{name}`{UNWRITTEN}: your code does not define it."))
        },
        Cause::Alone(example) => {
            let cast = if search.is_recorded { Cast::Own } else { Cast::Only(blame.function) };
            let headline = match unproven_callees(search, &example.call)?.join("`, `") {
                none if none.is_empty() => format!("`{name}` is wrong."),
                names => format!("`{name}` is wrong, or else what it calls is: `{names}`."),
            };
            of_example(search, &example, cast, headline)?
        }
        Cause::Unexplained { test, call } => Finding {
            call: call.map(|it| it.text),
            evidence: format!(
                "The test {test} fails even when your other functions are right. Small calls give the right values, so read what else that test asks for."
            ),
            ..Finding::saying(format!("`{name}` is wrong."))
        },
        Cause::Together { call, offending, receiver, needs_vector } => {
            let (other, value) =
                (&search.bench.function(receiver.call.function).name, offending.brief());
            let need = match needs_vector {
                true => format!(
                    "That is a list or a sequence, and your `{other}` needs a vector: `conj` adds to the front of a list, and only a vector can be called with an index. `vec` makes one."
                ),
                false => format!("Your `{other}` was not written for that."),
            };
            let headline = format!(
                "Each function is right alone, but `{name}` makes a value that `{other}` cannot take."
            );
            let evidence =
                format!("{} makes {value}. {need}\n\n{}", call.text, evidence(search, &receiver));
            Finding { call: Some(call.text), evidence, ..Finding::saying(headline) }
        }
    };
    let listed = |functions: &[usize]| {
        let names: Vec<_> =
            functions.iter().map(|it| format!("`{}`", search.bench.function(*it).name)).collect();
        match names.split_last()? {
            (only, []) => Some(format!("{only} is")),
            (last, others) => Some(format!("{} and {last} are", others.join(", "))),
        }
    };
    finding.remarks.extend(listed(&blame.victims).map(|it| {
        format!(
            "{it} wrong only because of {}.",
            if blame.others.is_empty() { "it" } else { "other functions" }
        )
    }));
    finding
        .remarks
        .extend(listed(&blame.others).map(|it| format!("{it} wrong too. Mend `{name}` first.")));
    Ok(Finding { function: Some(name), is_certain: true, ..finding })
}

/// The other required functions that `top` leads to with arguments that have no recorded answer.
fn unproven_callees(search: &Search<'_>, top: &Call) -> Result<Vec<String>> {
    let events = if search.is_recorded { search.events_under(Cast::Own, top)? } else { Vec::new() };
    let mut names = Vec::new();
    for event in events.iter().filter(|it| it.function != top.function) {
        let function = search.bench.function(event.function);
        if function.is_required && !function.is_macro.get() && !names.contains(&function.name) {
            let known = search.call_of(event)?.map(|call| search.expected(&call)).transpose()?;
            names.extend(known.flatten().is_none().then(|| function.name.clone()));
        }
    }
    Ok(names)
}

pub(super) fn of_example(
    search: &Search<'_>,
    example: &Example,
    cast: Cast,
    headline: String,
) -> Result<Finding> {
    let call = Some(example.call.text.clone());
    if let Answer::Threw(error) = &example.actual
        && let Some(name) = unwritten_behind(error)
    {
        return Ok(Finding { call, ..Finding::saying(format!("`{name}`{UNWRITTEN}.")) });
    }
    let var = search.bench.function(example.call.function).var(super::bench::Side::Learner);
    Ok(Finding {
        call,
        file: var.and_then(|it| Some(it.defined_at.borrow().as_ref()?.file().name().to_owned())),
        evidence: evidence(search, example),
        calls: traced(search, cast, &example.call)?,
        arguments: arguments_in(&example.call.text),
        expected: if let Answer::Value { data, .. } = &example.expected {
            Some(data.text())
        } else {
            None
        },
        item: example.difference.item.as_ref().map(|(item, is_missing)| (item.text(), *is_missing)),
        ..Finding::saying(headline)
    })
}

/// From the text, since that is all there is of a recorded call.
fn arguments_in(call: &str) -> Vec<String> {
    let form = Parser::new(call, 0).next().and_then(|it| it.ok());
    let arguments = form.iter().flat_map(|form| form.forms().skip(1));
    arguments.map(|it| it.text(call).trim_start_matches('\'').to_owned()).collect()
}

fn evidence(
    search: &Search<'_>,
    Example { call, expected, actual, difference }: &Example,
) -> String {
    let class = |error: &Exception| {
        root_cause(error).fault.class().name().rsplit('.').next().unwrap_or_default()
    };
    let expected = match expected {
        Answer::Value { data, .. } => format!("\n  should give  {}", data.brief()),
        Answer::Threw(error) => format!("\n  should throw {}", class(error)),
        Answer::RanOut => String::new(),
    };
    let (actual, message) = match actual {
        Answer::Value { data, .. } => (format!("yours gives  {}", data.brief()), String::new()),
        Answer::Threw(error) => (format!("yours throws {}", class(error)), message(search, error)),
        Answer::RanOut => ("yours does not finish".into(), String::new()),
    };
    let more = [&*difference.sentence, &message]
        .into_iter()
        .filter(|it| !it.is_empty())
        .map(|it| format!("\n\n{it}"));
    format!("  {}{expected}\n  {actual}{}", call.text, more.collect::<String>())
}

/// The error's usual message, unless the reference had a hand in it.
pub(super) fn message(search: &Search<'_>, error: &Exception) -> String {
    let mut diagnostic = report::explain(search.lisp, error);
    if diagnostic.marks.iter().any(|(span, _)| search.bench.is_reference(span)) {
        return "It hands another function a value that that one cannot take.".into();
    }
    diagnostic.notes.clear();
    diagnostic.render_error(false)
}

/// The call, and those of the learner's own functions under it.
fn traced(search: &Search<'_>, cast: Cast, top: &Call) -> Result<Vec<Traced>> {
    let events = search.events_under(cast, top)?;
    let brief = |value: &Value| {
        Ok(limited(search.lisp, Some(10_000), || search.bench.data(value))?
            .0
            .map_or("?".into(), |it| {
                it.code().filter(|it| it.len() < 70).unwrap_or_else(|| it.brief())
            }))
    };
    let (mut calls, mut places): (Vec<Traced>, Vec<Option<usize>>) = (Vec::new(), Vec::new());
    for (index, event) in events.iter().enumerate().take(MAX_TRACED) {
        let function = search.bench.function(event.function);
        // The reference has answered the others, so they are beyond suspicion.
        let is_learners =
            cast == Cast::Own || !function.is_required || event.function == top.function;
        places.push((is_learners && !function.is_macro.get()).then_some(calls.len()));
        if places[index].is_some() {
            let arguments = event
                .arguments
                .iter()
                .map(|it| Ok(format!(" {}", brief(it)?)))
                .collect::<Result<String>>()?;
            // A lazy sequence makes its calls after the function has returned.
            let parent =
                event.parent.and_then(|it| places[it]).or((!calls.is_empty()).then_some(0));
            let answer = event
                .result
                .as_ref()
                .map_or(Ok("(it does not return)".into()), brief)?
                .trim_start_matches('\'')
                .to_owned();
            calls.push(Traced {
                function: function.name.clone(),
                call: format!("({}{arguments})", function.name),
                answer,
                parent,
            });
        }
    }
    Ok(calls)
}
