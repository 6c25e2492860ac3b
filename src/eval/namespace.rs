//! Namespaces, and what a symbol means in one.

use std::cell::RefCell;
use std::rc::Rc;

use compact_str::CompactString;
use rustc_hash::FxHashMap;

use super::seal::Author;
use super::{Interpreter, Var};
use crate::value::error::Unresolved;
use crate::value::{Class, Expected, JavaClass, Object, Operation, Result, Symbol, Thrown, Value};

pub(crate) struct Namespace {
    pub(crate) name: String,
    pub(crate) mappings: RefCell<FxHashMap<CompactString, Meaning>>,
    pub(crate) aliases: RefCell<FxHashMap<CompactString, Rc<Namespace>>>,
    /// A map, or nil.
    pub(crate) meta: RefCell<Value>,
    /// Whether it is one that no program can look up.
    pub(crate) is_sealed: bool,
}

#[derive(Clone)]
pub(crate) enum Meaning {
    Var(Rc<Var>),
    /// A var that falken refers unasked. A learner's definition replaces it without a word.
    Offered(Rc<Var>),
    Class(Class),
}

impl From<Meaning> for Value {
    fn from(meaning: Meaning) -> Value {
        match meaning {
            Meaning::Var(var) | Meaning::Offered(var) => var.into(),
            Meaning::Class(class) => Value::object(class),
        }
    }
}

impl Namespace {
    pub(super) fn new(name: &str, is_sealed: bool) -> Rc<Namespace> {
        let (mappings, aliases, meta) = Default::default();
        Rc::new(Namespace { name: name.to_owned(), mappings, aliases, meta, is_sealed })
    }

    pub(crate) fn get(&self, name: &str) -> Option<Meaning> {
        self.mappings.borrow().get(name).cloned()
    }

    /// The var that was defined here as `name`.
    pub(crate) fn own_var(&self, name: &str) -> Option<Rc<Var>> {
        match self.get(name)? {
            Meaning::Var(var) if var.namespace() == self.name && var.name.name() == name => {
                Some(var)
            }
            _ => None,
        }
    }

    /// The vars that were defined here, in no order.
    pub(crate) fn own_vars(&self) -> Vec<Rc<Var>> {
        let own = |(name, meaning): (&CompactString, &Meaning)| match meaning {
            Meaning::Var(var) if var.namespace() == self.name && var.name.name() == name => {
                Some(Rc::clone(var))
            }
            _ => None,
        };
        self.mappings.borrow().iter().filter_map(own).collect()
    }

    /// Gives `name` a meaning, and returns the one that it had.
    pub(crate) fn map(&self, name: &str, meaning: Meaning) -> Option<Meaning> {
        self.mappings.borrow_mut().insert(name.into(), meaning)
    }

    /// Refers every public var of `other`, by names that are still free here.
    pub(crate) fn refer_all(&self, other: &Namespace) {
        let offered = other.own_vars();
        let mut mappings = self.mappings.borrow_mut();
        mappings.reserve(offered.len());
        for var in offered.into_iter().filter(|var| !var.is_private.get()) {
            mappings.entry(var.name.name().into()).or_insert(Meaning::Var(var));
        }
    }
}

impl Object for Namespace {
    fn class(&self) -> Class {
        JavaClass::Namespace.into()
    }

    fn perform(&self, _: &Value, operation: Operation, _: &mut [Value]) -> Option<Result<Value>> {
        match operation {
            Operation::ToString => Some(Ok(self.name.as_str().into())),
            Operation::Meta => Some(Ok(self.meta.borrow().clone())),
            _ => None,
        }
    }

    fn break_cycles(&self) {
        drop((self.mappings.take(), self.aliases.take(), self.meta.take()));
    }
}

impl Interpreter {
    /// The namespace, if it exists. The JVM has loaded a few before any program starts, and those
    /// are installed here when they are first looked for.
    pub(crate) fn find_namespace(&self, name: &str) -> Option<Rc<Namespace>> {
        if self.seal.as_ref().is_some_and(|seal| seal.is_loading.get()) {
            return self.sealed_namespace(name);
        }
        let existing = self.namespaces.borrow().get(name).cloned();
        existing.or_else(|| self.install_if_preloaded(name))
    }

    /// The namespace, made empty if there is none.
    pub(crate) fn namespace(&self, name: &str) -> Rc<Namespace> {
        self.find_namespace(name).unwrap_or_else(|| self.create_namespace(name))
    }

    pub(super) fn create_namespace(&self, name: &str) -> Rc<Namespace> {
        let namespace = Namespace::new(name, false);
        self.track(&namespace);
        self.namespaces.borrow_mut().insert(name.into(), Rc::clone(&namespace));
        namespace
    }

    /// A new namespace that no program can look up.
    pub(crate) fn unlisted_namespace(&self, name: &str) -> Rc<Namespace> {
        let namespace = Namespace::new(name, true);
        self.track(&namespace);
        namespace
    }

    /// The value of `*ns*`.
    pub(crate) fn current_namespace(&self) -> Result<Rc<Namespace>> {
        let value = self.ns_var.get()?;
        value.downcast_rc().ok_or_else(|| value.is_not(Expected::Namespace))
    }

    /// The var `name` of `namespace`, made if there is none.
    pub(crate) fn intern(&self, namespace: &Namespace, name: &str) -> Rc<Var> {
        if let Some(var) = namespace.own_var(name) {
            return var;
        }
        let var = Var::new(Symbol::new(Some(&namespace.name), name));
        var.is_sealed.set(namespace.is_sealed);
        self.track(&var);
        if let Some(Meaning::Var(old)) = namespace.map(name, Meaning::Var(Rc::clone(&var)))
            && !(self.is_loading_builtin.get() || namespace.is_sealed)
        {
            let (old, here, new) = (&old.name, &namespace.name, &var.name);
            let text = format!(
                "WARNING: {name} already refers to: #'{old} in namespace: {here}, being replaced by: #'{new}\n"
            );
            self.warn_in_lisp(text);
        }
        var
    }

    /// Writes one of the JVM's own warnings to `*err*`.
    pub(crate) fn warn_in_lisp(&self, text: String) {
        // A warning that cannot be written is no reason to stop the program.
        drop(self.call("falken.internal", "warn", &mut [text.into()]).map_err(Thrown::catch));
    }

    /// What `symbol` names in `namespace`. A private var of another namespace is found too.
    pub(crate) fn resolve(
        &self,
        namespace: &Namespace,
        symbol: &Symbol,
    ) -> std::result::Result<Meaning, Unresolved> {
        match self.trusted_names(Author::Quoted).filter(|_| symbol.is_trusted()) {
            None => self.look_up(namespace, symbol),
            Some(names) => names.resolve(Author::Quoted, namespace, symbol),
        }
    }

    /// The same, for a program to hold as a value.
    pub(crate) fn resolve_as_value(
        &self,
        namespace: &Namespace,
        symbol: &Symbol,
    ) -> Option<Meaning> {
        match (self.resolve(namespace, symbol).ok()?, self.trusted_names(Author::Quoted)) {
            (Meaning::Var(var), Some(names)) => {
                Some(Meaning::Var(names.exposed(Author::Quoted, var)))
            }
            (meaning, _) => Some(meaning),
        }
    }

    /// The same, by the namespaces alone, whoever wrote the symbol.
    pub(crate) fn look_up(
        &self,
        namespace: &Namespace,
        symbol: &Symbol,
    ) -> std::result::Result<Meaning, Unresolved> {
        let name = symbol.name();
        match symbol.namespace() {
            Some(qualifier) => {
                if let Some(class) = self.array_class(namespace, qualifier, name) {
                    return Ok(Meaning::Class(class));
                }
                let home =
                    self.namespace_called(namespace, qualifier).ok_or(Unresolved::Namespace)?;
                home.own_var(name).map(Meaning::Var).ok_or(Unresolved::Var)
            }
            None => match (namespace.get(name), self.find_class(namespace, name)) {
                (Some(meaning), _) => Ok(meaning),
                (None, Some(class)) => Ok(Meaning::Class(class)),
                // As on the JVM, these two work in a namespace that refers nothing.
                (None, None) if matches!(name, "ns" | "in-ns") => {
                    self.core.get(name).ok_or(Unresolved::Name)
                }
                (None, None) if name.find('.').is_some_and(|dot| dot > 0) => Err(Unresolved::Class),
                (None, None) => Err(Unresolved::Name),
            },
        }
    }

    /// The namespace that `name` stands for in `namespace`, as an alias or in full.
    pub(crate) fn namespace_called(
        &self,
        namespace: &Namespace,
        name: &str,
    ) -> Option<Rc<Namespace>> {
        let aliased = namespace.aliases.borrow().get(name).cloned();
        aliased.or_else(|| self.find_namespace(name))
    }

    /// The class that `name` stands for in `namespace`, as imported or in full.
    pub(crate) fn find_class(&self, namespace: &Namespace, name: &str) -> Option<Class> {
        match namespace.get(name) {
            Some(Meaning::Class(class)) => Some(class),
            Some(_) => None,
            None if !name.contains('.') => self.class_called(&JavaClass::default_import(name)?),
            None => self.class_called(name),
        }
    }

    /// The class with this full name.
    pub(crate) fn class_called(&self, name: &str) -> Option<Class> {
        let known = || self.user_types.borrow().get(name).cloned();
        JavaClass::named(name).map(Class::Java).or_else(known).or_else(|| {
            let absent = Class::absent(name)?;
            self.user_types.borrow_mut().insert(name.to_owned(), absent.clone());
            Some(absent)
        })
    }

    /// The class of arrays that a symbol such as `long/2` stands for.
    fn array_class(&self, namespace: &Namespace, item: &str, dimensions: &str) -> Option<Class> {
        let [digit @ b'1'..=b'9'] = dimensions.as_bytes() else { return None };
        let item = self.find_class(namespace, item).or_else(|| self.class_called(item))?;
        Some((b'0'..*digit).fold(item, |class, _| class.array()))
    }

    /// The var `namespace/name`, where the namespace is built in or loaded.
    pub(crate) fn var(&self, namespace: &str, name: &str) -> Result<Rc<Var>> {
        let home = (self.sealed_namespace(namespace).or_else(|| self.find_namespace(namespace)))
            .map_or_else(|| self.install(namespace), |home| Ok(Some(home)))?;
        home.and_then(|home| home.own_var(name)).ok_or_else(|| {
            JavaClass::RuntimeException.throw(format!("No such var: {namespace}/{name}"))
        })
    }

    /// Calls the function in the var `namespace/name`.
    pub(crate) fn call(&self, namespace: &str, name: &str, args: &mut [Value]) -> Result<Value> {
        self.var(namespace, name)?.get()?.call(args)
    }
}
