//! `require` and `use`: which libraries to load, and how to name them afterwards.

use std::cell::RefCell;
use std::collections::BTreeSet;

use super::{bare_symbol, classpath, refer, the_symbol};
use crate::eval::Interpreter;
use crate::library::native::option;
use crate::value::{Exception, JavaClass, Result, Set, Symbol, Thrown, Value, print};

const FLAGS: &[&str] = &["as", "refer", "reload", "reload-all", "require", "use", "verbose"];

/// The names of the libraries that `require` need not load again.
#[derive(Default)]
pub(super) struct Loaded(pub(super) RefCell<BTreeSet<String>>);

natives! { "clojure.core";
    /// Loads each library, unless it has been loaded: one that is built in, or else the file on the
    /// classpath that its name leads to, as my.queens-lib leads to my/queens_lib.clj. In a vector,
    /// the name may be followed by :as and an alias, and by :refer and a vector of names or :all.
    /// The flags :reload and :reload-all load it anew.
    ///
    /// (require '[clojure.string :as string]) => nil
    "require" fn(; args) -> () { load_libraries(args, false)? }

    /// Like `require`, and then makes all the public names of each library usable bare. In a vector,
    /// the name may be followed by the filters of `refer`.
    "use" fn(; args) -> () { load_libraries(args, true)? }

    /// The sorted set of the names of the libraries that have been loaded.
    "loaded-libs" fn() -> Set {
        let mut names = Set::sorted(Value::Nil);
        for name in Interpreter::current().state::<Loaded>().0.borrow().clone() {
            names.insert(bare_symbol(&name))?;
        }
        names
    }
}

fn load_libraries(args: &[Value], refer_all: bool) -> Result<()> {
    let mut flags = Vec::new();
    let mut specs = Vec::new();
    for arg in args {
        match arg {
            Value::Keyword(flag) if FLAGS.contains(&flag.name()) => {
                flags.extend([arg.clone(), Value::True])
            }
            Value::Keyword(flag) => {
                return Err(malformed(
                    JavaClass::Exception,
                    format!("Unsupported option(s) supplied: {flag}"),
                ));
            }
            _ => specs.push(arg),
        }
    }
    if specs.is_empty() {
        return Err(malformed(JavaClass::Exception, "Nothing specified to load".into()));
    }
    if refer_all {
        flags.extend([Value::keyword("use"), Value::True]);
    }
    specs.into_iter().try_for_each(|spec| load_spec(spec, &flags))
}

/// A spec is a name, a vector of a name and options, or a prefix followed by such specs.
fn load_spec(spec: &Value, flags: &[Value]) -> Result<()> {
    if let Some((name, options)) = name_and_options(spec)? {
        return load_library(&name, &[&options, flags].concat());
    }
    let not_a_spec = || {
        malformed(
            JavaClass::IllegalArgumentException,
            format!("{} does not name a library", print::brief(spec)),
        )
    };
    let items = if spec.is_sequential() { spec.to_vec()? } else { Vec::new() };
    let [Value::Symbol(prefix), members @ ..] = &items[..] else { return Err(not_a_spec()) };
    for member in members {
        let (name, options) = name_and_options(member)?.ok_or_else(not_a_spec)?;
        if name.name().contains('.') {
            let message = format!(
                "Found lib name '{name}' containing period with prefix '{prefix}'. \
                 lib names inside prefix lists must not contain periods"
            );
            return Err(malformed(JavaClass::Exception, message));
        }
        load_library(&Symbol::new(None, &format!("{prefix}.{name}")), &[&options, flags].concat())?;
    }
    Ok(())
}

fn name_and_options(spec: &Value) -> Result<Option<(Symbol, Vec<Value>)>> {
    Ok(match spec {
        Value::Symbol(name) => Some((name.clone(), Vec::new())),
        Value::Vector(_) => match &spec.to_vec()?[..] {
            [Value::Symbol(name), options @ ..]
                if options.len() % 2 == 0
                    && matches!(options.first(), None | Some(Value::Keyword(_))) =>
            {
                Some((name.clone(), options.to_vec()))
            }
            _ => None,
        },
        _ => None,
    })
}

fn malformed(class: JavaClass, message: String) -> Thrown {
    Exception::new(class, message)
        .with_hint(
            "write (require '[clojure.string :as str]), or inside `ns`, \
             with no quote, (:require [clojure.string :as str]).",
        )
        .throw()
}

fn load_library(name: &Symbol, options: &[Value]) -> Result<()> {
    let lisp = Interpreter::current();
    let has = |key| option(options, key).is_truthy();
    let needs_namespace = has("as") || has("use");
    let is_loaded = lisp.state::<Loaded>().0.borrow().contains(name.name());
    if has("reload-all") {
        reload_with_dependencies(&lisp, name.name(), needs_namespace)?;
    } else if has("reload") || !is_loaded && (needs_namespace || !has("as-alias")) {
        load_once(&lisp, name.name(), needs_namespace)?;
    }
    if needs_namespace && lisp.find_namespace(name.name()).is_none() {
        return Err(JavaClass::Exception.throw(format!("namespace '{name}' not found")));
    }
    for alias in [option(options, "as"), option(options, "as-alias")]
        .iter()
        .filter(|alias| alias.is_truthy())
    {
        refer::add_alias(the_symbol(alias)?, lisp.namespace(name.name()))?;
    }
    if has("use") || has("refer") { refer::refer(name, options) } else { Ok(()) }
}

fn reload_with_dependencies(lisp: &Interpreter, name: &str, needs_namespace: bool) -> Result<()> {
    let loaded = lisp.state::<Loaded>();
    let mut before = loaded.0.take();
    let result = load_once(lisp, name, needs_namespace);
    loaded.0.borrow_mut().append(&mut before);
    result
}

fn load_once(lisp: &Interpreter, name: &str, needs_namespace: bool) -> Result<()> {
    let loaded = lisp.state::<Loaded>();
    let existed = lisp.namespaces.borrow().contains_key(name);
    // A library that failed half-way must not look loaded to the next `require`.
    let forget = |_: &Thrown| {
        if !existed {
            lisp.namespaces.borrow_mut().remove(name);
            loaded.0.borrow_mut().remove(name);
        }
    };
    classpath::load_library(lisp, name).inspect_err(forget)?;
    if needs_namespace && lisp.find_namespace(name).is_none() {
        let path = classpath::path_of(name);
        return Err(Exception::new(
            JavaClass::Exception,
            format!("namespace '{name}' not found after loading '/{path}'"),
        )
        .with_hint(format!("start {path}.clj with (ns {name})."))
        .throw());
    }
    loaded.0.borrow_mut().insert(name.to_owned());
    Ok(())
}
