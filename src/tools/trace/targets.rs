//! Which functions can be traced, and which one a name means.

use std::rc::Rc;

use crate::eval::{Interpreter, Meaning, Var};
use crate::tools::errors::refusal;
use crate::value::{JavaClass, Result, Symbol, print};

/// A hint names no more functions than this.
const MAX_NAMED: usize = 12;

/// Every function that the learner has defined, in the order of their definitions.
pub(crate) fn own_functions(lisp: &Interpreter) -> Vec<Rc<Var>> {
    let namespaces: Vec<_> = lisp.namespaces.borrow().values().cloned().collect();
    let mut vars: Vec<_> = namespaces.iter().flat_map(|namespace| namespace.own_vars()).collect();
    vars.retain(|var| is_own(var) && is_function(var));
    vars.sort_by_cached_key(|var| {
        let span = var.defined_at.borrow();
        span.as_ref().map(|span| (span.file().name().to_owned(), span.line(), span.column()))
    });
    vars
}

/// The var that `name` means here or, failing that, the learner's function of that name anywhere.
pub(crate) fn var_named(lisp: &Interpreter, name: &Symbol) -> Result<Rc<Var>> {
    let resolved = match lisp.resolve(&*lisp.current_namespace()?, name) {
        Ok(Meaning::Var(var) | Meaning::Offered(var)) if is_own(&var) => return Ok(var),
        Ok(Meaning::Var(var) | Meaning::Offered(var)) => Some(var),
        _ => None,
    };
    let functions = own_functions(lisp);
    let elsewhere = functions.iter().find(|var| var.name.name() == name.to_string()).cloned();
    elsewhere.or(resolved).ok_or_else(|| {
        let known: Vec<&str> = functions.iter().map(|var| var.name.name()).collect();
        let hint = match known.len() {
            0 => "define it, or load its file, first.".into(),
            1..=MAX_NAMED => format!("yours are {}.", known.join(", ")),
            _ => format!("yours include {}.", known[..MAX_NAMED].join(", ")),
        };
        refusal(format!("there is no function called `{name}` to trace"), hint)
    })
}

fn is_own(var: &Var) -> bool {
    var.builtin.get().is_none() && var.defined_at.borrow().is_some()
}

pub(super) fn is_function(var: &Var) -> bool {
    !var.is_macro.get() && var.if_loaded().is_some_and(|root| root.is_instance(JavaClass::Fn))
}

pub(super) fn check_traceable(var: &Var) -> Result<()> {
    let name = var.name.name();
    let (sentence, hint) = if !is_own(var) {
        (format!("`{name}` is built in"), "trace a function of your own that calls it.")
    } else if var.is_macro.get() {
        (format!("`{name}` is a macro"), "`macroexpand-1` shows what a macro does.")
    } else if !is_function(var) {
        (format!("`{name}` is {}", print::brief(&var.root()?)), "name a function made by `defn`.")
    } else {
        return Ok(());
    };
    Err(refusal(format!("{sentence}, and only your own functions can be traced"), hint))
}
