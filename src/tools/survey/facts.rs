//! What a survey finds out, about the file and all those that it loads.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use crate::eval::Var;
use crate::reader::syntax::{Kind, Node, Parser};
use crate::report::Diagnostic;
use crate::source::Span;
use crate::value::{Symbol, Value};

#[derive(Default)]
pub(crate) struct Facts {
    pub(crate) definitions: Vec<Definition>,
    pub(crate) uses: Vec<Use>,
    pub(crate) calls: Vec<Call>,
    /// The namespaces that `require`, `use` and `refer` name, where the learner wrote them.
    pub(crate) required: Vec<Span>,
    /// The names of locals, where the learner bound them.
    pub(crate) locals: Vec<Span>,
    /// The names of locals and definitions that hide one of `clojure.core`.
    pub(crate) shadows: Vec<Span>,
    pub(crate) failures: Vec<Failure>,
    /// The top-level forms of which some part could not be analysed.
    pub(crate) gaps: Vec<Span>,
    /// The form at which a limit ended the survey, and why.
    pub(crate) cut_short: Option<(Option<Span>, String)>,
    /// The forms that catch what is thrown inside them.
    pub(super) catches: Vec<Span>,
}

/// A `def` that gives a value.
pub(crate) struct Definition {
    pub(crate) var: Rc<Var>,
    /// The name, with the metadata that `defn` gave it.
    pub(crate) symbol: Symbol,
    /// The learner's form.
    pub(crate) span: Span,
    pub(crate) is_in_function: bool,
    /// The value, if it is written as a function.
    pub(crate) function: Option<Value>,
}

pub(crate) struct Use {
    pub(crate) var: Rc<Var>,
    /// The name if the learner wrote it, and otherwise the call of the macro that did.
    pub(crate) span: Span,
    pub(crate) is_written: bool,
    /// The innermost built-in macro in whose expansion it lies.
    pub(crate) builtin_macro: Option<Rc<Var>>,
    /// The innermost of the program's own.
    pub(crate) own_macro: Option<Rc<Var>>,
}

pub(crate) struct Call {
    pub(crate) var: Rc<Var>,
    pub(crate) span: Span,
    pub(crate) arguments: usize,
    /// It is in a function that top-level code makes, and may never call.
    pub(crate) is_in_thunk: bool,
}

/// A form that cannot be read, compiled or loaded.
pub(crate) struct Failure {
    pub(crate) span: Span,
    pub(crate) diagnostic: Diagnostic,
    pub(crate) cause: Cause,
    /// Code that was not run could make the form work.
    pub(crate) is_doubtful: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Cause {
    Unreadable,
    UnknownName,
    WrongArity,
    Other,
}

impl Facts {
    pub(crate) fn is_caught(&self, span: &Span) -> bool {
        self.catches.iter().any(|catch| catch.holds(span))
    }

    pub(crate) fn is_in_gap(&self, span: &Span) -> bool {
        self.gaps.iter().any(|gap| gap.holds(span))
    }
}

impl Definition {
    /// Where the learner wrote the name, unless a macro made it up.
    pub(crate) fn name(&self) -> Option<&Span> {
        self.symbol.notes().span()
    }

    /// The first word of the form, such as `defn`.
    pub(crate) fn definer(&self) -> &str {
        let inside = self.span.text().trim_start_matches('(');
        let word = inside.split_whitespace().next().unwrap_or_default();
        word.rsplit('/').next().unwrap_or(word)
    }

    /// The lines that hold code, and not just comments or the docstring.
    pub(crate) fn lines_of_code(&self) -> usize {
        let Some(form) = syntax_at(&self.span) else { return 1 };
        let docstring = form.forms().nth(2).filter(|third| third.kind == Kind::String);
        let (mut lines, mut waiting) = (FxHashSet::default(), vec![&form]);
        while let Some(node) = waiting.pop() {
            if docstring.is_none_or(|docstring| docstring.range != node.range) {
                lines.insert(self.span.file().line_at(node.range.start));
                waiting.extend(node.forms());
            }
        }
        lines.len()
    }
}

/// A var's identity, for a table.
pub(crate) fn key(var: &Rc<Var>) -> *const Var {
    Rc::as_ptr(var)
}

/// The form at `span`, as it is written.
pub(crate) fn syntax_at(span: &Span) -> Option<Node> {
    Parser::new(span.file().text(), span.range().start).next()?.ok()
}
