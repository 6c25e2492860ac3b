//! The rules for the forms that give names to values.

use super::branching::{branch, verdict};
use super::machine::{Redex, Reduct, Stepper};
use super::picture::Surroundings;
use super::scope::{Outcome, Scope, names_in};
use crate::value::{Result, Value};

impl Stepper<'_> {
    /// Reduces the value at `index` of the binding vector, where it sees the names of `scope`.
    fn bound_value(&mut self, redex: &mut Redex, index: usize, scope: &Scope) -> Result<Value> {
        let mut bindings = redex.items[1].to_vec()?;
        let value = self.reduce_part((&mut bindings, index, scope), &redex.scope, |bindings| {
            let mut items = redex.items.clone();
            items[1] = Value::vector(bindings);
            Surroundings::Form(Value::list(items))
        })?;
        redex.items[1] = Value::vector(bindings);
        Ok(value)
    }

    /// Takes the first binding away, and puts its value wherever its name was.
    pub(super) fn let_form(&mut self, mut redex: Redex) -> Result<Reduct> {
        let bindings = redex.items[1].to_vec()?;
        let [pattern, _, later @ ..] = bindings.as_slice() else {
            self.announce(&redex, "the body")?;
            return Ok(Reduct::Form(redex.body(2), redex.scope));
        };
        let outer = redex.scope.clone();
        let value = self.bound_value(&mut redex, 1, &outer)?;
        let inner = outer.bind(self.lisp, pattern, value)?;
        let note = match self.equations(names_in(pattern), &inner) {
            equations if equations.is_empty() => "this value gets no name".into(),
            equations => format!("substitute {equations}"),
        };
        self.announce(&redex, &note)?;
        redex.items[1] = Value::vector(later.iter().cloned());
        Ok(Reduct::Form(if later.is_empty() { redex.body(2) } else { redex.form() }, inner))
    }

    pub(super) fn test_and_bind(&mut self, name: &str, mut redex: Redex) -> Result<Reduct> {
        let (pattern, mut scope) = (redex.items[1].first()?, redex.scope.clone());
        let value = self.bound_value(&mut redex, 1, &scope)?;
        let (is_taken, reason) = match value {
            _ if name.ends_with("-let") => (value.is_truthy(), verdict(&value)),
            Value::Nil => (false, "the value is nil"),
            _ => (true, "the value is not nil"),
        };
        let (form, choice) = branch(name, &redex, is_taken);
        let mut note = format!("{reason}, so {choice}");
        if is_taken {
            scope = scope.bind(self.lisp, &pattern, value)?;
            note = self.note_with(&note, &[pattern], &scope);
        }
        self.announce(&redex, &note)?;
        Ok(Reduct::Form(form, scope))
    }

    /// Takes one turn. After a `recur`, the same loop is back with the new values.
    pub(super) fn loop_form(&mut self, mut redex: Redex) -> Result<Reduct> {
        let patterns: Vec<Value> = redex.items[1].to_vec()?.into_iter().step_by(2).collect();
        let mut inner = redex.scope.clone().with_recur(patterns.len());
        for (position, pattern) in patterns.iter().enumerate() {
            let value = self.bound_value(&mut redex, 2 * position + 1, &inner)?;
            inner = inner.bind(self.lisp, pattern, value)?;
        }
        self.announce(&redex, &self.note_with("the body", &patterns, &inner))?;
        let values = match self.outcome(redex.body(2), inner)? {
            Outcome::Recur(values) => values,
            done => return Ok(Reduct::Done(done)),
        };
        self.announce_form(&recur_form(&values), &redex.scope, "`recur` goes back to the loop")?;
        redex.items[1] = bindings_of(&patterns, values);
        Ok(Reduct::Form(redex.form(), redex.scope))
    }
}

pub(super) fn recur_form(values: &[Value]) -> Value {
    let values = values.iter().cloned().map(Value::quoted);
    Value::list(Vec::from_iter(std::iter::once(Value::symbol("recur")).chain(values)))
}

pub(super) fn bindings_of(patterns: &[Value], values: Vec<Value>) -> Value {
    let pairs = patterns.iter().cloned().zip(values);
    Value::vector(pairs.flat_map(|(pattern, value)| [pattern, Value::quoted(value)]))
}
