//! Lets the library add what the JVM's compiler does beyond the language. A first reading can skip it.

use super::tree::Node;
use super::{Interpreter, Namespace};
use crate::value::{Class, Result, Symbol, Text, Value};

pub(crate) trait Quirks {
    /// Refuses what the JVM would not compile.
    fn check(&self, lisp: &Interpreter, namespace: &Namespace, usage: Usage<'_>) -> Result<()>;

    /// The code for a call, given its `forms` and the plain code for it.
    fn call(
        &self,
        lisp: &Interpreter,
        namespace: &Namespace,
        forms: &[Value],
        call: Node,
    ) -> Result<Node>;

    /// The object that a string literal stands for.
    fn string(&self, lisp: &Interpreter, text: &Text) -> Text;
}

pub(crate) enum Usage<'a> {
    Local(&'a Symbol),
    /// A local of a `let` or a `loop`, with the form and the code for its value.
    LocalValue(&'a Symbol, &'a Value, &'a Node),
    Var(&'a Symbol),
    Definition(&'a Symbol),
    Catch(&'a Class),
}
