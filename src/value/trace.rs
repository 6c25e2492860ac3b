//! Works out which of a set of objects are held only by one another.
//!
//! It walks all that the objects hold, and counts the references that it meets to each shared
//! allocation. One with more references than that is held from outside, and so is all that it holds.
//!
//! Invariant: a [`Trace`] reports each reference that it owns at most once, and none that it does not
//! own. It may leave any out: what that holds then counts as held from outside, and is kept.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{Held, Object, Value};

/// Deeper than this, the walk goes on from a list, so that it needs little stack.
const MAX_NESTING: u32 = 24;

pub(crate) trait Trace {
    fn trace(&self, tracer: &mut Tracer);
}

enum Node {
    Object(Rc<dyn Object>),
    Other(Rc<dyn Trace>),
}

#[derive(Default)]
pub(crate) struct Tracer {
    /// The shared allocations, numbered by their addresses.
    numbers: FxHashMap<usize, u32>,
    /// For each, how many of its references have not been met.
    unmet: Vec<usize>,
    /// Those that have yet to be walked, in the order of their numbers.
    shared: VecDeque<Node>,
    /// Allocations with one reference. They count as parts of the shared one that is being walked.
    parts: Vec<Node>,
    /// What each shared allocation holds: a stretch of `held` that starts at its place in `starts`.
    held: Vec<u32>,
    starts: Vec<usize>,
    nesting: u32,
    /// While it only asks whether an object holds any allocation, the answer so far.
    holds_any: Option<bool>,
    /// How many values have been looked at.
    pub(super) work: usize,
}

impl Tracer {
    /// Whether the object holds anything that could lead back to it. Asking is much cheaper than
    /// giving it a number.
    pub(super) fn leads_on(&mut self, object: &dyn Object) -> bool {
        let work = self.work;
        self.holds_any = Some(false);
        object.trace(self);
        let leads_on = self.holds_any.take() == Some(true);
        if leads_on {
            // It will be walked, and counted then.
            self.work = work;
        }
        leads_on
    }

    /// For each object, whether anything but `objects` and what they hold leads to it.
    pub(super) fn held_from_outside(&mut self, objects: &[Rc<dyn Object>]) -> Vec<bool> {
        for object in objects {
            self.add(address(object), Rc::strong_count(object) - 1, Node::Object(object.clone()));
        }
        while let Some(node) = self.shared.pop_front() {
            self.starts.push(self.held.len());
            self.walk(&node);
            while let Some(part) = self.parts.pop() {
                self.walk(&part);
            }
        }
        self.starts.push(self.held.len());
        let mut is_held: Vec<bool> = self.unmet.iter().map(|unmet| *unmet != 0).collect();
        let mut waiting: Vec<usize> = (0..is_held.len()).filter(|it| is_held[*it]).collect();
        while let Some(holder) = waiting.pop() {
            for &held in &self.held[self.starts[holder]..self.starts[holder + 1]] {
                if !std::mem::replace(&mut is_held[held as usize], true) {
                    waiting.push(held as usize);
                }
            }
        }
        is_held.truncate(objects.len());
        is_held
    }

    /// For a reference to an object that is not kept as a [`Value`].
    pub(crate) fn shared<T: Object>(&mut self, object: &Rc<T>) {
        self.meet(address(object), Rc::strong_count(object), || Node::Object(object.clone()));
    }

    pub(super) fn object(&mut self, object: &Rc<dyn Object>) {
        self.meet(address(object), Rc::strong_count(object), || Node::Object(object.clone()));
    }

    /// For a part that can nest without limit with no `Rc` between. One that is too deep is left out.
    pub(super) fn inline(&mut self, part: &impl Trace) {
        if self.nesting < 2 * MAX_NESTING {
            self.nesting += 1;
            part.trace(self);
            self.nesting -= 1;
        }
    }

    fn meet(&mut self, address: usize, references: usize, node: impl FnOnce() -> Node) {
        if let Some(holds_any) = &mut self.holds_any {
            return *holds_any = true;
        } else if references == 1 {
            return match self.nesting {
                MAX_NESTING.. => self.parts.push(node()),
                _ => self.walk(&node()),
            };
        }
        // The count is exact the first time, when the tracer has no reference of its own yet.
        let known = self.numbers.get(&address).copied();
        let number = known.unwrap_or_else(|| self.add(address, references, node()));
        self.unmet[number as usize] = self.unmet[number as usize].wrapping_sub(1);
        self.held.push(number);
    }

    fn add(&mut self, address: usize, references: usize, node: Node) -> u32 {
        let number = self.unmet.len() as u32;
        self.numbers.insert(address, number);
        self.unmet.push(references);
        self.shared.push_back(node);
        number
    }

    fn walk(&mut self, node: &Node) {
        self.nesting += 1;
        match node {
            Node::Object(object) => object.trace(self),
            Node::Other(other) => other.trace(self),
        }
        self.nesting -= 1;
    }
}

fn address<T: ?Sized>(shared: &Rc<T>) -> usize {
    Rc::as_ptr(shared).addr()
}

impl<T: Trace + 'static> Trace for Rc<T> {
    fn trace(&self, tracer: &mut Tracer) {
        tracer.meet(address(self), Rc::strong_count(self), || Node::Other(self.clone()));
    }
}

impl Trace for Value {
    #[inline]
    fn trace(&self, tracer: &mut Tracer) {
        tracer.work += 1;
        match self {
            Value::Cons(cell) => cell.trace(tracer),
            Value::Lazy(lazy) => lazy.trace(tracer),
            Value::View(view) => view.trace(tracer),
            Value::Vector(vector) => vector.trace(tracer),
            Value::Map(map) => map.trace(tracer),
            Value::Set(set) => set.trace(tracer),
            Value::Closure(closure) => closure.trace(tracer),
            Value::Reduced(inner) => inner.trace(tracer),
            Value::Object(object) => object.trace(tracer),
            _ => {}
        }
    }
}

impl Trace for Held {
    fn trace(&self, tracer: &mut Tracer) {
        Value::trace(self, tracer);
    }
}

impl<T: Trace> Trace for RefCell<T> {
    /// One that is being changed is in use, and is left out.
    fn trace(&self, tracer: &mut Tracer) {
        if let Ok(contents) = self.try_borrow() {
            contents.trace(tracer);
        }
    }
}

impl<A: Trace, B: Trace> Trace for (A, B) {
    fn trace(&self, tracer: &mut Tracer) {
        self.0.trace(tracer);
        self.1.trace(tracer);
    }
}

macro_rules! trace_each {
    ($($type:ty),*) => {$(
        impl<T: Trace> Trace for $type {
            fn trace(&self, tracer: &mut Tracer) {
                self.iter().for_each(|item| item.trace(tracer));
            }
        }
    )*};
}

trace_each!([T], Vec<T>, VecDeque<T>, Option<T>);

/// Implements [`Trace`] for a struct, by the fields that hold values.
macro_rules! trace_fields {
    ($type:ty: $($field:tt),+) => {
        impl $crate::value::Trace for $type {
            fn trace(&self, tracer: &mut $crate::value::Tracer) {
                $(self.$field.trace(tracer);)+
            }
        }
    };
}

pub(crate) use trace_fields;
