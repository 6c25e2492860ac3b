//! Short names for what another namespace defines: `refer` and `alias`.

use std::rc::Rc;

use compact_str::CompactString;

use super::{bare_symbol, the_namespace, the_symbol};
use crate::eval::{Interpreter, Meaning, Namespace, Var};
use crate::library::native::option;
use crate::value::error::BadLoad;
use crate::value::{JavaClass, Result, Symbol, Value};

natives! { "clojure.core";
    /// Makes the public vars of a loaded namespace usable here by their bare names. The filters
    /// are :only and :exclude, each with a list of names, and :rename with a map of them.
    "refer" fn(ns_sym: &Symbol; filters) -> () { refer(ns_sym, filters)? }

    /// Lets `alias` stand for a loaded namespace in the current one.
    "alias" fn(alias: &Symbol, namespace_sym: &Value) -> () {
        add_alias(alias, the_namespace(namespace_sym)?)?
    }
}

pub(crate) fn add_alias(alias: &Symbol, target: Rc<Namespace>) -> Result<()> {
    let here = Interpreter::current().current_namespace()?;
    let taken =
        here.aliases.borrow().get(alias.name()).filter(|old| old.name != target.name).cloned();
    if let Some(old) = taken {
        let message = format!(
            "Alias {alias} already exists in namespace {}, aliasing {}",
            here.name, old.name
        );
        return Err(
            BadLoad::AliasTaken(alias.clone()).throw(JavaClass::IllegalStateException, message)
        );
    }
    here.aliases.borrow_mut().insert(alias.name().into(), target);
    Ok(())
}

pub(crate) fn refer(name: &Symbol, filters: &[Value]) -> Result<()> {
    let lisp = Interpreter::current();
    let here = lisp.current_namespace()?;
    let source = lisp.find_namespace(name.name());
    let source =
        source.ok_or_else(|| JavaClass::Exception.throw(format!("No namespace: {name}")))?;
    let referred = referred_vars(&source, filters)?;
    here.mappings.borrow_mut().reserve(referred.len());
    referred.iter().for_each(|(name, var)| refer_var(&lisp, &here, name, var));
    Ok(())
}

/// The vars of `source` that the filters of `refer` let through, each with the name that it gets.
pub(crate) fn referred_vars(
    source: &Namespace,
    filters: &[Value],
) -> Result<Vec<(CompactString, Rc<Var>)>> {
    let (excluded, renamed) = (option(filters, "exclude").into_vec()?, option(filters, "rename"));
    let mut vars = chosen_vars(source, filters)?;
    vars.retain(|var| !excluded.iter().any(|excluded| excluded.is_symbol(var.name.name())));
    let named = |var: Rc<Var>| {
        let name = var.name.name();
        let new_name = if renamed.is_nil() { None } else { renamed.get(&bare_symbol(name))? };
        let name =
            new_name.as_ref().map_or(Ok(name), |symbol| the_symbol(symbol).map(Symbol::name))?;
        Ok((name.into(), Rc::clone(&var)))
    };
    vars.into_iter().map(named).collect()
}

/// What :refer or :only lists, unless the filters ask for all names.
pub(crate) fn listed_names(filters: &[Value]) -> Option<Value> {
    let listed =
        ["refer", "only"].map(|key| option(filters, key)).into_iter().find(Value::is_truthy);
    listed.filter(|it| !matches!(it, Value::Keyword(keyword) if keyword.name() == "all"))
}

/// The vars that :refer or :only lists, or else all the public ones.
fn chosen_vars(source: &Namespace, filters: &[Value]) -> Result<Vec<Rc<Var>>> {
    let Some(listed) = listed_names(filters) else {
        return Ok(source.own_vars().into_iter().filter(|var| !var.is_private.get()).collect());
    };
    if !listed.is_sequential() {
        let message = ":only/:refer value must be a sequential collection of symbols";
        return Err(BadLoad::ReferList.throw(JavaClass::Exception, message));
    }
    listed.into_vec()?.iter().map(|name| public_var(source, the_symbol(name)?.name())).collect()
}

fn public_var(source: &Namespace, name: &str) -> Result<Rc<Var>> {
    let (home, name) = (source.name.clone(), name.to_owned());
    let (message, mistake) = match source.own_var(&name) {
        Some(var) if !var.is_private.get() => return Ok(var),
        Some(_) => (format!("{name} is not public"), BadLoad::Private { home, name }),
        None => (format!("{name} does not exist"), BadLoad::Undefined { home, name }),
    };
    Err(mistake.throw(JavaClass::IllegalAccessError, message))
}

/// A var that is defined here keeps its name. One that was only referred gives way.
fn refer_var(lisp: &Interpreter, here: &Namespace, name: &str, var: &Rc<Var>) {
    let warning = match here.get(name) {
        Some(Meaning::Var(old)) if Rc::ptr_eq(&old, var) => return,
        Some(Meaning::Var(old)) if old.namespace() == here.name => {
            if var.namespace() == lisp.core.name {
                return;
            }
            format!(
                "REJECTED: attempt to replace interned var #'{} with #'{} in {}, you must ns-unmap first\n",
                old.name, var.name, here.name
            )
        }
        old => {
            here.map(name, Meaning::Var(Rc::clone(var)));
            let Some(Meaning::Var(old)) = old.filter(|_| !lisp.is_loading_builtin.get()) else {
                return;
            };
            format!(
                "WARNING: {name} already refers to: #'{} in namespace: {}, being replaced by: #'{}\n",
                old.name, here.name, var.name
            )
        }
    };
    lisp.warn_in_lisp(warning);
}
