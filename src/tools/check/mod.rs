//! Finds mistakes and lapses of style in a file, from the facts of a survey.
//!
//! An error is something that fails on the JVM. Everything else is a warning.
//!
//! To add a lint, write a function of a [`Subject`] in [`mistakes`] or [`style`], and add it to
//! [`LINTS`], or one of a [`Form`], and add it to [`FORM_LINTS`].
//! It has the survey's `Facts`, and the file's `Code`, whose forms know what their names mean. If it needs
//! a new fact, add a `Detail` in `eval/observer.rs` and note it in `survey/observer.rs`. Then give its
//! rule a row in `docs/checking.md` and a test in `tests/it/check.rs`.

mod calls;
mod conditions;
mod dropped;
mod finding;
mod mistakes;
mod shape;
mod style;
mod subject;

use std::path::Path;
use std::rc::Rc;

pub(crate) use finding::{Finding, Severity};
use subject::Subject;

use super::survey::{Surroundings, survey};
use crate::index::{Code, Form};
use crate::source::SourceFile;

const LINTS: &[fn(&Subject<'_>) -> Vec<Finding>] = &[
    mistakes::failures,
    mistakes::unfinished,
    mistakes::wrong_arities,
    mistakes::falken_only_names,
    silent_mistakes,
    style::unused_bindings,
    style::shadowed_names,
    style::inner_definitions,
    style::redefinitions,
    style::docstrings,
    style::spelling,
    style::sizes,
];

/// Each is given every form of the file.
const FORM_LINTS: &[fn(Form<'_>) -> Option<Finding>] = &[
    conditions::constant_test,
    conditions::predicate_result,
    conditions::never_equal,
    conditions::contains_by_index,
    conditions::idle_condition,
    conditions::unreachable_branch,
    dropped::dropped_value,
    calls::infix,
    calls::function_in_thread,
    calls::quoted_case_test,
    calls::else_in_case,
    conditions::never_nil,
    conditions::constant_filter,
];

/// Code that runs, and does not do what it seems to.
fn silent_mistakes(subject: &Subject<'_>) -> Vec<Finding> {
    let is_core = |name: &str| subject.lisp.core.get(name).is_some();
    let of_form = |form| {
        let hidden = calls::hidden_function(form, is_core);
        FORM_LINTS.iter().filter_map(move |lint| lint(form)).chain(hidden)
    };
    subject
        .code
        .whole()
        .code_within()
        .flat_map(of_form)
        .filter(|it| !subject.facts.is_in_gap(&it.span))
        .collect()
}

#[derive(Clone, Default)]
pub(crate) struct Options {
    pub(crate) surroundings: Surroundings,
    /// The file is to be handed in, even if it is not named like a solution.
    pub(crate) is_handed_in: bool,
}

/// The findings in the order of the file. It fails only if no interpreter can be started.
pub(crate) fn check_source(
    file: &Rc<SourceFile>,
    options: &Options,
) -> Result<Vec<Finding>, String> {
    let outline = &options.surroundings.outline;
    let is_handed_in = options.is_handed_in || outline.is_solution(Path::new(file.name()));
    survey(file, &options.surroundings, |lisp, facts| {
        let code = Code::indexed(file, lisp.state());
        let subject = Subject { lisp, file, code, facts, outline, is_handed_in };
        let mut findings: Vec<_> = LINTS.iter().flat_map(|lint| lint(&subject)).collect();
        findings.retain(|it| it.severity == Severity::Error || subject.holds(&it.span));
        findings.sort_by_cached_key(|Finding { span, rule, .. }| {
            (subject.holds(span), span.file().name().to_owned(), span.range().start, *rule)
        });
        // A macro may repeat the learner's code.
        findings.dedup_by(|one, other| one.span == other.span && one.message == other.message);
        findings
    })
}
