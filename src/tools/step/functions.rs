//! The rules for making and calling functions, and where a learner's function gets its body from.

use std::rc::Rc;

use super::binding::{bindings_of, recur_form};
use super::labels::ByIdentity;
use super::layout::Shape;
use super::machine::{Redex, Reduct, Stepper, body_of};
use super::scope::{Head, Outcome, Scope, parts_of, symbols_in};
use crate::eval::Interpreter;
use crate::queens::ASSIGNMENT;
use crate::reader::syntax;
use crate::source::Span;
use crate::tools::trace;
use crate::value::error::Passage;
use crate::value::{Closure, Result, SeqView, Symbol, Value};

/// The functions whose source has been looked for.
pub(super) type Functions = ByIdentity<Option<Rc<Definition>>>;

pub(super) struct Definition {
    arities: Vec<Arity>,
    scope: Scope,
}

struct Arity {
    /// Without the `&`.
    parameters: Vec<Value>,
    is_variadic: bool,
    body: Value,
}

impl Definition {
    /// `parts` follow `fn` or `defn`. Conditions and converting hints are the evaluator's to apply.
    fn parse(parts: &[Value], scope: Scope) -> Result<Option<Rc<Definition>>> {
        let is_code = |part: &Value| part.is_seq() || matches!(part, Value::Vector(_));
        let parts = &parts[parts.iter().take_while(|part| !is_code(part)).count()..];
        let written = match parts {
            [Value::Vector(_), ..] => vec![parts.to_vec()],
            _ => parts
                .iter()
                .filter(|part| part.is_seq())
                .map(Value::to_vec)
                .collect::<Result<_>>()?,
        };
        let mut arities = Vec::new();
        for arity in &written {
            let [Value::Vector(list), body @ ..] = arity.as_slice() else { return Ok(None) };
            let has_conditions = matches!(body, [Value::Map(_), _, ..])
                || ["pre", "post"].iter().any(|key| list.notes().flag(key).is_truthy());
            let converts = list.iter().filter_map(Value::as_symbol).any(|name| {
                ["long", "double"].iter().any(|hint| name.notes().flag("tag").is_symbol(hint))
            });
            if has_conditions || converts {
                return Ok(None);
            }
            let parameters: Vec<Value> =
                list.iter().filter(|it| !it.is_symbol("&")).cloned().collect();
            let is_variadic = parameters.len() < list.len();
            arities.push(Arity { parameters, is_variadic, body: body_of(body) });
        }
        Ok(Some(Rc::new(Definition { arities, scope })))
    }

    fn arity(&self, count: usize) -> Option<&Arity> {
        let find =
            |is_variadic| self.arities.iter().filter(move |it| it.is_variadic == is_variadic);
        find(false)
            .find(|arity| arity.parameters.len() == count)
            .or_else(|| find(true).find(|arity| arity.parameters.len() <= count + 1))
    }
}

impl Stepper<'_> {
    /// A `fn` form is a value already. The evaluator makes it, so that built-in functions can call it.
    pub(super) fn function(&mut self, redex: &Redex) -> Result<Value> {
        let function = redex.scope.evaluate(self.lisp, redex.form())?;
        let scope = match &redex.items[1] {
            Value::Symbol(name) => redex.scope.with(name, function.clone()),
            _ => redex.scope.clone(),
        };
        self.labels.give(&function, self.shape(&redex.form(), &redex.scope)?);
        self.functions.insert(&function, Definition::parse(&redex.items[1..], scope)?);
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
            self.functions
                .insert(function, Definition::parse(&definition.to_vec()?, inner.clone())?);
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
                let definition = self.definition(function, closure)?;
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
        let shape: Shape = self.shape(&redex.form(), &redex.scope)?;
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

    fn definition(
        &mut self,
        function: &Value,
        closure: &Closure,
    ) -> Result<Option<Rc<Definition>>> {
        if let Some(known) = self.functions.get(function) {
            return Ok(known.clone());
        }
        let definition = read_definition(self.lisp, closure)?;
        self.functions.insert(function, definition.clone());
        Ok(definition)
    }
}

/// Reads a function's source again, if it must mean now what it meant when it was compiled.
fn read_definition(lisp: &Interpreter, closure: &Closure) -> Result<Option<Rc<Definition>>> {
    let home = closure.lambda.name.namespace().and_then(|name| lisp.find_namespace(name));
    let (Some(span), Some(home)) =
        (closure.lambda.span.as_ref().filter(|it| sees_no_locals(it)), home)
    else {
        return Ok(None);
    };
    let mut scope = Scope::new(home);
    let mut reader = Interpreter::code_reader(span.file(), true).skip_to(span.range().start);
    let form = scope.in_namespace(lisp, || reader.read(lisp))?.unwrap_or_default();
    let items = parts_of(&form)?;
    match items.first().map(|head| scope.head(lisp, head)) {
        Some(Head::Syntax(name)) if matches!(name.as_str(), "defn" | "defn-") => {}
        Some(Head::Syntax(name)) if matches!(name.as_str(), "fn" | "fn*") => {
            if let Some(Value::Symbol(own_name)) = items.get(1) {
                scope = scope.with(own_name, Value::Closure(Rc::new(closure.clone())));
            }
        }
        _ => return Ok(None),
    }
    if symbols_in(&form)?.iter().any(|name| may_have_changed(lisp, &scope, name, span)) {
        return Ok(None);
    }
    Definition::parse(&items[1..], scope)
}

/// Whether the form at `span` is at the top level, or is the value of a `def` that is.
fn sees_no_locals(span: &Span) -> bool {
    let text = span.file().text();
    let mut nodes = syntax::Parser::new(text, 0).map_while(|node| node.ok());
    nodes.find(|node| node.range.end >= span.range().end).is_some_and(|node| {
        let is_def = node.forms().next().is_some_and(|head| head.text(text) == "def");
        node.range == span.range() || is_def && node.forms().any(|it| it.range == span.range())
    })
}

/// Whether the learner made `name` a macro, or took it from a builtin, after the code at `span`.
fn may_have_changed(lisp: &Interpreter, scope: &Scope, name: &Symbol, span: &Span) -> bool {
    let Some(var) = scope.namespace.own_var(name.name()) else { return false };
    let Some(defined) = var.defined_at.borrow().clone() else { return false };
    let is_core_name = lisp.core.own_var(name.name()).is_some();
    if defined.file().name() != span.file().name() {
        return is_core_name;
    }
    (defined.line(), defined.column()) > (span.line(), span.column())
        && (is_core_name || var.is_macro.get() || ASSIGNMENT.contains(&name.name()))
}
