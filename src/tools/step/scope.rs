//! The names that a form can see, and how the evaluator runs a form among them.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use crate::eval::{Interpreter, Meaning, Namespace, SPECIAL_FORMS, Var};
use crate::value::{Class, JavaClass, Object, Result, Symbol, Value};

#[derive(Clone)]
pub(super) struct Scope {
    pub(super) namespace: Rc<Namespace>,
    /// No name is here twice.
    locals: Rc<Vec<(Symbol, Value)>>,
    /// How many values a `recur` takes here.
    recur_arity: Option<usize>,
}

/// How a form ends.
pub(super) enum Outcome {
    Value(Value),
    Recur(Vec<Value>),
}

/// What the first item of a list makes of it.
pub(super) enum Head {
    /// A special form or a macro of `clojure.core`, by its plain name.
    Syntax(String),
    OtherMacro,
    /// A method, a constructor or a static member.
    Java,
    Function,
}

impl Scope {
    pub(super) fn new(namespace: Rc<Namespace>) -> Scope {
        Scope { namespace, locals: Rc::default(), recur_arity: None }
    }

    pub(super) fn local(&self, name: &Symbol) -> Option<&Value> {
        self.locals.iter().find(|(known, _)| known == name).map(|(_, value)| value)
    }

    pub(super) fn var(&self, lisp: &Interpreter, name: &Symbol) -> Option<Rc<Var>> {
        match lisp.resolve(&self.namespace, name) {
            Ok(Meaning::Var(var) | Meaning::Offered(var)) => Some(var),
            _ => None,
        }
    }

    pub(super) fn head(&self, lisp: &Interpreter, form: &Value) -> Head {
        let Value::Symbol(name) = form else { return Head::Function };
        if SPECIAL_FORMS.iter().any(|special| form.is_symbol(special)) {
            return Head::Syntax(name.name().into());
        } else if self.local(name).is_some() {
            return Head::Function;
        }
        match self.var(lisp, name) {
            None => Head::Java,
            Some(var) if !var.is_macro.get() => Head::Function,
            Some(var) if var.namespace() == "clojure.core" => Head::Syntax(var.name.name().into()),
            Some(_) => Head::OtherMacro,
        }
    }

    pub(super) fn with(&self, name: &Symbol, value: Value) -> Scope {
        let others = self.locals.iter().filter(|(known, _)| known != name).cloned();
        Scope { locals: Rc::new(others.chain([(name.clone(), value)]).collect()), ..self.clone() }
    }

    pub(super) fn with_recur(self, arity: usize) -> Scope {
        Scope { recur_arity: Some(arity), ..self }
    }

    /// Adds the names in `pattern`, for the parts of `value`.
    pub(super) fn bind(&self, lisp: &Interpreter, pattern: &Value, value: Value) -> Result<Scope> {
        if let Value::Symbol(name) = pattern {
            return Ok(self.with(name, value));
        }
        let names = names_in(pattern);
        let form = Value::list([
            Value::symbol("clojure.core/let"),
            Value::vector([pattern.clone(), unforeseen(value)]),
            Value::vector(names.iter().cloned().map(Value::from)),
        ]);
        let parts = self.evaluate(lisp, form)?.into_vec()?;
        Ok(names.iter().zip(parts).fold(self.clone(), |scope, (name, part)| scope.with(name, part)))
    }

    /// A function of no arguments that evaluates `form` here.
    pub(super) fn compile(&self, lisp: &Interpreter, form: Value) -> Result<Value> {
        let locals = self
            .locals
            .iter()
            .flat_map(|(name, value)| [name.clone().into(), unforeseen(value.clone())]);
        let body = Value::list([Value::symbol("let*"), Value::vector(locals), form]);
        let function = Value::list([Value::symbol("fn*"), Value::vector([]), body]);
        self.in_namespace(lisp, || lisp.eval(&function))
    }

    pub(super) fn in_namespace<T>(
        &self,
        lisp: &Interpreter,
        work: impl FnOnce() -> Result<T>,
    ) -> Result<T> {
        lisp.with_bindings(vec![(Rc::clone(&lisp.ns_var), Rc::clone(&self.namespace).into())], work)
    }

    /// The value of a form that does not `recur` to anything outside itself.
    pub(super) fn evaluate(&self, lisp: &Interpreter, form: Value) -> Result<Value> {
        self.compile(lisp, form)?.call(&mut [])
    }

    /// Evaluates any form. It goes in a loop of its own, whose second turn reports the `recur`.
    pub(super) fn outcome(&self, lisp: &Interpreter, form: Value) -> Result<Outcome> {
        let Some(arity) = self.recur_arity else {
            return self.evaluate(lisp, form).map(Outcome::Value);
        };
        let names: Vec<Value> = (0..arity).map(|_| lisp.gensym("recur__")).collect();
        let turns = Rc::new(Turns::default());
        let ask = Value::from(Rc::clone(&turns));
        let report = Value::list([ask.clone(), Value::vector(names.clone())]);
        let value = self.evaluate(
            lisp,
            Value::list([
                Value::symbol("loop*"),
                Value::vector(names.into_iter().flat_map(|name| [name, Value::Nil])),
                Value::list([Value::symbol("if"), Value::list([ask]), form, report]),
            ]),
        )?;
        Ok(turns.recurred.take().map_or(Outcome::Value(value), Outcome::Recur))
    }
}

/// Called with nothing, it says whether this is the first turn. Called with a vector, it keeps it.
#[derive(Default)]
struct Turns {
    has_begun: Cell<bool>,
    recurred: RefCell<Option<Vec<Value>>>,
}

impl Object for Turns {
    fn class(&self) -> Class {
        JavaClass::Object.into()
    }

    fn call(&self, _: &Value, args: &mut [Value]) -> Result<Value> {
        if let [values] = args {
            self.recurred.replace(Some(values.to_vec()?));
        }
        Ok((!self.has_begun.replace(true)).into())
    }
}

/// Like [`quoted`], but the compiler cannot draw on the value, as it cannot for an argument.
fn unforeseen(value: Value) -> Value {
    Value::list([Value::symbol("clojure.core/identity"), Value::quoted(value)])
}

/// The names that a binding pattern introduces.
pub(super) fn names_in(pattern: &Value) -> Vec<Symbol> {
    let listed = |name: &Value| match name {
        Value::Symbol(name) => Some(Symbol::new(None, name.name())),
        Value::Keyword(name) => Some(Symbol::new(None, name.name())),
        _ => None,
    };
    match pattern {
        Value::Symbol(name) if !pattern.is_symbol("&") => vec![name.clone()],
        Value::Vector(parts) => parts.iter().flat_map(names_in).collect(),
        Value::Map(entries) => entries
            .iter()
            .flat_map(|entry| match entry {
                (Value::Keyword(key), name) if key.name() == "as" => names_in(name),
                (Value::Keyword(_), Value::Vector(names)) => {
                    names.iter().filter_map(listed).collect()
                }
                (part, _) => names_in(part),
            })
            .collect(),
        _ => Vec::new(),
    }
}
