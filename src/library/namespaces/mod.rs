//! Vars, namespaces, and reading and loading code.

pub(crate) mod classpath;
pub(super) mod elsewhere;
mod internal;
pub(crate) mod literals;
mod mappings;
pub(super) mod reading;
pub(crate) mod refer;
pub(crate) mod require;
mod vars;

use std::rc::Rc;

use crate::eval::{Interpreter, Namespace, Part, Var};
use crate::value::error::BadLoad;
use crate::value::{Expected, JavaClass, Result, Symbol, Value};

pub(super) const PARTS: &[Part] = &[
    classpath::NATIVES,
    internal::NATIVES,
    mappings::NATIVES,
    reading::NATIVES,
    refer::NATIVES,
    require::NATIVES,
    vars::NATIVES,
    Part::Lisp("clojure.core", include_str!("core.clj")),
    Part::Lisp("clojure.core", include_str!("settings.clj")),
];

/// The namespace that `value` is, or names.
fn the_namespace(value: &Value) -> Result<Rc<Namespace>> {
    if let Some(namespace) = value.downcast_rc() {
        return Ok(namespace);
    }
    let name = the_symbol(value)?;
    Interpreter::current().find_namespace(name.name()).ok_or_else(|| {
        BadLoad::NotLoaded(name.clone())
            .throw(JavaClass::Exception, format!("No namespace: {name} found"))
    })
}

fn the_symbol(value: &Value) -> Result<&Symbol> {
    value.as_symbol().ok_or_else(|| value.is_not(Expected::Symbol))
}

fn the_var(value: &Value) -> Result<Rc<Var>> {
    value.downcast_rc().ok_or_else(|| value.is_not(Expected::Var))
}

fn bare_symbol(name: &str) -> Value {
    Symbol::new(None, name).into()
}
