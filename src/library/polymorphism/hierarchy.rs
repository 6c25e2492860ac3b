//! `isa?`. A hierarchy is a map of :parents, :ancestors and :descendants, each from tags to sets.

use std::rc::Rc;

use crate::eval::{Interpreter, Var};
use crate::value::{Class, Result, Value, meter};

natives! { "clojure.core";
    /// True when `child` equals `parent`, or descends from it by `derive` or as a class. Vectors
    /// are compared item by item. `h` is a hierarchy to use in place of the global one.
    ///
    /// (isa? Long Number) => true
    "isa?" fn(child: &Value, parent: &Value) -> bool {
        is_a(&global()?.get()?, child, parent)?
    } fn(h: &Value, child: &Value, parent: &Value) -> bool {
        is_a(h, child, parent)?
    }
}

pub(super) fn global() -> Result<Rc<Var>> {
    Interpreter::current().var("clojure.core", "global-hierarchy")
}

pub(super) fn is_a(hierarchy: &Value, child: &Value, parent: &Value) -> Result<bool> {
    meter::check()?;
    let derives = |tag: &Value| relatives(hierarchy, "ancestors", tag)?.contains(parent);
    if child.equiv(parent)? || derives(child)? {
        return Ok(true);
    }
    match (child, parent, child.downcast::<Class>()) {
        (_, _, Some(class)) if parent.downcast().is_some_and(|it| class.is_a(it)) => Ok(true),
        (_, _, Some(class)) => any(class.ancestors(), |ancestor| derives(&ancestor.into())),
        (Value::Vector(children), Value::Vector(parents), _) if children.len() == parents.len() => {
            let pairs = children.iter().zip(parents.iter());
            Ok(!any(pairs, |(child, parent)| Ok(!is_a(hierarchy, child, parent)?))?)
        }
        _ => Ok(false),
    }
}

/// The set of the tag's parents or ancestors, or nil.
fn relatives(hierarchy: &Value, relation: &str, tag: &Value) -> Result<Value> {
    hierarchy.get_or(&Value::keyword(relation), Value::Nil)?.get_or(tag, Value::Nil)
}

pub(super) fn any<T>(
    items: impl IntoIterator<Item = T>,
    test: impl FnMut(T) -> Result<bool>,
) -> Result<bool> {
    items.into_iter().map(test).find(|answer| !matches!(answer, Ok(false))).unwrap_or(Ok(false))
}
