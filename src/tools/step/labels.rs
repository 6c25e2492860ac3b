//! How values are shown. A function or an unrealised sequence goes by the code that made it.

use std::any::Any;
use std::rc::{Rc, Weak};

use rustc_hash::FxHashMap;

use super::layout::Shape;
use crate::value::{Value, print};

/// Code that is longer than this does not label its value.
const MAX_LABEL: usize = 240;
/// Nor, in a note, does code that is longer than this.
const MAX_SUMMARY: usize = 40;

/// What is known about particular functions, lazy sequences and objects. It keeps none alive.
pub(super) struct ByIdentity<T>(FxHashMap<usize, (Weak<dyn Any>, T)>);

impl<T> Default for ByIdentity<T> {
    fn default() -> Self {
        ByIdentity(FxHashMap::default())
    }
}

impl<T> ByIdentity<T> {
    pub(super) fn insert(&mut self, value: &Value, fact: T) {
        if let Some(identity) = identity(value) {
            // The weak reference keeps the address from being used again.
            self.0.insert(identity.as_ptr().addr(), (identity, fact));
        }
    }

    pub(super) fn get(&self, value: &Value) -> Option<&T> {
        self.0.get(&identity(value)?.as_ptr().addr()).map(|(_, fact)| fact)
    }
}

fn identity(value: &Value) -> Option<Weak<dyn Any>> {
    let shared: Rc<dyn Any> = match value {
        Value::Closure(closure) => closure.clone(),
        Value::Lazy(lazy) => lazy.clone(),
        Value::Object(object) => object.clone(),
        _ => return None,
    };
    Some(Rc::downgrade(&shared))
}

#[derive(Default)]
pub(super) struct Labels(ByIdentity<Shape>);

impl Labels {
    pub(super) fn give(&mut self, value: &Value, label: Shape) {
        if label.width() <= MAX_LABEL {
            self.0.insert(value, label);
        }
    }

    /// Labels a sequence that has no items to show yet, or a function that has no name.
    pub(super) fn give_if_bare(&mut self, value: &Value, origin: Shape) {
        match value {
            _ if self.0.get(value).is_some() => {}
            Value::Lazy(lazy) if lazy.realised().is_none() => {
                self.give(value, origin.prefixed("#lazy"))
            }
            Value::Closure(closure) if closure.lambda.span.is_none() => {
                self.give(value, origin.prefixed("#fn"));
            }
            _ => {}
        }
    }

    /// A list or a symbol is quoted, so that it does not read as code.
    pub(super) fn shape(&self, value: &Value) -> Shape {
        let is_realised = matches!(value, Value::Lazy(lazy) if lazy.realised().is_some());
        self.0.get(value).filter(|_| !is_realised).cloned().unwrap_or_else(|| {
            let quote = if value.is_seq() || value.as_symbol().is_some() { "'" } else { "" };
            Shape::word(format!("{quote}{}", print::brief(value)))
        })
    }

    pub(super) fn summary(&self, value: &Value) -> String {
        match (self.shape(value), value) {
            (shape, _) if shape.as_word().is_some() || shape.width() <= MAX_SUMMARY => shape.flat(),
            (_, Value::Lazy(_)) => "#lazy(...)".into(),
            _ => print::brief(value),
        }
    }
}
