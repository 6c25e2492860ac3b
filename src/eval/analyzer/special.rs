//! The special forms that bind no local.

use std::rc::Rc;

use super::errors::{misused, wrong_shape};
use super::scope::{Binding, Local};
use super::{Analyzer, Context};
use crate::eval::observer::{Detail, EventKind};
use crate::eval::quirks::Usage;
use crate::eval::tree::{Kind, Node};
use crate::eval::{Meaning, Var};
use crate::index::Meaning::Defined;
use crate::index::shapes::SPECIAL_FORMS;
use crate::value::error::{BadForm, BadType};
use crate::value::{Expected, JavaClass, Map, Result, Symbol, Value};

/// A longer `and` or `or` is cut in halves, so that a flat form never makes a deep tree.
const MAX_CHAIN: usize = 16;

impl Analyzer<'_> {
    pub(super) fn special_form(
        &mut self,
        form: &Value,
        head: &Value,
        args: &[Value],
        context: Context<'_>,
    ) -> Result<Option<Node>> {
        let Some(head) = head.as_symbol().filter(|head| head.namespace().is_none()) else {
            return Ok(None);
        };
        let tail = Context { name: None, ..context };
        Ok(Some(match (head.name(), args) {
            ("quote", [quoted]) => self.constant(quoted.clone()),
            ("do", body) => self.body(body, tail)?,
            ("if", [test, then, otherwise @ ..]) if otherwise.len() <= 1 => {
                self.if_form(test, then, otherwise, tail)?
            }
            ("let*", [bindings, body @ ..]) => {
                self.scoped(|this| this.let_form(bindings, body, tail))?
            }
            ("loop*", [bindings, body @ ..]) => {
                self.scoped(|this| this.loop_form(bindings, body))?
            }
            ("symbol-macro*", [bindings, body @ ..]) => {
                self.scoped(|this| this.symbol_macros(bindings, body, tail))?
            }
            ("letfn*", [bindings, body @ ..]) => {
                self.scoped(|this| this.letfn_form(bindings, body, tail))?
            }
            ("recur", values) => self.recur(values, context)?,
            ("try", clauses) => self.try_form(clauses)?,
            ("fn*", parts) => {
                self.fn_form(parts, context.name).and_then(|node| self.with_meta_of(form, node))?
            }
            ("lazy-seq*", body) => self.lazy_seq(body)?,
            ("def", [name, rest @ ..]) => self.def(name, rest)?,
            ("var", [name]) => self.var_named(name).map(|var| self.constant(var.into()))?,
            ("set!", [place, value]) => self.assign(form, place, value)?,
            ("throw", [exception]) => {
                self.operand(exception).map(|node| self.node(Kind::Throw(Box::new(node))))?
            }
            ("case*", [subject, default, clauses @ ..]) => {
                self.case(subject, default, clauses, tail)?
            }
            (".", [target, rest @ ..]) => self.dot(form, target, rest)?,
            ("new", [class, rest @ ..]) => self.new_form(form, class, rest)?,
            ("&" | "catch" | "finally", _) => return Ok(None),
            (name, _) if SPECIAL_FORMS.contains(&name) => {
                return Err(wrong_shape(name, args.len()));
            }
            _ => return Ok(None),
        }))
    }

    fn if_form(
        &mut self,
        test: &Value,
        then: &Value,
        otherwise: &[Value],
        context: Context<'_>,
    ) -> Result<Node> {
        let (test, then) = (self.operand(test)?, self.analyze(then, context)?);
        let otherwise = self.body(otherwise, context)?;
        Ok(match test.as_const() {
            Some(known) if known.is_truthy() => then,
            Some(_) => otherwise,
            None => self.node(Kind::If(Box::new([test, then, otherwise]))),
        })
    }

    /// The forms in turn, with the value of the last.
    pub(super) fn body(&mut self, forms: &[Value], context: Context<'_>) -> Result<Node> {
        let Some((last, effects)) = forms.split_last() else {
            return Ok(self.constant(Value::Nil));
        };
        let steps = self.operands(effects)?.into_iter().map(|effect| (None, effect)).collect();
        let result = self.analyze(last, context)?;
        Ok(self.block(steps, result))
    }

    /// `and` if `truth` is true, and otherwise `or`. They are macros, but need no local this way.
    pub(super) fn short_circuit(
        &mut self,
        truth: bool,
        forms: &[Value],
        context: Context<'_>,
    ) -> Result<Node> {
        let Some((last, tests)) = forms.split_last() else {
            return Ok(self.constant(if truth { Value::True } else { Value::Nil }));
        };
        if forms.len() > MAX_CHAIN {
            let (early, late) = forms.split_at(forms.len() / 2);
            let early = self.short_circuit(truth, early, Context::default())?;
            let late = self.short_circuit(truth, late, context)?;
            return Ok(self.node(Kind::ShortCircuit(truth, Box::new([early, late]))));
        }
        let tests = self.operands(tests)?;
        let last = self.analyze(last, Context { name: None, ..context })?;
        Ok(tests
            .into_iter()
            .rfold(last, |rest, test| self.node(Kind::ShortCircuit(truth, Box::new([test, rest])))))
    }

    fn def(&mut self, name: &Value, rest: &[Value]) -> Result<Node> {
        let Value::Symbol(symbol) = name else {
            let mistake = BadForm::NotAName("def".into(), name.into());
            return Err(misused(mistake, "First argument to def must be a Symbol"));
        };
        let (doc, value) = match rest {
            [doc @ Value::Str(_), value] => (Some(doc), Some(value)),
            [] | [_] => (None, rest.first()),
            _ => return Err(wrong_shape("def", rest.len() + 1)),
        };
        if symbol.namespace().is_some_and(|namespace| namespace != self.namespace.name) {
            let mistake = BadForm::ForeignDefinition(symbol.clone());
            return Err(misused(mistake, "Can't create defs outside of current ns"));
        }
        self.check(Usage::Definition(symbol))?;
        self.tell(Detail::Name { symbol, has_value: value.is_some() });
        let var = self.intern(symbol)?;
        var.is_dynamic.set(symbol.notes().flag("dynamic").is_truthy());
        if value.is_some() || var.defined_at.borrow().is_none() {
            var.defined_at.replace(self.span.clone());
        }
        if let Some(name) = symbol.notes().span().filter(|_| value.is_some()) {
            self.index.record(name, Defined(var.name.clone()));
        }
        self.notify(EventKind::Define { var: &var });
        let meta = self.var_meta(symbol, doc)?;
        let context = Context { is_tail: false, name: Some(&var.name) };
        let mut parts =
            Vec::from_iter(value.map(|value| self.analyze(value, context)).transpose()?);
        parts.push(self.metadata(meta)?);
        Ok(self.node(Kind::Def(var, parts)))
    }

    /// What was written on the name, with the docstring and the place of the `def`.
    fn var_meta(&self, symbol: &Symbol, doc: Option<&Value>) -> Result<Value> {
        let mut entries = Vec::new();
        if let Some(span) = &self.span {
            entries.extend([
                ("line", span.line().into()),
                ("column", span.column().into()),
                ("file", span.file().name().into()),
            ]);
        }
        entries.extend(doc.map(|doc| ("doc", doc.clone())));
        let written =
            if let Value::Map(meta) = symbol.notes().meta() { meta } else { Map::default() };
        Value::from(written).conj(Map::with_keywords(entries).into())
    }

    fn var_named(&self, name: &Value) -> Result<Rc<Var>> {
        let symbol = name.as_symbol().ok_or_else(|| name.is_not(Expected::Symbol))?;
        match self.resolve(symbol) {
            Ok(Meaning::Var(var)) if var.is_private.get() => Ok(self.exposed(symbol, var)),
            Ok(Meaning::Var(var) | Meaning::Offered(var)) => {
                self.global(symbol).map(|_| self.exposed(symbol, var))
            }
            _ => {
                let message = format!("Unable to resolve var: {symbol} in this context");
                Err(misused(BadForm::NoVar(symbol.clone()), message))
            }
        }
    }

    fn assign(&mut self, form: &Value, place: &Value, value: &Value) -> Result<Node> {
        let place = match place.as_symbol().and_then(|symbol| self.scope.look_up(symbol)) {
            Some(Local { name, binding: Binding::Form(place), .. }) => {
                self.check_field_in_reach(&name).map(|()| place)?
            }
            Some(Local { name, .. }) => {
                let message = format!("Cannot assign to non-mutable: {name}");
                return Err(misused(BadForm::SetLocal(name), message));
            }
            None => place.clone(),
        };
        if place.is_seq() {
            let change =
                self.through_library("set-place*", form, &[place.clone(), value.clone()])?;
            // Outside its type, a field is first read, which fails if it is a mutable one.
            let reading = (!self.scope.has_fields()).then(|| self.operand(&place)).transpose()?;
            return Ok(self.block(Vec::from_iter(reading.map(|node| (None, node))), change));
        }
        match self.operand(&place)?.unwatched().kind {
            Kind::Var(var) => {
                self.operand(value).map(|value| self.node(Kind::Assign(var, Box::new(value))))
            }
            _ => Err(BadForm::SetTarget
                .throw(JavaClass::IllegalArgumentException, "Invalid assignment target")),
        }
    }

    /// A `fn` in a method gets a copy of a mutable field, and so cannot change it.
    fn check_field_in_reach(&self, field: &Symbol) -> Result<()> {
        // The body of a `locking` is a function only here.
        let locks = self.macros.iter().filter(|var| var.name.name() == "locking").count();
        if self.scope.functions_since(field) <= 1 + locks {
            return Ok(());
        }
        let message = format!("Cannot assign to non-mutable: {field}");
        Err(BadType::FieldInFunction(field.clone())
            .throw(JavaClass::IllegalArgumentException, message))
    }

    fn case(
        &mut self,
        subject: &Value,
        default: &Value,
        clauses: &[Value],
        context: Context<'_>,
    ) -> Result<Node> {
        let subject = Box::new(self.operand(subject)?);
        let (mut table, mut branches) = (Map::default(), vec![self.analyze(default, context)?]);
        for clause in clauses.chunks_exact(2) {
            clause[0]
                .to_vec()?
                .into_iter()
                .try_for_each(|constant| table.insert(constant, branches.len().into()))?;
            branches.push(self.analyze(&clause[1], context)?);
        }
        Ok(self.node(Kind::Case { subject, table, branches }))
    }
}
