//! `eval`, macro expansion and fresh symbols.

use crate::eval::Interpreter;
use crate::index::shapes::SPECIAL_FORMS;
use crate::value::{Value, print};

natives! { "clojure.core";
    /// Evaluates `form` as code. It sees vars, but not the caller's locals.
    ///
    /// (eval '(+ 1 2)) => 3
    "eval" fn(form: &Value) -> Value {
        Interpreter::current().eval(form)?
    }

    /// The expansion of `form` if it is a macro call, and otherwise `form` itself.
    ///
    /// (macroexpand-1 '(when a b)) => (if a (do b))
    "macroexpand-1" fn(form: Value) -> Value {
        Interpreter::current().expand_once(&form)?.unwrap_or(form)
    }

    /// Expands `form` until it is no longer a macro call. Its parts are left as they are.
    ///
    /// (macroexpand '(-> x inc (when y))) => (if (inc x) (do y))
    "macroexpand" fn(form: &Value) -> Value {
        Interpreter::current().expand_fully(form)?
    }

    /// Whether `s` names a special form, which the evaluator itself knows.
    ///
    /// (special-symbol? 'if) => true
    "special-symbol?" fn(s: &Value) -> bool {
        SPECIAL_FORMS.iter().chain(&["deftype*", "reify*"]).any(|name| s.is_symbol(name))
    }

    /// A symbol that no other code uses, for a macro to name a local with.
    "gensym" fn() -> Value {
        Interpreter::current().gensym("G__")
    } fn(prefix: &Value) -> Value {
        Interpreter::current().gensym(&print::to_str(prefix)?)
    }
}
