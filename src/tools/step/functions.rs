//! The rules for making and calling functions.

use std::rc::Rc;

use super::binding::{bindings_of, recur_form};
use super::definition::Arity;
use super::machine::{Redex, Reduct, Stepper};
use super::scope::{Outcome, Scope};
use crate::tools::trace;
use crate::value::error::Passage;
use crate::value::{Result, SeqView, Value};

impl Stepper<'_> {
    /// A `fn` form is a value already. The evaluator makes it, so that built-in functions can call it.
    pub(super) fn function(&mut self, redex: &Redex) -> Result<Value> {
        let function = redex.scope.evaluate(self.lisp, redex.form())?;
        let scope = match &redex.items[1] {
            Value::Symbol(name) => redex.scope.with(name, function.clone()),
            _ => redex.scope.clone(),
        };
        self.labels.give(&function, self.shape(&redex.form(), &redex.scope)?);
        self.definitions.add(&function, &redex.items[1..], scope)?;
        Ok(function)
    }

    pub(super) fn local_functions(&mut self, redex: Redex) -> Result<Reduct> {
        let definitions = redex.items[1].to_vec()?;
        let names = definitions.iter().map(Value::first).collect::<Result<Vec<_>>>()?;
        let maker = [&redex.items[..2], &[Value::vector(names.clone())]].concat();
        let functions = redex.scope.evaluate(self.lisp, redex.form_of(maker))?.into_vec()?;
        let mut inner = redex.scope.clone();
        for (name, function) in names.iter().zip(&functions) {
            inner = inner.bind(self.lisp, name, function.clone())?;
        }
        for (definition, function) in definitions.iter().zip(&functions) {
            self.definitions.add(function, &definition.to_vec()?, inner.clone())?;
        }
        self.announce(&redex, "the body, which can call these functions")?;
        Ok(Reduct::Form(redex.body(2), inner))
    }

    pub(super) fn call(
        &mut self,
        redex: Redex,
        function: &Value,
        mut args: Vec<Value>,
    ) -> Result<Value> {
        let name = self.shape(&redex.items[0], &redex.scope)?;
        let name = name.as_word().map_or("the function".into(), |name| format!("`{name}`"));
        let function = &trace::wrapped_by(function).unwrap_or_else(|| function.clone());
        let note = match function {
            Value::Closure(closure) if self.is_watched() && closure.lambda.span.is_some() => {
                let definition = self.definitions.of(self.lisp, function, closure)?;
                match definition.as_ref().map(|known| (known, known.arity(args.len()))) {
                    Some((known, Some(arity))) => {
                        let passage = Passage::Lambda(Rc::clone(&closure.lambda));
                        let result = self.enter(redex, &name, (&known.scope, arity), args);
                        return result.map_err(|thrown| thrown.through(passage));
                    }
                    Some((_, None)) => format!("{name} does not take this many arguments"),
                    None => format!("the body of {name} cannot be shown, so it is one step"),
                }
            }
            Value::Native(_) | Value::Closure(_) => "built in: one step".into(),
            Value::Keyword(_) | Value::Map(_) | Value::Set(_) | Value::Vector(_) => {
                "a look-up".into()
            }
            _ => "one step".into(),
        };
        self.announce(&redex, &note)?;
        let shape = self.shape(&redex.form(), &redex.scope)?;
        let span = redex.span.clone();
        drop(redex);
        let value = match function.call(&mut args)? {
            Value::Lazy(lazy) => Value::Lazy(lazy.made_at(&span)),
            value => value,
        };
        self.labels.give_if_bare(&value, shape);
        Ok(value)
    }

    /// Replaces the call by the function's body, and does so again for each `recur`.
    fn enter(
        &mut self,
        redex: Redex,
        name: &str,
        (outer, arity): (&Scope, &Arity),
        mut values: Vec<Value>,
    ) -> Result<Value> {
        let parameters = &arity.parameters;
        if arity.is_variadic {
            let rest = values.split_off(parameters.len().saturating_sub(1));
            values.push(SeqView::array(rest));
        }
        let (mut call, caller) = (redex.form(), redex.scope);
        loop {
            let mut inner = outer.clone().with_recur(parameters.len());
            for (pattern, value) in parameters.iter().zip(values) {
                inner = inner.bind(self.lisp, pattern, value)?;
            }
            let note = self.note_with(&format!("the body of {name}"), parameters, &inner);
            self.announce_form(&call, &caller, &note)?;
            values = match self.outcome(arity.body.clone(), inner)? {
                Outcome::Value(value) => return Ok(value),
                Outcome::Recur(values) => values,
            };
            if !self.is_watched() {
                let rest = [
                    Value::symbol("clojure.core/loop"),
                    bindings_of(parameters, values),
                    arity.body.clone(),
                ];
                return outer.evaluate(self.lisp, Value::list(rest));
            }
            call = recur_form(&values);
        }
    }
}
