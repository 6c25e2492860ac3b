//! Analyses a form without running it, for the tools that read a program.
//!
//! A rehearsal tells the observers every [`Detail`](super::observer::Detail), and goes on past a
//! form that does not compile.

use std::rc::Rc;

use super::Interpreter;
use super::analyzer::Analyzer;
use super::load::compile_error;
use crate::source::{SourceFile, Span};
use crate::value::{Closure, Result, Value};

/// Goes through a file that is being loaded.
pub(crate) type Loader = fn(&Interpreter, &Rc<SourceFile>) -> Result<()>;

pub(crate) enum Rehearsed {
    /// The form is a `do`, each of whose parts is a top-level form.
    Parts(Vec<Value>),
    /// `code` is a function of no arguments that runs the form.
    Whole { expansion: Value, code: Value },
}

impl Interpreter {
    /// Does what [`Interpreter::eval_at`] does, short of running the form.
    pub(crate) fn rehearse(&self, form: &Value, span: &Span) -> Result<Rehearsed> {
        let span = Some(span.clone());
        let failed = |thrown| compile_error(thrown, &span);
        let mut analyzer = Analyzer::new(self, span.clone())?;
        analyzer.is_rehearsal = true;
        let expansion = analyzer.expand_fully(form).map_err(failed)?;
        if expansion.is_seq() && expansion.first()?.is_symbol("do") {
            return Ok(Rehearsed::Parts(expansion.rest()?.into_vec()?));
        }
        let lambda = analyzer.top_level(&expansion).map_err(failed)?;
        let code = Value::Closure(Rc::new(Closure::new(lambda, Default::default())));
        Ok(Rehearsed::Whole { expansion, code })
    }
}
