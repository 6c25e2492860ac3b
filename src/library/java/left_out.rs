//! What only a JVM has.

use crate::eval::Interpreter;
use crate::library::namespaces::elsewhere::holder_of;
use crate::value::error::Lack;
use crate::value::{Class, JavaClass, Thrown};

/// A line for each built-in class: its name, and then all the static members that it has on the JVM.
/// After a slash come the numbers of arguments. `tools/jvm_statics.clj` writes it.
const JVM_STATICS: &str = include_str!("jvm_statics.txt");

/// Whether the JVM would know a class by this short name, though falken does not.
pub(crate) fn is_always_imported(name: &str) -> bool {
    JavaClass::default_import(name).is_some_and(|full| JavaClass::named(&full).is_none())
}

/// The numbers of arguments that the JVM's static member takes, if there is one. A field takes none.
pub(super) fn arities_on_jvm(class: &Class, name: &str) -> Option<Vec<usize>> {
    let members =
        JVM_STATICS.lines().find_map(|line| line.strip_prefix(class.name())?.strip_prefix(' '))?;
    let mut members =
        members.split(' ').map(|member| member.split_once('/').unwrap_or((member, "")));
    let (_, counts) = members.find(|(own, _)| *own == name)?;
    Some(counts.split(',').filter_map(|count| count.parse().ok()).collect())
}

natives! { "falken.internal";
    /// Fails for want of `what`, which only a JVM has. Any other arguments count for nothing.
    "lacking" fn(what: &str; _args) -> () { Err(lacking(what))? }
}

pub(super) fn lacking(what: &str) -> Thrown {
    let message = format!("falken has no {what}");
    Lack::Feature(what.into()).throw(JavaClass::UnsupportedOperationException, message)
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
