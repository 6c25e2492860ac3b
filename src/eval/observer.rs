//! Lets tools watch the analyzer at work on a learner's code, so that they need none of their own.

use std::rc::Rc;

use super::Var;
use crate::source::Span;
use crate::value::{Exception, Symbol, Value};

pub(crate) type Observer = Rc<dyn Fn(&Event<'_>)>;

pub(crate) struct Event<'a> {
    pub(crate) kind: EventKind<'a>,
    /// The innermost form of the learner's.
    pub(crate) span: Option<&'a Span>,
    /// The macros in whose expansions it lies, outermost first.
    pub(crate) macros: &'a [Rc<Var>],
    pub(crate) is_in_function: bool,
}

pub(crate) enum EventKind<'a> {
    /// A var is named. `is_offered` says that it was by a name that falken referred unasked.
    Use { var: &'a Rc<Var>, symbol: &'a Symbol, is_offered: bool },
    /// A `def` begins.
    Define { var: &'a Rc<Var> },
    /// Something that only a rehearsal tells.
    Detail(Detail<'a>),
}

pub(crate) enum Detail<'a> {
    /// A `def` is about to give `symbol` its new meaning.
    Name { symbol: &'a Symbol, has_value: bool },
    /// A local is bound.
    Bind { symbol: &'a Symbol },
    /// The function in a var is called with these forms.
    Call { var: &'a Rc<Var>, arguments: &'a [Value] },
    /// A `try` has a `catch`.
    Catch,
    /// A form does not compile, and the analyzer goes on after it.
    Failure { error: &'a Rc<Exception> },
}
