//! Installs the built-in namespaces, at a cost that does not grow with their code.
//!
//! Natives sit in static tables. Built-in Lisp is only cut into definitions, at the `(def` that
//! starts each in column 0; a definition is read and compiled when its var is first used. Other
//! forms run with the definition above them, or at once if there is none.

use std::rc::Rc;

use super::quirks::Quirks;
use super::seal::UNSHARED;
use super::{Interpreter, Namespace, Var};
use crate::source::SourceFile;
use crate::value::{Map, Native, Result, Value};

/// The namespaces that a program can use with no `require`, besides the extras. The JVM's are those
/// that `clojure.main` happens to have loaded.
const PRELOADED: &[&str] = &[
    "clojure.core.protocols",
    "clojure.edn",
    "clojure.java.io",
    "clojure.main",
    "clojure.string",
    "clojure.walk",
    "falken.internal",
];

/// Some of a built-in namespace, whose name comes first.
#[derive(Clone, Copy)]
pub(crate) enum Part {
    Natives(&'static str, &'static [Native]),
    /// Natives that are macros. Each takes the form and the environment before its arguments.
    Macros(&'static str, &'static [Native]),
    Lisp(&'static str, &'static str),
    /// Every library has these, and has them first.
    Quirks(&'static dyn Quirks),
}

impl Part {
    /// The same natives, as macros.
    pub(crate) const fn as_macros(self) -> Part {
        if let Part::Natives(namespace, natives) = self {
            Part::Macros(namespace, natives)
        } else {
            self
        }
    }

    /// Whether it is a library of falken's own, which the JVM lacks.
    pub(crate) fn is_extra(&self) -> bool {
        !self.namespace().contains('.')
    }

    pub(crate) fn namespace(&self) -> &'static str {
        match self {
            Part::Natives(name, _) | Part::Macros(name, _) | Part::Lisp(name, _) => name,
            Part::Quirks(_) => "clojure.core",
        }
    }
}

/// How a built-in var is defined.
#[derive(Clone, Copy)]
pub(crate) enum Builtin {
    Native(&'static Native),
    Lisp(&'static str),
}

impl Builtin {
    pub(super) fn native_meta(self) -> Option<Map> {
        let Builtin::Native(native) = self else { return None };
        let arglists = native.arglists().into_iter().map(|names| {
            let implicit = if names.first().is_some_and(|name| name == "whole") { 2 } else { 0 };
            Value::vector(names.iter().skip(implicit).map(|name| Value::symbol(name)))
        });
        let lines: Vec<String> = native
            .doc
            .lines()
            .map(|line| if line.is_empty() { String::new() } else { format!(" {line}") })
            .collect();
        Some(Map::with_keywords([
            ("arglists", Value::list(arglists)),
            ("doc", lines.join("\n").trim().into()),
        ]))
    }
}

impl Interpreter {
    pub(super) fn install_if_preloaded(&self, name: &str) -> Option<Rc<Namespace>> {
        let is_preloaded = PRELOADED.contains(&name) || self.extras().any(|extra| extra == name);
        is_preloaded.then(|| self.install(name).map_err(|thrown| thrown.catch()).ok()?)?
    }

    fn extras(&self) -> impl Iterator<Item = &'static str> {
        self.library.iter().filter(|part| part.is_extra()).map(Part::namespace)
    }

    /// Makes all the namespaces that need no `require`, so that a list of namespaces has them.
    pub(crate) fn install_preloaded(&self) {
        PRELOADED
            .iter()
            .copied()
            .chain(self.extras())
            .for_each(|name| drop(self.find_namespace(name)));
    }

    /// The namespace for a program to define things in. The JVM has none of the extras, so a
    /// program that enters one gets its own, in which no builtin passes for its work.
    pub(crate) fn claim_namespace(&self, name: &str) -> Rc<Namespace> {
        let Some(name) = self.extras().find(|ours| *ours == name) else {
            return self.namespace(name);
        };
        let existing = self.namespaces.borrow().get(name).cloned();
        let has_builtins = |namespace: &Rc<Namespace>| {
            namespace.own_vars().iter().any(|var| var.builtin.get().is_some())
        };
        self.installed.borrow_mut().insert(name);
        existing
            .filter(|namespace| self.is_loading_builtin.get() || !has_builtins(namespace))
            .unwrap_or_else(|| self.create_namespace(name))
    }

    /// Makes the built-in namespace `name`, if there is one, or returns it if that was done before.
    pub(crate) fn install(&self, name: &str) -> Result<Option<Rc<Namespace>>> {
        let existing = self.namespaces.borrow().get(name).cloned();
        let Some(first) = self.library.iter().find(|part| part.namespace() == name) else {
            return Ok(None);
        };
        if !self.installed.borrow_mut().insert(first.namespace()) {
            return Ok(existing);
        }
        let namespace = existing.unwrap_or_else(|| self.create_namespace(name));
        let core = Some(&*self.core).filter(|_| !Rc::ptr_eq(&namespace, &self.core));
        let filled = match &self.seal {
            Some(seal) => self.install_sealed(seal, &namespace),
            None => self.fill(&namespace, core),
        };
        filled.inspect_err(|_| {
            self.installed.borrow_mut().remove(name);
        })?;
        Ok(Some(namespace))
    }

    /// Gives a built-in namespace its vars, and those of `core`.
    pub(super) fn fill(&self, namespace: &Rc<Namespace>, core: Option<&Namespace>) -> Result<()> {
        let preambles = self.as_builtin_code(|| self.declare_parts(namespace));
        core.inspect(|core| namespace.refer_all(core));
        preambles.into_iter().try_for_each(|text| self.evaluate_builtin(namespace, text))
    }

    /// Makes a var for each definition, and returns the Lisp that has to run at once.
    fn declare_parts(&self, namespace: &Namespace) -> Vec<&'static str> {
        let mut preambles = Vec::new();
        for part in self.library.iter().filter(|part| part.namespace() == namespace.name) {
            match *part {
                Part::Natives(_, natives) | Part::Macros(_, natives) => {
                    for native in natives {
                        let var = self.intern(namespace, native.name);
                        var.builtin.set(Some(Builtin::Native(native)));
                        var.is_macro.set(matches!(part, Part::Macros(..)));
                        var.set_root(Value::Native(native));
                    }
                }
                Part::Quirks(_) => {}
                Part::Lisp(_, text) => {
                    let mut end = text.len();
                    let later_starts = memchr::memmem::rfind_iter(text.as_bytes(), "\n(def")
                        .map(|newline| newline + 1);
                    for start in later_starts.chain([0]) {
                        if self.declare_lisp(namespace, &text[start..end]).is_some() {
                            end = start;
                        }
                    }
                    let preamble = &text[..end];
                    preambles.extend(
                        preamble.lines().any(|line| line.starts_with('(')).then_some(preamble),
                    );
                }
            }
        }
        preambles
    }

    fn declare_lisp(&self, namespace: &Namespace, definition: &'static str) -> Option<()> {
        let mut words = definition.split_ascii_whitespace();
        let definer = words.next().filter(|word| {
            matches!(*word, "(def" | "(defn" | "(defn-" | "(defmacro" | "(defmulti")
        })?;
        let has_flag =
            |flag| words.clone().take_while(|word| word.starts_with('^')).any(|word| word == flag);
        let (is_dynamic, is_private) = (has_flag("^:dynamic"), has_flag("^:private"));
        let var = self
            .intern(namespace, words.find(|word| !word.starts_with('^'))?.trim_end_matches(')'));
        var.builtin.set(Some(Builtin::Lisp(definition)));
        var.is_pending.set(true);
        var.is_macro.set(definer == "(defmacro");
        var.is_dynamic.set(is_dynamic);
        var.is_private.set(is_private || definer == "(defn-");
        Some(())
    }

    /// Evaluates the definition of a pending var. If that fails, the var stays pending.
    pub(super) fn load_builtin(&self, var: &Var) -> Result<()> {
        let Some(Builtin::Lisp(definition)) = var.builtin.get() else { return Ok(()) };
        let is_apart = var.namespace() == UNSHARED && !var.is_sealed.get();
        let original = self.original_of(var).filter(|_| !is_apart);
        if let Some(original) = original.as_ref().filter(|it| !std::ptr::eq(&***it, var)) {
            return original.load_if_pending().map(|()| var.imitate(original));
        }
        var.is_pending.set(false);
        let sealed = original.and_then(|_| self.sealed_namespace(var.namespace()));
        let home = sealed.unwrap_or_else(|| self.namespace(var.namespace()));
        self.evaluate_builtin(&home, definition).inspect_err(|_| var.is_pending.set(true))
    }

    fn evaluate_builtin(&self, namespace: &Rc<Namespace>, text: &str) -> Result<()> {
        let bindings = vec![(Rc::clone(&self.ns_var), Rc::clone(namespace).into())];
        let file = SourceFile::new(&namespace.name, text);
        let set_sealed =
            |is_sealed| self.seal.as_ref().is_some_and(|it| it.is_loading.replace(is_sealed));
        let was_sealed = set_sealed(namespace.is_sealed);
        let result = self.as_builtin_code(|| {
            self.with_bindings(bindings, || self.evaluate_all(&file, false).map(drop))
        });
        set_sealed(was_sealed);
        result
    }

    fn as_builtin_code<T>(&self, work: impl FnOnce() -> T) -> T {
        let before = self.is_loading_builtin.replace(true);
        let result = work();
        self.is_loading_builtin.set(before);
        result
    }
}
