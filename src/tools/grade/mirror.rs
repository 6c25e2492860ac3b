//! Gives the tests the names that the submission defines.
//!
//! A name is looked for in the submission only where it means nothing to the tests, so a submission
//! cannot shadow `=`, `is`, a class, or anything that the tests define or refer.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::border::{Border, Twins, call_across};
use crate::eval::{Interpreter, Meaning, Namespace, SPECIAL_FORMS, Var};
use crate::tools::forms::symbols_in;
use crate::value::{Class, JavaClass, Keyword, Map, Object, Result, Symbol, Value};

/// The forms that name whole namespaces.
const HEADERS: [&str; 6] = ["ns", "in-ns", "require", "use", "refer", "alias"];

pub(super) struct Mirror {
    pub(super) tests: Rc<Interpreter>,
    /// Without a submission, every missing name is made up, so that the tests compile.
    pub(super) border: Option<Border>,
    /// The names and namespaces that the test files define.
    pub(super) taken: FxHashSet<String>,
    /// The names that the submission must define, which it may even if Clojure does.
    pub(super) required: Vec<String>,
}

impl Mirror {
    /// Brings over whatever a top-level form of the tests may need.
    pub(super) fn prepare(&self, form: &Value) -> Result<()> {
        let head = if form.is_seq() { form.first()? } else { Value::Nil };
        let is_header = head.as_symbol().is_some_and(|head| HEADERS.contains(&head.name()));
        let here = self.tests.current_namespace()?;
        for symbol in symbols_in(form)? {
            match symbol.namespace() {
                None if is_header => self.whole_namespace(symbol.name())?,
                None => self.name(&here, symbol.name())?,
                Some(qualifier) => {
                    let aliased = here.aliases.borrow().get(qualifier).cloned();
                    if let Some(home) = aliased.or_else(|| self.namespace(qualifier)) {
                        self.name(&home, symbol.name())?;
                    }
                }
            }
        }
        Ok(())
    }

    /// The submission's namespace of this name, unless the name is Clojure's.
    fn theirs(&self, name: &str) -> Option<Rc<Namespace>> {
        let is_reserved = self.tests.library.iter().any(|part| part.namespace() == name)
            || self.tests.find_class(&self.tests.core, name).is_some();
        let theirs = self.border.as_ref()?.from.namespaces.borrow().get(name).cloned();
        theirs.filter(|_| !is_reserved)
    }

    fn namespace(&self, name: &str) -> Option<Rc<Namespace>> {
        self.theirs(name).map(|_| self.tests.namespace(name))
    }

    fn whole_namespace(&self, name: &str) -> Result<()> {
        let Some(theirs) = self.theirs(name).filter(|_| !self.taken.contains(name)) else {
            return Ok(());
        };
        let ours = self.tests.namespace(name);
        theirs.own_vars().iter().try_for_each(|var| self.name(&ours, var.name.name()))?;
        ours.refer_all(&self.tests.core);
        self.tests
            .call("falken.internal", "finish-namespace", &mut [Value::symbol(name), Value::Nil])
            .map(drop)
    }

    fn name(&self, ours: &Namespace, name: &str) -> Result<()> {
        if !self.is_free(ours, name)? {
            return Ok(());
        }
        let Some(border) = &self.border else {
            self.tests.intern(ours, name).set_root(Value::Nil);
            return Ok(());
        };
        match self.theirs(&ours.name).and_then(|theirs| theirs.get(name)) {
            Some(Meaning::Var(var)) if var.builtin.get().is_none() => {
                reflect(border, &var, &self.tests.intern(ours, name))?;
            }
            Some(Meaning::Class(class @ Class::User(_))) => {
                self.tests.intern(ours, name).set_root(border.bring(&Value::object(class))?);
            }
            // A missing `flatten` must not be Clojure's.
            _ if self.required.iter().any(|required| required == name) => {
                ours.mappings.borrow_mut().retain(|known, _| known != name || ours.name != "user");
            }
            _ => {}
        }
        Ok(())
    }

    fn is_free(&self, ours: &Namespace, name: &str) -> Result<bool> {
        let is_syntax =
            SPECIAL_FORMS.contains(&name) || name.starts_with('.') || name.ends_with('.');
        if is_syntax || self.taken.contains(name) || ours.own_var(name).is_some() {
            return Ok(false);
        }
        if self.required.iter().any(|required| required == name) {
            return Ok(true);
        }
        let is_public_in = |namespace: &Namespace| {
            namespace.own_var(name).is_some_and(|var| !var.is_private.get())
        };
        Ok(ours.get(name).is_none()
            && self.tests.find_class(ours, name).is_none()
            && !is_public_in(&self.tests.core)
            && !self
                .tests
                .install("clojure.test")?
                .is_some_and(|namespace| is_public_in(&namespace)))
    }
}

/// Makes `ours` stand for `theirs`.
fn reflect(border: &Border, theirs: &Rc<Var>, ours: &Rc<Var>) -> Result<()> {
    let (root, meta) = border.visit(|| Ok((theirs.root()?, theirs.meta()?)))?;
    let mut kept = Map::default();
    for key in ["doc", "arglists", "private", "dynamic"].map(Keyword::parse) {
        if let Some(value) = meta.get_keyword(&key) {
            kept.insert(key.into(), border.bring(value)?)?;
        }
    }
    ours.set_meta(kept);
    ours.is_macro.set(theirs.is_macro.get());
    ours.is_dynamic.set(theirs.is_dynamic.get());
    if theirs.is_dynamic.get() {
        border.to.state::<Twins>().0.borrow_mut().push((Rc::clone(ours), Rc::clone(theirs)));
    }
    ours.set_root(match theirs.is_macro.get() {
        true => Value::object(ForeignMacro { name: theirs.name.clone(), border: border.clone() }),
        false => border.bring(&root)?,
    });
    Ok(())
}

/// A macro of the submission's. What it expands to is the submission's code, so the whole call is
/// evaluated over there, as a function of the tests' names that it mentions.
struct ForeignMacro {
    name: Symbol,
    border: Border,
}

impl Object for ForeignMacro {
    fn class(&self) -> Class {
        JavaClass::AFunction.into()
    }

    fn call(&self, _: &Value, args: &mut [Value]) -> Result<Value> {
        let [_, locals, operands @ ..] = args else { return Ok(Value::Nil) };
        let (operands, here) =
            (Value::list(operands.to_vec()), self.border.to.current_namespace()?);
        let is_value = |name| matches!(here.get(name), Some(Meaning::Var(var)) if var.builtin.get().is_none() && !var.is_macro.get());
        let mut names = Vec::new();
        for symbol in symbols_in(&operands)?.iter().filter(|symbol| symbol.namespace().is_none()) {
            let name = Value::from(symbol.clone());
            if locals.contains(&name)? || is_value(symbol.name()) {
                names.push(name);
            }
        }
        let call =
            Value::list(std::iter::once(self.name.clone().into()).chain(operands.into_vec()?));
        let function = Value::list([Value::symbol("fn*"), Value::vector(names.clone()), call]);
        let home = self.name.namespace().unwrap_or("user").to_owned();
        let callee = Value::object(MacroCall { function, home, border: self.border.clone() });
        Ok(Value::list(std::iter::once(callee).chain(names)))
    }
}

/// It is compiled only when the test runs, so that a macro that never ends costs only that test.
struct MacroCall {
    function: Value,
    home: String,
    border: Border,
}

impl Object for MacroCall {
    fn class(&self) -> Class {
        JavaClass::AFunction.into()
    }

    fn call(&self, _: &Value, args: &mut [Value]) -> Result<Value> {
        let there = &self.border.from;
        let function = self.border.visit(|| {
            let at_home = vec![(Rc::clone(&there.ns_var), there.namespace(&self.home).into())];
            there.with_bindings(at_home, || there.eval(&self.border.back().bring(&self.function)?))
        })?;
        call_across(&self.border, &function, args)
    }
}
