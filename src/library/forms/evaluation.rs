//! `eval`, macro expansion and fresh symbols.

use crate::eval::Interpreter;
use crate::value::{Value, print};

natives! { "clojure.core";
    /// Evaluates `form` as code. It sees vars, but not the caller's locals.
    ///
    /// (eval '(+ 1 2)) => 3
    "eval" fn(form: &Value) -> Value {
        Interpreter::current().eval(form)?
    }

    /// A symbol that no other code uses, for a macro to name a local with.
    "gensym" fn() -> Value {
        Interpreter::current().gensym("G__")
    } fn(prefix: &Value) -> Value {
        Interpreter::current().gensym(&print::to_str(prefix)?)
    }
}
