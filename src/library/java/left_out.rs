//! What only a JVM has.

use crate::eval::Interpreter;
use crate::library::namespaces::elsewhere::holder_of;
use crate::value::error::Lack;
use crate::value::{JavaClass, Thrown};

/// Whether the JVM would know a class by this short name, though falken does not.
pub(crate) fn is_always_imported(name: &str) -> bool {
    JavaClass::default_import(name).is_some_and(|full| JavaClass::named(&full).is_none())
}

natives! { "falken.internal";
    /// Fails for want of `what`, which only a JVM has. Any other arguments count for nothing.
    "lacking" fn(what: &str; _args) -> () {
        let message = format!("falken has no {what}");
        Err(Lack::Feature(what.into()).throw(JavaClass::UnsupportedOperationException, message))?
    }
}

/// The error for a full name that is no class.
pub(super) fn no_class(name: &str) -> Thrown {
    let file = format!("{}.class", name.replace('.', "/"));
    let lack = match holder_of(&Interpreter::current(), &file) {
        Some(holder) => Lack::CompiledClass(name.into(), holder),
        None => Lack::Class(name.into()),
    };
    lack.throw(JavaClass::ClassNotFoundException, name)
}
