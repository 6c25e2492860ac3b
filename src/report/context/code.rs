//! Quotes the learner's code in a message.

pub(crate) use crate::index::{Code, Form};
use crate::report::Diagnostic;

impl Form<'_> {
    /// A message that marks this form.
    pub(crate) fn fault(self, sentence: impl Into<String>, hint: impl Into<String>) -> Diagnostic {
        Diagnostic::new(sentence).mark(self.span(), "").hint(hint)
    }
}

/// Forms with spaces between them.
pub(crate) fn spaced(forms: &[Form<'_>]) -> String {
    const MOST: usize = 10;
    let shown = forms.iter().take(MOST).map(Form::to_string);
    shown.chain((forms.len() > MOST).then(|| "…".to_owned())).collect::<Vec<_>>().join(" ")
}

/// The text of a call.
pub(crate) fn call(head: impl std::fmt::Display, arguments: &[Form<'_>]) -> String {
    if arguments.is_empty() {
        format!("({head})")
    } else {
        format!("({head} {})", spaced(arguments))
    }
}

/// The whole text of a call, to be run.
pub(crate) fn written(head: &str, arguments: &[Form<'_>]) -> String {
    format!("({head}{})", String::from_iter(arguments.iter().flat_map(|it| [" ", it.text()])))
}
