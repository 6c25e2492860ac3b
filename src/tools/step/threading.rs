//! The rules for `->` and its family: the value moves into one step at a time.

use super::branching::verdict;
use super::machine::{Redex, Reduct, Stepper};
use super::picture::Surroundings;
use super::scope::{Head, names_in};
use crate::value::{Result, Value};

impl Stepper<'_> {
    pub(super) fn thread(&mut self, name: &str, mut redex: Redex) -> Result<Reduct> {
        let mut are_calls = true;
        for step in &redex.items[2..] {
            let head = if step.is_seq() { step.first()? } else { step.clone() };
            are_calls &= matches!(redex.scope.head(self.lisp, &head), Head::Function | Head::Java);
        }
        if !are_calls {
            // A macro decides for itself whether, and among which names, its argument is evaluated.
            self.announce(&redex, "a step is not a function call, so the steps are nested first")?;
            let start = redex.items[1].clone();
            let nested =
                redex.items[2..].iter().try_fold(start, |x, step| threaded(name, x, step))?;
            return redex.becomes(nested);
        }
        for index in (2..redex.items.len()).rev() {
            self.reduce_before_value(name, &mut redex, index)?;
        }
        let value = self.operand(&mut redex, 1)?;
        self.take_step(name, redex, value)
    }

    /// The nested calls would evaluate what stands left of the threaded value before that value.
    fn reduce_before_value(&mut self, name: &str, redex: &mut Redex, index: usize) -> Result<()> {
        if !redex.items[index].is_seq() {
            return Ok(());
        }
        let mut parts = redex.items[index].to_vec()?;
        let start = usize::from(parts.first().is_some_and(|head| head.as_symbol().is_some()));
        let end = if is_last(name) { parts.len() } else { parts.len().min(1) };
        for part in start..end {
            self.reduce_part((&mut parts, part, &redex.scope), &redex.scope, |parts| {
                let mut items = redex.items.clone();
                items[index] = Value::list(parts);
                Surroundings::Form(Value::list(items))
            })?;
        }
        redex.items[index] = in_place_of(&redex.items[index], parts);
        Ok(())
    }

    pub(super) fn thread_some(&mut self, name: &str, mut redex: Redex) -> Result<Reduct> {
        let value = self.operand(&mut redex, 1)?;
        if value.is_nil() {
            self.announce(&redex, &format!("`{name}` stops at nil"))?;
            return Ok(value.into());
        }
        self.take_step(name, redex, value)
    }

    pub(super) fn thread_where(&mut self, name: &str, mut redex: Redex) -> Result<Reduct> {
        let value = self.operand(&mut redex, 1)?;
        if redex.items.len() < 4 {
            return self.run_out(&redex, value);
        }
        let test = self.operand(&mut redex, 2)?;
        let fate = if test.is_truthy() { "taken" } else { "left out" };
        self.announce(&redex, &format!("{}, so its step is {fate}", verdict(&test)))?;
        let value = Value::quoted(value);
        redex.items[1] =
            if test.is_truthy() { threaded(name, value, &redex.items[3])? } else { value };
        let rest =
            if redex.items.len() == 4 { redex.items[1].clone() } else { redex.without(2..4) };
        redex.becomes(rest)
    }

    pub(super) fn thread_as(&mut self, mut redex: Redex) -> Result<Reduct> {
        let value = self.operand(&mut redex, 1)?;
        let Some(step) = redex.items.get(3).cloned() else { return self.run_out(&redex, value) };
        let inner = redex.scope.bind(self.lisp, &redex.items[2], value)?;
        let equations = self.equations(names_in(&redex.items[2]), &inner);
        self.announce(&redex, &format!("the next step, with {equations}"))?;
        redex.items[1] = step.clone();
        Ok(Reduct::Form(if redex.items.len() == 4 { step } else { redex.without(3..4) }, inner))
    }

    fn take_step(&mut self, name: &str, mut redex: Redex, value: Value) -> Result<Reduct> {
        let Some(step) = redex.items.get(2).cloned() else { return self.run_out(&redex, value) };
        let place = if is_last(name) { "last" } else { "first" };
        self.announce(&redex, &format!("the value becomes the next step's {place} argument"))?;
        redex.items[1] = threaded(name, Value::quoted(value), &step)?;
        let rest =
            if redex.items.len() == 3 { redex.items[1].clone() } else { redex.without(2..3) };
        redex.becomes(rest)
    }

    fn run_out(&mut self, redex: &Redex, value: Value) -> Result<Reduct> {
        self.announce(redex, "no step is left")?;
        Ok(value.into())
    }
}

fn is_last(name: &str) -> bool {
    name.ends_with(">>")
}

/// The call `step`, with `form` where the macro `name` puts it.
fn threaded(name: &str, form: Value, step: &Value) -> Result<Value> {
    let mut items = if step.is_seq() { step.to_vec()? } else { vec![step.clone()] };
    items.insert(if is_last(name) { items.len() } else { items.len().min(1) }, form);
    Ok(in_place_of(step, items))
}

fn in_place_of(form: &Value, items: Vec<Value>) -> Value {
    form.span().into_iter().cloned().fold(Value::list(items), Value::with_span)
}
