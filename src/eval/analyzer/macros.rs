//! Expands macros, and the short ways of writing Java calls.

use std::rc::Rc;

use super::{Analyzer, SPECIAL_FORMS};
use crate::eval::{Meaning, Var};
use crate::value::{Class, Fault, Map, Result, Symbol, Value, meter};

impl Analyzer<'_> {
    /// What `macroexpand-1` gives, if `form` expands at all.
    pub(in crate::eval) fn expand_once(&mut self, form: &Value) -> Result<Option<Value>> {
        let items = if form.is_seq() { form.to_vec()? } else { Vec::new() };
        match items.first() {
            Some(head) if !SPECIAL_FORMS.iter().any(|name| head.is_symbol(name)) => {
                let found = self.macro_named(head)?;
                self.expand(form, found, &items)
            }
            _ => Ok(None),
        }
    }

    pub(in crate::eval) fn expand_fully(&mut self, form: &Value) -> Result<Value> {
        match self.expand_once(form)? {
            Some(expansion) => meter::nested(|| self.expand_fully(&expansion)),
            None => Ok(form.clone()),
        }
    }

    pub(super) fn macro_named(&mut self, head: &Value) -> Result<Option<Rc<Var>>> {
        let Some(symbol) = head.as_symbol().filter(|symbol| self.local(symbol).is_none()) else {
            return Ok(None);
        };
        match self.lisp.resolve(&self.namespace, symbol) {
            Ok(Meaning::Var(var) | Meaning::Offered(var)) if var.is_macro.get() => {
                self.global(symbol).map(|_| Some(var))
            }
            _ => Ok(None),
        }
    }

    /// The expansion of `form`, which has these `items` and the macro `found` at its head, if any.
    pub(super) fn expand(
        &mut self,
        form: &Value,
        found: Option<Rc<Var>>,
        items: &[Value],
    ) -> Result<Option<Value>> {
        let (head, args) = (&items[0], &items[1..]);
        if let Some(var) = found {
            let expansion = self.call_macro(&var, form, args.to_vec())?;
            self.macros.push(var);
            return Ok(Some(expansion));
        }
        let Some(symbol) = head.as_symbol().filter(|symbol| self.local(symbol).is_none()) else {
            return Ok(None);
        };
        let (name, bare) = (symbol.name(), |name: &str| Value::from(Symbol::new(None, name)));
        let qualifier = self.class_qualifying(symbol).and(symbol.namespace());
        let (start, args) = match (qualifier, name.strip_prefix('.'), name.strip_suffix('.'), args)
        {
            _ if qualifier.is_none() && symbol.namespace().is_some() || name == ".." => {
                return Ok(None);
            }
            (_, Some(member), _, [target, args @ ..]) => {
                // `(.getName String)` is a call on the class itself, not on one of its statics.
                let is_class = self.class_named(target).is_some();
                let target = if is_class {
                    Value::list([bare("do"), target.clone()])
                } else {
                    target.clone()
                };
                (vec![bare("."), target, bare(member)], args)
            }
            (_, Some(_), _, []) => {
                let explanation = format!("`{name}` needs an object to work on");
                return Err(super::misused(
                    "Malformed member expression",
                    explanation,
                    format!("write ({name} object)."),
                ));
            }
            (Some(class), ..) if name == "new" => (vec![bare("new"), bare(class)], args),
            (Some(class), ..) => (vec![bare("."), bare(class), bare(name)], args),
            (None, _, Some(class), _) => (vec![bare("new"), bare(class)], args),
            _ => return Ok(None),
        };
        Ok(Some(Value::list(start.into_iter().chain(args.iter().cloned()))))
    }

    /// Has the library's macro `name` expand a special form that concerns Java.
    pub(super) fn expand_with_library(
        &mut self,
        name: &str,
        form: &Value,
        args: Vec<Value>,
    ) -> Result<Value> {
        let var = self.lisp.var("falken.internal", name)?;
        self.call_macro(&var, form, args)
    }

    fn call_macro(&mut self, var: &Var, form: &Value, args: Vec<Value>) -> Result<Value> {
        let mut environment = Value::Nil;
        if var.builtin.get().is_none() {
            for name in self.local_names() {
                let so_far = if environment.is_nil() { Map::default().into() } else { environment };
                environment = so_far.assoc(name.clone().into(), name.clone().into())?;
            }
        }
        // An assertion that a macro made up reports its failure at the line of the macro call.
        let form = match &self.span {
            Some(span) if form.span().is_none() && var.namespace() == "clojure.test" => {
                Value::list(form.to_vec()?).with_span(span.clone())
            }
            _ => form.clone(),
        };
        let (function, given) = (var.root()?, args.len());
        function.call(&mut [vec![form, environment], args].concat()).map_err(|thrown| {
            let exception = thrown.catch();
            match &exception.fault {
                // The learner did not write the two hidden arguments.
                Fault::Arity { callee, .. } if callee.is_identical(&function) => {
                    Fault::Arity { callee: function, given }.throw()
                }
                _ => exception.rethrow(),
            }
        })
    }

    /// The class that `form` names, unless a local has that name.
    pub(super) fn class_named(&mut self, form: &Value) -> Option<Class> {
        if let Some(class) = form.downcast::<Class>() {
            return Some(class.clone());
        }
        let symbol = form
            .as_symbol()
            .filter(|symbol| symbol.namespace().is_none() && self.local(symbol).is_none())?;
        self.lisp.find_class(&self.namespace, symbol.name())
    }

    /// The class in a symbol such as `Math/abs`.
    pub(super) fn class_qualifying(&self, symbol: &Symbol) -> Option<Class> {
        let qualifier = symbol.namespace()?;
        let is_namespace = self.lisp.namespace_called(&self.namespace, qualifier).is_some();
        if is_namespace { None } else { self.lisp.find_class(&self.namespace, qualifier) }
    }
}
