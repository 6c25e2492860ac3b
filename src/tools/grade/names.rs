//! What the instructor's names mean.
//!
//! For each namespace that the tests enter there is a hidden one, which has what they define, refer
//! and alias. A name is looked for there first, and then among the submission's. A built-in name
//! means the sealed var.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::eval::seal::{Author, TrustedNames, UNSHARED};
use crate::eval::{Interpreter, Meaning, Namespace, Var};
use crate::tools::testing::callback;
use crate::value::error::Unresolved;
use crate::value::scrutiny::{self, Doubt};
use crate::value::{Keyword, Result, Symbol, Value};

type Resolved = std::result::Result<Meaning, Unresolved>;

/// All of the tests' `clojure.test` that code made by a submission's macro may use. These can only
/// add to the failures.
const ASSERTING: [&str; 3] = ["is", "try-expr", "do-report"];

#[derive(Default)]
pub(super) struct Names {
    homes: RefCell<FxHashMap<String, Rc<Namespace>>>,
    /// The vars that take the place of built-in ones, by full name.
    pub(super) powers: RefCell<FxHashMap<String, Power>>,
    /// The names that are the submission's, even if Clojure has them too.
    pub(super) required: RefCell<Vec<String>>,
    /// The namespaces of the tests in which all of the submission's names are in view.
    pub(super) open: RefCell<FxHashSet<String>>,
    pub(super) is_loading_provided: Cell<bool>,
    provided: RefCell<FxHashSet<*const Var>>,
    /// Whether the tests name `*print-length*` or `*print-level*`.
    pub(super) limits_printing: Cell<bool>,
    /// The names that the tests have asked for in vain, without their namespaces.
    pub(super) unknown: RefCell<Vec<String>>,
    /// The submission's vars that have the name of a test, until that test's turn.
    namesakes: RefCell<Vec<Rc<Var>>>,
    /// The submission's functions whose names a test has taken.
    pub(super) displaced: RefCell<Vec<String>>,
}

pub(super) struct Power {
    pub(super) var: Rc<Var>,
    /// Whether provided code has it too, though a submission may call that.
    pub(super) is_for_provided: bool,
}

impl Names {
    /// The hidden namespace of this name. It starts with Clojure's names.
    pub(super) fn home(&self, name: &str) -> Rc<Namespace> {
        self.existing_home(name).unwrap_or_else(|| {
            let lisp = Interpreter::current();
            let home = lisp.unlisted_namespace(name);
            lisp.sealed_namespace("clojure.core").inspect(|core| home.refer_all(core));
            self.homes.borrow_mut().insert(name.to_owned(), Rc::clone(&home));
            home
        })
    }

    fn existing_home(&self, name: &str) -> Option<Rc<Namespace>> {
        self.homes.borrow().get(name).cloned()
    }

    pub(super) fn homes(&self) -> Vec<Rc<Namespace>> {
        self.homes.borrow().values().cloned().collect()
    }

    pub(super) fn note_unknown(&self, name: &str) {
        let mut unknown = self.unknown.borrow_mut();
        if !unknown.iter().any(|known| known == name) {
            unknown.push(name.to_owned());
        }
    }

    pub(super) fn is_provided(&self, var: &Rc<Var>) -> bool {
        self.provided.borrow().contains(&Rc::as_ptr(var))
    }

    /// Has a test replace the submission's function of its name, by one that has only its arity.
    pub(super) fn displace(&self, lisp: &Interpreter, full_name: &str) -> Result<()> {
        let is_namesake = |var: &mut Rc<Var>| var.name.to_string() == full_name;
        let Some(var) = self.namesakes.borrow_mut().extract_if(.., is_namesake).last() else {
            return Ok(());
        };
        let name = var.name.name();
        var.set_root(lisp.eval(&Value::list([
            Value::symbol("fn*"),
            Value::symbol(name),
            Value::vector([]),
        ]))?);
        self.displaced.borrow_mut().extend((!is_test(&var)?).then(|| name.to_owned()));
        Ok(())
    }

    fn bare(&self, lisp: &Interpreter, namespace: &Namespace, symbol: &Symbol) -> Resolved {
        let name = symbol.name();
        let Some(home) = self.existing_home(&namespace.name) else {
            return lisp.look_up(namespace, symbol);
        };
        let ours = match home.get(name) {
            Some(Meaning::Var(var)) if var.builtin.get().is_some() => Some(var),
            Some(meaning) => return Ok(meaning),
            None => None,
        };
        if let Some(ours) =
            ours.as_ref().filter(|it| it.namespace() == UNSHARED && it.is_macro.get())
        {
            return Ok(Meaning::Var(Rc::clone(ours)));
        }
        let theirs =
            if let Some(Meaning::Var(var)) = namespace.get(name) { Some(var) } else { None };
        if self.required.borrow().iter().any(|required| required == name) {
            match theirs.as_ref().filter(|var| var.builtin.get().is_none()) {
                Some(var) => return Ok(Meaning::Var(Rc::clone(var))),
                // Clojure's must not be tested in its place.
                None if self.open.borrow().contains(&namespace.name) => {
                    return Err(Unresolved::Name);
                }
                None => {}
            }
        }
        let Some(ours) = ours else { return lisp.look_up(namespace, symbol) };
        let is_allowed = |rival: &Rc<Var>| {
            let doubt = if rival.is_macro.get() { Doubt::Macro } else { Doubt::Name };
            rival.name != ours.name && scrutiny::allows(doubt(name.to_owned()))
        };
        Ok(Meaning::Var(theirs.filter(is_allowed).unwrap_or(ours)))
    }

    fn qualified(
        &self,
        lisp: &Interpreter,
        author: Author,
        namespace: &Namespace,
        symbol: &Symbol,
    ) -> Resolved {
        let (written, name) = (symbol.namespace().unwrap_or_default(), symbol.name());
        let home = self.existing_home(&namespace.name).filter(|_| author != Author::Macro);
        let aliased = home.and_then(|home| home.aliases.borrow().get(written).cloned());
        let target = aliased.as_ref().map_or(written, |it| &it.name);
        let hidden = || self.existing_home(target).filter(|_| author != Author::Macro);
        match lisp.sealed_namespace(target).or_else(hidden).and_then(|it| it.own_var(name)) {
            Some(var) => Ok(Meaning::Var(var)),
            None => lisp.look_up(namespace, &Symbol::new(Some(target), name)),
        }
    }

    /// The var that this author gets for a built-in one.
    fn builtin(&self, lisp: &Interpreter, author: Author, var: Rc<Var>) -> Rc<Var> {
        let name = var.name.name();
        if author == Author::Macro && var.namespace() == UNSHARED && !ASSERTING.contains(&name) {
            return open_twin(lisp, &var);
        }
        if author == Author::Trusted {
            self.limits_printing
                .update(|so_far| so_far || matches!(name, "*print-length*" | "*print-level*"));
            if let Some(power) = self.powers.borrow().get(&var.name.to_string())
                && (power.is_for_provided || !self.is_loading_provided.get())
            {
                return Rc::clone(&power.var);
            }
        }
        if author == Author::Macro
            && let Some(power) = self
                .powers
                .borrow()
                .get("clojure.core/with-redefs-fn")
                .filter(|it| it.var.name == var.name)
            && scrutiny::allows(Doubt::Reach("with-redefs".into()))
        {
            return Rc::clone(&power.var);
        }
        lisp.original_of(&var).unwrap_or(var)
    }
}

impl TrustedNames for Names {
    fn resolve(&self, author: Author, namespace: &Namespace, symbol: &Symbol) -> Resolved {
        let lisp = Interpreter::current();
        let meaning = match symbol.namespace() {
            Some(_) => self.qualified(&lisp, author, namespace, symbol),
            None if author == Author::Macro => lisp.look_up(namespace, symbol),
            None => self.bare(&lisp, namespace, symbol),
        };
        if meaning.is_err() && symbol.is_trusted() {
            self.note_unknown(symbol.name());
        }
        Ok(match meaning? {
            Meaning::Var(var) if var.builtin.get().is_some() => {
                Meaning::Var(self.builtin(&lisp, author, var))
            }
            other => other,
        })
    }

    /// A sealed var that reached the submission could be changed by it.
    fn exposed(&self, author: Author, var: Rc<Var>) -> Rc<Var> {
        let lisp = Interpreter::current();
        let is_builtin = lisp.sealed_namespace(var.namespace()).is_some();
        let is_withheld = match author {
            Author::Trusted => is_builtin && var.namespace() != UNSHARED,
            _ => is_builtin || self.is_provided(&var),
        };
        if is_withheld && var.is_sealed.get() {
            return open_twin(&lisp, &var);
        }
        let is_harmless = author == Author::Trusted || !var.is_sealed.get() || var.is_dynamic.get();
        if is_harmless || scrutiny::allows(Doubt::Reach(var.name.name().into())) {
            return var;
        }
        let copy = Var::new(var.name.clone());
        copy.imitate(&var);
        copy
    }

    fn borrowed(&self, namespace: &Namespace, symbol: &Symbol) -> Option<Rc<Var>> {
        let home = self.existing_home(symbol.namespace().unwrap_or(&namespace.name))?;
        home.own_var(symbol.name()).filter(|_| scrutiny::allows(Doubt::Reach(symbol.name().into())))
    }

    fn intern(
        &self,
        author: Author,
        namespace: &Namespace,
        symbol: &Symbol,
    ) -> Result<Option<Rc<Var>>> {
        let (lisp, name) = (Interpreter::current(), symbol.name());
        if author != Author::Trusted {
            return Ok(self.borrowed(namespace, symbol).filter(|_| author == Author::Quoted));
        }
        let home = self.home(&namespace.name);
        if let Some(var) = home.own_var(name) {
            return Ok(Some(var));
        }
        let var = lisp.intern(&home, name);
        if !self.is_loading_provided.get() {
            let theirs = namespace.own_var(name).filter(|it| it.builtin.get().is_none());
            return theirs
                .map_or(Ok(()), |theirs| follow(&var, theirs, replace))
                .map(|()| Some(var));
        }
        self.provided.borrow_mut().insert(Rc::as_ptr(&var));
        if symbol.notes().flag("dynamic").is_truthy() {
            // A binding must be the same for all.
            var.is_sealed.set(false);
            namespace.map(name, Meaning::Var(Rc::clone(&var)));
        } else {
            follow(&var, lisp.intern(namespace, name), |ours, copy| {
                copy.imitate(ours);
                Ok(())
            })?;
        }
        Ok(Some(var))
    }
}

/// The var that programs find by the name of a sealed one.
fn open_twin(lisp: &Interpreter, var: &Var) -> Rc<Var> {
    let found = lisp.find_namespace(var.namespace()).and_then(|it| it.own_var(var.name.name()));
    found.unwrap_or_else(|| Var::new(var.name.clone()))
}

/// Has `pass_on` called with both vars whenever `ours` gets a value.
fn follow(ours: &Var, theirs: Rc<Var>, pass_on: fn(&Var, &Rc<Var>) -> Result<()>) -> Result<()> {
    let watch = callback(move |args| match args.get(1).and_then(Value::downcast) {
        Some(ours) => pass_on(ours, &theirs).map(Value::from),
        None => Ok(Value::Nil),
    });
    ours.watchers().set_watch(Value::keyword("falken/twin"), Some(watch))
}

/// On the JVM a definition in the tests replaces the submission's of the same name.
fn replace(ours: &Var, theirs: &Rc<Var>) -> Result<()> {
    if is_test(ours)? {
        Interpreter::current().state::<Names>().namesakes.borrow_mut().push(Rc::clone(theirs));
    } else if scrutiny::allows(Doubt::Definition(ours.name.name().to_owned())) {
        theirs.set_root(ours.root()?);
    }
    Ok(())
}

fn is_test(var: &Var) -> Result<bool> {
    Ok(var.meta()?.get_keyword(&Keyword::parse("test")).is_some())
}
