//! Where an error happened: the learner's form, and the built-in functions at work within it.

use std::cell::OnceCell;
use std::rc::Rc;

use super::code::{Code, Form};
use super::known;
use super::replay::Replay;
use crate::eval::{Interpreter, Namespace};
use crate::report::Diagnostic;
use crate::report::layout::calls;
use crate::source::Span;
use crate::value::Exception;
use crate::value::error::Passage;

pub(crate) struct Scene<'a> {
    pub(crate) interpreter: &'a Interpreter,
    /// The namespace that the form is written in.
    pub(crate) home: Rc<Namespace>,
    pub(crate) span: Option<Span>,
    pub(crate) code: Option<&'a Code>,
    pub(crate) form: Option<Form<'a>>,
    /// The built-in function that failed, such as `+` in `(reduce + words)`.
    pub(crate) innermost: Option<String>,
    /// The built-in function that the form called, such as `reduce`.
    pub(crate) called: Option<String>,
    pub(crate) is_compiling: bool,
    /// The forms that the error passed on its way out, innermost first.
    callers: Vec<Span>,
    error: &'a Exception,
    replay: OnceCell<Option<Replay>>,
}

/// Hints look no further out than this many forms.
const MAX_CALLERS: usize = 200;

/// The argument that a parameter was given.
pub(crate) struct Passed<'a> {
    pub(crate) call: Form<'a>,
    pub(crate) argument: Form<'a>,
    pub(crate) parameters: Form<'a>,
}

impl<'a> Scene<'a> {
    pub(crate) fn new(
        interpreter: &'a Interpreter,
        error: &'a Exception,
        span: Option<Span>,
        code: Option<&'a Code>,
        trace: &[Passage],
        is_compiling: bool,
    ) -> Self {
        let form = span.as_ref().and_then(|span| code?.form_at(span));
        let home = known::home(interpreter, form.and_then(Form::declared_namespace));
        let mut built_in = trace.iter().map_while(|passage| match passage {
            Passage::Native(native) => Some(native.name),
            Passage::Lambda(lambda) if calls::is_built_in(lambda) => Some(lambda.name.name()),
            _ => None,
        });
        let innermost = built_in.next();
        let outermost = built_in.last().or(innermost);
        // A lazy sequence fails after the function that made it has returned.
        let is_lazy = matches!(
            trace.iter().find(|passage| calls::place(passage).is_some()),
            Some(Passage::LazySeq(_))
        );
        let written = form.map(Form::head).filter(|head| known::is_function(&home, head));
        let called = written
            .filter(|_| is_lazy || outermost.is_some())
            .or(outermost.filter(|name| *name != "fn"));
        Self {
            interpreter,
            home,
            span,
            code,
            form,
            innermost: innermost.map(str::to_owned),
            called: called.map(str::to_owned),
            is_compiling,
            callers: calls::places(trace).take(MAX_CALLERS).cloned().collect(),
            error,
            replay: OnceCell::new(),
        }
    }

    /// The built-in function to name: one that the learner wrote, where there is a choice.
    pub(crate) fn function(&self) -> Option<&str> {
        let Some(form) = self.form else { return self.called.as_deref() };
        let is_written = |name: &&str| form.items().iter().any(|item| item.text() == *name);
        let head = Some(form.head()).filter(|head| known::is_function(&self.home, head));
        let through_local =
            self.called.as_deref().filter(|_| !known::is_core(self.interpreter, form.head()));
        self.innermost.as_deref().filter(is_written).or(head).or(through_local)
    }

    /// What was passed for `name`, if that is a parameter of one of the learner's functions.
    pub(crate) fn passed_for(&self, name: Form<'a>) -> Option<Passed<'a>> {
        let (function, index) = name.as_parameter().filter(|(it, _)| it.head() == "defn")?;
        let (called, parameters) = (function.item(1)?.text(), function.vector()?);
        let is_call = |form: &Form<'_>| form.head() == called && form.thread().is_none();
        let running = self.callers.iter().filter_map(|span| self.code?.form_at(span)).find(is_call);
        // A lazy sequence fails after the call is over, but the file may have only one.
        let only = || {
            let mut calls = name.file().walk().filter(|form| form.head() == called);
            calls.next().filter(|call| calls.next().is_none() && is_call(call))
        };
        let call = running.or_else(only)?;
        Some(Passed { call, argument: call.item(index + 1)?, parameters })
    }

    /// The failure as it happens again in the sandbox, if it does.
    pub(crate) fn replay(&self) -> Option<&Replay> {
        let place = self.span.as_ref().filter(|_| !self.is_compiling);
        let replay = || Replay::of(self.interpreter, self.error, place?, &self.callers);
        self.replay.get_or_init(replay).as_ref()
    }

    /// Whether the program has been seen to run on, with each text in place of its form.
    pub(crate) fn is_mended(&self, edits: &[(Form<'_>, &str)]) -> bool {
        let edits: Vec<_> =
            edits.iter().map(|(form, code)| (form.span(), (*code).to_owned())).collect();
        self.replay().is_some_and(|replay| replay.is_mended_by(self.interpreter, &edits))
    }

    /// Whether it has been seen to fail with `code` in place of `form`.
    pub(crate) fn refutes(&self, form: Form<'_>, code: &str) -> bool {
        self.replay().is_some() && !self.is_mended(&[(form, code)])
    }

    /// "on line 3", with the file if that is not the fault's own.
    pub(crate) fn on_line(&self, form: Form<'_>) -> String {
        let span = form.span();
        match self.code.is_some_and(|code| code.is_of(span.file())) {
            true => format!("on line {}", span.line()),
            false => format!("at {span}"),
        }
    }

    /// A message that marks the form.
    pub(crate) fn diagnostic(&self, sentence: impl Into<String>) -> Diagnostic {
        let mut diagnostic = Diagnostic::new(sentence);
        diagnostic.marks.extend(self.span.clone().map(|span| (span, String::new())));
        diagnostic
    }
}
