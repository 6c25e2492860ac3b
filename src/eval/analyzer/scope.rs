//! Turns each local name into a place, so that the evaluator never looks a name up.

use crate::eval::tree::{Known, Place, Slot};
use crate::value::{Symbol, Value};

/// What a local name stands for.
#[derive(Clone)]
pub(super) enum Binding {
    Place(Place),
    Const(Value),
    /// A form, to be analysed wherever the name is used.
    Form(Value),
}

#[derive(Clone)]
pub(super) struct Local {
    pub(super) name: Symbol,
    pub(super) binding: Binding,
    pub(super) known: Known,
}

/// The state of one function while its body is analysed.
#[derive(Default)]
pub(super) struct Function {
    pub(super) locals: Vec<Local>,
    /// Where the enclosing function has each local that this one captures.
    pub(super) captures: Vec<Place>,
    /// Every read so far, so that a loop can tell what it reads.
    pub(super) reads: Vec<Place>,
    pub(super) next_slot: Slot,
    pub(super) frame_size: usize,
    pub(super) target: Option<Target>,
}

/// What a `recur` goes back to.
pub(super) struct Target {
    pub(super) slots: std::ops::Range<Slot>,
    pub(super) is_used: bool,
    pub(super) is_across_try: bool,
}

impl Function {
    /// Gives `name` the next slot. Slots are reused once their scope has ended.
    pub(super) fn declare(&mut self, name: &Symbol, known: Known) -> Slot {
        let slot = self.next_slot;
        self.next_slot += 1;
        self.frame_size = self.frame_size.max(self.next_slot);
        self.locals.push(Local {
            name: name.clone(),
            binding: Binding::Place(Place::Slot(slot)),
            known,
        });
        slot
    }
}

/// Finds `name` for the last of the nested `functions`, which captures it if it lies further out.
pub(super) fn look_up(functions: &mut [Function], name: &Symbol) -> Option<Local> {
    let find =
        |function: &Function| function.locals.iter().rfind(|local| local.name == *name).cloned();
    let (home, mut local) = functions
        .iter()
        .enumerate()
        .rev()
        .find_map(|(depth, function)| Some((depth, find(function)?)))?;
    if let Binding::Place(place) = &mut local.binding {
        for inner in &mut functions[home + 1..] {
            let index =
                inner.captures.iter().position(|captured| captured == place).unwrap_or_else(|| {
                    inner.captures.push(*place);
                    inner.captures.len() - 1
                });
            *place = Place::Capture(index);
        }
    }
    Some(local)
}
