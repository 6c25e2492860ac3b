//! The part of the tree that can run on bare numbers, with each local in a register.

use std::rc::Rc;

use super::operations::REGISTERS;
use crate::eval::Var;
use crate::eval::primitive::Primitive;
use crate::eval::tree::{Kind, Node, Place};
use crate::value::{Native, Value};

/// A larger tree stays general.
const MAX_NODES: usize = 300;

pub(super) type Register = usize;

pub(in crate::eval) struct Formula {
    pub(super) body: Term,
    /// The locals that have their values from outside.
    pub(super) inputs: Vec<(Register, Place)>,
    /// The vars that it calls.
    callees: Vec<Rc<Var>>,
    pub(super) registers: usize,
    pub(super) nodes: usize,
    pub(super) has_loop: bool,
}

pub(super) enum Term {
    Const(Value),
    Local(Register),
    Var(Rc<Var>),
    If(Box<[Term; 3]>),
    Let(Register, Box<[Term; 2]>),
    Loop(Box<Term>),
    Recur(Vec<(Register, Term)>),
    Call(Rc<Var>, Vec<Term>),
    Primitive(Primitive, Rc<Var>, Vec<Term>),
    /// A function of `Math` that has no effect.
    Native(&'static Native, Vec<Term>),
    /// A `throw` or a nil, which is left to the general code.
    Failure,
}

impl Formula {
    /// The first `parameters` slots get the first registers.
    pub(in crate::eval) fn of(node: &Node, parameters: usize) -> Option<Rc<Formula>> {
        let places = (0..parameters).map(Place::Slot).collect();
        let mut reader = Reader { places, ..Reader::default() };
        let body = reader.term(node).filter(|_| parameters <= REGISTERS)?;
        let Reader { places, inputs, callees, nodes, has_loop, .. } = reader;
        Some(Rc::new(Formula { body, inputs, callees, registers: places.len(), nodes, has_loop }))
    }

    /// Whether it starts with a test of this register.
    pub(super) fn tests_first(&self, register: Register) -> bool {
        let Term::If(parts) = &self.body else { return false };
        let Term::Primitive(primitive, _, operands) = &parts[0] else { return false };
        primitive.is_test()
            && operands.iter().any(|it| matches!(it, Term::Local(it) if *it == register))
    }

    pub(in crate::eval) fn calls(&self, is_wanted: impl Fn(&Var) -> bool) -> bool {
        self.callees.iter().any(|var| is_wanted(var))
    }
}

#[derive(Default)]
struct Reader {
    /// By register.
    places: Vec<Place>,
    /// The registers that a `let` inside the tree has filled by now.
    bound: Vec<Register>,
    inputs: Vec<(Register, Place)>,
    callees: Vec<Rc<Var>>,
    nodes: usize,
    has_loop: bool,
}

impl Reader {
    fn term(&mut self, node: &Node) -> Option<Term> {
        self.nodes += 1;
        Some(match &node.kind {
            _ if self.nodes > MAX_NODES => return None,
            Kind::Const(Value::Nil) | Kind::Throw(_) => Term::Failure,
            Kind::Const(it @ (Value::Long(_) | Value::Double(_) | Value::True | Value::False)) => {
                Term::Const(it.clone())
            }
            &Kind::Local(place) => Term::Local(self.used(place)?),
            &Kind::Last(slot) => Term::Local(self.used(Place::Slot(slot))?),
            Kind::Var(var) => Term::Var(Rc::clone(var)),
            Kind::If(parts) => Term::If(Box::new([
                self.term(&parts[0])?,
                self.term(&parts[1])?,
                self.term(&parts[2])?,
            ])),
            // A test can only be a boolean here, so the value that ends it is known.
            Kind::ShortCircuit(truth, parts) => {
                let (test, rest, end) =
                    (self.term(&parts[0])?, self.term(&parts[1])?, Term::Const((!truth).into()));
                Term::If(Box::new(if *truth { [test, rest, end] } else { [test, end, rest] }))
            }
            Kind::Block(steps, result) => self.block(steps, result)?,
            Kind::Loop { body, .. } => {
                self.has_loop = true;
                Term::Loop(Box::new(self.term(body)?))
            }
            Kind::Recur { changed, .. } => {
                let change = |(slot, node): &(_, Node)| {
                    Some((self.used(Place::Slot(*slot))?, self.term(node)?))
                };
                Term::Recur(changed.iter().map(change).collect::<Option<_>>()?)
            }
            Kind::Primitive(primitive, var, operands) => {
                Term::Primitive(*primitive, Rc::clone(var), self.terms(operands)?)
            }
            Kind::Call(parts) => match &parts.first()?.kind {
                Kind::Var(var) if var.builtin.get().is_none() => {
                    self.callees.push(Rc::clone(var));
                    Term::Call(Rc::clone(var), self.terms(&parts[1..])?)
                }
                Kind::Const(Value::Native(native))
                    if native.namespace == "Math" && native.name != "random" =>
                {
                    Term::Native(native, self.terms(&parts[1..])?)
                }
                _ => return None,
            },
            _ => return None,
        })
    }

    fn terms(&mut self, nodes: &[Node]) -> Option<Vec<Term>> {
        nodes.iter().map(|node| self.term(node)).collect()
    }

    fn block(&mut self, steps: &[(Option<usize>, Node)], result: &Node) -> Option<Term> {
        let Some(((slot, node), later)) = steps.split_first() else { return self.term(result) };
        let (register, value) = (self.register(Place::Slot((*slot)?))?, self.term(node)?);
        self.bound.push(register);
        let rest = self.block(later, result)?;
        self.bound.pop();
        Some(Term::Let(register, Box::new([value, rest])))
    }

    fn used(&mut self, place: Place) -> Option<Register> {
        let register = self.register(place)?;
        if !self.bound.contains(&register) && !self.inputs.contains(&(register, place)) {
            self.inputs.push((register, place));
        }
        Some(register)
    }

    fn register(&mut self, place: Place) -> Option<Register> {
        if !self.places.contains(&place) {
            self.places.push(place);
        }
        self.places.iter().position(|it| *it == place).filter(|it| *it < REGISTERS)
    }
}
