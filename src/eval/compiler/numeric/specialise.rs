//! Makes closures of a formula, for given kinds of number and for what its vars hold now.

use std::rc::{Rc, Weak};

use super::formula::{Formula, Register, Term};
use super::operations::{
    self, Application, MAX_INLINED_LEVELS, Op, Operand, Probe, REGISTERS, Source,
};
use crate::eval::Var;
use crate::eval::primitive::Primitive;
use crate::eval::tree::Place;
use crate::value::{Closure, Value, meter};

/// No more terms than this are looked at, those of the called functions included.
const MAX_TERMS: usize = 3000;
/// Specialising recurses, and has only the margin of the stack.
const MAX_DEPTH: usize = 100;
/// A larger function is called, and not inlined.
const MAX_INLINED_NODES: usize = 50;
/// Inlining may add this many terms in all.
const MAX_INLINED_TERMS: usize = 1500;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Type {
    Long,
    Double,
    Boolean,
    /// Of a `recur` or a failure, which gives no value.
    Never,
}

type Types = [Type; REGISTERS];

impl Type {
    #[inline(always)]
    pub(super) fn unbox(value: &Value) -> Option<(Type, i64)> {
        Some(match value {
            Value::Long(n) => (Type::Long, *n),
            Value::Double(x) => (Type::Double, x.get().to_bits() as i64),
            Value::True => (Type::Boolean, 1),
            Value::False => (Type::Boolean, 0),
            _ => return None,
        })
    }

    pub(super) fn boxed(self, bits: i64) -> Option<Value> {
        Some(match self {
            Type::Long => Value::Long(bits),
            Type::Double => f64::from_bits(bits as u64).into(),
            Type::Boolean => (bits != 0).into(),
            Type::Never => return None,
        })
    }

    /// One with which every operation on numbers succeeds.
    fn sample(self) -> Option<Value> {
        match self {
            Type::Long => Some(Value::Long(1)),
            Type::Double => Some(1.0.into()),
            _ => None,
        }
    }

    fn join(self, other: Type) -> Option<Type> {
        match (self, other) {
            (Type::Never, one) | (one, Type::Never) => Some(one),
            _ => (self == other).then_some(self),
        }
    }
}

pub(super) struct Program {
    pub(super) entry: Op,
    pub(super) functions: Vec<Op>,
    pub(super) result: Type,
    inputs: Types,
    assumptions: Vec<Assumption>,
}

enum Assumption {
    Original(Rc<Var>),
    /// Weak, since the function's own code holds this.
    Function(Rc<Var>, Weak<Closure>),
    Number(Rc<Var>, (Type, i64)),
}

impl Program {
    pub(super) fn of(formula: &Formula, inputs: Types) -> Option<Program> {
        let mut maker = Maker::default();
        let (entry, result) = maker.term(&formula.body, &Scope::of(formula, inputs, 0))?;
        let functions = maker.functions.into_iter().map(|it| it.code).collect::<Option<_>>()?;
        Some(Program {
            entry: entry.into_op(),
            functions,
            result,
            inputs,
            assumptions: maker.assumptions,
        })
    }

    pub(super) fn holds_for(&self, inputs: &Types) -> bool {
        let holds = |assumption: &Assumption| match assumption {
            Assumption::Original(var) => var.is_original(),
            Assumption::Function(var, known) => {
                !var.is_dynamic.get()
                    && var.closure().is_some_and(|it| std::ptr::eq(&*it, known.as_ptr()))
            }
            Assumption::Number(var, known) => number_in(var) == Some(*known),
        };
        self.inputs == *inputs && self.assumptions.iter().all(holds)
    }
}

fn number_in(var: &Var) -> Option<(Type, i64)> {
    if var.is_dynamic.get() { None } else { Type::unbox(&var.if_loaded()?) }
}

#[derive(Default)]
struct Maker {
    functions: Vec<Function>,
    assumptions: Vec<Assumption>,
    terms: usize,
    inlined_terms: usize,
    depth: usize,
}

/// The locals of a formula, which may be inlined in others.
#[derive(Clone, Copy)]
struct Scope {
    types: Types,
    /// The register that each is read from, and what is added to it.
    places: [(Register, i64); REGISTERS],
    /// Its own registers start here, and those from `free` on are nobody's.
    base: Register,
    free: Register,
    inlined_levels: isize,
    /// The maker's depth where the function that is really called begins.
    start: usize,
}

impl Scope {
    fn of(formula: &Formula, types: Types, start: usize) -> Scope {
        let places = std::array::from_fn(|register| (register, 0));
        Scope { types, places, base: 0, free: formula.registers, inlined_levels: 0, start }
    }

    /// Gives the local its own register.
    fn bind(&mut self, local: Register, kind: Type) -> Register {
        (self.types[local], self.places[local]) = (kind, (self.base + local, 0));
        self.base + local
    }
}

struct Function {
    formula: Rc<Formula>,
    parameters: Types,
    result: Type,
    /// Absent while it is being made.
    code: Option<Op>,
}

impl Maker {
    fn term(&mut self, term: &Term, scope: &Scope) -> Option<(Source, Type)> {
        (self.terms, self.depth) = (self.terms + 1, self.depth + 1);
        let made = (self.terms <= MAX_TERMS + self.inlined_terms && self.depth <= MAX_DEPTH)
            .then(|| self.of_kind(term, scope));
        self.depth -= 1;
        made?
    }

    fn of_kind(&mut self, term: &Term, scope: &Scope) -> Option<(Source, Type)> {
        let (op, kind) = match term {
            Term::Const(value) => {
                return Type::unbox(value).map(|(kind, bits)| (Source::Const(bits), kind));
            }
            &Term::Local(local) => {
                let (register, offset) = scope.places[local];
                return Some((Source::Offset(register, offset), scope.types[local]));
            }
            Term::Var(var) => {
                let (kind, bits) = number_in(var)?;
                self.assumptions.push(Assumption::Number(Rc::clone(var), (kind, bits)));
                return Some((Source::Const(bits), kind));
            }
            Term::Primitive(primitive, var, operands) => {
                return self.primitive(*primitive, var, operands, scope, None);
            }
            Term::Failure => {
                (Box::new(|_: &mut _, run: &operations::Run<'_>| run.fail()) as Op, Type::Never)
            }
            Term::If(parts) => {
                let (then, otherwise) =
                    (self.term(&parts[1], scope)?, self.term(&parts[2], scope)?);
                let kind = then.1.join(otherwise.1)?;
                (self.choice(&parts[0], [then.0.into(), otherwise.0.into()], scope)?, kind)
            }
            Term::Let(..) => {
                let (mut rest, mut inner, mut steps) = (term, *scope, Vec::new());
                while let Term::Let(local, parts) = rest {
                    let (value, kind) = self.term(&parts[0], &inner)?;
                    steps.push((inner.bind(*local, kind), value.into()));
                    rest = &parts[1];
                }
                let (rest, kind) = self.term(rest, &inner)?;
                return Some((operations::bindings(steps, rest), kind));
            }
            Term::Loop(body) => self
                .term(body, scope)
                .map(|(body, kind)| (operations::repeat(body.into_op()), kind))?,
            Term::Recur(changes) => {
                let change = |(register, term): &(usize, Term)| {
                    let (source, kind) = self.term(term, scope)?;
                    (kind == scope.types[*register]).then(|| (scope.base + register, source.into()))
                };
                (operations::recur(changes.iter().map(change).collect::<Option<_>>()?), Type::Never)
            }
            Term::Call(var, arguments) => return self.call(var, arguments, scope),
            Term::Native(native, arguments) => {
                let arguments = self.operands(arguments, scope).filter(|it| it.len() <= 2)?;
                let mut samples =
                    arguments.iter().map(|(_, kind)| kind.sample()).collect::<Option<Vec<_>>>()?;
                let (kind, _) =
                    Type::unbox(&native.call(&mut samples).map_err(|thrown| thrown.catch()).ok()?)?;
                (operations::native(native, arguments, kind), kind)
            }
        };
        Some((Source::Op(op), kind))
    }

    fn operands(&mut self, terms: &[Term], scope: &Scope) -> Option<Vec<(Operand, Type)>> {
        terms
            .iter()
            .map(|term| self.term(term, scope).map(|(source, kind)| (source.into(), kind)))
            .collect()
    }

    fn choice(&mut self, test: &Term, branches: [Operand; 2], scope: &Scope) -> Option<Op> {
        match test {
            Term::Primitive(primitive, var, operands) if primitive.is_test() => {
                Some(self.primitive(*primitive, var, operands, scope, Some(branches))?.0.into_op())
            }
            _ => {
                let (test, _) =
                    self.term(test, scope).filter(|(_, kind)| *kind == Type::Boolean)?;
                Some(operations::choice(test.into_op(), branches))
            }
        }
    }

    fn primitive(
        &mut self,
        primitive: Primitive,
        var: &Rc<Var>,
        operands: &[Term],
        scope: &Scope,
        branches: Option<[Operand; 2]>,
    ) -> Option<(Source, Type)> {
        if primitive == Primitive::Not {
            self.assume_original(var)?;
            let [then, otherwise] =
                branches.unwrap_or_else(|| [1, 0].map(|it| Source::Const(it).into()));
            return Some((
                Source::Op(self.choice(operands.first()?, [otherwise, then], scope)?),
                Type::Boolean,
            ));
        }
        let left = self.term(operands.first()?, scope)?;
        let right =
            operands.get(1).map_or(Some((Source::Const(0), left.1)), |it| self.term(it, scope))?;
        let (kind, is_redefinable) = primitive.visit(Probe(left.1.sample()?, right.1.sample()?))?;
        if is_redefinable {
            self.assume_original(var)?;
        }
        let offset = match (primitive, &left, &right) {
            (_, (_, Type::Double), _) | (_, _, (_, Type::Double)) => None,
            (Primitive::Inc, ..) => Some(1),
            (Primitive::Dec, ..) => Some(-1),
            (Primitive::Add, _, (Source::Const(n), _)) => Some(*n),
            (Primitive::Subtract, _, (Source::Const(n), _)) => n.checked_neg(),
            _ => None,
        };
        // Steps in one direction overflow together if they do apart.
        if let (&Source::Offset(register, first), Some(second)) = (&left.0, offset)
            && first.signum() * second.signum() >= 0
            && let Some(offset) = first.checked_add(second)
        {
            return Some((Source::Offset(register, offset), kind));
        }
        let is_on_doubles = left.1 == Type::Double || right.1 == Type::Double;
        let operands = [left, right].map(|(source, kind)| match source {
            _ if !is_on_doubles || kind == Type::Double => source,
            Source::Const(n) => Source::Const((n as f64).to_bits() as i64),
            long => Source::Op(operations::to_double(long.into())),
        });
        Some((Source::Op(primitive.visit(Application { operands, is_on_doubles, branches })), kind))
    }

    fn assume_original(&mut self, var: &Rc<Var>) -> Option<()> {
        var.is_original().then(|| self.assumptions.push(Assumption::Original(Rc::clone(var))))
    }

    fn call(&mut self, var: &Rc<Var>, arguments: &[Term], scope: &Scope) -> Option<(Source, Type)> {
        let formula = self.formula_of(var, arguments.len())?;
        if self.may_inline(&formula, scope) {
            return self.inline(&formula, arguments, scope);
        }
        let (arguments, kinds): (_, Vec<_>) = self.operands(arguments, scope)?.into_iter().unzip();
        let index = self.function(&formula, &kinds)?;
        let call = operations::call(index, (self.depth - scope.start) as isize, arguments);
        Some((Source::Op(call), self.functions[index].result))
    }

    fn may_inline(&self, formula: &Formula, scope: &Scope) -> bool {
        formula.nodes <= MAX_INLINED_NODES
            && scope.inlined_levels < MAX_INLINED_LEVELS
            && scope.free + formula.registers <= REGISTERS
            && self.inlined_terms < MAX_INLINED_TERMS
            && self.depth < MAX_DEPTH / 4
            && !meter::is_counting_steps()
    }

    /// The function's body in place of a call. Most calls of a recursion end at its first test.
    fn inline(
        &mut self,
        formula: &Formula,
        arguments: &[Term],
        scope: &Scope,
    ) -> Option<(Source, Type)> {
        self.inlined_terms += formula.nodes;
        let outer = Scope { free: scope.free + formula.registers, ..*scope };
        let mut inner =
            Scope { base: scope.free, inlined_levels: scope.inlined_levels + 1, ..outer };
        let mut steps = Vec::new();
        for (parameter, argument) in arguments.iter().enumerate() {
            let (source, kind) = self.term(argument, &outer)?;
            let own = inner.bind(parameter, kind);
            match source {
                // A sum may be put off only if its overflow is still sure to be seen.
                Source::Offset(register, offset)
                    if !formula.has_loop && (offset == 0 || formula.tests_first(parameter)) =>
                {
                    inner.places[parameter] = (register, offset);
                }
                source => steps.push((own, source.into())),
            }
        }
        let (body, kind) = self.term(&formula.body, &inner)?;
        Some((operations::bindings(steps, body), kind))
    }

    /// What the var's function does with `count` arguments, which the program then rests on.
    fn formula_of(&mut self, var: &Rc<Var>, count: usize) -> Option<Rc<Formula>> {
        let closure = var.closure().filter(|_| !var.is_dynamic.get())?;
        let formula = closure.body(count)?.formula.clone()?.downcast::<Formula>().ok()?;
        if !formula.inputs.iter().all(|(_, place)| matches!(place, Place::Slot(_))) {
            return None;
        }
        let is_assumed = |it: &Assumption| matches!(it, Assumption::Function(known, _) if Rc::ptr_eq(known, var));
        if !self.assumptions.iter().any(is_assumed) {
            self.assumptions.push(Assumption::Function(Rc::clone(var), Rc::downgrade(&closure)));
        }
        Some(formula)
    }

    /// The index of the function, made for arguments of these kinds.
    fn function(&mut self, formula: &Rc<Formula>, arguments: &[Type]) -> Option<usize> {
        let parameters: Types =
            std::array::from_fn(|it| arguments.get(it).copied().unwrap_or(Type::Never));
        let is_made =
            |it: &Function| Rc::ptr_eq(&it.formula, formula) && it.parameters == parameters;
        if let Some(index) = self.functions.iter().position(is_made) {
            return Some(index);
        }
        // A recursive call needs the kind of the result before that is known, so each is tried.
        let index = self.functions.len();
        [Type::Long, Type::Boolean, Type::Double].into_iter().find_map(|result| {
            self.functions.truncate(index);
            self.functions.push(Function {
                formula: Rc::clone(formula),
                parameters,
                result,
                code: None,
            });
            let (body, _) = self
                .term(&formula.body, &Scope::of(formula, parameters, self.depth))
                .filter(|(_, kind)| *kind == result)?;
            self.functions[index].code = Some(body.into_op());
            Some(index)
        })
    }
}
