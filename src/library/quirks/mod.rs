//! What the JVM's compiler does beyond the language, so that a program that works here works there.

mod boxing;
mod refusals;
mod unboxed;

use crate::eval::quirks::{Quirks, Usage};
use crate::eval::tree::Node;
use crate::eval::{Interpreter, Namespace, Part};
use crate::value::{Result, Text, Value};

pub(super) const PARTS: &[Part] = &[Part::Quirks(&Jvm), boxing::NATIVES];

struct Jvm;

impl Quirks for Jvm {
    fn check(&self, lisp: &Interpreter, namespace: &Namespace, usage: Usage<'_>) -> Result<()> {
        match usage {
            Usage::Local(name) => refusals::check_local_name(name),
            Usage::LocalValue(name, form, value) => refusals::check_hint(name, form, value),
            Usage::Var(name) => refusals::check_var_name(name),
            Usage::Definition(name) => refusals::check_not_a_class(lisp, namespace, name),
            Usage::Catch(class) => refusals::check_catchable(class),
        }
    }

    fn call(
        &self,
        lisp: &Interpreter,
        namespace: &Namespace,
        forms: &[Value],
        call: Node,
    ) -> Result<Node> {
        refusals::check_call(lisp, namespace, forms, &call)?;
        unboxed::rewrite(lisp, call)
    }

    fn string(&self, lisp: &Interpreter, text: &Text) -> Text {
        lisp.state::<unboxed::Literals>().share(text)
    }
}
