//! Reduces a form to its value: the loop, the parts around the one at work, names and calls.

use super::audience::{Audience, Interest};
use super::definition::Definitions;
use super::labels::Labels;
use super::layout::{Shape, lay_out};
use super::picture::{Painter, Surroundings, hole, written};
use super::scope::{Head, Outcome, Scope, names_in};
use crate::eval::Interpreter;
use crate::source::Span;
use crate::tools::forms::{body_of, names_used_in, parts_of};
use crate::value::{JavaClass, Map, Result, Set, Symbol, Value, meter, print};

/// Of the forms that wait for a value, only so many of the innermost are shown.
const MAX_SURROUNDINGS: usize = 30;

pub(super) const DROPPED: &str = "`do` drops this value, and goes on";

pub(super) struct Stepper<'a> {
    pub(super) lisp: &'a Interpreter,
    /// Absent once it has seen enough. The evaluator then does all that is left.
    audience: Option<Box<dyn Audience>>,
    steps: u64,
    /// The forms that wait for a value, outermost first. Each has a hole for it.
    waiting: Vec<(Surroundings, Scope)>,
    pub(super) labels: Labels,
    pub(super) definitions: Definitions,
}

/// What a rule makes of a form.
pub(super) enum Reduct {
    Done(Outcome),
    Form(Value, Scope),
}

impl From<Value> for Reduct {
    fn from(value: Value) -> Reduct {
        Reduct::Done(Outcome::Value(value))
    }
}

/// A list that is being reduced. Its items become values one by one.
pub(super) struct Redex {
    pub(super) items: Vec<Value>,
    pub(super) scope: Scope,
    pub(super) span: Option<Span>,
}

impl Redex {
    pub(super) fn form(&self) -> Value {
        self.form_of(self.items.clone())
    }

    /// Another list, in the same place in the source.
    pub(super) fn form_of(&self, items: Vec<Value>) -> Value {
        self.span.iter().cloned().fold(Value::list(items), Value::with_span)
    }

    /// The same form without some of its items.
    pub(super) fn without(&self, dropped: std::ops::Range<usize>) -> Value {
        self.form_of([&self.items[..dropped.start], &self.items[dropped.end..]].concat())
    }

    /// The items from `start` on, as one form.
    pub(super) fn body(&self, start: usize) -> Value {
        body_of(&self.items[start..])
    }

    pub(super) fn becomes(self, form: Value) -> Result<Reduct> {
        Ok(Reduct::Form(form, self.scope))
    }
}

impl<'a> Stepper<'a> {
    pub(super) fn new(lisp: &'a Interpreter, audience: Box<dyn Audience>) -> Stepper<'a> {
        let (waiting, labels, definitions) = Default::default();
        Stepper { lisp, audience: Some(audience), steps: 0, waiting, labels, definitions }
    }

    pub(super) fn run(mut self, form: &Value, scope: Scope) -> Result<Value> {
        let result = self.outermost(form, scope).map_err(|thrown| thrown.catch());
        if let Some(audience) = &mut self.audience {
            audience.finish(self.lisp, result.as_ref().ok())?;
        }
        result.map_err(|exception| exception.rethrow())
    }

    /// As in the evaluator, a form that does not compile does not start, and the forms of an
    /// outermost `do` are compiled one by one. The rules can thus rely on a form's shape.
    fn outermost(&mut self, form: &Value, mut scope: Scope) -> Result<Value> {
        scope.namespace = self.lisp.current_namespace()?;
        let items = if form.is_seq() { form.to_vec()? } else { Vec::new() };
        let (first, is_last) = match items.as_slice() {
            [head, first, later @ ..] if head.is_symbol("do") => (first, later.is_empty()),
            _ => {
                scope.compile(self.lisp, Value::vector([form.clone()]))?;
                return self.value(form.clone(), &scope);
            }
        };
        if is_last {
            return meter::nested(|| self.outermost(first, scope));
        }
        let mut redex = Redex { items: items.clone(), scope: scope.clone(), span: None };
        redex.items[1] = hole();
        self.waiting.push((Surroundings::Form(redex.form()), scope.clone()));
        redex.items[1] = Value::quoted(meter::nested(|| self.outermost(first, scope.clone()))?);
        self.waiting.pop();
        self.announce(&redex, DROPPED)?;
        let rest = if items.len() == 3 { redex.body(2) } else { redex.without(1..2) };
        meter::nested(|| self.outermost(&rest, scope))
    }

    pub(super) fn is_watched(&self) -> bool {
        self.audience.is_some()
    }

    pub(super) fn outcome(&mut self, mut form: Value, mut scope: Scope) -> Result<Outcome> {
        loop {
            let span = form.span().cloned();
            let reduct = meter::nested(|| self.reduce(form, scope));
            match reduct.map_err(|thrown| thrown.at(&span))? {
                Reduct::Done(outcome) => return Ok(outcome),
                Reduct::Form(next, inner) => (form, scope) = (next, inner),
            }
        }
    }

    /// The value of a form that is not in tail position.
    fn value(&mut self, form: Value, scope: &Scope) -> Result<Value> {
        match self.outcome(form, scope.clone())? {
            Outcome::Value(value) => Ok(value),
            Outcome::Recur(_) => {
                Err(JavaClass::UnsupportedOperationException
                    .throw("Can only recur from tail position"))
            }
        }
    }

    /// Reduces `items[index]` in `scope`, and puts its value in its place. `around` makes what is
    /// shown of the items meanwhile, which has the names of `outer`.
    pub(super) fn reduce_part(
        &mut self,
        (items, index, scope): (&mut [Value], usize, &Scope),
        outer: &Scope,
        around: impl FnOnce(Vec<Value>) -> Surroundings,
    ) -> Result<Value> {
        if is_constant(&items[index]) {
            return Ok(items[index].clone());
        }
        let (part, steps) = (std::mem::replace(&mut items[index], hole()), self.steps);
        let name = part.as_symbol().cloned();
        self.waiting.push((around(items.to_vec()), outer.clone()));
        let value = self.value(part, scope)?;
        self.waiting.pop();
        // A name that took no step, such as a function's, goes on being shown as it was written.
        let name = name.filter(|_| self.steps == steps && self.is_watched());
        items[index] = name.map_or_else(|| Value::quoted(value.clone()), Value::from);
        Ok(value)
    }

    /// Reduces one item of the redex to its value.
    pub(super) fn operand(&mut self, redex: &mut Redex, index: usize) -> Result<Value> {
        let Redex { items, scope, .. } = redex;
        self.reduce_part((items, index, scope), scope, |items| {
            Surroundings::Form(Value::list(items))
        })
    }

    fn operands(&mut self, redex: &mut Redex, start: usize) -> Result<Vec<Value>> {
        (start..redex.items.len()).map(|index| self.operand(redex, index)).collect()
    }

    /// Shows the whole expression, with the redex marked as the next part to change.
    pub(super) fn announce(&mut self, redex: &Redex, note: &str) -> Result<()> {
        self.announce_form(&redex.form(), &redex.scope, note)
    }

    pub(super) fn announce_form(&mut self, form: &Value, scope: &Scope, note: &str) -> Result<()> {
        let Some(width) = self.audience.as_ref().map(|audience| audience.width()) else {
            return Ok(());
        };
        let mut shape = self.shape(form, scope)?.marked();
        for (around, scope) in self.waiting.iter().rev().take(MAX_SURROUNDINGS) {
            shape = Painter::new(self.lisp, &self.labels, scope).around(around, shape)?;
        }
        let outside = self.waiting.len().saturating_sub(MAX_SURROUNDINGS);
        let mut picture = lay_out(&shape, note, width);
        if outside > 0 {
            picture.insert_str(0, &format!("; inside {outside} more that wait for its value\n"));
        }
        self.steps += 1;
        if let Some(audience) = &mut self.audience
            && audience.see(self.lisp, picture)? == Interest::Enough
        {
            self.audience = None;
        }
        Ok(())
    }

    pub(super) fn shape(&self, form: &Value, scope: &Scope) -> Result<Shape> {
        Painter::new(self.lisp, &self.labels, scope).form(form)
    }

    /// `a = 1, b = 2`, for the names that are locals of `scope`.
    pub(super) fn equations(&self, names: Vec<Symbol>, scope: &Scope) -> String {
        let mut equations = Vec::new();
        for name in names.iter().filter(|name| name.name() != "_") {
            let Some(value) = scope.local(name) else { continue };
            let name = written(name);
            let equation = format!("{name} = {}", self.labels.summary(value));
            if !equations.contains(&equation) {
                equations.push(equation);
            }
        }
        equations.join(", ")
    }

    /// `subject`, and then what the `patterns` have been bound to, if anything.
    pub(super) fn note_with(&self, subject: &str, patterns: &[Value], scope: &Scope) -> String {
        match self.equations(patterns.iter().flat_map(names_in).collect(), scope) {
            equations if equations.is_empty() => subject.into(),
            equations => format!("{subject}, with {equations}"),
        }
    }

    fn reduce(&mut self, form: Value, scope: Scope) -> Result<Reduct> {
        let has_meta = form.notes().is_some_and(|notes| !notes.meta().is_nil());
        match &form {
            _ if is_constant(&form) => Ok(form.into()),
            _ if !self.is_watched() => scope.outcome(self.lisp, form).map(Reduct::Done),
            Value::Symbol(name) => self.name(name, &scope).map(Reduct::from),
            _ if form.is_seq() => {
                let span = form.span().cloned();
                self.list(Redex { items: form.into_vec()?, scope, span })
            }
            _ if has_meta => scope.evaluate(self.lisp, form).map(Reduct::from),
            _ => self.collection(&form, &scope).map(Reduct::from),
        }
    }

    /// Data takes a step to look up. A function, an atom or a class goes by its name.
    fn name(&mut self, name: &Symbol, scope: &Scope) -> Result<Value> {
        if let Some(value) = scope.local(name) {
            return Ok(value.clone());
        }
        let form = Value::from(name.clone());
        let value = match scope.var(self.lisp, name) {
            Some(var) => var.get()?,
            None => scope.evaluate(self.lisp, form.clone())?,
        };
        if matches!(value, Value::Native(_) | Value::Closure(_) | Value::Object(_)) {
            self.labels.give(&value, Shape::word(name.to_string()));
        } else {
            self.announce_form(&form, scope, &format!("the value of `{name}`"))?;
        }
        Ok(value)
    }

    fn collection(&mut self, form: &Value, scope: &Scope) -> Result<Value> {
        let mut items = parts_of(form)?;
        let around = |items| Surroundings::Collection(form.clone(), items);
        let values = (0..items.len())
            .map(|index| self.reduce_part((&mut items, index, scope), scope, around))
            .collect::<Result<Vec<Value>>>()?;
        Ok(match form {
            Value::Vector(_) => Value::vector(values),
            Value::Set(_) => Set::literal(values)?.into(),
            _ => {
                let entries =
                    values.chunks_exact(2).map(|entry| (entry[0].clone(), entry[1].clone()));
                Map::literal(entries.collect())?.into()
            }
        })
    }

    fn list(&mut self, mut redex: Redex) -> Result<Reduct> {
        let Some(head) = redex.items.first() else { return Ok(Value::EmptyList.into()) };
        let syntax = match redex.scope.head(self.lisp, head) {
            Head::Syntax(name) => name,
            Head::OtherMacro => return self.whole(redex),
            Head::Java => return self.after_operands(redex, "a call to Java is one step"),
            Head::Function => {
                let function = self.operand(&mut redex, 0)?;
                let args = self.operands(&mut redex, 1)?;
                return self.call(redex, &function, args).map(Reduct::from);
            }
        };
        match (syntax.as_str(), redex.items.len() - 1) {
            ("quote", 1) => Ok(redex.items.swap_remove(1).into()),
            ("var", 1) => redex.scope.evaluate(self.lisp, redex.form()).map(Reduct::from),
            ("throw", 1) => self.after_operands(redex, "the exception is thrown"),
            ("recur", _) => Ok(Reduct::Done(Outcome::Recur(self.operands(&mut redex, 1)?))),
            ("fn" | "fn*", 1..) => self.function(&redex).map(Reduct::from),
            ("letfn", 1..) => self.local_functions(redex),
            ("let" | "let*", 1..) => self.let_form(redex),
            ("loop" | "loop*", 1..) => self.loop_form(redex),
            (name @ ("if-let" | "if-some" | "when-let" | "when-some"), 1..) => {
                self.test_and_bind(name, redex)
            }
            ("do", 1..) => self.do_form(redex),
            (name @ ("if" | "if-not" | "when" | "when-not"), 1..) => self.if_form(name, redex),
            ("cond", 2..) => self.cond(redex),
            ("case", 1..) => self.case(redex),
            (name @ ("and" | "or"), 1..) => self.short_circuit(name, redex),
            (name @ ("->" | "->>"), 1..) => self.thread(name, redex),
            (name @ ("some->" | "some->>"), 1..) => self.thread_some(name, redex),
            (name @ ("cond->" | "cond->>"), 1..) => self.thread_where(name, redex),
            ("as->", 2..) => self.thread_as(redex),
            _ => self.whole(redex),
        }
    }

    fn after_operands(&mut self, mut redex: Redex, note: &str) -> Result<Reduct> {
        self.operands(&mut redex, 1)?;
        self.announce(&redex, note)?;
        redex.scope.evaluate(self.lisp, redex.form()).map(Reduct::from)
    }

    /// Takes a form that has no rule as one step.
    pub(super) fn whole(&mut self, redex: Redex) -> Result<Reduct> {
        let (form, scope) = (redex.form(), &redex.scope);
        let name = print::brief(&redex.items[0]);
        let mut note = format!("the inside of `{name}` cannot be shown, so it is one step");
        if Painter::new(self.lisp, &self.labels, scope).leaves_as_written(&redex.items[0]) {
            let names: Vec<Value> = names_used_in(&form)?.into_iter().map(Value::from).collect();
            note = self.note_with(&note, &names, scope);
        }
        self.announce(&redex, &note)?;
        let shape = self.shape(&form, scope)?;
        let outcome = scope.outcome(self.lisp, form)?;
        if let Outcome::Value(value) = &outcome {
            self.labels.give_if_bare(value, shape);
        }
        Ok(Reduct::Done(outcome))
    }
}

/// Whether the evaluator gives the form itself.
fn is_constant(form: &Value) -> bool {
    match form {
        Value::Map(map) => map.record_type().is_some(),
        Value::Symbol(_) | Value::Vector(_) | Value::Set(_) => false,
        _ => !form.is_seq(),
    }
}
