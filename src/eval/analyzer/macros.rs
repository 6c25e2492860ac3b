//! Expands macros.

use std::rc::Rc;

use super::Analyzer;
use crate::eval::{Meaning, Var};
use crate::index::shapes::SPECIAL_FORMS;
use crate::value::error::BadForm;
use crate::value::{Exception, Fault, Result, Thrown, Value, meter};

/// How deep the program's own macros may expand inside one another. The JVM's stack holds fewer.
/// A form that grows at each level would take minutes to fill the stack here.
const MAX_NESTED: usize = 1000;

impl Analyzer<'_> {
    /// What `macroexpand-1` gives, if `form` expands at all.
    pub(in crate::eval) fn expand_once(&mut self, form: &Value) -> Result<Option<Value>> {
        let items = if form.is_seq() { form.to_vec()? } else { Vec::new() };
        match items.split_first() {
            Some((head, args)) if !SPECIAL_FORMS.iter().any(|name| head.is_symbol(name)) => {
                self.expand(form, self.macro_named(head)?, head, args)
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

    pub(super) fn macro_named(&self, head: &Value) -> Result<Option<Rc<Var>>> {
        let Some(symbol) = head.as_symbol().filter(|symbol| !self.scope.has(symbol)) else {
            return Ok(None);
        };
        match self.resolve(symbol) {
            Ok(Meaning::Var(var) | Meaning::Offered(var)) if var.is_macro.get() => {
                self.global(symbol).map(|_| Some(var))
            }
            _ => Ok(None),
        }
    }

    /// The expansion of `form`, if it has one. `found` is the macro that its `head` names, if any.
    pub(super) fn expand(
        &mut self,
        form: &Value,
        found: Option<Rc<Var>>,
        head: &Value,
        args: &[Value],
    ) -> Result<Option<Value>> {
        let Some(var) = found else {
            return head.as_symbol().map_or(Ok(None), |head| self.expand_java_call(head, args));
        };
        let is_own = |var: &Rc<Var>| var.builtin.get().is_none();
        if is_own(&var) && self.macros.iter().filter(|it| is_own(it)).nth(MAX_NESTED).is_some() {
            return Err(endless_expansion(&var));
        }
        let expansion = self.call_macro(&var, form, args)?;
        self.macros.push(var);
        Ok(Some(expansion))
    }

    pub(super) fn call_macro(&mut self, var: &Var, form: &Value, args: &[Value]) -> Result<Value> {
        // No built-in macro looks at `&env`.
        let environment =
            if var.builtin.get().is_some() { Value::Nil } else { self.scope.environment()? };
        // An assertion that a macro made up reports its failure at the line of the macro call.
        let form = match &self.span {
            Some(span) if form.span().is_none() && var.namespace() == "clojure.test" => {
                Value::list(form.to_vec()?).with_span(span.clone())
            }
            _ => form.clone(),
        };
        let (function, given) = (var.root()?, args.len());
        function.call(&mut [&[form, environment], args].concat()).map_err(|thrown| {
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
}

#[cold]
fn endless_expansion(var: &Var) -> Thrown {
    Exception::from(Fault::StackOverflow)
        .because(BadForm::EndlessExpansion(var.name.name().into()))
        .throw()
}
