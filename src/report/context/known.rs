//! What the interpreter knows of names, for hints. Nothing here loads or runs anything.

use std::rc::Rc;

use crate::eval::{Interpreter, Meaning, Namespace, Part};
use crate::index::shapes::everyday_special_forms;
use crate::source::Span;
use crate::value::function::Body;
use crate::value::{JavaClass, Value};

/// The namespaces that learners use most, so that they are suggested first.
const EVERYDAY: [&str; 6] = [
    "clojure.string",
    "clojure.test",
    "clojure.set",
    "clojure.math",
    "clojure.pprint",
    "clojure.repl",
];

/// The namespaces that the learner's code has made, the current one first.
fn own_namespaces(interpreter: &Interpreter) -> Vec<Rc<Namespace>> {
    let is_built_in = |name: &str| interpreter.library.iter().any(|part| part.namespace() == name);
    let mut own: Vec<_> = interpreter
        .namespaces
        .borrow()
        .values()
        .filter(|it| !is_built_in(&it.name))
        .cloned()
        .collect();
    let current = interpreter.current_namespace().map_err(|thrown| thrown.catch()).ok();
    own.sort_by_key(|namespace| {
        (current.as_ref().is_none_or(|it| it.name != namespace.name), namespace.name.clone())
    });
    own
}

/// The namespace that a file `declared`, or else the current one. A file that failed has been left.
pub(crate) fn home(interpreter: &Interpreter, declared: Option<&str>) -> Rc<Namespace> {
    let own = own_namespaces(interpreter);
    let declared = own.iter().find(|namespace| Some(namespace.name.as_str()) == declared);
    Rc::clone(declared.or(own.first()).unwrap_or(&interpreter.core))
}

pub(crate) fn visible_names(home: &Namespace) -> Vec<String> {
    let mut names: Vec<_> = home.mappings.borrow().keys().map(ToString::to_string).collect();
    names.extend(everyday_special_forms().map(str::to_owned));
    names
}

pub(crate) fn class_names() -> Vec<String> {
    JavaClass::ALL
        .iter()
        .filter_map(|class| class.name().strip_prefix("java.lang."))
        .map(str::to_owned)
        .collect()
}

/// The full name of a class that needs importing.
pub(crate) fn class_ending_in(simple_name: &str) -> Option<&'static str> {
    let ending = format!(".{simple_name}");
    JavaClass::ALL.iter().map(|class| class.name()).find(|name| name.ends_with(&ending))
}

/// Every namespace, loaded or not.
pub(crate) fn namespaces(interpreter: &Interpreter) -> Vec<String> {
    let own = own_namespaces(interpreter).into_iter().map(|namespace| namespace.name.clone());
    let built_in = EVERYDAY.into_iter().chain(interpreter.library.iter().map(Part::namespace));
    let mut names: Vec<String> = Vec::new();
    for name in own.chain(built_in.map(str::to_owned)) {
        if !names.contains(&name) && !name.ends_with(".internal") {
            names.push(name);
        }
    }
    names
}

/// The public names of a namespace, loaded or not.
pub(crate) fn names_in(interpreter: &Interpreter, namespace: &str) -> Vec<String> {
    if let Some(loaded) = interpreter.namespaces.borrow().get(namespace) {
        let public = loaded.own_vars().into_iter().filter(|var| !var.is_private.get());
        return public.map(|var| var.name.name().to_owned()).collect();
    }
    let parts = interpreter.library.iter().filter(|part| part.namespace() == namespace);
    let names = parts.flat_map(|part| match part {
        Part::Natives(_, natives) | Part::Macros(_, natives) => {
            natives.iter().map(|native| native.name).collect()
        }
        Part::Quirks(_) => Vec::new(),
        Part::Lisp(_, text) => {
            let definitions = text
                .lines()
                .filter_map(|line| line.strip_prefix("(defn ").or(line.strip_prefix("(defmacro ")));
            definitions.filter_map(|rest| rest.split(' ').next()).collect::<Vec<_>>()
        }
    });
    names.map(str::to_owned).collect()
}

/// A namespace other than `home` that defines `name`.
pub(crate) fn namespace_with(
    interpreter: &Interpreter,
    home: &Namespace,
    name: &str,
) -> Option<String> {
    let mut others = namespaces(interpreter).into_iter().filter(|other| *other != home.name);
    others.find(|other| names_in(interpreter, other).iter().any(|public| public == name))
}

pub(crate) fn alias_of(home: &Namespace, namespace: &str) -> Option<String> {
    let aliases = home.aliases.borrow();
    aliases
        .iter()
        .filter(|(_, target)| target.name == namespace)
        .map(|(alias, _)| alias.to_string())
        .min()
}

pub(crate) fn is_core(interpreter: &Interpreter, name: &str) -> bool {
    interpreter.core.get(name).is_some() || everyday_special_forms().any(|form| form == name)
}

/// Whether `name`, as written in `home`, is a built-in function.
pub(crate) fn is_function(home: &Namespace, name: &str) -> bool {
    match home.get(name) {
        Some(Meaning::Var(var) | Meaning::Offered(var)) => {
            var.builtin.get().is_some() && !var.is_macro.get()
        }
        _ => name.contains('/') || name.starts_with('.'),
    }
}

/// How a function may be called.
pub(crate) struct Signature {
    /// `None` for an anonymous function.
    pub(crate) name: Option<String>,
    /// The parameters of each arity, with `&` before one that takes the rest.
    pub(crate) arglists: Vec<Vec<String>>,
    pub(crate) span: Option<Span>,
}

pub(crate) fn signature(callee: &Value) -> Option<Signature> {
    let (name, mut arglists, span) = match callee {
        Value::Native(native) => (native.name, native.arglists(), None),
        Value::Closure(closure) => {
            let lambda = &closure.lambda;
            let names =
                |body: &Body| body.parameters.iter().map(ToString::to_string).collect::<Vec<_>>();
            let variadic = lambda.variadic.as_ref().map(names).map(|mut names| {
                names.insert(names.len().saturating_sub(1), "&".into());
                names
            });
            let arglists = lambda.fixed.iter().flatten().map(names).chain(variadic).collect();
            (lambda.name.name(), arglists, lambda.span.clone())
        }
        _ => return None,
    };
    // A macro is also handed its own form and the locals around it.
    for names in &mut arglists {
        if names.len() >= 2 && matches!(names[0].as_str(), "&form" | "whole") {
            names.drain(..2);
        }
    }
    Some(Signature { name: (name != "fn").then(|| name.to_owned()), arglists, span })
}

impl Signature {
    /// For each arity, how many arguments it needs and whether it takes more.
    pub(crate) fn arities(&self) -> Vec<(usize, bool)> {
        let arity = |names: &Vec<String>| match names.iter().position(|name| name == "&") {
            Some(required) => (required, true),
            None => (names.len(), false),
        };
        self.arglists.iter().map(arity).collect()
    }
}
