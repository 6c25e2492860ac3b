//! Finds mistakes and lapses of style in a file, from the facts of a survey.
//!
//! An error is something that fails on the JVM. Everything else is a warning.
//!
//! To add a lint, write a function of a [`Subject`] in [`mistakes`] or [`style`], and add it to
//! [`LINTS`]. It has the survey's `Facts`, and `syntax_at` for a form as it is written. If it needs
//! a new fact, add a `Detail` in `eval/observer.rs` and note it in `survey/observer.rs`. Then give its
//! rule a row in `docs/checking.md` and a test in `tests/it/check.rs`.

mod mistakes;
mod style;

use std::path::Path;
use std::rc::Rc;

use serde::Serialize;

use super::files::is_solution;
use super::survey::{Definition, Facts, Surroundings, survey};
use crate::eval::Interpreter;
use crate::report::Diagnostic;
use crate::source::{SourceFile, Span};

const LINTS: &[fn(&Subject<'_>) -> Vec<Finding>] = &[
    mistakes::failures,
    mistakes::unfinished,
    mistakes::wrong_arities,
    mistakes::falken_only_names,
    style::unused_bindings,
    style::shadowed_names,
    style::inner_definitions,
    style::docstrings,
    style::spelling,
    style::sizes,
];

#[derive(Clone, Default)]
pub(crate) struct Options {
    pub(crate) surroundings: Surroundings,
    /// The file is to be handed in, even if it is not named like a solution.
    pub(crate) is_handed_in: bool,
}

pub(crate) struct Finding {
    /// Such as `unused-binding`.
    pub(crate) rule: &'static str,
    pub(crate) severity: Severity,
    /// It is in the file itself, or for an error perhaps in one that the file loads.
    pub(crate) span: Span,
    pub(crate) message: String,
    pub(crate) hints: Vec<String>,
    /// The labels of the span and of any related places.
    marks: Vec<(Span, String)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Severity {
    Error,
    Warning,
}

/// The findings in the order of the file. It fails only if no interpreter can be started.
pub(crate) fn check_source(
    file: &Rc<SourceFile>,
    options: &Options,
) -> Result<Vec<Finding>, String> {
    let is_handed_in = options.is_handed_in || is_solution(Path::new(file.name()));
    survey(file, &options.surroundings, |lisp, facts| {
        let subject = Subject { lisp, file, facts, is_handed_in };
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

/// What a lint looks at.
struct Subject<'a> {
    lisp: &'a Interpreter,
    file: &'a Rc<SourceFile>,
    facts: &'a Facts,
    is_handed_in: bool,
}

impl Subject<'_> {
    fn holds(&self, span: &Span) -> bool {
        Rc::ptr_eq(span.file(), self.file)
    }

    /// The definitions whose names are written in the file, each with the span of its name.
    fn definitions(&self) -> impl Iterator<Item = (&Definition, &Span)> {
        let named = self.facts.definitions.iter().filter_map(|it| Some((it, it.name()?)));
        named.filter(|(_, name)| self.holds(name))
    }
}

impl Finding {
    /// A warning with one hint.
    pub(crate) fn warning(rule: &'static str, span: &Span, message: String, hint: String) -> Self {
        let diagnostic = Diagnostic::new(message).mark(span.clone(), "").hint(hint);
        Finding::worded(rule, Severity::Warning, span, &diagnostic)
    }

    fn worded(rule: &'static str, severity: Severity, span: &Span, words: &Diagnostic) -> Self {
        let (message, hints) = (words.sentence.clone(), words.hints.clone());
        let marks = match words.marks.as_slice() {
            [] => vec![(span.clone(), String::new())],
            marks => marks.to_vec(),
        };
        Finding { rule, severity, span: span.clone(), message, hints, marks }
    }

    /// The whole message, with the source and the hints, ending in a newline.
    pub(crate) fn render(&self, colour: bool) -> String {
        let sentence = format!("{} [{}]", self.message, self.rule);
        let (marks, hints) = (self.marks.clone(), self.hints.clone());
        let diagnostic = Diagnostic { sentence, marks, hints, notes: Vec::new() };
        match self.severity {
            Severity::Error => diagnostic.render_error(colour),
            Severity::Warning => diagnostic.render_warning(colour),
        }
    }
}
