//! Making and finding namespaces, and the names in them.

use std::rc::Rc;

use super::{bare_symbol, the_namespace};
use crate::eval::{Interpreter, Meaning, Namespace, Var};
use crate::value::{Class, JavaClass, Map, Result, Symbol, Value};

natives! { "clojure.core";
    /// Switches to the namespace `name`, making an empty one if there is none.
    "in-ns" fn(name: &Symbol) -> Value {
        let lisp = Interpreter::current();
        let namespace = Value::from(lisp.claim_namespace(name.name()));
        lisp.ns_var.set(namespace.clone())?;
        namespace
    }

    /// The namespace named `sym`, made empty if there is none.
    "create-ns" fn(sym: &Symbol) -> Rc<Namespace> { Interpreter::current().namespace(sym.name()) }

    /// The namespace named `sym`, or nil.
    "find-ns" fn(sym: &Symbol) -> Option<Rc<Namespace>> {
        Interpreter::current().find_namespace(&sym.to_string())
    }

    /// Forgets the namespace named `sym`, and gives it, or nil if there was none.
    "remove-ns" fn(sym: &Symbol) -> Option<Rc<Namespace>> {
        if sym.name() == "clojure.core" {
            return Err(JavaClass::IllegalArgumentException.throw("Cannot remove clojure namespace"));
        }
        Interpreter::current().namespaces.borrow_mut().remove(sym.name())
    }

    /// All the namespaces.
    "all-ns" fn() -> Value {
        let lisp = Interpreter::current();
        lisp.install_preloaded();
        let mut all: Vec<_> = lisp.namespaces.borrow().values().cloned().collect();
        all.sort_by(|one, other| one.name.cmp(&other.name));
        Value::vector(all.into_iter().map(Value::from)).seq()?
    }

    /// The namespace that `x` is, or names. It is an error if there is none.
    "the-ns" fn(x: &Value) -> Rc<Namespace> { the_namespace(x)? }

    /// The name of a namespace, as a symbol.
    ///
    /// (ns-name (the-ns 'clojure.core)) => clojure.core
    "ns-name" fn(ns: &Value) -> Value { bare_symbol(&the_namespace(ns)?.name) }

    /// A map from every name in a namespace to its var or class.
    "ns-map" fn(ns: &Value) -> Map { names(ns, |_| true)? }

    /// A map from names to the vars that are defined in a namespace.
    "ns-interns" fn(ns: &Value) -> Map { names(ns, |entry| matches!(entry, Entry::Own(_)))? }

    /// A map from names to the public vars that are defined in a namespace.
    "ns-publics" fn(ns: &Value) -> Map {
        names(ns, |entry| matches!(entry, Entry::Own(var) if !var.is_private.get()))?
    }

    /// A map from names to the vars that a namespace takes from others.
    "ns-refers" fn(ns: &Value) -> Map { names(ns, |entry| matches!(entry, Entry::Referred))? }

    /// A map from short names to the classes that a namespace has imported.
    "ns-imports" fn(ns: &Value) -> Map { names(ns, |entry| matches!(entry, Entry::Imported))? }

    /// A map from the aliases in a namespace to the namespaces that they stand for.
    "ns-aliases" fn(ns: &Value) -> Map {
        let aliases = the_namespace(ns)?.aliases.borrow().clone();
        let mut map = Map::default();
        for (alias, namespace) in aliases {
            map.insert(bare_symbol(&alias), namespace.into())?;
        }
        map
    }

    /// Takes the name `sym` out of a namespace.
    "ns-unmap" fn(ns: &Value, sym: &Symbol) -> () {
        let name = unqualified(sym, "unintern")?;
        let removed = the_namespace(ns)?.mappings.borrow_mut().remove(name);
        drop(removed)
    }

    /// Takes the alias `sym` out of a namespace.
    "ns-unalias" fn(ns: &Value, sym: &Symbol) -> () {
        let removed = the_namespace(ns)?.aliases.borrow_mut().remove(sym.name());
        drop(removed)
    }

    /// The var or class that `sym` names in a namespace, or nil. A key of the map `env` is a local,
    /// and gives nil too.
    "ns-resolve" fn(ns: &Value, sym: &Symbol) -> Value {
        resolve(&*the_namespace(ns)?, &Value::Nil, sym)?
    }
                 fn(ns: &Value, env: &Value, sym: &Symbol) -> Value {
                     resolve(&*the_namespace(ns)?, env, sym)?
                 }

    /// The var or class that `sym` names in the current namespace, or nil. A key of the map `env` is
    /// a local, and gives nil too.
    ///
    /// (resolve 'inc) => #'clojure.core/inc
    "resolve" fn(sym: &Symbol) -> Value {
        resolve(&*Interpreter::current().current_namespace()?, &Value::Nil, sym)?
    }
              fn(env: &Value, sym: &Symbol) -> Value {
                  resolve(&*Interpreter::current().current_namespace()?, env, sym)?
              }

    /// The var that the symbol names, with its namespace in full, or nil.
    "find-var" fn(sym: &Symbol) -> Option<Rc<Var>> {
        let refuse = |message: String| JavaClass::IllegalArgumentException.throw(message);
        let home = sym.namespace().ok_or_else(|| refuse("Symbol must be namespace-qualified".into()))?;
        let namespace = Interpreter::current().find_namespace(home);
        namespace.ok_or_else(|| refuse(format!("No such namespace: {home}")))?.own_var(sym.name())
    }

    /// The var `name` of a namespace, made if there is none, and set to `val` if that is given. It
    /// takes the symbol's metadata.
    "intern" fn(ns: &Value, name: &Symbol) -> Rc<Var> { intern(ns, name)? }
             fn(ns: &Value, name: &Symbol, val: Value) -> Rc<Var> {
                 let var = intern(ns, name)?;
                 var.change_root(val)?;
                 var
             }
}

/// How a name came to be in a namespace.
enum Entry<'a> {
    Own(&'a Var),
    Referred,
    Imported,
}

/// The chosen names of a namespace. The map is hashed whatever its size, since the JVM's order
/// decides the order in which tests run.
fn names(namespace: &Value, choose: fn(Entry) -> bool) -> Result<Map> {
    let namespace = the_namespace(namespace)?;
    let mut map = Map::hashed();
    for &class in JavaClass::ALL.iter().filter(|_| choose(Entry::Imported)) {
        let class = Class::from(class);
        if JavaClass::imported_by_default(class.simple_name())
            .is_some_and(|found| found.name() == class.name())
        {
            map.insert(bare_symbol(class.simple_name()), Meaning::Class(class).into())?;
        }
    }
    let mappings = namespace.mappings.borrow().clone();
    for (name, meaning) in mappings {
        let entry = match &meaning {
            Meaning::Var(var) if var.namespace() == namespace.name => Entry::Own(var),
            Meaning::Var(_) | Meaning::Offered(_) => Entry::Referred,
            Meaning::Class(_) => Entry::Imported,
        };
        if choose(entry) {
            map.insert(bare_symbol(&name), meaning.into())?;
        }
    }
    Ok(map)
}

fn resolve(namespace: &Namespace, locals: &Value, symbol: &Symbol) -> Result<Value> {
    if locals.contains(&symbol.clone().into())? {
        return Ok(Value::Nil);
    }
    Ok(Interpreter::current().resolve_as_value(namespace, symbol).into())
}

fn intern(namespace: &Value, name: &Symbol) -> Result<Rc<Var>> {
    let var =
        Interpreter::current().intern(&*the_namespace(namespace)?, unqualified(name, "intern")?);
    if let Value::Map(meta) = name.notes().meta() {
        var.set_meta(meta);
    }
    Ok(var)
}

fn unqualified<'a>(symbol: &'a Symbol, action: &str) -> Result<&'a str> {
    match symbol.namespace() {
        None => Ok(symbol.name()),
        Some(_) => Err(JavaClass::IllegalArgumentException
            .throw(format!("Can't {action} namespace-qualified symbol"))),
    }
}
