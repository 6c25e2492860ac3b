//! Watches an expression, in an interpreter of its own with the student's code as it is now.

use std::path::PathBuf;
use std::rc::Rc;

use serde_json::{Value as Json, json};

use super::host::Tab;
use super::running::{self, cannot_start};
use super::{Answer, page};
use crate::eval::Interpreter;
use crate::source::SourceFile;
use crate::tools::errors::refusal;
use crate::tools::step;
use crate::tools::step::record::{Record, Recorded, Step};
use crate::tools::trace::call::outcome_text;
use crate::value::error::Stop;
use crate::value::{Result, Thrown, Value, print};

const MAX_STEPS: usize = 5000;
const MIN_WIDTH: usize = 39;

/// What `str` gives for the expression.
pub(super) fn query(files: &[PathBuf], text: &str) -> Answer {
    watch(files, text, false, |lisp, form| print::to_str(&lisp.eval(form)?))
}

pub(super) fn step(files: &[PathBuf], text: &str, width: usize) -> Answer {
    let width = width.max(MIN_WIDTH);
    let record = Record::new(MAX_STEPS, width);
    let mut answer = watch(files, text, true, |lisp, form| {
        running::printed(step::record(lisp, form, &record)?, width)
    })?;
    answer["steps"] = record.steps.borrow().iter().map(step_json).collect();
    answer["calls"] = record.calls.borrow().iter().map(call_json).collect();
    Ok(answer)
}

fn watch(
    files: &[PathBuf],
    text: &str,
    is_stepped: bool,
    evaluate: impl FnOnce(&Interpreter, &Value) -> Result<String>,
) -> Answer {
    let host = Rc::new(Tab::default());
    let lisp = host.interpreter().map_err(cannot_start)?;
    lisp.watch.is_compiled_in.set(is_stepped);
    let work = || {
        host.is_quiet.set(true);
        running::load(&lisp, files)?;
        host.is_quiet.set(!is_stepped);
        let mut reader = Interpreter::code_reader(&SourceFile::new("expression", text), true);
        let (form, span) = (reader.read(&*lisp)?, Some(reader.span()));
        let (Some(form), None) = (form, reader.read(&*lisp)?) else {
            return Err(refusal(
                "there must be one expression".into(),
                "write a call, as in (f 3).",
            ));
        };
        evaluate(&lisp, &form).map_err(|thrown| thrown.at(&span))
    };
    let answer = lisp.run(|| {
        Ok(match work().map_err(Thrown::catch) {
            Ok(value) => json!({"value": value}),
            Err(error) if error.stop() == Some(Stop::StepLimit) => json!({"isCutShort": true}),
            Err(error) => json!({"problem": page::problem(&lisp, &error)}),
        })
    });
    crate::library::state::drop_tasks(&lisp);
    answer.map_err(cannot_start)
}

fn step_json(Step { heading, expression, mark, depth, span, locals }: &Step) -> Json {
    let mark = mark.as_ref().map(|(range, note)| {
        let [from, to] = [range.start, range.end].map(|end| page::units(&expression[..end]));
        json!({"from": from, "to": to, "note": note})
    });
    json!({
        "heading": heading, "expression": expression, "mark": mark, "depth": depth,
        "place": span.as_ref().map(page::place), "locals": locals,
    })
}

fn call_json(Recorded { call, parent, steps, outcome }: &Recorded) -> Json {
    json!({
        "text": call.to_string(), "outcome": outcome.as_ref().and_then(outcome_text),
        "parent": parent, "from": steps.start, "to": steps.end,
    })
}
