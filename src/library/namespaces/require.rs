//! `require` and `use`: which libraries to load, and how to name them afterwards.

use std::cell::RefCell;
use std::collections::BTreeSet;

use super::{bare_symbol, classpath, refer, the_symbol};
use crate::eval::Interpreter;
use crate::library::native::option;
use crate::value::error::BadLoad;
use crate::value::{JavaClass, Result, Set, Symbol, Thrown, Value, print};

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
    "require" fn(; args) -> () { requests(args, false)?.iter().try_for_each(Request::fulfil)? }

    /// Like `require`, and then makes all the public names of each library usable bare. In a vector,
    /// the name may be followed by the filters of `refer`.
    "use" fn(; args) -> () { requests(args, true)?.iter().try_for_each(Request::fulfil)? }

    /// The sorted set of the names of the libraries that have been loaded.
    "loaded-libs" fn() -> Set {
        let mut names = Set::sorted(Value::Nil);
        for name in Interpreter::current().state::<Loaded>().0.borrow().clone() {
            names.insert(bare_symbol(&name))?;
        }
        names
    }
}

/// One library that is asked for, and how.
pub(crate) struct Request {
    pub(crate) name: Symbol,
    pub(crate) options: Vec<Value>,
}

/// What the arguments of `require` or, with `refer_all`, of `use` ask for.
pub(crate) fn requests(args: &[Value], refer_all: bool) -> Result<Vec<Request>> {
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
    let mut requests = Vec::new();
    specs.into_iter().try_for_each(|spec| add_spec(spec, &flags, &mut requests))?;
    Ok(requests)
}

/// A spec is a name, a vector of a name and options, or a prefix followed by such specs.
fn add_spec(spec: &Value, flags: &[Value], requests: &mut Vec<Request>) -> Result<()> {
    if let Some((name, options)) = name_and_options(spec)? {
        requests.push(Request { name, options: [&options, flags].concat() });
        return Ok(());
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
        let name = Symbol::new(None, &format!("{prefix}.{name}"));
        requests.push(Request { name, options: [&options, flags].concat() });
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
    BadLoad::LibrarySpec.throw(class, message)
}

impl Request {
    pub(crate) fn has(&self, key: &str) -> bool {
        option(&self.options, key).is_truthy()
    }

    /// Whether it wants the library's code, and not only a short name for it.
    pub(crate) fn wants_code(&self) -> bool {
        self.has("as") || self.has("use") || !self.has("as-alias")
    }

    pub(crate) fn wants_names(&self) -> bool {
        self.has("use") || self.has("refer")
    }

    pub(crate) fn aliases(&self) -> Result<Vec<Symbol>> {
        let given = ["as", "as-alias"].map(|key| option(&self.options, key));
        given.iter().filter(|it| it.is_truthy()).map(|it| the_symbol(it).cloned()).collect()
    }

    /// Loads the library, and names it and its vars in the current namespace.
    pub(crate) fn fulfil(&self) -> Result<()> {
        let (lisp, name) = (Interpreter::current(), self.name.name());
        let needs_namespace = self.has("as") || self.has("use");
        if self.has("reload-all") {
            reload_with_dependencies(&lisp, name, needs_namespace)?;
        } else if self.has("reload") || !is_loaded(&lisp, name) && self.wants_code() {
            load_once(&lisp, name, needs_namespace)?;
        }
        if needs_namespace && lisp.find_namespace(name).is_none() {
            return Err(JavaClass::Exception.throw(format!("namespace '{name}' not found")));
        }
        for alias in self.aliases()? {
            refer::add_alias(&alias, lisp.namespace(name))?;
        }
        if self.wants_names() { refer::refer(&self.name, &self.options) } else { Ok(()) }
    }
}

/// Removes the namespace, so that the next `require` loads it anew.
pub(crate) fn forget(lisp: &Interpreter, name: &str) {
    let removed = lisp.namespaces.borrow_mut().remove(name);
    lisp.state::<Loaded>().0.borrow_mut().remove(name);
    drop(removed);
}

pub(crate) fn is_loaded(lisp: &Interpreter, name: &str) -> bool {
    lisp.state::<Loaded>().0.borrow().contains(name)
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
    let undo = |_: &Thrown| {
        if !existed {
            forget(lisp, name);
        }
    };
    classpath::load_library(lisp, name).inspect_err(undo)?;
    if needs_namespace && lisp.find_namespace(name).is_none() {
        let path = classpath::path_of(name);
        let message = format!("namespace '{name}' not found after loading '/{path}'");
        return Err(
            BadLoad::Undeclared { name: name.into(), path }.throw(JavaClass::Exception, message)
        );
    }
    loaded.0.borrow_mut().insert(name.to_owned());
    // Few programs look at this var, and it is kept up only once one has.
    if let Some(names) = lisp.core.own_var("*loaded-libs*").and_then(|var| var.if_loaded()) {
        let add = [
            Value::symbol("clojure.core/alter"),
            Value::quoted(names),
            Value::symbol("clojure.core/conj"),
        ];
        let add = Value::list(add.into_iter().chain([Value::quoted(bare_symbol(name))]));
        lisp.eval(&Value::list([Value::symbol("clojure.core/dosync"), add]))?;
    }
    Ok(())
}
