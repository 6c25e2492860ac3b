//! The special forms that bind locals within one function: `let`, `loop` with `recur`, and `try`.

use rustc_hash::FxHashSet;

use super::errors::misused;
use super::scope::{Binding, Target};
use super::{Analyzer, Context};
use crate::eval::observer::Detail;
use crate::eval::quirks::Usage;
use crate::eval::tree::{Kind, Known, Node, Place, Slot};
use crate::value::error::{BadForm, Unresolved};
use crate::value::{Class, Expected, JavaClass, Result, Symbol, Value, print};

/// The JVM's limit on the size of a method is about the same.
const MAX_BINDINGS: usize = 10_000;

impl Analyzer<'_> {
    pub(super) fn block(&self, mut steps: Vec<(Option<Slot>, Node)>, mut result: Node) -> Node {
        if steps.is_empty() {
            return result;
        }
        let known = result.known;
        if let Kind::Block(inner_steps, inner_result) = result.kind {
            steps.extend(inner_steps);
            result = *inner_result;
        }
        Node { known, ..self.node(Kind::Block(steps, Box::new(result))) }
    }

    pub(super) fn let_form(
        &mut self,
        bindings: &Value,
        body: &[Value],
        context: Context<'_>,
    ) -> Result<Node> {
        let mut steps = Vec::new();
        for (name, value) in self.named_pairs(bindings)? {
            let value = self.local_value(&name, &value)?;
            // Another name for a constant or a local needs no slot.
            let binding = match value.kind {
                Kind::Const(constant) => Binding::Const(constant),
                Kind::Local(place) => Binding::Place(place),
                _ => {
                    steps.push((Some(self.scope.declare(&name, value.known)), value));
                    continue;
                }
            };
            self.scope.bind(&name, binding, value.known);
        }
        let result = self.body(body, context)?;
        Ok(self.block(steps, result))
    }

    pub(super) fn symbol_macros(
        &mut self,
        bindings: &Value,
        body: &[Value],
        context: Context<'_>,
    ) -> Result<Node> {
        for (name, form) in self.named_pairs(bindings)? {
            self.scope.bind(&name, Binding::Form(form), Known::Nothing);
        }
        self.body(body, context)
    }

    pub(super) fn loop_form(&mut self, bindings: &Value, body: &[Value]) -> Result<Node> {
        let (first_slot, mut steps) = (self.scope.function.next_slot, Vec::new());
        for (name, value) in self.named_pairs(bindings)? {
            let value = self.local_value(&name, &value)?;
            steps.push((Some(self.scope.declare(&name, value.known)), value));
        }
        let result = self.repeatable_body(first_slot, body)?;
        Ok(self.block(steps, result))
    }

    /// A body in which `recur` rebinds the slots from `first_slot` on.
    pub(super) fn repeatable_body(&mut self, first_slot: Slot, body: &[Value]) -> Result<Node> {
        let function = &mut self.scope.function;
        let target =
            Target { slots: first_slot..function.next_slot, is_used: false, is_across_try: false };
        let (enclosing, earlier_reads) = (function.target.replace(target), function.reads.len());
        let body = self.body(body, Context { is_tail: true, name: None });
        let function = &mut self.scope.function;
        if !std::mem::replace(&mut function.target, enclosing).is_some_and(|target| target.is_used)
        {
            return body;
        }
        let is_outer = |place: &Place| !matches!(place, Place::Slot(slot) if *slot >= first_slot);
        let outer: FxHashSet<_> = function.reads.drain(earlier_reads..).filter(is_outer).collect();
        function.reads.extend(&outer);
        Ok(self.node(Kind::Loop { body: Box::new(body?), outer: Vec::from_iter(outer) }))
    }

    pub(super) fn recur(&mut self, values: &[Value], context: Context<'_>) -> Result<Node> {
        let class = JavaClass::UnsupportedOperationException;
        let Some(target) = self.scope.function.target.as_mut().filter(|_| context.is_tail) else {
            return Err(BadForm::RecurNotInTail.throw(class, "Can only recur from tail position"));
        };
        if target.is_across_try {
            return Err(BadForm::RecurAcrossTry.throw(class, "Cannot recur across try"));
        }
        target.is_used = true;
        let (slots, given) = (target.slots.clone(), values.len());
        if slots.len() != given {
            let wanted = slots.len();
            let message = format!(
                "Mismatched argument count to recur, expected: {wanted} args, got: {given}"
            );
            return Err(BadForm::RecurCount { wanted, given }
                .throw(JavaClass::IllegalArgumentException, message));
        }
        let (kept, changed): (Vec<_>, Vec<_>) = slots.zip(self.operands(values)?).partition(
            |(slot, value)| matches!(value.kind, Kind::Local(Place::Slot(same)) if same == *slot),
        );
        Ok(self
            .node(Kind::Recur { changed, kept: kept.into_iter().map(|(slot, _)| slot).collect() }))
    }

    pub(super) fn try_form(&mut self, clauses: &[Value]) -> Result<Node> {
        let is = |name, clause: &Value| {
            clause.is_seq() && clause.first().is_ok_and(|head| head.is_symbol(name))
        };
        let (body, handlers) = clauses.split_at(
            clauses.iter().take_while(|form| !is("catch", form) && !is("finally", form)).count(),
        );
        let was_across = self
            .scope
            .function
            .target
            .as_mut()
            .map(|target| std::mem::replace(&mut target.is_across_try, true));
        let body = Box::new(self.body(body, Context { is_tail: true, name: None })?);
        let (mut catches, mut finally) = (Vec::new(), None);
        for clause in handlers {
            let parts = if clause.is_seq() { clause.to_vec()? } else { Vec::new() };
            match parts.as_slice() {
                [_, class, Value::Symbol(name), handler @ ..]
                    if is("catch", clause) && finally.is_none() =>
                {
                    catches.push(self.scoped(|this| this.catch(class, name, handler))?);
                }
                [_, cleanup @ ..] if is("finally", clause) && finally.is_none() => {
                    finally = Some(Box::new(self.body(cleanup, Context::default())?));
                }
                _ => {
                    let message = "Only catch or finally clause can follow catch in try expression";
                    return Err(misused(BadForm::TryClause(clause.into()), message));
                }
            }
        }
        if let (Some(target), Some(was_across)) = (&mut self.scope.function.target, was_across) {
            target.is_across_try = was_across;
        }
        Ok(self.node(Kind::Try { body, catches, finally }))
    }

    fn catch(
        &mut self,
        class: &Value,
        name: &Symbol,
        handler: &[Value],
    ) -> Result<(Class, Slot, Node)> {
        let class = self.class_named(class).ok_or_else(|| match class {
            Value::Symbol(symbol) => self.unresolved(symbol, Unresolved::Class),
            _ => class.is_not(Expected::ClassName),
        })?;
        self.check(Usage::Catch(&class))?;
        self.check(Usage::Local(name))?;
        self.tell(Detail::Catch);
        self.tell(Detail::Bind { symbol: name });
        let slot = self.scope.declare(name, Known::Nothing);
        Ok((class, slot, self.body(handler, Context::default())?))
    }

    /// The code for the value of a local.
    fn local_value(&mut self, name: &Symbol, form: &Value) -> Result<Node> {
        let value = self.operand(form)?;
        self.check(Usage::LocalValue(name, form, &value))?;
        self.tell(Detail::Bind { symbol: name });
        Ok(value)
    }

    /// The names and values in a binding vector.
    pub(super) fn named_pairs(&self, bindings: &Value) -> Result<Vec<(Symbol, Value)>> {
        let bad = |message: String| JavaClass::IllegalArgumentException.throw(message);
        if !matches!(bindings, Value::Vector(items) if items.len() % 2 == 0) {
            return Err(bad("Bad binding form, expected matched symbol/value pairs".into()));
        }
        if bindings.known_count() > Some(2 * MAX_BINDINGS) {
            return Err(bad(format!("a binding vector can have at most {MAX_BINDINGS} names")));
        }
        let name = |form: &Value| match form {
            Value::Symbol(symbol) => self.check(Usage::Local(symbol)).map(|()| symbol.clone()),
            _ => {
                Err(bad(format!("Bad binding form, expected symbol, got: {}", print::brief(form))))
            }
        };
        bindings
            .to_vec()?
            .chunks_exact(2)
            .map(|pair| Ok((name(&pair[0])?, pair[1].clone())))
            .collect()
    }
}
