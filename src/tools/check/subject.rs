//! What a lint looks at.

use std::rc::Rc;

use crate::eval::Interpreter;
use crate::index::Code;
use crate::source::{SourceFile, Span};
use crate::tools::spec::Outline;
use crate::tools::survey::{Definition, Facts};

pub(super) struct Subject<'a> {
    pub(super) lisp: &'a Interpreter,
    pub(super) file: &'a Rc<SourceFile>,
    pub(super) code: Code,
    pub(super) facts: &'a Facts,
    pub(super) outline: &'a Outline,
    pub(super) is_handed_in: bool,
}

impl Subject<'_> {
    pub(super) fn holds(&self, span: &Span) -> bool {
        Rc::ptr_eq(span.file(), self.file)
    }

    /// The definitions whose names are written in the file, each with the span of its name.
    pub(super) fn definitions(&self) -> impl Iterator<Item = (&Definition, &Span)> {
        let named = self.facts.definitions.iter().filter_map(|it| Some((it, it.name()?)));
        named.filter(|(_, name)| self.holds(name))
    }
}
