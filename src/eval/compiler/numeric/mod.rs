//! Runs loops and recursions that only compute with numbers, on bare longs and doubles. A first
//! reading can skip this.
//!
//! Such code is specialised, when it first runs, for the kinds of number that it is given. It has no
//! effects, so whenever anything unusual happens (an overflow, a ratio, a limit, another task's turn) the attempt
//! is simply dropped, and the general code does the work from the start.
//!
//! | File | Job |
//! |---|---|
//! | `formula` | Tells whether a tree is such code |
//! | `specialise` | Works out the kind of each value, and makes the closures |
//! | `operations` | Those closures |

mod formula;
mod operations;
mod specialise;

use std::cell::{Cell, RefCell};
use std::rc::Rc;

pub(in crate::eval) use formula::Formula;
use operations::{REGISTERS, Registers, Run};
use specialise::{Program, Type};

use crate::eval::tree::Place;
use crate::value::Value;
use crate::value::function::{Code, Frame};

/// Code whose vars or kinds of number have changed this often stays general.
const MAX_SPECIALISATIONS: u8 = 8;

struct Attempt {
    formula: Rc<Formula>,
    program: RefCell<Option<Rc<Program>>>,
    tries_left: Cell<u8>,
}

/// Code that gives what `general` does, which was compiled from the same tree as `formula`.
pub(in crate::eval) fn with_short_cut(formula: Rc<Formula>, general: Code) -> Code {
    let attempt = Attempt {
        formula,
        program: RefCell::default(),
        tries_left: Cell::new(MAX_SPECIALISATIONS),
    };
    Box::new(move |frame| {
        if attempt.tries_left.get() > 0
            && let Some(value) = attempt.run(frame)
        {
            return Ok(value);
        }
        general(frame)
    })
}

impl Attempt {
    #[inline(never)]
    fn run(&self, frame: &Frame<'_>) -> Option<Value> {
        let (mut registers, mut types): (Registers, _) = ([0; REGISTERS], [Type::Never; REGISTERS]);
        for &(register, place) in &self.formula.inputs {
            let value = match place {
                Place::Slot(slot) => &frame.slots[slot],
                Place::Capture(index) => &*frame.closure.captures[index],
                Place::Sibling(_) => return self.give_up(),
            };
            let Some(unboxed) = Type::unbox(value) else {
                self.tries_left.update(|tries| tries - 1);
                return None;
            };
            (types[register], registers[register]) = unboxed;
        }
        let known = self.program.borrow().clone().filter(|it| it.holds_for(&types));
        let program = known.or_else(|| self.specialise(types))?;
        let run = Run::new(&program.functions);
        let result = (program.entry)(&mut registers, &run);
        if run.has_failed() { self.give_up() } else { program.result.boxed(result) }
    }

    #[cold]
    fn specialise(&self, types: [Type; REGISTERS]) -> Option<Rc<Program>> {
        self.tries_left.update(|tries| tries - 1);
        let program = Program::of(&self.formula, types).map(Rc::new);
        self.program.replace(program.clone());
        program
    }

    /// For good, or else each level of a recursion would try again.
    #[cold]
    fn give_up(&self) -> Option<Value> {
        self.tries_left.set(0);
        None
    }
}
