//! Lets tools watch the analyzer at work on a learner's code, so that they need none of their own.

use std::rc::Rc;

use super::Var;
use crate::source::Span;
use crate::value::Symbol;

pub(crate) type Observer = Rc<dyn Fn(&Event<'_>)>;

pub(crate) struct Event<'a> {
    pub(crate) sight: Sight<'a>,
    /// The innermost form of the learner's.
    pub(crate) span: Option<&'a Span>,
    /// The macros in whose expansions it lies, outermost first.
    pub(crate) macros: &'a [Rc<Var>],
}

pub(crate) enum Sight<'a> {
    /// A var is named. `is_offered` says that it was by a name that falken referred unasked.
    Use { var: &'a Rc<Var>, symbol: &'a Symbol, is_offered: bool },
    /// A `def` begins.
    Define { var: &'a Rc<Var> },
}
