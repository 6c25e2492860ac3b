//! What the evaluator offers a grader, whose tests share it with code that they cannot trust.
//! A first reading can skip this file.
//!
//! A sealed interpreter has each built-in namespace twice. Built-in code and the tests hold the
//! sealed vars, which no program can look up. Programs find copies, and may do with those as they
//! please. What else the tests' names mean is for a [`TrustedNames`] to say.

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{Interpreter, Meaning, Namespace, Var};
use crate::value::error::Unresolved;
use crate::value::{Result, Symbol};

/// Its state decides verdicts, so programs get one of their own, and not copies of its values.
pub(crate) const UNSHARED: &str = "clojure.test";

#[derive(Default)]
pub(crate) struct Seal {
    namespaces: RefCell<FxHashMap<String, Rc<Namespace>>>,
    /// Whether the Lisp of a sealed namespace is being evaluated.
    pub(super) is_loading: Cell<bool>,
    pub(crate) names: OnceCell<Rc<dyn TrustedNames>>,
}

/// Who put a name where it stands.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Author {
    Program,
    /// A macro made it up, within trusted code that a program has had a hand in.
    Macro,
    /// It is written in a trusted file, but a program has had a hand in the code around it.
    Quoted,
    Trusted,
}

pub(crate) trait TrustedNames {
    /// What a name means that is not the program's.
    fn resolve(
        &self,
        author: Author,
        namespace: &Namespace,
        symbol: &Symbol,
    ) -> std::result::Result<Meaning, Unresolved>;

    /// The var that such code may hold as a value, in place of the one that it named.
    fn exposed(&self, author: Author, var: Rc<Var>) -> Rc<Var>;

    /// The var for a `def`, unless that is to be the program's.
    fn intern(
        &self,
        author: Author,
        namespace: &Namespace,
        symbol: &Symbol,
    ) -> Result<Option<Rc<Var>>>;

    /// The trusted var that a program's macro means by a name that the program lacks.
    fn borrowed(&self, namespace: &Namespace, symbol: &Symbol) -> Option<Rc<Var>>;
}

impl Interpreter {
    pub(super) fn trusted_names(&self, author: Author) -> Option<&dyn TrustedNames> {
        let names = self.seal.as_ref().filter(|_| author != Author::Program)?.names.get()?;
        Some(&**names)
    }

    /// The sealed namespace of this name, if the interpreter is sealed and it is built in.
    pub(crate) fn sealed_namespace(&self, name: &str) -> Option<Rc<Namespace>> {
        let seal = self.seal.as_ref()?;
        if !seal.namespaces.borrow().contains_key(name) {
            self.install(name).map_err(|thrown| thrown.catch()).ok()?;
        }
        seal.namespaces.borrow().get(name).cloned()
    }

    /// The sealed var of which this is the copy, or which it is.
    pub(crate) fn original_of(&self, var: &Var) -> Option<Rc<Var>> {
        self.sealed_namespace(var.namespace())?.own_var(var.name.name())
    }

    /// Makes the sealed twin of a built-in namespace, and fills `open` from it.
    pub(super) fn install_sealed(&self, seal: &Seal, open: &Rc<Namespace>) -> Result<()> {
        let sealed = self.unlisted_namespace(&open.name);
        seal.namespaces.borrow_mut().insert(open.name.clone(), Rc::clone(&sealed));
        let is_core = Rc::ptr_eq(open, &self.core);
        if is_core {
            sealed.map("*ns*", Meaning::Var(Rc::clone(&self.ns_var)));
        }
        let core = self.sealed_namespace("clojure.core").filter(|_| !is_core);
        self.fill(&sealed, core.as_deref())?;
        if open.name == UNSHARED {
            return self.fill(open, Some(&self.core));
        }
        for original in sealed.own_vars() {
            let name = original.name.name();
            // Natives read these, so a binding must be the same for all.
            let var = if original.is_dynamic.get() && name.starts_with('*') {
                original.is_sealed.set(false);
                Rc::clone(&original)
            } else {
                let copy = Var::new(original.name.clone());
                self.track(&copy);
                copy.imitate(&original);
                copy
            };
            open.map(name, Meaning::Var(var));
        }
        open.meta.replace(sealed.meta.borrow().clone());
        if !is_core {
            open.refer_all(&self.core);
        }
        Ok(())
    }
}
