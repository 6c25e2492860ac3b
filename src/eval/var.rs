//! Vars: the named, changeable places that `def` makes.

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

use super::Interpreter;
use super::builtin::Builtin;
use crate::source::Span;
use crate::value::error::BadState;
use crate::value::{
    Class, Closure, Fault, JavaClass, Map, Native, Object, Operation, Result, Symbol, Value,
    ValueCell, Watchers,
};

/// The vars that `clojure.main` binds around every program, so that `set!` works on them anywhere.
#[rustfmt::skip]
const ALWAYS_SETTABLE: &[&str] = &[
    "*ns*", "*warn-on-reflection*", "*math-context*", "*print-meta*", "*print-length*",
    "*print-level*", "*print-namespace-maps*", "*data-readers*", "*default-data-reader-fn*",
    "*compile-path*", "*command-line-args*", "*unchecked-math*", "*assert*", "*1", "*2", "*3", "*e",
];

pub(crate) struct Var {
    /// Nil until `has_root`.
    root: ValueCell,
    has_root: Cell<bool>,
    /// Whether the root is the native that it was made with.
    is_original: Cell<bool>,
    /// Qualified by its namespace.
    pub(crate) name: Symbol,
    pub(crate) is_macro: Cell<bool>,
    pub(crate) is_dynamic: Cell<bool>,
    pub(crate) is_private: Cell<bool>,
    /// Whether it belongs to a namespace that no program can look up.
    pub(crate) is_sealed: Cell<bool>,
    /// The learner's form that last defined it.
    pub(crate) defined_at: RefCell<Option<Span>>,
    pub(crate) builtin: Cell<Option<Builtin>>,
    /// Whether its built-in Lisp has yet to be evaluated.
    pub(super) is_pending: Cell<bool>,
    meta: RefCell<Option<Map>>,
    watchers: OnceCell<Box<Watchers>>,
}

impl Var {
    pub(crate) fn new(name: Symbol) -> Rc<Var> {
        Rc::new(Var {
            root: ValueCell::default(),
            has_root: Cell::new(false),
            is_original: Cell::new(false),
            name,
            is_macro: Cell::new(false),
            is_dynamic: Cell::new(false),
            is_private: Cell::new(false),
            is_sealed: Cell::new(false),
            defined_at: RefCell::default(),
            builtin: Cell::new(None),
            is_pending: Cell::new(false),
            meta: RefCell::default(),
            watchers: OnceCell::new(),
        })
    }

    pub(crate) fn namespace(&self) -> &str {
        self.name.namespace().unwrap_or_default()
    }

    /// What `deref` gives: the innermost binding, or else the root.
    pub(crate) fn get(&self) -> Result<Value> {
        match self.binding() {
            Some(binding) => Ok(binding.borrow().clone()),
            None => self.root(),
        }
    }

    /// Like `get`, but `None` rather than evaluating a built-in definition.
    pub(crate) fn if_loaded(&self) -> Option<Value> {
        match self.binding() {
            Some(binding) => Some(binding.borrow().clone()),
            None => self.has_root.get().then(|| self.root.get()),
        }
    }

    #[inline]
    pub(crate) fn root(&self) -> Result<Value> {
        if self.has_root.get() { Ok(self.root.get()) } else { self.missing_root() }
    }

    /// The root, if it is a function written in Lisp and loaded already.
    #[inline(always)]
    pub(super) fn closure(&self) -> Option<Rc<Closure>> {
        self.root.closure()
    }

    #[cold]
    fn missing_root(&self) -> Result<Value> {
        self.load_if_pending()?;
        if self.has_root.get() {
            self.root()
        } else {
            Ok(Value::object(Unbound(self.name.clone())))
        }
    }

    pub(super) fn load_if_pending(&self) -> Result<()> {
        if self.is_pending.get() { Interpreter::current().load_builtin(self) } else { Ok(()) }
    }

    #[inline(always)]
    pub(super) fn is_original(&self) -> bool {
        self.is_original.get()
    }

    /// The native that the var was made with, if it still has it.
    pub(super) fn original_native(&self) -> Option<&'static Native> {
        if let (true, Value::Native(native)) = (self.is_original(), self.root.get()) {
            Some(native)
        } else {
            None
        }
    }

    pub(crate) fn has_root(&self) -> bool {
        self.has_root.get() || self.is_pending.get()
    }

    pub(crate) fn set_root(&self, value: Value) {
        self.is_original.set(match (&value, self.builtin.get()) {
            (Value::Native(new), Some(Builtin::Native(old))) => std::ptr::eq(*new, old),
            _ => false,
        });
        self.has_root.set(true);
        self.is_pending.set(false);
        drop(self.root.replace(value));
    }

    /// Takes on the value, the metadata and the flags that `model` has now.
    pub(crate) fn imitate(&self, model: &Var) {
        self.builtin.set(model.builtin.get());
        if model.has_root.get() {
            self.set_root(model.root.get());
        }
        self.is_pending.set(model.is_pending.get());
        self.is_macro.set(model.is_macro.get());
        self.is_dynamic.set(model.is_dynamic.get());
        self.is_private.set(model.is_private.get());
        drop(self.meta.replace(model.meta.borrow().clone()));
    }

    /// Like `set_root`, under the eyes of any validator and watches.
    pub(crate) fn change_root(self: &Rc<Self>, value: Value) -> Result<()> {
        let Some(watchers) = self.watchers.get() else {
            self.set_root(value);
            return Ok(());
        };
        watchers.validate(&value)?;
        let old = self.root()?;
        self.set_root(value.clone());
        watchers.notify(&Rc::clone(self).into(), &old, &value)
    }

    pub(crate) fn watchers(&self) -> &Watchers {
        self.watchers.get_or_init(Box::default)
    }

    /// The innermost binding that `binding` has made, if any.
    pub(crate) fn binding(&self) -> Option<Rc<RefCell<Value>>> {
        self.is_dynamic.get().then(|| Interpreter::current().bindings.borrow().find(self)).flatten()
    }

    /// What `set!` does.
    pub(crate) fn set(&self, value: Value) -> Result<()> {
        match self.binding() {
            Some(binding) => drop(binding.replace(value)),
            None if self.namespace() == "clojure.core"
                && ALWAYS_SETTABLE.contains(&self.name.name()) =>
            {
                self.set_root(value)
            }
            None => {
                let message = format!(
                    "Can't change/establish root binding of: {} with set",
                    self.name.name()
                );
                return Err(BadState::NotBound.throw(JavaClass::IllegalStateException, message));
            }
        }
        Ok(())
    }

    /// A built-in var that was set before its first use gets its docstring only from its Lisp.
    fn load_skipped_meta(&self) -> Result<()> {
        if self.has_root.get()
            && self.meta.borrow().is_none()
            && let Some(Builtin::Lisp(_)) = self.builtin.get()
        {
            let root = self.root()?;
            self.meta.replace(Some(Map::default()));
            let loaded = Interpreter::current().load_builtin(self);
            self.set_root(root);
            loaded?;
        }
        Ok(())
    }

    pub(crate) fn meta(&self) -> Result<Map> {
        self.load_if_pending()?;
        self.load_skipped_meta()?;
        let stored = self.meta.borrow().clone();
        let mut meta = stored.or_else(|| self.builtin.get()?.native_meta()).unwrap_or_default();
        meta.insert(Value::keyword("name"), Symbol::new(None, self.name.name()).into())?;
        meta.insert(
            Value::keyword("ns"),
            Interpreter::current().find_namespace(self.namespace()).into(),
        )?;
        if self.is_macro.get() {
            meta.insert(Value::keyword("macro"), Value::True)?;
        }
        Ok(meta)
    }

    /// Replaces the metadata, and takes `:macro` and `:private` from it.
    pub(crate) fn set_meta(&self, meta: Map) {
        let flag = |key| {
            meta.get_keyword(&crate::value::Keyword::parse(key)).is_some_and(Value::is_truthy)
        };
        self.is_macro.set(flag("macro"));
        self.is_private.set(flag("private"));
        drop(self.meta.replace(Some(meta)));
    }
}

impl Object for Var {
    fn class(&self) -> Class {
        JavaClass::Var.into()
    }

    fn perform(
        &self,
        _: &Value,
        operation: Operation,
        args: &mut [Value],
    ) -> Option<Result<Value>> {
        Some(match operation {
            Operation::Deref if args.is_empty() => self.get(),
            Operation::Meta => self.meta().map(Value::from),
            Operation::Print | Operation::ToString if self.name.namespace().is_none() => {
                Ok(format!("#<Var: {}>", self.name).into())
            }
            Operation::Print | Operation::ToString => Ok(format!("#'{}", self.name).into()),
            _ => return None,
        })
    }

    fn call(&self, _: &Value, args: &mut [Value]) -> Result<Value> {
        self.get()?.call(args)
    }

    fn apply(&self, _: &Value, args: Vec<Value>, more: Value) -> Result<Value> {
        self.get()?.apply(args, more)
    }

    fn break_cycles(&self) {
        self.root.replace(Value::Nil).drop_generator();
        self.meta.take();
        self.watchers.get().inspect(|watchers| watchers.clear());
    }
}

/// The value of a var that has none.
struct Unbound(Symbol);

impl Object for Unbound {
    fn class(&self) -> Class {
        JavaClass::Unbound.into()
    }

    fn perform(&self, _: &Value, operation: Operation, _: &mut [Value]) -> Option<Result<Value>> {
        (operation == Operation::ToString).then(|| Ok(format!("Unbound: #'{}", self.0).into()))
    }

    fn call(&self, _: &Value, _: &mut [Value]) -> Result<Value> {
        Err(Fault::Unbound(self.0.clone()).throw())
    }
}
