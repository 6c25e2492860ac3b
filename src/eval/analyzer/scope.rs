//! Turns each local name into a place, so that the evaluator never looks a name up.

use rustc_hash::FxHashMap;

use crate::eval::tree::{Known, Place, Slot};
use crate::value::{Result, Symbol, Value};

/// The locals that are in sight, and the functions that they belong to.
#[derive(Default)]
pub(super) struct Scope {
    /// The innermost function. At first that is the whole form.
    pub(super) function: Function,
    /// The functions around it, outermost first.
    enclosing: Vec<Function>,
    /// In the order in which they were bound.
    entries: Vec<Entry>,
    /// The index of the entry that each name means now.
    innermost: FxHashMap<Symbol, usize>,
}

struct Entry {
    local: Local,
    /// How many functions are around its own.
    depth: usize,
    /// The earlier entry with the same name.
    hides: Option<usize>,
    /// `&env` for a macro that is called just after it, or nil until one is.
    environment: Value,
    /// Whether it or an earlier entry is a field.
    has_fields: bool,
}

#[derive(Clone)]
pub(super) struct Local {
    pub(super) name: Symbol,
    pub(super) binding: Binding,
    pub(super) known: Known,
}

/// What a local name stands for.
#[derive(Clone)]
pub(super) enum Binding {
    Place(Place),
    Const(Value),
    /// A form, to be analysed wherever the name is used.
    Form(Value),
}

/// The state of one function while its body is analysed.
#[derive(Default)]
pub(super) struct Function {
    /// Where the enclosing function has each local that this one captures.
    pub(super) captures: Vec<Place>,
    /// Indexes into `captures`, by the depth of the local's own function and its place there.
    capture_indexes: FxHashMap<(usize, Place), usize>,
    /// The reads so far, so that a loop can tell what it reads.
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

/// A point to come back to.
pub(super) struct Mark {
    entries: usize,
    next_slot: Slot,
}

impl Scope {
    pub(super) fn bind(&mut self, name: &Symbol, binding: Binding, known: Known) {
        self.entries.push(Entry {
            has_fields: self.has_fields() || matches!(binding, Binding::Form(_)),
            local: Local { name: name.clone(), binding, known },
            depth: self.enclosing.len(),
            hides: self.innermost.insert(name.clone(), self.entries.len()),
            environment: Value::Nil,
        });
    }

    /// Gives `name` the next slot. Slots are reused once their scope has ended.
    pub(super) fn declare(&mut self, name: &Symbol, known: Known) -> Slot {
        let slot = self.function.next_slot;
        self.function.next_slot += 1;
        self.function.frame_size = self.function.frame_size.max(slot + 1);
        self.bind(name, Binding::Place(Place::Slot(slot)), known);
        slot
    }

    pub(super) fn mark(&self) -> Mark {
        Mark { entries: self.entries.len(), next_slot: self.function.next_slot }
    }

    /// Forgets the locals that were bound after `mark`.
    pub(super) fn go_back_to(&mut self, mark: Mark) {
        for Entry { local, hides, .. } in self.entries.drain(mark.entries..).rev() {
            match hides {
                Some(index) => self.innermost.insert(local.name, index),
                None => self.innermost.remove(&local.name),
            };
        }
        self.function.next_slot = mark.next_slot;
    }

    pub(super) fn enter_function(&mut self) {
        self.enclosing.push(std::mem::take(&mut self.function));
    }

    /// Gives what the function has captured.
    pub(super) fn leave_function(&mut self) -> Vec<Place> {
        std::mem::replace(&mut self.function, self.enclosing.pop().unwrap_or_default()).captures
    }

    pub(super) fn is_in_function(&self) -> bool {
        !self.enclosing.is_empty()
    }

    pub(super) fn function_depth(&self) -> usize {
        self.enclosing.len()
    }

    /// Whether the name that was bound by this very symbol is still in scope, and not hidden.
    pub(super) fn still_means(&self, bound: &Symbol) -> bool {
        let local = self.innermost.get(bound).map(|&index| &self.entries[index].local);
        local.is_some_and(|local| local.name.notes().span() == bound.notes().span())
    }

    pub(super) fn has(&self, name: &Symbol) -> bool {
        self.innermost.contains_key(name)
    }

    /// Whether this is inside a method of a type that has fields.
    pub(super) fn has_fields(&self) -> bool {
        self.entries.last().is_some_and(|entry| entry.has_fields)
    }

    /// How many functions have begun since `name` was bound.
    pub(super) fn functions_since(&self, name: &Symbol) -> usize {
        self.innermost.get(name).map_or(0, |&it| self.enclosing.len() - self.entries[it].depth)
    }

    /// Finds `name` for the innermost function, which captures it if it lies further out.
    pub(super) fn look_up(&mut self, name: &Symbol) -> Option<Local> {
        let entry = &self.entries[*self.innermost.get(name)?];
        let (mut local, home) = (entry.local.clone(), entry.depth);
        if let Binding::Place(place) = &mut local.binding {
            *place = self.capture(home, *place);
        }
        Some(local)
    }

    /// Hands a local of the function at depth `home` in, from the nearest function that has it.
    fn capture(&mut self, home: usize, original: Place) -> Place {
        let (key, mut place, mut lacking) = ((home, original), original, Vec::new());
        let inner = self.enclosing.len() - home;
        for function in
            [&mut self.function].into_iter().chain(self.enclosing.iter_mut().rev()).take(inner)
        {
            if let Some(&index) = function.capture_indexes.get(&key) {
                place = Place::Capture(index);
                break;
            }
            lacking.push(function);
        }
        lacking.into_iter().rfold(place, |place, function| {
            let index = function.captures.len();
            function.captures.push(place);
            function.capture_indexes.insert(key, index);
            Place::Capture(index)
        })
    }

    pub(super) fn names(&self) -> Vec<Symbol> {
        self.entries.iter().map(|entry| entry.local.name.clone()).collect()
    }

    /// `&env`: a map with each local's name as a key, or nil if there are none.
    pub(super) fn environment(&mut self) -> Result<Value> {
        let known = self.entries.iter().rposition(|entry| !entry.environment.is_nil());
        let mut environment = Value::Nil;
        for entry in &mut self.entries[known.unwrap_or(0)..] {
            if entry.environment.is_nil() {
                let name = Value::from(entry.local.name.clone());
                entry.environment = environment.assoc(name.clone(), name)?;
            }
            environment = entry.environment.clone();
        }
        Ok(environment)
    }
}
