//! The values of vars: their roots, and their dynamic bindings.

use std::rc::Rc;

use super::the_var;
use crate::eval::{Interpreter, Var};
use crate::value::{Expected, Map, Result, Value};

natives! { "clojure.core";
    /// True when `v` is a var.
    ///
    /// (var? #'inc) => true
    "var?" fn(v: &Value) -> bool { v.downcast::<Var>().is_some() }

    /// The value of the var `x`.
    "var-get" fn(x: &Value) -> Value { the_var(x)?.get()? }

    /// Changes the value that `binding` or `with-local-vars` gave the var `x`, and gives `val`.
    "var-set" fn(x: &Value, val: Value) -> Value {
        the_var(x)?.set(val.clone())?;
        val
    }

    /// True when each of the vars has a value.
    "bound?" fn(; vars) -> bool { all(vars, |var| var.has_root() || var.binding().is_some())? }

    /// True when each of the vars has a value from `binding`, so that `set!` can change it.
    "thread-bound?" fn(; vars) -> bool { all(vars, |var| var.binding().is_some())? }

    /// Sets the var `v`, for everyone, to (f its-value args...), and gives that.
    "alter-var-root" fn(v: &Value, f: &Value; args) -> Value {
        let var = the_var(v)?;
        let value = f.call(&mut [&[var.root()?], &*args].concat())?;
        var.change_root(value.clone())?;
        value
    }

    /// Calls `func` with the vars that are the keys of the map set to its values, and then puts the
    /// old values back.
    "with-redefs-fn" fn(binding_map: &Value, func: &Value) -> Value {
        let new = vars_and_values(binding_map)?;
        let old = new.iter().map(|(var, _)| Ok((Rc::clone(var), var.root()?))).collect::<Result<_>>()?;
        let set_all = |values: Vec<(Rc<Var>, Value)>| {
            values.into_iter().try_for_each(|(var, value)| var.change_root(value))
        };
        let result = set_all(new).and_then(|()| func.call(&mut [])).map_err(|thrown| thrown.catch());
        set_all(old)?;
        result.map_err(|exception| exception.rethrow())?
    }

    /// Binds the dynamic vars that are the keys of the map to its values, until the matching
    /// `pop-thread-bindings`. Prefer `binding`.
    "push-thread-bindings" fn(bindings: &Value) -> () {
        Interpreter::current().push_bindings(vars_and_values(bindings)?)?
    }

    /// Undoes the last `push-thread-bindings`.
    "pop-thread-bindings" fn() -> () { Interpreter::current().pop_bindings()? }

    /// A map from each var that has a dynamic binding to its value.
    "get-thread-bindings" fn() -> Map {
        let bindings = Interpreter::current().bindings.borrow().clone();
        let mut map = Map::hashed();
        for (var, place) in bindings.places().iter().filter(|(var, _)| !var.is_sealed.get()) {
            let value = place.borrow().clone();
            map.insert(Rc::clone(var).into(), value)?;
        }
        map
    }

    /// Calls `f` on the arguments, with the dynamic vars that are the keys of the map bound to its
    /// values.
    "with-bindings*" fn(binding_map: &Value, f: &Value; args) -> Value {
        Interpreter::current().with_bindings(vars_and_values(binding_map)?, || f.call(args))?
    }
}

fn all(vars: &[Value], test: fn(&Var) -> bool) -> Result<bool> {
    vars.iter().try_fold(true, |so_far, var| Ok(so_far && test(&*the_var(var)?)))
}

fn vars_and_values(map: &Value) -> Result<Vec<(Rc<Var>, Value)>> {
    match map {
        Value::Map(map) => {
            map.iter().map(|(var, value)| Ok((the_var(var)?, value.clone()))).collect()
        }
        Value::Nil => Ok(Vec::new()),
        other => Err(other.is_not(Expected::Map)),
    }
}
