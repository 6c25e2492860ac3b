//! Completes a name, and finds what is known about one. Neither runs the learner's code.

use std::rc::Rc;

use crate::eval::{Interpreter, Meaning, Namespace, Part, Var};
use crate::index::shapes::everyday_special_forms;
use crate::library::java;
use crate::value::print::{Printer, Settings};
use crate::value::{JavaClass, Keyword, Map, Result, Symbol, Value};

/// The most arglists of a function, and parameters of an arglist, that are shown.
const MAX_SHOWN: u8 = 24;

pub(crate) struct Completion {
    pub(crate) text: String,
    /// What it names, in nREPL's words.
    pub(crate) kind: &'static str,
    /// A var's namespace.
    pub(crate) home: Option<String>,
}

impl Completion {
    fn new(text: &str, kind: &'static str) -> Completion {
        Completion { text: text.to_owned(), kind, home: None }
    }

    fn of_var(text: String, var: &Var) -> Completion {
        Completion { text, kind: kind_of(var), home: Some(var.namespace().to_owned()) }
    }
}

fn kind_of(var: &Var) -> &'static str {
    match var.if_loaded() {
        _ if var.is_macro.get() => "macro",
        Some(Value::Native(_) | Value::Closure(_)) => "function",
        None if var.builtin.get().is_some() && !var.is_dynamic.get() => "function",
        _ => "var",
    }
}

/// The names in `here` that start with `prefix`, in order.
pub(crate) fn complete(lisp: &Interpreter, here: &Namespace, prefix: &str) -> Vec<Completion> {
    let mut found = match prefix.split_once('/') {
        Some((owner, _)) if !owner.is_empty() => members(lisp, here, owner),
        _ => bare_names(lisp, here),
    };
    found.retain(|completion| completion.text.starts_with(prefix));
    found.sort_by(|one, other| one.text.cmp(&other.text));
    found.dedup_by(|one, other| one.text == other.text);
    found
}

fn members(lisp: &Interpreter, here: &Namespace, owner: &str) -> Vec<Completion> {
    if let Some(namespace) = lisp.namespace_called(here, owner) {
        let public = namespace.own_vars().into_iter().filter(|var| !var.is_private.get());
        let qualified = |var: &Var| format!("{owner}/{}", var.name.name());
        return public.map(|var| Completion::of_var(qualified(&var), &var)).collect();
    }
    let names = lisp.find_class(here, owner).map(|class| java::static_names(&class));
    let member = |name| Completion::new(&format!("{owner}/{name}"), "static-method");
    names.into_iter().flatten().map(member).collect()
}

fn bare_names(lisp: &Interpreter, here: &Namespace) -> Vec<Completion> {
    let mut found =
        Vec::from_iter(everyday_special_forms().map(|name| Completion::new(name, "special-form")));
    found.extend(here.mappings.borrow().iter().map(|(name, meaning)| match meaning {
        Meaning::Var(var) | Meaning::Offered(var) => Completion::of_var(name.to_string(), var),
        Meaning::Class(_) => Completion::new(name, "class"),
    }));
    let (aliases, loaded) = (here.aliases.borrow(), lisp.namespaces.borrow());
    let known = aliases.keys().chain(loaded.keys()).map(|name| name.as_str());
    let namespaces = known.chain(lisp.library.iter().map(|part| Part::namespace(part) as &str));
    let public = namespaces.filter(|name| !name.ends_with(".internal"));
    found.extend(public.map(|name| Completion::new(name, "namespace")));
    let classes = JavaClass::ALL.iter().map(|class| class.name());
    let classes = classes.filter(|name| name.starts_with("java."));
    found.extend(
        classes.map(|name| Completion::new(name.trim_start_matches("java.lang."), "class")),
    );
    found
}

/// What is known about a var or a special form.
pub(crate) struct Description {
    pub(crate) name: String,
    pub(crate) kind: &'static str,
    /// Absent for a special form.
    pub(crate) var: Option<Rc<Var>>,
    pub(crate) doc: Option<String>,
    /// Each way to call it, as it is printed: `[f coll]`, or for a special form `(if test then)`.
    pub(crate) arglists: Vec<String>,
}

/// Describes what `name` stands for in `here`.
pub(crate) fn describe(
    lisp: &Interpreter,
    here: &Namespace,
    name: &str,
) -> Result<Option<Description>> {
    let symbol = Symbol::parse(name);
    let (var, meta, ways) = match lisp.resolve(here, &symbol) {
        _ if everyday_special_forms().any(|form| form == name) => {
            match lisp.call("clojure.repl", "special-form-doc", &mut [symbol.clone().into()])? {
                Value::Map(meta) => (None, meta, "forms"),
                _ => return Ok(None),
            }
        }
        Ok(Meaning::Var(var) | Meaning::Offered(var)) => {
            (Some(Rc::clone(&var)), var.meta()?, "arglists")
        }
        _ => return Ok(None),
    };
    Ok(Some(Description {
        name: var.as_ref().map_or(name, |var| var.name.name()).to_owned(),
        kind: var.as_deref().map_or("special-form", kind_of),
        var,
        doc: entry(&meta, "doc").as_str().map(str::to_owned),
        arglists: print_each(entry(&meta, ways))?,
    }))
}

fn entry(meta: &Map, key: &str) -> Value {
    meta.get_keyword(&Keyword::parse(key)).cloned().unwrap_or_default()
}

/// Metadata may hold anything, so the length and depth are bounded.
fn print_each(arglists: Value) -> Result<Vec<String>> {
    if !arglists.is_sequential() {
        return Ok(Vec::new());
    }
    let print = |arglist: Result<Value>| {
        let settings =
            Settings { length: Some(MAX_SHOWN.into()), level: Some(4), ..Settings::default() };
        let mut printer = Printer::new(settings, None);
        printer.print(arglist?)?;
        printer.finish()
    };
    crate::value::Cursor::new(arglists).items().take(MAX_SHOWN.into()).map(print).collect()
}
