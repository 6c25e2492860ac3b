//! The resolved tree: code with its macros expanded and every name looked up.

use std::rc::Rc;

use super::Var;
use super::primitive::Primitive;
use super::watch::{Site, Watch};
use crate::source::Span;
use crate::value::function::Lambda;
use crate::value::{Class, Map, Value};

pub(crate) struct Node {
    pub(crate) kind: Kind,
    /// The learner's form. A form that a macro made up has the span of the macro call.
    pub(crate) span: Option<Span>,
    pub(crate) known: Known,
}

/// What the JVM would know of a value's type before running. It divides by zero accordingly.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Known {
    Nothing,
    Long,
    Double,
}

impl Known {
    /// What is known of the result of arithmetic on these.
    pub(crate) fn of_all(operands: &[Node]) -> Known {
        if operands.iter().any(|operand| operand.known == Known::Double) {
            Known::Double
        } else if operands.iter().all(|operand| operand.known == Known::Long) {
            Known::Long
        } else {
            Known::Nothing
        }
    }
}

/// An index into the running function's frame.
pub(crate) type Slot = usize;

/// Where the running function finds a local.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Place {
    Slot(Slot),
    Capture(usize),
    /// The function itself, or another of its `letfn`.
    Sibling(usize),
}

pub(crate) enum Kind {
    Const(Value),
    Local(Place),
    /// A slot's last use, which moves the value out.
    Last(Slot),
    Var(Rc<Var>),
    /// Test, then, else.
    If(Box<[Node; 3]>),
    /// Goes on to the second while the first's truth is as given: `and` for true, `or` for false.
    ShortCircuit(bool, Box<[Node; 2]>),
    /// Runs each step, into its slot if it has one, and then the result. Both `do` and `let`.
    Block(Vec<(Option<Slot>, Node)>, Box<Node>),
    /// Runs the body until it ends without `recur`. `outer` are the locals from outside that it reads.
    Loop {
        body: Box<Node>,
        outer: Vec<Place>,
    },
    /// New values for some of the loop's slots; the others are `kept`.
    Recur {
        changed: Vec<(Slot, Node)>,
        kept: Vec<Slot>,
    },
    /// The functions of one `fn` or `letfn`, and what they capture. It gives the first.
    Function {
        lambdas: Vec<Rc<Lambda>>,
        captures: Vec<Node>,
    },
    /// The function at this index in the same `letfn` as the operand.
    Sibling(usize, Box<Node>),
    /// The lambda's body takes what it captures as arguments.
    LazySeq {
        lambda: Rc<Lambda>,
        captures: Vec<Node>,
    },
    /// The function, and then the arguments.
    Call(Vec<Node>),
    /// A call to one of the core functions whose common case is done in line.
    Primitive(Primitive, Rc<Var>, Vec<Node>),
    Vector(Vec<Node>),
    /// Keys and values in turn.
    Map(Vec<Node>),
    Set(Vec<Node>),
    /// The value, if there is one, and then the metadata.
    Def(Rc<Var>, Vec<Node>),
    Assign(Rc<Var>, Box<Node>),
    Throw(Box<Node>),
    /// Checks the stack first. It stands here and there in code that is nested very deeply.
    Checked(Box<Node>),
    /// The reads of the site's locals, and then its code.
    Watched(Rc<Watch>, Rc<Site>, Vec<Node>),
    Try {
        body: Box<Node>,
        catches: Vec<(Class, Slot, Node)>,
        finally: Option<Box<Node>>,
    },
    /// `table` maps constants to indexes into `branches`. The first branch is the default.
    Case {
        subject: Box<Node>,
        table: Map,
        branches: Vec<Node>,
    },
}

impl Node {
    /// The same with no site, if it is a var or a constant: the analyzer acts on those.
    pub(crate) fn unwatched(mut self) -> Node {
        let is_plain = |it: &mut Node| matches!(it.kind, Kind::Var(_) | Kind::Const(_));
        let Kind::Watched(_, _, parts) = &mut self.kind else { return self };
        parts.pop_if(is_plain).unwrap_or(self)
    }

    pub(crate) fn as_const(&self) -> Option<&Value> {
        if let Kind::Const(value) = &self.kind { Some(value) } else { None }
    }
}
