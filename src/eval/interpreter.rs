//! The value that owns all of a program's state, and the way into it.

use std::any::{Any, TypeId};
use std::cell::{Cell, RefCell};
use std::path::PathBuf;
use std::rc::{Rc, Weak};

use compact_str::CompactString;
use rustc_hash::{FxHashMap, FxHashSet};

use super::journal::Journal;
use super::observer::Observer;
use super::seal::Seal;
use super::watch::Watch;
use super::{Bindings, Host, Meaning, Namespace, Part, Var};
use crate::platform::stack::Stack;
use crate::source::SourceFile;
use crate::value::meter::{self, Budget};
use crate::value::{Class, Fault, Object, Result, Symbol, Value};

/// Goes through a file that is being loaded.
type Loader = fn(&Interpreter, &Rc<SourceFile>) -> Result<Value>;

pub(crate) struct Interpreter {
    pub(crate) host: Rc<dyn Host>,
    pub(crate) budget: Rc<Budget>,
    /// The folders in which `require` looks.
    pub(crate) classpath: RefCell<Vec<PathBuf>>,
    pub(crate) namespaces: RefCell<FxHashMap<CompactString, Rc<Namespace>>>,
    /// The types that the program has defined, by full name.
    pub(crate) user_types: RefCell<FxHashMap<String, Class>>,
    pub(crate) bindings: RefCell<Bindings>,
    pub(crate) core: Rc<Namespace>,
    /// `*ns*`.
    pub(crate) ns_var: Rc<Var>,
    pub(crate) observers: RefCell<Vec<Observer>>,
    /// Takes the place of evaluation for every file that is loaded.
    pub(crate) loader: Cell<Option<Loader>>,
    pub(crate) journal: RefCell<Option<Journal>>,
    pub(crate) watch: Rc<Watch>,
    pub(crate) library: Vec<Part>,
    pub(super) installed: RefCell<FxHashSet<&'static str>>,
    pub(crate) is_loading_builtin: Cell<bool>,
    pub(crate) seal: Option<Seal>,
    next_id: Cell<u64>,
    states: RefCell<FxHashMap<TypeId, Rc<dyn Any>>>,
    tracked: RefCell<Vec<Weak<dyn Object>>>,
    /// Kept from one run for the next.
    stack: Cell<Option<Stack>>,
}

impl Interpreter {
    /// An interpreter with `clojure.core` from `library`, in the namespace `user`.
    pub(crate) fn new(library: Vec<Part>, host: Rc<dyn Host>) -> Result<Rc<Interpreter>> {
        Interpreter::with_seal(library, host, None)
    }

    pub(crate) fn with_seal(
        library: Vec<Part>,
        host: Rc<dyn Host>,
        seal: Option<Seal>,
    ) -> Result<Rc<Interpreter>> {
        crate::value::check_layout();
        let (core, ns_var) =
            (Namespace::new("clojure.core", false), Var::new(Symbol::parse("clojure.core/*ns*")));
        ns_var.is_dynamic.set(true);
        ns_var.set_meta(crate::value::Map::with_keywords([(
            "doc",
            "The namespace in which code is being evaluated.".into(),
        )]));
        core.mappings.borrow_mut().reserve(1024);
        core.map("*ns*", Meaning::Var(Rc::clone(&ns_var)));
        let lisp = Rc::new(Interpreter {
            host,
            budget: Rc::new(Budget::unlimited()),
            classpath: RefCell::new(vec![".".into()]),
            namespaces: RefCell::new(
                [("clojure.core".into(), Rc::clone(&core))].into_iter().collect(),
            ),
            user_types: RefCell::default(),
            bindings: RefCell::default(),
            core,
            ns_var,
            observers: RefCell::default(),
            loader: Cell::new(None),
            journal: RefCell::default(),
            watch: Rc::default(),
            library,
            installed: RefCell::default(),
            is_loading_builtin: Cell::new(false),
            seal,
            next_id: Cell::new(1),
            states: RefCell::default(),
            tracked: RefCell::default(),
            stack: Cell::new(None),
        });
        lisp.track(&lisp.core);
        lisp.track(&lisp.ns_var);
        let user = lisp.create_namespace("user");
        lisp.ns_var.set_root(Rc::clone(&user).into());
        lisp.run(|| lisp.install("clojure.core"))?;
        user.refer_all(&lisp.core);
        Ok(lisp)
    }

    /// Runs `work` on this interpreter's stack and within its limits. All that may evaluate Lisp,
    /// force a sequence or recurse over a value goes inside such a call.
    pub(crate) fn run<T>(self: &Rc<Self>, work: impl FnOnce() -> Result<T>) -> Result<T> {
        if Interpreter::running().is_some_and(|current| Rc::ptr_eq(&current, self)) {
            return work();
        }
        let stack = self.stack.take().map_or_else(Stack::for_program, Ok);
        let mut stack = stack.map_err(|_| Fault::OutOfMemory.throw())?;
        let _entered = self.budget.start(self.clone(), stack.floor());
        let result = stack.run(work);
        self.stack.set(Some(stack));
        result
    }

    /// The interpreter whose program is running on this thread.
    pub(crate) fn current() -> Rc<Interpreter> {
        Interpreter::running().expect("Lisp runs only inside `Interpreter::run`")
    }

    /// Like [`Interpreter::current`], for code that is also used outside of any program.
    pub(crate) fn running() -> Option<Rc<Interpreter>> {
        (meter::running_program()? as Rc<dyn Any>).downcast().ok()
    }

    /// This interpreter's one `T`: where a part of the library keeps its state.
    pub(crate) fn state<T: Default + 'static>(&self) -> Rc<T> {
        let known = self.states.borrow().get(&TypeId::of::<T>()).cloned();
        known.and_then(|state| state.downcast().ok()).unwrap_or_else(|| {
            let state = Rc::new(T::default());
            self.states.borrow_mut().insert(TypeId::of::<T>(), state.clone());
            state
        })
    }

    /// Has the cycles of a var, a namespace or a type broken when the interpreter is dropped.
    pub(crate) fn track<T: Object>(&self, object: &Rc<T>) {
        let mut tracked = self.tracked.borrow_mut();
        if tracked.len() == tracked.capacity() {
            tracked.retain(|object| object.strong_count() > 0);
            let alive = tracked.len();
            tracked.reserve(alive.max(1024));
        }
        tracked.push(Rc::<T>::downgrade(object));
    }

    /// A number that this interpreter has not given before.
    pub(crate) fn next_id(&self) -> u64 {
        self.next_id.replace(self.next_id.get() + 1)
    }

    /// A symbol that no program has used.
    pub(crate) fn gensym(&self, prefix: &str) -> Value {
        Symbol::new(None, &format!("{prefix}{}", self.next_id())).into()
    }
}

impl Drop for Interpreter {
    fn drop(&mut self) {
        drop(self.states.take());
        // All are held first, so that none is freed before its turn with a cycle still inside.
        let mut alive = self.budget.cells.alive();
        alive.extend(self.tracked.take().iter().filter_map(Weak::upgrade));
        alive.iter().for_each(|object| object.break_cycles());
    }
}
