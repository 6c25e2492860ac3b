//! Looks a global name up as whoever wrote it means it. Outside a grader, all is the program's.

use std::rc::Rc;

use super::Analyzer;
use crate::eval::seal::{Author, UNSHARED};
use crate::eval::{Meaning, Var};
use crate::source::Span;
use crate::value::error::Unresolved;
use crate::value::{Result, Symbol};

impl Analyzer<'_> {
    /// Whether no macro of the program's has had a hand in the form that is being analysed.
    pub(in crate::eval) fn is_still_trusted(&self) -> bool {
        self.is_trusted && self.macros.iter().all(|var| var.is_sealed.get())
    }

    pub(super) fn author(&self, symbol: &Symbol) -> Author {
        match symbol.notes().span() {
            Some(span) if !span.is_trusted() => Author::Program,
            _ if self.is_still_trusted() => Author::Trusted,
            Some(_) => Author::Quoted,
            None if self.span.as_ref().is_some_and(Span::is_trusted) => Author::Macro,
            None => Author::Program,
        }
    }

    pub(super) fn resolve(&self, symbol: &Symbol) -> std::result::Result<Meaning, Unresolved> {
        let author = self.author(symbol);
        let meaning = match self.lisp.trusted_names(author) {
            Some(names) => names.resolve(author, &self.namespace, symbol),
            None => self.lisp.look_up(&self.namespace, symbol),
        };
        meaning.or_else(|why| {
            let names = self.lisp.trusted_names(Author::Macro).filter(|_| self.is_trusted);
            names.and_then(|it| it.borrowed(&self.namespace, symbol)).map(Meaning::Var).ok_or(why)
        })
    }

    /// What `(var symbol)` gives, where the symbol names `var`.
    pub(super) fn exposed(&self, symbol: &Symbol, var: Rc<Var>) -> Rc<Var> {
        let author = self.author(symbol);
        match self.lisp.trusted_names(author) {
            Some(names) => names.exposed(author, var),
            None => var,
        }
    }

    /// The var for a `def`. A test is the instructor's even within a macro of the program's.
    pub(super) fn intern(&self, symbol: &Symbol) -> Result<Rc<Var>> {
        let is_test = symbol.is_trusted()
            && self
                .macros
                .last()
                .is_some_and(|it| it.is_sealed.get() && it.namespace() == UNSHARED);
        let author = if is_test { Author::Trusted } else { self.author(symbol) };
        let trusted =
            self.lisp.trusted_names(author).map(|it| it.intern(author, &self.namespace, symbol));
        Ok(trusted
            .transpose()?
            .flatten()
            .unwrap_or_else(|| self.lisp.intern(&self.namespace, symbol.name())))
    }
}
