//! What a lint has found, and how it is shown.

use serde::Serialize;

use crate::report::Diagnostic;
use crate::source::Span;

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

impl Finding {
    /// A warning with one hint.
    pub(crate) fn warning(rule: &'static str, span: &Span, message: String, hint: String) -> Self {
        let diagnostic = Diagnostic::new(message).mark(span.clone(), "").hint(hint);
        Finding::worded(rule, Severity::Warning, span, &diagnostic)
    }

    pub(super) fn with_severity(self, severity: Severity) -> Self {
        Finding { severity, ..self }
    }

    pub(super) fn worded(
        rule: &'static str,
        severity: Severity,
        span: &Span,
        words: &Diagnostic,
    ) -> Self {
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
