//! The rules for the forms that choose what comes next.

use super::machine::{DROPPED, Redex, Reduct, Stepper};
use crate::value::{Result, Value};

pub(super) fn verdict(test: &Value) -> &'static str {
    match test {
        Value::True => "the test is true",
        Value::False => "the test is false",
        Value::Nil => "nil counts as false",
        _ => "all but nil and false counts as true",
    }
}

/// The body or the branch of an `if` or a `when` that `is_taken` picks, and what to call it.
pub(super) fn branch(name: &str, redex: &Redex, is_taken: bool) -> (Value, &'static str) {
    let item = |index| redex.items.get(index).cloned();
    match (name.starts_with("when"), is_taken) {
        (true, true) => (redex.body(2), "the body"),
        (true, false) => (Value::Nil, "nil"),
        (false, true) => (item(2).unwrap_or_default(), "the first branch"),
        (false, false) => item(3).map_or((Value::Nil, "nil"), |form| (form, "the second branch")),
    }
}

impl Stepper<'_> {
    pub(super) fn do_form(&mut self, mut redex: Redex) -> Result<Reduct> {
        if redex.items.len() == 2 {
            self.announce(&redex, "`do` gives its last form")?;
            let only = redex.body(1);
            return redex.becomes(only);
        }
        self.operand(&mut redex, 1)?;
        self.announce(&redex, DROPPED)?;
        let rest = rest_of(&redex);
        redex.becomes(rest)
    }

    pub(super) fn if_form(&mut self, name: &str, mut redex: Redex) -> Result<Reduct> {
        let test = self.operand(&mut redex, 1)?;
        let (form, choice) = branch(name, &redex, test.is_truthy() != name.ends_with("-not"));
        self.announce(&redex, &format!("{}, so {choice}", verdict(&test)))?;
        redex.becomes(form)
    }

    pub(super) fn cond(&mut self, mut redex: Redex) -> Result<Reduct> {
        let test = self.operand(&mut redex, 1)?;
        let (form, choice) = match redex.items.len() {
            _ if test.is_truthy() => (redex.items[2].clone(), "its result"),
            3 => (Value::Nil, "nil, since no test is left"),
            _ => (redex.without(1..3), "the next test"),
        };
        self.announce(&redex, &format!("{}, so {choice}", verdict(&test)))?;
        redex.becomes(form)
    }

    /// The evaluator finds the clause, in a copy whose results are their own positions.
    pub(super) fn case(&mut self, mut redex: Redex) -> Result<Reduct> {
        let subject = self.operand(&mut redex, 1)?;
        self.announce(&redex, "the clause for this value")?;
        let mut finder = redex.items.clone();
        let last = finder.len() - 1;
        for (index, item) in finder.iter_mut().enumerate().skip(2) {
            if index % 2 == 1 || index == last {
                *item = index.into();
            }
        }
        finder[1] = Value::quoted(subject);
        let found = redex.scope.evaluate(self.lisp, redex.form_of(finder))?;
        let result = found.as_long().and_then(|index| redex.items.get(index as usize)).cloned();
        redex.becomes(result.unwrap_or_default())
    }

    pub(super) fn short_circuit(&mut self, name: &str, mut redex: Redex) -> Result<Reduct> {
        if redex.items.len() == 2 {
            self.announce(&redex, &format!("`{name}` gives its last form"))?;
            let only = redex.body(1);
            return redex.becomes(only);
        }
        let value = self.operand(&mut redex, 1)?;
        let truth = if value.is_truthy() { "true" } else { "false" };
        if value.is_truthy() == (name == "or") {
            self.announce(&redex, &format!("`{name}` stops at a {truth} value"))?;
            return Ok(value.into());
        }
        self.announce(&redex, &format!("`{name}` goes on past a {truth} value"))?;
        let rest = rest_of(&redex);
        redex.becomes(rest)
    }
}

/// A `do`, an `and` or an `or` without its first form. The last form stands alone.
fn rest_of(redex: &Redex) -> Value {
    if redex.items.len() == 3 { redex.body(2) } else { redex.without(1..2) }
}
